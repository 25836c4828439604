from tests.driver import ANA, BEN, GPU_OOM, GUEST, HF_TOKEN, JOBS
from tests.fakes.determined import FakeDetermined
from tests.fakes.nemo import CONFIG, FakeNemo
from tests.fakes.slurm import FakeSlurm
from tests.knowledge.checks.samples import EXPERIMENT, PARAMS, SAMPLE, UNEVEN, request


def test_a_mention_checks_files_or_a_code_block(bot):
    shown = bot.mention("check", files=[("a.yaml", PARAMS), ("b.yaml", EXPERIMENT)]).shown
    assert "compile_crd_memory_gi is -1" in shown and "line 4" in shown
    assert "b.yaml: no findings" in shown
    assert "line 4" in bot.mention(f"check```yaml\n{PARAMS}```").reply.shown
    record = f'check ```{{"files_url": "<https://example.com/a?token={HF_TOKEN}>"}}```'
    shown = bot.mention(record).reply.shown
    assert "It is https://example.com/a" in shown and HF_TOKEN not in shown
    variables = f"environment:\n  environment_variables: [HF_TOKEN={HF_TOKEN}, A=1]"
    assert "no findings" in bot.mention(f"check ```{EXPERIMENT}{variables}```").reply.shown


def test_the_batch_size_is_given_in_the_message(bot):
    files = [("validation.jsonl", SAMPLE * 3)]
    assert "only 3 samples" in bot.mention("check batch_size=8", files=files).reply.shown
    assert "whole number" in bot.mention("check batch_size=big", files=files).private


def test_people_are_told_how_to_share_a_file_and_what_cannot_be_checked(bot):
    assert "Attach a file" in bot.ask("check").private
    assert "does not look like" in bot.mention("check", files=[("notes.txt", "hello")]).shown
    assert "full members" in bot.mention("check", user=GUEST, files=[("a.yaml", PARAMS)]).private


def test_the_shortcut_checks_a_config_and_diagnoses_anything_else(bot, slack):
    for text, expected in ((PARAMS, "memory limit"), (PARAMS + GPU_OOM, "GPU out of memory")):
        message = slack.say("help", user=BEN, channel=JOBS, files=[("file.txt", text)])
        answer = bot.step(lambda m=message: slack.shortcut("diagnose", on=m, user=ANA))
        assert expected in answer.reply.shown


def test_many_findings_fit_in_one_message(bot):
    text = PARAMS + "".join(f"{'k' * 300}{n}: 1\n" * 2 for n in range(40))
    shown = bot.mention("check", files=[("a.yaml", text)]).reply.shown
    assert "41 findings" in shown and "more. jobdoctor check FILE lists them" in shown


def test_a_request_is_checked_against_the_platform(start_bot):
    with FakeNemo() as nemo:
        bot = start_bot(platforms={"tune": nemo.settings(entity_store_url=nemo.entity_store_url)})
        shown = bot.mention("check", files=[("job.json", request(dataset="a/gone"))]).reply.shown
    assert CONFIG in shown and "Entity Store has no dataset a/gone" in shown


def test_real_nodes_settle_a_check_and_add_to_a_diagnosis(start_bot, tmp_path):
    with FakeSlurm(tmp_path) as slurm, FakeDetermined() as master:
        slurm.add_node("gpu-1", gpus=4)
        slurm.add_node("gpu-2", gpus=4)
        id = master.add_failed(config={"resources": {"slots_per_trial": 6}})
        bot = start_bot(platforms={"hpc": slurm.settings, "det": master.settings(runs_on="hpc")})
        checked = bot.mention("check", files=[("a.yaml", UNEVEN)]).reply.shown
        diagnosed = bot.ask(f"status det/{id}").reply.shown
    assert "nodes have 4 GPUs" in checked and "applies if" not in checked
    assert diagnosed.startswith("GPU out of memory") and "6 slots do not spread" in diagnosed

import pytest

from tests.driver import ANA, BEN, GPU_OOM, HF_TOKEN, JOBS, ON_CALL
from tests.fakes.nemo import FakeNemo

LOG = "".join(f"step {n} key={HF_TOKEN}\n" for n in range(1, 501))


def test_status_without_an_id_means_my_latest_job(bot, cluster):
    cluster.job(cluster.add_oom_job("old"))["metadata"]["creationTimestamp"] = (
        "2020-01-01T00:00:00Z"
    )
    cluster.add_oom_job("new")
    cluster.add_running_job("bens", owner="ben")
    assert "gpu/training/new" in bot.ask("status").parent.shown
    assert "gpu/training/bens" in bot.ask("status", user=BEN).parent.shown
    assert f"{ON_CALL}: [your-account]" in bot.ask("status", user=ON_CALL).private


def test_accounts_are_matched_by_e_mail_and_by_namespace(start_bot, cluster):
    cluster.add_oom_job("anas")
    cluster.add_oom_job("nobodys", owner=None)
    platforms = {"gpu": cluster.settings(owners={"training": [BEN]})}
    bot = start_bot(platforms=platforms, people=None, email_domain="example.com")
    for user, name in ((ANA, "anas"), (BEN, "nobodys")):
        parent = bot.ask("status", user=user).parent
        assert f"training/{name}" in parent.shown and parent.pings == {user}


def test_logs_shows_the_tail(bot, cluster):
    cluster.add_failed_job("train-7", log=LOG)
    shown = bot.ask("logs train-7").parent.shown
    assert "For more, as a file" in shown
    assert "step 500 " in shown and "step 400 " not in shown and HF_TOKEN not in shown


@pytest.mark.parametrize(("amount", "first"), [("all", 1), ("100", 401)])
def test_more_of_a_log_comes_as_a_redacted_file(bot, slack, cluster, amount, first):
    cluster.add_failed_job("train-7", log=LOG)
    answer = bot.ask(f"logs train-7 {amount}")
    [file] = answer.reply.files
    assert file.text.splitlines()[1:] == [f"step {n} key=[redacted]" for n in range(first, 501)]
    assert bot.rows("SELECT text FROM messages WHERE filename IS NOT NULL") == [("",)]


def test_a_private_file_comes_as_a_direct_message(bot, slack, cluster):
    cluster.add_failed_job("train-7", log=LOG)
    answer = bot.ask("logs train-7 all --private")
    assert {message.channel for message in answer.public} == {slack.channel_id(ANA)}
    assert len(answer.reply.files) == 1


def test_a_job_that_never_started_has_its_events_for_a_log(bot, cluster):
    cluster.add_pending_job("train-7")
    assert "Insufficient nvidia.com/gpu" in bot.ask("logs train-7").parent.shown


def test_jobs_lists_mine_or_everyones_with_a_button_to_explain_each(bot, cluster):
    cluster.add_running_job("anas")
    cluster.add_oom_job("bens", owner="ben")
    mine, failed = bot.ask("jobs").parent, bot.ask("jobs failed").parent
    assert "training/anas" in mine.shown and "training/bens" not in mine.shown
    assert "training/bens" in failed.shown and "training/anas" not in failed.shown
    assert "32Mi" in bot.click("Explain", on=failed, user=ANA).reply.shown
    assert "Your failed jobs: none" in bot.ask("jobs mine failed").parent.shown
    assert "You can add: pending" in bot.ask("jobs purple").private


def test_a_long_list_says_how_much_it_leaves_out(bot, cluster):
    for number in range(15):
        cluster.add_oom_job(f"train-{number}")
    listed = bot.ask("jobs failed").parent
    assert listed.buttons == ["Explain"] * 12
    assert "Failed jobs: 15" in listed.shown and "And 3 more" in listed.shown


def test_queue_shows_who_waits_and_why_and_which_platform_is_down(start_bot, cluster):
    cluster.add_pending_job("train-7", owner="ben")
    with FakeNemo() as nemo:
        nemo.go_down()
        bot = start_bot(platforms={"gpu": cluster.settings(), "tune": nemo.settings()})
        shown = bot.ask("queue").parent.shown
        assert "Cannot reach tune" not in bot.ask("queue gpu").parent.shown
    for part in ("train-7 has waited", "ben", "nvidia.com/gpu", "Cannot reach tune"):
        assert part in shown


def test_cluster_shows_free_gpus_and_nodes_that_are_out(bot, cluster):
    assert "nodes" in bot.ask("cluster").private
    cluster.add_node("gpu-1", gpus=8)
    cluster.add_node("gpu-2", gpus=8, unschedulable=True)
    shown = bot.ask("cluster").parent.shown
    assert "16 GPUs" in shown and "1 of 2 nodes up" in shown and "gpu-2 is " in shown


def test_limits_shows_quotas_against_use(bot, cluster):
    status = {"hard": {"requests.nvidia.com/gpu": "8"}, "used": {"requests.nvidia.com/gpu": "6"}}
    quota = {"metadata": {"name": "gpus", "namespace": "training"}, "status": status}
    cluster.add("v1", "resourcequotas", quota | {"spec": {"hard": status["hard"]}})
    assert "6 of 8 in use" in bot.ask("limits").parent.shown


def test_the_shortcut_diagnoses_a_pasted_log_or_a_file(bot, slack):
    pasted = slack.say(f"I got a KeyError: help? ```{GPU_OOM}```", user=BEN, channel=JOBS)
    attached = slack.say("help", user=BEN, channel=JOBS, files=[("run.out", GPU_OOM)])
    for message, source in ((pasted, "the message"), (attached, "run.out")):
        answer = bot.step(lambda m=message: slack.shortcut("diagnose", on=m, user=ANA))
        assert answer.reply.thread_ts == message.ts
        assert "GPU out of memory" in answer.reply.shown and source in answer.reply.shown


def test_a_mention_with_a_file_or_a_pasted_log_is_diagnosed(bot):
    assert "GPU out of memory" in bot.mention("why?", files=[("run.out", GPU_OOM)]).reply.shown
    assert "GPU out of memory" in bot.mention(f"why?\n```{GPU_OOM}```").reply.shown


def test_a_file_that_cannot_be_read_is_explained_privately(bot, slack):
    slack.fail("files.info", error="file_not_found")
    assert "could not read that file" in bot.mention("", files=[("run.out", GPU_OOM)]).private
    archive = bot.mention("", files=[("logs.zip", "PK\x03\x04")])
    assert "it is damaged" in archive.private and archive.public == []


def test_a_number_is_the_id_after_a_platform_and_the_amount_after_an_id(bot, cluster):
    cluster.add_failed_job("4711", log=LOG)
    for text in ("logs gpu 4711", "logs job 4711"):
        assert "step 500 " in bot.ask(text).parent.shown
    assert "The last 100 lines" in bot.ask("logs gpu 4711 -n 100").parent.shown

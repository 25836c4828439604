from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from tests.driver import ANA, BEN, GPU_OOM

NO_MODULE = "ModuleNotFoundError: No module named 'peft'"


def failures(bot):
    return len(bot.rows("SELECT id FROM failures"))


def test_the_same_id_owner_and_log_count_again_after_an_hour(start_bot):
    bot, body = start_bot(), {"job_id": "nightly-sft", "owner": "ana", "log": NO_MODULE}
    bot.report(**body)
    bot.pass_time(minutes=55)
    assert bot.report(**body).messages == []

    bot.pass_time(minutes=10)
    with ThreadPoolExecutor(4) as senders:
        answer = bot.step(lambda: list(senders.map(lambda _: bot.webhook(json=body), range(4))))
    assert "nightly-sft" in answer.parent.shown
    assert failures(bot) == 2


def test_two_people_who_send_the_same_log_both_hear(start_bot):
    bot = start_bot()
    for owner, user in (("ana", ANA), ("ben", BEN)):
        assert bot.report(job_id="run.log", owner=owner, log=NO_MODULE).parent.pings == {user}


def test_a_failure_id_counts_once_however_late_it_comes_again(start_bot):
    bot, body = start_bot(), {"job_id": "sft", "log": NO_MODULE}
    bot.report(**body, failure_id="monday")
    bot.report(**body, failure_id="tuesday")
    bot.pass_time(days=3)
    bot.report(**body, failure_id="monday")
    assert failures(bot) == 2


def test_a_new_failure_of_a_deleted_job_is_not_taken_for_the_last_one(bot, cluster, monkeypatch):
    monkeypatch.setattr("bot.alerts.confirm.WAIT_FOR_A_MISSING_JOB", timedelta())
    cluster.add_oom_job("train-7")
    bot.report(platform="gpu", job_id="train-7")
    cluster.delete_job("train-7")
    assert "peft" in bot.report(platform="gpu", job_id="train-7", log=NO_MODULE).shown


def test_redaction_changes_no_cause_of_a_sent_or_pasted_log(start_bot, tmp_path):
    bot = start_bot(redact=["CUDA out of memory", "OutOfMemoryError"])
    for answer in (bot.report(job_id="sft", log=GPU_OOM), bot.mention(f"```{GPU_OOM}```")):
        assert "GPU out of memory" in answer.shown
        assert "OutOfMemoryError" not in answer.shown
    assert not any(b"OutOfMemoryError" in file.read_bytes() for file in tmp_path.glob("bot.db*"))


def test_a_namesake_of_someone_elses_job_is_a_failure_of_its_own(start, fail, slack):
    bot = start()
    fail(bot, "train", NO_MODULE)
    assert bot.report(job_id="train", owner="ben", log=NO_MODULE).parent.pings == {BEN}

    his = bot.report(job_id="eval", owner="ben", log=GPU_OOM).parent
    assert fail(bot, "eval", "KeyError: 'lr'").parent.pings == {ANA}
    assert slack.current(his).shown == his.shown


def test_a_sent_log_explains_a_job_whose_own_log_shows_no_error(start, shop):
    shop.add("300", log="starting train.py >run.log\n", exit_code="1")
    bot = start()
    for answer in (bot.report(platform="shop", job_id="300", log=GPU_OOM), bot.ask("status 300")):
        assert "shop/300 failed · GPU out of memory" in answer.parent.shown


def test_a_sent_logs_cause_outlasts_a_platforms_record_that_has_no_log(start, fail, slack):
    bot = start()
    first = bot.report(job_id="300", log=GPU_OOM)
    assert "2.00 GiB" in fail(bot, "300", log="").reply.shown
    assert "shop/300 failed · GPU out of memory" in slack.current(first.parent).shown
    assert bot.rows("SELECT cause FROM daily_causes WHERE failures > 0") == [("gpu_oom",)]

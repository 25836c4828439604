import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from tests.driver import ALERTS, ANA, GPU_OOM, HF_TOKEN, UNINVITED
from tests.fakes.kubernetes import FakeKubernetes


def test_a_webhook_posts_the_same_thread_as_the_command(bot, cluster):
    cluster.add_oom_job("train-7")
    alert, answer = bot.report(platform="gpu", job_id="train-7"), bot.ask("status train-7")
    assert alert.parent.channel == ALERTS
    assert alert.parent.pings == {ANA}
    assert alert.shown == answer.shown
    assert "32Mi" in alert.reply.shown


def test_a_failure_is_posted_once_however_it_is_delivered(start_bot, bot, slack, cluster):
    cluster.add_oom_job("train-7")
    bodies = [{"platform": "gpu", "job_id": id} for id in ("train-7", "training/train-7")]
    with ThreadPoolExecutor(8) as senders:
        replies = senders.map(
            lambda body: bot.webhook(json=body), [*bodies, {"job_id": "train-7"}] * 4
        )
        assert {reply.status_code for reply in replies} == {202}
    bot.settle()
    start_bot(platforms={"gpu": cluster.settings()}).report(**bodies[0])

    [parent] = slack.messages(ALERTS)
    assert len(slack.replies(parent)) == 1


def test_a_new_job_of_the_same_name_is_a_new_failure(bot, slack, cluster):
    for _ in range(2):
        cluster.add_oom_job("train-7")
        bot.report(platform="gpu", job_id="train-7")
        cluster.delete_job("train-7")
    assert len(slack.messages(ALERTS)) == 2


def test_the_platform_is_trusted_over_the_sender(bot, cluster):
    id = cluster.load_capture("failed-then-succeeded")
    assert bot.report(platform="gpu", job_id=id, state="failed", log=GPU_OOM).messages == []


def test_a_success_that_hid_an_oom_kill_is_reported(bot, cluster):
    answer = bot.report(platform="gpu", job_id=cluster.load_capture("oom-child-exit0"))
    assert answer.parent.shown.startswith("🟠") and "recorded as a success" in answer.parent.shown


def test_a_webhook_that_comes_early_is_checked_again(bot, slack, cluster):
    cluster.add_running_job("train-7")
    assert bot.report(platform="gpu", job_id="train-7").messages == []
    cluster.delete_job("train-7")
    cluster.add_oom_job("train-7")
    assert "failed" in bot.wait_until(lambda: slack.messages(ALERTS))[0].shown


def test_a_report_outlives_an_outage_and_a_restart(start_bot, bot, slack, cluster):
    cluster.add_oom_job("train-7")
    cluster.go_down()
    assert bot.report(platform="gpu", job_id="train-7").messages == []
    bot = start_bot(platforms={"gpu": cluster.settings()})
    cluster.down = False
    assert "memory" in bot.wait_until(lambda: slack.messages(ALERTS))[0].shown


def test_a_job_that_the_platform_has_lost_is_reported_as_unverified(bot, monkeypatch):
    monkeypatch.setattr("bot.alerts.confirm.WAIT_FOR_A_MISSING_JOB", timedelta())
    answer = bot.report(platform="gpu", job_id="train-7")
    assert "unverified" in answer.parent.shown
    assert "no such job on gpu" in answer.reply.shown
    assert bot.report(platform="gpu", job_id="train-7").messages == []


def test_a_sent_log_is_unverified_and_offers_no_action(bot, cluster):
    body = {"job_id": "42", "log": GPU_OOM, "name": "sft", "owner": "ana", "url": cluster.url}
    answer = bot.report(**body)
    assert "sft was reported as failed (unverified) · GPU out of memory" in answer.parent.shown
    assert answer.parent.pings == {ANA}
    assert answer.reply.buttons == ["Not right?"]
    assert cluster.calls == []
    assert bot.report(**body).messages == []
    assert bot.report(**body | {"log": "KeyboardInterrupt"}).parent


def test_what_a_sender_writes_stays_text_and_its_secrets_are_never_stored(bot, slack, tmp_path):
    noise = f"<!channel> @here `*_ {HF_TOKEN}"
    fields = dict.fromkeys(("job_id", "name", "owner"), noise)
    answer = bot.report(**fields, log=f"ValueError: {noise}", url="javascript:alert(1)")

    assert [message.pings for message in answer.messages] == [set(), set()]
    assert "javascript" not in json.dumps([message.blocks for message in answer.messages])
    assert HF_TOKEN not in answer.shown
    assert not any(HF_TOKEN.encode() in file.read_bytes() for file in tmp_path.glob("bot.db*"))


def test_a_report_repeated_after_the_job_was_deleted_posts_nothing(bot, cluster, monkeypatch):
    monkeypatch.setattr("bot.alerts.confirm.WAIT_FOR_A_MISSING_JOB", timedelta())
    cluster.add_oom_job("train-7")
    assert bot.report(platform="GPU", job_id="gpu/training/train-7", log="x").reply.buttons
    cluster.delete_job("train-7")
    for id in ("train-7", "gpu/training/train-7"):
        assert bot.report(platform="gpu", job_id=id).messages == []
    assert bot.report(platform="gpu", job_id="rain-7").parent


def test_an_older_job_of_the_same_id_does_not_swallow_an_early_report(start_bot, cluster):
    with FakeKubernetes() as other:
        cluster.add_oom_job("train-7")
        other.add_running_job("train-7")
        bot = start_bot(platforms={"gpu": cluster.settings(), "lab": other.settings()})
        bot.report(platform="gpu", job_id="train-7")
        bot.report(job_id="train-7")
        other.delete_job("train-7")
        other.add_oom_job("train-7")
        assert bot.wait_for_text("lab/training/train-7 failed").channel == ALERTS


def test_an_alert_waits_until_the_bot_is_invited(start_bot, slack):
    bot = start_bot(alerts={"channel": UNINVITED})
    bot.webhook(json={"job_id": "7", "log": GPU_OOM})
    slack.wait_for(lambda: slack.refusals)
    slack.add_channel(UNINVITED, "random")
    assert bot.wait_for_text("2.00 GiB").channel == UNINVITED


def test_an_alert_waits_until_an_admin_lets_the_bot_post(start_bot, slack):
    bot = start_bot()
    slack.fail("chat.postMessage", error="restricted_action", times=2)
    assert "GPU out of memory" in bot.report(job_id="7", log=GPU_OOM).parent.shown


def test_an_old_job_does_not_swallow_a_report_while_another_platform_is_down(start_bot, cluster):
    with FakeKubernetes() as other:
        cluster.add_oom_job("train-7")
        other.add_oom_job("train-7")
        bot = start_bot(platforms={"gpu": cluster.settings(), "lab": other.settings()})
        bot.report(platform="gpu", job_id="train-7")
        other.go_down()
        assert bot.report(job_id="train-7").messages == []
        other.down = False
        assert bot.wait_for_text("lab/training/train-7 failed").channel == ALERTS

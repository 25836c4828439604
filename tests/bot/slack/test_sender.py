import pytest

from tests.driver import ALERTS, ANA, BEN, GPU_OOM, JOBS, ON_CALL


def assert_one_whole_thread(slack):
    [parent] = slack.messages(ALERTS)
    [reply] = slack.replies(parent)
    assert "GPU out of memory" in parent.shown and "2.00 GiB" in reply.shown


@pytest.mark.parametrize(
    "fault",
    [{"status": 503}, {"error": "internal_error"}, {"status": 429, "retry_after": 1}],
)
def test_a_passing_fault_of_slack_loses_nothing(bot, slack, fault):
    slack.fail("chat.postMessage", times=2, **fault)
    bot.report(job_id="7", log=GPU_OOM)
    assert_one_whole_thread(slack)
    assert ("conversations.history" in slack.calls) is (fault.get("status") != 429)


@pytest.mark.parametrize(
    "error", ["rate_limited", "message_limit_exceeded", "team_added_to_org", "org_login_required"]
)
def test_an_answer_outlasts_a_passing_refusal(bot, cluster, slack, error):
    slack.fail("chat.postMessage", error)
    assert "32Mi" in bot.ask(f"status {cluster.add_oom_job()}").reply.shown


@pytest.mark.parametrize("error", ["update_failed", "external_channel_migrating"])
def test_an_edit_outlasts_a_passing_refusal(bot, cluster, slack, error):
    request = bot.ask(f"retry {cluster.add_oom_job()}", user=BEN).public[-1]
    slack.fail("chat.update", error, times=2)
    bot.click("Approve", on=request, user=ON_CALL)
    bot.settle()
    assert slack.current(request).buttons == []
    assert bot.rows("SELECT error FROM messages WHERE error IS NOT NULL") == []


def test_a_post_whose_reply_was_lost_is_not_posted_again(bot, slack):
    slack.drop_reply("chat.postMessage", times=2)
    bot.report(job_id="7", log=GPU_OOM)
    assert_one_whole_thread(slack)
    assert slack.calls.count("chat.postMessage") == 2


def test_messages_wait_through_an_outage_and_a_restart(start_bot, bot, slack):
    slack.fail("chat.postMessage", status=503, times=None)
    bot.webhook(json={"job_id": "7", "log": GPU_OOM})
    slack.wait_for(lambda: "chat.postMessage" in slack.calls)
    bot = start_bot()
    slack.recover("chat.postMessage")
    bot.settle()
    assert_one_whole_thread(slack)


def test_a_person_is_answered_before_alerts_that_came_earlier(bot, slack, cluster):
    cluster.add_oom_job("train-7")
    slack.fail("chat.postMessage", status=429, retry_after=1, times=None)
    for id in "123":
        bot.webhook(json={"job_id": id, "log": GPU_OOM})
    slack.command("status train-7", user=ANA, channel=JOBS)
    slack.wait_for(lambda: bot.rows("SELECT count(*) FROM messages") == [(8,)])
    slack.recover("chat.postMessage")
    bot.settle()
    order = [
        (message.channel, message.thread_ts in (None, message.ts)) for message in slack.everything()
    ]
    assert order == [(JOBS, True), (JOBS, False), *[(ALERTS, True)] * 3, *[(ALERTS, False)] * 3]


def test_blocks_that_slack_finds_too_long_are_sent_shorter(bot, slack):
    slack.fail("chat.postMessage", error="msg_blocks_too_long")
    bot.report(job_id="7", log=GPU_OOM)
    assert_one_whole_thread(slack)
    slack.refusals.clear()


def test_a_private_reply_outlives_its_response_url(bot, slack):
    slack.fail("response_url", status=404)
    assert "/jobdoctor status" in bot.ask("help").private
    assert "chat.postEphemeral" in slack.calls

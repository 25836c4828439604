import pytest

from knowledge.model import State
from tests.driver import ANA, BEN, ON_CALL, OUTSIDER
from tests.fakes.pagerduty import FakePagerDuty

PREEMPTED = (
    "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-01-01T00:00:00 DUE TO PREEMPTION ***"
)


@pytest.fixture(autouse=True)
def job(shop):
    shop.add("7")


def requested(bot):
    return bot.click("Retry", on=bot.ask("status 7").reply, user=BEN).reply


def test_a_user_group_is_read_at_the_moment_of_the_click(start, slack, shop):
    slack.add_user_group("SDUTY", [ON_CALL])
    bot = start(on_call={"user_group": "SDUTY"})
    request = requested(bot)
    assert ON_CALL in request.pings

    slack.add_user_group("SDUTY", [BEN])
    assert "Only the on-call" in bot.click("Approve", on=request, user=ON_CALL).private
    slack.fail("usergroups.users.list", error="plan_upgrade_required")
    assert "could not look up who is on call" in bot.click("Approve", request, BEN).private
    assert shop.writes == []
    bot.click("Approve", on=request, user=BEN)
    assert shop.done() == [("retry", "7")]


def test_a_pagerduty_schedule_is_read_at_the_moment_of_the_click(start, shop):
    with FakePagerDuty("stranger@example.com", "olu@example.com") as pagerduty:
        bot = start(on_call={"pagerduty": pagerduty.settings()})
        request = requested(bot)
        assert ON_CALL in request.pings

        pagerduty.emails = ["ben@example.com"]
        assert "Only the on-call" in bot.click("Approve", on=request, user=ON_CALL).private
        pagerduty.go_down()
        assert "could not look up who is on call" in bot.click("Approve", request, BEN).private
        assert shop.writes == []
        pagerduty.down = False
        bot.click("Approve", on=request, user=BEN)
    assert shop.done() == [("retry", "7")]


def test_a_listed_on_call_can_approve_while_another_source_is_down(start, shop):
    bot = start(on_call={"users": [ON_CALL], "user_group": "SGONE"})
    bot.click("Approve", on=requested(bot), user=ON_CALL)
    assert shop.done() == [("retry", "7")]


def test_a_request_reminds_once_and_then_expires(start, slack):
    bot = start()
    requested(bot)
    bot.wait_for_text("Expired with no decision", timeout=3600)
    [reminder] = [message for message in slack.everything() if "still waits" in message.shown]
    assert ON_CALL in reminder.pings


def test_a_denial_can_carry_a_reason_which_stays_text(start, slack, shop):
    bot = start()
    request = requested(bot)

    def deny(user):
        slack.click("Decline with a reason", on=request, user=user)
        [dialog] = slack.wait_for(lambda: slack.views(user))
        reason = {"reason": "the node is bad <!channel>"}
        return bot.step(lambda: slack.submit(dialog, reason, user=user))

    assert "Only members" in deny(OUTSIDER).private
    news = deny(ON_CALL).reply
    assert "the node is bad" in news.shown and news.pings == {BEN}
    assert "node is bad" in bot.rows("SELECT detail FROM audit WHERE event = 'denied'")[0][0]


def test_the_on_call_can_pause_everything_even_across_a_restart(start, shop):
    bot = start()
    shop.add("8")
    request, explanation = requested(bot), bot.ask("status 8").reply
    assert "Only the on-call can pause" in bot.ask("pause", user=BEN).private
    assert "paused all actions" in bot.ask("pause", user=ON_CALL).parent.shown

    bot = start()
    assert "has paused" in bot.click("Approve", on=request, user=ON_CALL).private
    assert "has paused" in bot.click("Retry", on=explanation, user=ANA).private
    assert "Only the on-call" in bot.ask("resume", user=ANA).private
    assert shop.writes == []
    bot.ask("resume", user=ON_CALL)
    bot.click("Approve", on=request, user=ON_CALL)
    assert shop.done() == [("retry", "7")]


def test_a_pause_stops_what_was_approved_but_has_not_started(start, shop):
    bot = start()
    request = requested(bot)
    shop.is_down = True
    bot.click("Approve", on=request, user=ON_CALL)
    bot.ask("pause", user=ON_CALL)
    shop.is_down = False
    assert "has paused" in bot.wait_for_text("Skipped").shown
    assert shop.writes == []


def test_an_action_can_be_switched_off_for_a_platform(start, shop):
    request = requested(start())
    shop.add("8", State.RUNNING)
    shop.add("9")
    bot = start({"disabled_actions": ["retry", "cancel", "cleanup", "restart"]})
    assert bot.ask("status 9").reply.buttons == ["Show log", "Not right?"]
    assert "switched off" in bot.click("Approve", on=request, user=ON_CALL).private
    for command in ("retry 9", "cancel 8", "cleanup", "restart shop"):
        assert "switched off" in bot.ask(command).private
    assert shop.writes == []


@pytest.mark.parametrize(("at_preview", "at_click"), [(True, True), (True, False), (False, True)])
def test_a_dry_run_changes_nothing(start, shop, at_preview, at_click):
    request = requested(start(actions={"dry_run": at_preview}))
    assert ("Dry run" in request.shown) is at_preview
    result = start(actions={"dry_run": at_click}).click("Approve", on=request, user=ON_CALL)
    assert "This is a dry run" in result.shown
    assert shop.writes == []


def test_the_policy_retries_a_preempted_job_within_the_limits(start, shop):
    bot = start(actions={"auto_retry": ["preempted"], "max_retries": 1})
    shop.add("8", reason="Preempted")
    answer = bot.report(platform="shop", job_id="8")
    assert "The automatic policy asked to retry" in answer.shown
    assert ("approved", "auto_retry") in bot.rows("SELECT event, person FROM audit")

    shop.end("8-r1", State.FAILED, reason="Preempted")
    assert "did not retry this automatically" in bot.report(platform="shop", job_id="8-r1").shown
    assert shop.done() == [("retry", "8")]


def test_the_policy_is_off_by_default_and_deaf_to_log_text(start, shop):
    shop.add("8", reason="Preempted")
    shop.add("9", log=PREEMPTED)
    assert "reempted" in start().report(platform="shop", job_id="8").parent.shown
    bot = start(actions={"auto_retry": ["preempted", "node_failure"]})
    bot.report(platform="shop", job_id="9")
    assert bot.rows("SELECT cause FROM failures") == [("preempted",)] * 2
    assert shop.writes == []

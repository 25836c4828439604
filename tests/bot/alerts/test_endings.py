import pytest

from bot.alerts.endings import deserves_alert
from bot.model import Job
from knowledge.model import Cause, Diagnosis, Evidence, State
from tests.driver import ALERTS, ANA, GPU_OOM


@pytest.mark.parametrize(
    ("state", "cause", "rule", "is_interactive", "alerts"),
    [
        (State.FAILED, Cause.UNKNOWN, None, False, True),
        (State.FAILED, Cause.TIME_LIMIT, None, False, True),
        (State.FAILED, Cause.TIME_LIMIT, None, True, False),
        (State.FAILED, Cause.HOST_OOM, None, True, True),
        (State.SUCCEEDED, Cause.NONE, None, False, False),
        (State.SUCCEEDED, Cause.HOST_OOM, None, False, True),
        (State.CANCELLED, Cause.CANCELLED, "slurm-cancelled-state", False, False),
        (State.CANCELLED, Cause.CANCELLED, "slurm-cancelled-by-system", False, True),
        (State.CANCELLED, Cause.PREEMPTED, None, False, True),
    ],
)
def test_which_endings_raise_an_alert(state, cause, rule, is_interactive, alerts):
    job = Job("hpc", "7", "uid", "train", state, is_interactive=is_interactive)
    assert (
        deserves_alert(job, Diagnosis(cause, "", "", rule=rule), Evidence(platform="kubernetes"))
        is alerts
    )


def test_later_attempts_and_recovery_update_the_first_thread(start, fail, slack, shop):
    bot = start()
    parent = fail(bot, "7").parent
    shop.end("7", State.FAILED, "ModuleNotFoundError: No module named 'peft'\n")
    shop.change("7", attempt="2")
    again = bot.report(job_id="7").reply
    assert again.thread_ts == parent.ts and "peft" in again.shown and again.pings == {ANA}
    assert "module is not installed" in slack.current(parent).shown

    shop.end("7", State.SUCCEEDED)
    shop.change("7", attempt="3")
    assert bot.report(job_id="7").reply.shown == "✅ shop/7 succeeded on a later attempt"
    assert bot.report(job_id="7").messages == []
    [parent] = slack.messages(ALERTS)
    assert parent.shown.startswith("✅") and "earlier: A Python module" in parent.shown


def test_a_job_that_keeps_failing_alike_soon_adds_no_more_replies(start, fail, slack, shop):
    bot = start()
    parent = fail(bot, "7").parent
    for attempt in range(2, 9):
        shop.change("7", attempt=str(attempt))
        bot.report(job_id="7")
    assert len(slack.replies(parent)) == 4


def test_retries_by_the_bot_stay_in_the_thread_and_put_it_to_rest(start, fail, slack, shop):
    bot = start()
    alert = fail(bot, "7")
    bot.click("Retry anyway", on=alert.reply, user=ANA)
    shop.end("7-r1", State.FAILED, GPU_OOM)
    bot.report(job_id="7-r1")
    bot.wait_until(lambda: "Retry anyway" in slack.replies(alert.parent)[-1].buttons)
    replies = slack.replies(alert.parent)
    assert sum("2.00 GiB" in reply.shown for reply in replies) == 2

    bot.click("Retry anyway", on=replies[-1], user=ANA)
    shop.end("7-r1-r2", State.SUCCEEDED)
    bot.wait_for_text("succeeded on a retry")
    [parent] = slack.messages(ALERTS)
    assert parent.shown == "✅ shop/7-r1 succeeded on a retry · earlier: GPU out of memory"


def test_a_persons_cancel_is_quiet_whatever_the_log_says(start, shop):
    bot = start()
    shop.add("mine", State.CANCELLED, log=GPU_OOM, cancelled_by="ana")
    assert bot.report(job_id="mine").messages == []
    shop.add("theirs", State.CANCELLED, log=GPU_OOM, cancelled_by_system="yes")
    assert "was cancelled" in bot.report(job_id="theirs").parent.shown
    stopped, found = shop.by_id["mine"], Diagnosis(Cause.GPU_OOM, "", "")
    assert not deserves_alert(stopped, found, Evidence(platform="ray"))


def test_a_failure_after_the_bots_retry_has_worked_is_told(start, fail, slack, shop):
    bot = start()
    alert = fail(bot, "7")
    bot.click("Retry anyway", on=alert.reply, user=ANA)
    shop.end("7-r1", State.SUCCEEDED)
    bot.wait_for_text("succeeded on a retry")
    shop.end("7-r1", State.FAILED, GPU_OOM)
    shop.change("7-r1", attempt="2")
    assert bot.report(job_id="7-r1").reply.pings == {ANA}
    assert slack.current(alert.parent).shown.startswith("🔴")

"""Messages stay true, and a button on one that cannot be edited says what happened."""

import pytest

from knowledge.model import State
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, JOBS, ON_CALL


def test_a_retry_that_works_updates_every_thread_about_the_job(start, shop, slack):
    bot = start()
    shop.add("7", log=GPU_OOM)
    shop.add("8", log=GPU_OOM)
    first, second, other = (bot.ask(f"status {id}") for id in ("7", "7", "8"))
    bot.click("Retry", first.reply, ANA)
    shop.end("7-r1", State.FAILED, GPU_OOM)
    again = bot.wait_until(
        lambda: [
            m for m in slack.everything() if "Retry anyway" in m.buttons and m.ts > other.reply.ts
        ]
    )[0]
    assert slack.current(second.parent).shown.startswith("🔴")

    bot.click("Retry", again, ANA)
    shop.end("7-r1-r2", State.SUCCEEDED)
    bot.wait_for_text("The retry worked")

    for answer in (first, second):
        news, earlier = slack.current(answer.parent).shown.splitlines()
        assert news == "✅ This job has since succeeded on a retry."
        assert earlier.startswith("Earlier: shop/7 failed · GPU out of memory")
    assert not slack.current(other.parent).edited


def test_a_later_attempt_that_works_takes_the_retry_button_away(start, shop, slack):
    bot = start()
    shop.add("7", State.RUNNING)
    running = bot.ask("status 7").parent
    shop.end("7", State.FAILED, GPU_OOM)
    alert = bot.report(platform="shop", job_id="7")
    assert slack.current(running).shown.startswith("🔴 This job has since failed.")
    assert "🟢" not in slack.current(running).shown + slack.current(running).text
    failed = bot.ask("status 7").parent

    shop.change("7", attempt="2")
    shop.end("7", State.SUCCEEDED)
    bot.report(platform="shop", job_id="7")

    assert "has since succeeded on a later attempt" in slack.current(failed).shown
    assert not any("Retry" in label for label in slack.current(alert.reply).buttons)


@pytest.mark.parametrize(
    ("button", "heading_says", "reminder_says"),
    [("Approve", "This cancel is done", "Approved by"), ("Deny", "Denied by", "Denied by")],
)
def test_a_decision_updates_the_heading_and_the_reminder(
    start, shop, slack, button, heading_says, reminder_says
):
    bot = start()
    shop.add("7", State.RUNNING)
    status, request = bot.ask("status 7").parent, bot.ask("cancel 7", BEN)
    reminder = bot.pass_time(minutes=31).reply

    bot.click(button, request.reply, ON_CALL)

    bot.wait_until(lambda: heading_says in slack.current(request.parent).shown)
    assert reminder_says in slack.current(reminder).shown.splitlines()[0]
    assert ("since been cancelled" in slack.current(status).shown) == (button == "Approve")


def test_the_asker_is_told_when_a_request_expires(start, shop, slack):
    bot = start()
    shop.add("7", State.RUNNING)
    request = bot.ask("cancel 7", BEN)
    reminder = bot.pass_time(minutes=31).reply

    told = bot.pass_time(minutes=30).reply

    assert "expired with no decision" in told.shown
    assert (told.pings, told.thread_ts) == ({BEN}, request.parent.ts)
    for message in (request.parent, reminder):
        assert slack.current(message).shown.startswith("⌛ Expired")


def test_a_mute_that_is_lifted_or_runs_out_says_so(start, slack):
    bot = start()
    lifted, expiring = (bot.ask(f"mute {span}", ON_CALL) for span in ("2h", "1h"))
    [private] = [message for message in lifted.messages if message.only_for]

    bot.ask("unmute 1", ON_CALL)
    assert slack.current(expiring.parent).buttons == ["Lift mute 2"]
    bot.pass_time(hours=3)

    assert slack.current(lifted.parent).shown.startswith(f"🔔 @{ON_CALL} has lifted this mute.")
    assert slack.current(expiring.parent).shown.startswith("🔔 This mute has run out.")
    assert slack.current(lifted.parent).buttons == slack.current(expiring.parent).buttons == []
    assert "Mute 1 ended 3 h ago" in bot.click("Lift mute", private, ON_CALL).private


@pytest.mark.parametrize(
    ("flag", "where", "told"), [(" --private", JOBS, JOBS), ("", ON_CALL, ALERTS)]
)
def test_a_channel_is_told_of_a_private_pause_and_of_its_end(start, slack, flag, where, told):
    bot = start()
    bot.ask(f"pause{flag}", ON_CALL, where)
    [paused] = slack.messages(told)
    assert "paused all actions" in paused.shown

    bot.ask(f"resume{flag}", ON_CALL, where)

    paused, resumed = slack.messages(told)
    assert "has since allowed actions again" in paused.shown.splitlines()[0]
    assert "allowed actions again" in resumed.shown


def test_a_double_click_gives_one_answer_and_a_later_click_another(start, shop, slack):
    bot = start()
    shop.add("7", log=GPU_OOM)
    [listing] = bot.ask("jobs failed").messages

    def double_click():
        for _ in range(2):
            slack.click("Explain", on=listing, user=ANA)

    assert "shop/7 failed" in bot.step(double_click).parent.shown
    assert "shop/7 failed" in bot.click("Explain", listing, BEN).parent.shown
    bot.pass_time(seconds=5)
    assert "shop/7 failed" in bot.click("Explain", listing, ANA).parent.shown

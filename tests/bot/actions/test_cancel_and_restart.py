from datetime import timedelta

import pytest

from knowledge.model import State
from tests.driver import ANA, BEN, GUEST, HF_TOKEN, ON_CALL, SHARED


def test_even_an_owner_confirms_a_cancel_and_the_log_is_saved_first(start, shop):
    bot = start()
    shop.add("7", State.RUNNING, log=f"step 41 {HF_TOKEN}\n")
    answer = bot.ask("cancel 7")
    request = answer.reply
    assert "cancel shop/7, which is running · ana" in answer.parent.shown
    assert "Only the on-call or" in bot.click("Approve", on=request, user=BEN).private
    assert shop.writes == []

    result = bot.click("Approve", on=request, user=ANA).reply
    assert "Cancelled shop/7" in result.shown
    [file] = bot.click("Get the saved log", on=result, user=ANA).reply.files
    assert "step 41 [redacted]" in file.text
    assert "Only full members" in bot.click("Get the saved log", on=result, user=GUEST).private


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda shop: shop.change("7", state=State.RUNNING), "was pending, and is now running"),
        (lambda shop: shop.change("7", state=State.SUCCEEDED), "is now succeeded"),
        (lambda shop: shop.change("7", attempt="2"), "has run again"),
        (lambda shop: shop.specs.update({"7": "edited"}), "has changed since the preview"),
        (lambda shop: shop.add("7", State.PENDING), "replaced by another job"),
    ],
)
def test_a_target_that_changed_is_skipped_and_the_thread_says_so(start, shop, change, why):
    bot = start()
    shop.add("7", State.PENDING)
    request = bot.ask("cancel 7", user=BEN).reply
    change(shop)
    result = bot.click("Approve", on=request, user=ON_CALL).reply
    assert "Skipped" in result.shown and why in result.shown
    assert shop.writes == []


def test_a_cancel_that_the_platform_ignores_is_not_called_done(start, shop, monkeypatch):
    monkeypatch.setattr("bot.actions.kinds.Cancel.patience", timedelta())
    bot = start()
    shop.add("7", State.PENDING)
    shop.ignores_writes = True
    result = bot.click("Approve", on=bot.ask("cancel 7").reply, user=ANA).reply
    assert "has not finished the cancel" in result.shown and "still pending" in result.shown
    assert len(shop.writes) == 1


def test_a_restart_lists_what_it_ends_saves_the_logs_and_waits_for_readiness(start, slack, shop):
    bot = start()
    shop.add("7", State.RUNNING, log="step 41\n")
    shop.head_is_ready = False
    request = bot.ask("restart shop").reply
    assert "It ends 1 job" in request.shown and "shop/7 · ana" in request.shown

    assert "I will say when it is ready" in bot.click("Approve", request, ON_CALL).shown
    shop.head_is_ready = True
    result = bot.wait_for_text("The new head is ready")
    assert "step 41" in bot.click("Get the saved log", on=result, user=ANA).reply.files[0].text


def test_a_restart_that_would_end_a_newer_job_is_skipped(start, shop):
    bot = start()
    request = bot.ask("restart shop").reply
    shop.add("8", State.RUNNING)
    assert "also end shop/8" in bot.click("Approve", on=request, user=ON_CALL).shown
    assert shop.writes == []


def test_a_restart_must_name_its_platform_and_stay_out_of_shared_channels(start):
    bot = start()
    assert "restart shop" in bot.ask("restart").private
    assert "You can add: shop" in bot.ask("restart hpc").private
    assert bot.ask("restart shop", channel=SHARED).public == []


def test_a_job_that_finishes_just_before_the_cancel_is_not_said_to_be_cancelled(start, slack, shop):
    bot = start()
    shop.add("7", State.RUNNING)
    bot.ask("status 7")
    shop.cancel = lambda job, plan: shop.end("7", State.SUCCEEDED)
    result = bot.click("Approve", on=bot.ask("cancel 7").reply, user=ANA).reply
    assert "has ended, as succeeded" in result.shown
    assert "This job has since ended" in slack.messages(result.channel)[0].shown

"""By the time of a retry, the owner may have submitted the job again by hand."""

from datetime import timedelta

import pytest

from bot.db.columns import now
from knowledge.model import State
from tests.driver import ANA, GPU_OOM


@pytest.fixture
def click_retry(start, shop):
    def click_retry(state, name="llama-sft", first_name="llama-sft", owner="ana", hours_ago=1):
        bot = start()
        shop.add("7", log=GPU_OOM)
        shop.change("7", name=first_name, ended_at=now() - timedelta(hours=9))
        explanation = bot.ask("status 7").reply
        shop.add("8", state, owner)
        shop.change("8", name=name, submitted_at=now() - timedelta(hours=hours_ago))
        return bot, bot.click("Retry anyway", on=explanation, user=ANA).public[0]

    return click_retry


@pytest.mark.parametrize("state", [State.PENDING, State.RUNNING, State.SUCCEEDED])
def test_one_click_starts_no_retry_that_may_overwrite_a_newer_run(click_retry, shop, state):
    bot, request = click_retry(state)
    assert shop.done() == []
    assert "shop/8" in request.shown and "may overwrite" in request.shown
    bot.click("Approve", on=request, user=ANA)
    assert shop.done() == [("retry", "7")]


@pytest.mark.parametrize(
    "other",
    [
        {"state": State.FAILED},
        {"name": "llama-eval"},
        {"owner": "ben"},
        {"hours_ago": 10},
        {"name": "wrap", "first_name": "wrap"},
    ],
)
def test_other_jobs_do_not_hold_up_a_retry(click_retry, shop, other):
    click_retry(**{"state": State.RUNNING, **other})
    assert shop.done() == [("retry", "7")]

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.db.columns import now
from bot.errors import ByHand, Refusal
from knowledge.model import State
from tests.driver import ANA, BEN, GPU_OOM, ON_CALL

MISSING = "ModuleNotFoundError: No module named '{}'\n"


def test_the_fix_comes_first_and_shows_before_and_after(start, slack, shop):
    bot = start()
    shop.add("7", reason="OOMKilled")
    explanation = bot.ask("status 7").reply
    assert explanation.buttons == [
        "Retry with more memory",
        "Show log",
        "Retry anyway",
        "Not right?",
    ]

    request = bot.click("Retry with", on=explanation, user=ANA).reply
    for part in (
        "Memory: 4 GB → 8 GB",
        "The retry runs as its owner",
        "cannot tell whether it resumes",
    ):
        assert part in request.shown
    assert (shop.writes, request.pings) == ([], {ANA})
    assert slack.current(explanation).buttons == ["Show log", "Not right?"]

    bot.click("Approve", on=request, user=ANA)
    assert shop.memory["7-r1"] == 8


def test_a_fix_stays_within_the_cap(start, shop):
    bot = start({"max_memory_gb": 6})
    shop.add("7", reason="OOMKilled")
    shop.add("8", reason="OOMKilled", memory=6)
    assert "4 GB → 6 GB" in bot.click("Retry with", bot.ask("status 7").reply, ANA).shown
    assert "max_memory_gb" in bot.click("Retry with", bot.ask("status 8").reply, ANA).private


def test_a_retry_that_helps_is_the_first_button(start, shop):
    shop.add("7", reason="Preempted")
    assert start().ask("status 7").reply.buttons == ["Retry", "Show log", "Not right?"]


def test_the_retry_command_always_previews(start, shop):
    bot = start()
    shop.add("7", log=GPU_OOM)
    shop.add("8", State.RUNNING)
    request = bot.ask("retry 7").public[-1]
    assert shop.writes == []
    assert "Retried as shop/7-r1" in bot.click("Approve", on=request, user=ANA).shown
    assert "has not failed" in bot.ask("retry 8").private
    assert "Say which job" in bot.ask("retry").private
    assert "where its approver can see it" in bot.ask("retry 7 --private").private


@pytest.mark.parametrize(
    ("state", "log", "ending"),
    [
        (State.SUCCEEDED, "", "The retry worked"),
        (State.FAILED, MISSING.format("peft"), "The retry failed the same way"),
        (State.FAILED, MISSING.format("trl"), "The retry failed differently"),
        (State.FAILED, GPU_OOM, "The retry failed differently"),
        (State.FAILED, "", "The retry failed too"),
        (State.CANCELLED, "", "The retry did not finish"),
    ],
)
def test_the_thread_learns_how_the_retry_ended(start, slack, shop, state, log, ending):
    bot = start()
    shop.add("7", log=MISSING.format("peft"))
    answer = bot.ask("status 7")
    bot.click("Retry", on=answer.reply, user=ANA)
    shop.end("7-r1", state, log)

    news = bot.wait_for_text(ending)
    assert (news.thread_ts, news.pings) == (answer.parent.ts, {ANA})
    assert (slack.replies(answer.parent)[-1].ts == news.ts) is (state is not State.FAILED)


def test_the_limit_on_retries_counts_a_jobs_descendants(start, shop):
    bot = start(actions={"max_retries": 2})
    shop.add("7")
    for id, next_id in (("7", "7-r1"), ("7-r1", "7-r1-r2")):
        bot.click("Retry", on=bot.ask(f"status {id}").reply, user=ANA)
        shop.end(next_id, State.FAILED)
    explanation = bot.ask("status 7-r1-r2").public[1]
    assert "already retried 2 times" in bot.click("Retry", on=explanation, user=ANA).private
    assert len(shop.writes) == 2


def test_where_no_retry_is_faithful_the_command_goes_to_those_who_may_see_it(start, shop):
    def refuse(job, key):
        raise ByHand("shop has lost its resources.", "submit --gpus 8 train.sh")

    shop.plan_retry = refuse
    shop.add("7")
    bot = start(logs_visible_to="owner")
    explanation = bot.ask("status 7").reply
    assert "submit --gpus 8 train.sh" in bot.click("Retry", explanation, ANA).private
    stranger = bot.click("Retry", explanation, BEN).private
    assert "lost its resources" in stranger and "train.sh" not in stranger


@pytest.mark.parametrize("has_expired", [False, True])
def test_a_click_after_the_platform_forgot_the_job_gets_the_command(start, shop, has_expired):
    plan, deadline = shop.plan_retry, now() + timedelta(minutes=-1 if has_expired else 4)
    shop.plan_retry = lambda *a: replace(plan(*a), deadline=deadline, command="sbatch train.sh")
    shop.add("7")
    bot = start()
    request = bot.click("Retry", on=bot.ask("status 7").reply, user=BEN).reply
    assert f"forgets this job at about {deadline:%H:%M} UTC" in request.shown

    del shop.by_id["7"]
    if has_expired:
        bot.rows("UPDATE requests SET expires_at = '2020-01-01 00:00:00.000000'")
    assert "sbatch train.sh" in bot.click("Approve", on=request, user=ON_CALL).shown
    assert shop.writes == []


def test_a_retry_that_is_half_done_is_reported_as_such(start, shop, monkeypatch):
    def held(*_):
        raise Refusal("The job is requeued but held.")

    monkeypatch.setattr("bot.actions.kinds.Retry.patience", timedelta())
    shop.find_retry, shop.loses_replies = held, True
    shop.add("7")
    bot = start()
    bot.click("Retry", on=bot.ask("status 7").reply, user=ANA)
    assert "has not finished the retry" in bot.wait_for_text("requeued but held").shown


def test_a_follow_up_shows_no_job_text_in_a_channel_that_was_shared_meanwhile(start, slack, shop):
    bot = start()
    shop.add("7")
    answer = bot.ask("status 7")
    bot.click("Retry", on=answer.reply, user=ANA)
    slack.add_channel(answer.parent.channel, "ml-jobs", shared_externally=True)
    shop.end("7-r1", State.FAILED, GPU_OOM)
    bot.wait_for_text("The retry failed")
    assert "2.00 GiB" not in str([message.payload() for message in slack.everything()])

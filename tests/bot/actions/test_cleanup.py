from dataclasses import replace

from knowledge.model import State
from tests.driver import ANA, BEN, GUEST, ON_CALL


def listed(bot, user=BEN):
    """The page of jobs, and the message with the decision."""
    *_, page, decision = bot.ask("cleanup", user=user).public
    return page, decision


def row(message, number):
    return replace(message, blocks=[message.blocks[number]])


def test_a_cleanup_lists_deletes_and_reports_what_was_freed(start, slack, shop):
    bot = start()
    shop.add_stale("old")
    shop.add_stale("busy", State.RUNNING)
    shop.add_stale("kept")
    shop.change("kept", labels={"jobdoctor/protect": "true"})
    page, decision = listed(bot)
    assert "☑ shop/old · ana · failed 9 d ago · holds PVC (100Gi)" in page.shown
    assert "busy" not in page.shown and "kept" not in page.shown

    result = bot.click("Approve", on=decision, user=ON_CALL).reply
    assert "1 done" in result.shown and "Freed PVC (100Gi)" in result.shown
    assert shop.done() == [("cleanup", "old")]
    assert slack.current(page).buttons == slack.current(decision).buttons == []
    assert "nothing to clean up" in bot.ask("cleanup").private


def test_anyone_can_spare_a_job_and_only_they_can_put_it_back(start, slack, shop):
    bot = start()
    shop.add_stale("a")
    shop.add_stale("b")
    page, decision = listed(bot)
    assert "Guests cannot" in bot.click("Untick", on=row(page, 1), user=GUEST).private
    bot.click("Untick", on=row(page, 0), user=ANA)
    assert "☐ shop/a" in slack.current(page).shown
    assert "1 of the 2 jobs" in slack.current(decision).shown
    for user in (BEN, ON_CALL):
        assert "who unticked it" in bot.click("Tick", on=slack.current(page), user=user).private

    bot.click("Approve", on=decision, user=ON_CALL)
    assert shop.done() == [("cleanup", "b")]


def test_a_job_with_a_warning_needs_the_requesters_tick_and_a_fresh_approval(start, slack, shop):
    bot = start()
    shop.add_stale("weights", warning="Its volume may hold the only copy of the weights.")
    page, decision = listed(bot)
    assert "☐ shop/weights" in page.shown and "only copy" in page.shown
    assert "Nothing is ticked" in bot.click("Approve", on=decision, user=ON_CALL).private
    assert "who asked for this" in bot.click("Tick", on=page, user=ON_CALL).private

    bot.click("Tick", on=page, user=BEN)
    assert "approve again" in bot.click("Approve", on=decision, user=ON_CALL).private
    assert shop.writes == []
    bot.click("Approve", on=slack.current(decision), user=ON_CALL)
    assert shop.done() == [("cleanup", "weights")]


def test_jobs_that_changed_are_skipped_and_the_rest_are_deleted(start, shop):
    bot = start()
    for id in ("started", "edited", "recreated", "protected", "warned", "same"):
        shop.add_stale(id, State.PENDING)
    _, decision = listed(bot)
    shop.change("started", state=State.RUNNING)
    shop.specs["edited"] = "second"
    shop.add_stale("recreated", State.PENDING)
    shop.change("protected", labels={"jobdoctor/protect": "yes"})
    shop.stale_plans["warned"]["warning"] = "Its upload failed."

    result = bot.click("Approve", on=decision, user=ON_CALL).reply
    assert "1 done, 5 skipped" in result.shown
    assert "shop/started was pending, and is now running" in result.shown
    assert shop.done() == [("cleanup", "same")]


def test_it_takes_a_second_person_and_an_owner_is_not_enough(start, shop):
    bot = start(actions={"approvers": [BEN]})
    shop.add_stale("old")
    _, decision = listed(bot, user=ON_CALL)
    assert decision.shown.count(BEN) == 1
    assert "second person" in bot.click("Approve", on=decision, user=ON_CALL).private
    assert "configured approver" in bot.click("Approve", on=decision, user=ANA).private
    assert shop.writes == []
    bot.click("Approve", on=decision, user=BEN)
    assert shop.done() == [("cleanup", "old")]


def test_self_approval_is_explicit_and_shows_in_the_audit_trail(start, shop):
    bot = start(actions={"self_approval": True})
    shop.add_stale("old")
    bot.click("Approve", on=listed(bot, user=ON_CALL)[1], user=ON_CALL)
    assert shop.done() == [("cleanup", "old")]
    assert (
        '"self_approved": true'
        in bot.rows("SELECT detail FROM audit WHERE event = 'approved'")[0][0]
    )

    shop.add_stale("other")
    assert "Only the on-call" in bot.click("Approve", on=listed(bot)[1], user=BEN).private


def test_a_request_holds_at_most_the_configured_targets_and_none_twice(start, shop):
    bot = start(actions={"max_targets": 20})
    for number in range(25):
        shop.add_stale(f"job-{number}-" + "x" * 200, holds=("PVC " + "y" * 300,))
    first, second = bot.ask("cleanup"), bot.ask("cleanup")
    assert "the first 20 of 25" in first.parent.shown
    assert (first.shown.count("☑"), second.shown.count("☑")) == (20, 5)
    assert "20 done" in bot.click("Approve", on=first.public[-1], user=ON_CALL).shown


def test_destructive_actions_are_limited_by_the_hour(start, shop):
    bot = start(actions={"max_destructive_per_hour": 1, "request_expiry_minutes": 120})
    shop.add_stale("old")
    restart, (_, cleanup) = bot.ask("restart shop").reply, listed(bot)
    bot.click("Approve", on=cleanup, user=ON_CALL)
    assert "in one hour" in bot.click("Approve", on=restart, user=ON_CALL).private

    bot.pass_time(minutes=61)
    bot.click("Approve", on=restart, user=ON_CALL)
    assert shop.done() == [("cleanup", "old"), ("restart", "head")]


def test_in_private_or_read_only_it_only_lists(start, shop):
    shop.add_stale("old")
    private = start().ask("cleanup --private")
    read_only = start(on_call=None).ask("cleanup")
    assert private.public == []
    for answer in (private, read_only):
        assert "shop/old" in answer.shown
        assert [message.buttons for message in answer.messages] == [[]]


def test_an_unbound_volume_offers_a_cleanup_in_its_thread(start, shop):
    bot = start()
    shop.add_stale("old")
    events = "0/6 nodes are available: pod has unbound immediate PersistentVolumeClaims."
    shop.add("7", State.PENDING, log=events)
    answer = bot.ask("status 7")
    offered = bot.click("Clean up", on=answer.reply, user=ANA)
    assert {message.thread_ts for message in offered.public} == {answer.parent.ts}
    assert "☑ shop/old" in offered.shown

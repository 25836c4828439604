import queue
from datetime import timedelta

import pytest

from bot.flows.feeder import Feeder, Try
from bot.store.columns import now


def test_a_try_is_queued_when_it_is_due_and_holds_up_no_earlier_one():
    queued, start = queue.Queue(), now()
    feeder = Feeder(lambda tries: queued.put((tries[0], now())), wake=lambda name: None)
    waits = {"tomorrow": 86_400, "later": 0.4, "soon": 0.2, "overdue": -5}
    feeder.add(Try(id, 0, "remind", None, start + timedelta(seconds=s)) for id, s in waits.items())

    found = [queued.get(timeout=30) for _ in range(3)]
    feeder.stop()

    assert [each.id for each, _ in found] == ["overdue", "soon", "later"]
    assert all(at >= each.due_at - timedelta(milliseconds=20) for each, at in found)
    assert queued.empty()


def test_a_try_that_is_added_again_and_again_is_held_once():
    feeder = Feeder(enqueue=lambda tries: None, wake=lambda name: None)
    due_at = now() + timedelta(days=1)
    for _ in range(3):
        feeder.add([Try("tomorrow", 0, "remind", None, due_at)])
    feeder.stop()
    assert len(feeder._held) == 1


@pytest.mark.parametrize("kind", ["command", "shared", "click", "correction"])
def test_what_a_person_sends_does_not_wait_behind_alerts(kind):
    assert Try("7", 0, kind, None, now()).queue == "people"

import threading
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.db import Store
from bot.db.columns import now
from bot.db.tables import InboxItem
from bot.model.events import Due
from bot.queue import worker
from bot.queue.worker import Handler, Pool, Worker


@pytest.fixture
def store(database):
    with closing(Store(database)) as store:
        yield store


def add(store, kind, *ids, **columns):
    with store.transaction() as session:
        session.add_all(InboxItem(event=Due(kind, id), **columns) for id in ids)


def waiting(store):
    with store.reading() as session:
        return sorted(event.id for event in session.scalars(select(InboxItem.event)))


def run(store, periodic=(), **functions):
    handlers = {kind: Handler(Pool.ALERTS, function) for kind, function in functions.items()}
    each = Worker(store, handlers, list(periodic), after_task=lambda: None)
    each.start()
    each.run_until_idle()
    each.stop()


def test_each_due_task_runs_once_and_so_do_the_tasks_that_it_adds(store):
    done = []

    def first(task):
        with task.finishing() as session:
            task.add_next(session, Due("second", task.event.id))

    def second(task):
        done.append(int(task.event.id))
        task.finish()

    add(store, "first", *map(str, range(100)))
    run(store, first=first, second=second)
    assert sorted(done) == list(range(100)) and waiting(store) == []


def test_a_later_task_and_one_from_a_newer_release_stay_in_the_queue(store):
    add(store, "known", "later", due_at=now() + timedelta(hours=1))
    add(store, "unknown", "newer")
    add(store, "known", "due")
    run(store, known=lambda task: task.finish())
    assert waiting(store) == ["later", "newer"]


def test_a_task_that_raises_is_run_again(store, monkeypatch, caplog):
    monkeypatch.setattr(worker, "AFTER_A_FAULT_SECONDS", 0)
    faults = [ValueError("only once")]

    def shaky(task):
        with task.finishing():
            if faults:
                raise faults.pop()

    add(store, "shaky", "1")
    run(store, shaky=shaky)
    assert waiting(store) == [] and "only once" in caplog.text


def test_a_command_is_run_while_every_thread_for_alerts_hangs(store):
    may_go_on, answered = threading.Event(), threading.Event()

    def hang(task):
        may_go_on.wait()
        task.finish()

    def answer(task):
        task.finish()
        answered.set()

    for platform in "abcde":
        add(store, "alert", *map(str, range(20)), platform=platform)
    add(store, "command", "help")
    handlers = {"alert": Handler(Pool.ALERTS, hang), "command": Handler(Pool.PEOPLE, answer)}
    each = Worker(store, handlers, [], after_task=lambda: None)
    each.start()
    try:
        assert answered.wait(60) and len(waiting(store)) == 100
    finally:
        may_go_on.set()
        each.run_until_idle()
        each.stop()
    assert waiting(store) == []


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_periodic_tasks_follow_the_config_and_all_run_at_a_start(store):
    runs = []

    def watch(task):
        with task.repeating(3600):
            runs.append(task.event.id)

    run(store, [Due("watch", "kept"), Due("watch", "removed")], watch=watch)
    run(store, [Due("watch", "kept"), Due("watch", "added")], watch=watch)
    assert sorted(runs) == ["added", "kept", "kept", "removed"]
    assert waiting(store) == ["added", "kept"]

import threading
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.db import Store
from bot.db.columns import now
from bot.history import retention
from knowledge.model import State
from tests.driver import ALERTS, GPU_OOM, HF_TOKEN
from tests.fakes.workshop import WatchedWorkshop

FULL = "OSError: [Errno 28] No space left on device\n"


def test_the_first_start_is_silent_and_a_restart_catches_up(watch, shop, slack, start_bot):
    shop.put("old", State.FAILED, GPU_OOM, ended_at=now() - timedelta(minutes=1))
    shop.put("undated", State.FAILED, GPU_OOM, ended_at=None)
    shop.put("long", State.RUNNING, nodes=("n1",))
    shop.put("fine", State.RUNNING, nodes=("n1",))
    watch()
    assert slack.messages(ALERTS) == []

    start_bot()
    shop.put("long", State.FAILED, GPU_OOM)
    shop.put("brief", State.FAILED, FULL)
    shop.put("fine", State.SUCCEEDED)
    bot = watch()
    bot.run_rounds()
    brief, long = sorted(slack.messages(ALERTS), key=lambda parent: "long" in parent.shown)
    assert "shop/long" in long.shown and "GPU out of memory" in long.shown
    assert "shop/brief" in brief.shown

    shop.put("long", State.SUCCEEDED, attempt="2")
    bot.run_rounds(2)
    assert "succeeded on a later attempt" in slack.replies(long)[-1].shown
    assert len(slack.messages(ALERTS)) == 2
    assert bot.rows("SELECT sum(jobs) FROM node_days WHERE node = 'n1'") == [(3,)]


def test_a_platform_that_hangs_or_talks_nonsense_loses_nothing_and_holds_up_no_other(
    watch, shop, slack
):
    other, release = WatchedWorkshop("other"), threading.Event()
    shop.put("train", State.RUNNING)
    bot = watch(other, settings={"timeout_seconds": 0.1})
    try:
        shop.instead_of_a_list = release.wait
        other.put("tune", State.FAILED, FULL)
        [parent] = bot.wait_until(lambda: slack.messages(ALERTS))
        assert "other/tune" in parent.shown
        bot.run_rounds(2)
    finally:
        release.set()
    for nonsense in (None, ["<html>"], []):
        shop.instead_of_a_list = lambda nonsense=nonsense: nonsense
        bot.run_rounds(2)
    assert len(slack.messages(ALERTS)) == 1

    shop.put("train", State.FAILED, GPU_OOM)
    odd = replace(shop.by_id["train"], uid="odd", ended_at="yesterday")
    shop.instead_of_a_list = lambda: [odd, shop.by_id["train"]]
    bot.run_rounds(2)
    assert "shop/train" in slack.messages(ALERTS)[1].shown


def test_a_job_that_is_lost_is_explained_from_what_was_saved(watch, shop, slack):
    bot = watch()
    log = "step\n" * 100_000 + f"using {HF_TOKEN}\n{GPU_OOM}"
    shop.put("train", State.RUNNING, log, setbacks=1, labels={"key": HF_TOKEN})
    shop.put("lucky", State.RUNNING, FULL, setbacks=1)
    bot.run_rounds(2)
    assert slack.messages(ALERTS) == []

    shop.put("lucky", State.SUCCEEDED)
    last_word = replace(shop.by_id["train"], state=State.FAILED, ended_at=now())
    shop.instead_of_a_list = lambda: [last_word, shop.by_id["lucky"]]
    del shop.by_id["train"]
    bot.run_rounds(2)
    [parent] = slack.messages(ALERTS)
    assert "GPU out of memory" in parent.shown and "had saved" in slack.replies(parent)[0].shown
    stored = str(bot.rows("SELECT logs FROM kept_evidence UNION ALL SELECT job FROM sightings"))
    assert HF_TOKEN not in stored and len(stored) < 10_000

    for before, left in ((now() - timedelta(days=1), 2), (now() + timedelta(days=1), 0)):
        with closing(Store(bot.database)) as store, store.transaction() as session:
            retention.delete_old_watch_data(session, before)
        assert bot.rows("SELECT count(*) FROM kept_evidence") == [(left,)]


def test_a_job_inside_another_is_alerted_as_the_outer_one_once(start_bot, slack, shop):
    class Tuner(WatchedWorkshop):
        def outer_job(self, inner):
            return self.by_id.get(inner.labels.get("tune"))

    tuner = Tuner("tuner")
    tuner.put("cust-1", State.RUNNING)
    nemo = {"kind": "nemo", "url": "http://127.0.0.1:1", "runs_on": "shop"}
    bot = start_bot(
        platforms={"shop": {"kind": "kubernetes"}, "tuner": nemo},
        opened=lambda config: shop.opened(config) | tuner.opened(config),
        watch={"interval_seconds": 3},
    )
    bot.run_rounds(2)
    shop.put("first-try", State.FAILED, FULL, labels={"tune": "cust-1"})
    bot.run_rounds(2)
    assert slack.messages(ALERTS) == []

    tuner.put("cust-1", State.FAILED, GPU_OOM)
    shop.put("second-try", State.FAILED, GPU_OOM, labels={"tune": "cust-1"})
    bot.run_rounds(4)
    [parent] = slack.messages(ALERTS)
    assert "tuner/cust-1" in parent.shown
    assert bot.rows("SELECT address FROM failures") == [("tuner/cust-1",)]


@pytest.mark.parametrize("jobs", [600, pytest.param(10_000, marks=pytest.mark.lab)])
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_calls_and_writes_grow_only_with_the_jobs_that_changed(watch, shop, jobs):
    for number in range(jobs):
        state = State.RUNNING if number % 2 else State.PENDING
        shop.put(f"job-{number}", state, gpus=8, waiting_for="Priority")
    bot = watch(watch={"interval_seconds": 30})
    bot.rows("CREATE TABLE rewritten (uid)")
    bot.rows(
        "CREATE TRIGGER count_writes AFTER UPDATE OF job, state, obstacle ON sightings"
        " BEGIN INSERT INTO rewritten VALUES (new.uid); END"
    )
    before = shop.calls.copy()
    for number in range(0, jobs, 2):
        shop.change(f"job-{number}", waiting_for=f"Priority, number {number} in the queue of gpu")
    for number in range(1, 41, 2):
        ending = (State.FAILED, GPU_OOM) if number < 10 else (State.SUCCEEDED, "")
        shop.put(f"job-{number}", *ending)
    bot.run_rounds(3)

    calls = shop.calls - before
    looks = calls["changes"] + 1
    assert bot.rows("SELECT count(*) FROM failures") == [(5,)]
    assert bot.rows("SELECT count(*) FROM rewritten") == [(20,)]
    assert calls["last_output"] <= 50 * looks
    assert calls["find"] <= 5 + 12 * looks and calls["evidence"] <= 2 * 5 + 12 * looks


def test_ended_jobs_are_forgotten_and_never_announced_again(watch, shop, slack):
    long_ago = now() - timedelta(days=1)
    for id in ("dated", "undated", "deleted"):
        shop.put(id, State.FAILED, GPU_OOM, ended_at=None)
    shop.put("running", State.RUNNING)
    bot = watch()
    shop.change("dated", ended_at=long_ago)
    del shop.by_id["deleted"]
    bot.pass_time(days=1)
    bot.run_rounds(3)
    assert bot.rows("SELECT uid FROM sightings ORDER BY 1") == [
        ("shop-running",),
        ("shop-undated",),
    ]
    assert slack.messages(ALERTS) == []


def test_an_ended_job_keeps_the_gpus_and_nodes_that_it_held(watch, shop, slack):
    held = {"gpus": 8, "nodes": ("n1",), "started_at": now() - timedelta(hours=2)}
    shop.put("ray", State.RUNNING, **held)
    shop.put("det", State.RUNNING, attempt="live", **held)
    bot = watch(alerts={"channel": ALERTS, "direct_messages": True})
    shop.put("ray", State.FAILED, GPU_OOM, gpus=None, nodes=())
    shop.put("det", State.FAILED, FULL, gpus=None, nodes=(), attempt="ended")
    bot.run_rounds(3)
    assert ["on 8 GPUs" in parent.shown for parent in slack.messages(ALERTS)] == [True, True]
    assert bot.rows("SELECT round(sum(gpu_hours)) FROM daily_causes") == [(32,)]
    assert bot.rows("SELECT sum(jobs) FROM node_days WHERE node = 'n1'") == [(2,)]


def test_a_report_of_an_inner_job_waits_for_the_outer_platform(start_bot, slack, shop):
    class Tuner(WatchedWorkshop):
        def outer_job(self, inner):
            self.calls["outer_job"] += 1
            self._answer()
            return self.by_id["cust-1"]

    tuner = Tuner("tuner")
    tuner.put("cust-1", State.FAILED, GPU_OOM)
    shop.put("pod", State.FAILED, GPU_OOM)
    tuner.is_down = True
    nemo = {"kind": "nemo", "url": "http://127.0.0.1:1", "runs_on": "shop"}
    bot = start_bot(
        platforms={"shop": {"kind": "kubernetes"}, "tuner": nemo},
        opened=lambda config: shop.opened(config) | tuner.opened(config),
        watch={"enabled": False},
    )
    bot.webhook(json={"platform": "shop", "job_id": "pod"})
    bot.wait_until(lambda: tuner.calls["outer_job"] > 2)
    tuner.is_down = False
    [parent] = bot.wait_until(lambda: slack.messages(ALERTS))
    assert "tuner/cust-1" in parent.shown

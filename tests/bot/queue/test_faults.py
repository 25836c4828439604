"""Slack's errors and lost replies are in slack/test_sender.py, and PostgreSQL's in tests/lab."""

import resource
import subprocess
import sys
import threading
import time
from datetime import timedelta

import httpx
import pytest

from bot.actions import perform
from bot.db import Store
from bot.queue import accept, worker
from bot.slack import api
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, JOBS, ON_CALL
from tests.fakes.kubernetes import FakeKubernetes
from tests.fakes.server import FakeServer
from tests.served import JOBDOCTOR

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def readiness(bot):
    return httpx.get(f"{bot.url}/readyz", timeout=30).json().get("error", "ready")


@pytest.fixture
def hang():
    """Makes a method wait, until the test ends or lets it go on."""
    entered, may_go_on = [], threading.Event()

    def hang(thing, name):
        method = getattr(thing, name)

        def hanging(*arguments):
            entered.append(arguments)
            may_go_on.wait()
            return method(*arguments)

        setattr(thing, name, hanging)
        return entered, may_go_on

    yield hang
    may_go_on.set()


def test_a_post_that_lands_after_its_timeout_is_not_posted_again(
    start_bot, slack, clock, monkeypatch
):
    may_land = threading.Event()

    class SlowOnce(FakeServer):
        target, was_slow = slack.api_url.removesuffix("/api/"), False

        def answer(self, call):
            if call.path.endswith("postMessage") and not self.was_slow:
                self.was_slow = True
                may_land.wait(60)
            headers = {k: v for k, v in call.headers.items() if k != "host"}
            url = self.target + call.path
            return 200, httpx.post(
                url, params=call.query, headers=headers, content=call.body
            ).json()

    monkeypatch.setattr(api, "TIMEOUT_SECONDS", 2)
    with SlowOnce() as slow:
        slack.api_url = f"{slow.url}/api/"
        bot = start_bot()
        bot.webhook(json={"job_id": "7", "log": GPU_OOM})
        slack.wait_for(lambda: bot.rows("SELECT 1 FROM messages WHERE tries > 0"))
        clock.advance(5)
        bot.current_bot().sender.run_until_idle()
        may_land.set()
        slack.wait_for(lambda: slack.messages(ALERTS))
        bot.settle()
    assert slack.calls.count("chat.postMessage") == 2
    assert len(slack.messages(ALERTS)) == 1


def test_a_platform_that_hangs_or_babbles_delays_only_its_own_alerts(
    start_bot, slack, cluster, hang
):
    cluster.add_oom_job("train-7")
    with FakeKubernetes() as sick:
        sick.add_failed_job("train-8", log="KeyError: 'rate'")
        platforms = {"sick": sick.settings(timeout_seconds=600), "gpu": cluster.settings()}
        bot, answer = start_bot(platforms=platforms), sick.answer
        sick.answer = lambda call: (200, {"items": [{"metadata": 7}], "metadata": []})
        entered, may_go_on = hang(sick, "answer")
        for _ in range(worker.THREADS[worker.Pool.ALERTS] + 1):
            bot.webhook(json={"platform": "sick", "job_id": "train-8"}).raise_for_status()
        bot.webhook(json={"platform": "gpu", "job_id": "train-7"}).raise_for_status()
        [parent] = slack.wait_for(lambda: entered and slack.messages(ALERTS), 60)
        assert "train-7" in parent.shown and readiness(bot) == "ready"

        may_go_on.set()
        slack.wait_for(lambda: bot.rows("SELECT 1 FROM inbox WHERE kind = 'report' AND tries > 0"))
        sick.answer = answer
        bot.wait_until(lambda: not bot.rows("SELECT 1 FROM inbox WHERE kind = 'report'"), 120)
    assert ["train-8" in each.shown for each in slack.messages(ALERTS)] == [False, True]


def test_reports_that_name_no_platform_do_not_hold_up_one_that_brings_its_log(
    start, shop, slack, hang, monkeypatch
):
    monkeypatch.setattr(worker, "ALERTS_FOR_ONE_PLATFORM", 1)
    shop.add("7", log=GPU_OOM)
    bot = start()
    entered, may_go_on = hang(shop, "find")
    bot.webhook(json={"job_id": "7"}).raise_for_status()
    slack.wait_for(lambda: entered)
    bot.webhook(json={"job_id": "by-hand", "log": "KeyError: 'rate'"}).raise_for_status()
    [parent] = slack.wait_for(lambda: slack.messages(ALERTS), 30)
    may_go_on.set()
    assert "by-hand" in parent.shown


def test_past_the_limits_webhooks_get_503_and_people_an_answer(
    start, shop, slack, hang, monkeypatch
):
    monkeypatch.setattr(accept, "MAX_WAITING_REPORTS", 2)
    monkeypatch.setattr(accept, "MAX_A_MINUTE", 2)
    shop.add("7", log=GPU_OOM)
    bot = start()
    button = bot.ask("status 7").reply
    _, may_go_on = hang(shop, "find")
    replies = [bot.webhook(json={"platform": "shop", "job_id": "7"}) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [202, 202, 503]
    assert "Too many reports" in replies[-1].text

    slack.command("help", user=ANA, channel=JOBS)
    slack.wait_for(lambda: slack.private(ANA))
    slack.command("help", user=ANA, channel=JOBS)
    assert "over 2 commands" in slack.private(ANA)[-1].shown
    with pytest.raises(Exception, match="503"):
        slack.click("Retry", on=button, user=ANA)
    slack.wait_for(lambda: len(slack.private(ANA)) == 3)
    may_go_on.set()
    assert "/jobdoctor status" in bot.ask("help", BEN).private
    assert bot.webhook(json={"platform": "shop", "job_id": "7"}).status_code == 202
    assert shop.done() == []


def test_a_stuck_database_is_a_quick_refusal_and_what_was_refused_never_runs(
    start_bot, slack, database, monkeypatch
):
    monkeypatch.setattr(accept, "SENDER_SECONDS", 1)
    bot = start_bot()
    with Store(database).transaction():
        slack.command("help", user=ANA, channel=JOBS)
        assert bot.webhook(json={"job_id": "7", "log": GPU_OOM}).status_code == 503
        slack.wait_for(lambda: "database does not answer" in readiness(bot), 60)
    slack.wait_for(lambda: readiness(bot) == "ready")
    bot.ask("help", BEN)
    [refusal] = slack.private(ANA)
    assert "my database" in refusal.shown and slack.messages(ALERTS) == []


def test_readyz_names_stuck_workers_and_a_lost_socket(start, shop, slack, hang, monkeypatch):
    monkeypatch.setitem(worker.THREADS, worker.Pool.PEOPLE, 1)
    monkeypatch.setattr(worker, "STALLED_SECONDS", 2)
    shop.add("7")
    bot = start(socket_mode=True)
    _, may_go_on = hang(shop, "find")
    for _ in range(2):
        slack.command("status 7", user=ANA, channel=JOBS)
    slack.wait_for(lambda: "the workers take none: people" in readiness(bot), 60)
    may_go_on.set()
    slack.wait_for(lambda: readiness(bot) == "ready", 60)
    slack.fail("apps.connections.open", status=503, times=None)
    slack.drop_connection()
    slack.wait_for(lambda: readiness(bot) == "Not connected to Slack.", 60)


def test_a_replica_held_up_after_its_claim_sends_nothing(start, shop, monkeypatch):
    monkeypatch.setattr(perform, "CLAIM_LASTS", timedelta())
    shop.add("7")
    bot = start()
    result = bot.click("Approve", on=bot.ask("retry 7", BEN).public[-1], user=ON_CALL)
    assert "I sent nothing" in result.shown and shop.done() == []


@on_sqlite
@pytest.mark.lab
@pytest.mark.skipif(sys.platform != "linux", reason="limits another process")
def test_accepted_work_outlasts_a_full_disk_and_a_sigterm(launch, slack, cluster, hang, tmp_path):
    cluster.add_oom_job("train-7")
    cluster.add_failed_job("train-8", log="KeyError: 'rate'")
    platforms = {"gpu": cluster.settings(timeout_seconds=600)}
    served = launch(platforms=platforms).wait_until_ready()
    bot, unlimited = served.bot, resource.RLIM_INFINITY

    second = launch()
    assert second.process.wait(120) == 2 and "already running on" in second.log
    subprocess.run([JOBDOCTOR, "audit", "--config", tmp_path / "replica-0.yaml"], check=True)

    entered, may_go_on = hang(cluster, "answer")
    bot.webhook(json={"platform": "gpu", "job_id": "train-7"}).raise_for_status()
    slack.wait_for(lambda: entered)
    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (0, unlimited))  # no write works
    may_go_on.set()
    assert bot.webhook(json={"job_id": "9", "log": GPU_OOM}).status_code == 503
    assert "The database does not work" in served.readiness()
    slack.wait_for(lambda: any(call.path.endswith("/log") for call in cluster.calls))
    time.sleep(worker.TIDY_SECONDS)  # the length of the fault
    resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    bot.wait_for_text("train-7")

    may_go_on.clear()
    entered.clear()
    bot.webhook(json={"platform": "gpu", "job_id": "train-8"}).raise_for_status()
    slack.wait_for(lambda: entered)
    served.process.terminate()
    assert served.process.wait(60) == 0
    may_go_on.set()
    launch(platforms=platforms).wait_until_ready().bot.wait_for_text("train-8")
    assert len(slack.messages(ALERTS)) == 2

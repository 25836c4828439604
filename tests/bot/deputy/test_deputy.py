"""A storm's second process, beside a real `jobdoctor serve` that takes any overlap for a storm."""

import json
import os
import signal
import threading

import httpx
import pytest

from tests.driver import ALERTS, GPU_OOM, HF_TOKEN
from tests.fakes.ray import FakeRay
from tests.served import EAGER, parent_of

RULE = """
version: 1
rules:
  - id: gate-shut
    cause: quota
    patterns: ['GATE-17 shut']
    title: The gate is shut
    explanation: No job may pass.
    fix: [Open it.]
    retry: after_fix
    examples: ['GATE-17 shut']
    near_misses: ['GATE-17 open']
"""
NOTING = """
import logging, bot.triage
judge = bot.triage.Triage.judge
def noting(self, job, evidence):
    logging.warning("The first process judges %s", job.id)
    return judge(self, job, evidence)
bot.triage.Triage.judge = noting
"""


class SlowRay(FakeRay):
    """The log of a job named slow-… comes only when the test lets it."""

    def __init__(self):
        super().__init__()
        self.held, self.may_go_on = [], threading.Event()

    def answer(self, call):
        if call.path.endswith("/logs") and "/slow-" in call.path:
            self.held.append(call)
            self.may_go_on.wait()
        return super().answer(call)


class Storm:
    def __init__(self, launch, slack, ray):
        self.launch, self.slack, self.ray = launch, slack, ray

    def start(self, prelude="", **config):
        platforms = {"ray": self.ray.settings(timeout_seconds=600)}
        served = self.launch(EAGER + NOTING + prelude, platforms=platforms, **config)
        self.served = served.wait_until_ready()

    def begin(self):
        """One alert stays in the first process's hands, so the next goes to the second."""
        self.hold("slow-first")
        self.fail("overlapping", "KeyError: 'rate'\n")
        self.posted("overlapping")

    def second_process(self):
        self.logged("now shares the alerts")
        [id] = self.served.children()
        return id

    def fail(self, id, log=GPU_OOM):
        self.ray.add_job(id, "FAILED", log=log)
        self.served.bot.webhook(json={"platform": "ray", "job_id": id}).raise_for_status()

    def hold(self, id):
        before = len(self.ray.held)
        self.fail(id, f"ModuleNotFoundError: No module named '{id.removeprefix('slow-')}'\n")
        self.slack.wait_for(lambda: len(self.ray.held) > before, 60)

    def posted(self, id):
        def parents():
            return [each for each in self.slack.messages(ALERTS) if f"ray/{id} " in each.shown]

        return self.slack.wait_for(parents, 60)

    def logged(self, words):
        self.slack.wait_for(lambda: words in self.served.log, 120)


@pytest.fixture
def storm(launch, slack):
    with SlowRay() as ray:
        yield Storm(launch, slack, ray)
        ray.may_go_on.set()


def test_it_diagnoses_by_the_rules_that_were_read_at_the_start_and_is_counted(storm, tmp_path):
    (rules := tmp_path / "rules").mkdir()
    (rules / "ours.yaml").write_text(RULE)
    storm.start(rules={"folders": [str(rules)]})
    (rules / "ours.yaml").write_text("[half edited")
    storm.begin()
    storm.second_process()

    storm.fail("shared", "GATE-17 shut\n")

    [parent] = storm.posted("shared")
    assert "The gate is shut" in parent.shown
    assert "judges overlapping" in storm.served.log and "judges shared" not in storm.served.log
    metrics = httpx.get(f"{storm.served.url}/metrics").text
    assert 'jobdoctor_diagnoses_total{cause="quota"} 1.0' in metrics


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_its_faults_reach_the_log_without_secrets(storm):
    storm.start()
    storm.begin()
    storm.second_process()
    refusal = f"SELECT RAISE(ABORT, 'no room for {HF_TOKEN}')"
    storm.served.bot.rows(f"CREATE TRIGGER no BEFORE INSERT ON failures BEGIN {refusal}; END")

    storm.fail("shared")

    storm.logged("Could not handle a report")
    entries = map(json.loads, storm.served.log.splitlines())
    fault = next(entry for entry in entries if "exception" in entry)
    assert "no room for" in fault["exception"]
    assert HF_TOKEN not in storm.served.log and "judges shared" not in storm.served.log


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_what_it_leaves_unfinished_is_posted_once_by_the_first(storm, fault):
    storm.start("deputy.process.FROZEN_AFTER_SECONDS = 5\n" if fault == signal.SIGSTOP else "")
    storm.begin()
    second = storm.second_process()
    storm.hold("slow-second")

    os.kill(second, fault)

    storm.logged("this one does its work")
    storm.ray.may_go_on.set()
    storm.served.bot.settle()
    assert len(storm.posted("slow-second")) == 1 and "judges slow-second" in storm.served.log
    assert storm.served.children() == [] and storm.served.readiness() == "ready"


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
def test_it_ends_with_the_first_and_the_next_start_does_the_work(storm, slack, ending):
    storm.start("import bot.flows; bot.flows.DRAIN_SECONDS = 1\n")
    storm.begin()
    second = storm.second_process()
    storm.hold("slow-second")

    storm.served.process.send_signal(ending)

    storm.served.process.wait(60)
    slack.wait_for(lambda: parent_of(second) is None, 60)
    storm.ray.may_go_on.set()
    storm.start()
    storm.served.bot.settle()
    assert len(storm.posted("slow-first")) == len(storm.posted("slow-second")) == 1


def test_it_ends_when_it_has_nothing_to_do(storm):
    storm.start("deputy.process.IDLE_SECONDS = 0.5\n")
    storm.begin()
    storm.logged("no longer needed")
    assert storm.served.children() == []


def test_a_bot_that_cannot_start_it_works_alone(storm):
    storm.start("import sys; sys.executable = '/nowhere/python'\n")
    storm.begin()
    storm.fail("next")
    assert len(storm.posted("next")) == 1
    assert storm.served.log.count("Cannot start a second process") == 1


@pytest.mark.parametrize("prelude", ["serve._cores = lambda: 1\n", "deputy.BUSY_SHARE = 100\n"])
def test_none_is_started_on_one_core_or_for_alerts_that_only_wait(storm, prelude):
    storm.start(prelude)
    storm.begin()
    assert storm.served.children() == []

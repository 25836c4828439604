"""A storm's second process, beside a real `jobdoctor serve` that takes any overlap for a storm."""

import json
import os
import resource
import signal
import threading
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
import yaml

from bot.deputy.process import FROZEN_AFTER_SECONDS
from tests.driver import ALERTS, GPU_OOM, HF_TOKEN
from tests.fakes.kubernetes import FakeKubernetes
from tests.fakes.ray import FakeRay
from tests.served import EAGER, parent_of

CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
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

    def start(self, prelude="", platforms=(), **config):
        platforms = {"ray": self.ray.settings(timeout_seconds=600), **dict(platforms)}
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


def temporary_folder(process):
    environment = Path(f"/proc/{process}/environ").read_text()
    folder = Path(environment.partition("TMPDIR=")[2].partition("\0")[0])
    assert folder.name.startswith("jobdoctor-")
    return folder


def cores_of_threads(process):
    found = set()
    for thread in Path(f"/proc/{process}/task").iterdir():
        with suppress(ProcessLookupError):
            found.add(tuple(sorted(os.sched_getaffinity(int(thread.name)))))
    return found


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


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_readyz_tells_of_a_write_that_fails_only_there(storm):
    storm.start()
    storm.begin()
    second, unlimited = storm.second_process(), resource.RLIM_INFINITY
    resource.prlimit(second, resource.RLIMIT_FSIZE, (0, unlimited))

    storm.fail("shared")

    storm.slack.wait_for(lambda: "The database does not work" in storm.served.readiness(), 60)
    resource.prlimit(second, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    assert len(storm.posted("shared")) == 1
    storm.slack.wait_for(lambda: storm.served.readiness() == "ready", 60)


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_what_it_leaves_unfinished_is_posted_once_by_the_first(storm, fault):
    storm.start()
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
    folder = temporary_folder(second)

    storm.served.process.send_signal(ending)

    storm.served.process.wait(60)
    slack.wait_for(lambda: parent_of(second) is None, 60)
    assert not folder.exists()
    storm.ray.may_go_on.set()
    storm.start()
    storm.served.bot.settle()
    assert len(storm.posted("slow-first")) == len(storm.posted("slow-second")) == 1


def test_a_turn_that_waits_for_a_platform_is_not_taken_for_a_freeze(storm):
    storm.start()
    storm.begin()
    second = storm.second_process()
    storm.hold("slow-second")
    until = time.monotonic() + FROZEN_AFTER_SECONDS + 2
    storm.slack.wait_for(lambda: time.monotonic() > until, 60)

    storm.ray.may_go_on.set()

    assert len(storm.posted("slow-second")) == 1 and storm.served.children() == [second]


def test_it_ends_when_it_has_nothing_to_do_and_leaves_no_files(storm):
    storm.start("deputy.process.IDLE_SECONDS = 3\n")
    storm.begin()
    folder = temporary_folder(storm.second_process())
    storm.logged("no longer needed")
    assert storm.served.children() == [] and not folder.exists()


@pytest.mark.skipif(len(CORES) < 2, reason="needs two cores")
def test_on_two_cores_each_keeps_to_one_until_it_dies(storm):
    low, high = CORES[:2]
    storm.start(f"import os; os.sched_setaffinity(0, [{low}, {high}])\n")
    storm.begin()
    first, second = storm.served.process.pid, storm.second_process()
    assert (cores_of_threads(first), cores_of_threads(second)) == ({(low,)}, {(high,)})

    os.kill(second, signal.SIGKILL)

    storm.logged("this one does its work")
    assert cores_of_threads(first) == {(low, high)}


def test_it_asks_the_cluster_that_the_first_does_though_the_current_context_has_changed(
    storm, cluster
):
    settings = cluster.settings()
    storm.start(platforms={"gpu": settings})
    cluster.add_oom_job("train-7")
    storm.served.bot.ask("status gpu/train-7")
    with FakeKubernetes() as other:
        file = Path(settings["kubeconfig"])
        kubeconfig = yaml.safe_load(file.read_text())
        kubeconfig["clusters"].append({"name": "other", "cluster": {"server": other.url}})
        kubeconfig["contexts"][0]["context"]["namespace"] = "moved"
        context = {"cluster": "other", "user": "bot"}
        kubeconfig["contexts"].append({"name": "other", "context": context})
        file.write_text(yaml.safe_dump({**kubeconfig, "current-context": "other"}))
        storm.begin()
        storm.second_process()
        cluster.add_failed_job("shared", log=GPU_OOM)

        storm.served.bot.webhook(json={"platform": "gpu", "job_id": "shared"})

        def posts():
            return [each for each in storm.slack.messages(ALERTS) if "/shared" in each.shown]

        [post] = storm.slack.wait_for(posts, 60)
        assert "GPU" in post.shown and other.calls == []
    assert "judges training/shared" not in storm.served.log


def test_one_that_cannot_load_has_its_reason_logged_without_secrets(storm, tmp_path):
    (python := tmp_path / "python").write_text(
        f"#!/bin/sh\necho 'no wheel {HF_TOKEN}' >&2\nexit 3\n"
    )
    python.chmod(0o700)
    storm.start(f"import sys; sys.executable = '{python}'\n")
    storm.begin()
    storm.logged("ended, with status 3; this one does its work. It wrote: no wheel")
    assert HF_TOKEN not in storm.served.log


def test_a_bot_that_cannot_start_it_works_alone(storm):
    storm.start("import sys; sys.executable = '/nowhere/python'\n")
    storm.begin()
    storm.fail("next")
    assert len(storm.posted("next")) == 1
    assert storm.served.log.count("Cannot start a second process") == 1


@pytest.mark.parametrize(
    "prelude", ["room.has_room = lambda: False\n", "deputy.BUSY_SHARE = 100\n"]
)
def test_none_is_started_without_room_or_for_alerts_that_only_wait(storm, prelude):
    storm.start(prelude)
    storm.begin()
    assert storm.served.children() == []

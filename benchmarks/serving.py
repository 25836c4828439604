"""The running bot, idle and under load, on both databases: `python -m benchmarks.serving`."""

from __future__ import annotations

import argparse
import itertools
import math
import re
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import mean
from typing import Any

from benchmarks.results import at_least, at_most, beside
from benchmarks.stage import PEOPLE, Stage, staged
from tests.driver import ALERTS, JOBS
from tests.fakes.server import FakeServer
from tests.lab.alertmanager import alertmanager
from tests.postgres import running_postgres

BURST = 1000
COMMANDS = ("help", "status ray/job-0", "report 7d")
GPU_OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."
NO_MODULE = "ModuleNotFoundError: No module named '{}'"


def idle(database: str) -> list[bool]:
    """With the watcher on, after its first answer, so that the rules and the client are loaded."""
    with staged(database, watches=True) as stage:
        for number in range(50):
            stage.ray.add_job(f"running-{number}", "RUNNING")
        stage.fail("first", GPU_OOM)
        stage.parent_of("first")
        time.sleep(10)
        before = stage.cpu_seconds()
        time.sleep(60)
        share = (stage.cpu_seconds() - before) / 60 * 100
        return [at_most("Idle, % of a core", share, 3), at_most("Idle, MB", stage.megabytes(), 200)]


def latency(database: str) -> list[bool]:
    """One failure every 3 s, each with an error of its own, so that each gets a parent."""
    ours, theirs = [], []
    modules = ("".join(letters) for letters in itertools.product("ghijk", repeat=3))
    with staged(database) as stage, _forwarding(stage) as forward:
        for module in _paced(list(modules)[:100], 3):
            sent_at = time.time()
            stage.fail(module, NO_MODULE.format(module))
            time.sleep(1.5)
            parent = stage.parent_of(module)
            if "module is not installed" not in parent.shown:
                sys.exit(f"The post does not name the cause: {parent.shown}")
            ours.append((float(parent.ts) - sent_at) * 1000)
            theirs.append(forward(module) * 1000)
    beside("Alertmanager forwards, p50 ms", _percentile(theirs, 50))
    beside("Alertmanager forwards, p99 ms", _percentile(theirs, 99))
    return [
        at_most("Webhook to post, p50 ms", _percentile(ours, 50), 250),
        at_most("Webhook to post, p99 ms", _percentile(ours, 99), 1000),
    ]


def storm(database: str) -> list[bool]:
    """1,000 failures of 20 people with one cause, evenly over a minute, and one stranger."""
    with staged(database) as stage, ThreadPoolExecutor(8) as senders:
        stage.ray.lines = 20  # such jobs fail as they start
        for number in _paced(list(range(1000)), 0.06):
            senders.submit(stage.fail, f"job-{number}", GPU_OOM, PEOPLE[number % 20].lower())
            if number == 500:
                sent_at = time.time()
                stage.fail("stranger", NO_MODULE.format("peft"))
        stage.served.bot.settle()
        waited = float(stage.parent_of("stranger").ts) - sent_at
        parents = [m.shown for m in stage.slack.messages(ALERTS) if "GPU out of" in m.shown]
    counts = (re.search(r"([\d,]+) jobs", parent) for parent in parents)
    counted = sum(int(count[1].replace(",", "")) if count else 1 for count in counts)
    return [
        at_most("Storm, top-level messages", len(parents), 3),
        at_least("Storm, failures counted", counted, 1000),
        at_most("Storm, a different failure waits, s", waited, 5),
    ]


def load(database: str) -> list[bool]:
    """Ten bursts of 1,000 failures. In two of them people also send four commands a second."""
    alone, with_commands, acknowledgements, megabytes = [], [], [], []
    with staged(database) as stage:
        for number in range(10):
            if number in (3, 7):
                with _commanding(stage) as seconds:
                    with_commands.append(_burst(stage, number))
                acknowledgements += seconds
            else:
                alone.append(_burst(stage, number))
            megabytes.append(stage.megabytes())
        stage.slack.wait_for(lambda: not stage.served.children(), 300)
        at_rest = stage.megabytes()
    beside("After 10,000 failures, MB", megabytes[-1])
    beside("Failures a second, with commands", BURST / mean(with_commands))
    return [
        at_least("Failures diagnosed a second", BURST / mean(alone), 30),
        at_most("Command acknowledged, p99 ms", _percentile(acknowledgements, 99) * 1000, 300),
        at_most("Memory at the end against 2,000", megabytes[-1] / megabytes[1], 1.1),
        at_most("Idle again, MB", at_rest, 200),
    ]


def _burst(stage: Stage, number: int) -> float:
    """The seconds from its first webhook until its last failure is stored."""
    began, end = time.monotonic(), (number + 1) * BURST
    with ThreadPoolExecutor(4) as senders:
        ids = (f"job-{each}" for each in range(end - BURST, end))
        list(senders.map(stage.fail, ids, itertools.repeat(GPU_OOM)))
    while stage.stored() < end:
        time.sleep(0.25)
    return time.monotonic() - began


@contextmanager
def _commanding(stage: Stage) -> Iterator[list[float]]:
    seconds: list[float] = []
    stopping = threading.Event()

    def command() -> None:
        for user, text in zip(itertools.cycle(PEOPLE), itertools.cycle(COMMANDS)):
            if stopping.wait(0.25):
                return
            began = time.monotonic()
            stage.slack.command(text, user=user, channel=JOBS)
            seconds.append(time.monotonic() - began)

    with ThreadPoolExecutor(1) as pool:
        commanding = pool.submit(command)
        try:
            yield seconds
        finally:
            stopping.set()
        commanding.result()


@contextmanager
def _forwarding(stage: Stage) -> Iterator[Callable[[str], float]]:
    """How long a real Alertmanager takes to pass an alert on, with no grouping delay."""
    arrived = threading.Event()

    class Receiver(FakeServer):
        def answer(self, call: Any) -> Any:
            arrived.set()
            return 200, ""

    route = {"group_wait": "0s", "group_by": ["..."], "matchers": []}
    with Receiver() as receiver, alertmanager(stage.folder, receiver.url, "-", route) as manager:

        def forward(name: str) -> float:
            arrived.clear()
            began = time.monotonic()
            manager.fire({"alertname": "KubeJobFailed", "job_name": name})
            if not arrived.wait(30):
                sys.exit("Alertmanager forwarded nothing.")
            return time.monotonic() - began

        yield forward


def _paced(items: list[Any], seconds: float) -> Iterator[Any]:
    began = time.monotonic()
    for number, item in enumerate(items):
        time.sleep(max(began + number * seconds - time.monotonic(), 0))
        yield item


def _percentile(values: list[float], rank: int) -> float:
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


def main() -> int:
    parts: dict[str, Callable[[str], list[bool]]] = {
        part.__name__: part for part in (idle, latency, storm, load)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(parts), action="append")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], action="append")
    chosen, held = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder, running_postgres() as postgres:
        for kind in chosen.database or ["sqlite", "postgresql"]:
            print(f"On {kind}", flush=True)
            for name in chosen.only or parts:
                is_file = kind == "sqlite"
                database = f"sqlite:///{folder}/{name}.db" if is_file else postgres.new_database()
                held += parts[name](database)
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())

"""The running bot, idle and under load: `python -m benchmarks.serving`."""

from __future__ import annotations

import argparse
import itertools
import re
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any
from uuid import uuid4

from benchmarks.results import at_least, at_most, beside
from benchmarks.revisions import install
from benchmarks.stage import PEOPLE, Stage, staged
from tests.driver import ALERTS, JOBS
from tests.fakes.server import FakeServer
from tests.lab.alertmanager import alertmanager
from tests.postgres import running_postgres

BURST = 300
COMMANDS = ("help", "status ray/job-0", "report 7d")
GPU_OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."
NO_MODULE = "ModuleNotFoundError: No module named '{}'"
AT_MOST = {
    "Idle, % of a core": 3,
    "Idle, MB": 200,
    "Webhook to post, median ms": 250,
    "Webhook to post, slowest ms": 1000,
    "Storm, top-level messages": 3,
    "Storm, a different failure waits, s": 5,
    "Command acknowledged, slowest ms": 300,
    "After the bursts, MB": 200,
    "Memory, last burst against first": 1.1,
}
AT_LEAST = {"Storm, failures counted": 1000, "Failures diagnosed a second": 10}
COMPARED = ["Idle, % of a core", "CPU for one failure, ms", "CPU for each in a burst, ms"]
Figures = dict[str, float]


def idle(database: str, checkout: Path | None) -> Figures:
    """Watches 50 jobs for a minute, after a first answer has loaded the rules and the client."""
    with staged(database, checkout, watches=True) as stage:
        for number in range(50):
            stage.ray.add_job(f"running-{number}", "RUNNING")
        stage.fail("first", GPU_OOM)
        stage.parent_of("first")
        time.sleep(10)
        return {
            "Idle, % of a core": _share_of_a_core(stage, 60) * 100,
            "Idle, MB": stage.megabytes(),
        }


def latency(database: str, checkout: Path | None) -> Figures:
    """Sends 25 failures, 2 s apart. Each has an error of its own, so each gets its own alert."""
    ours, theirs = [], []
    modules = ["".join(letters) for letters in itertools.product("ghijk", repeat=2)]
    with staged(database, checkout) as stage, _forwarding(stage) as forward:
        stage.fail("first", GPU_OOM)
        stage.parent_of("first")
        time.sleep(1)
        idle_share = _share_of_a_core(stage, 5)
        began, cpu = time.monotonic(), stage.cpu_seconds()
        for module in _paced(modules, 2):
            sent_at = time.time()
            stage.fail(module, NO_MODULE.format(module))
            time.sleep(1)
            parent = stage.parent_of(module)
            if "module is not installed" not in parent.shown:
                sys.exit(f"The post does not name the cause: {parent.shown}")
            ours.append((float(parent.ts) - sent_at) * 1000)
            theirs.append(forward(module) * 1000)
        cpu = stage.cpu_seconds() - cpu - idle_share * (time.monotonic() - began)
    return {
        "Webhook to post, median ms": median(ours),
        "Webhook to post, slowest ms": max(ours),
        "Alertmanager forwards, median ms": median(theirs),
        "CPU for one failure, ms": cpu / len(modules) * 1000,
    }


def storm(database: str, checkout: Path | None) -> Figures:
    """Sends 1,000 failures of 20 people with one cause, evenly over a minute, and one other."""
    with staged(database, checkout) as stage, ThreadPoolExecutor(8) as senders:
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
    return {
        "Storm, top-level messages": len(parents),
        "Storm, failures counted": sum(int(c[1].replace(",", "")) if c else 1 for c in counts),
        "Storm, a different failure waits, s": waited,
    }


def load(database: str, checkout: Path | None) -> Figures:
    """Sends three bursts of failures. In the second, people also send four commands a second."""
    with staged(database, checkout) as stage:
        first = _burst(stage, 0)
        megabytes = stage.megabytes()
        with _commanding(stage) as acknowledgements:
            with_commands = _burst(stage, 1)
        cpu = stage.cpu_seconds()
        last = _burst(stage, 2)
        return {
            "Failures diagnosed a second": 2 * BURST / (first + last),
            "Failures a second, with commands": BURST / with_commands,
            "CPU for each in a burst, ms": (stage.cpu_seconds() - cpu) / BURST * 1000,
            "Command acknowledged, slowest ms": max(acknowledgements) * 1000,
            "After the bursts, MB": stage.megabytes(),
            "Memory, last burst against first": stage.megabytes() / megabytes,
        }


def _share_of_a_core(stage: Stage, seconds: float) -> float:
    before = stage.cpu_seconds()
    time.sleep(seconds)
    return (stage.cpu_seconds() - before) / seconds


def _burst(stage: Stage, number: int) -> float:
    """Returns the seconds from its first webhook until its last failure is stored."""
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
    """Times how long a real Alertmanager takes to pass an alert on, with no grouping delay."""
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


def _report(ours: Figures, theirs: Figures, revision: str | None) -> list[bool]:
    held = []
    for name, value in ours.items():
        detail = f"({revision}: {theirs[name]:.2f})" if theirs else ""
        if name in AT_MOST:
            held.append(at_most(name, value, AT_MOST[name], detail))
        elif name in AT_LEAST:
            held.append(at_least(name, value, AT_LEAST[name], detail))
        else:
            beside(name, value, detail)
        if theirs and name in COMPARED:
            beside(f"  times that of {revision}", value / theirs[name])
    return held


def main() -> int:
    parts = {part.__name__: part for part in (idle, latency, storm, load)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(parts), action="append")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--beside", metavar="REVISION", help="A commit to measure as well.")
    chosen, held = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder, running_postgres() as postgres:

        def new_database() -> str:
            is_file = chosen.database == "sqlite"
            return f"sqlite:///{folder}/{uuid4()}.db" if is_file else postgres.new_database()

        other = chosen.beside and install(chosen.beside, Path(folder, "other"))
        for name in chosen.only or parts:
            ours = parts[name](new_database(), None)
            theirs = parts[name](new_database(), other) if other and name != "storm" else {}
            held += _report(ours, theirs, chosen.beside)
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())

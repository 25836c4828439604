"""Times `status`, `report` and "seen before" as failures grow: `python -m benchmarks.history`."""

from __future__ import annotations

import argparse
import json
import random
import statistics
import string
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import insert
from sqlalchemy.orm import Session

from benchmarks.results import at_most
from bot.config import Config, Secrets, parse_config
from bot.db import Store
from bot.db.columns import now
from bot.db.tables import Alert, Failure, Message, Priority, Table, Thread
from bot.db.tables.history import LastGoodRun, Occurrence
from bot.history import totals
from bot.history.repeats import precedents
from bot.jobs import Jobs, good_runs
from bot.model import Job, Owner
from bot.model.fingerprint import batch_of, signature
from bot.platforms import settings_for
from handlers.demo.slack import LocalSlack
from handlers.server import running
from knowledge.model import Cause, Diagnosis, Quote, State, Summary
from tests.driver import ALERTS, ANA, GPU_OOM, JOBS, Driver
from tests.fakes.workshop import SETTINGS, Workshop
from tests.postgres import running_postgres

FEW, MANY, BATCH, DAYS, SAMPLES = 10_000, 100_000, 1000, 89, 41
CAUSES = [cause for cause in Cause if cause not in (Cause.NONE, Cause.QUEUED, Cause.CANCELLED)]
SUMMARY = Summary({"torch": "2.4.0"}, {f"setting_{n}": str(n) for n in range(20)}, {})


def made_up(number: int, chance: random.Random, oom: Diagnosis) -> Failure:
    """Four in ten are the failure that is asked about, and one in ten is a new, unknown error."""
    at = now() - timedelta(days=chance.uniform(0, DAYS))
    job = Job("shop", str(number), f"old-{number}", f"train-{number}", State.FAILED, gpus=8)
    job = replace(job, owner=Owner(f"user{number % 50}", True), ended_at=at)
    job = replace(job, started_at=at - timedelta(hours=chance.uniform(0, 5)))
    line = "FATAL: " + "".join(chance.choices(string.ascii_lowercase, k=12))
    unknown = replace(oom, cause=Cause.UNKNOWN, evidence=(Quote("out", 1, line),))
    other = replace(oom, cause=chance.choice(CAUSES))
    [diagnosis] = chance.choices([oom, unknown, other], [4, 1, 5])
    failure = Failure(platform="shop", uid=job.uid, attempt="1", address=job.address, job=job)
    failure.cause, failure.signature = diagnosis.cause.value, signature(diagnosis, job)
    failure.diagnosis, failure.created_at = diagnosis, at
    return failure


def store_in_bulk(session: Session, failures: list[Failure]) -> None:
    """Each with an alert, a thread and a parent of its own, as the bot would have left them.

    It stores as many good runs.
    """

    def add(table: type[Table], rows: list[dict[str, Any]]) -> list[Any]:
        statement = insert(table).returning(*table.__table__.primary_key)
        return sorted(session.connection().scalars(statement, rows))

    times: list[datetime] = [failure.created_at for failure in failures]
    thread = {"channel": ALERTS, "shows_job_text": True}
    threads = add(Thread, [thread | {"ts": f"{t.timestamp():.6f}", "created_at": t} for t in times])
    sent = {"priority": Priority.PARENT, "text": "", "blocks": [], "ts": "1.0", "due_at": None}
    parents = add(Message, [sent | {"thread_id": id} for id in threads])
    alert = {"destination": ALERTS, "bonds": [], "mentioned": []}
    pairs = zip(threads, parents, strict=True)
    alerts = add(Alert, [alert | {"thread_id": t, "parent_id": p} for t, p in pairs])
    names = ("platform", "uid", "attempt", "address", "job", "cause", "signature", "diagnosis")
    rows = [
        {name: getattr(failure, name) for name in (*names, "created_at")}
        | {"thread_id": thread_id, "alert_id": alert_id}
        for failure, thread_id, alert_id in zip(failures, threads, alerts, strict=True)
    ]
    occurrences = [
        {"failure_id": id, "signature": f.signature, "batch": batch_of(f.job), "at": f.created_at}
        for id, f in zip(add(Failure, rows), failures, strict=True)
    ]
    add(Occurrence, occurrences)
    good = {"platform": "shop", "owner": "verified ana", "summary": SUMMARY}
    runs = [good | {"name": f"{f.uid}b", "job": f.job, "at": f.created_at} for f in failures]
    session.connection().execute(insert(LastGoodRun), runs)
    for failure in sorted(failures, key=lambda failure: (failure.cause, failure.created_at)):
        totals.count(session, failure, 1)


def fill(store: Store, start: int, stop: int, oom: Diagnosis) -> None:
    chance = random.Random(start)
    failures = [made_up(number, chance, oom) for number in range(start, stop)]
    failures.sort(key=lambda failure: failure.created_at, reverse=True)
    while failures:
        with store.transaction() as session:
            store_in_bulk(session, [failures.pop() for _ in range(min(BATCH, len(failures)))])


def median_ms(work: Callable[[], object], rest: Callable[[], object] = lambda: None) -> float:
    times = []
    for _ in range(SAMPLES):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
        rest()
    return 1000 * statistics.median(times)


def ask(slack: LocalSlack, command: str, expected: str) -> None:
    """Returns as soon as the expected words are in Slack."""
    seen, deadline = len(slack.everything()), time.monotonic() + 30
    slack.command(command, user=ANA, channel=JOBS)
    while not any(expected in message.shown for message in slack.everything()[seen:]):
        if time.monotonic() > deadline:
            sys.exit(f"`{command}` did not answer with {expected!r}.")
        time.sleep(0.002)


@contextmanager
def local_slack() -> Iterator[tuple[LocalSlack, Secrets]]:
    with LocalSlack() as slack:
        slack.add_user(ANA, "ana")
        slack.add_channel(JOBS, "ml-jobs")
        secret, url = slack.signing_secret, slack.api_url
        yield slack, Secrets(slack.bot_token, signing_secret=secret, slack_api_url=url)


def measure(config: Config, shop: Workshop, store: Store, jobs: Jobs) -> dict[str, float]:
    job = shop.by_id["asked"]
    diagnosis = jobs.diagnose(job)
    with local_slack() as (slack, secrets), running(config, secrets, shop.opened(config)) as server:
        slack.deliver_to(f"{server.url}/slack/events")
        settle = Driver(slack, server.url, config.database).settle
        times = {
            "status": median_ms(lambda: ask(slack, "status asked", "Seen before"), settle),
            "report 30d": median_ms(lambda: ask(slack, "report 30d", "GPU-hours"), settle),
        }

    def look_back() -> None:
        with store.reading() as session:
            precedents(session, job, diagnosis)

    def add_up() -> None:
        with store.reading() as session:
            totals.latest(session, 30)

    def find_good_run() -> None:
        with store.reading() as session:
            if not good_runs.before(session, replace(job, name="old-7b")):
                sys.exit("The last good run was not found.")

    times["last good run"] = median_ms(find_good_run)
    times["seen before"] = median_ms(look_back)
    times["report's queries alone"] = median_ms(add_up)
    return times


def compare(database: str) -> bool:
    settings = {"listen": "127.0.0.1:0", "database": database, "platforms": {"shop": SETTINGS}}
    config = parse_config(json.dumps(settings | {"watch": {"enabled": False}}), settings_for)
    shop, results = Workshop(), []
    jobs = Jobs(config, shop.opened(config))
    oom = jobs.diagnose(shop.add("asked", log=GPU_OOM))
    with closing(Store(config.database)) as store:
        print(f"{store.engine.name}: median time with {MANY:,} failures over that with {FEW:,}")
        for start, stop in ((0, FEW), (FEW, MANY)):
            fill(store, start, stop, oom)
            results.append(measure(config, shop, store, jobs))
    few, many = results
    held = [
        at_most(name, many[name] / ms, 2, f"({many[name]:.1f} ms against {ms:.1f} ms)")
        for name, ms in few.items()
    ]
    return all(held)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    is_file = parser.parse_args().database == "sqlite"
    with tempfile.TemporaryDirectory() as folder, running_postgres() as postgres:
        return (
            0
            if compare(f"sqlite:///{folder}/bot.db" if is_file else postgres.new_database())
            else 1
        )


if __name__ == "__main__":
    sys.exit(main())

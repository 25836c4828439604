"""Joins the controller, which knows the present, with accounting, which knows the past."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from bot.errors import PlatformError
from bot.platforms.slurm.commands import Commands, NoAccounting, Row
from bot.platforms.slurm.formats import number
from bot.platforms.slurm.records import (
    ACCOUNTING_FIELDS,
    QUEUE_FIELDS,
    Record,
    from_accounting,
    from_queue,
)
from knowledge.model import State

ACCOUNT = re.compile(r"\w[\w.@-]{0,127}", re.ASCII)
_RECENT = timedelta(days=7)
_IDS_PER_CALL = 500
_NEWER_FIELDS = ("Restarts",)  # Accounting has this column from 24.11 on.
_AWAITS_TURN = ("Priority", "Resources")
_RUNS_AGAIN = ("REQUEUED", "NODE_FAIL", "PREEMPTED", "RESIZING")


@dataclass(frozen=True)
class Found:
    records: list[Record]
    without_accounting: str | None = None
    """This is the reason, if accounting could not be read."""


def by_id(slurm: Commands, id: str) -> Found:
    found = _by_id(slurm, id)
    part = next((r for r in found.records if r.number == id and r.is_later_part), None)
    whole = _by_id(slurm, part.first_part) if part else found
    return whole if any(record.number == id for record in whole.records) else found


def _by_id(slurm: Commands, id: str) -> Found:
    live = _queue(slurm, f"--jobs={id}")
    try:
        return Found(_joined(live, _accounting(slurm, f"--jobs={id}")))
    except NoAccounting as error:
        return Found(_without_history(live), str(error))
    except PlatformError as error:
        if not live:
            raise
        return Found(_with_parts(live), str(error))


def recent(slurm: Commands, with_ended: bool, accounts: Collection[str] | None) -> list[Record]:
    live = [record for record in _queue(slurm) if accounts is None or record.user in accounts]
    since = datetime.now(UTC) - _RECENT
    past: list[Record] = []
    try:
        if with_ended:
            past = _since(slurm, since, accounts)
        # A list has no steps and no attempts from before `since`. Few jobs need them.
        unsure = {r.parent for r in (*live, *past) if _needs_detail(r, since)}
        past = [r for r in past if r.parent not in unsure] + _detailed(slurm, unsure)
    except NoAccounting:
        return _without_history(live)
    except PlatformError:
        if with_ended:
            raise
    # A job that is live only in accounting is a record that was never closed.
    return [r for r in _joined(live, past) if r.in_controller or r.state.has_ended]


def changed(slurm: Commands, since: datetime) -> list[Record]:
    """Returns live jobs and those that ended since then, each as `by_id` would give it."""
    live = _queue(slurm)
    try:
        ended = [record for record in _since(slurm, since, None) if record.state.has_ended]
        unsure = (r for r in live if r.restarts or r.state.has_ended)
        ids = {r.first_part or r.id for r in (*ended, *unsure) if _is_current(r, since)}
        records = _joined(live, _detailed(slurm, ids))
    except NoAccounting:
        records = _without_history(live)
    # The controller shows a cancelled range of tasks as a plain job with its array's number.
    arrays = {(record.array, record.user) for record in records}
    return [
        record
        for record in records
        if (record.in_controller or record.state.has_ended) and _is_current(record, since)
        if record.array or (record.number, record.user) not in arrays
    ]


def _is_current(record: Record, since: datetime) -> bool:
    return record.ended_at is None or record.ended_at >= since


def _without_history(records: list[Record]) -> list[Record]:
    return _with_parts([replace(record, has_history=False) for record in records])


def _with_parts(records: list[Record]) -> list[Record]:
    """Gives each part of a heterogeneous job all the parts, if its first is among the records."""
    jobs: dict[tuple[str, str], list[Record]] = {}
    for record in sorted((r for r in records if r.is_part), key=lambda r: number(r.number)):
        if not record.is_later_part:
            jobs[record.first_part, record.user] = [record]
        elif parts := jobs.get((record.first_part, record.user)):
            # Accounting shows a batch job by its batch step, which only the first part has.
            parts.append(replace(record, is_batch=parts[0].is_batch))
    linked = {p.key: replace(p, parts=tuple(parts)) for parts in jobs.values() for p in parts}
    return [linked.get(record.key, record) for record in records]


def _needs_detail(record: Record, since: datetime) -> bool:
    if record.slurm_state == "COMPLETED" and record.derived_exit.is_fault:
        return True
    if record.in_controller or record.restarts:
        return record.restarts > 0
    return record.submitted_at is not None and record.submitted_at < since


def _since(slurm: Commands, since: datetime, accounts: Collection[str] | None) -> list[Record]:
    window = ("--allocations", f"--starttime={since:%Y-%m-%dT%H:%M:%S}", "--endtime=now")
    if accounts is None:
        return _accounting(slurm, "--allusers", *window)
    # One at a time, because one unknown name fails the whole call.
    names = filter(ACCOUNT.fullmatch, sorted(set(accounts)))
    return [record for name in names for record in _accounting(slurm, f"--user={name}", *window)]


def _detailed(slurm: Commands, numbers: Collection[str]) -> list[Record]:
    ids = sorted(numbers)
    batches = (ids[start : start + _IDS_PER_CALL] for start in range(0, len(ids), _IDS_PER_CALL))
    runs: dict[tuple[str, bool], list[Record]] = {}
    for batch in batches:
        # An array's number brings all of its tasks, which another batch may name too.
        found = defaultdict(list)
        for record in _accounting(slurm, f"--jobs={','.join(batch)}"):
            found[record.key].append(record)
        runs |= found
    return [record for records in runs.values() for record in records]


def places_in_queue(slurm: Commands, records: Iterable[Record]) -> dict[str, int]:
    """Returns each job number's place among the jobs of its partition that await their turn."""
    places: dict[str, int] = {}
    if any(r.state is State.PENDING and r.reason in _AWAITS_TURN for r in records):
        with suppress(PlatformError):
            fields = ("JobID", "Partition", "Reason")
            counts: Counter[str] = Counter()
            for row in slurm.squeue(fields, "--states=PENDING", "--sort=-p,i"):
                if row["Reason"] in _AWAITS_TURN:
                    counts[row["Partition"]] += 1
                    places[row["JobID"]] = counts[row["Partition"]]
    return places


def _queue(slurm: Commands, *filters: str) -> list[Record]:
    return [from_queue(row) for row in slurm.squeue(QUEUE_FIELDS, "--states=all", *filters)]


def _accounting(slurm: Commands, *filters: str) -> list[Record]:
    runs: list[tuple[Row, list[Row]]] = []
    for row in slurm.sacct_with(_NEWER_FIELDS, ACCOUNTING_FIELDS, "--duplicates", *filters):
        if "." not in row["JobIDRaw"]:
            runs.append((row, []))
        elif runs:
            runs[-1][1].append(row)
    return [from_accounting(row, steps) for row, steps in runs]


def _joined(live: list[Record], past: list[Record]) -> list[Record]:
    latest: dict[tuple[str, bool], Record] = {}
    for record in sorted(past, key=lambda r: r.submitted_at.timestamp() if r.submitted_at else 0):
        latest[record.key] = _with_earlier_attempts(latest.get(record.key), record)
    for record in live:
        latest[record.key] = _with_accounting(record, latest.get(record.key))
    # Accounting keeps the range that an array was submitted with until its last task starts.
    live_arrays = {record.array for record in live if record.array}
    current = [
        record
        for record in latest.values()
        if record.in_controller or record.state.has_ended or record.array not in live_arrays
    ]
    return _with_parts(current)


def _with_earlier_attempts(before: Record | None, record: Record) -> Record:
    """A run under the same id is an earlier attempt, or another job from before ids wrapped."""
    if before is None or before.user != record.user:
        return record
    is_close = (
        before.ended_at
        and record.submitted_at
        and record.submitted_at - before.ended_at < timedelta(days=1)
    )
    if not (record.restarts or (before.slurm_state in _RUNS_AGAIN and is_close)):
        return record
    if before.slurm_state == "RESIZING":
        return replace(record, earlier=before.earlier, submitted_at=before.submitted_at)
    earlier = (*before.earlier, replace(before, earlier=()))
    return replace(record, earlier=earlier, restarts=record.restarts or len(earlier))


def _with_accounting(live: Record, past: Record | None) -> Record:
    if past is None or past.submitted_at != live.submitted_at or past.slurm_state == "REQUEUED":
        return _with_earlier_attempts(past, live)
    # While Slurm requeues a job, accounting already shows the run that was cut short as ended.
    may_run_again = live.may_requeue and live.is_batch and past.slurm_state in _RUNS_AGAIN
    if live.slurm_state == "COMPLETING" and past.state.has_ended and not may_run_again:
        live = replace(live, slurm_state=past.slurm_state, ended_at=past.ended_at)
    return replace(
        live,
        user=past.user or live.user,
        in_accounting=past.state.has_ended == live.state.has_ended,
        canceller_uid=past.canceller_uid,
        steps=past.steps,
        earlier=past.earlier,
    )

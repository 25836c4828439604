"""Holds the state of one round of polling on one platform."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from itertools import zip_longest

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.config.settings import Watch
from bot.context import Context
from bot.db.columns import now
from bot.db.tables import InboxItem
from bot.db.tables.watching import WatchedJob, WatchState
from bot.model.events import Due, FaultReport
from bot.platforms.protocol import Platform
from bot.queue.task import AlreadyHandled, Task

SECONDS_FOR_SINGLE_JOBS = 10


class Step(StrEnum):
    ENDED = "watch_ended"
    SETBACK = "watch_setback"
    WAITING = "watch_waiting"
    OVERDUE = "watch_overdue"
    DELETED = "watch_deleted"
    VANISHED = "watch_vanished"
    UNWELL = "watch_silent"  # tasks that were queued under this name must still run
    MOVED_ON = "watch_moved_on"
    RESTARTED = "watch_restarted"
    SUBSCRIPTION = "watch_subscription"


@dataclass
class Round:
    context: Context
    task: Task
    platform: Platform
    state: WatchState
    """The round changes this copy of the state, and stores it at the end."""
    steps: list[Due]
    """These steps are queued and not yet done."""
    began_at: datetime = field(default_factory=now)
    has_news: bool = False
    _read: list[WatchedJob] | None = None

    @classmethod
    def begin(cls, context: Context, task: Task, name: str) -> Round:
        queued = select(InboxItem.event).where(InboxItem.caused_by == task.id)
        with context.store.reading() as session:
            state = session.get(WatchState, name)
            steps = [event for event in session.scalars(queued) if isinstance(event, Due)]
        if state is None:
            with context.store.transaction() as session:
                state = session.merge(WatchState(platform=name))
        return cls(context, task, context.jobs.platforms[name], state, steps)

    def end(self, next_in_seconds: float, reports: Iterable[FaultReport] = ()) -> None:
        with self.task.repeating(next_in_seconds) as session:
            session.merge(self.state)
            for report in reports:
                self.task.add_next(session, report)

    @property
    def settings(self) -> Watch:
        return self.context.config.watch

    @property
    def busy(self) -> set[str]:
        """Returns the ids of the watched jobs that have a step queued."""
        return {step.id for step in self.steps}

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Opens a transaction, unless another replica has run this round meanwhile."""
        self._read = None
        with self.context.store.transaction() as session:
            item = session.get(InboxItem, self.task.id)
            if item is None or item.tries != self.task.tries:
                raise AlreadyHandled
            yield session

    def queue_step(self, session: Session, step: Step, watched: WatchedJob) -> None:
        self.steps.append(due := Due(step.value, watched.id))
        self.task.add_next(session, due, platform=self.platform.name)
        self.has_news = True

    def watched_jobs(self) -> list[WatchedJob]:
        """Returns the rows without their `job` column. They are read again only after a write."""
        if self._read is None:
            with self.context.store.reading() as session:
                own = select(WatchedJob).filter_by(platform=self.platform.name)
                self._read = list(session.scalars(own))
        return self._read

    def one_by_one(self, watched_jobs: list[WatchedJob]) -> Iterator[WatchedJob]:
        """Yields each row with its job and marks it as checked, until the time limit."""
        deadline = time.monotonic() + SECONDS_FOR_SINGLE_JOBS
        for watched in watched_jobs:
            if time.monotonic() > deadline:
                return
            with self.writing() as session:
                whole = WatchedJob.whole(session, watched.id)
                if whole:
                    whole.looked_at = now()
            if whole:
                yield whole


def fair_share(watched_jobs: Iterable[WatchedJob], budget: int) -> list[WatchedJob]:
    """Owners take turns, so one person cannot use up the budget. The longest unchecked go first."""
    return take_turns(sorted(watched_jobs, key=lambda each: each.looked_at or each.since), budget)


def take_turns(in_order: Iterable[WatchedJob], budget: int) -> list[WatchedJob]:
    queues: dict[tuple[str | None, str | None], list[WatchedJob]] = defaultdict(list)
    for watched in in_order:
        queues[watched.owner, watched.obstacle].append(watched)
    turns = zip_longest(*queues.values())
    return [watched for turn in turns for watched in turn if watched][: max(budget, 0)]

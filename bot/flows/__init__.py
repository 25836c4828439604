"""The DBOS queues, and their one workflow. It is given a row's id, and nothing else knows DBOS.

The inbox row is the truth about an event. A workflow is one try at it, or in a storm at several,
and is named by the rows and the numbers of the tries. Whatever befalls a workflow, the sweep finds
the row that is due and has none, and starts another.
"""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import ClassVar

from dbos import DBOS, SetEnqueueOptions, SetWorkflowID, WorkflowStatus
from dbos import error as dbos_error
from sqlalchemy import ColumnElement, delete, or_, select

from bot import chores, dispatch
from bot.deputy import Deputy
from bot.errors import DatabaseDown
from bot.flows.feeder import Feeder, Try
from bot.store.columns import now
from bot.store.replica import Replica, living
from bot.store.tables.inbox import InboxItem, Receipt
from bot.tuning import give_back_memory
from bot.turn import Services

# Separate queues, so that a person never waits behind a storm of alerts.
QUEUES = {"people": 16, "alerts": 32, "actions": 8, "chores": 8}
ALERTS_FOR_ONE_PLATFORM = 8  # so that one that hangs leaves workers for the others
FINISHED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
SWEEP_SECONDS = 4.0
STALLED_SECONDS = 45.0
POLL_SECONDS = 4.0  # only for other replicas' work: the feeder wakes a queue for its own
DRAIN_SECONDS = 10
RECEIPTS_LAST = timedelta(hours=1)
TRIM_AFTER_TURNS = 100
log = logging.getLogger(__name__)


class Flows:
    """DBOS allows one instance in a process."""

    running: ClassVar[Flows]

    def __init__(
        self, services: Services, replica: Replica, deputy: Deputy, after_work: Callable[[], None]
    ) -> None:
        self._services, self._store = services, services.store
        self._replica, self._after_work = replica, after_work
        self._chores = chores.by_id(dispatch.chores(services.config))
        self._feeder, self._deputy = Feeder(_enqueue, _wake), deputy
        self._in_hand: dict[str, str] = {}
        """The queue of each workflow that runs here."""
        self._unaccounted: set[str] = set()
        self._moved_at = dict.fromkeys(QUEUES, time.monotonic())
        self._stalled: list[str] = []
        self._turns_since_trim = 0
        self._swept_at = time.monotonic()
        self._stopping, self._closed = threading.Event(), threading.Event()
        self._engine = self._store.backend.queue_engine(self._closed)
        self._sweeper = threading.Thread(target=self._keep_sweeping, name="sweeper", daemon=True)

    def start(self) -> None:
        Flows.running = self
        DBOS(
            config={
                "name": "jobdoctor",
                "system_database_engine": self._engine,
                "use_listen_notify": False,
                "enable_otlp": False,
                "log_level": "WARNING",
                # The default is a hash of the code, which would strand work at each upgrade.
                "application_version": "v1",
                "executor_id": self._replica.id,
            }
        )
        DBOS.launch()
        for name, workers in QUEUES.items():
            DBOS.register_queue(
                name,
                worker_concurrency=workers,
                partition_worker_concurrency=ALERTS_FOR_ONE_PLATFORM if name == "alerts" else None,
                polling_interval_sec=POLL_SECONDS,
            )
        with self._store.transaction() as session:
            chores.bring_forward(session, self._chores)
            chores.mend(session, self._chores)
        self._feeder.add(self._tries(InboxItem.id.in_(self._chores)))
        self._sweeper.start()

    def stop(self) -> None:
        """Work in hand gets a while to end. What does not end is taken over."""
        self._stopping.set()
        self._feeder.stop()
        if self._sweeper.is_alive():
            self._sweeper.join(2)
        self._closed.set()
        DBOS.destroy(workflow_completion_timeout_sec=DRAIN_SECONDS)
        self._engine.dispose()

    @property
    def trouble(self) -> str | None:
        if time.monotonic() > self._swept_at + STALLED_SECONDS:
            return "The queues of work cannot be read or written."
        if self._stalled:
            return f"Work is waiting, and the workers take none: {', '.join(self._stalled)}."
        return None

    def begin(self, items: list[InboxItem]) -> None:
        self._feeder.add(Try(i.id, i.tries, i.kind, i.platform, i.due_at) for i in items)

    def attend(self, queue_name: str, name: str) -> None:
        self._in_hand[name] = queue_name
        try:
            done = []
            for id, _, number in (each.rpartition(":") for each in name.split(",")):
                self._moved_at[queue_name] = time.monotonic()
                if not self._stopping.is_set() and self._take_turn(queue_name, id, int(number)):
                    done.append(id)
            with suppress(DatabaseDown):
                self._after_work()
                follows = or_(InboxItem.id.in_(done), InboxItem.caused_by.in_(done))
                self._feeder.add(self._tries(follows))
        finally:
            busy = list(self._in_hand.copy().values()).count(queue_name)
            self._in_hand.pop(name, None)
            if busy > 1:  # alone, it kept no work waiting for a worker
                self._feeder.refill(queue_name)

    def _take_turn(self, queue_name: str, id: str, number: int) -> bool:
        self._turns_since_trim += 1
        if queue_name == "alerts":
            return self._deputy.share_turn(id, number)
        return dispatch.take_turn(self._services, id, number, self._is_foreign(id))

    def _is_foreign(self, id: str) -> bool:
        """A chore that only other replicas' configs have."""
        return id.startswith(chores.PREFIX) and id not in self._chores

    def _tries(self, condition: ColumnElement[bool]) -> list[Try]:
        row = InboxItem
        query = select(row.id, row.tries, row.kind, row.platform, row.due_at).where(condition)
        with self._store.glancing() as session:
            rows = session.execute(query.order_by(row.due_at))
            return [Try(*values) for values in rows if not self._is_foreign(values.id)]

    def _keep_sweeping(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            began = time.monotonic()
            try:
                with suppress(DatabaseDown):
                    self._sweep()
                self._swept_at = time.monotonic()
            except Exception as error:
                log.warning("Could not sweep the queues: %s", str(error).partition("\n")[0])
            # A long backlog makes a sweep dear, and is better served by working.
            pause = SWEEP_SECONDS * min(max(1, (time.monotonic() - began) * 4), 3)

    def _sweep(self) -> None:
        if self._replica.leads:
            _forget_finished()
        active = _workflows(["ENQUEUED", "PENDING"])
        self._notice_stalls(active)
        self._give_back_dropped(active)
        self._tidy()
        if not active and self._turns_since_trim >= TRIM_AFTER_TURNS:
            self._turns_since_trim = 0
            give_back_memory()
        is_wanted = InboxItem.due_at <= now()
        if self._replica.leads:
            self._take_over(active)
        else:  # the leader's config may lack them
            is_wanted &= InboxItem.id.in_(self._chores)
        names = {name for workflow in active for name in workflow.workflow_id.split(",")}
        self._feeder.add(each for each in self._tries(is_wanted) if each.name not in names)

    def _take_over(self, active: list[WorkflowStatus]) -> None:
        with self._store.reading() as session:
            alive = living(session)
        if dead := {w.executor_id or "" for w in active if w.status == "PENDING"} - alive:
            DBOS.recover_workflows(list(dead))
            for name in QUEUES:
                self._feeder.refill(name)

    def _give_back_dropped(self, active: list[WorkflowStatus]) -> None:
        """On a full disk DBOS cannot record an end, and takes the workflow for running for good."""
        ours = (w for w in active if w.status == "PENDING" and w.executor_id == self._replica.id)
        unaccounted = {workflow.workflow_id for workflow in ours} - set(self._in_hand.copy())
        if dropped := unaccounted & self._unaccounted:
            DBOS.delete_workflows(list(dropped))
        self._unaccounted = unaccounted - dropped

    def _notice_stalls(self, active: list[WorkflowStatus]) -> None:
        """A queue with some workers busy and some free only waits for a slow platform."""
        waiting = {workflow.queue_name for workflow in active if workflow.status == "ENQUEUED"}
        busy, at = list(self._in_hand.copy().values()), time.monotonic()
        for name, workers in QUEUES.items():
            if name not in waiting or 0 < busy.count(name) < workers:
                self._moved_at[name] = at
        self._stalled = [name for name in QUEUES if at > self._moved_at[name] + STALLED_SECONDS]

    def _tidy(self) -> None:
        is_old = Receipt.at < now() - RECEIPTS_LAST
        with self._store.reading() as session:
            has_old = session.scalar(select(Receipt.key).where(is_old).limit(1))
            if not has_old and not any(chores.differences(session, self._chores)):
                return
        with self._store.transaction() as session:
            session.execute(delete(Receipt).where(is_old))
            chores.mend(session, self._chores)


def _enqueue(tries: list[Try]) -> None:
    each, name = tries[0], ",".join(each.name for each in tries)
    partition = f"platform {each.platform}" if each.queue == "alerts" else None
    try:
        with SetWorkflowID(name), SetEnqueueOptions(queue_partition_key=partition):
            DBOS.enqueue_workflow(each.queue, _handle, each.queue, name)
    except Exception as error:
        log.warning("Event %s waits for the sweep: %s", each.id, str(error).partition("\n")[0])


def _wake(queue_name: str) -> None:
    with suppress(dbos_error.DBOSException):  # it has just stopped
        DBOS.wake_queue(queue_name)


def _workflows(statuses: list[str], limit: int | None = None) -> list[WorkflowStatus]:
    return DBOS.list_workflows(status=statuses, limit=limit, load_input=False, load_output=False)


def _forget_finished() -> None:
    while finished := _workflows(FINISHED, limit=500):
        DBOS.delete_workflows([workflow.workflow_id for workflow in finished])
        if len(finished) < 500:
            return


# It has no steps to replay, so a release may change what it does while an older one's are queued.
@DBOS.workflow(name="handle")
def _handle(queue_name: str, name: str) -> None:
    Flows.running.attend(queue_name, name)

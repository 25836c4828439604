"""The platform for the Cerebras Wafer-Scale Cluster, which is reached through csctl."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, ValidationError

from bot.config import OneOrMore
from bot.errors import ByHand, NotAllowed, NotFound, PlatformDown, PlatformError, Refusal
from bot.model import Job, Owner, Plan, spec_hash
from bot.platforms.cerebras.export import exported_logs
from bot.platforms.cerebras.replies import JobList, WsJob
from bot.platforms.changes import changed_since_preview
from bot.platforms.protocol import LATE, Platform
from bot.platforms.runner import CommandSettings, Result, Runner
from knowledge.model import Evidence, Log, State

M = TypeVar("M", bound=BaseModel)

_NAMESPACE = "[a-z0-9][a-z0-9-]{0,62}"
_ID = re.compile(f"(?:({_NAMESPACE})/)?(wsjob-[a-z0-9-]{{1,57}})")
_REFUSED = re.compile("(?i)permission ?denied|unauthenticated|unauthorized|forbidden")
_NO_SUCH_JOB = re.compile(r"(?i)code = NotFound|wsjob-\S+ (was )?not found|job not found")


class CerebrasSettings(CommandSettings):
    timeout_seconds: float = Field(default=60, gt=0, le=600)
    export_seconds: float = Field(default=30, ge=0, le=600)
    namespaces: Annotated[list[Annotated[str, Field(pattern=f"^{_NAMESPACE}$")]], OneOrMore] = (
        Field(default=["job-operator"], min_length=1)
    )


class Cerebras(Platform[CerebrasSettings]):
    Settings = CerebrasSettings

    def __init__(self, name: str, settings: CerebrasSettings, host: Platform | None = None) -> None:
        super().__init__(name, settings, host)
        self._runner = Runner(name, settings)

    def find(self, id: str) -> list[Job]:
        jobs = []
        for namespace, wsjob in self._fetch(id):
            others: Sequence[WsJob] = ()
            if wsjob.status.phase == "QUEUED":
                with suppress(PlatformError):
                    others = self._list(namespace, ended=False)
            jobs.append(self._job(namespace, wsjob, _places(others)))
        return jobs

    def jobs(self, states: Collection[State], accounts: Collection[str] | None = None) -> list[Job]:
        jobs = []
        for namespace in self.settings.namespaces:
            listed = self._list(namespace, ended=any(state.has_ended for state in states))
            places = _places(listed)
            jobs += [
                self._job(namespace, wsjob, places)
                for wsjob in listed
                if wsjob.state in states
                and (accounts is None or wsjob.spec.user.username in accounts)
            ]
        return jobs

    def changes(self, since: datetime) -> list[Job]:
        since -= LATE
        return [job for job in self.jobs(list(State)) if (job.ended_at or since) >= since]

    def evidence(self, job: Job) -> Evidence:
        found = self._fetch(job.id)
        if not found:
            gap = f"{self.name} no longer has a record of {job.id}."
            return Evidence(platform=self.settings.kind, state=job.state, gaps=(gap,))
        namespace, wsjob = found[0]
        replicas = wsjob.status.error_replicas
        logs = [Log.of(r.name, r.log, node=r.node or None) for r in replicas if r.log]
        gaps: list[str] = []
        if wsjob.state is State.FAILED and self.settings.export_seconds:
            pods = [replica.name.removeprefix(f"{wsjob.meta.name}-") for replica in replicas]
            which = [wsjob.meta.name, "--namespace", namespace]
            exported, gaps = exported_logs(self._runner, which, pods, self.settings.export_seconds)
            logs += exported
        status = Log.of("csctl get job", "\n".join(wsjob.messages()) + "\n", from_platform=True)
        return Evidence(
            (*logs, status), tuple(wsjob.facts()), self.settings.kind, wsjob.state, tuple(gaps)
        )

    def how_to_retry(self, job: Job) -> ByHand:
        return ByHand(
            "`csctl` cannot submit a job, and the cluster does not record the command that did. "
            "Its owner has to start the training client again. If the run has `autorestart`, it "
            "may already have a new job: see `/jobdoctor jobs`.",
            None,
        )

    def plan_cancel(self, job: Job) -> Plan:
        found = (self._job(namespace, wsjob, {}) for namespace, wsjob in self._fetch(job.id))
        now = next((now for now in found if now.uid == job.uid), None)
        if now is None or now.state.has_ended:
            raise Refusal(f"{self.name} is no longer running or queueing `{job.address}`.")
        notes = ["A run that has `autorestart` may submit a new job, unless its owner stops it."]
        if now.state is State.RUNNING:
            notes.insert(0, "Work since its last checkpoint is lost.")
        return Plan(spec_hash([now.uid, now.state]), notes=tuple(notes))

    def cancel(self, job: Job, plan: Plan) -> None:
        if self.plan_cancel(job).spec_hash != plan.spec_hash:
            raise changed_since_preview(job.address)
        namespace, _, name = job.id.partition("/")
        result = self._runner.run("csctl", "cancel", "job", name, "--namespace", namespace)
        self._check_access(result, "cancel other people's jobs")
        if result.status:
            error = NotFound if _NO_SUCH_JOB.search(result.err) else PlatformDown
            raise error(f"`csctl cancel` on {self.name} said: {result.reason}.")

    def _check_access(self, result: Result, to: str) -> None:
        if result.status and _REFUSED.search(result.err):
            raise NotAllowed(
                f"{self.name} refused the bot ({result.reason}). Check that its account may {to}."
            )

    def _fetch(self, id: str) -> list[tuple[str, WsJob]]:
        if not (match := _ID.fullmatch(id)):
            return []
        namespaces = [name for name in self.settings.namespaces if match[1] in (None, name)]
        found = ((name, self._get(WsJob, name, "job", match[2], "-d1")) for name in namespaces)
        return [(namespace, wsjob) for namespace, wsjob in found if wsjob]

    def _list(self, namespace: str, ended: bool) -> Sequence[WsJob]:
        listed = self._get(JobList, namespace, "jobs", *(["-a"] if ended else []))
        return listed.items if listed else ()

    def _get(self, shape: type[M], namespace: str, *what: str) -> M | None:
        result = self._runner.run("csctl", "get", *what, "--namespace", namespace, "-ojson")
        self._check_access(result, f"use the namespace {namespace}")
        if result.status and shape is WsJob and _NO_SUCH_JOB.search(result.err):
            return None
        if result.status:
            raise PlatformDown(
                f"{self.name} is not answering ({result.reason}). Try `csctl get cluster`."
            )
        try:
            return shape.model_validate_json(result.out)
        except ValidationError:
            raise PlatformDown(
                f"Cannot read what csctl on {self.name} printed. Check `csctl get jobs -ojson`."
            ) from None

    def _job(self, namespace: str, wsjob: WsJob, places: Mapping[str, int]) -> Job:
        id, status, user = f"{namespace}/{wsjob.meta.name}", wsjob.status, wsjob.spec.user.username
        return Job(
            platform=self.name,
            id=id,
            uid=f"{id}@{wsjob.meta.create_time}",
            name=wsjob.meta.name,
            state=wsjob.state,
            owner=Owner(user, verified=True) if user else None,
            namespace=namespace,
            labels=wsjob.meta.labels,
            submitted_at=wsjob.meta.create_time,
            started_at=status.execution_time,
            ended_at=status.completion_time,
            nodes=status.systems,
            progress="failing" if status.phase == "FAILING" else None,
            waiting_for=_waiting_for(wsjob, places) if wsjob.state is State.PENDING else None,
            family=f"{namespace}/{wsjob.meta.workflow}" if wsjob.meta.workflow else None,
        )


def _waiting_for(wsjob: WsJob, places: Mapping[str, int]) -> str:
    words = wsjob.pending_reason or wsjob.status.phase.lower()
    place = places.get(wsjob.meta.name)
    return f"{words}, about number {place} in the queue" if place else words


def _places(listed: Sequence[WsJob]) -> dict[str, int]:
    """Returns each job name's place among the queued jobs of the same type."""
    places, counts = {}, Counter[str]()
    queued = (each for each in listed if each.status.phase == "QUEUED")
    for wsjob in sorted(queued, key=_queue_order):
        counts[wsjob.spec.type] += 1
        places[wsjob.meta.name] = counts[wsjob.spec.type]
    return places


def _queue_order(wsjob: WsJob) -> tuple[list[int], str]:
    """A priority reads "P2 (299)", and the lowest goes first."""
    return [int(n) for n in re.findall("[0-9]+", wsjob.spec.priority)], str(wsjob.meta.create_time)

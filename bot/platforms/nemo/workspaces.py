"""Jobs through NeMo Platform's jobs API, which replaced Customizer's own."""

# ruff: noqa: RUF012 (pydantic copies defaults)
from __future__ import annotations

import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any
from urllib.parse import quote

from bot.errors import ByHand, NotFound, PlatformError, Refusal
from bot.model import Job, Owner, Pulse, Stage
from bot.platforms.http import Reply, Time
from bot.platforms.nemo.api import NemoApi
from bot.platforms.nemo.containers import strings
from bot.platforms.unread import joined, unread
from knowledge.model import Evidence, Log, State

TAIL_LINES = 10_000

_NAME = re.compile(r"[a-z][a-z0-9@.+_-]{1,62}")
_STATES = {
    **dict.fromkeys(("created", "pending", "paused", "resuming"), State.PENDING),
    **dict.fromkeys(("active", "pausing", "cancelling"), State.RUNNING),
    "completed": State.SUCCEEDED,
    "error": State.FAILED,
    "cancelled": State.CANCELLED,
}


class _Part(Reply):
    """A job, one of its steps, or one of a step's tasks."""

    name: str = ""
    status: str = ""
    status_details: dict[str, Any] = {}
    error_details: Any = None
    error_stack: str = ""
    steps: list[_Part] = []
    tasks: list[_Part] = []

    @property
    def state(self) -> State:
        return _STATES.get(self.status, State.RUNNING)


class _Job(_Part):
    id: str
    attempt_id: str = "1"
    created_at: Time | None = None
    updated_at: Time | None = None
    ownership: dict[str, Any] = {}
    spec: dict[str, Any] | None = None


class _Line(Reply):
    message: str = ""
    timestamp: Time | None = None


class _Lines(Reply):
    data: list[_Line] = []


class Workspaces:
    def __init__(self, api: NemoApi, names: Sequence[str]) -> None:
        self._api = api
        self._names = names

    def find(self, id: str) -> list[Job]:
        given, slash, name = id.rpartition("/")
        found = []
        for workspace in self._names if _NAME.fullmatch(name) else ():
            if slash and given != workspace:
                continue
            try:
                job = self._api.read(_Job, _path(workspace, name))
                steps = self._api.read(_Part, _path(workspace, name) + "/status").steps
                found.append(self._as_job(workspace, job, steps))
            except NotFound as error:
                if name not in str(error):
                    next(self._api.pages(_path(workspace), {"page_size": 1}), None)
        return found

    def jobs(self, states: Collection[State], created_since: datetime) -> list[Job]:
        listed = (
            job
            for workspace in self._names
            for status, state in _STATES.items()
            if state in states
            for job in self._newest(workspace, status, created_since if state.has_ended else None)
        )
        # One that moves on while the lists are read is in two of them.
        return list({job.uid: job for job in listed}.values())

    def pulse(self, job: Job) -> Pulse | None:
        path = _path(*job.id.split("/"))
        if self._api.read(_Job, path).status != "active":
            return None
        lines = self._api.read(_Lines, f"{path}/logs", {"tail": Pulse.LINES}).data
        times = sorted(line.timestamp for line in lines if line.timestamp)
        return Pulse(times[-1].isoformat(), tuple(times)) if times else None

    def evidence(self, job: Job) -> Evidence:
        path = _path(*job.id.split("/"))
        found = self._api.read(_Job, path)
        evidence = joined(Evidence(state=found.state, config=found.spec), self._log(path))
        if found.state in (State.RUNNING, State.SUCCEEDED):
            return evidence
        parts: list[_Part] = [found]
        try:
            steps = self._api.read(_Part, f"{path}/status").steps
            parts += [part for step in steps for part in (step, *step.tasks)]
        except PlatformError as error:
            evidence = joined(evidence, unread("job steps", error, from_platform=True))
        said = [text for part in parts if part.state is found.state for text in _said(part)]
        status = "\n".join(dict.fromkeys(filter(None, said)))
        return joined(evidence, Evidence(logs=(Log.of("job status", status, from_platform=True),)))

    def status(self, job: Job) -> str:
        found = self._api.read(_Job, _path(*job.id.split("/")))
        if (found.id, found.attempt_id) != (job.uid, job.attempt):
            raise Refusal(f"{job.address} is no longer the same run. Ask again.")
        return found.status

    def cancel(self, job: Job) -> None:
        self._api.post(_path(*job.id.split("/")) + "/cancel")

    def how_to_retry(self, job: Job) -> ByHand:
        url = self._api.settings.url + _path(*job.id.split("/"))
        return ByHand(
            "NeMo Platform has no call to run a job again. Submit its spec under a new name. "
            "This prints the spec:",
            f"curl -fsS {shlex.quote(url)} | jq .spec",
        )

    def _log(self, path: str) -> Evidence:
        try:
            lines = self._api.read(_Lines, f"{path}/logs", {"tail": TAIL_LINES}).data
        except PlatformError as error:
            return unread("job log", error)
        text = "\n".join(line.message.removesuffix("\n") for line in lines)
        gap = f"Only the last {TAIL_LINES:,} lines of the log were read."
        return Evidence((Log.of("job log", text),), gaps=(gap,) if len(lines) >= TAIL_LINES else ())

    def _newest(self, workspace: str, status: str, since: datetime | None) -> Iterator[Job]:
        query = {"sort": "-created_at", "filter[status]": status}
        for item in self._api.pages(_path(workspace), query):
            job = self._api.shaped(_Job, item)
            if since and job.created_at and job.created_at < since:
                return
            yield self._as_job(workspace, job, ())

    def _as_job(self, workspace: str, job: _Job, steps: Sequence[_Part]) -> Job:
        owner, done = job.ownership.get("created_by"), job.status_details.get("percentage_done")
        waits = str(job.status_details.get("message") or f"status {job.status}")
        return Job(
            platform=self._api.name,
            id=f"{workspace}/{job.name}",
            uid=job.id,
            name=job.name,
            state=job.state,
            attempt=job.attempt_id,
            owner=Owner(str(owner), verified=False) if owner else None,
            namespace=workspace,
            submitted_at=job.created_at,
            ended_at=job.updated_at if job.state.has_ended else None,
            stages=tuple(Stage(step.name, step.state) for step in steps),
            progress=f"{done}% done" if done and job.state is State.RUNNING else None,
            waiting_for=waits if job.state is State.PENDING else None,
        )


def _path(*names: str) -> str:
    workspace, *job = (quote(name, safe="") for name in names)
    return "/".join([f"/apis/jobs/v2/workspaces/{workspace}/jobs", *job])


def _said(part: _Part) -> Iterator[str]:
    for value in (part.status_details.get("message"), part.status_details.get("events")):
        yield from (text for _, text in strings(value))
    yield part.error_stack
    yield from (text for _, text in strings(part.error_details))

"""Reads and cancels jobs through NeMo Platform's jobs API, which replaced Customizer's own."""

# ruff: noqa: RUF012 (pydantic copies defaults)
from __future__ import annotations

import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from bot.errors import ByHand, NotFound, PlatformError, Refusal
from bot.model import Job, LastOutput, Owner, Stage
from bot.platforms.http import Reply, Time
from bot.platforms.kubernetes.objects import LONG_AGO, latest
from bot.platforms.nemo.api import NemoApi
from bot.platforms.nemo.container_logs import strings
from bot.platforms.nemo.logs import last_output_of, log_evidence
from bot.platforms.unread import joined, or_unread, unread
from knowledge.model import Evidence, Log, State

LOOKUPS_AT_ONCE = 8
ENDINGS_REMEMBERED = 100_000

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
    updated_at: Time | None = None
    steps: list[_Part] = []
    tasks: list[_Part] = []

    @property
    def state(self) -> State:
        return _STATES.get(self.status, State.RUNNING)


class _Job(_Part):
    id: str
    attempt_id: str = "1"
    created_at: Time | None = None
    ownership: dict[str, Any] = {}
    spec: dict[str, Any] | None = None


class Workspaces:
    def __init__(self, api: NemoApi, names: Sequence[str]) -> None:
        self._api = api
        self._names = names
        self._live_since: dict[str, datetime] = {}
        """In each workspace, every job that was created before this has been seen to have ended."""
        self._ending = lru_cache(ENDINGS_REMEMBERED)(self._look_up_ending)

    def find(self, id: str) -> list[Job]:
        given, slash, name = id.rpartition("/")
        found = []
        for workspace in self._names if _NAME.fullmatch(name) else ():
            if slash and given != workspace:
                continue
            try:
                job = self._api.read(_Job, _path(workspace, name))
                found.append(self._as_job(workspace, job, self._steps(_path(workspace, name))))
            except NotFound as error:
                self._api.check_address(error, name, _path(workspace))
        return found

    def jobs(self, states: Collection[State], created_since: datetime) -> list[Job]:
        listed = [
            self._as_job(workspace, job, ())
            for workspace in self._names
            for job in self._current(workspace, created_since)
            if job.state in states
        ]
        with ThreadPoolExecutor(LOOKUPS_AT_ONCE) as pool:
            return list(filter(None, pool.map(self._with_end_time, listed)))

    def last_output(self, job: Job) -> LastOutput | None:
        path = _path(*job.id.split("/"))
        if self._api.read(_Job, path).status != "active":
            return None
        return last_output_of(self._api, f"{path}/logs")

    def evidence(self, job: Job) -> Evidence:
        path = _path(*job.id.split("/"))
        found = self._api.read(_Job, path)
        evidence = or_unread("job log", lambda: log_evidence(self._api, f"{path}/logs"))
        evidence = replace(evidence, state=found.state, config=found.spec)
        if found.state in (State.RUNNING, State.SUCCEEDED):
            return evidence
        parts: list[_Part] = [found]
        try:
            parts += [part for step in self._steps(path) for part in (step, *step.tasks)]
        except PlatformError as error:
            evidence = joined(evidence, unread("job steps", error, from_platform=True))
        texts = [text for part in parts if part.state is found.state for text in _messages(part)]
        status = "\n".join(dict.fromkeys(filter(None, texts)))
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

    def _current(self, workspace: str, since: datetime) -> list[_Job]:
        """Returns live jobs and those created since then. A status filter would save no pages."""
        oldest = min(since, self._live_since.get(workspace, LONG_AGO))
        found: dict[str, _Job] = {}  # A new job pushes another on to the next page as well.
        for item in self._api.pages(_path(workspace), {"sort": "-created_at"}):
            job = self._api.shaped(_Job, item)
            created_at = job.created_at or since
            if created_at < oldest:
                break
            if created_at >= since or not job.state.has_ended:
                found[job.id] = job
        live = (job.created_at or since for job in found.values() if not job.state.has_ended)
        self._live_since[workspace] = min([since, *live])
        return list(found.values())

    def _with_end_time(self, job: Job) -> Job | None:
        """Returns None if the job has just been deleted."""
        if not job.state.has_ended:
            return job
        try:
            return replace(job, ended_at=self._ending(job.id, job.uid, job.attempt) or job.ended_at)
        except NotFound:
            return None

    def _look_up_ending(self, id: str, uid: str, attempt: str) -> datetime | None:
        """A name can be used again, so the answer is remembered by `uid` and `attempt` too."""
        return _last_update(self._steps(_path(*id.split("/"))))

    def _steps(self, path: str) -> list[_Part]:
        return self._api.read(_Part, f"{path}/status").steps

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
            ended_at=(_last_update(steps) or job.updated_at) if job.state.has_ended else None,
            stages=tuple(Stage(step.name, step.state) for step in steps),
            progress=f"{done}% done" if done and job.state is State.RUNNING else None,
            waiting_for=waits if job.state is State.PENDING else None,
        )


def _path(*names: str) -> str:
    workspace, *job = (quote(name, safe="") for name in names)
    return "/".join([f"/apis/jobs/v2/workspaces/{workspace}/jobs", *job])


def _last_update(steps: Sequence[_Part]) -> datetime | None:
    """A job's own `updated_at` stays at its creation."""
    return latest(step.updated_at for step in steps)


def _messages(part: _Part) -> Iterator[str]:
    for value in (part.status_details.get("message"), part.status_details.get("events")):
        yield from (text for _, text in strings(value))
    yield part.error_stack
    yield from (text for _, text in strings(part.error_details))

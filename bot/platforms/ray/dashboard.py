"""Calls the head node's web API, and models the parts of its replies that the bot reads."""

from __future__ import annotations

import re
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from pydantic import Field

from bot.errors import NotFound, PlatformDown, Refusal
from bot.model import Job
from bot.platforms.http import Api, Reply
from bot.platforms.kubernetes.objects import mapping
from knowledge.model import State

MAX_ROWS = 2000
SUPERVISOR = "_ray_internal_job_actor_"
STATES = {
    "PENDING": State.PENDING,
    "RUNNING": State.RUNNING,
    "SUCCEEDED": State.SUCCEEDED,
    "FAILED": State.FAILED,
    "STOPPED": State.CANCELLED,
}

Resources = dict[str, float]
R = TypeVar("R", bound=Reply)


def is_id(text: str) -> bool:
    return bool(re.fullmatch(r"\w[\w.:@+=-]{0,252}", text, re.ASCII))


class Record(Reply):
    type: str = "SUBMISSION"
    status: str
    submission_id: str = ""
    job_id: str = ""
    entrypoint: str = Field(default="", repr=False)
    message: str = ""
    error_type: str = ""
    driver_exit_code: int | None = None
    driver_node_id: str = ""
    start_time: int = 0
    end_time: int = 0
    metadata: dict[str, Any] = Field(default_factory=dict)
    runtime_env: Any = Field(default=None, repr=False)
    """It can hold secrets, so it is only ever sent back to Ray."""

    @property
    def id(self) -> str:
        usable = is_id(self.submission_id) or not self.job_id
        return self.submission_id if usable else self.job_id

    @property
    def uid(self) -> str:
        return f"{self.submission_id or self.job_id}@{self.start_time}"

    @property
    def state(self) -> State:
        return STATES[self.status]

    @property
    def submitted_at(self) -> datetime | None:
        return _moment(self.start_time)

    @property
    def ended_at(self) -> datetime | None:
        return _moment(self.end_time) if self.state.has_ended else None

    @property
    def is_job(self) -> bool:
        """A job that is deleted just as it ends can come back as an empty, failed record."""
        is_remnant = self.entrypoint == "Entrypoint not found." and not self.start_time
        return self.status in STATES and bool(self.id) and not is_remnant


class Machine(Reply):
    node_id: str
    node_name: str = ""
    node_ip: str = ""
    state: str
    state_message: str = ""
    is_head_node: bool = False
    resources_total: Resources = Field(default_factory=dict)

    @property
    def is_alive(self) -> bool:
        return self.state == "ALIVE"


class Work(Reply):
    """This is one attempt of a task, or an actor."""

    state: str
    name: str = ""
    class_name: str = ""
    type: str = ""
    job_id: str = ""
    task_id: str = ""
    attempt_number: int = 0
    error_type: str = ""
    node_id: str = ""
    pid: int = 0
    placement_group_id: str = ""
    required_resources: Resources = Field(default_factory=dict)

    @property
    def is_placed(self) -> bool:
        """An actor that is still in its constructor has a process, but no node id."""
        return bool(self.node_id or self.pid)

    @property
    def has_own_resources(self) -> bool:
        """It is false for work that uses the resources of a placement group or an actor."""
        return not (self.placement_group_id.strip("f") or self.type.startswith("ACTOR"))


class Supervisor(Reply):
    """This actor runs a job's entrypoint. Ray lists it for a while after the job ends."""

    required_resources: Resources | None = None
    label_selector: dict[str, str] = Field(default_factory=dict)
    serialized_runtime_env: str = Field(default="", repr=False)


class Bundle(Reply):
    unit_resources: Resources = Field(default_factory=dict)


class PlacementGroup(Reply):
    state: str
    creator_job_id: str = ""
    bundles: list[Bundle] = Field(default_factory=list)


class _Rows(Reply, Generic[R]):
    result: list[R]


class _Jobs(Reply):
    jobs: list[Record]


class _Logs(Reply):
    logs: str = ""


class _Stopped(Reply):
    stopped: bool


class Dashboard(Api):
    def job(self, id: str) -> Record | None:
        try:
            record = self.read(Record, f"/api/jobs/{quote(id, safe='')}")
        except NotFound as error:
            if "does not exist" in str(error):
                return None
            raise self._no_jobs_api() from None
        return record if record.is_job else None

    def same_job(self, job: Job) -> Record:
        """Reloads the job. Call this just before a write, since Ray's have no preconditions."""
        record = self.job(job.id)
        if record is None or record.uid != job.uid:
            fate = "was replaced by another job of that name" if record else "no longer exists"
            raise Refusal(f"`{job.address}` {fate}.")
        return record

    def jobs(self) -> list[Record]:
        try:
            listed = self.shaped(_Jobs, {"jobs": self.get("/api/jobs/")})
        except NotFound:
            raise self._no_jobs_api() from None
        return [record for record in listed.jobs if record.is_job]

    def log(self, record: Record) -> str:
        return self.read(_Logs, f"/api/jobs/{quote(record.id, safe='')}/logs").logs

    def log_tail(self, record: Record, lines: int) -> bytes:
        name = f"job-driver-{record.submission_id}.log"
        query = {"node_id": record.driver_node_id, "filename": name, "lines": lines}
        return self.get_bytes("/api/v0/logs/file", query)

    def stop(self, record: Record) -> bool:
        reply = self.post(f"/api/jobs/{quote(record.id, safe='')}/stop")
        return self.shaped(_Stopped, reply).stopped

    def has_package(self, name: str) -> bool:
        """Asking also makes Ray keep it for ten more minutes."""
        if not is_id(name):
            return False
        try:
            self.get_bytes(f"/api/packages/gcs/{quote(name, safe='')}")
        except NotFound:
            return False
        return True

    def supervisors(self, record: Record) -> list[Supervisor]:
        """There can be several if the submission id was used before."""
        filters = ("class_name = JobSupervisor", f"name = {SUPERVISOR}{record.submission_id}")
        return self._rows(_Rows[Supervisor], "actors", *filters)

    def machines(self) -> list[Machine]:
        return self._rows(_Rows[Machine], "nodes")

    def unfinished_tasks(self, job_id: str) -> list[Work]:
        return self._rows(_Rows[Work], "tasks", f"job_id = {job_id}", "state != FINISHED")

    def tasks_in(self, state: str) -> list[Work]:
        return self._rows(_Rows[Work], "tasks", f"state = {state}")

    def actors(self, job_id: str | None = None) -> list[Work]:
        own = [f"job_id = {job_id}"] if job_id else []
        return self._rows(_Rows[Work], "actors", *own, "state != DEAD")

    def placement_groups(self, job_id: str | None = None) -> list[PlacementGroup]:
        own = [f"creator_job_id = {job_id}"] if job_id else []
        return self._rows(_Rows[PlacementGroup], "placement_groups", *own, "state != REMOVED")

    def entrypoint_requests(self) -> dict[str, Resources]:
        """Returns requests by submission id. Only a job's supervisor has them, not its record."""
        filters = ("class_name = JobSupervisor", "state = PENDING_CREATION")
        return {
            actor.name.removeprefix(SUPERVISOR): actor.required_resources
            for actor in self._rows(_Rows[Work], "actors", *filters)
        }

    def task_counts(self, job_id: str) -> list[dict[str, int]]:
        """Returns, for each function, how many of its tasks are in each state."""
        reply = self.get("/api/v0/tasks/summarize", _filters(f"job_id = {job_id}"))
        summary = mapping(reply, "data", "result", "result", "node_id_to_summary", "cluster")
        return [mapping(each, "state_counts") for each in mapping(summary, "summary").values()]

    def detail(self, body: bytes) -> str:
        """Ray answers with a whole traceback, whose last sentence is the reason."""
        lines = body.decode(errors="replace").splitlines()
        return next((line for line in reversed(lines) if line.strip(". ")), "")

    def _rows(self, shape: type[_Rows[R]], kind: str, *filters: str) -> list[R]:
        query = {"detail": "true", "limit": MAX_ROWS, **_filters(*filters)}
        return self.shaped(
            shape, mapping(self.get(f"/api/v0/{kind}", query), "data", "result")
        ).result

    def _no_jobs_api(self) -> PlatformDown:
        return PlatformDown(
            f"{self.name} has no Ray Jobs API at its address. Set {self.url_setting} to the "
            "head node's dashboard, on port 8265 by default."
        )


def _filters(*filters: str) -> dict[str, Any]:
    columns = zip(*(each.split(" ", 2) for each in filters), strict=True)
    return dict(zip(("filter_keys", "filter_predicates", "filter_values"), columns, strict=False))


def _moment(milliseconds: int) -> datetime | None:
    return datetime.fromtimestamp(milliseconds / 1000, UTC) if milliseconds > 0 else None

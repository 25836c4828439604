"""Models the replies of Determined's master."""

# ruff: noqa: RUF012 (pydantic copies defaults)
from __future__ import annotations

from typing import Any

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from bot.platforms.http import Reply, Time
from knowledge.model import State

STORED_STATES = {
    State.SUCCEEDED: ("COMPLETED",),
    State.FAILED: ("ERROR",),
    State.CANCELLED: ("CANCELED",),
    State.PENDING: ("ACTIVE", "PAUSED"),
    State.RUNNING: ("ACTIVE", "STOPPING_COMPLETED", "STOPPING_CANCELED", "STOPPING_ERROR"),
}
"""Lists are filtered by these. Replies turn ACTIVE into QUEUED, PULLING, STARTING or RUNNING."""

_STATES = {
    "COMPLETED": State.SUCCEEDED,
    "ERROR": State.FAILED,
    **dict.fromkeys(("CANCELED", "DELETING", "DELETED", "DELETE_FAILED"), State.CANCELLED),
    **dict.fromkeys(("QUEUED", "PULLING", "STARTING", "PAUSED"), State.PENDING),
}


class _Reply(Reply):
    model_config = ConfigDict(alias_generator=to_camel)


class Run(_Reply):
    id: int
    state: str = "STATE_UNSPECIFIED"
    start_time: Time | None = None
    end_time: Time | None = None

    @property
    def phase(self) -> str:
        return self.state.removeprefix("STATE_")

    @property
    def job_state(self) -> State:
        return _STATES.get(self.phase, State.RUNNING)

    @property
    def attempt(self) -> str:
        """Continue keeps the id and resets every counter, so only the end tells runs apart."""
        return self.end_time.isoformat() if self.end_time and self.job_state.has_ended else "live"


class Experiment(Run):
    name: str = ""
    username: str = ""
    job_id: str = ""
    num_trials: int = 0
    progress: float = 0
    resource_pool: str = ""
    workspace_name: str | None = None
    searcher_type: str = ""
    unmanaged: bool = False
    config: dict[str, Any] = {}
    """This field is deprecated and may be empty, but a list has no other config."""

    @property
    def is_search(self) -> bool:
        return self.searcher_type != "single" or self.num_trials > 1


class Trial(Run):
    experiment_id: int
    restarts: int = 0
    checkpoint_count: int = 0
    total_batches_processed: int = 0
    task_id: str = ""
    task_ids: list[str] = []


class QueuePlace(_Reply):
    state: str = ""
    jobs_ahead: int = 0


class ExperimentReply(_Reply):
    experiment: Experiment
    config: dict[str, Any] = {}
    job_summary: QueuePlace | None = None


class TrialReply(_Reply):
    trial: Trial


class Queued(_Reply):
    job_id: str = ""
    summary: QueuePlace | None = None
    requested_slots: int = 0
    allocated_slots: int = 0


class QueueEntry(_Reply):
    full: Queued | None = None
    limited: Queued = Queued()


class Allocation(_Reply):
    allocation_id: str = ""
    exit_reason: str = ""
    status_code: int = 0

    @property
    def number(self) -> int:
        last = self.allocation_id.rpartition(".")[2]
        return int(last) if last.isdecimal() else 0


class Task(_Reply):
    task_id: str
    start_time: Time
    allocations: list[Allocation] = []


class TaskReply(_Reply):
    task: Task


class LogLine(_Reply):
    timestamp: Time
    log: str = ""
    rank_id: int | None = None
    allocation_id: str = ""


class MasterLine(_Reply):
    timestamp: Time
    level: str = ""
    message: str = ""


class MasterLogReply(_Reply):
    log_entry: MasterLine


class Device(_Reply):
    type: str = ""


class Slot(_Reply):
    device: Device = Device()
    enabled: bool = True
    container: Any = None


class Agent(_Reply):
    id: str
    enabled: bool = True
    draining: bool = False
    slots: dict[str, Slot] = {}


class Login(_Reply):
    token: str

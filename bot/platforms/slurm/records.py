"""A record is one run of one job, as the controller or accounting describes it."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from datetime import datetime
from signal import SIGINT, SIGKILL, SIGTERM

from bot.model import PROTECT
from bot.platforms.slurm.commands import Row
from bot.platforms.slurm.formats import gpus_in_gres, number, parse_time, resources, seconds
from knowledge.model import State

QUEUE_FIELDS = (
    *("JobID", "ArrayJobID", "ArrayTaskID", "UserName", "UserID", "State", "Reason", "exit_code"),
    *("DerivedEC", "RestartCnt", "SubmitTime", "StartTime", "EndTime", "TimeLimit", "Partition"),
    *("Account", "QOS", "NodeList", "tres-alloc", "tres-per-node", "MinCpus", "MinMemory"),
    *("PriorityLong", "Dependency", "BatchFlag", "Name", "WorkDir", "StdOut", "StdErr"),
    *("Requeue", "HetJobID", "mem-per-tres", "Comment"),
)
ACCOUNTING_FIELDS = (
    *("JobID", "JobIDRaw", "User", "UID", "State", "Reason", "ExitCode", "DerivedExitCode"),
    *("Submit", "Start", "End", "Timelimit", "Partition", "Account", "QOS", "NodeList"),
    *("ReqTRES", "AllocTRES", "TotalCPU", "AveCPU", "MaxRSS", "JobName", "WorkDir"),
)
OOM_SIGNAL = 125

_FAILED = "FAILED TIMEOUT OUT_OF_MEMORY NODE_FAIL PREEMPTED BOOT_FAIL DEADLINE LAUNCH_FAILED"
_PENDING = (
    "PENDING CONFIGURING REQUEUED REQUEUE_HOLD REQUEUE_FED RESV_DEL_HOLD SPECIAL_EXIT EXPEDITING"
)
_STATES = {
    "COMPLETED": State.SUCCEEDED,
    "CANCELLED": State.CANCELLED,
    "REVOKED": State.CANCELLED,
    **dict.fromkeys(_FAILED.split(), State.FAILED),
    **dict.fromkeys(_PENDING.split(), State.PENDING),
}


@dataclass(frozen=True)
class Exit:
    code: int = 0
    signal: int = 0

    def __str__(self) -> str:
        return f"{self.code}:{self.signal}"

    @classmethod
    def of(cls, text: str) -> Exit:
        """Accounting writes code:signal; squeue writes that or a raw wait status, by release."""
        code, colon, signal = text.partition(":")
        if colon:
            return cls(number(code), number(signal))
        status = number(text)
        return cls() if status > 0xFFFF else cls(status >> 8, status & 0x7F)

    @property
    def is_fault(self) -> bool:
        """Returns whether the program went wrong, rather than succeeded or was told to stop."""
        return bool(self.code) or self.signal not in (0, SIGINT, SIGKILL, SIGTERM)


@dataclass(frozen=True)
class Step:
    id: str
    """The id is what follows the dot, such as "0" or "batch"."""
    name: str
    slurm_state: str
    exit: Exit
    started_at: datetime | None
    ended_at: datetime | None
    nodes: str
    cpu_seconds: float
    peak_memory: str

    @property
    def state(self) -> State:
        return _STATES.get(self.slurm_state, State.RUNNING)


@dataclass(frozen=True)
class Record:
    number: str
    """This is Slurm's raw job id. Each task of an array has its own."""
    array: str
    task: str
    """This is one task's index, or the range of the tasks that never started."""
    name: str
    user: str
    uid: str
    slurm_state: str
    reason: str
    exit: Exit
    derived_exit: Exit
    submitted_at: datetime | None
    started_at: datetime | None
    ended_at: datetime | None
    time_limit: str
    partition: str
    account: str
    qos: str
    nodes: str
    tres: str
    folder: str
    is_batch: bool
    in_controller: bool = False
    in_accounting: bool = False
    limit_at: datetime | None = None
    """A running job reaches its time limit at this time. A suspension moves it."""
    restarts: int = 0
    priority: int = 0
    dependency: str = ""
    stdout: str = ""
    stderr: str = ""
    gpus_per_node: int = 0
    cpus_per_node: int = 0
    min_memory: str = ""
    memory_per_gpu: str = ""
    may_requeue: bool = False
    first_part: str = ""
    """In a heterogeneous job, this is the number of the part that runs the script."""
    parts: tuple[Record, ...] = ()
    """These are all the parts of its heterogeneous job, in order."""
    is_protected: bool = False
    has_history: bool = True
    """This is false without accounting, where a requeue leaves no trace of the submission."""
    canceller_uid: str = ""
    steps: tuple[Step, ...] = ()
    earlier: tuple[Record, ...] = ()
    """These are its earlier attempts, oldest first."""

    @property
    def id(self) -> str:
        return f"{self.array}_{self.task}" if self.task.isdecimal() else self.number

    @property
    def key(self) -> tuple[str, bool]:
        """The id alone is not unique: a range of tasks has the number of the array's last task."""
        return self.id, bool(self.array)

    @property
    def parent(self) -> str:
        """Returns the number of its array or heterogeneous job, or else its own."""
        return self.array or self.first_part or self.number

    @property
    def node_count(self) -> int:
        return max(number(resources(self.tres).get("node", "")), 1)

    @property
    def is_part(self) -> bool:
        return bool(self.first_part)

    @property
    def is_later_part(self) -> bool:
        return self.first_part not in ("", self.number)

    @property
    def parts_by_relevance(self) -> list[Record]:
        """Returns every part of its job, with those that failed or are blocked first."""
        parts = [replace(part, parts=self.parts) for part in self.parts] or [self]
        return sorted(
            parts,
            key=lambda part: (
                part.slurm_state == "FAILED" or part._own_state is not State.FAILED,
                not part.derived_exit.is_fault,
                part.reason in ("", "Priority", "Resources"),
            ),
        )

    @property
    def is_unstarted_range(self) -> bool:
        """Returns whether this is the record that an array's unstarted tasks share."""
        return self.number == self.array and not self.task.isdecimal()

    @property
    def killed_steps(self) -> list[Step]:
        return [step for step in self.steps if step.slurm_state == "OUT_OF_MEMORY"]

    @property
    def is_held(self) -> bool:
        return self.in_controller and self.priority == 0

    @property
    def state(self) -> State:
        state = self._own_state
        if state.has_ended and any(part._own_state is State.FAILED for part in self.parts):
            return State.FAILED
        return State.FAILED if state is State.SUCCEEDED and self._hides_a_failure else state

    @property
    def _own_state(self) -> State:
        return _STATES.get(self.slurm_state, State.RUNNING)

    @property
    def _hides_a_failure(self) -> bool:
        """A script exits 0 after its last `srun` failed, unless it was written to notice."""
        if not self.is_batch:
            return False
        parts = self.parts or (self,)
        steps = (step for part in parts for step in part.steps)
        work = [s for s in steps if s.id.isdecimal() and s.state is not State.CANCELLED]
        if not work or not all(step.state.has_ended for step in work):
            return any(part.derived_exit.is_fault for part in parts)
        last = max(work, key=lambda step: (str(step.ended_at), number(step.id)))
        # A step that spans several parts is recorded under each.
        return any(step.state is State.FAILED for step in work if step.id == last.id)


def from_queue(row: Row) -> Record:
    state = _STATES.get(row["State"], State.RUNNING)
    return Record(
        number=row["JobID"],
        array=row["ArrayJobID"] if row["ArrayTaskID"] else "",
        task=row["ArrayTaskID"],
        name=row["Name"],
        user=row["UserName"],
        uid=row["UserID"],
        slurm_state=row["State"],
        reason=row["Reason"],
        exit=Exit.of(row["exit_code"]),
        derived_exit=Exit.of(row["DerivedEC"]),
        submitted_at=parse_time(row["SubmitTime"]),
        # Until they have happened, the start and the end are forecasts.
        started_at=parse_time(row["StartTime"]) if row["NodeList"] else None,
        ended_at=parse_time(row["EndTime"]) if state.has_ended else None,
        limit_at=parse_time(row["EndTime"]) if seconds(row["TimeLimit"]) else None,
        time_limit=row["TimeLimit"],
        partition=row["Partition"],
        account=row["Account"],
        qos=row["QOS"],
        nodes=row["NodeList"],
        tres=row["tres-alloc"],
        folder=row["WorkDir"],
        is_batch=row["BatchFlag"] != "0",
        in_controller=True,
        restarts=number(row["RestartCnt"]),
        priority=number(row["PriorityLong"]),
        dependency=row["Dependency"],
        stdout=row["StdOut"],
        stderr=row["StdErr"],
        gpus_per_node=gpus_in_gres(row["tres-per-node"]),
        cpus_per_node=number(row["MinCpus"]),
        min_memory=row["MinMemory"],
        memory_per_gpu=row["mem-per-tres"],
        may_requeue=row["Requeue"] != "0",
        first_part=str(number(row["HetJobID"]) or ""),
        is_protected=PROTECT in row["Comment"].lower(),
    )


def from_accounting(row: Row, step_rows: list[Row]) -> Record:
    task = re.fullmatch(r"(\d+)_\[?([^\]]+)\]?", row["JobID"])
    state, _, canceller = row["State"].partition(" by ")
    steps = tuple(_step(step) for step in step_rows)
    return Record(
        number=row["JobIDRaw"],
        array=task[1] if task else "",
        task=task[2] if task else "",
        name=row["JobName"],
        user=row["User"],
        uid=row["UID"],
        slurm_state=state,
        # For a job that ran, accounting keeps why it once waited, which explains nothing.
        reason="" if row["NodeList"] else row["Reason"],
        exit=Exit.of(row["ExitCode"]),
        derived_exit=Exit.of(row["DerivedExitCode"]),
        submitted_at=parse_time(row["Submit"]),
        started_at=parse_time(row["Start"]) if row["NodeList"] else None,
        ended_at=parse_time(row["End"]),
        time_limit=row["Timelimit"],
        partition=row["Partition"],
        account=row["Account"],
        qos=row["QOS"],
        nodes=row["NodeList"],
        tres=row["AllocTRES"] or row["ReqTRES"],
        folder=row["WorkDir"],
        is_batch=any(step.id == "batch" for step in steps),
        in_accounting=True,
        restarts=number(row.get("Restarts", "")),
        first_part=str(number(row["JobID"])) if "+" in row["JobID"] else "",
        canceller_uid=canceller,
        steps=steps,
    )


def _step(row: Row) -> Step:
    state, _, canceller = row["State"].partition(" by ")
    exit = Exit.of(row["ExitCode"])
    # A step that crashed on a signal is recorded as cancelled.
    has_crashed = state == "CANCELLED" and not canceller and Exit(0, exit.signal).is_fault
    return Step(
        id=row["JobID"].rpartition(".")[2],
        name=row["JobName"],
        slurm_state="FAILED" if has_crashed else state,
        exit=exit,
        started_at=parse_time(row["Start"]),
        ended_at=parse_time(row["End"]),
        nodes=row["NodeList"],
        # TotalCPU misses processes that were killed; AveCPU is sampled while they run.
        cpu_seconds=max(seconds(row["TotalCPU"]) or 0, seconds(row["AveCPU"]) or 0),
        peak_memory=row["MaxRSS"],
    )

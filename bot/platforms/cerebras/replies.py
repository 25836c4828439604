"""Models the jobs that csctl prints. Protobuf's JSON omits every default, even the phase."""

from __future__ import annotations

import re
from typing import Any

from pydantic import AwareDatetime, BaseModel, ConfigDict, model_validator
from pydantic.alias_generators import to_camel

from knowledge.model import Fact, State

_STATES = {
    "RUNNING": State.RUNNING,
    "FAILING": State.RUNNING,
    "SUCCEEDED": State.SUCCEEDED,
    "FAILED": State.FAILED,
    "CANCELLED": State.CANCELLED,
}
_KEY_PREFIXES = {
    "worker": "wrk",
    "activation": "act",
    "weight": "wgt",
    "command": "cmd",
    "chief": "chf",
}


class _Message(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class Meta(_Message):
    name: str
    namespace: str = ""
    workflow: str = ""
    create_time: AwareDatetime | None = None
    labels: dict[str, str] = {}


class User(_Message):
    username: str = ""


class Spec(_Message):
    type: str = ""
    priority: str = ""
    user: User = User()


class Condition(_Message):
    type: str = ""
    message: str = ""


class ErrorReplica(_Message):
    name: str = ""
    node: str = ""
    message: str = ""
    log: str = ""
    exit_code: int = 0


class Pending(_Message):
    pending_reason: str = ""
    pending_details: str = ""


class Lock(_Message):
    job_pending_status: Pending = Pending()


class Status(_Message):
    phase: str = "CREATED"
    systems: tuple[str, ...] = ()
    execution_time: AwareDatetime | None = None
    completion_time: AwareDatetime | None = None
    conditions: tuple[Condition, ...] = ()
    error_replicas: tuple[ErrorReplica, ...] = ()
    lock: Lock = Lock()


class WsJob(_Message):
    meta: Meta
    spec: Spec = Spec()
    status: Status = Status()

    @property
    def state(self) -> State:
        return _STATES.get(self.status.phase, State.PENDING)

    @property
    def pending_reason(self) -> str:
        pending = self.status.lock.job_pending_status
        return ": ".join(filter(None, (pending.pending_reason, pending.pending_details)))

    def messages(self) -> list[str]:
        """Returns status lines. Only the last condition counts, as earlier waits are over."""
        lines = [f"{last.type}: {last.message}" for last in self.status.conditions[-1:]]
        if self.state is State.PENDING:
            return [*lines, self.pending_reason]
        return lines + [_line(replica) for replica in self.status.error_replicas]

    def facts(self) -> list[Fact]:
        facts = [Fact("phase", self.status.phase, "csctl", f"phase: {self.status.phase}")]
        for replica in self.status.error_replicas:
            role = "".join(re.findall(r"([a-z]+)-\d+$", replica.name))
            is_oom = re.search("OOMKilled|out of memory", replica.message)
            values = {
                "exit_code": str(replica.exit_code or ""),
                "node": replica.node,
                "oom_role": role if is_oom else "",
                "memory_key": self._memory_key(role) if is_oom else "",
                "memory_limit": "".join(re.findall(r"memory limit is (\w+)", replica.message)[:1]),
            }
            facts += [Fact(k, v, replica.name, _line(replica)) for k, v in values.items() if v]
        return facts

    def _memory_key(self, role: str) -> str:
        if role == "coordinator" and self.spec.type.lower() in ("compile", "execute"):
            return f"{self.spec.type.lower()}_crd_memory_gi"
        return f"{_KEY_PREFIXES[role]}_memory_gi" if role in _KEY_PREFIXES else ""


class JobList(_Message):
    items: tuple[WsJob, ...] = ()


def _line(replica: ErrorReplica) -> str:
    return f"{replica.name} exited with code {replica.exit_code}: {replica.message}"

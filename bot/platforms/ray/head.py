"""Finds what happened to the head pod. Ray loses its jobs with it, so only Kubernetes knows."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from bot.model import Job
from bot.platforms.kubernetes.objects import (
    Json,
    created_at,
    items,
    moment,
    number,
    reason_text,
    text,
)
from bot.platforms.kubernetes.pods import Container, Pod
from knowledge.model import Fact

RECENT = timedelta(hours=24)
NOTICED_WITHIN = timedelta(minutes=15)
"""Ray marks a job as failed only once the head is back."""
DRIVER_GIVES_UP = timedelta(seconds=90)
"""A driver on another node exits after a minute without the head."""
CLOCK_SKEW = timedelta(seconds=5)
FIRST_START = timedelta(minutes=2)


@dataclass(frozen=True)
class Head:
    pod: Pod
    cluster: Json

    def facts(self, job: Job, *, exited: bool) -> list[Fact]:
        """Reports a head that ran out of memory as the job ended. `exited` if Ray saw an exit."""
        killed_at, start, end = moment(self._end, "finishedAt"), job.submitted_at, job.ended_at
        if not (self._ran_out and killed_at and start and end):
            return []
        lag = DRIVER_GIVES_UP if exited else NOTICED_WITHIN
        if not max(start, end - lag) - CLOCK_SKEW <= killed_at <= end + CLOCK_SKEW:
            return []
        values = {"head_oom_killed": self.pod.name, "head_memory_limit": self._limit}
        source = f"pod {self.pod.name}"
        return [
            Fact(name, value, source, self._ending()) for name, value in values.items() if value
        ]

    def outage(self) -> str:
        """Describes the pod's current state, for when Ray does not answer."""
        if self._ray and self._ray.is_running:
            return self.restart() or f"Its head pod {self.pod.name} is running."
        if self._end:
            return self._ending() + self._advice
        why = (
            reason_text(self.pod.json.get("status", {}))
            or self.pod.obstacle
            or self.pod.preparation
        )
        return f"Its head pod {self.pod.name} is not running ({why})."

    def restart(self) -> str | None:
        """Describes any recent restart, which will have made Ray forget its jobs."""
        since = datetime.now(UTC) - RECENT
        ended_at = moment(self._end, "finishedAt")
        if ended_at and ended_at > since:
            return self._ending() + self._advice
        if self.pod.created_at > max(since, created_at(self.cluster) + FIRST_START):
            return f"The head pod was replaced by {self.pod.name} {_at(self.pod.created_at)}."
        return None

    @property
    def _ray(self) -> Container | None:
        first = items(self.pod.spec, "containers")[:1]
        return next((each for each in self.pod.containers if each.spec in first), None)

    @property
    def _end(self) -> Json:
        return (self._ray.end or self._ray.earlier_end) if self._ray else {}

    @property
    def _ran_out(self) -> bool:
        return self._end.get("reason") == "OOMKilled"

    @property
    def _limit(self) -> str:
        return text(self._ray.spec, "resources", "limits", "memory") if self._ray else ""

    @property
    def _advice(self) -> str:
        return " Ask an administrator to raise the head's memory limit." if self._ran_out else ""

    def _ending(self) -> str:
        subject = f"The head pod {self.pod.name}"
        when = _at(moment(self._end, "finishedAt"))
        if not self._ran_out:
            return f"{subject} ended with exit code {number(self._end, 'exitCode')} {when}."
        limit = f", limit {self._limit}" if self._limit else ""
        return f"{subject} ran out of memory (OOMKilled{limit}) {when}."


def _at(time: datetime | None) -> str:
    return f"on {time:%d %b at %H:%M} UTC" if time else "at an unknown time"

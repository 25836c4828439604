"""Reads what a pod and its containers are doing, and whether they are in trouble."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

from bot.platforms.kubernetes.objects import (
    ApiObject,
    Json,
    condition,
    earliest,
    items,
    latest,
    mapping,
    moment,
    number,
    reason_text,
    text,
)

SETTLED = timedelta(minutes=10)
"""The kubelet, too, forgets a container's crashes once it has run for this long."""

DEFAULT_CONTAINER = "kubectl.kubernetes.io/default-container"
STARTING = ("", "ContainerCreating", "PodInitializing")


@dataclass(frozen=True)
class Container:
    spec: Json
    status: Json
    is_init: bool

    @property
    def name(self) -> str:
        return text(self.status, "name")

    @property
    def restarts(self) -> int:
        return number(self.status, "restartCount")

    @property
    def waiting(self) -> Json:
        return mapping(self.status, "state", "waiting")

    @property
    def is_stuck(self) -> bool:
        return text(self.waiting, "reason") not in STARTING

    @property
    def is_running(self) -> bool:
        return "running" in mapping(self.status, "state")

    @property
    def end(self) -> Json:
        return mapping(self.status, "state", "terminated")

    @property
    def earlier_end(self) -> Json:
        return mapping(self.status, "lastState", "terminated")

    @property
    def started_at(self) -> datetime | None:
        runs = (mapping(self.status, "state", "running"), self.end, self.earlier_end)
        return latest(moment(run, "startedAt") for run in runs)

    @property
    def has_run(self) -> bool:
        return self.is_running or bool(self.end or self.earlier_end)

    @property
    def failures(self) -> list[Json]:
        """Returns its failed runs, newest first, apart from those that it has recovered from."""
        if self.is_running:
            looping = self.restarts > 1 and _is_recent(self.started_at)
            return [self.earlier_end] if looping and self._is_bad(self.earlier_end) else []
        if self.end and not self._is_bad(self.end):
            return []
        return [end for end in (self.end, self.earlier_end) if self._is_bad(end)]

    @property
    def ran_out_of_memory(self) -> bool:
        return any(end.get("reason") == "OOMKilled" for end in self.failures)

    def _is_bad(self, end: Json) -> bool:
        if end.get("reason") == "OOMKilled":  # This counts as a failure even with exit code 0.
            return True
        # The kubelet stops a sidecar once the main containers are done.
        is_sidecar = self.is_init and self.spec.get("restartPolicy") == "Always"
        return number(end, "exitCode") != 0 and not (is_sidecar and end == self.end)


@dataclass(frozen=True, eq=False)
class Pod(ApiObject):
    json: Json

    @property
    def node(self) -> str:
        return text(self.spec, "nodeName")

    @property
    def phase(self) -> str:
        return text(self.json, "status", "phase") or "Pending"

    @property
    def is_live(self) -> bool:
        return self.phase not in ("Succeeded", "Failed")

    @cached_property
    def containers(self) -> list[Container]:
        found = []
        for group in ("initContainer", "container"):
            specs = {text(spec, "name"): spec for spec in items(self.spec, f"{group}s")}
            for status in items(self.json, "status", f"{group}Statuses"):
                spec = specs.get(text(status, "name"), {})
                found.append(Container(spec, status, group == "initContainer"))
        return found

    @property
    def main_container(self) -> str:
        names = [text(container, "name") for container in items(self.spec, "containers")]
        chosen = text(self.json, "metadata", "annotations", DEFAULT_CONTAINER)
        return chosen if chosen in names else "".join(names[:1])

    @cached_property
    def has_started(self) -> bool:
        return self.phase != "Pending"

    @property
    def started_at(self) -> datetime | None:
        if any(container.restarts for container in self.containers):
            return moment(self.json, "status", "startTime")
        return earliest(each.started_at for each in self.containers if not each.is_init)

    @property
    def ended_at(self) -> datetime | None:
        changes = items(self.json, "status", "conditions")
        return latest(moment(each.end, "finishedAt") for each in self.containers) or latest(
            [*(moment(change, "lastTransitionTime") for change in changes), self.created_at]
        )

    @cached_property
    def failed_at(self) -> datetime | None:
        ends = [end for container in self.containers for end in container.failures]
        if ends or self.phase == "Failed" or self.disruption:
            return earliest(moment(end, "finishedAt") for end in ends) or self.ended_at
        return None

    @property
    def disruption(self) -> Json:
        """Returns the condition that says why the cluster, and not the job, ended the pod."""
        return condition(self.json, "DisruptionTarget")

    @property
    def is_evicted(self) -> bool:
        """Kubernetes, Kueue and Volcano each record an eviction in their own way."""
        reasons = [each.get("reason") for each in items(self.json, "status", "conditions")]
        marked = self.disruption or condition(self.json, "TerminationTarget")
        return bool(marked) or "Evict" in reasons

    @property
    def unscheduled(self) -> Json:
        return {} if self.node else condition(self.json, "PodScheduled", status="False")

    @property
    def is_troubled(self) -> bool:
        return bool(
            self.failed_at
            or self.phase in ("Pending", "Unknown")
            or any(container.is_stuck for container in self.containers)
            or (self.is_live and condition(self.json, "Ready", status="False"))
        )

    @property
    def obstacle(self) -> str:
        """Returns why the pod does not start, if its own status says so."""
        stuck = (container.waiting for container in self.containers if container.is_stuck)
        return reason_text(self.unscheduled or next(stuck, {}))

    @property
    def preparation(self) -> str:
        for container in self.containers:
            if container.is_init and container.is_running:
                return f"init container {container.name} is running"
        return "ContainerCreating" if self.node else "not yet scheduled"


def relevant_pods(pods: Sequence[Pod], *, failed: bool, succeeded: bool) -> list[Pod]:
    """Leaves out the pods whose failure the job recovered from. The first to fail comes first."""
    if succeeded:
        kept = [pod for pod in pods if pod.phase == "Succeeded"] or [
            pod for pod in pods if not pod.failed_at
        ]
    else:
        failures = [
            pod.failed_at for pod in pods if pod.phase == "Failed" and not _was_disrupted(pod)
        ]
        blamed = failed or (len(failures) > 1 and _is_recent(latest(failures)))
        newest = latest(pod.created_at for pod in pods)
        kept = [
            pod
            for pod in pods
            if (blamed and not _was_disrupted(pod)) or not _was_replaced(pod, newest)
        ]
    return sorted(kept, key=_relevance)


def _was_disrupted(pod: Pod) -> bool:
    return pod.disruption.get("reason") not in (None, "TerminationByKubelet")


def _was_replaced(pod: Pod, newest: datetime | None) -> bool:
    if not (pod.failed_at and newest) or (pod.is_live and not pod.disruption):
        return False
    since = moment(pod.disruption, "lastTransitionTime") or pod.failed_at
    return newest >= since and newest > pod.created_at


def _relevance(pod: Pod) -> tuple[int, datetime, str]:
    rank = 0 if pod.failed_at else 1 if pod.is_troubled else 2 if pod.is_live else 3
    return rank, pod.failed_at or pod.created_at, pod.name


def _is_recent(when: datetime | None) -> bool:
    return when is not None and datetime.now(UTC) - when < SETTLED

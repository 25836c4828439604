"""Selects the events that belong to a job and that still apply."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.platforms.kubernetes.kinds import JOB, POD
from bot.platforms.kubernetes.objects import (
    LONG_AGO,
    Json,
    created_at,
    earliest,
    latest,
    moment,
    text,
)
from bot.platforms.kubernetes.pods import Pod
from bot.platforms.kubernetes.workloads import Workload
from knowledge.model import State

SCHEDULING = {"FailedScheduling", "TriggeredScaleUp", "NotTriggerScaleUp"}
ENDING = {"Preempted", "Preempting", "Evicted", "Evict", "Killing", "TaintManagerEviction"}
OUTLASTS_A_START = ENDING | {"Unhealthy"}
NOISE = {"MissingClusterDNS", "DNSConfigForming"}
"""Some clusters report these for every pod, healthy or not."""


@dataclass(frozen=True)
class Event:
    type: str
    reason: str
    message: str
    kind: str
    name: str
    uid: str
    first: datetime
    last: datetime

    @classmethod
    def of(cls, json: Json) -> Event:
        first = moment(json, "firstTimestamp") or moment(json, "eventTime") or created_at(json)
        last = moment(json, "series", "lastObservedTime") or moment(json, "lastTimestamp") or first
        return cls(
            text(json, "type"),
            text(json, "reason"),
            " ".join(text(json, "message").split()),
            text(json, "involvedObject", "kind"),
            text(json, "involvedObject", "name"),
            text(json, "involvedObject", "uid"),
            first.replace(microsecond=0),
            last.replace(microsecond=0),
        )

    @property
    def subject(self) -> str:
        return f"{self.kind.lower()}/{self.name}"

    @property
    def line(self) -> str:
        return f"{self.type} {self.reason} {self.subject}: {self.message}"


class Events:
    """Indexes a namespace's events by their object's UID, since names can be reused."""

    def __init__(self, events: Iterable[Json]) -> None:
        self._by_uid: dict[str, list[Event]] = defaultdict(list)
        for event in sorted(map(Event.of, events), key=lambda event: event.last):
            if event.reason not in NOISE:
                self._by_uid[event.uid].append(event)

    def about(self, uid: str) -> list[Event]:
        return self._by_uid.get(uid, [])

    def of_pod(self, pod: Pod) -> list[Event]:
        if not pod.is_troubled:
            return []
        started = latest(container.started_at for container in pod.containers)
        return _still_applying(self.about(pod.uid), bool(pod.node), started)

    def of_claim(self, name: str, uid: str | None) -> list[Event]:
        """Without the right to read the claim, only its name is known."""
        subject = f"persistentvolumeclaim/{name}"
        histories = [self.about(uid)] if uid else list(self._by_uid.values())
        events = [event for each in histories for event in each if event.subject == subject]
        newest = max(events, key=lambda event: event.last, default=None)
        if not newest or newest.reason == "ProvisioningSucceeded":
            return []
        return [event for event in self.about(newest.uid) if event.type == "Warning"]

    def of_controllers(self, workload: Workload) -> list[Event]:
        """Returns warnings about the job and its child Jobs, unless a pod was created since."""
        known = workload.status.report.get("reason")
        if workload.kind is POD or known == "Suspended":
            return []
        events = [event for uid in self._controllers(workload) for event in self.about(uid)]
        made = [event.last for event in events if event.reason.startswith("SuccessfulCreate")]
        newest_pod = latest([*made, *(pod.created_at for pod in workload.pods)]) or LONG_AGO
        newest = {
            (event.uid, event.reason): event
            for event in events
            if event.type == "Warning" and event.last > newest_pod and event.reason != known
        }
        return list(newest.values())

    def of_deleted_pods(self, workload: Workload) -> list[Event]:
        """Returns the events of deleted pods, unless a later pod replaced them."""
        histories = self._deleted_pods(workload)
        births = [min(event.first for event in history) for history in histories]
        newest = latest([*births, *(pod.created_at for pod in workload.pods)]) or LONG_AGO
        found = []
        for birth, history in zip(births, histories, strict=True):
            ends = [event.first for event in history if event.reason in ENDING]
            replaced = newest > birth and newest >= min(ends, default=history[-1].last)
            if not replaced and (workload.state is State.FAILED or not workload.pods):
                placed = any(event.reason in ("Scheduled", "Started") for event in history)
                found += _still_applying(history, placed, None)
        return found

    def vanished(self, workload: Workload) -> dict[str, str | None]:
        """Returns the node of each pod that was deleted before any other pod failed."""
        first = earliest(pod.failed_at for pod in workload.pods)
        early = {
            event.uid: event.name
            for event in self.of_deleted_pods(workload)
            if first and event.reason in ENDING and event.first < first
        }
        return {name: self._node_of(uid) for uid, name in early.items()}

    def _node_of(self, uid: str) -> str | None:
        placed = (event.message for event in self.about(uid) if event.reason == "Scheduled")
        return next((message.rpartition(" to ")[2] for message in placed), None)

    def _controllers(self, workload: Workload) -> set[str]:
        uids = {workload.uid}
        uids |= {text(pod.controller, "uid") for pod in workload.pods}
        # A Job that a quota keeps from making any pod is known only by its name.
        children = workload.kind.child_jobs(workload.json)
        uids |= {each[0].uid for each in self._since(workload, "Job", children)}
        return uids - {""}

    def _deleted_pods(self, workload: Workload) -> list[list[Event]]:
        # Events last an hour, so the one that says which Job made the pod is often gone.
        histories = self._since(workload, "Pod", workload.kind.pod_names(workload.json))
        present = {pod.uid for pod in workload.pods}
        foreign = self._made_by_others(self._controllers(workload)) if workload.kind is JOB else ()
        return [
            each for each in histories if each[0].uid not in present and each[0].name not in foreign
        ]

    def _made_by_others(self, own: Collection[str]) -> set[str]:
        return {
            event.message.removeprefix("Created pod: ")
            for uid, history in self._by_uid.items()
            if uid not in own
            for event in history
            if event.reason == "SuccessfulCreate"
        }

    def _since(self, workload: Workload, kind: str, pattern: str) -> list[list[Event]]:
        """Returns the events of each object that has such a name and is no older than the job."""
        born, name = workload.created_at, re.compile(pattern)
        return [
            history
            for history in self._by_uid.values()
            if pattern and history[0].kind == kind and name.fullmatch(history[0].name)
            if all(event.first >= born for event in history)
        ]


def _still_applying(
    history: Sequence[Event], placed: bool, started: datetime | None
) -> list[Event]:
    """Drops warnings up to the pod's last progress, since a lasting fault is reported again."""
    steps = [event.last for event in history if event.reason in ("Pulled", "Started")]
    progress = latest([started, *steps]) or LONG_AGO
    kept = {}
    for event in history:
        if event.reason in SCHEDULING:
            if not placed:
                kept[event.reason] = event
        elif event.reason in OUTLASTS_A_START or (
            event.type == "Warning" and event.last > progress
        ):
            kept[event.line] = event
    return list(kept.values())

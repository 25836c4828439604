"""A workload as the Job that every platform shares."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from functools import cached_property

from bot.errors import PlatformError
from bot.model import PROTECT, Job, Owner
from bot.platforms.kubernetes import resources, traits
from bot.platforms.kubernetes.api import Api
from bot.platforms.kubernetes.events import Events
from bot.platforms.kubernetes.ids import id_of
from bot.platforms.kubernetes.kinds import JOB, POD
from bot.platforms.kubernetes.marks import QUEUE_LABEL, marks_of
from bot.platforms.kubernetes.objects import (
    Json,
    controller_of,
    created_at,
    earliest,
    items,
    labels_of,
    latest,
    mapping,
    moment,
    name_of,
    number,
    said,
    text,
    uid_of,
)
from bot.platforms.kubernetes.queues import Queues
from bot.platforms.kubernetes.workloads import Workload
from knowledge.model import State

MAX_OWNER = 254
MAX_WORDS = 30


class Summaries:
    """For one namespace, so that a list reads its events and queues at most once."""

    def __init__(self, api: Api, namespace: str, only: Workload | None = None) -> None:
        self.api = api
        self.namespace = namespace
        self.queues = Queues(api, namespace, only)

    def job(self, workload: Workload) -> Job:
        json, state = workload.json, workload.state
        owner, labels = owner_of(workload, self.api.settings.owner_keys), _labels(workload)
        return Job(
            platform=self.api.name,
            id=id_of(workload.kind, json),
            uid=uid_of(json),
            name=name_of(json),
            state=state,
            attempt=str(number(json, "status", workload.kind.restarts_key) + 1),
            owner=Owner(owner, verified=False) if owner else None,
            namespace=self.namespace,
            labels=labels,
            submitted_at=created_at(json),
            started_at=_started_at(workload),
            ended_at=ended_at(workload),
            gpus=_gpus(workload) or None,
            nodes=tuple(sorted({pod.node for pod in workload.pods} - {""})),
            progress=_progress(workload) if state is State.RUNNING else None,
            waiting_for=_brief(self._obstacle(workload)) if state is State.PENDING else None,
            family=traits.family_of(workload, labels),
            is_interactive=traits.is_interactive(workload, labels),
            setbacks=traits.setbacks_of(workload),
            is_part=workload.part_of is not None,
        )

    @cached_property
    def _warnings(self) -> Events:
        try:
            return Events(self.api.list("v1", "events", self.namespace, fields="type=Warning"))
        except PlatformError:
            return Events([])

    def _obstacle(self, workload: Workload) -> str:
        with suppress(PlatformError):
            if holds := self.queues.holds(workload):
                return said(holds[0][1])
        own = said(workload.standing.report)
        if own == "Suspended":
            queue = text(labels_of(workload.json), QUEUE_LABEL)
            return f"admission to the queue {queue}" if queue else own
        waiting = [pod for pod in workload.pods if not pod.has_started]
        if obstacles := [pod.obstacle for pod in waiting if pod.obstacle]:
            return obstacles[0]
        events = self._warnings.of_controllers(workload)
        events += [event for pod in waiting for event in self._warnings.of_pod(pod)]
        if failures := [event for event in events if event.reason.startswith("Failed")]:
            return f"{failures[-1].reason}: {failures[-1].message}"
        return waiting[0].preparation if waiting else own or "its pods to be created"


def owner_of(workload: Workload, keys: list[str]) -> str | None:
    for thing in (workload.json, *_templates(workload)):
        marks = marks_of(thing)
        for key in keys:
            account = text(marks, key).strip()
            if account and account.isprintable() and len(account) <= MAX_OWNER:
                return account
    return None


def is_protected(things: list[Json]) -> bool:
    """One mark is enough, whatever the others say."""
    return any(
        str(mapping(thing, "metadata", group).get(PROTECT, "false")).lower() != "false"
        for thing in things
        for group in ("labels", "annotations")
    )


def ended_at(workload: Workload) -> datetime | None:
    if not workload.state.has_ended:
        return None
    return workload.standing.ended_at or latest(
        [created_at(workload.json), *(pod.ended_at for pod in workload.pods)]
    )


def is_current(workload: Workload, since: datetime) -> bool:
    """An evicted pod can lack the time of its end, which its conditions then give."""
    conditions = items(workload.json, "status", "conditions")
    changes = (moment(each, "lastTransitionTime") for each in conditions)
    end = ended_at(workload)
    return end is None or any(time and time >= since for time in (end, *changes))


def _templates(workload: Workload) -> list[Json]:
    return [template for _, template in workload.kind.templates(workload.json)]


def _labels(workload: Workload) -> dict[str, str]:
    labels: Json = {}
    for thing in (*(pod.json for pod in workload.pods[:1]), *_templates(workload), workload.json):
        labels |= labels_of(thing)
    owner = controller_of(workload.json)
    labels |= {
        PROTECT: "true" if is_protected(workload.marked) else "",
        "jobdoctor/kind": workload.kind.word,
        "jobdoctor/owner-kind": text(owner, "kind"),
        "jobdoctor/owner-name": text(owner, "name"),
    }
    return {key: str(value) for key, value in labels.items() if value}


def _started_at(workload: Workload) -> datetime | None:
    if workload.state is State.PENDING:
        return None
    first = earliest(pod.started_at for pod in workload.pods)
    return first or moment(workload.json, "status", "startTime")


def _gpus(workload: Workload) -> int:
    return sum(
        count * resources.gpus(resources.requests(mapping(template, "spec")))
        for count, template in workload.kind.templates(workload.json)
    )


def _progress(workload: Workload) -> str | None:
    json, live = workload.json, [pod for pod in workload.pods if pod.is_live]
    running = sum(pod.has_started for pod in live)
    completions = number(json, "spec", "completions") if workload.kind is JOB else 0
    restarts = sum(container.restarts for pod in live for container in pod.containers)
    failed = sum(pod.phase == "Failed" for pod in workload.pods)
    parts = {
        f"{running} of {_counted(len(live), 'pod')} running": live and workload.kind is not POD,
        f"{number(json, 'status', 'succeeded')} of {completions} done": completions > 1,
        _counted(restarts, "restart"): restarts,
        f"{_counted(failed, 'pod')} failed": failed,
    }
    return ", ".join(part for part, applies in parts.items() if applies) or None


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _brief(words: str) -> str:
    # The scheduler adds what it thought about preemption, which is seldom the point.
    kept = words.partition(" preemption: ")[0].partition(" no new claims to")[0].split()
    return " ".join(kept[:MAX_WORDS]) + " …" * (len(kept) > MAX_WORDS)

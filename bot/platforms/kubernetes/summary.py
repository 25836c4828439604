"""Turns a workload into the Job model that every platform shares."""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import cached_property

from bot.errors import PlatformError
from bot.model import PROTECT, Job, Owner
from bot.model.wording import count
from bot.platforms.interactive import is_session_command
from bot.platforms.kubernetes import resources
from bot.platforms.kubernetes.api import Api
from bot.platforms.kubernetes.events import Events
from bot.platforms.kubernetes.ids import id_of
from bot.platforms.kubernetes.kinds import JOB, POD
from bot.platforms.kubernetes.labels import QUEUE_LABEL, with_annotations
from bot.platforms.kubernetes.objects import (
    Json,
    earliest,
    items,
    labels_of,
    latest,
    moment,
    number,
    reason_text,
    text,
)
from bot.platforms.kubernetes.pods import Pod, relevant_pods
from bot.platforms.kubernetes.queues import Queues
from bot.platforms.kubernetes.workloads import LEADER_WORKER_SET, Workload
from knowledge.model import State

MAX_OWNER = 254
MAX_WORDS = 30
FAMILY_LABELS = {
    "katib.kubeflow.org/experiment": "experiment",
    "workflows.argoproj.io/workflow": "workflow",
    LEADER_WORKER_SET: "leaderworkerset",
}
SESSION_LABELS = {
    "component": ("singleuser-server",),  # JupyterHub
    "app": ("jupyter", "jupyterlab", "notebook", "tensorboard", "code-server"),
    "app.kubernetes.io/name": ("jupyter", "jupyterlab", "notebook", "tensorboard", "code-server"),
}
KUBEFLOW_NOTEBOOK = "notebook-name"


class Summaries:
    """Covers one namespace, so that listing jobs reads its events and queues at most once."""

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
            uid=workload.uid,
            name=workload.name,
            state=state,
            attempt=str(number(json, "status", workload.kind.restarts_key) + 1),
            owner=Owner(owner, verified=False) if owner else None,
            namespace=self.namespace,
            labels=labels,
            submitted_at=workload.created_at,
            started_at=_started_at(workload),
            ended_at=ended_at(workload),
            gpus=sum(role.count * resources.gpus_of(role.spec) for role in workload.roles) or None,
            nodes=tuple(sorted({pod.node for pod in workload.pods} - {""})),
            progress=_progress(workload) if state is State.RUNNING else None,
            waiting_for=_brief(self._obstacle(workload)) if state is State.PENDING else None,
            family=_family(workload, labels),
            is_interactive=_is_interactive(workload, labels),
            setbacks=_setbacks(workload),
            restarts=_restarts(workload),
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
                return reason_text(holds[0][1])
        own = reason_text(workload.status.report)
        if own == "Suspended":
            queue = text(workload.labels, QUEUE_LABEL)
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
    for thing in (workload.json, *(role.template for role in workload.roles)):
        values = with_annotations(thing)
        for key in keys:
            account = text(values, key).strip()
            if account and account.isprintable() and len(account) <= MAX_OWNER:
                return account
    return None


def ended_at(workload: Workload) -> datetime | None:
    if not workload.state.has_ended:
        return None
    return workload.status.ended_at or latest(
        [workload.created_at, *(pod.ended_at for pod in workload.pods)]
    )


def is_current(workload: Workload, since: datetime) -> bool:
    """Conditions count too, because an evicted pod can lack an end time."""
    conditions = items(workload.json, "status", "conditions")
    changes = (moment(each, "lastTransitionTime") for each in conditions)
    end = ended_at(workload)
    return end is None or any(time and time >= since for time in (end, *changes))


def _labels(workload: Workload) -> dict[str, str]:
    labels: Json = {}
    templates = [role.template for role in workload.roles]
    for thing in (*(pod.json for pod in workload.pods[:1]), *templates, workload.json):
        labels |= labels_of(thing)
    labels |= {
        PROTECT: "true" if workload.is_protected else "",
        "jobdoctor/kind": workload.kind.word,
        "jobdoctor/owner-kind": text(workload.controller, "kind"),
        "jobdoctor/owner-name": text(workload.controller, "name"),
    }
    return {key: str(value) for key, value in labels.items() if value}


def _started_at(workload: Workload) -> datetime | None:
    if workload.state is State.PENDING:
        return None
    first = earliest(pod.started_at for pod in workload.pods)
    return first or moment(workload.json, "status", "startTime")


def _progress(workload: Workload) -> str | None:
    json, live = workload.json, [pod for pod in workload.pods if pod.is_live]
    running = sum(pod.has_started for pod in live)
    completions = number(json, "spec", "completions") if workload.kind is JOB else 0
    restarts = sum(container.restarts for pod in live for container in pod.containers)
    failed = sum(pod.phase == "Failed" for pod in workload.pods)
    parts = {
        f"{running:,} of {count(len(live), 'pod')} running": live and workload.kind is not POD,
        f"{number(json, 'status', 'succeeded')} of {completions} done": completions > 1,
        count(restarts, "restart"): restarts,
        f"{count(failed, 'pod')} failed": failed,
    }
    return ", ".join(part for part, applies in parts.items() if applies) or None


def _brief(words: str) -> str:
    # The scheduler adds what it thought about preemption, which is seldom the point.
    kept = words.partition(" preemption: ")[0].partition(" no new claims to")[0].split()
    return " ".join(kept[:MAX_WORDS]) + " …" * (len(kept) > MAX_WORDS)


def _family(workload: Workload, labels: Mapping[str, str]) -> str | None:
    namespace, owner = workload.namespace, workload.controller
    for label, word in FAMILY_LABELS.items():
        if label in labels:
            return f"{namespace}/{word}/{labels[label]}"
    if owner.get("kind") == "CronJob" or (owner and workload.kind is POD):
        return f"{namespace}/{text(owner, 'kind').lower()}/{text(owner, 'name')}"
    return None


def _is_interactive(workload: Workload, labels: Mapping[str, str]) -> bool:
    if KUBEFLOW_NOTEBOOK in labels or any(labels.get(k) in v for k, v in SESSION_LABELS.items()):
        return True
    mains = [main for role in workload.roles for main in items(role.spec, "containers")[:1]]
    if workload.kind is POD and any(main.get("stdin") and main.get("tty") for main in mains):
        return True
    # Every role must be one, since a launcher's workers often only sleep.
    return bool(mains) and all(is_session_command(_command(main)) for main in mains)


def _setbacks(workload: Workload) -> int:
    if workload.state is State.SUCCEEDED:
        pods = relevant_pods(workload.pods, failed=False, succeeded=True)
        return sum(container.ran_out_of_memory for pod in pods for container in pod.containers)
    restarts = sum(container.restarts for pod in workload.pods for container in pod.containers)
    # The job's own count includes pods that have been deleted.
    down = max(number(workload.json, "status", "failed"), sum(map(_is_down, workload.pods)))
    return restarts + down


def _restarts(workload: Workload) -> int:
    """The pods of one job fail together, so their restarts are not added up."""
    in_place = (container.restarts for pod in workload.pods for container in pod.containers)
    at_once = max(number(workload.spec, "parallelism"), 1)
    replaced = math.ceil(number(workload.json, "status", "failed") / at_once)
    return max(in_place, default=0) + replaced


def _is_down(pod: Pod) -> bool:
    has_crashed = any(each.failures and not each.is_running for each in pod.containers)
    return pod.phase == "Failed" or bool(pod.disruption) or has_crashed


def _command(container: Json) -> str:
    parts = (container.get("command"), container.get("args"))
    return " ".join(str(word) for part in parts if isinstance(part, list) for word in part)

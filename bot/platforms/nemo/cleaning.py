"""Deletes NemoTrainingJobs that keep a volume after their job ended. In doubt, it leaves them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property

from bot.errors import NotAllowed, Refusal
from bot.model import Job, Plan, Progress, Target, spec_hash
from bot.model.wording import count, duration
from bot.platforms.kubernetes import cleaning, pod_logs, resources
from bot.platforms.kubernetes.labels import is_protected
from bot.platforms.kubernetes.objects import (
    Json,
    created_at,
    items,
    name_of,
    owner_uids,
    text,
    uid_of,
    version_of,
)
from bot.platforms.kubernetes.platform import Kubernetes
from bot.platforms.kubernetes.pods import Pod
from bot.platforms.nemo.cluster import CLAIMS, TRAINING_JOBS, belongs, full_quotas
from bot.platforms.nemo.job_status import JobStatus
from bot.platforms.nemo.replies import Customization
from knowledge.model import Log

GRACE = timedelta(minutes=10)
"""An ended job may keep its volume this long while volumes are short."""

Lookup = Callable[[datetime], Mapping[str, Customization]]
"""Given when the oldest NemoTrainingJob was made, it returns Customizer's jobs by lower-case id."""


def stale(
    host: Kubernetes, platform: str, look_up: Lookup, older_than: timedelta, recheck: bool
) -> list[Target]:
    listed = {name: host.api.list_if_offered(*TRAINING_JOBS, name) for name in host.namespaces}
    if all(objects is None for objects in listed.values()):
        raise NotAllowed(
            f"I cannot list nemotrainingjobs on {host.name}, so {platform} was left out. "
            f"Check the bot's Role there, and `platforms.{host.name}.namespaces`."
        )
    every = [each for objects in listed.values() for each in objects or []]
    jobs = look_up(min(map(created_at, every))) if every else {}
    names = [name_of(each) for each in every]
    targets = []
    for name, objects in listed.items():
        namespace = _Namespace(host, name)
        for thing in objects or []:
            found = jobs.get(name_of(thing))
            if found is None or names.count(name_of(thing)) > 1:
                continue
            status = JobStatus(found)
            job = status.as_job(platform)
            if not job.ended_at:
                continue
            age = datetime.now(UTC) - job.ended_at
            # The first deletion ends the shortage, which must not undo the rest of an approval.
            is_due = age >= older_than or (age >= GRACE and (recheck or namespace.lacks_volumes))
            if is_due and (plan := namespace.plan(thing, job, status)):
                why = ", and volumes are short" * (age < older_than)
                reason = f"{job.state} {duration(age)} ago{why}"
                targets.append(Target(job, replace(plan, reason=reason)))
    return targets


def clean(host: Kubernetes, platform: str, found: Customization, approved: Plan) -> None:
    status, path = JobStatus(found), _path(approved)
    job, thing = status.as_job(platform), host.api.get(*path)
    now = thing and _Namespace(host, path[2]).plan(thing, job, status)
    if not thing or not now or now.spec_hash != approved.spec_hash:
        raise Refusal(f"{job.address} has changed since it was listed, so I left it.")
    host.api.delete(*path, uid=approved.handles["uid"], resource_version=version_of(thing))


def logs_of_pods(host: Kubernetes, plan: Plan) -> list[Log]:
    pods = map(Pod, host.api.list("v1", "pods", plan.handles["namespace"]))
    planned = [pod for pod in pods if plan.handles.get(f"pods/{pod.name}") == pod.uid]
    return pod_logs.deleted_with(host.api, planned)


def progress(host: Kubernetes, job: Job, approved: Plan) -> Progress | None:
    path = _path(approved)
    seen = cleaning.progress(host.api, path, replace(job, uid=approved.handles["uid"]), approved)
    if seen is None or seen.is_complete:
        return seen
    kept = [
        f"PVC {name_of(claim)}"
        for claim in host.api.list("v1", CLAIMS, path[2])
        if approved.handles.get(f"{CLAIMS}/{name_of(claim)}") == uid_of(claim)
        if not text(claim, "metadata", "deletionTimestamp")
    ]
    if not kept:
        return seen
    more = f"Nothing has begun to delete {', '.join(kept)}, so an administrator may have to."
    return Progress(False, f"{seen.words} {more}")


class _Namespace:
    def __init__(self, host: Kubernetes, name: str) -> None:
        self._host = host
        self._name = name

    def plan(self, thing: Json, job: Job, status: JobStatus) -> Plan | None:
        if not job.state.has_ended or job.is_protected:
            return None
        pods = [pod for pod in self._pods if _belongs_to_job(pod.json, thing, job)]
        owners = {uid_of(thing), *(pod.uid for pod in pods)}
        claims = [c for c in self._claims if belongs(c, job) or owners & owner_uids(c)]
        if (
            not claims
            or text(thing, "metadata", "deletionTimestamp")
            or is_protected([thing, *claims, *(pod.json for pod in pods)])
            or any(self._is_shared(claim, pods, job) for claim in claims)
        ):
            return None
        handles = {"namespace": self._name, "name": name_of(thing), "uid": uid_of(thing)}
        handles |= {f"pods/{pod.name}": pod.uid for pod in pods}
        handles |= {f"{CLAIMS}/{name_of(claim)}": uid_of(claim) for claim in claims}
        warning = _warning(status, pods)
        return Plan(
            spec_hash([uid_of(thing), job.state, warning, sorted(map(uid_of, claims))]),
            loses_log=True,
            holds=(*map(_claim_held, claims), *_pods_held(pods)),
            warning=warning,
            handles=handles,
        )

    @cached_property
    def lacks_volumes(self) -> bool:
        waits = (text(pod.unscheduled, "message") for pod in self._pods)
        is_awaited = any("unbound immediate PersistentVolumeClaims" in why for why in waits)
        return is_awaited or any(full_quotas(self._host, self._name))

    def _is_shared(self, claim: Json, own: list[Pod], job: Job) -> bool:
        """The model cache counts as shared, even while no pod mounts it."""
        name = name_of(claim)
        if job.id.lower() not in name and ("model" in name or "cache" in name):
            return True
        return any(
            text(volume, "persistentVolumeClaim", "claimName") == name
            for pod in self._pods
            if pod.uid not in {each.uid for each in own}
            for volume in items(pod.spec, "volumes")
        )

    @cached_property
    def _pods(self) -> list[Pod]:
        return [Pod(pod) for pod in self._host.api.list("v1", "pods", self._name)]

    @cached_property
    def _claims(self) -> list[Json]:
        return self._host.api.list("v1", CLAIMS, self._name)


def _belongs_to_job(pod: Json, thing: Json, job: Job) -> bool:
    """A pod with no owner reference was made by a person, so its name proves nothing."""
    return uid_of(thing) in owner_uids(pod) or bool(owner_uids(pod) and belongs(pod, job))


def _path(plan: Plan) -> tuple[str, str, str, str]:
    return *TRAINING_JOBS, plan.handles["namespace"], plan.handles["name"]


def _warning(status: JobStatus, pods: list[Pod]) -> str | None:
    at_risk = "its volume may hold the only copy of the weights."
    sentences = []
    if status.has_unsaved_weights:
        sentences.append(f"Its model was trained but not uploaded, so {at_risk}")
    elif status.has_unsaved_weights is None:
        sentences.append(f"Its status does not say how far it got, so {at_risk}")
    if any(pod.is_live and pod.node for pod in pods):
        sentences.append("Some of its pods are still running.")
    return " ".join(sentences) or None


def _claim_held(claim: Json) -> str:
    size = text(claim, "spec", "resources", "requests", "storage")
    return f"PVC {name_of(claim)} ({size})" if size else f"PVC {name_of(claim)}"


def _pods_held(pods: list[Pod]) -> list[str]:
    gpus = sum(resources.gpus(resources.requests(p.spec)) for p in pods if p.is_live and p.node)
    return [count(len(pods), "pod") + f" with {count(gpus, 'GPU')}" * bool(gpus)] if pods else []

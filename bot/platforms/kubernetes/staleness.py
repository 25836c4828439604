"""Decides which workloads may be offered for deletion. When in doubt, it offers none."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

from bot.model.wording import duration
from bot.platforms.kubernetes import labels, queues, resources, workloads
from bot.platforms.kubernetes.api import Api
from bot.platforms.kubernetes.events import Events
from bot.platforms.kubernetes.kinds import POD, RAY_JOB
from bot.platforms.kubernetes.objects import (
    Json,
    dig,
    items,
    mapping,
    name_of,
    number,
    owner_uids,
    text,
    uid_of,
)
from bot.platforms.kubernetes.pods import Pod
from bot.platforms.kubernetes.summary import ended_at
from bot.platforms.kubernetes.workloads import Workload
from knowledge.model import State

WINDING_DOWN = timedelta(minutes=10)
"""An operator gets this long to stop the workers of a failed job by itself."""
NO_SUCH_IMAGE = re.compile(r"(?<!host): not found$|manifest unknown|code = NotFound")
NO_SUCH_SETTINGS = re.compile(r'(secret|configmap) "[^"]+" not found')


@dataclass(frozen=True)
class Verdict:
    reason: str
    grounds: str
    """This is the part of the reason that does not change as time passes."""
    warning: str | None = None


class Namespace:
    """Reads each kind of object at most once, and only if a verdict needs it."""

    def __init__(self, api: Api, name: str) -> None:
        self.api = api
        self.name = name
        self.workloads = workloads.in_namespace(api, name)

    def verdict(self, workload: Workload, older_than: timedelta) -> Verdict | None:
        if not _stands_alone(workload) or workload.is_protected:
            return None
        end = ended_at(workload)
        found = _ended(workload, end, older_than) if end else self._stuck(workload, older_than)
        return found if found and not self._is_needed(workload) else None

    def claims_of(self, workload: Workload) -> list[Json] | None:
        """Returns the claims that would be deleted with it, or None if they may not be listed."""
        owners = {workload.uid}
        for pod in own_pods(workload):
            owners |= {pod.uid, text(pod.controller, "uid")}
        owners |= {uid_of(child) for child in self._children(workload)}
        if self._claims is None:
            return None
        return [claim for claim in self._claims if owner_uids(claim) & owners]

    def _children(self, workload: Workload) -> list[Json]:
        """Returns a TrainJob's JobSet, which can own claims but is not any pod's controller."""
        if workload.kind.word != "trainjob":
            return []
        return [each for each in self._jobsets if workload.uid in owner_uids(each)]

    def _stuck(self, workload: Workload, older_than: timedelta) -> Verdict | None:
        json, pods = workload.json, workload.pods
        has_run = workload.has_logs or number(json, "status", "succeeded")
        if workload.state is not State.PENDING or has_run or workload.kind.is_suspended(json):
            return None
        # A job that a queue has just let in is old, but its trouble is not.
        began = workload.resumed_at or workload.created_at
        age = datetime.now(UTC) - max([began, *(pod.created_at for pod in pods)])
        if age < older_than or not (found := self._obstacle(workload)):
            return None
        why, warning = found
        return Verdict(f"has not started in {duration(age)}, because {why}", why, warning)

    def _obstacle(self, workload: Workload) -> tuple[str, str | None] | None:
        for waiting in (each.waiting for pod in workload.pods for each in pod.containers):
            reason, message = text(waiting, "reason"), text(waiting, "message")
            if reason == "InvalidImageName":
                return "its image name is not valid", None
            if reason in ("ErrImagePull", "ImagePullBackOff") and NO_SUCH_IMAGE.search(message):
                return "its image does not exist", "It would start if someone pushed the image."
            if reason == "CreateContainerConfigError" and NO_SUCH_SETTINGS.search(message):
                return "a Secret or ConfigMap is missing", "It would start if someone created that."
        if unplaced := [pod.spec for pod in workload.pods if pod.unscheduled]:
            fit = {f.name: f.value for f in resources.fit(unplaced, self._nodes, together=False)}
            # With none at all of a resource, its nodes may only be down or scaled to zero.
            if fit.get("fits_a_node") == "no" and not re.search(r"(^| )0 ", fit["largest_node"]):
                return "no node is big enough", "It would start if a bigger node joined."
        events = [] if workload.pods else self._events.of_controllers(workload)
        if any(resources.exceeds_whole_quota(event.message) for event in events):
            return (
                "it asks for more than the whole quota",
                "It would start if the quota were raised.",
            )
        return None

    def _is_needed(self, workload: Workload) -> bool:
        live = [
            each for each in self.workloads if not each.state.has_ended and each is not workload
        ]
        # A retry can use a Secret or a Service that would be deleted with the original.
        retried = self._ancestors_of(live)
        clusters = {v for each in live for v in mapping(each.spec, "clusterSelector").values()}
        if workload.name in retried or _own_ray_cluster(workload) in clusters:
            return True
        if workload.was_cancelled and self._is_queued_again(workload):
            return True
        if not (claims := self.claims_of(workload)):
            return False
        own = {pod.uid for pod in workload.pods}
        users = [pod.spec for pod in self._pods if pod.is_live and pod.uid not in own]
        users += [role.spec for each in live for role in each.roles]
        users += [each.spec for each in live]
        mounted = {
            text(volume, "persistentVolumeClaim", "claimName") or text(volume, "volumeClaimName")
            for spec in users
            for volume in items(spec, "volumes")
        }
        return labels.is_protected(claims) or any(name_of(claim) in mounted for claim in claims)

    def _ancestors_of(self, live: list[Workload]) -> set[str]:
        def origins(retries: Iterable[Workload]) -> set[str]:
            return {text(labels.with_annotations(each.json), labels.RETRY_OF) for each in retries}

        names = origins(live)
        while more := origins(w for w in self.workloads if w.name in names) - names:
            names |= more
        return names

    def _is_queued_again(self, workload: Workload) -> bool:
        if workload.kind is POD:
            return False
        if admission := queues.admission_of(self.api, workload):
            return dig(admission[1], "spec", "active") is not False
        return labels.QUEUE_LABEL in workload.labels

    @cached_property
    def _claims(self) -> list[Json] | None:
        return self.api.list_if_offered("v1", "persistentvolumeclaims", self.name)

    @cached_property
    def _jobsets(self) -> list[Json]:
        return self.api.list_if_offered("jobset.x-k8s.io/v1alpha2", "jobsets", self.name) or []

    @cached_property
    def _pods(self) -> list[Pod]:
        return [Pod(pod) for pod in self.api.list("v1", "pods", self.name)]

    @cached_property
    def _nodes(self) -> list[Json]:
        return self.api.list_if_offered("v1", "nodes", None) or []

    @cached_property
    def _events(self) -> Events:
        return Events(self.api.list_if_offered("v1", "events", self.name) or [])


def own_pods(workload: Workload) -> list[Pod]:
    """A pod that merely carries the job's label is not deleted with it."""
    return [pod for pod in workload.pods if workload.kind is POD or pod.controller]


def held_gpus(workload: Workload) -> int:
    placed = [pod for pod in own_pods(workload) if pod.is_live and pod.node]
    return sum(resources.gpus_of(pod.spec) for pod in placed)


def _ended(workload: Workload, end: datetime, older_than: timedelta) -> Verdict | None:
    age, state = datetime.now(UTC) - end, workload.state
    holds_gpus = state is State.FAILED and held_gpus(workload)
    if age < (min(older_than, WINDING_DOWN) if holds_gpus else older_than):
        return None
    reason = f"{state} {duration(age)} ago" + ", and still holds GPUs" * bool(holds_gpus)
    warning = None
    if any(pod.is_live for pod in own_pods(workload)):
        if workload.kind is RAY_JOB:
            warning = "Its Ray cluster is still up, and may be running other work."
        elif state is not State.FAILED:
            warning = "Some of its pods are still running."
    return Verdict(reason, f"{state} {end.isoformat()}", warning)


def _stands_alone(workload: Workload) -> bool:
    """Excludes jobs of deployment tools, which would create a deleted job and run it again."""
    is_deployed = any(
        re.fullmatch(labels.DEPLOYMENT_TOOLS, key) for key in labels.with_annotations(workload.json)
    )
    return not (is_deployed or owner_uids(workload.json) or workload.is_leaving)


def _own_ray_cluster(workload: Workload) -> str | None:
    is_shared = mapping(workload.spec, "clusterSelector")
    return None if is_shared else text(workload.json, "status", "rayClusterName") or None

"""Finds workloads of any kind, together with their pods."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from bot.errors import NotAllowed
from bot.platforms.kubernetes import labels
from bot.platforms.kubernetes.api import Api, Place
from bot.platforms.kubernetes.kinds import JOB, KINDS, POD, Kind, Role, kind_of
from bot.platforms.kubernetes.objects import (
    ApiObject,
    Json,
    condition,
    controller_of,
    created_at,
    labels_of,
    moment,
    namespace_of,
    number,
    text,
    uid_of,
)
from bot.platforms.kubernetes.pods import Pod
from bot.platforms.kubernetes.status import Status
from knowledge.model import State

MAX_DEPTH = 4
"""The longest chain of owners is Pod, Job, JobSet, TrainJob. The limit also ends any cycle."""
LEADER_WORKER_SET = "leaderworkerset.sigs.k8s.io/name"
POD_GROUP = "kueue.x-k8s.io/pod-group-name"
SERVICES = {"RayCluster", "VirtualMachineInstance", "EphemeralRunner", "Runner", "Build", "Node"}
"""The pods of these controllers can end, but they are not training jobs."""

Found = tuple[Kind, Json]
Label = tuple[str, str]
OWNED_BY = "owned by"
"""This is a made-up label, whose value is the UID of a pod's controller."""


@dataclass(frozen=True)
class Workload(ApiObject):
    kind: Kind
    json: Json
    pods: tuple[Pod, ...]

    @cached_property
    def status(self) -> Status:
        if self.was_cancelled:
            return Status(State.CANCELLED, {}, labels.cancelled_at(self.json))
        if self.deleted_at:
            return Status(State.CANCELLED, {}, self.deleted_at)
        return self.kind.status(self.json)

    @cached_property
    def deleted_at(self) -> datetime | None:
        """Returns when a person deleted it unfinished. Controllers and evictions do not count."""
        due = moment(self.json, "metadata", "deletionTimestamp")
        if not due or self.controller or Pod(self.json).is_evicted:
            return None
        asked = due - timedelta(seconds=number(self.json, "metadata", "deletionGracePeriodSeconds"))
        own = self.kind.status(self.json)
        # A deleted pod fails on its way out.
        is_killed = own.state is State.FAILED and own.ended_at and own.ended_at >= asked
        has_ended = own.state and own.state.has_ended
        return asked if not has_ended or (self.kind is POD and is_killed) else None

    @cached_property
    def was_cancelled(self) -> bool:
        """Returns whether the bot cancelled it and it has really stopped."""
        if not labels.cancelled_at(self.json):
            return False
        state = self.kind.status(self.json).state
        if self.kind is POD:
            return state is State.FAILED
        has_stopped = all(pod.is_leaving for pod in self.pods if pod.is_live)
        return has_stopped and self.kind.is_suspended(self.json) and not (state and state.has_ended)

    @property
    def place(self) -> Place:
        return self.kind.version, self.kind.plural, self.namespace, self.name

    @property
    def roles(self) -> list[Role]:
        return self.kind.roles(self.json)

    @property
    def part_of(self) -> str | None:
        """Names what this is one part of, if anything. A CronJob's Job counts as a whole."""
        if self.controller and self.controller.get("kind") != "CronJob":
            return f"the {text(self.controller, 'kind')} {text(self.controller, 'name')}"
        group = self.kind is POD and self.labels.get(POD_GROUP)
        return f"the pod group {group}" if group else None

    @property
    def is_protected(self) -> bool:
        templates = [role.template for role in self.roles]
        return labels.is_protected([self.json, *templates, *(pod.json for pod in self.pods)])

    @property
    def has_logs(self) -> bool:
        return any(container.has_run for pod in self.pods for container in pod.containers)

    @property
    def resumed_at(self) -> datetime | None:
        return moment(condition(self.json, "Suspended", status="False"), "lastTransitionTime")

    @cached_property
    def state(self) -> State:
        if self.status.state:
            return self.status.state
        if live := [pod for pod in self.pods if pod.is_live]:
            return State.RUNNING if any(pod.has_started for pod in live) else State.PENDING
        has_failed_pod = any(pod.phase == "Failed" for pod in self.pods)
        if has_failed_pod and self.kind.roles_key and not self.json.get("status"):
            return State.FAILED  # No operator reports on it, so none will start it again.
        between_pods = self.pods or number(self.json, "status", "succeeded")
        return State.RUNNING if between_pods else State.PENDING


def as_served(api: Api, kind: Kind, namespace: str, name: str) -> Kind:
    """Returns the version of this kind in which the cluster has an object of this name."""
    versions = [each for each in KINDS if each.word == kind.word]
    for each in versions if len(versions) > 1 else ():
        if api.list_if_offered(each.version, each.plural, namespace, "", f"metadata.name={name}"):
            return each
    return kind


def named(api: Api, namespace: str, name: str, kind: Kind | None) -> list[Workload]:
    """Returns the workloads that have this name, or that own an object with this name."""
    if kind:
        kind = as_served(api, kind, namespace, name)
        one = api.get(kind.version, kind.plural, namespace, name)
        found = [(kind, one)] if one else []
    else:
        found = _each_once(_of_every_kind(api, namespace, f"metadata.name={name}"))
    tops = {uid_of(json): (kind, json) for kind, json in (_top_owner(api, each) for each in found)}
    return [with_pods(api, kind, json) for kind, json in tops.values()]


def in_namespace(api: Api, namespace: str) -> list[Workload]:
    by_kind = _of_every_kind(api, namespace)
    found, pods = _each_once(by_kind), by_kind[POD]
    by_label: dict[Label, list[Json]] = defaultdict(list)
    for pod in pods:
        for label in (_owner_label(pod), *labels_of(pod).items()):
            by_label[label].append(pod)
    uids = {uid_of(json) for _, json in found}

    def stands_for_itself(kind: Kind, json: Json) -> bool:
        owner = controller_of(json)
        if not owner or kind is not POD:
            return not owner or owner.get("uid") not in uids
        # If its owner's kind is listed, the owner represents it, or has just been deleted.
        return not any(each.is_meant_by(owner) for each in by_kind) and _is_batch_work(json)

    return [
        _assembled(kind, json, lambda label: by_label.get(label, []))
        for kind, json in found
        if stands_for_itself(kind, json)
    ]


def _is_batch_work(pod: Json) -> bool:
    """A service's pod always restarts. So does a LeaderWorkerSet's, but it has no choice."""
    if LEADER_WORKER_SET in labels_of(pod):
        return True
    can_end = text(pod, "spec", "restartPolicy") in ("Never", "OnFailure")
    return can_end and controller_of(pod).get("kind") not in SERVICES


def _of_every_kind(api: Api, namespace: str, fields: str = "") -> dict[Kind, list[Json]]:
    """Leaves out the kinds that are not installed, or that the bot may not read."""

    def listed(kind: Kind) -> list[Json] | None:
        read = api.list if kind in (JOB, POD) else api.list_if_offered
        return read(kind.version, kind.plural, namespace, "", fields)

    # Jobs go first and alone, so that a refusal is never remembered as a kind's absence.
    found = {JOB: listed(JOB)}
    others = [kind for kind in KINDS if kind is not JOB]
    with ThreadPoolExecutor(len(others)) as pool:
        found |= zip(others, pool.map(listed, others), strict=True)
    return {kind: some for kind, some in found.items() if some is not None}


def _each_once(by_kind: dict[Kind, list[Json]]) -> list[Found]:
    """Removes duplicates, since a cluster can serve one object in two versions."""
    found: dict[str, Found] = {}
    for kind, some in by_kind.items():
        for json in some:
            found.setdefault(uid_of(json), (kind, json))
    return list(found.values())


def _top_owner(api: Api, found: Found) -> Found:
    json = found[1]
    for _ in range(MAX_DEPTH):
        reference = controller_of(json)
        kind = kind_of(reference)
        if not kind and reference.get("kind") != "RayCluster":
            break
        namespace, name = namespace_of(json), text(reference, "name")
        kind = kind and as_served(api, kind, namespace, name)
        version, plural = (kind.version, kind.plural) if kind else ("ray.io/v1", "rayclusters")
        try:
            owner = api.get(version, plural, namespace, name)
        except NotAllowed:
            break
        if not owner or uid_of(owner) != reference.get("uid"):
            break
        json, found = owner, (kind, owner) if kind else found
    return found


def with_pods(api: Api, kind: Kind, json: Json) -> Workload:
    def labelled(label: Label) -> list[Json]:
        if label[0] == OWNED_BY:
            every = api.list("v1", "pods", namespace_of(json))
            return [pod for pod in every if _owner_label(pod) == label]
        too_long = len(label[1]) > 63
        return [] if too_long else api.list("v1", "pods", namespace_of(json), "=".join(label))

    return _assembled(kind, json, labelled)


def just_created(kind: Kind, json: Json) -> Workload:
    return _assembled(kind, json, lambda _: [])


def _assembled(kind: Kind, json: Json, labelled: Callable[[Label], Iterable[Json]]) -> Workload:
    if kind is POD:
        return Workload(kind, json, (Pod(json),))
    candidates = (pod for label in kind.pod_labels(json) for pod in labelled(label))
    pods = [pod for pod in candidates if _belongs(pod, kind, json)]
    if not pods and kind.roles_key:  # Older operators give their pods other labels.
        pods = list(labelled((OWNED_BY, uid_of(json))))
    return Workload(kind, json, tuple(map(Pod, pods)))


def _owner_label(pod: Json) -> Label:
    return OWNED_BY, text(controller_of(pod), "uid")


def _belongs(pod: Json, kind: Kind, json: Json) -> bool:
    """Checks more than the pod's label, which can also name an earlier job or another kind."""
    owner = controller_of(pod)
    if owner.get("uid") == uid_of(json):
        return True
    if kind is JOB or kind_of(owner) not in (None, JOB) or created_at(pod) < created_at(json):
        return False
    operator = text(labels_of(pod), "training.kubeflow.org/operator-name")
    if kind.version.startswith("kubeflow.org/"):
        return (kind.name == "MPIJob") == (operator.startswith("mpi") or kind_of(owner) is JOB)
    return True

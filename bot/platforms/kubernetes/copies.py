"""Copies a workload without the fields that tie it to its name, node, queue and first run."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator

from bot.platforms.kubernetes import labels
from bot.platforms.kubernetes.kinds import JOB, JOBSET, POD, RAY_JOB, TRAIN_JOB, VOLCANO_JOB
from bot.platforms.kubernetes.objects import Json, dig, items, mapping, number, text, uid_of
from bot.platforms.kubernetes.workloads import Workload

MAX_NAME = 63
MAX_RAY_NAME = 47
MIN_ROOM = 16
MAX_TRIES = 200

NOT_COPIED = re.compile(
    r"(batch\.kubernetes\.io/)?(controller-uid|job-name)"
    r"|batch\.kubernetes\.io/(job-tracking|cronjob-scheduled-timestamp)"
    r"|kubectl\.kubernetes\.io/last-applied-configuration"
    r"|kueue\.x-k8s\.io/(prebuilt-workload-name|workload|podset|role-hash|managed)"
    r"|cni\.projectcalico\.org/(podIPs?|containerID)|k8s\.v1\.cni\.cncf\.io/networks?-status"
    r"|k8s\.ovn\.org/pod-networks"
    # With these, a deployment tool would take the copy for its own and prune it.
    rf"|{labels.DEPLOYMENT_TOOLS}"
    rf"|{labels.REQUEST}|{labels.RETRY_OF}|{labels.EARLIER_DEADLINE}"
    rf"|{labels.CANCELLED_AT}|{labels.CANCELLED_GENERATION}"
)
TOKEN_VOLUME = re.compile(r"kube-api-access-[a-z0-9]{5}")


def draft(old: Workload) -> Json:
    """Returns the copy without a name, which `named` adds."""
    kind, spec = old.kind, copy.deepcopy(old.spec)
    metadata = _copied_metadata(old.json)
    new = {"apiVersion": kind.version, "kind": kind.name, "metadata": metadata, "spec": spec}
    _remove_run_fields(old, spec)
    for role in kind.roles(new):
        if "metadata" in role.template:
            role.template["metadata"] = _copied_metadata(role.template)
        _drop(role.spec, "schedulingGates", re.compile(r"kueue\.x-k8s\.io/.*"))
    if kind.can_suspend:
        # Kueue resumes a job when it admits it.
        policy = spec.setdefault(kind.policy_key, {}) if kind.policy_key else spec
        policy["suspend"] = labels.QUEUE_LABEL in old.labels
    return new


def named(new: Json, old: Workload, name: str, key: str) -> Json:
    metadata = new["metadata"] | {"name": name, "namespace": old.namespace}
    metadata["labels"] = metadata["labels"] | {labels.REQUEST: key}
    own = {labels.REQUEST: key, labels.RETRY_OF: old.name}
    metadata["annotations"] = metadata["annotations"] | own
    return new | {"metadata": metadata}


def names(old: Workload) -> Iterator[str]:
    match = re.fullmatch(r"(.+)-retry-([0-9]{1,6})", old.name)
    base, first = (match[1], int(match[2]) + 1) if match else (old.name, 1)
    room = max(_max_name_length(old), MIN_ROOM)
    for count in range(first, first + MAX_TRIES):
        suffix = f"-retry-{count}"
        yield base[: room - len(suffix)].rstrip("-.") + suffix


def _max_name_length(old: Workload) -> int:
    """Returns the longest name that still leaves room for the suffix of its pods' host names."""
    if old.kind is RAY_JOB:
        return MAX_RAY_NAME
    if old.kind is JOB and text(old.spec, "completionMode") == "Indexed":
        return MAX_NAME - len(f"-{number(old.spec, 'completions', default=1) - 1}")
    if old.kind in (JOB, POD):
        return MAX_NAME
    steps = ["-dataset-initializer-0"] if old.kind is TRAIN_JOB else [""]
    steps += [f"-{role.name}-{role.count}" for role in old.roles]
    pod_suffix = "-999-xxxxx" if old.kind in (JOBSET, TRAIN_JOB) else ""
    return MAX_NAME - max(map(len, steps)) - len(pod_suffix)


def _copied_metadata(thing: Json) -> Json:
    return {
        group: {
            key: value
            for key, value in mapping(thing, "metadata", group).items()
            if not NOT_COPIED.fullmatch(key) and value != f"podgroup-{uid_of(thing)}"
        }
        for group in ("labels", "annotations")
    }


def _remove_run_fields(old: Workload, spec: Json) -> None:
    if old.kind is JOB:
        spec.pop("selector", None)
    elif old.kind is POD:
        _remove_pod_run_fields(old.json, spec)
    elif old.kind is RAY_JOB:
        spec.pop("jobId", None)
    elif old.kind is JOBSET and text(spec, "network", "subdomain") == old.name:
        del spec["network"]["subdomain"]
    elif old.kind is VOLCANO_JOB:
        for volume in items(spec, "volumes"):
            if volume.get("volumeClaim"):  # Volcano wrote the name of the claim that it made.
                volume.pop("volumeClaimName", None)


def _remove_pod_run_fields(old: Json, spec: Json) -> None:
    """Removes what the scheduler, admission controllers and the bot added to the submitted pod."""
    writers = items(old, "metadata", "managedFields")
    if all(dig(writer, "fieldsV1", "f:spec", "f:nodeName") is None for writer in writers):
        spec.pop("nodeName", None)
    for key in ("ephemeralContainers", "priority", "preemptionPolicy", "overhead"):
        spec.pop(key, None)
    _drop(spec, "volumes", TOKEN_VOLUME)
    for container in items(spec, "initContainers") + items(spec, "containers"):
        _drop(container, "volumeMounts", TOKEN_VOLUME)
    if (earlier := text(labels.with_annotations(old), labels.EARLIER_DEADLINE)).isdecimal():
        spec["activeDeadlineSeconds"] = int(earlier)
        if not int(earlier):
            del spec["activeDeadlineSeconds"]


def _drop(holder: Json, key: str, name: re.Pattern[str]) -> None:
    if key in holder:
        holder[key] = [
            each for each in items(holder, key) if not name.fullmatch(text(each, "name"))
        ]

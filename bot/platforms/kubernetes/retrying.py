"""Checks that a copy would do the same work, and collects what its approver should know."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Iterator

from bot.errors import ByHand, Refusal
from bot.model import Fix, Plan, spec_hash
from bot.platforms.kubernetes import labels
from bot.platforms.kubernetes.fixing import Edits
from bot.platforms.kubernetes.kinds import JOB, JOBSET, POD, RAY_JOB, TRAIN_JOB, VOLCANO_JOB
from bot.platforms.kubernetes.objects import Json, items, mapping, number, text
from bot.platforms.kubernetes.workloads import Workload

REPLACES = "This command deletes it, with its logs, and creates it again under the same name."


def plan(old: Workload, new: Json, fix: Fix | None, edits: Edits) -> Plan:
    return Plan(
        spec_hash([old.uid, new["metadata"]["labels"], new["spec"]]),
        _runs_as(old),
        changes=tuple(edits.changes),
        notes=tuple(dict.fromkeys([*edits.notes, *_notes(old), *_notes_on_its_kind(old)])),
        fix=fix,
    )


def refuse_if_unfinished(old: Workload) -> None:
    if not old.state.has_ended:
        raise Refusal(
            f"{old.name} is still {old.state}, so a copy would run beside it. Cancel it first."
        )


def refuse_if_unfaithful(old: Workload) -> None:
    name, spec = old.name, old.spec
    if whole := old.part_of:
        raise ByHand(
            f"{name} is one part of {whole}, and cannot run alone. Submit that again.", None
        )
    if spec.get("submissionMode") == "InteractiveMode":
        raise ByHand(f"{name} does not record what was run on it. Submit it again.", None)
    if spec.get("manualSelector"):
        why = f"{name} sets `manualSelector`, so a copy would claim the same pods."
    elif _uses_its_host_names(old):
        why = f"The pods of {name} use host names made from its name, which a copy cannot have."
    else:
        return
    raise ByHand(f"{why} {REPLACES}", _replace_command(old))


def _uses_its_host_names(old: Workload) -> bool:
    name, roles = re.escape(old.name), old.roles
    if old.kind in (JOB, POD):
        pattern = rf"{name}-[^\s\".]+\." if roles[0].spec.get("subdomain") else None
    else:
        parts = "|".join(re.escape(role.name) for role in roles)
        pattern = rf"(?<![\w-]){name}-(({parts})-[\d$%{{]|head-svc)"
    return bool(pattern and re.search(pattern, json.dumps(old.json.get("spec"))))


def _replace_command(old: Workload) -> str:
    kind, queued = old.kind, labels.QUEUE_LABEL in old.labels
    dropped = [".status", ".metadata.uid", ".metadata.resourceVersion", ".metadata.finalizers"]
    if labels.CANCELLED_AT in labels.with_annotations(old.json):
        own = (labels.CANCELLED_AT, labels.CANCELLED_GENERATION)
        dropped += [f'.metadata.annotations["{key}"]' for key in own]
        policy = ".".join(filter(None, [".spec", kind.policy_key]))
        dropped += [] if queued else [f"{policy}.suspend"]
    if kind is JOB and not old.spec.get("manualSelector"):
        uids = '["controller-uid", "batch.kubernetes.io/controller-uid"]'
        dropped += [".spec.selector", f"(., .spec.template).metadata.labels{uids}"]
    resource = f"{kind.plural}.{kind.version.rpartition('/')[0]}".rstrip(".")
    steps = (
        ["kubectl", "get", resource, old.name, "-n", old.namespace, "-o", "json"],
        ["jq", f"del({', '.join(dropped)})"],
        ["kubectl", "replace", "--force", "--cascade=foreground", "-f", "-"],
    )
    return " | ".join(map(shlex.join, steps))


def _runs_as(old: Workload) -> str:
    place = f"in namespace {old.namespace}"
    if old.kind is RAY_JOB and mapping(old.spec, "clusterSelector"):
        return f"the service account of its shared Ray cluster {place}"
    if old.kind is TRAIN_JOB:
        return f"the service account that its training runtime gives it {place}"
    accounts = sorted({text(role.spec, "serviceAccountName") or "default" for role in old.roles})
    return f"service account {' and '.join(accounts) or 'default'} {place}"


def _notes(old: Workload) -> Iterator[str]:
    if owner := old.controller:
        yield (
            f"The copy does not belong to the {text(owner, 'kind')} {text(owner, 'name')}, "
            "which will neither track it nor clean it up."
        )
    elif mapping(old.json, "metadata").get("ownerReferences"):
        yield "The copy has no `ownerReferences`, so it is not deleted with this job's owners."
    if queue := old.labels.get(labels.QUEUE_LABEL):
        yield f"It waits in the queue {queue} again, and keeps any node selector that Kueue added."
    if "kueue.x-k8s.io/job-min-parallelism" in labels.with_annotations(old.json):
        yield "If Kueue admitted this job with fewer pods, the copy asks for that smaller number."
    volumes = [each for role in old.roles for each in items(role.spec, "volumes")]
    volumes += items(old.spec, "volumes") if old.kind is VOLCANO_JOB else []
    if any(volume.get("ephemeral") or volume.get("volumeClaim") for volume in volumes):
        yield "Volumes that were made for this job are made anew, so the copy finds them empty."
    if any(pod.is_live for pod in old.pods):
        yield "Some pods of this job are still running, and keep what they hold beside the copy."


def _notes_on_its_kind(old: Workload) -> Iterator[str]:
    spec = old.spec
    if text(spec, "template", "spec", "subdomain"):
        yield "A Service that selects pods by this Job's name will not select the copy's pods."
    if old.kind is JOBSET and text(spec, "network", "subdomain") not in ("", old.name):
        yield "Its subdomain's Service may still select the old pods, and not the copy's."
    if number(spec, "completions") > 1 and (done := number(old.json, "status", "succeeded")):
        yield f"Every part runs again, including the {done} that succeeded."
    if old.kind is POD:
        yield "The copy keeps whatever the cluster added to this pod, such as sidecars."
    if old.kind is TRAIN_JOB:
        yield "It uses its training runtime as that is today."
    if spec.get("clusterSelector"):
        yield "It runs on the same shared Ray cluster."

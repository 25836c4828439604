"""Stops a workload in the way that keeps the most of its record."""

from __future__ import annotations

from enum import StrEnum

from bot.errors import PlatformDown, PlatformError, Refusal
from bot.model import Plan, spec_hash
from bot.platforms.changes import changed_since_preview
from bot.platforms.kubernetes import labels, queues
from bot.platforms.kubernetes.api import Api
from bot.platforms.kubernetes.kinds import JOB, POD, RAY_JOB, VOLCANO_JOB
from bot.platforms.kubernetes.objects import (
    Json,
    items,
    name_of,
    namespace_of,
    number,
    uid_of,
    version_of,
)
from bot.platforms.kubernetes.workloads import Workload

COMMANDS = ("bus.volcano.sh/v1alpha1", "commands")
KEEPS_FINISHED_PODS = "spares"


class Way(StrEnum):
    SUSPEND = "Its pods are stopped and deleted. The job stays, suspended, and can be retried."
    ABORT = "Volcano aborts it and deletes its pods. The job stays, and can be retried."
    EXPIRE = "Its containers are stopped. The pod and its log stay, and it can be retried."
    DELETE = "It cannot be kept, so it is deleted with all that it owns, and cannot be retried."


def plan(api: Api, workload: Workload) -> Plan:
    return _plan(workload, _admission(api, workload))


def cancel(api: Api, workload: Workload, approved: Plan) -> None:
    admission, way, json = _admission(api, workload), _way(workload), workload.json
    if _plan(workload, admission).spec_hash != approved.spec_hash:
        raise changed_since_preview(workload.name)
    if way is Way.ABORT:
        api.create(*COMMANDS, workload.namespace, _abort_command(workload))
    elif way is Way.DELETE:
        api.delete(*workload.place, uid=workload.uid, resource_version=version_of(json))
    elif admission:
        _deactivate_and_suspend(api, workload, admission)
    else:
        changes = _expiry(json) if way is Way.EXPIRE else _suspension(workload, is_final=True)
        # By UID alone: a live job's status keeps changing, and this cannot harm an ended one.
        api.patch(*workload.place, changes, uid=workload.uid)


def _plan(workload: Workload, admission: queues.Admission | None) -> Plan:
    name, way = workload.name, _way(workload)
    if workload.state.has_ended:
        raise Refusal(f"{name} has already ended ({workload.state}).")
    if whole := workload.part_of:
        raise Refusal(
            f"{name} is one part of {whole}, which would replace it. Cancel that instead."
        )
    work = [(role.name, items(role.spec, "containers")) for role in workload.roles]
    notes = {
        way.value: True,
        "Its Kueue Workload is deactivated, so that Kueue does not resume it.": admission,
        "Its CronJob still starts the next run.": workload.controller,
        "Work since its last checkpoint is lost.": any(pod.has_started for pod in workload.pods),
    }
    keeps_finished = way is Way.SUSPEND and workload.kind is JOB
    return Plan(
        spec_hash([workload.uid, way.name, work]),
        notes=tuple(note for note, applies in notes.items() if applies),
        loses_log=way is not Way.EXPIRE and workload.has_logs,
        handles={KEEPS_FINISHED_PODS: "finished pods"} if keeps_finished else {},
    )


def _way(workload: Workload) -> Way:
    kind, spec = workload.kind, workload.spec
    if kind is VOLCANO_JOB:
        return Way.ABORT
    if kind is POD:  # Only a kubelet enforces a deadline.
        return Way.EXPIRE if workload.pods[0].has_started else Way.DELETE
    # KubeRay suspends only a job whose cluster ends with it.
    if kind is RAY_JOB and (
        spec.get("clusterSelector") or not spec.get("shutdownAfterJobFinishes")
    ):
        return Way.DELETE
    # A CronJob counts a suspended Job as active, which can hold up all its later runs.
    return Way.DELETE if workload.controller else Way.SUSPEND


def _admission(api: Api, workload: Workload) -> queues.Admission | None:
    if _way(workload) is not Way.SUSPEND:
        return None
    found = queues.admission_of(api, workload)
    if found is None and labels.QUEUE_LABEL in workload.labels:
        raise Refusal(
            f"I cannot find the Kueue Workload of {workload.name}, so Kueue could resume "
            "it. Check that the bot may list and patch `workloads`, or delete the job."
        )
    return found


def _deactivate_and_suspend(api: Api, workload: Workload, admission: queues.Admission) -> None:
    """Deactivates the Workload first, because Kueue resumes a suspended job that it admitted."""
    version, json = admission
    place = (version, "workloads", namespace_of(json), name_of(json))
    api.patch(*place, {"spec": {"active": False}}, uid=uid_of(json))
    try:
        # Kueue is now changing the job too, so its generation will not hold.
        api.patch(*workload.place, _suspension(workload, is_final=False), uid=workload.uid)
    except PlatformError as error:
        done = f"The Kueue Workload of {workload.name} is deactivated, which stops the job"
        raise PlatformDown(f"{done}, but it may not be marked as cancelled. {error}") from None


def _suspension(workload: Workload, *, is_final: bool) -> Json:
    kind, json = workload.kind, workload.json
    generation = number(json, "metadata", "generation")
    after = generation + (not kind.is_suspended(json))
    annotations = labels.cancelled_now()
    annotations[labels.CANCELLED_GENERATION] = str(after) if generation and is_final else None
    spec = {kind.policy_key: {"suspend": True}} if kind.policy_key else {"suspend": True}
    return {"metadata": {"annotations": annotations}, "spec": spec}


def _expiry(pod: Json) -> Json:
    earlier = labels.with_annotations(pod).get(labels.EARLIER_DEADLINE)
    earlier = earlier or str(number(pod, "spec", "activeDeadlineSeconds"))
    annotations = labels.cancelled_now() | {labels.EARLIER_DEADLINE: earlier}
    return {"metadata": {"annotations": annotations}, "spec": {"activeDeadlineSeconds": 1}}


def _abort_command(job: Workload) -> Json:
    target = {"apiVersion": VOLCANO_JOB.version, "kind": VOLCANO_JOB.name, "controller": True}
    target |= {"name": job.name, "uid": job.uid}
    return {
        "apiVersion": COMMANDS[0],
        "kind": "Command",
        "metadata": {"name": f"abort-{job.uid}", "ownerReferences": [target]},
        "action": "AbortJob",
        "target": target,
    }

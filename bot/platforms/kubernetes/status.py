"""Reads from each kind of workload whether it has ended or is held back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from bot.platforms.kubernetes.objects import Json, condition, mapping, moment, number, text
from bot.platforms.kubernetes.pods import Pod
from knowledge.model import State


@dataclass(frozen=True)
class Status:
    state: State | None = None
    """It is None when only the pods can tell pending from running."""
    report: Json = field(default_factory=dict)
    """This is the condition or status that holds the reason and the message."""
    ended_at: datetime | None = None


def by_conditions(*success: str) -> Callable[[Json], Status]:
    def status(job: Json) -> Status:
        # FailureTarget is final too, and Failed can wait for ever on a pod of a dead node.
        failure = ("FailureTarget", "Failed")
        for state, types in ((State.FAILED, failure), (State.SUCCEEDED, success)):
            if end := condition(job, *types):
                at = moment(end, "lastTransitionTime") or moment(job, "status", "completionTime")
                return Status(state, end, at)
        spec = mapping(job, "spec")
        if spec.get("suspend") or mapping(spec, "runPolicy").get("suspend"):
            return Status(State.PENDING, {"reason": "Suspended"})
        return Status()

    return status


def of_pod(json: Json) -> Status:
    pod = Pod(json)
    if pod.is_live:
        return Status()
    return Status(State.FAILED if pod.phase == "Failed" else State.SUCCEEDED, {}, pod.ended_at)


def of_volcano_job(job: Json) -> Status:
    report = mapping(job, "status", "state")
    state = {
        "Completed": State.SUCCEEDED,
        "Failed": State.FAILED,
        "Terminated": State.FAILED,
        "Aborted": State.CANCELLED,
    }.get(text(report, "phase"))
    return Status(state, report, moment(report, "lastTransitionTime")) if state else Status()


def of_ray_job(job: Json) -> Status:
    status = mapping(job, "status")
    deployment, run = text(status, "jobDeploymentStatus"), text(status, "jobStatus")
    end = moment(status, "endTime")
    if deployment in ("Suspending", "Suspended"):
        return Status(State.PENDING, {"reason": "Suspended"})
    has_tries_left = number(status, "failed") < number(job, "spec", "backoffLimit")
    if deployment == "Retrying" or (has_tries_left and (deployment, run) == ("Running", "FAILED")):
        return Status(State.PENDING, {"reason": "Retrying"})
    if deployment in ("Failed", "ValidationFailed") or run == "FAILED":
        return Status(State.FAILED, status, end)
    if run in ("SUCCEEDED", "STOPPED"):
        return Status(State.SUCCEEDED if run == "SUCCEEDED" else State.CANCELLED, {}, end)
    if run == "RUNNING":
        return Status(State.RUNNING)
    return Status(State.PENDING, {"reason": run or deployment})

"""Works out how a deleted workload ended, from the events and pods that it left behind."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.model import Job
from bot.platforms.kubernetes import evidence, workloads
from bot.platforms.kubernetes.api import Api, Place
from bot.platforms.kubernetes.events import ENDING, Event
from bot.platforms.kubernetes.kinds import JOB, RANDOM, Kind
from bot.platforms.kubernetes.objects import Json, number
from bot.platforms.protocol import Ending
from knowledge.model import State

SUCCESS = re.compile(r"Completed|AllJobsCompleted|\w*JobSucceeded")
FAILURE = re.compile(
    r"BackoffLimitExceeded|DeadlineExceeded|PodFailurePolicy|MaxFailedIndexesExceeded"
    r"|FailedIndexes|FailedJobs|ReachedMaxRestarts|\w*JobFailed"
)
EVICTIONS = ENDING - {"Killing"}
EVENTS_SURELY_KEPT = 12
"""A controller drops an object's events after 25, and may then send only 12 more an hour."""


def ending(api: Api, kind: Kind, place: Place, job: Job) -> Ending | None:
    stored = api.list("v1", "events", place[2], fields=f"involvedObject.uid={job.uid}")
    history = sorted(map(Event.of, stored), key=lambda event: event.last)
    if end := _final_event(history):
        if SUCCESS.fullmatch(end.reason):
            return Ending(replace(job, state=State.SUCCEEDED, ended_at=end.last))
        workload = workloads.with_pods(api, kind, _rebuilt(place, job, end))
        failed = replace(job, state=State.FAILED, ended_at=end.last)
        return Ending(failed, evidence.of_workload(api, workload))
    # A controller, such as a CronJob, deletes its own Jobs too.
    is_unowned = kind is JOB and "jobdoctor/owner-kind" not in job.labels
    if is_unowned and _shows_no_ending(stored) and _lost_running_pods(api, place, job, history):
        return Ending(replace(job, state=State.CANCELLED))
    return None


def _final_event(history: Sequence[Event]) -> Event | None:
    """Returns the last event of success or failure, unless a pod was created after it."""
    ends = [e for e in history if SUCCESS.fullmatch(e.reason) or FAILURE.fullmatch(e.reason)]
    made = (event.last for event in history if event.reason.startswith("SuccessfulCreate"))
    return ends[-1] if ends and all(time <= ends[-1].last for time in made) else None


def _shows_no_ending(stored: Sequence[Json]) -> bool:
    """Checks that no final event can have been dropped, and that no deadline stopped a pod."""
    sent = sum(number(event, "count", default=1) for event in stored)
    newest = max((Event.of(event).last for event in stored), default=None)
    last = {event.reason for event in map(Event.of, stored) if event.last == newest}
    return sent < EVENTS_SURELY_KEPT and "SuccessfulDelete" not in last


def _lost_running_pods(api: Api, place: Place, job: Job, history: Sequence[Event]) -> bool:
    """`kubectl delete job` leaves no event on the Job. Only the stopping of its pods shows it."""
    pods = workloads.with_pods(api, JOB, _rebuilt(place, job)).pods
    if live := [pod for pod in pods if pod.is_live]:
        return all(pod.is_leaving and not pod.is_evicted for pod in live)
    events = [Event.of(event) for event in api.list("v1", "events", place[2])]
    own = re.compile(rf"{re.escape(f'{place[3]}-'[:58])}(\d+-)?{RANDOM}")
    foreign = {
        event.message.removeprefix("Created pod: ")
        for event in events
        if event.reason == "SuccessfulCreate" and event.uid != job.uid
    }
    since = history[-1].last if history else job.started_at
    of_pods = [
        event
        for event in events
        if event.kind == "Pod" and own.fullmatch(event.name) and event.name not in foreign
        if since is None or event.last >= since
    ]
    is_stopped = any(event.message.startswith("Stopping container") for event in of_pods)
    return is_stopped and not any(event.reason in EVICTIONS for event in of_pods)


def _rebuilt(place: Place, job: Job, failure: Event | None = None) -> Json:
    """Rebuilds enough of the deleted object to find its pods and events."""
    born = job.submitted_at and job.submitted_at.isoformat()
    metadata = {"namespace": place[2], "name": place[3], "uid": job.uid, "creationTimestamp": born}
    if failure is None:
        return {"metadata": metadata}
    end = {"type": "Failed", "status": "True", "reason": failure.reason, "message": failure.message}
    return {"metadata": metadata, "status": {"conditions": [end]}}

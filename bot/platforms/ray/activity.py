"""Finds what one job's tasks, actors and placement groups are doing."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

from bot.platforms.ray.dashboard import Dashboard, PlacementGroup, Record, Work
from bot.platforms.ray.requests import GROUP, Request, nonzero
from knowledge.model import State


@dataclass(frozen=True)
class Activity:
    waiting: list[Request] = field(default_factory=list)
    """For a job that has ended, these are the tasks that never got a node."""
    is_working: bool = False
    """The job holds resources, so its other requests may only be queued behind its own work."""
    killed: Work | None = None
    """This task was killed for lack of memory, and either gave up or keeps being killed."""


def activity_of(dashboard: Dashboard, record: Record) -> Activity:
    if record.state is State.PENDING:
        wanted = dashboard.entrypoint_requests().get(record.submission_id, {})
        return Activity(_distinct([Request.of("The entrypoint", [wanted])]))
    if not record.job_id or record.state is State.SUCCEEDED:
        return Activity()
    tasks = dashboard.unfinished_tasks(record.job_id)
    if record.state.has_ended:
        unplaced = [_request(task) for task in tasks if _needs_a_node(task)]
        return Activity(_distinct(unplaced), killed=_killed(tasks, gave_up=True))
    actors, groups = dashboard.actors(record.job_id), dashboard.placement_groups(record.job_id)
    return replace(live_activity(actors + tasks, groups), killed=_killed(tasks, gave_up=False))


def live_activity(everything: list[Work], groups: list[PlacementGroup]) -> Activity:
    waiting = [
        Request.of(GROUP, (bundle.unit_resources for bundle in group.bundles))
        for group in groups
        if group.state in ("PENDING", "RESCHEDULING")
    ] + [
        _request(work)
        for work in everything
        if work.state in ("PENDING_CREATION", "PENDING_NODE_ASSIGNMENT") and _needs_a_node(work)
    ]
    is_working = any(group.state == "CREATED" for group in groups) or any(
        work.is_placed and work.state != "FAILED" and nonzero(work.required_resources)
        for work in everything
        if work.type != "ACTOR_TASK"
    )
    return Activity(_distinct(waiting), is_working)


def progress_of(dashboard: Dashboard, record: Record) -> str | None:
    counts = sum(map(Counter, dashboard.task_counts(record.job_id)), Counter[str]())
    words = {"FINISHED": "finished", "RUNNING": "running", "PENDING": "waiting", "FAILED": "failed"}
    totals = {
        word: sum(count for state, count in counts.items() if state.startswith(prefix))
        for prefix, word in words.items()
    }
    summary = ", ".join(f"{count} {word}" for word, count in totals.items() if count)
    return f"Ray tasks: {summary}" if summary else None


def _needs_a_node(work: Work) -> bool:
    return not work.is_placed and work.has_own_resources


def _request(work: Work) -> Request:
    asker = f"Actor {work.class_name}" if work.class_name else f"Task {work.name}"
    return Request.of(asker, [work.required_resources])


def _distinct(requests: list[Request]) -> list[Request]:
    return list({request.words: request for request in requests if request.bundles}.values())


def _killed(tasks: list[Work], *, gave_up: bool) -> Work | None:
    attempts = sorted(tasks, key=lambda task: task.attempt_number)
    latest = {task.task_id: task for task in attempts}
    kills = [task for task in attempts if task.error_type == "OUT_OF_MEMORY"]
    times = Counter(task.task_id for task in kills)
    for task in reversed(kills):
        last = latest[task.task_id]
        keeps_dying = times[task.task_id] > 1 and last.state != "FAILED"
        if last is task if gave_up else keeps_dying:
            return task
    return None

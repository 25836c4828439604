"""Finds what all running jobs hold and wait for, in five calls however many jobs there are."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from bot.platforms.ray.activity import Activity, live_activity
from bot.platforms.ray.dashboard import (
    MAX_ROWS,
    SUPERVISOR,
    Dashboard,
    PlacementGroup,
    Record,
    Work,
)
from bot.platforms.ray.requests import Pool, Request, fits


@dataclass(frozen=True)
class Usage:
    gpus: float = 0
    unmet: Request | None = None
    """This is a request that no current node can hold, set only if the job is otherwise idle."""


@dataclass
class _Allocations:
    work: list[Work] = field(default_factory=list)
    groups: list[PlacementGroup] = field(default_factory=list)

    @property
    def gpus(self) -> float:
        own = [w.required_resources for w in self.work if w.is_placed and w.has_own_resources]
        placed = [group for group in self.groups if group.state == "CREATED"]
        bundles = [bundle.unit_resources for group in placed for bundle in group.bundles]
        return sum(resources.get("GPU", 0) for resources in own + bundles)


class ClusterUsage:
    def __init__(self, dashboard: Dashboard) -> None:
        actors, groups = dashboard.actors(), dashboard.placement_groups()
        running, waiting = map(dashboard.tasks_in, ("RUNNING", "PENDING_NODE_ASSIGNMENT"))
        self._pools = [Pool(each.resources_total) for each in dashboard.machines() if each.is_alive]
        # A list that was cut short may lack the work that a job is doing.
        self._is_whole = max(len(actors), len(groups), len(running)) < MAX_ROWS
        self._entrypoints: dict[str, float] = {}
        self._allocations: dict[str, _Allocations] = defaultdict(_Allocations)
        for work in actors + running + waiting:
            if work.class_name == "JobSupervisor":
                gpus = work.required_resources.get("GPU", 0)
                self._entrypoints[work.name.removeprefix(SUPERVISOR)] = gpus
            else:
                self._allocations[work.job_id].work.append(work)
        for group in groups:
            self._allocations[group.creator_job_id].groups.append(group)

    def usage(self, record: Record) -> Usage:
        own = self._allocations.get(record.job_id, _Allocations())
        gpus = own.gpus + self._entrypoints.get(record.submission_id, 0)
        return Usage(gpus, self._unmet(live_activity(own.work, own.groups)))

    def _unmet(self, activity: Activity) -> Request | None:
        if activity.is_working or not self._is_whole:
            return None
        return next((each for each in activity.waiting if not fits(each, self._pools)), None)

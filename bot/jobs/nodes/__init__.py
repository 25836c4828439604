"""Gathers what the platform and Prometheus know of a job's nodes while it ran."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.db.columns import now
from bot.jobs.nodes import deadlines, gpus
from bot.jobs.nodes.deadlines import REST, Question
from bot.jobs.nodes.prometheus import Dcgm
from bot.jobs.nodes.tenants import Tenant
from bot.model import Job
from bot.model.culprits import blamed_nodes
from bot.platforms.protocol import HasGpuLabels, HasNodeRecords, NodeRecords, Platform
from knowledge.model import Cause, Diagnosis, Evidence
from knowledge.nodes.model import GpuUse, NodeHealth

LOOK_BACK_SECONDS = 6 * 3600
LAG_SECONDS = 120
"""Monitoring notices a fault this much later than the job does."""
LAST_SECONDS = 300
MOST_NODES = 256
FRESH_FOR = timedelta(seconds=15)
_HOUR = 3600
_MAY_HIDE_A_FAULT = (Cause.UNKNOWN, Cause.COLLECTIVE, Cause.NETWORK, Cause.GPU_UNAVAILABLE)
_NO_ANSWER = "I could not read Prometheus, so the health of the job's GPUs is unknown."
_NO_SERIES = "Prometheus has no GPU metrics for the job's nodes, so their health is unknown."

T = TypeVar("T")


class Nodes:
    def __init__(self, platforms: Mapping[str, Platform]) -> None:
        self._platforms = platforms
        self._lock = threading.Lock()
        self._records = LRUCache[tuple[str, int], Question[NodeRecords]](32)
        self._resting_until: dict[str, datetime] = {}
        self._dcgm = {
            name: Dcgm(name, platform.settings.prometheus, deadlines.WAIT_SECONDS)
            for name, platform in platforms.items()
            if platform.settings.prometheus
        }

    def health(self, job: Job, evidence: Evidence, diagnosis: Diagnosis) -> NodeHealth | None:
        """Asks every source at once, and waits for them no longer than WAIT_SECONDS in all."""
        nodes = _nodes_of(job, evidence, diagnosis)
        is_several_jobs = any(log.task for log in evidence.logs)
        if not (nodes and job.started_at) or is_several_jobs:
            return None
        tenant, ended = Tenant(nodes, job.gpus or 0), (job.ended_at or now()).timestamp()
        start = max(job.started_at.timestamp(), ended - LOOK_BACK_SECONDS)
        end = min(ended + LAG_SECONDS, now().timestamp())
        asked = self._ask_for_records(job, ended)
        measure = partial(_measured, start=start, end=end, ended=ended)
        health = self._from_prometheus(job, tenant, measure)
        if health is None:
            is_missed = tenant.gpus and self._measurer(job)
            health = NodeHealth(ended, gaps=(_NO_ANSWER,) if is_missed else ())
        records = (asked and asked.answer()) or NodeRecords()
        recorded = (
            replace(report, is_own=tenant.fills(records.gpus.get(report.node)))
            for report in records.reports
            if report.node in nodes and start < report.at <= ended + LAG_SECONDS
        )
        return replace(health, reports=(*health.reports, *recorded))

    def time_to_settle(self, job: Job, diagnosis: Diagnosis) -> timedelta | None:
        """Returns for how much longer Prometheus may yet learn of a fault that ended this job."""
        is_measured = job.gpus and job.platform in self._platforms and self._measurer(job)
        is_open = diagnosis.cause in _MAY_HIDE_A_FAULT and diagnosis.fix_by != "user"
        if not (is_measured and is_open and job.ended_at):
            return None
        left = job.ended_at + timedelta(seconds=LAG_SECONDS) - now()
        return left if left > timedelta() else None

    def uses(self, job: Job, period: timedelta) -> list[GpuUse]:
        """Returns how busy a running job's GPUs have lately been, if that is known of them all."""
        if not 0 < len(job.nodes) <= MOST_NODES:
            return []
        end = now().timestamp()
        read = partial(_uses, start=end - period.total_seconds(), end=end)
        return self._from_prometheus(job, Tenant(job.nodes, job.gpus or 0), read) or []

    def _ask_for_records(self, job: Job, ended: float) -> Question[NodeRecords] | None:
        """One answer about the whole cluster serves all the jobs that ended in the same hour."""
        platform = self._platforms[job.platform]
        cluster, hour = platform.host or platform, int(ended // _HOUR) * _HOUR
        if not isinstance(cluster, HasNodeRecords):
            return None
        times = (hour - LOOK_BACK_SECONDS, hour + _HOUR + LAG_SECONDS)
        read = partial(cluster.node_records, *(datetime.fromtimestamp(at, UTC) for at in times))
        with self._lock:
            question = self._records.get(key := (cluster.name, hour))
            if question is None or question.is_older_than(FRESH_FOR):
                question = self._records[key] = Question(f"{cluster.name}.nodes", read)
        return question

    def _measurer(self, job: Job) -> str | None:
        """Returns the platform whose Prometheus has this job's GPUs."""
        names = (job.platform, self._platforms[job.platform].settings.runs_on)
        return next((name for name in names if name in self._dcgm), None)

    def _from_prometheus(
        self, job: Job, tenant: Tenant, read: Callable[[Dcgm, Tenant], T]
    ) -> T | None:
        name, platform = self._measurer(job), self._platforms[job.platform]
        if name is None or now() < self._resting_until.get(name, now() - REST):
            return None

        def ask() -> T:
            names = platform.gpu_labels(job) if isinstance(platform, HasGpuLabels) else {}
            return read(self._dcgm[name], replace(tenant, names=names))

        answer = Question(f"{name}.prometheus", ask).answer()
        if answer is None:
            self._resting_until[name] = now() + REST
        return answer


def _measured(dcgm: Dcgm, tenant: Tenant, start: float, end: float, ended: float) -> NodeHealth:
    reports = gpus.new_faults(dcgm, tenant, start, end)
    uses = gpus.uses(dcgm, tenant, max(start, ended - LAST_SECONDS), ended)
    is_blind = uses is None and not reports and tenant.gpus
    return NodeHealth(ended, tuple(reports), tuple(uses or ()), (_NO_SERIES,) if is_blind else ())


def _uses(dcgm: Dcgm, tenant: Tenant, start: float, end: float) -> list[GpuUse]:
    return gpus.uses(dcgm, tenant, start, end) or []


def _nodes_of(job: Job, evidence: Evidence, diagnosis: Diagnosis) -> tuple[str, ...]:
    """Only the evidence has the node of a deleted pod, or of a job that runs as another."""
    of_logs = (log.node for log in evidence.logs if log.node and (log.death or not job.nodes))
    of_facts = (fact.value for fact in evidence.facts if fact.name == "node")
    names = (*blamed_nodes(job, diagnosis), *job.nodes, *of_logs, *of_facts)
    return tuple(dict.fromkeys(names))[:MOST_NODES]

"""Gathers one job's evidence. All but the Jobs API is optional, since versions differ."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from bot.errors import NotFound, PlatformError, Rejected, TooLarge
from bot.platforms.ray import logs
from bot.platforms.ray.activity import Activity, activity_of
from bot.platforms.ray.cluster import Cluster, head_memory
from bot.platforms.ray.dashboard import Dashboard, Record
from bot.platforms.ray.requests import Request, fits
from bot.platforms.ray.submission import options_of
from bot.platforms.unread import gap_on_error, joined, left_out, unread
from knowledge.model import Evidence, Fact, Log, State

TAIL_LINES = 50_000
"""This many lines are read of a log that is too large to fetch whole."""

Explain = Callable[[list[Request], Cluster], Evidence]
"""It explains why the current nodes cannot hold these requests."""


def gather(dashboard: Dashboard, record: Record, explain: Explain) -> Evidence:
    collector = _Collector(dashboard, record)
    collector.add_activity(explain)
    if not record.state.has_ended:
        with suppress(PlatformError):
            collector.facts += head_memory(dashboard)
    elif record.error_type == "JOB_SUPERVISOR_ACTOR_START_TIMEOUT":
        with suppress(PlatformError):
            collector.facts += _stuck_head(dashboard, record)
    return collector.evidence()


def output_of(dashboard: Dashboard, record: Record) -> Evidence:
    """Returns the logs to save. The part of a log that was not fetched is a `left_out` log."""
    collector = _Collector(dashboard, record)
    evidence = collector.evidence()
    why = f"The log is so large that I read only its last {TAIL_LINES:,} lines."
    start = (left_out("the start of the driver log", why),) if collector.is_cut else ()
    return joined(evidence, Evidence(start))


def _stuck_head(dashboard: Dashboard, record: Record) -> list[Fact]:
    """Blames the head if a job timed out with nothing to wait for, and none has started since."""
    if record.runtime_env or options_of(dashboard, record) != {}:
        return []
    if any(job.driver_node_id and job.start_time > record.start_time for job in dashboard.jobs()):
        return []
    line = "The job asked for no resources and no runtime environment, and no later job has started"
    return [Fact("head_starts_no_jobs", "yes", "ray job list", line)]


class _Collector:
    def __init__(self, dashboard: Dashboard, record: Record) -> None:
        self.dashboard = dashboard
        self.record = record
        self.unmet: list[Request] | None = None
        self.logs: list[Log] = []
        self.gaps: list[str] = []
        self.is_cut = False
        given = {"error_type": record.error_type, "exit_code": str(record.driver_exit_code or "")}
        self.facts = [Fact(name, value, "ray job status") for name, value in given.items() if value]

    def evidence(self) -> Evidence:
        record = self.record
        words, tail = logs.split_message(logs.without_environment(record.message, record))
        output = self._own_part(logs.without_environment(self._output(), record) or tail)
        own = [Log.of("driver log", output)] if output else []
        status = [Log.of("status message", words, from_platform=True)] if words else []
        kind, every = self.dashboard.settings.kind, (*own, *status, *self.logs)
        return Evidence(every, tuple(self.facts), kind, record.state, tuple(self.gaps))

    def add_activity(self, explain: Explain) -> None:
        gaps = [] if self.record.state.has_ended else self.gaps  # An ended job waits for nothing.
        with gap_on_error(gaps, "What the job is waiting for"):
            activity = activity_of(self.dashboard, self.record)
            self.unmet = activity.waiting
            if activity.waiting or activity.killed:
                self._add_placement(activity, Cluster.read(self.dashboard), explain)

    def _add_placement(self, activity: Activity, cluster: Cluster, explain: Explain) -> None:
        self.unmet = [request for request in activity.waiting if not fits(request, cluster.pools)]
        if activity.killed and cluster.is_head(activity.killed.node_id):
            line = f"Task {activity.killed.name} ran out of memory on the head node"
            self.facts.append(Fact("killed_on_head", activity.killed.name, "ray list tasks", line))
        if self.record.state.has_ended:
            return
        if self.unmet:
            why = explain(self.unmet, cluster)
            is_scaling_up = any(fact.value == "no_node_yet" for fact in why.facts)
            if not (is_scaling_up and activity.is_working):
                self.facts += why.facts
                self.logs += why.logs
                self.gaps += why.gaps
        elif not activity.is_working:
            self.facts += next(filter(None, map(cluster.contention, activity.waiting)), [])

    def _output(self) -> str:
        if self.record.type == "DRIVER":
            self.gaps.append(
                "This job was not submitted through the Jobs API, so Ray has neither its log nor "
                "its exit code, and calls it succeeded however it ends."
            )
        elif self.record.state is not State.PENDING:
            try:
                return self._log()
            except PlatformError as error:
                missing = unread("the whole driver log", error)
                self.logs += missing.logs
                self.gaps += missing.gaps
        return ""

    def _log(self) -> str:
        try:
            return self.dashboard.log(self.record)
        except TooLarge as too_large:
            try:
                end = self.dashboard.log_tail(self.record, TAIL_LINES)
            except (NotFound, Rejected):
                raise too_large from None
        self.is_cut = True
        self.gaps.append(f"Only the last {TAIL_LINES:,} lines of the driver's log were read.")
        return end.decode(errors="replace")

    def _own_part(self, output: str) -> str:
        trimmed = logs.without_broadcasts(output, self.unmet or [])
        return output if self.unmet is None and trimmed != output and self._ran_alone() else trimmed

    def _ran_alone(self) -> bool:
        own = self.record
        with suppress(PlatformError):
            return not any(
                other.uid != own.uid
                and (not other.ended_at or other.end_time >= own.start_time)
                and (not own.ended_at or other.start_time <= own.end_time)
                for other in self.dashboard.jobs()
            )
        return False

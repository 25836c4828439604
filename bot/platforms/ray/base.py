"""What every platform on a Ray cluster does: read and stop jobs, and restart the head."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from urllib.parse import quote

from bot.errors import PlatformDown, PlatformError, Refusal
from bot.model import Job, LastOutput, Node, Owner, Plan, Progress, Target
from bot.model.wording import count
from bot.platforms.interactive import is_session_command
from bot.platforms.kubernetes.platform import Kubernetes
from bot.platforms.protocol import LATE, Platform
from bot.platforms.ray.activity import progress_of
from bot.platforms.ray.cluster import Cluster
from bot.platforms.ray.dashboard import Dashboard, Record, Resources, is_id
from bot.platforms.ray.evidence import gather, output_of
from bot.platforms.ray.kuberay import KubeRay
from bot.platforms.ray.last_output import last_output_of
from bot.platforms.ray.requests import Request, in_words, nonzero
from bot.platforms.ray.restarting import HeadRestart
from bot.platforms.ray.settings import RaySettings
from bot.platforms.ray.stopping import plan_stop, stop
from bot.platforms.ray.usage import ClusterUsage, Usage
from bot.platforms.unread import left_out
from knowledge.model import Evidence, State

RECENT = timedelta(days=7)
MOST_FINISHED_SAVED = 200
OWNER_KEYS = ("jobdoctor/owner", "owner", "user")


class OnRay(Platform[RaySettings]):
    Settings = RaySettings
    after_a_restart = "Ray forgets its finished jobs too, with their logs."

    @cached_property
    def dashboard(self) -> Dashboard:
        return Dashboard(self.name, self.settings)

    @cached_property
    def kuberay(self) -> KubeRay | None:
        if not isinstance(self.host, Kubernetes):
            return None
        return KubeRay(self.host, self.name, self.settings)

    def find(self, id: str) -> list[Job]:
        with self._explaining_outages():
            record = self.dashboard.job(id) if is_id(id) else None
        if record is None:
            return []
        [job] = self._jobs([record])
        if job.state is State.RUNNING and record.job_id:
            with suppress(PlatformError):
                job = replace(job, progress=progress_of(self.dashboard, record))
        return [job]

    def jobs(self, states: Collection[State], accounts: Collection[str] | None = None) -> list[Job]:
        records = [
            record
            for record in self._current(datetime.now(UTC) - RECENT)
            if record.state in states or (record.state is State.RUNNING and State.PENDING in states)
            if not accounts or _account(record) in accounts
        ]
        return [job for job in self._jobs(records) if job.state in states]

    def changes(self, since: datetime) -> list[Job]:
        return self._jobs(self._current(since - LATE))

    def last_output(self, job: Job) -> LastOutput | None:
        record = self.dashboard.job(job.id)
        if record is None or record.uid != job.uid or record.state is not State.RUNNING:
            return None
        has_log = record.submission_id and record.driver_node_id
        return last_output_of(self.dashboard, record) if has_log else None

    def stacks_command(self, job: Job) -> str | None:
        return "ray stack"

    def evidence(self, job: Job) -> Evidence:
        with self._explaining_outages():
            record = self.dashboard.job(job.id)
        if record is None or record.uid != job.uid:
            gap = f"{self.name} no longer has {job.id} or its log. {self._recent_restart()}".strip()
            return Evidence(platform=self.settings.kind, state=job.state, gaps=(gap,))
        return gather(self.dashboard, record, self.explain_shortage)

    def explain_shortage(self, requests: list[Request], cluster: Cluster) -> Evidence:
        return Evidence(facts=tuple(cluster.shortage(requests[0])))

    def nodes(self) -> list[Node]:
        with self._explaining_outages():
            return Cluster.read(self.dashboard).nodes()

    def id_in_link(self, url: str) -> str | None:
        match = re.search(r"#/jobs/([^/?]+)", url)
        return match[1] if match else None

    def plan_cancel(self, job: Job) -> Plan:
        return plan_stop(self.dashboard, job)

    def cancel(self, job: Job, plan: Plan) -> None:
        stop(self.dashboard, job, plan)

    def plan_restart(self) -> Target:
        restart, live, has_finished = self._head_restart(), None, False
        with suppress(PlatformError):
            records = self.dashboard.jobs()
            live = self._jobs([each for each in records if not each.state.has_ended])
            has_finished = len(records) > len(live)
        target = restart.plan(live, self.after_a_restart)
        return Target(target.job, replace(target.plan, loses_log=has_finished))

    def logs_at_risk(self, target: Target) -> Iterator[tuple[Job, Evidence]]:
        """Only a restart destroys logs on Ray."""
        records = self.dashboard.jobs() if target.plan.ends or target.plan.loses_log else []
        live = [each for each in records if not each.state.has_ended]
        finished = [each for each in records if each.state.has_ended and each.type != "DRIVER"]
        finished.sort(key=lambda each: each.end_time, reverse=True)
        for record in [*live, *finished[:MOST_FINISHED_SAVED]]:
            yield self._job(record, {}), output_of(self.dashboard, record)
        if older := finished[MOST_FINISHED_SAVED:]:
            why = f"I save those of the last {MOST_FINISHED_SAVED}, which leaves "
            why += f"{count(len(older), 'older job')}."
            yield target.job, Evidence((left_out("the logs of finished jobs", why),))

    def restart(self, job: Job, plan: Plan, key: str) -> None:
        self._head_restart().delete(plan)

    def restarted(self, job: Job, plan: Plan, key: str) -> Progress | None:
        return self._head_restart().progress(plan)

    def _head_restart(self) -> HeadRestart:
        if self.kuberay is None:
            raise Refusal(
                f"I can restart {self.name} only through Kubernetes. If KubeRay runs it, set "
                f"`runs_on` and `ray_cluster` under `platforms.{self.name}`."
            )
        return HeadRestart(self.kuberay, self.dashboard)

    def _recent_restart(self) -> str:
        with suppress(PlatformError):
            if self.kuberay and (head := self.kuberay.head()):
                return head.restart() or ""
        return ""

    @contextmanager
    def _explaining_outages(self) -> Iterator[None]:
        try:
            yield
        except PlatformDown as down:
            if self.kuberay is None:
                raise
            try:
                head = self.kuberay.head()
            except PlatformError as error:
                raise PlatformDown(f"{down} Its head pod could not be read. {error}") from None
            state = head.outage() if head else "Its RayCluster has no head pod at the moment."
            raise PlatformDown(f"{down} {state}") from None

    def _current(self, since: datetime) -> list[Record]:
        with self._explaining_outages():
            return [each for each in self.dashboard.jobs() if (each.ended_at or since) >= since]

    def _jobs(self, records: list[Record]) -> list[Job]:
        wanted: dict[str, Resources] = {}
        if any(record.state is State.PENDING for record in records):
            with suppress(PlatformError):
                wanted = self.dashboard.entrypoint_requests()
        jobs = [self._job(each, nonzero(wanted.get(each.submission_id, {}))) for each in records]
        if any(record.state is State.RUNNING for record in records):
            with suppress(PlatformError):
                usages = map(ClusterUsage(self.dashboard).usage, records)
                return list(map(_with_usage, jobs, usages))
        return jobs

    def _job(self, record: Record, wanted: Resources) -> Job:
        account = _account(record)
        has_run = record.state is State.RUNNING or record.driver_node_id or record.job_id
        return Job(
            platform=self.name,
            id=record.id,
            uid=record.uid,
            name=record.submission_id or record.job_id,
            state=record.state,
            owner=Owner(account, verified=False) if account else None,
            labels={key: str(value) for key, value in record.metadata.items()},
            submitted_at=record.submitted_at,
            started_at=record.submitted_at if has_run else None,
            ended_at=record.ended_at,
            gpus=int(wanted.get("GPU", 0)) or None,
            waiting_for=_waiting_for(record, wanted) if record.state is State.PENDING else None,
            url=f"{self.settings.url}/#/jobs/{quote(record.id, safe='')}",
            is_interactive=record.type == "DRIVER" or is_session_command(record.entrypoint),
        )


def _with_usage(job: Job, usage: Usage) -> Job:
    if job.state is not State.RUNNING:
        return job
    if usage.unmet is None:
        return replace(job, gpus=math.ceil(usage.gpus) or None)
    gpus = math.ceil(usage.gpus + usage.unmet.total.get("GPU", 0)) or None
    waits = usage.unmet.words
    return replace(job, state=State.PENDING, started_at=None, gpus=gpus, waiting_for=waits)


def _account(record: Record) -> str | None:
    return next((str(record.metadata[key]) for key in OWNER_KEYS if record.metadata.get(key)), None)


def _waiting_for(record: Record, wanted: Resources) -> str:
    needs = [in_words(wanted)] if wanted else []
    if not wanted and "waiting for resources" in record.message:
        needs.append("resources")
    if "runtime environment" in record.message:
        needs.append("its runtime environment")
    return " or ".join(needs) or "Ray to start it"

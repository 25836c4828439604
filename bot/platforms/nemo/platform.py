"""The NeMo platform joins its jobs with what Kubernetes, NIM and Entity Store know of them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any
from urllib.parse import quote

from bot.errors import NotFound, PlatformError, Refusal
from bot.model import Fault, Fix, Job, LastOutput, Plan, Progress, Remedy, Target, spec_hash
from bot.platforms.http import Reply
from bot.platforms.kubernetes.platform import Kubernetes
from bot.platforms.nemo import cleaning, cluster, resubmission
from bot.platforms.nemo.api import NemoApi, NemoSettings
from bot.platforms.nemo.customizer import Customizer
from bot.platforms.nemo.job_status import JobStatus
from bot.platforms.nemo.replies import Customization
from bot.platforms.nemo.rollout import Rollout
from bot.platforms.nemo.workspaces import Workspaces
from bot.platforms.protocol import Platform
from bot.platforms.unread import joined, or_unread
from knowledge.model import Evidence, Fact, State

RECENT = timedelta(days=7)
LOOK_BACK = timedelta(days=30)
"""Jobs are sorted by creation, and one that ended recently may have begun long before."""
UNKNOWN_ZONE = timedelta(hours=13)
"""Times come without a zone, and may not be in UTC."""

_ENDED = ("completed", "ready", "failed", "error", "cancelled")
_DATASET = re.compile(r"(?:(\w[\w.-]{0,254})/)?(\w[\w.@+-]{0,254})", re.ASCII)


class _Model(Reply):
    id: str


class _Models(Reply):
    data: list[_Model]


class Nemo(Platform[NemoSettings]):
    Settings = NemoSettings

    def __init__(
        self, name: str, settings: NemoSettings, host: Platform[Any] | None = None
    ) -> None:
        # Disable the actions that this config cannot perform, so that no button offers them.
        means = {"cleanup": host and not settings.workspaces, "restart": settings.deployment}
        off = [*settings.disabled_actions, *(action for action in means if not means[action])]
        super().__init__(name, settings.model_copy(update={"disabled_actions": off}), host)
        api = NemoApi(name, settings)
        self._customizer = Customizer(api)
        self._workspaces = Workspaces(api, settings.workspaces) if settings.workspaces else None
        self._jobs = self._workspaces or self._customizer
        self._nim = NemoApi(name, settings, "nim_url")
        self._entity_store = NemoApi(name, settings, "entity_store_url")

    def find(self, id: str) -> list[Job]:
        return self._jobs.find(id)

    def jobs(self, states: Collection[State], accounts: Collection[str] | None = None) -> list[Job]:
        now = datetime.now(UTC)
        return [
            job
            for job in self._jobs.jobs(states, now - LOOK_BACK)
            if job.state in states
            and now - (job.ended_at or now) <= RECENT
            and (not accounts or (job.owner and job.owner.account in accounts))
        ]

    def changes(self, since: datetime) -> list[Job]:
        since -= UNKNOWN_ZONE
        listed = self._jobs.jobs(list(State), since - LOOK_BACK)
        return [job for job in listed if (job.ended_at or since) >= since]

    def last_output(self, job: Job) -> LastOutput | None:
        try:
            return self._jobs.last_output(job)
        except NotFound:
            return None

    def faults(self, since: datetime) -> list[Fault]:
        """Ignores `since`, because a download stays failed until Customizer restarts."""
        return [] if self._workspaces else self._customizer.failed_downloads()

    def evidence(self, job: Job) -> Evidence:
        found = None
        try:
            if self._workspaces:
                evidence = self._workspaces.evidence(job)
            else:
                found = self._customizer.fetch(job.id)
                evidence = self._customizer.evidence(found)
        except NotFound:
            evidence = Evidence(state=job.state, gaps=(f"{job.address} no longer exists.",))
        job = replace(job, state=evidence.state or job.state)
        succeeded = job.state is State.SUCCEEDED
        more = self._from_nim(found) if succeeded else self._from_host(job, found)
        return replace(joined(evidence, more), platform=self.settings.kind)

    def logs_at_risk(self, target: Target) -> Iterator[tuple[Job, Evidence]]:
        """A cleanup deletes every pod of the job, not only those that explain its failure."""
        for job, evidence in super().logs_at_risk(target):
            of_pods = cleaning.logs_of_pods(self._cluster(), target.plan)
            names = {log.name for log in of_pods}
            others = (log for log in evidence.logs if log.name not in names)
            yield job, replace(evidence, logs=(*others, *of_pods))

    def outer_job(self, inner: Job) -> Job | None:
        if self._workspaces:
            return next(iter(self.find(cluster.labelled_id(inner.labels) or "")), None)
        ids = cluster.LOWER_CASE_ID.findall(" ".join([inner.name, *inner.labels.values()]).lower())
        known = self._known_jobs() if ids else {}
        return next((known[id] for id in ids if id in known), None)

    def dataset(self, name: str) -> dict[str, Any] | None:
        """Returns Entity Store's record of `[namespace/]name`, or None if it has none."""
        if not self.settings.entity_store_url:
            raise Refusal(f"Set {self._entity_store.url_setting} to let the bot look up datasets.")
        if not (match := _DATASET.fullmatch(name)):
            return None
        try:
            path = f"/v1/datasets/{match[1] or 'default'}/{quote(match[2])}"
            record = self._entity_store.get(path)
        except NotFound as error:
            self._entity_store.check_address(error, match[2], "/v1/datasets")
            return None
        self._entity_store.shaped(Reply, record)
        return dict(record)

    def configs(self) -> list[str]:
        """Returns the values that a new job's `config` may have."""
        return self._customizer.configs()

    def plan_retry(self, job: Job, key: str) -> Plan:
        return self.plan_fix(job, key, None)

    def remedies(self, job: Job) -> Collection[Remedy]:
        return () if self._workspaces else resubmission.remedies(job)

    def plan_fix(self, job: Job, key: str, fix: Fix | None) -> Plan:
        if self._workspaces:
            raise self._workspaces.how_to_retry(job)
        return self._customizer.plan_retry(job, key, fix)

    def retry(self, job: Job, plan: Plan, key: str) -> Job:
        return self._customizer.retry(job, plan, key)

    def find_retry(self, job: Job, plan: Plan, key: str) -> Job | None:
        return self._customizer.find_retry(job, key)

    def plan_cancel(self, job: Job) -> Plan:
        status = self._jobs.status(job)
        if status == "cancelling":
            raise Refusal(f"{job.address} is already being cancelled.")
        if status in _ENDED:
            raise Refusal(f"{job.address} has already ended: its status is {status}.")
        note = "Its training so far is lost: a retry starts from the beginning."
        return Plan(spec_hash([job.uid, job.attempt]), notes=() if self._workspaces else (note,))

    def cancel(self, job: Job, plan: Plan) -> None:
        self.plan_cancel(job)  # What a cancel does to an ended job is not documented.
        self._jobs.cancel(job)

    def stale(self, older_than: timedelta, only: Job | None = None) -> list[Target]:
        def look_up(oldest: datetime) -> dict[str, Customization]:
            if only:
                return {only.id.lower(): self._customizer.fetch(only.id)}
            return self._customizer.by_lower_case_id(oldest - LOOK_BACK)

        if self._workspaces or not isinstance(self.host, Kubernetes):
            return []
        return cleaning.stale(self.host, self.name, look_up, older_than, recheck=only is not None)

    def clean(self, job: Job, plan: Plan) -> None:
        cleaning.clean(self._cluster(), self.name, self._customizer.fetch(job.id), plan)

    def cleaned(self, job: Job, plan: Plan) -> Progress | None:
        return cleaning.progress(self._cluster(), job, plan)

    def plan_restart(self) -> Target:
        return self._rollout().plan()

    def restart(self, job: Job, plan: Plan, key: str) -> None:
        self._rollout().restart(job, plan, key)

    def restarted(self, job: Job, plan: Plan, key: str) -> Progress | None:
        return self._rollout().progress(job, key)

    def _cluster(self) -> Kubernetes:
        if not isinstance(self.host, Kubernetes):
            raise Refusal(f"Set `platforms.{self.name}.runs_on` to the cluster that it runs on.")
        return self.host

    def _rollout(self) -> Rollout:
        if not self.settings.deployment:
            raise Refusal(f"Set `platforms.{self.name}.deployment` to let me restart it.")
        return Rollout(self.name, self._cluster(), self.settings.deployment)

    def _known_jobs(self) -> dict[str, Job]:
        if self._workspaces:
            return {}
        known = self._customizer.by_lower_case_id(datetime.now(UTC) - LOOK_BACK)
        return {id: self._customizer.as_job(job) for id, job in known.items()}

    def _from_nim(self, job: Customization | None) -> Evidence:
        if not (self.settings.nim_url and job and job.output_model):
            return Evidence()
        try:
            loaded = {model.id for model in self._nim.read(_Models, "/v1/models").data}
        except PlatformError as error:
            return Evidence(gaps=(f"NIM could not be asked whether the model is loaded. {error}",))
        if job.output_model in loaded:
            return Evidence()
        line = f"{job.output_model} is not among the models that NIM lists"
        return Evidence(facts=(Fact("nim_loaded", "no", "NIM /v1/models", line),))

    def _from_host(self, job: Job, found: Customization | None) -> Evidence:
        if not isinstance(self.host, Kubernetes) or (found and JobStatus(found).cancelled_early):
            return Evidence()
        read = partial(cluster.cluster_evidence, self.host, job, self._known_jobs)
        evidence = or_unread("the job's pods", read)
        settled = any(fact.name == "fits_a_node" for fact in evidence.facts)
        if found and not settled and job.state is not State.RUNNING:
            with suppress(PlatformError):
                option = self._customizer.training_option(found)
                fit = cluster.too_big(self.host, option.num_gpus) if option else ()
                evidence = replace(evidence, facts=evidence.facts + fit)
        return evidence

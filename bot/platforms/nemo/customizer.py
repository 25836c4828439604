"""Reads, retries and cancels jobs through Customizer's v1 API."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime
from urllib.parse import quote

from bot.errors import NotFound, PlatformError, Refusal, Rejected, before_the_write
from bot.model import Fault, Fix, Job, LastOutput, Plan, spec_hash
from bot.platforms.changes import changed_since_preview
from bot.platforms.nemo import resubmission
from bot.platforms.nemo.api import NemoApi
from bot.platforms.nemo.container_logs import container_evidence
from bot.platforms.nemo.job_status import JobStatus
from bot.platforms.nemo.replies import (
    BaseModelTarget,
    ContainerLogs,
    Customization,
    TrainingConfig,
    TrainingOption,
    full_name,
)
from bot.platforms.unread import unread
from knowledge.model import Evidence, Fact, Log, State

JOBS = "/v1/customization/jobs"
CONFIGS = "/v1/customization/configs"
TARGETS = "/v1/customization/targets"
CONFIG_REFUSED = "is not configured for training"
MODELS_SHOWN = 12

_ID = re.compile(r"(?:([\w.-]{1,255})/)?(cust-[A-Za-z0-9]{1,64})", re.ASCII)
_LIVE = ("created", "pending", "running", "cancelling", "unknown")


class Customizer:
    def __init__(self, api: NemoApi) -> None:
        self._api = api

    def find(self, id: str) -> list[Job]:
        match = _ID.fullmatch(id)
        if not match:
            return []
        try:
            job = self.fetch(match[2])
        except NotFound as error:
            self._api.check_address(error, match[2], JOBS)
            return []
        return [self.as_job(job)] if match[1] in (None, job.namespace) else []

    def fetch(self, id: str) -> Customization:
        return self._api.read(Customization, f"{JOBS}/{quote(id, safe='')}")

    def jobs(self, states: Collection[State], created_since: datetime) -> list[Job]:
        """Returns every live job, however old, and the ended ones that were created since then."""
        found: dict[str, Customization] = {}
        if any(state.has_ended for state in states):
            found |= {job.id: job for job in self._newest(created_since)}
        if not all(state.has_ended for state in states):
            for status in _LIVE:
                found |= {job.id: job for job in self._newest(status=status)}
        return [self.as_job(job) for job in found.values()]

    def last_output(self, job: Job) -> LastOutput | None:
        """Uses the count of steps, because no log is served while a job runs."""
        found = self.fetch(job.id)
        status, steps = JobStatus(found), found.status_details.steps_completed
        is_training = status.state is State.RUNNING and status.stage == "training"
        has_more = found.status_details.percentage_done < 100
        return LastOutput(str(steps), step=steps) if is_training and steps and has_more else None

    def failed_downloads(self) -> list[Fault]:
        listed = self._api.pages(TARGETS, {"filter[status]": "failed"})
        targets = (self._api.shaped(BaseModelTarget, item) for item in listed)
        return [self._fault(each) for each in targets if each.status == "failed" and each.enabled]

    def by_lower_case_id(self, created_since: datetime) -> dict[str, Customization]:
        """Kubernetes names hold a job's id in lower case."""
        return {job.id.lower(): job for job in self._newest(created_since)}

    def evidence(self, job: Customization) -> Evidence:
        status = JobStatus(job)
        lines = status.lines() + [
            f"Warning: {warning.message} {warning.explanation}".strip() for warning in job.warnings
        ]
        more = self._containers(job, status)
        facts = [*_facts(job, status), *more.facts]
        gaps = list(more.gaps)
        if job.status == "unknown":
            gaps.append(f"{self._api.name} itself gives the job's status as unknown.")
        if any(CONFIG_REFUSED in line for line in lines) and (offer := self._available_models()):
            facts.append(Fact("models_on_offer", offer, CONFIGS))
        return Evidence(
            logs=(Log.of("status_logs", "\n".join(lines), from_platform=True), *more.logs),
            facts=tuple(facts),
            state=status.state,
            gaps=tuple(gaps),
            config=resubmission.request_of(job),
        )

    def training_option(self, job: Customization) -> TrainingOption | None:
        """Returns the GPUs and nodes that the job asks for. Older versions keep no snapshot."""
        if job.config_snapshot.training_option:
            return job.config_snapshot.training_option
        configs = [job.config] if isinstance(job.config, dict) else self._api.pages(CONFIGS)
        for config in configs:
            if full_name(config) == full_name(job.config):
                return job.training_option(self._api.shaped(TrainingConfig, config))
        return None

    def configs(self) -> list[str]:
        return sorted(
            name
            for config in self._api.pages(CONFIGS, {"filter[target_enabled]": "true"})
            if (name := full_name(config))
        )

    def plan_retry(self, job: Job, key: str, fix: Fix | None) -> Plan:
        return resubmission.retry_plan(self._ended(job), key, fix)

    def retry(self, job: Job, plan: Plan, key: str) -> Job:
        with before_the_write():
            request = resubmission.retry_request(self._ended(job), key, plan.fix)
        if spec_hash(request) != plan.spec_hash:
            raise changed_since_preview(job.address)
        try:
            reply = self._api.post(JOBS, request)
        except Rejected as error:
            if CONFIG_REFUSED in str(error) and (offer := self._available_models()):
                raise Rejected(f"{str(error).rstrip('.')}. On offer: {offer}.") from None
            raise
        return self.as_job(self._api.shaped(Customization, reply))

    def find_retry(self, job: Job, key: str) -> Job | None:
        mark = resubmission.mark(job.id, key)
        marked = [new for new in self._newest(job.submitted_at) if mark in new.description]
        # Someone may have copied the retry, description and all, so the oldest is ours.
        return self.as_job(marked[-1]) if marked else None

    def status(self, job: Job) -> str:
        return self.fetch(job.id).status

    def cancel(self, job: Job) -> None:
        self._api.post(f"{JOBS}/{quote(job.id, safe='')}/cancel")

    def as_job(self, job: Customization) -> Job:
        return JobStatus(job).as_job(self._api.name)

    def _fault(self, target: BaseModelTarget) -> Fault:
        model = "/".join(filter(None, (target.namespace, target.name)))
        fact = Fact("failed_download", model, TARGETS, f"{model} has the status failed")
        evidence = Evidence(facts=(fact,), platform=self._api.settings.kind)
        return Fault(f"download {model}", "A model download failed", evidence, target.updated_at)

    def _newest(self, since: datetime | None = None, status: str = "") -> Iterator[Customization]:
        query = {"sort": "-created_at"} | ({"filter[status]": status} if status else {})
        for item in self._api.pages(JOBS, query):
            job = self._api.shaped(Customization, item)
            if since and job.created_at and job.created_at < since:
                return
            yield job

    def _ended(self, job: Job) -> Customization:
        try:
            found = self.fetch(job.id)
        except NotFound:
            raise Refusal(f"{job.address} no longer exists. Submit it again yourself.") from None
        if not JobStatus(found).state.has_ended:
            raise Refusal(f"{job.address} has not ended, so a retry would run it twice.")
        return found

    def _containers(self, job: Customization, status: JobStatus) -> Evidence:
        if status.state in (State.RUNNING, State.SUCCEEDED) or status.cancelled_early:
            return Evidence()
        try:
            path = f"{JOBS}/{quote(job.id, safe='')}/container-logs"
            evidence = container_evidence(self._api.read(ContainerLogs, path))
        except PlatformError as error:
            # The API promises these logs only once the job has ended.
            return unread("container logs", error) if status.state.has_ended else Evidence()
        if status.state is State.FAILED and not (evidence.logs or evidence.gaps):
            return replace(evidence, gaps=(f"{self._api.name} kept no container logs.",))
        return evidence

    def _available_models(self) -> str:
        try:
            names = self.configs()
        except PlatformError:
            return ""
        rest = len(names) - MODELS_SHOWN
        return ", ".join(names[:MODELS_SHOWN]) + (f" and {rest} more" if rest > 0 else "")


def _facts(job: Customization, status: JobStatus) -> Iterator[Fact]:
    if status.stage and status.state is not State.RUNNING:
        yield Fact("stage", status.stage, "status_logs")
    if status.lacks_gpus and status.state is State.PENDING:
        yield Fact("waiting_for_gpus", "yes", "status_logs", status.lines()[-1])
    if status.waited_too_long:
        yield Fact("waited_too_long", "yes", "status_logs", status.lines()[-1])
    if batch_size := job.hyperparameters.get("batch_size"):
        yield Fact("batch_size", str(batch_size), "hyperparameters")
    if job.output_model:
        yield Fact("output_model", job.output_model)
    if option := job.config_snapshot.training_option:
        yield Fact("gpus", str(option.num_gpus * option.num_nodes), "config_snapshot")

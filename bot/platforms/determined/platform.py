"""The Determined platform. Experiments and trials are numbered apart: `exp-42`, `trial-97`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import islice
from typing import Any

from bot.errors import NotAllowed, NotFound, PlatformDown, PlatformError, Refusal, before_the_write
from bot.model import Fault, Job, LastOutput, Node, Owner, Plan
from bot.platforms.changes import changed_since_preview
from bot.platforms.determined import plans, trials
from bot.platforms.determined.api import PAGE_SIZE, ROOT, DeterminedSettings, Master
from bot.platforms.determined.faults import launcher_faults
from bot.platforms.determined.replies import (
    STORED_STATES,
    Agent,
    Experiment,
    ExperimentReply,
    Queued,
    QueueEntry,
    QueuePlace,
    Trial,
    TrialReply,
)
from bot.platforms.protocol import LATE, Platform
from bot.platforms.slurm import Slurm
from bot.platforms.unread import joined, or_unread, unread
from knowledge.model import Evidence, Fact, State

RECENT = timedelta(days=7)
WATCHED_TRIALS = 3

_ID = re.compile(r"(?:(exp|trial)(?:eriment)?s?[-/])?([1-9][0-9]{0,8})")
_WAITS = {"PAUSED": "paused", "PULLING": "pulling its image", "STARTING": "starting"}


class Determined(Platform[DeterminedSettings]):
    Settings = DeterminedSettings

    def __init__(
        self, name: str, settings: DeterminedSettings, host: Platform[Any] | None = None
    ) -> None:
        super().__init__(name, settings, host)
        self._master = Master(name, settings)

    def find(self, id: str) -> list[Job]:
        match = _ID.fullmatch(id)
        if not match:
            return []
        kinds = [match[1]] if match[1] else ["exp", "trial"]
        found = [each for kind in kinds if (each := self._fetch(f"{kind}-{match[2]}"))]
        return [self._job_of(reply, trial) for reply, trial in found]

    def jobs(self, states: Collection[State], accounts: Collection[str] | None = None) -> list[Job]:
        return self._listed(self._current(states, accounts, datetime.now(UTC) - RECENT))

    def changes(self, since: datetime) -> list[Job]:
        experiments = self._current(list(State), None, since - LATE)
        # A search that has failed itself is explained by its first failed trial.
        searches = [e for e in experiments if e.is_search and e.job_state is not State.FAILED]
        failed = [job for each in searches for job in self._failed_trials(each, since - LATE)]
        return self._listed(experiments) + failed

    def last_output(self, job: Job) -> LastOutput | None:
        """For a search, it reads only the newest few running trials."""
        if not (found := self._fetch(job.id)):
            return None
        reply, trial = found
        listed = self._list_trials(reply.experiment, sortBy="SORT_BY_ID", orderBy="ORDER_BY_DESC")
        newest = [trial] if trial else islice(listed, PAGE_SIZE)
        running = [each for each in newest if each.job_state is State.RUNNING]
        return trials.last_output_of(self._master, running[:WATCHED_TRIALS])

    def faults(self, since: datetime) -> list[Fault]:
        return launcher_faults(self._master, since)

    def evidence(self, job: Job) -> Evidence:
        base = Evidence(platform=self.settings.kind, state=job.state)
        if not (found := self._fetch(job.id)):
            return replace(base, gaps=(f"{job.address} has been deleted, and its logs with it.",))
        reply, trial = found
        run = trial or reply.experiment
        base = replace(base, state=run.job_state, config=reply.config or None)
        base = joined(base, or_unread("the trial's log", lambda: self._from_trials(reply, trial)))
        facts = base.facts
        if run.job_state is State.PENDING:
            line = _waiting_for(run.phase, reply.experiment.resource_pool, reply.job_summary)
            facts += (Fact("waits_as", run.phase, self.name, line),)
        elif run.phase == reply.experiment.phase == "CANCELED":
            facts += (Fact("cancelled_on_request", "yes", self.name, run.state),)
        return replace(base, facts=facts)

    def outer_job(self, inner: Job) -> Job | None:
        name = trials.HPC_JOB_NAME.match(inner.name)
        found = self._fetch(f"trial-{name[2]}") if name else None
        if not (self.host and found and (trial := found[1])):
            return None
        if not trials.ran_as(self._master, self.host, trial, inner):
            return None
        # People and webhooks know a lone trial by its experiment, so that is the shared thread.
        return self._job_of(found[0], trial if found[0].experiment.num_trials > 1 else None)

    def id_in_link(self, url: str) -> str | None:
        for page, kind in (("trials", "trial"), ("experiments", "exp")):
            if match := re.search(rf"/det/(?:experiments/[0-9]+/)?{page}/([0-9]+)", url):
                return f"{kind}-{match[1]}"
        return None

    def nodes(self) -> list[Node]:
        return [_node(agent) for agent in self._master.pages(Agent, f"{ROOT}/agents", "agents")]

    def plan_retry(self, job: Job, key: str) -> Plan:
        reply, _ = self._reload(job)
        return plans.continue_plan(job, reply, self._all_trials(reply.experiment))

    def retry(self, job: Job, plan: Plan, key: str) -> Job:
        """Returns the experiment, since its trials may show their old state for a while."""
        with before_the_write():
            if self.plan_retry(job, key).spec_hash != plan.spec_hash:
                raise changed_since_preview(job.address)
        number = int(plan.handles["experiment"].removeprefix("exp-"))
        reply = self._edit(job, "continue", {"id": number})
        return self._job(self._master.shaped(ExperimentReply, reply).experiment, None, None)

    def find_retry(self, job: Job, plan: Plan, key: str) -> Job | None:
        found = self.find(plan.handles["experiment"])
        return next((each for each in found if each.attempt != plan.handles["attempt"]), None)

    def plan_cancel(self, job: Job) -> Plan:
        reply, trial = self._reload(job)
        return plans.cancel_plan(job, reply.experiment, trial, self._all_trials(reply.experiment))

    def cancel(self, job: Job, plan: Plan) -> None:
        reply, _ = self._reload(job)
        if self.plan_cancel(job).spec_hash != plan.spec_hash:
            raise changed_since_preview(job.address)
        self._edit(job, f"{reply.experiment.id}/cancel")

    def _reload(self, job: Job) -> tuple[ExperimentReply, Trial | None]:
        found = self._fetch(job.id)
        if not found or f"{found[0].experiment.job_id}/{job.id}" != job.uid:
            raise Refusal(f"{job.address} has been deleted.")
        return found

    def _edit(self, job: Job, route: str, body: object = None) -> Any:
        try:
            return self._master.post(f"{ROOT}/experiments/{route}", body)
        except NotFound:
            raise NotAllowed(
                f'{self.name} has just shown me {job.id}, yet answers "not found". The bot\'s '
                "account probably may not edit that experiment, or the master is too old."
            ) from None

    def _fetch(self, id: str) -> tuple[ExperimentReply, Trial | None] | None:
        kind, _, number = id.partition("-")
        trial = None
        try:
            if kind == "trial":
                trial = self._master.read(TrialReply, f"{ROOT}/trials/{int(number)}").trial
            path = f"{ROOT}/experiments/{trial.experiment_id if trial else int(number)}"
            return self._master.read(ExperimentReply, path), trial
        except NotFound as error:
            if number not in str(error):
                try:
                    self._master.get(f"{ROOT}/master")
                except NotFound:
                    raise PlatformDown(
                        f"{self.name} is no Determined master. Check {self._master.url_setting}."
                    ) from None
            return None

    def _job_of(self, reply: ExperimentReply, trial: Trial | None) -> Job:
        experiment = reply.experiment.model_copy(update={"config": reply.config})
        return self._job(experiment, trial, reply.job_summary)

    def _listed(self, experiments: list[Experiment]) -> list[Job]:
        queue = cache(self._queue)

        def job(experiment: Experiment) -> Job:
            entries = {} if experiment.job_state.has_ended else queue(experiment.resource_pool)
            entry = entries.get(experiment.job_id, Queued())
            job = self._job(experiment, None, entry.summary)
            return replace(job, gpus=entry.allocated_slots or entry.requested_slots or job.gpus)

        return list(map(job, experiments))

    def _current(
        self, states: Collection[State], accounts: Collection[str] | None, since: datetime
    ) -> list[Experiment]:
        # One that ends while the lists are read is in both.
        latest = {each.id: each for each in self._experiments(states, accounts, since)}
        return [each for each in latest.values() if each.job_state in states]

    def _failed_trials(self, search: Experiment, since: datetime) -> list[Job]:
        try:
            found = list(self._list_trials(search, states="STATE_ERROR"))
        except NotAllowed:
            return []  # An account can be allowed to see an experiment, and not its trials.
        return [
            self._job(search, trial, None)
            for trial in found
            if trial.job_state is State.FAILED and trial.end_time and trial.end_time >= since
        ]

    def _experiments(
        self, states: Collection[State], accounts: Collection[str] | None, since: datetime
    ) -> Iterator[Experiment]:
        for ended in (False, True):
            words = {word for s in states if s.has_ended == ended for word in STORED_STATES[s]}
            query = {
                "states": [f"STATE_{word}" for word in sorted(words)],
                "users": sorted(accounts or ()),
                "sortBy": "SORT_BY_END_TIME" if ended else "SORT_BY_START_TIME",
                "orderBy": "ORDER_BY_DESC",
            }
            path = f"{ROOT}/experiments"
            for each in self._master.pages(Experiment, path, "experiments", query) if words else ():
                if ended and each.end_time and each.end_time < since:
                    break
                yield each

    def _queue(self, pool: str) -> dict[str, Queued]:
        path = f"{ROOT}/job-queues-v2"
        try:
            entries = self._master.pages(QueueEntry, path, "jobs", {"resourcePool": pool})
            jobs = [entry.full or entry.limited for entry in entries]
        except PlatformError:
            return {}  # Older masters have no such route, and the list is right without it.
        return {job.job_id: job for job in jobs}

    def _list_trials(self, experiment: Experiment, **query: str) -> Iterator[Trial]:
        path = f"{ROOT}/experiments/{experiment.id}/trials"
        return self._master.pages(Trial, path, "trials", query)

    def _all_trials(self, experiment: Experiment) -> list[Trial]:
        return sorted(self._list_trials(experiment), key=lambda trial: trial.id)

    def _trials_to_explain(self, experiment: Experiment) -> list[Trial]:
        """Returns the trials in the experiment's own state, in the order that they ended."""
        alike = [t for t in self._all_trials(experiment) if t.job_state is experiment.job_state]
        now = datetime.now(UTC)
        return sorted(alike, key=lambda trial: trial.end_time or now)

    def _from_trials(self, reply: ExperimentReply, trial: Trial | None) -> Evidence:
        found = [trial] if trial else self._trials_to_explain(reply.experiment)
        has_failed = (trial or reply.experiment).job_state is State.FAILED
        task = trials.latest_task(self._master, found[0]) if found else None
        if not task:
            gap = "No trial of it has run and failed, so the reason is in the master's log."
            return Evidence(gaps=(gap,) if has_failed else ())
        evidence = trials.trial_evidence(self._master, found[0], task)
        if len(found) > 1 and has_failed:
            gap = f"{len(found)} trials failed. This is the first, trial-{found[0].id}."
            evidence = replace(evidence, gaps=(*evidence.gaps, gap))
        if not self.host:
            return evidence
        try:
            inner = trials.hpc_job(self._master, self.host, found[0], task)
        except PlatformError as error:
            return joined(evidence, unread("the log of its HPC job", error))
        if inner is None and isinstance(self.host, Slurm):
            # A refused sbatch leaves no job to tell the version, and some versions refuse wrongly.
            with suppress(PlatformError):
                if version := self.host.version():
                    fact = Fact("platform_version", version, "scontrol show config")
                    evidence = replace(evidence, facts=(*evidence.facts, fact))
        return self.with_inner(evidence, [inner] if inner else [])

    def _job(self, experiment: Experiment, trial: Trial | None, place: QueuePlace | None) -> Job:
        run = trial or experiment
        state, pool = run.job_state, experiment.resource_pool
        id = f"trial-{trial.id}" if trial else f"exp-{experiment.id}"
        page = f"experiments/{experiment.id}" + (f"/trials/{trial.id}" if trial else "")
        return Job(
            platform=self.name,
            id=id,
            uid=f"{experiment.job_id}/{id}",
            name=experiment.name or id,
            state=state,
            attempt=run.attempt,
            owner=Owner(experiment.username, verified=True) if experiment.username else None,
            namespace=experiment.workspace_name,
            submitted_at=run.start_time,
            started_at=None if state is State.PENDING else run.start_time,
            ended_at=run.end_time if state.has_ended else None,
            gpus=_slots(experiment) if trial or not experiment.is_search else None,
            progress=_progress(experiment, trial) if state is State.RUNNING else None,
            waiting_for=_waiting_for(run.phase, pool, place) if state is State.PENDING else None,
            url=f"{self.settings.url}/det/{page}",
            family=f"exp-{experiment.id}" if trial and experiment.is_search else None,
        )


def _slots(experiment: Experiment) -> int | None:
    match experiment.config:
        case {"resources": {"slots_per_trial": int(slots)}}:
            return slots or None
    return None


def _progress(experiment: Experiment, trial: Trial | None) -> str:
    if (trial or experiment).phase.startswith("STOPPING"):
        return "stopping"
    if trial:
        return f"batch {trial.total_batches_processed:,}"
    return f"{experiment.progress:.0%} done"


def _waiting_for(state: str, pool: str, place: QueuePlace | None) -> str:
    if state in _WAITS:
        return _WAITS[state]
    queue = f"queued in pool {pool}" if pool else "queued"
    if place and place.state == "STATE_QUEUED" and place.jobs_ahead >= 0:
        return f"{queue}, {place.jobs_ahead} job{'s' * (place.jobs_ahead != 1)} ahead"
    return queue


def _node(agent: Agent) -> Node:
    gpus = [s for s in agent.slots.values() if s.device.type in ("TYPE_CUDA", "TYPE_ROCM")]
    problem = "draining" if agent.draining else None if agent.enabled else "disabled"
    free = 0 if problem else sum(slot.enabled and not slot.container for slot in gpus)
    return Node(agent.id, len(gpus), free, problem)

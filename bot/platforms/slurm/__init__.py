"""The Slurm platform, which is reached through Slurm's commands."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from pydantic import field_validator

from bot.errors import ByHand, PlatformDown, PlatformError, Refusal, before_the_write
from bot.model import Fix, Job, LastOutput, Limit, Node, Plan, Progress, Remedy, Target, Usage
from bot.platforms.changes import changed_since_preview
from bot.platforms.log_files import LogFiles, LogSettings, prints_elsewhere
from bot.platforms.privacy import Privacy
from bot.platforms.protocol import LATE, NodeRecords, Platform
from bot.platforms.ranks.finding import Outputs
from bot.platforms.slurm import cancelling, cluster, lookup, node_records, resubmitting, running
from bot.platforms.slurm.commands import Commands, NoAccounting
from bot.platforms.slurm.evidence import evidence_of
from bot.platforms.slurm.fixing import REMEDIES
from bot.platforms.slurm.jobs import UNSTARTED, job_of, job_of_array, job_of_step
from bot.platforms.slurm.launches import launch_of, run_of
from bot.platforms.slurm.log_paths import has_log, tasks_of
from bot.platforms.slurm.records import Record, Step
from bot.platforms.slurm.requeueing import Requeue
from bot.platforms.slurm.resubmitting import Resubmit
from bot.platforms.unread import or_unread
from knowledge.model import Evidence, State

_ID = re.compile(
    r"(?P<number>[1-9]\d{0,9})(?:_(?P<task>0|[1-9]\d{0,6})|\+(?P<part>\d{1,3}))?"
    r"(?:\.(?P<step>\d{1,9}|batch|extern|interactive))?",
    re.ASCII,
)
_LARGEST_ID = 2**32 - 16


class SlurmSettings(LogSettings):
    resubmit_with: str | None = None

    @field_validator("resubmit_with")
    @classmethod
    def _full_path(cls, path: str | None) -> str | None:
        if path is not None and not path.startswith("/"):
            raise ValueError(
                f"cannot be {path!r}. Write a full path, like /usr/local/bin/jobdoctor-resubmit."
            )
        return path


class _Forgotten(Refusal):
    """Slurm no longer has the job."""


@dataclass(frozen=True)
class _Match:
    records: list[Record]
    is_array: bool
    step: Step | None
    without_accounting: str | None


class Slurm(Platform[SlurmSettings]):
    Settings = SlurmSettings

    def __init__(self, name: str, settings: SlurmSettings, host: Platform | None = None) -> None:
        super().__init__(name, settings, host)
        self._slurm = Commands(name, settings)
        self._files = LogFiles(self._slurm.runner, settings)
        self._outputs = Outputs(self._files)
        self._controller = Privacy(name, self._slurm.controller_hides_jobs)
        # While accounting is down, all jobs come from the controller, so its setting decides.
        self._accounting = Privacy(name, self._slurm.accounting_hides_jobs, at_first=False)

    def find(self, id: str) -> list[Job]:
        account, slash, bare = id.rpartition("/")
        found = self._match(bare)
        if found is None or (slash and account != found.records[0].account):
            return []
        places = lookup.places_in_queue(self._slurm, found.records)
        job = self._job(found.records, found.is_array, places)
        return self._with_privacy([job_of_step(job, found.step) if found.step else job])

    def jobs(self, states: Collection[State], accounts: Collection[str] | None = None) -> list[Job]:
        records = lookup.recent(self._slurm, any(state.has_ended for state in states), accounts)
        places = lookup.places_in_queue(self._slurm, records if State.PENDING in states else ())
        jobs = (self._job(group, is_array, places) for group, is_array in _grouped(records))
        return self._with_privacy(job for job in jobs if job.state in states)

    def changes(self, since: datetime) -> list[Job]:
        records = lookup.changed(self._slurm, since - LATE)
        return self._with_privacy(job_of(self.name, record, {}) for record in _listed(records))

    def last_output(self, job: Job) -> LastOutput | None:
        """Returns None for a whole array, since only its tasks have output."""
        if prints_elsewhere(job.name) or not (record := self._running(job)):
            return None
        run = run_of(record, tasks_of(self._slurm, [record])[0].files)
        launch = partial(launch_of, self._slurm, record)
        return self._files.last_output(
            self._outputs.of(run, launch, len(record.steps)), record.limit_at
        )

    def usage(self, job: Job) -> Usage | None:
        record = self._running(job)
        return running.usage_of(self._slurm, record) if record else None

    def stacks_command(self, job: Job) -> str | None:
        record = self._running(job)
        return running.stacks_command(record) if record else None

    def logs_at_risk(self, target: Target) -> Iterator[tuple[Job, Evidence]]:
        for job in [*target.plan.ends, *([target.job] if target.plan.loses_log else [])]:
            yield job, or_unread("its logs", partial(self.evidence, job, only_at_risk=True))

    def evidence(self, job: Job, only_at_risk: bool = False) -> Evidence:
        found = self._match(job.id)
        if found is None:
            gap = f"{self.name} no longer has a record of job {job.id}."
            return Evidence(platform=self.settings.kind, state=job.state, gaps=(gap,))
        evidence = evidence_of(self._slurm, self._files, found.records, found.step, only_at_risk)
        gaps = evidence.gaps
        if found.without_accounting and evidence.state and evidence.state.has_ended:
            gaps += (f"Steps and earlier attempts are unknown. {found.without_accounting}",)
        return replace(evidence, platform=self.settings.kind, gaps=gaps)

    def nodes(self) -> list[Node]:
        return cluster.nodes(self._slurm)

    def node_records(self, since: datetime, until: datetime) -> NodeRecords:
        return node_records.read(self._slurm, since, until)

    def gpu_labels(self, job: Job) -> Mapping[str, int | None]:
        """An array's task has a number of its own, and a site may write either that or its id."""
        id = job.id.partition(".")[0]
        found = None if id.isdecimal() else self._match(id)
        return dict.fromkeys([id, *(record.number for record in found.records)] if found else [id])

    def limits(self, accounts: Collection[str]) -> list[Limit]:
        users = sorted(filter(lookup.ACCOUNT.fullmatch, accounts))
        try:
            return cluster.limits(self._slurm, users) if users else []
        except NoAccounting:
            return []

    def version(self) -> str:
        """Returns the controller's release, such as 22.05.8."""
        return self._slurm.config().get("SLURM_VERSION", "")

    def remedies(self, job: Job) -> Collection[Remedy]:
        has_run = job.state in (State.FAILED, State.SUCCEEDED)
        return REMEDIES if has_run and "." not in job.id else ()

    def plan_retry(self, job: Job, key: str) -> Plan:
        return self._way_to_retry(job).plan(None, self._files)

    def plan_fix(self, job: Job, key: str, fix: Fix) -> Plan:
        return self._way_to_retry(job).plan(fix, self._files)

    def retry(self, job: Job, plan: Plan, key: str) -> Job:
        with before_the_write():
            way = self._way_to_retry(job, plan.command)
        if isinstance(way, Resubmit):
            return self._submit_again(way, plan, key)
        with before_the_write():
            script = way.script(plan)
            # A requeue has no state filter and kills a running job, so check just before the write.
            if not self._requeue(job, plan.command).is_untouched(plan):
                raise changed_since_preview(job.address)
        failure: PlatformError | None = None
        try:
            self._slurm.write("/bin/sh", "-c", script)
        except PlatformError as error:
            failure = error
        try:
            started = self.find_retry(job, plan, key)
        except (Refusal, PlatformError) as error:
            raise PlatformDown(f"{error} {failure or ''}".strip()) from None
        if started is None:
            raise failure or PlatformDown(f"{self.name} does not show the requeue yet.")
        return started

    def find_retry(self, job: Job, plan: Plan, key: str) -> Job | None:
        if resubmitting.is_planned(plan):
            number = resubmitting.find_number(self._slurm, job, plan, key)
            return self._submitted(number, plan) if number else None
        found = self._match(job.id)
        if found is None:
            return None
        # Do not match by uid: a requeue changes it while accounting is down.
        [now] = self._with_privacy([self._job(found.records, found.is_array, {})])
        return now if Requeue(self, self._slurm, now, found.records).has_started(plan) else None

    def plan_cancel(self, job: Job) -> Plan:
        return cancelling.plan(*self._reload(job))

    def cancel(self, job: Job, plan: Plan) -> None:
        cancelling.cancel(self._slurm, *self._reload(job), plan)

    def stale(self, older_than: timedelta, only: Job | None = None) -> list[Target]:
        queue, targets = lookup.recent(self._slurm, False, None), []
        for records, is_array in _grouped(queue):
            job = self._job(records, is_array, {})
            if job.state is not State.PENDING or (only and only.id != job.id):
                continue
            if plan := cancelling.cleanup_plan(self._slurm, job, records, queue, older_than):
                targets.append(Target(self._with_privacy([job])[0], plan))
        return targets

    def clean(self, job: Job, plan: Plan) -> None:
        now, records = self._reload(job)
        if now.is_protected or now.state is not State.PENDING:
            raise Refusal(f"`{job.address}` is no longer stale, or has been protected.")
        cancelling.cancel(self._slurm, now, records, cancelling.plan(now, records))

    def cleaned(self, job: Job, plan: Plan) -> Progress | None:
        now = next((now for now in self.find(job.id) if now.uid == job.uid), None)
        if now is None or now.state.has_ended:
            return Progress(True, "It has left the queue, where it held no resources.")
        return None if now.state is State.PENDING else Progress(False, "It has started running.")

    def _way_to_retry(self, job: Job, command: str | None = None) -> Requeue | Resubmit:
        requeue, helper = self._requeue(job, command), self.settings.resubmit_with
        if helper and requeue.is_forgotten():
            return Resubmit(self, self._slurm, requeue.job, requeue.records, helper)
        return requeue

    def _submit_again(self, resubmit: Resubmit, plan: Plan, key: str) -> Job:
        if not resubmitting.is_planned(plan):
            raise Refusal(
                f"Slurm has forgotten `{resubmit.job.address}` since the preview, so I cannot "
                "requeue it. Ask for the retry again, to have it submitted as a new job."
            )
        number = resubmit.submit(plan, key)
        with suppress(PlatformError):  # which must not be taken to mean that nothing was submitted
            if started := self._submitted(number, plan):
                return started
        raise PlatformDown(f"{self.name} does not show job {number} yet.")

    def _submitted(self, number: str, plan: Plan) -> Job | None:
        return next(iter(self.find(resubmitting.id_of_retry(number, plan))), None)

    def _requeue(self, job: Job, command: str | None = None) -> Requeue:
        try:
            return Requeue(self, self._slurm, *self._reload(job))
        except _Forgotten as error:
            raise ByHand(f"{error} Its owner has to submit it again.", command) from None

    def _running(self, job: Job) -> Record | None:
        found = self._match(job.id.partition(".")[0])
        if found is None or found.is_array:
            return None
        [record] = found.records
        is_running = record.in_controller and has_log(record) and record.slurm_state == "RUNNING"
        return record if is_running else None

    def _reload(self, job: Job) -> tuple[Job, list[Record]]:
        whole, is_step, _ = job.id.partition(".")
        if is_step:
            raise Refusal(f"`{job.address}` is one step. I act only on its whole job, `{whole}`.")
        if job.id.endswith(UNSTARTED):
            raise Refusal(
                f"`{job.address}` is the tasks that have not started. "
                f"I act only on one task or on the whole array, `{job.id.removesuffix(UNSTARTED)}`."
            )
        found = self._match(job.id)
        if found and (now := self._job(found.records, found.is_array, {})).uid == job.uid:
            return now, found.records
        raise _Forgotten(f"Slurm no longer has `{job.address}`.")

    def _match(self, id: str) -> _Match | None:
        if id.endswith(UNSTARTED):
            return self._match_unstarted(id.removesuffix(UNSTARTED))
        match = _ID.fullmatch(id)
        if not match or int(match["number"]) > _LARGEST_ID:
            return None
        # The parts of a heterogeneous job are numbered on from its first.
        number, task = str(int(match["number"]) + int(match["part"] or 0)), match["task"]
        wanted = f"{number}_{task}" if task else number
        found = lookup.by_id(self._slurm, wanted)
        own = [r for r in found.records if wanted in (r.id, r.number, r.array)]
        if not own:
            return None
        # After ids have wrapped, an old array and a new job can share a number.
        # A cancelled range of tasks reads as a plain job, submitted along with its array.
        newest = max(own, key=lambda record: (str(record.submitted_at), bool(record.array)))
        is_array = newest.array == wanted and not match["step"]
        records = [r for r in own if r.array == wanted] if is_array else [newest]
        step = next((step for step in newest.steps if step.id == match["step"]), None)
        if match["step"] and (newest.array == wanted or not (step or found.without_accounting)):
            return None
        return _Match(records, is_array, step, found.without_accounting)

    def _match_unstarted(self, array: str) -> _Match | None:
        whole = self._match(array) if array.isdecimal() else None
        rest = [record for record in whole.records if record.is_unstarted_range] if whole else []
        return replace(whole, records=rest[:1], is_array=False) if whole and rest else None

    def _with_privacy(self, jobs: Iterable[Job]) -> list[Job]:
        return self._accounting.marked(self._controller.marked(jobs))

    def _job(self, records: Sequence[Record], is_array: bool, places: Mapping[str, int]) -> Job:
        if is_array:
            return job_of_array(self.name, records, places)
        return job_of(self.name, records[0], places)


def _listed(records: Sequence[Record]) -> list[Record]:
    """A heterogeneous job is listed once, as its first part."""
    return [record for record in records if not (record.is_later_part and record.parts)]


def _grouped(records: Sequence[Record]) -> list[tuple[list[Record], bool]]:
    """Returns the records of each job, and whether the job is an array."""
    groups: defaultdict[tuple[str, bool], list[Record]] = defaultdict(list)
    for record in _listed(records):
        groups[record.array or record.number, bool(record.array)].append(record)
    return [(group, is_array) for (_, is_array), group in groups.items()]

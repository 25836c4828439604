"""The platform for OpenPBS and PBS Professional, which are reached through qstat and qdel."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

from bot.errors import ByHand, NotAllowed, PlatformDown, Refusal, Rejected
from bot.model import Job, LastOutput, Plan, Usage, spec_hash
from bot.platforms import array_logs, stacks
from bot.platforms.changes import changed_since_preview
from bot.platforms.log_files import LogFiles, LogSettings, prints_elsewhere
from bot.platforms.pbs.jobs import (
    array_of,
    deadline_of,
    facts_of,
    job_of,
    output_files,
    state_of,
    status_text,
    usage_of,
)
from bot.platforms.pbs.launches import launch_of, run_of
from bot.platforms.pbs.qstat import Attributes, Qstat
from bot.platforms.pbs.resubmission import by_hand
from bot.platforms.privacy import Privacy
from bot.platforms.protocol import LATE, Platform
from bot.platforms.ranks import finding
from bot.platforms.runner import Runner
from bot.platforms.unread import joined
from knowledge.model import Evidence, Log, State

_ID = re.compile(r"(\d{1,12}(?:\[\d{0,9}\])?)(?:\.([\w.-]{1,255}))?(?:@[\w.-]{1,255})?", re.ASCII)
INHERITED = ("PBS_CONF_FILE", "PBS_SERVER", "PBS_DEFAULT", "PBS_EXEC", "PBS_HOME")
_DECLINED = re.compile("Unknown Job Id|Job has finished|invalid for state")
_RECENT = timedelta(days=7)


class Pbs(Platform[LogSettings]):
    Settings = LogSettings

    def __init__(self, name: str, settings: LogSettings, host: Platform | None = None) -> None:
        super().__init__(name, settings, host)
        self._runner = runner = Runner(name, settings, INHERITED)
        self._qstat = Qstat(runner)
        self._files = LogFiles(runner, settings)
        self._outputs = finding.Outputs(self._files)
        self._privacy = Privacy(name, self._qstat.hides_jobs)

    def find(self, id: str) -> list[Job]:
        entries = self._with_subjobs(id)
        return self._privacy.marked([self._job(entries)]) if entries else []

    def jobs(self, states: Collection[State], accounts: Collection[str] | None = None) -> list[Job]:
        since = datetime.now(UTC) - _RECENT
        listed = self._qstat.jobs(finished=any(state.has_ended for state in states))
        jobs = (job_of(self.name, id, attributes) for id, attributes in listed.items())
        return self._privacy.marked(
            job
            for job in jobs
            if job.state in states
            and (job.ended_at is None or job.ended_at >= since)
            and (accounts is None or (job.owner and job.owner.account in accounts))
        )

    def changes(self, since: datetime) -> list[Job]:
        since -= LATE
        listed = self._qstat.jobs("-t")
        arrays = set(map(array_of, listed))
        jobs = (
            job_of(self.name, id, attributes)
            for id, attributes in listed.items()
            # A moved job waits or runs at another server.
            if id not in arrays and attributes.get("job_state") != "M"
        )
        return self._privacy.marked(job for job in jobs if (job.ended_at or since) >= since)

    def last_output(self, job: Job) -> LastOutput | None:
        entries = self._with_subjobs(job.id)
        if not entries or entries[0][1].get("job_state") != "R" or prints_elsewhere(job.name):
            return None
        logs = output_files(*entries[0])[0]
        if run := run_of(*entries[0], logs):
            logs = self._outputs.of(run, partial(launch_of, *entries[0]))
        return self._files.last_output(logs, deadline_of(entries[0][1]))

    def usage(self, job: Job) -> Usage | None:
        entries = self._with_subjobs(job.id)
        return usage_of(entries[0][1]) if entries else None

    def stacks_command(self, job: Job) -> str | None:
        if not (job.nodes and stacks.are_plain(job.id, *job.nodes)):
            return None
        script = stacks.script(f"PBS_JOBID={job.id}")
        return f"for node in {' '.join(job.nodes)}; do echo '{script}' | ssh $node sh; done"

    def evidence(self, job: Job) -> Evidence:
        entries = self._with_subjobs(job.id)
        if not entries:
            lost = f"{self.name} no longer has job {job.id}. `job_history_enable` keeps ended jobs."
            return Evidence(platform=self.settings.kind, state=job.state, gaps=(lost,))
        failed = [subjob for subjob in entries[1:] if state_of(subjob[1]) is State.FAILED]
        jobs = dict(failed or entries[:1])
        outputs = {id: output_files(id, job) for id, job in jobs.items()}
        tasks = [
            array_logs.Task(id, jobs[id].get("Exit_status", ""), tuple(files))
            for id, (files, _) in outputs.items()
        ]
        choice = array_logs.choose(self._files, tasks)
        ids = [first.id for first, *_ in choice.failures]
        evidence, first = choice.output, ids[0]
        if len(ids) == 1 and (run := run_of(first, jobs[first], outputs[first][0])):
            launch, state = partial(launch_of, first, jobs[first]), state_of(jobs[first])
            more = finding.evidence(self._files, run, launch, state, is_task="[" in first)
            evidence = joined(evidence, more)
        for id in ids:
            status = Log.of(f"qstat -f {id}", status_text(jobs[id]), from_platform=True)
            own = Evidence((status,), tuple(facts_of(jobs[id])))
            evidence = joined(evidence, array_logs.of_task(id, own) if ids[1:] else own)
        return replace(
            evidence,
            platform=self.settings.kind,
            state=state_of(jobs[ids[0]]),
            gaps=(*dict.fromkeys(gap for id in ids if (gap := outputs[id][1])), *evidence.gaps),
        )

    def how_to_retry(self, job: Job) -> ByHand:
        entries = self._with_subjobs(job.id)
        return by_hand(job.id, entries[0][1] if entries else {})

    def plan_cancel(self, job: Job) -> Plan:
        entries = self._with_subjobs(job.id)
        now = self._job(entries) if entries else None
        if now is None or now.uid != job.uid or now.state.has_ended:
            raise Refusal(f"PBS is no longer running or queueing `{job.address}`.")
        if entries[0][1].get("job_state") in ("M", "T"):
            raise Refusal(f"`{job.address}` is moving or has moved. Cancel it at its new server.")
        notes = ["It ends every unfinished subjob of the array."] if "[]" in job.id else []
        if now.state is State.RUNNING:
            notes.append("PBS sends SIGTERM and then SIGKILL. Work since its last save is lost.")
        owner = now.owner and now.owner.account
        return Plan(spec_hash([now.uid, now.attempt, now.state, owner]), notes=tuple(notes))

    def cancel(self, job: Job, plan: Plan) -> None:
        if self.plan_cancel(job).spec_hash != plan.spec_hash:
            raise changed_since_preview(job.address)
        # Never -x, which erases the history, nor -W force, which can leave processes running.
        result = self._runner.run("qdel", job.id.partition(".")[0])
        if result.status and re.search("Unauthorized Request|No Permission", result.err):
            raise NotAllowed(
                f"{self.name} refused the bot ({result.reason}). To cancel other people's "
                "jobs, its account must be among the server's `operators`."
            )
        if result.status:
            error = Rejected if _DECLINED.search(result.err) else PlatformDown
            raise error(f"`qdel` on {self.name} said: {result.reason}.")

    def _with_subjobs(self, id: str) -> list[tuple[str, Attributes]]:
        """Returns the job, followed by its subjobs if it is an array."""
        match = _ID.fullmatch(id)
        if not match:
            return []
        # qstat would connect to any server that an id names, so only the number is sent.
        number, server = match.groups()
        found = self._qstat.jobs(*(["-t"] if "[]" in number else []), number)
        own = next((key for key in found if key.partition(".")[0] == number), None)
        if own is None or (server and not f"{own}.".startswith(f"{number}.{server}.")):
            return []
        return [(own, found.pop(own)), *(sorted(found.items()) if "[]" in number else ())]

    def _job(self, entries: list[tuple[str, Attributes]]) -> Job:
        job = job_of(self.name, *entries[0])
        states = [state_of(attributes) for _, attributes in entries[1:]]
        if not states:
            return job
        counts = ", ".join(f"{states.count(state)} {state}" for state in State if state in states)
        state = State.FAILED if job.state.has_ended and State.FAILED in states else job.state
        return replace(job, state=state, progress=f"{len(states)} subjobs: {counts}")

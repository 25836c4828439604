"""Reads a trial's latest run: how it ended, what it printed, and which HPC job it ran as."""

from __future__ import annotations

import re
from datetime import timedelta
from urllib.parse import quote

from bot.model import Job, LastOutput
from bot.platforms.determined.api import ROOT, Master
from bot.platforms.determined.logs import last_lines, long_tail
from bot.platforms.determined.replies import Allocation, LogLine, Task, TaskReply, Trial
from bot.platforms.protocol import Platform
from bot.platforms.unread import or_unread
from knowledge.model import Evidence, Fact, Log, State

CLOCK_SKEW = timedelta(minutes=10)
HPC_JOB_NAME = re.compile(r"det-ai_exp-([0-9]{1,9})-trial-([0-9]{1,9})(?![0-9])")

_HPC_JOB = "HPC Job ID: "
_HPC_WAIT = "HPC job waiting to be scheduled"


def latest_task(master: Master, trial: Trial) -> Task | None:
    """Each continue adds a task, and the order of their ids is not promised."""
    tasks = [
        master.read(TaskReply, f"{ROOT}/tasks/{quote(id, safe='')}").task for id in _task_ids(trial)
    ]
    return max(tasks, key=lambda task: task.start_time, default=None)


def trial_evidence(master: Master, trial: Trial, task: Task) -> Evidence:
    """Only the last allocation counts: the trial was restarted after each earlier one."""
    source = f"trial {trial.id}"
    last = max(task.allocations, key=lambda allocation: allocation.number, default=None)
    output = or_unread(f"{source} log", lambda: _log_evidence(master, trial, task, last))
    logs = list(output.logs)
    facts = [Fact("restarts", str(trial.restarts), source)] if trial.restarts else []
    if last and trial.job_state is State.FAILED:
        if last.exit_reason:
            logs.append(Log.of(f"{source} exit reason", last.exit_reason, from_platform=True))
        if last.status_code > 0:
            facts.append(Fact("exit_code", str(last.status_code), source, last.exit_reason))
    return Evidence(logs=tuple(logs), facts=tuple(facts), gaps=output.gaps)


def _log_evidence(master: Master, trial: Trial, task: Task, last: Allocation | None) -> Evidence:
    tail, is_whole = long_tail(master, task.task_id)
    lines = [line for line in tail if not last or line.allocation_id in ("", last.allocation_id)]
    log = Log.of(f"trial {trial.id} log", _text(lines, trial.job_state))
    gap = f"Only the last {len(lines):,} lines of the log of trial {trial.id} were read."
    return Evidence((log,), gaps=(gap,) if not is_whole and len(lines) == len(tail) else ())


def hpc_job(master: Master, host: Platform, trial: Trial, task: Task) -> Job | None:
    """A trial can print any id, and anyone can pick a job's name, so both must agree."""
    for line in reversed(last_lines(master, task.task_id, 5, _HPC_JOB)):
        if not (id := _hpc_job_id(line)):
            continue
        jobs = host.find(id)
        if not jobs:
            return None  # It was purged, and an earlier line would name an earlier run.
        for job in jobs:
            # An ended job of a live trial is the run before a restart.
            if _is_run_of(job, trial) and (trial.job_state.has_ended or not job.state.has_ended):
                return job
    return None


def ran_as(master: Master, host: Platform, trial: Trial, job: Job) -> bool:
    """Checks all the trial's runs, since a run that Determined restarts is no separate failure."""
    if not _is_run_of(job, trial):
        return False
    words = _HPC_JOB + job.id.partition(".")[0]
    lines = (line for task in _task_ids(trial) for line in last_lines(master, task, 5, words))
    ids = filter(None, map(_hpc_job_id, lines))
    return any(found.uid == job.uid for id in ids for found in host.find(id))


def last_output_of(master: Master, trials: list[Trial]) -> LastOutput | None:
    tasks = filter(None, (latest_task(master, trial) for trial in trials))
    ends = (last_lines(master, task.task_id, LastOutput.LINES) for task in tasks)
    lines = max(filter(None, ends), key=lambda lines: lines[-1].timestamp, default=None)
    if not lines:
        return None
    times = tuple(line.timestamp for line in lines)
    tail = LastOutput.end_of(_text(lines, State.RUNNING).encode(errors="replace"))
    # The steps of several trials are not one count.
    return LastOutput(times[-1].isoformat(), times, (tail,) if len(trials) == 1 else ())


def _task_ids(trial: Trial) -> list[str]:
    return trial.task_ids or list(filter(None, [trial.task_id]))


def _hpc_job_id(line: LogLine) -> str | None:
    match = re.search(rf"{_HPC_JOB}([0-9][\w.-]*)", line.log)
    return match[1] if match and line.rank_id is None else None


def _is_run_of(job: Job, trial: Trial) -> bool:
    name = HPC_JOB_NAME.match(job.name)
    if not name or (int(name[1]), int(name[2])) != (trial.experiment_id, trial.id):
        return False
    start = trial.start_time
    return not (job.submitted_at and start and job.submitted_at < start - CLOCK_SKEW)


def _text(lines: list[LogLine], state: State) -> str:
    waits = [line for line in lines if _HPC_WAIT in line.log]
    current = waits[-1] if waits and state is State.PENDING else None
    return "".join(
        ("" if line.rank_id is None else f"[rank={line.rank_id}] ")
        + line.log.removesuffix("\n")
        + "\n"
        for line in lines
        if line is current or _HPC_WAIT not in line.log
    )

"""Gathers the logs and facts of a job, a step, or the representative tasks of an array."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.errors import PlatformError
from bot.platforms import array_logs
from bot.platforms.array_logs import Task
from bot.platforms.log_files import LogFiles
from bot.platforms.ranks import finding
from bot.platforms.slurm import cluster
from bot.platforms.slurm.commands import Commands
from bot.platforms.slurm.facts import facts_of, lines_of, step_facts, step_line
from bot.platforms.slurm.formats import number
from bot.platforms.slurm.launches import launch_of, run_of
from bot.platforms.slurm.log_paths import has_log, tasks_of
from bot.platforms.slurm.records import Record, Step
from bot.platforms.unread import joined, unread
from knowledge.model import Evidence, Fact, Log, State

MOST_TASKS_SEARCHED = 5
_RELEVANCE = (State.FAILED, State.RUNNING, State.PENDING, State.CANCELLED, State.SUCCEEDED)


def evidence_of(
    slurm: Commands,
    files: LogFiles,
    records: Sequence[Record],
    step: Step | None,
    only_at_risk: bool = False,
) -> Evidence:
    """With `only_at_risk`, it leaves out the ranks' files that a requeue does not overwrite."""
    by_id = {record.id: record for record in _worth_explaining(records)}
    try:
        choice = array_logs.choose(files, tasks_of(slurm, list(by_id.values())))
    except PlatformError as error:
        chosen, evidence = list(by_id.values())[:1], unread("the job's log", error)
    else:
        tasks = [first for first, *_ in choice.failures]
        chosen = [by_id[task.id] for task in tasks]
        gaps = (gap for task in tasks for gap in _log_gaps(by_id[task.id], task))
        evidence = replace(choice.output, gaps=tuple(dict.fromkeys(gaps)))
        for task in tasks[:MOST_TASKS_SEARCHED]:
            more = _of_the_ranks(slurm, files, by_id[task.id], task, only_at_risk)
            if not (more.logs or more.gaps):
                break  # The other tasks run the same script.
            evidence = joined(evidence, array_logs.of_task(task.id, more) if tasks[1:] else more)
    for record in chosen:
        own = _recorded(record, step)
        evidence = joined(evidence, array_logs.of_task(record.id, own) if chosen[1:] else own)
    evidence = joined(evidence, _from_the_cluster(slurm, chosen[0].parts_by_relevance[0]))
    if len(chosen) == 1:
        times = chosen[0].started_at, chosen[0].ended_at
        began, ended = (time.timestamp() if time else None for time in times)
        evidence = replace(evidence, began=began, ended=ended)
    return replace(evidence, state=(step or chosen[0]).state)


def _of_the_ranks(
    slurm: Commands, files: LogFiles, record: Record, task: Task, only_at_risk: bool
) -> Evidence:
    record = record.parts[0] if record.parts else record
    if not record.started_at or record.state is State.PENDING:
        return Evidence()
    run, launch = run_of(record, task.files), partial(launch_of, slurm, record)
    if only_at_risk:
        return finding.at_risk(files, run, launch)
    return finding.evidence(files, run, launch, record.state, is_task=bool(record.array))


def _worth_explaining(records: Sequence[Record]) -> list[Record]:
    """Returns the tasks of an array that a retry would run again, or else one typical task."""
    state = min((record.state for record in records), key=_RELEVANCE.index)
    alike = sorted((r for r in records if r.state is state), key=lambda r: number(r.task))
    return alike if state in (State.FAILED, State.CANCELLED) else alike[:1]


def _log_gaps(record: Record, task: Task) -> Iterator[str]:
    if not record.started_at or record.state is State.PENDING:
        return
    if not has_log(record):
        yield f"Job {record.id} has no log file: it was not started by `sbatch`."
    elif not task.files:
        yield f"Job {record.id} sent its output to /dev/null. Give `--output` a file."
    elif record.restarts and not all(file.is_of_one_attempt for file in task.files):
        yield (
            "The job was requeued, which overwrites the log of the attempt before, "
            "unless it was submitted with `--open-mode=append`."
        )


def _recorded(record: Record, step: Step | None) -> Evidence:
    if step and step.state is not State.CANCELLED:
        context = [f for f in facts_of(record) if f.name in ("memory_limit", "partition", "gpus")]
        facts, lines = step_facts(record, step) + context, [step_line(record, step)]
    else:
        facts = [fact for part in record.parts_by_relevance for fact in facts_of(part)]
        lines = [line for part in record.parts_by_relevance for line in lines_of(part)]
    return Evidence((Log.of("Slurm", "\n".join(lines) + "\n", from_platform=True),), tuple(facts))


def _from_the_cluster(slurm: Commands, record: Record) -> Evidence:
    facts: list[Fact] = []
    try:
        if record.state is State.PENDING:
            facts += cluster.fit(slurm, record)
        elif record.state is State.CANCELLED and record.in_accounting:
            facts.append(_cancellation(slurm, record))
        if version := slurm.config().get("SLURM_VERSION"):
            facts.append(Fact("platform_version", version, "scontrol show config"))
    except PlatformError as error:
        return Evidence(facts=tuple(facts), gaps=(str(error),))
    return Evidence(facts=tuple(facts))


def _cancellation(slurm: Commands, record: Record) -> Fact:
    uid = record.canceller_uid
    line = f"JobId={record.id} State=CANCELLED" + (f" by {uid}" if uid else "")
    if uid == record.uid:
        return Fact("cancelled_by", record.user, "sacct", line)
    if uid in ("", "0") or slurm.config().get("SlurmUser", "").endswith(f"({uid})"):
        return Fact("cancelled_by_system", "yes", "sacct", line)
    name = ""
    with suppress(PlatformError):
        name = slurm.runner.run("id", "-nu", "--", uid).out.strip()
    return Fact("cancelled_by", name or f"user {uid}", "sacct", line)

"""Chooses which logs of a job array to read: one task's for each different failure."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NoReturn

from bot.platforms.log_files import LogFile, LogFiles, Summary
from knowledge.model import Evidence, Log

MOST_COMPARED = 2000
MOST_READ = 50
_NAMED = 8


@dataclass(frozen=True)
class Task:
    id: str
    ending: str
    """This is how the scheduler says that it ended, such as its state and exit code."""
    files: tuple[LogFile, ...]


@dataclass(frozen=True)
class Choice:
    failures: list[list[Task]]
    """Tasks are grouped by failure, the commonest first. The first task of each group is read."""
    output: Evidence
    """This holds the chosen logs, plus an unopenable one if they do not cover every task."""
    unsaved: list[Task]
    """These tasks have a log that cannot be read, or that no chosen log resembles."""


def choose(source: LogFiles, tasks: Sequence[Task]) -> Choice:
    if len(tasks) == 1:
        return Choice([list(tasks)], source.evidence(tasks[0].files), [])
    tasks = _sharing_files(tasks)
    compared = tasks[:MOST_COMPARED]
    summaries = source.compare([file for task in compared for file in task.files])
    failures = _by_failure(compared, summaries)[:MOST_READ]
    read: dict[LogFile, str | None] = {}
    for first, *_ in failures:
        read |= {file: None if file in read else first.id for file in first.files}
    alike = {file for failure in failures for task in failure for file in task.files}
    covered = {file for file in alike if summaries.get(file, Summary()).digest}
    output = source.evidence(list(read), summaries)
    logs = zip(output.logs, read.values(), strict=True)
    output = replace(output, logs=tuple(replace(log, task=task) for log, task in logs))
    if others := [task for task in tasks if set(task.files) - covered - read.keys()]:
        is_temporary = not summaries and source.has_roots
        output = replace(output, logs=(*output.logs, _placeholder_for(others, is_temporary)))
    return Choice(failures, output, [task for task in tasks if set(task.files) - covered])


def of_task(id: str, evidence: Evidence) -> Evidence:
    return replace(
        evidence,
        logs=tuple(replace(log, task=id) for log in evidence.logs),
        facts=tuple(replace(fact, task=id) for fact in evidence.facts),
    )


def list_ids(tasks: Sequence[Task]) -> str:
    more = f" and {len(tasks) - _NAMED:,} more" if len(tasks) > _NAMED else ""
    return ", ".join(task.id for task in tasks[:_NAMED]) + more


def _sharing_files(tasks: Sequence[Task]) -> list[Task]:
    """A file that several tasks write to is judged by the times of the last to end."""
    files = [file for task in tasks for file in task.files]
    by_path = {file.path: file for file in sorted(files, key=lambda file: str(file.ended_at))}
    return [replace(task, files=tuple(by_path[f.path] for f in task.files)) for task in tasks]


def _by_failure(tasks: Sequence[Task], summaries: Mapping[LogFile, Summary]) -> list[list[Task]]:
    """Groups the tasks. A failure that repeats another but for a name or a path comes last."""
    groups: defaultdict[tuple[str, tuple[Summary, ...]], list[Task]] = defaultdict(list)
    for task in tasks:
        seen = tuple(summaries.get(file, Summary()) for file in task.files)
        groups[task.ending, tuple(Summary(s.digest, s.kind) for s in seen)].append(task)
    kinds: Counter[tuple[str, ...]] = Counter()
    ranked = []
    for (ending, seen), alike in sorted(groups.items(), key=lambda group: -len(group[1])):
        kind = (ending, *(summary.kind for summary in seen))
        ranked.append((kinds[kind], alike))
        kinds[kind] += 1
    return [alike for _, alike in sorted(ranked, key=lambda pair: pair[0])]


def _placeholder_for(tasks: Sequence[Task], is_temporary: bool) -> Log:
    why = (
        f"No other log stands for {list_ids(tasks)}. I compare the readable logs of up to "
        f"{MOST_COMPARED:,} tasks, and read at most {MOST_READ} different failures. "
        "Ask about one task by its id."
    )

    def fail() -> NoReturn:
        raise ConnectionError(why) if is_temporary else OSError(why)

    return Log("the logs of further tasks", fail)

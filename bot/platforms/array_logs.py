"""Chooses the tasks of an array whose logs stand for all: one for each different failure."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NoReturn

from bot.platforms.log_files import LogFile, LogFiles, Look
from knowledge.model import Evidence, Log

MOST_COMPARED = 2000
MOST_READ = 50
_NAMED = 8


@dataclass(frozen=True)
class Task:
    id: str
    ending: str
    """In the scheduler's words, such as its state and exit code."""
    files: tuple[LogFile, ...]


@dataclass(frozen=True)
class Choice:
    failures: list[list[Task]]
    """The tasks of each different failure, the commonest first. Each list's first task is read."""
    output: Evidence
    """Their logs, and one that cannot be opened if some tasks' logs have none to stand for them."""
    unsaved: list[Task]
    """The tasks with a log that cannot be read, or that none of these stands for."""


def choose(source: LogFiles, tasks: Sequence[Task]) -> Choice:
    if len(tasks) == 1:
        return Choice([list(tasks)], source.evidence(tasks[0].files), [])
    tasks = _sharing_files(tasks)
    compared = tasks[:MOST_COMPARED]
    looks = source.compare([file for task in compared for file in task.files])
    failures = _by_failure(compared, looks)[:MOST_READ]
    read: dict[LogFile, str | None] = {}
    for first, *_ in failures:
        read |= {file: None if file in read else first.id for file in first.files}
    alike = {file for failure in failures for task in failure for file in task.files}
    covered = {file for file in alike if looks.get(file, Look()).gist}
    output = source.evidence(list(read), looks)
    logs = zip(output.logs, read.values(), strict=True)
    output = replace(output, logs=tuple(replace(log, task=task) for log, task in logs))
    if others := [task for task in tasks if set(task.files) - covered - read.keys()]:
        is_passing = not looks and source.has_roots
        output = replace(output, logs=(*output.logs, _in_place_of(others, is_passing)))
    return Choice(failures, output, [task for task in tasks if set(task.files) - covered])


def of_task(id: str, evidence: Evidence) -> Evidence:
    return replace(
        evidence,
        logs=tuple(replace(log, task=id) for log in evidence.logs),
        facts=tuple(replace(fact, task=id) for fact in evidence.facts),
    )


def named(tasks: Sequence[Task]) -> str:
    more = f" and {len(tasks) - _NAMED:,} more" if len(tasks) > _NAMED else ""
    return ", ".join(task.id for task in tasks[:_NAMED]) + more


def _sharing_files(tasks: Sequence[Task]) -> list[Task]:
    """A file that several tasks write to is judged by the times of the last to end."""
    files = [file for task in tasks for file in task.files]
    by_path = {file.path: file for file in sorted(files, key=lambda file: str(file.ended_at))}
    return [replace(task, files=tuple(by_path[f.path] for f in task.files)) for task in tasks]


def _by_failure(tasks: Sequence[Task], looks: Mapping[LogFile, Look]) -> list[list[Task]]:
    """Failures that differ from an earlier one only in a name or a path come last."""
    groups: defaultdict[tuple[str, tuple[Look, ...]], list[Task]] = defaultdict(list)
    for task in tasks:
        seen = tuple(looks.get(file, Look()) for file in task.files)
        groups[task.ending, tuple(Look(look.gist, look.kind) for look in seen)].append(task)
    kinds: Counter[tuple[str, ...]] = Counter()
    ranked = []
    for (ending, seen), alike in sorted(groups.items(), key=lambda group: -len(group[1])):
        kind = (ending, *(look.kind for look in seen))
        ranked.append((kinds[kind], alike))
        kinds[kind] += 1
    return [alike for _, alike in sorted(ranked, key=lambda pair: pair[0])]


def _in_place_of(tasks: Sequence[Task], is_passing: bool) -> Log:
    why = (
        f"No other log stands for {named(tasks)}. I compare the readable logs of up to "
        f"{MOST_COMPARED:,} tasks, and read at most {MOST_READ} different failures. "
        "Ask about one task by its id."
    )

    def fail() -> NoReturn:
        raise ConnectionError(why) if is_passing else OSError(why)

    return Log("the logs of further tasks", fail)

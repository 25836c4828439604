"""Parses what `py-spy dump` prints, as text or JSON, into one stack for each process."""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from knowledge.logs.prefixes import rank_among, read_prefixes
from knowledge.model import Log

_LONGEST_LINE = 2000
_DEEPEST = 500
_PROCESS = re.compile(r"Process (\d{1,10}): ?(.*)")
_THREAD = re.compile(r'Thread (?:0x)?[0-9A-Fa-f]+(?: \([\w+ ]+\))?(?:: ["“](.*)["”])?')
_FRAME = re.compile(r"(\S+) \(([^()]+?\.pyx?|<[^<>]+>)(?::(\d{1,9}))?\)")
_OF_PY_SPY = re.compile(r"Python v\d|Parent Process|.*\(\S+\)$")
_VARIABLE = re.compile(r"[\w.]+: ")
_RANK = re.compile(r"(?i)(?<![a-z])(?<!local.)(?<!node.)(?<!machine.)rank[ =:_-]{0,2}(\d{1,6})\b")
_LOCAL_RANK = re.compile(r"(?i)local[-_]rank[ =](\d{1,3})\b")
_NODE = re.compile(r"(?i)\b(?:on |node[=:] ?|host(?:name)?[=:] ?)([a-z\d][\w.-]{0,100}\w)")
_RANK_OF_FILE = re.compile(r"(?i)(?<![a-z])(?<!local.)rank[-_]?(\d{1,6})(?!\d)")
_NOT_A_RANK = re.compile(
    r"(?m)^(?:_worker_loop|launch_agent|\w+_launcher) "
    r"|(?:distributed/(?:run|launch)|(?:deepspeed/)?launcher/(?:launch|runner)|commands/launch"
    r"|multiprocessing/resource_tracker|compile_worker/\w+)\.py$"
    r"|^(?:start_processes \S*spawn|worker \S*pool|_process_worker \S*process)\.py$"
)
_IDLE_SERVER = re.compile(r"multiprocessing/(?:forkserver|managers)\.py$")


class Call(NamedTuple):
    function: str
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.function} ({self.path}:{self.line})"


@dataclass
class Process:
    log: Log
    pid: int | None = None
    command: str = ""
    rank: int | None = None
    node: str | None = None
    label: int | None = None
    """This is srun's label, which is the rank only if each task has one process."""
    threads: list[tuple[str, list[Call]]] = field(default_factory=list)
    """Each thread has a name, and its calls with the innermost first."""

    @property
    def stack(self) -> tuple[Call, ...]:
        """Returns the main thread's calls. Ray keeps that thread for itself."""
        stacks = [calls for _, calls in self.threads]
        named = (calls for name, calls in self.threads if name == "MainThread")
        started = (calls for calls in stacks if calls and "threading" not in calls[-1].path)
        main = next(named, None) or next(started, [])
        if main and main[0].function == "main_loop":
            main = max(stacks, key=len)
        return tuple(main)

    @property
    def is_a_rank(self) -> bool:
        """False for a launcher, a data loader's worker and other helpers."""
        stack = self.stack
        calls = "\n".join(f"{call.function} {call.path}" for call in stack)
        is_server = any(_IDLE_SERVER.search(call.path) for call in stack[:4])
        return bool(stack) and not (is_server or _NOT_A_RANK.search(calls))


class Stacks(NamedTuple):
    processes: list[Process]
    is_all: bool
    """True if the text is little but stacks, and so is no log of the job."""


@dataclass
class _Speaker:
    """Several nodes' lines may be interleaved, each with its own prefix."""

    heading: str = ""
    process: Process | None = None
    is_in_locals: bool = False
    json_lines: list[str] = field(default_factory=list)
    depth: int = 0
    """This many JSON lists are open."""


def read_stacks(log: Log, text: str) -> Stacks:
    speakers = defaultdict[tuple[str, ...], _Speaker](_Speaker)
    processes: list[Process] = []
    lines = [line for line in text.splitlines() if line.strip()]
    understood = 0
    for line in lines:
        start, who = read_prefixes(line)
        speaker, body = speakers[tuple(who.values())], line[start:].strip().strip("`")
        before = speaker.process
        understood += _take(log, speaker, body)
        if (new := speaker.process) and new is not before:
            rank, node = _RANK.search(speaker.heading), _NODE.search(speaker.heading)
            new.rank, new.label = rank and int(rank[1]), rank_among(who)
            new.node = node[1] if node else who.get("host") or log.node
            speaker.heading = ""
            processes.append(new)
    ranks = [process for process in processes if process.is_a_rank]
    if len(ranks) == 1 and ranks[0].rank is None:
        named = _RANK_OF_FILE.findall(log.name)
        ranks[0].rank = int(named[-1]) if named else log.rank
    return Stacks(processes, bool(processes) and 2 * understood > len(lines))


def _take(log: Log, speaker: _Speaker, body: str) -> bool:
    """Adds one line to what its speaker has said, and returns whether py-spy printed it."""
    process = speaker.process
    if speaker.depth or body == "[" or body.startswith("[{"):
        _take_json(log, speaker, body)
        return True
    if len(body) > _LONGEST_LINE and not _PROCESS.match(body):
        return False
    if body in ("Arguments:", "Locals:") or (speaker.is_in_locals and _VARIABLE.match(body)):
        speaker.is_in_locals = True
        return True
    speaker.is_in_locals = False
    if started := _PROCESS.fullmatch(body):
        speaker.process = Process(log, int(started[1]), started[2])
    elif thread := _THREAD.fullmatch(body):
        name = thread[1] or ""
        if not process or (name == "MainThread" and name in dict(process.threads)):
            process = speaker.process = Process(log)
        process.threads.append((name, []))
    elif (frame := _FRAME.fullmatch(body)) and process and process.threads:
        if len(calls := process.threads[-1][1]) < _DEEPEST:
            calls.append(_call(frame))
    elif _RANK.search(body) or (_NODE.search(body) and body.startswith(("=", "-", "#"))):
        speaker.heading = body
    else:
        return bool(_OF_PY_SPY.match(body))
    return True


def _take_json(log: Log, speaker: _Speaker, body: str) -> None:
    speaker.json_lines.append(body)
    speaker.depth += body.endswith("[") - body.startswith("]")
    if not speaker.depth:
        text, speaker.json_lines = "".join(speaker.json_lines), []
        with suppress(ValueError, TypeError, LookupError, RecursionError):
            speaker.process = _from_json(log, text)


def _from_json(log: Log, text: str) -> Process:
    process = Process(log)
    for thread in json.loads(text):
        process.pid = int(str(thread["pid"])[:10])
        process.threads.append((str(thread["thread_name"]), [*_calls(thread["frames"])]))
    return process


def _calls(frames: Sequence[dict[str, object]]) -> Iterator[Call]:
    for frame in frames[:_DEEPEST]:
        name, line = frame["name"], frame["line"]
        said = f"{name} ({frame.get('short_filename') or frame['filename']}:{line})"
        if len(said) < _LONGEST_LINE and (call := _FRAME.fullmatch(said)):
            yield _call(call)


def _call(frame: re.Match[str]) -> Call:
    """Only some versions of Python put the class before a method's name."""
    return Call(frame[1].rpartition(".")[2], frame[2], int(frame[3] or 0))


def with_ranks(processes: Sequence[Process]) -> list[Process]:
    """Keeps the ranks, and numbers them by labels or command lines if those tell them apart."""
    latest = {(p.node, p.label, p.rank, p.log.name, p.pid or id(p)): p for p in processes}
    processes = [process for process in latest.values() if process.is_a_rank]
    # The ranks run one program. Any other, such as a tracker's, is a helper.
    programs = Counter(process.stack[-1].path for process in processes)
    usual = max(programs.values(), default=0)
    processes = [process for process in processes if programs[process.stack[-1].path] == usual]
    for numbers in (
        [process.rank for process in processes],
        [_number(_RANK, process.command) for process in processes],
        [process.label for process in processes],
        [_number(_LOCAL_RANK, process.command) for process in processes],
    ):
        if None not in numbers and len({*numbers}) == len(numbers):
            for process, number in zip(processes, numbers, strict=True):
                process.rank = number
            return processes
    # A rank's own helpers inherit its number, and start after it.
    first = {p.rank: p for p in sorted(processes, key=lambda p: -(p.pid or 0))}
    if len(first.keys() - {None}) > 1:
        return [p for p in processes if p.rank is None or first[p.rank] is p]
    # One number for all is that of a task, such as the one that ran torchrun.
    return [replace(p, rank=None) for p in processes] if processes[1:] else processes


def _number(pattern: re.Pattern[str], text: str) -> int | None:
    match = pattern.search(text)
    return int(match[1]) if match else None

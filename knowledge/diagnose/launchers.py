"""Reads what launchers and start-up lines say of the ranks: how many, where, and how they ended."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from knowledge.diagnose.deaths import Death, deaths_in
from knowledge.logs.lines import Line
from knowledge.model import Log

MOST_RANKS = 200_000
SIGNALS = {4: "SIGILL", 6: "SIGABRT", 7: "SIGBUS", 8: "SIGFPE", 9: "SIGKILL", 11: "SIGSEGV"}
"""A process dies of these by itself. Any other signal is a request to stop."""

_N = r"\d{1,6}"
_HOST = r"[\w.-]{1,100}"
_CUE = re.compile(r"ank|ANK|rocess|PID|pid: |srun: |orld|ORLD|host +: |CANCELLED|SIGNAL")
_SIZE = re.compile(
    rf"(?i)(?<![a-z_])(?:dist_)?world[_ ]size['\"]?[ .:=]+({_N})\b|\bnranks ({_N})"
    rf"|(?<!local )\brank:? {_N} ?(?:/|of) ?({_N})\b|MEMBER: {_N}/({_N})|Num processes: ({_N})"
)
_PLACED = re.compile(
    rf"(?i)(?<!local )\brank:? (?P<rank>{_N}) ?(?:/|of) ?{_N},? on (?:host |node )?"
    r"(?P<node>[a-z][a-z_.-]{0,50}\d[\w.-]{0,50}(?<!\.)"
    r"|(?<=host )[a-z][a-z_-]{0,50}(?=,|$))(?![\w:])"
)
_PLACED_BY_RAY = re.compile(rf"ip=(?P<node>[\d.]+), pid=(?P<pid>\d+)\) world_rank=(?P<rank>{_N})")
_PLACED_BY_NCCL = re.compile(
    rf"(?P<node>{_HOST}):\d+:\d+ \[\d+\] NCCL INFO .*\brank (?P<rank>{_N}) nranks (?P<size>{_N})"
)
_PLACED_BY_DEEPSPEED = re.compile(rf"'({_HOST})': \[([\d, ]+)\]")
_FIELD = re.compile(
    rf"\s*(?:host +: (?P<node>{_HOST})|rank +: (?P<rank>{_N}) \(local_rank: (?P<local>{_N})"
    r"|exitcode +: (?P<code>-?\d{1,3}) \(pid: (?P<pid>\d+)|traceback : Signal )"
)
_SPAWN_STOPS = re.compile(r"Terminating process \d+ via signal")
_STOPPING = re.compile(r"Sending process (\d+) closing signal|Killing subprocess (\d+)")
_SRUN = re.compile(rf"srun: error: ({_HOST}): tasks? ([\d,-]+): (.*)")
_SRUN_STOPS = re.compile(r"srun: (?:Terminating|Job step aborted|First task exited)| CANCELLED AT ")
_STOP_REACH = 60
_SRUN_SIGNALS = {
    "Illegal": 4,
    "Aborted": 6,
    "Bus": 7,
    "Floating": 8,
    "Killed": 9,
    "Out": 9,
    "Segmentation": 11,
}
_STARTS_RANKS = re.compile(
    r"elastic[./](?:multiprocessing|agent)|distributed[./](?:run|launch)\b|\[launch\.py:\d+"
    r"|multiprocessing[./]spawn\.Process"
)


class Said(NamedTuple):
    log: Log
    line: Line


class Exit(NamedTuple):
    code: int
    """A negative code is a signal."""
    was_stopped: bool
    """True if the rank was still alive when the launcher ended the job."""
    said: Said


@dataclass
class Launch:
    size: int = 0
    """This is the world size, or 0 if no line states it."""
    nodes: dict[int, str] = field(default_factory=dict)
    exits: dict[int, Exit] = field(default_factory=dict)
    started: set[int] = field(default_factory=set)
    """These ranks' output goes to the logs in hand, as their launcher's does."""
    tasks: dict[int, tuple[str, Exit]] = field(default_factory=dict)
    """These are srun's tasks and their nodes. A task may be a rank, or a node's launcher."""
    is_nested: bool = False
    """True if a launcher such as torchrun started the ranks."""
    by_pid: dict[str, set[int]] = field(default_factory=dict)
    """Processes on different nodes may have the same id."""
    unnamed: list[Exit] = field(default_factory=list)
    """These are the ends of processes whose ranks the launcher does not give."""


def starts_ranks(line: Line) -> bool:
    """Returns whether a launcher that runs several ranks printed the line."""
    return bool(_STARTS_RANKS.search(line.text, 0, 400))


def is_banner(line: Line) -> bool:
    return bool(_SIZE.search(line.body))


def is_stopped_task(lines: Sequence[Line], at: int) -> bool:
    """Returns whether the line reports tasks that srun itself stopped, as it ended their step."""
    if not (ended := _SRUN.search(lines[at].body)):
        return False
    above = lines[max(at - _STOP_REACH, 0) : at]
    is_stopping = any(_SRUN_STOPS.search(line.body) for line in above)
    return is_stopping and ended[3].startswith(("Killed", "Terminated"))


def read_launch(logs: Sequence[tuple[Log, Sequence[Line]]]) -> Launch:
    launch = Launch()
    by_nccl: dict[int, dict[int, str]] = {}
    for log, lines in logs:
        cued = [Said(log, line) for line in lines if _CUE.search(line.body)]
        for said in cued:
            _read_start(said.line.body, launch, by_nccl)
        _read_srun(cued, launch)
        _read_torchrun(cued, launch)
        launch.is_nested |= any(starts_ranks(line) for _, line in cued)
    # NCCL numbers the ranks of each group from 0, so only the whole world's numbers are global.
    launch.nodes = by_nccl.get(launch.size, {}) | launch.nodes
    if launch.size > MOST_RANKS:
        launch.size = 0
    for log, lines in logs:
        _read_deaths(log, lines, launch)
    return launch


def count_tasks_as_ranks(launch: Launch, highest_rank: int) -> None:
    """Adds srun's tasks to the ranks, unless each task may have run several ranks."""
    if launch.is_nested or not launch.tasks:
        return
    on_one_node = max(Counter(node for node, _ in launch.tasks.values()).values())
    if on_one_node > 1 or max(launch.tasks) >= highest_rank:
        for task, (node, ending) in launch.tasks.items():
            launch.nodes[task], launch.exits[task] = node, ending
            launch.started.add(task)


def _read_start(body: str, launch: Launch, by_nccl: dict[int, dict[int, str]]) -> None:
    if size := _SIZE.search(body):
        launch.size = max(launch.size, int(size[size.lastindex or 0]))
    if placed := _PLACED.search(body) or _PLACED_BY_RAY.search(body):
        launch.nodes[int(placed["rank"])] = placed["node"]
        launch.started.add(int(placed["rank"]))
        if pid := placed.groupdict().get("pid"):
            launch.by_pid.setdefault(pid, set()).add(int(placed["rank"]))
    elif "nranks" in body and (placed := _PLACED_BY_NCCL.search(body)):
        by_nccl.setdefault(int(placed["size"]), {})[int(placed["rank"])] = placed["node"]
    elif "global_rank_mapping=" in body:
        for node, ranks in _PLACED_BY_DEEPSPEED.findall(body):
            if node != "localhost":
                launch.nodes |= dict.fromkeys(_numbers(ranks), node)


def _read_deaths(log: Log, lines: Sequence[Line], launch: Launch) -> None:
    deaths = list(deaths_in(lines))
    spawned = 1 + sum(bool(_SPAWN_STOPS.search(line.body)) for line in lines) if deaths else 0
    for death in deaths:
        was_stopped = death.code < 0 and -death.code not in SIGNALS
        ending = Exit(death.code, was_stopped, Said(log, death.line))
        if (rank := _rank_of(death, launch, spawned)) is None:
            launch.unnamed.append(ending)
            continue
        launch.exits[rank] = ending
        if death.node:
            launch.nodes[rank] = death.node
        if death.local is not None:
            launch.started.update(range(launch.size))


def _rank_of(death: Death, launch: Launch, spawned: int) -> int | None:
    """A process's number on its node is its rank only if the job has no other node."""
    if death.local is not None:
        is_placed = len(launch.nodes) == launch.size and len({*launch.nodes.values()}) == 1
        return death.local if launch.size == spawned or is_placed else None
    if death.pid:
        ranks = launch.by_pid.get(death.pid, set())
        return min(ranks) if len(ranks) == 1 else None
    return death.rank


def _read_srun(cued: Sequence[Said], launch: Launch) -> None:
    is_stopping = False
    for said in cued:
        is_stopping = is_stopping or bool(_SRUN_STOPS.search(said.line.body))
        if not (ended := _SRUN.search(said.line.body)):
            continue
        node, tasks, how = ended.groups()
        status = re.match(r"Exited with exit code (\d{1,3})", how)
        code = int(status[1]) if status else -_SRUN_SIGNALS.get(how.partition(" ")[0], 15)
        was_stopped = code == -15 or (is_stopping and how.startswith("Killed"))
        launch.tasks |= dict.fromkeys(_numbers(tasks), (node, Exit(code, was_stopped, said)))


def _read_torchrun(cued: Sequence[Said], launch: Launch) -> None:
    """Reads torchrun's summaries, and the processes that it or DeepSpeed's launcher stopped."""
    stopped: set[str] = set()
    pids: set[str] = set()
    failures = 0
    blocks: dict[str, dict[str, str]] = {}
    firsts: dict[int, tuple[str, int]] = {}
    for said in cued:
        body = said.line.body
        if stopping := _STOPPING.search(body):
            stopped.add(stopping[1] or stopping[2])
        elif "failed (exitcode" in body or "exits with return code" in body:
            failures += 1
        elif "death signal" in body:
            failures += 2
        elif found := _FIELD.match(body):
            block = blocks.setdefault(said.line.speaker, {})
            block |= {name: text for name, text in found.groupdict().items() if text}
            if len(block) < _FIELD.groups or found["node"] or found["rank"]:
                continue
            rank, code = int(block["rank"]), int(block["code"])
            was_stopped = block["pid"] in stopped or (code < 0 and -code not in SIGNALS)
            launch.exits[rank] = Exit(code, was_stopped, said)
            pids.add(block["pid"])
            first = max(rank - int(block["local"]), 0)
            count = max(rank - first + 1, firsts.get(first, ("", 0))[1])
            firsts[first] = block["node"], min(count, 1024)
    # The processes can be counted only if one launcher made one attempt.
    is_countable = failures == 1 and len(firsts) <= 1
    for first, (node, count) in firsts.items():
        ranks = range(first, first + (max(count, len(pids | stopped)) if is_countable else count))
        if node != "localhost":
            launch.nodes |= dict.fromkeys(ranks, node)
        launch.started.update(ranks)
    if is_countable and not firsts and len(stopped) == launch.size:
        launch.started.update(range(launch.size))


def _numbers(text: str) -> Iterator[int]:
    """Reads a list such as `0,2-5`."""
    for first, last in re.findall(rf"({_N})(?:-({_N}))?", text):
        yield from range(int(first), min(int(last or first), MOST_RANKS) + 1)

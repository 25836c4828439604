"""Finds the rank whose stack differs from the others'."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from knowledge.diagnose.blaming import listed
from knowledge.dumps.stacks import Call, Process
from knowledge.dumps.verdict import Shows, Verdict
from knowledge.model import Culprit, Quote

_QUOTED = 3
_WAITS = re.compile(
    r"distributed_c10d\.py|^synchronize |^_engine_run_backward |^backward \S*autograd/"
)
_IN_A_LIBRARY = re.compile(
    r"-packages/|/lib/python|^<|^(?:torch\w*|deepspeed|transformers|accelerate|\w*lightning\w*"
    r"|datasets|numpy|ray|multiprocessing|concurrent|tqdm|logging|http|urllib3?|requests)/"
    r"|^(?:threading|queue|selectors|socket|ssl|subprocess|contextlib|runpy|shutil)\.py"
)


def compare_stacks(processes: Sequence[Process]) -> Verdict:
    stacks = Counter(process.stack for process in processes)
    first = processes[0]
    if len(stacks) == 1:
        who = f"All {len(processes):,} ranks are" if processes[1:] else f"{_named([first])} is"
        shows = Shows.ALIKE if _waits(first) else Shows.NO_WAIT
        sentence = _capital(f"{who} {_where(first)}.")
        values = {"stacks": "yes", "place": _place(first)}
        return Verdict(
            shows if processes[1:] else Shows.TOO_FEW, sentence, (), _quotes(first), values
        )
    if not (odd := _odd(processes, stacks)):
        other = next(process for process in processes if process.stack != first.stack)
        sides = ", and ".join(f"{_named([each])} is {_where(each)}" for each in (first, other))
        shows = Shows.UNCLEAR if any(map(_waits, processes)) else Shows.NO_WAIT
        quotes = [*_quotes(first), *_quotes(other)]
        return Verdict(shows, _capital(f"{sides}."), (), quotes, {"stacks": "yes"})
    suspects = {*map(id, odd)}
    others = [process for process in processes if id(process) not in suspects]
    usual = max(others, key=lambda process: stacks[process.stack])
    alike = [process for process in odd if process.stack == odd[0].stack]
    most = [process for process in others if process.stack == usual.stack]
    sentence = f"{_is(alike)} {_where(odd[0])}, while {_is(most)} {_where(usual)}."
    if rest := [process for process in odd if process.stack != odd[0].stack]:
        sentence += _capital(f" {_is(rest)} elsewhere too.")
    nodes = {process.node for process in odd}
    return Verdict(
        Shows.ODD_STACK,
        _capital(sentence),
        [Culprit(p.rank, p.node, f"was {_where(p)}") for p in odd if p.rank is not None],
        [quote for process in (*odd[:_QUOTED], usual) for quote in _quotes(process)],
        {
            "stacks": "yes",
            "place": _place(odd[0]),
            "odd_stack": "\n".join(map(str, odd[0].stack)),
            "odd_rank_waits": "yes" if _waits(odd[0]) else None,
        },
        nodes.pop() if len(nodes) == 1 else None,
    )


def _odd(processes: Sequence[Process], stacks: Counter[tuple[Call, ...]]) -> list[Process]:
    """Victims may wait in different places, so a rank that is in no wait stands out first."""
    usual, count = stacks.most_common(1)[0]
    if 2 * count > len(processes):
        odd = [process for process in processes if process.stack != usual]
        # One that only waits elsewhere may be waiting for a rank whose stack is missing.
        lacks_some = any(each.rank and each.rank >= len(processes) for each in processes)
        return [each for each in odd if not _waits(each)] or ([] if lacks_some else odd)
    busy = [process for process in processes if not _waits(process)]
    return busy if 2 * len(busy) <= len(processes) else []


def _waits(process: Process) -> bool:
    return any(_WAITS.search(f"{call.function} {call.path}") for call in process.stack[:3])


def _own_call(process: Process) -> Call:
    own = (call for call in process.stack if not _IN_A_LIBRARY.search(call.path))
    return next(own, process.stack[0])


def _place(process: Process) -> str:
    call = _own_call(process)
    return f"`{call.path.rpartition('/')[2]}`, line {call.line}"


def _where(process: Process) -> str:
    """Names the library's function if the process waits in it, and otherwise the user's own."""
    call = process.stack[0] if _waits(process) else _own_call(process)
    return f"in `{call.function}` at {_place(process)}"


def _named(processes: Sequence[Process]) -> str:
    ranks = [process.rank for process in processes if process.rank is not None]
    if len(ranks) == len(processes):
        return listed(ranks)
    if processes[1:]:
        pids = [str(process.pid) for process in processes if process.pid]
        return (
            f"processes {' and '.join(pids)}" if len(pids) == 2 else f"{len(processes):,} processes"
        )
    pid = processes[0].pid
    return f"process {pid}" if pid else "one process"


def _is(processes: Sequence[Process]) -> str:
    return f"{_named(processes)} {'are' if processes[1:] else 'is'}"


def _capital(sentence: str) -> str:
    return re.sub(r"\w", lambda first: first[0].upper(), sentence, count=1)


def _quotes(process: Process) -> list[Quote]:
    calls = dict.fromkeys((process.stack[0], _own_call(process)))
    return [Quote(process.log.name, None, f"{_named([process])}: {call}") for call in calls]

"""Reduces one rank's flight recorder dump to the few calls that show where the rank stopped."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from knowledge.diagnose.calls import in_words, place_of
from knowledge.logs.reading import NotALog
from knowledge.logs.tracebacks import Frame
from knowledge.model import Log

_MOST_ENTRIES, _MOST_GROUPS, _MOST_LISTED = 100_000, 200, 100
_UNFINISHED, _RECENT = 48, 16
_LONGEST_TEXT, _LONGEST_MEMBERS = 500, 1_000_000
_NAME = re.compile(r"(?:\w+:)?(\w{1,60})(?: (\d{1,7})(?:->|<-)(\d{1,7}))?")
_BETWEEN_TWO = re.compile(r"(?:\w+:)?(?:send|recv)")
_SAME_SIZE = ("all-reduce", "all-gather", "reduce-scatter", "broadcast", "reduce")

Record = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Entry:
    """One call that a rank made."""

    group: str
    sequence: int
    """A group counts its collectives, and apart from them each rank's sends and receives."""
    operation: str
    is_collective: bool
    is_finished: bool
    time: float
    size: str | None
    """This is the number and type of the elements, where all ranks must agree on them."""
    ends: tuple[int, int] | None
    """For a send or a receive, these are the caller's and its peer's positions in the group."""
    place: str | None

    def __str__(self) -> str:
        return f"{self.operation} {self.sequence}"


@dataclass(frozen=True, slots=True)
class Group:
    description: str
    members: str
    """PyTorch writes this as text, such as "[0, 2]". All dumps share one copy of it."""
    completed: int | None
    """This is PyTorch's own count, which a send or a receive overwrites with its number."""


@dataclass(frozen=True)
class Dump:
    log: Log
    rank: int
    groups: Mapping[str, Group]
    entries: Sequence[Entry]
    """These are the first unfinished calls, the most recent, and a few of each group, in order."""
    timeout: float
    is_gloo: bool
    """Gloo records a call that timed out just as one that finished."""

    @property
    def time(self) -> float | None:
        return max((entry.time for entry in self.entries), default=0) or None


def reduced(log: Log, rank: int, data: object) -> Dump:
    """Raises NotALog unless the data is laid out as a dump."""
    try:
        return _reduced(log, rank, _of(dict, data))
    except (TypeError, LookupError, ValueError, OverflowError):
        raise NotALog("it is not laid out as a flight recorder dump that I know") from None


def _reduced(log: Log, rank: int, data: Record) -> Dump:
    # JSON leaves out an empty list of entries.
    records = _of(list, data.get("entries", []) if "pg_config" in data else data["entries"])
    records = [_of(dict, record) for record in records[-_MOST_ENTRIES:]]
    last = records[-1] if records else {}
    is_gloo = _text(last.get("profiling_name", "")).startswith("gloo:")
    status = _of(dict, data.get("pg_status") or {})
    kept = _telling(records, status, is_gloo)
    groups = _groups(_of(dict, data.get("pg_config") or {}), status, [each for each, _ in kept])
    if not (records or groups):
        raise NotALog("it holds no calls, so the recorder was off. Set TORCH_FR_BUFFER_SIZE=2000")
    entries = [_entry(record, is_finished) for record, is_finished in kept]
    return Dump(log, rank, groups, entries, _number(last.get("timeout_ms", 0)) / 1000, is_gloo)


def _telling(records: Sequence[Record], status: Record, is_gloo: bool) -> list[tuple[Record, bool]]:
    """Returns the records worth keeping, each with whether its call finished."""
    finished = {}
    last: dict[str, int] = {}
    last_finished: dict[str, int] = {}
    first_unfinished: dict[str, int] = {}
    batch_ends: dict[str, Record] = {}
    for at in reversed(range(len(records))):
        record = records[at]
        group = _group_of(record)
        is_done = record.get("state") == "completed" or (is_gloo and record.get("retired") is True)
        if not _is_collective(record):
            if record.get("profiling_name") == "nccl:coalesced":
                batch_ends[group] = record
            is_done = is_done or _is_of_a_finished_batch(record, batch_ends.get(group))
            finished[at] = is_done or _is_drained(record, status)
            continue
        last.setdefault(group, at)
        if is_done:
            last_finished.setdefault(group, at)
        is_overtaken = not is_gloo and group in last_finished
        finished[at] = is_done or is_overtaken or (not is_gloo and _is_drained(record, status))
        if not finished[at]:
            first_unfinished[group] = at
    if len(last) > _MOST_GROUPS:
        raise ValueError
    unfinished = sorted(at for at, is_done in finished.items() if not is_done)[:_UNFINISHED]
    of_groups = (*last.values(), *last_finished.values(), *first_unfinished.values())
    kept = {*unfinished, *of_groups, *range(len(records))[-_RECENT:]}
    return [(records[at], finished[at]) for at in sorted(kept)]


def _is_of_a_finished_batch(record: Record, next_end: Record | None) -> bool:
    """The sends and receives of a batch stay "scheduled" for ever. Only its end has a state.

    A dump of unfinished calls leaves out the ends of finished batches, and keeps their calls.
    """
    if next_end is None:
        return False
    return next_end.get("state") == "completed" or _sequence(record) < _sequence(next_end)


def _is_drained(record: Record, status: Record) -> bool:
    """A call that timed out is retired, and may then be counted as completed."""
    enqueued, completed = _counts(status, str(_number(record.get("pg_id", -1))))
    return completed is not None and 0 < completed == enqueued and record.get("retired") is False


def _counts(status: Record, number: str) -> tuple[int | None, int | None]:
    if not (counts := _of(dict, status.get(number, {}))):
        return None, None
    return _number(counts["last_enqueued_collective"]), _number(counts["last_completed_collective"])


def _groups(config: Record, status: Record, records: Sequence[Record]) -> dict[str, Group]:
    if max(len(config), len(status)) > _MOST_GROUPS:
        raise ValueError
    numbers = {_group_of(record): str(_number(record.get("pg_id", -1))) for record in records}
    # Counts are filed under a number of the rank's own. It rises as groups are made, as names do.
    if len(config) == len(status) and all(_text(name).isdecimal() for name in (*config, *status)):
        in_order = dict(zip(sorted(config, key=int), sorted(status, key=int), strict=True))
        if numbers.items() <= in_order.items():
            numbers = in_order
    groups, room = {}, _LONGEST_MEMBERS
    for name, group in config.items():
        members = _of(str, _of(dict, group).get("ranks", ""))
        if (room := room - len(members)) < 0:
            raise ValueError
        completed = _counts(status, numbers.get(name, ""))[1]
        groups[_text(name)] = Group(_text(group.get("desc", "")), sys.intern(members), completed)
    return groups


def _entry(record: Record, is_finished: bool) -> Entry:
    if not (name := _NAME.match(_text(record.get("profiling_name", "call")))):
        raise ValueError
    operation = "barrier" if name[1].endswith("barrier") else sys.intern(in_words(name[1]))
    return Entry(
        _group_of(record),
        _sequence(record),
        operation,
        _is_collective(record),
        is_finished,
        max(_number(record.get("time_created_ns", 0)) / 1e9, 0),
        _size(record) if operation in _SAME_SIZE else None,
        (int(name[2]), int(name[3])) if name[2] else None,
        _place(_of(list, record.get("frames", []))),
    )


def _sequence(record: Record) -> int:
    counter = "collective_seq_id" if _is_collective(record) else "p2p_seq_id"
    return _number(record[counter if counter in record else "seq_id"])


def _is_collective(record: Record) -> bool:
    if "is_p2p" in record:
        return not record["is_p2p"]
    return not _BETWEEN_TWO.match(_text(record.get("profiling_name", "")))


def _group_of(record: Record) -> str:
    group = record.get("process_group")
    if group is None:
        # Apart from the default group, one number means different groups on different ranks.
        if _number(record["pg_id"]):
            raise NotALog("its PyTorch is too old to name process groups. Use 2.4 or later")
        return "0"
    return _text(group[0] if isinstance(group, list) else group)


def _size(record: Record) -> str | None:
    shapes = _of(list, record.get("input_sizes") or [])[:_MOST_LISTED]
    count = sum(math.prod(map(_number, _of(list, shape)[:12])) for shape in shapes)
    kind = "".join(f" {_text(name)}" for name in _of(list, record.get("input_dtypes") or [])[:1])
    return sys.intern(f"{count:,}{kind} values") if shapes else None


def _place(frames: Sequence[Record]) -> str | None:
    """Returns the line of the user's code that made the call. The innermost frame comes first."""
    for each in frames[:_MOST_LISTED]:
        path = _text(_of(dict, each)["filename"])
        frame = Frame(0, path, str(_number(each["line"])), None)
        if path.endswith(".py") and frame.is_users:
            return sys.intern(place_of(frame))
    return None


def _of(kind: type, value: object) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value


def _number(value: object) -> int:
    """JSON has some numbers as strings."""
    number = int(_text(value)) if isinstance(value, str) else int(_of(int, value))
    if abs(number) >= 2**64:
        raise ValueError
    return number


def _text(value: object) -> str:
    """Long text is dropped and not cut, since half a secret is no longer recognised."""
    text: str = _of(str, value)
    return sys.intern(text) if len(text) <= _LONGEST_TEXT and text.isprintable() else "?"

"""Reads and writes Slurm's formats for times, sizes, resources and lists."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import chain, islice, product

_MAX_NODES = 20_000
_MAX_RANGES = 8
_LONGEST_NAME = 255


def parse_time(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text).replace(tzinfo=UTC)
    except ValueError:
        return None


def number(text: str) -> int:
    match = re.match(r"[0-9]{1,18}", text)
    return int(match[0]) if match else 0


def seconds(text: str) -> float | None:
    """Reads [days-][hours:]minutes:seconds."""
    match = re.fullmatch(r"(?:(\d{1,9})-)?(?:(\d{1,9}):)?(\d{1,9}):(\d{1,9}(?:\.\d+)?)", text)
    if not match:
        return None
    days, hours, minutes, rest = (float(part or 0) for part in match.groups())
    return ((days * 24 + hours) * 60 + minutes) * 60 + rest


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    days, minutes = divmod(minutes, 24 * 60)
    return f"{f'{days}-' if days else ''}{minutes // 60:02}:{minutes % 60:02}:{rest:02}"


def megabytes(text: str) -> float:
    match = re.match(r"(\d{1,18}(?:\.\d+)?)([KMGTP]?)", text)
    return float(match[1]) * 1024.0 ** ("KMGTP".index(match[2] or "M") - 1) if match else 0


def size(megabytes: float) -> str:
    if megabytes >= 1024 * 10 or (megabytes and megabytes % 1024 == 0):
        return f"{round(megabytes / 1024, 1):g}G"
    return f"{megabytes:.0f}M"


def resources(tres: str) -> dict[str, str]:
    """Reads "cpu=8,mem=64G,gres/gpu=2"."""
    return dict(part.split("=", 1) for part in tres.split(",") if "=" in part)


def gpus_in_tres(tres: str) -> int:
    counts = resources(tres)
    typed = sum(number(count) for name, count in counts.items() if name.startswith("gres/gpu:"))
    return number(counts.get("gres/gpu", "")) or typed


def gpus_in_gres(gres: str) -> int:
    """Reads "gpu:a100:4(S:0-1),gpu:2", and requests: "gres:gpu:2", "gres/gpu=2", "gres/gpu"."""
    total = 0
    for entry in re.sub(r"\([^()]*\)", "", gres).split(","):
        name, *rest = re.split("[:=]", re.sub("^gres[:/]", "", entry))
        if name == "gpu":
            total += number(rest[-1]) if rest and rest[-1].isdecimal() else 1
    return total


def task_spans(tasks: str) -> list[range]:
    """Reads "0-9:3,12%2"."""
    spans = re.findall(r"(\d{1,9})(?:-(\d{1,9})(?::(\d{1,9}))?)?", tasks.partition("%")[0])
    return [range(int(a), int(b or a) + 1, int(step or 1) or 1) for a, b, step in spans]


def task_count(tasks: str) -> int:
    return sum(map(len, task_spans(tasks)))


def task_ranges(tasks: Iterable[int]) -> str:
    """Writes "1-3,7"."""
    spans: list[list[int]] = []
    for task in sorted(tasks):
        if spans and spans[-1][1] == task - 1:
            spans[-1][1] = task
        else:
            spans.append([task, task])
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in spans)


def node_names(hostlist: str) -> tuple[str, ...]:
    """Expands "gpu[01-03,07],login1"."""
    entries = re.findall(r"(?:[^,\[]|\[[^\[\]]*\])+", hostlist)
    return tuple(islice(chain.from_iterable(map(_expanded, entries)), _MAX_NODES))


def _expanded(entry: str) -> Iterator[str]:
    parts = re.split(r"[\[\]]", entry, maxsplit=2 * _MAX_RANGES)
    choices = [
        islice(_numbers(part), _MAX_NODES) if index % 2 else [part[:_LONGEST_NAME]]
        for index, part in enumerate(parts)
    ]
    return map("".join, product(*choices))


def _numbers(ranges: str) -> Iterator[str]:
    for first, last in re.findall(r"(\d{1,18})(?:-(\d{1,18}))?", ranges):
        for value in range(int(first), int(last or first) + 1):
            yield str(value).zfill(len(first))

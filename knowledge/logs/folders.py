"""Finds a job's logs and dumps in a folder, and reads rank, restart and task from their names."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from knowledge.logs.dumps import is_named_as_dump, is_named_as_stacks
from knowledge.model import Evidence, Log

MOST_LOGS = 5000

_LOG = re.compile(
    r"(\.(log|out|err|txt|stdout|stderr|[oe]\d+|OU|ER)|(^|[._-])(logs?|(std)?(out|err)|output))"
    r"([._-]\d+)*(\.gz)?$|(^|[._-])logs?([._-].*)?\.(jsonl?|csv)(\.gz)?$"
)
_NOT_A_LOG = re.compile(r"(requirements|constraints|vocab|merges|license|readme).*\.txt", re.I)
_OF_TORCHRUN = re.compile(r"(?P<launcher>.*)/attempt_(?P<attempt>\d{1,4})/(?P<rank>\d{1,5})/[^/]+")
_OF_A_RANK = re.compile(r"(?:(?<![a-z_])rank[-_]?|-\d+-)(\d{1,5})\.[a-z.]+$")
_DATED = re.compile(r"(?:(?<![a-z])\d\d-\d\d-\d\d|(?<!\d)20\d\d[01]\d[0-3]\d-\d{4})\.[a-z.]+$")
_OF_A_TASK = re.compile(r"slurm-(\d+_\d+)\.")


def evidence_in(folder: Path, platform: str | None) -> Evidence:
    """Raises OSError if the folder cannot be listed or holds no log."""
    gaps: list[str] = []
    paths = sorted({path.resolve(): path for path in _logs_under(folder, gaps)}.values())
    if not paths:
        raise OSError(" ".join(gaps) or "it holds no file named as a log, such as *.log or *.out")
    if len(paths) > MOST_LOGS:
        gaps.append(f"Only the first {MOST_LOGS:,} of {len(paths):,} logs were read.")
    logs = [
        Log(
            path.relative_to(folder).as_posix(),
            partial(io.FileIO, path),
            is_dump=is_dump(path.name),
        )
        for path in paths[:MOST_LOGS]
    ]
    return Evidence(as_one_job(logs), platform=platform, gaps=tuple(gaps))


def as_one_job(logs: Sequence[Log]) -> tuple[Log, ...]:
    """Gives each log the rank, attempt and task that its name shows."""
    of_torchrun = [_OF_TORCHRUN.fullmatch(f"/{log.name}") for log in logs]
    # torchrun numbers its folders by local rank, which is the global rank only on a single node.
    is_one_node = len({match["launcher"] for match in of_torchrun if match}) == 1
    named = []
    for log, match in zip(logs, of_torchrun, strict=True):
        name = log.name.rpartition("/")[2]
        rank, attempt = None if _DATED.search(name) else _number(_OF_A_RANK.search(name)), 0
        if match:
            rank, attempt = int(match["rank"]) if is_one_node else None, int(match["attempt"]) + 1
        task = _OF_A_TASK.match(name)
        own = replace(log, rank=rank, attempt=attempt, task=task and task[1])
        named.append(log if log.is_dump else own)
    return tuple(named)


def is_dump(path: str) -> bool:
    return is_named_as_dump(path) and not _LOG.search(path.rpartition("/")[2])


def is_of_the_job(path: str) -> bool:
    """Returns whether a file at this path inside an archive is read."""
    *folders, name = PurePosixPath(path).parts or ("",)
    # zip keeps a path as it was typed, and PyTorch writes its dumps under ~/.cache.
    others = {*folders} - ({"..", ".cache"} if is_dump(name) else {".."})
    return _is_evidence(name) and not any(map(_holds_software, others)) and path[-1] != "/"


def _logs_under(folder: Path, gaps: list[str]) -> Iterator[Path]:
    def note(error: OSError) -> None:
        gaps.append(f"Cannot list {error.filename}: {error.strerror}.")

    for parent, folders, files in os.walk(folder, onerror=note):
        folders[:] = sorted(name for name in folders if not _holds_software(name))
        for name in sorted(files):
            if _is_evidence(name) and Path(parent, name).is_file():
                yield Path(parent, name)


def _is_evidence(name: str) -> bool:
    if name.startswith(".") or _NOT_A_LOG.match(name):
        return False
    return bool(_LOG.search(name)) or is_named_as_dump(name) or is_named_as_stacks(name)


def _holds_software(folder: str) -> bool:
    return folder.startswith(".") or folder == "site-packages"


def _number(match: re.Match[str] | None) -> int | None:
    return int(match[1]) if match else None

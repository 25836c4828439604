"""Lists the files in a job's places, and keeps those that this run of this job wrote."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from bot.platforms.log_files import LogFile, LogFiles
from bot.platforms.ranks.places import ANY_DUMP, Place, Writer
from bot.platforms.ranks.scripts import UNKNOWN
from knowledge.logs.dumps import is_named_as_dump

MOST_PLACES = 16
MOST_FILES = 4096
"""This holds two streams of 1,024 ranks, for two attempts."""

# A job that is submitted again at once writes the same names, so these are much tighter than the
# times allowed for a job's own log. Its processes may outlive it by Slurm's `KillWait`.
_EARLY, _LATE = timedelta(seconds=2), timedelta(seconds=90)
_MOST_WILDCARDS = 3
_TOKEN = re.compile(r"(\*+|%\d{0,2}[tnNsrLOE])")
_MEANINGS = {
    "t": ("task", r"\d{1,6}"),
    "n": ("node_number", r"\d{1,6}"),
    "s": ("step", r"\d{1,9}"),
    "r": ("attempt", r"\d{1,4}"),
    "N": ("node", r"[\w.-]+?"),
    "L": ("launcher", r".+"),
    "O": ("stream", "stdout|stderr"),
    "E": ("ending", r"(?:\.json|\.pkl|\.pickle)?(?:\.gz)?"),
}
_PROBLEMS = {
    "outside": "{place} is outside `log_roots`. Add its folder to {key} to allow it.",
    "missing": "Nothing at {place} was written while the job ran. A later job may have "
    "overwritten it, or its folder may not be mounted where the bot reads logs.",
    "unknown": "The path {place} depends on a variable whose value I cannot see. "
    "Write it out in the script.",
    "unreadable": "The bot may not read all of {place}. Give its account read access.",
    "closed": "The bot may not read all of {place}, since torchrun closes its folder to others. "
    "Use `--tee 3` for all ranks, or run `chmod -R g+rX` on the folder when torchrun ends.",
    "crowded": "{place} is among too many files to search. Give each job a folder of its own.",
    "shared": "{place} holds the files of several runs from this job's time, and I cannot tell "
    "which are its own. Put the job's id in that path.",
}


@dataclass(frozen=True)
class JobRun:
    """What tells the files of one run of a job from those of others."""

    id: str
    owner: str
    started_at: datetime
    ended_at: datetime | None
    nodes: tuple[str, ...]
    logs: tuple[LogFile, ...]


@dataclass(frozen=True)
class RankFile:
    place: Place
    file: LogFile
    size: int
    modified: float
    is_private: bool
    values: Mapping[str, str]
    """These are the parts of its path that the pattern left open, such as `task`."""

    @property
    def attempt(self) -> int:
        """Counts torchrun's restarts, or else srun's steps, from 1. It is 0 if neither is named."""
        return int(self.values.get("attempt") or self.values.get("step") or -1) + 1


@dataclass(frozen=True)
class Found:
    files: list[RankFile] = field(default_factory=list)
    problems: dict[Place, str] = field(default_factory=dict)
    empty: Collection[Place] = ()
    """These places have a problem only because they hold nothing of this run."""


def search(source: LogFiles, run: JobRun, places: Sequence[Place]) -> Found:
    """Takes one process. Raises OSError if that fails."""
    if not places:
        return Found()
    until = (run.ended_at + _LATE).timestamp() if run.ended_at else None
    replies = source.search(
        [_parts(place.pattern) for place in places],
        run.owner,
        (run.started_at - _EARLY).timestamp(),
        until,
    )
    files: dict[str, RankFile] = {}
    problems = {}
    for place, reply in zip(places, replies, strict=True):
        own = _own(run, [_file(place, run, entry) for entry in reply["files"]])
        files = {posixpath.normpath(each.file.path): each for each in own or ()} | files
        problem = "shared" if own is None else reply["problem"]
        if place.has_run and not (own or problem):
            problem = "missing"
        if problem == "unreadable" and place.writer is Writer.TORCHRUN:
            problem = "closed"
        if problem and not place.is_a_guess:
            problems[place] = problem
    for log in run.logs:
        files.pop(posixpath.normpath(log.path), None)
    # The script and accounting name the same files, and one of them may be unclear.
    served = {each.place.writer for each in files.values() if not each.place.is_a_guess}
    return Found(
        list(files.values()),
        {
            place: _PROBLEMS[problem].format(place=place.shown, key=source.roots_key)
            for place, problem in problems.items()
            if problem != "unknown" or place.writer not in served
        },
        {place for place, problem in problems.items() if problem == "missing"},
    )


def _parts(pattern: str) -> list[tuple[str, bool]]:
    """Returns the folders and the name, each as plain text or as a regular expression."""
    if not posixpath.basename(pattern).strip(UNKNOWN):
        return [(UNKNOWN, False)]  # This would fit any file that the job wrote, so it is refused.
    parts, used = [], set[str]()
    for part in pattern.split("/"):
        pieces = _TOKEN.split(part)
        # Each wildcard multiplies the time that a match can take.
        if len(pieces) == 1 or len(re.findall(r"\*+|%\d*[NL]", part)) > _MOST_WILDCARDS:
            parts.append((part, False))
            continue
        expression = re.escape(pieces[0])
        for token, text in zip(pieces[1::2], pieces[2::2], strict=True):
            name, meaning = _MEANINGS.get(token[-1], (f"unknown{len(used)}", ".*?"))
            expression += f"(?:{meaning})" if name in used else f"(?P<{name}>{meaning})"
            expression += re.escape(text)
            used.add(name)
        parts.append((expression, True))
    return parts


def _file(place: Place, run: JobRun, entry: Mapping[str, Any]) -> RankFile:
    file = LogFile(entry["path"], run.owner)
    size, modified = entry["size"], entry["modified"]
    return RankFile(place, file, size, modified, entry["is_private"], entry["values"])


def _own(run: JobRun, files: list[RankFile]) -> list[RankFile] | None:
    """Returns None if jobs that ran at the same time share the place, and no name says whose."""
    if files and files[0].place.pattern.endswith(f"/{ANY_DUMP}"):
        files = [each for each in files if is_named_as_dump(each.file.path)]
    if not files:
        return files
    if named := [each for each in files if is_named_after(run, each)]:
        return named
    # Each node's torchrun makes a folder with a random name.
    most = len(run.nodes) if files[0].place.writer is Writer.TORCHRUN else 1
    return files if len(set(map(_unknown_parts, files))) <= max(most, 1) else None


def is_named_after(run: JobRun, file: RankFile) -> bool:
    has_id = re.compile(rf"(?<![\da-z]){re.escape(run.id)}(?![\da-z])").search
    return bool(has_id(file.place.pattern) or has_id(_unknown_parts(file)))


def _unknown_parts(file: RankFile) -> str:
    parts = (text for name, text in file.values.items() if name.startswith(("unknown", "launcher")))
    return "/".join(parts)

"""Works out where ranks write, from the commands that started them and from what they printed."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from bot.platforms.ranks.scripts import UNKNOWN, full_path

_SRUN = re.compile(r"(?:^|[\s;&|(=/])srun\s+(.*)")
_SRUN_SHORT_WITH_VALUE = "AbBcCdDeGiJLmMnNopqrStTwWx"
_SRUN_FLAG = re.compile(
    "--(contiguous|disable-status|exact|exclusive|hold|immediate|kill-on-bad-exit|label|multi-prog"
    "|nice|no-allocate|no-kill|overcommit|overlap|oversubscribe|preserve-env|propagate|pty|quiet"
    "|quit-on-interrupt|reboot|resv-ports|spread-job|unbuffered|use-min-nodes|verbose|whole|x11"
    "|(no-)?container-(mount-home|remap-root|entrypoint|writable|readonly))"
)
_NOT_A_FILE = re.compile(r"(?i)none|all|\d*|/dev/.*")
_TORCHRUN = re.compile(r"\btorchrun\b|torch\.distributed\.(?:run|launch)|accelerate launch")
_STARTS_RANKS = re.compile(rf"{_TORCHRUN.pattern}|\bdeepspeed |--nproc[-_]per[-_]node")
_PROGRAMS_OPTIONS = re.compile(rf"((?:{_TORCHRUN.pattern}).{{0,2000}}?\.py)\s[^;&|]*")
_OF_EACH_TASK = re.compile(r"%\d{0,2}[tnN]")
_RUNS_PYTHON = re.compile(rf"\bpython|\.py\s|{_STARTS_RANKS.pattern}")
_REDIRECT = re.compile(r"(?<!>)(2?)>\s*([^\s<>]+\.(?:log|out|err))(?!\S)")
_LOG_DIR = re.compile(r"(?:--log[-_]dir[ =]+|PET_LOG_DIR=)([^\s;&|)]+)")
_REDIRECTS = re.compile(r"--redirects[ =]|PET_REDIRECTS=|torchrun\b.{0,500}? -r ?\d")
_TEE = re.compile(r"(?:--tee[ =]+|PET_TEE=|torchrun\b.{0,500}? -t ?)(\d\S*)")
_FILTER = re.compile(r"--local[-_]ranks[-_]filter")
_DUMP_PREFIX = re.compile(r"TORCH_(?:NCCL_DEBUG_INFO|FR_DUMP)_TEMP_FILE=([^\s;&|,]+)")
_PRINTED = re.compile(
    r"log directory set to: (/\S{1,500})"
    r"|(?:error_file|reply file to): (/\S{1,500})/attempt_\d+/\d+/error\.json"
)
_IN_A_LAUNCHERS_FOLDER = "attempt_%r/%t/%O.log"
ANY_DUMP = f"{UNKNOWN}%t%E"


class Writer(Enum):
    SRUN = "the output of `srun`"
    TORCHRUN = "torchrun's logs"
    RECORDER = "the flight recorder's dumps"


@dataclass(frozen=True)
class Place:
    """Files that are named by a pattern.

    It has Slurm's `%t`, `%n`, `%N` and `%s`, `*` for an unknown value, `%L` for the folder of one
    torchrun, `%r` for its attempt, `%O` for a stream, and `%E` for a dump's ending.
    """

    writer: Writer
    pattern: str
    is_a_guess: bool = False
    """If this is set, nothing is said when the files are missing or out of reach."""
    takes_output: bool = False
    """True if what the ranks print goes only here, and not to the job's log."""
    has_ranks: bool = True
    """True if each file is the output of the rank `%t`, and not a dump or a launcher's."""
    nodes: tuple[str, ...] = ()
    has_run: bool = False
    """True if the command is known to have run. A script may hold some that never did."""

    @property
    def shown(self) -> str:
        start = self.pattern.removesuffix(_IN_A_LAUNCHERS_FOLDER).removesuffix("/")
        return start.removesuffix("/%L").replace("%t%E", "*")


def of_srun(line: str, folder: str) -> Iterator[Place]:
    """Yields standard error first. Slurm's patterns for the job itself are left to fill in."""
    if not (command := _SRUN.search(line)):
        return
    options = dict(_srun_options(command[1].split()))
    folder = full_path(folder, options.get("-D") or options.get("--chdir") or "")
    has_ranks = not _STARTS_RANKS.search(line)
    for names in (("-e", "--error"), ("-o", "--output", "--out")):
        path = next((options[name] for name in names if name in options), "")
        if not _NOT_A_FILE.fullmatch(path):
            pattern = full_path(folder, path)
            yield Place(Writer.SRUN, pattern, takes_output="-o" in names, has_ranks=has_ranks)


def of_redirects(line: str, folder: str) -> Iterator[Place]:
    """Yields the files of a command such as `python train.py > rank$SLURM_PROCID.log`."""
    for command in filter(_RUNS_PYTHON.search, re.split(r"[;|]|&&", line)):
        has_ranks = not _STARTS_RANKS.search(command)
        for of_errors, path in _REDIRECT.findall(command):
            if _OF_EACH_TASK.search(path):
                pattern = full_path(folder, path)
                yield Place(Writer.SRUN, pattern, takes_output=not of_errors, has_ranks=has_ranks)


def of_torchrun(lines: Sequence[str], printed: str, folder: str) -> Iterator[Place]:
    # The program may have a `--log-dir` or a `-t` of its own.
    text = "\n".join(_PROGRAMS_OPTIONS.sub(r"\1 ", line) for line in lines)
    tees = set(_TEE.findall(text))
    if tees == {"3"} and not _FILTER.search(text):
        return  # The job's log has every line already.
    if _TORCHRUN.search(text) and (tees or _REDIRECTS.search(text)):
        for path in _LOG_DIR.findall(text):
            # srun's task is a whole torchrun here, so its number is not a rank's.
            parent = full_path(folder, path.replace("%t", "%n"))
            pattern = posixpath.join(parent, "%L", _IN_A_LAUNCHERS_FOLDER)
            yield Place(Writer.TORCHRUN, pattern, takes_output=not tees)
    for own, of_a_rank in dict.fromkeys(_PRINTED.findall(printed)):
        pattern = posixpath.join(own or of_a_rank, _IN_A_LAUNCHERS_FOLDER)
        yield Place(Writer.TORCHRUN, pattern, is_a_guess=True)


def of_the_recorder(lines: Sequence[str], folder: str) -> Iterator[Place]:
    for prefix in _DUMP_PREFIX.findall("\n".join(lines)):
        yield Place(Writer.RECORDER, full_path(folder, prefix) + "%t%E", has_ranks=False)


def beside(log: str) -> Place:
    pattern = posixpath.join(posixpath.dirname(log), ANY_DUMP)
    return Place(Writer.RECORDER, pattern, is_a_guess=True, has_ranks=False)


def _srun_options(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Stops at the program, whose own `--output` is no log."""
    rest = iter(words)
    for word in rest:
        if word == UNKNOWN:
            # The variable may hold the program. Only a pattern shows that an option is srun's.
            later = _srun_options([each for each in rest if each != UNKNOWN])
            yield from ((name, value) for name, value in later if "%" in value)
            return
        if word == "--" or not word.startswith("-"):
            return
        if word.startswith("--"):
            name, equals, value = word.partition("=")
            yield name, value if equals or _SRUN_FLAG.fullmatch(name) else next(rest, "")
        elif short := re.match(f"-[lusvQ]*([{_SRUN_SHORT_WITH_VALUE}])(.*)", word):
            yield f"-{short[1]}", short[2] or next(rest, "")

"""Finds where a job wrote its output, even after the controller has forgotten the job."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.platforms.array_logs import Task
from bot.platforms.log_files import LogFile
from bot.platforms.slurm.commands import Commands, Row, UnknownField
from bot.platforms.slurm.formats import node_names
from bot.platforms.slurm.records import Record
from bot.platforms.slurm.sbatch import Option, directives, options_in, stored_script
from knowledge.model import State

_STREAMS = {"-o": "out", "--output": "out", "--out": "out", "-e": "err", "--error": "err"}
_LOOKS_LIKE_A_LOG = re.compile(r"%\d*[jAx]|\.(out|err|log)$")
_NOT_AN_ARRAY = "4294967294"
_OF_AN_ATTEMPT = re.compile(r"%\d*[rS]")


def tasks_of(slurm: Commands, records: Sequence[Record]) -> list[Task]:
    """Finds each record's log files. It runs a few commands, however large the array is."""
    writers = [record.parts[0] if record.parts else record for record in records]
    files = _log_files(slurm, [writer for writer in writers if has_log(writer)])
    return [
        Task(record.id, f"{record.slurm_state} {record.exit}", files.get(writer.id, ()))
        for record, writer in zip(records, writers, strict=True)
    ]


def has_log(record: Record) -> bool:
    return bool(record.is_batch and record.started_at and record.state is not State.PENDING)


def _log_files(slurm: Commands, records: Sequence[Record]) -> dict[str, tuple[LogFile, ...]]:
    """Returns each job's files by id. Standard error comes first if it has its own file."""
    patterns = {record.id: _live_paths(record) for record in records if record.in_controller}
    patterns |= _past_paths(slurm, [record for record in records if not record.in_controller])
    is_of_an_attempt = any(_OF_AN_ATTEMPT.search(p) for pair in patterns.values() for p in pair)
    attempts = _attempts(slurm, records) if is_of_an_attempt else {}
    found = {}
    for record in records:
        out, err = patterns[record.id]
        out = out or ("slurm-%A_%a.out" if record.array else "slurm-%j.out")
        files = (_file(name, record, attempts.get(record.id, {})) for name in (err or out, out))
        found[record.id] = tuple({f.path: f for f in files if f.path != "/dev/null"}.values())
    return found


def _file(pattern: str, record: Record, attempt: Mapping[str, str]) -> LogFile:
    path = posixpath.join(record.folder, expand(pattern, record, attempt))
    has_id = re.search(rf"(?<!\d)0*{re.escape(record.parent)}(?!\d)", posixpath.basename(path))
    times = (None, None) if has_id else (record.started_at, record.ended_at)
    is_of_one_attempt = bool(attempt and _OF_AN_ATTEMPT.search(pattern))
    return LogFile(path, record.uid or record.user, *times, is_of_one_attempt)


def _attempts(slurm: Commands, records: Sequence[Record]) -> dict[str, dict[str, str]]:
    """Returns what `%r` and `%S` expand to. Slurm before 25.11 leaves both in the name."""
    if slurm.config().get("SLURM_VERSION", "") < "25.11":
        return {}
    job = _job_filter(records)
    ids: dict[str, str] = {}
    if not all(record.in_controller for record in records):
        rows = slurm.sacct_with(("SLUID",), ("JobIDRaw",), "--allocations", job)
        ids |= {row["JobIDRaw"]: row.get("SLUID", "") for row in rows}
    if any(record.in_controller for record in records):
        rows = slurm.squeue(("JobID", "SLUID"), "--states=all", job)
        ids |= {row["JobID"]: row["SLUID"] for row in rows}
    return {r.id: {"r": str(r.restarts), "S": ids.get(r.number) or "%S"} for r in records}


def _job_filter(records: Sequence[Record]) -> str:
    return f"--jobs={records[0].id if len(records) == 1 else records[0].parent}"


def _live_paths(record: Record) -> tuple[str, str]:
    # For a task with the default name, squeue reports a plain job's default name instead.
    wrong = posixpath.join(record.folder, f"slurm-{record.number}.out") if record.array else None
    out, err = ("" if path == wrong else path for path in (record.stdout, record.stderr))
    return out, err


def _past_paths(slurm: Commands, records: Sequence[Record]) -> dict[str, tuple[str, str]]:
    """Accounting has the paths from 24.05 on, and the submit line from 21.08 on."""
    rows: list[Row] = []
    if records:
        with suppress(UnknownField):
            fields, job = ("JobIDRaw", "SubmitLine"), _job_filter(records)
            rows = slurm.sacct_with(("StdOut", "StdErr"), fields, "--allocations", job)
    paths = {row["JobIDRaw"]: (row["StdOut"], row["StdErr"]) for row in rows if row.get("StdOut")}
    chosen: dict[str, str] = {}
    if any(record.number not in paths for record in records):
        line = next((row["SubmitLine"] for row in rows if row["SubmitLine"]), "")
        chosen = _streams(directives(stored_script(slurm, records[0]))) | in_submit_line(line)
    submitted = chosen.get("out", ""), chosen.get("err", "")
    return {record.id: paths.get(record.number, submitted) for record in records}


def in_submit_line(line: str) -> dict[str, str]:
    """The line has lost its quotes, so where a wrapped command ends can only be guessed."""
    own, *wrapped = re.split(r" --wrap[ =]", line, maxsplit=1)
    chosen = _streams(options_in(own.split()[1:], until_script=not wrapped)[0])
    later, _ = options_in("".join(wrapped).split(), until_script=False)
    for stream, path in _streams(later).items():
        if _LOOKS_LIKE_A_LOG.search(path):
            chosen[stream] = path
    return chosen


def _streams(options: list[Option]) -> dict[str, str]:
    return {_STREAMS[o.name]: o.value for o in options if o.name in _STREAMS and o.value}


def expand(pattern: str, record: Record, attempt: Mapping[str, str]) -> str:
    if "\\" in pattern:  # Slurm then replaces nothing
        return pattern.replace("\\", "")
    numbers = {
        "j": record.number,
        "J": record.number,
        "A": record.array or record.number,
        "a": record.task or _NOT_AN_ARRAY,
        "b": (record.task or _NOT_AN_ARRAY)[-1],
        "n": "0",
        "t": "0",
        **attempt,
    }
    node = next(iter(node_names(record.nodes)), "")
    words = {"%": "%", "x": record.name, "u": record.user, "s": "batch", "N": node}

    def fill(match: re.Match[str]) -> str:
        if match[2] in numbers:
            return numbers[match[2]].zfill(min(int(match[1] or 0), 10))
        return words.get(match[2], match[0])

    return re.sub(r"%([0-9]{0,4})(.)", fill, pattern)

"""Finds a job's further files, for an explanation or to see whether the job still prints."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Lock

from cachetools import TTLCache

from bot.errors import PlatformDown, PlatformError
from bot.platforms.log_files import LogFile, LogFiles
from bot.platforms.ranks import places, reading, scripts
from bot.platforms.ranks.places import Place, Writer
from bot.platforms.ranks.search import MOST_PLACES, JobRun, search
from bot.platforms.unread import unread
from knowledge.model import Evidence, State

_PRINTED_BYTES = 16 * 1024
_REMEMBERED, _REMEMBERED_SECONDS = 5000, 3600


@dataclass(frozen=True)
class Launch:
    """What a scheduler knows of how a job started its ranks."""

    folder: str
    variables: dict[str, str]
    script: str = ""
    script_path: str = ""
    """The script is read from here, as a log would be, if the scheduler does not give it."""
    steps: Sequence[tuple[str, tuple[str, ...]]] = ()
    """These are the `srun` commands that ran, each with its nodes."""
    fill: Callable[[str], str] = str
    """This fills in the job's own values in one of srun's patterns."""


def evidence(
    files: LogFiles, run: JobRun, launch: Callable[[], Launch], state: State, is_task: bool
) -> Evidence:
    """Dumps are not named after their job, so they are looked for only where one is likely."""
    found = _places(files, run, launch)
    if state is State.SUCCEEDED:
        found = [place for place in found if place.writer is not Writer.RECORDER]
    elif state.has_ended and not is_task and files.has_roots:
        found += dict.fromkeys(places.beside(log.path) for log in run.logs)
    return _read(files, run, found)


def at_risk(files: LogFiles, run: JobRun, launch: Callable[[], Launch]) -> Evidence:
    """Returns what a requeue overwrites. torchrun makes a new folder each time it starts."""
    found = _places(files, run, launch)
    return _read(files, run, [place for place in found if place.writer is Writer.SRUN])


class Outputs:
    """Remembers where running jobs print, so that the watcher need not read their scripts again."""

    def __init__(self, files: LogFiles) -> None:
        self._files = files
        self._lock = Lock()
        self._known = TTLCache[object, list[Place]](_REMEMBERED, _REMEMBERED_SECONDS)

    def of(self, run: JobRun, launch: Callable[[], Launch], steps: int = 0) -> list[LogFile]:
        """Returns the job's log and a few files that show whether its ranks print.

        Returns none if the ranks print to files that are out of reach.
        """
        key = run.id, run.started_at, steps
        with self._lock:
            known = self._known.get(key)
        if known is None:
            known = _places(self._files, run, launch)
            with self._lock:
                self._known[key] = known
        try:
            found = search(self._files, run, [p for p in known if p.writer is not Writer.RECORDER])
        except OSError:
            return []
        if any(place.takes_output for place in found.problems):
            return []
        by_size = sorted(found.files, key=lambda each: (-each.attempt, -each.size))
        newest = sorted(by_size[2:], key=lambda each: -each.modified)[:1]
        return [*run.logs, *(each.file for each in (*by_size[:2], *newest))]


def _read(files: LogFiles, run: JobRun, found: Sequence[Place]) -> Evidence:
    try:
        return reading.evidence_of(files, run, search(files, run, found))
    except OSError as error:
        if all(place.is_a_guess for place in found):
            return Evidence()
        kind = PlatformDown if isinstance(error, ConnectionError) else PlatformError
        return unread("the ranks' own files", kind(str(error)))


def _places(files: LogFiles, run: JobRun, ask: Callable[[], Launch]) -> list[Place]:
    if not files.has_roots:
        return []
    launch = ask()
    text, printed = _script_and_printed(files, run, launch)
    script = scripts.read_script(text, launch.folder, launch.variables)
    # Accounting has srun's commands as they ran, with every variable filled in.
    commands = launch.steps or [(line, ()) for line in script.lines]
    lines = [*script.lines, *(line for line, _ in launch.steps)]
    of_srun = [
        replace(place, pattern=launch.fill(place.pattern), nodes=nodes, has_run=bool(nodes))
        for line, nodes in commands
        for place in places.of_srun(line, script.folder)
    ]
    groups = (
        of_srun,
        [place for line in script.lines for place in places.of_redirects(line, script.folder)],
        places.of_torchrun(lines, printed, script.folder),
        places.of_the_recorder(lines, script.folder),
    )
    distinct = ({place.pattern: place for place in group} for group in groups)
    return [place for group in distinct for place in [*group.values()][-MOST_PLACES:]]


def _script_and_printed(files: LogFiles, run: JobRun, launch: Launch) -> tuple[str, str]:
    """Returns what can be read of the script, and of the start and the end of the job's log."""
    wanted = [(log, size) for log in run.logs for size in (-_PRINTED_BYTES, _PRINTED_BYTES)]
    if reads_script := bool(launch.script_path and not launch.script):
        path = posixpath.join(launch.folder, launch.script_path)
        wanted.append((LogFile(path, run.owner), -scripts.MOST_BYTES))
    texts = [""] * len(wanted)
    with suppress(OSError):
        ends = files.ends(wanted, may_be_private=True)
        texts = [end.decode(errors="replace") if isinstance(end, bytes) else "" for end in ends]
    script = texts.pop() if reads_script else launch.script[: scripts.MOST_BYTES]
    return script, "\n".join(texts)

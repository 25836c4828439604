"""Builds a picture of each rank of a run: where it ran, what it said last, and how it ended."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile

from knowledge.diagnose import calls
from knowledge.diagnose.calls import Call
from knowledge.diagnose.deaths import is_report
from knowledge.diagnose.errors import Error
from knowledge.diagnose.launchers import (
    SIGNALS,
    Exit,
    Said,
    count_tasks_as_ranks,
    is_banner,
    read_launch,
)
from knowledge.diagnose.speakers import Speakers
from knowledge.logs import exceptions
from knowledge.logs.lines import Line
from knowledge.logs.phrases import Tag
from knowledge.model import Cause, Log

Logs = Sequence[tuple[Log, Sequence[Line]]]

_END = 500
_OF_RANKS = re.compile(r"(?i)rank|srun: |ChildFailedError|Process\w+Exception|Worker PID|BAD TERM")
_BETWEEN_RANKS = ("rendezvous-", "fabric-", "collective-")
_TIMEOUT = re.compile(r"(?i)time[d ]{0,2}out|detected by watchdog|monitoredBarrier")
_PEER_LOST = re.compile(r"(?i)closed|reset by|remote|broken|Read error|to recv|was aborted")
_STUCK = re.compile(r"watchdog got stuck|Heartbeat monitor timed out")
_FOLDED_BY_RAY = "x across cluster]"
_STEP = re.compile(r"(?i)\b(?:step|iter|iteration)\W{1,12}(\d{1,12})")
_ASIDE = re.compile(r"NCCL|c10d|\[Gloo\]|^Traceback|^terminate called|^Exception raised|^\s")


class Ending(Enum):
    RAISED = auto()
    KILLED = auto()
    TIMED_OUT = auto()
    LOST_PEER = auto()
    SILENT = auto()
    """The logs would show an error of this rank, and show none."""
    UNKNOWN = auto()


@dataclass(slots=True)
class Rank:
    id: int
    node: str | None = None
    ending: Ending = Ending.UNKNOWN
    decisive: Said | None = None
    """This line shows how the rank ended."""
    call: Call | None = None
    exit: Exit | None = None
    last_line: Said | None = None
    """This is the rank's last ordinary output."""
    last_step: int | None = None
    is_idle: bool = False
    """True if the rank itself said that it was in no call when another timed out."""
    death: str | None = None
    """This is how the platform saw it die, in words that follow its name."""

    @property
    def waited(self) -> bool:
        return self.ending in (Ending.TIMED_OUT, Ending.LOST_PEER)

    @property
    def signal(self) -> str | None:
        """Returns the signal that killed the rank, unless its launcher sent that."""
        return SIGNALS.get(-self.exit.code) if self.exit and not self.exit.was_stopped else None


@dataclass(frozen=True)
class Ranks:
    logs: Logs = ()
    speakers: Speakers = field(default_factory=lambda: Speakers(()))
    by_id: dict[int, Rank] = field(default_factory=dict)
    size: int | None = None
    """This is the world size, if a line states it."""
    waits: Sequence[Error] = ()
    """These errors say that a call between ranks failed, whether or not they name a rank."""

    def ended(self, *endings: Ending) -> list[Rank]:
        return [rank for rank in self.by_id.values() if rank.ending in endings]

    def rank_of(self, error: Error) -> int | None:
        return self.speakers.rank_of(error.log, error.line) if error.log else None

    def all_like(self, error: Error) -> list[int]:
        """Returns the error's rank, and the ranks for which its log stands."""
        rank = self.rank_of(error)
        return [rank, *error.log.stands_for] if error.log and rank is not None else []

    def has_own_log(self, error: Error) -> bool:
        """Returns whether the error's log is one rank's, so that no other can hide in its gaps."""
        return bool(error.log) and id(error.log) in self._logs_of_one_rank

    @cached_property
    def _logs_of_one_rank(self) -> set[int]:
        several = len(self.logs) > 1
        own = ((log, {line.rank for line in lines} - {None}) for log, lines in self.logs)
        return {id(log) for log, ranks in own if several and len(ranks) == 1}

    def first_waits(self) -> Iterator[tuple[Log, Sequence[Line], int | None]]:
        """Yields each log with the position at which its first failed call is reported."""
        starts = {id(wait.lines[wait.start]) for wait in self.waits}
        for log, lines in self.logs:
            yield (
                log,
                lines,
                next((at for at, line in enumerate(lines) if id(line) in starts), None),
            )

    @cached_property
    def is_whole(self) -> bool:
        """True if a rank's wait could not have gone unseen."""
        # In a log of one rank, a wait would be at the end, which is always read.
        tails = [
            lines[-_END if at is None else at :]
            for log, lines, at in self.first_waits()
            if log.rank is None or any(line.rank != log.rank for line in lines)
        ]
        if any(_FOLDED_BY_RAY in line.text for tail in tails for line in tail):
            return False
        ranked = [error for error in self.waits if self.rank_of(error) is not None]
        was_counted = bool(ranked) and all(error.line.ranks_alike for error in ranked)
        return was_counted or not any(line.after_gap for tail in tails for line in tail)

    @property
    def count(self) -> int:
        """Returns the number of ranks that the job had at least."""
        return max(self.size or 0, max(self.by_id, default=-1) + 1)


def read_ranks(logs: Logs, errors: Iterable[Error]) -> Ranks:
    every = list({each: None for error in errors for each in (error, *error.repeats) if each.log})
    if not any(map(_is_of_ranks, every)) and not any(log.death for log, _ in logs):
        return Ranks(logs, waits=[error for error in every if is_between_ranks(error)])
    every.sort(key=lambda error: (error.log.name if error.log else "", error.at))
    logs = sorted(logs, key=lambda each: each[0].name)
    launch, speakers = read_launch(logs), Speakers(logs)
    by_id = _from_output(logs, speakers, launch.size)
    count_tasks_as_ranks(launch, max(launch.size - 1, max(by_id, default=0)))
    for log, _ in logs:
        if log.death and log.rank is not None:
            by_id.setdefault(log.rank, Rank(log.rank, log.node)).death = log.death
    heard = {*by_id, *launch.started}
    for number in {*heard, *launch.exits, *launch.nodes}:
        rank = by_id.setdefault(number, Rank(number))
        rank.node, rank.exit = launch.nodes.get(number) or rank.node, launch.exits.get(number)
    size = launch.size if launch.size > max(by_id, default=0) else None
    waits = [error for error in every if is_between_ranks(error)]
    ranks = Ranks(logs, speakers, dict(sorted(by_id.items())), size, waits)
    for error in every:
        for reporter in ranks.all_like(error) if error.role in ("cause", "symptom") else ():
            if reporter in by_id:
                _note_error(by_id[reporter], error)
    _note_uncounted(ranks)
    if size and _all_but_one_share_a_log(ranks, size):
        heard.update(range(size))
        ranks.by_id.update({number: Rank(number) for number in heard - ranks.by_id.keys()})
    for rank in ranks.ended(Ending.UNKNOWN):
        if rank.signal and rank.exit:
            rank.ending, rank.decisive = Ending.KILLED, rank.exit.said
        elif rank.death:
            rank.ending = Ending.KILLED
        elif rank.is_idle or (ranks.is_whole and rank.id in heard and not _failed_unheard(rank)):
            rank.ending = Ending.SILENT
    _note_unnamed(ranks, launch.unnamed)
    return ranks


def is_between_ranks(error: Error) -> bool:
    """Returns whether the error is about another rank, so that its reporter may be a victim."""
    if error.cause is Cause.COLLECTIVE or (error.rule and error.rule.id.startswith(_BETWEEN_RANKS)):
        return error.role in ("cause", "symptom")
    return bool(error.raised and error.raised.name in exceptions.BROKEN_LINKS) and (
        error.role == "symptom"
    )


def is_timeout(error: Error) -> bool:
    return error.cause is Cause.COLLECTIVE and bool(_TIMEOUT.search(error.line.text))


def is_ordinary(line: Line) -> bool:
    """Returns whether the line says what the job was doing."""
    if line.is_quoted or line.level in ("warning", "error") or not line.body:
        return False
    return Tag.BAR in line.tags or not (
        _ASIDE.search(line.body) or is_banner(line) or is_report(line)
    )


def _is_of_ranks(error: Error) -> bool:
    texts = (error.line.text, *(raised.type for raised in error.chain))
    return error.line.rank is not None or any(map(_OF_RANKS.search, texts))


def _from_output(logs: Logs, speakers: Speakers, size: int) -> dict[int, Rank]:
    by_id: dict[int, Rank] = {}
    for log, lines in logs:
        for number, own in speakers.lines_by_rank(log, lines, size).items():
            by_id |= {other: Rank(other) for other in log.stands_for - by_id.keys()}
            rank = by_id.setdefault(number, Rank(number))
            rank.node = rank.node or next((line.node for line in own if line.node), log.node)
            steps = [at for at, line in enumerate(own) if Tag.PROGRESS in line.tags]
            if step := steps and _STEP.search(own[steps[-1]].body):
                rank.last_step = int(step[1])
            since = takewhile(_is_before_a_crash, own[steps[-1] if steps else 0 :])
            if last := next(filter(is_ordinary, reversed([*since])), None):
                rank.last_line = Said(log, last)
    return by_id


def _is_before_a_crash(line: Line) -> bool:
    return not (line.is_uncaught or line.is_quoted or line.level == "error")


def _note_error(rank: Rank, error: Error) -> None:
    assert error.log
    text, said = error.line.text, Said(error.log, error.line)
    if not is_between_ranks(error):
        is_crash = error.raised and (error.raised.frames or error.line.is_uncaught)
        if is_crash and rank.ending is Ending.UNKNOWN:
            rank.ending, rank.decisive = Ending.RAISED, said
        return
    if calls.is_notice(text):
        if rank.ending is Ending.UNKNOWN and (is_idle := calls.is_idle(text)) is not None:
            rank.is_idle, rank.decisive = is_idle, said
            rank.ending = Ending.UNKNOWN if is_idle else Ending.TIMED_OUT
        return
    if _STUCK.search(text):
        rank.decisive = rank.decisive or said
        return
    if (call := calls.call_in(error)) and _comes_first(call, rank.call):
        rank.call, rank.decisive = call, said
    if rank.call:
        rank.call = calls.in_group(rank.call, text)
    rank.decisive, rank.is_idle = rank.decisive or said, False
    if is_timeout(error):
        rank.ending = Ending.TIMED_OUT
    elif rank.ending is not Ending.TIMED_OUT:
        is_lost = _PEER_LOST.search(text) or rank.ending is Ending.LOST_PEER
        rank.ending = Ending.LOST_PEER if is_lost else Ending.RAISED


def _comes_first(call: Call, other: Call | None) -> bool:
    """A rank's first timeout counts, since the calls that it queued behind that one fail too."""
    return not other or (other.sequence is None and call.sequence is not None)


def _note_uncounted(ranks: Ranks) -> None:
    """Adds the ranks whose errors are in the parts of a large log that were only counted."""
    tallies = {
        (error.line.ranks_alike, is_timeout(error))
        for error in ranks.waits
        if ranks.rank_of(error) is not None and not calls.is_notice(error.line.text)
    }
    for numbers, timed_out in sorted(tallies, key=lambda tally: not tally[1]):
        for number in numbers or ():
            rank = ranks.by_id.setdefault(number, Rank(number))
            if rank.ending is Ending.UNKNOWN:
                rank.ending = Ending.TIMED_OUT if timed_out else Ending.LOST_PEER
                rank.is_idle = False


def _note_unnamed(ranks: Ranks, exits: Sequence[Exit]) -> None:
    """If one process was killed and all but one rank outlived it, it was that rank's."""
    kills = [each for each in exits if -each.code in SIGNALS and SIGNALS[-each.code] != "SIGABRT"]
    rest = [rank for rank in ranks.by_id.values() if not rank.waited]
    if len(kills) != 1 or len(rest) != 1 or len(ranks.by_id) != ranks.size:
        return
    if rest[0].ending is Ending.SILENT and not rest[0].is_idle:
        rest[0].ending, rest[0].exit, rest[0].decisive = Ending.KILLED, kills[0], kills[0].said


def _all_but_one_share_a_log(ranks: Ranks, size: int) -> bool:
    """A node's log holds all of its ranks or none, so it cannot lack only one."""
    logs = {id(rank.decisive.log) for rank in ranks.by_id.values() if rank.decisive}
    waited = ranks.ended(Ending.TIMED_OUT, Ending.LOST_PEER)
    left_out = {number for log, _ in ranks.logs for number in log.stands_for}
    return len(waited) == size - 1 and 2 * (len(logs) + len(left_out)) <= len(waited)


def _failed_unheard(rank: Rank) -> bool:
    return bool(rank.exit and rank.exit.code > 0 and not rank.exit.was_stopped)

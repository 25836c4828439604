"""Defines an error: one exception, message or fact, with its cause and how grave it is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from knowledge.diagnose.causes import ENDINGS, FELT_BY_PEERS, VERDICTS
from knowledge.diagnose.matching import Hit
from knowledge.logs import exceptions
from knowledge.logs.lines import Line
from knowledge.logs.phrases import Tag
from knowledge.logs.tracebacks import Raised
from knowledge.model import Cause, Log
from knowledge.rulebook.rule import Role, Rule, Weight


class Severity(IntEnum):
    IGNORED = 0
    """Python reported it and carried on, as it does while it exits."""
    RETRIED = 1
    WARNING = 2
    ERROR = 3
    FATAL = 4
    """It ended a process: nothing caught the exception."""


@dataclass(eq=False)
class Error:
    severity: Severity
    cause: Cause
    hit: Hit | None = None
    log: Log | None = None
    lines: Sequence[Line] = ()
    at: int = -1
    """This is the position of the decisive line. `start` and `end` bound the whole error."""
    start: int = -1
    end: int = -1
    raised: Raised | None = None
    chain: Sequence[Raised] = ()
    guess: Hit | None = None
    repeats: list[Error] = field(default_factory=list)

    @property
    def rule(self) -> Rule | None:
        return self.hit.rule if self.hit else None

    @property
    def role(self) -> Role:
        if self.hit:
            return self.hit.rule.role
        if not self.raised or self.raised.is_wrapper:
            return "symptom"
        return "symptom" if self.raised.name in exceptions.BROKEN_LINKS else "cause"

    @property
    def weight(self) -> Weight:
        return self.hit.rule.weight if self.hit else "generic"

    @property
    def line(self) -> Line:
        return self.lines[self.at]

    @property
    def rank(self) -> int | None:
        return self.line.rank if self.lines else None

    def has(self, tag: Tag) -> bool:
        return bool(self.lines) and tag in self.line.tags

    @property
    def is_recorded(self) -> bool:
        """True if it rests on the platform's word, which a job's output cannot forge."""
        return self.log is None or self.log.from_platform or bool(self.hit and self.hit.facts)

    @property
    def is_verdict(self) -> bool:
        """True if the platform, the kernel or a driver says outright what ended the job."""
        if self.cause in (Cause.TIME_LIMIT, Cause.CANCELLED) or self.weight == "generic":
            return False
        if self.cause in VERDICTS and self.weight == "decisive":
            return True
        is_outside = self.is_recorded and self.cause in (*VERDICTS, Cause.PREEMPTED)
        return self.is_known and (is_outside or bool(self.hit and self.hit.facts))

    @property
    def is_known(self) -> bool:
        return self.cause is not Cause.UNKNOWN

    @property
    def is_soft(self) -> bool:
        return self.severity < Severity.ERROR or self.role == "warning"

    @property
    def is_fatal(self) -> bool:
        return self.severity is Severity.FATAL and not self.is_housekeeping

    @property
    def is_exception(self) -> bool:
        return self.raised is not None and self.severity >= Severity.ERROR

    @property
    def was_caught(self) -> bool:
        """True if a function of the job printed it, since a traceback starts at its handler."""
        frames = self.chain[-1].frames if self.chain else []
        return not self.is_fatal and bool(frames) and frames[0].is_users

    @property
    def is_grave(self) -> bool:
        """True if it shows that something failed, where a healthy run may print other errors."""
        if self.is_soft or self.cause is Cause.QUEUED or self.is_housekeeping:
            return False
        ended = bool(self.hit) and (self.role == "symptom" or self.weight == "decisive")
        ended |= self.is_fatal
        return not self.lines or self.is_exception or ended or Tag.CRASH in self.line.tags

    @property
    def is_plain_cause(self) -> bool:
        """True for a message that names a cause, such as a refused command line."""
        return self.role == "cause" and not (self.is_soft or self.is_housekeeping)

    @property
    def may_be_an_effect(self) -> bool:
        """True if any failure of another process could have brought it about."""
        is_bare = not (self.is_known or self.raised)
        return self.role == "symptom" or self.cause in FELT_BY_PEERS or is_bare

    @property
    def is_only_an_ending(self) -> bool:
        """True if it is a parent's or a launcher's word that a process is gone."""
        is_wrapper = bool(self.raised and self.raised.is_wrapper)
        says_nothing = self.cause in (Cause.UNKNOWN, *ENDINGS)
        return self.role == "symptom" and (is_wrapper or says_nothing)

    @property
    def is_death(self) -> bool:
        """True if it says that a process crashed or was killed, with no exception."""
        return self.has(Tag.CRASH) and not self.is_known

    @property
    def is_timeout(self) -> bool:
        return bool(self.lines and re.search("(?i)time.?.?out", self.line.body))

    @cached_property
    def is_housekeeping(self) -> bool:
        """True if a job script was setting up or tidying away, as by a check with `python -c`."""
        frames = self.chain[-1].frames if self.chain else []
        if frames and frames[0].path == "<string>" and frames[0].function == "<module>":
            calls = (frame for frame in frames[1:] if not frame.path.startswith("<"))
            return all(frame.function == "<module>" for frame in list(calls)[:1])
        if frames and re.search(exceptions.SIDE_PROGRAMS, frames[0].path):
            return True
        return self.has(Tag.HOUSEKEEPING)

    @cached_property
    def script(self) -> str:
        """Returns the path of the user's program, if a whole traceback shows that it crashed."""
        whole = (each for each in self.chain[::-1] if "Traceback" in self.lines[each.start].body)
        paths = (frame.path for raised in whole for frame in raised.frames if frame.is_users)
        return next(paths, "") if self.is_fatal else ""

    @cached_property
    def environment(self) -> str:
        """Returns the folder of the Python environment in which the exception was raised."""
        paths = (frame.path for raised in self.chain for frame in raised.frames)
        return next((path.partition("/lib/")[0] for path in paths if "-packages/" in path), "")

    @cached_property
    def kind(self) -> str:
        """Errors of one kind are folded into one."""
        how = " by a signal" * self.is_death + " in set-up" * self.has(Tag.HOUSEKEEPING)
        return self.hit.rule.id + how if self.hit else self.wording

    @property
    def wording(self) -> str:
        text = f"{self.raised.type}: {self.raised.message}" if self.raised else self.line.body
        return re.sub(r"\d+", "0", text[:80])

"""Gives the values that a rule's conditions and text can name, working each out only if asked."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from knowledge.diagnose.frames import describe, source
from knowledge.logs.lines import Line
from knowledge.logs.tracebacks import Frame, Raised
from knowledge.model import Evidence, Fact
from knowledge.rulebook.conditions import Value, holds
from knowledge.rulebook.expressions import captures, compiled
from knowledge.rulebook.rule import Rule

_NEAR = 30
_ABOVE = 15
_WIDTH = 4000
_CUT_FROM = {"operand": "last_code", "passed": "code"}
_GROUP = re.compile(r"\(\?P?<(\w+)>")


class ErrorValues:
    """Holds the values that describe one error: what its rule captured, and its exception."""

    def __init__(
        self,
        lines: Sequence[Line],
        at: int,
        raised: Raised | None = None,
        chain: Sequence[Raised] = (),
        captured: Mapping[str, Value] | None = None,
    ) -> None:
        self.lines, self.at = lines, at
        self.captured = captured or {}
        self._raised, self._chain = raised, chain

    def __call__(self, name: str) -> Value | None:
        if name in self.captured:
            return self.captured[name]
        if name == "nearby":
            return Value(surroundings(self.lines, self.at)) if self.lines else None
        origin = self.text(_CUT_FROM.get(name, ""))
        return Value(text, origin) if (text := self.text(name)) else None

    def text(self, name: str) -> str:
        return self._texts.get(name, "")

    @cached_property
    def _texts(self) -> dict[str, str]:
        texts = {"line": self.lines[self.at].text[:_WIDTH]} if self.lines else {}
        if not (raised := self._raised):
            return texts
        message = [raised.message, *(self.lines[at].body for at in raised.more)]
        frames = self._frames(raised)
        error = self._error(raised)
        start = (self._chain[0] if self._chain else raised).start
        above = self.lines[max(start - _ABOVE, 0) : start]
        if frames:
            texts |= describe(frames, self.lines, error)
        return {
            **texts,
            "exception": raised.name,
            "exception_type": raised.type,
            "message": "\n".join(message).strip(),
            "error": error,
            "above": "\n".join(line.body[-_WIDTH:] for line in above),
            "traceback": "\n".join(
                f"{frame.path} in {frame.function}: {source(frame, self.lines)}"
                for link in self._chain or [raised]
                for frame in link.frames
            ),
        }

    def _frames(self, raised: Raised) -> list[Frame]:
        """A worker's traceback may hold only libraries, while its wrapper's shows who waited."""
        if not raised.frames:
            return [frame for link in self._chain for frame in link.frames]
        if any(frame.is_users for frame in raised.frames):
            return raised.frames
        wrappers = [link for link in self._chain if link.is_wrapper and link.at < raised.at]
        return [frame for link in (*wrappers, raised) for frame in link.frames]

    def _error(self, raised: Raised) -> str:
        """Returns the type and the first line, with the next if the first only introduces it."""
        message = raised.message.strip()
        if raised.more and self.lines[raised.at].body.rstrip().endswith(":"):
            message = f"{message} {self.lines[raised.more[0]].body.strip()}".strip()
        return ": ".join(filter(None, (raised.name, message)))


class Values:
    """Looks a name up in what the rule captured, then in the facts, the run and the clues."""

    def __init__(
        self,
        error: ErrorValues,
        rule: Rule,
        facts: Sequence[Fact],
        evidence: Evidence,
        clues: Mapping[str, Sequence[Mapping[str, Any]]],
        of_run: Mapping[str, str],
        logs: Sequence[Sequence[Line]],
    ) -> None:
        self._error, self._clues, self._logs = error, clues, logs
        self.sources: list[int] = []
        """These are the positions of the lines in which the rule's details were found."""
        stated = {"platform": evidence.platform, "state": evidence.state, **of_run}
        self._known: dict[str, Value | None] = {
            **{name: Value(text) for name, text in stated.items() if text},
            # A name that the rule captures keeps the rule's meaning, even where it is not found.
            **dict.fromkeys(_GROUP.findall(" ".join((*rule.patterns, *rule.details)))),
            **{fact.name: Value(fact.value) for fact in reversed(evidence.facts)},
            **self._details(rule.details, facts),
            **error.captured,
        }

    def __call__(self, name: str) -> Value | None:
        if name not in self._known:
            self._known[name] = None  # so that a clue cannot depend on itself
            self._known[name] = self._error(name) or self._whole_log(name) or self._from_clues(name)
        return self._known[name]

    def _details(self, expressions: Sequence[str], facts: Sequence[Fact]) -> dict[str, Value]:
        lines, found = self._error.lines, dict[str, Value]()
        around = _nearest_first(lines, self._error.at) if lines and expressions else []
        texts = [*((at, lines[at].text) for at in around), *((None, fact.text) for fact in facts)]
        for expression in expressions:
            for at, text in texts:
                if match := compiled(expression).search(text):
                    found = {
                        key: Value(part, text) for key, part in captures(match).items()
                    } | found
                    self.sources += [] if at is None else [at]
                    break
        return found

    def _whole_log(self, name: str) -> Value | None:
        if name != "log":
            return None
        return Value("\n".join(line.text[: 4 * _WIDTH] for lines in self._logs for line in lines))

    def _from_clues(self, name: str) -> Value | None:
        for clue in self._clues.get(name, ()):
            constants = clue.get("set", {})
            found = holds(clue["when"], self)
            if found is not None and (name in found or name in constants):
                return found.get(name) or Value(constants[name])
        return None


def surroundings(lines: Sequence[Line], at: int) -> str:
    return "\n".join(line.text[:_WIDTH] for line in lines[max(at - _NEAR, 0) : at + _NEAR + 1])


def _nearest_first(lines: Sequence[Line], at: int) -> list[int]:
    """Returns the positions of the lines round one, with those of the same process first."""
    around = range(max(at - _NEAR, 0), min(at + _NEAR + 1, len(lines)))
    return sorted(around, key=lambda i: (lines[i].speaker != lines[at].speaker, abs(i - at - 0.1)))

"""Replaces the secrets in a log, or in any other text, with `[redacted]`.

A secret is known by its shape, by its label, or because the same job showed it with a label
somewhere else. docs/secrets.md describes the rules.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakKeyDictionary

import re2

from knowledge.logs.reading import Reader
from knowledge.model import Evidence, Log
from knowledge.redaction.finding import secrets_in
from knowledge.redaction.known import KnownSecrets
from knowledge.redaction.learning import LearningReader, learn
from knowledge.redaction.spans import Span, TextWithoutGaps, compiled, decode, encode, hide

_REMEMBERED, _REMEMBERED_LENGTH = 2000, 500
_MAX_PASSES = 4
_COLOUR = r"(?:\x1b|\\u001[bB]|\\x1[bB]|\\033|#033)\[[0-9;?]*[A-Za-z]"
_LEARNT: WeakKeyDictionary[Log, KnownSecrets] = WeakKeyDictionary()
"""This saves reading a log again. Its secrets are forgotten with the evidence that holds it."""


class Redactor:
    """A thread-safe `str -> str` that hides secrets and keeps the number of lines.

    Each of `extra_patterns` is an RE2 expression whose whole match is hidden too.
    """

    def __init__(self, extra_patterns: Sequence[str] = ()) -> None:
        self._extra = [_team_pattern(pattern) for pattern in extra_patterns]
        self._clean: set[str] = set()
        self._known = KnownSecrets()

    def __call__(self, text: str) -> str:
        """Caches texts that hold no secret, since the same names and advice recur."""
        if text in self._clean and not self._known.occurs_in(encode(text)):
            return text
        hidden = self._hidden(text)
        if hidden == text and len(text) <= _REMEMBERED_LENGTH:
            if len(self._clean) >= _REMEMBERED:
                self._clean.clear()
            self._clean.add(text)
        return hidden

    def knowing(self, *texts: str) -> JobRedactor:
        """Returns a copy that also hides the secrets of these texts, wherever they turn up."""
        copy = JobRedactor()
        copy._extra, copy._clean = self._extra, self._clean
        copy._known.update(self._known)
        for text in filter(None, texts):
            learn(copy._known, _without_colour(encode(text)).data)
        return copy

    def for_job(self, evidence: Evidence) -> JobRedactor:
        """Returns a copy that knows this job's secrets, reading any log that is still unread."""
        facts = (text for fact in evidence.facts for text in (fact.value, fact.text))
        copy = self.knowing("\n\n".join([*facts, *evidence.gaps]), str(evidence.config or ""))
        for log in evidence.texts:
            if (known := _LEARNT.get(log)) is not None:
                copy._known.update(known)
                continue
            # Whoever shows this log reports why it cannot be read, in the platform's own error.
            with suppress(Exception), copy.reading(log) as reader:
                for _ in reader:
                    pass
        return copy

    def _hidden(self, text: str) -> str:
        data = self._known.in_context(encode(text))
        # Hiding one secret can lay bare the edge of another that was glued to it.
        for _ in range(_MAX_PASSES):
            plain = _without_colour(data)
            before, data = data, hide(data, map(plain.whole, self._spans(plain.data)))
            if data == before:
                break
        return decode(data)

    def _spans(self, data: bytes) -> list[Span]:
        (spans, values), here = secrets_in(data), KnownSecrets()
        here.add(values)
        spans += [*here.spans(data), *self._known.spans(data)]
        spans += [match.span() for pattern in self._extra for match in pattern.finditer(data)]
        return [(start, end) for start, end in spans if start < end]


class JobRedactor(Redactor):
    """One job's own redactor, which learns more secrets with each log that is read through it."""

    @contextmanager
    def reading(self, log: Log) -> Iterator[Reader]:
        known = KnownSecrets()
        try:
            with log.open() as stream:
                yield LearningReader(stream, known)
        finally:
            known.update(_LEARNT.get(log, KnownSecrets()))
            _LEARNT[log] = known
            self._known.update(known)


def _without_colour(data: bytes) -> TextWithoutGaps:
    return TextWithoutGaps(data, (match.span() for match in compiled(_COLOUR).finditer(data)))


def _team_pattern(pattern: str) -> Any:
    try:
        compiled(pattern)
    except re2.error as error:
        reason = error.args[0]
        reason = reason.decode(errors="replace") if isinstance(reason, bytes) else reason
        raise ValueError(
            f"The redaction pattern {pattern!r} is not valid: {reason}. "
            "Use RE2 syntax, which has no look-around or back-references."
        ) from None
    expression = compiled(f"(?m){pattern}")
    if any(m.start() == m.end() for probe in (b"", b"a 1") for m in expression.finditer(probe)):
        raise ValueError(
            f"The redaction pattern {pattern!r} matches the empty string. "
            "Make it need at least one character, for example with + in place of *."
        )
    return expression

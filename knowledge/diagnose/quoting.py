"""Chooses the lines that support a diagnosis, then redacts and shortens them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from knowledge.diagnose.errors import Error
from knowledge.logs.lines import Line
from knowledge.logs.phrases import Tag
from knowledge.model import Cause, Fact, Log, Quote, Redact

_WIDTH = 500
_LEAD = 150
_REDACTED_REACH = 8000
_MOST = 12
_WORDINGS = 2
_TEARDOWN = re.compile(r"Sending process \d+ closing signal|failed \(exitcode: |Killing subprocess")
"""A launcher prints these lines before it reports that its processes have exited."""


class Quoter:
    def __init__(self, redact: Redact) -> None:
        self._redact = redact
        self._quotes: dict[str, Quote] = {}

    @property
    def quotes(self) -> tuple[Quote, ...]:
        return tuple(self._quotes.values())[:_MOST]

    def error_in_full(self, error: Error, details: Iterable[int] = ()) -> None:
        self.error(error)
        if error.log:
            for at in (*_context(error), *details):
                self.line(error.log, error.lines[at])

    def other_wordings(self, error: Error) -> None:
        """The same rule may have matched lines that say more, or that came first."""
        seen = {_matched(error)}
        for repeat in error.repeats[:200]:
            if len(seen) <= _WORDINGS and (words := _matched(repeat)) not in seen:
                seen.add(words)
                self.error(repeat)
        first = min(error.repeats, key=lambda repeat: repeat.at, default=error)
        if first.at < error.at and first.log is error.log and _opening(first) != _opening(error):
            self.error(first)
        if error.cause is Cause.NUMERICAL and error.repeats:
            self.error(error.repeats[-1])

    def error(self, error: Error) -> None:
        if error.log:
            self.line(error.log, error.line, error.hit.span[0] if error.hit else 0)
        facts = error.hit.facts if error.hit else ()
        self.facts([fact for fact in facts if fact.name != "state"] or facts)

    def facts(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            text = self._fitted(" ".join((fact.text or f"{fact.name}: {fact.value}").split()), 0)
            self._quotes.setdefault(
                text, Quote(self._redact(fact.source or "platform"), None, text)
            )

    def last_lines(self, log: Log, lines: Sequence[Line], count: int) -> None:
        said = [line for line in lines[-200:] if line.body]
        for line in ([line for line in said if not _is_aside(line)] or said)[-count:]:
            self.line(log, line, max(len(line.text) - _WIDTH, 0))

    def last_words(self, log: Log, lines: Sequence[Line], count: int) -> None:
        """Quotes the lines above a launcher's report, which may be the only ones with a reason."""
        own = [*takewhile(lambda line: not _is_launchers(line), lines[-200:])]
        deaths = [line for line in lines[-200:][len(own) :] if Tag.CRASH in line.tags]
        self.last_lines(log, own, count)
        self.last_lines(log, deaths, count)

    def line(self, log: Log, line: Line, focus: int = 0) -> None:
        if len(self._quotes) < _MOST and (text := self._fitted(line.text, focus)):
            number = None if log.from_platform else line.number
            self._quotes.setdefault(text, Quote(self._redact(log.name), number, text))

    def _fitted(self, text: str, focus: int) -> str:
        """Redacts far beyond what is shown, so that no cut leaves half a secret."""
        start = max(focus - _REDACTED_REACH, 0)
        clean = self._redact(text[start : focus + _REDACTED_REACH]).rstrip()
        if len(clean) <= _WIDTH:
            return clean
        focus = len(self._redact(text[start:focus]))
        start = 0 if focus < _WIDTH - _LEAD else max(min(focus - _LEAD, len(clean) - _WIDTH), 0)
        stop = start + _WIDTH
        return "…" * (start > 0) + clean[start:stop].strip() + "…" * (stop < len(clean))


def _is_launchers(line: Line) -> bool:
    return Tag.LAUNCHER_END in line.tags or bool(_TEARDOWN.search(line.body))


def _is_aside(line: Line) -> bool:
    is_code = line.is_quoted or line.body.startswith((" ", "Traceback "))
    is_table = Tag.REPORT in line.tags and not (line.level or Tag.PROGRESS in line.tags)
    return is_code or is_table or line.level == "warning" or Tag.TEARDOWN in line.tags


def _matched(error: Error) -> str:
    text = error.line.text[slice(*error.hit.span)] if error.hit and error.lines else ""
    return re.sub(r"\d+", "", text)


def _opening(error: Error) -> str:
    return re.sub(r"\d+", "", error.line.body[:60])


def _context(error: Error) -> Iterator[int]:
    lines, raised = error.lines, error.raised
    if not raised:
        is_wrapped = error.hit and error.hit.span[1] > len(error.line.text)
        if is_wrapped or error.line.body.endswith(":"):
            yield from range(error.at + 1, min(error.at + 2, len(lines)))
        return
    yield raised.at
    if not raised.type and raised.frames and (source_at := raised.frames[-1].source_at):
        yield source_at
    if not raised.message or raised.message[-1] not in ".)'\"":
        yield from [at for at in raised.more[:2] if Tag.REPORT not in lines[at].tags]
    around = (link for link in error.chain if link.is_wrapper or not raised.frames)
    frames = [frame for link in (*around, raised) for frame in link.frames]
    if frame := next((frame for frame in reversed(frames) if frame.is_users), None):
        yield frame.at
        if frame.source_at is not None:
            yield frame.source_at
    others = [link.at for link in error.chain if link is not raised and link.type]
    yield from others[:1] + others[1:][-2:]

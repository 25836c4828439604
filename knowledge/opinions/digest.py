"""Sums up a run for a model: what the rules found, and the telling lines, redacted."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from knowledge.diagnose.lessons import Logs
from knowledge.logs.lines import Line
from knowledge.logs.phrases import Tag
from knowledge.model import Diagnosis, Digest, Log, Quote, Redact, shortened

_LOGS, _LINES, _MARGIN, _WIDTH, _REDACTED_WIDTH = 4, 400, 20, 400, 4000
_AFTER = 5
_QUESTION = "\nWhy did the job fail? Begin by copying the log line that shows it."
"""A small model copies its quotes better when it is reminded after the log."""
_NUMBERS = re.compile(r"\d+")


def digest_of(diagnosis: Diagnosis, logs: Logs, redact: Redact, size: int) -> Digest | None:
    """Keeps the quoted lines, then their context and the logs' ends, in four fifths of `size`."""
    quoted = {quote.source for quote in diagnosis.evidence}
    telling = sorted((each for each in logs if each[1]), key=lambda e: e[0].name not in quoted)
    parts = [*_up_to_the_decisive_line(diagnosis, telling), *telling[:_LOGS]]
    ends = [list(_end(log, lines, redact)) for log, lines in parts]
    last_first = chain.from_iterable(zip_longest(*map(reversed, ends)))
    kept: dict[str, Quote] = {}
    room, named = size * 4 // 5, set()
    for quote in filter(None, chain(diagnosis.evidence, last_first)):
        shape = _NUMBERS.sub("", quote.text.strip()[: _WIDTH - 1])
        cost = len(_numbered(quote)) + (0 if quote.source in named else len(_heading(quote)))
        if shape not in kept and cost <= room:
            kept[shape], room = quote, room - cost
            named.add(quote.source)
    places = {quote: place for place, quote in enumerate(chain(*ends))}
    in_order = sorted(kept.values(), key=lambda q: (q.source, q.line or 0, places.get(q, -1)))
    return Digest(tuple(in_order), size) if kept else None


def as_text(digest: Digest, diagnosis: Diagnosis) -> str:
    """Ranks and changes are added here, since the bot learns some only after it read the logs."""
    about = [
        *(f"Rank {c.rank} on {c.node or 'its node'} {c.why}." for c in diagnosis.culprits[:3]),
        diagnosis.how_far,
        diagnosis.what_changed,
        f"Simple rules said: {diagnosis.title}. {diagnosis.explanation}",
        *diagnosis.gaps,
    ]
    room = digest.size // 5 - len(_QUESTION) - 1
    text, source = shortened("\n".join(filter(None, about)), room) + "\n", None
    for quote in digest.lines:
        text += _heading(quote) * (quote.source != source) + _numbered(quote)
        source = quote.source
    return text + _QUESTION


def _up_to_the_decisive_line(diagnosis: Diagnosis, logs: Logs) -> Logs:
    """What led up to an error can be far above the end of its log."""
    return [
        (log, lines[: at + _AFTER])
        for quote in diagnosis.evidence[:1]
        for log, lines in logs
        if quote.line and log.name == quote.source
        for at, line in enumerate(lines)
        if line.number == quote.line
    ][:1]


def _end(log: Log, lines: Sequence[Line], redact: Redact) -> Iterator[Quote]:
    """Redacts the lines together, and with some above them, which may hold a secret's label."""
    end, name = lines[-_LINES - _MARGIN :], redact(log.name)
    texts = redact("\n".join(line.text[:_REDACTED_WIDTH] for line in end)).split("\n")
    for line, text in list(zip(end, texts, strict=False))[-_LINES:]:
        if text.strip() and not line.is_data and Tag.ECHO not in line.tags:
            number = None if log.from_platform else line.number
            yield Quote(name, number, shortened(text.rstrip(), _WIDTH))


def _heading(quote: Quote) -> str:
    return f"\n==> {quote.source} <==\n"


def _numbered(quote: Quote) -> str:
    return f"{quote.line or '-'}| {quote.text}\n"

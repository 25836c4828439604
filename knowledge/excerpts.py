"""The few lines of a job's logs that are worth keeping once the logs themselves are gone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from knowledge.decoding import decode_log
from knowledge.model import Evidence, Log
from knowledge.parsing.lines import Line, read_lines
from knowledge.parsing.phrases import Tag
from knowledge.parsing.scanning import Passage
from knowledge.parsing.tracebacks import find_chains
from knowledge.reading import BLOCK, Reader
from knowledge.redaction import Redactor

SIZE = 4000
_LOGS = 3
_WIDTH = 300
_LINES = 150
_BYTES = 24 * 1024
_MARGIN = 4 * 1024
"""Read only so that a secret that starts before the rest is recognised."""
_DIGITS = b"0123456789"
_NOISE = {Tag.PROGRESS, Tag.ECHO}
_NOT_LETTERS = re.compile(r"[\W\d_]+")


def excerpt_of(evidence: Evidence, redact: Redactor) -> str:
    """One redacted line of each kind, with the most relevant log's last line at the end."""
    kept: dict[str, str] = {}
    redact = redact.for_job(evidence)
    logs, room = evidence.logs[:_LOGS], SIZE
    for position, log in enumerate(logs):
        reserve = SIZE // 5 * (len(logs) - position - 1)
        for line in _telling_last_first(log, redact):
            shape, text = _NOT_LETTERS.sub("", line.body), _narrowed(line.text.strip())
            if not shape or shape in kept:
                continue
            if (size := len(text.encode()) + 1) > room - reserve:
                break
            kept[shape], room = text, room - size
    return "\n".join(reversed(kept.values()))


def is_telling(line: Line) -> bool:
    return not line.is_quoted and (line.level == "error" or _NOISE.isdisjoint(line.tags))


def _telling_last_first(log: Log, redact: Redactor) -> Iterator[Line]:
    try:
        end = _end_of(log)
    except OSError:
        return
    clean = redact(decode_log(end)).encode(errors="replace")
    if len(end) > _BYTES:
        clean = clean[_MARGIN:]
        clean = clean.partition(b"\n")[2] or clean
    last = clean.rsplit(b"\n", _LINES)[-_LINES:]
    unlike = (list(run)[-1] for _, run in groupby(last, lambda raw: raw.translate(None, _DIGITS)))
    lines = read_lines([Passage(0, None, b"\n".join(unlike))])
    find_chains(lines)
    for line in reversed(lines):
        if is_telling(line):
            # Unpacking a shipper's record can lay bare a secret that its escapes had hidden.
            line.text = line.text if line.text.encode() in clean else redact(line.text)
            yield line


def _end_of(log: Log) -> bytes:
    end, size = b"", _BYTES + _MARGIN
    with log.open() as stream:
        for block in Reader(stream, limit=BLOCK):
            end = (end + block[-size:])[-size:]
    return end


def _narrowed(text: str) -> str:
    return text if len(text) <= _WIDTH else text[: _WIDTH - 1] + "…"

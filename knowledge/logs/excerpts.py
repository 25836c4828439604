"""Picks the few lines of a job's logs that are worth keeping once the logs are gone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from knowledge.decoding import decode_log
from knowledge.logs.lines import Line, read_lines
from knowledge.logs.phrases import Tag
from knowledge.logs.reading import BLOCK, Reader, last_blocks
from knowledge.logs.scanning import Passage
from knowledge.logs.tracebacks import find_chains
from knowledge.model import Evidence, Log, shortened
from knowledge.redaction import Redactor

SIZE = 4000
_LOGS = 3
_WIDTH = 300
_LINES = 150
_BYTES = 24 * 1024
_MARGIN = 4 * 1024
"""This much more is read only to recognise a secret that starts before the excerpt."""
_DIGITS = b"0123456789"
_NOISE = {Tag.PROGRESS, Tag.ECHO}
_NOT_LETTERS = re.compile(r"[\W\d_]+")


def excerpt_of(evidence: Evidence, redact: Redactor) -> str:
    """Returns one redacted line of each kind, ending with the most relevant log's last line."""
    kept: dict[str, str] = {}
    redact = redact.for_job(evidence)
    logs, room = evidence.texts[:_LOGS], SIZE
    for position, log in enumerate(logs):
        reserve = SIZE // 5 * (len(logs) - position - 1)
        for line in _informative_last_first(log, redact):
            shape, text = _NOT_LETTERS.sub("", line.body), shortened(line.text.strip(), _WIDTH)
            if not shape or shape in kept:
                continue
            if (size := len(text.encode()) + 1) > room - reserve:
                break
            kept[shape], room = text, room - size
    return "\n".join(reversed(kept.values()))


def is_informative(line: Line) -> bool:
    return not line.is_quoted and (line.level == "error" or _NOISE.isdisjoint(line.tags))


def _informative_last_first(log: Log, redact: Redactor) -> Iterator[Line]:
    try:
        with log.open() as stream:
            size = _BYTES + _MARGIN
            end = last_blocks(Reader(stream, limit=BLOCK), size)[-size:]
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
        if is_informative(line):
            # Unpacking a shipper's record can lay bare a secret that its escapes had hidden.
            line.text = line.text if line.text.encode() in clean else redact(line.text)
            yield line

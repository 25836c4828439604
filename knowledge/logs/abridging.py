"""Makes a redacted copy of a log: all of it, or the start, quotes and end of a large one."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from typing import IO

from knowledge.decoding import decode_log
from knowledge.logs.reading import BLOCK, last_blocks, without_colour
from knowledge.model import Log, Quote, Redact

_MARGIN = 32 * 1024
"""This much is dropped beside a cut after redaction, since the cut may have halved a secret."""


def abridged(log: Log, size: int, redact: Redact, quotes: Callable[[], Sequence[Quote]]) -> str:
    """Returns about `size` bytes at most. Raises OSError when the log cannot be read."""
    with log.open() as stream:
        start = stream.read(size // 4)
        end, is_cut = _end(stream, size - len(start))
    if not is_cut:
        return _fit_to_store(start + end, redact)
    opening = _fit_to_store(start, redact)[:-_MARGIN]
    ending = _fit_to_store(end, redact)[_MARGIN:]
    return "\n".join(
        [
            opening.rpartition("\n")[0] or opening,
            redact(_in_between(size, quotes())),
            ending.partition("\n")[2] or ending,
        ]
    )


def _end(stream: IO[bytes], size: int) -> tuple[bytes, bool]:
    """Returns the last `size` bytes of the stream, and whether any before them were skipped."""
    if stream.seekable():
        here = stream.tell()
        stream.seek(max(here, stream.seek(0, io.SEEK_END) - size - 1))
    end = last_blocks(iter(lambda: stream.read(BLOCK), b""), size)
    return end[-size:], len(end) > size


def _fit_to_store(data: bytes, redact: Redact) -> str:
    text = decode_log(without_colour(data.replace(b"\0", b"")))
    return "" if not text or text.isspace() else redact(text).removesuffix("\n") + "\n"


def _in_between(size: int, quotes: Sequence[Quote]) -> str:
    lines = [f"[This log is over {size / 2**20:.3g} MB, so its middle is left out.]"]
    if quotes:
        lines.append("[The diagnosis quotes these lines.]")
    for quote in sorted(quotes, key=lambda quote: quote.line or 0):
        lines.append(f"line {quote.line}: {quote.text}" if quote.line else quote.text)
    return "\n".join([*lines, "[The end of the log follows.]"])

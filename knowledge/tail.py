"""The last lines of a log, fit to show."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable

from knowledge.decoding import decode_log
from knowledge.model import Log
from knowledge.redaction import JobRedactor, Redactor

_WIDTH = 2000
_KEPT_BYTES = 4 * 1024 * 1024
_KEY_LINES = 120  # so that a private key that starts before the tail is still recognised


class End:
    """A log's last lines. They are redacted only once all the job's logs have been read."""

    def __init__(self, log: Log, lines: int, redact: JobRedactor) -> None:
        """Raises OSError when the log cannot be read."""
        with redact.reading(log) as reader:
            text = _end(reader)
        wanted = lines + _KEY_LINES
        raw = text.rsplit(b"\n", wanted)[-wanted:] if lines > 0 else []
        self.log = log
        self._text = "\n".join(map(_as_a_terminal_shows, raw))
        self._lines = lines

    def __bool__(self) -> bool:
        return bool(self._text.strip("\n"))

    def lines(self, redact: Redactor) -> list[str]:
        clean = redact(self._text).split("\n")[-self._lines :] if self else []
        return [line if len(line) <= _WIDTH else line[: _WIDTH - 1] + "…" for line in clean]


def tail(log: Log, lines: int, redact: Redactor) -> list[str]:
    """Raises OSError when the log cannot be read."""
    job = redact.knowing()
    return End(log, lines, job).lines(job)


def _end(reader: Iterable[bytes]) -> bytes:
    blocks: deque[bytes] = deque()
    size = 0
    for block in reader:
        blocks.append(block)
        size += len(block)
        while size - len(blocks[0]) > _KEPT_BYTES:
            size -= len(blocks.popleft())
    return b"".join(blocks).rstrip()


def _as_a_terminal_shows(line: bytes) -> str:
    text = decode_log(line.rstrip().rpartition(b"\r")[2])
    return text if text.isprintable() else "".join(c for c in text if c.isprintable() or c == "\t")

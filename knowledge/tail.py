"""Returns the last lines of a log, redacted and ready to show."""

from __future__ import annotations

from knowledge.decoding import decode_log
from knowledge.model import Log, shortened
from knowledge.reading import last_blocks
from knowledge.redaction import JobRedactor, Redactor

_WIDTH = 2000
_KEPT_BYTES = 4 * 1024 * 1024
_KEY_LINES = 120  # so that a private key that starts before the tail is still recognised


class Tail:
    """Holds a log's last lines, to be redacted once all the job's logs have been read."""

    def __init__(self, log: Log, lines: int, redact: JobRedactor) -> None:
        """Raises OSError when the log cannot be read."""
        with redact.reading(log) as reader:
            text = last_blocks(reader, _KEPT_BYTES).rstrip()
        wanted = lines + _KEY_LINES
        raw = text.rsplit(b"\n", wanted)[-wanted:] if lines > 0 else []
        self.log = log
        self._text = "\n".join(map(_as_a_terminal_shows, raw))
        self._lines = lines

    def __bool__(self) -> bool:
        return bool(self._text.strip("\n"))

    def lines(self, redact: Redactor) -> list[str]:
        clean = redact(self._text).split("\n")[-self._lines :] if self else []
        return [shortened(line, _WIDTH) for line in clean]


def tail(log: Log, lines: int, redact: Redactor) -> list[str]:
    """Raises OSError when the log cannot be read."""
    job = redact.knowing()
    return Tail(log, lines, job).lines(job)


def _as_a_terminal_shows(line: bytes) -> str:
    text = decode_log(line.rstrip().rpartition(b"\r")[2])
    return text if text.isprintable() else "".join(c for c in text if c.isprintable() or c == "\t")

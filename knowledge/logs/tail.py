"""Returns the last lines of a log, or those around one line, redacted and ready to show."""

from __future__ import annotations

from collections import deque
from itertools import islice

from knowledge.decoding import decode_log
from knowledge.logs.reading import Reader, last_blocks
from knowledge.logs.scanning import as_sent, whole
from knowledge.model import Log, shortened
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


def piece_of(
    log: Log, around: int | None, size: int, redact: Redactor
) -> list[tuple[int | None, str]]:
    """Returns numbered lines, by default the last. Raises OSError if they cannot be read."""
    kept: deque[tuple[int | None, bytes, int]] = deque(maxlen=size + _KEY_LINES)
    with log.open() as stream:
        passages = as_sent(Reader(stream), log.parts) if log.parts else whole(Reader(stream))
        lines = (line for passage in passages for line in passage.lines())
        for line in lines:
            kept.append(line)
            if around is not None and line[0] == around and not log.is_tail:
                kept.extend(islice(lines, size // 2))
                break
        else:
            if around is not None:
                raise OSError(f"it has no line that is known to be number {around}.")
    texts = redact("\n".join(_as_a_terminal_shows(raw) for _, raw, _ in kept)).split("\n")
    numbers = (None if log.is_tail else number for number, _, _ in kept)
    return [(n, shortened(text, _WIDTH)) for n, text in zip(numbers, texts, strict=False)][-size:]


def _as_a_terminal_shows(line: bytes) -> str:
    text = decode_log(line.rstrip().rpartition(b"\r")[2])
    return text if text.isprintable() else "".join(c for c in text if c.isprintable() or c == "\t")

"""Turns a log of any size into redacted text that fits in a webhook and gets the same diagnosis."""

from __future__ import annotations

import io
from contextlib import nullcontext
from typing import IO, cast

from knowledge.decoding import decode_log
from knowledge.model import Log, Part
from knowledge.redaction import JobRedactor, Redactor

WHOLE_BYTES = 2 * 2**20
"""Up to this size a log is sent whole, so that a team's own rules see all of it."""


def to_send(stream: IO[bytes]) -> tuple[str, tuple[Part, ...]]:
    """Returns the text and, if it is an excerpt, its parts. Raises OSError if it is no log."""
    head, redact = stream.read(WHOLE_BYTES + 1), Redactor().knowing()
    if len(head) <= WHOLE_BYTES and (whole := _whole(head, redact)) is not None:
        return redact(decode_log(whole)).rstrip(), ()
    # The rules take a while to load, and most logs are sent without them.
    from knowledge.logs.scanning import excerpt
    from knowledge.rulebook.finder import Finder
    from knowledge.rulebook.loading import load_rulebook

    rewound = cast("IO[bytes]", _Rewound(head, stream))
    with redact.reading(Log("", lambda: nullcontext(rewound))) as reader:
        rulebook = load_rulebook()
        passages = excerpt(reader, Finder(rulebook.rules, rulebook.progress))
    texts = [redact(decode_log(passage.text.removesuffix(b"\n"))) for passage in passages]
    parts = tuple(
        Part(each.offset, each.line, text.count("\n") + 1, each.numbers, each.tallies)
        for each, text in zip(passages, texts, strict=True)
    )
    return "\n".join(texts), parts


def _whole(content: bytes, redact: JobRedactor) -> bytes | None:
    """Returns None if the log unpacks to too much, or is an export with its own line numbers."""
    text = b""
    with redact.reading(Log.of("", content)) as reader:
        for block in reader:
            text += block
            if len(text) > WHOLE_BYTES or reader.numbers:
                return None
    return text


class _Rewound:
    """Replays a stream from its start, even if it is a pipe."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def read(self, size: int) -> bytes:
        return self._head.read(size) or self._rest.read(size)

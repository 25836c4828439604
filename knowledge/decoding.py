"""Turns the bytes of a file, a message or a log into text."""

from __future__ import annotations

import codecs
import math

_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]


def decode(data: bytes, errors: str = "replace") -> str:
    """Decodes a whole file or message. With `errors="strict"`, raises UnicodeDecodeError."""
    return data.decode(wide_encoding(data) or "utf-8-sig", errors)


def decode_log(data: bytes) -> str:
    """Decodes part of a log. Many programs write to one log, so each line may be cp1252."""
    try:
        return data.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        if b"\n" in data:
            return "\n".join(map(decode_log, data.split(b"\n")))
        return data.decode(_detect(data, ["cp1252"]) or "utf-8-sig", "replace")


def wide_encoding(data: bytes) -> str | None:
    """Returns the kind of UTF-16 or UTF-32 that `data` starts in, or None if it is neither."""
    head = data[: min(4096, len(data) // 4 * 4)]
    # Almost any bytes are valid UTF-16, so only those that may be text are offered as such.
    has_many_zeros = head.count(0) > len(head) // 4 and bytes(8) not in head
    if head.startswith((codecs.BOM_LE, codecs.BOM_BE)) or has_many_zeros:
        return _detect(head, _WIDE, threshold=math.inf)  # the library takes a log for gibberish
    return None


def _detect(data: bytes, encodings: list[str], threshold: float = 0.2) -> str | None:
    # The import slows the start of every command, and valid UTF-8 never needs it.
    from charset_normalizer import from_bytes

    match = from_bytes(
        data, cp_isolation=encodings, threshold=threshold, preemptive_behaviour=False
    )
    return match[0].encoding if match else None

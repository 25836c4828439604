"""Sets aside the warnings that a good run printed too, since they cannot be why this one failed."""

from __future__ import annotations

import re
import zlib
from collections.abc import Collection, Sequence

from knowledge.diagnose.errors import Error

_NOT_LETTERS = re.compile(r"[\W\d_]+")


def shape_of(text: str) -> int:
    """Returns a number that is the same for lines that differ only in their numbers."""
    return zlib.crc32(_NOT_LETTERS.sub("", text).encode(errors="replace"))


def unusual(errors: Sequence[Error], usual: Collection[int]) -> list[Error]:
    """An exception stays, as one run may survive what ends another."""
    return [
        error
        for error in errors
        if not usual or error.raised or shape_of(error.line.body) not in usual
    ]

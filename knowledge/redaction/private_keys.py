"""Finds the lines of a private key, however they are folded or prefixed."""

from __future__ import annotations

from collections.abc import Iterator

from knowledge.redaction.spans import Span, compiled

_KEY_EDGE = r"[A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----"
_KEY_BLOCK = rf"-----(?:(BEGIN)|END){_KEY_EDGE}"
_MAX_KEY_BYTES = 32_000
_KEY_LINE = r"""(?m)(?:^|[\s"']|\\n)([A-Za-z0-9+/=]{60,76})(?:\r|$|["']|\\[nr])"""
_UNFINISHED = (
    rf"-----BEGIN{_KEY_EDGE}(?:\s|\\+[nr])*((?:[A-Za-z0-9+/=]{{16,}}(?:\s|\\+[nr])*)*"
    r"[A-Za-z0-9+/=]{16,})"
)
"""This matches the body of a key whose end is missing, or that is folded into one line."""


def private_keys(data: bytes) -> Iterator[Span]:
    """Yields the last word of each line of a key (the rest is a log prefix), and stray lines."""
    yield from (body.span(1) for body in compiled(_UNFINISHED).finditer(data))
    opened = None
    for edge in compiled(_KEY_BLOCK).finditer(data):
        if not edge[1] and opened is not None and edge.start() - opened < _MAX_KEY_BYTES:
            words = compiled(r"""(?:^|[ \t\n"']|\\n)([A-Za-z0-9+/=]{2,})(?:\r|\n|\\+[nr]| ?$)""")
            position = opened
            while word := words.search(data, position, edge.start()):
                yield word.span(1)
                position = word.end(1)
        opened = edge.end() if edge[1] else None
    position = 0
    while line := compiled(_KEY_LINE).search(data, position):
        if _is_random_base64(line[1]):
            yield line.span(1)
        position = line.end(1)


def _is_random_base64(word: bytes) -> bool:
    """This is true of a key's line, and false of hex digests, paths and long identifiers."""
    upper = sum(65 <= byte <= 90 for byte in word)
    lower = sum(97 <= byte <= 122 for byte in word)
    return len(word) in (64, 70, 76) and upper >= 14 and lower >= 12 and len(set(word)) >= 28

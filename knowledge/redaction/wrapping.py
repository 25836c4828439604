"""Finds where a terminal, a table or a scheduler broke a value over two lines."""

from __future__ import annotations

import re
from collections.abc import Iterator

from knowledge.redaction import looks
from knowledge.redaction.spans import Span, compiled

_BREAK = (
    r"(?:[ \t]*(?:\\|│|\|)?|[ \t]+[\w.-]+\.py:[0-9]+)[ \t]*"
    r'(?:\r?\n|\\n","stream":"[^\n]+\n\{"log":")'
    r"(?:\[[^\]\n]{1,40}\]:? |[0-9]{1,5}: |[0-9-]{10}[T ][0-9:.,]{8,20}Z? |[ \t|]|│"
    r"|\([^()\n]{0,60}pid=[^()\n]{1,40}\) |(?:DEBUG|INFO|WARNING|ERROR):? )*"
)
_WRAP = (
    rf"(?:(?:[\w+/-]{{8}}|(?:hf|gh.)_\w*)({_BREAK})([\w+/-]+)|[\w+/-]({_BREAK})([\w+/-]{{12,}}))"
    r"=*(?:$|[\s\"'\\,;&@)\]}>]|\.(?:\s|$|[\w-]{12}))"
)
"""At least one half of a wrapped value must be long."""
_IN_A_LIST = r",\S*\w(\r?\n\t)\w|\w(\r?\n\t)[^\s=]+,\w+="
"""PBS breaks its list of variables at any character, even in a name."""
_HEAD = re.compile(rb"[\w+/-]*")
_PREFIXED = re.compile(rb"(?:hf|gh[pousr])_[A-Za-z0-9]*")
_LENGTHS = {b"hf": 37, b"gh": 40}
_HEX_LENGTHS = (32, 40, 64)
_LONGEST = 200


def wraps(data: bytes) -> list[Span]:
    """Returns the span between the two halves of each wrapped value."""
    in_lists = (wrap.span(wrap.lastindex) for wrap in compiled(_IN_A_LIST).finditer(data))
    return sorted({*in_lists, *_in_random_values(data)})


def _in_random_values(data: bytes) -> Iterator[Span]:
    position, joined, joined_end = 0, b"", -1
    while wrap := compiled(_WRAP).search(data, position):
        (start, end), tail = wrap.span(wrap.lastindex - 1), wrap[wrap.lastindex]
        position = end
        head = joined if start == joined_end else _run_before(data, start)
        if _continues(head, tail):
            joined, joined_end = (head + tail)[:_LONGEST], end + len(tail)
            yield start, end


def _run_before(data: bytes, end: int) -> bytes:
    run = _HEAD.match(data[max(end - _LONGEST, 0) : end][::-1])
    return run[0][::-1] if run else b""


def _continues(head: bytes, tail: bytes) -> bool:
    whole = head + tail
    if _PREFIXED.fullmatch(whole):
        return len(whole) <= _LENGTHS[whole[:2]] and (len(whole) >= 37 or not looks.is_wordy(tail))
    if looks.is_hex(head):
        if looks.is_hex(whole):
            return len(whole) in _HEX_LENGTHS or (len(head) < 32 and len(tail) >= 8)
        if len(head) >= 12:
            return False
    if len(whole) < 20 or looks.is_path(head) or looks.is_path(tail) or not looks.is_random(whole):
        return False
    if len(head) >= 8 and not looks.is_random(head) and looks.is_wordy(head):
        return False
    if len(tail) >= 12:
        return looks.is_random(tail) and not (
            len(head) > 2 and head.isalpha() and head[1:].islower()
        )
    is_a_word = re.fullmatch(
        rb"[A-Za-z]?[a-z_-]*[0-9]*|[A-Z_]+[0-9]*|[0-9-]+|(?:[A-Z][a-z]{2,})+", tail
    )
    return not is_a_word

"""People's passwords with no label of their own: in a command, or in a line about logging in."""

from __future__ import annotations

import re
from collections.abc import Iterator

from knowledge.redaction import looks
from knowledge.redaction.labels import Label, label_of
from knowledge.redaction.spans import Span, compiled

_CUE = (
    r"(?im)passw|passphrase|(?:\b|_)(?:pass|pwd?|secret|auth|cred(?:ential)?s?|login|connect)(?:\b|_)"
    r"|^\++ |\] \++ |Command '|\barg[sv] ?= ?[\[(]|\s-p\s"
)
_WORD = re.compile(rb"""[^\s"'`,;:=()\[\]{}<>\\|]+""")
_STATED = re.compile(
    rb"(?i)pass(?:word|phrase) (?:for|of) (?:[^\n]{1,60} is:?|(?:\w+ )?\S{1,80}:) ['\"]?$"
)
_REACH = 300


def likely_passwords(data: bytes) -> Iterator[Span]:
    end = 0
    while cue := compiled(_CUE).search(data, end):
        start = max(cue.start() - _REACH, end)
        start = data.rfind(b"\n", start, cue.start()) + 1 or start
        end = cue.end() + len(data[cue.end() : cue.end() + _REACH].partition(b"\n")[0])
        yield from _among(data, start, end)


def _among(data: bytes, start: int, end: int) -> Iterator[Span]:
    previous = b""
    for word in _WORD.finditer(data, start, end):
        value, at = word[0].rstrip(b"."), word.start()
        if _is_stated(value, data[start:at]) or _is_unexplained(value, previous):
            yield at, at + len(value)
        previous = value


def _is_stated(value: bytes, before: bytes) -> bool:
    """As in `The password for ana is X`."""
    return looks.is_like_a_password(value) and bool(_STATED.search(before))


def _is_unexplained(value: bytes, previous: bytes) -> bool:
    if not looks.is_strong_password(value):
        return False
    return b"/" in previous or label_of(previous.decode(errors="replace")) is not Label.HARMLESS

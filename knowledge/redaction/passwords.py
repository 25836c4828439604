"""Finds people's passwords that have no label of their own: in a command, an address or a table."""

from __future__ import annotations

import re
from collections.abc import Iterator

from knowledge.redaction import looks
from knowledge.redaction.labels import Label, label_of
from knowledge.redaction.spans import Span, compiled
from knowledge.redaction.surroundings import heading_of

_CUE = (
    r"(?im)passw|passphrase|(?:\b|_)(?:pass|pwd?|secret|auth|cred(?:ential)?s?|login|connect)(?:\b|_)"
    r"|^\++ |\] \++ |Command '|\barg[sv] ?= ?[\[(]|\s-p\s"
)
_WORD = re.compile(rb"""[^\s"'`,;:=()\[\]{}<>\\|]+""")
_STATED = re.compile(
    rb"(?i)pass(?:word|phrase) (?:for|of) (?:[^\n]{1,60} is:?|(?:\w+ )?\S{1,80}:) ['\"]?$"
)
_BEFORE_A_HOST = r"""(?:([\w.-]*):)?([^\s/"'`:=,;()\[\]{}<>]{6,64})@"""
_HOST = re.compile(rb"@(?!sha[0-9]+:)(?:[A-Za-z]|[0-9]+\.[0-9]+\.)")
_NAMES_A_PERSON = re.compile(
    rb"(?i)[0-9.]*|.*(?:mail|mailto|user|name|account|owner|author|group|member|login[0-9]*)"
    rb"|from|to|by|cc|info|debug|warning|error"
)
"""These words before a colon are labels and not accounts, as in `user:ana1987@example.com`."""
_HEADING = r"(?i)(?:[|,\t]|│|┃|  ) *\w*password *(?:[|,\t\r\n]|│|┃|  )"
_REACH = 300


def likely_passwords(data: bytes) -> Iterator[Span]:
    yield from _in_addresses(data)
    yield from _in_columns(data)
    yield from _near_cues(data)


def _in_addresses(data: bytes) -> Iterator[Span]:
    """Finds `ana:X@host` with no scheme before it, and what a parser's error leaves of a URL."""
    for address in compiled(_BEFORE_A_HOST).finditer(data):
        user, value = address[1], address[2]
        if not _HOST.match(data, address.end(2)):
            continue
        has_user = user and not _NAMES_A_PERSON.fullmatch(user)
        if looks.is_like_a_password(value) if has_user else looks.is_strong_password(value):
            yield address.span(2)


def _in_columns(data: bytes) -> Iterator[Span]:
    end = 0
    while heading := compiled(_HEADING).search(data, end):
        end = heading.end() + 2 * _REACH
        for word in _WORD.finditer(data, heading.end(), end):
            is_likely = looks.is_like_a_password(word[0])
            if is_likely and label_of(heading_of(data, word.span())) is Label.PASSWORD:
                yield word.span()


def _near_cues(data: bytes) -> Iterator[Span]:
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
    """Recognises a sentence such as `The password for ana is X`."""
    return looks.is_like_a_password(value) and bool(_STATED.search(before))


def _is_unexplained(value: bytes, previous: bytes) -> bool:
    if not looks.is_strong_password(value):
        return False
    return b"/" in previous or label_of(previous.decode(errors="replace")) is not Label.HARMLESS

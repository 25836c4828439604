"""Finds a random-looking value near a secret word or a service's name, in whatever notation.

Punctuation is ignored, so lists, calls, tables, markup and prose are all read as words.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from knowledge.redaction import looks
from knowledge.redaction.labels import (
    HARMLESS_WORDS,
    THINGS,
    Label,
    announces,
    is_secret_word,
    label_of,
    names_a_service,
    words_of,
)
from knowledge.redaction.shapes import tokens
from knowledge.redaction.spans import Span

_ESCAPE = re.compile(
    rb'\\n","stream":"[^\n]{1,80}|\{"log":"'  # what Docker puts round each line
    rb"|\.\.+|\\[nrt]|\\u00[23][0-9a-f]|%(?:2[0267C]|3[ADF]|0A)|&(?:quot|amp|#3[49]);"
)
_RUN = re.compile(rb"[\w+/.~-]{10,}(?:={1,2}(?![\w\"']\w))?")
_SEGMENT = re.compile(rb"[\w-]{16,}")
_FILE_OR_HOST = re.compile(rb"\.[a-z]{1,11}[0-9]?$")
_NO_SECRET = re.compile(
    rb"_+Z[A-Z0-9]|0x[0-9A-Fa-f]+$|GPU-|MIG-|sha[0-9]+-|AAAA[BCE]|tmp\w{8}$"
    rb"|(?:cust|raysubmit|[a-z]*job|req)[_-]"
)
"""This matches symbols, addresses, devices, digests, public keys, temporary names and job ids."""
_PREFIXED = re.compile(rb"[a-z]{3,}[_-]")
_IS_SUBJECT = re.compile(r"[\"')]| (?:is|was|as|to|for|has|does) | \(")
_SECRET_FOLDER = re.compile(rb"(?i)(?:/t|token|key|secret|auth)/$|hook")
_NAME = re.compile(r"[A-Za-z][\w.-]*")
_ASSIGNED = re.compile(r"""(?:=|["']:|^\W*[\w.-]+:)[\s"'\\b]*$""")
_CELLS = re.compile(r"[|,;\t│┃║]| {2,}")
_ROW_NUMBER = re.compile(r"[0-9]+  ")
"""A data frame prints no heading above these."""
_SECRETS_BLOCK = re.compile(r"(?i)\b(?:secrets|tokens|credentials|passwords|\w+_keys)\W*$")
_MISTYPED = re.compile("'?: (?:not a valid identifier|(?:command )?not found)")
"""A shell prints this about the value in `KEY= value`."""
_FILLERS = {"b", "t", "z", "is", "was", "of", "to", "the", "a", "with", "for", "as", "redacted"}
_NEUTRAL = {"value", "val", "default", "api", "data", "string", "str", "code", "echo", "printf"}
_REACH, _LINES = 800, 12
_NEAR, _CLOSE = 16, 3  # in names
_NAME_LENGTH = 80
_UNLABELLED = 30
"""A scrambled word this long is hidden wherever it stands."""
_AS_AN_ARGUMENT = 25


@dataclass(frozen=True)
class _Surroundings:
    above: list[str]
    before: str
    """`before` and `after` are the rest of the value's own line."""
    after: str
    below: str

    @classmethod
    def of(cls, text: bytes, start: int, end: int) -> _Surroundings:
        *above, before = text[max(start - _REACH, 0) : start].decode(errors="replace").split("\n")
        after, below, *_ = (text[end : end + 200].decode(errors="replace") + "\n").split("\n")
        return cls([line for line in above[-_LINES:] if _NAME.search(line)], before, after, below)


def random_values(data: bytes) -> Iterator[Span]:
    text = _ESCAPE.sub(_blank, data)
    is_random = lru_cache(looks.is_random)  # for this text only, since it holds the values
    for run in _RUN.finditer(text):
        value = run[0].strip(b".")
        if not is_random(value) or any(tokens(value)):
            continue
        start = run.start() + run[0].index(value[:1])
        end = start + len(value)
        if (
            looks.is_path(value)
            or text[start - 1 : start + 2] == b"://"
            or _FILE_OR_HOST.search(value[-13:])
        ):
            yield from _in_url(text, start, end)
        elif not _NO_SECRET.match(value) and _is_secret(value, _Surroundings.of(text, start, end)):
            yield start, end


def heading_of(data: bytes, cell: Span) -> str:
    """Returns the heading of the cell's column, if the cell is in a table."""
    return _heading(_Surroundings.of(data, *cell))


def _blank(escape: re.Match[bytes]) -> bytes:
    """Returns spaces of the same length, so that positions stay valid."""
    return b" \n" if escape[0] == rb"\n" else b" " * len(escape[0])


def _in_url(text: bytes, start: int, end: int) -> Iterator[Span]:
    """Paths are full of digests. Only an address that says so holds a secret."""
    for segment in _SEGMENT.finditer(text, start, end):
        line = text[max(segment.start() - 160, 0) : segment.start()].rpartition(b"\n")[2]
        is_address = b"://" in line or b"url" in line.lower()
        is_announced = _SECRET_FOLDER.search(line) and looks.is_random(segment[0])
        if is_address and (is_announced or _is_unexplained(segment[0])):
            yield segment.span()


def _is_secret(value: bytes, around: _Surroundings) -> bool:
    """Decides by the value's label, then its column's heading, its looks and the nearby words."""
    names = _names(around.before)
    own = names[-1] if names else ""
    if around.before.endswith("@"):
        return False  # a revision
    if names_a_service(own) and around.before.endswith(('("', "('")) and not looks.is_hex(value):
        return True
    if _is_first_argument(value, around):
        return True
    is_assigned = bool(_ASSIGNED.search(around.before[-_NAME_LENGTH:]))
    if own.lower() in THINGS and not is_assigned:
        return any(map(announces, names[-_NEAR:]))
    for label in (label_of(own), label_of(_heading(around))):
        if label is not Label.NONE:
            return label is not Label.HARMLESS
    if re.split(rb"[_-]", value)[0].decode() in HARMLESS_WORDS:
        return False
    if _is_unexplained(value) or _SECRETS_BLOCK.search(_parent(around)):
        return True
    if _NEUTRAL.intersection(words_of(own)[-1:]):
        return _is_in_a_secrets_entry(value, around)
    if looks.is_uuid(value):
        return is_secret_word(own.lower())
    if _is_called_a_secret(around):
        return True
    if is_assigned:
        return any(announces(name) or names_a_service(name) for name in names[-_CLOSE:])
    return _is_in_a_secrets_line(names, around) or _is_announced_above(names, around)


def _is_unexplained(value: bytes) -> bool:
    return looks.is_scrambled(value, _UNLABELLED) and not _PREFIXED.match(value)


def _is_first_argument(value: bytes, around: _Surroundings) -> bool:
    """Many clients take their key there, with no name."""
    is_mixed = value.isalnum() and not (value.islower() or value.isupper())
    return is_mixed and len(value) >= _AS_AN_ARGUMENT and around.before.endswith(('("', "('"))


def _is_in_a_secrets_entry(value: bytes, around: _Surroundings) -> bool:
    """Judges a plain `value:` key by the lines next to it."""
    close = _names(" ".join([*around.above[-3:], around.before, around.after, around.below]))
    if any(map(announces, close)):
        return True
    earlier = _names(" ".join([*around.above, around.before]))
    return not looks.is_uuid(value) and any(map(names_a_service, earlier))


def _is_called_a_secret(around: _Surroundings) -> bool:
    """Recognises a sentence such as `'X' is not a valid key`."""
    if around.before.rstrip("\"'").endswith(("=", '": ', "': ")):
        return False
    following = _names(around.after)[: 2 * _CLOSE]
    return bool(_IS_SUBJECT.match(around.after)) and any(map(announces, following))


def _is_in_a_secrets_line(names: list[str], around: _Surroundings) -> bool:
    if any(map(announces, names[-_NEAR:])):
        return True
    if any(label_of(name) is Label.HARMLESS for name in names[-_CLOSE:]):
        return False
    is_mistyped = around.before.endswith((": ", "`")) and _MISTYPED.match(around.after)
    is_left_over = around.before.endswith(("extra argument (", "unrecognized arguments: "))
    return bool(is_mistyped) or is_left_over or any(map(names_a_service, names[-_NEAR:]))


def _is_announced_above(names: list[str], around: _Surroundings) -> bool:
    """A value that has a line to itself, apart from a prefix, belongs to the line before."""
    line = "".join(around.above[-1:])
    previous = _names(line)
    if not previous or not set(names) <= set(previous):
        return False
    if label_of(previous[-1]) is Label.HARMLESS or re.search(r"=[\w\[]{6}\S*\s*$", line):
        return False
    return any(map(announces, previous[-_NEAR:]))


def _heading(around: _Surroundings) -> str:
    column = len(_CELLS.split(around.before.lstrip(" |│┃"))) - 1
    for row in around.above if column else ():
        cells = _CELLS.split(row.lstrip(" |│┃"))
        if row.startswith(" ") and _ROW_NUMBER.match(around.before):
            cells.insert(0, "")
        is_header = len(cells) > column and not re.search("[:=]|[0-9]{3}", row)
        if is_header and label_of(heading := cells[column].strip()) is not Label.NONE:
            return heading
    return ""


def _parent(around: _Surroundings) -> str:
    """Returns the line that the value's own line is indented under."""
    depth = _depth(around.before + "x")
    return next((line for line in reversed(around.above) if _depth(line) < depth), "")


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" \t-"))


def _names(text: str) -> list[str]:
    return [name for name in _NAME.findall(text) if name.lower() not in _FILLERS]

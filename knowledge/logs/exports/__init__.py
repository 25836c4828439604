"""Recognises a log that a console exported as JSON or CSV, and converts it to a plain log.

JSON lines in the order of time are left to `parsing.lines`, since they can be of any size.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise, repeat
from typing import NamedTuple

from knowledge.logs.exports.document import OPENING, WINDOW, Document
from knowledge.logs.exports.entries import BadExport, Damaged, Entries, Entry, is_backwards, written
from knowledge.logs.exports.records import record_in
from knowledge.logs.exports.table import delimiter_of, is_table, read_table

__all__ = ["BadExport", "Unpacked", "unpacked"]

_TITLE_LINES = 4
"""A command, a title or a Markdown fence may stand above an export."""
_MOST_AFTER = 1000
"""With more text than this after it, JSON is only something that a plain log printed."""
_SAMPLE_LINES = 200

_JSON = re.compile(rf"(?:^[ \t]*|(?=[\[{{]\r?\n))(?={OPENING})", re.MULTILINE)
_INDENTED_JSON = re.compile(r'(?:"[^"]*" ?: .*|".*",?|[\[\]{}]+,?)?')
_NOTEBOOK = re.compile(r'\s*\{.*"cells": ?\[\s*\{.*"cell_type": ?"', re.DOTALL)
_YAML_RECORD = re.compile(r"---\s+insertId: ")
_SENTENCE = re.compile(r'": ?"[^"]* ')


class Unpacked(NamedTuple):
    blocks: Iterable[bytes]
    numbers: Sequence[int] | None = None
    """For an export, this gives the line of the file that each log line came from."""
    is_data: bool = False
    """True if the file, which is left as it is, is JSON or a table with no log in it."""


def unpacked(head: bytes, chunks: Iterator[bytes]) -> Unpacked:
    """Converts an export to a plain log, and leaves anything else. `chunks` start with `head`."""
    opening = "".join(_decoded([head]))
    _refuse_other_formats(opening)
    for above in range(min(_TITLE_LINES, opening.count("\n") + 1)):
        if delimiter := delimiter_of(opening.split("\n", above)[-1]):
            lines = _lines(_decoded(chunks))
            before = "".join(next(lines) for _ in range(above))
            return _as_log(before, read_table(lines, delimiter, above + 1))
    found = _JSON.search(opening)
    at = found.end() if found and opening.count("\n", 0, found.end()) < _TITLE_LINES else None
    if at is None and not _is_all_data(opening.rpartition("\n")[0]):
        return Unpacked(chunks)
    ahead = _ahead(chunks)
    start, chunks = "".join(_decoded(ahead)), chain(ahead, chunks)
    if at is not None and _is_export(start[at:]):
        return _read_json(_decoded(chunks), start[:at])
    return Unpacked(chunks, is_data=_is_all_data(start) or _is_other_json(start))


def _refuse_other_formats(opening: str) -> None:
    if _NOTEBOOK.match(opening):
        raise BadExport("it is a Jupyter notebook, not a log. Copy the failed cell's output")
    if _YAML_RECORD.match(opening):
        raise BadExport("it is an export in YAML. Export it again with `--format=json`")


def _is_export(start: str) -> bool:
    if _is_json_lines(start):
        return _is_newest_first(start)
    document = Document([start])
    entries = document.entries
    try:
        document.read()
    except Damaged:
        if entries.is_dated or not document.is_at_end:
            return entries.is_dated and (document.has_list or document.is_at_end)
        after = ""
    else:
        after = document.rest.strip("` \r\n")
    if entries.is_dated:
        return len(after) <= _MOST_AFTER and (document.has_list or entries.lines > 1)
    return not after and entries.lines > 1 and document.share_of_records > 0.8


def _is_json_lines(start: str) -> bool:
    if not start.startswith("{"):
        return False
    first = Document([start.partition("\n")[0]])
    try:
        first.read()
    except Damaged:
        return False
    return not first.rest and not (first.has_list and first.entries.is_dated)


def _is_newest_first(start: str) -> bool:
    lines = start.strip().split("\n")
    if not all(line.startswith("{") for line in lines if line.strip()):
        return False
    entries = Entries()
    for record in filter(None, map(record_in, lines[:_SAMPLE_LINES])):
        entries.add(record, repeat(0))
    steps = [b.time - a.time for a, b in pairwise(entries.all) if a.time and b.time]
    if any(steps):
        return max(steps) <= 0
    return is_backwards(entries.all, entries.is_dated)


def _is_other_json(start: str) -> bool:
    """Recognises a config, a dataset or an export of unknown shape. Lines of metrics are a log."""
    lines = start.strip().split("\n")
    if len(lines) > 1 and all(line.startswith('{"') for line in lines):
        sample = lines[:_SAMPLE_LINES]
        return not any(map(record_in, sample)) and bool(_SENTENCE.search(lines[0][:4000]))
    if len(lines) == 1 and record_in(start):
        return False
    document = Document([start])
    with suppress(Damaged):
        document.read()
    return document.rest != start.lstrip() and document.is_at_end


def _is_all_data(text: str) -> bool:
    """Recognises indented JSON that has lost its beginning, or a table with no messages."""
    lines = [line.strip() for line in text.strip().split("\n")]
    is_json = all(map(_INDENTED_JSON.fullmatch, lines[1:-1])) and lines[-1][:1] in '"[]{}'
    return (is_json and len(lines) > 3) or is_table(text)


def _read_json(texts: Iterator[str], before: str) -> Unpacked:
    first = ""
    while len(first) <= len(before):
        first += next(texts)
    document = Document(chain([first[len(before) :]], texts), before.count("\n") + 1)
    document.read()
    if len(document.rest) > 2 * _MOST_AFTER:
        raise Damaged(document.line)
    return _as_log(before, document.entries, _plain(document.rest, document.line))


def _as_log(before: str, entries: Entries, after: Iterable[Entry] = ()) -> Unpacked:
    if not entries.all:
        raise BadExport("it is an export with no records. Check the query and its range of time")
    return Unpacked(*written([*_plain(before, 1), *entries.in_order(), *after]))


def _plain(text: str, first_line: int) -> list[Entry]:
    lines = enumerate(text.split("\n"), first_line)
    return [Entry(line, number, 0, None, "", None) for number, line in lines if line.strip()]


def _ahead(chunks: Iterator[bytes]) -> list[bytes]:
    ahead, size = [], 0
    while size < WINDOW and (chunk := next(chunks, None)) is not None:
        ahead.append(chunk)
        size += len(chunk)
    return ahead


def _decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    texts = codecs.iterdecode(chunks, "utf-8-sig", "replace")
    return (text.replace("\xa0", " ") for text in texts)


def _lines(texts: Iterable[str]) -> Iterator[str]:
    rest = ""
    for text in texts:
        *lines, rest = (rest + text).split("\n")
        yield from (line + "\n" for line in lines)
        if len(rest) > WINDOW:
            yield rest
            rest = ""
    yield rest

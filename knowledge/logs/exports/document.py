"""Walks JSON of any size and layout for a log's records, holding only a window of its text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from knowledge.logs.exports.entries import Damaged, Entries, Oversized
from knowledge.logs.exports.records import Record, is_date, record_of

OPENING = r'(?:\[\s*){0,2}\{\s*"|\[\s*(?:"|\[\s*["\d])|(?:\[\s*\]|\{\s*\})\s*\Z'
"""This matches the start of JSON, but not `[INFO]`, `[2026-01-01]` or Python's `{'lr': 1}`."""
WINDOW = 2 * 1024 * 1024
"""No record may be longer than this."""
_MOST_VALUES = 600_000
_MOST_CHARACTERS = 512 * 1024 * 1024
_DEPTH = 12
_LISTS_OF_LINES = ("", "messages", "lines", "logs", "log")
_COLUMNS = ("columns", "fields")
_UNREADABLE = object()

_OPENING = re.compile(OPENING)
_SPACE = re.compile(r"\s*")
_UNESCAPED = re.compile(r"[\w .,:\[\]{}()-]{0,40}", re.ASCII)
_LAST_TOKEN = re.compile(r'(?:"[^\n]*+|[tfn][a-z]{0,3}|[.eE+-]*+)\s*+\Z')
_DECODER = json.JSONDecoder(strict=False)


class Document:
    """Reads one value after another, up to the first text that is not JSON."""

    def __init__(self, texts: Iterable[str], line: int = 1) -> None:
        self._texts = iter(texts)
        self._text = ""
        self._at = self._values = self._passed = self._in_records = 0
        self.line = line
        self.entries = Entries()
        self.has_list = False

    @property
    def rest(self) -> str:
        return self._text[self._at :]

    @property
    def is_at_end(self) -> bool:
        """Returns whether the text ran out, rather than turned invalid."""
        return bool(_LAST_TOKEN.match(self._text, self._at))

    @property
    def share_of_records(self) -> float:
        return self._in_records / max(self._passed, 1)

    def read(self) -> None:
        while self._next() and _OPENING.match(self._text, self._at):
            value, end = self._decoded()
            record = record_of(value) if isinstance(value, dict) else None
            if record and not _holds_dated_records(value):
                self._add([record], end)
            else:
                self._enter("", {}, 0)

    def _enter(self, key: str, outer: dict[str, Any], depth: int) -> None:
        """`outer` has the fields that came before, such as a table's columns."""
        if depth > _DEPTH or self._next() not in ("[", "{"):
            self._take()
        elif self._next() == "[":
            for _ in self._members("]"):
                self._element(key, outer, depth + 1)
        else:
            known = dict(outer)
            for _ in self._members("}"):
                name = str(self._take())
                self._expect(":")
                if name in (*_COLUMNS, "stream") and self._decoded()[0] is not _UNREADABLE:
                    known[name] = self._take()
                else:
                    self._enter(name, known, depth + 1)

    def _element(self, key: str, outer: dict[str, Any], depth: int) -> None:
        value, end = self._decoded()
        if isinstance(value, str) and key in _LISTS_OF_LINES and depth <= 3:
            records = [Record((value.removesuffix("\n"),))]
        else:
            records = list(filter(None, map(record_of, _as_objects(value, outer))))
        if records:
            self.has_list = True
            self._add(records, end)
        elif value is _UNREADABLE or _is_nested(value):
            self._enter("-", outer, depth)
        else:
            self._move(end)

    def _add(self, records: list[Record], end: int) -> None:
        at, line = self._at, self.line
        for record in records:
            lines = []
            for text in record.texts:
                start = _UNESCAPED.findall(text[:40])[0]
                found = self._text.find(f'"{start}', at, min(end, at + 100_000)) if start else -1
                if found > at:
                    at, line = found, line + self._text.count("\n", at, found)
                lines.append(line)
            self.entries.add(record, lines)
        self._in_records += end - self._at
        self._move(end)

    def _members(self, closer: str) -> Iterator[None]:
        self._move(self._at + 1)
        if self._next() != closer:
            yield
            while self._next() == ",":
                self._move(self._at + 1)
                yield
        self._expect(closer)

    def _expect(self, character: str) -> None:
        if self._next() != character:
            raise Damaged(self.line)
        self._move(self._at + 1)

    def _take(self) -> Any:
        value, end = self._decoded()
        if value is _UNREADABLE:
            raise Damaged(self.line)
        self._move(end)
        return value

    def _decoded(self) -> tuple[Any, int]:
        """Returns the next value and its end, or _UNREADABLE if it is broken or very long."""
        self._next()
        self._values += 1
        if self._values > _MOST_VALUES or self._passed > _MOST_CHARACTERS:
            raise Oversized
        try:
            return _DECODER.raw_decode(self._text, self._at)
        except (ValueError, RecursionError):
            return _UNREADABLE, self._at

    def _next(self) -> str:
        """Returns the next character that is not a space, or "" at the end."""
        while True:
            if len(self._text) - self._at < WINDOW:
                self._fill()
            space = _SPACE.match(self._text, self._at)
            if not space or space.end() == self._at:
                return self._text[self._at : self._at + 1]
            self._in_records += (space.end() - self._at) * bool(self.entries.all)
            self._move(space.end())

    def _fill(self) -> None:
        more, size = [], 0
        while size < WINDOW and (text := next(self._texts, None)) is not None:
            more.append(text)
            size += len(text)
        if more:
            self._text, self._at = "".join([self.rest, *more]), 0

    def _move(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self._passed += to - self._at
        self._at = to


def _is_nested(value: object) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(isinstance(item, dict | list) for item in items)


def _holds_dated_records(value: dict[str, Any]) -> bool:
    """Recognises an API's reply that has a message of its own beside its list of records."""
    firsts = (item[0] for item in value.values() if isinstance(item, list) and item)
    records = (record_of(first) for first in firsts if isinstance(first, dict))
    return any(record and record.is_dated for record in records)


def _as_objects(value: object, outer: dict[str, Any]) -> list[dict[str, Any]]:
    """A record is an object, a row of a table, a list of named values, or a time and a line."""
    if isinstance(value, dict):
        return _rows_of_columns(value) or [value]
    if not isinstance(value, list) or not value:
        return []
    if all(isinstance(item, dict) and item.keys() == {"field", "value"} for item in value):
        return [{str(item["field"]): item["value"] for item in value}]
    if len(names := _column_names(outer)) == len(value):
        return [dict(zip(names, value, strict=True))]
    if len(value) in (2, 3) and is_date(value[0]) and isinstance(value[1], str):
        return [{"time": value[0], "log": value[1], "labels": outer.get("stream")}]
    return []


def _column_names(table: dict[str, Any]) -> list[str]:
    columns: list[Any] = next(
        (table[key] for key in _COLUMNS if isinstance(table.get(key), list)), []
    )
    return [
        str(column.get("name") or column.get("text") if isinstance(column, dict) else column)
        for column in columns
    ]


def _rows_of_columns(frame: dict[str, Any]) -> list[dict[str, Any]]:
    """A data frame has one list of values for each column."""
    match frame:
        case {"schema": dict(schema), "data": {"values": list(columns)}} if all(
            isinstance(column, list) for column in columns
        ):
            names = _column_names(schema)
            return [dict(zip(names, row, strict=False)) for row in zip(*columns, strict=False)]
    return []

"""Reads a log that a console exported as CSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from itertools import repeat

from knowledge.logs.exports.entries import Damaged, Entries
from knowledge.logs.exports.records import Record, is_header, record_of

_NAME = r'"?[A-Za-z_@][\w@./-]*+"?'
_HEADER = re.compile(rf"{_NAME}([,;\t]){_NAME}(?:\1{_NAME})*+\r?\n")


def is_table(text: str) -> bool:
    """Returns whether the text is a header, and then only rows with as many cells."""
    header = _HEADER.match(text)
    widths = [len(row) for row in _rows(text, header[1])] if header else []
    return len(widths) > 2 and len(set(widths)) == 1


def delimiter_of(text: str) -> str | None:
    """Returns None unless the text begins as a table with columns for a time and a message."""
    header = text.partition("\n")[0]
    for delimiter in (each for each in ",;\t" if each in header):
        if any(map(is_header, _rows(header, delimiter))):
            widths = [len(row) for row in _rows(text, delimiter)]
            if widths and widths.count(widths[0]) > len(widths) * 0.6:
                return delimiter
    return None


def _rows(text: str, delimiter: str) -> list[list[str]]:
    try:
        return list(filter(None, csv.reader(io.StringIO(text), delimiter=delimiter)))
    except csv.Error:
        return []


def read_table(lines: Iterable[str], delimiter: str, first_line: int) -> Entries:
    entries, line = Entries(), first_line
    rows = csv.reader(lines, delimiter=delimiter, strict=True)
    try:
        columns = next(rows)
        line += rows.line_num
        for row in rows:
            record = record_of(dict(zip(columns, row, strict=False)))
            if record and record.is_dated and len(row) == len(columns):
                entries.add(record, repeat(line))
            elif any(row):  # a program that writes its own log as CSV still crashes in plain text
                entries.add(Record((delimiter.join(row),)), [line])
            line = first_line + rows.line_num
    except csv.Error:
        raise Damaged(line) from None
    return entries

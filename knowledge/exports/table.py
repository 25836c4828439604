"""A console's CSV export."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import repeat

from knowledge.exports.entries import Damaged, Entries
from knowledge.exports.records import Record, is_header, record_of

_NAME = r'"?[A-Za-z_@][\w@./-]*+"?'
_HEADER = re.compile(rf"{_NAME}([,;\t]){_NAME}(?:\1{_NAME})++\r?\n")


def is_table(text: str) -> bool:
    """Whether it is a row of names, and then only rows of as many cells."""
    if header := _HEADER.match(text):
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO(text), delimiter=header[1])
            widths = [len(row) for row in rows if row]
            return len(widths) > 2 and len(set(widths)) == 1
    return False


def delimiter_of(header: str) -> str | None:
    """None unless the line names a column for the time and one for the message."""
    for delimiter in ",;\t":
        with suppress(csv.Error):
            if delimiter in header and is_header(next(csv.reader([header], delimiter=delimiter))):
                return delimiter
    return None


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

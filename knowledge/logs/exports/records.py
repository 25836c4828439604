"""Finds the message, the time and the traceback in one record of a log, by its fields' names."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

Fields = Mapping[str, Any]


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_MESSAGES = _names(
    "log message msg textpayload logmessage logentry logline renderedmessage shortmessage "
    "resultdescription raw logs"
)
_TEXTS = _names("text line event content body entry payload stringvalue")
"""A dataset has these fields too, so they hold a message only beside a time or a level."""
_PAYLOADS = _names("jsonpayload message")
_TIMES = _names(
    "tsns timeunixnano timestamp time ts timegenerated eventtime lasttimestamp "
    "realtimetimestamp datetime asctime date"
)
_LEVELS = _names("level levelname")
_MARKS = frozenset((*_TIMES, *_LEVELS, *_names("severity loglevel stream kubernetes")))
_SOURCES = _names("podname pod logstreamname logstream hostname host")
_STACKS = _names("traceback stacktrace stack excinfo exctext trace frames")
_ERRORS = _names("exception error err exc")
_NOT_ONLY_A_MESSAGE = frozenset(_names("code status statuscode reason detail requestid loss"))
"""These fields mark an API's reply or a line of metrics, where the message is not everything."""
_DEPTH = 4
_HEADER = "Traceback (most recent call last):"

_NOT_IN_A_NAME = re.compile(r"_[st]$| ?[\[(].*|[\W_]")
_EPOCH = re.compile(r"([0-9]{10})\.?([0-9]{0,9})[0-9]*")
_DATE = re.compile(r"\d{4}.*\d:\d\d")
_FRACTION = re.compile(r":\d\d[.,]([0-9]{1,9})")


class Record(NamedTuple):
    texts: tuple[str, ...]
    """The message comes first, then any traceback that has a field of its own."""
    is_dated: bool = False
    time: int | None = None
    """The time is in nanoseconds. A date in a local format is not parsed."""
    level: str = ""
    source: str = ""
    rank: int | None = None


def record_in(line: str) -> Record | None:
    try:
        value = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        return None
    return record_of(value) if isinstance(value, dict) else None


def record_of(value: Fields) -> Record | None:
    fields = _flattened(value)
    is_marked = not _MARKS.isdisjoint(fields)
    message = _message(fields, is_marked)
    traces = [trace for trace in _traces(fields) if trace not in (message or "")]
    is_message = message is not None and (is_marked or _NOT_ONLY_A_MESSAGE.isdisjoint(fields))
    if not (is_message or any("\n" in trace for trace in traces)):
        return None
    when = next((str(fields[name]) for name in _TIMES if is_date(fields.get(name))), "")
    rank = str(fields.get("globalrank", fields.get("rank")))
    return Record(
        tuple(text.removesuffix("\n") for text in (message, *traces) if text is not None),
        bool(when),
        nanoseconds(when),
        _first_text(fields, _LEVELS) or "",
        _first_text(fields, _SOURCES) or "",
        int(rank) if re.fullmatch("[0-9]{1,7}", rank) else None,
    )


def is_header(columns: list[str]) -> bool:
    """Returns whether a table with these columns holds a log's records."""
    names = {_name(column.rpartition(".")[2]) for column in columns}
    has_message = not names.isdisjoint((*_MESSAGES, *_TEXTS))
    return has_message and not names.isdisjoint(_TIMES) and all(len(c) < 200 for c in columns)


def is_date(value: object) -> bool:
    text = str(value) if isinstance(value, str | int | float) else ""
    return len(text) < 50 and bool(_EPOCH.fullmatch(text) or _DATE.search(text))


def nanoseconds(date: str) -> int | None:
    """An epoch has ten digits of seconds, whatever its unit."""
    if epoch := _EPOCH.fullmatch(date):
        return int(epoch[1] + epoch[2].ljust(9, "0"))
    try:
        moment = datetime.fromisoformat(date.removesuffix(" UTC"))
    except ValueError:
        return None
    seconds = moment.replace(microsecond=0, tzinfo=moment.tzinfo or UTC).timestamp()
    fraction = _FRACTION.search(date)
    return int(seconds) * 10**9 + (int(fraction[1].ljust(9, "0")) if fraction else 0)


@lru_cache(maxsize=1024)
def _name(key: str) -> str:
    """`@timestamp`, `Log_s` and `TimeGenerated [UTC]` are `timestamp`, `log`, `timegenerated`."""
    return _NOT_IN_A_NAME.sub("", key.lower())


def _own(value: Fields) -> dict[str, Any]:
    """Returns an object's fields by their normalised names, with `a.b` as `b` inside `a`."""
    fields: dict[str, Any] = {}
    dotted: dict[str, dict[str, Any]] = {}
    for key, item in value.items():
        if isinstance(item, list) and len(item) == 1:
            item = item[0]
        if item is None or len(key) > 200:
            continue
        outer, dot, inner = key.partition(".")
        if dot:
            dotted.setdefault(_name(outer), {})[inner] = item
        else:
            fields.setdefault(_name(key), item)
    return fields | {name + "." * (name in fields): inner for name, inner in dotted.items()}


def _flattened(value: Fields) -> dict[str, Any]:
    """Lifts nested fields, except an error's. The outermost that is not an object wins its name."""
    fields: dict[str, Any] = {}
    level = [value]
    for _ in range(_DEPTH):
        items = [item for each in level for item in _own(each).items()]
        for name, item in items:
            if name not in fields or (isinstance(fields[name], dict) and isinstance(item, str)):
                fields[name] = item
        level = [item for name, item in items if isinstance(item, dict) and name not in _ERRORS]
    return fields


def _first_text(fields: Fields, names: tuple[str, ...]) -> str | None:
    texts = [text for name in names if isinstance(text := fields.get(name), str)]
    return next(filter(None, texts), "") if texts else None


def _message(fields: Fields, is_marked: bool) -> str | None:
    message = _first_text(fields, _MESSAGES)
    if not is_marked:
        return message
    text = _first_text(fields, _TEXTS)
    if message is None or (text and message in text and _HEADER in text):
        message = text
    payloads = (fields[name] for name in _PAYLOADS if isinstance(fields.get(name), dict))
    return next(map(json.dumps, payloads), None) if message is None else message


def _traces(fields: Fields) -> Iterator[str]:
    """Some loggers split one exception over a field for its stack and others for its name."""
    stack = _stack(fields, _DEPTH)
    if stack:
        yield stack
    for error in (_exception(fields[name], _DEPTH) for name in _ERRORS if name in fields):
        if error.strip() and error.strip() not in stack:
            yield error


def _stack(fields: Fields, depth: int) -> str:
    stacks = (_exception(fields[name], depth) for name in _STACKS if name in fields)
    # A single word is a trace's id.
    stack = next((stack for stack in stacks if " " in stack and stack != "NoneType: None"), "")
    return f"{_HEADER}\n{stack}" if stack.startswith('  File "') else stack


def _exception(value: object, depth: int) -> str:
    """Formats a structured exception as Python would have printed it."""
    if isinstance(value, str):
        return value.rstrip("\n")
    if isinstance(value, list) and depth:
        return "\n".join(filter(None, (_exception(item, depth - 1) for item in value)))
    if not (isinstance(value, dict) and depth):
        return ""
    fields = _own(value)
    if (path := _first_text(fields, ("filename", "file"))) and "lineno" in fields:
        function = _first_text(fields, ("name", "function")) or "?"
        return f'  File "{path}", line {fields["lineno"]}, in {function}'
    kind = _first_text(fields, ("type", "exctype", "kind", "class", "name"))
    message = _first_text(fields, ("message", "msg", "value", "excvalue"))
    stack = _stack(fields, depth - 1)
    is_named = bool(stack) and not stack.rpartition("\n")[2].startswith(" ")
    name = "" if is_named else ": ".join(filter(None, (kind, message)))
    return "\n".join(filter(None, (stack, name)))

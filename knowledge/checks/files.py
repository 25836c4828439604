"""Opens a file as people save it, and tells by its content what it is."""

from __future__ import annotations

import codecs
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import IO, Any, cast

from knowledge.checks import cerebras, datasets, determined, nemo
from knowledge.checks.model import Kind, Note, Unreadable
from knowledge.checks.parsing import parse
from knowledge.checks.settings import Setting
from knowledge.decoding import wide_encoding
from knowledge.logs.reading import NotALog, refuse_binary
from knowledge.model import Log

LARGEST_CONFIG = 256 * 1024
LINES_TO_RECOGNISE = 20
UNRECOGNISED = (
    "it does not look like a Determined experiment config, Cerebras params, a NeMo job request or "
    "dataset record, or a JSONL dataset. If it is part of one, name its platform"
)
_BY_PLATFORM = {kind.platform: kind for kind in (Kind.EXPERIMENT, Kind.PARAMS, Kind.REQUEST)}
_LOG_NAME = re.compile(r"\.(log|out|err|[oe]\d+)$", re.IGNORECASE)
_LOG_KEY = re.compile(r"\s|Error|Exception|Warning|^[A-Z]+$")


@dataclass
class Opened:
    name: str
    kind: Kind
    config: Setting = field(default_factory=lambda: Setting(None))
    tally: datasets.Tally | None = None
    notes: list[Note] = field(default_factory=list)


def read(file: Log, platform: str | None = None) -> Opened:
    try:
        with file.open() as stream:
            return _read(file.name, _text(stream), platform)
    except IsADirectoryError:
        raise Unreadable("it is a folder. Name the files in it") from None
    except FileNotFoundError:
        raise Unreadable("there is no such file") from None
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from None


def is_checkable(file: Log) -> bool:
    """Returns whether the file is surely a config or a dataset, and not a log that quotes one."""
    if _LOG_NAME.search(file.name):
        return False
    try:
        with file.open() as stream:
            head = _head(datasets.lines_of(_text(stream)))
        if _holds_samples(head):
            return True
        config, _ = _config(head, file.name)
    except (Unreadable, OSError):
        return False
    return kind_of(config) is not None and not any(map(_LOG_KEY.search, config.names))


def kind_of(config: Setting) -> Kind | None:
    tests = {
        Kind.RECORD: nemo.is_record,
        Kind.PARAMS: cerebras.is_params,
        Kind.REQUEST: nemo.is_request,
        Kind.EXPERIMENT: determined.is_experiment,
    }
    return next((kind for kind, test in tests.items() if test(config)), None)


def _read(name: str, text: io.TextIOWrapper, platform: str | None) -> Opened:
    lines = datasets.lines_of(text)
    head = _head(lines)
    if not any(map(str.strip, head)):
        raise Unreadable("it is empty")
    if _is_array_of_samples(head):
        return Opened(name, Kind.DATASET, notes=[datasets.ONE_ARRAY])
    if not _holds_samples(head):
        try:
            return _as_config(name, head, platform)
        except Unreadable:
            objects = [line for line in _first(head) if isinstance(datasets.loaded(line), dict)]
            is_named_so = name.lower().endswith((".jsonl", ".ndjson"))
            if not (is_named_so or (len(objects) > 1 and _mostly_braces(head))):
                raise
    tally = datasets.Tally.of(chain(head, lines), text.encoding)
    return Opened(name, Kind.DATASET, tally=tally)


def _as_config(name: str, head: list[str], platform: str | None) -> Opened:
    config, notes = _config(head, name)
    kind = kind_of(config)
    if kind is None and config.names and not name.lower().endswith(".jsonl"):
        kind = _BY_PLATFORM.get(platform or "")
    if kind is None:
        raise Unreadable(UNRECOGNISED)
    return Opened(name, kind, config, notes=notes)


def _config(head: list[str], name: str) -> tuple[Setting, list[Note]]:
    text = "".join(head)
    if len(text) > LARGEST_CONFIG:
        size = LARGEST_CONFIG // 1024
        raise Unreadable(f"it is not a JSONL dataset, and at over {size} KB too large for a config")
    return parse(text.encode(errors="replace").decode(), name)


def _text(stream: IO[bytes]) -> io.TextIOWrapper:
    buffered = io.BufferedReader(cast(Any, stream))
    start = buffered.peek(4096)[:4096]
    if start.startswith(b"\x1f\x8b"):
        raise Unreadable("it is compressed with gzip. Unpack it first")
    try:
        refuse_binary(start)
    except NotALog as error:
        raise Unreadable(str(error).replace("a text log", "a config or a dataset")) from None
    if encoding := wide_encoding(start):
        return io.TextIOWrapper(buffered, encoding, "replace")
    # A byte order mark and stray bytes are faults in a dataset, so both must stay detectable.
    encoding = "utf-8-sig" if start.startswith(codecs.BOM_UTF8) else "utf-8"
    return io.TextIOWrapper(buffered, encoding, "surrogateescape")


def _head(lines: Iterator[str]) -> list[str]:
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line)
        if size > LARGEST_CONFIG:
            break
    return head


def _first(head: list[str]) -> list[str]:
    return list(islice(filter(str.strip, head), LINES_TO_RECOGNISE))


def _mostly_braces(head: list[str]) -> bool:
    first = _first(head)
    return 2 * sum(line.lstrip().startswith("{") for line in first) >= len(first)


def _holds_samples(head: list[str]) -> bool:
    return _mostly_braces(head) and any(datasets.fits(datasets.loaded(x)) for x in _first(head))


def _is_array_of_samples(head: list[str]) -> bool:
    text = "".join(head).lstrip()
    try:
        return text[0] == "[" and datasets.fits(json.JSONDecoder().raw_decode(text[1:].lstrip())[0])
    except (ValueError, RecursionError):
        return False

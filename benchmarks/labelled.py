"""Reads a folder of labelled logs: `cases.jsonl`, and `logs/ID.log` or `logs/ID/` for each case."""

from __future__ import annotations

import io
from functools import partial
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from knowledge.logs.folders import evidence_in
from knowledge.model import Cause, Evidence, Log


class BadFolder(Exception):
    """The message names the file or the line to mend."""


class Case(BaseModel, frozen=True, coerce_numbers_to_str=True):
    id: str = Field(min_length=1)
    cause: Cause
    also_ok: tuple[Cause, ...] = ()


def cases_in(folder: Path) -> dict[Case, Evidence]:
    """Checks every case first, so that a slip in the last one wastes no requests."""
    labels = folder / "cases.jsonl"
    try:
        lines = labels.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    except OSError as error:
        raise BadFolder(f"Cannot read {labels}: {error.strerror}.") from None
    cases: dict[Case, Evidence] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            case = Case.model_validate_json(line)
            if any(case.id == earlier.id for earlier in cases):
                raise BadFolder(f"the id {case.id} is used twice")
            cases[case] = _evidence(folder / "logs" / case.id)
        except ValidationError as error:
            fault = error.errors()[0]
            why = ": ".join([*map(str, fault["loc"][:1]), fault["msg"]])
            raise BadFolder(f"{labels}, line {number}: {why}.") from None
        except BadFolder as error:
            raise BadFolder(f"{labels}, line {number}: {error}.") from None
    if not cases:
        raise BadFolder(f"{labels} holds no cases.")
    return cases


def _evidence(path: Path) -> Evidence:
    """A model sees a log's name, so the id, which may tell the cause, is kept out of it."""
    file = Path(f"{path}.log")
    try:
        if path.is_dir():
            return evidence_in(path, None)
        file.open("rb").close()
    except OSError as error:
        unread = path if path.is_dir() else file
        raise BadFolder(f"cannot read {unread}: {error.strerror or error}") from None
    return Evidence((Log("job.log", partial(io.FileIO, file)),))

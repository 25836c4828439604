"""The types that describe a webhook source, and functions that read the fields of a body."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from starlette.exceptions import HTTPException

from bot.config import PlatformSettings
from bot.model.events import FaultReport, Report

MAX_FIELD = 1000
Fields = Mapping[str, Any]
Platforms = Mapping[str, PlatformSettings]


@dataclass(frozen=True)
class Parsed:
    """An event from a webhook's body, with what decides whether it is worth storing."""

    event: Report | FaultReport
    repeat_key: str | None = None
    """This value stays the same when a sender repeats the notification."""
    success_of: str | None = None
    """This job ended cleanly, so the event is stored only if the job had failed before."""


@dataclass(frozen=True)
class Source:
    parse: Callable[[Fields, Platforms, str | None], list[Parsed]]
    """Takes the body, every platform, and the platform that the path or the token implies."""
    limit_mb: int = 1
    if_too_large: str = ""
    kind: str | None = None
    """If set, the route's path ends in the name of a platform of this kind."""


def text(fields: Fields, key: str, limit: int | None = MAX_FIELD) -> str | None:
    return (unstripped(fields, key, limit) or "").strip() or None


def unstripped(fields: Fields, key: str, limit: int | None) -> str | None:
    value = fields.get(key)
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise HTTPException(400, f"`{key}` must be a string.")
    # PostgreSQL takes neither a lone surrogate nor a NUL.
    clean = str(value).encode(errors="replace").decode().replace("\0", "")
    if limit is not None and len(clean) > limit:
        raise HTTPException(400, f"`{key}` is longer than {limit} characters.")
    return clean


def section(fields: Fields, key: str) -> Fields:
    value = fields.get(key)
    if value is not None and not isinstance(value, dict):
        raise HTTPException(400, f"`{key}` must be a JSON object.")
    return value or {}


def platform_called(word: str | None, names: Iterable[str]) -> str | None:
    alike = [name for name in names if name.lower() == (word or "").lower()]
    return word if word in alike else next(iter(alike), None)

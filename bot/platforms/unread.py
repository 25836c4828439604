"""Represents logs that could not be fetched, and combines parts of evidence."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NoReturn

from bot.errors import NotFound, PlatformDown, PlatformError, TooLarge
from knowledge.model import Evidence, Log


def unread(name: str, error: PlatformError, *, from_platform: bool = False) -> Evidence:
    """Returns a log that fails to open, so that no action takes it for absent and destroys it.

    Opening it raises ConnectionError if another try may succeed.
    """
    is_transient = isinstance(error, PlatformDown) and not isinstance(error, TooLarge)
    if isinstance(error, NotFound) or (from_platform and not is_transient):
        return Evidence(gaps=(f"Cannot read {name}: {error}",))
    fail = partial(_fail, ConnectionError if is_transient else OSError, str(error))
    return Evidence(logs=(Log(name, fail, from_platform),))


def or_unread(name: str, fetch: Callable[[], Evidence]) -> Evidence:
    """Returns what `fetch` returns, or `unread` if the platform fails."""
    try:
        return fetch()
    except PlatformError as error:
        return unread(name, error)


@contextmanager
def gap_on_error(gaps: list[str], what: str) -> Iterator[None]:
    """Turns a platform's error into a sentence in `gaps`, and carries on after the block."""
    try:
        yield
    except PlatformError as error:
        gaps.append(f"{what} could not be read. {error}")


def left_out(name: str, why: str) -> Log:
    """Returns a placeholder for logs that exist but exceed what the bot reads."""
    return Log(name, partial(_fail, OSError, why))


def joined(evidence: Evidence, more: Evidence) -> Evidence:
    return replace(
        evidence,
        logs=evidence.logs + more.logs,
        facts=evidence.facts + more.facts,
        gaps=evidence.gaps + more.gaps,
        is_private=evidence.is_private or more.is_private,
    )


def _fail(kind: type[OSError], why: str) -> NoReturn:
    raise kind(why)

"""Evidence for a log that could not be fetched, and how parts of evidence are put together."""

from __future__ import annotations

from dataclasses import replace
from typing import NoReturn

from bot.errors import PlatformDown, PlatformError
from knowledge.model import Evidence, Log


def unread(name: str, error: PlatformError, *, from_platform: bool = False) -> Evidence:
    """After an outage it is a log that raises ConnectionError, since another try may get it."""
    why = str(error)

    def fail() -> NoReturn:
        raise ConnectionError(why)

    if isinstance(error, PlatformDown):
        return Evidence(logs=(Log(name, fail, from_platform),))
    return Evidence(gaps=(f"Cannot read {name}: {why}",))


def joined(evidence: Evidence, more: Evidence) -> Evidence:
    return replace(
        evidence,
        logs=evidence.logs + more.logs,
        facts=evidence.facts + more.facts,
        gaps=evidence.gaps + more.gaps,
        is_private=evidence.is_private or more.is_private,
    )

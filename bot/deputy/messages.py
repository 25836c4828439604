"""What the two processes say to each other, over a socket that only they hold."""

from __future__ import annotations

from dataclasses import dataclass

from bot.config import Config, Secrets
from bot.metrics import Counts
from bot.slack.workspace import Identity
from knowledge.rulebook.rule import Rule


@dataclass(frozen=True)
class Briefing:
    """What the first process read at its start. The files may have changed since."""

    config: Config
    secrets: Secrets
    rules: tuple[Rule, ...]
    replica_id: str
    workspace: Identity | None


@dataclass(frozen=True)
class Beat:
    """The first one says that the second process is ready."""


@dataclass(frozen=True)
class Order:
    ticket: int
    id: str
    number: int


@dataclass(frozen=True)
class Outcome:
    ticket: int
    was_taken: bool
    counts: Counts
    """Since the second process began."""
    last_failed_write: tuple[float, str]
    """When and why. The monotonic clock is the same for both."""

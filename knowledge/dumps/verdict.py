"""Defines what a set of dumps or stacks shows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from knowledge.model import Culprit, Quote


class Shows(StrEnum):
    """The rules in dumps.yaml word an answer for each of these."""

    ABSENT = "absent"
    STALLED = "stalled"
    """A rank made a call, and did not finish it although its peers did."""
    MISMATCH = "mismatch"
    ALONE = "alone"
    NO_DUMP = "no_dump"
    """Only ranks that left no dump can have held up the others."""
    TOO_FEW = "too_few"
    ALIKE = "alike"
    UNCLEAR = "unclear"
    NO_WAIT = "no_wait"
    ODD_STACK = "odd_stack"


@dataclass(frozen=True)
class Verdict:
    """Nothing in a verdict is redacted yet."""

    shows: Shows
    sentence: str
    culprits: Sequence[Culprit] = ()
    quotes: Sequence[Quote] = ()
    values: Mapping[str, str | None] = field(default_factory=dict)
    node: str | None = None
    """This is set if the suspect's node is known, even where its rank is not."""

    @property
    def has_suspect(self) -> bool:
        return bool(self.culprits) or self.shows is Shows.ODD_STACK

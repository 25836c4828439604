"""Defines what a check knows about the cluster, and what it reports."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from knowledge.model import Cause, Redact, shortened

LONGEST_TEXT = 1500
_UNCLOSED = re.compile(r"\[redacted\](?=[,.:]?(?: |$))")


class Kind(StrEnum):
    EXPERIMENT = "Determined experiment config"
    PARAMS = "Cerebras params file"
    REQUEST = "NeMo job request"
    RECORD = "NeMo dataset record"
    DATASET = "JSONL dataset"

    @property
    def platform(self) -> str:
        return {Kind.EXPERIMENT: "determined", Kind.PARAMS: "cerebras"}.get(self, "nemo")


class Unreadable(Exception):
    """The message completes "Cannot check FILE: ..."."""


class Unavailable(Exception):
    """The message is a sentence that says why a question about the site has no answer."""


class Site:
    """Describes the cluster where a job will run. This base class can ask no platform."""

    def __init__(self, scheduler: str | None = None) -> None:
        self._scheduler = scheduler

    def scheduler(self) -> str | None:
        """Returns the kind of platform that Determined runs on."""
        return self._scheduler

    def node_gpus(self, platform: str) -> list[int]:
        """Returns the number of GPUs on each node under this kind of platform."""
        raise Unavailable("I do not know the sizes of the cluster's nodes.")

    def files_url(self, dataset: str) -> str | None:
        """Returns where Entity Store says the files are, or None if it has no such dataset."""
        raise Unavailable("I have no NeMo platform to ask.")

    def models(self) -> list[str]:
        raise Unavailable("I have no NeMo platform to ask.")


@dataclass(frozen=True)
class Problem:
    rule: str
    cause: Cause
    title: str
    explanation: str
    fix: tuple[str, ...]
    key: str | None = None
    line: int | None = None
    condition: str | None = None
    """This completes "This applies if ...", when neither the file nor the site settles it."""
    bears_on: tuple[Cause, ...] = ()
    """The problem is worth mentioning beside a diagnosis with one of these causes."""
    is_minor: bool = False
    """True if the problem cannot harm a job that the platform has accepted."""

    @property
    def full_explanation(self) -> str:
        proviso = f" This applies if {self.condition}." if self.condition else ""
        return self.explanation + proviso

    @property
    def place(self) -> str:
        return ", ".join(filter(None, [f"line {self.line:,}" if self.line else "", self.key]))

    def redacted(self, redact: Redact) -> Problem:
        return replace(
            self,
            title=fit_to_show(self.title, redact),
            explanation=fit_to_show(self.explanation, redact),
            fix=tuple(fit_to_show(step, redact) for step in self.fix),
            key=self.key and fit_to_show(self.key, redact),
        )


Note = Problem | str
"""A check yields problems, and sentences that say what it could not check."""


@dataclass(frozen=True)
class Report:
    """Every string in a report is already redacted."""

    source: str
    kind: Kind | None
    """This is None if the file could not be checked, and the one gap then says why."""
    findings: tuple[Problem, ...] = ()
    gaps: tuple[str, ...] = ()

    @property
    def verdict(self) -> str:
        count = len(self.findings)
        return f"{count or 'no'} finding{'' if count == 1 else 's'} in this {self.kind}"


def fit_to_show(text: str, redact: Redact) -> str:
    hidden = redact(text)
    if hidden.count("`") % 2 > text.count("`") % 2:
        # A secret at the end of a quoted value takes the closing mark with it.
        hidden = _UNCLOSED.sub(r"\g<0>`", hidden, count=1)
    return shortened("".join(c if c.isprintable() else " " for c in hidden), LONGEST_TEXT)

"""Defines a rule as the engine uses it, once `rule_format` has validated what people wrote."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from knowledge.model import Cause, FixBy, Retry
from knowledge.rulebook.expressions import searcher

Role = Literal["cause", "symptom", "warning", "harmless"]
Weight = Literal["generic", "specific", "decisive"]
Action = Literal[
    "more_memory",
    "more_time",
    "more_shm",
    "smaller_batch",
    "new_output_version",
    "avoid_node",
    "cleanup",
    "restart",
]

_BUILT_ON = {"pharia": "ray"}


class RuleError(Exception):
    """A rule cannot be used. The message names its file and line."""


@dataclass(frozen=True, eq=False)
class Rule:
    id: str
    title: str
    file: str = ""
    line: int = 0
    is_built_in: bool = False
    refines: str = ""
    cause: Cause = Cause.NONE
    role: Role = "cause"
    weight: Weight = "specific"
    platforms: Sequence[str] = ()
    patterns: Sequence[str] = ()
    unless: Sequence[str] = ()
    near: Sequence[str] = ()
    facts: Mapping[str, str] = field(default_factory=dict)
    when: Mapping[str, str] = field(default_factory=dict)
    only_at_end: bool = False
    details: Sequence[str] = ()
    explanation: str = ""
    fix: Sequence[str | Mapping[str, Any]] = ()
    """A step is its text, or `{when, step}`."""
    retry: Retry | None = None
    fix_by: FixBy | None = None
    action: Action | None = None
    advice: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    situations: Sequence[Mapping[str, Any]] = ()
    examples: Sequence[str | Mapping[str, Any]] = ()
    near_misses: Sequence[str | Mapping[str, Any]] = ()

    @classmethod
    def of(cls, checked: Mapping[str, Any]) -> Rule:
        return cls(**{**checked, "cause": Cause(checked.get("cause", "none"))})

    @property
    def is_about_exceptions(self) -> bool:
        """True if the rule has only conditions, which are tried on every exception."""
        return bool(self.when) and not self.patterns

    @property
    def is_guess(self) -> bool:
        """A generic rule about exceptions answers only where no other rule does."""
        return self.is_about_exceptions and self.weight == "generic"

    def in_situation(self, situation: Mapping[str, Any]) -> Rule:
        changes = {key: value for key, value in situation.items() if key not in ("when", "example")}
        changes["cause"] = Cause(changes.get("cause", self.cause))
        return replace(self, **changes)

    def applies_on(self, platform: str | None) -> bool:
        return not self.platforms or any(kind in self.platforms for kind in _kinds(platform))

    def advised_for(self, platform: str | None) -> Rule:
        for kind in _kinds(platform):
            if kind in self.advice:
                return replace(self, **self.advice[kind])
        return self


@dataclass(frozen=True)
class Rulebook:
    rules: Sequence[Rule]
    clues: Sequence[Mapping[str, Any]] = ()
    """A clue is `{when, set}`, and gives values to the rules' conditions and text."""
    progress: Sequence[Mapping[str, Any]] = ()
    """These are the formats in which trainers print their progress."""

    @cached_property
    def clues_for(self) -> Mapping[str, Sequence[Mapping[str, Any]]]:
        """This gives, for each name, the clues that can set or capture it."""
        index: dict[str, list[Mapping[str, Any]]] = {}
        for clue in self.clues:
            groups = re.findall(r"<(\w+)>", " ".join(clue["when"].values()))
            for name in {*clue.get("set", ()), *groups}:
                index.setdefault(name, []).append(clue)
        return index

    def about(self, exception: str) -> list[Rule]:
        """Returns the rules about exceptions, except those that ask first for another type."""
        rules = self._about_exceptions
        types = tuple(dict.fromkeys(filter(None, rules.values())))
        fitting = {"", *(types[index] for index in searcher(types)(exception.encode()))}
        return [rule for rule, wanted in rules.items() if wanted in fitting]

    @cached_property
    def _about_exceptions(self) -> dict[Rule, str]:
        """This gives each rule's first condition, or nothing if that is not about the type."""
        return {
            rule: rule.when["exception"] if next(iter(rule.when)) == "exception" else ""
            for rule in self.rules
            if rule.is_about_exceptions
        }


def _kinds(platform: str | None) -> list[str]:
    return [kind for kind in (platform, _BUILT_ON.get(platform or "")) if kind]

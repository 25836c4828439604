"""Defines a rule as the engine uses it, once `rule_format` has validated what people wrote."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from knowledge.model import Cause, FixBy, Retry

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
    cause: Cause = Cause.NONE
    role: Role = "cause"
    weight: Weight = "specific"
    platforms: Sequence[str] = ()
    patterns: Sequence[str] = ()
    unless: Sequence[str] = ()
    near: Sequence[str] = ()
    facts: Mapping[str, str] = field(default_factory=dict)
    details: Sequence[str] = ()
    explanation: str = ""
    fix: Sequence[str] = ()
    retry: Retry | None = None
    fix_by: FixBy | None = None
    action: Action | None = None
    advice: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    examples: Sequence[str | Mapping[str, Any]] = ()
    near_misses: Sequence[str | Mapping[str, Any]] = ()

    @classmethod
    def of(cls, checked: Mapping[str, Any]) -> Rule:
        return cls(**{**checked, "cause": Cause(checked.get("cause", "none"))})

    def applies_on(self, platform: str | None) -> bool:
        return not self.platforms or any(kind in self.platforms for kind in _kinds(platform))

    def advised_for(self, platform: str | None) -> Rule:
        for kind in _kinds(platform):
            if kind in self.advice:
                return replace(self, **self.advice[kind])
        return self


def _kinds(platform: str | None) -> list[str]:
    return [kind for kind in (platform, _BUILT_ON.get(platform or "")) if kind]

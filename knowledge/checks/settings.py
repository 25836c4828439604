"""Wraps a value in a config, so that it can be explored and described whatever its type."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from knowledge.checks.model import Problem
from knowledge.model import Cause


class Section(dict[str, Any]):
    """A mapping that remembers the line of each key."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str, int] = {}


@dataclass(frozen=True, repr=False, eq=False)
class Setting:
    value: Any
    key: str = ""
    line: int | None = None

    def at(self, path: str) -> Setting:
        setting = self
        for name in path.split("."):
            setting = setting._child(name)
        return setting

    @property
    def names(self) -> set[str]:
        return set(self.value) if isinstance(self.value, Mapping) else set()

    @property
    def is_set(self) -> bool:
        return self.value not in (None, "", [], {})

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def integer(self) -> int | None:
        if isinstance(self.value, float) and self.value.is_integer():
            return int(self.value)
        return self.value if type(self.value) is int else None

    @property
    def count(self) -> int | None:
        return self.integer if (self.integer or 0) > 0 else None

    @property
    def shown(self) -> str:
        """Never spells out a list or a mapping, which aliases can make endless."""
        if isinstance(self.value, Mapping | list):
            return "a list" if isinstance(self.value, list) else "a mapping"
        return f"the text `{self.value}`" if isinstance(self.value, str) else f"`{self.value}`"

    def children(self) -> list[Setting]:
        if isinstance(self.value, list):
            return [Setting(v, f"{self.key}[{n}]", self.line) for n, v in enumerate(self.value)]
        return list(map(self._child, self.value)) if isinstance(self.value, Mapping) else []

    def leaves(self) -> Iterator[Setting]:
        """Yields every scalar below this setting, and visits what an alias repeats only once."""
        seen: set[int] = set()
        waiting = [self]
        while waiting:
            setting = waiting.pop()
            if not isinstance(setting.value, Mapping | list):
                yield setting
            elif id(setting.value) not in seen:
                seen.add(id(setting.value))
                waiting += reversed(setting.children())

    def problem(
        self, rule: str, title: str, why: str, *fix: str, cause: Cause = Cause.CONFIG, **more: Any
    ) -> Problem:
        return Problem(rule, cause, title, why, fix, self.key, self.line, **more)

    def wrong_type(self, wanted: str) -> Problem:
        return self.problem(
            "wrong-type",
            f"`{self.key}` is not {wanted}",
            f"It is {self.shown}, so I could not check it further.",
            f"Make `{self.key}` {wanted}.",
            is_minor=True,
        )

    def unless_count(self, least: int = 1) -> Iterator[Problem]:
        if self.value is not None and (self.integer is None or self.integer < least):
            yield self.wrong_type(f"a whole number of {least} or more")

    def unless_mapping(self) -> Iterator[Problem]:
        if self.is_set and not isinstance(self.value, Mapping):
            yield self.wrong_type("a mapping of keys to values")

    def _child(self, name: str) -> Setting:
        value = self.value.get(name) if isinstance(self.value, Mapping) else None
        line = self.value.lines.get(name) if isinstance(self.value, Section) else None
        # Long keys under deep nesting would otherwise take memory by the square.
        parent = self.key if len(self.key) < 2000 else "…"
        return Setting(value, f"{parent}.{name}" if parent else str(name), line)

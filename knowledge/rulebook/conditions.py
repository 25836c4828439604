"""Evaluates a rule's `when`: conditions on named values, such as `{batch_size: '= 1'}`."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from knowledge.rulebook.expressions import captures, compiled

_NOT = "not "
_QUANTITY = r"(?P<number>-?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?) ?(?P<unit>[KMGTkmgt]i?[Bb]?\b)?"
_COMPARISON = re.compile(
    r"(?P<sign>[<>]=?|=) (?:(?P<percent>\d+(?:\.\d+)?)% of )?(?P<other>[a-z]\w*|-?\d[\w. ]*)"
)
_SIGNS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}


class Value(NamedTuple):
    text: str
    origin: str = ""
    """The text was cut from this line, which shows whether it is a part of a secret."""


When = Mapping[str, str]
Lookup = Callable[[str], Value | None]


def holds(when: When, lookup: Lookup) -> dict[str, Value] | None:
    """Returns what the conditions captured if they all hold, and otherwise None."""
    found: dict[str, Value] = {}

    def value_of(name: str) -> Value | None:
        return found.get(name) or lookup(name)

    for key, condition in when.items():
        value = value_of(key.removeprefix(_NOT))
        captured = _test(condition, value, value_of) if value else None
        if (captured is None) != key.startswith(_NOT):
            return None
        found |= captured or {}
    return found


def names_given(when: When) -> set[str]:
    """Returns the names that have a value whenever the conditions hold.

    Raises ValueError if a condition is neither a comparison nor a valid expression.
    """
    names = set()
    for key, condition in when.items():
        groups = () if _COMPARISON.fullmatch(condition) else compiled(condition).groupindex
        if not key.startswith(_NOT):
            names |= {key, *groups}
    return names


def _test(condition: str, value: Value, lookup: Lookup) -> dict[str, Value] | None:
    if comparison := _COMPARISON.fullmatch(condition):
        other = comparison["other"]
        bound = lookup(other) if other[0].isalpha() else Value(other)
        left, right = _quantity(value.text), _quantity(bound.text) if bound else None
        if left is None or right is None:
            return None
        share = float(comparison["percent"] or 100) / 100
        return {} if _SIGNS[comparison["sign"]](left, right * share) else None
    if not (match := compiled(condition).search(value.text)):
        return None
    start = value.text.rfind("\n", 0, match.start()) + 1
    stop = value.text.find("\n", match.end())
    origin = value.origin or value.text[start : stop if stop >= 0 else None]
    return {name: Value(text, origin) for name, text in captures(match).items()}


def _quantity(text: str) -> float | None:
    """Reads a number, or a size such as `7.9 GiB`. Decimal and binary units count as the same."""
    if not (match := re.search(_QUANTITY, text[:100])):
        return None
    power = "KMGT".index(match["unit"][0].upper()) + 1 if match["unit"] else 0
    return float(float(match["number"].replace(",", "")) * 1024**power)

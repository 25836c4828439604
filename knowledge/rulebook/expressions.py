"""Runs the rules' regular expressions with RE2, in linear time, so that none can hang the bot."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

import re2


@cache
def compiled(expression: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(expression, options)
    except re2.error as error:
        reason = error.args[0]
        reason = reason.decode(errors="replace") if isinstance(reason, bytes) else reason
        raise ValueError(f"`{expression}` is not valid RE2 syntax: {reason}") from None


@lru_cache(maxsize=8)
def searcher(patterns: tuple[str, ...]) -> Callable[[bytes], list[int]]:
    """Returns a function that gives the indices of the patterns that match, in order.

    A pattern such as `^.{0,80}Map` multiplies the states of all others in its set, and RE2 then
    runs ten times slower. So those that begin with `^` get a set of their own.
    """
    anchored = [index for index, pattern in enumerate(patterns) if pattern.startswith("^")]
    others = [index for index in range(len(patterns)) if index not in anchored]
    sets = [(_set_of([patterns[i] for i in part]), part) for part in (anchored, others) if part]
    return lambda text: sorted(part[at] for each, part in sets for at in each.Match(text) or ())


def _set_of(patterns: Sequence[str]) -> Any:
    options = re2.Options()
    options.max_mem = 16 * 1024 * 1024
    together = re2.Set.SearchSet(options)
    for pattern in patterns:
        together.Add(pattern)
    together.Compile()
    return together


def any_match(expressions: Iterable[str], text: str) -> bool:
    return any(compiled(expression).search(text) for expression in expressions)


def captures(match: Any) -> dict[str, Any]:
    """Returns the named groups that are not empty, as text or bytes like what was searched."""
    text, groups = match.string, group_numbers(match.re).items()
    spans = ((name, match.span(number)) for name, number in groups)
    return {name: text[start:end] for name, (start, end) in spans if start < end}


@cache
def group_numbers(expression: Any) -> dict[str, int]:
    """RE2's wrapper would work these out again for every match."""
    return dict(expression.groupindex)

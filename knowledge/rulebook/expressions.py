"""Runs the rules' regular expressions with RE2, in linear time, so that none can hang the bot."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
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


def any_match(expressions: Iterable[str], text: str) -> bool:
    return any(compiled(expression).search(text) for expression in expressions)


def captures(match: Any) -> dict[str, str]:
    return {name: value for name, value in match.groupdict().items() if value}

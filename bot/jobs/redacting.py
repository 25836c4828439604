"""Redacts every text inside a job, an event or another value."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

T = TypeVar("T")
# These fields hold the bot's own identifiers, which a redaction pattern must not break.
IDENTIFIERS = {
    *("platform", "uid", "attempt", "asker", "button", "files", "kind", "failure_id", "parts"),
    *("spec_hash", "handles", "fix", "family", "reruns"),
}


def redacted(value: T, redact: Callable[[str], str]) -> T:
    copy: Any = value
    if type(value) is str:
        copy = redact(copy)
    elif isinstance(value, tuple | list):
        copy = type(value)(redacted(each, redact) for each in value)
    elif isinstance(value, Mapping):
        # A label's name tells a secret from an ordinary word.
        pairs = (redact(f"{name}={text}").partition("=") for name, text in value.items())
        copy = {name: text for name, _, text in pairs}
    elif is_dataclass(copy) and not isinstance(copy, type):
        names = [field.name for field in fields(copy) if field.name not in IDENTIFIERS]
        copy = replace(copy, **{name: redacted(getattr(copy, name), redact) for name in names})
    return copy  # type: ignore[no-any-return]

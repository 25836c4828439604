"""Chooses the advice of a rule that fits this job, and fills in the job's own values."""

from __future__ import annotations

import re

from knowledge.model import Diagnosis, Redact, shortened
from knowledge.rulebook.conditions import Lookup, Value, holds
from knowledge.rulebook.rule import Rule
from knowledge.rulebook.template import render

_STEPS = 3
_WIDTH = 200
_LONGEST_WORD = 30
_REACH = 2000
_SHOWN_AS_CODE = ("error", "code", "last_code", "culprit_last_line")
_UNITS = {
    "bytes": ((2**40, "TiB"), (2**30, "GiB"), (2**20, "MiB"), (1, "bytes")),
    "seconds": ((3600, "hours"), (60, "minutes"), (1, "seconds")),
}


def advise(rule: Rule, values: Lookup, redact: Redact) -> Diagnosis:
    platform = values("platform")
    rule = rule.advised_for(platform.text if platform else None)
    for situation in rule.situations:
        if (found := holds(situation["when"], values)) is not None:
            rule, values = rule.in_situation(situation), _with(found, values)
            break
    steps = []
    for step in rule.fix:
        if isinstance(step, str):
            steps.append(_filled(step, values, redact))
        elif (found := holds(step["when"], values)) is not None:
            steps.append(_filled(step["step"], _with(found, values), redact))
    return Diagnosis(
        rule.cause,
        rule.title,
        _filled(rule.explanation, values, redact) or f"{rule.title}.",
        tuple(filter(None, steps))[:_STEPS],
        rule.id or None,
        rule.retry,
        rule.fix_by,
        action=rule.action,
    )


def shown(value: Value, redact: Redact) -> str:
    """Redacts a value within its line, since by itself it may be only a part of a secret."""
    text, at = value.text, value.origin.find(value.text)
    if at >= 0:
        clean = redact(value.origin[max(at - _REACH, 0) : at + len(text) + _REACH])
        if text not in clean and redact(text) not in clean:
            return "[redacted]"
    return _cut_at_word(" ".join(redact(text).split()))


def _cut_at_word(text: str) -> str:
    """A long last word, such as a path, is cut within itself so that most of it still shows."""
    if len(text) <= _WIDTH:
        return text
    space = text.rfind(" ", _WIDTH - _LONGEST_WORD, _WIDTH)
    return f"{text[:space]}…" if space > 0 else shortened(text, _WIDTH)


def _in_round_units(name: str, text: str) -> str:
    """Shows a value such as `limit_in_bytes` in the largest unit of which it has two or more."""
    if count := re.fullmatch(r"(\d{1,18})(kb)?", text):
        number = int(count[1]) * (1024 if count[2] else 1)
        for size, unit in _UNITS.get(name.partition("_in_")[2], ()):
            if number >= 2 * size or size == 1:
                return f"{number / size:.1f}".removesuffix(".0") + f" {unit}"
    return text


def _filled(text: str, values: Lookup, redact: Redact) -> str:
    def text_of(name: str) -> str | None:
        safe = _in_round_units(name, shown(value, redact)) if (value := values(name)) else ""
        # This comes after redaction, since a secret with a changed character is not recognised.
        return (safe.replace("`", "'") if name in _SHOWN_AS_CODE else safe) or None

    return render(text, text_of)


def _with(found: dict[str, Value], values: Lookup) -> Lookup:
    return lambda name: found.get(name) or values(name)

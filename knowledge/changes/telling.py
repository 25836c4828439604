"""Adds to a diagnosis what changed since a good run, and the advice to change it back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from knowledge.changes.differences import NOT_SET, OF_PACKAGES, Bearing, Ranked, differences
from knowledge.model import Cause, Diagnosis, Difference, GoodRun, Redact, Summary

SHOWN, STEPS = 3, 3
ENOUGH = 5
"""With fewer settings and versions in common, finding no difference means little."""
_ALIKE = 0.8
_BRIEF = 60
_OF_VERSIONS = (*OF_PACKAGES, Cause.UNKNOWN)
_UNEXPLAINED = (Cause.UNKNOWN, Cause.COLLECTIVE, Cause.NUMERICAL)


def with_changes(
    diagnosis: Diagnosis, run: Summary, good: GoodRun, redact: Redact, most: int = SHOWN
) -> Diagnosis:
    """A value that `redact` would now hide is left out."""
    found = [
        each
        for each in differences(good.summary, run, diagnosis)
        if redact(text := arrow(each.difference)) == text
    ]
    changes = tuple(each.difference for each in found[:most])
    name, steps = redact(good.name), diagnosis.fix
    if step := _going_back(found, diagnosis.cause):
        steps = (step, *steps)[:STEPS]
    if changes:
        more = f", and {len(found) - most:,} more" if found[most:] else ""
        listed = "; ".join(map(_briefly, changes))
        sentence = f"Changed since {name}, which succeeded: {listed}{more}."
    else:
        sentence = _no_change(good.summary, run, name, diagnosis.cause)
    usual = good.summary.findings
    findings = tuple(each for each in diagnosis.other_findings if each.rule not in usual)
    return replace(
        diagnosis,
        changes=changes,
        more_changes=len(found[most:]),
        what_changed=sentence,
        fix=steps,
        other_findings=findings,
    )


def are_one_program(one: Summary, other: Summary) -> bool:
    """Returns whether two runs print much the same settings, whatever their values."""
    shared = len(one.settings.keys() & other.settings.keys())
    return shared >= max(ENOUGH, _ALIKE * len(one.settings.keys() | other.settings.keys()))


def arrow(change: Difference) -> str:
    return f"{change.what} {change.before} → {change.after}"


def _briefly(change: Difference) -> str:
    """Keeps the part of two long values where they begin to differ."""
    if max(len(change.before), len(change.after)) <= _BRIEF:
        return arrow(change)
    same = max(
        n for n in range(len(change.after) + 1) if change.before.startswith(change.after[:n])
    )
    start = max(0, same - _BRIEF // 3)
    before, after = (
        "…" * (start > 0) + value[start : start + _BRIEF] + "…" * (len(value) > start + _BRIEF)
        for value in (change.before, change.after)
    )
    return arrow(Difference(change.what, before, after))


def _going_back(found: Sequence[Ranked], cause: Cause) -> str | None:
    suspects = [each for each in found if each.bearing >= Bearing.LIKELY]
    nearby = [each for each in found if each.bearing is Bearing.NEARBY and each.kind == "version"]
    nearby = [each for each in nearby if each.place == nearby[0].place]
    if not (suspects or (len(nearby) == 1 and cause in _OF_VERSIONS)):
        return None
    first = (suspects or nearby)[0]
    what, before = first.difference.what, first.difference.before.replace("`", "'")
    if first.kind == "version" and (first.is_doubtful or not suspects):
        return f"Try {what} {before} again, which the good run used."
    if before == NOT_SET:
        return f"Try it without `{what}`, as in the good run."
    if first.is_doubtful:
        return f"Try `{what}` at `{before}` again, as in the good run."
    if first.kind == "setting":
        return f"Set `{what}` back to `{before}`, as in the good run."
    if what == "Python":
        return f"Use the good run's environment, which had Python {before}."
    if what == "commit":
        return f"Look at what changed in the code: `git diff {before} {first.difference.after}`."
    if what in ("GPUs", "CPUs", "nodes"):
        return f"Go back to the good run's number of {what}, which was {before}."
    if first.kind == "resource":
        return f"Go back to the good run's {what}, `{before}`."
    return f"Go back to {what} {before}, which the good run used."


def _no_change(good: Summary, run: Summary, name: str, cause: Cause) -> str:
    settings = len(good.settings.keys() & run.settings.keys())
    versions = len(good.versions.keys() & run.versions.keys())
    # A run that failed early may not have got as far as printing what changed.
    if settings + versions < max(ENOUGH, len(good.settings) / 2):
        return f"{name} succeeded, but the two logs show too little of their set-up to compare."
    counts = ((settings, "setting"), (versions, "version"))
    same = " and ".join(f"{n:,} {noun}{'s' * (n > 1)}" for n, noun in counts if n)
    sentence = f"Nothing that I can see changed since {name}, which succeeded. I compared {same}."
    if cause not in _UNEXPLAINED:
        return sentence
    knows_code = "commit" in good.resources.keys() & run.resources.keys()
    return f"{sentence} That points at {'' if knows_code else 'the code, '}the data or the node."

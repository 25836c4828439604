"""Runs a rule's examples and near misses against the whole rule base."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from knowledge.base import KnowledgeBase
from knowledge.logs.lines import Line, read_lines
from knowledge.logs.progress import read_progress
from knowledge.logs.progress.marks import Format, marks_by_process
from knowledge.logs.scanning import Passage
from knowledge.model import Cause, Diagnosis, Evidence, Fact, Log, State
from knowledge.rulebook.rule import Rule
from knowledge.rulebook.template import could_give

Example = str | Mapping[str, Any]


def faults(base: KnowledgeBase, rule: Rule) -> Iterator[str]:
    for example in rule.examples:
        answer = base.diagnose(evidence_of(example, rule))
        if not _is_answered_by(rule, answer):
            yield f"example {_brief(example)}\n    got {_outcome(answer)}"
    for situation in rule.situations:
        answer = base.diagnose(evidence_of(situation["example"], rule))
        if answer.rule != rule.id or not _is_worded_by(rule.in_situation(situation), answer):
            got = f"{_outcome(answer)}: {answer.explanation} {' '.join(answer.fix)}"
            yield f"example of the situation {dict(situation['when'])}\n    got {got}"
    for example in rule.near_misses:
        evidence = evidence_of(example, rule)
        answer = base.diagnose(evidence)
        if rule.role == "harmless":
            matched = rule.id in base.harmless_in(evidence)
        else:
            matched = rule.id in (answer.rule, *(other.rule for other in answer.other_findings))
        if matched:
            yield f"near miss {_brief(example)}\n    was matched by this rule"


def format_faults(formats: Sequence[Format], format_: Format) -> Iterator[str]:
    """Tests one progress format, with all the others loaded too."""
    for example in format_["examples"]:
        lines = _lines(example["log"])
        values = read_progress([lines], formats).values
        got = {name: values.get(name) for name in example["reads"]}
        wanted = {name: _plain(value) for name, value in example["reads"].items()}
        if not _is_used(format_, formats, lines):
            yield f"example {_brief(example['log'])}\n    was not read by this format"
        elif {name: _plain(value) for name, value in got.items()} != wanted:
            yield f"example {_brief(example['log'])}\n    got {got}"
    for text in format_.get("near_misses", ()):
        if _is_used(format_, formats, _lines(text)):
            yield f"near miss {_brief(text)}\n    was read by this format"


def _lines(text: str) -> list[Line]:
    return read_lines([Passage(0, 1, text.encode())])


def _is_used(format_: Format, formats: Sequence[Format], lines: Sequence[Line]) -> bool:
    kinds = [mark.kind for marks in marks_by_process(lines, formats) for mark in marks]
    return any(format_ in (kind.format, *kind.details) for kind in kinds)


def _plain(value: object) -> str | None:
    return None if value is None else str(value).replace(",", "")


def evidence_of(example: Example, rule: Rule) -> Evidence:
    job: Mapping[str, Any] = {"log": example} if isinstance(example, str) else example
    facts = tuple(
        Fact(name, ("yes" if value else "no") if isinstance(value, bool) else str(value))
        for name, values in job.get("facts", {}).items()
        for value in (values if isinstance(values, list) else [values])
    )
    return Evidence(
        logs=(Log.of("example", job["log"]),) if job.get("log") else (),
        facts=facts,
        platform=job.get("platform", rule.platforms[0] if rule.platforms else None),
        state=State(job["state"]) if job.get("state") else None,
    )


def _is_answered_by(rule: Rule, answer: Diagnosis) -> bool:
    if rule.role == "harmless":
        return answer.cause is Cause.NONE
    if rule.role == "warning":
        return answer.cause is Cause.NONE and any(
            other.rule == rule.id for other in answer.other_findings
        )
    return answer.rule == rule.id


def _is_worded_by(rule: Rule, answer: Diagnosis) -> bool:
    """Returns whether the title, the explanation and every step could have come from this rule."""
    steps = [step if isinstance(step, str) else step["step"] for step in rule.fix]
    return (
        answer.title == rule.title
        and could_give(rule.explanation, answer.explanation)
        and all(any(could_give(step, shown) for step in steps) for shown in answer.fix)
    )


def _outcome(answer: Diagnosis) -> str:
    winner = f"from rule {answer.rule}" if answer.rule else "from no rule"
    others = ", ".join(other.rule or other.title for other in answer.other_findings)
    return f"{answer.cause} {winner}" + (f" (other findings: {others})" if others else "")


def _brief(example: Example) -> str:
    text = repr(example)
    return text if len(text) <= 200 else f"{text[:120]} ... {text[-75:]}"

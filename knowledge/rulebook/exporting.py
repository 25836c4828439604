"""Writes taught rules in the rule format, having run their examples as `rules test` will."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from typing import Any

import yaml

from knowledge.base import KnowledgeBase
from knowledge.diagnose.lessons import Taught
from knowledge.rulebook import template
from knowledge.rulebook.examples import faults
from knowledge.rulebook.expressions import any_match
from knowledge.rulebook.rule import Rule, Rulebook

Entry = dict[str, Any]

_HEADER = "# Taught in Slack. To use this file, put it in one of `rules.folders`.\nversion: 1\n"
_SHADOWED = (
    "# Another rule already answers these words, so this one would fail its example.\n"
    "# It still applies while it is in the database.\n"
)
_SPECIAL = re.compile(r"[\\.^$*+?()\[\]{}|]")


def as_yaml(lessons: Sequence[Taught], base: KnowledgeBase) -> str:
    # Of two rules that match a line, the first wins, as the longer of two lessons does.
    entries = [_entry(lesson) for lesson in sorted(lessons, key=lambda each: -len(each.words))]
    trial = _with_rivals(entries, base)
    proven = [(entry, _with_passing_example(entry, trial)) for entry in entries]
    rules = [passing for _, passing in proven if passing]
    left_out = (entry for entry, passing in proven if not passing)
    comments = (f"\n{_SHADOWED}{textwrap.indent(_dumped([entry]), '# ')}" for entry in left_out)
    return "".join([_HEADER, _dumped({"rules": rules}), *comments])


def _entry(lesson: Taught) -> Entry:
    return {
        "id": lesson.rule,
        "title": lesson.title,
        "cause": lesson.cause.value,
        "role": "symptom",
        "weight": "generic",
        "patterns": [_SPECIAL.sub(r"\\\g<0>", lesson.words).replace(" ", r"\s+")],
        "explanation": lesson.explanation,
        "fix": [template.literal(lesson.advice)],
        "examples": [lesson.words],
        "near_misses": [lesson.words[: len(lesson.words) // 2].strip()],
    }


def _examples(entry: Entry) -> list[str]:
    """A few words, out of their line, may not read as an error by themselves."""
    [words] = entry["examples"]
    return [words, f"ERROR: {words}"]


def _with_rivals(entries: Sequence[Entry], base: KnowledgeBase) -> KnowledgeBase:
    """Adds only the rules that match the examples, since compiling all of them takes seconds."""
    ids = {entry["id"] for entry in entries}
    texts = [text for entry in entries for text in _examples(entry)]
    rivals = [
        rule
        for rule in base.rules
        if rule.id not in ids and any(any_match(rule.patterns, text) for text in texts)
    ]
    return KnowledgeBase(Rulebook([*map(Rule.of, entries), *rivals]), base.redact)


def _with_passing_example(entry: Entry, trial: KnowledgeBase) -> Entry | None:
    tried = ({**entry, "examples": [example]} for example in _examples(entry))
    return next((each for each in tried if not any(faults(trial, Rule.of(each)))), None)


def _dumped(data: object) -> str:
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=100)

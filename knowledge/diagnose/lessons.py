"""Applies the rules that people teach (literal words and advice), after the ordinary rules."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from knowledge.diagnose.quoting import Quoter
from knowledge.logs.excerpts import is_informative
from knowledge.logs.lines import Line
from knowledge.model import Cause, Diagnosis, Finding, Log, Quote, Redact, State

PREFIX = "taught-"
SHORTEST = 12
LONGEST = 300
NOT_TEACHABLE = (Cause.NONE, Cause.UNKNOWN, Cause.QUEUED, Cause.CANCELLED)
_LINES = 200
_FINDINGS = 2
_DISTINCTIVE_LETTERS = 8
_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[^\W\d_][^\W_A-Z]*")
_COMMON = re.compile(
    r"an?|and|are|as|at|be|been|by|can|cannot|could|due|for|from|has|have|in|is|it|no|not|of|on|or"
    r"|the|this|to|was|were|while|with|above|another|during|following|handling|occurred|please|see"
    r"|abort(ed|ing)?|crash(ed)?|critical|debug|errors?|exceptions?|fail(ed|ure|s)?|fatal|info"
    r"|warn(ing)?|exit(ed|ing|code)?|killed|stopped|terminated|finished|returned|raised?|unable"
    r"|code|status|signal|non|zero|unknown|unexpected|invalid|something|went|wrong|details"
    r"|traceback|most|recent|call|last|file|line|module|main|python\d*|runtime|value|type|key"
    r"|child|command|container|jobs?|process|rank\d*|run(ning)?|srun|tasks?|worker"
    r"|epoch|loss|start(ed|ing)?|step|train(ing)?"
)

Logs = Sequence[tuple[Log, Sequence[Line]]]


@dataclass(frozen=True)
class Taught:
    id: str
    words: str
    cause: Cause
    title: str
    advice: str

    @property
    def rule(self) -> str:
        return PREFIX + self.id

    @property
    def explanation(self) -> str:
        return f"The quoted line matches a rule that your team taught me, `{self.rule}`."


def is_taught(diagnosis: Diagnosis) -> bool:
    return (diagnosis.rule or "").startswith(PREFIX)


def tidied(text: str) -> str:
    """Normalises spacing, and drops the word joiners and ellipses of text copied from Slack."""
    return " ".join(text.replace("\u2060", "").split()).strip("… ")


def objection(words: str) -> str | None:
    """Returns why these words would make a bad rule for any failure, or None if they would not."""
    if "[redacted" in words or "redacted]" in words:
        return "Those words hold a secret, which I removed. Keep the part before or after it."
    if len(words) < SHORTEST:
        return f"That is too short to tell failures apart. Keep at least {SHORTEST} characters."
    if len(words) > LONGEST:
        return f"That is over {LONGEST} characters. Keep only the words to look for."
    rare = (word for word in _WORD.findall(words) if not _COMMON.fullmatch(word.lower()))
    if sum(map(len, rare)) < _DISTINCTIVE_LETTERS:
        return "That is too general: many failures say it. Keep words that only this one prints."
    return None


def with_lessons(
    diagnosis: Diagnosis,
    lessons: Sequence[Taught],
    state: State | None,
    logs: Logs,
    redact: Redact,
    guesses: Container[str | None],
    built_in: Container[str | None],
) -> Diagnosis:
    """Lets a lesson answer where it knows better, and otherwise adds it as a finding."""
    if not lessons or (diagnosis.cause is Cause.NONE and state is not None):
        return diagnosis
    matches = list(_matches(lessons, diagnosis, logs, redact))
    is_open = diagnosis.cause in (Cause.UNKNOWN, Cause.NONE) or diagnosis.rule in guesses
    if matches and (
        is_open or (diagnosis.rule in built_in and _is_only_advice(diagnosis, matches[0][0]))
    ):
        diagnosis = _answered(diagnosis, *matches.pop(0))
    findings = (_finding(lesson) for lesson, _ in matches[:_FINDINGS])
    return replace(diagnosis, other_findings=(*findings, *diagnosis.other_findings))


def _is_only_advice(diagnosis: Diagnosis, lesson: Taught) -> bool:
    """A lesson about the same line may replace advice, but not a button or the cluster's fault."""
    line = diagnosis.evidence[0] if diagnosis.evidence else None
    is_same_error = bool(line and line.line and lesson.words in tidied(line.text))
    is_plain = not diagnosis.action and diagnosis.fix_by != "admin"
    return is_same_error and is_plain and diagnosis.cause not in NOT_TEACHABLE


def _matches(
    lessons: Sequence[Taught], diagnosis: Diagnosis, logs: Logs, redact: Redact
) -> Iterator[tuple[Taught, Quote]]:
    """Yields the matching lessons, longest first, since the longest is the most specific."""
    ends = [
        (log, line, tidied(line.text))
        for log, lines in logs
        for line in [line for line in lines if is_informative(line)][: -_LINES - 1 : -1]
    ]
    quotes = [(quote, tidied(quote.text)) for quote in diagnosis.evidence if quote.line]
    everything = "\n".join([*(text for _, _, text in ends), *(text for _, text in quotes)])
    for lesson in sorted(lessons, key=lambda lesson: -len(lesson.words)):
        if lesson.words not in everything:
            continue
        quoter = Quoter(redact)
        for log, line, _ in [end for end in ends if lesson.words in end[2]][:1]:
            quoter.line(log, line, max(line.text.find(lesson.words), 0))
        yield lesson, [*quoter.quotes, *(q for q, text in quotes if lesson.words in text)][0]


def _answered(before: Diagnosis, lesson: Taught, quote: Quote) -> Diagnosis:
    seen = [Finding(before.cause, before.title, before.explanation, rule=before.rule)]
    return Diagnosis(
        lesson.cause,
        lesson.title,
        lesson.explanation,
        (lesson.advice,),
        lesson.rule,
        evidence=(quote,),
        other_findings=(*(seen if before.rule else ()), *before.other_findings),
        gaps=before.gaps,
        ranking=before.ranking,
        progress=before.progress,
        how_far=before.how_far,
        stopped_at=before.stopped_at,
    )


def _finding(lesson: Taught) -> Finding:
    explanation = f"The log also matches a rule that your team taught me, `{lesson.rule}`."
    title = f"{lesson.title} (taught by your team)"
    return Finding(lesson.cause, title, explanation, (lesson.advice,), lesson.rule)

"""Diagnoses a job from its evidence: reads the logs, finds and ranks errors, words the answer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from knowledge.answering.tasks import by_task
from knowledge.answering.wording import Writer
from knowledge.judging.errors import Error, Gravity, find_errors
from knowledge.judging.matching import Matcher
from knowledge.judging.ranking import rank
from knowledge.judging.recovery import judge_fates
from knowledge.lessons import Logs, Taught, with_lessons
from knowledge.model import Diagnosis, Evidence, Log
from knowledge.parsing.lines import Line, read_lines
from knowledge.parsing.scanning import as_sent, excerpt
from knowledge.parsing.thinning import thinned
from knowledge.parsing.tracebacks import find_chains
from knowledge.redaction import JobRedactor, Redactor
from knowledge.rulebook.finder import Finder
from knowledge.rulebook.loading import load_rules
from knowledge.rulebook.rule import Rule, RuleError

__all__ = ["KnowledgeBase", "RuleError"]


class KnowledgeBase:
    """One instance is safe to share between threads."""

    def __init__(self, rules: Sequence[Rule], redact: Redactor) -> None:
        self.rules = tuple(rules)
        self.redact = redact
        self._ids = {rule.id for rule in rules}
        self._finder = Finder(rules)

    @classmethod
    def load(
        cls,
        folders: Sequence[Path] = (),
        disabled: Sequence[str] = (),
        redact: Redactor | None = None,
    ) -> KnowledgeBase:
        return cls(load_rules(folders, disabled), redact or Redactor())

    def diagnose(self, evidence: Evidence, lessons: Sequence[Taught] = ()) -> Diagnosis:
        gaps = list(evidence.gaps)
        learning = self.redact.knowing()
        logs = [(log, self._read(log, gaps, learning)) for log in evidence.logs]
        redact = learning.for_job(evidence)
        diagnosis = by_task(evidence, lambda own: self._judge(own, logs, lessons, redact))
        return replace(diagnosis, gaps=tuple(map(redact, gaps)))

    def _judge(
        self, evidence: Evidence, read: Logs, lessons: Sequence[Taught], redact: Redactor
    ) -> Diagnosis:
        logs = [(log, lines) for log, lines in read if log in evidence.logs]
        matcher = Matcher(self.rules, self._finder, evidence)
        errors = [Error(Gravity.FACT, hit.rule.cause, hit) for hit in matcher.on_facts()]
        for log, lines in logs:
            chains = find_chains(lines)
            found = find_errors(log, lines, chains, matcher.on_lines(lines))
            judge_fates(lines, found)
            errors += found
        diagnosis = Writer(evidence, redact).diagnosis(rank(errors, evidence), logs)
        # Once a lesson is exported to a rule folder, the rule there replaces it.
        lessons = [lesson for lesson in lessons if lesson.rule not in self._ids]
        return with_lessons(diagnosis, lessons, evidence.state, logs, redact)

    def harmless_in(self, evidence: Evidence) -> set[str]:
        """Returns the ids of the harmless rules that match, which no diagnosis shows."""
        matcher = Matcher(self.rules, self._finder, evidence)
        redact = self.redact.knowing()
        found = (matcher.on_lines(self._read(log, [], redact)) for log in evidence.logs)
        rules = (hit.rule for lines in found for hits in lines.values() for hit in hits)
        return {rule.id for rule in rules if rule.role == "harmless"}

    def _read(self, log: Log, gaps: list[str], redact: JobRedactor) -> list[Line]:
        try:
            with redact.reading(log) as reader:
                passages = (
                    as_sent(reader, log.parts) if log.parts else excerpt(reader, self._finder)
                )
        except OSError as error:
            gaps.append(f"Cannot read {log.name}: {str(error.strerror or error).rstrip('.')}.")
            return []
        if reader.skipped:
            size = f"{reader.limit / 1024**3:g} GB"
            gaps.append(
                f"{log.name} is over {size}, so only its first {size} and its end were read."
            )
        if reader.damaged:
            gaps.append(f"{log.name} is a damaged gzip file, so its end could not be read.")
        return read_lines(thinned(passage, self._finder) for passage in passages)

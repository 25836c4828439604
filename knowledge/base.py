"""Diagnoses a job from its evidence: reads the logs, finds and ranks errors, words the answer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from knowledge.diagnose.alike import without_like_logs
from knowledge.diagnose.candidates import candidates_of
from knowledge.diagnose.choosing import ranked
from knowledge.diagnose.errors import Error, Severity
from knowledge.diagnose.finding import find_errors
from knowledge.diagnose.lessons import Logs, Taught, with_lessons
from knowledge.diagnose.matching import Matcher
from knowledge.diagnose.running import as_if_stopped
from knowledge.diagnose.runs import last_run
from knowledge.diagnose.successes import hides_a_failure, with_the_reason
from knowledge.diagnose.tasks import by_task
from knowledge.diagnose.timeline import Timeline
from knowledge.diagnose.usual import unusual
from knowledge.diagnose.wording import Writer
from knowledge.logs.lines import Line, read_lines
from knowledge.logs.local_ranks import with_global_ranks
from knowledge.logs.phrases import Tag
from knowledge.logs.reading import IsADump, NotALog
from knowledge.logs.scanning import as_sent, excerpt
from knowledge.logs.thinning import thinned
from knowledge.logs.tracebacks import find_chains
from knowledge.model import Cause, Diagnosis, Evidence, Log, State
from knowledge.redaction import JobRedactor, Redactor
from knowledge.rulebook.finder import Finder
from knowledge.rulebook.loading import load_rulebook
from knowledge.rulebook.rule import Rulebook, RuleError

if TYPE_CHECKING:
    from knowledge.dumps.recorder import Dump
    from knowledge.dumps.stacks import Process

__all__ = ["KnowledgeBase", "RuleError"]

_LAST_ERRORS = 10
_FAILURES_NAMED = 3


class KnowledgeBase:
    """One instance is safe to share between threads."""

    def __init__(self, rulebook: Rulebook, redact: Redactor, digest_size: int = 0) -> None:
        """With a `digest_size`, a diagnosis has a digest for a model, unless a log is private."""
        self._digest_size = digest_size
        self.rulebook = rulebook
        self.rules = rules = tuple(rulebook.rules)
        self.redact = redact
        self._ids = {rule.id for rule in rules}
        self._built_in = {rule.id for rule in rules if rule.is_built_in}
        self._guesses = {rule.id for rule in rules if rule.is_guess}
        self._of_dumps = next((rule for rule in rules if rule.id == "dumps-compared"), None)
        self._finder = Finder(rules, rulebook.progress)

    @classmethod
    def load(
        cls,
        folders: Sequence[Path] = (),
        disabled: Sequence[str] = (),
        redact: Redactor | None = None,
        digest_size: int = 0,
    ) -> KnowledgeBase:
        return cls(load_rulebook(folders, disabled), redact or Redactor(), digest_size)

    def diagnose(self, evidence: Evidence, lessons: Sequence[Taught] = ()) -> Diagnosis:
        gaps = list(evidence.gaps)
        evidence = replace(evidence, logs=tuple(with_global_ranks(evidence.logs)))
        learning = self.redact.knowing()
        found: list[Dump | Process] = []
        telling = without_like_logs(evidence.logs, self._finder, learning)
        logs = self._read_all(telling, gaps, found, learning)
        redact = learning.for_job(evidence)
        evidence = replace(evidence, logs=tuple(log for log, _ in logs))
        diagnosis = by_task(evidence, lambda own: self._judge(own, logs, found, lessons, redact))
        is_well = diagnosis.cause is Cause.NONE and evidence.state is not None
        if self._digest_size and not (evidence.is_private or is_well):
            from knowledge.opinions.digest import digest_of

            digest = digest_of(diagnosis, logs, redact, self._digest_size)
            diagnosis = replace(diagnosis, digest=digest)
        return replace(diagnosis, gaps=tuple(map(redact, (*gaps, *diagnosis.gaps))))

    def is_unsure(self, diagnosis: Diagnosis) -> bool:
        """Returns whether no rule knows the cause, or one only guesses from an exception's type."""
        return diagnosis.cause is Cause.UNKNOWN or diagnosis.rule in self._guesses

    def _judge(
        self,
        evidence: Evidence,
        read: Logs,
        found: Sequence[Dump | Process],
        lessons: Sequence[Taught],
        redact: Redactor,
    ) -> Diagnosis:
        own = set(map(id, evidence.logs))
        logs = [(log, lines) for log, lines in read if id(log) in own]
        matcher = Matcher(self.rulebook, self._finder, evidence)
        timelines = [_timeline(log, lines, matcher, evidence) for log, lines in logs]
        run = last_run(timelines, evidence.state)
        facts = [Error(Severity.ERROR, hit.rule.cause, hit) for hit in matcher.on_facts()]
        candidates = ranked(candidates_of(run, facts), as_if_stopped(evidence))
        is_false_success = False
        if evidence.state is State.SUCCEEDED and candidates and not candidates[0].tier:
            by_its_logs = replace(evidence, state=None)
            doubted = ranked(candidates_of(run, facts), by_its_logs)
            if is_false_success := hides_a_failure(doubted, run, self.rulebook.progress):
                evidence, candidates = by_its_logs, doubted
        diagnosis = Writer(evidence, run, self.rulebook, redact).diagnosis(candidates)
        if found and self._of_dumps:
            from knowledge.dumps.answering import with_dumps

            errors = [candidate.error for candidate in candidates]
            diagnosis = with_dumps(diagnosis, evidence, run, errors, found, self._of_dumps, redact)
        # Once a lesson is exported to a rule folder, the rule there replaces it.
        lessons = [lesson for lesson in lessons if lesson.rule not in self._ids]
        diagnosis = with_lessons(
            diagnosis, lessons, evidence.state, logs, redact, self._guesses, self._built_in
        )
        return with_the_reason(diagnosis, candidates[0].error) if is_false_success else diagnosis

    def harmless_in(self, evidence: Evidence) -> set[str]:
        """Returns the ids of the harmless rules that match, which no diagnosis shows."""
        matcher = Matcher(self.rulebook, self._finder, evidence)
        redact = self.redact.knowing()
        logs = (lines for _, lines in self._read_all(evidence.logs, [], [], redact))
        found = (matcher.on_lines(lines, find_chains(lines)) for lines in logs)
        rules = (hit.rule for lines in found for hits in lines.values() for hit in hits)
        return {rule.id for rule in rules if rule.role == "harmless"}

    def _read_all(
        self, logs: Sequence[Log], gaps: list[str], found: list[Dump | Process], redact: JobRedactor
    ) -> Logs:
        read: list[tuple[Log, Sequence[Line]]] = []
        failures, unknown = [], set()
        for log in logs:
            try:
                read.append((log, self._read(log, gaps, found, redact)))
            except OSError as error:
                why = str(error.strerror or error).rstrip(".")
                failures.append(f"Cannot read {log.name}: {why}.")
                unknown.add(None if log.is_dump else log.rank)
                read.append((log, []))
        if _FAILURES_NAMED + 1 < len(failures) < len(logs):
            more = len(failures) - _FAILURES_NAMED
            failures[_FAILURES_NAMED:] = [f"{more:,} more of the job's logs could not be read."]
        gaps += failures
        # A rank with an unread log is unknown. An empty log would make it count as silent.
        return [
            (replace(log, rank=None), lines)
            if log.rank is not None and log.rank in unknown and not log.death
            else (log, lines)
            for log, lines in read
        ]

    def _read(
        self, log: Log, gaps: list[str], found: list[Dump | Process], redact: JobRedactor
    ) -> list[Line]:
        """Adds dumps and stacks to `found`. Their readers are imported late, for a quick start."""
        with redact.reading(log) as reader:
            try:
                passages = (
                    as_sent(reader, log.parts) if log.parts else excerpt(reader, self._finder)
                )
            except IsADump as dump:
                from knowledge.dumps.finding import dump_in

                found.append(dump_in(log, dump.chunks))
                return []
        if reader.stacks:
            from knowledge.dumps.finding import stacks_in

            stacks = stacks_in(log, bytes(reader.stacks))
            found += stacks.processes
            if stacks.is_all:
                return []
        if reader.skipped:
            size = f"{reader.limit / 1024**3:g} GB"
            gaps.append(
                f"{log.name} is over {size}, so only its first {size} and its end were read."
            )
        if reader.damaged:
            gaps.append(f"{log.name} is a damaged gzip file, so its end could not be read.")
        lines = read_lines(thinned(passage, self._finder) for passage in passages)
        if log.is_dump and (not lines or lines[0].is_data):
            raise NotALog("it is not a flight recorder dump" if lines else "it is empty")
        if log.is_tail:
            for line in lines:
                line.number = None
        # A file that seems to be one rank's may be that of a launcher with several.
        if log.rank is not None and all(line.rank in (None, log.rank) for line in lines):
            for line in lines:
                line.rank = log.rank
        return lines


def _timeline(log: Log, lines: Sequence[Line], matcher: Matcher, evidence: Evidence) -> Timeline:
    chains = find_chains(lines)
    errors = find_errors(log, lines, chains, matcher.on_lines(lines, chains))
    errors = unusual(errors, evidence.usual_warnings)
    # A job that logs its own reason and exits does so in its last few errors.
    for error in [each for each in errors if not (each.hit or each.raised)][-_LAST_ERRORS:]:
        if Tag.LAUNCHER_END not in error.line.tags and (
            guess := matcher.guess_for(lines, error.at)
        ):
            error.guess, error.cause = guess, guess.rule.cause
    return Timeline(log, lines, errors)

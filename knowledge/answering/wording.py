"""Writes a diagnosis from the ranked errors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from knowledge.answering import fallbacks
from knowledge.answering.locating import node_of, rank_of, ranks_of
from knowledge.answering.quoting import Quoter
from knowledge.judging.errors import Error, Fate, Gravity
from knowledge.judging.matching import nearest_first
from knowledge.judging.recovery import ENDINGS
from knowledge.judging.standing import Candidate, Standing
from knowledge.model import Cause, Diagnosis, Evidence, Finding, Log, Redact, State, shortened
from knowledge.parsing.lines import Line
from knowledge.rulebook.expressions import captures, compiled
from knowledge.rulebook.rule import Rule
from knowledge.rulebook.template import render

_FINDINGS = 4
_RANKING = 20
_VALUE = 200
_HAPPEN_ONCE = (*ENDINGS, Cause.HOST_OOM, Cause.GPU_OOM, Cause.SHARED_MEMORY, Cause.NODE_FAILURE)
"""Two reports of one of these are the same event. Two missing files are not."""
_QUOTED_FACTS = ("reason", "slurm_state", "error_type", "exit_code", "exit_status", "signal")


class Writer:
    def __init__(self, evidence: Evidence, redact: Redact) -> None:
        self._evidence = evidence
        self._redact = redact

    def diagnosis(
        self, candidates: Sequence[Candidate], logs: Sequence[tuple[Log, Sequence[Line]]]
    ) -> Diagnosis:
        state = self._evidence.state
        live = [candidate for candidate in candidates if candidate.standing]
        if state is State.CANCELLED and (not live or live[0].standing < Standing.ENDING):
            live = []
        winner = live[0].error if live else None
        errors = [candidate.error for candidate in candidates]
        quoter = Quoter(self._redact)
        if winner:
            answer = self._answer(winner, errors, quoter)
        else:
            facts = {fact.name: self._value(fact.value) for fact in reversed(self._evidence.facts)}
            with_text = [log for log, lines in logs if any(line.body for line in lines)]
            gave_reason = "reason" in facts or any(log.from_platform for log in with_text)
            answer = self._filled(fallbacks.for_state(state, bool(with_text), gave_reason), facts)
        if data := [log for log, lines in logs if lines and lines[0].is_data]:
            answer = self._noting_not_a_log(answer, data[0], is_alone=len(logs) == 1)
        for error in _supporting(candidates, winner)[:5]:
            quoter.error(error)
        if answer.cause is Cause.UNKNOWN or (not winner and answer.cause is not Cause.NONE):
            quoter.facts(fact for fact in self._evidence.facts if fact.name in _QUOTED_FACTS)
            for log, lines in logs[:3]:
                if winner and winner.role == "symptom":
                    quoter.last_words(log, lines)
                quoter.last_lines(log, lines, 2 if winner and winner.raised else 5)
        return replace(
            answer,
            evidence=quoter.quotes,
            other_findings=self._findings(candidates, winner, answer),
            ranking=tuple(self._ranked(candidate) for candidate in candidates[:_RANKING]),
        )

    def _noting_not_a_log(self, answer: Diagnosis, data: Log, is_alone: bool) -> Diagnosis:
        """Finding no cause in a file that is not a log says nothing about the job."""
        state = self._evidence.state
        if answer.cause not in (Cause.NONE, Cause.UNKNOWN) or state not in (None, State.FAILED):
            return answer
        worded = self._filled(fallbacks.NOT_A_LOG, {"name": self._value(data.name)})
        if state is None and (answer.cause is Cause.NONE or (is_alone and not answer.rule)):
            return worded
        return replace(answer, explanation=f"{answer.explanation} {worded.explanation}")

    def _answer(self, error: Error, errors: Sequence[Error], quoter: Quoter) -> Diagnosis:
        values, sources = self._values(error)
        quoter.error_in_full(error, sources[:2])
        quoter.other_wordings(error)
        answer = self._filled(self._rule_for(error), values)
        ranks, is_all = ranks_of(error, errors)
        if len(ranks) > 1:
            count = f"{'' if is_all else 'At least '}{len(ranks):,}"
            explanation = f"{answer.explanation} {count} ranks reported this."
            answer = replace(answer, explanation=explanation)
        if error.role == "symptom" and error.cause is Cause.COLLECTIVE:
            return answer  # the rank that reports a timeout is seldom the one at fault
        nodes = {fact.value for fact in self._evidence.facts if fact.name == "node"}
        node = node_of(error) or (nodes.pop() if len(nodes) == 1 else None)
        return replace(answer, rank=rank_of(error), node=node and self._value(node))

    def _rule_for(self, error: Error) -> Rule:
        return (error.rule or fallbacks.for_error(error)).advised_for(self._evidence.platform)

    def _filled(self, rule: Rule, values: dict[str, str]) -> Diagnosis:
        steps = (render(step, values) for step in rule.fix)
        return Diagnosis(
            rule.cause,
            rule.title,
            render(rule.explanation, values) or f"{rule.title}.",
            tuple(filter(None, steps)),
            rule.id or None,
            rule.retry,
            rule.fix_by,
            action=rule.action,
        )

    def _values(self, error: Error) -> tuple[dict[str, str], list[int]]:
        """Returns the values for a rule's text, and the positions of the lines that gave them."""
        if not error.hit:
            values = fallbacks.values_of(error, self._redact)
            return {name: self._value(value) for name, value in values.items()}, []
        values = {fact.name: fact.value for fact in reversed(self._evidence.facts)}
        found: dict[str, str] = {}
        sources = []
        for expression in error.hit.rule.details:
            for at, text in self._texts_near(error):
                if match := compiled(expression).search(text):
                    found = self._safe(captures(match), text) | found
                    sources += [] if at is None else [at]
                    break
        own = self._safe(error.hit.values, error.line.text if error.lines else "")
        return {name: self._value(text) for name, text in (values | found | own).items()}, sources

    def _texts_near(self, error: Error) -> list[tuple[int | None, str]]:
        around = nearest_first(error.lines, error.at) if error.lines else []
        facts = [(None, fact.text) for fact in (error.hit.facts if error.hit else ())]
        return [*((at, error.lines[at].text) for at in around), *facts]

    def _safe(self, values: dict[str, str], line: str) -> dict[str, str]:
        """Checks each capture within its line, since it may be only a part of a secret."""
        safe = {}
        for name, value in values.items():
            at = line.find(value)
            context = line[max(at - 2000, 0) : at + len(value) + 2000]
            clean = self._redact(context) if at >= 0 else value
            is_safe = value in clean or self._redact(value) in clean
            safe[name] = value if is_safe else "[redacted]"
        return safe

    def _value(self, text: str) -> str:
        return shortened(" ".join(self._redact(text).split()), _VALUE)

    def _findings(
        self, candidates: Sequence[Candidate], winner: Error | None, answer: Diagnosis
    ) -> tuple[Finding, ...]:
        findings: dict[str, Finding] = {}
        errors = [candidate.error for candidate in candidates]
        for candidate in candidates:
            if len(findings) == _FINDINGS:
                break
            finding = self._finding(candidate.error, winner, errors)
            if finding and finding.title != answer.title:
                findings.setdefault(finding.title, finding)
        return tuple(findings.values())

    def _finding(
        self, error: Error, winner: Error | None, errors: Sequence[Error]
    ) -> Finding | None:
        if error is winner or error.role == "harmless" or error.gravity is Gravity.IGNORED:
            return None
        is_warning = error.role == "warning"
        if error.cause in (Cause.UNKNOWN, Cause.QUEUED) and not is_warning:
            return None
        is_past = error.fate is not Fate.FINAL or error.is_soft
        if not is_warning and is_past and (not error.is_exception or error.role == "symptom"):
            return None
        if winner and _adds_nothing(error, winner):
            return None
        worded = self._filled(self._rule_for(error), self._values(error)[0])
        if is_warning or (not is_past and error.role == "cause" and error.hit):
            return Finding(worded.cause, worded.title, worded.explanation, worded.fix, worded.rule)
        return Finding(
            worded.cause, worded.title, _how_it_relates(error, winner, errors), (), worded.rule
        )

    def _ranked(self, candidate: Candidate) -> str:
        error = candidate.error
        name = error.rule.id if error.rule else (error.raised and error.raised.type) or "no rule"
        place = f"{error.log.name}:{error.line.number or '?'}" if error.log else "facts"
        notes: list[str] = [
            error.role,
            error.weight,
            error.gravity,
            *([error.fate] if error.log else []),
        ]
        notes += [f"{len(error.repeats) + 1} times"] if error.repeats else []
        standing = candidate.standing.name.lower().replace("_", " ")
        return self._redact(f"{standing}: {name} ({error.cause}) at {place}; {', '.join(notes)}")


def _supporting(candidates: Sequence[Candidate], winner: Error | None) -> list[Error]:
    """Returns the runners-up, and the warnings that pointed at the same cause."""
    if not winner:
        return []
    others = [candidate for candidate in candidates if candidate.error is not winner]
    alike = [
        candidate.error
        for candidate in others
        if candidate.error.cause is winner.cause is not Cause.UNKNOWN
        and candidate.error.fate in (Fate.FINAL, Fate.STALE)
    ][:2]
    least = Standing.STALE_HINT if winner.cause is Cause.UNKNOWN else Standing.UNEXPLAINED_LINE
    return alike + [c.error for c in others if c.standing >= least and c.error not in alike]


def _adds_nothing(error: Error, winner: Error) -> bool:
    """Returns whether the error only repeats the cause, or is a consequence of it."""
    if error.role == "warning":
        is_repeat = error.cause is winner.cause is Cause.GPU_UNAVAILABLE
        return is_repeat or (error.cause is Cause.NETWORK and winner.cause is not Cause.NETWORK)
    if error.fate is not Fate.FINAL:
        return False
    if error.cause is winner.cause:
        return error.role == "symptom" or error.weight == "generic" or error.cause in _HAPPEN_ONCE
    if error.role == "symptom":
        return error.cause is not Cause.COLLECTIVE
    came_later = error.log is not winner.log or error.at > winner.at
    is_consequence = error.cause is Cause.CANCELLED or (
        error.is_exception and error.weight == "generic"
    )
    return came_later and is_consequence


def _how_it_relates(error: Error, winner: Error | None, errors: Sequence[Error]) -> str:
    if error.fate is Fate.EARLIER_RUN:
        return "This ended an earlier run in the same log."
    if error.fate is not Fate.FINAL or error.is_soft:
        return "The job carried on after this."
    if not winner:
        return "The log shows this, but the platform does not report a failure."
    if error.role != "symptom":
        return "The log also shows this."
    ranks, culprits = ranks_of(error, errors), ranks_of(winner, errors)
    others = len(ranks.known - culprits.known)
    count = f"{'' if ranks.is_all else 'at least '}{others:,}"
    where = f" on {count} other rank{'s' * (others > 1)}" if others else ""
    return f"This followed{where} from the same failure."

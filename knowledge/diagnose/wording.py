"""Writes a diagnosis from the ranked candidates."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from knowledge.diagnose import fallbacks
from knowledge.diagnose.advice import advise, shown
from knowledge.diagnose.blaming import Blaming
from knowledge.diagnose.candidates import Candidate, Tier
from knowledge.diagnose.causes import ENDINGS, FELT_BY_PEERS, SLIPS
from knowledge.diagnose.errors import Error, Severity
from knowledge.diagnose.lessons import Logs
from knowledge.diagnose.quoting import Quoter
from knowledge.diagnose.reasons import reasons
from knowledge.diagnose.running import Running
from knowledge.diagnose.runs import Run
from knowledge.diagnose.values import ErrorValues, Values
from knowledge.logs.lines import Line
from knowledge.logs.phrases import Tag
from knowledge.logs.progress import read_progress
from knowledge.model import Cause, Diagnosis, Evidence, Finding, Log, Redact, State
from knowledge.rulebook.conditions import Value
from knowledge.rulebook.rule import Rule, Rulebook

_FINDINGS = 4
_RANKING = 20
_HAPPEN_ONCE = (*ENDINGS, Cause.HOST_OOM, Cause.GPU_OOM, Cause.SHARED_MEMORY, Cause.NODE_FAILURE)
"""Two reports of one of these are the same event. Two missing files are not."""
_ROW = re.compile(r"\s+\w+\s*:|\[\d+\]:$|Root Cause \(")
_QUOTED_FACTS = ("reason", "slurm_state", "error_type", "exit_code", "exit_status", "signal")


class Writer:
    def __init__(self, evidence: Evidence, run: Run, rulebook: Rulebook, redact: Redact) -> None:
        self._evidence = evidence
        self._run = run
        self._logs = run.logs
        self._rulebook = rulebook
        self._redact = redact
        own = [lines for log, lines in self._logs if not log.from_platform]
        self._training = read_progress(own, rulebook.progress, lambda name: shown(name, redact))

    def diagnosis(self, candidates: Sequence[Candidate]) -> Diagnosis:
        least = Tier.ENDING if self._evidence.state is State.CANCELLED else Tier.BARE_FAILURE
        best = candidates[0] if candidates and candidates[0].tier >= least else None
        winner = best.error if best else None
        errors = [candidate.error for candidate in candidates]
        blaming = Blaming(self._logs, winner, errors, self._run.earlier_errors) if winner else None
        quoter = Quoter(self._redact)
        answer = self._answer(blaming, quoter) if blaming else self._from_the_state()
        if data := [log for log, lines in self._logs if lines and lines[0].is_data]:
            answer = self._noting_not_a_log(answer, data[0])
        values = partial(self._values, error=None)
        running = Running(self._evidence, self._training, self._rulebook, values, self._redact)
        of_errors, answer = answer, running.noted_in(answer)
        for error in _supporting(candidates, winner, names_a_rank=bool(answer.culprits)):
            quoter.error(error)
        if answer is not of_errors and self._evidence.state is State.RUNNING:
            for log, lines in [each for each in self._logs if not each[0].from_platform][:2]:
                quoter.last_lines(log, lines, 2)
        elif _needs_last_lines(answer, winner):
            quoter.facts(fact for fact in self._evidence.facts if fact.name in _QUOTED_FACTS)
            for log, lines in _starting_with(winner, self._logs)[:3]:
                if winner and winner.is_only_an_ending:
                    quoter.last_words(log, lines, 3)
                else:
                    quoter.last_lines(log, lines, 2 if winner and winner.raised else 5)
        findings: dict[str, Finding] = {}
        for finding in self._findings(candidates, best, blaming):
            if finding.title != answer.title:
                findings.setdefault(finding.title, finding)
            if len(findings) == _FINDINGS:
                break
        return replace(
            answer,
            evidence=quoter.quotes,
            progress=self._training.progress,
            how_far=self._training.how_far(answer.cause, self._evidence.state),
            stopped_at=self._training.stopped_at,
            restarts=self._run.restarts,
            other_findings=tuple(findings.values()),
            ranking=tuple(
                map(self._redact, reasons(candidates[:_RANKING], best, answer.title, self._run))
            ),
        )

    def _from_the_state(self) -> Diagnosis:
        with_text = [log for log, lines in self._logs if any(line.body for line in lines)]
        gave_reason = any(fact.name == "reason" for fact in self._evidence.facts)
        gave_reason |= any(log.from_platform for log in with_text)
        rule = fallbacks.for_state(self._evidence.state, bool(with_text), gave_reason)
        return advise(rule, self._values(rule, None), self._redact)

    def _noting_not_a_log(self, answer: Diagnosis, data: Log) -> Diagnosis:
        """Finding no cause in a file that is not a log says nothing about the job."""
        state = self._evidence.state
        is_alone = all(lines[0].is_data for _, lines in self._logs if lines)
        if answer.cause not in (Cause.NONE, Cause.UNKNOWN) or state not in (None, State.FAILED):
            return answer
        worded = advise(fallbacks.NOT_A_LOG, {"name": Value(data.name)}.get, self._redact)
        if state is None and is_alone and (answer.cause is Cause.NONE or not answer.rule):
            return worded
        return replace(answer, explanation=f"{answer.explanation} {worded.explanation}")

    def _answer(self, blaming: Blaming, quoter: Quoter) -> Diagnosis:
        error = blaming.error
        rule = fallbacks.for_error(error)
        values = self._values(rule, error, blaming.values)
        answer = advise(rule, values, self._redact)
        if answer.cause is Cause.TIME_LIMIT and (needed := values("hours_needed")):
            answer = replace(answer, hours_needed=float(needed.text))
        if library := values("library"):
            answer = replace(answer, library=shown(library, self._redact))
        quoter.error_in_full(error, values.sources[:2])
        for log, line in blaming.lines:
            quoter.line(log, line)
        nodes = {fact.value for fact in self._evidence.facts if fact.name == "node"}
        node = nodes.pop() if len(nodes) == 1 else None
        answer = blaming.named_in(answer, node, lambda text: shown(Value(text), self._redact))
        if not (answer.culprits and error.is_timeout):
            quoter.other_wordings(error)
        return answer

    def _values(
        self, rule: Rule, error: Error | None, of_ranks: Mapping[str, str] | None = None
    ) -> Values:
        own, hit = ErrorValues((), -1), error and (error.hit or error.guess)
        if error:
            own = ErrorValues(
                error.lines, error.at, error.raised, error.chain, hit.values if hit else {}
            )
        logs = [lines for _, lines in _starting_with(error, sorted(self._logs, key=_name))]
        facts = hit.facts if hit else ()
        of_run = {**self._training.values, **(of_ranks or {})}
        return Values(own, rule, facts, self._evidence, self._rulebook.clues_for, of_run, logs)

    def _findings(
        self, candidates: Sequence[Candidate], best: Candidate | None, blaming: Blaming | None
    ) -> Iterator[Finding]:
        for candidate in candidates:
            error = candidate.error
            if candidate is best or not _is_worth_telling(candidate, best):
                continue
            if candidate.is_teardown and not best:
                late = self._finding(error)
                yield replace(late, title=f"After the work was done: {late.title}")
            elif error.role == "warning" or _needs_fixing(candidate, best):
                yield self._finding(error)
            else:
                yield self._finding(error, _how_it_relates(candidate, blaming))
        crashes = [each for each in self._run.earlier_errors if each.is_fatal and each.is_known]
        for error in [each for each in crashes if each.role == "cause"][-1:]:
            old = self._finding(error)
            what = f"This ended an earlier run of the job. {old.explanation}"
            yield replace(old, explanation=what, fix=())

    def _finding(self, error: Error, instead_of_advice: str = "") -> Finding:
        rule = fallbacks.for_error(error)
        worded = advise(rule, self._values(rule, error), self._redact)
        explanation = instead_of_advice or worded.explanation
        steps = () if instead_of_advice else worded.fix
        return Finding(worded.cause, worded.title, explanation, steps, worded.rule)


def _name(log: tuple[Log, Sequence[Line]]) -> str:
    return log[0].name


def _starting_with(error: Error | None, logs: Logs) -> Logs:
    return sorted(logs, key=lambda each: not (error and each[0] is error.log))


def _needs_last_lines(answer: Diagnosis, winner: Error | None) -> bool:
    if winner and winner.is_death and answer.culprits:
        return False  # the log ends with the victims' errors
    return answer.cause is Cause.UNKNOWN or (not winner and answer.cause is not Cause.NONE)


def _supporting(
    candidates: Sequence[Candidate], winner: Error | None, names_a_rank: bool
) -> list[Error]:
    """Returns the runners-up, and the warnings that pointed at the same cause."""
    if not winner:
        return []
    others = [each for each in candidates if each.error is not winner and not each.is_recovered]
    if names_a_rank:  # what its victims printed adds nothing
        others = [c for c in others if c.error.is_death or c.error.is_plain_cause]
    if not winner.is_known:  # any error may help, but a launcher's table says nothing more
        rows = (c for c in others if c.error.lines and _ROW.match(c.error.line.body))
        unhelpful = {each for each in rows if not each.error.is_death}
        return [each.error for each in others if each.tier and each not in unhelpful][:4]
    alike = [each for each in others if each.error.cause is winner.cause][:2]
    rivals = [each for each in others if each.tier >= Tier.SYMPTOM and each not in alike][:2]
    return [each.error for each in (*alike, *rivals)]


def _is_worth_telling(candidate: Candidate, best: Candidate | None) -> bool:
    """Returns False for an error that only repeats the cause, follows from it, or did no harm."""
    error, winner = candidate.error, best.error if best else None
    if error.rule and error.rule.only_at_end and (winner or candidate.is_recovered):
        return False  # it suggests a hang, but the job failed or went on
    if error.role == "warning":
        is_repeat = winner and error.cause is winner.cause is Cause.GPU_UNAVAILABLE
        is_noise = winner and error.cause is Cause.NETWORK and winner.cause is not Cause.NETWORK
        return not (is_repeat or is_noise)
    if error.severity is Severity.IGNORED or error.cause in (Cause.UNKNOWN, Cause.QUEUED):
        return False
    if error.is_housekeeping and error.raised:
        return False
    if _may_explain(candidate, best):
        return True
    if candidate.is_recovered or error.is_soft or (winner and candidate.tier <= Tier.HINT):
        return error.is_exception and error.role == "cause"
    if not (best and winner):
        if candidate.is_teardown:
            return error.cause not in ENDINGS
        return candidate.output_after == 0 or error.is_exception or error.is_recorded
    if error.role == "cause" and error.cause in FELT_BY_PEERS and best.comes_before(candidate):
        return False
    if error.cause is winner.cause:
        return (
            error.role == "cause" and error.weight != "generic" and error.cause not in _HAPPEN_ONCE
        )
    if error.role == "symptom":
        return error.cause is Cause.COLLECTIVE
    is_effect = error.cause in (Cause.CANCELLED, Cause.NOT_FOUND) or (
        error.is_exception and error.weight == "generic"
    )
    return not is_effect or candidate.comes_before(best)


def _needs_fixing(candidate: Candidate, best: Candidate | None) -> bool:
    is_serious = candidate.tier >= Tier.ERROR and bool(candidate.error.hit)
    return is_serious or _may_explain(candidate, best)


def _may_explain(candidate: Candidate, best: Candidate | None) -> bool:
    """Returns whether the job's set-up slipped, and the job then failed for lack of something."""
    is_slip = candidate.tier is Tier.HINT and candidate.error.has(Tag.HOUSEKEEPING)
    return is_slip and best is not None and best.error.cause in SLIPS


def _how_it_relates(candidate: Candidate, blaming: Blaming | None) -> str:
    error = candidate.error
    if candidate.is_recovered or error.is_soft or candidate.tier is Tier.HINT:
        return "The job carried on after this."
    if not blaming:
        return "The log shows this, but no sign that it ended the job."
    if error.role != "symptom":
        return "The log also shows this."
    others = blaming.other_ranks(error)
    return f"This followed{others and f' on {others}'} from the same failure."

"""Chooses the error that ended a run: by its tier, then by how much it says, then the first."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from knowledge.diagnose.candidates import CLOSE, Candidate, Tier, oldest_first
from knowledge.diagnose.causes import ENDINGS, FELT_BY_PEERS, HANGS_A_JOB, LEADS_TO, SLIPS, WAITS
from knowledge.diagnose.errors import Error, Severity
from knowledge.diagnose.launchers import is_stopped_task
from knowledge.logs import exceptions
from knowledge.logs.phrases import Tag
from knowledge.model import Cause, Evidence, State


def ranked(candidates: Sequence[Candidate], evidence: Evidence) -> list[Candidate]:
    """Returns the candidates with their tiers, the cause first. All may be ruled out."""
    job = _Job(candidates, evidence)
    for each in candidates:
        each.tier, each.reason = job.tier_of(each)
    equals = groupby(sorted(candidates, key=_priority, reverse=True), _priority)
    order = [each for _, group in equals for each in oldest_first([*group])]
    for each in order[1:]:
        if order[0].tier and _led_to(each, order[0]):
            each.tier, each.reason = order[0].tier, "it led to the next error"
            return [each, *(other for other in order if other is not each)]
    return order


def _priority(candidate: Candidate) -> tuple[int, ...]:
    error, tier = candidate.error, candidate.tier
    strength = error.hit.strength if error.hit else ()
    if tier is Tier.SYMPTOM:
        # A hint at a cause beats a death or a timeout, which beat what the peers notice of them.
        is_hint = error.cause not in (*FELT_BY_PEERS, *ENDINGS, Cause.UNKNOWN)
        return tier, is_hint, error.is_timeout or not error.is_known, bool(error.lines)
    if tier is Tier.FAULT and error.is_fatal:  # the first crash counts, not the best known one
        is_whole = not (error.raised and error.raised.is_torn)
        return tier, True, error.is_known, not error.may_be_an_effect, is_whole
    if tier in (Tier.FAULT, Tier.ERROR):
        is_traced = error.is_exception and bool(error.hit or error.chain[0].frames)
        return tier, False, is_traced, *strength[: 2 if is_traced else None]
    is_platforms_word = tier > Tier.HINT and error.is_recorded
    return tier, is_platforms_word, error.cause is not Cause.CANCELLED, *strength


class _Job:
    def __init__(self, candidates: Sequence[Candidate], evidence: Evidence) -> None:
        restarts = any(fact.value == "CrashLoopBackOff" for fact in evidence.facts)
        state = evidence.state
        self._state = State.FAILED if restarts and state is State.RUNNING else state
        live = [each for each in candidates if not each.is_recovered]
        self._endings = [c for c in live if c.error.cause in ENDINGS and c.error.is_plain_cause]
        grave = (each for each in live if each.error.is_grave and not each.was_side_work)
        self._failures = [each for each in grave if not (each.is_long_ago or each.is_teardown)]
        errors = [each.error for each in self._failures]
        self._has_real_error = any(e.is_known or e.is_fatal or e.is_death for e in errors)
        exits = (e for e in errors if e.has(Tag.LAUNCHER_END) and not e.is_known)
        self._has_failed_task = not all(is_stopped_task(e.lines, e.at) for e in exits)
        is_seen_to_end = any(each.is_fatal or each.role == "symptom" for each in errors)
        self._has_crashed = state is State.FAILED or is_seen_to_end
        self._failed = self._has_crashed or not all(each.saw_start_up for each in self._failures)

    def tier_of(self, candidate: Candidate) -> tuple[Tier, str]:
        """This is the order of priority. The text is the reason that `explain --why` gives."""
        error = candidate.error
        if error.role == "warning" or error.severity is Severity.IGNORED:
            return Tier.RULED_OUT, "it does not end a job"
        if candidate.is_recovered:
            return Tier.RULED_OUT, "the job went on after it"
        if not self._fits_the_state(error):
            return Tier.RULED_OUT, "it does not fit the job's state"
        if error.cause is Cause.QUEUED:
            return Tier.HINT, "it says why the job waits"
        if doubt := self._doubt(candidate):
            is_near = candidate.output_after <= CLOSE or not error.is_soft
            is_hint = self._failed and error.is_known and is_near
            return Tier.HINT if is_hint else Tier.RULED_OUT, doubt
        if error.role == "cause" and error.is_verdict:
            return Tier.VERDICT, "the platform or the node recorded it"
        if error.role == "cause" and error.cause in ENDINGS:
            return Tier.ENDING, "it stopped the job from outside"
        was_stopped = any(ending.comes_before(candidate) for ending in self._endings)
        if not was_stopped and self._had_doomed(candidate):
            return Tier.FAULT, "it had already doomed the job when the job was stopped"
        if error.role == "symptom" or not error.is_known:
            return self._tier_of_symptom(candidate)
        if was_stopped:
            return Tier.ERROR, "it came after the job was told to stop"
        if error.is_fatal:
            return Tier.FAULT, "it ended a process"
        if error.is_recorded and error.weight != "generic":
            return Tier.FAULT, "the platform reported it"
        return Tier.ERROR, "it is an error with no progress after it"

    def _fits_the_state(self, error: Error) -> bool:
        is_wait = error.cause in WAITS
        if self._state is State.SUCCEEDED:
            is_wait |= error.has(Tag.WAITING)
            return error.is_recorded and error.role == "cause" and bool(error.hit) and not is_wait
        if self._state is State.RUNNING:
            is_stuck = is_wait or (error.cause is Cause.HOST_OOM and bool(error.repeats))
            return bool(error.hit) and (error.is_recorded or is_stuck)
        may_wait = self._state is State.PENDING or (self._state is None and not self._failed)
        return may_wait or error.cause is not Cause.QUEUED

    def _doubt(self, candidate: Candidate) -> str:
        """Returns why the job may well have lived with this error, if there is a reason."""
        error = candidate.error
        if error.is_recorded and error.hit and self._state is not State.RUNNING:
            return ""
        if error.is_soft and not _is_last_word(candidate):
            return "it was only a warning, or was retried"
        if candidate.is_long_ago:
            return "the job printed much more after it"
        program_ran = candidate.count_after(Tag.PYTHON, Tag.START_UP, Tag.PROGRESS)
        if error.is_housekeeping and (program_ran or self._has_real_error):
            return "it is a slip in the job's script, which went on all the same"
        went_on = candidate.saw_start_up or (program_ran and error.has(Tag.TOOL))
        if went_on and not self._has_crashed:
            return "the program went on starting up, and nothing shows that it crashed"
        is_slight = error.weight == "generic" and error.cause is not Cause.NUMERICAL
        is_late = candidate.is_teardown or (is_slight and candidate.ends_well)
        is_late |= candidate.was_side_work
        return "the work was over" if is_late and not self._failed else ""

    def _had_doomed(self, candidate: Candidate) -> bool:
        """Returns whether a job that was cancelled or ran out of time was lost at this error."""
        error = candidate.error
        if not (self._endings or self._state is State.CANCELLED) or not error.lines:
            return False
        if error.role == "symptom":
            return error.cause is Cause.COLLECTIVE and error.is_timeout
        if error.rule and error.rule.only_at_end:
            return error.weight != "generic"
        if error.is_fatal or error.cause is Cause.NUMERICAL:
            return True
        if candidate.output_after > CLOSE or error.cause in (*SLIPS, Cause.UNKNOWN):
            return False
        # Whoever cancels a job has usually seen its error, but a time limit comes anyway.
        was_seen = all(each.error.cause is Cause.CANCELLED for each in self._endings)
        was_raised = any(raised.frames for raised in error.chain)
        return was_seen or was_raised or candidate.persists or error.cause in HANGS_A_JOB

    def _tier_of_symptom(self, candidate: Candidate) -> tuple[Tier, str]:
        error = candidate.error
        if self._has_failed_task and error.lines and is_stopped_task(error.lines, error.at):
            return Tier.RULED_OUT, "the launcher sent that signal, after another task had failed"
        before = (each.error for each in self._failures if each.comes_before(candidate))
        own = (e for e in before if e.cause not in ENDINGS and not e.has(Tag.STOP_SIGNAL))
        if error.cause in ENDINGS and any(own):
            return Tier.BARE_FAILURE, "the job's other processes were stopped after a failure"
        if error.is_known and (error.hit or self._failed or candidate.output_after <= 3):
            return Tier.SYMPTOM, "it usually follows from another error"
        if error.role == "cause" or error.is_death:
            return Tier.SYMPTOM, "it ended a process, but does not say why"
        if self._failed or candidate.output_after <= 3:
            return Tier.BARE_FAILURE, "it shows only that something failed"
        return Tier.RULED_OUT, "it only sounds like an error, and the job printed more after it"


def _is_last_word(candidate: Candidate) -> bool:
    """Returns whether a warning counts as the failure, since it persists or ends the log."""
    error = candidate.error
    if not error.hit or error.cause in WAITS:
        return bool(error.hit)
    is_final = candidate.persists or error.severity is Severity.WARNING
    if error.cause is Cause.NUMERICAL:
        return is_final
    rest = sum(bool(line.body) for line in error.lines[error.end + 1 : error.end + 40])
    is_plain = error.weight != "generic" or candidate.persists or len(error.lines) <= 3
    return is_final and is_plain and rest < 3 and not candidate.ends_well


def _led_to(candidate: Candidate, best: Candidate) -> bool:
    """Fallbacks mislead: the best candidate may be only what became of an error just before it."""
    error, effect, count = candidate.error, best.error, candidate.timeline.count
    if candidate.is_recovered or error.severity is Severity.IGNORED or not error.is_known:
        return False
    is_deeper = error.cause in LEADS_TO.get(effect.cause, ()) and error.role != "symptom"
    if not effect.lines:
        return is_deeper and error.is_recorded and effect.weight != "decisive"
    if not (error.hit and candidate.comes_before(best)):
        return False
    if effect.cause is Cause.NOT_FOUND and count(Tag.LAUNCHER_END, error.end, effect.start):
        return candidate.tier >= Tier.SYMPTOM  # it ended the step that was to write the file
    is_near = candidate.output_after <= CLOSE or effect.cause is Cause.GPU_UNAVAILABLE
    if not is_near or (effect.raised and effect.raised.name in exceptions.TYPOS):
        return False
    if error.is_exception and error.role == "cause":
        return is_deeper or (error.weight != "generic" and effect.weight == "generic")
    is_sure = not error.is_soft and error.weight != "generic" and effect.weight == "generic"
    return is_deeper and (is_sure or error.has(Tag.GRAVE))

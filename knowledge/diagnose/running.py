"""Words the trouble that shows while a job runs: a hang, a NaN loss, a slowdown or too little time.

A log alone can show only the NaN. The rest comes from the watcher, as the fact `health`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from knowledge.diagnose.advice import advise
from knowledge.diagnose.successes import NAN_IS_NO_ERROR
from knowledge.logs.progress import Training
from knowledge.model import Cause, Diagnosis, Evidence, Health, Redact, State
from knowledge.rulebook.conditions import Lookup
from knowledge.rulebook.rule import Rule, Rulebook
from knowledge.rulebook.template import render

_NAN_RULE = "loss-is-nan"
_NO_STEP = ("No step for {time_stalled}", "It has been stuck at {stalled_at} for {time_stalled}")
_NO_OUTPUT = ("Silent for {time_stalled}", "It has printed nothing for {time_stalled}")
_CIRCUMSTANCES = (
    "[[ while holding {gpus_held}]].[[ Before that it moved on at least once every {usual_gap}.]]"
    "[[ Since then it has printed only {printed_since}.]]"
    "[[ It has used almost no CPU time for {time_idle}.]]"
)
_RESUME = "[[, and resume from `{last_checkpoint}`]]"
_TAKE_STACKS = (
    "To find where it is stuck, run this as the job's owner before you cancel it, and paste the"
    " output here: `{}`"
)
HUNG = Rule(
    "job-hung",
    "It may be hung",
    cause=Cause.UNKNOWN,
    explanation="Its log names no cause that I know.",
    fix=(f"If it is stuck, cancel it to free its GPUs{_RESUME}. More time will not help.",),
    fix_by="user",
)
SLOWED = Rule(
    "job-slowed",
    "Training is {times_slower} times slower than it was",
    cause=Cause.UNKNOWN,
    explanation=(
        "It has slowed down from {speed_before} to {speed}[[ at about {slow_since}]], and has"
        " stayed slow.[[ At this pace it needs {time_needed} more.]][[ Its time limit is in"
        " {time_left}.]]"
    ),
    fix=(
        "One slow rank holds back all the others, so look for a throttled or shared GPU in"
        " `nvidia-smi` on each node.",
        "Check for swapping and slow storage.",
        "If its work became heavier on purpose, there is nothing to fix.",
    ),
    fix_by="user",
)
LATE = Rule(
    "job-short-of-time",
    "At this speed it will not finish in time",
    cause=Cause.TIME_LIMIT,
    explanation="At {speed} it needs {time_needed} more, and its time limit is in {time_left}.",
    fix=(
        "Make sure that it saves a checkpoint before then, so that another job can continue.",
        "Or have its time limit raised while it runs, which may take an administrator.",
    ),
    fix_by="user",
)
_QUIET = (
    "It has printed nothing for {time_stalled}. I cannot tell whether it is stuck, since it may"
    " buffer its output or log elsewhere."
)
_HAD_HUNG = "It had been hung[[ since {reached}]] for {time_stalled}. More time will not help."


def as_if_stopped(evidence: Evidence) -> Evidence:
    """An error that a stalled log ends with is the cause, though the platform says all is well."""
    is_stalled = _fact(evidence, "health") in (Health.HUNG, Health.QUIET)
    is_running = evidence.state is State.RUNNING
    return replace(evidence, state=None) if is_stalled and is_running else evidence


class Running:
    def __init__(
        self,
        evidence: Evidence,
        training: Training,
        rulebook: Rulebook,
        values: Callable[[Rule], Lookup],
        redact: Redact,
    ) -> None:
        self._evidence, self._training, self._rulebook = evidence, training, rulebook
        self._values, self._redact = values, redact
        self._health = _fact(evidence, "health")

    def noted_in(self, answer: Diagnosis) -> Diagnosis:
        state, health = self._evidence.state, self._health
        if state is State.CANCELLED and health == Health.HUNG:
            if answer.cause is Cause.CANCELLED:
                who = self._filled("The job was cancelled[[ by {cancelled_by}]].")
                answer = replace(answer, title="Cancelled after it hung", explanation=who)
            return self._adding(answer, _HAD_HUNG)
        if state is State.SUCCEEDED and answer.cause is Cause.NONE:
            nan = self._nan() if self._training.has_ended_on_nan else None
            return self._adding(nan, NAN_IS_NO_ERROR) if nan else answer
        if state is not State.RUNNING:
            return answer
        is_nan = self._training.has_lasting_nan or health == Health.NAN
        if answer.cause in (Cause.NONE, Cause.UNKNOWN) and is_nan and (nan := self._nan()):
            answer = nan
        is_known = answer.cause not in (Cause.NONE, Cause.UNKNOWN, Cause.QUEUED)
        if health == Health.HUNG or (health == Health.QUIET and is_known):
            return self._stalled(answer if is_known else None)
        if health == Health.QUIET:
            calm = Diagnosis(Cause.NONE, "No sign of failure", "It is still running.")
            return self._adding(calm, _QUIET)
        if not is_known and health in (Health.SLOWED, Health.LATE):
            return self._worded(SLOWED if health == Health.SLOWED else LATE)
        return answer

    def _nan(self) -> Diagnosis | None:
        rule = next((rule for rule in self._rulebook.rules if rule.id == _NAN_RULE), None)
        return advise(rule, self._values(rule), self._redact) if rule else None

    def _stalled(self, known: Diagnosis | None) -> Diagnosis:
        title, stall = _NO_STEP if _fact(self._evidence, "stalled_at") else _NO_OUTPUT
        title, stall = self._filled(title), self._filled(stall + _CIRCUMSTANCES)
        if known:
            title = f"{known.title}, and {title[0].lower()}{title[1:]}"
            return replace(known, title=title, explanation=f"{known.explanation} {stall}")
        # The command is longer than a rule's values may be.
        command = _fact(self._evidence, "stacks_command") or "py-spy dump --pid PID"
        hung = self._worded(HUNG)
        return replace(
            hung,
            title=f"{title}, and may be hung",
            explanation=f"{stall} {hung.explanation}",
            fix=(_TAKE_STACKS.format(self._redact(command)), *hung.fix),
        )

    def _worded(self, rule: Rule) -> Diagnosis:
        worded = advise(rule, self._values(rule), self._redact)
        return replace(worded, title=self._filled(rule.title))

    def _adding(self, answer: Diagnosis, sentences: str) -> Diagnosis:
        return replace(answer, explanation=f"{answer.explanation} {self._filled(sentences)}")

    def _filled(self, text: str) -> str:
        values = self._values(HUNG)
        return self._redact(render(text, lambda name: (each := values(name)) and each.text))


def _fact(evidence: Evidence, name: str) -> str | None:
    return next((fact.value for fact in evidence.facts if fact.name == name), None)

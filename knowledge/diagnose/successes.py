"""Decides whether a job that the platform calls a success really failed.

Healthy jobs print tracebacks too, so an error counts only if it cut the job's main work short.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from knowledge.diagnose.candidates import CLOSE, Candidate, Tier
from knowledge.diagnose.causes import ENDINGS, VERDICTS, WAITS
from knowledge.diagnose.errors import Error
from knowledge.diagnose.restarts import STEPS
from knowledge.diagnose.runs import Run
from knowledge.logs import phrases
from knowledge.logs.phrases import Tag
from knowledge.logs.progress import Training, read_progress
from knowledge.logs.progress.marks import Format
from knowledge.model import Cause, Diagnosis

_EXIT_CODE_WAS_LOST = (
    "The platform recorded a success because the job's script still exited with 0. That happens"
    " after `| tee` without `set -o pipefail`, after `|| true`, or when another command follows."
)
NAN_IS_NO_ERROR = "The platform recorded a success only because a NaN does not stop the program."
_STRIKE_WHILE_WORKING = (Cause.GPU_OOM, *VERDICTS)
_ALL_OF_TRAINING = r"(?i)(^|_)(train(ing)?|fit)($|_(?!.*(step|batch|iter)))"


def hides_a_failure(ranked: Sequence[Candidate], run: Run, formats: Sequence[Format]) -> bool:
    """`ranked` holds the run's candidates as they stand for a log whose job's state is unknown."""
    attempt = max((log.attempt for log, _ in run.logs), default=0)
    live = [each for each in ranked if each.tier > Tier.RULED_OUT and each.error.lines]
    live = [each for each in live if each.timeline.log.attempt in (0, attempt)]
    if not live or live[0].error.cause in WAITS or _was_stopped_on_purpose(live[0].error):
        return False
    training = read_progress([lines for log, lines in run.logs if not log.from_platform], formats)
    if training.sweep:
        return False
    if any(_is_a_lasting_nan(each, training) for each in live):
        return True
    crashes = [each for each in live if _is_a_crash(each.error)]
    if not crashes:
        return False
    if not training.has_more_to_do and all(_was_handled(each.error) for each in crashes):
        return False
    crash = min(crashes, key=lambda each: each.error.start)
    if _is_a_side_step(crash.error):
        return False
    if _ended_needed_work(crash):
        return True
    if training.follows_a_whole_run or _came_after_the_work(crash, run, formats):
        return False
    return _cut_short(crash, training, live[0].error.cause)


def with_the_reason(diagnosis: Diagnosis, cause: Error) -> Diagnosis:
    """Adds why the platform's record is misleading."""
    ran_on = cause.cause is Cause.NUMERICAL and not cause.is_exception
    reason = NAN_IS_NO_ERROR if ran_on else _EXIT_CODE_WAS_LOST
    return replace(diagnosis, explanation=f"{diagnosis.explanation} {reason}")


def _was_stopped_on_purpose(error: Error) -> bool:
    """A script may stop its own program, as with `timeout`, and leave the rest to the next job."""
    return error.cause in ENDINGS or bool(re.search(phrases.PLANNED_STOP, error.line.body))


def _is_a_lasting_nan(candidate: Candidate, training: Training) -> bool:
    error = candidate.error
    if error.cause is not Cause.NUMERICAL or error.is_exception or not error.repeats:
        return False
    # Transformers prints a NaN loss as 0.
    return training.has_ended_on_nan or training.loss == 0


def _is_a_crash(error: Error) -> bool:
    if error.is_housekeeping or error.is_soft or error.cause in ENDINGS:
        return False
    is_end = error.is_fatal or error.has(Tag.CRASH) or error.has(Tag.LAUNCHER_END)
    return is_end or (error.is_exception and _is_in_training(error))


def _was_handled(error: Error) -> bool:
    """Returns whether the job's code caught it at a place from which the work could go on."""
    if not error.was_caught:
        return False
    frames = error.chain[-1].frames
    return not any(re.search(_ALL_OF_TRAINING, frame.function or "") for frame in frames[1:])


def _ended_needed_work(crash: Candidate) -> bool:
    """Training that finished makes up for neither a later program's training nor a failed save."""
    error = crash.error
    is_needed = _is_in_training(error) or _is_in(phrases.SAVING_CODE, error)
    is_needed |= bool(re.search(phrases.LATER_TRAINING, PurePath(error.script).stem))
    had_trained = crash.timeline.count(Tag.PROGRESS, 0, error.start) >= STEPS
    went_on = crash.timeline.count(Tag.PROGRESS, error.end + 1) >= STEPS
    return error.is_fatal and is_needed and had_trained and not went_on


def _came_after_the_work(crash: Candidate, run: Run, formats: Sequence[Format]) -> bool:
    """Scripts say that all is done after a crash too, so only what came before it counts."""
    timeline, start = crash.timeline, crash.error.start
    last_step = max((at for at in timeline.positions(Tag.FINITE_LOSS) if at < start), default=0)
    if timeline.count(Tag.COMPLETED, last_step, start) or timeline.count(Tag.RESULT, last_step):
        return True
    before = [
        each.timeline.lines[each.start : start if each.timeline is timeline else None]
        for each in run.outputs
        if not each.timeline.log.from_platform
    ]
    return read_progress(before, formats).has_finished


def _cut_short(crash: Candidate, training: Training, cause: Cause) -> bool:
    error, count = crash.error, crash.timeline.count
    # Buffered steps may follow a crash, but then the training does not come to an end.
    came_to_an_end = not training.has_more_to_do or count(Tag.COMPLETED, error.end + 1)
    if came_to_an_end and count(Tag.PROGRESS, error.end + 1) >= STEPS:
        return False
    if training.has_more_to_do:
        return True
    if training.has_finished and training.position:
        return False
    if training.position:  # nothing says how many steps there were to be
        return cause in _STRIKE_WHILE_WORKING or _is_in_training(error)
    # A script may kill a helper of its own, but a launcher reports only the job's tasks.
    is_a_task = error.has(Tag.CRASH) and error.has(Tag.LAUNCHER_END)
    is_the_program = error.is_fatal or is_a_task or cause in _STRIKE_WHILE_WORKING
    return is_the_program and _output_after_the_last_error(crash) <= CLOSE


def _output_after_the_last_error(crash: Candidate) -> int:
    timeline = crash.timeline
    last = max(error.end for error in timeline.errors if error.is_grave or error is crash.error)
    return timeline.count(Tag.ORDINARY, last + 1)


def _is_in_training(error: Error) -> bool:
    return _is_in(phrases.TRAINING_CODE, error)


def _is_in(functions: str, error: Error) -> bool:
    frames = (frame for raised in error.chain for frame in raised.frames)
    return any(re.search(functions, frame.function or "") for frame in frames)


def _is_a_side_step(error: Error) -> bool:
    if _is_in(f"^{phrases.TEARDOWN_CODE}$", error):
        return True
    if error.is_death and re.search(phrases.HELPERS, error.line.body):
        return True
    name = PurePath(error.script).stem
    return bool(re.search(phrases.OPTIONAL_SCRIPTS, name)) and not _is_in_training(error)

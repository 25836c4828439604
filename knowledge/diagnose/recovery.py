"""Decides whether a run went on from an error."""

from __future__ import annotations

import re

from knowledge.diagnose.causes import ENDINGS, WAITS
from knowledge.diagnose.errors import Error
from knowledge.diagnose.restarts import MANY_STEPS
from knowledge.diagnose.timeline import Timeline
from knowledge.logs.phrases import SAYS_NOTHING, Tag
from knowledge.model import Cause

_NOISE_LINES = 300


def is_recovered(error: Error, timeline: Timeline) -> bool:
    if _wait_is_over(error, timeline):
        return True
    if error.rule and error.rule.only_at_end:
        return not _ends_the_log(error, timeline)
    is_final = error.is_fatal or (error.cause in ENDINGS and error.weight == "decisive")
    if is_final or Tag.LAUNCHER_END in error.line.tags:
        return False  # only a new run gets past these
    start = error.end + 1
    if error.cause is Cause.NUMERICAL and not error.is_exception:
        return _loss_is_finite_again(error, timeline)
    if timeline.count(Tag.PROGRESS, start) >= MANY_STEPS:
        return True
    if error.cause is Cause.BAD_DATA and error.weight == "decisive":
        return False  # a trainer that had no data still prints its summary and saves the model
    steps = timeline.count(Tag.PROGRESS, start, rank=error.line.rank)
    if steps and timeline.count(Tag.COMPLETED, timeline.first(Tag.PROGRESS, start)):
        return True
    # The graver an error is, the more likely it is that a few late lines only trail behind it.
    is_verdict = error.weight == "decisive" and not error.is_exception and error.cause not in WAITS
    fails_later = timeline.count(Tag.FAILURE, start, rank=error.rank)
    return steps >= (1 if error.is_soft else 5 if is_verdict else 3 if fails_later else 1)


def _ends_the_log(error: Error, timeline: Timeline) -> bool:
    """Only more of the same, start-up noise and the scheduler's last words may follow a hang."""
    rest = range(error.end + 1, len(timeline.lines))
    later = ((timeline.error_at.get(at), timeline.lines[at]) for at in rest[:_NOISE_LINES])
    return len(rest) <= _NOISE_LINES and all(
        (other and (other.rule is error.rule or other.cause in ENDINGS))
        or re.search(SAYS_NOTHING, line.body)
        for other, line in later
    )


def _wait_is_over(error: Error, timeline: Timeline) -> bool:
    line = error.line
    # Events are listed in any order, and a job that succeeded got past all of them.
    if Tag.EVENT in line.tags and timeline.positions(Tag.SUCCEEDED):
        return error.cause is not Cause.HOST_OOM
    if error.cause not in WAITS and Tag.WAITING not in line.tags:
        return False
    awaits_a_node = error.cause in WAITS or "FailedScheduling" in line.body
    signs = (Tag.STARTED, Tag.PLACED) if awaits_a_node else (Tag.STARTED,)
    starts = (at for sign in signs for at in timeline.positions(sign))
    speakers = {timeline.lines[at].speaker for at in starts if at > error.at}
    return bool(speakers & {"", line.speaker} if line.speaker else speakers)


def _loss_is_finite_again(error: Error, timeline: Timeline) -> bool:
    start = error.end + 1
    if any("Best trial" in timeline.lines[at].body for at in timeline.positions(Tag.RESULT)):
        return True  # a search expects some trials to diverge
    if error.weight == "decisive":  # steps that are skipped still have a finite loss
        return timeline.count(Tag.PROGRESS, start) >= MANY_STEPS
    if timeline.positions(Tag.FINITE_LOSS) or Tag.PROGRESS in error.line.tags:
        return timeline.count(Tag.FINITE_LOSS, start) > 0
    last = next(each for each in reversed(timeline.errors) if each.cause is Cause.NUMERICAL)
    return error is last and timeline.count(Tag.PROGRESS, start) > 0

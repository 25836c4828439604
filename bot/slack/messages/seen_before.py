"""Builds the "Seen before" line: how often a failure has happened, and what fixed it then."""

from __future__ import annotations

from collections.abc import Sequence

from bot.config import Config
from bot.db.columns import now
from bot.model import Job, Remedy, wording
from bot.model.precedents import MOST_COUNTED, Earlier, Precedents, WorkingRetry, has_same_owner
from bot.model.wording import one_line
from bot.slack import people
from bot.slack.blocks import Block, Bold, Link, Part, paragraph
from bot.slack.messages.groups import FAILED_SINCE, GIVEN_UP
from bot.slack.workspace import Workspace
from knowledge.model import Cause, Diagnosis

CHANGES_SHOWN = 2


def seen_before(
    config: Config, workspace: Workspace, job: Job, diagnosis: Diagnosis, precedents: Precedents
) -> list[Block]:
    earlier, retry = precedents
    fix: list[Part] = []
    no_fix = (None, GIVEN_UP, FAILED_SINCE)
    if retry:
        earlier = earlier or [retry.failure]
        fix = [_named(workspace, retry.failure), f" {_remedy(retry, job, config)}."]
    elif recovered := next((each for each in earlier if each.recovery not in no_fix), None):
        fix = [_named(workspace, recovered), f" {one_line(recovered.recovery or '', 100)}."]
    if not earlier:
        return []
    if diagnosis.cause is Cause.TIME_LIMIT and diagnosis.action != Remedy.MORE_TIME:
        fix = []  # what helped a job that was short of time does not help one that hung
    parts = [*_summary(workspace, earlier), _correction(earlier, diagnosis)]
    return [paragraph(*parts, "\n" if fix else "", *fix)]


def _summary(workspace: Workspace, earlier: Sequence[Earlier]) -> list[Part]:
    shown = next((each for each in earlier if _link(workspace, each)), earlier[0])
    where: list[Part] = [_named(workspace, shown), f", {wording.duration(now() - shown.at)} ago."]
    if len(earlier) == 1:
        return [Bold("Seen before"), " in ", *where]
    times = f"more than {MOST_COUNTED}" if len(earlier) > MOST_COUNTED else len(earlier)
    which = "most recently" if shown is earlier[0] else "such as"
    return [Bold("Seen before"), f" {times} times, {which} in ", *where]


def _correction(earlier: Sequence[Earlier], diagnosis: Diagnosis) -> str:
    causes = (each.cause for each in earlier if each.cause not in (None, diagnosis.cause))
    cause = next(causes, None)
    return f" Someone corrected the cause then to: {wording.CAUSES[Cause(cause)]}." if cause else ""


def _remedy(retry: WorkingRetry, job: Job, config: Config) -> str:
    """The changed values are the other job's text, so not every reader may see them."""
    if retry.plan.fix is None:
        return "succeeded on a retry with no change"
    words = f"succeeded on a retry {wording.REMEDIES[retry.plan.fix.remedy]}"
    is_theirs = has_same_owner(retry.job, job) and all(
        people.believes_owner(each, config) for each in (retry.job, job)
    )
    is_open = config.logs_visible_to == "workspace"
    # A private job's values may appear only in another private job's explanation.
    may_be_shown = is_theirs and job.is_private if retry.job.is_private else is_open or is_theirs
    if not (retry.plan.changes and may_be_shown):
        return words
    changes = (
        f"{one_line(each.what, 40)}: {one_line(each.before, 30)} → {one_line(each.after, 30)}"
        for each in retry.plan.changes[:CHANGES_SHOWN]
    )
    return f"{words} ({'; '.join(changes)})"


def _named(workspace: Workspace, earlier: Earlier) -> Link:
    return Link(one_line(earlier.address.removeprefix("/"), 80), _link(workspace, earlier))


def _link(workspace: Workspace, earlier: Earlier) -> str | None:
    return workspace.link(*earlier.thread) if earlier.thread else None

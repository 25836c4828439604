"""Shows a request for an action to the people who can approve it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime

from bot.db.tables import POLICY, Action, Item, Purpose, Request, RequestState, SavedLog
from bot.model import Change, Job, Plan, wording
from bot.model.wording import cut, one_line
from bot.slack import claims
from bot.slack.blocks import (
    Block,
    Bold,
    Code,
    Content,
    Mention,
    Offer,
    Part,
    fallback,
    fitted,
    line,
    listing,
    mentions,
    paragraph,
    prose,
    row,
)
from bot.slack.messages.explanations import job_name, labelled

ROWS_IN_A_MESSAGE = 8
MAX_MENTIONS = 10
MAX_ENDED_JOBS = 15
MAX_UNSAVED_LOGS = 8
HOW_LOGS_ARE_SAVED = (
    f"I save the logs first: up to {SavedLog.BYTES // 2**20} MB of each, and less once they total "
    f"{SavedLog.BYTES_IN_ALL // 2**20} MB. If a log is too large, I keep its start, its end and "
    "the lines that the diagnosis quotes. If I cannot save a log, I stop and ask."
)
AMOUNT = re.compile(r"([\d.:-]+ ?[A-Za-z]{0,3} ?){1,3}")
RESUMES = {
    True: "It goes on from its last checkpoint.",
    False: "It starts from the beginning.",
    None: "I cannot tell whether it resumes from a checkpoint; that is up to the job.",
}


def preview(request: Request) -> list[Content]:
    """The Approve button comes last, so that it never shows before what it covers."""
    if request.action is not Action.CLEANUP:
        return [fitted(lambda scale: _single_item(request, scale))]
    starts = range(0, len(request.items), ROWS_IN_A_MESSAGE)
    pages = [_page(request, request.items[n : n + ROWS_IN_A_MESSAGE]) for n in starts]
    loses_logs = any(item.plan.loses_log for item in request.items)
    saves = [paragraph(HOW_LOGS_ARE_SAVED)] if loses_logs and not request.follows_a_hold else []
    return [*pages, _with_decision(request, saves)]


def cancel_heading(job: Job, now: datetime, shows_job_text: bool) -> Content:
    owner = f" · {one_line(job.owner.account, 40)}" if job.owner and shows_job_text else ""
    status = f", which {wording.status(job, now)}{owner}"
    return line("🛑 A request to cancel ", *job_name(job, shows_job_text), status)


def reminder(request: Request, approvers: Sequence[str], now: datetime) -> Content:
    left = wording.duration(request.expires_at - now)
    who = mentions(approvers[:MAX_MENTIONS])
    waits = f" This {request.action} still waits for a decision. It expires in {left}."
    return line("⏰ ", *who, waits, claim=claims.undecided(request))


def expiry(request: Request) -> Content:
    what = f" Your {request.action} request expired with no decision, so I did not carry it out."
    return line("⌛ ", Mention(request.asked_by), what, " You can ask again.")


def denial(request: Request) -> Content:
    why = f": {one_line(request.reason, 500)}" if request.reason else "."
    return line("🚫 ", Mention(request.asked_by), f" Your {request.action} request was denied{why}")


def stale_job(job: Job, plan: Plan, scale: float) -> str:
    owner = one_line(job.owner.account, 40) if job.owner else "no owner"
    holds = f"holds {', '.join(plan.holds)}" if plan.holds else "holds no resources"
    reason = one_line(plan.reason or "stale", 150)
    warning = f"\n⚠️ {one_line(plan.warning, 300 * scale)}" if plan.warning else ""
    return f"{labelled(job, 150)} · {owner} · {reason} · {one_line(holds, 200 * scale)}{warning}"


def _single_item(request: Request, scale: float) -> Content:
    item = request.items[0]
    ended = [_ended_jobs(item.plan.ends, scale)] if item.plan.ends else []
    unsaved = _unsaved_logs(item, MAX_UNSAVED_LOGS, scale)
    held = [listing("What I could not save", list(map(prose, unsaved)))] if unsaved else []
    warning = [paragraph("⚠️ ", *prose(cut(item.plan.warning, 400)))] if item.plan.warning else []
    return _with_decision(request, [*warning, *held, *ended, _plan(request, item, scale)])


def _with_decision(request: Request, blocks: list[Block]) -> Content:
    opening, state = _opening(request), decision(request)
    if request.follows_a_hold:
        opening = ["⚠️ ", *opening, " I stopped, because it would destroy logs that I cannot save."]
    return Content(
        fallback(*opening, " ", *state),
        [paragraph(*opening), *blocks, paragraph(*state)],
        _choices(request) if request.state is RequestState.OPEN else (),
    )


def _choices(request: Request) -> list[Offer]:
    id, revision = request.id, request.revision
    if request.follows_a_hold:
        return [
            Offer("Go on without the log", Purpose.GO_ON, id, revision=revision, style="danger"),
            Offer("Try again", Purpose.APPROVE, id, revision=revision),
            Offer("Drop the request", Purpose.DENY, id),
        ]
    return [
        Offer("Approve", Purpose.APPROVE, id, revision=revision, style="primary"),
        Offer("Deny", Purpose.DENY, id, style="danger"),
        Offer("Decline with a reason…", Purpose.DENY_WITH_REASON, id),
    ]


def _opening(request: Request) -> list[Part]:
    item = request.items[0]
    dry_run: list[Part] = [Bold("Dry run, nothing will change: ")] if request.is_dry_run else []
    who: Part = "The automatic policy" if request.asked_by == POLICY else Mention(request.asked_by)
    if request.action is Action.CLEANUP:
        total = len(request.items)
        jobs = f"{len(request.ticked)} of the {total} jobs" if total > 1 else "the job"
        return [*dry_run, who, f" asked to delete {jobs} above. That cannot be undone."]
    fix = f" {wording.REMEDIES[item.plan.fix.remedy]}" if item.plan.fix else ""
    address = Code(cut(item.job.address, 150))
    return [*dry_run, who, f" asked to {request.action} ", address, f"{fix}."]


def _plan(request: Request, item: Item, scale: float) -> Block:
    plan, length = item.plan, 400 * scale
    shows = item.shows_job_text
    points = [_change(change, length, shows or _is_amount(change)) for change in plan.changes]
    sentences = [f"The retry runs as {plan.runs_as}."] if plan.runs_as and shows else []
    if request.action is Action.RETRY:
        sentences.append(RESUMES[plan.resumes])
    sentences += plan.notes
    if (plan.loses_log or plan.ends) and not plan.hold:
        sentences.append(HOW_LOGS_ARE_SAVED)
    if plan.deadline:
        sentences.append(
            f"{item.job.platform} forgets this job at about {plan.deadline:%H:%M} UTC, in "
            f"{wording.duration(plan.deadline - request.created_at)}. After that it "
            "has to be submitted as a new job."
        )
    points += [prose(cut(sentence, length)) for sentence in sentences]
    return listing("The plan", points or [["The job is stopped."]])


def _change(change: Change, length: float, shows_values: bool) -> list[Part]:
    if not shows_values:
        return [f"{change.what} changes; I do not show names in this channel."]
    before, after = Code(cut(change.before, length)), Code(cut(change.after, length))
    return [f"{change.what}: ", before, " → ", after]


def _is_amount(change: Change) -> bool:
    return all(AMOUNT.fullmatch(value) for value in (change.before, change.after))


def _ended_jobs(jobs: Sequence[Job], scale: float) -> Block:
    shown = jobs[: max(int(MAX_ENDED_JOBS * scale), 1)]
    names = [one_line(job.address, 100) if job.is_private else _with_owner(job) for job in shown]
    if len(jobs) > len(shown):
        names.append(f"And {len(jobs) - len(shown):,} more; `jobs running` lists them.")
    heading = f"It ends {wording.count(len(jobs), 'job')}, whose logs I save first"
    return listing(heading, [prose(name) for name in names])


def _with_owner(job: Job) -> str:
    return labelled(job, 100) + (f" · {one_line(job.owner.account, 40)}" if job.owner else "")


def _page(request: Request, items: Sequence[Item]) -> Content:
    offers = [
        Offer("Untick", Purpose.UNTICK, item.id, beside=position)
        if item.is_ticked
        else Offer("Tick", Purpose.TICK, item.id, beside=position)
        for position, item in enumerate(items)
    ]
    return fitted(
        lambda scale: Content(
            wording.count(len(items), "stale job"),
            [_row(item, scale) for item in items],
            offers if request.state is RequestState.OPEN else (),
        )
    )


def _row(item: Item, scale: float) -> Block:
    private = f"{cut(item.job.address, 150)} · its platform keeps the details private"
    words = stale_job(item.job, item.plan, scale) if item.shows_job_text else private
    job = f"{'☑' if item.is_ticked else '☐'} {words}"
    unsaved = _unsaved_logs(item, 2, scale)
    return row("\n⚠️ Not saved: ".join([job, *unsaved]).replace("`", ""))


def _unsaved_logs(item: Item, most: int, scale: float) -> list[str]:
    if (hold := item.plan.hold) is None:
        return []
    if not item.shows_job_text:
        logs = wording.count(len(hold.logs), "log")
        return [f"{logs}. I do not show names in this channel; the audit trail has the details."]
    lines = [one_line(f"`{log.job}` · {log}", 500 * scale) for log in hold.logs[:most]]
    if len(hold.logs) > most:
        lines.append(f"And {len(hold.logs) - most:,} more; the audit trail lists them.")
    return lines


def decision(request: Request) -> list[Part]:
    if request.state is RequestState.OPEN:
        time = wording.duration(request.expires_at - request.created_at)
        anyone = "Another on-call or approver" if request.action.is_destructive else "The on-call"
        who = mentions(request.approvers[:MAX_MENTIONS], " or ") or [anyone]
        verb = "decide" if request.follows_a_hold else "approve"
        return [*who, f" can {verb} this within {time}."]
    if request.decided_by is None:
        return ["⌛ Expired with no decision."]
    if request.decided_by == POLICY:
        return ["✅ Approved by that policy, because the platform itself ended the job."]
    if request.state is RequestState.DENIED:
        verb = "Withdrawn" if request.decided_by == request.asked_by else "Denied"
        return [f"🚫 {verb} by ", Mention(request.decided_by), "."]
    if hold := request.ticked[0].plan.hold:
        choice = "go on without them" if hold.is_overruled else "try again"
        return ["✅ ", Mention(request.decided_by), f" chose to {choice}."]
    return ["✅ Approved by ", Mention(request.decided_by), "."]

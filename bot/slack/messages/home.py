"""Builds the Home tab: what waits for a person's decision, their jobs and their failures."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.db.tables import Failure, Purpose, Request
from bot.db.tables.lessons import Lesson
from bot.model import Job, wording
from bot.model.health import Known
from bot.model.wording import one_line
from bot.slack.blocks import (
    BUTTON_ROW,
    Block,
    Content,
    Link,
    Mention,
    Offer,
    Part,
    header,
    line,
    notice,
    row,
    small_print,
)
from bot.slack.messages import previews
from bot.slack.messages.explanations import LIGHTS, TROUBLE, labelled
from knowledge.model import Cause, State

# Together these stay within the 100 blocks that Slack allows a Home tab.
MAX_DECISIONS, MAX_JOBS, MAX_FAILURES, MAX_NOTES = 6, 20, 10, 10
REFRESH = Offer("Refresh", Purpose.HOME, "")
RUNNING = "🔵"
"""Green would say that the job is well, which a list of jobs cannot tell."""
WELCOME = (
    "I explain why training jobs fail or get stuck. Mention me or write to me directly, with a "
    "question such as `why did 4711 fail?` or with a log. `/jobdoctor help` lists the commands."
)
ONLY_FOR_MEMBERS = (
    "I explain why training jobs fail or get stuck. I list jobs only for full members of this "
    "workspace."
)
UNKNOWN_ACCOUNTS = (
    "I do not know which accounts are yours, so I cannot list your jobs. Ask whoever runs me to "
    "add `{}: [your-account]` under `people`. Meanwhile, `/jobdoctor jobs failed` lists everyone's."
)
LABELS_ONLY = "Where a job names you only in a label, I do not show its name or its details."


@dataclass(frozen=True)
class Entry:
    """An entry is one job, with the failure or other trouble that is stored about it."""

    job: Job
    failure: Failure | None
    shows_job_text: bool
    known: Known | None
    """This is what the watcher last saw of a running job."""


@dataclass(frozen=True)
class Home:
    user: str
    decisions: Sequence[Content]
    jobs: Sequence[Entry]
    failures: Sequence[Entry]
    knows_accounts: bool
    problems: Sequence[str]
    """Each sentence names a platform that did not answer."""


def home(tab: Home, now: datetime) -> Content:
    as_of = f"As of {now:%H:%M} UTC. “Explain” sends you a direct message."
    pieces = [Content("", [row(as_of)], [replace(REFRESH, beside=0)])]
    pieces += [_note(f"⚠️ {problem}") for problem in tab.problems[:MAX_NOTES]]
    if tab.decisions:
        pieces += _section("Waiting for your decision", tab.decisions, MAX_DECISIONS)
    if tab.knows_accounts:
        pieces += _own_jobs(tab, now)
    else:
        pieces.append(notice(UNKNOWN_ACCOUNTS.format(tab.user)))
    return _joined([*pieces, Content("", [{"type": "divider"}]), notice(WELCOME)])


def request(request: Request, url: str | None, now: datetime) -> Content:
    """A cleanup or restart is decided in its thread, which lists the jobs that it would end."""
    left = f"It expires in {wording.duration(request.expires_at - now)}. "
    if request.action.is_destructive:
        asked = f" asked for a {request.action} on {request.items[0].job.platform}. {left}"
        return line(Mention(request.asked_by), asked, *_link("Review it in its thread", url))
    [preview] = previews.preview(request)
    # The preview's last block gives the time that was left when it was posted.
    blocks = [*preview.blocks[:-1], *line(left, *_link("Open its thread", url)).blocks, BUTTON_ROW]
    offers = [replace(offer, beside=len(blocks) - 1) for offer in preview.offers]
    return Content("", blocks, offers)


def lesson(lesson: Lesson, url: str | None) -> Content:
    proposed = f" proposed a rule that means “{lesson.taught.title}”. "
    return line(Mention(lesson.author), proposed, *_link("Review it in its thread", url))


def _own_jobs(tab: Home, now: datetime) -> list[Content]:
    jobs = [_job(entry, now) for entry in tab.jobs]
    failures = [_failure(entry, now) for entry in tab.failures]
    none = "I know of none, but not every platform answered." if tab.problems else "You have none."
    pieces = [
        *_section("Your running and waiting jobs", jobs, MAX_JOBS, none),
        *_section("Your failures in the last 7 days", failures, MAX_FAILURES, none),
    ]
    if not all(entry.shows_job_text for entry in (*tab.jobs, *tab.failures)):
        pieces.append(_note(LABELS_ONLY))
    return pieces


def _job(entry: Entry, now: datetime) -> Content:
    job, known = entry.job, entry.known
    trouble = _cause(entry) or (known.trouble if known else None)
    light = TROUBLE if trouble else RUNNING if job.state is State.RUNNING else LIGHTS[job.state]
    waiting = job.waiting_for and f"Waiting for: {job.waiting_for}"
    details = [waiting if job.state is State.PENDING else job.progress]
    if known and known.reached:
        left = None if trouble or not known.seconds_left else timedelta(seconds=known.seconds_left)
        details = [known.reached, f"about {wording.duration(left)} to go" if left else None]
    first = f"{light} {_name(entry)} {wording.status(job, now)}"
    return _row(first, [trouble, *(details if entry.shows_job_text else ())], _status_button(job))


def _failure(entry: Entry, now: datetime) -> Content:
    job, failure = entry.job, entry.failure
    at = job.ended_at or (failure and failure.created_at)
    ago = f"{wording.duration(now - at)} ago" if at else None
    status = wording.status(job, now) if job.platform else "was reported as failed (unverified)"
    if failure is None:
        first = f"{LIGHTS[State.FAILED]} {_name(entry)} {status}"
        return _row(first, ["I have not read its log yet", ago], _status_button(job))
    button = Offer("Explain", Purpose.HOME, str(failure.id))
    if failure.recovery:
        first = f"{LIGHTS[State.SUCCEEDED]} {_name(entry)} {failure.recovery}"
        return _row(first, [f"Earlier: {_cause(entry)}", ago], button)
    if not job.state.has_ended:
        status = "vanished while running"
    elif job.state is State.SUCCEEDED:
        status = wording.FALSE_SUCCESS
    light = LIGHTS[State.FAILED] if job.state is State.FAILED else TROUBLE
    return _row(f"{light} {_name(entry)} {status}", [_cause(entry), ago], button)


def _name(entry: Entry) -> str:
    job = entry.job
    if not job.platform:
        return one_line(job.name if entry.shows_job_text else job.id, 100)
    return labelled(job, 120) if entry.shows_job_text else one_line(job.address, 120)


def _cause(entry: Entry) -> str | None:
    if (failure := entry.failure) is None:
        return None
    if failure.cause != failure.diagnosis.cause:
        return f"{wording.CAUSES[Cause(failure.cause)]} (corrected)"
    if entry.shows_job_text:
        return failure.diagnosis.title
    return wording.CAUSES[failure.diagnosis.cause]


def _status_button(job: Job) -> Offer:
    return Offer("Explain", Purpose.RUN, f"status {job.address} --private")


def _row(first: str, details: Iterable[str | None], button: Offer) -> Content:
    second = " · ".join(one_line(detail, 150) for detail in details if detail)
    return Content("", [row(f"{first}\n{second}".strip())], [replace(button, beside=0)])


def _section(title: str, rows: Sequence[Content], most: int, none: str = "") -> list[Content]:
    rest = [_note(f"And {len(rows) - most:,} more.")] if len(rows) > most else []
    return [Content("", [header(title)]), *(rows[:most] or [notice(none)]), *rest]


def _note(text: str) -> Content:
    return Content("", [small_print(one_line(text, 400))])


def _link(text: str, url: str | None) -> list[Part]:
    return [Link(text, url)] if url else []


def _joined(pieces: Iterable[Content]) -> Content:
    blocks: list[Block] = []
    offers: list[Offer] = []
    for piece in pieces:
        offers += [replace(each, beside=len(blocks) + (each.beside or 0)) for each in piece.offers]
        blocks += piece.blocks
    return Content("Your jobs", blocks, offers)

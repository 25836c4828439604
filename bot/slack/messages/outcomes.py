"""Says how an action ended, or why it never began."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from enum import Enum

from bot.db.tables import POLICY, Action, Item, ItemState, Purpose, Request
from bot.model import Job, Progress, wording
from bot.model.wording import cut
from bot.slack.blocks import (
    Block,
    Code,
    Content,
    Link,
    Offer,
    Part,
    fallback,
    fitted,
    line,
    listing,
    mentions,
    paragraph,
    preformatted,
    prose,
    small_print,
)
from knowledge.model import State

ROWS_IN_A_MESSAGE = 12
MAX_COMMAND = 2500
SIGNS = {Action.RETRY: "🔁", Action.CANCEL: "🛑", Action.CLEANUP: "🧹", Action.RESTART: "✅"}
ROW_LABELS = {
    ItemState.DONE: "done",
    ItemState.SKIPPED: "skipped",
    ItemState.UNCONFIRMED: "not confirmed",
    ItemState.HELD: "held",
}


class Ending(Enum):
    WORKED = "✅ The retry worked"
    SAME = "🔴 The retry failed the same way"
    DIFFERENT = "🔴 The retry failed differently"
    FAILED = "🔴 The retry failed too"
    CANCELLED = "⚪ The retry did not finish"
    LOST = "⚪ I cannot tell how the retry ended"


def refusal(reason: str, command: str | None) -> Content:
    return fitted(
        lambda scale: _message(prose(f"I did nothing. {cut(reason, 1500 * scale)}"), command, scale)
    )


def results(request: Request) -> list[Content]:
    if request.action is not Action.CLEANUP:
        if request.items[0].state is ItemState.HELD:
            return []  # the request that follows says why
        return [fitted(lambda scale: _single(request, request.items[0], scale))]
    items = request.ticked
    counts = Counter(item.state for item in items)
    tally = ", ".join(
        f"{counts[state]} {label}" for state, label in ROW_LABELS.items() if counts[state]
    )
    spared = len(request.items) - len(items)
    heading = f"🧹 Cleanup: {tally}" + (f", {spared} left alone" if spared else "")
    pages = [items[n : n + ROWS_IN_A_MESSAGE] for n in range(0, len(items), ROWS_IN_A_MESSAGE)]
    return [
        replace(_rows(heading, pages[0]), offers=_saved_logs(request)),
        *(_rows("Continued", page) for page in pages[1:]),
    ]


def in_short(request: Request) -> str:
    if all(item.state is ItemState.DONE for item in request.ticked):
        return f"{SIGNS[request.action]} This {request.action} is done."
    return f"⚠️ This {request.action} did not go as planned. The thread says what happened."


def under_way(item: Item) -> Content:
    address = Code(cut(item.job.address, 150))
    return line("⏳ Restarting ", address, ". I will say when it is ready.")


def unconfirmed(item: Item, progress: Progress | None, error: str | None, waited: timedelta) -> str:
    action, platform = item.request.action, item.job.platform
    if error:
        return f"I cannot tell whether the {action} happened, and will not send it again. {error}"
    if progress or item.state is ItemState.SENT:
        seen = progress.words if progress else "It shows no change."
        return f"{platform} has not finished the {action} after {wording.duration(waited)}. {seen}"
    return (
        f"I cannot tell whether the {action} happened: the call to {platform} was cut off, and I "
        f"found no sign of it afterwards. I will not send it again. Check {platform} first."
    )


def follow_up(item: Item, ending: Ending, job: Job | None, now: datetime) -> Content:
    assert item.result is not None
    if job and job.state is State.SUCCEEDED and ending is not Ending.WORKED:
        what = wording.FALSE_SUCCESS
    elif job:
        what = wording.status(job, now)
    elif ending is Ending.WORKED:
        what = "finished the tasks that were retried"
    else:
        what = f"is gone from {item.result.platform}"
    asked_by = item.request.asked_by
    mention = [] if asked_by == POLICY else [" · ", *mentions([asked_by])]
    return line(f"{ending.value}: ", Code(cut(item.result.address, 150)), f" {what}", *mention)


def _single(request: Request, item: Item, scale: float) -> Content:
    words = prose(cut(item.outcome or "", 1500 * scale))
    if item.state is ItemState.DONE:
        url = item.result.url if item.result and item.shows_job_text else None
        link: list[Part] = [" ", Link("Open it", url)] if url else []
        parts = [f"{SIGNS[request.action]} ", *words, *link]
    else:
        people = dict.fromkeys(
            p for p in (request.asked_by, request.decided_by) if p and p != POLICY
        )
        skipped = "Skipped, so nothing changed. " if item.state is ItemState.SKIPPED else ""
        parts = ["⚠️ ", *mentions(people), f" {skipped}", *words]
    content = _message(parts, item.command if item.shows_job_text else None, scale)
    was_at_risk = item.state is not ItemState.SKIPPED and (item.plan.loses_log or item.plan.ends)
    if was_at_risk and not item.has_saved_logs:
        note = small_print("There was no log that I could save.")
        return Content(content.text, [*content.blocks, note])
    return replace(content, offers=_saved_logs(request))


def _saved_logs(request: Request) -> list[Offer]:
    has_any = any(item.has_saved_logs for item in request.items)
    return [Offer("Get the saved log", Purpose.SAVED_LOG, request.id)] if has_any else []


def _message(parts: Sequence[Part], command: str | None, scale: float) -> Content:
    blocks: list[Block] = [paragraph(*parts)]
    if command and len(command) <= MAX_COMMAND * scale:
        blocks.append(preformatted(command))
    elif command:  # half a command would start a different job
        blocks.append(small_print("The command is too long to show here."))
    return Content(fallback(*parts), blocks)


def _row(item: Item) -> str:
    address, outcome = f"`{item.job.address}`", item.outcome or ""
    words = outcome if address in outcome else f"{address} · {outcome}"
    label = ROW_LABELS[item.state].capitalize()
    return words if item.state is ItemState.DONE else f"{label}: {words}"


def _rows(heading: str, items: Sequence[Item]) -> Content:
    def build(scale: float) -> Content:
        rows = [prose(cut(_row(item), 550 * scale)) for item in items]
        return Content(fallback(heading), [listing(heading, rows)])

    return fitted(build)

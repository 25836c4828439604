"""Keeps messages true.

A message that says something about the present, such as "alerts are muted", names that claim in
its `Content`. Whatever ends the claim calls `end`, which updates every such message.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.db.tables import Message, Mute, Request
from bot.model import Job
from bot.slack import outbox
from bot.slack.blocks import Block, Part, fallback, paragraph
from knowledge.model import State

MOST_UPDATED = 50
"""Slack allows this many edits a minute, so only the newest messages with a claim are updated."""
LIGHT = re.compile(r"^[\u2190-\u2bff\U0001f300-\U0001faff]\ufe0f? +")
PAUSE = "pause"
EARLIER = "Earlier: "
ENDINGS = {
    State.FAILED: "🔴 This job has since failed.",
    State.CANCELLED: "⚪ This job has since been cancelled.",
    # A job that the platform calls a success may still have crashed.
    State.SUCCEEDED: "⚪ This job has since ended.",
}


def job_state(job: Job) -> str:
    return f"ended {job.platform} {job.uid} {job.attempt}" if job.state.has_ended else live(job)


def live(job: Job) -> str:
    """The job is waiting or running."""
    return f"live {job.platform} {job.uid}"


def undecided(request: Request) -> str:
    return f"undecided {request.id}"


def unfinished(thread_id: int) -> str:
    """The request that heads this thread has yet to end."""
    return f"unfinished {thread_id}"


def muted(mute: Mute) -> str:
    return f"muted {mute.id}"


def in_use(rule: str) -> str:
    return f"in use {rule}"


def corrected(job: Job) -> str:
    return f"corrected {job_state(job)}"


def end(session: Session, claim: str, *news: Part) -> None:
    """Puts the news above each message that made the claim. Every channel may see the news."""
    for message in _making(session, claim):
        _put_above(message, *news)
        message.claim = None


def job_changed(session: Session, job: Job, news: str) -> None:
    """Updates the answers about a job that still runs. Later news takes the place of this."""
    for message in _making(session, live(job)):
        _put_above(message, news)


def job_ended(session: Session, job: Job) -> None:
    """Updates the answers that said that the job was waiting or running."""
    if job.state.has_ended:
        end(session, live(job), ENDINGS[job.state])


def job_recovered(session: Session, job: Job, how: str) -> None:
    end(session, job_state(job), f"✅ This job has since {how}.")


def _making(session: Session, claim: str) -> Sequence[Message]:
    query = select(Message).where(Message.claim == claim, Message.thread_id.is_not(None))
    return session.scalars(query.order_by(Message.id.desc()).limit(MOST_UPDATED)).all()


def _put_above(message: Message, *news: Part) -> None:
    first, *rest = message.blocks
    if rest and _is_earlier(rest[0]):
        said = message.text.partition(EARLIER)[2]
    else:
        said, rest = LIGHT.sub("", message.text), [_as_earlier(first), *rest]
    message.blocks, message.text = [paragraph(*news), *rest], f"{fallback(*news)} {EARLIER}{said}"
    outbox.revise(message)


def _is_earlier(block: Block) -> bool:
    sections = block.get("elements") or [{}]
    return bool(sections[0].get("elements", [])[:1] == [{"type": "text", "text": EARLIER}])


def _as_earlier(opening: Block) -> Block:
    """Labels a paragraph as past, and takes its status light away."""
    [section] = opening["elements"]
    first, *rest = section["elements"]
    if first["type"] == "text":
        first = {**first, "text": LIGHT.sub("", first["text"])}
    parts = [part for part in (first, *rest) if part.get("text") != ""]
    label = {"type": "text", "text": EARLIER}
    return {**opening, "elements": [{**section, "elements": [label, *parts]}]}

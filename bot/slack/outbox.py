"""Queues messages in the caller's transaction, so that a decision and its message are one write."""

from __future__ import annotations

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.db.columns import new_id, now
from bot.db.tables import Button, InboxItem, Message, Priority, Purpose, Thread
from bot.db.tables.messages import AWAITED_SINCE
from bot.model.events import Asker, Consult
from bot.slack.blocks import Content


def post(
    session: Session,
    thread: Thread,
    content: Content,
    priority: Priority = Priority.PERSON,
    asker: Asker | None = None,
) -> Message:
    """Queues a post, which starts the thread if it is new. The asker learns if Slack refuses it."""
    return _add(session, content, Message(thread=thread, priority=priority, asker=asker))


def attach(
    session: Session, thread: Thread, filename: str, text: str, asker: Asker | None = None
) -> None:
    """Queues a file for the thread. For a PNG, `text` is its content in base 64."""
    priority = Priority.PERSON if asker else Priority.REPLY
    message = Message(thread=thread, priority=priority, asker=asker, filename=filename)
    _add(session, Content(text, []), message)


def post_private(
    session: Session, asker: Asker, content: Content, addresses: list[str] | None = None
) -> None:
    """Queues a message that only this person sees, about the jobs with these addresses."""
    if asker.wrote_directly or asker.on_home:
        thread = Thread(
            channel=asker.channel, ts=asker.thread_ts, shows_job_text=True, addresses=addresses
        )
        post(session, thread, content)  # with no asker, who could not be told of a refusal either
    else:
        _add(session, content, Message(asker=asker, priority=Priority.PERSON))


def publish_home(session: Session, asker: Asker, content: Content) -> None:
    """Queues this person's Home tab, in place of any earlier one that is still to be sent."""
    waiting = select(Message).where(Message.due_at.is_not(None), Message.thread_id.is_(None))
    for earlier in session.scalars(waiting).all():
        if earlier.asker and earlier.asker.on_home and earlier.asker.user == asker.user:
            earlier.due_at = None
    _add(session, content, Message(asker=asker, priority=Priority.PERSON))


def rewrite(
    session: Session, message_id: int, content: Content, priority: Priority = Priority.UPDATE
) -> None:
    """Edits a message. Its old buttons are only hidden, so a late click still gets an answer."""
    message = session.get_one(Message, message_id)
    for button in message.buttons:
        button.hidden = True
        if button.purpose is Purpose.CONSULT:  # its lines are outdated, and may now be private
            button.digest = None
    _fill(session, message, content)
    revise(message, priority)


def set_buttons_hidden(session: Session, subject: str, hidden: bool) -> None:
    """Takes the buttons for one subject off every message that has them, or puts them back."""
    query = select(Button).where(Button.subject == subject, Button.hidden != hidden)
    for button in session.scalars(query).all():
        button.hidden = hidden
        revise(session.get_one(Message, button.message_id))


def _add(session: Session, content: Content, message: Message) -> Message:
    message.awaited_since = session.info.pop(AWAITED_SINCE, None)
    _fill(session, message, content)
    session.add(message)
    session.flush()
    return message


def _fill(session: Session, message: Message, content: Content) -> None:
    message.text, message.blocks, message.claim = content.text, list(content.blocks), content.claim
    for position, offer in enumerate(content.offers, len(message.buttons)):
        message.buttons.append(button := Button(id=new_id(), position=position, **vars(offer)))
        if offer.purpose is Purpose.CONSULT and offer.hidden:
            session.add(InboxItem(event=Consult(button.id)))


def revise(message: Message, priority: Priority = Priority.UPDATE) -> None:
    """Queues an update. If several pile up, only the last is sent."""
    message.revision += 1
    if message.ts:
        message.due_at, message.priority = message.due_at or now(), priority

"""Queues messages in the caller's transaction, so that a decision and its message are one write."""

from __future__ import annotations

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.db.columns import now
from bot.db.tables import Button, Message, Priority, Thread
from bot.db.tables.messages import AWAITED_SINCE
from bot.model.events import Asker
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


def post_private(session: Session, asker: Asker, content: Content) -> None:
    """Queues a message that only this person sees."""
    _add(session, content, Message(asker=asker, priority=Priority.PERSON))


def rewrite(
    session: Session, message_id: int, content: Content, priority: Priority = Priority.UPDATE
) -> None:
    """Edits a message. Its old buttons are only hidden, so a late click still gets an answer."""
    message = session.get_one(Message, message_id)
    for button in message.buttons:
        button.hidden = True
    _fill(message, content)
    _revise(message, priority)


def set_buttons_hidden(session: Session, subject: str, hidden: bool) -> None:
    """Takes the buttons for one subject off every message that has them, or puts them back."""
    query = select(Button).where(Button.subject == subject, Button.hidden != hidden)
    for button in session.scalars(query).all():
        button.hidden = hidden
        _revise(session.get_one(Message, button.message_id))


def _add(session: Session, content: Content, message: Message) -> Message:
    message.awaited_since = session.info.pop(AWAITED_SINCE, None)
    _fill(message, content)
    session.add(message)
    session.flush()
    return message


def _fill(message: Message, content: Content) -> None:
    message.text, message.blocks = content.text, list(content.blocks)
    for position, offer in enumerate(content.offers, len(message.buttons)):
        message.buttons.append(Button(position=position, **vars(offer)))


def _revise(message: Message, priority: Priority = Priority.UPDATE) -> None:
    """Queues an update. If several pile up, only the last is sent."""
    message.revision += 1
    if message.ts:
        message.due_at, message.priority = message.due_at or now(), priority

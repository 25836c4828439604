"""Hands a stored event to the code for it, and sees that no fault leaves a person unanswered."""

from __future__ import annotations

import logging
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.exc import NoResultFound

from bot import alerts, commands, history, retention, teaching, watching
from bot.actions import decisions, follow_up, perform, policy, requests
from bot.commands import groups, logs
from bot.commands.question import Question
from bot.config import Config
from bot.errors import DatabaseDown, JobDoctorError, Refusal
from bot.events import Bulletin, Click, Command, Correction, Due, FromPerson, Report, Shared
from bot.slack.api import RateLimited, SlackDown
from bot.slack.blocks import notice
from bot.store.tables import Button, InboxItem, Message, Purpose
from bot.turn import AlreadyHandled, Services, Turn

# Past this, an answer or an action would come as a surprise.
PERSON_WAITS = timedelta(minutes=10)
TOO_LATE = "I could not get to this within ten minutes, so I did nothing. Please try again."
FAULT = "Something went wrong on my side, so I did nothing. My log has the details."
FORGOTTEN = (
    "I do not know that button, or no longer keep what it was about, so I did nothing. "
    "Ask for the job's status again."
)
ACTION_STEPS = {
    "remind": decisions.remind,
    "expire": decisions.expire,
    "perform": perform.perform,
    "follow_up": follow_up.follow,
    "auto_retry": policy.consider,
}
STEPS = {**ACTION_STEPS, **alerts.STEPS, **history.STEPS, **retention.STEPS, **watching.STEPS}
ITEM = select(InboxItem).filter_by(id=bindparam("id"))
log = logging.getLogger(__name__)


def chores(config: Config) -> list[Due]:
    """The steps that come round by themselves."""
    configured = (*watching.chores(config), *history.chores(config), *retention.chores(config))
    return [*alerts.CHORES, *configured]


def take_turn(services: Services, id: str, number: int, is_foreign: bool = False) -> bool:
    """False if it is left for the sweep. A foreign chore is passed on to another replica."""
    try:
        with services.store.glancing() as session:
            item = session.scalar(ITEM, {"id": id})
        if item and item.tries == number:
            turn = Turn(**vars(services), item=item)
            turn.again_in(1) if is_foreign else handle(turn)
        return True
    except DatabaseDown as down:
        log.warning("Event %s waits for the database: %s", id, down)
    except Exception:
        log.exception("Could not handle event %s; it stays in the inbox", id)
    return False


def handle(turn: Turn) -> None:
    with suppress(AlreadyHandled):
        try:
            _route(turn)
        except RateLimited as limit:
            turn.again_in(limit.seconds)
        except SlackDown:
            turn.back_off()
        except (AlreadyHandled, DatabaseDown):
            raise
        except Exception as error:
            _recover(turn, error)


def _route(turn: Turn) -> None:
    event = turn.item.event
    if isinstance(event, FromPerson) and turn.age > PERSON_WAITS:
        raise Refusal(TOO_LATE)
    match event:
        case Command():
            commands.run(turn, event)
        case Shared():
            commands.read(turn, event)
        case Click():
            _press(turn, event)
        case Correction():
            teaching.hear(turn, event)
        case Report():
            alerts.hear(turn, event)
        case Bulletin():
            alerts.post_bulletin(turn, event)
        case Due():
            STEPS[event.step](turn, event.id)


def _press(turn: Turn, click: Click) -> None:
    with turn.store.reading() as session:
        button = session.get(Button, click.button)
        if button is None:
            raise Refusal(FORGOTTEN)
        thread_id = session.get_one(Message, button.message_id).thread_id
    match button.purpose:
        case Purpose.RUN:
            commands.run(turn, Command(click.asker, button.subject))
        case Purpose.SAVED_LOG:
            logs.saved(Question(turn, click.asker, wants_privacy=True), button.subject)
        case Purpose.GROUP:
            groups.page(Question(turn, click.asker, wants_privacy=True), button.subject)
        case Purpose.MEMBER:
            groups.explain(Question(turn, click.asker), button.subject)
        case Purpose.RETRY | Purpose.FIX:
            assert thread_id is not None
            requests.retry_by_button(turn, click.asker, button, thread_id)
        case Purpose.APPROVE | Purpose.GO_ON:
            without_logs = button.purpose is Purpose.GO_ON
            decisions.approve(turn, click.asker, button.subject, button.revision, without_logs)
        case Purpose.DENY | Purpose.DENY_WITH_REASON:
            decisions.deny(turn, click.asker, button.subject, click.text)
        case Purpose.TICK | Purpose.UNTICK:
            decisions.tick(turn, click.asker, button.subject, button.purpose is Purpose.TICK)
        case Purpose.CORRECT | Purpose.LESSON:
            teaching.press(turn, click, button)


def _recover(turn: Turn, error: Exception) -> None:
    if isinstance(turn.item.event, Click) and isinstance(error, NoResultFound):
        error = Refusal(FORGOTTEN)  # a button can outlive the row that it names
    event, is_foreseen = turn.item.event, isinstance(error, JobDoctorError)
    if not is_foreseen:
        log.error("Could not handle a %s", event.kind, exc_info=error)
    if isinstance(event, FromPerson):
        turn.tell(event.asker, notice(turn.triage.redact(str(error)) if is_foreseen else FAULT))
    else:
        turn.back_off()

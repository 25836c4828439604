"""`mute` and `unmute`: silence alerts for a while, and allow them again."""

from __future__ import annotations

from sqlalchemy.orm import Session

from bot.alerts import mutes
from bot.db.columns import now
from bot.db.tables import Mute, Priority, Thread
from bot.errors import Refusal
from bot.slack import outbox
from bot.slack.blocks import Content
from bot.slack.messages import mutes as messages
from handlers.commands.mute_terms import matchable_terms
from handlers.commands.parsing import intents
from handlers.commands.question import Question

NO_ALERTS = "I post no alerts, because my config has no `alerts` channel."
MAX_MUTES = 100


def in_force(question: Question, _: intents.ListMutes) -> None:
    _may_mute_others(question)
    with question.task.finishing() as session:
        listed = messages.in_force(mutes.in_force(session), now())
        outbox.post_private(session, question.asker, listed)


def mute(question: Question, intent: intents.Mute) -> None:
    user, span = question.asker.user, intent.span
    only_mine = not _may_mute_others(question) or intent.only_mine
    terms = matchable_terms(question, intent.terms, only_mine)
    if only_mine:
        terms[Mute.MEMBER] = user
    with question.task.finishing() as session:
        if sum(each.person == user for each in mutes.in_force(session)) >= MAX_MUTES:
            raise Refusal(f"You have {MAX_MUTES} mutes. Lift some first; `mute` lists them.")
        new = Mute(terms=terms, person=user, until=now() + span)
        session.add(new)
        session.flush()
        question.task.add_next(session, mutes.running_out(new), span)
        _announce(question, session, [new], messages.muted(new, span))


def unmute(question: Question, intent: intents.Unmute) -> None:
    user, may_mute_others = question.asker.user, _may_mute_others(question)
    which = intent.which
    with question.task.finishing() as session:
        active = mutes.in_force(session)
        named = [each for each in active if which in ("all", each.id)]
        if which == "mine":
            named = [each for each in active if each.person == user]
        if not named:
            why = mutes.why_not_in_force(session, str(which))
            raise Refusal(f"{why} `mute` lists those in force.")
        lifted = [each for each in named if may_mute_others or each.person == user]
        if not lifted and question.context.config.on_call:
            raise Refusal("Only the on-call, or whoever set a mute, can lift it.")
        if not lifted:
            raise Refusal("Only whoever set a mute can lift it.")
        for each in lifted:
            mutes.lift(session, each, user)
        _announce(question, session, lifted, messages.lifted(lifted, user))


def _may_mute_others(question: Question) -> bool:
    """Returns whether the asker is on call. Raises Refusal if they cannot use mutes at all."""
    question.require_member()
    if question.context.config.alerts is None:
        raise Refusal(NO_ALERTS)
    return bool(question.context.identify(question.asker).is_on_call)


def _announce(question: Question, session: Session, about: list[Mute], content: Content) -> None:
    """Posts in the alert channel too, if a mute covers other people's jobs."""
    alerts = question.context.config.alerts
    if alerts and any(Mute.MEMBER not in each.terms for each in about):
        thread = Thread(channel=alerts.channel, shows_job_text=False)
        outbox.post(session, thread, content, Priority.PERSON, question.asker)
        if question.asker.channel == alerts.channel:
            return
    outbox.post_private(session, question.asker, content)

"""`mute` and `unmute`: silence alerts for a while, and allow them again."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy.orm import Session

from bot.alerts import mutes
from bot.config import Config, suggestion
from bot.db.columns import now
from bot.db.tables import Mute, Priority, Thread
from bot.errors import Refusal
from bot.model import durations
from bot.model.wording import cut
from bot.slack import outbox
from bot.slack.blocks import Content
from bot.slack.messages import mutes as messages
from handlers.commands.question import Question
from knowledge.model import Cause

NO_ALERTS = "I post no alerts, because my config has no `alerts` channel."
EXAMPLE = "Try `mute 2h`, or `mute 1d platform=hpc cause=preempted`."
LONGEST = timedelta(days=30)
MAX_MUTES = 100


def mute(question: Question) -> None:
    words = [word for word in question.words if word.lower() != "for"]
    user, may_mute_others = question.asker.user, _may_mute_others(question)
    if words in ([], ["list"]):
        with question.task.finishing() as session:
            outbox.post_private(
                session, question.asker, messages.in_force(mutes.in_force(session), now())
            )
        return
    span, terms = parse(words, question.context.config)
    if not may_mute_others or Mute.MEMBER in terms:
        terms[Mute.MEMBER] = user
    with question.task.finishing() as session:
        if sum(each.person == user for each in mutes.in_force(session)) >= MAX_MUTES:
            raise Refusal(f"You have {MAX_MUTES} mutes. Lift some first; `mute` lists them.")
        new = Mute(terms=terms, person=user, until=now() + span)
        session.add(new)
        session.flush()
        _announce(question, session, [new], messages.muted(new, span))


def unmute(question: Question) -> None:
    user, may_mute_others = question.asker.user, _may_mute_others(question)
    which = " ".join(question.words).lower()
    with question.task.finishing() as session:
        active = mutes.in_force(session)
        named = [each for each in active if which in ("all", str(each.id))]
        if not which:
            named = [each for each in active if each.person == user]
        if not named:
            raise Refusal("There is no such mute, or it has run out. `mute` lists those in force.")
        lifted = [each for each in named if may_mute_others or each.person == user]
        if not lifted and question.context.config.on_call:
            raise Refusal("Only the on-call, or whoever set a mute, can lift it.")
        if not lifted:
            raise Refusal("Only whoever set a mute can lift it.")
        for each in lifted:
            each.until = now()
        _announce(question, session, lifted, messages.lifted(lifted, user))


def parse(words: Sequence[str], config: Config) -> tuple[timedelta, dict[str, str]]:
    text = " ".join(words)
    span, end = durations.parse_prefix(text.lower())
    if not span:
        raise Refusal(f"Say first for how long. {EXAMPLE}")
    if span > LONGEST:
        raise Refusal(f"A mute lasts {LONGEST.days} days at most. For longer, change the routes.")
    terms = [_term(word, config) for word in text[end:].split()]
    if len(dict(terms)) < len(terms):
        raise Refusal("A mute takes each kind of term once. For two, set two mutes.")
    return span, dict(terms)


def _term(word: str, config: Config) -> tuple[str, str]:
    known = {"platform": list(config.platforms), "cause": [cause.value for cause in Cause]}
    name, has_name, value = word.partition("=")
    if word.lower() == "mine":
        return Mute.MEMBER, ""
    if not has_name:
        name, value = next((name for name, values in known.items() if word in values), ""), word
    name = name.lower()
    if not (name and value):
        raise Refusal(f"I do not know what `{cut(word, 60)}` stands for. {EXAMPLE}")
    if name not in mutes.TERMS:
        advice = suggestion(name, list(mutes.TERMS))
        raise Refusal(f"I cannot mute by `{cut(name, 60)}`. {advice}")
    if name in known and value not in known[name]:
        raise Refusal(f"There is no {name} `{cut(value, 60)}`. {suggestion(value, known[name])}")
    return name, value[:200]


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

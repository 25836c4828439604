"""Finds out whether someone has muted an alert, and ends mutes."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Mute
from bot.explain import Case
from bot.jobs.typed_ids import names_of
from bot.model import wording
from bot.model.events import Due
from bot.queue.task import Task
from bot.slack import claims, outbox
from bot.slack.blocks import Mention, Part
from bot.slack.messages.mutes import unmute_button

RUN_OUT = "mute_runs_out"
TERMS = ("platform", "namespace", "owner", "job", "node", "cause")
Traits = Mapping[str, Collection[str | None]]


def in_force(session: Session) -> Sequence[Mute]:
    return session.scalars(select(Mute).where(Mute.until > now()).order_by(Mute.id)).all()


def why_not_in_force(session: Session, number: str) -> str:
    """A private message cannot be edited, so its button can name a mute that has ended."""
    if re.fullmatch("[0-9]{1,9}", number) and (mute := session.get(Mute, int(number))):
        return f"Mute {mute.id} ended {wording.duration(now() - mute.until)} ago."
    return "There is no such mute."


def lift(session: Session, mute: Mute, person: str) -> None:
    mute.until = now()
    _end(session, mute, "🔔 ", Mention(person), " has lifted this mute.")


def running_out(mute: Mute) -> Due:
    return Due(RUN_OUT, str(mute.id))


def run_out(context: Context, task: Task, mute_id: str) -> None:
    with task.finishing() as session:
        if mute := session.get(Mute, int(mute_id)):
            _end(session, mute, "🔔 This mute has run out.")


def _end(session: Session, mute: Mute, *news: Part) -> None:
    claims.end(session, claims.muted(mute), *news)
    outbox.set_buttons_hidden(session, unmute_button(mute).subject, True)


def matching(session: Session, traits: Traits) -> Mute | None:
    return next((mute for mute in in_force(session) if _covers(mute, traits)), None)


def is_muted(session: Session, case: Case) -> bool:
    return matching(session, traits_of(case)) is not None


def traits_of(case: Case) -> Traits:
    job = case.job
    return {
        "platform": [job.platform],
        "namespace": [job.namespace],
        "owner": [job.owner.account if job.owner else None],
        "job": names_of(job),
        "node": [case.diagnosis.node, *job.nodes],
        "cause": [case.diagnosis.cause.value],
        Mute.MEMBER: case.owners,
    }


def _covers(mute: Mute, traits: Traits) -> bool:
    return all(value in traits.get(name, ()) for name, value in mute.terms.items())

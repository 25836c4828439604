"""Finds out whether someone has muted an alert."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.db.columns import now
from bot.db.tables import Mute
from bot.explain import Case

TERMS = ("platform", "namespace", "owner", "job", "node", "cause")
Traits = Mapping[str, Collection[str | None]]


def in_force(session: Session) -> Sequence[Mute]:
    return session.scalars(select(Mute).where(Mute.until > now()).order_by(Mute.id)).all()


def matching(session: Session, traits: Traits) -> Mute | None:
    return next((mute for mute in in_force(session) if _covers(mute, traits)), None)


def is_muted(session: Session, case: Case) -> bool:
    return matching(session, traits_of(case)) is not None


def traits_of(case: Case) -> Traits:
    job = case.job
    ids = [id for id in (job.id, job.family) if id]
    return {
        "platform": [job.platform],
        "namespace": [job.namespace],
        "owner": [job.owner.account if job.owner else None],
        "job": [
            *(job.name, *ids),
            *(f"{job.platform}/{id}" for id in ids),
            *(id.rpartition("/")[2] for id in ids),
        ],
        "node": [case.diagnosis.node, *job.nodes],
        "cause": [case.diagnosis.cause.value],
        Mute.MEMBER: case.owners,
    }


def _covers(mute: Mute, traits: Traits) -> bool:
    return all(value in traits.get(name, ()) for name, value in mute.terms.items())

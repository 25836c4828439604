"""Finds the alert that a failure belongs to."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload, load_only

from bot.alerts.group_keys import Tie, binds, ties_of
from bot.db.columns import now
from bot.db.tables import Alert, Failure, Message, OpenGroup

# By then the parent has scrolled out of sight.
OPEN_FOR = timedelta(days=1)
BONDS = select(OpenGroup).where(OpenGroup.key.in_(bindparam("keys")))
WITH_PARENT = (
    select(Alert)
    .options(joinedload(Alert.parent, innerjoin=True).joinedload(Message.buttons))
    .filter_by(id=bindparam("alert"))
)
FIRST = (
    select(Failure)
    .options(load_only(Failure.address, Failure.created_at))
    .filter_by(alert_id=bindparam("alert"))
    .order_by(Failure.id)
    .limit(1)
)


def join_group(session: Session, failure: Failure, place: str) -> Alert | None:
    """The alert that it belongs to, which keeps only the ties that the new member shares."""
    bonds = _bonds(session, place, ties_of(failure))
    for tie, bond in bonds:
        if bond.until <= now():
            continue
        alert = session.scalars(WITH_PARENT, {"alert": bond.alert_id}).unique().one()
        # Only what all of them share counts, or a chain of ties would join strangers.
        if tie.key in alert.bonds and is_open(alert):
            first = session.scalar(FIRST, {"alert": alert.id})
            if first and binds(tie, failure, first, bond.alerts):
                _narrow(alert, bonds)
                return alert
    return None


def is_open(alert: Alert) -> bool:
    return alert.created_at > now() - OPEN_FOR and is_standing(alert)


def is_standing(alert: Alert) -> bool:
    """False once Slack has refused its parent, which someone may have deleted."""
    return alert.parent.error is None


def begin(session: Session, alert: Alert, failure: Failure) -> None:
    ties = ties_of(failure)
    alert.bonds = [tie.key for tie in ties]
    for tie in ties:
        key = _key(alert.destination, tie)
        bond = session.get(OpenGroup, key) or OpenGroup(key=key, until=now())
        bond.alerts = bond.alerts + 1 if bond.until > now() else 1
        bond.alert_id, bond.until = alert.id, now() + tie.lasts
        session.add(bond)


def rename(session: Session, alert: Alert, ties: Iterable[tuple[Tie, Tie]]) -> None:
    """A group stays open when its ties, the first of each pair, get new keys."""
    for old, new in ties:
        alert.bonds = [new.key if key == old.key else key for key in alert.bonds]
        bond = session.get(OpenGroup, _key(alert.destination, old))
        key = _key(alert.destination, new)
        if bond and bond.alert_id == alert.id and session.get(OpenGroup, key) is None:
            session.add(OpenGroup(key=key, alert_id=alert.id, alerts=bond.alerts, until=bond.until))


def narrow(session: Session, alert: Alert, failure: Failure) -> None:
    _narrow(alert, _bonds(session, alert.destination, ties_of(failure)))


def _narrow(alert: Alert, bonds: list[tuple[Tie, OpenGroup]]) -> None:
    shared = [(tie, bond) for tie, bond in bonds if tie.key in alert.bonds]
    alert.bonds = [tie.key for tie, _ in shared]
    for tie, bond in shared:
        if bond.until < now() + tie.lasts * 0.9:  # a storm need not write it every time
            bond.until = now() + tie.lasts


def _bonds(session: Session, place: str, ties: list[Tie]) -> list[tuple[Tie, OpenGroup]]:
    by_key = {_key(place, tie): tie for tie in ties}
    bonds = {bond.key: bond for bond in session.scalars(BONDS, {"keys": list(by_key)})}
    return [(tie, bonds[key]) for key, tie in by_key.items() if key in bonds]


def _key(place: str, tie: Tie) -> str:
    return hashlib.sha256(f"{place} {tie.key}".encode(errors="replace")).hexdigest()[:32]

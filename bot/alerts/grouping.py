"""Finds the alert that a failure belongs to."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload

from bot.alerts.group_keys import GroupKey, keys_of, should_join
from bot.db.columns import now
from bot.db.tables import Alert, Failure, OpenGroup

# By then the parent has scrolled out of sight.
OPEN_FOR = timedelta(days=1)
# These run for each failure of a burst, and building them takes as long as running them.
_GROUPS = select(OpenGroup).where(OpenGroup.key.in_(bindparam("keys")))
_ALERT = select(Alert).filter_by(id=bindparam("id")).options(joinedload(Alert.parent))
_FIRST_MEMBER = select(Failure).filter_by(alert_id=bindparam("id")).order_by(Failure.id).limit(1)


def join_group(session: Session, failure: Failure, place: str) -> Alert | None:
    """Returns the alert to join, and drops those of its keys that the failure does not share."""
    groups = _groups(session, place, keys_of(failure))
    for key, group in groups:
        if group.until <= now():
            continue
        alert = session.scalars(_ALERT, {"id": group.alert_id}).one()
        # Only a key that all members share counts, or a chain of keys would join unrelated jobs.
        if key.value in alert.bonds and is_open(alert):
            first = session.scalar(_FIRST_MEMBER, {"id": alert.id})
            if first and should_join(key, failure, first, group.alerts):
                _narrow(alert, groups)
                return alert
    return None


def is_open(alert: Alert) -> bool:
    return alert.created_at > now() - OPEN_FOR and has_parent(alert)


def has_parent(alert: Alert) -> bool:
    """Returns False once Slack has refused the parent message, which someone may have deleted."""
    return alert.parent.error is None


def open_groups(session: Session, alert: Alert, failure: Failure) -> None:
    """Lets later failures that share one of this failure's keys join the alert."""
    keys = keys_of(failure)
    alert.bonds = [key.value for key in keys]
    for key in keys:
        digest = _digest(alert.destination, key)
        group = session.get(OpenGroup, digest) or OpenGroup(key=digest, until=now())
        group.alerts = group.alerts + 1 if group.until > now() else 1
        group.alert_id, group.until = alert.id, now() + key.lasts
        session.add(group)


def rename(session: Session, alert: Alert, pairs: Iterable[tuple[GroupKey, GroupKey]]) -> None:
    """Keeps a group open when its keys change. Each pair is an old key and its new form."""
    for old, new in pairs:
        alert.bonds = [new.value if value == old.value else value for value in alert.bonds]
        group = session.get(OpenGroup, _digest(alert.destination, old))
        key = _digest(alert.destination, new)
        if group and group.alert_id == alert.id and session.get(OpenGroup, key) is None:
            copy = OpenGroup(key=key, alert_id=alert.id, alerts=group.alerts, until=group.until)
            session.add(copy)


def narrow(session: Session, alert: Alert, failure: Failure) -> None:
    _narrow(alert, _groups(session, alert.destination, keys_of(failure)))


def _narrow(alert: Alert, groups: list[tuple[GroupKey, OpenGroup]]) -> None:
    shared = [(key, group) for key, group in groups if key.value in alert.bonds]
    alert.bonds = [key.value for key, _ in shared]
    for key, group in shared:
        if group.until < now() + key.lasts * 0.9:  # a burst need not write it every time
            group.until = now() + key.lasts


def _groups(session: Session, place: str, keys: list[GroupKey]) -> list[tuple[GroupKey, OpenGroup]]:
    wanted = {_digest(place, key): key for key in keys}
    rows = session.scalars(_GROUPS, {"keys": [*wanted]})
    found = {group.key: group for group in rows}
    return [(key, found[digest]) for digest, key in wanted.items() if digest in found]


def _digest(place: str, key: GroupKey) -> str:
    return hashlib.sha256(f"{place} {key.value}".encode(errors="replace")).hexdigest()[:32]

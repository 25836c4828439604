"""Files stored failures anew when a release changes what counts as the same failure."""

from __future__ import annotations

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.alerts import grouping
from bot.alerts.ties import ties_of
from bot.events import Due
from bot.history import repeats, totals
from bot.history.replacements import was_replaced
from bot.likeness import signature
from bot.store.columns import now
from bot.store.tables import Action, Failure, Item, Trouble
from bot.store.tables.history import Cure, Mark
from bot.turn import Turn

CHORE = Due("refile", "2")
"""Raise its number whenever `signature` changes."""
STEP = "refile_before"
ROWS = 100
PAUSE = timedelta(seconds=0.5)
RENEW_SECONDS = 24 * 3600


def begin(turn: Turn, version: str) -> None:
    """Its mark is renewed, since retention would delete an old one."""
    with turn.repeating(RENEW_SECONDS) as session:
        key = f"{CHORE.step} {version}"
        if session.get(Mark, key) is None:
            _refile_cures(session)
            _refile_some(turn, session, None)
        session.merge(Mark(key=key, at=now()))


def go_on(turn: Turn, before: str) -> None:
    with turn.finishing() as session:
        _refile_some(turn, session, int(before))


def _refile_some(turn: Turn, session: Session, before: int | None) -> None:
    """The newest first, since those are the likeliest to come again."""
    query = select(Failure).order_by(Failure.id.desc()).limit(ROWS)
    failures = session.scalars(query.where(Failure.id < before) if before else query).all()
    for failure in failures:
        if (new := signature(failure.diagnosis, failure.job)) != failure.signature:
            _refile(session, failure, new)
    if len(failures) == ROWS:
        turn.then(session, Due(STEP, str(failures[-1].id)), PAUSE)


def _refile(session: Session, failure: Failure, new: str) -> None:
    is_counted = not was_replaced(session, failure)
    is_an_ending = is_counted and failure.trouble is Trouble.FAILED
    if is_an_ending:
        totals.count_error(session, failure, -1)
    repeats.forget(session, failure)
    old_ties, failure.signature = ties_of(failure), new
    if failure.alert:
        grouping.rename(session, failure.alert, zip(old_ties, ties_of(failure), strict=True))
    if is_counted:
        repeats.note(session, failure)
    if is_an_ending:
        totals.count_error(session, failure, 1)


def _refile_cures(session: Session) -> None:
    for cure in session.scalars(select(Cure)).all():
        item = session.scalar(select(Item).filter_by(slot=Action.RETRY.slot(cure.job)))
        if item and item.diagnosis:
            cure.signature = signature(item.diagnosis, item.job)

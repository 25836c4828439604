"""Watches the platforms, so that no webhook has to be wired.

A round lists one platform's jobs, records what changed, and hands each job that needs more to a
step of its own. All that it knows is in the database, so any replica can run the next one.
"""

from __future__ import annotations

import logging
from collections.abc import Callable
from datetime import datetime

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from bot.config import Config
from bot.errors import JobDoctorError
from bot.events import Due
from bot.store.tables.watching import Kept, Lookout, Sighting
from bot.turn import Turn
from bot.watching import faults, listing, looks, steps, subscriptions, vanishing
from bot.watching.round import Round, Step

log = logging.getLogger(__name__)


def chores(config: Config) -> list[Due]:
    is_on = config.watch.enabled and config.alerts is not None
    return [Due(Step.ROUND.value, name) for name in config.platforms if is_on]


def forget(session: Session, before: datetime) -> None:
    """Saved evidence, and all that is known of a platform that has not been listed since."""
    session.execute(delete(Kept).where(Kept.saved_at < before))
    is_left = func.coalesce(Lookout.listed_at, Lookout.began_at) < before
    left = select(Lookout.platform).where(is_left)
    session.execute(delete(Sighting).where(Sighting.platform.in_(left)))
    session.execute(delete(Lookout).where(is_left))


def _go_round(turn: Turn, name: str) -> None:
    round = Round.begin(turn, name)
    if not round.lookout.owes_looks:
        _list(round)
    # Steps start only once this turn is over, and a failure should not wait for probes.
    round.lookout.owes_looks = round.has_news
    if round.has_news:
        round.end(0)
    elif round.lookout.is_down:
        round.end(round.settings.interval_seconds)
    else:
        looks.look_closer(round)
        round.end(round.settings.interval_seconds, faults.inspect(round))


def _list(round: Round) -> None:
    name, was_down = round.platform.name, round.lookout.is_down
    try:
        listing.catch_up(round)
    except JobDoctorError as error:
        round.lookout.is_down = True
        if not was_down:
            log.warning("Cannot watch %s for now: %s", name, round.turn.triage.redact(str(error)))
    else:
        round.lookout.is_down = False
        if was_down:
            log.info("Watching %s again", name)


STEPS: dict[str, Callable[[Turn, str], None]] = {
    Step.ROUND: _go_round,
    Step.ENDED: steps.ended,
    Step.SETBACK: steps.setback,
    Step.WAITING: steps.still_waiting,
    Step.OVERDUE: steps.overdue,
    Step.DELETED: steps.deleted,
    Step.VANISHED: vanishing.check,
    Step.SILENT: steps.silent,
    Step.MOVED_ON: steps.moved_on,
    Step.SUBSCRIPTION: subscriptions.check,
}

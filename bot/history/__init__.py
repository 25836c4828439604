"""Keeps track of what no single log shows: repeats, suspect nodes, and what failures cost."""

from sqlalchemy.orm import Session

from bot.db.tables import Failure, Trouble
from bot.history import nodes, repeats, totals
from knowledge.model import Cause


def remember_failure(session: Session, failure: Failure) -> None:
    """Call this once for each stored failure."""
    session.flush()
    repeats.add(session, failure)
    if failure.trouble is Trouble.FAILED:
        totals.count(session, failure, 1)
        nodes.blame(session, failure)


def remove_failure(session: Session, failure: Failure) -> None:
    """Stops counting a failure, because another record of it has taken its place."""
    totals.count(session, failure, -1)
    nodes.remove_blame(session, failure)
    repeats.remove(session, failure)


def correct(session: Session, failure: Failure, cause: Cause) -> None:
    """Counts the failure under the cause that a person has given."""
    if failure.trouble is not Trouble.FAILED:
        failure.cause = cause.value
        return
    totals.count(session, failure, -1)
    nodes.remove_blame(session, failure)
    failure.cause = cause.value
    totals.count(session, failure, 1)
    nodes.blame(session, failure)

"""Counts failures and lost GPU-hours by day and cause, and sums them over a period."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import bindparam, case, func, insert, select, update
from sqlalchemy.orm import Session

from bot.db.columns import now
from bot.db.tables import Failure
from bot.db.tables.history import DailyCause, DailyError
from bot.history import restarts
from bot.history.restarts import Restarts
from bot.model.fingerprint.error_lines import error_line
from bot.model.wording import one_line
from knowledge.model import Cause

ERRORS_A_DAY = 20
ERRORS_SHOWN = 5

_FAILURES = DailyCause.failures + bindparam("step")
_GPU_HOURS = DailyCause.gpu_hours + bindparam("hours")
# It is built once, because building it takes longer than running it.
_COUNT = (
    update(DailyCause)
    .filter_by(day=bindparam("of_day"), cause=bindparam("of_cause"))
    .values(
        failures=case((_FAILURES > 0, _FAILURES), else_=0),
        gpu_hours=case((_GPU_HOURS > 0, _GPU_HOURS), else_=0),
    )
)


@dataclass(frozen=True)
class Total:
    cause: Cause
    failures: int
    gpu_hours: float


@dataclass(frozen=True)
class UnknownError:
    line: str
    failures: int
    job: str


@dataclass(frozen=True)
class Summary:
    first: date
    last: date
    totals: tuple[Total, ...]
    """The commonest cause comes first."""
    unknown_errors: tuple[UnknownError, ...]
    restarts: Restarts | None = None

    @property
    def failures(self) -> int:
        return sum(total.failures for total in self.totals)

    @property
    def gpu_hours(self) -> float:
        return sum(total.gpu_hours for total in self.totals)


def count(session: Session, failure: Failure, step: int) -> None:
    """Adds the failure under its present cause, or takes it out if `step` is -1."""
    if failure.cause == Cause.NONE:
        return
    day, hours = failure.created_at.date(), failure.job.gpu_hours
    change = {"of_day": day, "of_cause": failure.cause, "step": step, "hours": step * hours}
    updated = session.connection().execute(_COUNT, change)
    if not updated.rowcount and step > 0:
        row = insert(DailyCause).values(day=day, cause=failure.cause, failures=1, gpu_hours=hours)
        session.execute(row)
    count_error(session, failure, step)


def count_error(session: Session, failure: Failure, step: int) -> None:
    is_unknown = failure.cause == failure.diagnosis.cause == Cause.UNKNOWN
    # The report goes to anyone who may see an ordinary job's text.
    if is_unknown and not failure.job.is_private and (line := error_line(failure.diagnosis)):
        _count_line(session, failure, line, step)


def latest(session: Session, days: int) -> Summary:
    """Sums the last `days` days, of which today is one."""
    today = now().date()
    return between(session, today - timedelta(days=days - 1), today)


def between(session: Session, first: date, last: date) -> Summary:
    failures, gpu_hours = func.sum(DailyCause.failures), func.sum(DailyCause.gpu_hours)
    rows = session.execute(
        select(DailyCause.cause, failures, gpu_hours)
        .where(DailyCause.day.between(first, last), DailyCause.failures > 0)
        .group_by(DailyCause.cause)
        .order_by(failures.desc(), gpu_hours.desc(), DailyCause.cause)
    )
    totals = tuple(Total(Cause(cause), int(number), hours) for cause, number, hours in rows)
    errors = _commonest_errors(session, first, last)
    return Summary(first, last, totals, errors, restarts.between(session, first, last))


def _count_line(session: Session, failure: Failure, line: str, step: int) -> None:
    day, fingerprint = failure.created_at.date(), failure.signature
    error = session.get(DailyError, (day, fingerprint))
    if step < 0:
        if error:
            error.failures = max(error.failures - 1, 0)
        return
    if error is None:
        _make_room(session, day)
        session.add(error := DailyError(day=day, signature=fingerprint, failures=0))
    error.failures += 1
    error.line = "".join(filter(str.isprintable, one_line(line, 200)))
    error.address, error.at = failure.address.removeprefix("/"), failure.created_at


def _make_room(session: Session, day: date) -> None:
    """Deletes the rarest error, so that a day of ever new errors cannot slow down a report."""
    query = select(DailyError).where(DailyError.day == day)
    ranked = query.order_by(DailyError.failures.desc(), DailyError.at.desc())
    for error in session.scalars(ranked.offset(ERRORS_A_DAY - 1)).all():
        session.delete(error)


def _commonest_errors(session: Session, first: date, last: date) -> tuple[UnknownError, ...]:
    failures, newest = func.sum(DailyError.failures), func.max(DailyError.day)
    rows = session.execute(
        select(DailyError.signature, failures, newest)
        .where(DailyError.day.between(first, last), DailyError.failures > 0)
        .group_by(DailyError.signature)
        .order_by(failures.desc(), newest.desc(), DailyError.signature)
        .limit(ERRORS_SHOWN)
    ).all()
    examples = ((session.get_one(DailyError, (day, key)), number) for key, number, day in rows)
    return tuple(UnknownError(error.line, int(number), error.address) for error, number in examples)

"""Posts last week's report, once."""

from __future__ import annotations

from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Priority, Thread
from bot.db.tables.history import Mark
from bot.history import totals
from bot.queue.task import Task
from bot.reports import chart, overview
from bot.slack import outbox, people

MARK = "digest"
HOUR = 9
WEEK = timedelta(days=7)


def last_due(time: datetime) -> datetime:
    """Returns the latest Monday morning that is not after this time."""
    monday = time - timedelta(days=time.weekday())
    due = monday.replace(hour=HOUR, minute=0, second=0, microsecond=0)
    return due if due <= time else due - WEEK


def post(context: Context, task: Task, _id: str) -> None:
    due = last_due(now())
    wait = (due + WEEK - now()).total_seconds()
    with context.store.reading() as session:
        is_posted = _is_posted(session, due)
        summary = totals.between(session, (due - WEEK).date(), due.date() - timedelta(days=1))
    if is_posted or not summary.failures or context.config.alerts is None:
        with task.repeating(wait):
            return
    channel = context.workspace.channel(context.config.alerts.channel)
    thread = Thread(
        channel=channel.id, shows_job_text=people.may_see(channel, None, context.config)
    )
    picture = chart.draw(summary)
    with task.repeating(wait) as session:
        if _is_posted(session, due):
            return
        session.merge(Mark(key=MARK, at=due))
        totals_by_cause = overview.overview(summary, with_bars=False, lead="Last week: ")
        outbox.post(session, thread, totals_by_cause, Priority.PARENT)
        outbox.attach(session, thread, chart.FILENAME, picture)
        for content in overview.unknown_errors(summary) if thread.shows_job_text else []:
            outbox.post(session, thread, content, Priority.REPLY)


def _is_posted(session: Session, due: datetime) -> bool:
    mark = session.get(Mark, MARK)
    return mark is not None and mark.at >= due

"""Alerts the on-call, once, to a fault that belongs to no job."""

from __future__ import annotations

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.alerts import mutes, routes
from bot.alerts.routes import Destination
from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Message, PlatformAlert, Priority, Thread
from bot.model.events import FaultReport
from bot.queue.task import Task
from bot.slack import outbox
from bot.slack.messages import platform_alerts

SHARE_A_THREAD_FOR = timedelta(minutes=30)
MOST_REPLIES = 10


def announce(context: Context, task: Task, fault: FaultReport) -> None:
    if context.config.alerts is None:
        task.finish()
        return
    destination = routes.destination_for_platform(context, context.config.alerts, fault.platform)
    on_call = routes.on_duty(context)
    with task.finishing() as session:
        if session.get(PlatformAlert, fault.key):
            return
        alert = PlatformAlert(key=fault.key, topic=f"{fault.platform} {fault.topic}")
        traits: mutes.Traits = {"platform": [fault.platform], "node": [fault.node]}
        if not mutes.matching(session, traits):
            alert.thread = _post(session, fault, alert.topic, destination, on_call)
        session.add(alert)


def _post(
    session: Session, fault: FaultReport, topic: str, destination: Destination, on_call: list[str]
) -> Thread:
    is_recent = Thread.created_at > now() - SHARE_A_THREAD_FOR
    on_topic = select(PlatformAlert).filter_by(topic=topic).join(Thread)
    alike = session.scalars(on_topic.where(is_recent)).all()
    # Slack refuses a parent that someone has deleted, and the next one then starts a thread.
    latest = max((alert.thread_id or 0 for alert in alike), default=0)
    messages = select(Message).filter_by(thread_id=latest).order_by(Message.id)
    first = session.scalar(messages.limit(1))
    alike = [alert for alert in alike if alert.thread_id == latest and first and not first.error]
    thread = (alike[-1].thread if alike else None) or destination.new_thread()
    thread.shows_job_text = thread.shows_job_text and destination.shows_job_text
    parent = platform_alerts.headline(fault, len(alike) + 1, on_call, thread.shows_job_text)
    if alike and first:
        outbox.rewrite(session, first.id, parent, Priority.COUNT)
    else:
        outbox.post(session, thread, parent, Priority.PARENT)
    if len(alike) < (MOST_REPLIES if thread.shows_job_text else 1):
        details = platform_alerts.details(fault, thread.shows_job_text)
        outbox.post(session, thread, details, Priority.REPLY)
    elif len(alike) == MOST_REPLIES and thread.shows_job_text:
        no_more = platform_alerts.no_more(fault, MOST_REPLIES)
        outbox.post(session, thread, no_more, Priority.REPLY)
    return thread

"""Announces a reported failure that no platform confirmed, and tells a repeat from a new one."""

from __future__ import annotations

import hashlib
from datetime import timedelta

from sqlalchemy import select

from bot.alerts import endings
from bot.context import Context
from bot.db.tables import Failure
from bot.jobs.reported import log_of
from bot.model import Job, Owner
from bot.model.events import Report
from bot.queue.task import Task
from knowledge.model import Evidence, State

REPEAT_WITH_A_LOG = timedelta(hours=1)
# Alertmanager sends no log, and repeats itself every few hours for as long as an alert fires.
REPEAT_WITH_NO_LOG = timedelta(days=1)


def announce_unverified(context: Context, task: Task, report: Report, why: str) -> None:
    owner = Owner(report.owner, verified=False) if report.owner else None
    name, uid = report.name or report.job_id, _uid(context, task, report)
    job = Job("", report.job_id, uid, name, State.FAILED, owner=owner, url=report.url)
    logs = (log_of(report.log, report.parts, context.jobs.originals),) if report.log else ()
    endings.failed(context, task, job, Evidence(logs, gaps=(why,), state=State.FAILED))


def _uid(context: Context, task: Task, report: Report) -> str:
    """A repeat gets the uid of the failure that it repeats, so it is not announced again."""
    content = (report.platform, report.job_id, report.owner, report.failure_id or report.log)
    digest = hashlib.sha256(repr(content).encode()).hexdigest()
    if report.failure_id:
        return digest
    alike = select(Failure.uid, Failure.created_at).where(
        Failure.address == f"/{report.job_id}", Failure.uid.startswith(digest)
    )
    with context.store.reading() as session:
        last = session.execute(alike.order_by(Failure.id.desc()).limit(1)).first()
    if last is None:
        return digest
    window = REPEAT_WITH_A_LOG if report.log else REPEAT_WITH_NO_LOG
    if task.received_at - last.created_at < window:
        return str(last.uid)
    # Two copies that are handled at the same moment must come to the same uid.
    return f"{digest} after {last.created_at.isoformat()}"

"""Keeps the summary of each job's last good run, and finds the one to compare a run with."""

from __future__ import annotations

import re

from sqlalchemy.orm import Session

from bot.db.columns import now
from bot.db.tables.history import LastGoodRun
from bot.model import Job
from knowledge.model import Summary

_DATE = re.compile(
    r"(?<!\d)20\d\d[-_.]?[01]\d[-_.]?[0-3]\d(?:[-_t.]?\d\d(?:[-_:.]?\d\d){1,2})?(?!\d)"
)
_SERIAL = re.compile(
    r"(?:[-_# ](?:(?:run|try|retry|attempt|exp|job|v)[-_]?)?\d+"
    r"|-(?=[a-z]*\d)[0-9a-f]{7,}(?:-[0-9a-f]{4,})*"
    r"|-[bcdfghj-np-tv-xz24-9]{5}"  # Kubernetes draws a generated name's end from these
    r"|(?<=raysubmit)_\w+|(?:(?<=run)|(?<=exp)|(?<=job))\d+)$"
)
_TAKES_A_NUMBER = re.compile(
    r"(?<![a-z])(?:(?:res|dense|mobile)net|resnext|vgg|yolo|gpt|llama|gemma|phi|qwen"
    r"|bs|batch|seq|len|ctx|dim|size|layers|gpus|nodes|stage|phase)[-_ ]v?\d{1,6}$"
)
_DEFAULT_NAME = re.compile(
    r"(?:wrap|bash|sh|zsh|sbatch|stdin|interactive|python3?|raysubmit|job|run|submit|script|test"
    r"|slurm|launch|main|\d*)(?:\.\w+)?"
)
_LONGEST_NAME = 200


def lasting_name(name: str) -> str:
    """Returns `llama-7b` for `llama-7b-2026-03-01-4`."""
    name = _DATE.sub("", name.lower()[:_LONGEST_NAME]).strip("-_. ")
    name = re.sub(r"(?:-retry-\d+)+$", "", name)
    if not _TAKES_A_NUMBER.search(name):
        name = _SERIAL.sub("", name)
    return re.sub(r"[-_ ]+", "-", name).strip("-")


def has_default_name(job: Job) -> bool:
    """Unrelated jobs share a name such as `wrap` or `run.sh`."""
    return bool(_DEFAULT_NAME.fullmatch(lasting_name(job.name)))


def keep(session: Session, job: Job, summary: Summary) -> None:
    """Takes a redacted job that knows whether its log is private."""
    at, row = job.ended_at or now(), session.get(LastGoodRun, _key(job))
    if row is None or row.at <= at:
        session.merge(LastGoodRun(**_key(job), job=job, summary=summary, at=at))


def before(session: Session, job: Job) -> LastGoodRun | None:
    """Another task of the same array is not an earlier run, and is meant to differ."""
    row = session.get(LastGoodRun, _key(job))
    if row is None or (job.ended_at and row.at > job.ended_at):
        return None
    is_itself = (row.job.uid, row.job.attempt) == (job.uid, job.attempt)
    return None if is_itself or (job.family and row.job.family == job.family) else row


def may_be_shown_with(good: Job, job: Job) -> bool:
    """Two runs under one key have the same audience, unless only one of them is private."""
    return job.is_private or not good.is_private


def _key(job: Job) -> dict[str, str]:
    """Anyone can claim an owner, so a claim counts only within the job's own namespace."""
    account = job.owner.account if job.owner else ""
    is_verified = job.owner and job.owner.verified
    owner = f"verified {account}" if is_verified else f"claimed {job.namespace or ''} {account}"
    return {"platform": job.platform, "owner": owner, "name": lasting_name(job.name)}

"""Checks that a platform answers, and that the logs of its newest jobs can be read."""

from __future__ import annotations

from collections.abc import Sequence
from pkgutil import resolve_name

from bot.config import Config
from bot.errors import NotAllowed, PlatformError
from bot.model import Job
from bot.model.wording import count
from bot.platforms.protocol import Platform
from handlers.doctor import prometheus
from handlers.doctor.results import Results, failed, guarded, ok, warning
from knowledge.model import State

JOBS_TRIED = 3
CHECKS_BY_KIND = {
    "kubernetes": "handlers.doctor.kubernetes:check",
    "slurm": "handlers.doctor.schedulers:slurm",
    "pbs": "handlers.doctor.schedulers:pbs",
}


def none_configured() -> Results:
    yield warning("There are none, so only pasted logs are explained. Add one under `platforms`.")


def check(config: Config, platform: Platform) -> Results:
    jobs = None
    try:
        jobs = platform.jobs(list(State))
        yield ok(f"It answers, with {count(len(jobs), 'current or recent job')}.")
    except NotAllowed as refusal:
        yield failed(str(refusal))
        if platform.settings.kind != "kubernetes":  # Kubernetes can say what else is missing
            return
    if name := CHECKS_BY_KIND.get(platform.settings.kind):
        yield from guarded(resolve_name(name), config, platform)
    if platform.settings.prometheus:
        yield from guarded(prometheus.check, platform, platform.settings.prometheus)
    if platform.settings.kind == "cerebras":
        yield ok("Logs were not tried, because that would start an export on the cluster.")
    elif jobs is not None:
        yield from guarded(_logs, platform, jobs)


def _logs(platform: Platform, jobs: Sequence[Job]) -> Results:
    started = [job for job in jobs if job.started_at and job.state is not State.PENDING]
    started.sort(key=lambda job: str(job.started_at), reverse=True)
    if not started:
        yield warning("No job has run lately, so no log was tried. Check again once one has.")
    for job in _of_different_owners(started)[:JOBS_TRIED]:
        if problem := _unreadable(platform, job):
            yield warning(f"Cannot read the log of {job.address}. {problem}")
        else:
            yield ok(f"The log of {job.address} can be read.")


def _of_different_owners(jobs: Sequence[Job]) -> list[Job]:
    """Returns one job for each owner and namespace, since permission to read logs can differ."""
    first: dict[object, Job] = {}
    for job in jobs:
        first.setdefault((job.owner and job.owner.account, job.namespace), job)
    return list(first.values())


def _unreadable(platform: Platform, job: Job) -> str | None:
    try:
        evidence = platform.evidence(job)
        log = next((log for log in evidence.logs if not log.from_platform), None)
        if log is None:
            return " ".join(evidence.gaps) or "It has none. Check again after another job has run."
        with log.open() as stream:
            stream.read(1)
    except (OSError, PlatformError) as error:
        return str(error)
    return None

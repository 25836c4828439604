"""`jobdoctor status` prints what the bot would say about a job, without Slack."""

from __future__ import annotations

import json
import logging
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.errors import ConfigError, Refusal
from handlers.cli import diagnosis as output
from handlers.cli.setup import BAD_USAGE, COULD_NOT, ConfigOption, config_from, printable, stop

if TYPE_CHECKING:
    from bot.config import Config
    from bot.jobs import Jobs
    from bot.jobs.ask_platforms import Replies
    from bot.model import Job
    from knowledge.model import Diagnosis


def status(
    id: Annotated[str, typer.Argument(help="The job: id, namespace/id or platform/namespace/id.")],
    config: ConfigOption,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Explain a job on one of the configured platforms."""
    logging.basicConfig(level=logging.CRITICAL)
    settings = config_from(config)
    jobs = jobs_from(settings)
    try:
        job, diagnosis = diagnosed(jobs, id, settings)
    except Refusal as refusal:
        stop(jobs.redact(str(refusal)), COULD_NOT)
    if as_json:
        typer.echo(json.dumps(status_json(jobs, id, job, diagnosis)))
    else:
        _show(job, diagnosis)


def jobs_from(settings: Config) -> Jobs:
    from bot.db import Store
    from bot.jobs import Jobs
    from bot.platforms import open_platforms
    from knowledge.base import RuleError

    try:
        store = Store.existing(settings.database)
    except ConfigError:
        store = None  # the command works without a database, but then has no taught rules
    try:
        return Jobs(settings, open_platforms(settings), store)
    except RuleError as error:
        stop(error, BAD_USAGE)


def one_job(jobs: Jobs, id: str) -> Replies[Job]:
    if len((result := jobs.search(id)).found) > 1:
        addresses = "".join(f"\n  {job.address} ({job.state})" for job in result.found)
        raise Refusal(f"Several jobs match. Ask again for one of:{addresses}")
    return result


def diagnosed(jobs: Jobs, id: str, settings: Config | None) -> tuple[Job, Diagnosis]:
    result = one_job(jobs, id)
    diagnosis = jobs.diagnose(result.found[0], *result.problems.values())
    return jobs.redacted(result.found[0]), output.with_opinion(diagnosis, jobs.knowledge, settings)


def status_json(jobs: Jobs, id: str, job: Job, diagnosis: Diagnosis) -> dict[str, Any]:
    return {**output.as_json(diagnosis, jobs.redact(id)), "job": job_json(job)}


def job_json(job: Job) -> dict[str, Any]:
    return {
        "platform": job.platform,
        "id": job.id,
        "state": job.state,
        "name": job.name,
        "owner": job.owner and job.owner.account,
    }


def _show(job: Job, diagnosis: Diagnosis) -> None:
    from rich.console import Console

    from bot.model import wording
    from handlers.cli.diagnosis import show

    name = job.address if job.name in job.id else f"{job.name} ({job.address})"
    outcome = wording.outcome(job, diagnosis, datetime.now(UTC))
    about = [f"{name} {outcome}", job.progress, job.waiting_for]
    for text in (" · ".join(filter(None, about)), wording.stages(job)):
        if text:
            typer.echo(printable(text))
    show(diagnosis, job.address, Console(), job.state)

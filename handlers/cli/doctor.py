"""`jobdoctor doctor` prints the results of the checks in `handlers.doctor`."""

from __future__ import annotations

import logging
import os
from collections import Counter

import typer

from handlers.cli.setup import COULD_NOT, ConfigOption, config_from, printable

COLOURS = {"ok": "green", "warning": "yellow", "FAILED": "red"}


def doctor(config: ConfigOption) -> None:
    """Check every connection and permission. Changes nothing."""
    from bot.model.wording import count
    from handlers.doctor import examine
    from handlers.doctor.results import Verdict
    from knowledge.redaction import Redactor

    logging.basicConfig(level=logging.CRITICAL)
    settings = config_from(config)
    redact, verdicts = Redactor(settings.redact), Counter[Verdict]()
    for subject, results in examine(settings, os.environ):
        typer.secho(subject, bold=True)
        for result in results:
            verdicts[result.verdict] += 1
            text = printable(" ".join(redact(result.text).split()))
            typer.echo(f"  {typer.style(f'{result.verdict:8}', COLOURS[result.verdict])} {text}")
    failures, warnings = verdicts[Verdict.FAILED], verdicts[Verdict.WARNING]
    typer.echo(f"\n{count(failures, 'failure')}, {count(warnings, 'warning')}.")
    if failures:
        raise typer.Exit(COULD_NOT)

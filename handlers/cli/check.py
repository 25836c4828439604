"""`jobdoctor check` finds mistakes in configs and datasets before a job is submitted."""

from __future__ import annotations

import json
import logging
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from handlers.cli.setup import COULD_NOT, check_kind, config_from
from knowledge.model import Log

if TYPE_CHECKING:
    from knowledge.checks import Report, Site


def check(
    files: Annotated[list[str], typer.Argument(help="Configs and datasets; - is standard input.")],
    platform: Annotated[
        str | None,
        typer.Option(
            metavar="KIND",
            help="What the files are for: determined, cerebras or nemo. "
            "For Determined, you can name its scheduler instead: slurm, pbs or kubernetes.",
        ),
    ] = None,
    batch_size: Annotated[
        int | None, typer.Option(min=1, help="The batch size that the validation set must reach.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, one line a file.")] = False,
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The bot's config, to check against its platforms."),
    ] = None,
) -> None:
    """Find mistakes in a job's config or dataset, before it is submitted."""
    from knowledge import checks

    check_kind(platform)
    site, redact = _site(config, platform if platform in checks.SCHEDULERS else None)
    inputs = [_input(name) for name in dict.fromkeys(files)]
    reports = checks.check(inputs, site, redact, platform, batch_size)
    for report in reports:
        if report.kind is None:
            typer.echo(report.gaps[0], err=True)
        elif as_json:
            typer.echo(json.dumps(_as_json(report)))
        else:
            _show(report)
    if any(report.kind is None for report in reports):
        raise typer.Exit(COULD_NOT)


def _input(name: str) -> Log:
    if name == "-":
        return Log("standard input", lambda: sys.stdin.buffer)
    return Log(name, lambda: Path(name).open("rb"))


def _site(config: Path | None, scheduler: str | None) -> tuple[Site, Callable[[str], str]]:
    from knowledge.checks import Site
    from knowledge.redaction import Redactor

    if config is None:
        return Site(scheduler), Redactor()
    from bot.jobs.checking import ConfiguredSite
    from bot.platforms import open_platforms

    logging.basicConfig(level=logging.CRITICAL)
    settings = config_from(config)
    return ConfiguredSite(open_platforms(settings).values(), scheduler), Redactor(settings.redact)


def _as_json(report: Report) -> dict[str, Any]:
    findings = [
        {
            "rule": problem.rule,
            "cause": problem.cause,
            "title": problem.title,
            "explanation": problem.full_explanation,
            "fix": problem.fix,
            "key": problem.key,
            "line": problem.line,
            "condition": problem.condition,
        }
        for problem in report.findings
    ]
    platform = report.kind and report.kind.platform
    return {
        "source": report.source,
        "platform": platform,
        "findings": findings,
        "gaps": report.gaps,
    }


def _show(report: Report) -> None:
    from rich.console import Console
    from rich.padding import Padding
    from rich.text import Text

    console = Console()

    def say(text: str, style: str = "", indent: int = 2) -> None:
        console.print(Padding(Text(text, style), (0, 0, 0, indent), expand=False))

    colour = "bold yellow" if report.findings else "bold green"
    heading = Text.assemble((f"{report.source}: ", "dim"), (report.verdict, colour))
    console.print(heading, soft_wrap=True)
    for problem in report.findings:
        console.print()
        say(problem.title, "bold")
        if problem.place:
            say(problem.place, "dim", indent=4)
        say(problem.full_explanation, indent=4)
        for step in problem.fix:
            say(f"→ {step}", indent=4)
    for gap in report.gaps:
        console.print()
        say(gap, "yellow")
    console.print()

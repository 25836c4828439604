"""`jobdoctor explain` diagnoses log files."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from handlers.cli.diagnosis import as_json, show
from handlers.cli.setup import COULD_NOT, RulesOption, check_kind, knowledge_from
from knowledge.model import PLATFORM_KINDS, Diagnosis, Evidence, Log

if TYPE_CHECKING:
    from knowledge.base import KnowledgeBase

_PROGRESS_BAR_BYTES = 64 * 1024 * 1024


def explain(
    files: Annotated[list[str], typer.Argument(help="Logs; - is standard input.")],
    json_lines: Annotated[bool, typer.Option("--json", help="Print a JSON line per file.")] = False,
    platform: Annotated[
        str | None, typer.Option(help=f"Where the job ran: {', '.join(PLATFORM_KINDS)}.")
    ] = None,
    why: Annotated[bool, typer.Option("--why", help="Show how possible causes ranked.")] = False,
    config: RulesOption = None,
) -> None:
    """Say why a job failed, from its log."""
    from knowledge.answering.fallbacks import NOT_A_LOG

    check_kind(platform)
    base = knowledge_from(config)
    unread = False
    for name in files:
        try:
            diagnosis = _diagnose(base, name, platform)
        except OSError as error:
            typer.echo(f"Cannot read {name}: {_reason(error)}.", err=True)
            unread = True
            continue
        if diagnosis.title == NOT_A_LOG.title:
            typer.echo(f"Cannot read {name}. {diagnosis.explanation} {diagnosis.fix[0]}", err=True)
            unread = True
        elif json_lines:
            ranking = {"ranking": diagnosis.ranking} if why else {}
            typer.echo(json.dumps(as_json(diagnosis, name) | ranking))
        else:
            _print(diagnosis, name, why)
    if unread:
        raise typer.Exit(COULD_NOT)


def _diagnose(base: KnowledgeBase, name: str, platform: str | None) -> Diagnosis:
    """Raises OSError for an unreadable log, which the knowledge base would only note as a gap."""
    errors: list[OSError] = []

    @contextmanager
    def opened() -> Iterator[IO[bytes]]:
        try:
            with _open(name) as stream:
                yield stream
        except OSError as error:
            errors.append(error)
            raise

    log = Log("standard input" if name == "-" else name, opened)
    diagnosis = base.diagnose(Evidence(logs=(log,), platform=platform))
    if errors:
        raise errors[0]
    return diagnosis


@contextmanager
def _open(name: str) -> Iterator[IO[bytes]]:
    if name == "-":
        yield sys.stdin.buffer
    elif sys.stderr.isatty() and Path(name).stat().st_size > _PROGRESS_BAR_BYTES:
        from rich import progress
        from rich.console import Console

        console = Console(stderr=True)
        with progress.open(name, "rb", console=console, transient=True) as stream:
            yield stream
    else:
        with Path(name).open("rb") as stream:
            yield stream


def _reason(error: OSError) -> str:
    if isinstance(error, IsADirectoryError):
        return "it is a folder. Name the log files in it"
    if isinstance(error, FileNotFoundError):
        return "there is no such file"
    return error.strerror or str(error)


def _print(diagnosis: Diagnosis, name: str, why: bool) -> None:
    from rich.console import Console

    console = Console(markup=False, highlight=False, emoji=False)
    show(diagnosis, name, console)
    if why:
        console.print("\n  How the candidates ranked", style="bold")
        for entry in diagnosis.ranking or ["There were none."]:
            console.print(f"    {entry}", soft_wrap=True)
    console.print()

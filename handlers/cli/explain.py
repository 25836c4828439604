"""`jobdoctor explain` diagnoses log files."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from handlers.cli.diagnosis import as_json, show, with_opinion
from handlers.cli.setup import (
    BAD_USAGE,
    COULD_NOT,
    RulesOption,
    check_kind,
    config_from,
    knowledge_from,
    stop,
)
from knowledge.model import PLATFORM_KINDS, Cause, Diagnosis, Evidence, GoodRun, Log

if TYPE_CHECKING:
    from knowledge.base import KnowledgeBase

_PROGRESS_BAR_BYTES = 64 * 1024 * 1024


def explain(
    files: Annotated[
        list[str], typer.Argument(help="Logs, or a folder for each job; - is standard input.")
    ],
    json_lines: Annotated[bool, typer.Option("--json", help="Print a JSON line per job.")] = False,
    platform: Annotated[
        str | None, typer.Option(help=f"Where the job ran: {', '.join(PLATFORM_KINDS)}.")
    ] = None,
    why: Annotated[bool, typer.Option("--why", help="Show why this cause was chosen.")] = False,
    against: Annotated[
        str | None,
        typer.Option(metavar="GOOD", help="Say what changed since this good run's log or folder."),
    ] = None,
    config: RulesOption = None,
) -> None:
    """Say why a job failed, from its log."""
    from knowledge.diagnose.fallbacks import NOT_A_LOG

    check_kind(platform)
    settings = config_from(config) if config else None
    base, digest_size = knowledge_from(settings), settings.digest_size if settings else 0
    good = None if against is None else good_run(base, against, files, platform)
    unread = False
    for name in files:
        try:
            with _opened(name, platform, twice=good is not None) as evidence:
                diagnosis = diagnosis_of(base, name, evidence, good, digest_size)
        except OSError as error:
            typer.echo(f"Cannot read {name}: {_reason(error)}.", err=True)
            unread = True
            continue
        if diagnosis.title == NOT_A_LOG.title:
            typer.echo(f"Cannot read {name}. {diagnosis.explanation} {diagnosis.fix[0]}", err=True)
            unread = True
            continue
        diagnosis = with_opinion(diagnosis, base, settings)
        if json_lines:
            ranking = {"ranking": diagnosis.ranking} if why else {}
            typer.echo(json.dumps(as_json(diagnosis, name) | ranking))
        else:
            _print(diagnosis, name, why)
    if unread:
        raise typer.Exit(COULD_NOT)


def good_run(base: KnowledgeBase, name: str, files: list[str], platform: str | None) -> GoodRun:
    from knowledge.changes.summary import summary_of
    from knowledge.diagnose.fallbacks import NO_OUTPUT, NOT_A_LOG

    if name == "-" and "-" in files:
        stop("Only one of the two runs can come from standard input.", BAD_USAGE)
    try:
        with _opened(name, platform, twice=True) as evidence:
            diagnosis = _diagnose(base, name, evidence)
            summary = summary_of(evidence, diagnosis, base.redact.for_job(evidence))
    except OSError as error:
        stop(f"Cannot read the good run {name}: {_reason(error)}.", COULD_NOT)
    if diagnosis.title == NOT_A_LOG.title or diagnosis.explanation == NO_OUTPUT:
        stop(f"Cannot read the good run {name}. {diagnosis.explanation}", COULD_NOT)
    if diagnosis.cause is not Cause.NONE:
        why = f"{name} is not a good run: {diagnosis.title}. Give --against one that succeeded."
        stop(why, COULD_NOT)
    return GoodRun(_label(name), summary)


def diagnosis_of(
    base: KnowledgeBase, name: str, evidence: Evidence, good: GoodRun | None, digest_size: int
) -> Diagnosis:
    if good is None:
        return _diagnose(base, name, evidence, digest_size)
    from knowledge.changes.summary import summary_of
    from knowledge.changes.telling import with_changes

    usual = frozenset(good.summary.warnings)
    diagnosis = _diagnose(base, name, replace(evidence, usual_warnings=usual), digest_size)
    redact = base.redact.for_job(evidence)
    return with_changes(diagnosis, summary_of(evidence, diagnosis, redact), good, redact)


@contextmanager
def _opened(name: str, platform: str | None, twice: bool) -> Iterator[Evidence]:
    """A comparison opens each log twice, so it keeps a copy of what comes through a pipe."""
    if not twice or (name != "-" and (Path(name).is_file() or Path(name).is_dir())):
        yield evidence_of(name, platform)
        return
    from shutil import copyfileobj
    from tempfile import NamedTemporaryFile

    with NamedTemporaryFile() as copy, _open(name) as stream:
        copyfileobj(stream, copy)
        copy.flush()
        yield Evidence((Log(_label(name), partial(_open, copy.name)),), platform=platform)


def evidence_of(name: str, platform: str | None) -> Evidence:
    if _is_folder(name):
        from knowledge.logs.folders import evidence_in

        return evidence_in(Path(name), platform)
    if name != "-":
        Path(name).stat()  # raises the error for a missing file
    return Evidence((Log(_label(name), partial(_open, name)),), platform=platform)


def _diagnose(
    base: KnowledgeBase, name: str, evidence: Evidence, digest_size: int = 0
) -> Diagnosis:
    """Raises OSError if no log is readable, which the knowledge base would only note as a gap."""
    diagnosis = base.diagnose(evidence, digest_size=digest_size)
    unread = [gap for gap in diagnosis.gaps if gap.startswith("Cannot read ")]
    if len(unread) < len(evidence.logs):
        return diagnosis
    if _is_folder(name):
        raise OSError(f"none of its logs can be read. {unread[0].rstrip('.')}")
    raise OSError(unread[0].removeprefix(base.redact(f"Cannot read {_label(name)}: ")).rstrip("."))


def _is_folder(name: str) -> bool:
    return name != "-" and Path(name).is_dir()


def _label(name: str) -> str:
    return "standard input" if name == "-" else name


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
    if isinstance(error, FileNotFoundError):
        return "there is no such file"
    return error.strerror or str(error)


def _print(diagnosis: Diagnosis, name: str, why: bool) -> None:
    from rich.console import Console

    console = Console(markup=False, highlight=False, emoji=False)
    show(diagnosis, name, console)
    if why:
        console.print("\n  Why this answer", style="bold")
        for entry in diagnosis.ranking or [
            "The log shows no error, or only ones that are known to be harmless."
        ]:
            console.print(f"    {entry}", soft_wrap=True)
    console.print()

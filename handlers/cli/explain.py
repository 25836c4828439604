"""`jobdoctor explain` diagnoses log files."""

from __future__ import annotations

import io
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
    check_kind(platform)
    if against == "-" and "-" in files:
        stop("Only one of the two runs can come from standard input.", BAD_USAGE)
    settings = config_from(config) if config else None
    base, unread = knowledge_from(settings), False
    try:
        good = None if against is None else good_run(base, against, platform)
    except OSError as error:
        stop(error, COULD_NOT)
    for name in files:
        try:
            diagnosis = with_opinion(explained(base, name, platform, good), base, settings)
        except OSError as error:
            typer.echo(str(error), err=True)
            unread = True
            continue
        if json_lines:
            ranking = {"ranking": diagnosis.ranking} if why else {}
            typer.echo(json.dumps(as_json(diagnosis, name) | ranking))
        else:
            _print(diagnosis, _label(name), why)
    if unread:
        raise typer.Exit(COULD_NOT)


def good_run(base: KnowledgeBase, name: str, platform: str | None) -> GoodRun:
    from knowledge.changes.summary import summary_of
    from knowledge.diagnose.fallbacks import NO_OUTPUT, NOT_A_LOG

    try:
        with _opened(name, platform, twice=True) as evidence:
            diagnosis = _diagnose(base, name, evidence)
            summary = summary_of(evidence, diagnosis, base.redact.for_job(evidence))
    except OSError as error:
        raise OSError(f"Cannot read the good run {name}: {_reason(error)}.") from None
    if diagnosis.title == NOT_A_LOG.title or diagnosis.explanation == NO_OUTPUT:
        raise OSError(f"Cannot read the good run {name}. {diagnosis.explanation}")
    if diagnosis.cause is not Cause.NONE:
        advice = "Give --against one that succeeded."
        raise OSError(f"{name} is not a good run: {diagnosis.title}. {advice}")
    return GoodRun(_label(name), summary)


def explained(
    base: KnowledgeBase, name: str, platform: str | None, good: GoodRun | None, text: str = ""
) -> Diagnosis:
    """A `text` stands in for standard input. Raises OSError with a message for the user."""
    from knowledge.diagnose.fallbacks import NOT_A_LOG

    try:
        with _opened(name, platform, twice=good is not None, text=text) as evidence:
            diagnosis = (
                _compare(base, name, evidence, good) if good else _diagnose(base, name, evidence)
            )
    except OSError as error:
        raise OSError(f"Cannot read {name}: {_reason(error)}.") from None
    if diagnosis.title == NOT_A_LOG.title:
        raise OSError(f"Cannot read {_label(name)}. {diagnosis.explanation} {diagnosis.fix[0]}")
    return diagnosis


def _compare(base: KnowledgeBase, name: str, evidence: Evidence, good: GoodRun) -> Diagnosis:
    from knowledge.changes.summary import summary_of
    from knowledge.changes.telling import with_changes

    usual = frozenset(good.summary.warnings)
    diagnosis = _diagnose(base, name, replace(evidence, usual_warnings=usual))
    redact = base.redact.for_job(evidence)
    return with_changes(diagnosis, summary_of(evidence, diagnosis, redact), good, redact)


@contextmanager
def _opened(name: str, platform: str | None, twice: bool, text: str = "") -> Iterator[Evidence]:
    """A comparison opens each log twice, so it keeps a copy of what comes through a pipe."""
    if text:
        log = Log(_label(name), lambda: io.BytesIO(text.encode(errors="replace")))
        yield Evidence((log,), platform=platform)
    elif _is_folder(name):
        from knowledge.logs.folders import evidence_in

        yield evidence_in(Path(name), platform)
    elif twice and (name == "-" or not Path(name).is_file()):
        from shutil import copyfileobj
        from tempfile import NamedTemporaryFile

        with NamedTemporaryFile() as copy, _open(name) as stream:
            copyfileobj(stream, copy)
            copy.flush()
            yield Evidence((Log(_label(name), partial(_open, copy.name)),), platform=platform)
    else:
        if name != "-":
            Path(name).stat()  # raises the error for a missing file
        yield Evidence((Log(_label(name), partial(_open, name)),), platform=platform)


def _diagnose(base: KnowledgeBase, name: str, evidence: Evidence) -> Diagnosis:
    """Raises OSError if no log is readable, which the knowledge base would only note as a gap."""
    diagnosis = base.diagnose(evidence)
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

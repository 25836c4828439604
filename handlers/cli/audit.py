"""`jobdoctor audit` prints the audit trail of requests, decisions and outcomes."""

from __future__ import annotations

import csv
import json
import re
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from handlers.cli.setup import BAD_USAGE, ConfigOption, config_from, printable, stop, store_from

COLUMNS = ("at", "event", "action", "person", "job", "request", "detail")
Record = dict[str, Any]


def audit(
    config: ConfigOption,
    since: Annotated[str | None, typer.Option(help="From this UTC time, or an age: 7d.")] = None,
    until: Annotated[str | None, typer.Option(help="Only before this time or age.")] = None,
    job: Annotated[str | None, typer.Option(help="Only the job with this id.")] = None,
    person: Annotated[str | None, typer.Option(help="Only this Slack member id.")] = None,
    action: Annotated[str | None, typer.Option(help="Only this action, such as retry.")] = None,
    event: Annotated[str | None, typer.Option(help="Only this event, such as approved.")] = None,
    request: Annotated[str | None, typer.Option(help="Only the request with this id.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, one entry a line.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
) -> None:
    """Print who asked for what, who decided, and what happened."""
    from bot.db.audit import Filter, entries
    from knowledge.redaction import Redactor

    if as_json and as_csv:
        stop("Give --json or --csv, not both.", BAD_USAGE)
    wanted = Filter(_time(since), _time(until), job, person, action, event, request)
    settings = config_from(config)
    write = _write_json if as_json else _write_csv if as_csv else _write_lines
    write(entries(store_from(settings), wanted, Redactor(settings.redact)))


def _time(text: str | None) -> datetime | None:
    from bot.model import durations

    if text is None:
        return None
    # The text keeps its case, so that `1M` is refused and not taken for one minute.
    age = durations.parse(text)
    try:
        time = datetime.fromisoformat(text) if age is None else datetime.now(UTC) - age
    except (ValueError, OverflowError):
        stop(
            f"Cannot read the time {text!r}. Write it like 2026-01-31, 2026-01-31T09:00 or 7d.",
            BAD_USAGE,
        )
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _write_json(records: Iterable[Record]) -> None:
    for record in records:
        print(json.dumps(record))


def _write_csv(records: Iterable[Record]) -> None:
    writer = csv.writer(sys.stdout)
    writer.writerow(COLUMNS)
    for record in records:
        cells = {**record, "detail": json.dumps(record["detail"])}
        # A spreadsheet runs a cell that starts like a formula.
        writer.writerow(re.sub(r"^(?=\s*[=+\-@])", "'", cells[name] or "") for name in COLUMNS)


def _write_lines(records: Iterable[Record]) -> None:
    for record in records:
        detail = record["detail"]
        remark = detail.get("outcome") or detail.get("reason") or detail.get("ending")
        own = "(their own request)" if detail.get("self_approved") else None
        words = (record["at"], record["action"], record["job"], record["event"], record["person"])
        print(printable("  ".join(filter(None, (*words, own, remark)))))

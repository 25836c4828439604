"""`jobdoctor report` prints failures and lost GPU-hours by cause."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from handlers.cli.setup import BAD_USAGE, ConfigOption, config_from, printable, stop, store_from

if TYPE_CHECKING:
    from bot.history.totals import Summary


def report(
    config: ConfigOption,
    period: Annotated[str, typer.Argument(help="Days or weeks, such as 30d or 2w.")] = "7d",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Print failures and lost GPU-hours by cause."""
    from bot.errors import Refusal
    from bot.history import totals
    from bot.jobs.redacting import redacted
    from bot.model import durations
    from knowledge.redaction import Redactor

    settings = config_from(config)
    try:
        days = durations.days_in(period)
    except Refusal as error:
        stop(error, BAD_USAGE)
    store = store_from(settings)
    if days > (kept := settings.retention_days):
        typer.echo(f"Only the last {kept} days are kept (`retention_days`).", err=True)
    with store.reading() as session:
        summary = totals.latest(session, min(days, kept))
    store.close()
    summary = redacted(summary, Redactor(settings.redact))
    typer.echo(json.dumps(_record(summary)) if as_json else _text(summary))


def _record(summary: Summary) -> dict[str, Any]:
    return {
        "from": summary.first.isoformat(),
        "to": summary.last.isoformat(),
        "by_cause": {total.cause: total.failures for total in summary.totals},
        "gpu_hours_by_cause": {total.cause: round(total.gpu_hours, 2) for total in summary.totals},
        "unknown_errors": [vars(error) for error in summary.unknown_errors],
        "restarts": summary.restarts and vars(summary.restarts),
    }


def _text(summary: Summary) -> str:
    from bot.reports import overview

    lines = [overview.headline(summary)]
    if summary.totals:
        lines += ["", overview.table(overview.rows(summary, len(summary.totals)), with_bars=True)]
    if summary.restarts:
        lines += ["", printable(overview.restarts(summary))]
    if summary.unknown_errors:
        lines += ["", "The commonest errors that no rule knows"]
    for error in summary.unknown_errors:
        lines.append(printable(f"{error.failures:>6,}  {error.line}  ({error.job})"))
    return "\n".join(lines)

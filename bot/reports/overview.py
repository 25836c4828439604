"""Puts a period's totals into words, for Slack and the terminal alike."""

from __future__ import annotations

from typing import NamedTuple

from bot.history.totals import Summary
from bot.model import wording
from bot.model.wording import one_line
from bot.slack.blocks import (
    Bold,
    Code,
    Content,
    Part,
    fallback,
    fitted,
    line,
    listing,
    paragraph,
    preformatted,
)

MOST_ROWS = 12
BAR = 12


class Row(NamedTuple):
    label: str
    failures: int
    gpu_hours: float


def rows(summary: Summary, most: int = MOST_ROWS) -> list[Row]:
    """The rarest causes share one row, but the three that cost the most always get their own."""
    every = [Row(wording.CAUSES[t.cause], t.failures, t.gpu_hours) for t in summary.totals]
    if len(every) <= most:
        return every
    costliest = sorted(every, key=lambda row: -row.gpu_hours)[:3]
    kept = list(dict.fromkeys([*costliest, *every]))[: most - 1]
    rest = [row for row in every if row not in kept]
    failures, gpu_hours = sum(row.failures for row in rest), sum(row.gpu_hours for row in rest)
    others = Row(f"{len(rest)} other causes", failures, gpu_hours)
    return [*(row for row in every if row in kept), others]


def period(summary: Summary) -> str:
    first, last = (f"{day.day} {day:%b}" for day in (summary.first, summary.last))
    if summary.first == summary.last:
        return f"on {last}"
    if (summary.last - summary.first).days > 300:
        first, last = f"{first} {summary.first.year}", f"{last} {summary.last.year}"
    return f"from {first} to {last}"


def hours(gpu_hours: float) -> str:
    return f"{gpu_hours:.1f}" if 0 < gpu_hours < 10 else f"{gpu_hours:,.0f}"


def headline(summary: Summary) -> str:
    if not summary.failures:
        return f"I know of no failure {period(summary)}"
    cost = f", {hours(summary.gpu_hours)} GPU-hours lost" if summary.gpu_hours else ""
    return f"{wording.count(summary.failures, 'failure')} {period(summary)}{cost}"


def restarts(summary: Summary) -> str:
    if not (found := summary.restarts):
        return ""
    job, times = one_line(found.most_in, 80), wording.count(found.restarts, "restart")
    if found.jobs == 1:
        return f"{job} succeeded only after {times}."
    most = f"{job} had the most, with {found.most:,}."
    return f"{found.jobs:,} jobs succeeded only after restarting, with {times} in all. {most}"


def table(shown: list[Row], with_bars: bool) -> str:
    width, most = max(len(row.label) for row in shown), max(row.failures for row in shown)
    lines = [f"{'Cause':{width}}  GPU-hours  Failures"]
    for row in shown:
        bar = " " + ("█" * round(BAR * row.failures / most) or "▏") if with_bars else ""
        lines.append(f"{row.label:{width}}  {hours(row.gpu_hours):>9}  {row.failures:>8,}{bar}")
    return "\n".join(lines)


def overview(summary: Summary, with_bars: bool, lead: str = "") -> Content:
    """This quotes no job, so any channel may see it."""
    title = lead + headline(summary)
    if not summary.failures:
        return line(f"{title}. {restarts(summary)}".rstrip())
    blocks = [paragraph(Bold(title)), preformatted(table(rows(summary), with_bars))]
    if summary.restarts:
        blocks.append(paragraph(restarts(summary)))
    return Content(fallback(title), blocks)


def unknown_errors(summary: Summary) -> list[Content]:
    """This quotes logs, so it goes only where job text may be shown."""
    heading = "The commonest errors that I have no rule for"

    def build(scale: float) -> Content:
        items: list[list[Part]] = [
            [
                Code(one_line(error.line, 200 * scale)),
                f" {wording.count(error.failures, 'time')}, as in ",
                one_line(error.job, 80 * scale),
            ]
            for error in summary.unknown_errors
        ]
        return Content(heading, [listing(heading, items)])

    return [fitted(build)] if summary.unknown_errors else []

"""Formats a diagnosis for a terminal, or as JSON for scripts."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from bot.model import wording
from knowledge.model import Cause, Diagnosis, State

if TYPE_CHECKING:
    from rich.console import Console

_COLOUR = {Cause.NONE: "green", Cause.UNKNOWN: "yellow", Cause.QUEUED: "yellow"}


def as_json(diagnosis: Diagnosis, source: str) -> dict[str, Any]:
    fields = asdict(diagnosis)
    del fields["ranking"]
    return {"source": source, **fields}


def show(diagnosis: Diagnosis, source: str, console: Console, state: State | None = None) -> None:
    from rich.text import Text

    def say(text: str, style: str = "", indent: int = 2) -> None:
        for line in Text(text, style).wrap(console, console.width - indent):
            line.rstrip()
            console.print(" " * indent if line else "", line, sep="")

    colour = _COLOUR.get(diagnosis.cause, "red")
    console.print(
        Text.assemble((f"{source}: ", "dim"), (wording.title(diagnosis), f"bold {colour}"))
    )
    say(diagnosis.explanation)
    for name, quotes in wording.by_source(diagnosis.evidence).items():
        say(f"\n{name}", "dim")
        for quote in quotes:
            is_decisive = quote is diagnosis.evidence[0]
            number = f"{quote.line:,}" if quote.line else ""
            margin = (f"  {'>' if is_decisive else ' '} {number:>7} │ ", "dim")
            text = (quote.text, "bold" if is_decisive else "")
            console.print(Text.assemble(margin, text), soft_wrap=True)
    if diagnosis.fix:
        say("\nWhat to do", "bold")
    for position, step in enumerate(diagnosis.fix, 1):
        say(f"{position}. {step}", indent=4)
    if outlook := wording.outlook(state, diagnosis):
        say(f"\n{outlook}")
    if diagnosis.other_findings:
        say("\nAlso seen", "bold")
    for finding in diagnosis.other_findings:
        say(f"{finding.title}. {finding.explanation}", indent=4)
    for gap in diagnosis.gaps:
        say(f"\n{gap}", "yellow")

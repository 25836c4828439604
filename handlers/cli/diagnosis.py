"""Formats a diagnosis for a terminal, or as JSON for scripts."""

from __future__ import annotations

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from knowledge.model import Cause, Diagnosis, State

if TYPE_CHECKING:
    from rich.console import Console

    from bot.config import Config
    from knowledge.base import KnowledgeBase

_COLOUR = {Cause.NONE: "green", Cause.UNKNOWN: "yellow", Cause.QUEUED: "yellow"}
_JSON_FIELDS = """
    cause title explanation fix rule retry fix_by evidence other_findings rank node action gaps
    progress culprits changes what_changed second_opinion
"""


def with_opinion(diagnosis: Diagnosis, base: KnowledgeBase, config: Config | None) -> Diagnosis:
    """Asks the config's model if the rules are unsure. A fault of the model becomes a gap."""
    if not (config and config.model and diagnosis.digest and base.is_unsure(diagnosis)):
        return diagnosis
    from bot.errors import NoOpinion
    from bot.opinions.asking import ask

    try:
        opinion = ask(config.model, diagnosis.digest, diagnosis, base.redact)
    except NoOpinion as error:
        return replace(diagnosis, gaps=(*diagnosis.gaps, str(error)))
    return replace(diagnosis, second_opinion=opinion)


def as_json(diagnosis: Diagnosis, source: str) -> dict[str, Any]:
    fields = asdict(diagnosis)
    fields["explanation"] = f"{diagnosis.explanation} {diagnosis.how_far}".rstrip()
    return {"source": source} | {name: fields[name] for name in _JSON_FIELDS.split()}


def show(diagnosis: Diagnosis, source: str, console: Console, state: State | None = None) -> None:
    from rich.text import Text

    from bot.model import wording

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
    if diagnosis.how_far:
        say(f"\n{diagnosis.how_far}")
    if diagnosis.what_changed:
        say(f"\n{diagnosis.what_changed}")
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
    if opinion := diagnosis.second_opinion:
        say(f"\nSecond opinion from the model {opinion.model}, which may be wrong", "bold")
        say(f"{wording.CAUSES[opinion.cause]}. {opinion.explanation}", indent=4)
        for quote in opinion.evidence:
            where = f"{quote.source}, line {quote.line:,}" if quote.line else quote.source
            say(f"{where}: {quote.text}", "dim", indent=4)
        for position, step in enumerate(opinion.fix, 1):
            say(f"{position}. {step}", indent=4)
    for gap in diagnosis.gaps:
        say(f"\n{gap}", "yellow")

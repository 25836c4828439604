"""Builds the alert for a fault of the platform itself, which belongs to no job."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.db.tables import Purpose
from bot.model.events import FaultReport
from bot.model.wording import cut, one_line
from bot.slack.blocks import (
    Bold,
    Content,
    Offer,
    Part,
    fallback,
    fitted,
    line,
    mentions,
    notice,
    paragraph,
    preformatted,
    prose,
)
from bot.slack.messages.explanations import what_to_do

WITHHELD = "The details quote the platform's own text, which I do not show in this channel."


def headline(
    fault: FaultReport, count: int, on_call: Sequence[str], shows_job_text: bool
) -> Content:
    title = fault.title if shows_job_text and count == 1 else fault.topic
    parts: list[Part] = ["🟠 ", Bold(fault.platform), f" · {one_line(title, 150)}"]
    if count > 1:
        parts.append(f", {count:,} times")
    return line(*parts, " · ", *mentions(on_call[:5])) if on_call else line(*parts)


def no_more(fault: FaultReport, posted: int) -> Content:
    words = f"There are more than these {posted}. For now, I only add the rest to the count above."
    return replace(notice(words), offers=_offers(fault))


def details(fault: FaultReport, shows_job_text: bool) -> Content:
    offers = _offers(fault)
    if not shows_job_text:
        return replace(notice(WITHHELD), offers=offers)

    def build(scale: float) -> Content:
        title, text = one_line(fault.title, 200), cut(fault.text, 1200 * scale)
        blocks = [paragraph(Bold(title), "\n", *prose(text))]
        if quotes := [cut(quote, 400 * scale) for quote in fault.quotes[:10]]:
            blocks.append(preformatted("\n".join(quotes)))
        blocks += what_to_do(fault.steps, scale)
        return Content(fallback(f"{title}. {text}"), blocks, offers)

    return fitted(build)


def _offers(fault: FaultReport) -> list[Offer]:
    command = fault.command
    return [Offer(command[0], Purpose.RUN, command[1])] if command else []

"""Builds the alert for a fault of the platform itself, which belongs to no job."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.db.tables import Purpose
from bot.model.events import Bulletin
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
    bulletin: Bulletin, count: int, on_call: Sequence[str], shows_job_text: bool
) -> Content:
    title = bulletin.title if shows_job_text and count == 1 else bulletin.topic
    parts: list[Part] = ["🟠 ", Bold(bulletin.platform), f" · {one_line(title, 150)}"]
    if count > 1:
        parts.append(f", {count:,} times")
    return line(*parts, " · ", *mentions(on_call[:5])) if on_call else line(*parts)


def no_more(bulletin: Bulletin, posted: int) -> Content:
    words = f"There are more than these {posted}. For now, I only add the rest to the count above."
    return replace(notice(words), offers=_offers(bulletin))


def details(bulletin: Bulletin, shows_job_text: bool) -> Content:
    offers = _offers(bulletin)
    if not shows_job_text:
        return replace(notice(WITHHELD), offers=offers)

    def build(scale: float) -> Content:
        title, text = one_line(bulletin.title, 200), cut(bulletin.text, 1200 * scale)
        blocks = [paragraph(Bold(title), "\n", *prose(text))]
        if quotes := [cut(quote, 400 * scale) for quote in bulletin.quotes[:10]]:
            blocks.append(preformatted("\n".join(quotes)))
        blocks += what_to_do(bulletin.steps, scale)
        return Content(fallback(f"{title}. {text}"), blocks, offers)

    return fitted(build)


def _offers(bulletin: Bulletin) -> list[Offer]:
    command = bulletin.command
    return [Offer(command[0], Purpose.RUN, command[1])] if command else []

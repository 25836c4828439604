"""Says what is muted, and for how long."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.db.tables import Mute, Purpose
from bot.model import wording
from bot.model.wording import cut
from bot.slack import claims
from bot.slack.blocks import (
    Content,
    Mention,
    Offer,
    Part,
    fitted,
    line,
    listing,
    notice,
    small_print,
)

MAX_SHOWN = 20
ONLY_OWN_JOBS = "This mute covers only your own jobs. Only the on-call can mute other people's."


def muted(mute: Mute, span: timedelta) -> Content:
    content = line(
        "🔕 ",
        Mention(mute.person),
        f" muted {_scope(mute)} for {wording.duration(span)}. They still count in the report.",
    )
    note = [small_print(ONLY_OWN_JOBS)] if Mute.MEMBER in mute.terms else []
    blocks = [*content.blocks, *note]
    return Content(content.text, blocks, [unmute_button(mute)], claims.muted(mute))


def lifted(mutes: Sequence[Mute], person: str) -> Content:
    what = _scope(mutes[0]) if len(mutes) == 1 else wording.count(len(mutes), "kind") + " of alert"
    return line("🔔 ", Mention(person), f" unmuted {what}.")


def in_force(mutes: Sequence[Mute], now: datetime) -> Content:
    if not mutes:
        return notice("Nothing is muted. To mute, try `mute 2h` or `mute 1d cause=preempted`.")
    shown = mutes[-MAX_SHOWN:]

    def entry(mute: Mute, scale: float) -> list[Part]:
        left = wording.duration(mute.until - now)
        scope = cut(_scope(mute), 300 * scale)
        return [f"Mute {mute.id}, by ", Mention(mute.person), f": {scope}, for {left} more"]

    def build(scale: float) -> Content:
        blocks = [listing("Muted", [entry(mute, scale) for mute in shown])]
        if len(mutes) > len(shown):
            blocks.append(small_print(f"And {len(mutes) - len(shown)} older ones."))
        return Content(wording.count(len(mutes), "mute"), blocks, list(map(unmute_button, shown)))

    return fitted(build)


def _scope(mute: Mute) -> str:
    terms = [f"{name} {value}" for name, value in mute.terms.items() if name != Mute.MEMBER]
    whose = "alerts for their own jobs" if Mute.MEMBER in mute.terms else "alerts"
    if not terms:
        return whose if mute.terms else "all alerts"
    return f"{whose} with {' and '.join(terms)}"


def unmute_button(mute: Mute) -> Offer:
    return Offer(f"Lift mute {mute.id}", Purpose.RUN, f"unmute {mute.id}")

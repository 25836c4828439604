"""Shares a round's budget, so that one person's thousand jobs do not use it up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import zip_longest

from bot.db.tables.watching import Sighting


def fair_share(sightings: Iterable[Sighting], budget: int) -> list[Sighting]:
    """Owners take turns, and each one's longest neglected job goes first."""
    queues: dict[tuple[str | None, str | None], list[Sighting]] = defaultdict(list)
    for sighting in sorted(sightings, key=lambda each: each.looked_at or each.since):
        queues[sighting.owner, sighting.obstacle].append(sighting)
    turns = zip_longest(*queues.values())
    return [sighting for turn in turns for sighting in turn if sighting][: max(budget, 0)]

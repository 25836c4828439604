"""Settles on one value for each name, out of all that a log shows."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple


class Trust(IntEnum):
    IN_PASSING = 0
    ASKED_FOR = 1
    """It is in a command line, or in what an installer did."""
    IN_FORCE = 2
    """The program printed it as a part of its own set-up."""


class Found(NamedTuple):
    name: str
    value: str
    trust: Trust


def settled(found: Iterable[Found]) -> dict[str, str]:
    """Leaves out a name with several values, which belong to ranks, steps or parts of a sweep."""
    by_name: dict[str, list[Found]] = defaultdict(list)
    for each in found:
        by_name[each.name].append(each)
    values = {}
    for name, all_found in by_name.items():
        most = max(each.trust for each in all_found)
        best = [each.value for each in all_found if each.trust == most]
        if len(set(map(plain, set(best)))) == 1:
            values[name] = best[0]
    return values


def plain(value: str) -> str:
    """Spells equal values alike, such as `5e-05` and `0.00005`, or `null` and `None`."""
    try:
        return repr(float(re.sub(r"(?<=\d),(?=\d{3}\b)", "", value)))
    except ValueError:
        pass
    if value.lower() in ("true", "false", "none", "null"):
        return value.lower().replace("null", "none")
    value = re.sub(r"^cuda:\d+$", "cuda", value).removeprefix("./")
    items = re.findall(r"""[^\s,'"\[\](){}]+""", value)
    # Python prints the members of a set in another order each time.
    return " ".join(sorted(items) if value.startswith("{") else items).rstrip("/")

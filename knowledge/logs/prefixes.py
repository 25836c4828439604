"""Parses the prefixes that launchers, schedulers and log shippers put before a line."""

from __future__ import annotations

import re
from collections.abc import Mapping

_TIME = r"\d\d:\d\d:\d\d(?:[.,]\d+)?"
_STAMP = rf"\d{{4}}[-/]\d\d[-/]\d\d[T ]{_TIME}(?:Z|[+-]\d\d:?\d\d| UTC)?"
_PREFIX = re.compile(
    "|".join(
        (
            rf"(?:{_STAMP}(?: std(?:out|err) [FP])?|\[{_STAMP}\]|\[{_TIME}\]):?(?:[ \t]|$)",
            r"\[rank(?P<rank>\d+)\]: ?",
            r"\[(?:rank[ =:]?|RANK ?|Rank |\d+,)(?P<said_rank>\d+)\](?:<std\w+>)?:? ?",
            r"\[(?:default|trainer|worker)(?P<local>\d+)\]: ?",
            r" {0,4}(?P<task>\d{1,5}):(?: |$)",
            r"\[(?P<pod>(?:pod/)?[a-z][\w.-]*/[\w./-]+)\](?: |$)",
            r"\((?P<actor>[\w.:<>-]+(?: rank=\d+)? pid=\d+|raylet|autoscaler[^)]*)"
            r"(?:, ip=(?P<ip>[\d.]+))?[^)]{0,40}\) ?",
            r"(?:slurmstepd-)?"
            r"(?P<host>(?!\S*\.error:)"
            r"(?!python|cuda|sha|utf|float|int|epoch|step|iter|rank|fold|top)"
            r"[a-z][a-z.-]*\d[a-z\d.-]*|\d+\.\d+\.\d+\.\d+):(?: |$)",
            r"(?P<service>[a-z][\w.-]*[-_]\d+) +\|(?: |$)",
            rf"(?:DEBUG|INFO|WARNING|ERROR) \d\d-\d\d {_TIME} \[?[\w./]+:\d+\] ?",
            rf"[IWEF]\d{{4}} {_TIME} +\d+ [\w./-]+:\d+\] ?",
            r"(?:\[[0-9a-f]{8}\] )?\|\| ",
            rf"[A-Z][a-z]{{2}} [ \d]\d {_TIME} [\w.-]+ [\w./-]+(?:\[\d+\])?:(?: |$)",
            rf"[^\t]{{1,60}}+\t[^\t]{{1,60}}+\t(?={_STAMP})",
            r">(?: |$)",
        )
    )
)
_RANK = re.compile(r"\[[Rr]ank[ =]?(\d{1,7})\]|\[PG .{0,60}?Rank (\d{1,7})\]|: task (\d{1,7}): ")


def read_prefixes(text: str, margin: re.Pattern[str] | None = None) -> tuple[int, dict[str, str]]:
    """Returns where the prefixes end, and what they say about who printed the line."""
    position = 0
    who: dict[str, str] = {}
    if margin and (shared := margin.match(text)):
        position, who = shared.end(), shared.groupdict()
    while position < 300 and (prefix := _PREFIX.match(text, position)):
        position = prefix.end()
        if name := prefix.lastgroup:
            if name == "ip":  # only Ray's prefix has two groups
                who["actor"] = prefix["actor"]
            who[name] = prefix[name]
    return position, who


def rank_among(who: Mapping[str, str]) -> int | None:
    rank = who.get("rank") or who.get("said_rank") or who.get("task")
    return int(rank[:9]) if rank else None


def rank_named_in(body: str) -> int | None:
    said = _RANK.search(body)
    return int(said[said.lastindex or 0]) if said else None

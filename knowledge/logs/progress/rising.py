"""Finds steps in a format that nobody has described, by a count that rises from line to line."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from knowledge.logs.lines import Line
from knowledge.logs.progress.marks import Format, Kind, Mark
from knowledge.rulebook.expressions import searcher

_COUNT = (
    r"(?i)(?:^|[^a-z_./-]|(?:global|train|training|num|cur|current|total|optim|env)[_/])"
    r"(?:{names})[\"']?[ :=#\[(]*(?P<step>\d{{1,12}}(?:,\d{{3}})*)"
    r"(?: ?(?:/|of|out of) *(?P<total>\d{{1,12}}(?:,\d{{3}})*))?(?:$|[^\w.%-]|\.(?:$|\D))"
)
_PATTERNS = {
    _COUNT.format(names="(?:time)?steps?|iter(?:ation)?s?|itr|updates?"): "step",
    _COUNT.format(names="batch(?:[_ ]idx)?"): "batch",
}
_COMPILED = [re.compile(pattern, re.ASCII) for pattern in _PATTERNS]
_NOT_PROGRESS = re.compile(
    r"warning|error\b:|\bretry|attempt|\bwaiting|\bskipp|overflow|download|upload|namespace\("
    r"|config\(|arguments\(|\bsav(?:ed|ing)\b|\bload(?:ed|ing)\b|\bresum|tokeniz|\bjob step"
    r"|slurmstepd|srun:|^wandb:|^\++ |^step \d+/\d+ ?: [a-z]+ [^\d:=]|\d%\|"
)
_OTHER_WORK = re.compile(r"(?<![a-z])(?:eval|val(?:id|\b)|test|infer|predict|best|warm|sampl)")
_TRAINS = re.compile(r"loss|train|\blr\b|grad|reward")
_WORD = re.compile(r"\b(?!nan\b|inf\b)[a-z_]{2,}")
_REACH = 400
_FEWEST_PLANNED = 20
"""A script's own stages, as in `Step 2/5`, are fewer than this."""


def rising_marks(
    lines: Sequence[Line], formats: Sequence[Format], taken: Collection[int]
) -> list[Mark]:
    """Returns the lines of the likeliest counter. The positions in `taken` are not read."""
    alike: dict[tuple[str, int, tuple[str, ...]], list[tuple[int, int]]] = {}
    for at, line in enumerate(lines):
        text = line.body[:_REACH].lower()
        is_named = "step" in text or "iter" in text or "batch" in text or "update" in text
        if not (is_named or "itr" in text) or line.is_quoted or at in taken:
            continue
        for pattern in _COMPILED:
            if not (match := pattern.search(text)):
                continue
            before = text[: match.start("step")]
            if not _NOT_PROGRESS.search(text) and not _OTHER_WORK.search(before):
                words = (*_WORD.findall(before)[-3:], *_WORD.findall(text, match.end() - 1)[:2])
                key = (pattern.pattern, _number(match["total"]), words)
                alike.setdefault(key, []).append((at, _number(match["step"])))
            break
    counters = {key: found for key, found in alike.items() if _counts(lines, found, key[1])}
    if not counters:
        return []
    key = max(counters, key=lambda key: _worth(lines, counters[key]))
    text = lines[counters[key][-1][0]].body
    format_ = {
        "id": "rising-count",
        "shows": "training",
        "pattern": key[0],
        "unit": "step" if _trains(text) else _PATTERNS[key[0]],
        "may_be_other_work": not _trains(text),
    }
    sample = text.encode(errors="replace")
    matching = searcher(tuple(each["pattern"] for each in formats))(sample)
    details = [formats[index] for index in matching if formats[index]["shows"] == "detail"]
    # Each line has a kind of its own, since a kind's sample says whether its loss is NaN.
    return [
        Mark(at, lines[at], Kind(format_, details, lines[at].body.encode(errors="replace"), True))
        for at, _ in counters[key]
    ]


def _number(text: str | None) -> int:
    return int(text.replace(",", "")) if text else 0


def _trains(text: str) -> bool:
    return bool(_TRAINS.search(text.lower()))


def _counts(lines: Sequence[Line], found: Sequence[tuple[int, int]], total: int) -> bool:
    """A setting that is printed many times stays the same, or goes up and down."""
    last, step = found[-1]
    if total:
        if step > total:
            return False
        if total >= _FEWEST_PLANNED:
            return True
    speaker = lines[found[0][0]].speaker
    steps = [step for at, step in found if lines[at].speaker == speaker]
    rises = sum(first < second for first, second in pairwise(steps))
    falls = sum(first > second for first, second in pairwise(steps))
    is_setting = not total and len(_WORD.findall(body := lines[last].body.lower())) == 1
    if is_setting and re.fullmatch(r"\W*\w+s\W+\d+\W*", body):
        return False
    return rises >= 2 and rises >= 2 * falls


def _worth(lines: Sequence[Line], found: Sequence[tuple[int, int]]) -> tuple[bool, bool, int]:
    last = found[-1][0]
    return len(found) > 2, _trains(lines[last].body), last

"""Finds what differs between two runs, and ranks it by its bearing on the cause of a failure."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal

from knowledge.changes import names
from knowledge.changes.found import plain
from knowledge.logs.progress.training import step_time
from knowledge.model import Cause, Diagnosis, Difference, Summary

Kind = Literal["version", "setting", "resource", "speed"]

NOT_SET = "not set"
OF_PACKAGES = (Cause.VERSION_MISMATCH, Cause.MISSING_DEPENDENCY)

_SLOWER = 1.5
_INPUTS = frozenset({"data", "checkpoint", "model"})
_OF_A_TENSOR = re.compile(r"torch\.(?:Size|b?float\d*|u?int\d*|(?:cuda\.)?\w*Tensor)\b")
_ALWAYS_NEW = re.compile(
    r"20\d\d[-_/.]?[01]\d[-_/.]?[0-3]\d(?:[-_T /]?\d\d(?:[-_:]?\d\d){1,2})?|\d\d:\d\d:\d\d"
    r"|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+(?:\.\d+){3}(?::\d+)?|(?<=\w:)\d{4,5}\b"
    r"|(?<=/)(?:job|run|slurm)?[-_.]?\d{4,}(?=/|$)|(?:job|run|slurm)[-_.]?\d+|/tmp/[^/\s]+"
)
_SIZE = re.compile(r"(\d+(?:\.\d+)?(?:e[-+]?\d+)?) ?(?:([KMGT])i?B?|s)?")
_CLOCK = re.compile(r"(?:(\d+)-)?(\d+):(\d\d):(\d\d)")


class Bearing(IntEnum):
    NONE = 0
    NOTABLE = 1
    """It often matters, though nothing ties it to this failure."""
    NEARBY = 2
    """The explanation or a quoted line mentions it, or it is any package after a version clash."""
    LIKELY = 3
    """It is of a kind that brings this cause about, or the error was raised in it."""
    NAMED = 4
    """The error names it, or its new value."""


@dataclass(frozen=True)
class Ranked:
    difference: Difference
    kind: Kind
    bearing: Bearing
    place: int = 0
    """Among those of one bearing, the lowest comes first."""
    is_doubtful: bool = False
    """It can bring the cause about, but nothing shows that it went the harmful way."""


def differences(good: Summary, run: Summary, diagnosis: Diagnosis) -> list[Ranked]:
    """Of what only one run shows, just a flag and a module that was not found are differences."""
    found = list(_gone(good, run, diagnosis))
    for kind, name, old, new in _differing(good, run):
        ranked = _ranked(kind, name, old, new, diagnosis)
        if kind != "setting" or not _is_new_each_run(good, run, name):
            found.append(ranked)
        elif _is_a_suspect_input(ranked, diagnosis.cause):
            found.append(replace(ranked, bearing=Bearing.NEARBY))
    before, after = good.seconds_per_step, run.seconds_per_step
    if diagnosis.cause is Cause.TIME_LIMIT and before and after and after > before * _SLOWER:
        slower = Difference("time per step", step_time(before), step_time(after))
        found.append(Ranked(slower, "speed", Bearing.NEARBY))
    found.sort(key=lambda each: (-each.bearing, each.place, _obscurity(each.difference.what)))
    # A trainer often prints one setting under several names.
    unique: dict[object, Ranked] = {}
    for each in found:
        what, values = each.difference.what, (each.difference.before, each.difference.after)
        unique.setdefault((names.topics_of(what) or names.last_part(what), values), each)
    return list(unique.values())


def _gone(good: Summary, run: Summary, diagnosis: Diagnosis) -> Iterator[Ranked]:
    error = diagnosis.evidence[0].text if diagnosis.evidence else ""
    for name in map(names.package, re.findall(r"No module named '(\w+)'", error)):
        if name in good.versions and name not in run.versions:
            gone = Difference(name, good.versions[name], "not found")
            yield Ranked(gone, "version", Bearing.NAMED)


def _obscurity(name: str) -> tuple[bool, int]:
    """A trainer works out a total from the settings that its user can change."""
    aside = r"(?<![a-z])(?:eval|val|valid|test|total|effective)(?![a-z])"
    return bool(re.search(aside, name)), len(name)


def _differing(good: Summary, run: Summary) -> Iterator[tuple[Kind, str, str, str]]:
    for name, before, after in _in_both(good.versions, run.versions):
        # A path gives `3.11` where a banner gives `3.11.2`.
        short, long = sorted((before, after), key=len)
        if not re.match(rf"{re.escape(short)}(?!\w)", long):
            yield "version", name, before, after
    for name, before, after in _in_both(good.resources, run.resources):
        is_cut_short = name == "GPU type" and (before in after or after in before)
        if not is_cut_short and (_amount(before) or before) != (_amount(after) or after):
            yield "resource", name, before, after
    for name, before, after in _in_both(good.settings, run.settings):
        if plain(before) != plain(after):
            yield "setting", name, before, after
    for _, before, after in _in_both(good.commands, run.commands):
        # A command line that shares no flag with the other may have been printed only in part.
        old, new = set(before.split()), set(after.split())
        for name in sorted(old ^ new) if old & new else ():
            was, now = good.settings.get(name, NOT_SET), run.settings.get(name, NOT_SET)
            if (was != NOT_SET, now != NOT_SET) == (name in old, name in new):
                yield "setting", name, was, now


def _in_both(good: Mapping[str, str], run: Mapping[str, str]) -> list[tuple[str, str, str]]:
    return [(name, good[name], value) for name, value in run.items() if name in good]


def _is_new_each_run(good: Summary, run: Summary, name: str) -> bool:
    before, after = (
        _lasting(each.within_own_folders.get(name) or each.settings.get(name, NOT_SET))
        for each in (good, run)
    )
    return before == after


def _is_a_suspect_input(ranked: Ranked, cause: Cause) -> bool:
    fits = ranked.bearing is Bearing.LIKELY and cause in names.DATA["of_the_input"]
    is_input = bool(names.topics_of(ranked.difference.what) & _INPUTS)
    return is_input and (fits or ranked.bearing is Bearing.NAMED)


def _lasting(value: str) -> str:
    """Leaves out the dates, addresses and job ids in a value."""
    return plain(value if _CLOCK.fullmatch(value) else _ALWAYS_NEW.sub("#", value))


def _ranked(kind: Kind, name: str, before: str, after: str, diagnosis: Diagnosis) -> Ranked:
    what = names.DATA["spellings"].get(name, name) if kind == "version" else name
    difference = Difference(what, before, after)
    topics = names.topics_of(what)
    if kind == "version":
        topics &= {"gpu_software", "environment"}
    elif kind == "setting":
        topics -= {"gpu_software", "environment"}
    if diagnosis.cause in names.DATA["outside_the_job"]:
        return Ranked(difference, kind, Bearing(bool(topics) or kind != "setting"))
    error = diagnosis.evidence[0].text if diagnosis.evidence else ""
    around = "\n".join([diagnosis.explanation, *(quote.text for quote in diagnosis.evidence)])
    library = names.package(diagnosis.library or "")
    suspects = _suspects(diagnosis, error)
    places = [at for at, each in enumerate(suspects) if _fits(each, topics, before, after)]
    place = min(places, default=len(suspects))
    went_the_safe_way = not places and any(each.rstrip("+-") in topics for each in suspects)
    is_in_code = diagnosis.cause in names.DATA["in_the_code"]
    is_named = _is_named(kind, name, after, error, is_in_code)
    if is_named and (is_in_code or not went_the_safe_way):
        return Ranked(difference, kind, Bearing.NAMED, place)
    # A short number may be in the error by chance, so it counts only for a suspect.
    if places and is_in_code and kind == "setting" and _is_quoted(after, error):
        return Ranked(difference, kind, Bearing.NAMED, place)
    if places:
        is_doubtful = kind == "setting" and suspects[place][-1] not in "+-"
        is_doubtful |= suspects[place] in names.DATA["seldom"].get(diagnosis.cause, ())
        return Ranked(difference, kind, Bearing.LIKELY, place, is_doubtful)
    if is_in_code and kind == "version" and name == library:
        return Ranked(difference, kind, Bearing.LIKELY, place, diagnosis.cause not in OF_PACKAGES)
    if is_in_code and kind != "resource" and _mentions(around, kind, name):
        return Ranked(difference, kind, Bearing.NEARBY)
    if kind == "version" and diagnosis.cause in OF_PACKAGES:
        return Ranked(difference, kind, Bearing.NEARBY, 1 + (name not in names.PACKAGES))
    # A new release of a trainer often turns a default of False into None.
    if names.is_routine(name) or {plain(before), plain(after)} == {"false", "none"}:
        return Ranked(difference, kind, Bearing.NONE, 2)
    if topics or kind == "resource" or name in names.PACKAGES:
        return Ranked(difference, kind, Bearing.NOTABLE, kind == "setting")
    return Ranked(difference, kind, Bearing.NONE, kind == "version")


def _suspects(diagnosis: Diagnosis, error: str) -> list[str]:
    """An error's own words count only where the cause says little about what led to it."""
    cause = diagnosis.cause
    if cause is Cause.TIME_LIMIT and diagnosis.action != "more_time":
        return []  # it may have hung, and then less work would not have saved it
    by_words = [
        topic
        for words, topics in names.DATA["errors"].items()
        if cause in names.DATA["in_the_code"] and re.search(words, error, re.IGNORECASE)
        for topic in topics
    ]
    return [*by_words, *names.DATA["causes"].get(cause, ())]


def _fits(suspect: str, topics: frozenset[str], before: str, after: str) -> bool:
    if suspect.rstrip("+-") not in topics:
        return False
    if suspect[-1] not in "+-":
        return True
    old, new = _amount(before), _amount(after)
    was_on, is_on = (each.lower() not in names.DATA["switched_off"] for each in (before, after))
    if suspect[:-1] in names.DATA["switches"] and was_on != is_on:
        old, new = was_on, is_on
    return old is not None and new is not None and (new > old) == (suspect[-1] == "+")


def _is_named(kind: Kind, name: str, value: str, error: str, is_in_code: bool) -> bool:
    """A lack of memory names CUDA and many numbers, through no fault of theirs."""
    if kind == "version":
        return is_in_code and _mentions(_OF_A_TENSOR.sub("", error), kind, name)
    if re.search(names.DATA["whatever_the_value"], error):
        return False
    is_plain = len(value) < 3 or plain(value) in ("true", "false", "none", NOT_SET)
    is_telling = not (is_plain or names.is_routine(name)) and (is_in_code or _amount(value) is None)
    if is_telling and _is_quoted(value, error):
        return True
    return kind == "setting" and _mentions(error, kind, name)


def _is_quoted(value: str, error: str) -> bool:
    bare = value.removeprefix("./").rstrip("/") or value
    return bool(re.search(rf"(?<![\w.]){re.escape(bare)}(?!\w|\.\d)", error))


def _mentions(text: str, kind: Kind, name: str) -> bool:
    if kind == "version":
        # Every frame's path has Python's name in it.
        words = re.findall(r"[A-Za-z][\w-]*", re.sub(r"/python[\d.]*", "", text))
        return name in map(names.package, words)
    own = names.last_part(name)
    if "_" in own:
        return f"_{own}_" in f"_{names.words_of(text)}_"
    return bool(re.search(rf"""(?:--|['"`]){re.escape(own)}\b|\b{re.escape(own)} ?[=(]""", text))


def _amount(value: str) -> float | None:
    if clock := _CLOCK.fullmatch(value):
        parts = zip(clock.groups("0"), (86400, 3600, 60, 1), strict=True)
        return sum(float(part) * seconds for part, seconds in parts)
    size = _SIZE.fullmatch(value.replace(",", ""))
    return float(size[1]) * 1024.0 ** " KMGT".index(size[2] or " ") if size else None

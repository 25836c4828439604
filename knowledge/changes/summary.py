"""Sums up how a run was set up, from its platform's facts and the start of its logs."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from knowledge.changes import names
from knowledge.changes.found import Found, settled
from knowledge.changes.settings import commands_in, settings_in
from knowledge.changes.versions import marks_in, versions_in, versions_in_paths
from knowledge.decoding import decode_log
from knowledge.diagnose.usual import shape_of
from knowledge.logs.lines import Line, read_lines
from knowledge.logs.reading import Reader
from knowledge.logs.scanning import Passage
from knowledge.logs.tracebacks import find_chains
from knowledge.model import Diagnosis, Evidence, Log, Redact, Summary

LOGS, HEAD = 4, 256 * 1024
MOST_VALUES, MOST_WARNINGS, LONGEST_VALUE = 600, 200, 160
_LINES, _WIDTH = 4000, 16 * 1024
_REPEATS, _COMMANDS = 8, 5
_DIGITS = b"0123456789"
_LOGGER = re.compile(
    r"[^=({]{0,80}?\b(?:INFO|DEBUG)\b(?:\|[^\]]*\].{0,30}>>|\]?(?: ?\[[^\]]*\])*"
    r"(?: +[-|] [\w.:]+ +[-|](?= )|:[\w.]+:| +[\w./]+:\d+ --| *[-:|])?) ?"
)
_NOT_OF_THE_JOB = re.compile(
    r"NCCL INFO (?!NCCL version)|^\s*(?:wandb:|usage:|\[--|Created wheel )|\d%\|"
)
_EXCEPTION = re.compile(r"\s*[\w.]+(?:Error|Exception): ")
_OF_ONE_PROCESS = re.compile(r"\b0x[0-9a-f]{6}|\[redacted\]")


def summary_of(evidence: Evidence, diagnosis: Diagnosis, redact: Redact) -> Summary:
    """`redact` must know this job's secrets. A log that cannot be read adds nothing."""
    heads = [_head(log, redact) for log in _worth_reading(evidence)]
    lines = [line for head in heads for line in head]
    spoken = [texts for head in heads for texts in _by_process(head)]
    in_paths = versions_in_paths("\n".join(line.body for line in lines))
    versions = settled([*(each for texts in spoken for each in versions_in(texts)), *in_paths])
    marks = settled(each for texts in spoken for each in marks_in(texts))
    found = [each for texts in spoken for each in settings_in(texts)]
    settings = _without_noise(found)
    commands = settled(each for texts in spoken for each in commands_in(texts))
    for name, value in list(settings.items()):
        is_version = names.package(name.removesuffix("_version").rstrip("_")) in versions
        is_version |= "version" in name and value in versions.values()
        if is_version or value in marks.values() or value[:7] == marks.get("commit"):
            del settings[name]
    settings = _bounded(settings)
    warnings = (shape_of(line.body) for line in lines if line.level in ("warning", "error"))
    return Summary(
        _bounded(versions),
        settings,
        _bounded(marks | _of_the_platform(evidence, redact)),
        diagnosis.progress.seconds_per_step if diagnosis.progress else None,
        tuple(dict.fromkeys(warnings))[:MOST_WARNINGS],
        tuple(each.rule for each in diagnosis.other_findings if each.rule),
        dict(list(commands.items())[:_COMMANDS]),
        _within_own_folders(settings, found),
    )


def _worth_reading(evidence: Evidence) -> list[Log]:
    """The launcher and the first rank print the set-up. Of an array, only one task is read."""
    own = [log for log in evidence.texts if not log.from_platform]
    own = [log for log in own if log.task in (None, own[0].task)]
    return sorted(own, key=lambda log: (log.is_tail, log.rank or 0))[:LOGS]


def _head(log: Log, redact: Redact) -> list[Line]:
    head = b""
    try:
        with log.open() as stream:
            for block in Reader(stream):
                if len(head := head + block) >= HEAD - _WIDTH:
                    break
    except OSError:
        return []
    text = redact(decode_log(b"\n".join(_without_repeats(head.splitlines())[:_LINES])))
    lines = read_lines([Passage(0, None, text.encode(errors="replace"))])
    find_chains(lines)
    return lines


def _without_repeats(lines: Sequence[bytes]) -> list[bytes]:
    """Drops most lines of progress. Short lines and indented ones may give a config its shape."""
    seen = Counter[bytes]()
    kept = []
    for line in lines:
        seen[shape := line.translate(None, _DIGITS)] += 1
        is_repeat = seen[shape] > _REPEATS and len(line) - len(shape) > 3 and b"    " not in line
        if len(line) <= _WIDTH and not is_repeat:
            kept.append(line)
    return kept


def _by_process(lines: Sequence[Line]) -> Iterator[list[str]]:
    """Leaves out errors and warnings, whose numbers are often not those of this run."""
    texts = defaultdict(list)
    for line in lines:
        is_source = line.is_quoted and not line.body.startswith("+")
        is_trouble = is_source or line.level in ("warning", "error")
        if not (is_trouble or _EXCEPTION.match(line.body) or _NOT_OF_THE_JOB.search(line.body)):
            logger = _LOGGER.match(line.body)
            texts[line.speaker].append(line.body[logger.end() if logger else 0 :].rstrip())
    return iter(texts.values())


def _without_noise(found: Sequence[Found]) -> dict[str, str]:
    secrets = {each.value for each in found if names.is_secret(each.name) and len(each.value) > 7}
    settings = settled(each for each in found if not names.is_noise(each.name))
    return {
        name: value
        for name, value in settings.items()
        if not any(secret in value for secret in secrets)
    }


def _within_own_folders(settings: Mapping[str, str], found: Sequence[Found]) -> dict[str, str]:
    """Returns `#/best.pt` for `runs/28/best.pt`, if the run's name or folder is `runs/28`."""
    noisy = dict.fromkeys(each.value.rstrip("/") for each in found if names.is_noise(each.name))
    own = [value for value in noisy if len(value) > 5 and re.search(r"\d", value)][:50]
    within = {}
    for folder in sorted(own, key=len):
        for name, value in settings.items():
            if f"{folder}/" in value or ("/" in folder and value == folder):
                within[name] = value.replace(folder, "#")
    return within


def _of_the_platform(evidence: Evidence, redact: Redact) -> dict[str, str]:
    facts = {fact.name: fact.value for fact in reversed(evidence.facts)}
    called = reversed(names.DATA["facts"].items())
    return {name: redact(facts[fact]) for fact, name in called if fact in facts}


def _bounded(values: Mapping[str, str]) -> dict[str, str]:
    fit = [
        (name, value)
        for name, value in values.items()
        if max(len(name), len(value)) <= LONGEST_VALUE and not _OF_ONE_PROCESS.search(value)
    ]
    return dict(sorted(fit, key=lambda each: not names.topics_of(each[0]))[:MOST_VALUES])

"""Turns the exceptions and the matches of rules in a log into errors, each with one cause."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from knowledge.diagnose.errors import Error, Severity
from knowledge.diagnose.matching import Hit
from knowledge.logs import exceptions, phrases
from knowledge.logs.lines import Line
from knowledge.logs.phrases import Tag
from knowledge.logs.tracebacks import Chain, Raised
from knowledge.model import Cause, Log

_RETRY = re.compile(phrases.RETRY_NOTICE)
_GAVE_UP = re.compile(phrases.GAVE_UP)
_ENTRY_POINTS = ("_run_module_as_main", "_run_code", "<module>")
_PASTED = 4
_REACH = 50
_LOUD = (Tag.CRASH, Tag.ERROR, Tag.LAUNCHER_END)
_RUNNING = (Tag.PYTHON, Tag.START_UP, Tag.PROGRESS)


def find_errors(
    log: Log, lines: Sequence[Line], chains: Sequence[Chain], hits: Mapping[int, list[Hit]]
) -> list[Error]:
    errors = []
    taken: set[int] = set()
    for chain in chains:
        named = [raised for raised in chain if raised.type or raised is chain[-1]]
        links = [_link(raised, lines, hits, taken) for raised in named]
        links = [link for link in links if link.role != "harmless"]
        if links:
            error = _root(links)
            error.chain, error.start, error.end = chain, chain[0].start, chain[-1].at
            taken.update(raised.start for raised in chain)
            error.severity = _severity_of_chain(error, chain)
            errors.append(error)
    for at, line in enumerate(lines):
        if at not in taken and not line.is_quoted:
            errors += _on_line(at, lines, hits.get(at, []))
    for error in errors:
        error.log = log
    return sorted(errors, key=lambda error: error.at)


def _link(
    raised: Raised, lines: Sequence[Line], hits: Mapping[int, list[Hit]], taken: set[int]
) -> Error:
    """Where a message ends is uncertain, so a later line must name a cause to count as part."""
    own = [hit for hit in hits.get(raised.at, []) if not hit.is_guess][:1]
    guessed = next((hit for hit in hits.get(raised.at, []) if hit.is_guess), None)
    is_open_ended = not raised.message or raised.message.endswith(":") or raised.is_wrapper
    for at in raised.more:
        rule = hits[at][0].rule if at in hits else None
        if not rule:
            taken.add(at)
        elif rule.role == "cause" and (is_open_ended or rule.weight != "generic"):
            own.append(hits[at][0])
        elif rule.role == "symptom" and is_open_ended:
            own += [] if raised.is_wrapper else hits[at][:1]
    taken.update((raised.at, *(hit.at for hit in own)))
    if own and own[0].rule.role == "harmless":
        best: Hit | None = own[0]
    else:
        best = max(own, key=lambda hit: hit.strength[:3], default=None)
    cause = guessed.rule.cause if guessed else Cause.UNKNOWN
    says_more = best and (best.rule.cause is not Cause.UNKNOWN or best.rule.weight != "generic")
    if best and (says_more or cause is Cause.UNKNOWN):
        return Error(Severity.ERROR, best.rule.cause, best, None, lines, best.at, raised=raised)
    return Error(Severity.ERROR, cause, None, None, lines, raised.at, raised=raised, guess=guessed)


def _root(links: list[Error]) -> Error:
    """The innermost link that names a cause, unless it was only code trying its options."""

    def merit(link: Error) -> tuple[int, bool, bool, int]:
        assert link.raised
        is_probe = (
            link is not links[-1] and link.raised.name in exceptions.PROBES | exceptions.TRIALS
        )
        is_probe = is_probe and (link.raised.was_handled or not link.hit)
        if link.cause is Cause.UNKNOWN:
            standing = 1 if link.role == "cause" else 0
        elif link.role != "cause":
            standing = 2
        elif link.hit and not (is_probe and link.raised.name in exceptions.TRIALS):
            standing = 5
        else:
            standing = 1 if is_probe or link.raised.was_handled else 3
        weight = link.hit.strength[1] if link.hit else 0
        return standing, not is_probe, not link.raised.is_wrapper, weight

    return max(links, key=merit)


def _severity_of_chain(error: Error, chain: Chain) -> Severity:
    lines, first, last = error.lines, chain[0], chain[-1]
    before = [line for line in _own_lines(lines, first.start, -1, 3) if line.body][:1]
    framing = [*before, lines[first.start], *(lines[frame.at] for frame in last.frames[:1])]
    if any(Tag.IGNORED in line.tags for line in framing):
        return Severity.IGNORED
    if any(Tag.THREAD in line.tags for line in framing) and _is_left_behind(chain, lines):
        return Severity.IGNORED
    aborted = "::" in last.type and lines[last.at].level != "warning"
    if lines[last.at].is_uncaught or aborted or any(map(_reached_the_top, chain)):
        return Severity.FATAL
    is_hydras = any("HYDRA_FULL_ERROR" in line.body for line in lines[last.at : last.at + 20])
    if is_hydras or any(Tag.FATAL in line.tags for line in framing):
        return Severity.FATAL
    notices = [*(before if first.frames else ()), *_own_lines(lines, last.at, 1, 2)]
    if any(_announces_retry(line.body) for line in notices):
        return Severity.RETRIED
    if not first.frames and error.hit and _is_retried(error.line, error.hit):
        return Severity.RETRIED
    opening = lines[first.start]
    prefix = opening.text.partition(opening.body)[0]
    if opening.level == "warning" and (first.frames or "WARN" in prefix):
        return Severity.WARNING
    return Severity.WARNING if _is_import_probe(chain, opening) else Severity.ERROR


def _own_lines(lines: Sequence[Line], at: int, direction: int, count: int) -> list[Line]:
    """Returns the next few lines that the same process printed, going up (-1) or down (1)."""
    distance = _REACH if lines[at].speaker else count + 1
    reach = range(at + direction, at + direction * distance, direction)
    near = (lines[index] for index in reach if 0 <= index < len(lines))
    return [*islice((line for line in near if line.speaker == lines[at].speaker), count)]


def _is_left_behind(chain: Chain, lines: Sequence[Line]) -> bool:
    """A thread that fails because the work is over."""
    start, last = chain[0].start, chain[-1]
    before = lines[max(start - 30, 0) : start]
    if any(Tag.COMPLETED in line.tags for line in before):
        return True
    has_lost_its_peer = last.name in exceptions.BROKEN_LINKS
    if has_lost_its_peer and not any("pin_memory" in frame.path for frame in last.frames):
        return True
    return bool(re.search(exceptions.OUTLIVED_THE_PROGRAM, last.message))


def _is_import_probe(chain: Chain, opening: Line) -> bool:
    """A traceback starts where it was caught: here, in a library that was being imported."""
    frames = chain[-1].frames
    if "Traceback" not in opening.body or not 0 < len(frames) <= 4:
        return False
    in_library = all("-packages" in frame.path for frame in frames)
    return in_library and frames[0].function == "<module>"


def _reached_the_top(raised: Raised) -> bool:
    if not raised.frames:
        return False
    top = raised.frames[0]
    if (is_cell := top.path.startswith(("Cell In", "Input In"))) or top.function is None:
        return is_cell or raised.name in exceptions.TYPOS
    return top.function in _ENTRY_POINTS and "-packages" not in top.path


def _on_line(at: int, lines: Sequence[Line], hits: list[Hit]) -> Iterator[Error]:
    line = lines[at]
    if hits and hits[0].rule.role != "harmless":
        hit = hits[0]
        yield Error(_severity_of_line(at, lines, hit), hit.rule.cause, hit, None, lines, at, at, at)
    elif not hits and _sounds_wrong(line, is_pasted=_is_pasted(lines)):
        is_noise = line.level in ("info", "warning") or _announces_retry(line.body)
        is_noise = is_noise or not line.tags.isdisjoint((Tag.PROGRESS, Tag.IGNORED, Tag.METRIC))
        if line.body and (not is_noise or Tag.LAUNCHER_END in line.tags):
            yield Error(Severity.ERROR, Cause.UNKNOWN, None, None, lines, at, at, at)


def _is_pasted(lines: Sequence[Line]) -> bool:
    """Tells a message that someone pasted from the short error log of a program that runs."""
    return len(lines) <= _PASTED and all(line.tags.isdisjoint(_RUNNING) for line in lines)


def _sounds_wrong(line: Line, is_pasted: bool) -> bool:
    is_loud = line.level == "error" or not line.tags.isdisjoint(_LOUD)
    return is_loud or (is_pasted and Tag.TROUBLE in line.tags and Tag.HOUSEKEEPING not in line.tags)


def _severity_of_line(at: int, lines: Sequence[Line], hit: Hit) -> Severity:
    line = lines[at]
    if Tag.REFUSAL in line.tags:
        return Severity.FATAL
    if hit.rule.weight == "decisive" or hit.facts:
        return Severity.ERROR
    following = lines[at + 1].body if at + 1 < len(lines) else ""
    if _is_retried(line, hit) or _RETRY.match(following.lstrip()):
        return Severity.RETRIED
    rest = lines[at + 1 : at + 4]
    ends_a_warning = any("warn(" in later.body for later in rest)
    is_inside = ends_a_warning and not any(each.level for each in (line, *rest))
    return Severity.WARNING if is_inside or line.level in ("info", "warning") else Severity.ERROR


def _is_retried(line: Line, hit: Hit) -> bool:
    """A notice that the rule's own pattern spells out is part of the error."""
    start, end = hit.span
    before, after = line.text[max(start - 300, 0) : start], line.text[end : end + 900]
    return _announces_retry(f"{before} {after}")


def _announces_retry(text: str) -> bool:
    return bool(_RETRY.search(text)) and not _GAVE_UP.search(text)

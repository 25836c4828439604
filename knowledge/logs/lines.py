"""Parses text into lines, each with the process that printed it, its log level and its tags."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import re2

from knowledge.decoding import decode_log
from knowledge.logs.exports.records import record_in
from knowledge.logs.phrases import PHRASES, Tag
from knowledge.logs.prefixes import rank_among, read_prefixes
from knowledge.logs.reading import without_colour
from knowledge.logs.scanning import Passage
from knowledge.logs.tallying import shape_of

Level = Literal["info", "warning", "error"]

_READ = 1500
"""Only this much of a line is parsed for its structure. Rules see all of it."""
_REDRAWS = 400
_RECORD_LINES = 20_000
_REPORT_LINES = 300
_LSF_SENDER = "Sender: LSF System"

_POD_AND_CONTAINER = re.compile(r"(?P<pod>[a-z][a-z\d.]*(?:-[a-z\d]+)+ [a-z][a-z\d-]*)(?: |$)")
_LEVEL = re.compile(
    r"(?<![\w-])(?:(?P<info>INFO|DEBUG|level=(?:info|debug)|I\d{4}(?= \d)|(?<=\[)I(?=\]))"
    r"|(?P<error>ERROR|CRITICAL|FATAL|level=(?:error|fatal)|[EF]\d{4}(?= \d)"
    r"|(?<=\[)E\d*(?= [\w:. ]+\.cpp:)"
    r"|[Ee]rror(?=:(?! *\d*\.\d+\b(?!\.))))"
    r"|(?P<warning>WARNING|(?<!NCCL )WARN|level=warn\w*|W\d{4}(?= \d)|\w*[Ww]arning(?=[:\]])"
    r"|(?<=\[)W\d*(?= )|(?<=: )W(?= \w+/)))\b"
)
_EVENT_SUBJECT = re.compile(r"(?:Normal|Warning)\s+\w+\s+(pod/[\w.-]+)")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\u202a-\u202e\u2066-\u2069]")
_BREAK = re.compile(r"[\r\n]")
_ODD_SPACE = re.compile("[\xa0\u2007\u202f]")
_NOT_LETTERS = re.compile(r"[^A-Za-z]+")
_SYSLOG_COLOUR = re.compile(r"(?:#033|\^\[|\\x1b|\\u001b|\ufffd|␛)\[[0-9;]*[mAK]")


@dataclass(slots=True)
class Line:
    number: int | None
    text: str
    body: str
    """The body is the text after any prefixes, still indented."""
    speaker: str
    """This identifies the process that printed the line, or is empty if nothing does."""
    rank: int | None
    node: str | None
    level: Level | None
    tags: frozenset[Tag]
    after_gap: bool = False
    skipped_bytes: int = 0
    """This many bytes of similar lines were skipped just before this one."""
    is_quoted: bool = False
    """True for a stack frame or a line of source code, which no rule may match."""
    is_data: bool = False
    """True if the file is JSON or a table in which no log was found."""
    ranks_alike: frozenset[int] | None = frozenset()
    """In an excerpt, these ranks print such a line anywhere in the log. None means uncounted."""

    @property
    def is_uncaught(self) -> bool:
        """PyTorch adds this prefix only to an exception that ends the process."""
        return f"[rank{self.rank}]: " in self.text


def read_lines(passages: Iterable[Passage]) -> list[Line]:
    lines: list[Line] = []
    passages = list(passages)
    is_whole = all(passage.offset == 0 for passage in passages)
    tallies = [(shapes, frozenset(ranks)) for each in passages for shapes, ranks in each.tallies]
    ranks_by_shape = {shape: ranks for shapes, ranks in tallies for shape in shapes}
    for passage in passages:
        start = len(lines)
        numbered = passage.lines()
        texts = [decode_log(raw) for _, raw, _ in numbered]
        margin = _margin(texts)
        for (number, raw, skipped), whole in zip(numbered, texts, strict=True):
            for text, level in _unpacked(whole, margin):
                line = _parse(number, text, level, margin)
                line.is_data = passage.is_data
                if not is_whole:
                    line.ranks_alike = ranks_by_shape.get(shape_of(raw))
                lines.append(line)
            lines[-1].skipped_bytes = skipped
        if start and len(lines) > start:
            lines[start].after_gap = True
    _mark_lsf_reports(lines)
    return _in_order_of_time(lines)


def without_prefixes(text: str) -> str:
    """Removes the time, rank or pod that a launcher put before the text."""
    return _parse(None, text, None, None).body.strip() or text


def _margin(texts: list[str]) -> re.Pattern[str] | None:
    """Finds an indent or a pod name that counts as a prefix only because every line has it."""
    written = [text for text in texts if text.strip()]
    if not written:
        return None
    if all(text.startswith((" ", "\t")) for text in written):
        width = min(len(text) - len(text.lstrip(" \t")) for text in written)
        is_all_frames = any(text.startswith('File "', width) for text in written)
        return None if is_all_frames else re.compile(rf"[ \t]{{{width}}}")
    is_from_pods = len(written) > 2 and all(map(_POD_AND_CONTAINER.match, written))
    return _POD_AND_CONTAINER if is_from_pods else None


def _mark_lsf_reports(lines: list[Line]) -> None:
    """LSF's report on a job is not the job's output, and repeats its script."""
    for start in [at for at, line in enumerate(lines) if line.body.startswith(_LSF_SENDER)]:
        is_script = False
        for line in lines[start : start + _REPORT_LINES]:
            if line.after_gap or line.body.startswith("The output (if any)"):
                break
            is_script = line.body == "# LSBATCH: User input" or (
                is_script and not line.body.startswith("-" * 20)
            )
            line.tags = frozenset({Tag.ECHO}) if is_script else line.tags | {Tag.REPORT}


def _in_order_of_time(lines: list[Line]) -> list[Line]:
    """LSF may print its report on a job above the job's output."""
    ordered: list[Line] = []
    report: list[Line] = []
    start = 0
    for line in lines:
        if line.body.startswith(_LSF_SENDER):
            ordered += report
            report, start = [], len(ordered)
        ordered.append(line)
        if line.body == "The output (if any) follows:":
            start = max(start, len(ordered) - _REPORT_LINES)
            report += ordered[start:]
            del ordered[start:]
            line.tags |= {Tag.RUN_START}
    return ordered + report


def _unpacked(text: str, margin: re.Pattern[str] | None) -> Iterator[tuple[str, Level | None]]:
    """A line in the file may be a shipper's record, or many redraws of a progress bar."""
    level = None
    for _ in range(2):  # a shipper wraps the record that the job's own logger wrote
        if text.rstrip().endswith("}"):
            text, said = _from_record(text, margin)
            level = said or level
    if text.isprintable() and not ("[" in text and _SYSLOG_COLOUR.search(text)):
        yield text, level
        return
    text = _ODD_SPACE.sub(" ", _SYSLOG_COLOUR.sub("", text))
    parts = [part for part in _BREAK.split(text) if part] or [""]
    if len(parts) > _REDRAWS:
        early = parts[:-_REDRAWS]
        last_of_shape = {_NOT_LETTERS.sub("", part[:300]): at for at, part in enumerate(early)}
        kept = sorted(last_of_shape.values())[-10 * _REDRAWS :]
        parts = [early[at] for at in kept] + parts[-_REDRAWS:]
    for part in parts:
        yield (part if part.isprintable() else _CONTROL.sub("", part)), level


def _from_record(text: str, margin: re.Pattern[str] | None) -> tuple[str, Level | None]:
    """Each line of a JSON record's message gets the prefixes that the record had."""
    text = text.lstrip("\ufeff")
    position, _ = read_prefixes(text, margin)
    record = record_in(text[position:]) if text[position:].lstrip().startswith("{") else None
    if not record:
        return text, None
    prefix = text[:position] + ("" if record.rank is None else f"[rank {record.rank}] ")
    message = decode_log(without_colour("\n".join(record.texts).encode(errors="replace")))
    lines = [prefix + line for line in _BREAK.split(message)[-_RECORD_LINES:] if line]
    return "\n".join(lines), _level(record.level.upper())


def _parse(
    number: int | None, text: str, level: Level | None, margin: re.Pattern[str] | None
) -> Line:
    position, who = read_prefixes(text, margin)
    body = text[position : position + _READ].rstrip()
    if event := "pod/" in body and _EVENT_SUBJECT.search(body):
        who["pod"] = event[1]
    return Line(
        number,
        text,
        body,
        speaker=" ".join(who.values()),
        rank=rank_among(who),
        node=who.get("host") or who.get("ip"),
        level=_level(text[: position + 160]) or level,
        tags=_tags(body),
    )


def _level(text: str) -> Level | None:
    match = _LEVEL.search(text)
    return match.lastgroup if match else None  # type: ignore[return-value]


def _tags(body: str) -> frozenset[Tag]:
    return _tag_set(tuple(_phrases().Match(body.encode()) or ()))


@cache
def _tag_set(indices: tuple[int, ...]) -> frozenset[Tag]:
    tags = [tag for tag, phrases in PHRASES.items() for _ in phrases]
    found = {tags[index] for index in indices}
    if Tag.RESULT in found:
        found |= {Tag.PROGRESS, Tag.COMPLETED}
    if Tag.BAR in found or (Tag.FINITE_LOSS in found and Tag.REPORT not in found):
        found.add(Tag.PROGRESS)
    return frozenset(found)


@cache
def _phrases() -> Any:
    options = re2.Options()
    options.max_mem = 24 * 1024 * 1024
    phrases = re2.Set.SearchSet(options)
    for expressions in PHRASES.values():
        for expression in expressions:
            phrases.Add(expression)
    phrases.Compile()
    return phrases

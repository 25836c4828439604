"""Checks NeMo Customizer's JSONL datasets, a line at a time. No sample's text is ever shown."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any, NoReturn

from knowledge.checks.model import Note, Problem, Unreadable
from knowledge.model import Cause

LONGEST_LINE = 32 * 1024 * 1024
LINES_NAMED = 20
ONE_ARRAY = Problem(
    "nemo-invalid-json",
    Cause.BAD_DATA,
    "The dataset is one JSON array",
    "Customizer reads one JSON object from each line, with no brackets or commas between them.",
    ("Convert it with `jq -c '.[]' FILE > data.jsonl`, and check that file.",),
    line=1,
)

_TURNS = (str, list, dict)
_SCHEMAS: tuple[dict[str, type | tuple[type, ...]], ...] = (
    {"prompt": str, "completion": str},
    {"prompt": _TURNS, "chosen_response": _TURNS, "rejected_response": _TURNS},
    {"prompt": _TURNS, "chosen": _TURNS, "rejected": _TURNS},
    {"context": _TURNS, "completions": list},
    {"context": _TURNS, "response1": str, "response2": str},
    {"query": str, "pos_doc": (str, list), "neg_doc": (str, list)},
    {"responses_create_params": dict},
)


@dataclass
class _Lines:
    count: int = 0
    numbers: list[int] = field(default_factory=list)
    first_reason: str = ""

    def add(self, number: int, reason: str = "") -> None:
        self.count += 1
        self.first_reason = self.first_reason or reason
        if len(self.numbers) < LINES_NAMED:
            self.numbers.append(number)

    def __str__(self) -> str:
        rest = self.count - len(self.numbers)
        listed = ", ".join(map(str, self.numbers)) + (f" and {rest:,} more" if rest else "")
        return f"line{'s' * (self.count > 1)} {listed}"


@dataclass
class Tally:
    encoding: str
    samples: int = 0
    invalid: _Lines = field(default_factory=_Lines)
    misfits: _Lines = field(default_factory=_Lines)
    blank: _Lines = field(default_factory=_Lines)

    @classmethod
    def of(cls, lines: Iterable[str], encoding: str) -> Tally:
        tally, last = cls(encoding), 0
        for number, line in enumerate(lines, 1):
            if not line.isspace():
                for skipped in range(last + 1, number):
                    tally.blank.add(skipped)
                tally._add(number, line)
                last = number
        return tally

    def _add(self, number: int, line: str) -> None:
        try:
            line.encode()
            sample = _DECODER.decode(line.rstrip("\n"))
        except (ValueError, RecursionError) as error:
            self.invalid.add(number, _why_invalid(line, error))
            return
        self.samples += 1
        if not fits(sample):
            self.misfits.add(number, "" if self.misfits.count else _why_misfit(sample))

    def notes(self) -> Iterator[Note]:
        if self.invalid.count:
            yield self._invalid()
        if self.misfits.count:
            yield self._misfits()
        if self.blank.count:
            yield f"I skipped the blank {self.blank}. Customizer may not, so remove what is blank."
        if self.encoding != "utf-8":
            saved = "with a byte order mark" if self.encoding == "utf-8-sig" else "in wide Unicode"
            yield f"The file is saved {saved}, which Customizer may refuse. Save it as plain UTF-8."

    def _invalid(self) -> Problem:
        lines = self.invalid
        return Problem(
            "nemo-invalid-json",
            Cause.BAD_DATA,
            f"{lines.count:,} {'lines are' if lines.count > 1 else 'line is'} not valid JSON",
            f"The job would fail on {lines}. On line {lines.numbers[0]}: {lines.first_reason}.",
            (f"Repair or remove {lines}, so that each line is one whole JSON object.",),
            line=lines.numbers[0],
        )

    def _misfits(self) -> Problem:
        lines = self.misfits
        return Problem(
            "nemo-schema",
            Cause.BAD_DATA,
            f"{lines.count:,} {'lines fit' if lines.count > 1 else 'line fits'} no known schema",
            f"The job would fail on {lines}. Line {lines.numbers[0]} {lines.first_reason}.",
            (
                "Give each line `prompt` and `completion` as text, or `messages` with a `role` and "
                "`content` in each. Preference and embedding training have their own fields.",
            ),
            line=lines.numbers[0],
            condition="the model's config has no `prompt_template` that names these fields",
        )


def lines_of(text: IO[str]) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
        if len(line) > LONGEST_LINE:
            raise Unreadable(
                f"line {number} is over {LONGEST_LINE // 2**20} MB long. "
                "A dataset has one sample on each line"
            )
        yield line


def loaded(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def fits(sample: Any) -> bool:
    if not isinstance(sample, dict):
        return False
    messages = sample.get("messages")
    if isinstance(messages, list) and messages and all(map(_is_message, messages)):
        return True
    return any(all(isinstance(sample.get(k), t) for k, t in shape.items()) for shape in _SCHEMAS)


def split_of(path: str) -> str | None:
    """Returns `validation` or `training`, if the file's folder or else its name says which."""
    *folders, name = re.split(r"[/\\]", path.lower())
    if folders and folders[-1] in ("validation", "training"):
        return folders[-1]
    words = set(re.findall("[a-z]+", name))
    if words & {"val", "valid", "validation", "dev"}:
        return "validation"
    return "training" if words & {"train", "training", "test", "testing"} else None


def too_few(samples: int, batch_size: int, is_validation: bool) -> Problem:
    smaller = f", or set `batch_size` to {samples} or less" if samples else ""
    return Problem(
        "nemo-batch-over-validation",
        Cause.CONFIG,
        "The batch is larger than the validation set",
        f"The batch size is {batch_size}, and the validation set has only {samples} "
        f"sample{'s' * (samples != 1)}. The job would fail, as they do not fill one batch.",
        (f"Add validation samples until there are at least {batch_size}{smaller}.",),
        condition=None if is_validation else "this file is the whole validation set",
    )


def _is_message(message: Any) -> bool:
    return (
        isinstance(message, dict)
        and isinstance(message.get("role"), str)
        and (isinstance(message.get("content"), str | list) or bool(message.get("tool_calls")))
    )


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"JSON has no `{name}`")


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant, parse_int=float)


def _why_invalid(line: str, error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "it is not UTF-8 text"
    if isinstance(error, json.JSONDecodeError):
        what = error.msg.removesuffix(" at")
        return f"{what[0].lower()}{what[1:]} at column {error.colno} of {len(line.rstrip())}"
    return "it is nested too deeply" if isinstance(error, RecursionError) else str(error)


def _why_misfit(sample: Any) -> str:
    if not isinstance(sample, dict):
        return "is not a JSON object"
    if "messages" in sample:
        return "has `messages` that are not a list with a `role` and `content` in each"
    if sample.keys() >= {"prompt", "completion"}:
        return "has a `prompt` or `completion` that is not text"
    for had, lacked in (("prompt", "completion"), ("completion", "prompt")):
        if had in sample:
            return f"has `{had}` but no `{lacked}`"
    fields = ", ".join(f"`{name}`" for name in list(sample)[:8])
    return f"has the field{'s' * (len(sample) > 1)} {fields}" if fields else "has no fields"

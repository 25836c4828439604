"""Keeps odd YAML from crashing or stalling PyYAML, and explains mistakes of typing or pasting."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import yaml

from knowledge.decoding import decode

MAX_DEPTH = 20
# Aliases can make a small file expand without bound.
MAX_VALUES = 100_000
MAX_CHARACTERS = 8 * 2**20
_MAX_BRACKETS = 100
FAST_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

_NO_BREAK = "\u00a0"
_PASTED = {
    _NO_BREAK: "a no-break space. Replace it with a plain space",
    "\u200b": "an invisible zero-width space. Type the line again",
    "\ufeff": "an invisible byte-order mark. Type the line again",
    **dict.fromkeys("\u201c\u201d\u2018\u2019", "a curly quote. Replace it with a straight one"),
}


class Typo(NamedTuple):
    """A mistake of typing or pasting, which YAML's own error would not explain."""

    line: int
    advice: str


class TooDeep(yaml.MarkedYAMLError):
    pass


class TextLoader(yaml.SafeLoader):
    def fetch_more_tokens(self) -> None:
        if self.flow_level > _MAX_BRACKETS:  # each token costs time for every open bracket
            raise TooDeep(problem="nested too deeply", problem_mark=self.get_mark())
        try:
            super().fetch_more_tokens()
        except (ValueError, OverflowError):
            mark = self.get_mark()
            raise _refusal("found an escape or a number that is out of range", mark) from None

    def scan_flow_scalar(self, style: str) -> Any:
        """JSON writes an emoji as two escapes, and PyYAML leaves them as halves."""
        token = super().scan_flow_scalar(style)
        token.value = token.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return token


def decoded(content: bytes) -> str | Typo:
    try:
        return decode(content, "strict")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        return Typo(line, "is not readable text. Save it as UTF-8.")


def typo_behind(error: yaml.MarkedYAMLError, text: str) -> Typo | None:
    if not (mark := error.problem_mark):
        return None
    first = (error.context_mark or mark).line
    # Text that lacks a plain space after its colon runs on, so the error comes a line late.
    lines = list(enumerate(text.splitlines(), 1))[max(first - 1, 0) : mark.line + 1]
    for number, line in lines:
        if _NO_BREAK in line:
            return Typo(number, f"holds {_PASTED[_NO_BREAK]}.")
        if re.match(r" *\w+:[^\s/]", line):
            return Typo(number, "has no space after its colon. Add one.")
    number, line = lines[-1] if lines else (0, "")
    if line.startswith("\t", mark.column) or re.match(r" *\t", line):
        return Typo(number, "holds a tab. Use spaces instead.")
    if line.lstrip().startswith("```"):
        return Typo(number, "holds a backtick. Remove the ``` lines that came with a paste.")
    if line.startswith("`", mark.column):
        return Typo(number, "holds a backtick where a value starts. Put quotes round the value.")
    return None


def typo_in(scalar: yaml.ScalarNode | yaml.ScalarEvent) -> Typo | None:
    """Finds a pasted character that YAML accepts, but takes for part of a key or a value."""
    pasted = _PASTED.get(scalar.value[:1]) or _PASTED.get(scalar.value[-1:])
    if _NO_BREAK in scalar.value and re.match(rf"(?:\w+:|-){_NO_BREAK}", scalar.value):
        pasted = _PASTED[_NO_BREAK]
    if not (pasted and scalar.start_mark) or scalar.style:
        return None
    return Typo(scalar.start_mark.line + 1, f"holds {pasted}.")


def check_size(content: str | bytes) -> None:
    """Call this before FAST_LOADER, some builds of which end the process on deep nesting."""
    values = characters = 0
    opened: list[tuple[str | None, int, int]] = []
    anchors: dict[str | None, tuple[int, int]] = {}
    for event in yaml.parse(content, FAST_LOADER):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values, characters))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, characters_before = opened.pop()
            anchors[anchor] = (values - values_before, characters - characters_before)
        elif isinstance(event, yaml.ScalarEvent):
            anchors[event.anchor] = (1, len(event.value))
            values, characters = values + 1, characters + len(event.value)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                problem = "found an alias that is not defined above it, or that holds itself"
                raise _refusal(problem, event.start_mark)
            more_values, more_characters = anchors[event.anchor]
            values, characters = values + more_values, characters + more_characters
        if len(opened) > MAX_DEPTH:
            raise _refusal(f"nested more than {MAX_DEPTH} levels deep", event.start_mark)
        if values > MAX_VALUES or characters > MAX_CHARACTERS:
            problem = f"over {MAX_VALUES:,} values or 8 MB, with its aliases expanded"
            raise _refusal(problem, event.start_mark)


def _refusal(problem: str, mark: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)

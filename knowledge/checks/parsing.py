"""Parses YAML or JSON into settings that remember their line numbers."""

from __future__ import annotations

import json
import re
from typing import Any

import yaml

from knowledge.checks.model import Note, Problem, Unreadable
from knowledge.checks.settings import Section, Setting
from knowledge.model import Cause
from knowledge.yaml_text import TextLoader

MOST_MERGED_KEYS = 200_000
_TAG = "tag:yaml.org,2002:"
_INDENT_WITH_TAB = re.compile(r"^ *\t[ \t]*(?=[^\s#])", re.MULTILINE)
_PASTED_IN = {
    "```": "a Markdown fence; remove it",
    r" *(//|/\*)": "a comment in JavaScript's style; remove it",
    r"[\w -]*:?\xa0": "a no-break space; type a plain space there",
}


def parse(text: str, name: str) -> tuple[Setting, list[Note]]:
    """Returns the settings, and what is wrong with the way they are written."""
    notes: list[Note] = []
    try:
        json_error = _json_error(text)
        try:
            documents = _compose(text)
        except yaml.YAMLError:
            documents = _compose(text.expandtabs(4))
            if json_error and (tab := _INDENT_WITH_TAB.search(text)):
                notes.append(_tabs(text.count("\n", 0, tab.start()) + 1))
        builder = _Builder(notes)
        values = [value for node in documents if (value := builder.build(node)) is not None]
    except yaml.YAMLError as error:
        if json_error is None:
            return Setting(json.loads(text)), []
        raise Unreadable(f"it is not valid YAML or JSON ({_describe(error, text)})") from None
    except RecursionError:
        raise Unreadable("it is nested too deeply to be a config") from None
    if json_error and name.lower().endswith(".json"):
        notes = [_not_json(json_error)]
    if len(values) > 1:
        notes.append(f"The file holds {len(values)} YAML documents, and I checked only the first.")
    return Setting(values[0] if values else None), notes


class _Builder:
    """Builds each node once. PyYAML's own constructor copies merged keys without a bound."""

    def __init__(self, notes: list[Note]) -> None:
        self._notes = notes
        self._built: dict[yaml.Node, Any] = {}
        self._merged = 0

    def build(self, node: yaml.Node) -> Any:
        if node in self._built:
            return self._built[node]
        if isinstance(node, yaml.MappingNode):
            self._built[node] = Section()
            self._fill(self._built[node], node)
        elif isinstance(node, yaml.SequenceNode):
            self._built[node] = []
            self._built[node].extend(map(self.build, node.value))
        else:
            self._built[node] = _scalar(node)
        return self._built[node]

    def _fill(self, section: Section, node: yaml.MappingNode) -> None:
        own: dict[str, int] = {}
        for key, value in node.value:
            if key.tag == f"{_TAG}merge":
                self._merge(section, self.build(value))
            elif isinstance(key, yaml.ScalarNode):
                line = key.start_mark.line + 1
                if key.value in own:
                    self._notes.append(_duplicate(key.value, own[key.value], line))
                section[key.value] = self.build(value)
                section.lines[key.value] = own[key.value] = line

    def _merge(self, section: Section, sources: Any) -> None:
        for source in sources if isinstance(sources, list) else [sources]:
            self._merged += 1 + (len(source) if isinstance(source, Section) else 0)
            if self._merged > MOST_MERGED_KEYS:
                raise Unreadable("its `<<` merges expand to far more keys than a config has")
            if isinstance(source, Section):
                for name in [name for name in source if name not in section]:
                    section[name], section.lines[name] = source[name], source.lines[name]


def _compose(text: str) -> list[yaml.Node]:
    # The C loader crashes the process on deep nesting, where this one raises.
    return list(yaml.compose_all(text, TextLoader))


def _scalar(node: yaml.Node) -> Any:
    if node.tag.removeprefix(_TAG) in ("int", "float", "bool", "null") and len(node.value) < 50:
        try:
            return yaml.SafeLoader("").construct_object(node)
        except (ValueError, LookupError):
            pass
    return node.value


def _json_error(text: str) -> json.JSONDecodeError | None:
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        return error
    return None


def _describe(error: yaml.YAMLError, text: str) -> str:
    """Describes the error without PyYAML's excerpt, which can cut a secret in half."""
    if not (isinstance(error, yaml.MarkedYAMLError) and error.problem_mark):
        return "it holds control characters"
    line = error.problem_mark.line + 1
    for number, content in enumerate(text.split("\n")[:line], 1):
        for pattern, what in _PASTED_IN.items():
            if re.match(pattern, content):
                return f"line {number} has {what}"
    return f"line {line}: {error.problem}"


def _writing(rule: str, title: str, explanation: str, fix: str, line: int) -> Problem:
    return Problem(rule, Cause.CONFIG, title, explanation, (fix,), line=line)


def _tabs(line: int) -> Problem:
    explanation = "YAML allows only spaces there. To check the rest, I read a tab as four spaces."
    return _writing("tabs", "The file is indented with tabs", explanation, "Use spaces.", line)


def _not_json(error: json.JSONDecodeError) -> Problem:
    explanation = f"{error.msg}, at column {error.colno}. To check the rest, I read it as YAML."
    fix = "Look there for a spare comma, a comment or single quotes."
    return _writing("not-json", "The file is not valid JSON", explanation, fix, error.lineno)


def _duplicate(key: str, first: int, line: int) -> Problem:
    explanation = (
        f"It is on lines {first} and {line}. A parser either refuses that or drops the first "
        "with all that is under it. I checked the last."
    )
    return _writing("duplicate-key", f"`{key}` is set twice", explanation, "Merge the two.", line)

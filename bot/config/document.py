"""Parses the config file into plain data, within size limits, and records each key's line."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import yaml

from bot.config.fields import CHANNEL_FIX, USER_FIX
from bot.errors import ConfigError
from knowledge.yaml_text import (
    MAX_CHARACTERS,
    MAX_DEPTH,
    MAX_VALUES,
    TextLoader,
    TooDeep,
    Typo,
    decoded,
    typo_behind,
    typo_in,
)

Key = tuple[str, ...]
MAX_BYTES = 2**20

_NULL, _MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"
_CHANNEL_NAME = re.compile(r"(?::|^ *-|[\[,]) +(#[a-z0-9][\w-]*) *(?:[,}\]#].*)?$")


class _Loader(TextLoader):
    """Leaves each value as text, since YAML would take 0123 for 83 and `no` for false."""

    yaml_implicit_resolvers = {
        first: [(tag, pattern) for tag, pattern in resolvers if tag in (_NULL, _MERGE)]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }
    depth = 0

    def compose_node(self, parent: yaml.Node | None, index: Any) -> Any:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooDeep(problem_mark=self.tokens[0].start_mark if self.tokens else None)
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node


class Document:
    def __init__(self, path: Path, content: str | bytes) -> None:
        self.path = path
        self._lines: dict[Key, int] = {}
        self._characters = 0
        text = self._decoded(content)
        self._text = text.splitlines()
        self.data = self._parsed(text)

    def fault(self, key: Key, problem: str) -> str:
        known = (key[:length] for length in range(len(key), 0, -1) if key[:length] in self._lines)
        line = next((self._lines[prefix] for prefix in known), None)
        return self._at(line, f"`{'.'.join(key)}` {problem}" if key else problem)

    def _at(self, line: int | None, problem: str) -> str:
        return f"{self.path}{f', line {line}' if line else ''}: {problem}"

    def _refuse(self, line: int | None, problem: str) -> ConfigError:
        return ConfigError(self._at(line, problem))

    def _decoded(self, content: str | bytes) -> str:
        if len(content) > MAX_BYTES:
            raise self._refuse(None, "is over 1 MB. Check that this is the config file.")
        text = content if isinstance(content, str) else decoded(content)
        if isinstance(text, Typo):
            raise self._refuse(*text)
        return text

    def _parsed(self, text: str) -> dict[str, Any]:
        try:
            loader = _Loader(text)
            documents = []
            while loader.check_node():
                if (node := loader.get_node()) and node.tag != _NULL:
                    documents.append(node)
            if len(documents) > 1:
                line = documents[1].start_mark.line + 1
                raise self._refuse(line, "starts a second document. Remove the `---` above it.")
            if documents:
                self._index(documents[0], ())
            data = documents and loader.construct_document(documents[0])
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            raise self._refuse(line, "holds a control character. Type the line again.") from None
        except yaml.MarkedYAMLError as error:
            raise self._syntax_fault(error, text) from None
        if not isinstance(data, dict):
            raise self._refuse(
                None, "holds no settings. Write `key: value` lines, or run `jobdoctor init`."
            )
        return data

    def _index(self, node: yaml.Node, key: Key) -> None:
        self._check(node, key)
        if isinstance(node, yaml.MappingNode):
            children = [(self._name(name, key), name, value) for name, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            children = [(str(index), value, value) for index, value in enumerate(node.value)]
        else:
            return
        for name, place, value in children:
            child, line = (*key, name), place.start_mark.line + 1
            if child in self._lines:
                raise ConfigError(self.fault(child, f"is set again on line {line}. Keep only one."))
            self._lines[child] = line
            self._index(value, child)

    def _name(self, node: yaml.Node, key: Key) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise self._refuse(
                node.start_mark.line + 1,
                "has brackets where a key belongs. Fill in any {{ template }}, or quote the value.",
            )
        self._check(node, key)
        return str(node.value)

    def _check(self, node: yaml.Node, key: Key) -> None:
        line = node.start_mark.line + 1
        if len(key) > MAX_DEPTH:
            raise self._too_deep(line)
        if node.tag not in (_NULL, _MERGE) and not node.tag.endswith((":str", ":seq", ":map")):
            raise self._refuse(line, "has a YAML tag. Remove it; a variable is written ${NAME}.")
        if isinstance(node, yaml.ScalarNode):
            self._characters += len(node.value)
            self._check_scalar(node, key, line)
        if len(self._lines) > MAX_VALUES or self._characters > MAX_CHARACTERS:
            raise self._refuse(None, "expands to too many values. Use fewer aliases.")

    def _check_scalar(self, node: yaml.ScalarNode, key: Key, line: int) -> None:
        if node.style is not None:
            return
        if typo := typo_in(node):
            raise self._refuse(*typo)
        if not node.value and (problem := self._channel_name_on(line)):
            raise ConfigError(self.fault(key, f"has no value, as {problem}"))

    def _channel_name_on(self, line: int) -> str | None:
        text = self._text[line - 1] if line <= len(self._text) else ""
        match = _CHANNEL_NAME.search(text[:200])
        if match and re.search(r"\b(channel|alerts):", text[: match.start(1)]):
            return f"YAML takes {match[1]} for a comment. {CHANNEL_FIX}"
        return None

    def _too_deep(self, line: int | None) -> ConfigError:
        return self._refuse(
            line,
            f"is nested too deeply, past {MAX_DEPTH} levels. "
            "Check the brackets, and that no alias holds itself.",
        )

    def _syntax_fault(self, error: yaml.MarkedYAMLError, text: str) -> ConfigError:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        if isinstance(error, TooDeep):
            return self._too_deep(line)
        start = error.context_mark.line + 1 if error.context_mark else line
        for number in range(start or 1, (line or 0) + 1):
            if problem := self._channel_name_on(number):
                return self._refuse(number, problem)
        if typo := typo_behind(error, text):
            return self._refuse(*typo)
        # The error's own text quotes the line, which may hold a secret. So may an alias's name.
        problem = re.sub(r"(alias|anchor|handle) .*", r"\1", error.problem or "invalid YAML")
        fix = 'Check the indentation, and put quotes round values such as "${NAME}".'
        if "'@'" in problem:
            problem, fix = "a value cannot start with @", USER_FIX
        elif start != line and "block" not in (error.context or "block"):
            fix = f"Look for a missing colon, quote or bracket on line {start}."
        return self._refuse(line, f"{problem}. {fix}")

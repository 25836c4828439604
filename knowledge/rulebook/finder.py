"""Finds every rule's patterns in one pass, with Hyperscan. RE2 then confirms and captures."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import hyperscan

from knowledge.model import Cause
from knowledge.rulebook.databases import Database, serialised
from knowledge.rulebook.rule import Rule, RuleError

_FLAGS = hyperscan.HS_FLAG_SINGLEMATCH | hyperscan.HS_FLAG_MULTILINE
_LANDMARKS = [rb"Traceback \(most recent call last", rb"terminate called", rb"Fatal Python error"]
"""These are worth reading even where no rule matches. Their indices follow the patterns'."""
_GROUP_NAME = re.compile(r"(?<!\\)\(\?P?<\w+>")
_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{[\d,]+\}|(?P<words>[A-Za-z_ ]{10,})|.")
_HARD_TO_CUT = re.compile(r"\\[QpPx]|\[:|\(\?[a-zU-]+\)")


class Finder:
    def __init__(self, rules: Sequence[Rule], formats: Sequence[Mapping[str, Any]] = ()) -> None:
        self.patterns = [(rule, pattern) for rule in rules for pattern in rule.patterns]
        self.size = len(self.patterns) + len(_LANDMARKS)
        """The index of every hit is less than this."""
        self.about_nan = {
            index for index, (rule, _) in enumerate(self.patterns) if rule.cause is Cause.NUMERICAL
        }
        phrases = {text.encode() for format_ in formats for text in format_.get("landmarks", ())}
        self._phrases = dict(enumerate(sorted(phrases), self.size))
        key = repr([[pattern for _, pattern in self.patterns], self._phrases]).encode()
        self._database = Database("patterns", [Path(__file__).read_bytes(), key], self._compile)

    def first_hits(self, text: bytes) -> list[tuple[int, int]]:
        """Returns each found pattern's index in `patterns`, and where its first match ends."""
        return list(self.search(text)[0].items())

    def search(self, text: bytes) -> tuple[dict[int, int], list[bytes]]:
        """Returns the first hits, and the progress formats' landmarks that the text holds."""
        hits: dict[int, int] = {}
        self._database.scan(text, _record, hits)
        phrases = self._phrases.keys() & hits.keys()
        for index in phrases:
            del hits[index]
        return hits, [self._phrases[index] for index in phrases]

    def _compile(self) -> bytes:
        expressions = [*(_searchable(pattern) for _, pattern in self.patterns), *_LANDMARKS]
        for text in self._phrases.values():
            expressions.append(b"".join(b"\\x%02x" % byte for byte in text))
        try:
            return serialised(expressions, _FLAGS)
        except hyperscan.error as error:
            for (rule, pattern), expression in zip(self.patterns, expressions, strict=False):
                try:
                    serialised([expression], _FLAGS)
                except hyperscan.error as reason:
                    raise RuleError(
                        f"{rule.file}:{rule.line}: `{pattern}` cannot be used: {reason}"
                    ) from None
            raise RuleError(f"The rules' patterns cannot be compiled together: {error}") from None


def _searchable(pattern: str) -> bytes:
    """Drops a group that leads up to some words, as in `(:|,) \\d+ Insufficient`.

    Hyperscan would stop at every short literal in the group. RE2 checks the whole pattern later.
    """
    whole = _GROUP_NAME.sub("(?:", pattern)
    body = whole.removeprefix("(?i)")
    if not body.startswith("(") or _HARD_TO_CUT.search(body):
        return whole.encode()
    depth = start = 0
    for token in _TOKEN.finditer(body):
        depth += (token[0] == "(") - (token[0] == ")")
        if not depth and token[0] == "|":
            return whole.encode()
        if not depth and token["words"]:
            start = start or token.start()
    has_short_branch = re.search(r"[(|][^|()]{1,3}[|)]", body[:start])
    return (whole.removesuffix(body) + body[start if has_short_branch else 0 :]).encode()


def _record(index: int, _start: int, end: int, _flags: int, hits: Any) -> None:
    hits[index] = end

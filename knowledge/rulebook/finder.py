"""Finds every rule's patterns in one pass, with Hyperscan. RE2 then confirms and captures."""

from __future__ import annotations

import contextlib
import platform
import re
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import hyperscan

from knowledge.rulebook.cache import cached
from knowledge.rulebook.rule import Rule, RuleError

_FLAGS = hyperscan.HS_FLAG_SINGLEMATCH | hyperscan.HS_FLAG_MULTILINE
_LANDMARKS = [rb"Traceback \(most recent call last", rb"terminate called", rb"Fatal Python error"]
"""These are worth reading even where no rule matches. Their indices follow the patterns'."""
_VERSION: str = vars(hyperscan)["__version__"]
_GROUP_NAME = re.compile(r"(?<!\\)\(\?P?<\w+>")
_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{[\d,]+\}|(?P<words>[A-Za-z_ ]{10,})|.")
_HARD_TO_CUT = re.compile(r"\\[QpPx]|\[:|\(\?[a-zU-]+\)")


class Finder:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.patterns = [(rule, pattern) for rule in rules for pattern in rule.patterns]
        expressions = [_searchable(pattern) for _, pattern in self.patterns]
        expressions += _LANDMARKS
        key = [_VERSION.encode(), _processor(), b"%d" % _FLAGS, *expressions]
        stored = cached("patterns", key, lambda: self._compile(expressions))
        self._database = hyperscan.loadb(stored, hyperscan.HS_MODE_BLOCK)
        self._threads = threading.local()

    def first_hits(self, text: bytes) -> list[tuple[int, int]]:
        """Returns each found pattern's index in `patterns`, and where its first match ends."""
        hits: list[tuple[int, int]] = []
        if not hasattr(self._threads, "scratch"):
            self._threads.scratch = hyperscan.Scratch(self._database)
        self._database.scan(text, _record, context=hits, scratch=self._threads.scratch)
        return hits

    def _compile(self, expressions: list[bytes]) -> bytes:
        try:
            return _serialised(expressions)
        except hyperscan.error as error:
            for (rule, pattern), expression in zip(self.patterns, expressions, strict=False):
                try:
                    _serialised([expression])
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
    hits.append((index, end))


def _serialised(expressions: list[bytes]) -> bytes:
    database = hyperscan.Database(mode=hyperscan.HS_MODE_BLOCK)
    database.compile(expressions=expressions, ids=list(range(len(expressions))), flags=_FLAGS)
    return hyperscan.dumpb(database)


def _processor() -> bytes:
    """Identifies the CPU: a database is built for one instruction set, and nodes share homes."""
    with contextlib.suppress(OSError), Path("/proc/cpuinfo").open("rb") as lines:
        for line in lines:
            if line.startswith((b"flags", b"Features")):
                return line
    return f"{platform.machine()} {platform.node()}".encode()

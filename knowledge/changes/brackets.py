"""Reads settings in brackets: argparse's Namespace, a dataclass, a Python dict or JSON."""

from __future__ import annotations

import re

OPENING = re.compile(r"""\b[A-Z]\w*\((?=\s*\w+=)|\{(?=\s*['"][\w./-]+['"]\s*:)""")

_TOKEN = re.compile(r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|<[^<>\n]*>|[()\[\]{},]""")
_KEY = re.compile(r"""\s*(?:['"]([A-Za-z_][\w./-]*)['"]\s*:|([A-Za-z_]\w*)=)\s*""")
_LONGEST, _DEEPEST = 64 * 1024, 8


def read_brackets(text: str, start: int, depth: int = 0) -> tuple[list[tuple[str, str]], int]:
    """Returns the names and values from just inside a bracket, and where that bracket closes.

    A nested name is joined with dots. Of a bracket that never closes, only one line is read.
    """
    items, end = _items(text, start, start + _LONGEST)
    if end is None:
        end = min(f"{text[start : start + _LONGEST]}\n".index("\n") + start, len(text))
        items, _ = _items(text, start, end)
    pairs = []
    for item in items:
        if key := _KEY.match(item):
            name, value = key[1] or key[2], item[key.end() :].strip()
            if (inner := OPENING.match(value)) and depth < _DEEPEST:
                nested, _ = read_brackets(value, inner.end(), depth + 1)
                pairs += [(f"{name}.{part}", each) for part, each in nested]
            elif "\n" not in value or value[0] in "[({":
                pairs.append((name, " ".join(value.split())))
    return pairs, end


def _items(text: str, start: int, stop: int) -> tuple[list[str], int | None]:
    items, depth = [], 0
    for token in _TOKEN.finditer(text, start, stop):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth < 0 or (depth == 0 and token[0] == ","):
            items.append(text[start : token.start()])
            start = token.end()
        if depth < 0:
            return items, start
    return items, None

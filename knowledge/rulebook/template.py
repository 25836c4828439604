"""Fills a job's real values into a rule's text: `{name}`, `{name|default}` and `[[optional]]`."""

from __future__ import annotations

import re
from collections.abc import Callable

_TOKEN = re.compile(r"\[\[|\]\](?!\](?:\]\])*(?!\]))|(?<!\$)\{([a-z][a-z0-9_]*)(?:\|([^{}]*))?\}")


def render(text: str, value_of: Callable[[str], str | None]) -> str:
    """A value is never read as a template. Text that lacks a value it needs renders empty."""
    parts = [""]
    complete = [True]
    position = 0
    for token in _TOKEN.finditer(text):
        parts[-1] += text[position : token.start()]
        position = token.end()
        if token[0] == "[[":
            parts.append("")
            complete.append(True)
        elif token[0] == "]]" and len(parts) > 1:
            inner = parts.pop()
            parts[-1] += inner if complete.pop() else ""
        elif token[0] == "]]":
            parts[-1] += token[0]
        elif (value := value_of(token[1]) or token[2]) is None:
            complete[-1] = False
        else:
            parts[-1] += value
    return ("".join(parts) + text[position:]).strip() if complete[0] else ""


def could_give(text: str, rendered: str) -> bool:
    """Returns whether the rendered text holds every part that the template always shows."""
    parts = _TOKEN.sub("\n", re.sub(r"(?s)\[\[.*\]\]", "\n", text)).splitlines()
    return all(part.strip() in rendered for part in parts)


def literal(text: str) -> str:
    """Returns a template that renders as this text, by splitting each opening mark."""
    return re.sub(r"\{(?=[a-z])|\[(?=\[)", r"\g<0>{nothing|}", text)


def placeholders(text: str) -> set[str]:
    return {token[1] for token in _TOKEN.finditer(text) if token[1]}


def required(text: str) -> set[str]:
    """Returns the placeholders that have no default and are outside every `[[ ]]`."""
    depth = 0
    names = set()
    for token in _TOKEN.finditer(text):
        if not token[1]:
            depth = depth + 1 if token[0] == "[[" else max(depth - 1, 0)
        elif token[2] is None and not depth:
            names.add(token[1])
    if depth:
        raise ValueError("a `[[` has no closing `]]`")
    return names

"""Finds arguments and config values, in the forms that trainers print them in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from knowledge.changes.brackets import OPENING, read_brackets
from knowledge.changes.found import Found, Trust
from knowledge.changes.names import is_measured, is_noise, topics_of

Pairs = Sequence[tuple[str, str]]

_NAME = r"[A-Za-z_][\w.-]{0,100}"
_SAYS_SETTINGS = re.compile(r"(?i)namespace|arg|conf|cfg|param|setting|option|json")
_SECTION = re.compile(r"(\w+_config|\w+_params)[ .]+\{$|\S (\w+)=\w+\($|(\w+) \.+ \w+\($")
_TABLE_ROW = re.compile(rf"\s*({_NAME}) \.{{2,}} (.+)")
_ENTRY = re.compile(rf"(?P<indent> *)(?P<name>{_NAME})(?: *:(?: +|$)| += +)(?P<value>.*)")
_MORE_ENTRIES = re.compile(rf"[\w./+-]+(?:[,;]| \|) {_NAME}(?:: | ?=)")
_ITEM = re.compile(r" *- .*")
_PROGRAM = re.compile(
    r"\b(?:python[\d.]*|torchrun|deepspeed|accelerate|srun|SBATCH)\b|\.py\b|^\s*--"
)
_FLAG = re.compile(rf"""(?<![\w-])--({_NAME})(?:=|',\s'| +)(?!-\D)("[^"]*"|'[^']*'|[^\s'\\]+)""")
_BARE_FLAG = re.compile(rf"(?<!\S)--({_NAME})(?= +--|$)")
_SCRIPT = re.compile(r"(?<![\w-])[\w-]+\.py(?= |$)")
_LAUNCHER = re.compile(r"(?<![\w-])(?:python[\d.]*|torchrun|deepspeed|accelerate) ")
_WORLD_SIZE = re.compile(r"(?i)(?<!local[ _])(?<!node[ _])\brank[ :=]+\d+(?: ?/ ?| of )(\d+)\b")
_ASSIGNMENT = re.compile(
    rf"""(?<![^\s,;|(+'])({_NAME})=("[^"]*"|'[^']*'|\[[^\]]*\]|\([^)]*\)|[^\s,;|)'=]+(?:,\d+)*)"""
)
_PHRASE = re.compile(r"([A-Za-z][\w -]{0,50}?)(?: \([^)]*\))?(?: *: +| += +|(?<=\w) (?=\d))(\S+)")
_BETWEEN_PHRASES = re.compile(r" \| |[,;] (?![^(]*\))")
_ENUM = re.compile(r"<\w+\.\w+: (.+)>|[A-Z][a-z]\w+\.([A-Z][A-Z\d_]+)")
_HEADINGS = ("config", "configuration", "args", "arguments", "params", "parameters")
_A_BLOCK = 3
_MOST_BRACKETS = 300


def settings_in(texts: Sequence[str]) -> Iterator[Found]:
    """Takes one process's lines, without their prefixes."""
    found, rest = _in_brackets("\n".join(texts))
    yield from found
    yield from _found([("world_size", n) for n in _WORLD_SIZE.findall(rest)], Trust.IN_PASSING)
    for is_entry, lines in groupby(rest.split("\n"), _is_entry):
        block = list(lines)
        if is_entry and len(block) >= _A_BLOCK:
            pairs = _in_a_block(block)
            if any(topics_of(name) for name, _ in pairs):
                yield from _found(pairs, Trust.ASKED_FOR)
                continue
        for text in block:
            yield from _in_a_line(text)


def commands_in(texts: Sequence[str]) -> Iterator[Found]:
    """Finds each script that is started, with the names of what its command line sets."""
    for text in texts:
        if (script := _SCRIPT.search(text)) and _LAUNCHER.search(text) and text[-1] != "\\":
            given = {each.name for each in _in_a_line(text) if not is_noise(each.name)}
            yield Found(script[0], " ".join(sorted(given)), Trust.ASKED_FOR)


def _in_brackets(text: str) -> tuple[list[Found], str]:
    """Also returns the text that is outside the brackets."""
    found: list[Found] = []
    rest: list[str] = []
    at = 0
    while len(rest) < _MOST_BRACKETS and (opening := OPENING.search(text, at)):
        lead = text[
            max(text.rfind("\n", 0, opening.start()), opening.end() - 200, 0) : opening.end()
        ]
        rest.append(text[at : opening.start()])
        pairs, at = read_brackets(text, opening.end())
        if section := _SECTION.search(lead):
            pairs = [(f"{section[section.lastindex or 0]}.{name}", value) for name, value in pairs]
        # A dict with no heading may as well be a sample, or the metrics of a step.
        is_of_settings = opening[0] == "{" and sum(bool(topics_of(n)) for n, _ in pairs) > 1
        if _SAYS_SETTINGS.search(lead) or (is_of_settings and not _are_results(pairs)):
            found += _found(pairs, Trust.IN_FORCE)
    return found, "\n".join([*rest, text[at:]])


def _is_entry(text: str) -> bool:
    entry = _ENTRY.fullmatch(text)
    return not _MORE_ENTRIES.match(entry["value"]) if entry else bool(_ITEM.fullmatch(text))


def _in_a_block(texts: Iterable[str]) -> Pairs:
    """Reads YAML as Hydra prints it. A YAML parser would refuse the lines that stray into it."""
    pairs: list[tuple[str, str]] = []
    sections: list[tuple[int, str]] = []
    in_a_list_at = None
    for text in texts:
        indent = len(text) - len(text.lstrip())
        if not (entry := _ENTRY.fullmatch(text)):
            in_a_list_at = indent
        elif in_a_list_at is None or indent <= in_a_list_at:
            in_a_list_at = None
            sections = [each for each in sections if each[0] < indent]
            if entry["value"]:
                path = [*(name for _, name in sections), entry["name"]]
                pairs.append((".".join(path), entry["value"]))
            elif sections or entry["name"].lower() not in _HEADINGS:
                sections.append((indent, entry["name"]))
    return pairs


def _in_a_line(text: str) -> Iterable[Found]:
    if row := _TABLE_ROW.fullmatch(text):
        return _found([(row[1], row[2])], Trust.IN_FORCE)
    assigned = _ASSIGNMENT.findall(text) if "=" in text else []
    if _PROGRAM.search(text):
        bare = [(name, "true") for name in _BARE_FLAG.findall(text)]
        return _found([*_FLAG.findall(text), *bare, *assigned], Trust.ASKED_FOR)
    parts = (_PHRASE.fullmatch(part.strip()) for part in _BETWEEN_PHRASES.split(text))
    phrases = [(each[1], each[2]) for each in parts if each]
    if _are_results([*assigned, *phrases]):
        return ()
    known = [(name, value) for name, value in phrases if _reads_as_a_setting(name, text)]
    pairs = [(name, value.removesuffix(".")) for name, value in (*assigned, *known)]
    return _found(pairs, Trust.IN_PASSING)


def _reads_as_a_setting(name: str, text: str) -> bool:
    """Tells `Batch size: 16` from a sentence, such as `Loading data from: /data`."""
    if "_" in name:
        return " " not in name
    is_label = re.search(rf"{re.escape(name)}(?: \([^)]*\))? *[:=]", text) or " | " in text
    return bool(is_label and topics_of(name) and not re.match(r"\w+(?:ing|ed) ", name))


def _are_results(pairs: Pairs) -> bool:
    measured = [name for name, value in pairs if is_measured(name, value) and "." not in name]
    return len(measured) * 10 > len(pairs)


def _found(pairs: Pairs, trust: Trust) -> Iterator[Found]:
    for name, printed in pairs:
        value = printed.strip().removesuffix(",")
        if enum := _ENUM.fullmatch(value):
            value = enum[1] or enum[2].lower()
        if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
            value = value[1:-1]
        if value and not is_measured(name, value):
            yield Found(re.sub("[ -]+", "_", name.strip("_")).lower(), value, trust)

"""Reads a batch script as text, with its variables filled in. Nothing in it is ever run."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass

MOST_BYTES = 256 * 1024
UNKNOWN = "*"
"""This stands for a value that only the running script knew, such as `$(date)`."""

_LONGEST_LINE = 16 * 1024
_MOST_LINES = 2000
_COMMENT = re.compile(r"(?:^|\s)#.*")
_ASSIGNMENT = re.compile(
    r"""(?:^|;)\s*(?:export\s+)?([A-Za-z_]\w*)=((?:"[^"]*"|'[^']*'|[^\s;"'])*)"""
)
_SECRET = re.compile(r"(?i)(?:TOKEN|KEY|SECRET|PASS(?:WORD|WD)?)(?:_|$)")
_VARIABLE = re.compile(r"\\?\$(?:(\w+)|\{(\w+)(?::?[-=]([^${}]*))?\})")
_COMPUTED = re.compile(r"\\?\$\(\([^()]*\)\)|\\?\$\([^()]*\)|`[^`]*`|\$\{[^${}]*\}")
_CD = re.compile(r"(?:^|;|&&)\s*cd\s+([^\s;&|]+)")
_LAUNCH = re.compile(r"^\s*(?:exec |time )?(?:srun|torchrun|python[\d.]*|mpirun|mpiexec)\s")


@dataclass(frozen=True)
class Script:
    lines: tuple[str, ...]
    """These have no quotes, so that a command inside a variable or `bash -c` reads as any other."""
    folder: str
    """This is the working folder at the first command that starts a program."""


def read_script(text: str, folder: str, variables: Mapping[str, str]) -> Script:
    known, lines, has_launched = {"HOME": "~", "PWD": folder, **variables}, [], False
    room = 2 * MOST_BYTES  # Variables can make a short script very long.
    written = (_COMMENT.sub("", line) for line in text.replace("\\\n", " ").splitlines())
    for raw in [line for line in written if line.strip()][:_MOST_LINES]:
        line = _filled(raw[:_LONGEST_LINE].replace("$(pwd)", "$PWD"), known)
        if (room := room - len(line)) < 0:
            break
        for name, value in _ASSIGNMENT.findall(line):
            # A path may be quoted in an answer, where nothing shows that a part was a secret.
            known[name] = UNKNOWN if _SECRET.search(name) else _unquoted(value)
        lines.append(line := _unquoted(line))
        if (moved := _CD.search(line)) and not moved[1].startswith((UNKNOWN, "-")):
            known["PWD"] = full_path(known["PWD"], moved[1])[:_LONGEST_LINE]
            folder = folder if has_launched else known["PWD"]
        has_launched = has_launched or bool(_LAUNCH.match(line))
    return Script(tuple(lines), folder)


def full_path(folder: str, path: str) -> str:
    """A path that starts with an unknown value stays as it is, since that may be a full path."""
    return path if path.startswith(("~/", f"{UNKNOWN}/")) else posixpath.join(folder, path)


def _filled(line: str, known: Mapping[str, str]) -> str:
    room = _LONGEST_LINE  # Variables that are made of each other can double with every line.

    def value(match: re.Match[str]) -> str:
        nonlocal room
        text = known.get(match[1] or match[2], match[3] or UNKNOWN)
        room -= len(text)
        return text if room >= 0 else UNKNOWN

    for _ in range(3):  # once for each level of `${A:-$(dirname $B)}`
        line = _COMPUTED.sub(_unless_a_variable, _VARIABLE.sub(value, line))
    return line


def _unless_a_variable(match: re.Match[str]) -> str:
    return match[0] if _VARIABLE.fullmatch(match[0]) else UNKNOWN


def _unquoted(text: str) -> str:
    return re.sub(r"""\\?["']""", "", text)

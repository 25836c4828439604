"""Builds the shell command with which a person takes the stacks of a job's processes on a node."""

from __future__ import annotations

import re

_PLAIN = re.compile(r"\w[\w.\[\]-]*", re.ASCII)
_PYTHONS = 'for p in $(grep -lsE "^(python|pt_|ray::)" /proc/[0-9]*/comm | cut -d/ -f3); do '
_HEADING = 'echo "== $(grep -z ^RANK= /proc/$p/environ | tr -d "\\0") on $(uname -n) =="'


def are_plain(*words: str) -> bool:
    """Returns whether the words can go into a command that a person will paste into a shell."""
    return all(map(_PLAIN.fullmatch, words))


def script(variable: str = "") -> str:
    """Returns a script with no single quote in it.

    `variable` is a `NAME=value` that only the job's own processes have in their environment.
    """
    only_own = f'grep -qszFx "{variable}" /proc/$p/environ && ' if variable else ""
    return f"{_PYTHONS}{only_own}{_HEADING} && py-spy dump --pid $p; done"

"""Tells the owner how to submit a finished job again, which PBS lets nobody else do."""

from __future__ import annotations

import shlex

from bot.errors import ByHand
from bot.platforms.pbs.qstat import FOLDER, Attributes

_WITHOUT_VALUE = ("-f", "-h", "-G", "-I", "-V", "-X", "-z")
_WHY = "PBS cannot run a finished job again, and a copy that I submitted would run as me."


def by_hand(id: str, job: Attributes) -> ByHand:
    words, folder = job.get("Submit_arguments", "").split(), job.get(FOLDER)
    if not folder or not program_in(words):
        return ByHand(
            f"{_WHY} Its owner has to submit it: PBS does not say which script it ran, or where.",
            None,
        )
    array = " It runs every subjob again, unless `-J` is narrowed." if "[" in id else ""
    return ByHand(
        f"{_WHY} Its owner can run the command below. PBS lost its quotes, and it takes today's "
        f"script and environment, so check it first.{array}",
        f"cd {shlex.quote(folder)} && {shlex.join(['qsub', *words])}",
    )


def program_in(words: list[str]) -> str:
    """Returns nothing if the script came on standard input, or the job was interactive."""
    rest = iter(words)
    for word in rest:
        if word == "--" or not word.startswith("-"):
            return next(rest, "") if word == "--" else word
        if len(word) == 2 and word not in _WITHOUT_VALUE:
            next(rest, None)
    return ""

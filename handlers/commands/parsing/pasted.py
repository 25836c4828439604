"""Reads a message that has a log or a file in it. It runs no command but `check`."""

from __future__ import annotations

import re
from dataclasses import replace

from bot.errors import Refusal
from handlers.commands.parsing import arguments, intents
from handlers.commands.parsing import vocabulary as known
from handlers.commands.parsing.courtesy import is_mistyped_private, wants_privacy, without_courtesy
from handlers.commands.parsing.grammar import COMMANDS
from handlers.commands.parsing.intents import Reading, Refused
from handlers.commands.parsing.logs import is_log
from handlers.commands.parsing.words import Word, Words, has, joined, split, without

_FENCE = re.compile("```(.*?)(?:```|$)", re.DOTALL)
_EDGE = 300
"""Of a log with no fence, only this many characters at each end can be the person's own."""


def without_fenced_id(text: str) -> str:
    """A code block that holds nothing but an id is no log."""

    def unfenced(block: re.Match[str]) -> str:
        words = split(block[1]) if len(block[1]) < _EDGE else []
        return f" {block[1]} " if len(words) == 1 and words[0].looks_like_id else block[0]

    return _FENCE.sub(unfenced, text)


def bare_log(text: str) -> Reading:
    """Reads a log with no fence, in which a flag may belong to the program that was run."""
    text = text.strip()
    first, last = split(text[:_EDGE].partition("\n")[0]), split(text[-_EDGE:])
    spelt_out = [word for word in [*first[1:], *last[-1:]] if "v" in word.key]
    flags = [word for word in [*first[:1], *spelt_out] if word.is_flag]
    wishes = known.PRIVATELY - {"private"}  # as in "private key"
    ends_in_a_wish = joined(last).lower().endswith(tuple(wishes))
    is_private = wants_privacy(flags) or has(first, wishes) or ends_in_a_wish
    words = without_courtesy(first)
    could_be_meant = len(words) == 1 or any(word.looks_like_id for word in words[1:3])
    return Reading(intents.Diagnose(), is_private, _not_run(words) if could_be_meant else "")


def shared(text: str) -> Reading:
    """Reads the words beside a code block or a file."""
    outside = _FENCE.sub(" ", text)
    if is_log(outside):
        return bare_log(outside)
    is_private = wants_privacy(split(outside), has_unread_words=True)
    typed = without(split(outside), known.PRIVACY)
    words = without_courtesy([word for word in typed if not is_mistyped_private(word)])
    if not has(words[:1], {"check"}) or has(words, {*known.STATES, "log", "logs", "error"}):
        return Reading(intents.Diagnose(), is_private, _not_run(words))
    try:
        check, others = arguments.check_options(words[1:])
    except Refusal as refusal:
        return Reading(Refused(str(refusal)), is_private)
    may_be_log = bool(others) and not has(others, known.CHECKABLE)
    return Reading(replace(check, may_be_log=may_be_log), is_private)


def _not_run(words: Words) -> str:
    name = next(iter(words), Word("")).key
    if name == "watch" or (name in COMMANDS and COMMANDS[name].changes_something):
        return f"I only read what you shared, and did not run `{name}`. To run it, send it alone."
    return ""

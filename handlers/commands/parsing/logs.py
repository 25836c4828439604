"""Tells a pasted log from a sentence."""

from __future__ import annotations

import re

from handlers.commands.parsing import vocabulary as known
from handlers.commands.parsing.grammar import COMMANDS
from handlers.commands.parsing.message import LINK, Message
from handlers.commands.parsing.subject import tells_of_a_job
from handlers.commands.parsing.words import Words, has, likeliest, without

MOST_CHARACTERS = 1500
MOST_LINES = 8
_SIGNS = re.compile(
    r"""
      (?:Error|Exception|Warning):               # an exception
    | ^\W*(?:Traceback\ \(|File\ "|what\(\):)
    | ^\W*(?:Killed|Terminated|Aborted)\W*$      # what a shell says of a signal
    | (?<![\w-])(?:INFO|WARN|WARNING|ERROR|DEBUG|FATAL|CRITICAL)(?:[:\]]|\ .*[a-z])
    | (?i:(?:^|:\ )(?:error|fatal|warning):\ )
    | (?:^|\[)[\d/T\ -]*\d\d:\d\d:\d\d           # a line's time
    | \[[Rr]ank\ ?\d+\] | \|\w+\| | \d%\| | \bit/s\b | \bs/it\b
    | :\ line\ \d+: | \bErrno\ \d | \(core\ dumped\)
    """,
    re.VERBOSE | re.MULTILINE,
)
_PROGRESS = re.compile(r"(?i:\bloss\W{1,3}\d)|(?<!status) \d+/\d+(?![\w/])")
_ONE_QUESTION = re.compile(r"(?i:why\b.*|.*\?)")
_COMPLAINT = re.compile(
    r"""
      [a-z]\ ?(?:error|exception)\b
    | (?<![\w-])
      (?: cannot | unable\ to | could\ not | failed\ to | no\ such | not\ (?:found|supported)
        | denied | refused | reset\ by | invalid | illegal | mismatch | missing | corrupt(?:ed)?
        | exceeded | exiting | unexpected(?:ly)? | unsupported | fault | fatal | nan )
      (?![\w-])
    """,
    re.VERBOSE | re.IGNORECASE,
)


def is_log(text: str) -> bool:
    """Returns whether the text has the size of a log, or a sign that only a log has."""
    if len(text) > 10 * MOST_CHARACTERS:
        return True
    text = LINK.sub("link", text).strip()
    lines = [line for line in text.splitlines() if line.strip()]
    if len(text) > MOST_CHARACTERS or len(lines) > MOST_LINES or _SIGNS.search(text):
        return True
    return bool(_PROGRESS.search(text)) and not _ONE_QUESTION.fullmatch(text)


def is_printed(message: Message) -> bool:
    """Returns whether a program may have printed this short text, in which nobody is speaking."""
    words = message.words
    unknown = without(words, known.EVERYTHING)
    if not unknown or message.is_talk or _is_about_a_job(words):
        return False
    if _COMPLAINT.search(LINK.sub("link", message.text)):
        return True
    strange = [word for word in unknown if word.text.isalpha()]
    if len(strange) > 1 and ("\n" in message.text.strip() or has(words, known.FAILED)):
        return True
    is_a_program = words[0] in strange and not likeliest(words[0].key, COMMANDS)
    return is_a_program and any(word.is_flag for word in message.typed[1:-1])


def _is_about_a_job(words: Words) -> bool:
    """Returns whether they begin as "job 101 is" or "logs of 101" or "retry it" does."""
    if words[0].key in COMMANDS:
        return any(word.looks_like_id or word.key in known.THIS for word in words[1:3])
    return tells_of_a_job(words)

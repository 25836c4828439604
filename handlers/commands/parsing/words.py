"""Splits what Slack delivers into words, and finds phrases among them."""

from __future__ import annotations

import difflib
import html
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.jobs import typed_ids
from bot.model.wording import cut

LONGEST_PHRASE = 6
_EMOJI = re.compile(
    r"(?<![\w:/])(?::[\w+'-]+:)+(?!\w)|(?<!\S)[:;]-?[()DP/](?!\S)|&lt;3(?!\S)|&[lg]t;|\u2022"
    "|[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f\u200d]"
)
_MENTION = re.compile(r"<([@#!])([^<>|]+)(?:\|[^<>]*)?>")
_BREAK = re.compile(r"\.{2,}|\u2026|(?<!\S)[-\u2013\u2014]+(?!\S)|[,;?!](?=[^\s<>]*(?:\s|$))")
_ITALICS = re.compile(r"(?<!\S)_([^_\n]+)_(?!\w)")
_QUOTED = re.compile('[`"\u201c]([^\\s`"\u201c\u201d]+)[`"\u201d]')
_VERBATIM = re.compile(r"(<[^<>]*>|https?://\S+|\[[^\s\[\]]*\])")
_LINK_LABEL = re.compile(r"(<https?://[^/|<>]+/[^|<>]+)\|[^<>]*>")
_SLURM_OUTPUT = re.compile(r"^(?:[\w./-]*/)?slurm-(\d[\d_]*)\.(?:out|err)$")
_ID = re.compile(r"\d|\w[-_/.:]\w|\[redacted\]")


@dataclass(frozen=True)
class Word:
    text: str
    is_quoted: bool = False
    message: str = field(default="", compare=False, repr=False)
    start: int = field(default=0, compare=False)
    """The word begins at this place in the message."""

    @cached_property
    def key(self) -> str:
        """The vocabulary has words in this form."""
        return re.sub("['\u2019]", "", self.text.lower())

    @property
    def is_person(self) -> bool:
        return self.text.startswith("@")

    @property
    def is_flag(self) -> bool:
        return self.text.startswith("-")

    @property
    def looks_like_id(self) -> bool:
        is_other = self.is_person or self.is_flag
        return not is_other and (self.is_quoted or bool(_ID.search(self.text)))


Words = Sequence[Word]


def split(text: str) -> list[Word]:
    text = _MENTION.sub(r" @\2", _ITALICS.sub(r"\1", text)).replace(" &amp; ", " and ")
    text = _LINK_LABEL.sub(r"\1>", re.sub(r"(--(?:tail|lines|job|id))=", r"\1 ", text))
    text = re.sub(r"(?i)(?<= job| run)['\u2019]s\b", "", text)  # or its key would be the plural
    # The odd parts are links and ranges of tasks, whose punctuation belongs to them.
    parts = _VERBATIM.split(text)
    parts[::2] = [_BREAK.sub(" ", _EMOJI.sub(" ", part)) for part in parts[::2]]
    quoted = set(_QUOTED.findall(text))
    message = re.sub("&(?:lt|gt|amp);", lambda entity: html.unescape(entity[0]), text)
    message = message.translate(typed_ids.LOOKALIKES)
    words, end = [], 0
    for each in typed_ids.words("".join(parts)):
        start = max(message.find(each, end), end)
        words.append(Word(_SLURM_OUTPUT.sub(r"\1", each), each in quoted, message, start))
        end = start + len(each)
    return words


def phrase_at(words: Words, start: int, known: Collection[str]) -> int:
    """Returns the number of words in the longest known phrase that starts there, or 0."""
    keys = [word.key for word in words[start : start + LONGEST_PHRASE]]
    return next((n for n in range(len(keys), 0, -1) if " ".join(keys[:n]) in known), 0)


def take(words: Words, known: Collection[str]) -> tuple[list[str], list[Word]]:
    """Returns the known phrases, and the other words."""
    found, rest, at = [], [], 0
    while at < len(words):
        if length := phrase_at(words, at, known):
            found.append(" ".join(word.key for word in words[at : at + length]))
        else:
            rest.append(words[at])
        at += length or 1
    return found, rest


def has(words: Words, known: Collection[str]) -> bool:
    return bool(take(words, known)[0])


def without(words: Words, known: Collection[str]) -> list[Word]:
    return take(words, known)[1]


def without_leading(words: Words, known: Collection[str]) -> Words:
    while length := phrase_at(words, 0, known):
        words = words[length:]
    return words


def joined(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def quote(words: Words) -> str:
    """Returns all that was typed from the first of these words to the last."""
    first, last = words[0], words[-1]
    typed = first.message[first.start : last.start + len(last.text)] or joined(words)
    return f"`{cut(' '.join(typed.replace('`', '').split()), 100)}`"


def likeliest(typo: str, words: Collection[str]) -> str | None:
    """Returns the word that is a slip or two of the finger away, if there is one."""

    def is_slip(word: str) -> bool:
        is_swap = sorted(word) == sorted(typo)
        is_close = is_swap or word[0] == typo[:1] or word[1:] in (typo, typo[1:])
        return is_close and abs(len(word) - len(typo)) <= 2

    nearest = difflib.get_close_matches(typo, list(filter(is_slip, words)), n=1, cutoff=0.74)
    return nearest[0] if nearest else None

"""Reads what people put round a request: greetings, thanks, and the wish for privacy."""

from __future__ import annotations

from handlers.commands.parsing import vocabulary as known
from handlers.commands.parsing.words import (
    Word,
    Words,
    has,
    likeliest,
    take,
    without,
    without_leading,
)


def without_courtesy(words: Words) -> Words:
    words = without(words, known.THANKS | known.PLEASE | known.NOW)
    keys = [word.key for word in words]
    if "cc" in keys and all(word.is_person for word in words[keys.index("cc") + 1 :]):
        words = words[: keys.index("cc")]
    words = without_leading(words, known.GREETINGS)
    while words and words[0].is_person and not has(words[1:2], {"s"}):
        words = without_leading(words[1:], known.GREETINGS)
    return without_leading(words, known.GREETINGS | known.ASKING)


def is_only_thanks(words: Words) -> bool:
    found, rest = take(words, known.PRAISE | known.GREETINGS)
    return not rest and not known.PRAISE.isdisjoint(found)


def is_talk(words: Words) -> bool:
    """Returns whether a person is speaking, where a program would only be printing."""
    return has(words[:1], known.OPENERS | known.GREETINGS) or has(words, known.PERSONAL)


def wants_privacy(words: Words, has_unread_words: bool = False) -> bool:
    """A wish for privacy that is mistyped, or only half understood, is granted too."""
    phrases = known.PRIVACY | known.PRIVACY_HINTS if has_unread_words else known.PRIVACY
    return has(words, phrases) or any(map(is_mistyped_private, words))


def is_mistyped_private(word: Word) -> bool:
    name = word.key.lstrip("-/")
    if word.key in known.PRIVACY or not name:
        return False
    if word.is_flag:
        return name.startswith(("pr", "pv")) or name == "p" or bool(likeliest(name, ["private"]))
    could_be = name.isalpha() and name[0] == "p" and "v" in name
    return could_be and bool(name == "priv" or likeliest(name, ["private", "privately"]))

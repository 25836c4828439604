"""A message, and what its tone says about it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from handlers.commands.parsing import courtesy
from handlers.commands.parsing import vocabulary as known
from handlers.commands.parsing.words import Words, has, split, without

LINK = re.compile(r"<[^<>]*>|https?://\S+")
_NOT_THEIR_OWN = re.compile(r"^ *(?:>|&gt;)|~\w[^~]*~|\.\.\.|\u2026|^\W*\w+:$", re.MULTILINE)


@dataclass(frozen=True)
class Message:
    text: str
    platforms: Mapping[str, str]
    """This has each platform's kind, by its name."""
    has_files: bool = False
    prefix: str = "/jobdoctor "
    """A command starts with this in the place where the message was written."""

    @cached_property
    def typed(self) -> Words:
        return split(self.text)

    @cached_property
    def words(self) -> Words:
        """These are the words that remain without greetings, thanks and the wish for privacy."""
        return courtesy.without_courtesy(without(self.typed, known.PRIVACY))

    @property
    def is_question(self) -> bool:
        return "?" in LINK.sub("", self.text)

    @property
    def is_talk(self) -> bool:
        return self.is_question or courtesy.is_talk(self.typed) or courtesy.is_talk(self.words)

    @property
    def is_an_order(self) -> bool:
        """An order is not quoted, struck out, unfinished, said to someone else, or a question."""
        before = [word for word in self.typed if word.start < self.words[0].start]
        if _NOT_THEIR_OWN.search(self.text) or any(word.is_person for word in before):
            return False
        return not self.is_question or has(self.typed, known.ASKING | known.PLEASE)

"""Turns what a person typed into what they mean. No other code reads their words.

A message is tried as a log, then as a command, and then as a plain question. It is understood
whole, or its reading says what was not understood.
"""

from __future__ import annotations

from dataclasses import replace

from bot.errors import Refusal
from handlers.commands.parsing import courtesy, intents, logs, pasted, questions, refusals
from handlers.commands.parsing import vocabulary as known
from handlers.commands.parsing.arguments import Platforms, Unread
from handlers.commands.parsing.grammar import COMMANDS
from handlers.commands.parsing.intents import Intent, Reading, Refused
from handlers.commands.parsing.message import Message
from handlers.commands.parsing.words import Word, Words, has, joined, quote

__all__ = ["Message", "intents", "parse"]


def parse(message: Message) -> Reading:
    message = replace(message, text=pasted.without_fenced_id(message.text))
    if "```" in message.text or message.has_files:
        return pasted.shared(message.text)
    as_a_log = pasted.bare_log(message.text)
    if logs.is_log(message.text):
        return as_a_log
    try:
        reading = _sentence(message)
    except Refusal as refusal:
        reading = Reading(Refused(str(refusal)), is_sure=False)
    is_private = courtesy.wants_privacy(message.typed, has_unread_words=bool(reading.note))
    if reading.is_sure:
        return replace(reading, wants_privacy=is_private)
    if courtesy.wants_privacy([word for word in message.typed if not word.is_flag]):
        as_a_log = replace(as_a_log, wants_privacy=True)
    if logs.is_printed(message) and not as_a_log.note:
        return as_a_log
    return replace(reading, wants_privacy=is_private, as_a_log=as_a_log)


def _sentence(message: Message) -> Reading:
    if flags := list(filter(courtesy.is_mistyped_private, message.typed)):
        raise Refusal(f"I do not know {quote(flags[:1])}. Did you mean `--private`?")
    if _is_thanks(message):
        return Reading(intents.Thanks())
    if not message.words or joined(message.words) == "-h":
        return Reading(intents.Help())
    name, rest = _name_and_rest(message.words)
    if name not in COMMANDS:
        refusals.refuse_mistyped_command(message.words, message.prefix)
        return _question(message, refusals.not_understood(message))
    form = COMMANDS[name]
    try:
        intent = form.read(rest, Platforms(message.platforms))
    except Unread as unread:
        refusal = refusals.not_part_of(name, unread, message.prefix)
        if form.changes_something:
            raise refusal from None
        return _question(message, refusal)
    is_an_order = message.is_an_order and not message.words[0].is_flag  # `--resume` is a script's
    if form.changes_something and not is_an_order:
        raise refusals.needs_command(joined([Word(name), *rest]), message.prefix)
    if not form.changes_something and _names_an_ordinary_word(intent, rest, message):
        return _question(message, refusals.not_understood(message))
    return Reading(intent)


def _question(message: Message, otherwise: Refusal) -> Reading:
    if reading := questions.read(message):
        return reading
    raise otherwise


def _is_thanks(message: Message) -> bool:
    is_only_emoji = not message.typed and bool(message.text.strip()) and "-" not in message.text
    return not message.is_question and (is_only_emoji or courtesy.is_only_thanks(message.typed))


def _name_and_rest(words: Words) -> tuple[str, Words]:
    if joined(words[:2]).lower() == "clean up":
        return "cleanup", words[2:]
    return words[0].key.lstrip("-/"), words[1:]


def _names_an_ordinary_word(intent: Intent, rest: Words, message: Message) -> bool:
    """In "status update?" and "logs of my failed job", an ordinary word was taken for an id."""
    if not (isinstance(intent, intents.AboutJob) and intent.job.id.lower() in known.EVERYTHING):
        return False
    is_sentence = message.is_question or has(rest, {"my", "the", "cluster", "queue", "jobs"})
    is_printed = any(word.text.istitle() and not word.is_quoted for word in rest)  # Status: Failed
    return is_sentence or is_printed

"""Says what was not understood, and what to type instead."""

from __future__ import annotations

from bot.errors import Refusal
from bot.model import wording
from handlers.commands.parsing import vocabulary as known
from handlers.commands.parsing.arguments import Unread
from handlers.commands.parsing.grammar import COMMANDS
from handlers.commands.parsing.message import Message
from handlers.commands.parsing.subject import Subject
from handlers.commands.parsing.words import Words, has, joined, likeliest, quote, take, without


def refuse_mistyped_command(words: Words, prefix: str) -> None:
    name = words[0].key
    if name in known.EVERYTHING or words[0].looks_like_id or len(words) > 6:
        return
    if command := likeliest(name, COMMANDS):
        meant = f"{prefix}{command} {joined(words[1:])}".strip()
        raise Refusal(f"I have no command `{name}`. Did you mean `{meant}`?")


def refuse_action(subject: Subject, prefix: str) -> None:
    """Answers "kill 101" with the command to type. "Why did 101 stop?" is about the job."""
    words, id = subject.rest, subject.job.id
    verbs = take(without(words, known.NO_ACTIONS), known.ACTIONS)[0]
    names = [known.ACTIONS[verb] for verb in verbs]
    changes = [wording.REMEDIES[known.REMEDIES[each]] for each in take(words, known.REMEDIES)[0]]
    repeats = has(words[:1], {"run", "try", "start", "submit", "launch"}) and has(words, {"again"})
    if repeats or (changes and has(words[:1], {"give", "add"})):
        names.append("retry")
    if not names:
        return
    name = names[0]
    if name in ("restart", "resume") and (subject.is_one_job or subject.job.called):
        name = "retry"
    is_about_job = name in ("retry", "cancel")
    asks_advice = has(words[:1], known.ADVICE) or has(words, known.WHY | known.SHOULD)
    if is_about_job and asks_advice and not has(words, known.HOW_TO):
        return
    if has(words, known.NEGATIONS) and not has(words[:1], known.ACTIONS):
        raise Refusal("I did nothing. To stop a request that is already open, click its Deny.")
    command = f"{name} {id or '<id>'}" if is_about_job else COMMANDS[name].usage
    raise needs_command(
        f"{command} {changes[0]}" if changes and name == "retry" else command, prefix
    )


def needs_command(command: str, prefix: str) -> Refusal:
    return Refusal(f"I did nothing. If you want that, type `{prefix}{command}`.")


def not_part_of(name: str, unread: Unread, prefix: str) -> Refusal:
    if name == "restart" and unread.words[0].looks_like_id:
        unread.advice += f" To run a job again, type `{prefix}retry {joined(unread.words)}`."
    form = COMMANDS[name]
    return Refusal(
        f"I did not understand {quote(unread.words)}, so I did nothing. "
        f"`{form.usage}` {form.summary}. {unread.advice}".strip()
    )


def not_understood(message: Message) -> Refusal:
    return Refusal(
        f'I did not understand {quote(message.words)}. Ask me something like "why did 4711 '
        f'fail?", or paste a log. `{message.prefix}help` lists what I can do.'
    )

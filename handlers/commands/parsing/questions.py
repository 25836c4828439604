"""Reads a plain question by what it names and what it is about, in any order.

A question never changes anything, except which jobs the asker watches.
"""

from __future__ import annotations

from collections.abc import Collection
from itertools import pairwise

from bot.errors import Refusal
from bot.jobs.tails import FILE_LINES
from bot.model import durations
from bot.slack.messages.logs import LINES
from handlers.commands.parsing import intents, refusals
from handlers.commands.parsing import vocabulary as known
from handlers.commands.parsing.arguments import COUNT, Platforms, line_count
from handlers.commands.parsing.grammar import COMMANDS
from handlers.commands.parsing.intents import Intent, Reading
from handlers.commands.parsing.message import Message
from handlers.commands.parsing.subject import (
    Subject,
    is_gpu_model,
    subject_of,
    tells_of_a_job,
    topics_of,
)
from handlers.commands.parsing.words import Word, Words, has, phrase_at, quote, take, without

_ABOUT_A_JOB = {"status": intents.Status, "watch": intents.Watch, "unwatch": intents.Unwatch}
_UNMET: dict[str, Collection[str]] = {
    "status": {"all", "everything"},
    "logs": {"dont", "never", "rank", "node", "worker"},
    "jobs": {*known.PERIODS, *known.NEGATIONS},
    "queue": {*known.PERIODS, "mine"},
    "cluster": {*known.PERIODS, "more"},
    "limits": known.PERIODS,
    "report": {"my", "mine"},
}
"""The parser knows these words, but an answer on that topic takes no account of them."""


def read(message: Message) -> Reading | None:
    """Returns None if the words are no question, or if a guess at it would not be safe."""
    words, platforms = message.words, Platforms(message.platforms)
    if flags := [word for word in words if word.is_flag]:
        raise Refusal(
            f"I do not know {quote(flags[:1])}, so I did nothing. `help` lists what I know."
        )
    subject = subject_of(words, platforms)
    if _asks_about_a_command(words) and not (subject.is_one_job or subject.job.called):
        return Reading(intents.Help(tuple(take(words[1:], COMMANDS)[0])))
    if has(words, known.CORRECTIONS) and not message.is_question:
        raise Refusal("To correct an explanation, click “Not right?” under it.")
    if has(words[:2], known.DECISIONS) and not has(words, known.WHY):
        raise Refusal("I did nothing. To decide on a request, click its Approve or Deny.")
    refusals.refuse_action(subject, message.prefix)
    if (topic := _topic(subject, platforms, message)) is None:
        return None
    if topic in ("watch", "unwatch"):
        _require_an_order(topic, subject, message)
    intent, used = _intent(topic, subject, platforms)
    unread = [word for word in _unread(topic, subject, platforms) if word not in used]
    id = subject.job.id
    # "Out of memory" and "what does CUDA out of memory mean?" read like questions about a job.
    leads = words[0].text == id and words[0].looks_like_id
    is_sure = id == id.lower() and (message.is_talk or id[:1].isdigit() or leads)
    if not unread:
        return Reading(intent, is_sure=is_sure)
    if not _may_guess(intent, unread, message):
        return None
    command, left_out = f"{topic} {id}".strip(), ", ".join(quote([word]) for word in unread[:8])
    note = f"I took that as `{command}`, and made no use of {left_out}."
    is_plain = subject.is_one_job and _asks(words) and "\n" not in message.text.strip()
    return Reading(intent, note=note, is_sure=is_sure and is_plain)


def _asks(words: Words) -> bool:
    return has(words[:1], known.QUESTION_WORDS)


def _asks_about_a_command(words: Words) -> bool:
    asks_how = words[0].key == "help" or has(words, {"how do i", "how to", "what does"})
    return (asks_how and has(words[1:], COMMANDS)) or has(words, {"commands", "your options"})


def _require_an_order(topic: str, subject: Subject, message: Message) -> None:
    """A question about watching, such as "should I stop watching 101?", changes nothing."""
    if topic == "watch":
        is_order = not has(message.words[:1], known.WHETHER)
    else:
        is_order = message.is_an_order and bool(phrase_at(message.words, 0, known.TOPICS))
    if has(message.words, known.FORBIDDING):
        raise Refusal("I did nothing. To stop the messages about a job, use `unwatch <id>`.")
    if not is_order:
        raise refusals.needs_command(f"{topic} {subject.job.id or '<id>'}", message.prefix)


def _may_guess(intent: Intent, unread: Words, message: Message) -> bool:
    """Returns whether the question may be answered although some of its words go unread."""
    if isinstance(intent, intents.Unwatch) or has(unread, known.NEGATIONS):
        return False
    if isinstance(intent, intents.AboutJob) and not (intent.job.id or intent.job.called):
        return False
    # Neither "list checkpoints" nor "best optimizer for llama3?" has a word about jobs.
    words, is_status = message.words, isinstance(intent, intents.Status)
    is_vague = is_status and any(a.key == "for" and b.text[0].isalpha() for a, b in pairwise(words))
    if (is_vague or has(words, {"list"})) and not has(words, known.OF_JOBS):
        return False
    are_ordinary = not without(unread, known.EVERYTHING)
    return are_ordinary or message.is_talk or tells_of_a_job(words)


def _intent(topic: str, subject: Subject, platforms: Platforms) -> tuple[Intent, Words]:
    """Returns what is asked, and the words of any amount that it has read."""
    words = subject.rest
    if topic in _ABOUT_A_JOB:
        return _ABOUT_A_JOB[topic](subject.job), []
    if topic == "compare":
        return intents.Compare(subject.job, subject.good), []
    if topic == "logs":
        for count, unit in pairwise(words):
            if unit.key == "lines" and COUNT.fullmatch(count.text):
                return intents.Logs(subject.job, line_count(count)), [count]
        return intents.Logs(subject.job, FILE_LINES if has(words, known.WHOLE_LOG) else LINES), []
    if topic == "report":
        return _report(words)
    return intents.Help() if topic == "help" else _overview(topic, words, platforms), []


def _unread(topic: str, subject: Subject, platforms: Platforms) -> list[Word]:
    """Returns the unknown words, and the known ones that an answer on this topic cannot honour."""
    words, unmet = subject.rest, set(_UNMET.get(topic, ()))
    if not has(words, known.WONDERING):
        unmet |= {"retry", "cancel"}
    is_for_no_job = topic == "watch" and not subject.is_one_job
    if is_for_no_job or has(words, {"and", "then", "also"}):
        others = {"logs", "compare", "report", "queue", "limits", "cluster"} - {topic}
        unmet |= {phrase for phrase, meaning in known.TOPICS.items() if meaning in others}
        unmet |= {"status"} - {topic}
    unknown = [word for word in without(words, known.EVERYTHING) if not is_gpu_model(word)]
    if topic != "report":
        unknown = [word for word in unknown if not platforms.called(word)]
    amounts = [word for word, unit in pairwise(words) if unit.key in known.AFTER_A_QUANTITY]
    if topic == "status":  # "pending for 3 hours" describes the job
        unknown = [word for word in unknown if not (word in amounts and word.text.isdigit())]
    met = without(words, unmet)
    return [word for word in words if word in unknown or word not in met]


def _topic(subject: Subject, platforms: Platforms, message: Message) -> str | None:
    words, topic = subject.rest, _named_topic(subject)
    if topic is None and subject.job.id and _is_about_its_job(message):
        return "status"
    if topic in ("status", "jobs", None) and not (subject.is_one_job or subject.job.is_own):
        if has(words, known.LONG_PERIODS) and has(words, known.STATES):
            return "report"
        if topic != "jobs" and any(map(platforms.called, words)) and not has(words, known.JOB):
            return "cluster"
    return topic


def _is_about_its_job(message: Message) -> bool:
    """Any question or remark about a job asks for its status, but "can you bump 101?" does not."""
    is_question = message.is_question and not has(message.typed, known.ASKING)
    return is_question or _asks(message.words) or tells_of_a_job(message.words)


def _named_topic(subject: Subject) -> str | None:
    words, topics = subject.rest, topics_of(subject.rest)
    asks_why = has(words, known.WHY)
    if (watching := topics & {"watch", "unwatch"}) and not has(words, known.HISTORY):
        return min(watching)
    # In "retry on a different node?" and "why? I changed nothing", no comparison is asked for.
    is_other = asks_why or has(words, known.ACTIONS) or topics & {"cluster", "limits", "queue"}
    if "compare" in topics and not is_other:
        return "compare"
    if "logs" in topics and not (asks_why or has(words, known.SILENCE)):
        return "logs"
    if subject.is_one_job:
        is_only_a_job = not without(words, known.EVERYTHING)
        return "status" if is_only_a_job or has(words, known.STATUS) else None
    if "jobs" in topics and has(words, known.MINE) and not topics & {"limits", "report"}:
        return "jobs"
    if "jobs" in topics and topics <= {"jobs", "cluster"} and has(words, known.STATES):
        return "jobs"
    if topic := next((topic for topic in known.ABOUT_NO_JOB if topic in topics), None):
        return topic
    if "help" in topics and not has(words, {*known.WHY, *known.STATES, *known.ACTIONS, "would"}):
        return "help"
    asks_advice = has(words, known.ACTIONS) and has(words, known.WONDERING)
    return "status" if asks_advice or has(words, known.STATUS) else None


def _overview(topic: str, words: Words, platforms: Platforms) -> Intent:
    # A platform may be called `gpu` or `cluster`, which are ordinary words too.
    names = [
        name
        for before, word in zip([Word(""), *words], words, strict=False)
        if before.key in ("on", "in") or word.key not in known.TOPICS
        for name in platforms.called(word)
    ]
    named = tuple(dict.fromkeys(names))
    if topic != "jobs":
        overviews = {"queue": intents.Queue, "cluster": intents.Cluster, "limits": intents.Limits}
        return overviews[topic](named)
    states = tuple(dict.fromkeys(known.STATES[each] for each in take(words, known.STATES)[0]))
    is_mine = has(without(words, {"can i", "could i", "i want", "i need"}), known.MINE)
    return intents.Jobs(named, states, is_mine or not (states or has(words, known.EVERYONES)))


def _report(words: Words) -> tuple[Intent, Words]:
    for at, word in enumerate(words):
        for period in (words[at : at + 2], [word]):
            span = durations.parse(" ".join(each.key for each in period), durations.REPORT_UNITS)
            if span and span.days:
                return intents.Report(span.days), period
    days = [known.PERIODS[phrase] for phrase in take(words, known.PERIODS)[0]]
    return intents.Report(max(days, default=durations.DEFAULT_REPORT_DAYS)), []

"""Reads the words after a command's name. Each reader uses every word, or raises `Unread`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta

from bot.alerts.mutes import TERMS
from bot.config import suggestion
from bot.errors import Refusal
from bot.jobs import typed_ids
from bot.jobs.tails import FILE_LINES
from bot.model import Remedy, durations
from bot.model.wording import cut
from bot.slack.messages.logs import LINES
from handlers.commands.parsing import intents
from handlers.commands.parsing import vocabulary as known
from handlers.commands.parsing.intents import Intent, WhichJob
from handlers.commands.parsing.words import Word, Words, has, joined, take, without
from knowledge.diagnose.lessons import PREFIX
from knowledge.model import PLATFORM_KINDS, Cause, State

MUTE_EXAMPLE = "Try `mute 2h`, or `mute 1d platform=hpc cause=preempted`."
ONE_JOB = "I take one job at a time."
LONGEST_MUTE = timedelta(days=30)
JOB_STATES = {state.value: state for state in State} | dict.fromkeys(
    ("waiting", "queued"), State.PENDING
)
COUNT = re.compile("[1-9][0-9]{0,8}")


@dataclass(frozen=True)
class Platforms:
    kinds: Mapping[str, str]
    """This has each platform's kind, by its name."""

    def called(self, word: Word) -> list[str]:
        """Returns the platform with this name, or else those of this kind."""
        named = [name for name in self.kinds if name.lower() == word.key.lstrip("-")]
        return named or [name for name, kind in self.kinds.items() if kind == word.key]


Reader = Callable[[Words, Platforms], Intent]


class Unread(Exception):
    """These words are not part of the command. They may yet be part of a question."""

    def __init__(self, words: Words, advice: str = "") -> None:
        self.words, self.advice = words, advice


def which_job(words: Words, platforms: Platforms) -> WhichJob:
    """Reads `[platform [namespace]] id`, "it", "my last job", or nothing."""
    pointers = known.THIS | known.LATEST | {"my", "mine"}
    rest = without(words, known.BESIDE_AN_ID | pointers)
    if len(words) == 1 and (words[0].is_quoted or words[0].key not in pointers | {"job"}):
        rest = list(words)  # a job may be called `training`
    if not rest:
        if has(words, known.LATEST):
            return WhichJob(called="latest")
        if has(words, {"my", "mine"}):
            return WhichJob(called="mine")
        return WhichJob(called="this" if has(words, known.THIS) else None)
    if rest[0].key in ("all", "everything") and not rest[0].is_quoted:
        raise Unread(words, ONE_JOB)
    ids = [word for word in rest if word.looks_like_id]
    after_the_id = [word for word in words if ids and word.start > ids[0].start]
    if len(ids) > 1 and not platforms.called(rest[0]):
        is_a_list = len(without(rest, {"and", "or"})) == len(ids)
        raise Unread(after_the_id, ONE_JOB if is_a_list else "")
    if len(rest) == 3 and rest[1].key == "on" and platforms.called(rest[2]):
        rest = [rest[2], rest[0]]
    has_namespace = len(rest) == 3 and not rest[1].text.isdigit()
    length = 2 + has_namespace if platforms.called(rest[0]) else 1
    id, extra = rest[:length], rest[length:]
    if extra or any(word.is_person or word.is_flag for word in id):
        raise Unread(after_the_id if rest[:1] == ids else words)
    return WhichJob("/".join(word.text for word in id))


def job(intent: type[intents.AboutJob]) -> Reader:
    return lambda words, platforms: intent(which_job(words, platforms))


def compare(words: Words, platforms: Platforms) -> Intent:
    """Reads `4711`, `4711 4655`, `4711 with 4655` and, in a job's thread, `with 4655`."""
    for at, word in enumerate(words):
        if word.key in known.AGAINST and words[at + 1 :]:
            good = without(words[at + 1 :], known.THE_GOOD_RUN)
            return intents.Compare(which_job(words[:at], platforms), which_job(good, platforms).id)
    ids = [word for word in words if word.looks_like_id and not platforms.called(word)]
    if len(ids) == 2 and words[-1] == ids[-1]:
        return intents.Compare(which_job(words[:-1], platforms), ids[-1].text)
    if len(words) == 2 and not any(w.key in known.EVERYTHING or platforms.called(w) for w in words):
        return intents.Compare(WhichJob(words[0].text), words[1].text)
    return intents.Compare(which_job(words, platforms))


def retry(words: Words, platforms: Platforms) -> Intent:
    if has(words[-2:-1], {"without", "excluding", "avoiding"}) and words[-1].looks_like_id:
        return intents.Retry(which_job(words[:-2], platforms), Remedy.AVOID_NODE, words[-1].text)
    remedies, rest = take(words, known.REMEDIES)
    if len(remedies) > 1:
        raise Refusal("A retry can change one thing at a time, so I asked for nothing.")
    remedy = known.REMEDIES[remedies[0]] if remedies else None
    return intents.Retry(which_job(without(rest, {"again"}), platforms), remedy)


def unwatch(words: Words, platforms: Platforms) -> Intent:
    if joined(words).lower() in ("all", "everything"):
        return intents.Unwatch(WhichJob(), all=True)
    return intents.Unwatch(which_job(words, platforms))


def logs(words: Words, platforms: Platforms) -> Intent:
    for at, word in enumerate(words[:-1]):
        if word.key in ("-n", "--tail", "--lines") and COUNT.fullmatch(words[at + 1].text):
            rest = [*words[:at], *words[at + 2 :]]
            return intents.Logs(which_job(rest, platforms), line_count(words[at + 1]))
    if words and words[-1].key.lstrip("-") in known.WHOLE_LOG:
        return intents.Logs(which_job(words[:-1], platforms), FILE_LINES)
    # In `logs hpc 4711` and `logs job 4711` the number is the id.
    ids = [word for word in without(words[:-1], known.BESIDE_AN_ID) if not platforms.called(word)]
    if len(ids) == 1 and ids[0].key not in known.FILLER and COUNT.fullmatch(words[-1].text):
        return intents.Logs(which_job(words[:-1], platforms), line_count(words[-1]))
    return intents.Logs(which_job(words, platforms), LINES)


def line_count(word: Word) -> int:
    return min(int(word.text), FILE_LINES)


def _platforms(words: Words, platforms: Platforms, others: tuple[str, ...] = ()) -> tuple[str, ...]:
    rest = [word for word in words if word.key.lstrip("-") not in others]
    if unknown := [word for word in rest if not platforms.called(word)]:
        choices = ", ".join(f"`{choice}`" for choice in [*others, *platforms.kinds])
        raise Unread(unknown, f"You can add: {choices}.")
    return tuple(dict.fromkeys(name for word in rest for name in platforms.called(word)))


def on_platforms(intent: type[intents.AboutPlatforms]) -> Reader:
    return lambda words, platforms: intent(_platforms(words, platforms))


def jobs(words: Words, platforms: Platforms) -> Intent:
    named = _platforms(words, platforms, (*JOB_STATES, "mine", "all"))
    keys = [word.key.lstrip("-") for word in words]
    states = tuple(dict.fromkeys(JOB_STATES[key] for key in keys if key in JOB_STATES))
    return intents.Jobs(named, states, only_mine="mine" in keys or not (states or "all" in keys))


def nothing(intent: Intent, advice: str = "") -> Reader:
    def read(words: Words, _platforms: Platforms) -> Intent:
        if words:
            raise Unread(words, advice)
        return intent

    return read


def report(words: Words, _platforms: Platforms) -> Intent:
    try:
        return intents.Report(durations.days_in(joined(words)))
    except Refusal:
        raise Unread(words, "Give whole days or weeks, such as `30d` or `2w`.") from None


def lessons(words: Words, _platforms: Platforms) -> Intent:
    match [word.key for word in words]:
        case [] | ["list"]:
            return intents.ListLessons()
        case ["export"]:
            return intents.ExportLessons()
        case ["withdraw", id]:
            return intents.WithdrawLesson(id.removeprefix(PREFIX))
    raise Unread(words, "Try `lessons`, `lessons export` or `lessons withdraw <id>`.")


def unmute(words: Words, _platforms: Platforms) -> Intent:
    match [word.key for word in words]:
        case [] | ["mine"]:
            return intents.Unmute("mine")
        case ["all"]:
            return intents.Unmute("all")
        case [number] if COUNT.fullmatch(number):
            return intents.Unmute(int(number))
    raise Unread(words, "`mute` lists the mutes with their numbers.")


def mute(words: Words, platforms: Platforms) -> Intent:
    only_mine = has(words, {"my", "mine"})
    text = joined(without(words, {"for", "alerts", "my", "mine"})).replace("= @", "=@")
    if text.lower() in ("", "list") and not only_mine:
        return intents.ListMutes()
    span, end = durations.parse_prefix(text.lower())
    if not span:
        raise Refusal(f"Say first for how long. {MUTE_EXAMPLE}")
    if span > LONGEST_MUTE:
        raise Refusal(
            f"A mute lasts {LONGEST_MUTE.days} days at most. For longer, change the routes."
        )
    terms = [_term(word, platforms) for word in text[end:].split()]
    if len(dict(terms)) < len(terms):
        raise Refusal("A mute takes each kind of term once. For two, set two mutes.")
    return intents.Mute(span, dict(terms), only_mine)


def _term(word: str, platforms: Platforms) -> tuple[str, str]:
    choices = {"platform": list(platforms.kinds), "cause": [cause.value for cause in Cause]}
    name, has_name, value = word.partition("=")
    if not has_name:
        name, value = next((name for name, values in choices.items() if word in values), ""), word
    name, value = name.lower(), value.strip(typed_ids.WRAPPING)
    if not (name and value):
        raise Refusal(f"I do not know what `{cut(word, 60)}` stands for. {MUTE_EXAMPLE}")
    if name not in TERMS:
        raise Refusal(f"I cannot mute by `{cut(name, 60)}`. {suggestion(name, list(TERMS))}")
    if name in choices and value not in choices[name]:
        raise Refusal(f"There is no {name} `{cut(value, 60)}`. {suggestion(value, choices[name])}")
    return name, value


def check_options(words: Words) -> tuple[intents.Check, list[Word]]:
    """Reads `batch_size=16` and `--platform slurm`, and returns the other words too."""
    option = r"(?:--|\b)(batch[_-]size|platform)(?:\s*[=:]\s*|\s+|$)(\S*)"
    text = joined(words).lower()
    values = {name[0]: value for name, value in re.findall(option, text)}
    platform, size = values.get("p"), values.get("b")
    if size is not None and not COUNT.fullmatch(size):
        raise Refusal("The batch size must be a whole number, as in `batch_size=16`.")
    if platform is not None and platform not in PLATFORM_KINDS:
        raise Refusal(f"`platform=` takes one of {', '.join(PLATFORM_KINDS)}.")
    rest = [Word(each) for each in re.sub(option, " ", text).split()]
    return intents.Check(platform, int(size) if size else None), rest


def check(words: Words, _platforms: Platforms) -> Intent:
    intent, rest = check_options(words)
    if rest and not has(rest, known.CHECKABLE):
        raise Unread(rest)
    return intent

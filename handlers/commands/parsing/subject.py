"""Finds the job that a sentence is about."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.errors import Refusal
from handlers.commands.parsing import vocabulary as known
from handlers.commands.parsing.arguments import Platforms
from handlers.commands.parsing.intents import Called, WhichJob
from handlers.commands.parsing.words import (
    Word,
    Words,
    has,
    likeliest,
    quote,
    take,
    without,
    without_leading,
)

_GPU_MODEL = re.compile(r"(?:[ahvbl]|gh|gb|mi)\d{2,3}x?s?")
_AMOUNT = re.compile(
    r"[\d.:]+(?:[dhmw]|min|hrs?|[ap]m|[kmgt]i?b|[bgkx%]|e-\d+|st|nd|rd|th)|\d\d?(?:[:.]\d+)+"
)
_NODE = re.compile(r"(?:gpu|node|dgx|compute|host)[-_]?\d+")
_TERM = re.compile(rf"{_NODE.pattern}|(?:rank|step|epoch|[bnt]f|fp|int|zero|cuda|torch)-?[\d.]+")


@dataclass(frozen=True)
class Subject:
    job: WhichJob
    rest: Words
    """These are the sentence's words, without those of the job's id."""
    is_one_job: bool
    good: str = ""
    """This is the id of the run to compare the job with."""


def subject_of(words: Words, platforms: Platforms) -> Subject:
    compares = topics_of(words) == {"compare"} and not has(words, {*known.WHY, *known.ACTIONS})
    places = _ids(words, platforms, compares)
    if not places:
        _refuse_other_peoples_jobs(words)
        places = _names(words, platforms)
    # In "what changed since the last run?", what follows "since" is not the job in question.
    since = next((at for at, w in enumerate(words) if compares and w.key in known.AGAINST), None)
    if not places:
        return replace(_unnamed(words[:since]), rest=words)
    ids = list(dict.fromkeys(words[at].text for at in places))
    if len(ids) > 1 + compares:
        named = quote([words[at] for at in places])
        raise Refusal(f"I take one job at a time, and {named} names {len(ids)}. Ask for each.")
    lead = without(words[: places[0]], known.BESIDE_AN_ID | known.NO_CONTRAST)
    is_good_first = compares and has(lead[-1:], known.AGAINST - {"and"})  # "diff with 100"
    if is_good_first or has(lead, {"between", "from"}):
        ids.reverse()
    id = _platform(words, places[0], platforms) + re.sub("['\u2019]s$", "", ids[0])
    rest = [word for word in words if word.text not in ids and not word.is_person]
    if is_good_first and len(ids) == 1 and not has(words[places[0] :], {"last", "worked"}):
        return replace(_unnamed(words[:since]), rest=rest, good=id)
    return Subject(WhichJob(id), _spelt(rest), True, *ids[1:])


def tells_of_a_job(words: Words) -> bool:
    words = without_leading(words, {"my", "job"})
    return bool(words) and words[0].looks_like_id and has(words[1:2], known.LINKING)


def topics_of(words: Words) -> set[str]:
    topics = {known.TOPICS[phrase] for phrase in take(words, known.TOPICS)[0]}
    is_of_a_node = not topics and any(_NODE.fullmatch(word.key) for word in words)
    return topics | ({"cluster"} if is_of_a_node or any(map(is_gpu_model, words)) else set())


def is_gpu_model(word: Word) -> bool:
    return bool(_GPU_MODEL.fullmatch(word.key))


def _around(words: Words, at: int) -> tuple[str, str]:
    padded = [Word(""), *words, Word("")]
    return padded[at].key, padded[at + 2].key


def _ids(words: Words, platforms: Platforms, compares: bool) -> list[int]:
    """Returns where the ids are. "Did my job die at step 500 on hgx-a3?" has none."""
    places: list[int] = []
    for at, word in enumerate(words):
        before, after = _around(words, at)
        if compares and before in known.AGAINST:
            before = ""  # what follows "with" or "since" is the good run, and no detail
        is_term = words[1:] and before not in known.JOB and _TERM.fullmatch(word.key)
        is_word = (word.key in known.EVERYTHING or is_term) and not word.is_quoted
        is_quantity = before in known.BEFORE_A_QUANTITY or _AMOUNT.fullmatch(word.key)
        if word.text.isdigit() and after in known.AFTER_A_QUANTITY:
            is_quantity = True
        is_name = word.text[:1].isalpha() and not word.is_quoted and "://" not in word.text
        has_a_job = is_name and has(words[:at][-3:], known.FATES) and has(words[:at], known.A_JOB)
        is_detail = (places or has_a_job) and before in ("on", "at", "with", "in", "of")
        is_other = is_word or is_gpu_model(word) or platforms.called(word) or "=" in word.key[:20]
        if (before in known.JOB and word.text.isdigit()) or (
            word.looks_like_id and not (is_quantity or is_detail or is_other)
        ):
            places.append(at)
    return places


def _names(words: Words, platforms: Platforms) -> list[int]:
    """Returns where an unknown word stands as a name would, as in "is pretrain stuck?"."""
    is_about_a_job = has(words, known.WHY | {"did", "job"})
    if topics_of(words) & {*known.ABOUT_NO_JOB} and not is_about_a_job:
        return []
    if words[1:] and not has(words, {*known.STATUS, *known.TOPICS, *known.ACTIONS, *known.JOB}):
        return []
    unknown = [word for word in without(words, known.EVERYTHING) if not platforms.called(word)]
    has_subject = has(words, {"my", "our"} | known.THIS)
    places = []
    for at, word in enumerate(words):
        before, after = _around(words, at)
        is_labelled = after in known.JOB | {"log", "logs"} or before in ("named", "called")
        is_labelled |= before in known.JOB and after in known.STATUS
        is_in_place = before in known.BEFORE_A_NAME or (at == 0 and len(unknown) == 1)
        is_name = is_labelled or (is_in_place and not has_subject)
        if word in unknown and word.text.isalpha() and is_name:
            places.append(at)
    return places if len(places) == 1 else []


def _unnamed(words: Words) -> Subject:
    keys = [word.key for word in words]
    has_noun = has(words, known.JOB | {"one"}) or keys == ["latest"]
    is_latest = has(words, known.LATEST) and not has(words, known.A_KNOWN_JOB)
    # "Why did my job fail?" means the one that failed, and "did my job fail?" means the latest.
    adjectives = [key for key, noun in pairwise(keys) if noun in known.JOB]
    presumed = keys if has(words, known.WHY) and not is_latest else []
    state = next((known.STATES[key] for key in adjectives + presumed if key in known.STATES), None)
    if has(without(words, {"my fault"}), known.OWN) or (has_noun and is_latest):
        is_one = has_noun and not has(words, {"jobs", "runs", "quota"})
        whose: Called = "latest" if is_latest else "mine"
        return Subject(WhichJob(called=whose, state=state), words, is_one)
    job = WhichJob(called="this" if has(words, known.THIS) else None, state=state)
    return Subject(job, words, has(words, known.THIS_JOB | known.A_KNOWN_JOB))


def _refuse_other_peoples_jobs(words: Words) -> None:
    def is_someones(word: Word) -> bool:
        is_possessive = word.text.lower().endswith(("'s", "\u2019s"))
        return is_possessive and not {word.key, word.key[:-1]} & known.EVERYTHING

    if people := [word for word in words if word.is_person or is_someones(word)]:
        who = "a person" if people[0].is_person else quote(people[:1])
        raise Refusal(f"I cannot find jobs by {who}. Give an id; `jobs all` lists everyone's.")


def _platform(words: Words, id_at: int, platforms: Platforms) -> str:
    for at, word in enumerate(words):
        before, after = _around(words, at)
        is_place = before in ("on", "in", "from") and after not in known.TOPICS
        is_beside = at == id_at - 1 or (at == id_at - 2 and after in known.JOB)
        if platforms.called(word) and (is_place or is_beside) and "/" not in words[id_at].text:
            return f"{word.text}/"
    return ""


def _spelt(words: Words) -> Words:
    """Mends slips such as "happend", which is safe once the job is known."""
    cues = known.phrases("why explain diagnose debug investigate what happened fail failed stuck")
    unknown = without(words, known.EVERYTHING)
    slips = {word: likeliest(word.key, cues) for word in unknown}
    return [replace(word, text=slips.get(word) or word.text) for word in words]

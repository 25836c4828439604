"""Reads a job's id in the forms that people type and paste."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qsl, unquote, urlsplit

from bot.model import Job
from bot.platforms.protocol import Platform

SLACK_LINK = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
        "\u2014": "--",
        **dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", ""),
    }
)
WRAPPING = "`'\"*~#()<>.,;:!?\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
PAGE_TABS = {"", "logs", "log", "overview", "status", "events", "details", "metrics", "yaml"}
ID_PARAMETER = re.compile(r"job|name|(^|[-_])id$", re.IGNORECASE)


def words(text: str) -> list[str]:
    """Undoes what Slack and keyboards do to text, and splits it."""
    unlinked = SLACK_LINK.sub(_as_typed, text)
    for entity in ("&lt;", "&gt;", "&amp;"):
        unlinked = unlinked.replace(entity, html.unescape(entity))
    return [word for word in map(_unwrapped, unlinked.translate(LOOKALIKES).split()) if word]


def candidates(text: str, platforms: Mapping[str, Platform]) -> list[str]:
    """Returns the ids that the text may mean, likeliest first, as `[platform/][namespace/]id`."""
    typed = words(text)
    if link := next((word for word in typed if re.match("https?://", word)), None):
        return _in_link(link, platforms)
    return ["/".join(typed)] if typed else []


def names_of(job: Job) -> set[str]:
    """Returns everything that a person may call this job, or the array that it is part of."""
    ids = [id for id in (job.id, job.family) if id]
    short = [id.rpartition("/")[2] for id in ids]
    return {job.name, *ids, *short, *(f"{job.platform}/{id}" for id in ids + short)}


def _as_typed(link: re.Match[str]) -> str:
    """Slack makes a link of anything like a host name, such as the PBS id 8812.pbs1.org."""
    url, label = link[1], link[2]
    is_made_up = label and label in (url.partition("://")[2], url.removeprefix("mailto:"))
    return label if is_made_up else url


def _unwrapped(word: str) -> str:
    word = word.strip(WRAPPING)
    return word[1:-1] if len(word) > 2 and word[0] == word[-1] == "_" else word


def _in_link(url: str, platforms: Mapping[str, Platform]) -> list[str]:
    with suppress(ValueError):
        for name, platform in platforms.items():
            if id := _by_template(url, platform.settings.link) or platform.id_in_link(url):
                return [f"{name}/{id}"]
        parts = urlsplit(url)
        route = urlsplit(parts.fragment) if "/" in parts.fragment else parts
        steps = [step for step in route.path.split("/") if step.lower() not in PAGE_TABS]
        named = [value for key, value in parse_qsl(route.query) if ID_PARAMETER.search(key)]
        return [*named[:3], *map(unquote, steps[-1:])]
    return []


def _by_template(url: str, template: str | None) -> str | None:
    if not template or "{id}" not in template:
        return None
    fields = re.findall(r"\{(\w+)\}", template)
    pattern = "([^/?&#]+)".join(map(re.escape, re.split(r"\{\w+\}", template)))
    if not (match := re.match(pattern, url)):
        return None
    values = dict(zip(fields, map(unquote, match.groups()), strict=True))
    return values["id"]

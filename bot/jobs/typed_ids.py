"""Reads a job's id in the forms that people type and paste."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qsl, unquote, urlsplit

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
FILLER = {"job", "id", "of", "for", "submitted", "batch", "please", "thanks", "cc"}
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
    typed = [word for word in words(text) if not word.startswith("@")]
    typed = [word for word in typed if word.lower() not in FILLER] or typed[-1:]
    if link := next((word for word in typed if re.match("https?://", word)), None):
        return _in_link(link, platforms)
    # `gpu training train-7` is one id, and `4711 failed again` is an id and other words.
    joined = ["/".join(typed[:length]) for length in range(min(len(typed), 3), 0, -1)]
    return joined[:-1] if len(joined) > 1 and names_a_platform(typed[0], platforms) else joined


def names_a_platform(word: str, platforms: Mapping[str, Platform]) -> bool:
    return any(word.lower() in (name.lower(), p.settings.kind) for name, p in platforms.items())


def _as_typed(link: re.Match[str]) -> str:
    """Slack makes a link of anything like a host name, such as the PBS id 8812.pbs1.org."""
    url, label = link[1], link[2]
    return label if label and url.partition("://")[2] == label else url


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

"""Builds Block Kit messages in which a string is always shown as text, never as markup.

Nothing here uses mrkdwn, which has no way to escape its own marks. A mention or a link exists
only where the caller passes one as an object.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.db.tables import Purpose
from bot.model import Job
from bot.model.wording import cut
from knowledge.model import Diagnosis, Digest

Block = dict[str, Any]

BUTTON_ROW: Block = {"type": "actions", "elements": []}
"""The buttons that stand `beside` this block are shown in it."""
MAX_SERIALISED = 8000  # Slack's limit is near 11,000, and buttons come later
MAX_FALLBACK = 700  # escaping can make it five times longer, and an update allows 4,000
INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
MENTION = re.compile(r"<(?=[!@#])|@(?=here|channel|everyone)")
CODE = re.compile(r"`([^`\n]+)`")
WEB_ADDRESS = re.compile(r"https?://[^\s<>|]{1,1000}")


@dataclass(frozen=True)
class Bold:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Mention:
    user: str


@dataclass(frozen=True)
class Link:
    text: str
    url: str | None


@dataclass(frozen=True)
class ChannelLink:
    channel: str


Part = str | Bold | Code | Mention | Link | ChannelLink


@dataclass(frozen=True)
class Offer:
    """A button to put on a message. The outbox stores it as a `Button`, which has these fields."""

    label: str
    purpose: Purpose
    subject: str
    job: Job | None = None
    diagnosis: Diagnosis | None = None
    revision: int | None = None
    style: str | None = None
    beside: int | None = None
    hidden: bool = False
    digest: Digest | None = None


@dataclass(frozen=True)
class Content:
    text: str
    """Notifications and screen readers use this text. It is already escaped."""
    blocks: Sequence[Block]
    offers: Sequence[Offer] = ()
    claim: str | None = None
    """This names what the first block, a paragraph, says about the present. See `claims.py`."""


def line(*parts: Part, claim: str | None = None) -> Content:
    return Content(fallback(*parts), [paragraph(*parts)], claim=claim)


def notice(sentences: str) -> Content:
    return fitted(lambda scale: line(*prose(cut(sentences, 2500 * scale))))


def fitted(build: Callable[[float], Content]) -> Content:
    """Builds with ever shorter texts until the message is small enough for Slack."""
    scale = 1.0
    while len(json.dumps((content := build(scale)).blocks)) > MAX_SERIALISED and scale > 0.01:
        scale *= 0.7
    return content


def prose(text: str) -> list[Part]:
    """Splits text into parts, so that whatever is in `backticks` is shown as code."""
    return [Code(piece) if n % 2 else piece for n, piece in enumerate(CODE.split(text))]


def mentions(users: Iterable[str], last: str = ", ") -> list[Part]:
    parts: list[Part] = []
    for user in users:
        parts += [", ", Mention(user)]
    if len(parts) > 2:
        parts[-2] = last
    return parts[1:]


def paragraph(*parts: Part) -> Block:
    return {"type": "rich_text", "elements": [_section(parts)]}


def listing(heading: str, items: Sequence[Sequence[Part]], *, numbered: bool = False) -> Block:
    style = "ordered" if numbered else "bullet"
    body = {"type": "rich_text_list", "style": style, "elements": [_section(i) for i in items]}
    return {"type": "rich_text", "elements": [_section([Bold(heading)]), body]}


def preformatted(text: str) -> Block:
    body = {"type": "rich_text_preformatted", "elements": [_element(_without_pings(text) or " ")]}
    return {"type": "rich_text", "elements": [body]}


def small_print(text: str) -> Block:
    return {"type": "context", "elements": [plain(text.replace("`", ""))]}


def header(text: str) -> Block:
    return {"type": "header", "text": plain(cut(text, 150))}


def row(text: str) -> Block:
    """Returns a section, which is the only kind of block that can have a button beside it."""
    return {"type": "section", "text": plain(text)}


def plain(text: str) -> Block:
    return {"type": "plain_text", "text": cut(_without_pings(text), 3000) or " ", "emoji": False}


def fallback(*parts: Part) -> str:
    pieces, room = [], MAX_FALLBACK
    for part in parts:
        if isinstance(part, Mention):
            pieces.append(f"<@{part.user}>")
        elif isinstance(part, ChannelLink):
            pieces.append(f"<#{part.channel}>")
        elif room > 0:
            text = _without_pings(cut(part if isinstance(part, str) else part.text, room))
            pieces.append(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
            room -= len(text)
    return "".join(pieces)


def _section(parts: Iterable[Part]) -> Block:
    elements = [element for element in map(_element, parts) if element.get("text") != ""]
    return {"type": "rich_text_section", "elements": elements or [_element(" ")]}


def _element(part: Part) -> Block:
    match part:
        case str():
            return {"type": "text", "text": _without_pings(part)}
        case Bold():
            return {**_element(part.text), "style": {"bold": True}}
        case Code():
            return {**_element(part.text), "style": {"code": True}}
        case Mention():
            return {"type": "user", "user_id": part.user}
        case ChannelLink():
            return {"type": "channel", "channel_id": part.channel}
        case Link() if part.url and WEB_ADDRESS.fullmatch(part.url):
            return {"type": "link", "url": part.url, "text": _without_pings(part.text)}
        case Link():
            return _element(part.text)


def _without_pings(text: str) -> str:
    # Slack does not promise that rich text never pings, so a word joiner breaks each mention.
    return MENTION.sub("\\g<0>\u2060", INVISIBLE.sub("", text))

"""The users, channels, messages, files and dialogs of the local Slack."""

from dataclasses import dataclass, field
from typing import Any

from handlers.demo.slack import reading
from handlers.demo.slack.reading import Json

TEAM_ID = "T0LOCAL000"
OTHER_TEAM_ID = "T0OUTSIDE0"
SISTER_TEAM_ID = "T0SISTER00"
ORGANISATION_ID = "E0LOCAL000"
OTHER_ORGANISATION_ID = "E0OUTSIDE0"
APP_ID = "A0JOBDOCTOR"
BOT_ID = "B0JOBDOCTOR"
BOT_USER_ID = "U0JOBDOCTOR"


class SlackError(Exception):
    """The Web API answers this with `{"ok": false, "error": ...}`."""

    def __init__(self, error: str, detail: str = "") -> None:
        super().__init__(f"{error}: {detail}")
        self.error = error
        self.detail = detail


@dataclass(frozen=True)
class Refusal:
    method: str
    error: str
    detail: str


@dataclass(frozen=True)
class User:
    id: str
    name: str
    email: str | None = None
    guest: bool = False
    external: bool = False
    teams: tuple[str, ...] = (TEAM_ID,)
    """The user belongs to these workspaces of the Enterprise organisation."""
    home: str | None = TEAM_ID
    """Slack gives this as the user's team: one of `teams`, the organisation, or nothing."""

    @property
    def team_id(self) -> str | None:
        return OTHER_TEAM_ID if self.external else self.home


@dataclass(frozen=True)
class Channel:
    id: str
    name: str
    private: bool = False
    bot_is_member: bool = True
    shared_externally: bool = False
    archived: bool = False
    direct_with: str | None = None


@dataclass(frozen=True)
class File:
    id: str
    name: str
    title: str
    content: bytes = field(repr=False)
    url: str
    channel: str | None = None
    thread_ts: str | None = None

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    def payload(self) -> Json:
        return {
            "id": self.id,
            "name": self.name,
            "title": self.title,
            "size": len(self.content),
            "mimetype": "application/octet-stream" if b"\0" in self.content else "text/plain",
            "url_private": self.url,
            "url_private_download": self.url,
            "permalink": self.url,
        }


@dataclass(frozen=True)
class Message:
    """A message is immutable: an edit makes a new one with the same `ts`."""

    ts: str
    channel: str
    user: str = BOT_USER_ID
    thread_ts: str | None = None
    text: str = ""
    blocks: list[Json] = field(default_factory=list, hash=False)
    metadata: Json | None = field(default=None, hash=False)
    files: tuple[File, ...] = ()
    only_for: str | None = None
    mrkdwn: bool = True
    link_names: bool = False
    edited: bool = False

    @property
    def shown(self) -> str:
        """Returns what a reader sees. Mentions read `@U123`; with blocks, `text` is not shown."""
        if self.blocks:
            return reading.shown(self.blocks)
        return reading.decoded(self.text)

    @property
    def buttons(self) -> list[str]:
        return [button["text"]["text"] for _, button in reading.buttons(self.blocks)]

    @property
    def pings(self) -> set[str]:
        """Returns whom it notifies: ids, `@here`, `@channel`, `@everyone` or a bare `@name`."""
        return reading.pings(self.blocks) | reading.pings_in(self.text, bare=self.link_names)

    def payload(self, with_metadata: bool = True) -> Json:
        body: dict[str, Any] = {"type": "message", "ts": self.ts, "user": self.user}
        optional = {
            "thread_ts": self.thread_ts,
            "blocks": self.blocks,
            "files": [file.payload() for file in self.files],
        }
        body |= {"text": self.text} | {key: value for key, value in optional.items() if value}
        if self.user == BOT_USER_ID:
            body |= {"bot_id": BOT_ID, "app_id": APP_ID}
        if self.metadata:
            only_type = {"event_type": self.metadata["event_type"]}
            body["metadata"] = self.metadata if with_metadata else only_type
        return body


@dataclass(frozen=True)
class View:
    """A view is an open dialog, or someone's Home tab."""

    id: str
    user: str
    hash: str
    definition: Json = field(hash=False)

    @property
    def blocks(self) -> list[Json]:
        return list(self.definition["blocks"])

    @property
    def shown(self) -> str:
        title = [self.definition["title"]] if "title" in self.definition else []
        return reading.shown([*title, *self.blocks])

    @property
    def buttons(self) -> list[str]:
        return [button["text"]["text"] for _, button in reading.buttons(self.blocks)]

    @property
    def only_for(self) -> str:
        return self.user

    def payload(self) -> Json:
        defaults = {"callback_id": "", "private_metadata": "", "state": {"values": {}}}
        identity = {"id": self.id, "hash": self.hash, "team_id": TEAM_ID, "app_id": APP_ID}
        return defaults | self.definition | identity

"""Defines the events that become tasks. Each is stored before it is acknowledged."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from knowledge.model import Cause, Part


@dataclass(frozen=True)
class Asker:
    """Says who did something in Slack, and where to answer them."""

    user: str
    team: str | None
    channel: str
    thread_ts: str | None = None
    response_url: str | None = None
    starts_thread: bool = False
    """The message at `thread_ts` has no replies yet."""
    dialog: str | None = None
    """This is the id of an open dialog that is waiting for the answer."""
    on_home: bool = False
    """They are on the Home tab, and `channel` is their direct message with the bot."""
    wrote_directly: bool = False
    """They wrote in their direct messages with the bot, where every answer is a plain message."""


@dataclass(frozen=True)
class Command:
    asker: Asker
    text: str
    files: tuple[str, ...] = ()
    kind: Literal["command"] = "command"


@dataclass(frozen=True)
class Shared:
    """Someone asked the bot to read this message, and the files with these ids."""

    asker: Asker
    text: str
    files: tuple[str, ...] = ()
    kind: Literal["shared"] = "shared"


@dataclass(frozen=True)
class Click:
    asker: Asker
    button: str
    text: str | None = None
    """The person wrote this in the button's dialog."""
    kind: Literal["click"] = "click"


@dataclass(frozen=True)
class Correction:
    """A person answered "Not right?". With `words`, the answer is the draft of a lesson."""

    asker: Asker
    button: str
    cause: Cause
    words: str | None = None
    advice: str = ""
    replaces: str | None = None
    """The draft is an edit of the lesson with this id."""
    kind: Literal["correction"] = "correction"


@dataclass(frozen=True)
class HomeOpened:
    asker: Asker
    kind: Literal["home"] = "home"


@dataclass(frozen=True)
class Report:
    """A webhook or another source says that a job failed."""

    job_id: str
    platform: str | None = None
    log: str | None = None
    name: str | None = None
    owner: str | None = None
    url: str | None = None
    is_hint: bool = False
    """The source does not claim that the job failed for good, so a missing job raises no alert."""
    failure_id: str | None = None
    """The source's own id for this failure stays the same when it sends the report again."""
    parts: tuple[Part, ...] = ()
    """These are set if the log is an excerpt."""
    kind: Literal["report"] = "report"

    @property
    def asks_a_platform(self) -> bool:
        return self.platform is not None or self.log is None


@dataclass(frozen=True)
class Due:
    """A step is due for the row or platform with this id. `handlers/tasks.py` lists the steps."""

    step: str
    id: str
    kind: Literal["due"] = "due"


@dataclass(frozen=True)
class FaultReport:
    """Alerts the on-call to a fault that belongs to no job. Its text is redacted."""

    key: str
    """Each key is posted only once."""
    platform: str
    topic: str
    """This has no job text: "A node was drained". Alerts on a topic share a thread for a while."""
    title: str
    text: str
    quotes: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    node: str | None = None
    command: tuple[str, str] | None = None
    """These are a button's label and the command that it runs."""
    kind: Literal["bulletin"] = "bulletin"


@dataclass(frozen=True)
class Consult:
    """The model is to be asked about this button's digest. With no asker, nobody clicked."""

    button: str
    asker: Asker | None = None
    kind: Literal["consult"] = "consult"


FromPerson = Command | Shared | Click | Correction | HomeOpened
Event = FromPerson | Report | Due | FaultReport | Consult

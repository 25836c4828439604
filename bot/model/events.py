"""The work that the bot accepts. Each event is stored before it is acknowledged."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from knowledge.model import Cause, Part


@dataclass(frozen=True)
class Asker:
    """Who did something in Slack, and where to answer."""

    user: str
    team: str | None
    channel: str
    thread_ts: str | None = None
    response_url: str | None = None
    starts_thread: bool = False
    """The message at `thread_ts` has no replies yet."""
    dialog: str | None = None
    """The id of a dialog that is open, waiting for the answer."""


@dataclass(frozen=True)
class Command:
    asker: Asker
    text: str
    files: tuple[str, ...] = ()
    kind: Literal["command"] = "command"


@dataclass(frozen=True)
class Shared:
    """A message that someone asked the bot to read, with the ids of its files."""

    asker: Asker
    text: str
    files: tuple[str, ...] = ()
    kind: Literal["shared"] = "shared"


@dataclass(frozen=True)
class Click:
    asker: Asker
    button: str
    text: str | None = None
    """What they wrote in the button's dialog."""
    kind: Literal["click"] = "click"


@dataclass(frozen=True)
class Correction:
    """What a person answered to "Not right?". With `words`, it is the draft of a lesson."""

    asker: Asker
    button: str
    cause: Cause
    words: str | None = None
    advice: str = ""
    kind: Literal["correction"] = "correction"


@dataclass(frozen=True)
class Report:
    """A sender's word that a job failed."""

    job_id: str
    platform: str | None = None
    log: str | None = None
    name: str | None = None
    owner: str | None = None
    url: str | None = None
    is_hint: bool = False
    """The sender does not claim that it failed for good, so a missing job raises nothing."""
    failure_id: str | None = None
    """The sender's word for this one failure, which stays the same when it sends it again."""
    parts: tuple[Part, ...] = ()
    """Set if the log is an excerpt."""
    kind: Literal["report"] = "report"

    @property
    def asks_a_platform(self) -> bool:
        return self.platform is not None or self.log is None


@dataclass(frozen=True)
class Due:
    """The next thing to do about a row or a platform. `dispatch.STEPS` names the steps."""

    step: str
    id: str
    kind: Literal["due"] = "due"


@dataclass(frozen=True)
class Bulletin:
    """A fault that belongs to no job, for the on-call. Its text is redacted."""

    key: str
    """The same key is posted once."""
    platform: str
    topic: str
    """Holds no job text: "A node was drained". Those of one topic share a thread for a while."""
    title: str
    text: str
    quotes: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    node: str | None = None
    command: tuple[str, str] | None = None
    """A button's label, and the command that it runs."""
    kind: Literal["bulletin"] = "bulletin"


FromPerson = Command | Shared | Click | Correction
Event = Command | Shared | Click | Correction | Report | Due | Bulletin

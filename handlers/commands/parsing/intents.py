"""What a message can mean. Each command has one intent, which holds its arguments."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from bot.model import Remedy
from knowledge.model import State

Called = Literal["mine", "latest", "this", None]


@dataclass(frozen=True)
class WhichJob:
    """With no `id`, this is the job of the thread, or else the asker's latest."""

    id: str = ""
    """This is an id, a name or a link."""
    called: Called = None
    """The person said "my job" or "my last job", or pointed at one with "this" or "it"."""
    state: State | None = None
    """Of their own jobs, they mean the latest in this state."""

    @property
    def is_own(self) -> bool:
        return self.called in ("mine", "latest")


@dataclass(frozen=True)
class Intent:
    pass


@dataclass(frozen=True)
class AboutJob(Intent):
    job: WhichJob


@dataclass(frozen=True)
class AboutPlatforms(Intent):
    platforms: tuple[str, ...] = ()
    """If none is named, every platform is meant."""


class Status(AboutJob): ...


class Route(AboutJob): ...


class Watch(AboutJob): ...


class Cancel(AboutJob): ...


@dataclass(frozen=True)
class Unwatch(AboutJob):
    all: bool = False


@dataclass(frozen=True)
class Compare(AboutJob):
    good: str = ""
    """This is the good run's id. If it is empty, the job's last good run is meant."""


@dataclass(frozen=True)
class Logs(AboutJob):
    lines: int


@dataclass(frozen=True)
class Retry(AboutJob):
    remedy: Remedy | None = None
    node: str = ""
    """The person named this node as the one to avoid."""


@dataclass(frozen=True)
class Jobs(AboutPlatforms):
    states: tuple[State, ...] = ()
    only_mine: bool = True


class Queue(AboutPlatforms): ...


class Cluster(AboutPlatforms): ...


class Limits(AboutPlatforms): ...


class Cleanup(AboutPlatforms): ...


class Restart(AboutPlatforms): ...


class Pause(Intent): ...


class Resume(Intent): ...


@dataclass(frozen=True)
class Mute(Intent):
    span: timedelta
    terms: Mapping[str, str]
    only_mine: bool = False


class ListMutes(Intent): ...


@dataclass(frozen=True)
class Unmute(Intent):
    which: int | Literal["all", "mine"]


@dataclass(frozen=True)
class Report(Intent):
    days: int


class ListLessons(Intent): ...


class ExportLessons(Intent): ...


@dataclass(frozen=True)
class WithdrawLesson(Intent):
    id: str


@dataclass(frozen=True)
class Check(Intent):
    platform: str | None = None
    batch_size: int | None = None
    may_be_log: bool = False
    """The person said "check this", and did not say what it is."""


class Diagnose(Intent):
    """The message holds a log, or has files."""


@dataclass(frozen=True)
class Help(Intent):
    commands: tuple[str, ...] = ()


class Thanks(Intent): ...


@dataclass(frozen=True)
class Refused(Intent):
    why: str


@dataclass(frozen=True)
class Reading:
    """Everything that the bot made of one message."""

    intent: Intent
    wants_privacy: bool = False
    note: str = ""
    """This tells the person which of their words the intent leaves out."""
    is_sure: bool = True
    """If it is not, the text may be a short log."""
    as_a_log: Reading | None = None
    """This reading holds instead of an unsure one, if a rule knows the text as an error."""

"""Asks several platforms at once, so that a slow one does not hold up the others."""

from __future__ import annotations

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.errors import DatabaseDown, JobDoctorError, NotAllowed, PlatformDown, PlatformError
from bot.metrics import PLATFORM_ERRORS
from bot.platforms.protocol import Platform

T = TypeVar("T")
LONGEST_WAIT_SECONDS = 600
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Survey(Generic[T]):
    answers: dict[str, list[T]]
    problems: dict[str, str]
    """Why a platform gave no answer."""
    absences: dict[str, str] = field(default_factory=dict)
    """What a platform that has no such job says may have become of it."""

    @property
    def found(self) -> list[T]:
        return [item for answer in self.answers.values() for item in answer]


@contextmanager
def understanding(platform: str) -> Iterator[None]:
    """A reply of an unforeseen shape counts as an outage, not as a fault of the bot."""
    try:
        yield
    except (PlatformDown, NotAllowed):
        PLATFORM_ERRORS.labels(platform).inc()
        raise
    except (JobDoctorError, DatabaseDown):
        raise
    except Exception as error:
        PLATFORM_ERRORS.labels(platform).inc()
        log.exception("Could not make sense of %s", platform)
        raise PlatformDown(
            f"{platform} gave an answer that I could not read. My log has the details."
        ) from error


def survey(
    platforms: Iterable[Platform], ask: Callable[[Platform], list[T]], patience: float
) -> Survey[T]:
    """Once one platform has found something, the rest get `patience` seconds more."""
    replies: queue.Queue[tuple[str, list[T] | JobDoctorError]] = queue.Queue()

    def ask_one(platform: Platform) -> None:
        try:
            with understanding(platform.name):
                replies.put((platform.name, ask(platform)))
        except JobDoctorError as error:
            replies.put((platform.name, error))

    names = []
    for platform in platforms:
        names.append(platform.name)
        threading.Thread(target=ask_one, args=(platform,), daemon=True).start()
    received = _collect(replies, len(names), patience)
    answers, problems = {}, {}
    for name in names:
        reply = received.get(name, PlatformError(f"{name} had not answered yet."))
        if isinstance(reply, JobDoctorError):
            problems[name] = str(reply)
        else:
            answers[name] = reply
    return Survey(answers, problems)


def _collect(
    replies: queue.Queue[tuple[str, list[T] | JobDoctorError]], expected: int, patience: float
) -> dict[str, list[T] | JobDoctorError]:
    received: dict[str, list[T] | JobDoctorError] = {}
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    with suppress(queue.Empty):
        while len(received) < expected:
            name, reply = replies.get(timeout=max(deadline - time.monotonic(), 0))
            received[name] = reply
            if isinstance(reply, list) and reply:
                deadline = min(deadline, time.monotonic() + patience)
    return received

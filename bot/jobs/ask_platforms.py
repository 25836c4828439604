"""Asks platforms with a deadline, so that a hung or broken one holds up nothing else."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, Literal, TypeVar

from bot.errors import DatabaseDown, JobDoctorError, NotAllowed, NotFound, PlatformDown
from bot.metrics import PLATFORM_ERRORS
from bot.model import Job
from bot.platforms.protocol import Platform

T = TypeVar("T")
# Once one platform has found something, the others get this long. Finding one job is quickest.
PATIENCE_SECONDS = {"find": 1.0, "list": 3.0, "cleanup": 15.0}
LONGEST_WAIT_SECONDS = 600
# Each request has its own timeout, but one question can take many pages.
TIMEOUTS_PER_QUESTION = 30
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Replies(Generic[T]):
    answers: dict[str, list[T]]
    problems: dict[str, str]
    """For each platform that gave no answer, this says why."""
    absences: dict[str, str] = field(default_factory=dict)
    """A platform that has no such job may say here what became of it."""

    @property
    def found(self) -> list[T]:
        return [item for answer in self.answers.values() for item in answer]


@contextmanager
def platform_errors(platform: str) -> Iterator[None]:
    """Counts a platform's errors, and treats a reply of an unforeseen shape as an outage."""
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


def ask_platform(platform: Platform, question: Callable[[], T]) -> T:
    """Returns the answer, or raises JobDoctorError if the platform fails or takes too long."""
    answer = start_asking(platform, question)
    seconds = platform.settings.timeout_seconds * TIMEOUTS_PER_QUESTION
    if not wait([answer], seconds).done:
        raise PlatformDown(f"{platform.name} had not answered after {seconds:g} s.")
    return answer.result()


def ask_platforms(
    platforms: Iterable[Platform],
    question: Callable[[Platform], list[T]],
    patience: Literal["find", "list", "cleanup"] = "list",
) -> Replies[T]:
    """Asks all the platforms at once. One that fails or is late is listed under `problems`."""
    futures = {each.name: start_asking(each, partial(question, each)) for each in platforms}
    pending, deadline = set(futures.values()), time.monotonic() + LONGEST_WAIT_SECONDS
    while pending and (seconds := deadline - time.monotonic()) > 0:
        done, pending = wait(pending, seconds, FIRST_COMPLETED)
        if any(not future.exception() and future.result() for future in done):
            deadline = min(deadline, time.monotonic() + PATIENCE_SECONDS[patience])
    return replies_of(futures)


def replies_of(futures: Mapping[str, Future[list[T]]]) -> Replies[T]:
    """Sorts the platforms into those that have answered by now, and those that have not."""
    replies: Replies[T] = Replies({}, {})
    for name, future in futures.items():
        if not future.done():
            replies.problems[name] = f"{name} had not answered yet."
        elif isinstance(error := future.exception(), JobDoctorError):
            replies.problems[name] = str(error)
        else:
            replies.answers[name] = future.result()
    return replies


def latest_attempt(platform: Platform, job: Job) -> Job | None:
    """Returns the job as the platform has it now, or None if the platform has lost it."""

    def find() -> Job | None:
        return next((found for found in platform.find(job.id) if found.uid == job.uid), None)

    try:
        return ask_platform(platform, find)
    except NotFound:
        return None


def start_asking(platform: Platform, question: Callable[[], T]) -> Future[T]:
    answer: Future[T] = Future()

    def run() -> None:
        try:
            with platform_errors(platform.name):
                answer.set_result(question())
        except Exception as error:
            answer.set_exception(error)

    # Python waits for a ThreadPoolExecutor's threads at exit, so a hung platform would block it.
    threading.Thread(target=run, daemon=True).start()
    return answer

"""Calls to a platform that can neither hang the watcher nor crash it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from bot.errors import NotFound, PlatformDown
from bot.jobs.ask_platforms import understanding
from bot.model import Job
from bot.platforms.protocol import Platform

T = TypeVar("T")
# Each request has its own timeout, but one question can take many pages.
TIMEOUTS_TO_A_QUESTION = 30


def ask(platform: Platform, question: Callable[[], T]) -> T:
    """Raises JobDoctorError, whatever goes wrong."""
    answer: Future[T] = Future()

    def run() -> None:
        try:
            with understanding(platform.name):
                answer.set_result(question())
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    seconds = platform.settings.timeout_seconds * TIMEOUTS_TO_A_QUESTION
    if not wait([answer], seconds).done:
        raise PlatformDown(f"{platform.name} had not answered after {seconds:g} s.")
    return answer.result()


def as_it_is_now(platform: Platform, job: Job) -> Job | None:
    """Its latest attempt; None if the platform has lost it."""

    def find() -> Job | None:
        return next((found for found in platform.find(job.id) if found.uid == job.uid), None)

    try:
        return ask(platform, find)
    except NotFound:
        return None

"""The results of checks. A warning or a failure says what is wrong, and then how to fix it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from bot.errors import JobDoctorError
from bot.slack.api import SlackDown, SlackRefused
from knowledge.base import RuleError


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "FAILED"


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    text: str


Results = Iterator[Result]


def ok(text: str) -> Result:
    return Result(Verdict.OK, text)


def warning(text: str) -> Result:
    return Result(Verdict.WARNING, text)


def failed(text: str) -> Result:
    return Result(Verdict.FAILED, text)


def guarded(check: Callable[..., Results], *arguments: object) -> Results:
    """Turns any exception from a check into a failed result, so that the others still run."""
    try:
        yield from check(*arguments)
    except (JobDoctorError, RuleError) as error:
        yield failed(str(error))
    except SlackDown as error:
        yield failed(
            f"Slack does not answer ({error}). Check this machine's network access, "
            "HTTPS_PROXY and SLACK_API_URL, and try again."
        )
    except SlackRefused as error:
        yield failed(f"Slack answered `{error}`. Compare the app's settings with its manifest.")
    except Exception as error:
        yield failed(f"A check crashed with {error!r}. Please report this as a bug.")

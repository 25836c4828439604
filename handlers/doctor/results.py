"""What a check found. A warning or a failure says what is wrong, and then its fix."""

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
    """Whatever ends one check becomes its result, so that the others still run."""
    try:
        yield from check(*arguments)
    except (JobDoctorError, RuleError) as error:
        yield failed(str(error))
    except SlackDown as error:
        yield failed(
            f"Slack does not answer ({error}). Check this machine's way out to Slack, "
            "HTTPS_PROXY and SLACK_API_URL, and try again."
        )
    except SlackRefused as error:
        yield failed(f"Slack answered `{error}`. Compare the app's settings with its manifest.")
    except Exception as error:
        yield failed(f"A check broke off with {error!r}. Please report this as a bug.")

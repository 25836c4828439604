"""Defines the bot's errors. Each message says what happened and what to do next."""

from collections.abc import Iterator
from contextlib import contextmanager


class JobDoctorError(Exception):
    """Its message is written for a person to read."""


class ConfigError(JobDoctorError):
    """The config file or the environment needs a change."""


class Refusal(JobDoctorError):
    """The bot will not or cannot do what was asked, and tells only the person who asked."""


class ByHand(Refusal):
    """The bot cannot retry this job faithfully, but its owner can."""

    def __init__(self, why: str, command: str | None) -> None:
        super().__init__(why)
        self.command = command
        """This shell command is job text, so it is shown only to those who may see that."""


class NoOpinion(JobDoctorError):
    """The model gave no answer, or one that failed the checks."""

    def __init__(self, why: str, outcome: str = "failed") -> None:
        super().__init__(why)
        self.outcome = outcome


class NotAccepted(JobDoctorError):
    """An event was not stored, and can be sent again."""


class DatabaseDown(Exception):
    """The database is unreachable, full or stuck. Tasks wait for it, so nobody is shown this."""


class PlatformError(JobDoctorError):
    """A call to a platform failed."""


class PlatformDown(PlatformError):
    """No usable answer came. After a write, it is unknown whether the write took effect."""


class TooLarge(PlatformDown):
    """There is more than the bot reads, so another try would end the same way."""


class NotAllowed(PlatformError):
    """The platform refused the bot's credentials or rights."""


class NotFound(PlatformError):
    """The platform answered, and has no such thing."""


class Rejected(PlatformError):
    """The platform understood the call and declined it, so nothing changed."""


@contextmanager
def before_the_write() -> Iterator[None]:
    """Wraps an action's last reads, where an outage leaves no doubt that nothing was sent."""
    try:
        yield
    except PlatformDown as down:
        raise Rejected(f"{down} I had sent nothing yet, so you can ask again.") from None

"""What an HTTP status means to the bot, and which failed reads it tries again."""

from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from bot.errors import NotFound, PlatformDown, PlatformError, Rejected


class Transient(PlatformDown):
    """The call is worth another try at once. A timeout is not, since it has used up the time."""


retry_read = retry(
    retry=retry_if_exception_type(Transient),
    stop=stop_after_attempt(3),
    wait=wait_exponential(0.1),
    reraise=True,
)


def status_error(platform: str, status: int, detail: str) -> PlatformError:
    """Callers handle 401 and 403 first, since the advice for those depends on the platform."""
    message = f"{platform} answered HTTP {status}: {detail or 'no reason given'}"
    if status == 404:
        return NotFound(message)
    if status >= 500 or status in (408, 429):
        return Transient(message)
    return Rejected(message) if status >= 400 else PlatformDown(message)

"""POST /webhooks/job takes one job's id, or its log, from any script."""

from __future__ import annotations

import hashlib
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError
from starlette.exceptions import HTTPException

from bot.config import suggestion
from bot.model.events import Report
from handlers.webhooks.source import Fields, Parsed, Platforms, platform_called, text, unstripped
from knowledge.model import Part

PARTS = TypeAdapter(tuple[Part, ...])
MAX_LINES = 400_000  # every line of an excerpt is diagnosed, which takes time and memory


def parse(fields: Fields, platforms: Platforms, implied: str | None) -> list[Parsed]:
    """Ignores unknown fields, so that a sender can pass on whatever it has."""
    job_id, named = text(fields, "job_id"), text(fields, "platform")
    if job_id is None:
        raise HTTPException(400, '`job_id` is missing. Send {"platform": "...", "job_id": "..."}.')
    # Blank lines at the start of a log count towards its line numbers.
    log = (unstripped(fields, "log", limit=None) or "").rstrip() or None
    platform = platform_called(named, platforms)
    if platform is None and log is None:
        if named is not None:
            advice = suggestion(named, list(platforms)) if platforms else "Send its `log` instead."
            raise HTTPException(400, f"No platform has that name. {advice}")
        platform = implied
    name, owner, url, failure_id = (
        text(fields, key) for key in ("name", "owner", "url", "failure_id")
    )
    digest, parts = _digest(failure_id), _parts(fields)
    return [Parsed(Report(job_id, platform, log, name, owner, url, failure_id=digest, parts=parts))]


def _parts(fields: Fields) -> tuple[Part, ...]:
    with suppress(ValidationError):
        parts = PARTS.validate_python(fields.get("log_parts") or ())
        numbers = (n for part in parts for n in (part.offset, part.line or 0, part.lines))
        if min(numbers, default=0) >= 0 and sum(part.lines for part in parts) <= MAX_LINES:
            return parts
    raise HTTPException(400, "`log_parts` is only for `jobdoctor notify`. Leave it out.")


def _digest(failure_id: str | None) -> str | None:
    """A random id can look like a secret, and redaction would make all such ids the same."""
    return failure_id and hashlib.sha256(failure_id.encode()).hexdigest()

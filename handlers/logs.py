"""Writes the bot's own log, redacted: one JSON object per line, or plain lines at a terminal."""

from __future__ import annotations

import json
import logging
import sys
import threading
from collections.abc import Collection, Iterator
from datetime import UTC, datetime

from pydantic import BaseModel, SecretStr

from bot.config import Secrets
from knowledge.redaction import Redactor

SHORTEST_SECRET = 8  # a shorter one would blot out ordinary words


class Formatter(logging.Formatter):
    def __init__(self, redact: Redactor, secrets: Collection[str], as_json: bool) -> None:
        super().__init__()
        self._redact, self._as_json = redact, as_json
        self._secrets = sorted((s for s in secrets if len(s) >= SHORTEST_SECRET), key=len)[::-1]

    def format(self, record: logging.LogRecord) -> str:
        texts = {"message": _message(record)}
        if record.exc_info and record.exc_info[0]:
            texts["exception"] = self.formatException(record.exc_info)
        redact = self._redact.knowing(*texts.values())
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            **{name: redact(self._without_own(text)) for name, text in texts.items()},
        }
        return json.dumps(entry) if self._as_json else " ".join(entry.values())

    def _without_own(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[redacted]")
        return text


def _message(record: logging.LogRecord) -> str:
    """`logging` would print the arguments of a faulty call by itself, unredacted."""
    try:
        return record.getMessage()
    except (TypeError, ValueError, KeyError):
        return f"{record.msg} {record.args}"


def _log_uncaught(error: BaseException | None) -> None:
    if not isinstance(error, SystemExit):
        logging.getLogger("jobdoctor").error("Uncaught exception", exc_info=error)


def secrets_in(value: object) -> Iterator[str]:
    if isinstance(value, Secrets):
        held = (value.bot_token, value.app_token, value.signing_secret, value.webhook_token)
        yield from filter(None, held)
    elif isinstance(value, SecretStr):
        yield value.get_secret_value()
    elif isinstance(value, BaseModel | dict):
        for each in dict(value).values():
            yield from secrets_in(each)


def start_logging(redact: Redactor, secrets: Collection[str]) -> None:
    """`secrets` are the bot's own tokens, which are hidden even if no pattern matches them."""
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(redact, secrets, as_json=not sys.stderr.isatty()))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    # Python would print these tracebacks by itself.
    sys.excepthook = lambda _type, error, _traceback: _log_uncaught(error)
    threading.excepthook = lambda raised: _log_uncaught(raised.exc_value)
    sys.unraisablehook = lambda raised: _log_uncaught(raised.exc_value)
    for name in ("jobdoctor", "bot", "handlers"):
        logging.getLogger(name).setLevel(logging.INFO)

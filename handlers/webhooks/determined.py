"""POST /webhooks/determined/<platform> takes a Determined master's webhook of type Default."""

from __future__ import annotations

import hmac
import re
import time
from collections.abc import Mapping

from starlette.exceptions import HTTPException

from bot.model.events import Report
from handlers.webhooks.source import Fields, Parsed, Platforms, section, text

SIGNATURE, TIMESTAMP = "x-determined-ai-signature", "x-determined-ai-signature-timestamp"
REPLAY_WINDOW_SECONDS = 300
ENDINGS = {"ERROR", "COMPLETED", "CANCELED"}


def parse(fields: Fields, platforms: Platforms, implied: str | None) -> list[Parsed]:
    if "event_type" not in fields:
        raise HTTPException(400, "`event_type` is missing. Give the webhook the type Default.")
    data = section(fields, "event_data")
    experiment = section(data, "experiment")
    # A trial's task is named <experiment>.<uuid>. A shell's or a notebook's has no dot.
    task = (text(section(data, "task_log"), "task_id") or "").rpartition(".")[0]
    number = text(experiment, "id") or task
    state = text(experiment, "state") or text(section(fields, "condition"), "state") or ""
    state = state.removeprefix("STATE_")
    is_change = fields["event_type"] == "EXPERIMENT_STATE_CHANGE"
    if not re.fullmatch("[0-9]{1,9}", number) or (is_change and state not in ENDINGS):
        return []
    name = text(experiment, "name", limit=None)
    is_hint = not (is_change and state == "ERROR")
    report = Report(f"exp-{number}", implied, name=name and name[:200], is_hint=is_hint)
    return [Parsed(report, text(fields, "event_id"))]


def verify(headers: Mapping[str, str], body: bytes, key: str | None) -> None:
    stamp, given = headers.get(TIMESTAMP, ""), headers.get(SIGNATURE, "")
    right = hmac.digest((key or "").encode(), stamp.encode() + b"," + body, "sha256").hex()
    if not (key and hmac.compare_digest(given.encode(), right.encode())):
        raise HTTPException(
            401,
            "The signature is wrong. This platform's entry in `webhooks.signing_keys` "
            "must be the master's `webhooks.signing_key`.",
        )
    is_time = re.fullmatch("[0-9]{1,12}", stamp)
    if not is_time or abs(time.time() - int(stamp)) > REPLAY_WINDOW_SECONDS:
        raise HTTPException(
            401,
            f"The signature's time is over {REPLAY_WINDOW_SECONDS // 60} minutes from mine. "
            "Check both clocks.",
        )

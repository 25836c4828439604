"""POST /webhooks/slurm/<platform> takes the variables that Slurm gives a `jobcomp/script` hook."""

from __future__ import annotations

import re

from starlette.exceptions import HTTPException

from bot.model.events import Report
from handlers.webhooks.source import Fields, Parsed, Platforms, text

NOT_A_TASK = "4294967294"
FINAL_FAILURES = {"FAILED", "TIMEOUT", "OUT_OF_MEMORY", "BOOT_FAIL", "DEADLINE"}
NOT_ENDED = {"PENDING", "RUNNING", "REQUEUED", "RESIZING", "SUSPENDED"}


def parse(fields: Fields, platforms: Platforms, implied: str | None) -> list[Parsed]:
    id, state = _id(fields), (text(fields, "JOBSTATE") or "").upper()
    if state in NOT_ENDED:
        return []
    # DERIVED_EC is the worst exit among the steps, so it gives away a success that hid a failure.
    if state == "COMPLETED" and text(fields, "DERIVED_EC") == "0:0":
        return [Parsed(Report(id, implied, is_hint=True), success_of=f"{implied}/{id}")]
    name, owner = text(fields, "JOBNAME", limit=None), text(fields, "USERNAME")
    is_hint = state not in FINAL_FAILURES
    return [Parsed(Report(id, implied, name=name and name[:200], owner=owner, is_hint=is_hint))]


def _id(fields: Fields) -> str:
    """An array's last task has the array's own number, which alone would mean every task."""
    id, array, task = (text(fields, key) or "" for key in ("JOBID", "ARRAYJOBID", "ARRAYTASKID"))
    if array not in ("", "0") and task not in ("", NOT_A_TASK):
        id = f"{array}_{task}"
    if not re.fullmatch(r"[0-9]{1,10}(_[0-9]{1,10})?", id):
        raise HTTPException(
            400, '`JOBID` is missing or is no number. Send {"JOBID": "4711", "JOBSTATE": "FAILED"}.'
        )
    return id

"""Stops an approved action that would destroy a log of which there is no copy.

A second request then asks what to do, so every guard on an approval applies to that choice too.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from bot.actions import requests
from bot.context import Context
from bot.db.columns import new_id
from bot.db.tables import POLICY, Item, ItemState, Request
from bot.model import Hold, UnsavedLog
from bot.queue.task import Task


def may_lose(hold: Hold | None, unsaved: Sequence[UnsavedLog]) -> bool:
    """An approver gives up only the logs that the request listed, and no others."""
    given_up = hold.logs if hold and hold.is_overruled else ()
    return not _counted(unsaved) - _counted(given_up)


def hold(item: Item, unsaved: Sequence[UnsavedLog]) -> None:
    first_request = item.plan.hold.request if item.plan.hold else item.request_id
    item.plan = replace(item.plan, hold=Hold(first_request, tuple(unsaved)))


def overrule(request: Request) -> None:
    for item in request.ticked:
        assert item.plan.hold is not None
        item.plan = replace(item.plan, hold=replace(item.plan.hold, is_overruled=True))


def ask_what_to_do(context: Context, task: Task, session: Session, ended: Request) -> None:
    """Opens one request for all the held items, once the other items have ended."""
    held = [item for item in ended.items if item.state is ItemState.HELD]
    if not (held and ended.has_ended):
        return
    items = [_successor(item, position) for position, item in enumerate(held)]
    for item in held:
        item.slot = None
    session.flush()
    request = Request(
        action=ended.action,
        items=items,
        is_dry_run=ended.is_dry_run,
        asked_by=ended.asked_by,
        approvers=ended.approvers if ended.decided_by == POLICY else [ended.decided_by],
        thread=ended.thread,
    )
    requests.open_request(context, task, session, request)


def _successor(item: Item, position: int) -> Item:
    return Item(
        id=new_id(),
        position=position,
        slot=item.slot,
        state=ItemState.PLANNED,
        job=item.job,
        plan=item.plan,
        diagnosis=item.diagnosis,
        lineage=item.lineage,
        is_ticked=True,
    )


def _counted(logs: Sequence[UnsavedLog]) -> Counter[tuple[str, str | None]]:
    """Counts the logs by name, because two of a job's logs can have the same one."""
    return Counter((log.job, log.name) for log in logs)

"""Carries out one approved item at most once, whatever is interrupted.

The claim is committed before the call. Whoever finds a claim, after a crash or a timeout, only
looks at the platform, and does not give up on it while a living replica is still making the call.
"""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from sqlalchemy.orm import Session

from bot import threads, wording
from bot.actions import guards, holds, ledger
from bot.actions.kinds import KINDS, Kind, Started
from bot.actions.saving import Saving
from bot.errors import ByHand, JobDoctorError, PlatformDown, PlatformError, Refusal
from bot.events import Due
from bot.model import Job, Progress, Target
from bot.slack import outbox, outcomes
from bot.store.columns import now
from bot.store.replica import living
from bot.store.tables import Action, Item, ItemState, RequestState, SavedLog
from bot.triage.survey import understanding
from bot.turn import AlreadyHandled, Turn

APPROVAL_LASTS = timedelta(minutes=10)
TRIES_BEFORE_THE_CLAIM = 5
MIN_LOOKS = 8  # for a bot that comes back late, and before the platform does
LONGEST_POLL_SECONDS = 15
CLAIM_LASTS = timedelta(seconds=60)  # well within every kind's patience
CALL_LASTS = timedelta(minutes=30)
HELD_UP = "I was held up just before the call, so I sent nothing. You can ask again."
DRY_RUN = "This is a dry run: every check passed, and the call was left out."


def perform(turn: Turn, item_id: str) -> None:
    with turn.store.reading() as session:
        item = session.get_one(Item, item_id)
    if item.state.is_final or item.request.state is not RequestState.APPROVED:
        turn.finish()
    elif item.state is ItemState.PLANNED:
        _start(turn, item)
    else:
        _verify(turn, item)


def _start(turn: Turn, item: Item) -> None:
    try:
        kind = KINDS[item.request.action](turn, item.job.platform)
        target = _checked(kind, item)
        saving = Saving(turn.triage, item.diagnosis)
        saving.copy_logs_at_risk(target)
        if saving.saved or saving.unsaved:
            target = _checked(kind, item)  # reading them can take a while
        if not holds.may_lose(item.plan.hold, saving.unsaved):
            _hold(turn, item, saving)
            return
        if item.request.is_dry_run or turn.config.actions.dry_run:
            raise Refusal(DRY_RUN)
        _claim(turn, item, saving.saved)
    except JobDoctorError as error:
        if isinstance(error, PlatformDown) and turn.item.tries < TRIES_BEFORE_THE_CLAIM:
            turn.back_off()
        else:
            _skip(turn, item, error)
    else:
        _do(turn, kind, item, target.job)


def _checked(kind: Kind, item: Item) -> Target:
    with understanding(item.job.platform):
        return kind.check(item)


def _hold(turn: Turn, item: Item, saving: Saving) -> None:
    if saving.met_an_outage and turn.item.tries < TRIES_BEFORE_THE_CLAIM:
        turn.back_off()
        return
    threads.check_audience(turn, item.request.thread_id)
    with turn.finishing() as session:
        stored = session.get_one(Item, item.id)
        if stored.state is not ItemState.PLANNED:
            raise AlreadyHandled
        holds.hold(stored, saving.unsaved)
        outcome = f"I could not save {wording.count(len(saving.unsaved), 'log')}."
        _settle(turn, session, stored, ItemState.HELD, outcome, logs=saving.unsaved)


def _claim(turn: Turn, item: Item, logs: list[SavedLog]) -> None:
    with turn.store.transaction() as session:
        stored = session.get_one(Item, item.id)
        request = stored.request
        if stored.state is not ItemState.PLANNED:
            raise AlreadyHandled
        if request.decided_at is None or now() > request.decided_at + APPROVAL_LASTS:
            raise Refusal("The approval expired before I could act on it.")
        guards.check_item(session, turn.config, request.action, stored)
        stored.state, stored.claimed_at = ItemState.CLAIMED, now()
        stored.caller = turn.replica_id
        for log in logs:
            log.item_id, stored.has_saved_logs = item.id, True
        session.add_all(logs)
        ledger.audit(turn, session, "claimed", stored)
    item.state, item.claimed_at = ItemState.CLAIMED, stored.claimed_at


def _do(turn: Turn, kind: Kind, item: Item, job: Job) -> None:
    assert item.claimed_at is not None
    try:
        # A replica that wakes from a freeze must not act once another may have closed the item.
        if now() > item.claimed_at + CLAIM_LASTS:
            raise Refusal(HELD_UP)
        with understanding(job.platform):
            progress = kind.do(job, item)
    except PlatformDown:
        _note_as_cut_off(turn, item)
        turn.again_in(1)
    except JobDoctorError as error:
        _skip(turn, item, error)
    else:
        if progress and progress.is_complete:
            _end(turn, item, ItemState.DONE, progress)
        else:
            _note_as_sent(turn, item)
            turn.again_in(0)


def _note_as_cut_off(turn: Turn, item: Item) -> None:
    with turn.store.transaction() as session:
        session.get_one(Item, item.id).caller = None


def _note_as_sent(turn: Turn, item: Item) -> None:
    with turn.store.transaction() as session:
        stored = session.get_one(Item, item.id)
        if stored.state is ItemState.CLAIMED:
            stored.state, stored.caller = ItemState.SENT, None
            if stored.request.action is Action.RESTART:
                outbox.post(session, stored.request.thread, outcomes.under_way(stored))


def _verify(turn: Turn, item: Item) -> None:
    kind, trouble = KINDS[item.request.action], None
    try:
        with understanding(item.job.platform):
            progress = kind(turn, item.job.platform).look(item)
    except JobDoctorError as error:
        progress, trouble = None, str(error)
    assert item.claimed_at is not None
    if progress and progress.is_complete:
        _end(turn, item, ItemState.DONE, progress)
    elif (
        now() < item.claimed_at + kind.patience
        or (trouble and turn.item.tries < MIN_LOOKS)
        or (now() < item.claimed_at + CALL_LASTS and _is_being_called(turn, item))
    ):
        turn.again_in(min(1 + turn.item.tries // 2, LONGEST_POLL_SECONDS))
    else:
        words = outcomes.unconfirmed(item, progress, trouble, kind.patience)
        _end(turn, item, ItemState.UNCONFIRMED, Progress(False, words))


def _is_being_called(turn: Turn, item: Item) -> bool:
    with turn.store.reading() as session:
        return item.caller in living(session)


def _end(turn: Turn, item: Item, state: ItemState, progress: Progress) -> None:
    progress = turn.triage.redacted(progress)
    with turn.finishing() as session:
        stored = session.get_one(Item, item.id)
        if isinstance(progress, Started):
            stored.result, stored.result_uid = progress.job, progress.job.uid
            turn.then(session, Due("follow_up", item.id), timedelta(seconds=2))
        _settle(turn, session, stored, state, progress.words)


def _skip(turn: Turn, item: Item, error: JobDoctorError) -> None:
    reason = str(error)
    with turn.finishing() as session:
        stored = session.get_one(Item, item.id)
        if stored.state is not item.state:
            raise AlreadyHandled
        if isinstance(error, ByHand):
            stored.command = turn.triage.redacted(error.command)
        # A platform's own words can quote the job's spec.
        if isinstance(error, PlatformError) and not stored.shows_job_text:
            ledger.audit(turn, session, "platform_error", stored, reason=reason)
            reason = f"{item.job.platform} did not accept it. The audit trail has its answer."
        _settle(turn, session, stored, ItemState.SKIPPED, reason)


def _settle(
    turn: Turn, session: Session, item: Item, state: ItemState, outcome: str, **detail: Any
) -> None:
    ledger.settle(turn, session, item, state, outcome, **detail)
    holds.ask_what_to_do(turn, session, item.request)

"""Empties the outbox: the most urgent message first, and each thread in order.

Every replica has a sender, and only the one that holds the lock sends anything.
"""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, and_, exists, select, update
from sqlalchemy.orm import Session, lazyload

from bot.db import Store
from bot.db.columns import now
from bot.db.tables import Message, Priority
from bot.errors import DatabaseDown
from bot.metrics import FIRST_ANSWER
from bot.slack import outbox
from bot.slack.api import TIMEOUT_SECONDS, RateLimited, SlackApi, SlackDown, SlackRefused
from bot.slack.blocks import notice
from bot.slack.delivery import Delivery

LOCK = "sender"
IDLE_SECONDS = 2.0
LONGEST_WAIT_SECONDS = 28
INVITE = "I cannot post in this channel. Invite me with `/invite @jobdoctor`."
SHUT_OUT = ("not_in_channel", "channel_not_found", "is_archived")
ALERTS_WAIT = timedelta(days=1)
# Slack allows 50 edits a minute, and about one post a second. These leave room for people.
BETWEEN_COUNTS = timedelta(seconds=1.5)
BETWEEN_POSTS = timedelta(seconds=1.2)
CAREFUL_FOR = timedelta(seconds=30)
MAY_STILL_LAND = timedelta(seconds=TIMEOUT_SECONDS)
"""A post that timed out can still appear for this long, so an earlier search could miss it."""
LANDS_SOON = timedelta(seconds=3)
CUT_OFF = ("RemoteDisconnected", "ConnectionResetError", "IncompleteRead", "HTTP 502")
STOP_SECONDS = 5
log = logging.getLogger(__name__)

# Slack limits each method by itself, so a pause holds back only its own kind of message.
KINDS: dict[str, ColumnElement[bool]] = {
    "private": Message.thread_id.is_(None),
    "post": and_(Message.thread_id.is_not(None), Message.ts.is_(None)),
    "update": Message.ts.is_not(None),
    "count": Message.priority == Priority.COUNT,
}
KINDS["unasked post"] = and_(KINDS["post"], Message.priority != Priority.PERSON)
EARLIER = Message.__table__.alias("earlier").c
IS_BEHIND_ANOTHER = exists().where(
    EARLIER.thread_id == Message.thread_id,
    EARLIER.id < Message.id,
    EARLIER.ts.is_(None),
    EARLIER.due_at.is_not(None),
)
ORDER = (Message.priority, Message.due_at, Message.id)
IN_ORDER = select(Message).where(~IS_BEHIND_ANOTHER).order_by(*ORDER).limit(1)


class Sender:
    def __init__(self, store: Store, api: SlackApi, redact: Callable[[str], str]) -> None:
        self._store, self._api, self._redact = store, api, redact
        self._has_lock = False
        self._paused_until: dict[str, datetime] = {}
        self._careful_until = now()
        self._sending = threading.Lock()
        self._woken, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._poll, name="sender", daemon=True)

    def start(self) -> None:
        self._thread.start()
        threading.Thread(
            target=self._store.replicas.listen, args=[self._woken.set], daemon=True
        ).start()

    def wake(self) -> None:
        self._woken.set()
        if not self._has_lock:
            self._store.replicas.announce()

    def stop(self) -> None:
        self._stopping.set()
        self._woken.set()
        self._thread.join(STOP_SECONDS)

    def run_until_idle(self) -> None:
        """Sends messages until none is due."""
        with self._sending:
            self._take_lock()
            while self._has_lock and not self._stopping.is_set() and (message := self._next()):
                self._deliver(message)

    def _poll(self) -> None:
        while not self._stopping.is_set():
            self._woken.clear()
            try:
                self.run_until_idle()
            except DatabaseDown:
                self._stopping.wait(IDLE_SECONDS)  # the worker reports it
            except Exception:
                log.exception("The outbox could not be read or written")
            pauses = ((until - now()).total_seconds() for until in [*self._paused_until.values()])
            self._woken.wait(min([IDLE_SECONDS, *(left for left in pauses if left > 0)]))

    def _take_lock(self) -> None:
        has_lock = self._store.replicas.lock(LOCK)
        if has_lock and not self._has_lock:
            with self._store.transaction(is_urgent=True) as session:
                _hold_back_doubtful_posts(session)
            if self._store.backend.is_shared:
                log.info("This replica now writes to Slack")
        self._has_lock = has_lock

    def _next(self) -> Message | None:
        paused = [kind for kind, until in self._paused_until.items() if until > now()]
        query = IN_ORDER.where(Message.due_at <= now(), *(~KINDS[kind] for kind in paused))
        with self._store.reading() as session:
            return session.scalar(query)

    def _deliver(self, message: Message) -> None:
        delivery = Delivery(self._api, message, self._redact)
        try:
            if posted := delivery.find_earlier_post():
                self._record(message, posted, revision=1)
                return
            is_ours = self._note_the_try(message)
            self._take_lock()  # again, since this replica may have been frozen at any point
            if is_ours and self._has_lock:
                self._record(message, delivery.send(), message.revision)
                self._keep_pace(message)
        except DatabaseDown:
            raise
        except RateLimited as limit:
            self._paused_until[_kind(message)] = now() + timedelta(seconds=limit.seconds)
            if _kind(message) == "post":
                self._careful_until = now() + CAREFUL_FOR
            self._note_as_not_posted(message)
        except SlackRefused as error:
            if message.thread and message.thread.fallback and message.thread.ts is None:
                self._fall_back(message, str(error))
            elif _can_wait_to_be_let_in(message, str(error)):
                log.error("An alert waits, because Slack says %s. Let the bot post there.", error)
                self._note_as_not_posted(message)
                self._postpone(message)
            else:
                self._give_up(message, str(error))
        except Exception as error:
            log.warning(
                "Message %s waits for Slack: %s",
                message.id,
                error,
                exc_info=not isinstance(error, SlackDown),
            )
            self._postpone(message, _time_to_land(message, str(error)))

    def _keep_pace(self, sent: Message) -> None:
        if sent.priority == Priority.COUNT:
            self._paused_until["count"] = now() + BETWEEN_COUNTS
        elif _kind(sent) == "post" and now() < self._careful_until:
            self._paused_until["unasked post"] = now() + BETWEEN_POSTS

    def _fall_back(self, refused: Message, error: str) -> None:
        with self._store.transaction() as session:
            message = session.get_one(Message, refused.id)
            thread, message.maybe_posted_at = message.thread, None
            assert thread and thread.fallback
            log.warning("Slack says %s of %s; using %s", error, thread.channel, thread.fallback)
            thread.channel, thread.fallback = thread.fallback, None

    def _note_the_try(self, message: Message) -> bool:
        """Records that a post may be under way. Returns False if another sender was first."""
        if _kind(message) != "post":
            return True
        since = message.maybe_posted_at
        as_read = {"id": message.id, "ts": None, "due_at": message.due_at, "maybe_posted_at": since}
        note = update(Message).filter_by(**as_read).values(maybe_posted_at=since or now())
        with self._store.transaction(is_urgent=True) as session:
            return session.connection().execute(note).rowcount == 1

    def _note_as_not_posted(self, message: Message) -> None:
        """Slack refused this try outright, so only an earlier try can have posted it."""
        self._take_lock()
        if self._has_lock:
            with self._store.transaction() as session:
                session.get_one(Message, message.id).maybe_posted_at = message.maybe_posted_at

    def _record(self, sent: Message, posted: tuple[str, str] | None, revision: int) -> None:
        """Waits out an outage, since Slack cannot be asked about a private message or a file."""
        while True:
            try:
                return self._record_once(sent, posted, revision)
            except DatabaseDown:
                if self._stopping.wait(IDLE_SECONDS / 4):
                    raise

    def _record_once(self, sent: Message, posted: tuple[str, str] | None, revision: int) -> None:
        with self._store.transaction(is_urgent=True) as session:
            message = session.get_one(Message, sent.id, options=[lazyload(Message.buttons)])
            if posted and message.thread:
                channel, message.ts = posted
                if message.thread.ts is None:
                    message.thread.channel, message.thread.ts = channel, message.ts
            if message.ts is None:
                message.text, message.blocks = "", []  # it can never be edited
            if message.awaited_since:
                to = "person" if message.priority == Priority.PERSON else "report"
                FIRST_ANSWER.labels(to).observe((now() - message.awaited_since).total_seconds())
            message.tries, message.asker, message.awaited_since = 0, None, None
            if message.ts is None or message.revision == revision:
                message.due_at = None
            else:
                message.due_at, message.priority = now(), max(message.priority, Priority.UPDATE)

    def _postpone(self, message: Message, at_least: timedelta = timedelta()) -> None:
        wait = max(at_least, timedelta(seconds=min(2**message.tries / 2, LONGEST_WAIT_SECONDS)))
        with self._store.transaction() as session:
            stored = session.get_one(Message, message.id)
            if stored.due_at is not None:
                stored.tries, stored.due_at = min(message.tries + 1, 100), now() + wait

    def _give_up(self, failed: Message, error: str) -> None:
        log.error("Slack refused message %s: %s", failed.id, error)
        with self._store.transaction() as session:
            message = session.get_one(Message, failed.id)
            message.due_at, message.error = None, error
            if message.thread:
                _abandon_thread(session, message, error)


def _hold_back_doubtful_posts(session: Session) -> None:
    """The last sender's post may still be on its way to Slack."""
    doubtful = (Message.ts.is_(None), Message.maybe_posted_at.is_not(None))
    waiting = update(Message).where(Message.due_at.is_not(None), *doubtful)
    session.execute(waiting.values(due_at=now() + MAY_STILL_LAND))


def _time_to_land(message: Message, error: str) -> timedelta:
    if _kind(message) != "post":
        return timedelta()
    if error in ("TimeoutError", "HTTP 504", "request_timeout"):
        return MAY_STILL_LAND
    return LANDS_SOON if error in CUT_OFF else timedelta()


def _can_wait_to_be_let_in(message: Message, error: str) -> bool:
    """An alert waits if an admin can fix the refusal, which is so unless it is malformed."""
    is_alert = message.priority == Priority.PARENT
    is_malformed = error.startswith(("invalid_", "msg_", "no_text"))
    return is_alert and not is_malformed and now() < message.created_at + ALERTS_WAIT


def _abandon_thread(session: Session, message: Message, error: str) -> None:
    """Replies to a refused parent would be posted as parents themselves."""
    if message.thread and message.thread.ts is None:
        replies = update(Message).where(Message.thread_id == message.thread_id)
        session.execute(replies.values(due_at=None, error=error))
    if message.asker:
        text = INVITE if error in SHUT_OUT else f"Slack refused my answer with `{error}`."
        outbox.post_private(
            session, message.asker, notice(f"{text} Or ask again with `--private`.")
        )


def _kind(message: Message) -> str:
    return "private" if message.thread is None else "update" if message.ts else "post"

"""Uses a running bot as people and webhook senders do."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import httpx
import psycopg
from psycopg.types.string import TextLoader
from sqlalchemy import func, select

from bot.db.columns import now
from bot.db.tables import InboxItem
from bot.db.tables import Message as OutboxMessage
from bot.queue import periodic
from handlers.app import Bot
from handlers.demo.slack import LocalSlack, Message
from tests.clock import Clock

ANA, BEN, ON_CALL, GUEST, OUTSIDER = "UANA", "UBEN", "UOLU", "UGUEST", "UOUTSIDER"
JOBS, ALERTS, SHARED, UNINVITED = "CJOBS", "CALERTS", "CSHARED", "CUNINVITED"
WEBHOOK_TOKEN = "token-for-webhooks"
HF_TOKEN = "hf_" + "aB3x" * 9
GPU_OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.\n"


@dataclass(frozen=True)
class Answer:
    """The messages that one step brought about."""

    messages: list[Message]

    @property
    def public(self):
        return [message for message in self.messages if not message.only_for]

    @property
    def private(self):
        return "\n".join(message.shown for message in self.messages if message.only_for)

    @property
    def parent(self):
        [parent] = [message for message in self.public if message.thread_ts in (None, message.ts)]
        return parent

    @property
    def reply(self):
        [reply] = [
            message for message in self.public if message.thread_ts not in (None, message.ts)
        ]
        return reply

    @property
    def shown(self):
        return "\n".join(message.shown for message in self.messages)


@dataclass(frozen=True)
class Driver:
    """Each step waits until the bot has nothing left to do, and returns the new messages."""

    slack: LocalSlack
    url: str
    database: str

    def ask(self, text, user=ANA, channel=JOBS):
        return self.step(lambda: self.slack.command(text, user=user, channel=channel))

    def click(self, label, on, user):
        return self.step(lambda: self.slack.click(label, on=on, user=user))

    def mention(self, text, user=ANA, channel=JOBS, **more):
        return self.step(lambda: self.slack.mention(text, user=user, channel=channel, **more))

    def open_home(self, user=ANA):
        """Returns the Home tab, on which `click` works too."""
        self.step(lambda: self.slack.open_home(user))
        return self.slack.home(user)

    def write(self, text, user=ANA, **more):
        """Writes to the bot in a direct message."""
        return self.step(lambda: self.slack.say(text, user=user, channel=user, **more))

    def report(self, **body):
        return self.step(lambda: self.webhook(json=body).raise_for_status())

    def webhook(self, token=WEBHOOK_TOKEN, **options):
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.post(f"{self.url}/webhooks/job", headers=headers, timeout=30, **options)

    def step(self, action):
        before = {message.ts for message in self.slack.everything()}
        action()
        self.settle()
        new = [message for message in self.slack.everything() if message.ts not in before]
        return Answer([message for message in new if message.user == self.slack.bot_user_id])

    def wait_for_text(self, text, timeout=60):
        """The first message to show this, for results that the bot has to wait for itself."""
        found = self.wait_until(
            lambda: [message for message in self.slack.everything() if text in message.shown],
            timeout,
        )
        return found[0]

    def wait_until(self, condition, timeout=60):
        """Lets time pass until the condition gives a true value, and returns that value."""
        value = self.slack.wait_for(condition, timeout)
        self.settle()
        return value

    def settle(self):
        busy = (
            "SELECT (SELECT count(*) FROM inbox WHERE due_at <= ? AND kind != 'follow_up')"
            " + (SELECT count(*) FROM messages WHERE due_at IS NOT NULL)"
        )

        def is_idle():
            return self.rows(busy, f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S.%f}") == [(0,)]

        self.slack.wait_for(is_idle, timeout=90)

    def rows(self, query, *values):
        if self.database.startswith("postgresql"):
            return _postgres_rows(self.database, query, values)
        path = self.database.removeprefix("sqlite:///")
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            return database.execute(query, values).fetchall()


@dataclass(frozen=True)
class InProcessDriver(Driver):
    """Drives a bot in this process. It moves the clock forward where `Driver` would wait."""

    current_bot: Callable[[], Bot]
    clock: Clock

    def pass_time(self, **duration):
        """Jumps ahead, as in `pass_time(minutes=5)`, and returns the new messages."""
        self.settle()
        return self.step(lambda: self.clock.advance(timedelta(**duration).total_seconds()))

    def run_rounds(self, number=1):
        """Lets the watcher run this many more rounds, and finish the work that they bring."""
        for _ in range(number):
            self.pass_time(seconds=self.current_bot().config.watch.interval_seconds)
        is_from_a_round = InboxItem.caused_by.startswith(periodic.PREFIX)
        self.wait_until(lambda: self._earliest(InboxItem.due_at, is_from_a_round) is None, 90)

    def wait_until(self, condition, timeout=60):
        """Goes from each task to the next, for at most `timeout` seconds on the bot's clock."""
        deadline = now() + timedelta(seconds=timeout)
        self.settle()
        while not (value := condition()):
            due_at = self._earliest(InboxItem.due_at)
            assert due_at <= deadline, f"Not within {timeout} s. Slack holds:\n{self.slack.dump()}"
            self.clock.advance(max((due_at - now()).total_seconds(), 0.01))
            self.settle()
        return value

    def settle(self):
        """Runs every task that is due, and skips the sender's pauses until the outbox is empty."""
        bot, deadline = self.current_bot(), time.monotonic() + 90
        while True:
            bot.worker.run_until_idle()
            bot.sender.run_until_idle()
            if self._earliest(OutboxMessage.due_at) is None:
                return
            assert time.monotonic() < deadline, f"Messages stay unsent:\n{self.slack.dump()}"
            self.clock.advance(1.5)

    def _earliest(self, column, *conditions):
        with self.current_bot().store.reading() as session:
            return session.scalar(select(func.min(column)).where(*conditions))


def _postgres_rows(url, query, values):
    """As SQLite would give them."""
    try:
        _connection(url).execute("")
    except psycopg.OperationalError:  # the server was restarted
        _connection.cache_clear()
    cursor = _connection(url).execute(query.replace("%", "%%").replace("?", "%s"), values)
    return cursor.fetchall() if cursor.description else []


@lru_cache(maxsize=1)
def _connection(url):
    connection = psycopg.connect(url, autocommit=True)
    for kind in ("json", "timestamp"):
        connection.adapters.register_loader(kind, TextLoader)
    return connection

"""Shares work between replicas with PostgreSQL's advisory locks, all held on one connection.

The server releases them when that connection ends: at once if the replica is killed, and after
FROZEN_AFTER_SECONDS if it is frozen or cut off.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress

import psycopg

from bot.db.backend import Replicas
from bot.errors import DatabaseDown

FROZEN_AFTER_SECONDS = 10
PING_SECONDS = 2.0
# After an outage, every replica gets this long to take its own locks back.
GRACE_SECONDS = 3.0
CHANNEL = "jobdoctor_outbox"
KEY = "hashtextextended(current_schema() || ' ' || %s, 0)"
# Servers before PostgreSQL 14 lack this setting.
TIMEOUT = "set_config(name, %s, false) FROM pg_settings WHERE name = 'idle_session_timeout'"


class PostgresReplicas(Replicas):
    def __init__(self, connect: Callable[[], psycopg.Connection]) -> None:
        self._connect = connect
        self._connection: psycopg.Connection | None = None
        self._held: set[str] = set()
        self._takes_none_until = 0.0
        self._guard = threading.RLock()
        self._closed = threading.Event()

    def lock(self, name: str) -> bool:
        with self._guard:
            self._select("1")  # this proves that the locks in `_held` are still ours
            may_try = name not in self._held and time.monotonic() > self._takes_none_until
            if may_try and self._select(f"pg_try_advisory_lock({KEY})", name):
                self._held.add(name)
            return name in self._held

    def unlock(self, name: str) -> None:
        with self._guard, suppress(DatabaseDown):
            self._held.discard(name)
            if self._connection and not self._connection.closed:
                self._select(f"pg_advisory_unlock({KEY})", name)

    def announce(self) -> None:
        with self._guard, suppress(DatabaseDown):
            self._select("pg_notify(%s, '')", CHANNEL)

    def listen(self, heard: Callable[[], None]) -> None:
        while not self._closed.is_set():
            # The sender also polls, so a lost announcement only delays a message a little.
            with suppress(psycopg.Error), closing(self._connect()) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                while not self._closed.is_set():
                    for _ in connection.notifies(timeout=1):
                        heard()
            self._closed.wait(1)

    def close(self) -> None:
        self._closed.set()
        if self._connection and self._guard.acquire(timeout=1):  # a stuck query may hold it
            self._connection.close()
            self._guard.release()

    def _select(self, what: str, *values: str) -> bool:
        try:
            return self._connected().execute(f"SELECT {what}", values).fetchone() == (True,)
        except psycopg.Error as error:
            if self._connection:
                self._connection.close()
            raise DatabaseDown(str(error).partition("\n")[0]) from None

    def _connected(self) -> psycopg.Connection:
        if self._closed.is_set():
            raise DatabaseDown("the bot is stopping")
        if self._connection is None or self._connection.closed:
            was_lost, self._connection = self._connection is not None, self._connect()
            if was_lost:
                self._takes_none_until = time.monotonic() + GRACE_SECONDS
            else:
                threading.Thread(target=self._keep_alive, name="locks", daemon=True).start()
            self._select(TIMEOUT, f"{FROZEN_AFTER_SECONDS}s")
            self._held = {n for n in self._held if self._select(f"pg_try_advisory_lock({KEY})", n)}
        return self._connection

    def _keep_alive(self) -> None:
        while not self._closed.wait(PING_SECONDS):
            with self._guard, suppress(DatabaseDown):
                self._select("1")

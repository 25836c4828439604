"""One SQLite file, for one bot."""

from __future__ import annotations

import fcntl
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event

from bot.db.backend import LOCK_WAIT_SECONDS, Backend, Replicas
from bot.errors import ConfigError

OWNER_ONLY = 0o600


class Sqlite(Backend):
    is_shared = False
    replicas = Replicas()
    advice = "Check `database`, and that its folder exists and is writable."

    def __init__(self, url: URL) -> None:
        self._path = Path(url.database or "").resolve()
        self.name = str(self._path)
        self.writer = _engine(url, "BEGIN IMMEDIATE", "journal_mode=WAL", "foreign_keys=ON")
        self.reader = _engine(url, "BEGIN", "query_only=ON")

    def check_exists(self) -> None:
        if not self._path.is_file():
            raise ConfigError(
                f"There is no database at {self._path}. Run this in the bot's working directory, "
                "or give `database` an absolute path."
            )

    def lock_for_writing(self, connection: Connection, is_migration: bool = False) -> None:
        """BEGIN IMMEDIATE took it."""

    @contextmanager
    def serving(self) -> Iterator[None]:
        # Not the database itself: closing any handle on it would drop SQLite's own locks.
        try:
            self._keep_to_owner()
            file = Path(f"{self._path}-lock").open("a")  # noqa: SIM115
        except OSError as error:
            raise self.cannot_open(error.strerror) from None
        with file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise ConfigError(
                    f"Another Job Doctor is already running on {self._path}. Stop it first. "
                    "To run several at once, set `database` to a postgresql:// address."
                ) from None
            except OSError as error:
                raise self.cannot_open(f"its file system has no locks ({error.strerror})") from None
            yield

    def _keep_to_owner(self) -> None:
        """SQLite gives the files that it adds the mode of their database.

        A file that someone has shared with a group, and with nobody else, is left as it is.
        """
        for suffix in ("", "-lock"):
            if not (path := Path(f"{self._path}{suffix}")).exists():
                path.touch(OWNER_ONLY)
        for suffix in ("", "-wal", "-shm"):
            path = Path(f"{self._path}{suffix}")
            # It may be absent, or belong to another account.
            with suppress(FileNotFoundError, PermissionError):
                if path.is_file() and path.stat().st_mode & stat.S_IRWXO:
                    path.chmod(OWNER_ONLY)


def _engine(url: URL, begin_with: str, *pragmas: str) -> Engine:
    engine = create_engine(
        url, connect_args={"timeout": LOCK_WAIT_SECONDS}, hide_parameters=True, max_overflow=-1
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None  # the driver would begin transactions in its own way
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin_with))
    return engine

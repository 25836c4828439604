"""Opens and migrates the database. Transactions are short, and make no network calls."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import alembic.command
import alembic.config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import exc, make_url
from sqlalchemy.orm import Session

from bot.db.backend import LOCK_WAIT_SECONDS, Backend
from bot.db.sqlite import Sqlite
from bot.db.write_lock import WriteLock
from bot.errors import ConfigError, DatabaseDown


class Store:
    def __init__(self, url: str, may_migrate: bool = True) -> None:
        self.backend = _backend(url)
        self.engine, self.replicas = self.backend.writer, self.backend.replicas
        self._write_lock = WriteLock(LOCK_WAIT_SECONDS)
        self._is_closed = False
        self.last_failed_write = (-math.inf, "")
        """This is the time of the last failed write, by `time.monotonic`, and its reason."""
        try:
            self._open(may_migrate)
        except BaseException:
            self.close()
            raise

    @classmethod
    def existing(cls, url: str) -> Store:
        """Opens it for a reader, to whom a new, empty database would look like an empty history."""
        return cls(url, may_migrate=False)

    @classmethod
    @contextmanager
    def serving(cls, url: str) -> Iterator[Store]:
        """Opens it for a running bot."""
        with _backend(url).serving(), closing(cls(url)) as store:
            yield store

    @contextmanager
    def transaction(self, is_urgent: bool = False) -> Iterator[Session]:
        """Holds the one write lock, so it can read, decide and write with no race.

        An urgent transaction goes ahead of those that are waiting.
        """
        try:
            with (
                self._write_lock.held(is_urgent),
                self._noticing_outages(),
                Session(self.engine, expire_on_commit=False) as session,
                session.begin(),
            ):
                self.backend.lock_for_writing(session.connection())
                yield session
        except DatabaseDown as down:
            self.last_failed_write = (time.monotonic(), str(down))
            raise

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Gives one consistent view. It takes no lock, waits for no writer, and cannot write."""
        with self._noticing_outages(), Session(self.backend.reader) as session:
            yield session

    def close(self) -> None:
        self._is_closed = True
        self.replicas.close()
        for engine in (self.backend.writer, self.backend.reader):
            engine.dispose()

    @contextmanager
    def _noticing_outages(self) -> Iterator[None]:
        if self._is_closed:
            raise DatabaseDown("the bot is stopping")
        try:
            yield
        except exc.TimeoutError:
            raise DatabaseDown("all connections to it are busy") from None
        except exc.DBAPIError as error:
            if _is_outage(error):
                raise DatabaseDown(_first_line(error)) from None
            raise

    def _open(self, may_migrate: bool) -> None:
        if not may_migrate:
            self.backend.check_exists()
        known = revisions()
        try:
            with self.backend.reader.connect() as connection:
                revision = MigrationContext.configure(connection).get_current_revision()
            if revision != known[0]:
                self._check_may_migrate(revision, known, may_migrate)
                self._migrate()
        except exc.DBAPIError as error:
            raise self.backend.cannot_open(_first_line(error)) from None

    def _check_may_migrate(self, revision: str | None, known: list[str], may: bool) -> None:
        database = f"The database {self.backend.name}"
        if revision is not None and revision not in known:
            raise ConfigError(f"{database} was written by a newer Job Doctor. Upgrade to open it.")
        if not may:
            state = "is from an older Job Doctor" if revision else "has not been used yet"
            raise ConfigError(f"{database} {state}. Start `jobdoctor serve` on it first.")

    def _migrate(self) -> None:
        """Of two replicas that start together, the second finds nothing left to do."""
        config = _alembic_config()
        with self.engine.begin() as connection:
            self.backend.lock_for_writing(connection, is_migration=True)
            config.attributes["connection"] = connection
            alembic.command.upgrade(config, "head")


def _alembic_config() -> alembic.config.Config:
    config = alembic.config.Config()
    folder = str(Path(__file__).parent / "migrations")
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config


@cache
def revisions() -> list[str]:
    """Returns the ids of this release's migrations, the newest first."""
    scripts = ScriptDirectory.from_config(_alembic_config())
    return [script.revision for script in scripts.walk_revisions()]


def _backend(url: str) -> Backend:
    if url.startswith("sqlite"):
        return Sqlite(make_url(url))
    from bot.db.postgres import Postgres

    return Postgres(make_url(url))


def _is_outage(error: exc.DBAPIError) -> bool:
    """An outage passes with time, unlike a fault in this one statement."""
    if str(getattr(error.orig, "sqlstate", "")).startswith("54"):  # a value over a built-in limit
        return False
    if getattr(error.orig, "sqlite_errorname", "") == "SQLITE_ERROR":
        return False
    kinds = (exc.OperationalError, exc.InternalError, exc.InterfaceError)
    return error.connection_invalidated or isinstance(error, kinds)


def _first_line(error: exc.DBAPIError) -> str:
    return " ".join(str(error.orig).partition("\n")[0].split()).rstrip(".")

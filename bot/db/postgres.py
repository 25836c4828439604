"""A PostgreSQL database, which several replicas can share."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, Engine, create_engine, event

from bot.db.backend import LOCK_WAIT_SECONDS, Backend
from bot.db.postgres_replicas import FROZEN_AFTER_SECONDS, PostgresReplicas

WRITE_LOCK = int.from_bytes(b"jobdoctr")
# Without these, a server that vanishes holds a connection for a quarter of an hour.
CONNECTION = {
    "application_name": "jobdoctor",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}


class Postgres(Backend):
    is_shared = True
    advice = "Check `database`, that the server runs, and that this user owns that database."

    def __init__(self, url: URL) -> None:
        self.name = url.set(query={}).render_as_string(hide_password=True)
        self._url = url.set(drivername="postgresql+psycopg", query={**CONNECTION, **url.query})
        # Under a stricter level, a transaction would see the data from before it got the lock.
        self.writer = self._engine(isolation_level="READ COMMITTED", pool_size=1, max_overflow=2)
        self.reader = self._engine(
            isolation_level="REPEATABLE READ",
            execution_options={"postgresql_readonly": True},
            pool_size=4,
            max_overflow=6,
        )
        self.replicas = PostgresReplicas(self._connect)

    def check_exists(self) -> None:
        """Connecting creates nothing."""

    def lock_for_writing(self, connection: Connection, is_migration: bool = False) -> None:
        # The server ends the session of a replica that freezes while it holds the lock.
        connection.exec_driver_sql(
            f"SET LOCAL idle_in_transaction_session_timeout = '{FROZEN_AFTER_SECONDS}s';"
            f"SET LOCAL statement_timeout = '{0 if is_migration else LOCK_WAIT_SECONDS}s';"
            f"SELECT pg_advisory_xact_lock({WRITE_LOCK})"
        )

    def serving(self) -> AbstractContextManager[None]:
        return nullcontext()

    def _connect(self) -> psycopg.Connection:
        args, options = self.reader.dialect.create_connect_args(self._url)
        return psycopg.connect(*args, **options, autocommit=True)

    def _engine(self, **options: Any) -> Engine:
        engine = create_engine(self._url, hide_parameters=True, pool_pre_ping=True, **options)
        event.listen(engine, "before_cursor_execute", _without_nul, retval=True)
        return engine


def _without_nul(
    _connection: Any, _cursor: Any, statement: str, values: Any, *_: Any
) -> tuple[str, Any]:
    """Logs hold NUL characters, and PostgreSQL's text cannot. In JSON they are escaped."""
    return statement, _cleaned(values)


def _cleaned(value: Any) -> Any:
    if isinstance(value, str) and "\0" in value:
        return value.replace("\0", "\N{REPLACEMENT CHARACTER}")
    if isinstance(value, dict):
        return {key: _cleaned(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_cleaned, value))
    return value

"""Checks the database without creating, migrating or locking it, since a bot may be using it."""

from __future__ import annotations

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, create_engine, inspect, make_url, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from bot.db import revisions
from handlers.doctor.results import Result, Results, failed, ok, warning

LOW_MB = 200
VERSION = "SELECT version_num FROM alembic_version"
MAY_CREATE = "SELECT has_schema_privilege(current_schema(), 'CREATE')"


def check(address: str) -> Results:
    url = make_url(address)
    if url.get_backend_name() == "sqlite":
        return _sqlite(Path(url.database or "").resolve())
    return _postgresql(url)


def _sqlite(path: Path) -> Results:
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir raises without permission)
        yield failed(f"There is no folder {path.parent}. Create it, or change `database`.")
        return
    for place in (path.parent, path):
        if place.exists() and not os.access(place, os.R_OK | os.W_OK):
            yield failed(f"This account may not write {place}. Give it to the bot's account.")
            return
    if (free := shutil.disk_usage(path.parent).free // 2**20) < LOW_MB:
        yield warning(f"Only {free} MB is free in {path.parent}. Make room there.")
    try:
        yield _schema(str(path), _sqlite_version(path) if path.exists() else None)
    except sqlite3.Error as error:
        yield failed(f"Cannot read {path}: {error}. Check `database`, or restore a backup.")


def _sqlite_version(path: Path) -> str | None:
    # With no bot running there is no write-ahead log, and even a reader would leave one behind.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as database:
        tables = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'")
        row = tables.fetchone() and database.execute(VERSION).fetchone()
    return str(row[0]) if row else None


def _postgresql(url: URL) -> Results:
    name = f"The PostgreSQL database {url.database}"
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        poolclass=NullPool,
        connect_args={"connect_timeout": 10},
    )
    try:
        with engine.connect() as connection:
            connection.execute(text("SET LOCAL statement_timeout = '10s'"))
            is_standby = connection.scalar(text("SHOW transaction_read_only")) == "on"
            may_create = connection.scalar(text(MAY_CREATE))
            has_tables = inspect(connection).has_table("alembic_version")
            version = connection.scalar(text(VERSION)) if has_tables else None
    except DBAPIError as error:
        reason = str(error.orig).strip().partition("\n")[0].rstrip(".")
        yield failed(f"{name} cannot be used: {reason}. Check the server, and `database`.")
        return
    if is_standby:
        yield failed(f"{name} is read-only. Point `database` at the primary server.")
    elif not may_create:
        yield failed(f"{name} does not let the bot create tables. Make the bot's role its owner.")
    else:
        yield _schema(name, version)


def _schema(name: str, version: str | None) -> Result:
    if version is None:
        return ok(f"{name} will be set up at the first start.")
    if version == revisions()[0]:
        return ok(f"{name} is up to date.")
    if version in revisions():
        return warning(f"{name} will be upgraded at the next start. Back it up first.")
    return failed(f"{name} was written by a newer Job Doctor. Upgrade to open it.")

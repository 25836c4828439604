"""Defines the column types that SQLAlchemy lacks."""

from __future__ import annotations

import hashlib
import secrets
from datetime import UTC, datetime
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import JSON, DateTime, Dialect, String, TypeDecorator


def new_id() -> str:
    """Returns a random id, so that one in a button reveals nothing and no other can be guessed."""
    return secrets.token_hex(10)


def now() -> datetime:
    return datetime.now(UTC)


class Time(TypeDecorator[datetime]):
    """Stores and returns times in UTC, because SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Key(TypeDecorator[str]):
    """Shortens indexed text with a hash, because a PostgreSQL index takes only 2,700 bytes."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None or len(data := value.encode(errors="replace")) <= 1200:
            return value
        return f"{data[:1100].decode(errors='ignore')} {hashlib.sha256(data).hexdigest()}"


class Document(TypeDecorator[Any]):
    """Stores a dataclass as JSON. A field that is added to it later needs a default."""

    impl = JSON(none_as_null=True)
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else _adapter(self.shape).dump_python(value, mode="json")

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else _adapter(self.shape).validate_python(value)


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)

"""What differs between SQLite and PostgreSQL."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import ClassVar

from sqlalchemy import Connection, Engine

from bot.db.locks import Locks
from bot.errors import ConfigError

LOCK_WAIT_SECONDS = 30


class Backend(ABC):
    is_shared: ClassVar[bool]
    """Whether several replicas can use it."""
    advice: ClassVar[str]
    name: str
    """Holds no password."""
    writer: Engine
    reader: Engine
    locks: Locks

    @abstractmethod
    def check_exists(self) -> None:
        """Raises if connecting would create it."""

    @abstractmethod
    def lock(self, connection: Connection, is_migration: bool = False) -> None:
        """Takes the one write lock, until the transaction ends."""

    @abstractmethod
    def serving(self) -> AbstractContextManager[None]:
        """Held by a running bot. Raises if there is no room for another."""

    @abstractmethod
    def announce(self) -> None:
        """Tells the other replicas that the outbox may hold something new."""

    @abstractmethod
    def listen(self, heard: Callable[[], None], stopping: threading.Event) -> None:
        """Calls `heard` at each announcement."""

    def cannot_open(self, why: object) -> ConfigError:
        return ConfigError(f"Cannot open the database {self.name}: {why}. {self.advice}")

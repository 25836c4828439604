"""What differs between SQLite and PostgreSQL."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import ClassVar

from sqlalchemy import Connection, Engine

from bot.errors import ConfigError

LOCK_WAIT_SECONDS = 30


class Replicas:
    """Shares work between replicas. This version is for a bot that runs alone."""

    def lock(self, name: str) -> bool:
        """Takes the lock if it is free. Returns whether this replica holds it at this moment."""
        return True

    def unlock(self, name: str) -> None:
        """Lets another replica take the lock."""

    def announce(self) -> None:
        """Tells the other replicas that the outbox may hold something new."""

    def listen(self, heard: Callable[[], None]) -> None:
        """Calls `heard` at each announcement, until `close` is called."""

    def close(self) -> None:
        """Releases every lock."""


class Backend(ABC):
    is_shared: ClassVar[bool]
    """This is true if several replicas can use the database."""
    advice: ClassVar[str]
    name: str
    """The name is for messages, and holds no password."""
    writer: Engine
    reader: Engine
    replicas: Replicas

    @abstractmethod
    def check_exists(self) -> None:
        """Raises ConfigError if connecting would create the database."""

    @abstractmethod
    def lock_for_writing(self, connection: Connection, is_migration: bool = False) -> None:
        """Takes the one write lock, until the transaction ends."""

    @abstractmethod
    def serving(self) -> AbstractContextManager[None]:
        """A running bot holds this. It raises ConfigError if no further bot may run."""

    def cannot_open(self, why: object) -> ConfigError:
        return ConfigError(f"Cannot open the database {self.name}: {why}. {self.advice}")

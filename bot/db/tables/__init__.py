"""Defines the tables. A change to one needs a migration, and a test checks that it has one."""

from bot.db.tables import history, lessons, watching
from bot.db.tables.actions import (
    POLICY,
    Action,
    AuditEntry,
    Item,
    ItemState,
    Pause,
    Request,
    RequestState,
    SavedLog,
)
from bot.db.tables.base import Table
from bot.db.tables.failures import Alert, Failure, Mute, OpenGroup, PlatformAlert, Trouble
from bot.db.tables.inbox import InboxItem
from bot.db.tables.messages import Button, Message, Priority, Purpose, Thread

__all__ = [
    "POLICY",
    "Action",
    "Alert",
    "AuditEntry",
    "Button",
    "Failure",
    "InboxItem",
    "Item",
    "ItemState",
    "Message",
    "Mute",
    "OpenGroup",
    "Pause",
    "PlatformAlert",
    "Priority",
    "Purpose",
    "Request",
    "RequestState",
    "SavedLog",
    "Table",
    "Thread",
    "Trouble",
    "history",
    "lessons",
    "watching",
]

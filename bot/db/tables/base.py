"""Defines the base class of every table."""

from __future__ import annotations

from datetime import datetime
from enum import StrEnum

from sqlalchemy import Enum, MetaData, event, schema
from sqlalchemy.orm import DeclarativeBase

from bot.db.columns import Document, Time
from bot.model import Job, Plan
from bot.model.events import Asker
from knowledge.model import Diagnosis


class Table(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        datetime: Time,
        StrEnum: Enum(StrEnum, native_enum=False, length=20),
        Asker: Document(Asker),
        Diagnosis: Document(Diagnosis),
        Job: Document(Job),
        Plan: Document(Plan),
    }


@event.listens_for(schema.Table, "after_parent_attach")
def _never_reuse_an_id(table: schema.Table, _metadata: MetaData) -> None:
    """SQLite reuses the ids of deleted rows, so an old button could otherwise name a new row."""
    if table.metadata is Table.metadata and table.autoincrement_column is not None:
        table.dialect_kwargs["sqlite_autoincrement"] = True

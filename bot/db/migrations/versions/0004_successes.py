"""Adds what the watcher needs to read successful jobs, and the count of their restarts."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("sightings", sa.Column("cost", sa.Double(), nullable=True))
    op.add_column("sightings", sa.Column("is_read", sa.Boolean(), nullable=True))
    op.create_table(
        "restarted_jobs",
        sa.Column("platform", sa.String(), nullable=False),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("restarts", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("platform", "uid", name=op.f("pk_restarted_jobs")),
    )
    op.create_index(op.f("ix_restarted_jobs_day"), "restarted_jobs", ["day"])

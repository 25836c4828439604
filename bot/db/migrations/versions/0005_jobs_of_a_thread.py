"""Records which jobs a thread is about, so that a question in it needs no id."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("threads", sa.Column("addresses", sa.JSON(), nullable=True))
    op.create_index("ix_threads_ts", "threads", ["ts"])

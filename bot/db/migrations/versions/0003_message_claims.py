"""Records what a message says about the present, so that it can be updated when that changes."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("messages", sa.Column("claim", sa.String(), nullable=True))
    op.create_index("ix_messages_claim", "messages", ["claim"])

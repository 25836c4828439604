"""Adds the digest that a button would send to the model."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("buttons", sa.Column("digest", sa.JSON(), nullable=True))

"""Drops the table of heartbeats, since PostgreSQL's locks now say which replicas are alive."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # A running replica of 0.1.0 writes to Slack until it has gone 7 s without a heartbeat. This
    # transaction blocks its heartbeats, so after this wait no two replicas write at once.
    if op.get_bind().dialect.name == "postgresql":
        op.execute("SELECT pg_sleep(8) WHERE EXISTS (SELECT FROM replicas WHERE leads)")
    op.drop_table("replicas")

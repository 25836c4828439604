"""The database of every release opens whole, and its work in flight is finished."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.db import Store
from bot.db.tables import Table
from knowledge.model import State
from tests.bot.teaching.test_teaching import LOG, TAUGHT
from tests.driver import ALERTS, ANA, ON_CALL
from tests.fakes.workshop import Workshop
from tests.releases.story import FOLDER, PLATFORMS, stock

TIME = re.compile(r"2\d{3}-\d\d-\d\d[ T]\d\d:\d\d:\d\d")
DAY = re.compile(r"(?<=')2\d{3}-\d\d-\d\d(?=')")


@pytest.fixture(params=sorted(FOLDER.glob("*.sql")), ids=lambda path: path.stem)
def stored(request, tmp_path):
    """As if that release had stopped a moment ago."""
    dump = request.param.read_text()
    stopped_at = max(TIME.findall("".join(re.findall(r'INSERT INTO "audit".*', dump))))
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    shift = now - datetime.fromisoformat(stopped_at)
    dump = TIME.sub(lambda t: (datetime.fromisoformat(t[0]) + shift).isoformat(t[0][10]), dump)
    with closing(sqlite3.connect(tmp_path / "bot.db")) as connection:
        connection.executescript(DAY.sub(str(now.date()), dump))
    return dump


def test_every_row_is_still_there_and_can_be_read(stored, tmp_path):
    store = Store(f"sqlite:///{tmp_path}/bot.db")
    with store.reading() as session:
        for table in Table.metadata.sorted_tables:
            rows = session.execute(table.select()).all()
            assert len(rows) >= stored.count(f'INSERT INTO "{table.name}"'), table.name
    store.close()


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_work_in_flight_is_finished(stored, database, start_bot, slack, tmp_path):
    shop = stock(Workshop())
    shop.add("retried-r1", State.SUCCEEDED)
    shop.add("odd")
    with closing(sqlite3.connect(tmp_path / "bot.db")) as connection, connection:
        # This Slack is a new one, so the messages of the old one are sent to it again.
        connection.execute("UPDATE threads SET ts = NULL")
        connection.execute("UPDATE messages SET ts = NULL, due_at = created_at WHERE ts NOT NULL")
    shop.end("early", State.FAILED, "ZeroDivisionError: division by zero")
    shop.end("watched", State.SUCCEEDED)
    bot = start_bot(platforms=PLATFORMS, opened=shop.opened, watch={"interval_seconds": 3})

    for text in ("shop/unsent failed", "shop/early failed", "succeeded on a retry"):
        assert bot.wait_for_text(text).channel == ALERTS
    assert "succeeded" in bot.wait_until(lambda: slack.direct(ANA))[0].shown
    [request] = [message for message in slack.everything() if "Approve" in message.buttons]
    bot.click("Approve", on=request, user=ON_CALL)
    assert shop.done() == [("retry", "asked")]

    bot.report(job_id="asked")
    assert sum("shop/asked failed" in parent.shown for parent in slack.messages(ALERTS)) == 1
    bot.report(job_id="40_2")
    assert bot.wait_for_text("3 jobs failed in shop/40")
    assert "cause preempted" in bot.ask("mute").private
    shop.add("odd-again", log=LOG)
    assert TAUGHT in bot.ask("status odd-again").shown

from datetime import timedelta

from sqlalchemy import Date

from bot.db.columns import Time, now
from bot.db.tables import Table
from bot.history import retention
from knowledge.model import State
from tests.driver import ANA, GPU_OOM, ON_CALL

FORGOTTEN = "no longer keep what it was about"


def age(bot, days):
    for table in Table.metadata.sorted_tables:
        for column in table.columns if table.name not in ("audit", "inbox", "replicas") else ():
            if isinstance(column.type, Time | Date):
                shift = "date" if isinstance(column.type, Date) else "datetime"
                earlier = f"{shift}({column}, '-{days} days')"
                if bot.database.startswith("postgresql"):
                    earlier = f"{column} - interval '{days} days'"
                bot.rows(f'UPDATE {table} SET "{column.name}" = {earlier}')


def clear_up(start, **config):
    bot = start(**config)
    soon = f"{now() + timedelta(minutes=30):%Y-%m-%d %H:%M:%S}"
    rests = "SELECT 1 FROM inbox WHERE id LIKE '%forget%' AND due_at > ?"
    bot.wait_until(lambda: bot.rows(rests, soon))
    return bot


def sizes(bot):
    names = set(Table.metadata.tables) - {"inbox", "replicas", "marks"}
    counts = {name: bot.rows(f"SELECT count(*) FROM {name}")[0][0] for name in names}
    return {name: count for name, count in counts.items() if count}


def test_only_the_audit_trail_and_the_record_of_a_retry_outlast_it(start, slack, shop, monkeypatch):
    monkeypatch.setattr(retention, "ROWS", 2)
    monkeypatch.setattr(retention, "BETWEEN_BATCHES_SECONDS", 0)
    bot = start()
    for id in ("1", "2_1", "2_2", "2_3"):
        shop.add(id, log="FATAL: the flux ledger is off\n" if "_" in id else GPU_OOM)
        shop.change(id, family="2" if "_" in id else None)
        bot.report(platform="shop", job_id=id)
    explanation = bot.ask("status 1").reply
    bot.click("Retry", on=explanation, user=ANA)
    shop.end("1-r1", State.SUCCEEDED)
    bot.wait_for_text("The retry worked")
    shop.add("3", State.RUNNING, log="step 1\n")
    bot.click("Approve", on=bot.ask("cancel 3").public[-1], user=ANA)
    bot.ask("mute 1h", user=ON_CALL)
    shop.add("4", log=GPU_OOM)
    bot.report(platform="shop", job_id="4")
    shop.add("5", State.SUCCEEDED, log="batch_size=8\n")
    bot.report(platform="shop", job_id="5")
    bot.ask("help")
    bot.rows("DELETE FROM inbox WHERE kind IN ('remind', 'expire')")
    before = sizes(bot)
    assert {"saved_logs", "mutes", "cures", "daily_errors", "bonds", "good_runs"} <= set(before)

    age(bot, 89)
    assert sizes(clear_up(start)) == before
    bot = clear_up(start, retention_days=30)
    assert sizes(bot) == {"audit": before["audit"], "threads": 1, "requests": 1, "items": 1}

    assert FORGOTTEN in bot.click("Show log", on=explanation, user=ANA).private
    assert "Retry anyway" not in bot.ask("status 1").reply.buttons
    assert "already" in bot.ask("retry 1").private
    assert shop.done().count(("retry", "1")) == 1
    shop.add("5", log=GPU_OOM)
    bot.report(platform="shop", job_id="5")
    assert bot.rows("SELECT id FROM failures") == [(before["failures"] + 1,)]


def test_a_thread_with_work_in_flight_is_kept_however_old(start, shop):
    bot = start()
    shop.add("1", log=GPU_OOM)
    bot.click("Retry", on=bot.report(platform="shop", job_id="1").reply, user=ANA)
    age(bot, 100)
    bot = clear_up(start)
    assert sizes(bot)["failures"] == 1
    shop.end("1-r1", State.SUCCEEDED)
    assert bot.wait_for_text("The retry worked").thread_ts

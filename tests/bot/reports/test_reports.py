import io
import json
from contextlib import closing
from datetime import UTC, datetime, timedelta

from PIL import Image
from sqlalchemy import select
from typer.testing import CliRunner

from bot import history
from bot.db import Store
from bot.db.columns import now
from bot.db.tables import Failure
from bot.history import totals
from bot.reports import digest, overview
from handlers.cli import app
from knowledge.model import Cause
from tests.driver import ALERTS, GPU_OOM, GUEST, HF_TOKEN, ON_CALL, SHARED

ODD = f"FATAL: the flux ledger {{}} is out of balance for {HF_TOKEN}\n"


def fail(bot, shop):
    for id, log in (("1", GPU_OOM), ("2", ODD.format(7)), ("3", ODD.format(8))):
        shop.add(id, log=log)
        shop.change(id, gpus=8, started_at=now() - timedelta(hours=2), ended_at=now())
        bot.report(platform="shop", job_id=id)


def test_a_report_counts_causes_and_quotes_unknown_errors_where_it_may(start, slack, shop):
    bot = start(logs_visible_to="owner")
    assert "I know of no failure" in bot.ask("report").shown
    fail(bot, shop)
    bot.report(platform="shop", job_id="1")

    answer = bot.ask("report 30d", channel=ALERTS)
    assert "3 failures from" in answer.parent.shown
    assert "48 GPU-hours lost" in answer.parent.shown
    assert "out of balance for [redacted] 2 times, as in shop/3" in answer.shown
    [chart] = slack.files()
    assert (Image.open(io.BytesIO(chart.content)).format, chart.thread_ts) == (
        "PNG",
        answer.parent.ts,
    )

    assert "flux" not in bot.ask("report").shown + bot.ask("report --private").shown
    on_call = bot.ask("report", user=ON_CALL)
    assert "flux" in on_call.private
    assert not any("flux" in message.shown for message in on_call.public)
    shared = bot.ask("report 1000d", channel=SHARED)
    assert (shared.public, "█" in shared.private) == ([], True)
    assert "only the last 90 days" in shared.private
    assert "Only full members" in bot.mention("report", user=GUEST).private
    assert "Give whole days or weeks" in bot.ask("report 12h").private


def test_the_terminal_gives_the_same_figures_and_follows_a_correction(
    start, shop, config_text, tmp_path
):
    (config := tmp_path / "config.yaml").write_text(config_text())

    def run(*arguments):
        return CliRunner().invoke(app, ["report", "--config", str(config), *arguments])

    assert (run().exit_code, run("0d").exit_code) == (1, 2)
    bot = start()
    fail(bot, shop)
    assert "3 failures" in run().stdout
    assert json.loads(run("--json").stdout)["by_cause"] == {"unknown": 2, "gpu_oom": 1}

    with closing(Store(bot.database)) as store, store.transaction() as session:
        failure = session.scalars(select(Failure).filter_by(address="shop/2")).one()
        history.correct(session, failure, Cause.NETWORK)
    record = json.loads(run("--json").stdout)
    assert record["gpu_hours_by_cause"] == {"unknown": 16, "gpu_oom": 16, "network": 16}
    assert [error["failures"] for error in record["unknown_errors"]] == [1]
    shop.add("4", log=ODD.format(9))
    assert "corrected the cause then to: Network fault" in bot.ask("status 4").shown


def test_the_digest_is_posted_once_a_week_across_restarts(start, slack, shop):
    def digests():
        start(alerts={"channel": ALERTS, "weekly_digest": True}).settle()
        return [message for message in slack.messages(ALERTS) if "Last week" in message.shown]

    bot = start()
    fail(bot, shop)
    sunday = digest.last_due(now()).date() - timedelta(days=1)
    for table in ("daily_causes", "daily_errors"):
        bot.rows(f"UPDATE {table} SET day = ?", sunday.isoformat())

    [parent] = digests()
    assert "Last week: 3 failures" in parent.shown
    assert [file.thread_ts for file in slack.files()] == [parent.ts]
    assert "flux ledger" in slack.replies(parent)[-1].shown
    assert len(digests()) == 1
    bot.rows("UPDATE marks SET at = ?", f"{digest.last_due(now()) - digest.WEEK:%F %T}")
    assert len(digests()) == 2


def test_a_digest_is_due_on_monday_morning():
    monday = datetime(2026, 1, 5, 9, tzinfo=UTC)
    assert (
        digest.last_due(monday) == digest.last_due(monday + timedelta(days=6, hours=23)) == monday
    )
    assert digest.last_due(monday - timedelta(seconds=1)) == monday - timedelta(days=7)


def test_a_rare_cause_that_costs_the_most_keeps_its_row():
    causes = [totals.Total(cause, 100 - n, 1) for n, cause in enumerate(list(Cause)[:20])]
    causes.append(totals.Total(Cause.NUMERICAL, 1, 5000))
    summary = totals.Summary(now().date(), now().date(), tuple(causes), ())
    rows = overview.rows(summary)
    assert [row.label for row in rows[-2:]] == ["Training diverged", "10 other causes"]
    assert sum(row.failures for row in rows) == summary.failures

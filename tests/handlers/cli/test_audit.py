import csv
import io
import json

import pytest
from typer.testing import CliRunner

from handlers.cli import app
from tests.driver import ANA, BEN, ON_CALL


@pytest.fixture
def audit(tmp_path, config_text):
    config = tmp_path / "bot.yaml"
    config.write_text(config_text())
    return lambda *options: CliRunner().invoke(app, ["audit", "--config", str(config), *options])


def test_the_trail_is_filtered_and_exported(bot, cluster, audit):
    cluster.add_failed_job("train-7")
    request = bot.click("Retry", on=bot.ask("status train-7").reply, user=BEN).reply
    bot.click("Approve", on=request, user=ANA)
    bot.click("Approve", on=request, user=ON_CALL)

    def events(*options):
        return [json.loads(line) for line in audit("--json", *options).stdout.splitlines()]

    assert [(entry["event"], entry["person"]) for entry in events()] == [
        ("requested", BEN),
        ("refused", ANA),
        ("approved", ON_CALL),
        ("claimed", None),
        ("done", None),
    ]
    assert len(events()[0]["detail"]["plan"]["spec_hash"]) == 64
    assert events()[-1]["detail"]["started"] == "gpu/training/train-7-retry-1"
    assert len(events("--job", "train-7", "--since", "1h", "--action", "retry")) == 5
    assert len(events("--person", ANA)) == len(events("--event", "done")) == 1
    assert (
        events("--until", "2020-01-01") == events("--job", "rain-7") == events("--job", "%") == []
    )
    assert "Retried as" in audit().stdout

    bot.rows(
        "INSERT INTO audit (at, event, action, job, detail)"
        " SELECT at, 'x', 'x', '=1+1', '{}' FROM audit LIMIT 1"
    )
    rows = list(csv.DictReader(io.StringIO(audit("--csv").stdout)))
    assert (rows[0]["person"], rows[-1]["job"]) == (BEN, "'=1+1")


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_missing_database_is_not_taken_for_an_empty_trail(audit, tmp_path):
    result = audit()
    assert result.exit_code == 1 and "There is no database" in result.stderr
    assert not (tmp_path / "bot.db").exists()


def test_a_time_that_cannot_be_read_is_bad_usage(audit):
    result = audit("--since", "yesterday")
    assert result.exit_code == 2 and "like 2026-01-31" in result.stderr


@pytest.mark.parametrize("options", [[], ["--json"], ["--csv"]])
def test_a_pattern_that_is_added_later_applies_to_the_stored_trail(
    bot, cluster, config_text, tmp_path, options
):
    cluster.add_failed_job("acme42-train")
    bot.click("Approve", on=bot.ask("retry acme42-train").public[-1], user=ON_CALL)
    (config := tmp_path / "later.yaml").write_text(config_text(redact=[r"acme\d+"]))
    shown = CliRunner().invoke(app, ["audit", "--config", str(config), *options]).stdout
    assert "[redacted]-train" in shown and "acme42" not in shown


def test_no_part_of_an_entry_is_stored_before_it_is_redacted(start_bot, cluster):
    log = "RuntimeError: CUDA error: uncorrectable ECC error encountered\n"
    cluster.pods_of(cluster.add_failed_job("train-7", log=log))[0]["spec"]["nodeName"] = "acme7"
    bot = start_bot(platforms={"gpu": cluster.settings()}, redact=[r"acme\d+"])
    bot.click("Retry on another node", on=bot.ask("status train-7").reply, user=BEN)
    [(detail,)] = bot.rows("SELECT detail FROM audit")
    assert "avoid_node" in detail and "acme7" not in detail


def test_a_token_in_a_platforms_error_reaches_neither_slack_nor_the_database(bot, cluster):
    key, answer = "9f3Kq7Lm2Xv8Rt5Zb1Nc6Hd4", cluster.answer
    refusal = (403, {"message": f"Invalid token '{key}'"})
    cluster.answer = lambda call: refusal if call.method == "POST" else answer(call)
    cluster.add_failed_job("train-7")
    shown = bot.click("Approve", on=bot.ask("retry train-7").public[-1], user=ON_CALL).shown
    stored = str([bot.rows(f"SELECT * FROM {table}") for table in ("audit", "items", "messages")])
    assert "Invalid token" in stored and key not in stored + shown

"""Release 0.1.0 was killed with work in flight. Its files and services are as it left them."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from handlers.cli import app
from handlers.demo.slack import Message
from tests.fakes.nemo import FakeNemo

FOLDER = Path(__file__).parent / "killed-0.1.0"
KILLED_AT = datetime(2026, 12, 29, 23, 51, 41, tzinfo=UTC)
ALERTS, ON_CALL, ANA, BEN = "C0ALERTS01", "U0ONCALL01", "U0COLLEAG1", "U0STRANGE1"
TIME = re.compile(r"2\d{3}-\d\d-\d\d[ T]\d\d:\d\d:\d\d")
CONFIG = {
    "alerts": {"channel": ALERTS},
    "on_call": {"users": [ON_CALL]},
    "people": {ANA: ["ana"], BEN: ["ben"]},
    "actions": {"request_expiry_minutes": 10080},
    "retention_days": 3650,
}

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def read():
    """Moves each time in a file, as if the kill had been a moment ago."""
    shift = datetime.now(UTC).replace(microsecond=0) - KILLED_AT

    def moved(time):
        return (datetime.fromisoformat(time[0]) + shift).isoformat(time[0][10])

    return lambda name: TIME.sub(moved, (FOLDER / name).read_text())


@pytest.fixture
def nemo(read):
    with FakeNemo() as nemo:
        stored = json.loads(read("nemo-jobs.json"))
        nemo.jobs |= stored["jobs"]
        nemo.configs["meta/llama-3.2-1b-instruct@v1"] = "ready"
        nemo.datasets["team/chats"] = "hf://datasets/team/chats"
        for id, log in stored["logs"].items():
            nemo.set_container_logs(id, log)
        yield nemo


@pytest.fixture
def old_messages(slack):
    slack.add_channel(ALERTS, "alerts")
    for user in (ON_CALL, ANA, BEN):
        slack.add_user(user, user.lower())
    messages = [
        Message(**each) for each in json.loads((FOLDER / "slack-messages.json").read_text())
    ]
    for message in messages:
        for position, block in enumerate(message.blocks):
            block.setdefault("block_id", str(position))
    slack._space.messages |= {message.ts: message for message in messages}
    return messages


@pytest.fixture
def bot(read, nemo, old_messages, start_bot, tmp_path):
    for suffix in ("", "-queue"):
        with closing(sqlite3.connect(tmp_path / f"bot.db{suffix}")) as connection:
            connection.executescript(read(f"jobdoctor.db{suffix}.sql"))
    bot = start_bot(platforms={"tune": nemo.settings()}, **CONFIG)
    bot.wait_for_text("tune/cust-unprocessed1")
    return bot


def test_the_webhook_that_was_in_flight_is_posted_once_and_nothing_else_again(
    bot, slack, old_messages
):
    old = {message.ts for message in old_messages}
    parent, reply = [message for message in slack.everything() if message.ts not in old]
    assert "cust-unprocessed1" in parent.shown and "Too many open files" in reply.shown


def test_an_old_approve_button_sends_one_retry(bot, slack, nemo):
    [request] = [message for message in slack.everything() if "Approve" in message.buttons]
    for _ in range(2):
        bot.click("Approve", on=request, user=ON_CALL)
    [retry] = nemo.created_jobs()
    assert bot.wait_for_text(f"Retried as tune/{retry}").thread_ts == request.thread_ts


def test_old_failures_mutes_and_taught_rules_still_count(bot, nemo):
    assert bot.report(platform="tune", job_id="cust-ledger2").messages == []
    full = nemo.add_failed(None, log="OSError: [Errno 28] No space left on device")
    assert bot.report(platform="tune", job_id=full).messages == []
    odd = nemo.add_failed(None, log="FATAL: shard ledger out of balance after rebuild 3")
    answer = bot.report(platform="tune", job_id=odd).shown
    assert "taught-phrsvjm" in answer and "Seen before" in answer


def test_the_report_and_the_audit_trail_are_whole(bot, read, config_text, tmp_path):
    (config := tmp_path / "config.yaml").write_text(config_text(**CONFIG))

    def run(*words):
        return CliRunner().invoke(app, [*words, "--config", str(config)]).stdout

    before = json.loads(read("report.json"))["by_cause"]
    assert json.loads(run("report", "3650d", "--json"))["by_cause"] == before | {"os_limit": 1}
    entries = [json.loads(line) for line in run("audit", "--json").splitlines()]
    assert entries == [json.loads(line) for line in read("audit.jsonl").splitlines()]

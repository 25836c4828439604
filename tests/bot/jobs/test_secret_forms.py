"""Each form in which logs are known to print a secret, by each way into the bot."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.errors import PlatformDown
from handlers.cli import app
from handlers.logs import Formatter
from knowledge.model import State
from knowledge.redaction import Redactor
from tests.driver import ANA, JOBS, WEBHOOK_TOKEN
from tests.fakes.workshop import SETTINGS, Workshop
from tests.knowledge.stories import diagnose

LINES = Path(__file__).with_name("secret-forms.jsonl").read_text("utf-8").splitlines()
FORMS = list(map(json.loads, LINES))
JOB_COUNT = 12
"""Forms share a log to save time. Each is also tried alone, where no other labels its secret."""
STRETCHES = {
    form["secret"][at : at + 12] for form in FORMS for at in range(len(form["secret"]) - 11)
}


class Talkative(Workshop):
    """Its errors repeat a job's log."""

    def find(self, id):
        if id.endswith("-down"):
            raise PlatformDown(self.logs[id.removesuffix("-down")])
        if id.endswith("-bug"):
            raise RuntimeError(self.logs[id.removesuffix("-bug")])
        return super().find(id)


def command(text):
    return lambda bot, id, log: bot.slack.command(text.format(id), user=ANA, channel=JOBS)


def webhook(bot, id, log):
    bot.webhook(json={"job_id": f"sent-{id}", "log": log}).raise_for_status()


def paste(bot, id, log):
    bot.slack.mention(f"```{log}```", user=ANA, channel=JOBS)


def notify(bot, id, log):
    words = ["notify", f"sent-{id}", "--log", "-", "--url", bot.url]
    environment = {"JOBDOCTOR_WEBHOOK_TOKEN": WEBHOOK_TOKEN}
    assert CliRunner().invoke(app, words, input=log, env=environment).exit_code == 0


WAYS = {
    "status": command("status {}"),
    "logs": command("logs {}"),
    "file": command("logs {} all"),
    "webhook": webhook,
    "paste": paste,
    "notify": notify,
    "platform's error": command("retry {}-down"),
    "uncaught error": command("status {}-bug"),
}


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["name"])
def test_each_form_is_hidden_on_its_own(form):
    shown = f"{Redactor()(form['text'])} {diagnose(form['text'], state=State.FAILED)}"
    assert not [stretch for stretch in STRETCHES if stretch in shown]


@pytest.mark.parametrize("way", WAYS)
def test_no_form_reaches_slack_a_file_the_database_or_the_log(
    start_bot, slack, tmp_path, caplog, monkeypatch, way
):
    monkeypatch.setattr(caplog.handler, "formatter", Formatter(Redactor(), [], as_json=True))
    shop = Talkative()
    bot = start_bot(platforms={"shop": SETTINGS}, opened=shop.opened)
    for job in range(JOB_COUNT):
        log = "".join(f"{form['text']}\n" for form in FORMS[job::JOB_COUNT]) + "FATAL: it broke\n"
        shop.add(f"job-{job}", log=log)
        WAYS[way](bot, f"job-{job}", log)
    bot.settle()

    said = [m.payload() for m in slack.everything() if m.user == slack.bot_user_id]
    stored = [path.read_bytes() for path in tmp_path.glob("bot.db*")]
    kept = f"{said} {[file.text for file in slack.files()]} {stored} {caplog.text}"
    assert kept.count("[redacted]") >= JOB_COUNT
    assert not [stretch for stretch in STRETCHES if stretch in kept]

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from typer.testing import CliRunner

from handlers.cli import app
from tests.driver import ALERTS, BEN, GPU_OOM, ON_CALL, WEBHOOK_TOKEN, Driver

JOBDOCTOR = str(Path(sys.executable).parent / "jobdoctor")


@pytest.fixture
def config(tmp_path, config_text, cluster):
    path = tmp_path / "bot.yaml"
    path.write_text(config_text(platforms={"gpu": cluster.settings(timeout_seconds=600)}))
    return path


@pytest.fixture
def environment(slack):
    return {
        "SLACK_BOT_TOKEN": slack.bot_token,
        "SLACK_APP_TOKEN": slack.app_token,
        "SLACK_API_URL": slack.api_url,
        "SLACK_CLIENT_ID": "would-switch-on",
        "SLACK_CLIENT_SECRET": "oauth",
        "JOBDOCTOR_WEBHOOK_TOKEN": WEBHOOK_TOKEN,
        "XDG_CACHE_HOME": os.environ["XDG_CACHE_HOME"],
    }


@pytest.fixture
def serving(slack, config, environment, database, tmp_path):
    @contextmanager
    def serve():
        log = tmp_path / "serve.log"
        with log.open("w") as errors:
            command = [JOBDOCTOR, "serve", "--config", config]
            process = subprocess.Popen(command, env=environment, stderr=errors)
        try:
            url = slack.wait_for(lambda: re.search(r"Listening on (\S+)", log.read_text()), 120)[1]
            slack.wait_until_connected()
            yield process, Driver(slack, url, database)
        finally:
            process.kill()
            process.wait()

    return serve


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), env={"SLACK_BOT_TOKEN": None})


def test_serve_answers_and_stops_cleanly(serving, cluster, tmp_path):
    cluster.add_oom_job("train-7")
    with serving() as (process, bot):
        assert "32Mi" in bot.ask("status train-7").reply.shown
        process.terminate()
        assert process.wait(60) == 0
    assert not re.search("Traceback|ERROR|WARNING", (tmp_path / "serve.log").read_text())


def test_a_kill_loses_no_accepted_webhook_and_repeats_no_action(serving, slack, cluster):
    cluster.add_oom_job("train-7")
    with serving() as (process, bot):
        request = bot.click("Retry", on=bot.ask("status train-7").reply, user=BEN).reply
        slack.fail("conversations.info", status=503, times=None)
        assert bot.webhook(json={"job_id": "7", "log": GPU_OOM}).status_code == 202
        answer = cluster.answer

        def kill_after_a_create(call):
            reply = answer(call)
            if call.method == "POST":
                process.kill()
            return reply

        cluster.answer = kill_after_a_create
        slack.click("Approve", on=request, user=ON_CALL)
        process.wait(60)
    slack.recover("conversations.info")
    with serving():
        slack.wait_for(lambda: any("Retried as" in m.shown for m in slack.everything()), 60)
        assert len(slack.wait_for(lambda: slack.messages(ALERTS), 60)) == 1
    assert [call.method for call in cluster.calls].count("POST") == 1


@pytest.mark.parametrize("token", ["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])
def test_a_refused_token_ends_with_a_message_and_no_traceback(config, environment, token):
    command = [JOBDOCTOR, "serve", "--config", config]
    result = subprocess.run(
        command, env=environment | {token: "x"}, capture_output=True, text=True, timeout=120
    )
    assert result.returncode == 2
    assert f"Slack refused {token}" in result.stderr and "Traceback" not in result.stderr


def test_a_bad_config_or_no_token_ends_with_a_message_and_no_traceback(config, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)  # so that Ctrl-C still stops the tests
    unset = run("serve", "--config", config)
    config.write_text("alert: {channel: C1}")
    misspelt = run("serve", "--config", config)
    for result, message in (
        (unset, "SLACK_BOT_TOKEN is not set"),
        (misspelt, f"{config}, line 1: `alert` is not a known key. Did you mean `alerts`?"),
    ):
        assert result.exit_code == 2
        assert message in result.stderr and "Traceback" not in result.stderr


def test_status_needs_no_slack_token(config, cluster):
    cluster.add_oom_job("train-7")
    result = run("status", "gpu/training/train-7", "--config", config, "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["cause"]) == (0, "host_oom")
    assert answer["job"].items() >= {"platform": "gpu", "state": "failed"}.items()
    assert "32Mi" in run("status", "train-7", "--config", config).stdout

    unknown = run("status", "train-8", "--config", config)
    assert (unknown.exit_code, unknown.stdout) == (1, "")
    assert "no job `train-8`" in unknown.stderr

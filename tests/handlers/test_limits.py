import gzip
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from urllib.parse import urlencode

import httpx
import pytest

from bot.jobs import Jobs
from bot.model.events import Report
from bot.slack import workspace
from handlers import bodies
from tests.driver import ANA, JOBS, WEBHOOK_TOKEN
from tests.handlers.test_server import signed
from tests.handlers.webhooks.payloads import alert, group, post

ROUTES = {"job": 8, "alertmanager": 8, "slurm/hpc": 1, "determined/det": 1}


def nested(levels):
    return '{"a":' * levels + "1" + "}" * levels


def test_every_route_refuses_a_large_deep_or_compressed_body(start_bot, slack, tmp_path):
    det = {"kind": "determined", "url": slack.api_url, "token": "unused"}
    bot = start_bot(platforms={"hpc": {"kind": "slurm", "log_roots": [str(tmp_path)]}, "det": det})

    def send(route, body, **headers):
        if route in ROUTES:
            return post(bot, route, headers=headers, content=body)
        headers = signed(slack, body if isinstance(body, str) else "") | headers
        return httpx.post(f"{bot.url}/slack/events", content=body, headers=headers)

    bomb = gzip.compress(b" " * 2**24)
    for route, megabytes in (ROUTES | {"slack": 1}).items():
        for reply, status, words in [
            (send(route, " " * (megabytes * 2**20 + 1)), 413, f"over {megabytes} MB"),
            (send(route, nested(65)), 400, "64 levels"),
            (send(route, nested(100_000)), 400, "64 levels"),
            (send(route, bomb), 400, "compressed"),
            (send(route, "{}", **{"Content-Encoding": "br"}), 400, "compressed"),
        ]:
            assert (reply.status_code, words in reply.text) == (status, True), (route, words)
        assert "levels" not in send(route, nested(64)).text
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert "64 levels" in send("slack", urlencode({"payload": nested(65)}), **form).text
    reply = post(bot, "alertmanager", json=group(*[alert(job_name="a")] * 2001))
    assert (reply.status_code, "max_alerts" in reply.text) == (413, True)
    assert bot.rows("SELECT * FROM inbox WHERE id NOT LIKE 'chore%'") == []


def test_a_body_that_never_comes_is_not_waited_for(bot, monkeypatch):
    monkeypatch.setattr(bodies, "MAX_SECONDS", 0.1)
    url = httpx.URL(bot.url)
    for length, status in ((10**12, b"413"), (10, b"408")):
        with socket.create_connection((url.host, url.port), timeout=60) as link:
            link.sendall(
                f"POST /webhooks/job HTTP/1.1\r\nHost: bot\r\nContent-Length: {length}\r\n"
                f"Authorization: Bearer {WEBHOOK_TOKEN}\r\n\r\n".encode()
            )
            assert link.recv(4096).split()[1] == status


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_mention_that_cannot_be_stored_gets_503_and_is_taken_when_slack_retries(bot, slack):
    event = {"type": "app_mention", "user": ANA, "channel": JOBS, "ts": "1.1", "text": "help"}
    body = json.dumps({"type": "event_callback", "event_id": "Ev1", "event": event})

    def send():
        return httpx.post(f"{bot.url}/slack/events", content=body, headers=signed(slack, body))

    bot.rows("CREATE TRIGGER full BEFORE INSERT ON inbox BEGIN SELECT RAISE(ABORT, 'full'); END")
    assert send().status_code == 503
    bot.rows("DROP TRIGGER full")
    assert "status" in bot.step(lambda: send().raise_for_status()).shown


def test_an_upload_that_is_too_large_is_refused_with_the_limit(bot, monkeypatch):
    monkeypatch.setattr(workspace, "MAX_FILE_MB", 1)
    assert "up to 1 MB" in bot.mention("", files=[("a.log", b"x\n" * 2**20)]).private


def test_logs_that_arrive_faster_than_they_are_redacted_are_refused(start_bot, monkeypatch):
    may_go_on, redacted = threading.Event(), Jobs.redacted

    def slowly(jobs, value):
        if isinstance(value, Report):
            may_go_on.wait(60)
        return redacted(jobs, value)

    monkeypatch.setattr(Jobs, "redacted", slowly)
    bot, log = start_bot(), "step 1 loss 2.5\n" * 400_000
    with ThreadPoolExecutor(6) as senders:
        sent = [senders.submit(bot.webhook, json={"job_id": n, "log": log}) for n in range(6)]
        try:
            refused = next(as_completed(sent, timeout=25)).result()
            assert "status" in bot.ask("help").private
        finally:
            may_go_on.set()
    assert (refused.status_code, "again in a minute" in refused.text) == (503, True)
    assert bot.webhook(json={"job_id": "later", "log": log}).status_code == 202

import json
import time

import httpx
import pytest
from slack_sdk.signature import SignatureVerifier

from tests.driver import GPU_OOM, WEBHOOK_TOKEN

BODY = {"job_id": "7", "log": GPU_OOM}


def signed(slack, body, age=0, secret=None):
    stamp = str(int(time.time()) - age)
    verifier = SignatureVerifier(secret or slack.signing_secret)
    signature = verifier.generate_signature(timestamp=stamp, body=body)
    return {
        "X-Slack-Request-Timestamp": stamp,
        "X-Slack-Signature": signature,
        "Content-Type": "application/json",
    }


def test_a_bad_token_gets_401_before_the_body_is_judged(bot):
    for header in (
        "",
        "Bearer",
        "Bearer wrong",
        f"Basic {WEBHOOK_TOKEN}",
        WEBHOOK_TOKEN,
        "Bearer é",
    ):
        headers = {"Authorization": header.encode()}
        reply = httpx.post(f"{bot.url}/webhooks/job", content=b"{", headers=headers)
        assert reply.status_code == 401, header
    assert bot.rows("SELECT * FROM inbox WHERE id NOT LIKE 'chore%'") == []


def test_with_no_token_set_every_webhook_gets_401(start_bot):
    bot = start_bot(webhook_token=None)
    assert [bot.webhook(token, json=BODY).status_code for token in ("None", "x")] == [401, 401]


def test_a_bad_body_gets_400_and_the_cause(bot):
    for body, cause in [
        (b"", "not JSON"),
        (b'{"job_id": ', "line 1, column 12"),
        (b"\xff\xfe\x00", "not JSON"),
        (b"[]", "JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b"{}", "`job_id` is missing"),
        (b'{"job_id": " "}', "`job_id` is missing"),
        (b'{"job_id": ["7"]}', "`job_id` must be a string"),
        (b'{"job_id": "7", "platform": "gpus"}', "Did you mean `gpu`?"),
        (json.dumps({"job_id": "7" * 2000}).encode(), "longer than"),
    ]:
        reply = bot.webhook(content=body)
        assert (reply.status_code, cause in reply.json()["error"]) == (400, True), body[:40]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_body_is_read_as_scripts_write_it(bot, encoding):
    body = f'{{"job_id": 7, "extra": 1, "log": "caf\u00e9 \\ud800\n{GPU_OOM}"}}'.encode(encoding)
    answer = bot.step(lambda: bot.webhook(content=body).raise_for_status())
    assert "GPU out of memory" in answer.parent.shown


def test_an_oversized_body_gets_413_with_or_without_a_length(bot):
    chunks = [b" " * 2**20] * 9
    assert bot.webhook(content=b"".join(chunks)).status_code == 413
    assert bot.webhook(content=iter(chunks)).status_code == 413
    assert httpx.post(f"{bot.url}/slack/events", content=b"".join(chunks)).status_code == 413


def test_a_senders_own_token_is_limited_to_its_platform(start_bot, cluster):
    senders = {"ci": {"token": "its-own", "route": "job", "platform": "gpu"}}
    platforms = {"gpu": cluster.settings(), "lab": cluster.settings()}
    bot = start_bot(platforms=platforms, webhooks={"senders": senders})
    bodies = [{"platform": "gpu", "job_id": "7"}, {"platform": "lab", "job_id": "7"}, BODY]
    assert [bot.webhook("its-own", json=body).status_code for body in bodies] == [202, 401, 401]


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_what_cannot_be_stored_gets_503(bot):
    bot.rows("CREATE TRIGGER full BEFORE INSERT ON inbox BEGIN SELECT RAISE(ABORT, 'full'); END")
    assert bot.webhook(json=BODY).status_code == 503
    assert "my database" in bot.ask("help").private


def test_slack_must_sign_what_it_sends(bot, slack):
    body = json.dumps({"type": "url_verification", "challenge": "hello"})
    good = signed(slack, body)

    def status(headers, content=body):
        return httpx.post(f"{bot.url}/slack/events", content=content, headers=headers).status_code

    assert status(good) == 200
    assert status({}) == 401
    assert status(signed(slack, body, secret="other")) == 401
    assert status(signed(slack, body, age=600)) == 401
    assert status(good | {"X-Slack-Request-Timestamp": "soon"}) == 401
    assert status(good, b"\xff") == 401
    assert status({}, "ssl_check=1") == 401
    assert status(signed(slack, "{"), "{") == 400


def test_without_a_signing_secret_slack_events_is_not_mounted(start_bot, slack):
    bot = start_bot(socket_mode=True)
    assert httpx.post(f"{bot.url}/slack/events").status_code == 404
    assert httpx.get(f"{bot.url}/healthz").status_code == 200
    assert slack.wait_for(lambda: httpx.get(f"{bot.url}/readyz").status_code == 200)

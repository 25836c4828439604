from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from handlers.demo.cast import ANA, CHANNEL
from tests.handlers.demo.steps import type_in


@pytest.mark.parametrize("earlier", ["an alert", "a private note", "the last question"])
def test_a_questions_thread_opens_though_the_page_had_missed_a_message(chat, page, app, earlier):
    @app.event("app_mention")
    async def answer(event, client):
        reply = f"Answer to {event['text'].split()[-1]}"
        await client.chat_postMessage(channel=CHANNEL, thread_ts=event["ts"], text=reply)

    page.clock.install()
    page.goto(chat.url)
    expect(page.locator("#messages")).to_contain_text("Welcome")
    page.clock.pause_at(datetime.now(UTC) + timedelta(hours=1))
    page.wait_for_load_state("networkidle")
    if earlier == "an alert":
        chat.bot.chat_postMessage(channel=CHANNEL, text="A job failed")
    elif earlier == "a private note":
        chat.bot.chat_postEphemeral(channel=CHANNEL, user=ANA.id, text="psst")
    else:
        chat.http.post("/api/say", json={"user": ANA.id, "text": "@jobdoctor first"})
    with page.expect_response("**/api/say"):
        type_in(page, "@jobdoctor second")
    page.clock.resume()
    expect(page.locator("#replies")).to_contain_text("Answer to second")

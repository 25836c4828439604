"""The page's server, without the bot. The page itself is tested in tests/lab/demo."""

import re
from importlib.resources import files
from pathlib import Path

import pytest

import bot
from handlers.demo.cast import ANA

FILE = {"name": "a.log", "content": "YQ=="}


@pytest.mark.parametrize(
    "header", [{"Host": "example.com"}, {"Origin": "http://example.com"}, {"Origin": "null"}]
)
def test_another_site_can_neither_read_nor_post(chat, header):
    assert chat.http.get(f"/api/state?user={ANA.id}", headers=header).status_code == 403
    said = {"user": ANA.id, "text": "hello"}
    assert chat.http.post("/api/say", json=said, headers=header).status_code == 403
    assert chat.slack.everything() == []


def test_the_page_can_draw_each_emoji_of_the_bots_without_a_font(chat):
    sources = [
        *Path(bot.__file__).parent.rglob("*.py"),
        *Path(str(files("handlers"))).rglob("*.py"),
    ]
    emoji = re.compile("[\u231a-\u23ff\u25b6\u2600-\u27bf\U0001f300-\U0001faff]")
    used = {each for source in sources for each in emoji.findall(source.read_text("utf-8"))}
    assert "🔴" in used
    assert used - set(chat.http.get("/icons.js").text) == set()


def test_only_the_pages_own_files_are_served_under_a_strict_policy(chat):
    assert "default-src 'none'" in chat.http.get("/").headers["Content-Security-Policy"]
    assert chat.http.get("/..%2Fchat.py").status_code == 404


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ({"user": "U0NOBODY", "text": "a"}, 400, "nobody in the demo"),
        ({"user": ANA.id, "text": " "}, 409, "Type a message"),
        ({"user": ANA.id, "text": "", "files": [{"name": "a", "content": "a"}]}, 400, "Base64"),
        ({"user": ANA.id, "text": "/jobdoctor check", "files": [FILE]}, 409, "cannot carry"),
        ({"user": ANA.id, "text": "/giphy cat"}, 409, "/jobdoctor help"),
        ({"user": ANA.id, "text": "a", "thread": "1.0"}, 409, "gone"),
        ({"user": ANA.id, "text": "/jobdoctor help"}, 409, "not connected"),
    ],
)
def test_what_cannot_be_sent_is_explained(chat, body, status, reason):
    response = chat.http.post("/api/say", json=body)
    assert (response.status_code, reason in response.text) == (status, True)

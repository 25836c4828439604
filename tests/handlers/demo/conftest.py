import os
import re
import shutil
import socket
import subprocess
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from slack_bolt.async_app import AsyncApp
from slack_sdk import WebClient
from slack_sdk.web.async_client import AsyncWebClient

from handlers.demo.cast import CHANNEL, PEOPLE
from handlers.demo.chat import Chat
from handlers.demo.loopback import LoopbackServer
from handlers.demo.platform import DemoPlatform
from handlers.demo.scheduler import Scheduler
from handlers.demo.slack import LocalSlack
from tests.handlers.demo.steps import DEMO

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
NO_EMOJI_FONT = """<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <selectfont><rejectfont><glob>*Emoji*</glob><glob>*Symbola*</glob></rejectfont></selectfont>
</fontconfig>"""
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    """Has no emoji font, like many a server and container."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("needs Chromium on PATH")
    fonts = tmp_path_factory.mktemp("fonts") / "fonts.conf"
    fonts.write_text(NO_EMOJI_FONT)
    environment = os.environ | {"FONTCONFIG_FILE": str(fonts)}
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET, env=environment)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """Fails its test on a script error, a breach of the page's policy or a request elsewhere."""
    context = chromium.new_context(viewport={"width": 1280, "height": 800})
    hosts, errors = set(), []
    context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    context.on("weberror", lambda error: errors.append(str(error.error)))
    context.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
    yield context.new_page()
    context.close()
    assert hosts == {"127.0.0.1"}
    assert errors == []


@pytest.fixture
def trap():
    """A port that the environment names as Slack and as the proxy. Nothing may call it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.fixture
def demo(tmp_path, trap):
    names = ("SLACK_API_URL", "HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "ALL_PROXY")
    environment = os.environ | dict.fromkeys(names, trap) | {"NO_PROXY": "", "no_proxy": ""}
    environment |= {"SLACK_CLIENT_ID": "1", "SLACK_CLIENT_SECRET": "2", "TMPDIR": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(DEMO, cwd=tmp_path, env=environment, **pipes) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())
            assert url, process.stderr.read()
            yield SimpleNamespace(url=url[0], process=process)
        finally:
            if process.poll() is None:
                process.terminate()
                process.communicate(timeout=60)


@pytest.fixture
def chat(tmp_path):
    with LocalSlack() as slack:
        slack.add_channel(CHANNEL, "ml-jobs")
        for person in PEOPLE:
            slack.add_user(person.id, person.name)
        server = LoopbackServer()
        server.start(Chat(slack, DemoPlatform(Scheduler(tmp_path))).app())
        bot = WebClient(slack.bot_token, base_url=slack.api_url)
        bot.proxy = None
        with httpx.Client(base_url=server.url, trust_env=False) as http:
            yield SimpleNamespace(url=server.url, http=http, bot=bot, slack=slack)
        server.stop()


@pytest.fixture
def app(chat, monkeypatch):
    for name in ("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"):
        monkeypatch.delenv(name, raising=False)
    client = AsyncWebClient(chat.slack.bot_token, base_url=chat.slack.api_url)
    app, server = (
        AsyncApp(client=client, signing_secret=chat.slack.signing_secret),
        LoopbackServer(),
    )
    server.start(app.web_app())
    chat.slack.deliver_to(f"{server.url}/slack/events")
    yield app
    server.stop()

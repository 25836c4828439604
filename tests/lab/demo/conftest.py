from tests.handlers.demo.conftest import app, chat, chromium, demo, page, trap  # noqa: F401

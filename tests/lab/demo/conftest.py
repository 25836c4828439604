from tests.handlers.demo.conftest import chat, chromium, demo, page, trap  # noqa: F401

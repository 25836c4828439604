from tests.bot.platforms.conftest import no_pause_between_tries  # noqa: F401

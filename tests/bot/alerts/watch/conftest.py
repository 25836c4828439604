import pytest

from tests.fakes.workshop import WatchedWorkshop


@pytest.fixture
def shop():
    return WatchedWorkshop()


@pytest.fixture
def watch(start_bot, shop):
    """Starts or restarts a bot that watches the shop, and any further platforms, for two rounds."""

    def start(*others, kind="kubernetes", watch=None, settings=None, **changes):
        shops = (shop, *others)
        platforms = {each.name: {"kind": kind, **(settings or {})} for each in shops}
        bot = start_bot(
            platforms=platforms,
            opened=lambda config: {k: v for each in shops for k, v in each.opened(config).items()},
            watch={"interval_seconds": 3, **(watch or {})},
            **changes,
        )
        bot.run_rounds(2)
        return bot

    return start

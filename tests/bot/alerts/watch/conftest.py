import pytest

from tests.fakes.workshop import WatchedWorkshop


@pytest.fixture
def shop():
    return WatchedWorkshop()


@pytest.fixture
def watch(start_bot, shop):
    """Starts or restarts a bot that watches the shop, and any further platforms, in haste."""

    def start(*others, kind="kubernetes", watch=None, settings=None, **changes):
        shops = (shop, *others)
        platforms = {each.name: {"kind": kind, **(settings or {})} for each in shops}
        return start_bot(
            platforms=platforms,
            opened=lambda config: {k: v for each in shops for k, v in each.opened(config).items()},
            watch={"interval_seconds": 0.1, **(watch or {})},
            **changes,
        )

    return start


@pytest.fixture
def rounds(slack, shop):
    """Waits until the watcher has seen the shop as it is now, and the bot has acted on that."""

    def wait(bot, number=2, of="changes", on=shop):
        goal = on.calls[of] + number
        slack.wait_for(lambda: on.calls[of] >= goal, timeout=90)
        busy = (
            "SELECT id FROM inbox WHERE caused_by LIKE 'chore%'"
            " UNION SELECT key FROM messages WHERE due_at IS NOT NULL"
        )
        slack.wait_for(lambda: not bot.rows(busy), timeout=90)

    return wait

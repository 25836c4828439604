import pytest

from bot.model import Node
from tests.driver import ALERTS, ON_CALL, SHARED


@pytest.fixture
def drain(watch, shop):
    def start(**config):
        shop.machines = [Node(f"n{number}", 8) for number in range(13)]
        bot = watch(**config)

        def drain(*numbers):
            for number in numbers:
                shop.machines[number] = Node(f"n{number}", 8, problem="drained: ECC errors")
            bot.run_rounds(12)  # nodes are checked in every fourth round

        return bot, drain

    return start


def test_drained_nodes_share_a_thread_and_a_muted_one_is_left_out(drain, slack):
    bot, lose = drain()
    bot.ask("mute 1h node=n0", user=ON_CALL)
    lose(*range(13))
    _, parent = slack.messages(ALERTS)
    assert "A node stopped taking jobs, 12 times" in parent.shown
    *told, last = slack.replies(parent)
    assert len(told) == 10 and not any("n0" in reply.shown for reply in told)
    assert "more than these 10" in last.shown and "Show the cluster" in last.buttons


def test_a_shared_channel_hears_of_a_fault_without_its_text(drain, slack):
    _, lose = drain(alerts={"channel": ALERTS, "routes": [{"channel": SHARED, "platform": "shop"}]})
    lose(7)
    [parent] = slack.messages(SHARED)
    assert "Show the cluster" in slack.replies(parent)[0].buttons
    assert not any("ECC" in message.shown + message.text for message in slack.everything())

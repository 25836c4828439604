import pytest

from tests.driver import BEN, ON_CALL
from tests.fakes.scenario import scenario_of


@pytest.mark.parametrize(
    ("kind", "write"),
    [("pbs", "qdel 8813"), ("cerebras", "csctl cancel job wsjob-running --namespace job-operator")],
)
def test_an_approved_cancel_reads_as_cancelled(start_bot, tmp_path, kind, write):
    with scenario_of(kind, tmp_path) as it:
        bot = start_bot(platforms=it.platforms)
        request = bot.ask(f"cancel {it.running}", user=BEN).reply
        assert write not in it.sent()
        bot.click("Approve", on=request, user=ON_CALL)
        bot.wait_for_text("Cancelled")
        assert it.sent().count(write) == 1
        assert "was cancelled" in bot.ask(f"status {it.running}").reply.shown

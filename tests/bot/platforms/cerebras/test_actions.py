import pytest

from bot.errors import Refusal
from tests.driver import ANA, BEN, ON_CALL
from tests.fakes.cerebras import FakeCerebras
from tests.fakes.scenario import opened, scenario_of


def test_a_cerebras_job_that_started_since_the_preview_is_not_cancelled(tmp_path):
    with FakeCerebras(tmp_path) as cluster:
        platform = opened({"cs3": cluster.settings})["cs3"]
        cluster.add("wsjob-a", "QUEUED")
        [job] = platform.find("wsjob-a")
        plan = platform.plan_cancel(job)
        cluster.jobs["wsjob-a"]["status"]["phase"] = "RUNNING"
        with pytest.raises(Refusal, match="has changed"):
            platform.cancel(job, plan)
        assert not [call for call in cluster.calls if "cancel" in call]


def test_an_approved_cancel_reads_as_cancelled(start_bot, tmp_path):
    write = "csctl cancel job wsjob-running --namespace job-operator"
    with scenario_of("cerebras", tmp_path) as it:
        bot = start_bot(platforms=it.platforms)
        request = bot.ask(f"cancel {it.running}", user=BEN).reply
        assert write not in it.sent()
        bot.click("Approve", on=request, user=ON_CALL)
        bot.wait_for_text("Cancelled")
        assert it.sent().count(write) == 1
        assert "was cancelled" in bot.ask(f"status {it.running}").reply.shown


def test_how_to_retry_says_why_the_bot_cannot(start_bot, tmp_path):
    with scenario_of("cerebras", tmp_path) as it:
        bot = start_bot(platforms=it.platforms)
        explanation = bot.ask(f"status {it.failed}").reply
        assert (
            "start the training client"
            in bot.click("How to retry", on=explanation, user=ANA).private
        )

import pytest

from bot.errors import Refusal
from tests.driver import ANA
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


def test_how_to_retry_says_why_the_bot_cannot(start_bot, tmp_path):
    with scenario_of("cerebras", tmp_path) as it:
        bot = start_bot(platforms=it.platforms)
        explanation = bot.ask(f"status {it.failed}").reply
        assert (
            "start the training client"
            in bot.click("How to retry", on=explanation, user=ANA).private
        )

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.alerts.routes import fits
from bot.config.settings import Route
from bot.db.columns import now
from bot.model import Job, Owner
from knowledge.model import Cause, State
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, JOBS, ON_CALL, SHARED

ECC = "RuntimeError: CUDA error: uncorrectable ECC error encountered\n"
JOB = Job("hpc", "7", "uid", "sft", State.FAILED, owner=Owner("ana", True), namespace="nlp")


def routed(channel, **conditions):
    return {"channel": ALERTS, "routes": [{"channel": channel, **conditions}]}


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"platform": "hpc", "namespace": ["cv", "nlp"]}, True),
        ({"platform": "hpc", "owner": "ben"}, False),
        ({"labels": {"team": "llm"}, "cause": "gpu_oom"}, True),
        ({"labels": {"team": "cv"}}, False),
        ({"cause": "network"}, False),
    ],
)
def test_a_route_needs_all_of_its_conditions(conditions, expected):
    job = replace(JOB, labels={"team": "llm", "tier": "1"})
    assert fits(Route(channel=JOBS, **conditions), job, Cause.GPU_OOM) is expected


def test_the_command_shows_where_the_alert_then_goes(start, shop):
    bot = start(alerts=routed(JOBS, owner="ben"))
    for id, owner, channel, user in (("1", "ben", JOBS, BEN), ("2", "ana", ALERTS, ANA)):
        shop.add(id, owner=owner, log=GPU_OOM)
        assert f"goes to #{channel} and mentions @{user}" in bot.ask(f"route {id}").private
        assert bot.report(job_id=id).parent.channel == channel


def test_the_on_call_is_mentioned_for_the_clusters_problem(start, fail):
    parent = fail(start(), "7", ECC).parent
    assert parent.pings == {ON_CALL} and " · ana · " in parent.shown


def test_small_mistakes_go_to_their_owner_and_the_rest_to_the_channel(start, fail, slack):
    bot = start(alerts={"channel": ALERTS, "direct_messages": True})
    small = fail(bot, "small")
    assert slack.direct(ANA)[0] == small.parent and "Retry anyway" in small.reply.buttons
    assert "as a direct message" in bot.ask("route small").private
    hours = {"started_at": now() - timedelta(hours=2), "ended_at": now()}
    assert fail(bot, "large", gpus=8, **hours).parent.channel == ALERTS
    assert fail(bot, "faulty", ECC).parent.channel == ALERTS
    assert fail(bot, "ownerless", "KeyError: 'loss'", owner="cy").parent.channel == ALERTS


def test_a_merely_claimed_owner_gets_no_more_than_they_may_have(start, shop, slack):
    def report(bot, id):
        shop.add(id, log=GPU_OOM)
        shop.change(id, owner=Owner("ana", verified=False))
        return bot.report(job_id=id)

    alerts = {"channel": ALERTS, "direct_messages": True}
    direct = report(start(alerts=alerts), "a")
    assert direct.parent in slack.direct(ANA) and "Retry anyway" not in direct.reply.buttons
    assert report(start(alerts=alerts, logs_visible_to="owner"), "b").parent.channel == ALERTS


@pytest.mark.parametrize("how", ["never existed", "archived just now"])
def test_an_alert_for_a_channel_that_is_gone_goes_to_the_default(start, fail, slack, how):
    bot = start(alerts=routed("CTEAM", platform="shop"))
    if how == "archived just now":
        slack.add_channel("CTEAM", "team")
        assert fail(bot, "first", ECC).parent.channel == "CTEAM"
        slack.add_channel("CTEAM", "team", archived=True)
    assert {message.channel for message in fail(bot, "7").public} == {ALERTS}


def test_a_group_in_a_shared_channel_shows_no_job_text(start, fail, slack):
    bot = start(alerts=routed(SHARED, platform="shop"))
    for task in range(2):
        fail(bot, f"40_{task}", family="40", name="secret-model", nodes=("node-x",))
    [parent] = slack.messages(SHARED)
    bot.click("Explain", on=slack.replies(parent)[1], user=ANA)
    shown = " ".join(message.shown + message.text for message in slack.everything())
    assert "2 jobs failed" in shown
    assert not any(text in shown for text in ("secret-model", "node-x", "2.00 GiB"))

"""An alert about a hang stays in Slack long after it has stopped being true."""

import pytest

from tests.bot.alerts.watch.conftest import shop, watch  # noqa: F401
from tests.bot.alerts.watch.test_running import PROBE, Trainer, thread
from tests.driver import ALERTS, ANA, BEN, ON_CALL

AT_WORK = "It is still making progress"


@pytest.fixture
def bot(watch):  # noqa: F811
    return watch(kind="slurm", watch=PROBE)


@pytest.fixture
def job(bot, shop):  # noqa: F811
    return Trainer(bot, shop).train(12).says("", rounds=12)


def test_an_approval_does_not_cancel_a_job_that_has_recovered_since_the_request(bot, job, slack):
    request = bot.click("Cancel", on=thread(slack)[1], user=BEN).public[-1]
    assert AT_WORK not in request.shown
    job.train(2)
    result = bot.click("Approve", on=request, user=ON_CALL).reply
    assert job.shop.done() == []
    assert "Skipped" in result.shown and "seems to have recovered" in result.shown

    request = bot.ask("cancel train").reply
    assert AT_WORK in request.shown
    bot.click("Approve", on=request, user=ANA)
    assert job.shop.done() == [("cancel", "train")]


@pytest.mark.parametrize(
    ("change", "why"), [({"attempt": "2"}, "has run again"), ({"uid": "new"}, "was replaced")]
)
def test_the_button_is_only_for_the_run_that_hung(bot, job, slack, change, why):
    job.shop.change("train", **change)
    answer = bot.click("Cancel", on=thread(slack)[1], user=ANA)
    assert answer.public == [] and why in answer.private


def test_an_owner_can_cancel_from_a_direct_message(watch, shop, slack):  # noqa: F811
    alerts = {"channel": ALERTS, "direct_messages": True}
    bot = watch(kind="slurm", watch=PROBE, alerts=alerts)
    Trainer(bot, shop).train(4).train(6, loss="nan")
    [explanation] = slack.replies(*slack.messages(slack.channel_id(ANA)))
    bot.click("Approve", on=bot.click("Cancel", on=explanation, user=ANA).reply, user=ANA)
    assert shop.done() == [("cancel", "train")]

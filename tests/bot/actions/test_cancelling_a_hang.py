"""An alert about a hang stays in Slack long after it has stopped being true."""

import pytest

from tests.bot.alerts.watch.conftest import shop, watch  # noqa: F401
from tests.bot.alerts.watch.test_running import PROBE, Trainer, thread
from tests.driver import ANA, BEN, ON_CALL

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

"""A bot starts with as many reports waiting as it will ever accept."""

from contextlib import closing

import pytest

from bot.db import Store
from bot.db.tables import InboxItem
from bot.model.events import Report
from bot.queue.accept import MAX_WAITING_REPORTS
from tests.driver import ALERTS, ANA, GPU_OOM, JOBS


@pytest.mark.timeout(2400)
def test_a_full_queue_drains_while_commands_are_answered(launch, slack, database):
    with closing(Store(database)) as store, store.transaction() as session:
        reports = (Report(f"job-{number}", log=GPU_OOM) for number in range(MAX_WAITING_REPORTS))
        session.add_all(InboxItem(event=report) for report in reports)
    bot = launch().wait_until_ready().bot

    def waiting():
        return bot.rows("SELECT count(*) FROM inbox WHERE kind = 'report'")[0][0]

    for answers, goal in enumerate(range(MAX_WAITING_REPORTS - 1000, 0, -1000)):
        slack.wait_for(lambda goal=goal: waiting() < goal, 300)
        slack.command("help", user=ANA, channel=JOBS)
        slack.wait_for(lambda answers=answers: len(slack.private(ANA)) > answers, 60)
        assert waiting() > goal - 500, "the command waited behind the reports"
    slack.wait_for(lambda: not waiting(), 300)
    bot.settle()
    assert bot.rows("SELECT count(*) FROM failures") == [(MAX_WAITING_REPORTS,)]
    assert len(slack.messages(ALERTS)) <= 3

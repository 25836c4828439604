"""Who counts as a member where the workspace is one of an Enterprise organisation's."""

import pytest

from handlers.demo.slack.model import ORGANISATION_ID, SISTER_TEAM_ID, TEAM_ID
from tests.driver import BEN, ON_CALL, OUTSIDER


@pytest.mark.parametrize("home", [SISTER_TEAM_ID, ORGANISATION_ID, None])
def test_a_member_may_see_and_approve_whichever_team_slack_gives_for_them(
    start_bot, slack, cluster, home
):
    slack.place_in_organisation(ON_CALL, [SISTER_TEAM_ID, TEAM_ID], home)
    bot, id = start_bot(platforms={"gpu": cluster.settings()}), cluster.add_oom_job()
    assert "train-7" in bot.ask("jobs all", user=ON_CALL).shown
    request = bot.ask(f"retry {id}", user=BEN).public[-1]
    assert "Retried as" in bot.click("Approve", on=request, user=ON_CALL).shown


@pytest.mark.parametrize("user", [ON_CALL, OUTSIDER])
def test_no_one_from_only_a_sister_workspace_or_another_organisation_may_approve(
    start_bot, slack, cluster, user
):
    slack.place_in_organisation(user, [SISTER_TEAM_ID], SISTER_TEAM_ID)
    bot = start_bot(platforms={"gpu": cluster.settings()}, on_call={"users": [user]})
    request = bot.ask(f"retry {cluster.add_oom_job()}", user=BEN).public[-1]
    assert "Only members" in bot.click("Approve", on=request, user=user).shown
    assert cluster.created_jobs() == []

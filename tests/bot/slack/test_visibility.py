import pytest

from tests.driver import ALERTS, ANA, BEN, GPU_OOM, GUEST, ON_CALL, OUTSIDER, SHARED

TELLTALE = "2.00 GiB"


@pytest.fixture(autouse=True)
def job(cluster):
    cluster.add_failed_job("train-7", log=GPU_OOM)


def public_text(answer):
    return str([message.payload() for message in answer.public])


def test_a_shared_channel_gets_the_cause_and_only_the_asker_the_details(bot):
    answer = bot.ask("status train-7", channel=SHARED)
    assert "GPU out of memory" in answer.parent.shown
    assert TELLTALE not in public_text(answer)
    assert TELLTALE in answer.private

    assert TELLTALE not in bot.click("Show me", on=answer.reply, user=OUTSIDER).shown
    assert TELLTALE in bot.click("Show me", on=answer.reply, user=BEN).private


@pytest.mark.parametrize("command", ["logs train-7", "logs train-7 all", "jobs failed"])
def test_nothing_else_is_posted_in_a_shared_channel(bot, command):
    answer = bot.ask(command, channel=SHARED)
    assert answer.private
    assert [message for message in answer.public if message.channel == SHARED] == []


def test_a_shared_alert_channel_gets_no_job_text(start_bot, cluster):
    bot = start_bot(platforms={"gpu": cluster.settings()}, alerts={"channel": SHARED})
    answer = bot.report(platform="gpu", job_id="train-7")
    assert "GPU out of memory" in answer.parent.shown
    assert TELLTALE not in public_text(answer)


def test_a_channel_that_cannot_be_checked_counts_as_shared(bot, slack):
    slack.fail("conversations.info", error="access_denied")
    assert TELLTALE not in public_text(bot.ask("status train-7"))


def test_a_guest_never_sees_job_text(bot):
    for command in ("status train-7", "status train-7 --private", "logs train-7", "jobs failed"):
        answer = bot.ask(command, user=GUEST)
        assert TELLTALE not in answer.shown
        assert "Only full members" in answer.private
    explanation = bot.ask("status train-7").reply
    assert TELLTALE not in bot.click("Show log", on=explanation, user=GUEST).shown


def test_with_owner_only_logs_reach_the_owner_the_on_call_and_the_alert_channel(start_bot, cluster):
    bot = start_bot(platforms={"gpu": cluster.settings(trust_owners=True)}, logs_visible_to="owner")
    for command in ("status train-7", "logs train-7"):
        for user, sees in ((ANA, True), (ON_CALL, True), (BEN, False)):
            answer = bot.ask(command, user=user)
            assert TELLTALE not in public_text(answer)
            assert (TELLTALE in answer.private) is sees
    assert TELLTALE in bot.report(platform="gpu", job_id="train-7").reply.shown
    assert TELLTALE in bot.ask("status train-7", channel=ALERTS).reply.shown


def test_a_claim_on_a_job_gives_no_sight_of_its_log(start_bot, cluster):
    bot = start_bot(platforms={"gpu": cluster.settings()}, logs_visible_to="owner")
    assert TELLTALE not in bot.ask("status train-7", user=ANA).shown


def test_an_outsider_cannot_even_learn_that_a_job_exists(bot):
    known, unknown = (bot.mention(f"status {id}", OUTSIDER, SHARED) for id in ("train-7", "other"))
    assert known.public == []
    assert known.private == unknown.private

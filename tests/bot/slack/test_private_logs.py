"""What the platform keeps from other users, the bot keeps from them too."""

from dataclasses import replace

import pytest

from knowledge.model import State
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, ON_CALL
from tests.fakes.workshop import SETTINGS, Workshop

TELLTALE = "2.00 GiB"
ODD = "FATAL: merger ledger out of balance"


class Discreet(Workshop):
    """Ana's logs are hers alone."""

    def evidence(self, job):
        return replace(super().evidence(job), is_private=job.owner.account == "ana")


@pytest.fixture
def shop():
    shop = Discreet()
    shop.add("hers", log=GPU_OOM)
    return shop


@pytest.fixture
def bot(start_bot, shop):
    return start_bot(platforms={"shop": SETTINGS}, opened=shop.opened)


def seen_by(slack, user):
    """Every message and file that this person could read."""
    places = {slack.channel_id(other) for other in {ANA, BEN, ON_CALL} - {user}}
    messages = [m for m in slack.everything() if m.only_for in (None, user)]
    texts = [str(m.payload()) for m in messages if m.channel not in places]
    return "".join(texts + [file.text for file in slack.files() if file.channel not in places])


@pytest.mark.parametrize(
    "command", ["status hers", "status hers --private", "logs hers", "logs hers all"]
)
def test_only_the_owner_and_the_on_call_get_a_private_log(bot, slack, command):
    for user in (BEN, ANA, ON_CALL):
        answer = bot.ask(command, user=user, channel=ALERTS)
        assert ("keeps this job or its log private" in answer.private) is (user == BEN)
        assert (TELLTALE in seen_by(slack, user)) is (user != BEN)
    assert TELLTALE not in seen_by(slack, BEN)


def test_an_alert_names_the_cause_and_leaves_the_details_behind_a_button(bot, slack, shop):
    alert = bot.report(platform="shop", job_id="hers")
    assert "GPU out of memory" in alert.parent.shown and alert.parent.pings == {ANA}
    bot.click("Show me privately", on=alert.reply, user=BEN)
    assert TELLTALE in bot.click("Show me privately", on=alert.reply, user=ANA).private
    assert TELLTALE not in seen_by(slack, BEN)

    shop.add("his", owner="ben", log=GPU_OOM.replace("2.00", "7.00"))
    assert "7.00 GiB" in bot.report(platform="shop", job_id="his").reply.shown


def test_how_far_a_job_got_is_as_private_as_its_log(bot, slack, shop):
    log = "step 40/90 loss 2.1\nSaved checkpoint merger/checkpoint-40\nstep 50/90 loss 2.0\n"
    shop.add("far", log=log + GPU_OOM)
    alert = bot.report(platform="shop", job_id="far")
    bot.ask("status far", user=BEN, channel=ALERTS)
    private = bot.click("Show me privately", on=alert.reply, user=ANA).private
    for words in ("step 50 of 90", "merger/checkpoint-40"):
        assert words in private
        assert words not in seen_by(slack, BEN)


def test_a_private_error_reaches_no_group_and_no_report(bot, slack, shop):
    for number in range(4):
        shop.add(f"sweep-{number}", log=ODD)
        bot.report(platform="shop", job_id=f"sweep-{number}")
    [listed] = [m for m in slack.everything() if "The jobs in this alert" in m.shown]
    bot.click("Explain", on=listed, user=BEN)
    assert "4 failures" in bot.ask("report", user=BEN).shown
    assert "merger" not in seen_by(slack, BEN)


def test_a_list_names_a_private_job_only_to_those_who_may_see_it(bot, slack, shop):
    shop.change("hers", name="secret-merger", is_private=True)
    assert "shop/hers" in bot.ask("jobs failed", user=BEN).parent.shown
    assert "secret-merger" in bot.ask("jobs", user=ANA).private
    assert "secret-merger" not in seen_by(slack, BEN)


def test_a_subscriber_hears_how_a_private_job_ended_but_not_its_text(start_bot, slack, shop):
    shop.add("long", State.RUNNING)
    bot = start_bot(
        platforms={"shop": SETTINGS},
        opened=shop.opened,
        watch={"enabled": False, "interval_seconds": 1},
    )
    bot.ask("watch long", user=BEN)
    shop.end("long", State.FAILED, GPU_OOM)
    assert bot.wait_for_text("shop/long failed").channel == slack.channel_id(BEN)
    assert TELLTALE not in seen_by(slack, BEN)


def test_a_restart_does_not_name_the_private_jobs_that_it_ends(bot, slack, shop):
    shop.change("hers", name="secret-merger", state=State.RUNNING, is_private=True)
    assert "shop/hers" in bot.ask("restart shop", user=BEN).shown
    assert "secret-merger" not in seen_by(slack, BEN)


def test_an_old_correction_button_shows_no_line_of_a_log_that_has_become_private(bot, slack, shop):
    shop.add("7", owner="ben", log="first words\n")
    explanation = bot.ask("status 7", user=BEN).reply
    shop.end("7", State.FAILED, log=f"{ODD}\n")
    shop.change("7", owner=shop.by_id["hers"].owner)
    bot.click("Not right?", on=explanation, user=BEN)
    [dialog] = slack.views(BEN)
    assert "ledger" not in str(vars(dialog))

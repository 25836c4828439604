from datetime import timedelta

import pytest

from bot.model import Owner
from handlers.commands.parsing import Message, intents, parse
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, GUEST, ON_CALL


def read(text):
    return parse(Message(f"mute {text}", {"hpc": "slurm"})).intent


@pytest.mark.parametrize(
    ("text", "minutes", "terms"),
    [
        ("2h", 120, {}),
        ("1h30m hpc", 90, {"platform": "hpc"}),
        ("1.5 Hours owner=ana preempted", 90, {"owner": "ana", "cause": "preempted"}),
        ("1d job=hpc/4711", 1440, {"job": "hpc/4711"}),
    ],
)
def test_a_mute_as_people_type_it(text, minutes, terms):
    assert read(text) == intents.Mute(timedelta(minutes=minutes), terms)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("hpc", "for how long"),
        ("0h", "for how long"),
        ("2 months", "for how long"),
        ("999999w", "30 days at most"),
        ("2h 4711", "do not know what `4711`"),
        ("2h owner=", "do not know what"),
        ("2h onwer=ana", "Did you mean `owner`"),
        ("2h cause=gpu-oom", "Did you mean `gpu_oom`"),
        ("2h owner=ana owner=ben", "two mutes"),
    ],
)
def test_a_mute_that_is_unclear_is_refused_rather_than_widened(text, why):
    assert why in read(text).why


def test_the_on_call_mutes_lists_and_lifts_in_plain_sight(start, fail):
    bot = start()
    notice = bot.ask("mute 2h cause=gpu_oom", ON_CALL).parent
    assert notice.channel == ALERTS and "alerts with cause gpu_oom for 2 h" in notice.shown
    assert fail(bot, "muted").messages == []
    assert fail(bot, "other", "KeyError: 'loss'").parent
    assert bot.rows("SELECT count(*) FROM failures") == [(2,)]
    assert "mute 1 silences it" in bot.ask("route muted").private

    [listed] = bot.ask("mute", BEN).messages
    assert "Only the on-call" in bot.click("Lift mute 1", on=listed, user=BEN).private
    assert "unmuted" in bot.click("Lift mute 1", on=notice, user=ON_CALL).parent.shown
    assert fail(bot, "heard").parent
    assert "Nothing is muted" in bot.ask("mute").private


def test_others_mute_only_their_own_jobs_and_a_mute_runs_out(start, fail):
    bot = start()
    assert "full members" in bot.ask("mute 2h", GUEST).private
    answer = bot.ask("mute 2h", ANA)
    assert "their own jobs" in answer.private and answer.public == []
    assert fail(bot, "anas").messages == []
    assert fail(bot, "bens", owner="ben").parent
    bot.pass_time(hours=2)
    assert fail(bot, "later").parent


def test_with_no_on_call_people_still_mute_only_their_own_jobs(start, fail):
    bot = start(on_call=None)
    answer = bot.ask("mute 30d", ANA)
    assert "covers only your own jobs" in answer.private and answer.public == []
    assert fail(bot, "anas").messages == []
    assert fail(bot, "bens", owner="ben").parent


def test_with_no_on_call_nobody_lifts_another_persons_mute(start, fail):
    bot = start(on_call=None)
    bot.ask("mute 2h", ANA)
    for command in ("unmute 1", "unmute all"):
        assert "Only whoever set a mute" in bot.ask(command, BEN).private
    assert fail(bot, "anas").messages == []
    assert "unmuted" in bot.ask("unmute 1", ANA).private


def test_a_job_that_a_label_gives_to_someone_is_theirs_to_mute(start, shop):
    bot = start(on_call=None)
    bot.ask("mute 2h", ANA)
    shop.add("7", log=GPU_OOM)
    shop.change("7", owner=Owner("ana", verified=False))
    assert bot.report(platform="shop", job_id="7").messages == []


@pytest.mark.parametrize("terms", ['{"cause": "gpu_oom"}', '{"member": "UBEN"}'])
def test_a_mute_that_was_stored_earlier_holds_until_its_author_lifts_it(start, fail, terms):
    bot = start(on_call=None)
    row = "INSERT INTO mutes (terms, person, until) VALUES (?, ?, '2999-01-01 00:00:00.000000')"
    bot.rows(row, terms, BEN)
    assert fail(bot, "muted", owner="ben").messages == []
    bot.ask("unmute", BEN)
    assert fail(bot, "heard", owner="ben").parent


def test_one_persons_mutes_leave_room_for_everyone_elses(start, monkeypatch):
    monkeypatch.setattr("handlers.commands.muting.MAX_MUTES", 1)
    bot = start(on_call=None)
    bot.ask("mute 2h", ANA)
    assert "Lift some first" in bot.ask("mute 3h", ANA).private
    assert "muted" in bot.ask("mute 2h", BEN).private

"""No action destroys a log that the bot has not saved, unless an approver says so."""

import json
from dataclasses import replace

import pytest

from bot.errors import NotAllowed
from knowledge.model import Evidence, Log, State
from tests.driver import ANA, BEN, GPU_OOM, GUEST, ON_CALL, SHARED
from tests.fakes.pharia import CLUSTER, fake_pharia
from tests.fakes.slurm import FakeSlurm

CHOICES = ["Go on without the log", "Try again", "Drop the request"]
DENIED = OSError("The bot may not read /data/7.out.")


def unreadable(name, error=DENIED):
    def fail():
        raise error

    return Log(name, fail)


@pytest.fixture
def logs(shop):
    """The logs of each job, in place of the workshop's one."""
    by_id, usual = {}, shop.evidence
    shop.evidence = lambda job: (
        replace(usual(job), logs=tuple(by_id[job.id])) if job.id in by_id else usual(job)
    )
    return by_id


@pytest.fixture
def slurm(tmp_path):
    (tmp_path / "slurm").mkdir()
    with FakeSlurm(tmp_path / "slurm") as slurm:
        slurm.add_node("gpu01")
        yield slurm


@pytest.fixture
def hold(shop, logs):
    """Approves the cancel of a job with a log that cannot be read, and gives the bot's question."""

    def hold(bot, **where):
        shop.add("7", State.RUNNING)
        logs["7"] = [Log.of("7.err", "step 41\n"), unreadable("7.out")]
        return bot.click("Approve", on=bot.ask("cancel 7", BEN, **where).reply, user=ANA).reply

    return hold


def cancelled(bot):
    return bot.click("Approve", on=bot.ask("cancel 7").reply, user=ANA).reply


def saved(bot, result, user=ANA):
    answer = bot.click("Get the saved log", on=result, user=user)
    return "".join(file.text for message in answer.messages for file in message.files)


def test_an_action_waits_for_its_approver_when_a_log_cannot_be_saved(start, slack, shop, hold):
    bot = start()
    question = hold(bot)
    assert shop.writes == []
    assert "7.out" in question.shown and "may not read /data/7.out" in question.shown
    assert "7.err" not in question.shown
    assert question.buttons == CHOICES and ANA in question.pings

    result = bot.click("Go on", on=question, user=ANA).reply
    assert shop.done() == [("cancel", "7")]
    text = saved(bot, result)
    assert "step 41" in text and "Not saved: 7.out" in text
    assert slack.current(question).buttons == []
    assert bot.rows("SELECT event, person FROM audit ORDER BY id") == [
        *[("requested", BEN), ("approved", ANA), ("held", None)],
        *[("requested", None), ("approved", ANA), ("claimed", None), ("done", None)],
    ]
    approvals = bot.rows("SELECT detail FROM audit WHERE event = 'approved' ORDER BY id")
    assert [json.loads(detail)["without_logs"] for (detail,) in approvals] == [False, True]


def test_only_an_approver_can_go_on_and_only_once_even_after_a_restart(start, shop, hold):
    question = hold(start())
    bot = start()
    assert "Only the on-call or" in bot.click("Go on", on=question, user=BEN).private
    assert "Guests cannot" in bot.click("Go on", on=question, user=GUEST).private
    assert "already requested" in bot.ask("cancel 7").private
    assert shop.writes == []
    bot.click("Go on", on=question, user=ON_CALL)
    assert "I did nothing" in bot.click("Go on", on=question, user=ANA).private
    assert shop.done() == [("cancel", "7")]


def test_going_on_is_subject_to_a_pause_and_to_the_job_having_changed(start, shop, hold):
    bot = start()
    question = hold(bot)
    bot.ask("pause", ON_CALL)
    assert "paused" in bot.click("Go on", on=question, user=ANA).private
    bot.ask("resume", ON_CALL)
    shop.change("7", attempt="2")
    assert "has run again" in bot.click("Go on", on=question, user=ANA).shown
    assert shop.writes == []


def test_the_offer_to_go_on_expires(start, shop, hold):
    bot = start()
    question = hold(bot)
    bot.rows("UPDATE requests SET expires_at = '2020-01-01 00:00:00.000000'")
    assert "has expired" in bot.click("Go on", on=question, user=ANA).private
    assert shop.writes == []


def test_a_dropped_action_changes_nothing_and_can_be_asked_for_again(start, slack, shop, hold):
    bot = start()
    question = hold(bot)
    bot.click("Drop the request", on=question, user=ANA)
    assert "denied" in bot.click("Go on", on=question, user=ANA).private
    assert shop.writes == []
    assert "Approve" in bot.ask("cancel 7").reply.buttons


def test_trying_again_goes_ahead_only_once_the_log_is_saved(start, shop, logs, hold):
    bot = start()
    question = bot.click("Try again", on=hold(bot), user=ANA).reply
    assert question.buttons == CHOICES and shop.writes == []
    logs["7"] = [Log.of("7.out", "readable now\n")]
    assert "readable now" in saved(bot, bot.click("Try again", on=question, user=ANA).reply)


def test_going_on_gives_up_only_the_logs_that_were_named(start, shop, logs, hold):
    bot = start()
    question = hold(bot)
    logs["7"] = [unreadable("7.err"), unreadable("7.out")]
    assert "7.err" in bot.click("Go on", on=question, user=ANA).reply.shown
    assert shop.writes == []


def test_a_shared_channel_is_not_told_the_path_of_the_log(start, hold):
    question = hold(start(), channel=SHARED)
    assert question.buttons == CHOICES
    assert "7.out" not in question.shown and "audit trail" in question.shown


@pytest.mark.parametrize(
    "log", [Log.of("7.out", ""), unreadable("7.out", FileNotFoundError("It was never made."))]
)
def test_a_job_that_never_printed_has_no_log_to_lose(start, shop, logs, log):
    shop.add("7", State.RUNNING)
    logs["7"] = [log]
    assert "Cancelled" in cancelled(start()).shown


def test_a_platform_that_refuses_to_list_the_logs_holds_the_action(start, shop):
    def refuse(job):
        raise NotAllowed("shop refused my token.")

    shop.add("7", State.RUNNING)
    shop.evidence = refuse
    assert "refused my token" in cancelled(start()).shown
    assert shop.writes == []


def test_a_log_that_stays_out_of_reach_holds_the_action(start, shop, logs, monkeypatch):
    monkeypatch.setattr("bot.actions.perform.TRIES_BEFORE_THE_CLAIM", 1)
    bot = start()
    shop.add("7", State.RUNNING)
    logs["7"] = [unreadable("7.out", ConnectionError("The node does not answer."))]
    bot.click("Approve", on=bot.ask("cancel 7").reply, user=ANA)
    assert bot.wait_for_text("The node does not answer").buttons == CHOICES
    assert shop.writes == []


def test_a_cleanup_deletes_the_other_jobs_and_asks_once_about_the_rest(start, shop, logs):
    bot = start(actions={"max_destructive_per_hour": 1})
    for id in "abc":
        shop.add_stale(id, loses_log=True)
    logs.update(a=[unreadable("a.out")], c=[unreadable("c.out")])
    answer = bot.click("Approve", on=bot.ask("cleanup", BEN).public[-1], user=ON_CALL)
    assert shop.done() == [("cleanup", "b")]
    assert "1 done, 2 held" in answer.shown and "a.out" in answer.shown and "c.out" in answer.shown
    assert "Only the on-call" in bot.click("Go on", on=answer.public[-1], user=ANA).private
    assert "2 done" in bot.click("Go on", on=answer.public[-1], user=ON_CALL).shown
    assert sorted(id for _, id in shop.done()) == ["a", "b", "c"]


def test_a_requeue_does_not_overwrite_a_log_outside_the_log_roots(start_bot, slurm):
    slurm.add("50", "FAILED", log=GPU_OOM)
    bot = start_bot(platforms={"hpc": slurm.settings | {"log_roots": []}})
    question = bot.click("Retry", on=bot.ask("status 50").reply, user=ANA).public[-1]
    assert "slurm-50.out is outside log_roots" in question.shown
    assert not slurm.writes()
    assert "Queued again" in bot.click("Go on", on=question, user=ANA).shown


@pytest.mark.parametrize(("choice", "is_retried"), [("Go on", True), ("Drop the request", False)])
def test_the_automatic_policy_leaves_the_choice_to_a_person(start_bot, slurm, choice, is_retried):
    slurm.add("50", "PREEMPTED", log="step 1\n")
    platforms = {"hpc": slurm.settings | {"log_roots": []}}
    bot = start_bot(platforms=platforms, actions={"auto_retry": ["preempted"]})
    question = bot.report(platform="hpc", job_id="50").public[-1]
    assert not slurm.writes()
    assert question.pings == {ANA, ON_CALL}
    assert "@auto_retry" not in bot.click(choice, on=question, user=ON_CALL).shown
    assert bool(slurm.writes()) is is_retried


def test_a_restart_waits_when_ray_refuses_a_running_jobs_log(start_bot):
    with fake_pharia() as site:
        site.ray.add_job("busy", "RUNNING", log="step 1\n")
        answer = site.ray.answer
        site.ray.answer = lambda call: (403, "no") if "/logs" in call.path else answer(call)
        bot = start_bot(platforms=site.platforms("it", kind="ray", ray_cluster=CLUSTER))
        question = bot.click("Approve", on=bot.ask("restart it").reply, user=ON_CALL).reply
        assert "it/busy" in question.shown and question.buttons == CHOICES
        assert site.kubernetes.deleted == []


def test_a_restart_of_a_ray_that_cannot_list_its_jobs_waits_too(start_bot):
    with fake_pharia() as site:
        site.ray.answer = lambda call: (403, "no")
        bot = start_bot(platforms=site.platforms("it", kind="ray", ray_cluster=CLUSTER))
        question = bot.click("Approve", on=bot.ask("restart it").reply, user=ON_CALL).reply
        assert site.kubernetes.deleted == []
        bot.click("Go on", on=question, user=ON_CALL)
        assert len(site.kubernetes.deleted) == 1


def test_every_log_is_saved_whole(start, shop, logs):
    long = "the first error\n" + "step\n" * 50_000 + "x" * 5000 + "\n"
    shop.add("7", State.RUNNING)
    logs["7"] = [Log.of("long", long), *(Log.of(f"rank{n}", f"I am {n}\n") for n in range(40))]
    bot = start()
    text = saved(bot, cancelled(bot))
    assert long in text
    assert all(f"I am {n}\n" in text for n in range(40))


def test_a_huge_log_keeps_its_start_its_end_and_its_error(start, shop, logs):
    filler = f"{'closing a connection, ' * 44}\n" * 14_000
    shop.add("7", State.RUNNING)
    logs["7"] = [Log.of("7.out", f"the start\n{filler}{GPU_OOM}{filler}the end\n")]
    bot = start()
    request = bot.ask("cancel 7").reply
    assert "up to 16 MB" in request.shown
    text = saved(bot, bot.click("Approve", on=request, user=ANA).reply)
    assert "the start\n" in text and "the end\n" in text and len(text) < 17 * 2**20
    assert "middle is left out" in text and f"line 14002: {GPU_OOM}" in text


def test_a_secret_that_one_log_labels_is_hidden_in_the_others(start, shop, logs):
    key = "9f3Kq7Lm2Xv8Rt5Zb1Nc6Hd4"
    shop.add("7", State.RUNNING)
    logs["7"] = [Log.of("7.err", f"+ test {key}\n"), Log.of("7.out", f"WANDB_API_KEY={key}\n")]
    bot = start()
    cancelled(bot)
    [(text,)] = bot.rows("SELECT text FROM saved_logs")
    assert "+ test [redacted]" in text and key not in text


def test_saved_logs_that_fill_more_than_a_file_come_one_file_at_a_time(start, shop, monkeypatch):
    monkeypatch.setattr("bot.db.tables.SavedLog.BYTES_IN_ALL", 30)
    bot = start()
    for id in "ab":
        shop.add(id, State.RUNNING, log=f"output of {id}\n")
    result = bot.click("Approve", on=bot.ask("restart shop").reply, user=ON_CALL).public[-1]
    first = bot.click("Get the saved log", on=result, user=ANA)
    second = bot.click("Get the next", on=first.parent, user=ANA)
    assert [each.reply.files[0].text[-12:] for each in (first, second)] == [
        "output of a\n",
        "output of b\n",
    ]
    assert second.parent.buttons == []


def test_logs_beyond_what_one_action_may_store_hold_it(start, shop, logs, monkeypatch):
    monkeypatch.setattr("bot.actions.saving.MOST_BYTES", 5)
    shop.add("7", State.RUNNING)
    logs["7"] = [Log.of("7.out", "step 41\n"), Log.of("7.err", "oops\n")]
    question = cancelled(start())
    assert question.buttons == CHOICES and "7.err" in question.shown


def test_a_pattern_that_is_added_later_applies_to_a_saved_log(start, shop):
    shop.add("7", State.RUNNING, log="loading acme42\n")
    result = cancelled(start())
    assert "loading [redacted]" in saved(start(redact=[r"acme\d+"]), result)


def test_a_private_log_stays_private_once_it_is_saved(start, shop):
    shop.add("7", State.RUNNING)
    shop.evidence = lambda job: Evidence((Log.of("7.out", "step 41\n"),), is_private=True)
    bot = start()
    result = cancelled(bot)
    assert saved(bot, result, BEN) == ""
    assert "step 41" in saved(bot, result, ANA)
    assert "step 41" in saved(bot, result, ON_CALL)


def test_whoever_asked_for_a_cleanup_cannot_go_on_without_a_second_person(start, shop, logs):
    bot = start(actions={"approvers": [BEN]})
    shop.add_stale("a", loses_log=True)
    logs["a"] = [unreadable("a.out")]
    question = bot.click("Approve", on=bot.ask("cleanup", BEN).public[-1], user=ON_CALL).public[-1]
    assert "second person" in bot.click("Go on", on=question, user=BEN).private
    assert shop.writes == []


@pytest.mark.lab
def test_a_requeue_saves_both_ends_of_a_huge_file(start_bot, slurm):
    lines = [f"step {n} {'.' * 200}\n" for n in range(100_000)]
    slurm.add("50", "FAILED", log="".join(lines) + GPU_OOM)
    bot = start_bot(platforms={"hpc": slurm.settings})
    result = bot.click("Retry", on=bot.ask("status 50").reply, user=ANA).public[-1]
    text = saved(bot, result)
    assert "".join(lines[:15_000]) in text and text.endswith("".join(lines[-50_000:]) + GPU_OOM)
    assert lines[30_000] not in text

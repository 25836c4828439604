"""An explanation that was made without the log is corrected once the log comes."""

from dataclasses import replace

import pytest

from bot.errors import PlatformDown
from knowledge.model import Log, State
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, JOBS, ON_CALL
from tests.fakes.nemo import FakeNemo
from tests.fakes.workshop import Workshop

ECC = "RuntimeError: CUDA error: uncorrectable ECC error encountered\n"
CAUSES = {
    "gpu_oom": (GPU_OOM, "GPU out of memory"),
    "gpu_hardware": (ECC, "ECC"),
    "disk_full": ("OSError: [Errno 28] No space left on device\n", "disk is full"),
    "missing_dependency": ("ModuleNotFoundError: No module named 'peft'\n", "peft"),
    "os_limit": ("OSError: [Errno 24] Too many open files\n", "open files"),
}
WILL_TRY = "could not read its log yet, and will try again"


class SlowShop(Workshop):
    outage = ConnectionError("shop answered 503.")
    gives_no_evidence = False

    def evidence(self, job):
        def refuse():
            raise self.outage

        if self.gives_no_evidence:
            raise PlatformDown("shop answered 503.")
        found = super().evidence(job)
        return replace(found, logs=(Log("out", refuse),)) if self.outage else found


@pytest.fixture
def shop():
    return SlowShop()


def stored_causes(bot):
    causes = bot.rows("SELECT cause, failures FROM daily_causes WHERE failures > 0")
    assert dict(causes) == dict(bot.rows("SELECT cause, count(*) FROM failures GROUP BY cause"))
    return dict(causes)


def wait_for_the_last_try(bot):
    bot.wait_until(lambda: not bot.rows("SELECT id FROM inbox WHERE kind = 'read_again'"), 90)


def thread(slack, parent):
    return "\n".join(message.shown for message in (parent, *slack.replies(parent)))


@pytest.mark.parametrize("outage", ["connection", "platform", "evidence"])
def test_the_true_cause_replaces_the_first_word_after_a_restart(start, fail, slack, shop, outage):
    if outage == "platform":
        shop.outage = PlatformDown("shop took too long.")
    shop.gives_no_evidence = outage == "evidence"
    first = fail(start(), "train", ECC)
    assert WILL_TRY in first.parent.shown and first.parent.pings == {ANA}

    bot = start()
    shop.outage, shop.gives_no_evidence = None, False
    wait_for_the_last_try(bot)
    [parent] = slack.messages(ALERTS)
    explanation, news = slack.replies(parent)
    assert "memory fault" in parent.shown and "uncorrectable ECC" in explanation.shown
    assert news.pings == {ON_CALL} and "try again" not in thread(slack, parent)
    assert stored_causes(bot) == {"gpu_hardware": 1}
    shop.add("next", log=ECC)
    assert "Seen before in shop/train" in bot.ask("status next").shown


def test_the_buttons_come_to_fit_the_true_cause(start, fail, slack, shop):
    bot = start()
    first = fail(bot, "train", "slurmstepd: error: Detected 1 oom-kill event(s) in StepId=1.0\n")
    assert "Retry with more memory" not in first.reply.buttons
    shop.outage = None
    wait_for_the_last_try(bot)
    assert "Retry with more memory" in slack.replies(first.parent)[0].buttons


def test_five_jobs_share_one_message_for_the_outage_and_end_with_five(start, fail, slack, shop):
    bot = start()
    for number, (log, _) in enumerate(CAUSES.values()):
        fail(bot, f"job-{number}", log, owner="ben" if number else "ana")
    [parent] = slack.messages(ALERTS)
    assert "5 jobs failed" in parent.shown and "could not read their logs yet" in parent.shown

    shop.outage = None
    wait_for_the_last_try(bot)
    parents = slack.messages(ALERTS)
    assert len(parents) == 5
    for number, (_, words) in enumerate(CAUSES.values()):
        [own] = [each for each in parents if f"shop/job-{number} failed" in each.shown]
        assert words in thread(slack, own) and "try again" not in thread(slack, own)
        assert (ANA in own.shown, BEN in own.shown) == (number == 0, number > 1)
    assert stored_causes(bot) == dict.fromkeys(CAUSES, 1)


def test_an_array_with_one_cause_ends_as_one_group(start, fail, slack, shop):
    bot = start()
    for task in range(4):
        fail(bot, f"40_{task}", family="40")
    shop.outage = None
    wait_for_the_last_try(bot)
    outage, group = slack.messages(ALERTS)
    assert "4 jobs failed in shop/40 · GPU out of memory" in group.shown
    assert "I have since read" in outage.shown and "try again" not in thread(slack, outage)


def test_the_true_cause_reaches_the_channel_that_it_is_routed_to(start, fail, slack, shop):
    bot = start(alerts={"channel": ALERTS, "routes": [{"channel": JOBS, "cause": "gpu_hardware"}]})
    fail(bot, "train", ECC)
    shop.outage = None
    wait_for_the_last_try(bot)
    [routed], [first] = slack.messages(JOBS), slack.messages(ALERTS)
    assert routed.pings == {ON_CALL} and "try again" not in thread(slack, first)


def test_the_bot_gives_up_in_time_and_a_later_webhook_still_helps(start, fail, slack, shop):
    bot = start()
    fail(bot, "train")
    assert bot.report(job_id="train").messages == []
    bot.pass_time(days=1)
    wait_for_the_last_try(bot)
    [parent] = slack.messages(ALERTS)
    assert "stopped trying" in parent.shown and "try again" not in thread(slack, parent)

    shop.outage = None
    assert "GPU out of memory" in bot.report(job_id="train").shown
    assert bot.report(job_id="train").messages == []
    assert stored_causes(bot) == {"gpu_oom": 1}


def test_a_mute_keeps_a_correction_quiet_and_leaves_no_alert_unexplained(start, fail, slack, shop):
    bot = start()
    fail(bot, "first", ECC)
    fail(bot, "second")
    bot.ask("mute 2h", ON_CALL)
    shop.outage = None
    assert bot.report(job_id="first").messages == bot.report(job_id="second").messages == []
    parent = slack.messages(ALERTS)[0]
    assert "shop/second failed · GPU out of memory" in parent.shown
    assert "2.00 GiB" in thread(slack, parent)


def test_a_persons_correction_stands(start, fail, slack, shop):
    bot = start()
    first = fail(bot, "train")
    bot.click("Not right?", on=first.reply, user=ANA)
    bot.step(lambda: slack.submit(slack.views(ANA)[0], {"cause": "bad_data"}, user=ANA))
    shop.outage = None
    bot.report(job_id="train")
    wait_for_the_last_try(bot)
    assert stored_causes(bot) == {"bad_data": 1}
    [parent] = slack.messages(ALERTS)
    assert "GPU out of memory" not in thread(slack, parent) and WILL_TRY not in parent.shown


def test_the_log_of_a_later_attempt_is_not_taken_for_this_ones(start, fail, shop):
    bot = start()
    fail(bot, "train")
    shop.change("train", attempt="2", state=State.RUNNING)
    shop.outage = None
    wait_for_the_last_try(bot)
    assert stored_causes(bot) == {"unknown": 1}


def test_a_cancellation_that_only_the_log_makes_news_waits_for_it(start, slack, shop):
    bot = start()
    shop.add("train", State.CANCELLED, log=ECC)
    assert bot.report(job_id="train").messages == []
    shop.outage = None
    assert "memory fault" in bot.wait_for_text("shop/train was cancelled").shown


def test_a_short_outage_of_customizers_log_endpoint_mends_itself(start_bot, slack):
    with FakeNemo() as nemo:
        bot = start_bot(platforms={"tune": nemo.settings()})
        nemo.failing["/container-logs$"] = (503, "upstream connect error")
        first = bot.report(job_id=nemo.add_failed(detail=None, log=ECC))
        assert WILL_TRY in first.parent.shown
        nemo.failing.clear()
        assert bot.wait_for_text("I have now read").pings == {ON_CALL}
    assert stored_causes(bot) == {"gpu_hardware": 1}

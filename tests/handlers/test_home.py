from datetime import timedelta

import pytest

from bot.db.columns import now
from bot.errors import PlatformDown
from bot.model import Owner
from bot.model.wording import FALSE_SUCCESS
from knowledge.model import State
from tests.driver import ANA, BEN, GPU_OOM, GUEST, HF_TOKEN, ON_CALL, OUTSIDER


def failed(bot, shop, id, **fields):
    shop.add(id, log=GPU_OOM)
    shop.change(id, **fields)
    return bot.report(platform="shop", job_id=id)


def test_it_shows_my_jobs_and_my_failures_and_nobody_elses(start, shop):
    bot = start()
    shop.add("run", State.RUNNING)
    shop.change("run", progress="step 120 of 300", name=f"<!channel> {HF_TOKEN}")
    shop.add("wait", State.PENDING)
    shop.change("wait", waiting_for="Priority")
    shop.add("bens", State.RUNNING, owner="ben")
    shop.add("unreported")
    shop.add("ancient")
    shop.change("ancient", ended_at=now() - timedelta(days=8))
    failed(bot, shop, "oom")

    shown = bot.open_home().shown

    for part in ("step 120 of 300", "Priority", "shop/oom failed\nGPU out of memory"):
        assert part in shown
    assert "shop/unreported failed\nI have not read its log yet" in shown
    for part in ("bens", "ancient", HF_TOKEN, "<!channel>", "🟢"):
        assert part not in shown
    assert shown.count("shop/oom") == 1


def test_a_success_that_hides_a_crash_is_among_my_failures(start, shop):
    bot = start()
    crash = 'Traceback (most recent call last):\n  File "train.py", line 3, in <module>\n'
    shop.add("7", State.SUCCEEDED, log=crash + GPU_OOM)
    bot.report(platform="shop", job_id="7")
    assert f"🟠 shop/7 {FALSE_SUCCESS}\nGPU out of memory" in bot.open_home().shown


def test_explain_answers_in_a_direct_message_even_if_the_job_is_forgotten(start, shop, slack):
    bot = start()
    failed(bot, shop, "oom")
    shop.add("run", State.RUNNING)
    home = bot.open_home()
    del shop.by_id["oom"]

    for position, block in enumerate(home.blocks):
        if "shop/" in str(block):
            bot.step(lambda n=position: slack.click("Explain", on=home, user=ANA, block=n))

    answers = "\n".join(message.shown for message in slack.direct(ANA))
    assert "shop/run is running" in answers
    assert "Tried to allocate 2.00 GiB" in answers
    assert slack.private(ANA) == []


def test_a_request_waits_for_its_approvers_and_goes_once_it_is_decided(start, shop, slack):
    bot = start()
    bot.click("Retry", failed(bot, shop, "7").reply, BEN)
    assert "Waiting for your decision" not in bot.open_home(BEN).shown
    anas, olus = bot.open_home(ANA), bot.open_home(ON_CALL)
    assert "asked to retry shop/7" in olus.shown

    bot.click("Approve", anas, ANA)

    assert shop.done() == [("retry", "7")]
    assert "Approve" not in slack.home(ANA).buttons
    assert "already retried" in bot.click("Approve", olus, ON_CALL).shown
    assert "Approve" not in slack.home(ON_CALL).buttons


def test_a_denial_from_the_tab_needs_a_reason_that_is_not_blank(start, shop, slack):
    bot = start()
    bot.click("Retry", failed(bot, shop, "7").reply, BEN)
    bot.click("Decline with a reason", bot.open_home(), ANA)
    [dialog] = slack.wait_for(lambda: slack.views(ANA))

    assert "Say why" in slack.submit(dialog, {"reason": " \n "}, user=ANA)["errors"]["reason"]
    denial = bot.step(lambda: slack.submit(dialog, {"reason": "Fix it first"}, user=ANA))

    assert "denied: Fix it first" in denial.reply.shown
    assert "Approve" not in slack.home(ANA).buttons


def test_a_cleanup_is_decided_only_in_its_thread(start, shop):
    bot = start()
    shop.add_stale("old")
    bot.ask("cleanup")
    home = bot.open_home(ON_CALL)
    assert "asked for a cleanup on shop" in home.shown
    assert "Review it in its thread" in home.shown
    assert home.buttons == ["Refresh"]


@pytest.mark.parametrize("user", [GUEST, OUTSIDER])
def test_guests_and_outsiders_see_no_job(start, shop, user):
    bot = start(people={user: ["ana"]})
    failed(bot, shop, "oom")
    home = bot.open_home(user)
    assert "only for full members" in home.shown
    assert "oom" not in home.shown


@pytest.mark.parametrize(("visible_to", "is_private"), [("owner", False), ("workspace", True)])
def test_a_label_does_not_reveal_a_jobs_text(start, shop, visible_to, is_private):
    bot = start(logs_visible_to=visible_to)
    claimed = {"owner": Owner("ana", verified=False), "is_private": is_private, "name": "merger"}
    failed(bot, shop, "7", **claimed)
    home = bot.open_home()
    assert "shop/7 failed" in home.shown
    assert "merger" not in home.shown
    assert "only to its owner" in bot.click("Explain", home, ANA).shown

    shop.add("8", State.RUNNING)
    shop.change("8", progress="step 41", **claimed)
    failed(bot, shop, "9", is_private=is_private, name="my-own")
    bot.pass_time(minutes=1)
    shown = bot.open_home().shown
    assert "shop/8" in shown and "my-own" in shown
    assert "merger" not in shown and "step 41" not in shown


def test_a_newcomer_learns_what_to_do(start, slack):
    bot = start()
    bot.step(lambda: slack.open_home(ANA, tab="messages"))
    assert slack.home(ANA) is None
    assert "You have none" in bot.open_home().shown
    unknown = bot.open_home(ON_CALL).shown
    assert f"{ON_CALL}: [your-account]" in unknown
    assert "why did 4711 fail?" in unknown


def test_a_platform_is_asked_once_for_everyone_and_named_if_it_is_down(start, shop, slack):
    bot, calls = start(), []

    def down(*arguments):
        calls.append(arguments)
        raise PlatformDown("Cannot reach shop.")

    shop.jobs = down
    for user in (ANA, BEN, ANA):
        home = bot.open_home(user)
        assert "I could not look on shop" in home.shown
        assert "You have none" not in home.shown
    assert len(calls) == 1

    del shop.jobs
    shop.add("run", State.RUNNING)
    bot.pass_time(seconds=31)
    assert bot.click("Refresh", home, ANA).messages == []
    assert "shop/run" in slack.home(ANA).shown


def test_many_jobs_and_requests_fit(start, shop):
    bot = start()
    for number in range(300):
        shop.add(f"{number}", (State.RUNNING, State.FAILED)[number % 2])
        shop.change(f"{number}", name="長" * 5000, progress="長" * 5000)
    for number in range(7):
        bot.ask(f"cancel {number * 2}", BEN)
    shown = bot.open_home().shown
    for rest in (1, 130, 140):
        assert f"And {rest} more." in shown

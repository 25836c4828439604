"""A job that was running, and that its platform no longer has."""

from knowledge.model import State
from tests.driver import ALERTS, ANA, GPU_OOM, ON_CALL


def test_its_owner_is_told_what_is_known_and_no_failure_is_counted(watch, shop, slack):
    bot = watch()
    shop.put("train", State.RUNNING, GPU_OOM, setbacks=1)
    bot.run_rounds(2)
    running = shop.by_id.pop("train")
    bot.run_rounds(2)
    [parent] = slack.messages(ALERTS)
    [reply] = slack.replies(parent)
    assert "shop/train vanished" in parent.shown and parent.pings == {ANA}
    assert "last listed as running at" in reply.shown and "2.00 GiB" in reply.shown
    assert reply.buttons == [] and bot.rows("SELECT * FROM daily_causes") == []

    bot = watch()
    bot.run_rounds()
    assert len(slack.everything()) == 2
    shop.by_id["train"] = running
    bot.run_rounds(4)
    assert "shop/train is back" in slack.messages(ALERTS)[0].shown


def test_all_that_a_restarted_platform_lost_is_one_message(watch, shop, slack):
    for number in range(25):
        shop.put(f"{chr(97 + number)}-job", State.RUNNING)
    bot = watch()
    lost, shop.by_id = shop.by_id, {}
    bot.run_rounds(4)
    [parent] = slack.messages(ALERTS)
    assert "25 jobs vanished on shop" in parent.shown

    shop.by_id = {"a-job": lost["a-job"]}
    shop.put("a-job", State.FAILED, GPU_OOM)
    bot.run_rounds(3)
    assert "shop/a-job failed" in slack.messages(ALERTS)[1].shown


def test_a_partial_list_or_one_wrong_answer_raises_nothing(watch, shop, slack):
    shop.put("train", State.RUNNING)
    bot = watch()
    answers, find = [[]], shop.find
    shop.find = lambda id: answers.pop() if answers else find(id)
    shop.instead_of_a_list = list
    bot.run_rounds(6)
    assert answers == [] and slack.messages(ALERTS) == []


def test_a_job_whose_end_is_accounted_for_raises_nothing(watch, shop, slack):
    for id in ("by-the-bot", "by-a-person", "replaced"):
        shop.put(id, State.RUNNING)
    shop.put("notebook", State.RUNNING, is_interactive=True)
    shop.put("waiting", State.PENDING)
    bot = watch()
    shop.specs["by-the-bot"] = "first"
    shop.cancel = lambda job, plan: shop.by_id.pop(job.id)
    request = bot.ask("cancel by-the-bot").public[-1]
    bot.click("Approve", on=request, user=ON_CALL)
    assert "by-the-bot" not in shop.by_id
    shop.put("by-a-person", State.CANCELLED, facts={"cancelled_by": "ana"})
    shop.change("replaced", uid="another")
    bot.run_rounds(2)
    shop.by_id = {"replaced": shop.by_id["replaced"]}
    bot.run_rounds(4)
    assert slack.messages(ALERTS) == []

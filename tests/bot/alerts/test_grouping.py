from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.db.columns import now
from knowledge.model import State
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, GUEST, ON_CALL

NO_MODULE = "ModuleNotFoundError: No module named '{}'\n"
ECC = "RuntimeError: CUDA error: uncorrectable ECC error encountered\n"
NODE_LOST = "slurmstepd: error: *** JOB 5 ON n1 CANCELLED AT 2026-01-01 DUE TO NODE FAILURE ***\n"


def headlines(slack):
    return [parent.shown for parent in slack.messages(ALERTS)]


def test_an_array_is_one_parent_and_each_task_stays_reachable(start, fail, slack, shop):
    bot = start()
    first = fail(bot, "40_0", family="40")
    assert "shop/40_0 failed" in first.parent.shown
    for task in range(1, 15):
        fail(bot, f"40_{task}", family="40")
    assert headlines(slack) == ["🔴 15 jobs failed in shop/40 · GPU out of memory · @UANA"]
    _, listed = slack.replies(first.parent)

    [page] = bot.click("All jobs", on=listed, user=BEN).messages
    [page] = bot.click("Next", on=page, user=BEN).messages
    assert "Jobs 13 to 15 of 15" in page.shown and "Next" not in page.buttons
    shop.by_id.clear()
    explained = bot.step(lambda: slack.click("Explain", on=page, user=BEN, block=3)).reply
    assert "shop/40_14 failed" in explained.shown and "2.00 GiB" in explained.shown
    assert "Retry anyway" in explained.buttons
    assert "full members" in bot.click("All jobs", on=listed, user=GUEST).private


def test_a_task_that_failed_in_another_way_is_not_buried(start, fail, slack):
    bot = start()
    for task, module in enumerate(["peft", "peft", "trl"]):
        fail(bot, f"40_{task}", NO_MODULE.format(module), family="40")
    group, single = headlines(slack)
    assert "2 jobs failed" in group and "shop/40_2 failed" in single


def test_a_sweep_is_one_parent_but_a_resubmission_is_answered(start, fail, slack):
    bot = start()
    for name in ("sweep-lr1e-4", "sweep-lr3e-4", "sweep-lr1e-3-warm"):
        fail(bot, name)
    assert headlines(slack) == ["🔴 3 jobs failed on shop · GPU out of memory · @UANA"]
    assert fail(bot, "sweep-lr1e-5", submitted_at=now()).parent.pings == {ANA}


def test_two_peoples_own_mistakes_stay_apart(start, fail):
    bot = start()
    fail(bot, "train-1")
    assert fail(bot, "train-2", owner="ben").parent.pings == {BEN}


def test_one_nodes_faults_are_one_parent_and_another_nodes_are_not(start, fail, slack):
    bot = start()
    fail(bot, "a", ECC, nodes=("n1",))
    fail(bot, "b", NODE_LOST, owner="ben", nodes=("n1",))
    fail(bot, "c", ECC, nodes=("n2",))
    group, other = headlines(slack)
    assert group == f"🔴 2 jobs failed on n1 · Hardware or driver faults · @{ON_CALL}"
    assert "shop/c failed" in other


def test_an_outage_is_one_parent_for_the_on_call(start, fail, slack):
    bot = start()
    for id, owner in (("a", "ana"), ("b", "ben"), ("c", "cy")):
        fail(bot, id, NODE_LOST, owner, nodes=(f"{id}1", f"{id}2"))
    assert headlines(slack) == [f"🔴 3 jobs failed on shop · A node failed · @{ON_CALL}"]


@pytest.mark.parametrize("jobs", [20, pytest.param(120, marks=pytest.mark.lab)])
def test_a_storm_makes_three_parents_counts_all_and_hides_no_stranger(start, slack, shop, jobs):
    bot = start()
    for number in range(jobs):
        shop.add(str(number), owner=f"user{number}", log=GPU_OOM)
    shop.add("10", log=NO_MODULE.format("peft"))
    with ThreadPoolExecutor(4) as senders:
        list(senders.map(lambda id: bot.webhook(json={"job_id": id}), list(shop.by_id)))
    bot.settle()
    shown = headlines(slack)
    assert len(shown) == 4
    assert sum(f"{jobs - 3} jobs failed · GPU out of memory" in each for each in shown) == 1
    assert sum("shop/10 failed" in each for each in shown) == 1


def test_an_owner_whose_job_joins_a_group_is_told_once(start, fail):
    bot = start()
    for owner in ("cy", "di", "ed"):
        fail(bot, owner, owner=owner)
    told = fail(bot, "eval", owner="ben").public[-1]
    assert (told.pings, told.buttons) == ({BEN}, ["Explain"])
    assert fail(bot, "tune", owner="ben").messages == []


def test_a_group_counts_those_that_recover(start, fail, slack, shop):
    bot = start()
    for task in range(2):
        fail(bot, f"40_{task}", family="40")
    shop.change("40_0", attempt="2")
    assert bot.report(job_id="40_0").messages == []
    shop.end("40_1", State.SUCCEEDED)
    shop.change("40_1", attempt="2")
    bot.report(job_id="40_1")
    [parent] = slack.messages(ALERTS)
    assert "2 jobs failed in shop/40 · GPU out of memory · 1 since succeeded" in parent.shown
    assert "✅ shop/40_1 succeeded on a later attempt" in slack.replies(parent)[1].shown


@pytest.mark.parametrize("order", [("40", "40_0", "40_1"), ("40_0", "40_1", "40")])
def test_an_array_reported_whole_and_by_task_counts_its_tasks(start, fail, slack, order):
    bot = start()
    for id in order:
        fail(bot, id, family="40" if "_" in id else None)
    bot.report(job_id="40")
    assert headlines(slack) == ["🔴 2 jobs failed in shop/40 · GPU out of memory · @UANA"]
    assert bot.rows("SELECT sum(failures) FROM daily_causes") == [(2,)]


def test_an_unverified_report_and_the_platforms_record_are_one_thread(start, fail, slack):
    bot = start()
    bot.report(job_id="7", log=GPU_OOM)
    confirmed = fail(bot, "7").reply
    assert "Retry anyway" in confirmed.buttons and "Seen before" not in confirmed.shown
    assert bot.report(job_id="shop/7", log=f"step 1\n{GPU_OOM}").messages == []
    [parent] = headlines(slack)
    assert "shop/7 failed" in parent
    assert bot.rows("SELECT sum(failures) FROM daily_causes") == [(1,)]


def test_a_group_of_unverified_reports_says_so(start, slack):
    bot = start()
    for id in "abcd":
        bot.report(job_id=id, log=GPU_OOM)
    group = slack.messages(ALERTS)[-1]
    assert "2 jobs were reported as failed (unverified)" in group.shown
    assert slack.replies(group)[-1].shown.count("(unverified)") == 2

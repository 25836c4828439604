from datetime import timedelta

from bot.db.columns import now
from bot.model import Owner
from knowledge.model import State
from tests.driver import ALERTS, ANA, GPU_OOM
from tests.knowledge.diagnose.test_successes import CRASH, SUCCESSES, WHOLE, train


def test_a_crash_behind_a_success_is_announced_and_green_nowhere(watch, shop, slack):
    bot = watch()
    shop.put("tee", State.SUCCEEDED, CRASH + "Done.\n")
    shop.put("fine", State.SUCCEEDED, WHOLE)
    bot.run_rounds(3)
    [parent] = slack.messages(ALERTS)
    words = "🟠 shop/tee was recorded as a success, but failed"
    assert parent.shown.startswith(f"{words} at step 65 of 100 · GPU out of memory")
    assert parent.pings == {ANA} and "set -o pipefail" in slack.replies(parent)[0].shown
    assert words in bot.ask("status tee").shown
    listed = bot.ask("jobs all --private").private
    assert words in listed and "✅ shop/fine succeeded" in listed
    assert "1 failure" in bot.ask("report --private").private


def test_a_nan_run_names_its_last_good_checkpoint(watch, shop, slack):
    bot = watch()
    shop.put("nan", State.RUNNING)
    bot.ask("watch nan")
    saved = "Saved checkpoint runs/9/checkpoint-{}\n".format
    log = train(5, 40) + saved(40) + train(45, 100, "nan") + saved(100)
    shop.put("nan", State.SUCCEEDED, log)
    bot.run_rounds(3)
    [parent] = slack.messages(ALERTS)
    assert "but failed · The loss became NaN" in parent.shown
    assert "before the NaN is runs/9/checkpoint-40" in slack.replies(parent)[0].shown
    assert (
        "but failed · The loss became NaN" in bot.wait_until(lambda: slack.messages(ANA))[0].shown
    )


def test_a_retry_that_only_seems_to_succeed_resolves_nothing(start, shop, slack):
    bot = start()
    shop.add("7", State.SUCCEEDED, log=CRASH)
    alert = bot.report(platform="shop", job_id="7")
    bot.click("Retry anyway", on=alert.reply, user=ANA)
    shop.end("7-r1", State.SUCCEEDED, CRASH)
    bot.wait_for_text("7-r1 was recorded as a success, but failed ·")
    bot.pass_time(minutes=1)
    assert slack.current(alert.parent).shown.startswith("🟠")
    shop.add("8", log=GPU_OOM)
    seen = bot.ask("status 8").shown
    assert "Seen before" in seen and "succeeded on" not in seen


def test_jobs_that_recovered_are_quiet_and_the_report_counts_their_restarts(watch, shop, slack):
    bot = watch()
    shop.put("torchrun", State.SUCCEEDED, SUCCESSES["a restart"])
    shop.put("requeued", State.SUCCEEDED, WHOLE, restarts=3)
    bot.run_rounds(3)
    assert slack.messages(ALERTS) == []
    report = bot.ask("report --private").private
    assert "2 jobs succeeded only after restarting, with 4 restarts in all" in report
    assert "shop/requeued had the most, with 3" in report


def test_a_flood_of_successes_is_read_within_a_budget_and_hides_nobodys_job(watch, shop, slack):
    bot = watch()
    long = {"gpus": 8, "started_at": now() - timedelta(hours=5)}
    for number in range(100):
        shop.put(f"small-{number}", State.SUCCEEDED, WHOLE)
    shop.put("large", State.SUCCEEDED, CRASH, **long)
    diverged = train(5, 40) + train(45, 100, "nan")
    shop.put("bens", State.SUCCEEDED, diverged, owner=Owner("ben", verified=True))
    before = shop.calls.copy()
    bot.run_rounds(2)
    calls = shop.calls - before
    assert len(slack.messages(ALERTS)) == 2 and calls["evidence"] <= 6 * calls["changes"]

    bot.pass_time(hours=1)
    before = shop.calls.copy()
    for number in range(20):
        shop.put(f"9_{number}", State.SUCCEEDED, WHOLE, family="9")
    shop.put("shell", State.SUCCEEDED, CRASH, is_interactive=True)
    bot.run_rounds(4)
    assert (shop.calls - before)["evidence"] == 3

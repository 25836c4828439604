from dataclasses import replace
from datetime import timedelta

from bot.alerts.watch.round import fair_share
from bot.db.columns import now
from bot.db.tables.watching import WatchedJob
from bot.model import Fault, Node, Owner
from knowledge.model import Evidence, Log, State
from tests.driver import ALERTS, GPU_OOM, HF_TOKEN, ON_CALL

MINUTE = timedelta(minutes=1)


def about(slack, id):
    [parent] = [parent for parent in slack.messages(ALERTS) if id in parent.shown]
    return "\n".join(message.shown for message in (parent, *slack.replies(parent)))


def test_a_job_that_can_never_start_or_waits_too_long_is_told_of_once(watch, shop, slack):
    def pend(id, reason, **fields):
        shop.put(id, State.PENDING, facts={"reason": reason}, waiting_for=reason, **fields)

    pend("ancient", "DependencyNeverSatisfied", submitted_at=now() - timedelta(days=90))
    for reason in ("JobHeldUser", "Dependency", "BeginTime", "Priority"):
        pend(reason, reason)
    for task in range(3):
        pend(f"sweep-{task}", "Resources", family="sweep")
    shop.put("sweep-9", State.RUNNING, family="sweep")
    pend("doomed", "DependencyNeverSatisfied")
    bot = watch(kind="slurm")
    bot.wait_until(lambda: shop.calls["evidence"] >= 3)
    bot.run_rounds(3)
    assert "can never be met" in about(slack, "doomed")
    assert len(slack.messages(ALERTS)) == 1 and shop.calls["evidence"] == 3

    bot.pass_time(hours=7)
    bot.run_rounds(3)
    assert "more than 6 h" in about(slack, "shop/Priority")

    shop.put("Priority", State.RUNNING)
    pend("Dependency", "Resources")
    del shop.by_id["doomed"]
    bot.run_rounds(3)
    assert "has started" in about(slack, "shop/Priority")
    assert bot.rows("SELECT count(recovery), count(*) FROM failures") == [(2, 2)]


def test_only_kubernetes_jobs_that_cannot_start_or_hid_a_kill_are_told_of(
    start_bot, cluster, slack
):
    def troubled():
        return {row[0].rpartition("/")[2] for row in bot.rows("SELECT address FROM failures")}

    bot = start_bot(platforms={"gpu": cluster.settings()}, watch={"interval_seconds": 3})
    bot.wait_until(lambda: bot.rows("SELECT count(listed_at) FROM lookouts") == [(1,)])
    expected = {"image-pull", "missing-secret", "unschedulable-gpu", "oom-child-exit0"}
    for case in ("failed-then-succeeded", "crashloop", *expected):
        cluster.load_capture(case)
    bot.wait_until(lambda: troubled() >= expected)
    assert troubled() == expected


def test_a_silent_job_is_told_of_once_with_its_numbers(watch, shop, slack):
    def run(id, every, log="tick 41\n", **fields):
        shop.printed[id] = [now() - 45 * MINUTE - n * every * MINUTE for n in range(5, -1, -1)]
        shop.put(id, State.RUNNING, log, **{"gpus": 8, "started_at": now() - 600 * MINUTE} | fields)

    run("hung", 1)
    run("crashed", 1, GPU_OOM, owner=Owner("ben", verified=True))
    run("slow", 20)
    run("notebook", 1, is_interactive=True)
    run("cpu", 1, gpus=None)
    bot = watch(watch={"silent_minutes": 0.01})
    bot.wait_until(lambda: len(slack.messages(ALERTS)) == 2)
    bot.run_rounds(3)
    told = about(slack, "shop/hung")
    assert "nothing for 45 min while holding 8 GPUs" in told and "every 60 s" in told
    assert "tick 41" in told
    assert "GPU out of memory, and silent for 45 min" in about(slack, "shop/crashed")

    shop.printed["hung"].append(now())
    bot.run_rounds(3)
    assert about(slack, "shop/hung").count("tick 41") == 1
    assert "is making progress again" in about(slack, "shop/hung")
    assert len(slack.messages(ALERTS)) == 2


def test_a_silent_jobs_private_log_is_not_quoted(watch, shop, slack):
    evidence = shop.evidence
    shop.evidence = lambda job: replace(evidence(job), is_private=True)
    shop.printed["hung"] = [now() - n * MINUTE for n in range(50, 44, -1)]
    shop.put("hung", State.RUNNING, "tick 41\n", gpus=8, started_at=now() - 600 * MINUTE)
    bot = watch(watch={"silent_minutes": 0.01})
    bot.wait_until(lambda: slack.messages(ALERTS))
    bot.run_rounds(2)
    assert "log is private" in about(slack, "shop/hung")
    assert "tick 41" not in about(slack, "shop/hung")


def test_one_persons_many_jobs_do_not_use_up_the_budget():
    jobs = [WatchedJob(owner=owner, since=now()) for owner in ["ana"] * 1000 + ["ben"]]
    assert [job.owner for job in fair_share(jobs, 3)] == ["ana", "ben", "ana"]


def test_new_faults_and_newly_drained_nodes_are_told_once(watch, shop, slack):
    def fault(key, text):
        return Fault(key, "A model download failed", Evidence((Log.of("pod", text),)))

    shop.troubles = [fault("old", "an old story\n")]
    shop.machines = [Node("n1", 8), Node("n2", 8, problem="drained: long ago")]
    bot = watch()
    bot.run_rounds(8)  # nodes and faults are checked in every fourth round
    assert slack.messages(ALERTS) == []

    shop.troubles.append(fault("new", f"{HF_TOKEN}\nOSError: [Errno 28] No space left on device\n"))
    shop.machines[0] = Node("n1", 8, problem="drained: ECC errors")
    bot.run_rounds(12)
    watch().run_rounds(8)
    assert len(slack.messages(ALERTS)) == 2
    assert "ECC errors" in about(slack, "n1") and ON_CALL in slack.messages(ALERTS)[1].text
    assert "No space left" in about(slack, "A model download failed")
    assert HF_TOKEN not in slack.dump()


def hang(shop, id, **fields):
    shop.printed[id] = [now() - (45 + n) * MINUTE for n in range(5, -1, -1)]
    shop.put(id, State.RUNNING, "tick 41\n", gpus=8, started_at=now() - 600 * MINUTE, **fields)


def test_a_run_with_no_number_is_told_of_each_time_that_it_hangs(watch, shop, slack):
    hang(shop, "exp", attempt="live")
    bot = watch(watch={"silent_minutes": 0.01})
    [parent] = bot.wait_until(lambda: slack.messages(ALERTS))
    shop.put("exp", State.FAILED, GPU_OOM, attempt="ended")
    bot.run_rounds(3)
    assert "failed" in slack.current(parent).shown
    hang(shop, "exp", attempt="live")
    bot.wait_until(lambda: "may be hung" in slack.current(parent).shown)


def test_a_group_of_hung_jobs_follows_one_that_fails(watch, shop, slack):
    for id in ("40_0", "40_1"):
        hang(shop, id, family="40")
    bot = watch(watch={"silent_minutes": 0.01})
    bot.wait_for_text("2 jobs have stopped making progress in shop/40 · Possibly hung")
    shop.put("40_0", State.FAILED, GPU_OOM)
    bot.run_rounds(3)
    group, failure = slack.messages(ALERTS)
    assert "1 no longer stuck" in group.shown and "40_0 failed" in failure.shown
    assert "40_0 has since failed" in slack.replies(group)[-1].shown

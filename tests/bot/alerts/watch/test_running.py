"""What Slack and the terminal say about a job that is in trouble while it runs."""

from datetime import timedelta

import pytest

from bot.db.columns import now
from bot.model import LastOutput, Remedy
from knowledge.model import State
from tests.driver import ALERTS, ANA, HF_TOKEN
from tests.fakes.prometheus import MEMORY, FakePrometheus

PROBE = {"interval_seconds": 180}
TIMEOUT = {"slurm_state": "TIMEOUT"}


class Trainer:
    """Runs a job that prints once in each of the watcher's rounds, which are three minutes long."""

    def __init__(self, bot, shop, id="train", total=70_000):
        self.bot, self.shop, self.id, self.total, self.step = bot, shop, id, total, 0
        shop.memory[id], shop.specs[id] = 4, "first"
        shop.put(id, State.RUNNING, f"token {HF_TOKEN}\n", gpus=8, started_at=now())

    def train(self, rounds, steps=100, loss=1.5):
        for _ in range(rounds):
            self.step += steps
            self.says(f"[monitor] alive\nstep {self.step}/{self.total} loss {loss}\n")
        return self

    def says(self, text, rounds=1):
        for _ in range(rounds):
            self.shop.print(self.id, text)
            self.bot.pass_time(seconds=181)
        return self

    def ends(self, state, facts=None):
        self.shop.put(self.id, state, self.shop.logs[self.id], facts)
        self.bot.run_rounds(2)


@pytest.fixture
def bot(watch, shop):
    shop.remedies = lambda job: [Remedy.MORE_TIME]
    shop.stacks_command = lambda job: f"stacks {job.id}"
    return watch(kind="slurm", watch=PROBE)


def thread(slack, id="train"):
    [parent] = [each for each in slack.messages(ALERTS) if f"shop/{id}" in each.shown]
    return [parent, *slack.replies(parent)]


def test_a_hang_behind_other_lines_is_the_same_everywhere_and_can_be_cancelled(bot, shop, slack):
    job = Trainer(bot, shop).train(12).says("[monitor] alive\n", rounds=12)
    parent, reply = thread(slack)
    assert "🟠" in parent.shown and "No step for 30 min, and may be hung" in parent.shown
    assert "stuck at step 1,200 of 70,000" in reply.shown and "stacks train" in reply.shown
    status, listed = bot.ask("status train").shown, bot.ask("jobs running").shown
    assert "🟠" in status and "stuck at step 1,200" in status and "🟢" not in status + listed
    assert "may be hung" in listed and "step 1,200 of 70,000" in listed
    home = bot.open_home().shown
    assert "🟠 shop/train" in home and "may be hung · step 1,200 of 70,000" in home

    preview = bot.click("Cancel", on=reply, user=ANA).public[-1]
    assert shop.done() == []
    bot.click("Approve", on=preview, user=ANA)
    assert shop.done() == [("cancel", "train")]
    job.ends(State.CANCELLED)
    bot.pass_time(days=1)
    bot.run_rounds(2)
    status = bot.ask("status train").shown
    assert "hung since step 1,200 of 70,000" in status and "More time will not help" in status
    assert HF_TOKEN not in slack.dump() + str(bot.rows("SELECT rhythm FROM sightings"))


@pytest.mark.lab
def test_more_time_is_sized_by_the_speed_and_neither_offered_nor_cited_after_a_hang(
    bot, shop, slack
):
    Trainer(bot, shop, "short", total=2000).train(10).ends(State.FAILED, TIMEOUT)
    reply = thread(slack, "short")[1]
    assert "needed about 30 min more" in reply.shown and "had not hung" in reply.shown
    asked, plan_fix = [], shop.plan_fix
    shop.plan_fix = lambda job, key, fix: asked.append(fix) or plan_fix(job, key, fix)
    preview = bot.click("Retry with more time", on=reply, user=ANA).public[-1]
    assert asked[0].hours_needed == pytest.approx(0.5, abs=0.02)
    bot.click("Approve", on=preview, user=ANA)
    [retry] = shop.started.values()
    shop.put(retry.id, State.SUCCEEDED)
    bot.wait_until(lambda: "succeeded" in thread(slack, "short")[0].shown, 900)

    Trainer(bot, shop).train(12).says("", rounds=12).ends(State.FAILED, TIMEOUT)
    parent, *_, reply = thread(slack)
    assert "hung until its time limit" in parent.shown
    assert "hung since step 1,200 of 70,000" in reply.shown and "Seen before" not in reply.shown
    assert "with more time" not in reply.shown + str(reply.buttons)


@pytest.mark.lab
def test_a_nan_is_told_once_with_the_last_good_checkpoint(bot, shop, slack):
    job = Trainer(bot, shop).train(4).says("Saved checkpoint to out/checkpoint-400\n")
    job.train(2, loss="nan").says("Saved checkpoint to out/checkpoint-600\n").train(6, loss="nan")
    parent, reply = thread(slack)
    assert "loss became NaN" in parent.shown and "Cancel" in reply.buttons
    assert "checkpoint-400" in reply.shown and "from before the NaN" in reply.shown
    job.train(2)
    assert "no longer prints a NaN loss" in thread(slack)[0].shown
    assert "🟢" in bot.ask("status train").shown


def test_a_lasting_nan_is_not_green_with_the_watcher_off(start, shop):
    bot = start()
    steps = "".join(f"step {n} loss {'nan' if n > 200 else 2}\n" for n in range(0, 300, 10))
    shop.add("diverged", State.RUNNING, log=steps)
    shop.add("warming", State.RUNNING, log="".join(f"step {n} loss inf\n" for n in range(9)))
    assert "🟠" in (status := bot.ask("status diverged").shown) and "by step 210" in status
    assert "🟢" in bot.ask("status warming").shown


@pytest.mark.lab
def test_a_job_is_told_that_it_is_short_of_time_and_then_that_it_has_slowed(bot, shop, slack):
    shop.deadlines["train"] = now() + timedelta(hours=8)
    job = Trainer(bot, shop).train(14)
    parent, reply = thread(slack)
    assert "will not finish in time" in parent.shown and "Cancel" not in reply.buttons
    assert "At 1.8 s a step it needs about 35 h more" in reply.shown
    job.train(13, steps=10)
    parent, _, reply = thread(slack)
    assert "10 times slower" in parent.shown and "from 1.8 s to 18 s a step" in reply.shown
    assert "10 times slower" in bot.ask("status train").shown


def test_a_silent_job_with_no_steps_is_reported_only_if_it_is_idle(bot, shop, slack):
    for id in ("buffers", "idle"):
        Trainer(bot, shop, id).says("Starting\n")
    shop.cpu_seconds["idle"] = 40
    for _ in range(5):
        bot.pass_time(minutes=30)
    [parent] = slack.messages(ALERTS)
    assert "shop/idle" in parent.shown and "almost no CPU" in slack.replies(parent)[0].shown
    status = bot.ask("status buffers").shown
    assert "🟢" in status and "cannot tell whether it is stuck" in status


@pytest.mark.lab
def test_idle_gpus_tell_a_hung_job_from_a_quiet_one(watch, shop, slack):
    with FakePrometheus() as prometheus:
        bot = watch(kind="slurm", watch=PROBE, settings={"prometheus": prometheus.settings})
        for id, percent, memory in (("hung", 0, 9000), ("busy", 100, 9000), ("preparing", 0, 0)):
            prometheus.add_node(f"{id}-node", [percent])
            prometheus.add(MEMORY, f"{id}-node", 0, memory)
            trainer = Trainer(bot, shop, id)
            shop.change(id, gpus=1, nodes=(f"{id}-node",))
            trainer.says("Starting\n")
        for _ in range(5):
            bot.pass_time(minutes=30)
        [parent] = slack.messages(ALERTS)
        assert "shop/hung" in parent.shown and "Its GPU is idle" in slack.replies(parent)[0].shown
        assert "a GPU that is stuck looks busy too" in bot.ask("status busy").shown


@pytest.mark.lab
def test_an_alert_of_the_first_release_is_resolved_when_the_job_prints(bot, shop, slack):
    job = Trainer(bot, shop).train(12).says("", rounds=12)
    mark, at = shop.printed["train"][-1], now().isoformat()
    old = f'{{"mark":"{mark}","probed_at":"{at}","printed_at":"{at}","gaps":[3],"longest":0}}'
    with bot.current_bot().store.transaction() as session:
        session.connection().exec_driver_sql(f"UPDATE sightings SET rhythm = '{old}'")
    bot.run_rounds(2)
    assert "may be hung" in thread(slack)[0].shown
    job.train(2)
    assert "is making progress again" in thread(slack)[0].shown


@pytest.mark.parametrize("jobs", [5, pytest.param(500, marks=pytest.mark.lab)])
def test_watching_many_jobs_reads_only_a_bounded_tail_of_each(watch, shop, slack, jobs):
    history = "".join(f"step {n}/900000 loss 1.5\n" for n in range(9000))
    for number in range(jobs):
        shop.put(f"job-{number}", State.RUNNING, history, gpus=8, started_at=now())
        shop.printed[f"job-{number}"] = [now()]
    bot = watch(watch={"interval_seconds": 30})
    before = shop.calls.copy()
    for turn in range(10):
        log = f"{history}step {9000 + turn}/900000 loss 1.5\n"
        shop.logs = dict.fromkeys(shop.logs, log)
        shop.printed = {id: [now()] for id in shop.logs}
        bot.pass_time(seconds=30)
    calls = shop.calls - before
    assert jobs / 2 <= calls["last_output"] <= min(50 * calls["changes"], 2 * jobs)
    assert calls["bytes"] <= calls["last_output"] * LastOutput.BYTES
    assert calls["evidence"] == calls["find"] == calls["usage"] == 0
    assert slack.messages(ALERTS) == []


def test_an_answer_and_the_alert_follow_a_job_through_a_nan_and_a_requeue(bot, shop, slack):
    job = Trainer(bot, shop).train(2)
    answer = bot.ask("status train").parent

    def news():
        latest, earlier = slack.current(answer).shown.splitlines()
        assert earlier.startswith("Earlier: shop/train") and "🟢" not in earlier
        return latest

    job.train(5, loss="nan")
    assert news() == "🟠 This job now has a NaN loss."
    assert "retry" not in thread(slack)[1].shown
    shop.put("train", State.RUNNING, "Starting\n", attempt="2")
    bot.run_rounds(2)
    assert thread(slack)[0].shown.startswith("⚪ shop/train has been restarted")
    assert news() == "⚪ This job has been restarted."
    job.ends(State.FAILED)
    assert news() == "🔴 This job has since failed."


@pytest.mark.lab
def test_a_job_that_leaves_a_shared_alert_for_other_trouble_is_marked_there(bot, shop, slack):
    for id in "ab":
        shop.put(id, State.RUNNING, gpus=8, started_at=now(), family="sweep")
    second = Trainer(bot, shop, "b")
    for step in range(1, 17):
        for id in "ab":
            shop.print(id, f"step {100 * step}/70000 loss {'nan' if step > 11 else 1}\n")
        bot.pass_time(seconds=181)
    second.step = 1600
    second.train(12, loss="nan")
    shared, hung = slack.messages(ALERTS)
    assert "shop/a" in hung.shown and "no step for" in hung.shown
    assert "shop/a is now in other trouble" in slack.replies(shared)[-1].shown
    shop.put("b", State.SUCCEEDED, log="")
    bot.run_rounds(2)
    assert "⚪ shop/b has ended" in slack.replies(shared)[-1].shown

"""Simulated jobs print real text, which the model checks every three minutes."""

import random
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest

from bot.alerts.watch import health
from bot.model import Job, LastOutput, Usage
from knowledge.model import Health, State
from knowledge.rulebook.loading import load_rulebook

START, MINUTE, HOUR = datetime(2026, 1, 12, tzinfo=UTC), 60, 3600
MORE_SEEDS = [pytest.param(range(n, n + 49), marks=pytest.mark.lab) for n in range(4, 200, 49)]
FORMATS = {
    "plain": "step {n}/{total} loss {loss}\n",
    "no total": "iter {n}: loss {loss}, time 12ms\n",
    "bar": "\rEpoch 0:  10%|#  | {n}/{total} [00:10<10:00, 1.00it/s, loss={loss}]",
    "megatron": " iteration {n}/ {total} | consumed samples: 8 | lm loss: {loss} |\n",
    "home-made": "update {n} done, objective {loss}\n",
}


@cache
def formats():
    return load_rulebook((), ()).progress


class Run:
    """Builds a job's output as a list of (seconds, text)."""

    def __init__(self, form="plain", total=1_000_000, seed=0):
        self.form, self.total, self.random = FORMATS[form], total, random.Random(seed)
        self.prints, self.clock, self.step = [], 0, 0
        self.suspensions, self.idle_from = [], None
        self.say("Starting on 8 GPUs\n")

    def say(self, text, takes=0):
        self.prints.append((self.clock, text))
        return self.wait(takes)

    def wait(self, seconds):
        self.clock += seconds
        return self

    def train(self, seconds, speed=1.0, every=60, loss="1.5"):
        end = self.clock + seconds
        while self.clock < end:
            self.step += every
            self.wait(every * speed * self.random.uniform(0.8, 1.25))
            self.say(self.form.format(n=self.step, total=self.total, loss=loss))
        return self

    def evaluate(self, seconds):
        for n in range(1, 21):
            self.say(f"\nEvaluating: {5 * n}%|#| {n}/20 [00:10<00:10, 1.00it/s]\n", seconds / 20)
        return self

    def suspend(self, seconds):
        self.suspensions.append((self.clock, self.clock + seconds))
        return self.wait(seconds)

    def idle(self, seconds):
        self.idle_from = self.clock
        return self.wait(seconds)

    def with_monitor(self, every=60):
        ticks = range(0, int(self.clock), every)
        self.prints += [(at, f"\n[monitor] memory {at % 97} GB\n") for at in ticks]
        return self

    def buffered(self, size=4096):
        flushed, held = self.prints[:1], []
        for at, text in self.prints[1:]:
            held.append(text)
            if sum(map(len, held)) >= size:
                flushed, held = [*flushed, *((at, each) for each in held)], []
        self.prints = flushed
        return self

    def changes(self, limit=None, attempt="1", knows_cpu=True, has_times=False):
        """Returns each change of the job's health, with its minute."""
        job = Job("hpc", "1", "1", "train", State.RUNNING, attempt, started_at=START)
        judge = health.Judge(job, START, timedelta(minutes=30), formats())
        deadline = limit and START + timedelta(seconds=limit)
        waiting, log, times = sorted(self.prints, key=lambda each: each[0]), b"", []
        rhythm, changes = None, [(Health.WELL, 0)]
        for clock in range(30, int(self.clock), 3 * MINUTE):
            now = START + timedelta(seconds=clock)
            while waiting and waiting[0][0] <= clock:
                at, text = waiting.pop(0)
                log, times = log + text.encode(), [*times[-99:], START + timedelta(seconds=at)]
            if any(start <= clock < end for start, end in self.suspensions):
                rhythm = health.paused(rhythm, now)
                continue
            known, size = (times, None) if has_times else (times[-1:], len(log))
            tail = LastOutput.end_of(log[-1500:].partition(b"\n")[2] or log[-1500:])
            output = LastOutput(str(len(log)), tuple(known), (tail,), size, deadline)
            usage = Usage(min(clock, self.idle_from or clock)) if knows_cpu else None
            rhythm = judge.after(rhythm, output, usage, now)
            if rhythm.health is not changes[-1][0]:
                changes.append((rhythm.health, clock // MINUTE))
        return changes[1:]


def healthy(seed):
    """Draws a job with some of the habits that must raise no alarm."""
    draw = random.Random(seed)
    run = Run(draw.choice(list(FORMATS)), seed=seed)
    speed, gap = draw.choice([0.05, 1, 20]), draw.choice([10, 60, 300, 1200, 2700])
    pace = {"speed": speed, "every": max(round(gap / speed), 1)}
    run.say("Compiling the model\n", draw.uniform(0, 3 * HOUR) * (draw.random() < 0.3))
    if draw.random() < 0.3:
        run.train(20, speed=1, every=5, loss="inf")
    habits = [
        lambda: run.evaluate(draw.uniform(0.1, 2.5) * HOUR),
        lambda: run.say("\nSaving checkpoint to out/last\n", draw.uniform(0, 1.1) * HOUR),
        lambda: run.wait(draw.uniform(0, 20) * MINUTE),
        lambda: run.suspend(draw.uniform(0.5, 3) * HOUR),
        lambda: run.train(1, **pace, loss="nan"),
        lambda: run.train(15 * MINUTE, speed * 5, max(pace["every"] // 5, 1)),
        lambda: [run.say(f"\nsampled image {n}\n", 3 * MINUTE) for n in range(25)],
    ]
    for habit in draw.sample(habits, 2):
        run.train(draw.uniform(0.7, 1.5) * HOUR, **pace)
        habit()
    run.train(40 * MINUTE, **pace)
    if draw.random() < 0.3:
        run.say("\nTraining completed.\n", 2.5 * HOUR)
    if draw.random() < 0.25:
        run.buffered()
    elif draw.random() < 0.3:
        run.with_monitor(120)
    return run.changes(1e9, knows_cpu=draw.random() < 0.5, has_times=draw.random() < 0.5)


@pytest.mark.parametrize("seeds", [range(4), *MORE_SEEDS])
def test_healthy_jobs_of_many_habits_raise_no_alarm(seeds):
    calm = (Health.WELL, Health.QUIET)
    alarms = {seed: [each for each in healthy(seed) if each[0] not in calm] for seed in seeds}
    assert {seed: found for seed, found in alarms.items() if found} == {}


@pytest.mark.parametrize("has_times", [False, True])
@pytest.mark.parametrize("form", FORMATS)
def test_steps_that_stop_are_a_hang_though_a_monitor_prints_on(form, has_times):
    run = Run(form).train(HOUR).wait(HOUR).train(10 * MINUTE).with_monitor()
    (hung, at), (well, _) = run.changes(has_times=has_times)
    assert (hung, well) == (Health.HUNG, Health.WELL) and 89 <= at <= 97


def test_a_hang_soon_after_the_start_or_in_a_save_is_given_four_times_as_long():
    [(early, at)] = Run().train(10 * MINUTE).wait(2.5 * HOUR).changes()
    assert early is Health.HUNG and 129 <= at <= 137
    [(saving, at)] = Run().train(HOUR).say("Saving checkpoint to out/1\n", 2.5 * HOUR).changes()
    assert saving is Health.HUNG and 179 <= at <= 187


def test_silence_with_no_steps_is_a_hang_only_if_the_job_is_idle():
    assert [each for each, _ in Run().wait(5 * HOUR).changes()] == [Health.QUIET]
    [(idle, at)] = Run().wait(MINUTE).idle(HOUR).changes()
    assert idle is Health.HUNG and 30 <= at <= 36


@pytest.mark.parametrize("has_times", [False, True])
def test_a_job_that_buffers_its_steps_is_hung_only_if_it_is_idle(has_times):
    def healths(run):
        return [each for each, _ in run.buffered().changes(has_times=has_times)]

    assert healths(Run().train(2 * HOUR, every=10).wait(4 * HOUR)) == [Health.QUIET]
    assert healths(Run().train(2 * HOUR, every=10).idle(4 * HOUR)) == [Health.HUNG]


def test_steps_that_a_flood_of_warnings_may_hide_are_no_hang():
    run = Run().train(HOUR).say("pad token is not set\n").train(MINUTE)
    for _ in range(15):
        run.say("pad token is not set\n" * 900, 3 * MINUTE)
    assert run.changes() == []


@pytest.mark.parametrize("form", ["plain", "bar", "megatron"])
def test_a_lasting_nan_is_noticed_within_a_few_checks(form):
    run = Run(form).train(20 * MINUTE).train(20 * MINUTE, loss="nan").train(10 * MINUTE)
    (nan, at), (well, _) = run.changes()
    assert (nan, well) == (Health.NAN, Health.WELL) and at <= 30


def test_a_nan_is_noticed_where_the_tail_never_holds_two_losses():
    run = Run()
    for loss in ["1.5"] * 3 + ["nan"] * 5:
        run.wait(200).say("some other line\n" * 200).train(0.01, 0.001, 200, loss)
    assert [each for each, _ in run.wait(4 * MINUTE).changes()] == [Health.NAN]


def test_a_slowdown_is_told_once_it_has_lasted_and_ends_when_the_speed_is_back():
    run = Run().train(HOUR).train(HOUR, speed=8, every=10).train(30 * MINUTE)
    (slowed, at), (well, _) = run.changes()
    assert (slowed, well) == (Health.SLOWED, Health.WELL) and 88 <= at <= 100


def test_a_sweeps_next_trial_may_be_slower_or_diverge():
    run = Run(total=3600)
    for trial, (speed, loss) in enumerate([(1, "1.5"), (1, "nan"), (5, "1.2")]):
        run.step = 0
        run.say(f"Trial {trial} finished with value: 0.{trial}\n").train(2, speed=0.01, every=50)
        run.wait(5 * MINUTE).train(3000 * speed, speed, loss=loss)
    assert run.changes() == []


def test_a_job_that_cannot_finish_is_told_unless_it_runs_in_parts():
    def run(resumed_at=0):
        job = Run(total=40_000)
        job.step = resumed_at
        return job.train(HOUR)

    [(late, at)] = run().changes(limit=4 * HOUR)
    assert late is Health.LATE and at <= 42
    assert run().changes(limit=12 * HOUR) == []
    assert run().changes(limit=4 * HOUR, attempt="2") == []
    assert run(resumed_at=14_000).changes(limit=4 * HOUR) == []


@pytest.mark.parametrize("words", ["Evaluating...", "Saving model", "Starting full validation"])
def test_work_that_a_job_announces_is_given_longer_though_it_was_quick_before(words):
    run = Run().say(f"{words}\n", 20).train(HOUR / 2).say(f"{words}\n", 20).train(HOUR / 2)
    assert run.say(f"{words}\n", 100 * MINUTE).train(10 * MINUTE).changes() == []


def test_a_silent_evaluation_is_taken_for_a_hang_only_the_first_time():
    run = Run()
    for minutes in (45, 45, 100):
        run.train(HOUR).wait(minutes * MINUTE)
    (hung, at), (well, _) = run.train(10 * MINUTE).changes()
    assert (hung, well) == (Health.HUNG, Health.WELL) and at < 105


def test_a_server_that_waits_for_requests_is_not_hung():
    unused = Run().say("INFO: Uvicorn running on http://0.0.0.0:8000\n", 60).idle(HOUR)
    used = Run()
    for _ in range(30):
        used.say('INFO: 10.0.0.1:5110 - "POST /v1/completions HTTP/1.1" 200 OK\n', 5 * MINUTE)
    for run in (unused, used.wait(HOUR)):
        assert [each for each, _ in run.changes()] == [Health.QUIET]


def test_a_nan_that_comes_and_goes_is_told_once_and_again_only_if_it_stays():
    run = Run().train(20 * MINUTE)
    for _ in range(3):
        run.train(10 * MINUTE, loss="nan").train(7 * MINUTE)
    healths = [each for each, _ in run.train(HOUR, loss="nan").changes()]
    assert healths == [Health.NAN, Health.WELL, Health.NAN]

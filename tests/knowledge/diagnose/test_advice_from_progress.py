"""How far a job got decides the advice on its time limit and its memory."""

import pytest

from knowledge.model import Fact, State
from tests.knowledge.stories import diagnose
from tests.knowledge.training_logs import RUN, advice, bar, epochs, limit, read, steps


def test_a_job_on_the_cpu_is_not_told_to_ask_for_weeks():
    log = "GPU available: False, used: False\n" + steps([10, 20, 30], lambda n: 60 * n)
    assert "days" not in " ".join(diagnose(log + limit(1810)).fix)


def test_memory_that_runs_out_early_is_not_called_a_leak():
    killed = "slurmstepd: error: Detected 1 oom_kill event in StepId=7.batch.\n"
    answer = diagnose(epochs(2, 100) + killed)
    assert "--mem" in answer.fix[0]
    assert "this late" not in advice(answer)


def test_a_job_that_was_advancing_is_told_how_much_time_it_needs():
    answer = diagnose(RUN + limit(3 * 18200 + 20))
    assert "still making progress" in answer.explanation
    assert answer.fix[0] == "Raise `--time` by about 43 h, and add a margin."
    assert answer.action == "more_time"


def test_a_job_that_had_stopped_is_not_offered_more_time():
    answer = diagnose(RUN + limit(3 * 18200 + 5400))
    assert "no progress for the last 1 h 30 min" in answer.explanation
    assert answer.action is None


@pytest.mark.parametrize("hours", [-8, 2])
def test_a_clock_in_another_time_zone_is_not_a_hang(hours):
    assert "pace" not in read(RUN + limit(3 * 18200 + 20 + 3600 * hours)).values


def test_a_long_evaluation_is_not_a_hang():
    log = RUN + bar(50, 90, 5000, "Validation: ") + "\n" + limit(3 * 18200 + 5400)
    assert "pace" not in read(log).values


def test_a_slowdown_is_found_even_among_lines_that_are_skipped():
    log = steps(range(1, 3000), lambda n: n + 9 * max(n - 2000, 0)) + limit(11995)
    assert "from 1 s to 10 s a step at about step 2,000." in diagnose(log).explanation


def test_regular_pauses_are_not_a_slowdown():
    log = steps(range(1, 400), lambda n: 2 * n + 300 * (n // 100)) + limit(1700)
    assert read(log).values["pace"] == "advancing"


def test_a_bar_that_is_not_training_still_shows_how_much_time_is_needed():
    answer = diagnose(bar(100, 400, 3600, "Scoring: ") + "\n" + limit(0))
    assert "stood at 100 of 400" in answer.how_far
    assert "about 3 h" in answer.fix[0]
    assert (answer.progress.step, answer.progress.total) == (100, 400)


@pytest.mark.parametrize(
    ("platform", "fact", "setting"),
    [
        ("kubernetes", Fact("reason", "DeadlineExceeded"), "activeDeadlineSeconds"),
        ("pbs", Fact("exit_status", "-29"), "-l walltime"),
    ],
)
def test_each_platform_gets_its_own_setting(platform, fact, setting):
    answer = diagnose(RUN, facts=(fact,), platform=platform, state=State.FAILED)
    assert setting in answer.fix[0]
    assert "--" not in advice(answer)


@pytest.mark.parametrize(
    ("log", "words"),
    [
        (bar(4, 9, 60, "Map (num_proc=64): "), "`preprocessing_num_workers` from 64"),
        (bar(1, 4, 60, "Loading checkpoint shards: "), "its own copy of the model"),
        (RUN + "Saving checkpoint to runs/7/checkpoint-18200", "sharded checkpoint"),
        (RUN, "has usually been growing"),
    ],
)
def test_running_out_of_host_memory_gets_advice_for_what_the_job_was_doing(log, words):
    answer = diagnose(log + "\nslurmstepd: error: Detected 1 oom_kill event in StepId=7.batch.\n")
    assert words in advice(answer)
    assert "--mem" in advice(answer)

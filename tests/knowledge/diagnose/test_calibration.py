"""Where the engine must hold back: healthy logs, several runs in a file, unfamiliar errors."""

import pytest

from knowledge.model import Fact, State
from tests.knowledge.stories import EXIT, LIMIT, NO_MODULE, OOM, STORIES, diagnose, steps, traceback

START_UP = "/opt/env/a.py:9: FutureWarning: this will change\n"
OPENING = "Using the numpy backend\nReading the settings\nBuilding the model\n"
DATE = "Mon Mar  3 12:00:00 UTC 2025\n"
BUG = "IndexError: list index out of range"
NO_OUTPUT = "FileNotFoundError: [Errno 2] No such file or directory: 'out/last.pt'"


def run(script, exception):
    return traceback(exception).replace("/home/ana/train.py", script)


def thread(exception):
    return "Exception in thread Thread-3:\n" + traceback(exception, top="_bootstrap_inner")


HEALTHY = {
    "a check with python -c fails": run("<string>", NO_MODULE) + START_UP,
    "pip fails": "ERROR: No matching distribution found for widget\n" + START_UP,
    "a tool is missing": "job.sh: line 9: nvtop: command not found\n" + START_UP,
    "tidying up fails": steps(9) + "job.sh: line 30: deactivate: command not found\n",
    "a monitor is killed": steps(9) + "job.sh: line 9: 12 Killed     tensorboard --logdir a\n",
    "a thread loses its pipe": steps(9) + thread("EOFError"),
    "a plot outlives the job": steps(9) + thread("RuntimeError: main thread is not in main loop"),
    "a thread fails after the end": steps(9) + "Training complete\n" + thread(BUG),
    "a sample names an error": steps(9) + "Generated text: If you see CUDA out of memory, wait\n",
    "a record names an error": steps(9) + f'{{"prompt": "fix it", "response": "{NO_MODULE}"}}\n',
    "a harness runs faulty code": run("/tmp/tmpab12.py", BUG) + "{'pass@1': 0.45}\n",
    "one trial fails": traceback(OOM, top="objective")
    + "Trial 4 finished with value: 0.3\nTrial 5 finished with value: 0.2\n",
    "some fits fail": "5 fits failed with the following error:\n" + traceback(BUG, top="fit"),
    "a metric is an error": steps(9) + "Relative L2 Error: [0.1, 0.2]\n",
    "nothing failed": steps(9) + "PASSED: 9, FAILED: 0\n",
    "the second run gets further": OPENING + traceback(BUG) + OPENING + "Saving\nLeaving\n",
    "the second run starts and works": traceback(BUG) + START_UP + steps(9),
    "a run that had trained starts over": OPENING + steps(1) + traceback(BUG) + OPENING,
    "a requeued job starts over": OPENING + steps(9) + LIMIT + OPENING,
    "a notice shouts": "The old tokenizer is in use. DO NOT PANIC! It works as before.\n",
    "a setting names a level": "Reading the settings\nLOG_LEVEL=ERROR\n",
    "an error is a percentage": steps(9) + "Word Error: 12%\n",
    "an error is negative": steps(9) + "Mean signed Error: -0.3\n",
    "an error is a list": steps(9) + "Position Error: [0.1 0.2]\n",
    "there was no error": steps(9) + "Error: None\n",
    "a short error log complains": "Unable to find the fast kernels\n" + START_UP,
    "plain losses follow an error": "ERROR: no plots\n" + "Train Loss: 0.5 Val Loss 0.6\n" * 3,
    "tidying up is refused": steps(9) + "/bin/rm: cannot remove 'tmp': Directory not empty\n",
}
FAILED = {
    "only a check with python -c ran": ("missing_dependency", run("<string>", NO_MODULE)),
    "only pip ran": ("missing_dependency", "ERROR: No matching distribution found for widget\n"),
    "a thread runs out of memory": ("gpu_oom", steps(9) + thread(OOM)),
    "another script starts and fails": (
        "gpu_oom",
        run("/a/first.py", BUG) + START_UP + run("/b/second.py", OOM),
    ),
    "another script works and fails": (
        "gpu_oom",
        run("/a/first.py", BUG) + EXIT + steps(9) + run("/b/second.py", OOM),
    ),
    "the next step finds no output": (
        "gpu_oom",
        run("/a/train.py", OOM) + START_UP + run("/b/score.py", NO_OUTPUT),
    ),
    "the next step trips on the output": (
        "gpu_oom",
        run("/a/train.py", OOM) + START_UP + run("/a/score.py", BUG),
    ),
    "a slower rank repeats the opening": ("user_code", OPENING + traceback(BUG) + OPENING),
    "a script prints the date at both ends": (
        "user_code",
        f"{DATE}{OPENING}{steps(9)}{traceback(BUG)}{DATE}Copying\nTidying up\nLeaving\n",
    ),
    "a rank that was still loading repeats the opening": (
        "gpu_oom",
        OPENING + steps(1) + traceback(OOM, "[rank0]: ") + OPENING,
    ),
    "printed steps are flushed after logged ones": (
        "gpu_oom",
        "INFO Starting epoch 1\n" + traceback(OOM) + steps(6),
    ),
    "a warning at exit starts no run": (
        "gpu_oom",
        traceback(OOM) + "resource_tracker.py:9: UserWarning: resource_tracker: leak\n" + steps(6),
    ),
    "a manager passes an error on": (
        "os_limit",
        traceback("multiprocessing.managers.RemoteError: \n-----")
        + traceback("RuntimeError: received 0 items of ancdata", top="serve_client"),
    ),
    "Python itself complains": ("unknown", "/bin/python: Error while starting a widget\n"),
}


@pytest.mark.parametrize("story", HEALTHY)
def test_a_healthy_log_raises_no_alarm(story):
    assert diagnose(HEALTHY[story]).cause == "none"


@pytest.mark.parametrize("story", FAILED)
def test_a_failure_that_resembles_a_healthy_log_is_still_named(story):
    cause, log = FAILED[story]
    assert diagnose(log).cause == cause


@pytest.mark.parametrize(
    ("exception", "inside", "cause"),
    [
        ("RuntimeError: the tensor has a negative dimension", "torch/nn/a.py", "user_code"),
        ("RuntimeError: state 7", "torch/nn/a.py", "unknown"),
        ("ValueError: could not find a reader for the specified mode", "odd/a.py", "unknown"),
        ("ValueError: raise `cache_memory_share`", "odd/a.py", "unknown"),
        ("ValueError: requested 4 GPUs, but only 1 is here", None, "config"),
        ("ValueError: requested 4 GPUs, but only 0 GPUs are here", None, "gpu_unavailable"),
        ("RuntimeError: the licence has lapsed", None, "unknown"),
    ],
)
def test_an_unfamiliar_exception_gets_a_cause_only_when_its_words_bear_it_out(
    exception, inside, cause
):
    answer = diagnose(traceback(exception, inside=inside))
    assert answer.cause == cause
    assert exception.partition("`")[0] in answer.explanation
    assert "`train.py`, line 88" in answer.explanation


def test_a_job_that_failed_is_explained_by_its_crash_though_it_started_over():
    log = OPENING + steps(9) + traceback(OOM) + OPENING
    assert diagnose(log, state=State.FAILED).cause == "gpu_oom"


def test_an_ending_that_no_rule_knows_is_not_called_healthy(monkeypatch):
    monkeypatch.setattr("knowledge.diagnose.matching.Matcher.on_lines", lambda *_: {})
    assert diagnose(f" 10%|█ | 1/10 [00:01<00:09, 1.0it/s]{LIMIT}").cause == "unknown"


@pytest.mark.parametrize("margin", ["    ", "\t", "train-worker-0 pytorch "])
def test_a_margin_on_every_line_changes_nothing(margin):
    for cause, log in STORIES.values():
        lines = log.splitlines(True)
        if margin.isspace() or len(lines) > 2:
            assert diagnose("".join(margin + line for line in lines)).cause == cause


def test_a_second_report_of_the_cause_is_not_a_finding():
    answer = diagnose(
        "slurmstepd: error: Detected 1 oom_kill event in StepId=7.batch.\n",
        facts=(Fact("slurm_state", "OUT_OF_MEMORY"), Fact("reason", "OOMKilled")),
        state=State.FAILED,
    )
    assert (answer.cause, answer.other_findings) == ("host_oom", ())


def test_a_memory_error_speaks_of_its_size_only_when_it_has_one():
    sized = diagnose("numpy._ArrayMemoryError: Unable to allocate 74.5 GiB for an array")
    assert "If 74.5 GiB is far more" in sized.fix[1]
    assert "far more" not in diagnose(traceback("MemoryError")).fix[1]


@pytest.mark.parametrize(("platform", "action"), [("ray", "restart"), ("slurm", None)])
def test_a_restart_is_offered_only_where_the_platform_is_ray(platform, action):
    answer = diagnose("Failed to connect to GCS within 60 seconds.", platform=platform)
    assert answer.action == action

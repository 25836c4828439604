"""One file may hold several runs, and one run may be spread over several files."""

import random
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.model import Evidence, Fact, Log, State
from tests.fuzz.fuzzing import scaled
from tests.knowledge.stories import (
    CHILD_FAILED,
    EXIT,
    HANDLING,
    LIMIT,
    NAN,
    NO_MODULE,
    OOM,
    WATCHDOG,
    base,
    diagnose,
    steps,
    traceback,
)

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=scaled(100))

BANNER = "Reading the settings\n/opt/env/a.py:9: FutureWarning: this will change\n"
CANCEL = "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2025-03-01T12:00:00 ***\n"
BUG = "ZeroDivisionError: division by zero"
NO_FILE = "FileNotFoundError: [Errno 2] No such file or directory: '/data/shard-7.bin'"
LOST = "RuntimeError: [gloo/transport/tcp/pair.cc:553] Connection closed by peer [10.0.0.3]:4711"
DISK = "OSError: [Errno 28] No space left on device"
DISK_WARNING = "cache: write error: No space left on device\n"
SEGFAULT = "Segmentation fault (core dumped)\n"
CONNECTED = "n1:7:7 [0] NCCL INFO comm 0x1 rank 0 nranks 2 cudaDev 0 - Init COMPLETE\n"

RUNS = {
    "missing_dependency": BANNER + traceback(NO_MODULE),
    "gpu_oom": BANNER + steps(9) + traceback(OOM, "[rank3]: ") + CHILD_FAILED,
    "user_code": BANNER + steps(4) + traceback(BUG) + EXIT,
    "time_limit": BANNER + steps(30) + LIMIT,
    "collective": BANNER + steps(9) + WATCHDOG.format(0) + WATCHDOG.format(1) + CHILD_FAILED,
    "host_oom": BANNER + steps(5) + "slurmstepd: error: Detected 1 oom_kill event in StepId=7.0\n",
    "config": "usage: train.py [-h]\ntrain.py: error: unrecognized arguments: --lrr 3\n" + EXIT,
}


@pytest.mark.parametrize(("first", "last"), [*permutations(RUNS, 2)])
def test_of_two_failed_runs_in_one_file_the_later_is_explained(first, last):
    assert diagnose(RUNS[first] + RUNS[last]).cause == last


@pytest.mark.parametrize("first", RUNS)
def test_a_healthy_run_after_a_failed_one_raises_no_alarm(first):
    answer = diagnose(RUNS[first] + BANNER + steps(12))
    assert (answer.cause, answer.progress.step) == ("none", 12)


def bars(label):
    return "".join(f"{label}: {n}0%|█| {n}/10 [00:0{n}<00:01, 1.0it/s]\n" for n in range(1, 9))


ONE_RUN = {
    "a launcher reports days after the last timestamp": (
        "user_code",
        "2025-03-01 09:00:00 Training begins\n"
        + traceback(BUG, "[rank0]: ")
        + "E0309 21:58:40.6 655 api.py:869] failed (exitcode: 1) local_rank: 0\n"
        + CHILD_FAILED,
    ),
    "the time limit makes the program raise": ("time_limit", steps(9) + LIMIT + traceback(BUG)),
    "another node fails after the first one's report": (
        "gpu_oom",
        traceback(OOM, "[rank3]: ") + CHILD_FAILED + traceback(BUG, "[rank9]: ") + CHILD_FAILED,
    ),
    "another node starts late and times out": (
        "missing_dependency",
        traceback(NO_MODULE) + CHILD_FAILED + BANNER + WATCHDOG.format(8) + CHILD_FAILED,
    ),
    "another node flushes its steps as it is stopped": (
        "gpu_oom",
        traceback(OOM, "[rank3]: ") + CHILD_FAILED + steps(20) + EXIT,
    ),
    "a wrapper script raises after its launcher's report": (
        "gpu_oom",
        traceback(OOM, "[rank0]: ")
        + CHILD_FAILED
        + traceback(
            "subprocess.CalledProcessError: Command 'torchrun' returned non-zero exit status 1."
        ).replace("train.py", "cli.py"),
    ),
    "srun tears a cancelled job down": (
        "disk_full",
        traceback(DISK) + EXIT + CANCEL + "srun: got SIGCONT\nsrun: forcing job termination\n",
    ),
    "a buffer holds the trainer's last lines": (
        "user_code",
        traceback(BUG) + steps(9) + "{'train_runtime': 9.0, 'train_loss': 1.2}\n",
    ),
    "a server is stopped once the work is done": (
        "none",
        steps(9) + "Evaluation done\njob.sh: line 9: 12 Terminated     vllm serve m\n",
    ),
    "a result follows an error": ("none", f"size 256: {OOM}\nResults saved to sizes.csv\n"),
    "a passed test names an error": ("none", "t.py::test_a[CUDA out of memory] PASSED [ 50%]\n"),
    "the job logs its own reason": (
        "gpu_unavailable",
        "INFO ready\nERROR - No GPU detected.\n" + EXIT,
    ),
    "a time limit ends a wait for a lock": (
        "config",
        "Using /home/ana/.cache/torch_extensions/py310 as PyTorch extensions root...\n" * 4 + LIMIT,
    ),
    "a time limit follows output that may be buffered": ("time_limit", CONNECTED + LIMIT),
    "a time limit follows a timeout": ("collective", steps(9) + WATCHDOG.format(0) + LIMIT),
    "a time limit follows a NaN loss": ("numerical", steps(9) + NAN + LIMIT),
    "an old error lies far above an exit": ("unknown", DISK_WARNING + "Reading\n" * 99 + SEGFAULT),
    "the script uploads what the crash left": (
        "gpu_oom",
        steps(9) + traceback(OOM) + bars("Uploading"),
    ),
    "the script evaluates, and then fails": ("gpu_oom", traceback(OOM) + bars("Evaluating") + EXIT),
    "a banner holds an old date": (
        "gpu_oom",
        "Driver built 2024-11-12 11:00:00\n" + traceback(OOM, "[rank1]: ") + WATCHDOG.format(0),
    ),
    "a program starts up after a logged error": (
        "none",
        "fatal: detected dubious ownership in repository\nwandb: Tracking run with wandb 1\n",
    ),
    "a program starts up after a caught exception": ("none", traceback(BUG, top="probe") + BANNER),
    "a time limit follows an error that start-up survived": (
        "time_limit",
        traceback(BUG, top="probe") + "Device set to use cuda:0\n" + LIMIT,
    ),
    "a cancel follows a full disk": ("disk_full", steps(9) + traceback(DISK, top="save") + CANCEL),
    "a cancel follows a refusal": ("permission", "run: open /a/b: permission denied\n" + CANCEL),
    "a cancel follows progress": ("cancelled", traceback(DISK, top="save") + steps(9) + CANCEL),
    "a time limit follows a quiet day": ("time_limit", "open /a/b: permission denied\n" + LIMIT),
    "a kill sticks to a bar": ("unknown", " 10%|█ | 1/10 [00:01<00:09, 1.0it/s]Killed\n"),
    "events come before a success": (
        "none",
        "2m Warning BackOff pod/a-x2k Back-off restarting failed container main\n"
        "1m Normal Completed job/a Job completed\n",
    ),
}


@pytest.mark.parametrize("story", ONE_RUN)
def test_what_follows_an_error_in_the_same_run_does_not_hide_it(story):
    cause, log = ONE_RUN[story]
    assert diagnose(log).cause == cause


def test_two_runs_that_lack_different_modules_are_two_runs():
    log = traceback(NO_MODULE) + BANNER + traceback(NO_MODULE.replace("peft", "optuna"))
    assert "optuna" in diagnose(log).explanation


def test_an_exception_that_another_rank_wrote_into_gives_way_to_a_whole_one():
    torn = traceback('AttributeError:   File "/home/ana/train.py", line 88, in <module>')
    whole = traceback("AttributeError: 'Namespace' object has no attribute 'lora_rank'")
    assert "lora_rank" in diagnose(torn + whole + CHILD_FAILED).explanation


def test_the_frames_of_ranks_that_fail_alike_keep_their_order():
    start, outer = "Traceback (most recent call last):\n", '  File "a.py", line 1, in <module>\n'
    inner = '  File "b.py", line 2, in load\n'
    log = start + outer + inner + start + outer + f"{BUG}\n" + inner + f"{BUG}\n" + CHILD_FAILED
    assert "`b.py`, line 2" in diagnose(log).explanation


def test_each_refused_command_line_is_a_run():
    refused = "usage: a.py [-h]\na.py: error: unrecognized arguments: {}\n"
    assert "--fp16" in diagnose(refused.format("--tune") + refused.format("--fp16")).explanation


def test_a_handled_attempt_does_not_hide_what_its_handler_raised():
    first = traceback("TypeError: f() got an unexpected keyword argument 'verbose'", top="fit")
    last = traceback("AttributeError: 'float' object has no attribute 'backward'")
    assert "backward" in diagnose(first + HANDLING + last).explanation


def test_an_old_notebooks_traceback_gives_its_cell_and_line():
    cell = "Input In [3], in <cell line: 1>()\n     12 a = 0\n---> 13 b = 1 / a\n     14 c = 2\n\n"
    answer = diagnose(f"ZeroDivisionError   Traceback (most recent call last)\n{cell}{BUG}\n")
    assert "`Input In [3]`, line 13 (`b = 1 / a`)" in answer.explanation


def test_a_record_of_failure_after_the_work_is_not_called_healthy():
    log = steps(9) + "Training completed\nERROR: no report\nState: FAILED (exit code 1)\n"
    assert diagnose(log).cause != "none"


def stamped(text, minute):
    return "".join(f"2025-03-01T12:{minute:02}:00Z {line}" for line in text.splitlines(True))


def cause_of(*logs, **evidence):
    causes = {base().diagnose(Evidence(each, **evidence)).cause for each in permutations(logs)}
    (cause,) = causes
    return cause


def test_of_two_pods_that_ran_together_the_first_to_crash_is_explained():
    first = Log.of("b", stamped(BANNER, 0) + stamped(traceback(NO_FILE), 10))
    second = Log.of("a", stamped(BANNER, 0) + stamped(traceback(BUG), 40))
    assert cause_of(first, second) == "not_found"


def test_a_pod_that_started_after_another_crashed_is_a_later_run():
    first = Log.of("a", stamped(BANNER, 0) + stamped(traceback(NO_FILE), 10))
    second = Log.of("b", stamped(BANNER, 11) + stamped(traceback(BUG), 40))
    assert cause_of(first, second) == "user_code"


def test_a_file_that_stops_is_no_hang_if_another_shows_the_work():
    assert cause_of(Log.of("nccl.log", CONNECTED)) == "collective"
    assert cause_of(Log.of("nccl.log", CONNECTED), Log.of("train.log", steps(9))) == "none"


def test_only_training_clears_the_crash_of_a_job_that_failed():
    assert diagnose(traceback(OOM) + bars("Evaluating"), state=State.FAILED).cause == "gpu_oom"


def test_a_later_file_that_does_not_train_is_no_new_run():
    crash = Log.of("train", stamped(BANNER + traceback(OOM), 5))
    assert cause_of(crash, Log.of("score", stamped(bars("Scoring"), 6))) == "gpu_oom"


def test_a_healthy_task_of_an_array_does_not_speak_for_a_failed_one():
    healthy, failed = Log.of("a", steps(9)), Log.of("b", traceback(OOM))
    assert cause_of(replace(healthy, task="1_0"), replace(failed, task="1_1")) == "gpu_oom"


def test_a_running_job_that_printed_much_after_a_shortage_is_well():
    warning = "WARNING -- Cluster resources are not enough to run any task from Read[A].\n"
    assert diagnose(warning, state=State.RUNNING).cause == "capacity"
    assert diagnose(warning + "wrote a part\n" * 99, state=State.RUNNING).cause == "none"


def test_the_platforms_times_order_logs_that_have_none():
    first = replace(Log.of("b", traceback(NO_FILE)), began=1e9, ended=1e9 + 60)
    second = replace(Log.of("a", traceback(BUG)), began=1e9, ended=1e9 + 90)
    assert cause_of(first, second) == "not_found"


def test_a_restart_that_only_finds_its_peers_gone_does_not_hide_the_crash():
    first = replace(Log.of("b", traceback(OOM)), began=1e9, ended=1e9 + 60)
    second = replace(Log.of("a", traceback(LOST)), began=1e9 + 70, ended=1e9 + 90)
    facts = (Fact("reason", "BackoffLimitExceeded"),)
    assert cause_of(first, second, state=State.FAILED, facts=facts) == "gpu_oom"


def ending_of(kind, rank):
    raised = {"oom": OOM, "bug": BUG, "file": NO_FILE, "lost": LOST}
    if kind in raised:
        return traceback(raised[kind])
    return WATCHDOG.format(rank).removeprefix(f"[rank{rank}]:") if kind == "timeout" else ""


endings = st.lists(
    st.sampled_from(["oom", "bug", "file", "lost", "timeout", "silent"]), min_size=2, max_size=5
)


def outputs(kinds):
    return [BANNER + steps(6) + ending_of(kind, rank) for rank, kind in enumerate(kinds)]


def gist(answer):
    findings = [(finding.title, finding.explanation) for finding in answer.other_findings]
    return replace(answer, evidence=(), ranking=(), other_findings=findings)


@seeded
@given(endings, st.randoms(use_true_random=False), st.booleans())
def test_the_order_of_a_jobs_files_changes_no_answer(kinds, dice, has_ranks):
    logs = [
        replace(Log.of(f"worker-{rank}", text), rank=rank if has_ranks else None)
        for rank, text in enumerate(outputs(kinds))
    ]
    logs.append(Log.of("launcher", EXIT))
    shuffled = dice.sample(logs, len(logs))
    assert gist(base().diagnose(Evidence(tuple(shuffled)))) == gist(
        base().diagnose(Evidence(tuple(logs)))
    )


@seeded
@given(endings, st.integers(0, 2**32), st.sampled_from(["[rank{}]: ", "{}: "]), st.integers(1, 9))
def test_the_interleaving_of_ranks_changes_no_answer(kinds, seed, prefix, chunk):
    ranks = [
        [prefix.format(rank) + line for line in text.splitlines(True)]
        for rank, text in enumerate(outputs(kinds))
    ]
    in_order = "".join(line for lines in ranks for line in lines)
    dice, mixed = random.Random(seed), []
    while waiting := [lines for lines in ranks if lines]:
        lines = dice.choice(waiting)
        mixed += lines[:chunk]
        del lines[:chunk]
    assert gist(diagnose("".join(mixed) + EXIT)) == gist(diagnose(in_order + EXIT))

import pytest

from knowledge.model import Evidence, Fact, Log, State
from tests.knowledge.stories import (
    CHILD_FAILED,
    EXIT,
    LIBRARY,
    LIMIT,
    NO_MODULE,
    OOM,
    WATCHDOG,
    base,
    diagnose,
    steps,
    traceback,
)

NO_CONDA = "job.sh: line 3: conda: command not found\n"
WARNING = "/opt/env/a.py:9: FutureWarning: this will change\n"
NO_OUTPUT = "FileNotFoundError: [Errno 2] No such file or directory: 'out/last.pt'"
IMPORTING = f'  File "{LIBRARY}/fast/__init__.py", line 5, in <module>\n    load()\n'
OVERFLOW = "Gradient overflow.  Skipping step, loss scaler 0 reducing loss scale to {}\n"


def lsf(verdict, script="python train.py"):
    rule = "-" * 60
    return (
        f"Sender: LSF System <lsf@n1>\n{rule}\n# LSBATCH: User input\n{script}\n{rule}\n"
        f"{verdict}\nThe output (if any) follows:\n"
    )


def caught_from(function):
    inner = f'go()\n  File "/home/ana/train.py", line 9, in {function}\n    go()'
    return traceback("IndexError: list index out of range", source=inner, top="main")


def hydra(shown):
    return (
        "Error executing job with overrides: []\nError in call to target 'lab.Reader':\n"
        f"{shown}\n\nSet the environment variable HYDRA_FULL_ERROR=1 for a complete stack trace.\n"
    )


CAUGHT, DONE = caught_from("plot_curves"), "Training complete\n"
LOGS = {
    "LSF's verdict stands above the output": (
        "time_limit",
        lsf("TERM_RUNLIMIT: job killed after reaching LSF run time limit.") + steps(90),
    ),
    "LSF's second run succeeds": (
        "none",
        lsf("TERM_MEMLIMIT: job killed") + steps(9) + lsf("Successfully completed.") + steps(9),
    ),
    "LSF repeats the script": (
        "none",
        lsf("Successfully completed.", 'run || echo "CUDA out of memory"') + "Ready\n",
    ),
    "a job works on after SIGTERM": ("time_limit", steps(9) + LIMIT + steps(300, 10)),
    "set-up slips, but the program runs": ("none", NO_CONDA + WARNING),
    "set-up slips, and nothing runs": ("missing_dependency", NO_CONDA + EXIT),
    "set-up slips before a segfault": ("unknown", NO_CONDA + "Segmentation fault (core dumped)\n"),
    "set-up slips before a time limit": (
        "time_limit",
        "CommandNotFoundError: Your shell has not been properly configured to use 'conda activate'."
        f"\n{LIMIT}",
    ),
    "a copy fails after a timeout": (
        "collective",
        WATCHDOG.format(0) + "cp: cannot stat 'out': No such file or directory\n",
    ),
    "the next step lacks the output": (
        "collective",
        WATCHDOG.format(0) + CHILD_FAILED + traceback(NO_OUTPUT),
    ),
    "the same script crashes twice": (
        "gpu_oom",
        traceback(NO_MODULE) + "Loading the model\n" + traceback(OOM),
    ),
    "a library reports its own failed import": (
        "none",
        f"Traceback (most recent call last):\n{IMPORTING}ImportError: no kernels\nLoading\nReady\n",
    ),
    "a library breaks while it is imported": (
        "version_mismatch",
        traceback(
            f"{IMPORTING}TypeError: register() takes 2 positional arguments but 3 were given"
        ),
    ),
    "the loss scale collapses": ("numerical", steps(9) + OVERFLOW.format("1.5e-05") + steps(3, 10)),
    "the loss scale settles": ("none", OVERFLOW.format("32768.0") + steps(3)),
    "a summary follows a NaN loss": (
        "numerical",
        steps(3) + "step 4 loss: nan\n{'train_runtime': 9.0, 'train_loss': 1.2}\n",
    ),
    "the best loss follows a NaN loss": (
        "numerical",
        steps(3) + "step 4 loss: nan\nBest val loss: 0.69\n",
    ),
    "ranks lose the store as they leave": (
        "none",
        steps(3)
        + "Training complete\n[W301 12:00:00.1 TCPStore.cpp:1] failed to recv, got 0 bytes\n"
        "Done.\n",
    ),
    "a crash lies among redraws": (
        "gpu_oom",
        f"{OOM}\r" + "".join(f"wandb: - 0.{n} MB uploaded\r" for n in range(2000)),
    ),
    "side work is caught before the end": ("none", steps(9) + CAUGHT + DONE),
    "side work is caught, and the job fails": ("user_code", steps(9) + CAUGHT + DONE + EXIT),
    "a caught error with no work before it": ("user_code", CAUGHT + DONE),
    "training itself is caught": ("user_code", steps(9) + caught_from("train") + DONE),
    "the save is caught": ("user_code", steps(9) + caught_from("save_model") + DONE),
    "Hydra shows a missing folder": ("not_found", hydra("ValueError('folder a/b does not exist')")),
    "Hydra shows empty data": ("bad_data", hydra('RuntimeError("the training set is empty")')),
    "Hydra shows a vague error": ("user_code", hydra("RuntimeError('the aligner failed')")),
    "a program prints a repr of its own": ("none", "Ready\nValueError('the dataset is odd')\n"),
    "a trainer has no batches": ("bad_data", "INFO `Trainer.fit` stopped: No training batches.\n"),
    "make fails": ("unknown", "make: *** [Makefile:4: all] Error 2\n"),
    "make has nothing to clean": (
        "none",
        "make: *** No rule to make target 'clean'.  Stop.\n" + WARNING,
    ),
    "an environment exists, and the program runs": (
        "none",
        "CondaValueError: prefix already exists: /envs/a\n" + WARNING,
    ),
    "a metric is named like an exception": ("none", "MeanSquaredError: 0.37\n"),
    "a metric is called an error": ("none", "Mean squared error: 0.23\n"),
    "a pasted complaint is unfamiliar": ("unknown", "launcher: could not reserve the widget\n"),
}


@pytest.mark.parametrize("story", LOGS)
def test_an_error_is_judged_by_what_surrounds_it(story):
    cause, log = LOGS[story]
    assert diagnose(log).cause == cause


@pytest.mark.parametrize(
    ("exception", "cause"),
    [
        ("RuntimeError: the fused path needs a GPU to run", "gpu_unavailable"),
        ("AssertionError: splits/a.txt does not exist", "not_found"),
        ("zoo.ModelNotFoundError: tiny-7", "not_found"),
        ("ValueError: lion is not known, please choose one of ['adam']", "config"),
        ("ValueError: the training set is empty", "bad_data"),
        ("ValueError: checkpoint has 12 layers, which does not match 24", "checkpoint"),
        ("RuntimeError: the API key is not set", "credentials"),
        ("RuntimeError: reward became NaN", "numerical"),
        ("ImportError: cannot import name 'Net' from 'nets' (/home/ana/nets.py)", "user_code"),
        ("RuntimeError: the aligner failed", "unknown"),
        ("engine.BackendError: state 7", "user_code"),
        ("ValueError: 7 is odd", "user_code"),
    ],
)
def test_an_exception_without_a_rule_is_read_by_its_words(exception, cause):
    answer = diagnose(traceback(exception))
    assert answer.cause == cause


@pytest.mark.parametrize("prefix", ["Mar  1 12:00:00 n1 train[77]: ", "> "])
def test_a_journal_or_a_quotation_reads_as_the_log_itself(prefix):
    log = traceback("IndexError: list index out of range") + LIMIT
    assert diagnose("".join(prefix + line for line in log.splitlines(True))).cause == "user_code"


def test_what_other_ranks_raise_afterwards_is_not_a_finding():
    broken = traceback("json.decoder.JSONDecodeError: Extra data: line 1 column 11", "[rank2]: ")
    answer = diagnose(broken + traceback("threading.BrokenBarrierError", "[rank0]: "))
    assert (answer.cause, answer.rank, answer.other_findings) == ("bad_data", 2, ())
    assert "line 1" not in answer.explanation


def test_quotes_keep_their_indentation():
    quotes = [quote.text for quote in diagnose(traceback(OOM)).evidence]
    assert "    run(batch)" in quotes


def test_a_warning_of_the_same_cause_is_quoted():
    fallback = "WARNING:absl:No GPU/TPU found, falling back to CPU."
    answer = diagnose(f"{fallback}\n" + traceback("RuntimeError: Unknown backend cuda"))
    assert fallback in [quote.text for quote in answer.evidence]


@pytest.mark.parametrize(
    ("state", "words"), [(State.RUNNING, "still running"), (State.SUCCEEDED, "ran to its end")]
)
def test_a_healthy_job_is_told_its_state(state, words):
    assert words in diagnose(steps(3), state=state).explanation


@pytest.mark.parametrize(
    ("given", "title"),
    [
        ({}, "Waiting, with no reason given"),
        ({"facts": (Fact("reason", "Odd"),)}, "Waiting, and the reason is not clear"),
        (
            {"logs": (Log.of("events", "held for review", from_platform=True),)},
            "Waiting, and the reason is not clear",
        ),
    ],
)
def test_a_waiting_job_says_whether_the_platform_gave_a_reason(given, title):
    assert base().diagnose(Evidence(state=State.PENDING, **given)).title == title


def test_a_memory_error_names_the_limit():
    answer = diagnose(traceback("MemoryError"), facts=(Fact("memory_limit", "4 GiB"),))
    assert "Its limit was 4 GiB." in answer.explanation


@pytest.mark.parametrize(
    "ending",
    [
        "".join(EXIT.replace("task 0", f"task {task}") for task in range(8)),
        f"{WARNING}E0101 10:00:02.1 9 api.py:869] failed (exitcode: 1) local_rank: 0 (pid: 7)\n"
        f"{CHILD_FAILED}{EXIT}",
    ],
    ids=["srun", "torchrun"],
)
def test_the_jobs_last_words_are_quoted_from_above_its_launchers_report(ending):
    diagnosis = diagnose(f"{steps(30)}the ledger is out of balance\n{ending}")
    assert "the ledger is out of balance" in [quote.text for quote in diagnosis.evidence]


ABORTED = "srun: Job step aborted: Waiting up to 32 seconds for job step to finish.\n"
ENDING_THE_STEP = "srun: Terminating StepId=7.0\n"
KILLED = "srun: error: gpu-17: tasks 1-3: Killed\n"


@pytest.mark.parametrize(
    ("log", "decisive"),
    [
        (EXIT + ENDING_THE_STEP + KILLED, EXIT),
        (ABORTED + KILLED + EXIT, EXIT),
        (ABORTED + KILLED.replace("Killed", "Terminated") + EXIT, EXIT),
        (KILLED + ENDING_THE_STEP + EXIT, KILLED),
        (ABORTED + KILLED, KILLED),
    ],
)
def test_the_tasks_that_srun_stopped_are_not_blamed_for_anothers_failure(log, decisive):
    assert diagnose(steps(9) + log).evidence[0].text == decisive.strip()


@pytest.mark.parametrize(("free", "helps"), [("3.00", True), ("0.50", False)])
def test_unused_memory_is_blamed_if_it_and_the_free_memory_would_have_been_enough(free, helps):
    figures = (
        f"allocate 6.00 GiB. GPU 0 has a total capacity of 40.00 GiB of which {free} GiB is free."
        " 30.00 GiB is allocated by PyTorch, and 5.00 GiB is reserved by PyTorch but unallocated."
    )
    answer = diagnose(traceback(OOM.replace("allocate 2.00 GiB.", figures)))
    assert ("expandable_segments" in answer.fix[0]) is helps


def test_checkpointing_is_not_advised_when_the_traceback_runs_through_it():
    inside = "deepspeed/runtime/activation_checkpointing/checkpointing.py"
    crash = traceback(OOM, inside=inside).replace("in call", "in backward")
    assert "Turn on gradient" not in " ".join(diagnose(steps(60) + crash).fix)


def test_a_prompt_in_torch_hub_is_answered_and_not_removed():
    crash = traceback("EOFError: EOF when reading a line", inside="torch/hub.py")
    (step,) = diagnose(crash.replace("in call", "in _check_repo_is_trusted")).fix
    assert "trust_repo=True" in step

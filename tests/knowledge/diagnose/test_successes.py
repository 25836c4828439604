import pytest

from knowledge.model import Evidence, Log, State
from tests.knowledge.stories import (
    CHILD_FAILED,
    EXIT,
    NO_MODULE,
    OOM,
    WANDB,
    base,
    diagnose,
    steps,
    traceback,
)


def train(first, last, loss=None, rest=""):
    losses = ((n, loss or f"{9 / n:.4f}") for n in range(first, last + 1, 5))
    return "".join(f"step {n}/100 | loss {value}{rest}\n" for n, value in losses)


def of_script(name, exception):
    return traceback(exception).replace("train.py", name)


def raised_in(function, exception):
    inner = f'run(batch)\n  File "/home/ana/train.py", line 9, in {function}\n    go()'
    return traceback(exception, source=inner)


def caught_in(function, called, exception=OOM):
    """A traceback that a handler prints begins at the function that caught the error."""
    return raised_in(called, exception).replace("<module>", function)


WHOLE, CRASH = train(5, 100), train(5, 65) + traceback(OOM)
KILLED = "run.sh: line 9: 4242 Killed                  python {}.py\n"
FILES = "".join(f"runs/7/shard-{n}.bin\n" for n in range(200))
FALSE_SUCCESSES = {
    "a crash under torchrun and tee": CRASH + CHILD_FAILED + "Job finished\n",
    "a script that says all is well": CRASH + "Training completed successfully\n",
    "a later command with much output": CRASH + EXIT + FILES,
    "steps that a buffer held back": traceback(OOM) + train(5, 65),
    "a crash before the first step": "Loading\n" + traceback(NO_MODULE) + "Training finished\n",
    "a crash in training of unknown length": steps(9) + raised_in("train_step", OOM) + WANDB,
    "a handler around all of the training": steps(9) + caught_in("main", "train") + "Done.\n",
    "a handler that leaves steps undone": train(5, 65) + caught_in("train", "forward"),
    "a handler that exits with an error": steps(9) + caught_in("train", "forward") + EXIT,
    "a kill": train(5, 65) + KILLED.format("train") + "Done.\n",
    "a last restart that fails": CRASH + EXIT + "Job started\n" + CRASH + EXIT,
    "a lasting NaN": train(5, 40) + train(45, 100, "nan") + "Training completed\n",
    "a NaN throughout a short run": train(5, 100, "nan"),
    "a NaN where no steps are printed": "{'loss': 1.2, 'grad_norm': 1.0}\n" * 3
    + "{'loss': 0.0, 'grad_norm': nan}\n" * 5,
    "a second program's training": WHOLE + train(5, 65) + raised_in("train_step", OOM),
    "a second program's start": WHOLE + "Training completed\n" + of_script("sft.py", NO_MODULE),
    "Megatron's NaN": "".join(
        f" iteration {n}/ 900 | elapsed time per iteration (ms): 90.1 | lm loss: {loss} |\n"
        for n, loss in enumerate(["1.5E+00"] * 5 + ["NAN"] * 5, 891)
    ),
    "the final save": WHOLE
    + raised_in("save_model", "OSError: [Errno 28] No space left on device"),
}
SUCCESSES = {
    "a survived traceback": train(5, 50) + traceback(OOM, top="probe") + train(55, 100),
    "one caught at the top": train(5, 50) + traceback(OOM) + train(55, 100),
    "a last batch that is skipped": train(5, 95) + caught_in("train", "train_step") + "Done.\n",
    "a skipped batch in training of unknown length": steps(9) + caught_in("train", "forward"),
    "a skipped batch of bad data": steps(9) + caught_in("fit", "load", "ValueError: no label"),
    "a search for the largest batch": caught_in("probe", "forward") + "Largest batch: 32\n",
    "an evaluation that is skipped": steps(9) + caught_in("main", "forward") + "Done.\n",
    "a restart": CRASH + EXIT + train(55, 100) + "Training completed\n",
    "an error after the last step": WHOLE + traceback(OOM) + EXIT,
    "a segfault at exit": steps(9) + "Segmentation fault (core dumped)\n",
    "an error after an early stop": train(5, 65) + "Early stopping\n" + traceback(NO_MODULE),
    "tear-down": train(5, 65) + raised_in("destroy_process_group", "RuntimeError: closed"),
    "an optional step before": of_script("warm.py", NO_MODULE) + WHOLE,
    "an optional step after": steps(9) + of_script("convert.py", NO_MODULE),
    "an upload after other work": FILES + of_script("upload_results.py", NO_MODULE),
    "other work after an optional step": of_script("warm.py", NO_MODULE) + FILES,
    "a server that the script kills": FILES + KILLED.format("server"),
    "a helper killed after a short run": train(5, 65) + KILLED.format("monitor"),
    "a sweep whose first trial fails": CRASH + WHOLE + WHOLE,
    "a sweep whose last trial fails": WHOLE + WHOLE + CRASH,
    "a sweep whose last trial diverges": WHOLE + WHOLE + train(5, 100, "nan"),
    "test output": traceback(OOM) + "=========== 12 passed, 1 skipped in 3.10s ===========\n",
    "a stop by the script": train(5, 65) + traceback("KeyboardInterrupt"),
    "a launcher that was told to stop": train(5, 65)
    + traceback(
        "torch.distributed.elastic.multiprocessing.api.SignalException: Process 7 got signal: 15"
    ),
    "a stop by `timeout`": train(5, 65) + EXIT.replace("code 1", "code 124"),
    "a stop before the time limit": train(5, 65)
    + "srun: error: n1: task 0: User defined signal 1\n",
    "a NaN in one metric": train(5, 100, rest=" | aux_loss: nan"),
    "a NaN in validation": train(5, 100, rest=" | val_loss: nan"),
    "a NaN while fp16 warms up": train(5, 20, "nan") + train(25, 100),
    "a NaN in the last batch": train(5, 95) + train(100, 100, "nan"),
}


@pytest.mark.parametrize("story", FALSE_SUCCESSES)
def test_a_success_that_hides_a_failure_is_explained_as_its_log_alone_is(story):
    answer = diagnose(FALSE_SUCCESSES[story], state=State.SUCCEEDED)
    assert answer.cause == diagnose(FALSE_SUCCESSES[story]).cause != "none"
    assert "The platform recorded a success" in answer.explanation
    assert ("pipefail" in answer.explanation) is (answer.cause != "numerical")


@pytest.mark.parametrize("story", SUCCESSES)
def test_an_error_that_did_not_cut_the_work_short_leaves_a_success_alone(story):
    answer = diagnose(SUCCESSES[story], state=State.SUCCEEDED)
    assert answer.cause == "none"
    assert answer.restarts == 0 or story in ("a restart", "a sweep whose first trial fails")


def test_a_loss_that_stays_infinite_spoils_a_success_as_it_does_a_running_job():
    log = train(5, 40) + train(45, 100, "inf")
    for state in (State.RUNNING, State.SUCCEEDED):
        assert "by step 45" in diagnose(log, state=state).explanation


def test_a_crash_in_the_files_of_an_earlier_attempt_is_a_restart():
    texts = enumerate((CRASH, CRASH, "Converted 7 files\n"), 1)
    logs = tuple(Log(f"{n}/stderr", Log.of("", text).open, attempt=n) for n, text in texts)
    answer = base().diagnose(Evidence(logs, state=State.SUCCEEDED))
    assert (answer.cause, answer.restarts) == ("none", 2)

"""What an answer reads from the frames of an ordinary exception."""

import subprocess
import sys

import pytest

from tests.driver import HF_TOKEN
from tests.knowledge.stories import LIBRARY, diagnose, traceback


@pytest.mark.parametrize(
    ("program", "cause", "words"),
    [
        ('d = {"a": None}\nd["a"]["b"] + d["c"][0]', "user_code", '`d["a"]` is `None`'),
        ('cfg = {"fit": {}}\ncfg["fit"]["lr"]', "config", "`cfg[\"fit\"]` has no 'lr'"),
        ("rows = None\nfor row in rows: pass", "user_code", "`rows` is `None`"),
        ("gap = 0\nslope = 3 / gap", "user_code", "`gap` is 0"),
        ("words = []\n1 / len(words)", "user_code", "`words` is empty"),
        ('a, b = "x", 2\nc = round(a, ndigits=b)', "user_code", "type of `a` and `b` there"),
        ("loader = []\n1 / len(loader)", "bad_data", "`loader` is empty"),
        ('import os\nos.environ["LOOM_HOME"]', "config", "Export `LOOM_HOME`"),
        ("import yaml\nyaml.dump({}, depth=1)", "user_code", "yaml handed `depth=1` on"),
        ("size = 7\nassert size % 2 == 0", "config", "`size` is a multiple of `2`"),
        ('print("Loaded 0 samples", flush=True)\nraise ValueError("odd")', "bad_data", "Loaded 0"),
        (
            "from dataclasses import dataclass\n@dataclass\nclass Loom:\n"
            "    def __post_init__(self): {}.twill\nLoom()",
            "user_code",
            "`job.py`, line 4",
        ),
    ],
)
def test_the_answer_to_a_real_traceback_names_the_value_at_fault(tmp_path, program, cause, words):
    (tmp_path / "job.py").write_text(program)
    run = subprocess.run([sys.executable, "job.py"], cwd=tmp_path, capture_output=True, text=True)
    answer = diagnose(run.stdout + run.stderr)
    assert answer.cause == cause
    assert words in " ".join((answer.explanation, *answer.fix))


def test_no_value_is_blamed_when_the_line_has_two_that_could_be_none():
    error = "AttributeError: 'NoneType' object has no attribute 'step'"
    assert "`a` is `None`" in diagnose(traceback(error, source="a.step()")).explanation
    assert "is `None`" not in diagnose(traceback(error, source="a.step(); b.step()")).explanation


def test_a_call_through_a_decorator_is_still_the_users_call():
    frame = f'  File "{LIBRARY}/torch/utils/_contextlib.py", line 5, in decorate_context\n'
    error = "TypeError: score() got an unexpected keyword argument 'depth'"
    answer = diagnose(traceback(f"{frame}    return func(*args, **kwargs)\n{error}"))
    assert "`score` has no parameter of that name" in answer.explanation


def test_a_worker_that_fails_inside_a_library_is_traced_to_the_users_line():
    wrapper = traceback("IndexError: Caught IndexError in DataLoader worker process 0.")
    worker = traceback("IndexError: list index out of range", top="pad")
    answer = diagnose(f"{wrapper}Original {worker.replace('/home/ana/train', f'{LIBRARY}/kit/a')}")
    assert "raised in kit (`pad`), called from `train.py`, line 88" in answer.explanation


@pytest.mark.parametrize(
    "exception",
    ["BrokenPipeError: the spool is odd", "TypeError: Caught TypeError in DataLoader worker 0."],
)
def test_an_exception_that_only_passes_on_a_failure_gets_no_guess(exception):
    assert not (diagnose(traceback(exception)).rule or "").startswith(("guess-", "python-"))


@pytest.mark.parametrize("padding", ["", "x" * 80])
def test_a_secret_in_the_failing_line_is_not_shown(padding):
    error = "AttributeError: 'NoneType' object has no attribute 'name'"
    answer = diagnose(traceback(error, source=f'login{padding}("{HF_TOKEN}").name'))
    assert HF_TOKEN[:10] not in repr(answer)


def test_a_long_message_is_cut_between_words():
    explanation = diagnose(f"ValueError: {'the loom is threadbare ' * 20}").explanation
    assert explanation.split("…")[0].split()[-1] in {"the", "loom", "is", "threadbare"}


def test_a_dataset_is_not_blamed_for_an_index_that_the_code_fixes():
    log = traceback("IndexError: list index out of range", source="text = pair[1]")
    log = log.replace("<module>", "__getitem__")
    steps = " ".join(diagnose(log).fix)
    assert "`pair`" in steps
    assert "__len__" not in steps


def test_a_logged_error_is_quoted_and_gets_path_advice_only_for_a_path():
    answer = diagnose("ERROR: dataset twill not found\n")
    assert answer.explanation == 'The job logged the error "dataset twill not found".'
    assert "path" not in " ".join(answer.fix)
    assert "relative path" in diagnose("ERROR: data/twill.csv not found\n").fix[0]

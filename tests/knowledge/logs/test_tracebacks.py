"""The exception that a reader needs is found in tracebacks that are mixed, wrapped or cut."""

import pytest

from tests.knowledge.stories import CHILD_FAILED, LIBRARY, diagnose, steps, traceback

HEADER = "Traceback (most recent call last):\n"
FRAME = '  File "/home/ana/train.py", line 88, in <module>\n'
MESSAGE = "No layout is called 'wide-7'"
WHOLE = f"ValueError: {MESSAGE}\n"
TWO_RANKS = 2 * HEADER + 2 * FRAME + "    build()    build()\n\n"


@pytest.mark.parametrize(
    "ending",
    [
        f"ValueError\n: {MESSAGE}\n{WHOLE}",
        f"ValueError: \n{MESSAGE}\n{WHOLE}",
        f"ValueError: {FRAME}{MESSAGE}\n{WHOLE}",
        f"ValueError{FRAME}: {MESSAGE}\n{WHOLE}",
        f"^^ValueError: ^^{MESSAGE}^^\n",
        f"ValueError: {MESSAGE}    build()\n{WHOLE}",
        f"ValueError: {MESSAGE}{WHOLE}",
        f"ValueErrorValueError: : {MESSAGE}{MESSAGE}\n",
    ],
)
def test_an_exception_that_two_ranks_wrote_into_each_other_is_read_whole(ending):
    answer = diagnose(TWO_RANKS + ending + CHILD_FAILED)
    assert f"`ValueError: {MESSAGE}`" in answer.explanation


def test_a_syntax_error_of_two_ranks_is_read_once():
    place = '  File "train.py", line 7\n'
    answer = diagnose(2 * place + "SyntaxErrorSyntaxError: : unmatched ')'unmatched ')'\n")
    assert answer.rule == "python-syntax"
    assert "`SyntaxError: unmatched ')'`" in answer.explanation


def test_a_rank_with_a_different_message_of_the_same_type_keeps_it():
    lost = "RuntimeError: Connection closed by peer"
    answer = diagnose(
        f"{TWO_RANKS}RuntimeError: CUDA out of memory.\n{lost}    build()\n{lost}\n{CHILD_FAILED}"
    )
    assert answer.cause == "gpu_oom"
    assert "It ended a process" in answer.ranking[0]


@pytest.mark.parametrize("where", ["replica 1 on device 1", "pin memory thread for device 0"])
def test_the_original_exception_is_decisive_where_its_wrapper_has_the_same_type(where):
    original = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 3.25 GiB."
    answer = diagnose(
        traceback(f"torch.OutOfMemoryError: Caught OutOfMemoryError in {where}.")
        + "Original "
        + traceback(original, top="forward")
    )
    assert answer.evidence[0].text == original
    assert "3.25 GiB" in answer.explanation


def test_an_exception_inside_a_tensorflow_graph_belongs_to_the_traceback_above_it():
    frames = "".join(f"    {LIBRARY}/keras/a.py:{n} call  *\n        go()\n" for n in range(20))
    inner = "    ValueError: Shapes (8, 1) and (8, 10) are incompatible"
    answer = diagnose(traceback(f"ValueError: in user code:\n\n{frames}\n{inner}"))
    assert answer.evidence[0].text == inner
    assert "`train.py`, line 88" in answer.explanation
    assert answer.other_findings == ()


def test_a_hook_that_fails_while_it_reports_a_crash_is_not_the_cause():
    answer = diagnose(
        "Error in sys.excepthook:\n"
        + traceback("OSError: [Errno 28] No space left on device", top="hook")
        + "\nOriginal exception was:\n"
        + traceback("ZeroDivisionError: division by zero")
    )
    assert (answer.cause, answer.other_findings) == ("user_code", ())


@pytest.mark.parametrize("path", ["torchinductor_ana/c7/c7k2.py", "__autograph_generated_file3.py"])
def test_generated_code_is_not_the_users(path):
    generated = f'  File "/tmp/{path}", line 3957, in call\n    buf8 = empty(9)\n'
    answer = diagnose(traceback(f"{generated}ZeroDivisionError: division by zero"))
    assert "`train.py`, line 88" in answer.explanation


@pytest.mark.parametrize("name", ["AssertionError", "NotImplementedError", "StopIteration"])
@pytest.mark.parametrize("prefix", ["", "[rank2]: "])
def test_a_pasted_exception_with_no_message_is_a_failure(prefix, name):
    answer = diagnose(f"{prefix}{name}\n")
    assert answer.cause != "none"
    assert answer.evidence[0].text == prefix + name


def test_a_traceback_that_is_cut_off_says_so_and_shows_its_last_call():
    answer = diagnose(steps(5) + HEADER + FRAME + "    fit(model)\n")
    assert answer.cause == "unknown"
    assert "`train.py`, line 88 (`fit(model)`), but its traceback is cut off" in answer.explanation
    assert "    fit(model)" in [quote.text for quote in answer.evidence]

import pytest

from knowledge.base import KnowledgeBase
from knowledge.logs.scanning import Passage
from knowledge.logs.thinning import thinned
from knowledge.model import Evidence, Log
from knowledge.rulebook.finder import Finder

STEPS = [f"step {step} loss {1 / (step + 2):.4f} lr 3e-05\n" for step in range(1500)]
CRASH = 'Traceback (most recent call last):\n  File "t.py", line 8, in <module>\nKeyError: 4\n'


@pytest.fixture(scope="module")
def base():
    return KnowledgeBase.load()


def test_only_the_middle_of_a_routine_run_is_skipped(base):
    text = "".join([*STEPS, "saving\n", *STEPS[:100], CRASH]).encode()
    kept = thinned(Passage(0, 1, text), Finder(base.rules)).lines()
    lines = {number: line for number, line, _ in kept}
    assert len(lines) < 200
    assert (lines[1], lines[1501], lines[1604]) == (
        STEPS[0].encode()[:-1],
        b"saving",
        b"KeyError: 4",
    )


@pytest.mark.parametrize(
    "log",
    [
        [CRASH, *STEPS],
        [CRASH, *(step if n % 20 == 0 else f"read {n}\n" for n, step in enumerate(STEPS))],
        [*STEPS, CRASH],
        [*STEPS, *["step 7 loss nan lr 3e-05\n"] * 60, *STEPS],
        [*STEPS, *["ERROR shard 7 is unreadable\n"] * 60, *STEPS],
        ["No space left on device\n", *["WARNING retrying upload 7\n"] * 2000],
    ],
)
def test_the_answer_is_the_same_as_from_every_line(base, log, monkeypatch):
    evidence = Evidence((Log.of("job.log", "".join(log)),))
    answer = base.diagnose(evidence)
    monkeypatch.setattr("knowledge.base.thinned", lambda passage, _: passage)
    assert answer == base.diagnose(evidence)

import pytest

from tests.fakes.model import WORDS, FakeModel

LOG = f"step 5 loss 2.0\n2026-01-05 10:00:01 ERROR ticket 41: {WORDS}\n"
END = "srun: error: n1: task 0: Exited with exit code 1\n"
MARK = "Second opinion from the model tiny-1"


@pytest.fixture
def model():
    with FakeModel() as model:
        yield model
        model.may_answer.set()

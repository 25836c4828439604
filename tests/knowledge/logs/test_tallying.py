import pytest

from knowledge.logs import tallying
from tests.knowledge.stories import EXIT, OOM, diagnose, steps, traceback

LOST = "torch.distributed.DistBackendError: NCCL error: remote process exited or there was a network error"  # noqa: E501
DEEP = "run(batch)" + '\n  File "/home/ana/model.py", line 3, in forward\n    y = g(x)' * 13


def crashes(exception, ranks):
    lines = traceback(exception, source=DEEP).splitlines()
    return "".join(f"[rank{rank}]: {line}\n" for rank in ranks for line in lines)


@pytest.mark.parametrize("exception", [LOST, OOM, "KeyError: 'labels'"])
def test_every_rank_of_a_large_log_is_counted(exception):
    answer = diagnose(steps(50_000) + crashes(exception, range(1024)))
    assert answer.explanation.endswith(". 1,024 ranks reported this.")


def test_the_ranks_that_only_followed_are_counted_apart():
    answer = diagnose(crashes(OOM, [0]) + crashes(LOST, range(1, 1024)))
    assert (answer.cause, answer.rank) == ("gpu_oom", 0)
    assert "ranks reported" not in answer.explanation
    assert "on 1,023 other ranks" in answer.other_findings[0].explanation


def test_a_count_that_was_given_up_is_a_lower_bound(monkeypatch):
    monkeypatch.setattr(tallying, "_MOST_LINES", 100)
    assert " At least " in diagnose(crashes(OOM, range(1024))).explanation


def test_the_ranks_of_an_earlier_run_are_not_counted():
    earlier = crashes(OOM, range(1024)) + EXIT + "Job started\n" + steps(50)
    assert "At least 2 ranks" in diagnose(earlier + crashes(OOM, [0, 1])).explanation

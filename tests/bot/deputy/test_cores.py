import os

import pytest

from bot.deputy.cores import a_core_each


@pytest.mark.parametrize("cores", [{0}, {0, 1, 2}, set(range(64))])
def test_any_other_number_of_cores_than_two_is_left_alone(monkeypatch, cores):
    moves = []
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: cores, raising=False)
    monkeypatch.setattr(os, "sched_setaffinity", lambda *move: moves.append(move), raising=False)
    with a_core_each(os.getpid(), os.getpid()):
        pass
    assert moves == []


def test_the_work_goes_on_where_a_sandbox_forbids_choosing_cores(monkeypatch):
    asked = []

    def forbid(_thread, cores):
        asked.append(cores)
        raise PermissionError

    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {4, 6}, raising=False)
    monkeypatch.setattr(os, "sched_setaffinity", forbid, raising=False)
    with a_core_each(os.getpid(), os.getpid()):
        assert (asked[0], asked[-1]) == ({4}, {6})

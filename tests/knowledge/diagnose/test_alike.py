"""In a job of many ranks, a few logs stand for those like them, and the answer is the same."""

from dataclasses import replace

import pytest

from knowledge.model import Log
from tests.knowledge.diagnose.test_culprits import (
    BAD_RECORD,
    LOST,
    TIMED_OUT,
    culprits,
    notice,
    of_files,
    raises,
    watchdog,
)
from tests.knowledge.stories import steps

SIZE = 48


def job(usual, odd, leaving_out=()):
    def output(n):
        ending = odd[n] if n in odd else usual(n)
        return f"rank {n}/{SIZE} on gpu-a{n // 8}\n{steps(9)}{ending}"

    return [
        replace(Log.of(f"rank-{n}.log", output(n)), rank=n)
        for n in range(SIZE)
        if n not in leaving_out
    ]


def in_a_barrier(n):
    return raises(TIMED_OUT, n, call="barrier")


JOBS = {
    "one is silent": (job(watchdog, {41: "Opening shard 7\n"}), [41]),
    "a node is silent": (job(watchdog, dict.fromkeys(range(40, 48), "")), [*range(40, 48)]),
    "one's size differs": (job(watchdog, {41: watchdog(41, size=8)}), [41]),
    "one is a call ahead": (job(watchdog, {41: watchdog(41, sequence=71)}), [41]),
    "one was in no call": (job(lambda n: watchdog(n) + notice(n, 70), {41: notice(41)}), [41]),
    "one raised": (job(lambda n: raises(LOST, n), {41: raises(BAD_RECORD, 41)}), [41]),
    "one is in another call": (job(in_a_barrier, {41: raises(LOST, 41, call="broadcast")}), [41]),
    "one's log is missing": (job(watchdog, {}, leaving_out=[41]), []),
    "all waited": (job(watchdog, {}), []),
    "all raised": (job(lambda n: raises(BAD_RECORD, n), {}), []),
}


@pytest.mark.parametrize("story", JOBS)
def test_the_answer_is_that_of_reading_every_log(story, monkeypatch):
    logs, at_fault = JOBS[story]
    quick = of_files(*logs)
    monkeypatch.setattr("knowledge.diagnose.alike._FEW_LOGS", SIZE)
    full = of_files(*logs)
    assert culprits(quick) == at_fault
    for part in ("title", "explanation", "fix", "culprits", "node", "other_findings"):
        assert getattr(quick, part) == getattr(full, part)


def test_ranks_are_counted_exactly_when_only_the_ends_of_their_logs_are_read():
    answer = of_files(*job(lambda n: steps(4100) + raises(BAD_RECORD, n), {}))
    assert answer.explanation.endswith("All 48 ranks reported this.")


def test_a_rank_is_placed_by_its_start_up_line_in_a_large_log():
    starts = "".join(f"rank {n}/512 on gpu-a{n // 8}\n" for n in range(512))
    timeouts = "".join(watchdog(n) for n in range(512) if n != 300)
    answer = of_files(Log.of("job.log", starts + steps(9000) + timeouts))
    assert (answer.rank, answer.node) == (300, "gpu-a37")

"""Times `jobdoctor explain` on a hung job of many ranks: `python -m benchmarks.ranks`."""

from __future__ import annotations

import argparse
import json
import random
import shutil
import sys
import tempfile
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from benchmarks.results import at_most
from benchmarks.scanning import MAIN, Cost, measure

RUNS, PER_NODE, CALL = 3, 8, 48007
START = """\
{time} INFO rank {rank}/{size} on {node} pid {pid}
{time} INFO Namespace(model='llama-70b', tokenizer='/models/llama', seq_len=4096, lr=0.0003)
/venv/lib/python3.11/site-packages/torch/utils/checkpoint.py:295: FutureWarning: `autocast` is old.
{node}:{pid}:{pid} [{gpu}] NCCL INFO Bootstrap : Using ib0:10.1.0.{gpu}<0>
{node}:{pid}:{pid} [{gpu}] NCCL INFO NET/IB : Using [0]mlx5_0:1/IB [1]mlx5_1:1/IB
{node}:{pid}:{pid} [{gpu}] NCCL INFO comm 0x{address:x} rank {rank} nranks {size} cudaDev {gpu} \
- Init COMPLETE
Loading checkpoint shards: 100%|██████████| 30/30 [01:07<00:00,  2.24s/it]
"""
STEP = "{time} INFO [rank RANK] step {step}/70000 | loss {loss:.4f} | lr 3.0e-04 | {speed} tok/s\n"
LAST_WORDS = "{time} INFO [rank {rank}] Loading shard 412\n"
TIMEOUT = """\
{prefix}616] [Rank {rank}] {caught}
{prefix}1785] {group} Exception (either an error or timeout) detected by watchdog at work: {call}, \
last enqueued NCCL work: {call}, last completed NCCL work: {done}.
{prefix}1834] {group} Timeout at NCCL work: {call}, last enqueued NCCL work: {call}, \
last completed NCCL work: {done}.
{prefix}630] [Rank {rank}] Some NCCL operations have failed or timed out. Due to the asynchronous \
nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
{prefix}636] [Rank {rank}] To avoid data inconsistency, we are taking the entire process down.
{prefix}1595] {group} Process group watchdog thread terminated with exception: {caught}
{stack}
terminate called after throwing an instance of 'c10::DistBackendError'
  what():  {group} Process group watchdog thread terminated with exception: {caught}
{stack}
"""
CAUGHT = (
    "Watchdog caught collective operation timeout: WorkNCCL(SeqNum={call}, OpType=ALLREDUCE, "
    "NumelIn=26214400, NumelOut=26214400, Timeout(ms)=600000) ran for {ran} milliseconds "
    "before timing out."
)
FRAMES = (
    "c10::Error::Error(c10::SourceLocation, std::string)",
    "c10d::ProcessGroupNCCL::WorkNCCL::checkTimeout(std::optional<std::chrono::milliseconds>)",
    "c10d::ProcessGroupNCCL::watchdogHandler()",
    "c10d::ProcessGroupNCCL::ncclCommWatchdog()",
    "<unknown function>",
    "clone",
)


class Output(NamedTuple):
    start: bytes
    steps: bytes
    end: bytes


class Job:
    """Every rank trains for 1 MB of output. One then stalls, and NCCL times out on the others."""

    def __init__(self, size: int) -> None:
        self.size, self.culprit = size, size * 3 // 5
        self._chance = chance = random.Random(size)
        self._steps = "".join(
            STEP.format(
                time=clock(step),
                step=step,
                loss=2 + chance.random(),
                speed=chance.randrange(9000, 12000),
            )
            for step in range(1, 10_600)
        ).encode()

    def output(self, rank: int) -> Output:
        address = self._chance.getrandbits(47)
        place = {"node": node(rank), "gpu": rank % PER_NODE, "pid": self._chance.randrange(99999)}
        start = START.format(time=clock(0), rank=rank, size=self.size, address=address, **place)
        end = LAST_WORDS.format(time=clock(10_600), rank=rank)
        if rank != self.culprit:
            end = self._timeout(rank, address)
        return Output(start.encode(), self._steps.replace(b"RANK", b"%d" % rank), end.encode())

    def _timeout(self, rank: int, address: int) -> str:
        stack = "Exception raised from checkTimeout at ProcessGroupNCCL.cpp:618 "
        stack += "(most recent call first):\n"
        for number, frame in enumerate(FRAMES):
            stack += f"frame #{number}: {frame} + 0x96 (0x{address + number:x} in libtorch.so)\n"
        return TIMEOUT.format(
            prefix=f"[rank{rank}]:[E301 06:03:20.{address % 10**9} ProcessGroupNCCL.cpp:",
            rank=rank,
            group=f"[PG ID 0 PG GUID 0(default_pg) Rank {rank}]",
            caught=CAUGHT.format(call=CALL, ran=600_000 + address % 100),
            call=CALL,
            done=CALL - 1,
            stack=stack,
        )


def clock(step: int) -> str:
    return f"2025-03-01 {step // 1800:02}:{step // 30 % 60:02}:{step * 2 % 60:02}"


def node(rank: int) -> str:
    return f"gpu-{rank // PER_NODE + 1}"


def write_by_rank(job: Job, folder: Path) -> None:
    for rank in range(job.size):
        (folder / f"rank-{rank}.log").write_bytes(b"".join(job.output(rank)))


def write_merged(job: Job, folder: Path) -> None:
    """Each step's line comes from every rank in turn, as it does in one srun's output."""
    starts, ends = zip(*((o.start, o.end) for o in map(job.output, range(job.size))), strict=True)
    names = [b"rank %d]" % rank for rank in range(job.size)]
    turns = (line.split(b"rank 0]") for line in job.output(0).steps.splitlines(keepends=True))
    steps = (before + (after + before).join(names) + after for before, after in turns)
    with (folder / "job.log").open("wb") as log:
        log.writelines(chain(starts, steps, ends))


def explain(size: int, write: Callable[[Job, Path], None], folder: Path) -> Cost:
    """Returns the least time and the most memory of a few runs, and exits on a wrong answer."""
    job = Job(size)
    folder.mkdir()
    write(job, folder)
    costs = [
        measure([sys.executable, *MAIN, "explain", "--json", str(folder)]) for _ in range(RUNS)
    ]
    shutil.rmtree(folder)
    answer = json.loads(costs[0].output)
    why = f"never reached all-reduce {CALL}"
    culprit = {"rank": job.culprit, "node": node(job.culprit), "why": why}
    waiting = f"ranks 0 to {job.culprit - 1} and {job.culprit + 1} to {size - 1} waited"
    if answer["culprits"] != [culprit] or waiting not in answer["explanation"]:
        sys.exit(f"Wrong for {size} ranks: {answer['culprits']} {answer['explanation']}")
    return min(costs)._replace(megabytes=max(cost.megabytes for cost in costs))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ranks", type=int, default=1024)
    size, held = parser.parse_args().ranks, []
    print(f"{size:,} ranks with 1 MB each; CPU time, start-up included")
    with tempfile.TemporaryDirectory() as scratch:
        for name, write in (("A log for each rank", write_by_rank), ("One log", write_merged)):
            tenth, cost = (explain(n, write, Path(scratch, "job")) for n in (size // 10, size))
            held.append(at_most(f"{name}, seconds", cost.seconds, 5))
            held.append(at_most(f"{name}, peak MB", cost.megabytes, 200))
            held.append(at_most("  ten times the ranks, times", cost.seconds / tenth.seconds, 11))
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())

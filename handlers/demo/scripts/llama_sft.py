"""Stands in for a 16-rank PyTorch job, since the demo has no GPU. It prints what real ranks print.

One rank stops while it loads a shard if the job is on the bad node. Elsewhere, the job finishes.
"""

import os
import sys
import time

BAD_NODE, RANKS_PER_NODE, STUCK_RANK = "gpu-17", 8, 11
STEPS, STUCK_AFTER, SAVE_EVERY, PRINT_EVERY = 70_000, 18_200, 2_000, 100
ALL_REDUCE = 48_007


def say(rank: int, text: str) -> None:
    print(f"[rank {rank}] {text}")


def train(first: int, last: int, pause: float) -> None:
    for step in range(first + PRINT_EVERY, last + 1, PRINT_EVERY):
        say(0, f"step {step}/{STEPS} loss {1.6 + 43 / step**0.5:.2f} | 2.70 s/it")
        if step % SAVE_EVERY == 0:
            say(0, f"Saved checkpoint to runs/7/checkpoint-{step}")
        time.sleep(pause)


def time_out(rank: int) -> None:
    clock = f"{time.strftime('%m%d %H:%M:%S')}.{time.time_ns() % 10**9:09}"
    print(
        f"[rank{rank}]:[E{clock} ProcessGroupNCCL.cpp:632] "
        f"[Rank {rank}] Watchdog caught collective operation timeout: "
        f"WorkNCCL(SeqNum={ALL_REDUCE}, OpType=ALLREDUCE, NumelIn=6553600, NumelOut=6553600, "
        f"Timeout(ms)=600000) ran for {600_012 + rank} milliseconds before timing out."
    )


def main() -> None:
    nodes = os.environ["NODES"].split(",")
    ranks = range(len(nodes) * RANKS_PER_NODE)
    for rank in ranks:
        say(rank, f"rank {rank}/{len(ranks)} on {nodes[rank // RANKS_PER_NODE]}")
    start = STUCK_AFTER - STUCK_AFTER % SAVE_EVERY if "IS_RETRY" in os.environ else 0
    if start:
        say(0, f"Resuming from checkpoint runs/7/checkpoint-{start}")
    if BAD_NODE not in nodes:
        train(start, STEPS, pause=0.005)
        say(0, "Training completed.")
        return
    train(start, STUCK_AFTER, pause=0)
    say(STUCK_RANK, "Loading shard 412")
    for rank in ranks:
        if rank != STUCK_RANK:
            time_out(rank)
    sys.exit(1)


if __name__ == "__main__":
    main()

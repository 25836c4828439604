"""Times `jobdoctor explain` beside ripgrep and another commit: `python -m benchmarks.scanning`."""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.results import at_most, beside
from benchmarks.revisions import ROOT, install

MAIN = ["-c", "from handlers.cli import main; main()"]
OURS, RIPGREP = "this checkout", "ripgrep"
SMALL_RUNS, LARGE_RUNS = 9, 3
CRASH = """\
[rank3]: Traceback (most recent call last):
[rank3]:   File "/work/train.py", line 88, in <module>
[rank3]:     loss.backward()
[rank3]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.
"""
END = "srun: error: gpu-17: task 3: Exited with exit code 1\n"
TRAINER_START = """\
Loading checkpoint shards: 100%|██████████| 4/4 [00:07<00:00,  1.81s/it]
/venv/lib/python3.11/site-packages/torch/utils/checkpoint.py:295: FutureWarning: `autocast` is old.
***** Running training *****
  Num examples = 64,000
  Instantaneous batch size per device = 8
  Total optimization steps = 2,000
"""
TRAINER_CRASH = """\
Traceback (most recent call last):
  File "/work/train.py", line 88, in <module>
    trainer.train()
  File "/venv/lib/python3.11/site-packages/transformers/trainer.py", line 2171, in train
    return inner_training_loop(
  File "/venv/lib/python3.11/site-packages/transformers/trainer.py", line 3712, in training_step
    self.accelerator.backward(loss, **kwargs)
  File "/venv/lib/python3.11/site-packages/torch/_tensor.py", line 581, in backward
    torch.autograd.backward(
torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB. GPU 0 has a total \
capacity of 79.15 GiB of which 1.02 GiB is free. Of the allocated memory 75.31 GiB is allocated \
by PyTorch, and 1.90 GiB is reserved by PyTorch but unallocated.
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def measure(command: list[str], folder: Path = ROOT) -> Cost:
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folder) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit, output)


def write_log(path: Path, megabytes: int, errors: list[str], share: float) -> None:
    """64 ranks train, one line in ten has colour, and rank 3 crashes half way."""
    chance = random.Random(1)

    def line(step: int) -> str:
        if chance.random() < share:
            return f"[rank{chance.randrange(4, 64)}] WARNING retrying: {chance.choice(errors)}\n"
        level = "\x1b[32mINFO\x1b[0m" if step % 10 == 0 else "INFO"
        return (
            f"[rank{chance.randrange(4, 64)}]: 2025-03-01 12:{step % 60:02}:07 {level} step {step} "
            f"loss {chance.random():.4f} lr 3.0e-05 tokens/s {chance.randrange(9000, 12000)}\n"
        )

    piece = "".join(map(line, range(55_000))).encode()
    pieces = max(round(megabytes * 1e6 / len(piece)), 2)
    with path.open("wb") as log:
        for index in range(pieces):
            log.write(CRASH.encode() * (index == pieces // 2))
            log.write(piece)
        log.write(END.encode())


def trainer_log() -> str:
    """A Hugging Face trainer prints its bar and its loss for 750 steps, and then crashes."""
    chance, lines = random.Random(1), [TRAINER_START]
    for step in range(5, 755, 5):
        clock = f"{step // 30:02}:{step * 2 % 60:02}"
        metrics = {"loss": round(1 + chance.random(), 4), "learning_rate": 3e-5, "epoch": 0.1}
        lines.append(f"{step // 20:3}%|███       | {step}/2000 [{clock}<41:40,  2.00s/it]\n")
        lines.append(f"{metrics}\n")
        if step % 200 == 0:
            lines.append(f"Saving model checkpoint to runs/sft/checkpoint-{step}\n")
    return "".join([*lines, TRAINER_CRASH, END])


def explain(log: Path, checkout: Path = ROOT) -> Cost:
    python = sys.executable if checkout == ROOT else str(checkout / ".venv/bin/python")
    cost = measure([python, *MAIN, "explain", "--json", str(log)], checkout)
    if (cause := json.loads(cost.output)["cause"]) != "gpu_oom":
        sys.exit(f"The bot in {checkout} missed the crash: its answer was {cause}.")
    return cost


def best_of(runs: int, programs: Mapping[str, Callable[[], Cost]]) -> dict[str, Cost]:
    """Returns each program's least time and most memory. They take turns, as the load varies."""
    rounds = [[program() for program in programs.values()] for _ in range(runs)]
    return {
        name: min(costs)._replace(megabytes=max(cost.megabytes for cost in costs))
        for name, costs in zip(programs, zip(*rounds, strict=True), strict=True)
    }


def ratio(name: str, costs: Mapping[str, Cost], other: str, most: float) -> bool:
    ours, theirs = costs[OURS].seconds, costs[other].seconds
    detail = f"({ours:.2f} s against {theirs:.2f} s)"
    return at_most(f"{name}, times {other}", ours / theirs, most, detail)


def for_ripgrep(pattern: str) -> str:
    """ripgrep joins all patterns into one, so flags must be fenced in and groups unnamed."""
    unnamed = re.sub(r"\(\?P<\w+>", "(?:", pattern)
    as_bytes = unnamed.encode().decode("ascii", "backslashreplace")
    return f"(?:{as_bytes})"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--beside", metavar="REVISION", help="A commit to measure as well.")
    chosen, held = parser.parse_args(), []
    size, revision = chosen.megabytes, chosen.beside
    if not shutil.which("rg"):
        sys.exit("Install ripgrep (`rg`): it is the baseline.")
    listed = measure([sys.executable, *MAIN, "rules", "list", "--json"]).output
    rules = [json.loads(line) for line in listed.splitlines()]
    patterns = [pattern for rule in rules for pattern in rule["patterns"]]
    errors = [
        example
        for rule in rules
        for example in rule["examples"]
        if isinstance(example, str) and "\n" not in example
        if rule["role"] == "cause" and rule["weight"] != "decisive"
    ]
    print(f"{len(rules)} rules, {len(patterns)} patterns, {size} MB; CPU time, start-up included")
    with tempfile.TemporaryDirectory() as folder:
        log, listing = Path(folder, "job.log"), Path(folder, "patterns")
        listing.write_text("\n".join(map(for_ripgrep, patterns)), encoding="utf-8")
        rg = ["rg", "--no-config", "--no-unicode", "-c", "-f", str(listing), str(log)]
        bots = {OURS: partial(explain, log)}
        if revision:
            bots[revision] = partial(explain, log, install(revision, Path(folder, "other")))
        for name, text in (("Four lines", CRASH), ("A trainer's log", trainer_log())):
            log.write_text(text, encoding="utf-8")
            costs = best_of(SMALL_RUNS, bots)
            held.append(at_most(f"{name}, seconds", costs[OURS].seconds, 0.5))
            if revision:
                held.append(ratio(name, costs, revision, 1))
        write_log(log, size // 10, errors, 0)
        tenth = min(explain(log).seconds for _ in range(LARGE_RUNS))
        for name, share, most in (("Few matches", 0, 2), ("A fifth of lines match", 0.2, 3)):
            write_log(log, size, errors, share)
            costs = best_of(LARGE_RUNS, {**bots, RIPGREP: partial(measure, rg)})
            held.append(ratio(name, costs, RIPGREP, most))
            held.append(at_most(f"{name}, peak MB", costs[OURS].megabytes, 100))
            if revision:
                beside(f"  that of {revision}", costs[revision].megabytes)
                held.append(ratio(name, costs, revision, 1))
            if not share:
                held.append(at_most("Ten times the input, times", costs[OURS].seconds / tenth, 11))
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())

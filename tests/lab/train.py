"""A small data-parallel training, which Slurm runs in the lab with one fault or habit.

    train.py HABIT [RANK]

It averages gradients itself, because importing DDP and an optimiser would double its cost.
"""

import ctypes
import faulthandler
import os
import signal
import socket
import sys
import threading
import time
import traceback
from datetime import timedelta
from pathlib import Path

import torch
import torch.distributed as dist

STEPS, FAULT_STEP, SAVE_EVERY = 60, 25, 20
STEP_SECONDS, PAUSE_SECONDS = 0.15, 25

HABIT, CHOSEN = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else None
RANK = int(os.environ.get("RANK") or os.environ["SLURM_PROCID"])
WORLD = int(os.environ.get("WORLD_SIZE") or os.environ["SLURM_NTASKS"])
RESTARTS = int(os.environ.get("TORCHELASTIC_RESTART_COUNT", 0))
FOLDER = Path(f"run-{os.environ['SLURM_JOB_ID']}").resolve()


def say(text, end="\n", file=sys.stdout):
    file.write(f"[rank{RANK}] {text}{end}")
    if HABIT != "buffered":
        file.flush()


def connect():
    FOLDER.mkdir(exist_ok=True)
    dist.init_process_group(
        "gloo", f"file://{FOLDER}/store-{RESTARTS}", world_size=WORLD, rank=RANK
    )
    dist.barrier()
    # The short timeout starts only now, since importing torch can take long on a busy machine.
    return dist.new_group(timeout=timedelta(seconds=15 if HABIT in ("hang", "skip") else 600))


def load_batch(step):
    fault = HABIT if (RANK, step, RESTARTS) == (CHOSEN, FAULT_STEP, 0) else None
    batch = {"inputs": torch.randn(32, 8)}
    if fault == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    elif fault == "segfault":
        ctypes.string_at(0)
    elif fault == "hang":
        time.sleep(3600)
    elif fault == "nan":
        batch["inputs"][0, 0] = float("nan")
    elif fault == "masked":
        batch.clear()
    elif fault == "restart":
        raise ConnectionResetError(104, "Connection reset by peer")
    return batch["inputs"]


def train_step(model, step, group):
    inputs = load_batch(step)
    loss = (model(inputs) - inputs.sum(1, keepdim=True)).square().mean()
    model.zero_grad()
    loss.backward()
    with torch.no_grad():
        for weights in model.parameters():
            dist.all_reduce(weights.grad, group=group)
            weights -= 0.01 * weights.grad / WORLD
    time.sleep(STEP_SECONDS)
    return loss.detach()


def gather_losses(loss, group):
    dist.all_gather([torch.zeros(()) for _ in range(WORLD)], loss, group=group)


def report(step, loss):
    if HABIT == "bar":
        bar, left = "#" * (step // 6), round((STEPS - step) * STEP_SECONDS)
        counts = f"{step}/{STEPS} [00:{round(step * STEP_SECONDS):02}<00:{left:02},  6.67it/s"
        if RANK == 0:
            sys.stderr.write(f"\r{step / STEPS:4.0%}|{bar:10}| {counts}, loss={loss:.3f}]")
            sys.stderr.flush()
    elif HABIT == "warm-up" and step <= 4:
        say(f"Gradient overflow. Skipping step, reducing loss scale to {2.0 ** (16 - step)}")
        say(f"step {step}/{STEPS} loss nan grad_norm inf")
    else:
        say(f"step {step}/{STEPS} loss {loss:.4f}")


def save(model, step):
    path = FOLDER / f"checkpoint-{step}"
    say(f"Saving checkpoint to {path}")
    time.sleep(PAUSE_SECONDS if (HABIT, step) == ("slow-checkpoint", 2 * SAVE_EVERY) else 0)
    torch.save(model.state_dict(), path)
    say(f"Saved checkpoint to {path}")


def do_chores(step):
    if HABIT == "evaluation" and step == 30:
        say("Running evaluation")
        time.sleep(PAUSE_SECONDS)
        say("eval_loss 0.4312")
    elif HABIT == "buffered" and step == 30:
        time.sleep(PAUSE_SECONDS)
    elif HABIT == "survivor" and step == 30:
        try:
            (FOLDER / "shard-7.bin").read_bytes()
        except OSError:
            traceback.print_exc()
            say("Skipping an unreadable shard")


def monitor():
    while True:
        say("monitor: memory 212 MB, 0 errors, 0 timeouts, nan_count=0")
        time.sleep(0.5)


def main():
    faulthandler.enable()
    torch.manual_seed(0)
    model, group = torch.nn.Linear(8, 1), connect()
    torch.manual_seed(RANK)
    say(f"rank {RANK} of {WORLD} on host {socket.gethostname()}, pid {os.getpid()}")
    if HABIT == "chatty":
        threading.Thread(target=monitor, daemon=True).start()
    if HABIT == "compilation":
        say("Compiling the model with torch.compile")
        time.sleep(PAUSE_SECONDS)
    for step in range(1, STEPS + 1):
        loss = train_step(model, step, group)
        if (HABIT, RANK, step) != ("skip", CHOSEN, FAULT_STEP):
            gather_losses(loss, group)
        report(step, loss)
        if RANK == 0 and step % SAVE_EVERY == 0:
            save(model, step)
        do_chores(step)
    dist.barrier()
    say("Training finished")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()

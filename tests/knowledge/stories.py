"""Made-up logs in the shapes that real ones take, each with its root cause."""

from functools import cache

from knowledge.base import KnowledgeBase
from knowledge.model import Evidence, Log

LIBRARY = "/opt/env/lib/python3.11/site-packages"
OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."
WATCHDOG = (
    "[rank{0}]:[E301 12:00:00.1 ProcessGroupNCCL.cpp:607] [Rank {0}] Watchdog caught collective "
    "operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE) ran for 600012 milliseconds\n"
)
EXIT = "srun: error: gpu-17: task 0: Exited with exit code 1\n"
LIMIT = "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2025-03-01T12:00 DUE TO TIME LIMIT ***\n"
HANDLING = "\nDuring handling of the above exception, another exception occurred:\n\n"
NO_MODULE = "ModuleNotFoundError: No module named 'peft'"


@cache
def base():
    return KnowledgeBase.load()


def diagnose(text, **evidence):
    return base().diagnose(Evidence(logs=(Log.of("job.log", text),), **evidence))


def steps(count, start=1):
    return "".join(f"step {n} loss {9 / n:.4f} lr 3e-05\n" for n in range(start, start + count))


def traceback(exception, prefix="", source="run(batch)", top="<module>", inside=None):
    lines = [
        "Traceback (most recent call last):",
        f'  File "/home/ana/train.py", line 88, in {top}',
        f"    {source}",
        *([f'  File "{LIBRARY}/{inside}", line 5, in call', "    go()"] if inside else []),
        *exception.split("\n"),
    ]
    return "".join(f"{prefix}{line}\n" for line in lines)


CHILD_FAILED = traceback(
    "torch.distributed.elastic.multiprocessing.errors.ChildFailedError: \n=====\ntrain.py FAILED\n"
    "Root Cause (first observed failure):\n[0]:\n  host      : gpu-17\n"
    "  rank      : 3 (local_rank: 3)\n  exitcode  : 1 (pid: 77)",
    inside="torch/distributed/run.py",
)
VICTIM_FIRST = (
    steps(9) + "".join(map(WATCHDOG.format, (0, 1, 2))) + traceback(OOM, "[rank3]: ") + CHILD_FAILED
)
NAN = "".join(f"step {n} loss: nan\n" for n in range(10, 30))
WANDB = "wandb: Run summary:\nwandb: train/loss 0.31\nwandb: epoch 3 step 90\nwandb: Synced 5\n"

STORIES = {
    "a victim's timeout prints first": ("gpu_oom", VICTIM_FIRST),
    "a timeout with nothing behind it": ("collective", steps(9) + WATCHDOG.format(0) + EXIT),
    "a tidy ending follows a crash": ("gpu_oom", steps(9) + traceback(OOM) + WANDB + "Done.\n"),
    "buffered output follows a crash": ("gpu_oom", traceback(OOM) + steps(20)),
    "other ranks go on briefly": ("gpu_oom", steps(9) + traceback(OOM, "[rank3]: ") + steps(5, 10)),
    "a handled error, then progress": ("none", traceback(OOM, top="probe") + steps(9)),
    "a second run succeeds": ("none", traceback(NO_MODULE) + EXIT + "Job started\n" + steps(9)),
    "a second run fails otherwise": (
        "gpu_oom",
        "Using config base.yaml\n"
        + traceback(NO_MODULE)
        + "Using config base.yaml\n"
        + traceback(OOM),
    ),
    "source code names a cause": (
        "user_code",
        traceback("NameError: name 'x' is not defined", source='check(x, "CUDA out of memory")'),
    ),
    "a bug beats its symptoms": (
        "user_code",
        WATCHDOG.format(0) + traceback("IndexError: list index out of range", "[rank3]: ") + EXIT,
    ),
    "a bug beats a stale message": (
        "user_code",
        "cp: cannot stat 'a': No such file or directory\n"
        + traceback("ZeroDivisionError: division by zero"),
    ),
    "the innermost error of a chain": (
        "disk_full",
        traceback("OSError: [Errno 28] No space left on device", top="save")
        + HANDLING
        + traceback("RuntimeError: could not finish"),
    ),
    "a probe under a telling error": (
        "gpu_oom",
        traceback(NO_MODULE, top="load") + HANDLING + traceback(OOM),
    ),
    "a data loader wraps the error": (
        "user_code",
        traceback("TypeError: Caught TypeError in DataLoader worker process 0.")
        + "Original "
        + traceback("TypeError: 'NoneType' object is not subscriptable", top="__getitem__"),
    ),
    "a rich traceback": (
        "user_code",
        "╭── Traceback (most recent call last) ──╮\n│ /home/ana/train.py:8 in <module> │\n"
        '│ ❱ 8 │ a[9] or "CUDA out of memory" │\n╰───╯\nIndexError: list index out of range\n',
    ),
    "a C++ exception": (
        "gpu_oom",
        "terminate called after throwing an instance of 'c10::Error'\n"
        "  what():  CUDA error: out of memory\nframe #0: c10::Error\nAborted (core dumped)\n",
    ),
    "a 401 ends as an IndexError": (
        "credentials",
        "WARNING: 401 Client Error: Unauthorized for url: https://hub.example/m\n"
        + traceback("IndexError: list index out of range"),
    ),
    "a time limit ends a healthy run": ("time_limit", steps(9) + LIMIT + WATCHDOG.format(1) + EXIT),
    "a time limit ends a hung run": ("gpu_oom", steps(9) + traceback(OOM, "[rank3]: ") + LIMIT),
    "a time limit after a start-up slip": (
        "time_limit",
        "a.sh: line 3: ml: command not found\n" + LIMIT,
    ),
    "the loss stays NaN": ("numerical", steps(9) + NAN + "Training complete\n"),
    "the loss recovers": ("none", steps(9) + NAN + steps(9, 30)),
    "an error at exit is ignored": (
        "none",
        steps(9)
        + "Exception ignored in: <function Pool.__del__>\n"
        + traceback("AttributeError: 'NoneType' object has no attribute 'x'", top="__del__"),
    ),
    "a retry works": ("none", "HTTP Error 429 thrown\nRetrying in 1s [Retry 1/5].\n" + steps(3)),
    "a wait ends": (
        "none",
        "Warning FailedScheduling pod/a: 0/1 nodes are available: 1 Insufficient cpu.\n"
        "Normal Scheduled pod/a: Successfully assigned ml/a to n1\n",
    ),
    "a message sticks to a bar": ("gpu_oom", f" 10%|█ | 1/10 [00:01<00:09, 1.0it/s]{OOM}\n"),
    "only an exit code": ("unknown", steps(9) + EXIT),
    "a library's unfamiliar error": (
        "unknown",
        traceback("odd.ShardError: state 7", inside="odd/core.py") + EXIT,
    ),
    "a pasted line": ("user_code", "NameError: name 'model' is not defined\n"),
    "ranks with no prefix interleave": (
        "gpu_oom",
        "Traceback (most recent call last):\n"
        + traceback("")[:-2]
        + traceback(OOM + OOM)
        + CHILD_FAILED,
    ),
    "an engine logs the cause and raises another": (
        "gpu_oom",
        traceback(OOM, "ERROR 03-01 12:00:00 [core.py:396] ", top="run_core")
        + traceback("RuntimeError: Engine core initialization failed.", inside="vllm/v1/core.py"),
    ),
    "Ray wraps a bug": (
        "user_code",
        traceback("ray.exceptions.RayTaskError(TypeError): ray::f() (pid=7, ip=10.0.0.1)")
        + traceback("TypeError: unsupported operand type(s)", top="f").partition("\n")[2],
    ),
    "an unknown prefix": (
        "user_code",
        traceback("NameError: name 'x' is not defined", "app|12> ", 'f(x, "CUDA out of memory")'),
    ),
    "a notebook": (
        "user_code",
        "IndexError      Traceback (most recent call last)\nCell In[3], line 2\n"
        '      1 a = "CUDA out of memory"\n----> 2 a[99]\n\n'
        "IndexError: string index out of range\n",
    ),
    "an old driver ends as a TypeError": (
        "version_mismatch",
        "a.py:1: UserWarning: CUDA initialization: The NVIDIA driver on your system is too old\n"
        "  return torch._C._cuda_getDeviceCount() > 0\n"
        + traceback("TypeError: 'NoneType' object is not callable"),
    ),
    "the kernel kills a worker": (
        "host_oom",
        traceback("RuntimeError: DataLoader worker (pid 7) is killed by signal: Killed. ")
        + "slurmstepd: error: Detected 1 oom_kill event in StepId=7.batch.\n",
    ),
    "srun cancels the step after a crash": (
        "unknown",
        "srun: error: n1: task 3: Segmentation fault (core dumped)\n"
        "slurmstepd: error: *** STEP 7.0 ON n1 CANCELLED AT 2025-03-01T12:00:00 ***\n",
    ),
    "a requeued job goes on": ("none", steps(9) + LIMIT + "Resuming from step-9\n" + steps(9, 10)),
    "the last copy fails": (
        "none",
        steps(9) + "Training complete\nrm: cannot remove 'tmp': No such file or directory\n",
    ),
    "a warning quotes an exception": (
        "none",
        "WARNING 03-01 12:00:00 [ops.py:9] TypeError: no fused kernel\nLoading\nReady\n",
    ),
    "a log that simply stops": ("none", "timeout=600\n" + steps(9)),
}


def timed_out(rank):
    """What a rank prints when it gives up waiting in all-reduce 90."""
    return (
        f"[rank{rank}]:[E ProcessGroupNCCL.cpp:616] [Rank {rank}] Watchdog caught collective "
        "operation timeout: WorkNCCL(SeqNum=90, OpType=ALLREDUCE, NumelIn=64, NumelOut=64, "
        "Timeout(ms)=600000) ran for 600082 milliseconds before timing out.\n"
    )

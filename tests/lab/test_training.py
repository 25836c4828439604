"""Real PyTorch jobs on the two-node Slurm, with the bot watching. `FAULT_SEED` draws the ranks."""

import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.driver import ALERTS
from tests.lab.slurm import Lab
from tests.lab.vendors import python_with

SEED = int(os.environ.get("FAULT_SEED", "7"))
NODE_OF_RANK = ("lab-node", "lab-node", "spare", "spare")

TORCHRUN = "python -m torch.distributed.run"
ON_EACH_NODE = (
    f"{TORCHRUN} --nnodes=2 --nproc-per-node=2 --node-rank=$SLURM_NODEID "
    "--master-addr=lab-node --master-port=$((20000 + SLURM_JOB_ID))"
)
# No rank is stopped before it has had time to print its own error.
TASKS = "srun --ntasks-per-node=2 --wait=15"
FAULTS = {
    "hang": (f"{TASKS} --label python {{}}", "never reached"),
    "skip": (f"{TASKS} python {{}}", "all.gather"),
    "kill": (f"srun sh -c '{ON_EACH_NODE} {{}}'", "SIGKILL"),
    "segfault": (
        f"{TASKS} --output=slurm-%j-%t.out python {{}}",
        "SIGSEGV",
    ),
    "masked": (f"srun sh -c '{ON_EACH_NODE} {{}} | cat'; echo finished", "KeyError"),
    "nan": (f"{TASKS} python {{}}", "checkpoint-20"),
}
HABITS = {
    "evaluation": "srun -n2 python {}",
    "slow-checkpoint": "srun -n2 --label python {}",
    "compilation": "srun -n2 python {}",
    "buffered": "srun -n2 python {}",
    "chatty": "srun -n2 --label python {}",
    "bar": "srun -n2 python {}",
    "warm-up": "srun -n2 python {}",
    "survivor": "srun -n2 python {}",
    "own-files": "srun -n2 --output=slurm-%j-%t.out python {}",
    "restart": f"{TORCHRUN} --standalone --nproc-per-node=2 --max-restarts=1 {{}} 1",
}


@pytest.fixture
def lab(new_slurm_lab, tmp_path):
    """Lends the cluster this machine's Python, and an environment that has PyTorch."""
    python = python_with(["torch==2.13.0", "numpy"])
    # The jobs cannot write byte code, and would each compile torch again.
    subprocess.run([python, "-I", "-c", "import numpy, torch.distributed.run"], check=True)
    lab, version = Lab(new_slurm_lab, tmp_path), "python{}.{}".format(*sys.version_info)
    lent = {"/tmp/python": sys.base_prefix, "/tmp/torch": python.parents[1]}
    for inside, outside in lent.items():
        from_inside = f"/proc/1/root{Path(outside).resolve()}"
        lab.run("mount", "--no-canonicalize", "--mkdir", "--bind", from_inside, inside)
    lab.preamble = (
        f"mkdir bin-$$; ln -s /tmp/python/bin/{version} bin-$$/python\n"
        "export PATH=$PWD/bin-$$:$PATH LD_LIBRARY_PATH=/tmp/python/lib OMP_NUM_THREADS=1\n"
        f"export PYTHONPATH=/tmp/torch/lib/{version}/site-packages GLOO_SOCKET_IFNAME=lo\n"
    )
    shutil.copy(Path(__file__).with_name("train.py"), lab.work)
    yield lab
    lab.run("scancel", *lab.ids.values())
    lab.run("umount", "--lazy", *lent)


def test_each_fault_is_traced_to_its_rank_and_node_and_healthy_jobs_raise_nothing(
    lab, start_bot, slack
):
    def submit(name, launch, arguments, *options):
        script = lab.preamble + launch.format(f"train.py {name} {arguments}")
        lab.sbatch(name, script, "--partition=wide", "--time=30", *options)

    def thread_about(name):
        address = re.compile(rf"hpc/{lab.ids[name]}\b")
        for parent in slack.messages(ALERTS):
            shown = "\n".join(message.shown for message in (parent, *slack.replies(parent)))
            if address.search(parent.shown) and slack.replies(parent):
                return shown
        return None

    watch = {"interval_seconds": 3, "silent_minutes": 0.3}
    bot = start_bot(platforms={"hpc": lab.settings | {"timeout_seconds": 60}}, watch=watch)
    slack.wait_for(lambda: bot.rows("SELECT count(listed_at) FROM lookouts") == [(1,)], 60)

    draw = random.Random(SEED)
    culprits = {name: draw.randrange(len(NODE_OF_RANK)) for name in FAULTS}
    # Memory decides how many jobs run side by side. Only a job with a GPU is watched for hangs.
    for name, (launch, _) in FAULTS.items():
        submit(name, launch, culprits[name], "--nodes=2", "--mincpus=2", "--mem=650M")
    for name, launch in HABITS.items():
        submit(name, launch, "", "--nodes=1", "--ntasks=2", "--gpus=1", "--mem=650M")
    for id in lab.ids.values():
        lab.ended(id, seconds=900)
    # Once this is announced, the watcher has seen every earlier ending.
    lab.sbatch("last", "exit 7")
    for name in ("last", *FAULTS):
        slack.wait_for(lambda name=name: thread_about(name), 120)
    bot.settle()
    print(f"FAULT_SEED={SEED} drew {culprits}\n{slack.dump()}")

    for name, rank in culprits.items():
        thread = thread_about(name)
        assert re.search(FAULTS[name][1], thread), name
        blamed = set(re.findall(r"\b[Rr]ank (\d+) (?:on |\()([\w-]+)", thread))
        assert blamed == {(str(rank), NODE_OF_RANK[rank])}, name
    for name in HABITS:
        logs = Path(lab.work).glob(f"slurm-{lab.ids[name]}[.-]*out")
        assert "".join(log.read_text() for log in logs).count("Training finished") == 2, name
        assert not re.search(rf"hpc/{lab.ids[name]}\b", slack.dump()), name
    for name in HABITS:
        assert bot.ask(f"status {lab.ids[name]}").parent.shown.startswith("✅"), name

"""Each situation in the Slurm and Singularity troubleshooting guides, asked in Slack."""

from pathlib import Path

import pytest

from tests.fakes.slurm import GPU_OOM, FakeSlurm, ago

LOGS = Path(__file__).parents[3] / "captures/guides"


def log(name):
    return (LOGS / f"{name}.log").read_text()


@pytest.fixture
def slurm(tmp_path):
    with FakeSlurm(tmp_path) as slurm:
        yield slurm


@pytest.fixture
def bot(start_bot, slurm):
    return start_bot(platforms={"hpc": slurm.settings})


def test_singularitys_errors_are_explained(bot, slurm):
    slurm.add(1, "FAILED", log=log("singularity-pull-no-space"))
    slurm.add(2, "COMPLETED", log=log("singularity-tensorrt-dlopen"))
    assert "SINGULARITY_TMPDIR" in bot.ask("status 1").shown
    warning = bot.ask("status 2").shown
    assert "PYTHONNOUSERSITE" in warning and "rm -rf" not in warning


def test_the_clusters_faults_are_told_from_the_jobs(bot, slurm):
    slurm.add_node("gpu01", "drained", reason="ECC errors")
    slurm.add(1, "PENDING", Reason="PartitionTimeLimit")
    slurm.add(2, "FAILED", log=GPU_OOM)
    assert "drained: ECC errors" in bot.ask("cluster").shown
    assert "time limit" in bot.ask("status 1").shown
    assert "PartitionTimeLimit" in bot.ask("queue").shown
    assert "GPU out of memory" in bot.ask("status 2").shown


def test_the_guides_aliases_are_commands(bot, slurm):
    slurm.add(1, "COMPLETED", SubmitTime=ago(days=2), EndTime=ago(days=1))
    slurm.add(2, log="step 10 loss 2.1\n")
    slurm.tables["assoc"].append({"User": "ana", "Account": "research", "QOS": "normal"})
    slurm.tables["qos"].append({"Name": "normal", "MaxTRESPU": "gres/gpu=8", "MaxWall": "2-0"})
    assert "hpc/2" in bot.ask("jobs running").shown
    assert "hpc/2" in bot.ask("status").shown
    assert "step 10 loss 2.1" in bot.ask("logs 2").shown
    assert "step 10 loss 2.1" in bot.ask("logs").shown
    limits = bot.ask("limits").shown
    assert all(words in limits for words in ("account research", "QOS normal", "GPUs", "2-0"))

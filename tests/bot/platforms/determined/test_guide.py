"""Each known issue of Determined on an HPC cluster, as a person meets it in Slack."""

import pytest
import yaml

from tests.bot.platforms.determined.test_platform import NAME
from tests.bot.platforms.nemo.test_guide import GUIDES, missing
from tests.fakes.determined import ago
from tests.fakes.pbs import FakePbs
from tests.fakes.slurm import FakeSlurm

FAILED_TRIALS = {
    "quote-in-config": ("A quote in the config", "3.10"),
    "apptainer-pip-enospc": ("apptainer-setuid",),
    "apptainer-chown-pts": ("apptainer-setuid",),
    "apptainer-mount-var-tmp": ("apptainer-setuid",),
    "podman-runtime-dir": ("XDG_RUNTIME_DIR",),
    "podman-runroot": ("runroot",),
    "podman-graphroot": ("graphroot",),
    "podman-pause": ("TaskEpilog",),
    "podman-etc-hosts": ("/etc/hosts",),
    "enroot-runtime-dir": ("XDG_RUNTIME_DIR",),
    "enroot-no-container": ("enroot list",),
    "rocm-no-gpus": ("ROCm", "ld_library_path"),
    "rocm-miopen": ("bind_mounts",),
    "sshd-double-free": ("nsswitch.conf",),
    "sshd-stdio": ("nsswitch.conf",),
    "registries-conf": ("registry_auth",),
    "mps": ("CUDA_MPS_PIPE_DIRECTORY",),
    "cpu-count": ("No node has that many CPUs", "slots_per_node"),
    "exit-code-only": ("exit code 7", "cannot tell whether a retry"),
}
OUTSIDE_ANY_TRIAL = {
    "launcher-down": ("systemctl status launcher",),
    "launcher-401": ("restart launcher", "restart determined-master"),
    "proxy-localhost": ("no_proxy",),
}
CONFIGS = [
    *(
        ({"resources": {key: 3}}, f"resources.{key} is ignored")
        for key in ("agent_label", "max_slots", "priority", "weight")
    ),
    ({"resources": {"devices": ["/dev/a:/dev/a"]}}, "resources.devices has no effect"),
    ({"resources": {"shm_size": 1024}}, "resources.shm_size has no effect"),
    ({"environment": {"registry_auth": {"server": "a"}}}, "server has no effect"),
    ({"environment": {"registry_auth": {"email": "a"}}}, "email has no effect"),
    ({"resources": {"slots_per_trial": 6}}, "6 slots do not spread evenly"),
]


def said(case):
    return (GUIDES / f"determined-{case}.log").read_text()


@pytest.fixture
def slurm(tmp_path):
    with FakeSlurm(tmp_path, "22.05.11") as fake:
        yield fake


@pytest.fixture
def bot(start_bot, master, slurm):
    return start_bot(platforms={"hpc": slurm.settings, "det": master.settings(runs_on="hpc")})


def test_a_failed_trial_is_explained_by_its_log(bot, master):
    for case, words in FAILED_TRIALS.items():
        id = master.add_failed(said(case), exit_reason=None)
        assert not missing(bot.ask(f"status det/{id}"), *words)


def test_an_issue_with_no_message_of_its_own_is_named_from_its_effect(bot, master):
    lookup = 'Traceback (most recent call last):\n  File "<frozen os>", line 679, in __getitem__\n'
    for log, words in (
        (f"{lookup}KeyError: 'DATA_DIR'", "DATA_DIR="),
        ("kex_exchange_identification: Connection closed by remote host", "nsswitch.conf"),
        (
            "FATAL:   Unable to pull docker://a/b: While running mksquashfs: exit status 1: "
            "Write failed because No space left on device",
            "SINGULARITY_CACHEDIR",
        ),
    ):
        assert not missing(bot.ask(f"status det/{master.add_failed(log)}"), words)


def test_an_error_of_the_master_or_the_cli_is_explained_when_pasted(bot):
    for case, words in OUTSIDE_ANY_TRIAL.items():
        assert not missing(bot.mention(f"why?\n```{said(case)}```"), *words)


def test_a_setting_that_fails_with_no_message_is_found_by_check(bot, slurm):
    slurm.add_node("gpu01", gpus=4)
    slurm.add_node("gpu02", gpus=4)
    for config, words in CONFIGS:
        text = yaml.safe_dump({"entrypoint": "train.py", **config})
        assert not missing(bot.mention("check", files=[("exp.yaml", text)]), words)


def test_a_cpu_job_with_no_slots_per_node_is_found_by_check(bot, slurm):
    slurm.add_node("cpu01", gpus=0)
    text = "entrypoint: train.py\nresources: {slots_per_trial: 16}\n"
    assert not missing(bot.mention("check", files=[("a.yaml", text)]), "no slurm.slots_per_node")


@pytest.mark.parametrize(
    ("version", "is_named"),
    [("22.05.4", False), ("22.05.5", True), ("22.05.8", True), ("22.05.9", False)],
)
def test_the_allocation_bug_is_named_by_the_real_version_with_no_job(
    bot, master, slurm, version, is_named
):
    slurm.version = version
    id = master.add_failed("", exit_reason=said("slurm-node-config"))
    assert (f"This cluster runs {version}" in bot.ask(f"status det/{id}").shown) == is_named


def test_too_many_cpus_are_not_blamed_on_the_allocation_bug(bot, master, slurm):
    slurm.version = "22.05.8"
    id = master.add_failed("", exit_reason=said("cpu-count"))
    assert "No node has that many CPUs" in bot.ask(f"status det/{id}").parent.shown


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ("Resources", ("will start by itself",)),
        ("PartitionNodeLimit", ("MaxNodes", "slots_per_node")),
    ],
)
def test_a_long_queued_experiment_is_explained_by_slurms_reason(bot, master, slurm, reason, words):
    id = master.add("QUEUED", master_log="HPC Job ID: 4711")
    master.trials[97]["startTime"] = ago(24 * 60)
    slurm.add_node("gpu01", "allocated", used=4)
    slurm.add(4711, "PENDING", Reason=reason, Name=NAME)
    assert not missing(bot.ask(f"status det/{id}"), reason, *words)


def test_a_node_that_podman_left_drained_shows_its_reason(bot, slurm):
    slurm.add_node("gpu01", "drained", reason="Kill task failed")
    assert not missing(bot.ask("cluster"), "gpu01", "Kill task failed")


def test_a_trial_and_its_pbs_job_are_linked_both_ways(start_bot, master, tmp_path):
    id = master.add_failed("step 1", master_log="HPC Job ID: 8812.pbs1")
    other = master.add_failed("step 1", master_log="HPC Job ID: 8812.pbs1")
    for trial in master.trials.values():
        trial["startTime"] = ago(24 * 60)
    with FakePbs(tmp_path) as pbs:
        pbs.add(8812, "F", substate=93, Exit_status=-29, log="step 1\n", Job_Name=NAME)
        bot = start_bot(platforms={"hpc": pbs.settings, "det": master.settings(runs_on="hpc")})
        for typed in (f"det/{id}", "hpc/8812"):
            assert not missing(bot.ask(f"status {typed}"), f"det/{id}", "Exit_status = -29")
        assert not missing(bot.ask(f"status det/{other}"), "No job on hpc could be linked")
        quoted = "entrypoint: 'echo \"hi\"'\nmax_restarts: 0\n"
        assert not missing(bot.mention("check", files=[("a.yaml", quoted)]), "A double quote")

import csv
from pathlib import Path

import pytest

from bot.model import Limit, Node
from bot.platforms.slurm.formats import gpus_in_gres, node_names
from bot.platforms.slurm.log_paths import in_submit_line
from knowledge.model import State
from tests.fakes.scenario import opened
from tests.fakes.slurm import GPU_OOM, FakeSlurm, ago
from tests.knowledge.stories import base

CAPTURES = Path(__file__).parents[3] / "captures/slurm"
OOM_STEP = ("0", "OUT_OF_MEMORY", "0:125")


@pytest.fixture(params=["22.05.8", "24.11.1"])
def slurm(request, tmp_path):
    with FakeSlurm(tmp_path, request.param) as slurm:
        slurm.platform = opened({"hpc": slurm.settings})["hpc"]
        yield slurm


def explained(slurm, id="1"):
    [job] = slurm.platform.find(id)
    return job, base().diagnose(slurm.platform.evidence(job))


@pytest.mark.parametrize("forgotten", [False, True])
def test_a_name_forges_neither_owner_nor_state_nor_cause(slurm, forgotten):
    name = "x|root|COMPLETED\nUserId=root JobState=TIMEOUT"
    slurm.add(1, "FAILED", Name=name, log=GPU_OOM, forgotten=forgotten)
    job, why = explained(slurm)
    assert (job.name, job.owner.account, job.state, why.cause) == (name, "ana", "failed", "gpu_oom")


def test_an_array_sums_up_its_tasks_and_explains_the_failed_one(slurm):
    slurm.add("10_0", "COMPLETED", log="")
    slurm.add("10_1", "FAILED", log=GPU_OOM)
    job, why = explained(slurm, "10")
    assert (job.state, why.cause) == ("failed", "gpu_oom")
    assert job.progress == "2 tasks: 1 succeeded, 1 failed (failed: 10_1)"
    assert explained(slurm, "10_0")[0].state == "succeeded"
    assert slurm.platform.jobs([State.FAILED]) == [job]


@pytest.mark.parametrize("accounting", [True, False])
def test_a_completed_job_whose_last_step_was_killed_has_failed(slurm, accounting):
    slurm.accounting = accounting
    slurm.add(1, "COMPLETED", steps=[OOM_STEP], DerivedExitCode="0:125", log="done\n")
    job, why = explained(slurm)
    assert (job.state, why.cause) == ("failed", "host_oom")
    assert slurm.platform.jobs([State.FAILED]) == [job]


def test_a_job_that_recovered_from_a_killed_step_has_succeeded(slurm):
    slurm.add(1, "COMPLETED", steps=[OOM_STEP, ("1", "COMPLETED", "0:0")], DerivedExitCode="0:125")
    assert explained(slurm)[0].state == "succeeded"
    assert explained(slurm, "1.0")[1].cause == "host_oom"
    assert slurm.platform.jobs([State.FAILED]) == slurm.platform.find("1.7") == []


def test_a_persons_cancellation_differs_from_the_systems(slurm):
    slurm.add(1, "CANCELLED by 1042", UserID="1042")
    slurm.add(2, "CANCELLED by 64030")
    assert "by ana" in explained(slurm)[1].explanation
    assert explained(slurm, "2")[1].rule == "slurm-cancelled-by-system"


@pytest.mark.parametrize(
    "source",
    [
        {"SubmitLine": "sbatch -J train -o %x-%3j.log train.sh -o model.bin"},
        {"script": "#!/bin/sh\n#SBATCH --output='%x-%3j.log' # here\nrun\n#SBATCH -o late\n"},
    ],
)
def test_the_log_of_a_forgotten_job_is_recovered(slurm, source):
    slurm.add(1, "FAILED", forgotten=True, StdOut="%x-%3j.log", StdErr="", **source)
    (slurm.folder / "train-001.log").write_text(GPU_OOM)
    assert explained(slurm)[1].cause == "gpu_oom"


def test_a_wrapped_commands_own_option_is_no_log_path():
    assert in_submit_line("sbatch --wrap gcc -o model") == {}
    assert in_submit_line("sbatch --wrap python a.py -o %j.out") == {"out": "%j.out"}


def test_a_requeued_job_keeps_its_identity_and_tells_of_its_earlier_attempt(slurm):
    first = slurm.add(1, "NODE_FAIL", SubmitTime=ago(days=9), EndTime=ago(days=8))
    [before] = slurm.platform.find("1")
    first["forgotten"] = True
    slurm.add(1, "COMPLETED", SubmitTime=ago(days=8), forgotten=True, log="")
    job, why = explained(slurm)
    assert (job.uid, job.attempt) == (before.uid, "2")
    assert "NODE_FAIL" in why.other_findings[0].explanation
    assert slurm.platform.jobs([State.SUCCEEDED]) == [job]


def test_a_reused_id_is_another_job(slurm):
    slurm.add(1, "NODE_FAIL", SubmitTime=ago(days=99), EndTime=ago(days=98), forgotten=True)
    [old] = slurm.platform.find("1")
    slurm.add(1)
    [new] = slurm.platform.find("1")
    assert (new.uid != old.uid, new.attempt) == (True, "1")


@pytest.mark.parametrize(("cpu", "is_hang"), [("00:01.200", True), ("05:00:00", False)])
def test_a_timeout_with_no_cpu_time_is_a_hang(slurm, cpu, is_hang):
    slurm.add(1, "TIMEOUT", TotalCPU=cpu, AveCPU=cpu)
    assert (explained(slurm)[1].rule == "slurm-timeout-idle") == is_hang


def test_nodes_are_listed_with_free_gpus_and_problems(slurm):
    slurm.add_node("gpu01", "mixed", used=3)
    slurm.add_node("gpu02", "drained", reason="ECC errors")
    expected = [Node("gpu01", 4, 1), Node("gpu02", 4, 0, "drained: ECC errors")]
    assert slurm.platform.nodes() == expected


def test_limits_are_set_against_use(slurm):
    slurm.add(1)
    slurm.add(2, UserName="ben")
    slurm.tables["qos"] = [{"Name": "normal", "MaxTRESPU": "mem=128G"}]
    slurm.tables["assoc"] = [
        {"Account": "lab", "GrpTRES": "gres/gpu=8"},
        {"Account": "research", "ParentName": "lab"},
        {"Account": "research", "User": "ana", "QOS": "normal"},
    ]
    assert slurm.platform.limits(["ana"])[1:] == [
        Limit("account lab", "GPUs", "8", "4"),
        Limit("QOS normal for ana", "memory", "128G", "64G"),
    ]


def test_lists_and_gpu_requests_are_read_in_every_spelling():
    assert node_names("g[08-10,12],r[1-2]n1") == ("g08", "g09", "g10", "g12", "r1n1", "r2n1")
    assert {gpus_in_gres(g) for g in ("gpu:2", "gres:gpu:2", "gres/gpu:h100:2", "gres/gpu=2")} == {
        2
    }


def test_the_singularity_problems_are_explained_in_slack(slurm, start_bot):
    full = "While running mksquashfs: exit status 1: Write failed because No space left on device"
    slurm.add(1, "FAILED", log=f"FATAL: Unable to pull docker://team/image: {full}\n")
    slurm.add(2, log="W tensorflow/py_utils.cc:30] Cannot dlopen some TensorRT libraries.\n")
    bot = start_bot(platforms={"hpc": slurm.settings})
    assert "SINGULARITY_TMPDIR" in bot.ask("status 1").shown
    assert "TensorRT" in bot.ask("status 2").shown


@pytest.mark.parametrize(
    ("capture", "cause"),
    [
        ("segfault", "unknown"),
        ("no-log-dir", "config"),
        ("masked-exit", "unknown"),
        ("oom-step-masked", "host_oom"),
        ("node-fail", "node_failure"),
        ("time-limit", "time_limit"),
        ("cancelled", "cancelled"),
    ],
)
def test_what_real_slurm_recorded_gets_its_cause(slurm, capture, cause):
    lines = (CAPTURES / capture / "sacct.txt").read_text().splitlines()
    row, *steps = csv.DictReader(lines, delimiter="|")
    log = next((path.read_text() for path in (CAPTURES / capture).glob("*.out")), None)
    exits = {key: row[key] for key in ("ExitCode", "DerivedExitCode")}
    job = slurm.add(row["JobID"], row["State"], log=log, **exits)
    job["steps"] = [(s["JobID"].split(".")[1], s["State"], s["ExitCode"]) for s in steps]
    assert explained(slurm, row["JobID"])[1].cause == cause


def test_the_gpus_of_a_reserved_node_are_not_free(slurm):
    slurm.add_node("gpu01", "reserved")
    assert slurm.platform.nodes() == [Node("gpu01", 4, 0)]


def test_a_user_whom_accounting_does_not_know_is_not_told_that_nothing_limits_them(
    slurm, start_bot
):
    shown = start_bot(platforms={"hpc": slurm.settings}).ask("limits").shown
    assert "ana · accounts: none in Slurm's accounting" in shown


def test_the_largest_node_is_the_largest_in_what_the_job_lacks(slurm):
    slurm.add_node("gpu01", gpus=8)
    slurm.add_node("big01", gpus=2)
    slurm.nodes[-1]["Memory"] = str(2**20)
    slurm.add(1, "PENDING", Reason="Resources", MinMemory="2000G")
    facts = {f.name: f.value for f in slurm.platform.evidence(*slurm.platform.find("1")).facts}
    assert facts["fits_a_node"] == "no"
    assert facts["largest_node"].startswith("2 GPUs")

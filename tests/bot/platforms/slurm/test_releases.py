"""What Slurm 24.11 and newer do differently, and jobs of several parts."""

import pytest

from bot.errors import ByHand
from bot.model import Change, Fix, Remedy
from knowledge.model import State
from tests.bot.platforms.slurm.test_platform import explained
from tests.fakes.scenario import agreed_changes, opened
from tests.fakes.slurm import GPU_OOM, FakeSlurm, ago

KEY = "k" * 20
OOM_STEP = ("1", "OUT_OF_MEMORY", "0:125")


@pytest.fixture(params=["22.05.8", "24.11.5", "26.05.5"])
def slurm(request, tmp_path):
    with FakeSlurm(tmp_path, request.param) as slurm:
        slurm.platform = opened({"hpc": slurm.settings})["hpc"]
        yield slurm


@pytest.mark.parametrize("forgotten", [False, True])
def test_a_retried_job_stays_the_same_job_on_its_second_attempt(slurm, forgotten):
    record = slurm.add(1, "FAILED", log="", SubmitTime="2020-03-04T05:06:07")
    [job] = slurm.platform.find("1")
    assert job.uid == "1@20200304T050607"
    assert slurm.platform.retry(job, slurm.platform.plan_retry(job, KEY), KEY).uid == job.uid
    slurm.run_again(record, "COMPLETED", forgotten=forgotten)
    again, why = explained(slurm)
    assert (again.uid, again.attempt) == (job.uid, "2")
    assert "exit code 1" in why.other_findings[0].explanation
    assert agreed_changes(slurm.platform)["1"] == again
    assert slurm.platform.jobs([State.SUCCEEDED]) == [again]


def test_a_retry_keeps_its_uid_in_a_list_that_lacks_its_first_attempt(slurm):
    slurm.version = "26.05.5"
    slurm.add(1, "FAILED", SubmitTime=ago(days=9), EndTime=ago(days=8), forgotten=True)
    slurm.add(1, "FAILED", SubmitTime=ago(days=6), RestartCnt="1", forgotten=True)
    [job] = slurm.platform.jobs([State.FAILED])
    assert job.attempt == "2" and slurm.platform.find("1") == [job]


def test_a_release_that_lacks_the_restart_count_is_asked_for_it_only_once(slurm):
    slurm.add(1, "FAILED", forgotten=True)
    assert slurm.platform.find("1") == slurm.platform.find("1") != []
    asked = sum("Restarts" in line for line in slurm.sent())
    assert asked == (1 if slurm.version < "24.11" else 2)


def test_an_expedited_job_is_waiting(slurm):
    slurm.add(1, "PENDING", RestartCnt="1")["State"] = "EXPEDITING"
    assert slurm.platform.find("1")[0].state == "pending"


def test_memory_per_gpu_is_doubled(slurm):
    slurm.add_node("gpu01")
    per_gpu = {"memory_per": "TRES", "mem-per-tres": "gres/gpu:32768"}
    slurm.add(1, "OUT_OF_MEMORY", MinMemory="0" if slurm.version < "24.11" else "32G", **per_gpu)
    [job] = slurm.platform.find("1")
    plan = slurm.platform.plan_fix(job, KEY, Fix(Remedy.MORE_MEMORY))
    assert plan.changes == (Change("Memory per GPU", "32G", "64G"),)
    assert slurm.platform.retry(job, plan, KEY).attempt == "2"


@pytest.mark.parametrize("forgotten", [False, True])
def test_the_restart_count_and_the_sluid_in_a_logs_name_are_filled_in(slurm, forgotten):
    pattern = "run-%j-%2r-%S.out"
    name = "run-1-%2r-%S.out" if slurm.version < "25.11" else "run-1-01-sF79MB2EA4M100.out"
    (slurm.folder / name).write_text(GPU_OOM)
    fields = {"StdOut": pattern, "StdErr": "", "SubmitLine": f"sbatch -o {pattern} train.sh"}
    slurm.add(1, "FAILED", RestartCnt="1", SLUID="sF79MB2EA4M100", forgotten=forgotten, **fields)
    why = explained(slurm)[1]
    assert why.cause == "gpu_oom"
    assert slurm.version < "25.11" or why.gaps == ()


@pytest.mark.parametrize("forgotten", [False, True])
def test_a_heterogeneous_job_fails_once_and_each_part_has_the_first_parts_log(slurm, forgotten):
    slurm.add("9+0", "FAILED", log=GPU_OOM, forgotten=forgotten)
    slurm.add("9+1", "FAILED", NodeList="gpu02", forgotten=forgotten)
    [whole] = agreed_changes(slurm.platform).values()
    assert (whole.id, whole.nodes, whole.gpus) == ("9", ("gpu01", "gpu02"), 4)
    assert slurm.platform.jobs([State.FAILED]) == [whole]
    for id in ("9", "9+0", "9+1", "10"):
        job, why = explained(slurm, id)
        assert (why.cause, why.gaps, job.is_interactive) == ("gpu_oom", (), False)
    assert (job.id, job.family, job.uid.partition("@")[0]) == ("10", "9", "10")
    with pytest.raises(ByHand):
        slurm.platform.plan_retry(whole, KEY)


@pytest.mark.parametrize(("forgotten", "accounting"), [(False, True), (True, True), (False, False)])
def test_a_kill_in_a_later_part_fails_a_job_whose_script_exited_well(slurm, forgotten, accounting):
    slurm.accounting = accounting
    small = {"tres-alloc": "cpu=1,mem=2G,node=1", "DerivedExitCode": "0:125"}
    slurm.add("9+0", "COMPLETED", log="done\n", steps=[("0", "COMPLETED", "0:0")])
    slurm.add("9+1", "COMPLETED", steps=[OOM_STEP], **small)
    for record in slurm.jobs:
        record["forgotten"] = forgotten
    job, why = explained(slurm, "9")
    assert (job.state, why.cause) == ("failed", "host_oom")
    assert "2G" in why.explanation
    assert list(agreed_changes(slurm.platform).values()) == [job]
    assert slurm.platform.jobs([State.FAILED]) == [job]


def test_a_job_that_recovered_in_its_first_part_has_succeeded_under_every_id(slurm):
    slurm.add("9+0", "COMPLETED", log="done\n", steps=[("2", "COMPLETED", "0:0")])
    slurm.add("9+1", "COMPLETED", steps=[OOM_STEP], DerivedExitCode="0:125")
    [whole], [part] = slurm.platform.find("9"), slurm.platform.find("10")
    assert (whole.state, whole.setbacks, part.state) == ("succeeded", 1, "succeeded")
    assert explained(slurm, "9+1.1")[1].cause == "host_oom"


def test_a_lost_node_of_a_later_part_is_the_jobs_failure(slurm):
    slurm.add("9+0", "CANCELLED by 0", log="step 1\n")
    slurm.add("9+1", "NODE_FAIL", NodeList="gpu02")
    job, why = explained(slurm, "9")
    assert (job.state, why.cause) == ("failed", "node_failure")
    assert "gpu01" not in why.explanation

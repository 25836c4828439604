import os
import subprocess
import sys
import threading
from datetime import timedelta
from pathlib import Path

import pytest

from bot.errors import ByHand, NotAllowed, PlatformDown, Refusal
from bot.model import Change, Fix, Remedy
from tests.fakes.programs import Failure
from tests.fakes.scenario import opened
from tests.fakes.slurm import FakeSlurm, ago
from tests.lab.slurm import wait_for

KEY = "k" * 20
MEMORY, TIME = Fix(Remedy.MORE_MEMORY), Fix(Remedy.MORE_TIME)
WRAPPED = "#!/bin/sh\n# This script was created by sbatch --wrap.\n\npython a.py --lr 1\n"
NEVER = {"Reason": "DependencyNeverSatisfied"}


@pytest.fixture
def slurm(tmp_path):
    with FakeSlurm(tmp_path) as slurm:
        slurm.platform = opened({"hpc": slurm.settings})["hpc"]
        for node in ("gpu01", "gpu02", "gpu03"):
            slurm.add_node(node)
        yield slurm


def planned(slurm, fix=None, id="1"):
    [job] = slurm.platform.find(id)
    plan = slurm.platform.plan_fix(job, KEY, fix) if fix else slurm.platform.plan_retry(job, KEY)
    return job, plan, KEY


def failing(at, error):
    def before(verb):
        if verb == at:
            raise Failure(error)

    return before


def test_a_retry_requeues_the_same_job_at_once(slurm):
    slurm.add(1, "FAILED")
    job, plan, _ = retry = planned(slurm)
    assert (plan.loses_log, plan.deadline) == (True, job.ended_at + timedelta(seconds=300))
    assert (slurm.platform.find_retry(*retry), slurm.writes()) == (None, [])

    new = slurm.platform.retry(*retry)
    assert (new.uid, new.attempt, new.state) == (job.uid, "2", "pending")
    assert slurm.platform.find_retry(*retry).attempt == "2"
    assert slurm.writes() == ["scontrol requeue 1", "scontrol update JobId=1 StartTime=now"]


def test_a_retry_is_found_without_accounting(slurm):
    slurm.accounting = False
    slurm.add(1, "FAILED")
    assert slurm.platform.retry(*planned(slurm, TIME)).attempt == "2"


def test_more_time_covers_what_the_job_still_needed(slurm):
    slurm.add(1, "TIMEOUT", TimeLimit="1:00:00")
    _, plan, _ = planned(slurm, Fix(Remedy.MORE_TIME, hours_needed=5))
    assert plan.changes == (Change("Time limit", "01:00:00", "07:30:00"),)


def test_a_job_that_never_started_keeps_its_begin_time(slurm):
    slurm.add(1, "CANCELLED by 0", NodeList="")
    _, plan, _ = retry = planned(slurm)
    slurm.platform.retry(*retry)
    assert "120 s" in plan.notes[-1] and not plan.loses_log
    assert slurm.writes() == ["scontrol requeue 1"]


def test_only_the_failed_tasks_of_an_array_are_requeued(slurm):
    for task, state in enumerate(["FAILED", "TIMEOUT", "COMPLETED", "CANCELLED", "FAILED"]):
        slurm.add(f"1_{task}", state)
    slurm.platform.retry(*planned(slurm))
    assert slurm.writes()[0] == "scontrol requeue '1_[0-1,4]'"


@pytest.mark.parametrize("state", ["RUNNING", "PENDING"])
def test_a_job_that_has_not_ended_is_never_requeued(slurm, state):
    record = slurm.add(1, "FAILED")
    retry = planned(slurm)
    record["State"] = state
    with pytest.raises(Refusal, match="has not failed"):
        slurm.platform.retry(*retry)
    assert slurm.writes() == []


def test_a_job_that_failed_again_since_the_preview_is_not_requeued(slurm):
    record = slurm.add(1, "FAILED")
    retry = planned(slurm)
    record["RestartCnt"] = "1"
    with pytest.raises(Refusal, match="changed since the preview"):
        slurm.platform.retry(*retry)
    assert slurm.writes() == []


def test_a_step_is_neither_retried_nor_cancelled(slurm):
    slurm.add(1, steps=[("0", "FAILED", "1:0")])
    [step] = slurm.platform.find("1.0")
    with pytest.raises(Refusal, match="only on its whole job"):
        slurm.platform.plan_retry(step, KEY)
    with pytest.raises(Refusal, match="only on its whole job"):
        slurm.platform.plan_cancel(step)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"forgotten": True}, "has forgotten"),
        ({"Requeue": "0"}, "forbids a requeue"),
        ({"BatchFlag": "0"}, "not started by `sbatch`"),
        ({"HetJobID": "1"}, "heterogeneous"),
        ({"PriorityLong": "0"}, "on hold"),
    ],
)
def test_a_job_that_cannot_be_requeued_is_left_to_its_owner(slurm, fields, why):
    slurm.add(1, "FAILED", WorkDir="/my runs", **fields)
    with pytest.raises(ByHand, match=why) as by_hand:
        planned(slurm)
    assert by_hand.value.command == "cd '/my runs' && sbatch train.sh"


@pytest.mark.parametrize(
    ("line", "script", "fix", "command"),
    [
        ("sbatch -J $(id) a.sh ;x", "", None, "sbatch -J '$(id)' a.sh ';x'"),
        ("sbatch -D sub --mem 64G a.sh --mem 1", "", MEMORY, "sbatch --mem=131072M a.sh --mem 1"),
        (
            "sbatch a.sh",
            "#!/bin/sh\n#SBATCH --mem-per-cpu=8G",
            MEMORY,
            "sbatch --mem-per-cpu=16384M a.sh",
        ),
        ("sbatch --mem-per-gpu=32G a.sh", "", MEMORY, "sbatch --mem-per-gpu=65536M a.sh"),
        ("sbatch -t240 a.sh", "", TIME, "sbatch --time=08:00:00 a.sh"),
        ("sbatch -x gpu02 a.sh", "", Fix(Remedy.AVOID_NODE), "sbatch --exclude=gpu02,gpu01 a.sh"),
        (
            "sbatch --wrap python a.py --lr 1 -c2",
            WRAPPED,
            None,
            "sbatch -c2 --wrap 'python a.py --lr 1'",
        ),
        (
            "sbatch -c2",
            "#!/bin/sh\ntrue",
            None,
            "sacct -j 1 --batch-script | tail -n +3 | sbatch -c2",
        ),
        ("srun -c2 python a.py", "", TIME, "srun --time=08:00:00 -c2 python a.py"),
        ("sbatch -c2", "", None, None),
        ("", "", None, None),
    ],
)
def test_a_purged_job_gets_the_closest_command(slurm, line, script, fix, command):
    slurm.add(1, "FAILED", forgotten=True, WorkDir="/w", SubmitLine=line, script=script)
    with pytest.raises(ByHand) as by_hand:
        planned(slurm, fix)
    assert by_hand.value.command == (command and f"cd /w && {command}")


def test_a_partly_purged_array_gets_a_command_for_its_failed_tasks(slurm):
    for task, state in enumerate(["FAILED", "COMPLETED", "FAILED"]):
        slurm.add(f"1_{task}", state, forgotten=task == 0, SubmitLine="sbatch -a 0-2%2 a.sh")
    with pytest.raises(ByHand, match="forgotten some tasks") as by_hand:
        planned(slurm)
    assert by_hand.value.command.endswith("sbatch --array=0,2%2 a.sh")


@pytest.mark.parametrize(
    ("fields", "fix", "change", "setting"),
    [
        ({}, MEMORY, ("Memory per node", "64G", "128G"), "MinMemoryNode=131072"),
        (
            {"memory_per": "CPU", "MinMemory": "8G"},
            MEMORY,
            ("Memory per CPU", "8G", "16G"),
            "MinMemoryCPU=16384",
        ),
        (
            {"MinMemory": "0", "mem-per-tres": "gres/gpu:32768"},
            MEMORY,
            ("Memory per GPU", "32G", "64G"),
            "MemPerTres=gres/gpu:65536",
        ),
        (
            {"MinMemory": "400G"},
            MEMORY,
            ("Memory per node", "400G", "512G"),
            "MinMemoryNode=524288",
        ),
        ({}, TIME, ("Time limit", "04:00:00", "08:00:00"), "TimeLimit=480"),
        (
            {"%x": "gpu02"},
            Fix(Remedy.AVOID_NODE, "gpu01; x"),
            ("Excluded nodes", "gpu02", "gpu02,gpu01"),
            "ExcNodeList=gpu02,gpu01",
        ),
    ],
)
def test_a_fix_is_made_while_the_job_is_held(slurm, fields, fix, change, setting):
    slurm.add(1, "FAILED", **fields)
    _, plan, _ = retry = planned(slurm, fix)
    assert plan.changes == (Change(*change),)
    assert slurm.platform.retry(*retry).attempt == "2"
    update = f"scontrol update JobId=1 {setting} StartTime=now"
    assert slurm.writes() == ["scontrol requeuehold 1", update, "scontrol release 1"]


@pytest.mark.parametrize(
    ("table", "limit", "fix", "after", "scope"),
    [
        (None, {"MaxTime": "05:00:00"}, TIME, "05:00:00", "partition gpu"),
        ("qos", {"Name": "normal", "MaxWall": "06:00:00"}, TIME, "06:00:00", "QOS normal"),
        (
            "assoc",
            {"User": "ana", "Account": "research", "MaxWall": "07:00:00"},
            TIME,
            "07:00:00",
            "account research",
        ),
        (None, {"MaxMemPerCPU": "10240"}, MEMORY, "80G", "for this many CPUs"),
        ("qos", {"Name": "normal", "MaxTRES": "mem=100G"}, MEMORY, "100G", "QOS normal"),
    ],
)
def test_a_fix_stops_at_slurms_own_limits(slurm, table, limit, fix, after, scope):
    slurm.tables[table].append(limit) if table else slurm.partition.update(limit)
    record = slurm.add(1, "FAILED")
    _, plan, _ = planned(slurm, fix)
    assert plan.changes[0].after == after and scope in plan.notes[0]
    record["TimeLimit" if fix is TIME else "MinMemory"] = after
    with pytest.raises(Refusal, match=f"{scope},? allows no more"):
        planned(slurm, fix)


@pytest.mark.parametrize(
    ("fields", "fix", "why"),
    [
        ({"MinMemory": "0"}, MEMORY, "no memory limit"),
        ({"Name": "x\n   MinMemoryCPU=1"}, MEMORY, "per node or per CPU"),
        ({"TimeLimit": "UNLIMITED"}, TIME, "no time limit"),
        ({"%n": "gpu[01-02]"}, Fix(Remedy.AVOID_NODE), "by name"),
        ({"%x": "gpu[02-03]"}, Fix(Remedy.AVOID_NODE), "too few nodes"),
        ({"NodeList": "gpu[01-02]"}, Fix(Remedy.AVOID_NODE, "gpu09"), "which node"),
    ],
)
def test_a_fix_that_cannot_help_is_refused(slurm, fields, fix, why):
    slurm.add(1, "FAILED", **fields)
    with pytest.raises(Refusal, match=why):
        planned(slurm, fix)


@pytest.mark.parametrize(
    ("verb", "left"),
    [
        ("update", "without the change.*`scontrol update JobId=1 TimeLimit=480 && scontrol rel"),
        ("release", "with the change.*`scontrol release 1`"),
    ],
)
def test_a_half_done_fix_stays_held_and_is_never_called_done_or_undone(slurm, verb, left):
    record = slurm.add(1, "TIMEOUT")
    retry = planned(slurm, TIME)
    slurm.before = failing(verb, "Access/permission denied for job 1")
    with pytest.raises(PlatformDown, match=left):
        slurm.platform.retry(*retry)
    with pytest.raises(Refusal, match=left):
        slurm.platform.find_retry(*retry)
    assert record["PriorityLong"] == "0"


def test_someone_elses_plain_requeue_is_not_taken_for_the_fix(slurm):
    slurm.add(1, "TIMEOUT")
    retry = planned(slurm, TIME)
    slurm.scontrol(["requeue", "1"])
    with pytest.raises(Refusal, match="does not show the change"):
        slurm.platform.find_retry(*retry)


def test_a_refused_requeue_says_which_right_is_missing(slurm):
    slurm.add(1, "FAILED")
    slurm.before = failing("requeue", "Access/permission denied for job 1")
    with pytest.raises(NotAllowed, match="Slurm operator"):
        slurm.platform.retry(*planned(slurm))


def test_a_fix_is_finished_although_the_bot_is_killed_after_the_hold(slurm):
    record = slurm.add(1, "TIMEOUT")
    retry, is_held, is_dead = planned(slurm, TIME), threading.Event(), threading.Event()
    slurm.before = lambda verb: verb == "update" and (is_held.set(), is_dead.wait(60))
    code = f"""
from bot.model import Fix, Remedy
from tests.fakes.scenario import opened
hpc = opened({{"hpc": {slurm.settings | {"timeout_seconds": 60}!r}}})["hpc"]
[job] = hpc.find("1")
hpc.retry(job, hpc.plan_fix(job, "k", Fix(Remedy.MORE_TIME)), "k")
"""
    root = Path(__file__).parents[4]
    with subprocess.Popen([sys.executable, "-c", code], cwd=root) as bot:
        assert is_held.wait(60)
        bot.kill()
    is_dead.set()
    wait_for(lambda: record["PriorityLong"] != "0", 30)
    assert slurm.platform.find_retry(*retry).attempt == "2"


@pytest.mark.parametrize(
    ("jobs", "id", "filters"),
    [
        ({"1": "RUNNING"}, "1", "--user={} --state=RUNNING "),
        ({"1": "PENDING"}, "1", "--user={} --state=PENDING "),
        ({"1_0": "RUNNING", "1_[1-5]": "PENDING"}, "1", "--user={} "),
    ],
)
def test_a_cancel_is_filtered_by_owner_and_state(slurm, jobs, id, filters):
    for each, state in jobs.items():
        slurm.add(each.replace("[", "").replace("]", ""), state)
    [job] = slurm.platform.find(id)
    slurm.platform.cancel(job, slurm.platform.plan_cancel(job))
    assert slurm.writes() == [f"scancel {filters.format(os.getuid())}{id}"]
    assert slurm.platform.find(id)[0].state == "cancelled"


def test_a_task_that_shares_its_record_is_cancelled_without_filters(slurm):
    slurm.add("1_2", "PENDING", JobID="1")
    [job] = slurm.platform.find("1_2")
    slurm.platform.cancel(job, slurm.platform.plan_cancel(job))
    assert slurm.writes() == ["scancel 1_2"]


def test_only_jobs_that_can_never_start_are_stale(slurm):
    slurm.add(1, "PENDING", **NEVER)
    slurm.add(2, "PENDING", Reason="PartitionTimeLimit")
    slurm.add(3, "PENDING", Reason="PartitionNodeLimit", **{"tres-alloc": "node=5"})
    slurm.add(4, "PENDING", **NEVER)
    slurm.add(5, "PENDING", Reason="Dependency", Dependency="afterany:4(unfulfilled)")
    slurm.add(6, "PENDING", Reason="PartitionNodeLimit")
    slurm.add(7, "PENDING", PriorityLong="0", **NEVER)
    slurm.add(8, "PENDING", Comment="keep, jobdoctor/protect", **NEVER)
    slurm.add(9, "PENDING", SubmitTime=ago(minutes=5), **NEVER)
    for id, reason in enumerate(["Resources", "QOSMaxGRESPerUser", "ReqNodeNotAvail"], 10):
        slurm.add(id, "PENDING", Reason=reason)
    slurm.add("20_0", "PENDING", **NEVER)
    slurm.add("20_1", "PENDING", Reason="Priority")
    slurm.add(30, "FAILED")
    stale = slurm.platform.stale(timedelta(hours=1))
    ticked = {target.job.id: target.plan.warning is None for target in stale}
    assert ticked == {"1": True, "2": False, "3": False, "4": False}
    assert slurm.platform.find("8")[0].is_protected


@pytest.mark.parametrize("starts", [False, True])
def test_a_cleanup_spares_a_job_that_starts_at_the_last_moment(slurm, starts):
    record = slurm.add(1, "PENDING", **NEVER)
    [target] = slurm.platform.stale(timedelta())
    assert slurm.platform.cleaned(target.job, target.plan) is None
    slurm.before = lambda verb: starts and record.update(State="RUNNING")
    slurm.platform.clean(target.job, target.plan)
    assert slurm.platform.cleaned(target.job, target.plan).is_complete is not starts
    assert (record["State"] == "RUNNING") is starts

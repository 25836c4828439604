"""A retry after Slurm's controller has forgotten the job. The lab runs the helper itself."""

import os

import pytest

from bot.errors import ByHand, PlatformDown, Refusal, Rejected
from bot.model import Fix, Remedy
from tests.driver import ANA, BEN, ON_CALL
from tests.fakes.programs import Failure
from tests.fakes.scenario import opened
from tests.fakes.slurm import HELPER, FakeSlurm, ago

KEY = "k" * 20
OWNER = os.getuid() or 4242
SCRIPT = "#!/bin/sh\npython train.py\n"
WRAPPED = "#!/bin/sh\n# This script was created by sbatch --wrap.\n\npython a.py --lr 1\n"
AS_IT_RAN = "--time=240 --partition=gpu"


@pytest.fixture
def slurm(tmp_path):
    with FakeSlurm(tmp_path) as slurm:
        slurm.config = {"hpc": slurm.settings | {"resubmit_with": HELPER}}
        slurm.platform = opened(slurm.config)["hpc"]
        for node in ("gpu01", "gpu02", "gpu03"):
            slurm.add_node(node)
        yield slurm


def forgotten(slurm, id=1, state="FAILED", **fields):
    usual = {"forgotten": True, "UserID": str(OWNER), "script": SCRIPT}
    return slurm.add(id, state, **usual | fields)


def planned(slurm, fix=None, id="1"):
    [job] = slurm.platform.find(id)
    plan = slurm.platform.plan_fix(job, KEY, fix) if fix else slurm.platform.plan_retry(job, KEY)
    return job, plan, KEY


def fail(slurm, at, error, status):
    def before(verb):
        if verb == at:
            raise Failure(error, status)

    slurm.before = before


def test_last_nights_job_is_submitted_once_and_the_log_it_overwrites_is_saved(slurm, start_bot):
    forgotten(slurm, 1, "TIMEOUT", SubmitLine="sbatch -o train.log train.sh")
    (slurm.folder / "train.log").write_text("last night's output\n")
    os.chown(slurm.folder / "train.log", OWNER, -1)
    bot = start_bot(platforms=slurm.config, people={ANA: ["ana"]})

    request = bot.click("Retry with more time", on=bot.ask("status 1").reply, user=BEN).reply
    assert "runs as ana, its owner, under a new job id" in request.shown
    assert slurm.submissions() == []
    bot.click("Approve", on=request, user=ON_CALL)
    result = bot.wait_for_text("Retried as hpc/101")
    bot.ask("retry 1")
    assert slurm.submissions() == ["--time=08:00:00 --partition=gpu"]
    [saved] = bot.click("Get the saved log", on=result, user=ANA).reply.files
    assert "last night's output" in saved.text


@pytest.mark.parametrize(
    ("fields", "fix", "options"),
    [
        ({}, None, AS_IT_RAN),
        ({}, Fix(Remedy.MORE_MEMORY), f"{AS_IT_RAN} --mem=131072M"),
        ({}, Fix(Remedy.AVOID_NODE), f"{AS_IT_RAN} --exclude=gpu01"),
        ({"RestartCnt": "1"}, None, "--time=240 --mem=65536M --partition=gpu"),
        ({"SubmitLine": "sbatch -p gpu,cpu --time 5 a.sh lr.yaml"}, None, "--time=240"),
        (
            {"SubmitLine": "sbatch --wrap python a.py --lr 1 -c2", "script": WRAPPED},
            None,
            AS_IT_RAN,
        ),
        (
            {"SubmitLine": "sbatch -b 16:00 -d afterok:7 a.sh"},
            None,
            f"{AS_IT_RAN} --begin=now --dependency=",
        ),
    ],
)
def test_the_new_job_is_as_the_old_one_ran_apart_from_the_fix(slurm, fields, fix, options):
    slurm.version = "24.11.5"
    forgotten(slurm, **fields)
    _, plan, _ = retry = planned(slurm, fix)
    assert (plan.loses_log, slurm.platform.find_retry(*retry)) == (False, None)
    assert slurm.platform.retry(*retry).id == slurm.platform.find_retry(*retry).id == "101"
    assert (slurm.submissions(), slurm.writes()) == ([options], [])


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"UserID": "0"}, "nothing as root"),
        ({"HetJobID": "1"}, "heterogeneous"),
        ({"NodeList": ""}, "as far as starting"),
        ({"SubmitLine": "sbatch a.sh --prompt two words"}, "lost the quotes"),
        ({"SubmitLine": "sbatch -J my job a.sh", "Name": "my job"}, "lost the quotes"),
        ({"SubmitLine": "sbatch --container-writable a.sh"}, "lost the quotes"),
        ({"SubmitLine": "sbatch --comment a b --wrap true"}, "lost the quotes"),
        (
            {"SubmitLine": "sbatch --wrap python a.py --lr 1 --comment a b", "script": WRAPPED},
            "lost the quotes",
        ),
        ({"SubmitLine": "sbatch -W a.sh"}, "`--wait`"),
        ({"script": "#!/bin/sh\n#SBATCH --no-requeue\n"}, "`--no-requeue`"),
    ],
)
def test_a_job_that_might_not_be_the_same_is_left_to_its_owner(slurm, fields, why):
    forgotten(slurm, **fields)
    with pytest.raises(ByHand, match=f"cannot submit it again: [^.]*{why}") as by_hand:
        planned(slurm)
    assert "sbatch" in by_hand.value.command
    assert not [call for call in slurm.calls if call[0] == "sudo"]


@pytest.mark.parametrize(("name", "is_lost"), [("rank-%t.log", True), ("%j-%t.log", False)])
def test_the_files_of_ranks_are_saved_unless_they_are_named_after_the_job(slurm, name, is_lost):
    lines = {"0": f"srun --output={name} python train.py"}
    forgotten(slurm, steps=[("0", "FAILED", "1:0")], step_lines=lines)
    assert planned(slurm)[1].loses_log is is_lost


@pytest.mark.parametrize("option", ["--nodelist=gpu0[1-2]", "-w gpu01"])
def test_a_node_that_the_job_asked_for_is_not_avoided(slurm, option):
    forgotten(slurm, SubmitLine=f"sbatch {option} a.sh")
    with pytest.raises(Refusal, match="asks for gpu01 by name"):
        planned(slurm, Fix(Remedy.AVOID_NODE))


def test_what_the_site_lacks_is_named_beside_the_command(slurm):
    forgotten(slurm)
    slurm.store_flags = "job_script"
    with pytest.raises(ByHand, match=r"not kept its environment\. Its owner can run the command"):
        planned(slurm)
    slurm.platform = opened({"hpc": slurm.settings | {"resubmit_with": "/bin/other"}})["hpc"]
    with pytest.raises(ByHand, match=r"`resubmit_with` failed \(sudo: a password is required"):
        planned(slurm)


def test_only_the_failed_tasks_are_submitted_and_none_of_them_twice(slurm):
    for task, state in enumerate(["FAILED", "COMPLETED", "FAILED"]):
        forgotten(slurm, f"1_{task}", state, SubmitLine="sbatch -a 0-2%2 a.sh")
    whole, task = planned(slurm), planned(slurm, id="1_2")
    assert "task count is smaller" in whole[1].notes[-1]
    assert slurm.platform.retry(*task).id == "104_2"
    with pytest.raises(Refusal, match="Task 2 of array 1 was already submitted again, as `104_2`"):
        slurm.platform.retry(*whole)
    assert slurm.submissions() == [f"{AS_IT_RAN} --array=2%2"]


def test_a_script_that_divides_its_work_by_the_arrays_size_is_left_to_its_owner(slurm):
    for task, state in enumerate(["FAILED", "COMPLETED"]):
        forgotten(slurm, f"1_{task}", state, script="#!/bin/sh\nshard $SLURM_ARRAY_TASK_COUNT")
    with pytest.raises(ByHand, match="size of its array"):
        planned(slurm)


def test_an_approval_covers_only_what_was_previewed(slurm):
    record = forgotten(slurm, forgotten=False)
    requeue = planned(slurm)
    record["forgotten"] = True
    with pytest.raises(Refusal, match="Ask for the retry again"):
        slurm.platform.retry(*requeue)
    resubmission = planned(slurm)
    record["script"] += "echo more\n"
    with pytest.raises(Refusal, match="changed since the preview"):
        slurm.platform.retry(*resubmission)
    assert slurm.submissions() == []


def test_a_submission_whose_answer_was_lost_is_found_by_its_key(slurm):
    forgotten(slurm)
    job, plan, _ = retry = planned(slurm)
    slurm.add(2, SubmitLine=f"sbatch --export-file=/jobdoctor-retry-1-{KEY}", UserID="7")
    fail(slurm, "reply", "sbatch: error: Socket timed out on send/recv operation", 5)
    with pytest.raises(PlatformDown):
        slurm.platform.retry(*retry)
    assert slurm.platform.find_retry(*retry).id == "102"
    assert slurm.platform.find_retry(job, plan, "j" * 20) is None


def test_slurms_refusal_is_passed_on(slurm):
    forgotten(slurm)
    fail(slurm, "sbatch", "sbatch: error: Invalid qos specification", 4)
    with pytest.raises(Rejected, match="Invalid qos"):
        slurm.platform.retry(*planned(slurm))


def test_the_command_for_a_job_that_the_bot_submitted_uses_no_file_of_the_helpers(slurm):
    line = f"sbatch --export-file=/tmp/t/jobdoctor-retry-7-{KEY} /tmp/t/jobdoctor-stored-script a"
    forgotten(slurm, SubmitLine=line, WorkDir="/w", EndTime=ago(hours=9))
    command = "cd /w && sacct -j 1 --batch-script | tail -n +3 | sbatch /dev/stdin a"
    assert planned(slurm)[1].command == command

"""A retry after `MinJobAge`, on real Slurm, through real sudo and the helper that sites install."""

import subprocess
from pathlib import Path

import pytest

from bot.errors import ByHand
from bot.model import Fix, Remedy
from tests.driver import ANA, BEN, ON_CALL
from tests.fakes.scenario import opened
from tests.lab.slurm import HOG, Lab, as_user, wait_for

KEY = "k" * 20
SECRET = "only-alice-knows"
SCRIPT = f"""#!/bin/bash
#SBATCH --mem=300M --output=train.log --propagate=NOFILE
echo "$(id -un) $SLURM_JOB_NAME $1 ${{PWD##*/}} $(umask) $(ulimit -n) $(greet) $RATE ${{#TOKEN}}"
{HOG}
"""
SUBMIT = f"""cd night; umask 002; ulimit -Sn 777
greet() {{ local word=hello; echo $word; }}; export -f greet
RATE='a b' TOKEN={SECRET} sbatch --parsable -D out train.sh lr.yaml
"""
JOBS = {
    "array": "sbatch --parsable -a0-2 --wrap '[ $SLURM_ARRAY_TASK_ID = 1 ] || [ -e mended ]'",
    "plain": "A=1 B=2 sbatch --parsable -t9 -d afterany:$FIRST --export=A --wrap "
    "'echo \"$A,$B\"; [ -e mended ]'",
    "bare": "A=1 sbatch --parsable --export=NONE --wrap 'echo $A,$SLURM_SUBMIT_DIR; false'",
    "blurred": "NOTE='two\nlines' sbatch --parsable --wrap false",
}


@pytest.fixture(scope="module")
def lab(each_slurm_lab, tmp_path_factory):
    """All the jobs are forgotten together, because that takes up to a minute."""
    lab = Lab(each_slurm_lab, tmp_path_factory.mktemp("bin"))
    lab.settings["resubmit_with"] = lab.helper
    lab.platform = opened({"hpc": lab.settings})["hpc"]

    def as_alice(commands):
        return lab.run(*as_user("jd-alice"), "bash", "-c", commands)

    as_alice("rm -rf night mended; mkdir -p night/out")
    Path(lab.work, "night/train.sh").write_text(SCRIPT)
    lab.ids["night"] = as_alice(SUBMIT)
    for name, command in JOBS.items():
        lab.ids[name] = as_alice(f"FIRST={lab.ids['night']}; {command}")
    for id in lab.ids.values():
        lab.ended(id)
    Path(lab.work, "night/train.sh").write_text("#!/bin/sh\necho edited since\n")
    as_alice("touch mended")
    lab.forget(*lab.ids.values())
    return lab


def test_the_same_job_runs_as_its_owner_with_more_memory(lab, start_bot, slack):
    bot, id = (
        start_bot(platforms={"hpc": lab.settings}, people={ANA: ["jd-alice"]}),
        lab.ids["night"],
    )
    request = bot.click("Retry with more memory", on=bot.ask(f"status {id}").reply, user=BEN).reply
    assert "runs as jd-alice, its owner, under a new job id" in request.shown
    bot.click("Approve", on=request, user=ON_CALL)
    result = bot.wait_for_text("Retried as")
    bot.wait_for_text("The retry worked")

    same = f"jd-alice train.sh lr.yaml out 0002 777 hello a b {len(SECRET)}\n"
    assert Path(lab.work, "night/out/train.log").read_text() == same
    [saved] = bot.click("Get the saved log", on=result, user=ANA).reply.files
    assert same in saved.text and "oom" in saved.text
    assert SECRET not in slack.dump() + str(bot.rows("SELECT * FROM items, audit"))


def test_the_failed_tasks_of_an_array_are_submitted_and_found_again(lab):
    [job] = lab.platform.find(lab.ids["array"])
    plan = lab.platform.plan_retry(job, KEY)
    assert lab.platform.find_retry(job, plan, KEY) is None
    new = lab.platform.retry(job, plan, KEY)
    assert lab.ended(new.id).progress == "2 tasks: 2 succeeded"
    wait_for(lambda: lab.platform.find_retry(job, plan, KEY))
    assert lab.platform.find_retry(job, plan, KEY).uid == new.uid


def test_a_job_keeps_its_short_environment_and_no_longer_waits_for_another(lab):
    [job] = lab.platform.find(lab.ids["plain"])
    new = lab.platform.retry(job, lab.platform.plan_fix(job, KEY, Fix(Remedy.MORE_TIME)), KEY)
    assert lab.ended(new.id).state == "succeeded"
    assert Path(lab.work, f"slurm-{new.id}.out").read_text() == "1,\n"
    assert lab.run("squeue", "-h", "-tall", f"-j{new.id}", "-o%u %j %l") == "jd-alice wrap 18:00"


def test_a_job_that_exported_nothing_prints_the_same_again(lab):
    [job] = lab.platform.find(lab.ids["bare"])
    new = lab.ended(lab.platform.retry(job, lab.platform.plan_retry(job, KEY), KEY).id)
    before, after = (Path(lab.work, f"slurm-{each.id}.out").read_text() for each in (job, new))
    assert before == after == f",{lab.work}\n"


def test_an_environment_that_accounting_blurs_is_left_to_its_owner(lab):
    [job] = lab.platform.find(lab.ids["blurred"])
    with pytest.raises(ByHand, match="has several lines"):
        lab.platform.plan_retry(job, KEY)


@pytest.mark.parametrize(
    ("user", "more", "said"),
    [
        ("jd-bob", [], "only a job's own user"),
        ("root", [], "sudo:"),
        ("jd-alice", ["0" * 64, "jobdoctor-retry-1"], "changed since the preview"),
        ("jd-alice", ["0" * 64, "jobdoctor-retry-1", "--wrap=id"], "Submits one of your own"),
    ],
)
def test_the_helper_submits_nothing_but_its_users_own_job(lab, user, more, said):
    sudo = [*as_user("jd-bot"), "sudo", "-n", "-u", user, lab.helper, lab.ids["plain"], "0", *more]
    done = subprocess.run([*lab.sandbox, *sudo], env=lab.env, capture_output=True, text=True)
    assert (done.stdout, said in done.stderr) == ("", True)

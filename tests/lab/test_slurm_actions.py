"""Actions on real Slurm, asked for and approved in Slack."""

import re
from datetime import timedelta
from pathlib import Path

import pytest

from bot.errors import ByHand, Refusal
from bot.model import Change, Fix, Remedy
from tests.driver import ANA, BEN, ON_CALL
from tests.fakes.scenario import opened
from tests.lab.slurm import HOG, Lab, as_user, wait_for

KEY = "k" * 20
FAILS_ONCE = '[ -n "$SLURM_RESTART_COUNT" ]'


@pytest.fixture
def lab(each_slurm_lab, tmp_path_factory):
    lab = Lab(each_slurm_lab, tmp_path_factory.mktemp("bin"))
    yield lab
    lab.run("scancel", *lab.ids.values())


@pytest.fixture
def bot(start_bot, lab, slack):
    actions = {"stale_after_hours": 0}
    yield start_bot(platforms={"hpc": lab.settings}, people={ANA: ["jd-alice"]}, actions=actions)
    print(slack.dump())


def shown(lab, id, columns):
    return sorted(lab.run("squeue", "-hr", "-tall", f"-j{id}", f"-o{columns}").splitlines())


@pytest.mark.parametrize(
    ("request_", "change"),
    [
        (["--mem=300M"], "Memory per node: 300M → 600M"),
        (["-c2", "--mem-per-cpu=150M"], "Memory per CPU: 150M → 300M"),
    ],
)
def test_an_oom_killed_job_succeeds_with_more_memory_as_its_owner(lab, bot, request_, change):
    id = lab.sbatch("oom", f"echo run ${{SLURM_RESTART_COUNT:-0}} as $(id -un); {HOG}", *request_)
    lab.ended(id)
    request = bot.click("Retry with more memory", on=bot.ask(f"status {id}").reply, user=BEN).reply
    assert change in request.shown.replace("`", "")
    assert "The retry runs as jd-alice" in request.shown

    bot.click("Approve", on=request, user=ON_CALL)
    result = bot.wait_for_text("Queued again as")
    bot.wait_for_text("The retry worked")
    assert Path(lab.work, f"slurm-{id}.out").read_text() == "run 1 as jd-alice\n"
    [saved] = bot.click("Get the saved log", on=result, user=ANA).reply.files
    assert "run 0 as jd-alice" in saved.text and re.search("oom[-_]kill", saved.text)


def test_only_the_failed_tasks_of_an_array_run_again(lab, bot):
    id = lab.sbatch("array", f"[ $((SLURM_ARRAY_TASK_ID % 2)) = 0 ] || {FAILS_ONCE}", "-a0-3")
    lab.ended(id)
    request = bot.ask(f"retry {id}", user=BEN).public[-1]
    assert f"{id}_[1,3]" in request.shown
    bot.click("Approve", on=request, user=ANA)
    bot.wait_for_text("The retry worked")
    restarts = lab.run("squeue", "-hr", "-tall", f"-j{id}", "-OArrayTaskID:=,RestartCnt:")
    assert sorted(restarts.split()) == ["0=0", "1=1", "2=0", "3=1"]


def test_each_different_failure_of_an_array_is_saved_before_its_retry(lab, bot):
    errors = ["{}['lr']", "1 / 0", "import flash_attn", "1 / 0"]
    cases = " ".join(f'{task}) srun python3 -c "{code}";;' for task, code in enumerate(errors))
    id = lab.sbatch("array", f"{FAILS_ONCE} || case $SLURM_ARRAY_TASK_ID in {cases} esac", "-a0-3")
    lab.ended(id)
    request = bot.ask(f"retry {id}", user=BEN).public[-1]
    assert "one for each of the 3 different failures" in request.shown
    bot.click("Approve", on=request, user=ANA)
    result = bot.wait_for_text("Queued again as")
    [saved] = bot.click("Get the saved log", on=result, user=ANA).reply.files
    names = re.findall(r"(?m)^(\w+Error):", saved.text)
    assert sorted(names) == ["KeyError", "ModuleNotFoundError", "ZeroDivisionError"]


def test_a_log_that_only_its_owner_can_read_is_private(lab):
    def is_private(umask):
        sbatch = f"umask {umask}; sbatch --parsable --wrap 'echo the merger; exit 1'"
        lab.ids[umask] = lab.run(*as_user("jd-alice"), "sh", "-c", sbatch)
        evidence = lab.platform.evidence(lab.ended(lab.ids[umask]))
        with evidence.logs[0].open() as log:
            assert log.read() == b"the merger\n"
        return evidence.is_private

    assert [is_private("077"), is_private("027")] == [True, False]


def test_a_job_is_private_where_slurm_hides_jobs(lab):
    job = lab.ended(lab.sbatch("hidden", "exit 1"))
    with lab.configured(lambda text: f"{text}PrivateData=jobs\n"):
        [hidden] = opened({"hpc": lab.settings})["hpc"].find(job.id)
    assert (job.is_private, hidden.is_private) == (False, True)


def test_a_cancel_ends_one_job_or_one_waiting_task_and_nothing_beside_it(lab, bot):
    running, beside = (lab.sbatch(name, "sleep 600") for name in ("running", "beside"))
    array = lab.sbatch("array", "true", "-a0-3", "--begin=now+1hour")
    lab.wait("running", "RUNNING")
    lab.wait("beside", "RUNNING")

    def cancel(id):
        bot.click("Approve", on=bot.ask(f"cancel {id}", user=BEN).reply, user=ON_CALL)
        bot.wait_for_text(f"Cancelled hpc/{id}.")

    cancel(running)
    lab.ended(running)
    status = bot.ask(f"status {running}").shown
    assert "asked for the cancel" in status and "jd-bot" not in status
    cancel(f"{array}_2")
    assert shown(lab, array, "%K %T") == ["0 PENDING", "1 PENDING", "3 PENDING"]
    cancel(array)
    assert shown(lab, beside, "%T") == ["RUNNING"]


def test_a_cancelled_array_gets_a_command_for_the_tasks_that_did_not_finish(lab):
    id = lab.sbatch("array", "sleep $((SLURM_ARRAY_TASK_ID * 600))", "-a0-4%1")
    wait_for(lambda: "1 RUNNING" in shown(lab, id, "%K %T"))
    [job] = lab.platform.find(id)
    lab.platform.cancel(job, lab.platform.plan_cancel(job))
    job = lab.ended(id)
    wait_for(lambda: "" not in lab.run("sacct", "-nXP", "-oSubmitLine", f"-j{id}").split("\n"))
    with pytest.raises(ByHand, match="cancelled before") as by_hand:
        lab.platform.plan_retry(job, KEY)
    assert " --array=1-4%1 " in by_hand.value.command


def test_a_cleanup_removes_only_what_can_never_start(lab, bot):
    failed, running = lab.sbatch("failed", "sleep 3; false"), lab.sbatch("running", "sleep 600")
    never = lab.sbatch("never", "true", f"-dafterok:{failed}")
    lab.sbatch("protected", "true", f"-dafterok:{failed}", "--comment=jobdoctor/protect")
    lab.sbatch("held", "true", f"-dafterok:{failed}", "--hold")
    lab.sbatch("waiting", "true", f"-dafterok:{running}")
    too_wide = lab.sbatch("too-wide", "true", "-N2")
    lab.wait("too-wide", "PartitionNodeLimit")
    for name in ("never", "protected"):
        lab.wait(name, "DependencyNeverSatisfied")

    request = bot.ask("cleanup hpc", user=BEN)
    listed = {id for id in lab.ids.values() if f"(hpc/{id})" in request.shown}
    assert listed == {never, too_wide}
    assert re.search(rf"☐ [^\n]*\(hpc/{too_wide}\)", request.shown)
    bot.click("Approve", on=request.public[-1], user=ON_CALL)
    bot.wait_for_text("Cleanup: 1 done")
    assert [id for id in lab.ids.values() if shown(lab, id, "%T") == ["CANCELLED"]] == [never]


def test_more_time_stops_at_the_partitions_limit(lab):
    job = lab.ended(lab.sbatch("long", FAILS_ONCE, "-t18:00:00"))
    plan = lab.platform.plan_fix(job, KEY, Fix(Remedy.MORE_TIME))
    assert plan.changes == (Change("Time limit", "18:00:00", "1-00:00:00"),)
    assert plan.deadline == job.ended_at + timedelta(seconds=300)
    with pytest.raises(Refusal, match="too few nodes"):
        lab.platform.plan_fix(job, KEY, Fix(Remedy.AVOID_NODE))

    assert lab.platform.retry(job, plan, KEY).uid == job.uid
    assert lab.ended(job.id).state == "succeeded"
    assert shown(lab, job.id, "%l") == ["1-00:00:00"]


def test_a_half_done_fix_is_told_with_a_command_that_finishes_it(lab):
    job = lab.ended(lab.sbatch("oom", HOG, "--mem=300M"))
    plan = lab.platform.plan_fix(job, KEY, Fix(Remedy.MORE_MEMORY))
    assert lab.platform.find_retry(job, plan, KEY) is None
    lab.run("scontrol", "requeuehold", job.id)
    with pytest.raises(Refusal, match="held, without the change") as told:
        lab.platform.find_retry(job, plan, KEY)
    lab.run(*as_user("jd-bot"), "sh", "-c", str(told.value).split("`")[-2])
    assert lab.platform.find_retry(job, plan, KEY).attempt == "2"


def test_a_job_that_forbids_a_requeue_gets_a_command(lab):
    job = lab.ended(lab.sbatch("once", "exit 1", "--no-requeue"))
    wait_for(lambda: lab.run("sacct", "-nXP", "-oSubmitLine", f"-j{job.id}"))
    with pytest.raises(ByHand, match="forbids a requeue") as by_hand:
        lab.platform.plan_retry(job, KEY)
    assert by_hand.value.command.endswith("--no-requeue --wrap 'exit 1'")


def test_a_click_on_a_purged_job_gets_a_command_that_works(lab, bot):
    ids = [lab.sbatch(name, HOG, "--mem=300M") for name in ("clicked", "approved")]
    explanations = [bot.ask(f"status {lab.ended(id).id}").reply for id in ids]
    request = bot.click("Retry with more memory", on=explanations[1], user=BEN).reply
    lab.forget(*ids)

    late = bot.click("Approve", on=request, user=ON_CALL).shown
    assert "Slurm has forgotten" in late and "--mem=600M" in late
    answer = bot.click("Retry with more memory", on=explanations[0], user=ANA).private
    assert "Slurm has forgotten" in answer
    [command] = [line for line in answer.splitlines() if line.startswith("cd ")]
    new = lab.run(*as_user("jd-alice"), "sh", "-c", command)
    assert lab.ended(new).state == "succeeded"

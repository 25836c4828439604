import re
from datetime import UTC, datetime, timedelta

import pytest

from bot.errors import Refusal
from tests.driver import ALERTS, BEN, ON_CALL
from tests.fakes.scenario import agreed_changes, opened
from tests.fakes.slurm import FakeSlurm, ago
from tests.knowledge.stories import base

OOM_STEP = ("0", "OUT_OF_MEMORY", "0:125")


@pytest.fixture
def slurm(tmp_path):
    with FakeSlurm(tmp_path) as slurm:
        slurm.platform = opened({"hpc": slurm.settings})["hpc"]
        yield slurm


def test_tasks_are_listed_one_by_one_and_those_that_wait_as_one(slurm):
    slurm.add("10_0", "FAILED", forgotten=True)
    slurm.add("10_1")
    slurm.add("10_2-99%2", "PENDING")
    listed = agreed_changes(slurm.platform)
    assert {id: (job.state, job.family) for id, job in listed.items()} == {
        "10_0": ("failed", "10"),
        "10_1": ("running", "10"),
        "10_[]": ("pending", "10"),
    }
    assert (listed["10_0"].gpus, listed["10_0"].nodes) == (2, ("gpu01",))
    with pytest.raises(Refusal, match="whole array, `10`"):
        slurm.platform.plan_cancel(listed["10_[]"])


@pytest.mark.parametrize("accounting", [True, False])
def test_a_requeue_keeps_the_uid_and_changes_the_attempt(slurm, accounting):
    slurm.accounting = accounting
    slurm.add(1, "FAILED")
    before = agreed_changes(slurm.platform)["1"]
    slurm.scontrol(["requeue", "1"])
    after = agreed_changes(slurm.platform)["1"]
    assert (after.uid, after.attempt, after.state) == (before.uid, "2", "pending")


def test_an_attempt_from_before_the_window_still_counts(slurm):
    slurm.add(1, "NODE_FAIL", SubmitTime=ago(days=3), EndTime=ago(days=2), forgotten=True)
    slurm.add(1, "FAILED", SubmitTime=ago(days=2), forgotten=True)
    assert agreed_changes(slurm.platform)["1"].attempt == "2"


def test_a_job_that_slurm_is_about_to_requeue_has_not_ended(slurm):
    cut_short = slurm.add(1, "NODE_FAIL", forgotten=True)
    slurm.add(1, "COMPLETING", RestartCnt="1", SubmitTime=cut_short["SubmitTime"], accounted=False)
    assert agreed_changes(slurm.platform)["1"].state == "running"


@pytest.mark.parametrize("forgotten", [False, True])
def test_a_success_that_hid_a_killed_step_is_marked_and_explained(slurm, forgotten):
    steps = [OOM_STEP, ("1", "COMPLETED", "0:0")]
    slurm.add(1, "COMPLETED", steps=steps, log="done\n", forgotten=forgotten)
    slurm.add(2, "COMPLETED", steps=steps[1:], forgotten=forgotten)
    hid, clean = (agreed_changes(slurm.platform)[id] for id in "12")
    assert (hid.state, hid.setbacks, clean.setbacks) == ("succeeded", 1, 0)
    assert base().diagnose(slurm.platform.evidence(hid)).cause == "host_oom"


def test_shells_and_notebooks_are_interactive(slurm):
    slurm.add(1, BatchFlag="0")
    slurm.add(2, Name="sys/dashboard/sys/bc_jupyter")
    slurm.add(3, Name="det-ai_cmd-5b1f")
    slurm.add(4, Name="tensorboard-ablation")
    slurm.add(5, "TIMEOUT", forgotten=True)
    listed = agreed_changes(slurm.platform)
    assert {id for id, job in listed.items() if job.is_interactive} == {"1", "2", "3"}


def test_there_is_no_last_output_where_silence_would_mean_nothing(slurm, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "run.out"
    outside.write_text("step 1\n")
    slurm.add(1, StdOut=str(outside), log="step 1\n")
    slurm.add(2)
    (slurm.folder / "slurm-2.out").symlink_to(outside)
    slurm.add(3, UserID="64999", log="step 1\n")
    slurm.add(4, "SUSPENDED", EndTime="Unknown", log="step 1\n")
    slurm.add(5, log="")
    slurm.add(6, log="step 1\n")
    slurm.add(7, Name="det-ai_exp-42-trial-97", log="starting the container\n")
    jobs = agreed_changes(slurm.platform).values()
    assert [job.id for job in jobs if slurm.platform.last_output(job)] == ["6"]


def test_ten_thousand_jobs_cost_only_batches(slurm):
    for number in range(1, 10_001):
        slurm.add(number, "RUNNING" if number % 5 else "FAILED")
    assert len(slurm.platform.changes(datetime.now(UTC) - timedelta(hours=1))) == 10_000
    assert len(slurm.calls) == 9  # three of them learn the settings and the columns


def test_a_check_reads_a_bounded_tail_and_knows_the_time_limit(slurm):
    end = ago(hours=-2)
    slurm.add(1, log="step 1 loss 2\n" * 100_000 + "step 2 loss 1\n", EndTime=end)
    output = slurm.platform.last_output(slurm.platform.find("1")[0])
    [tail] = output.tails
    assert tail.startswith(b"step 1 ") and tail.endswith(b"step 2 loss 1\n")
    assert len(tail) <= output.BYTES and output.size == 14 * 100_001
    assert f"{output.deadline:%Y-%m-%dT%H:%M:%S}" == end


def test_cpu_time_is_that_of_all_steps_or_unknown(slurm):
    slurm.add(1, Name="x'; touch pwned; '")
    [job] = slurm.platform.find("1")
    assert slurm.platform.usage(job) is None
    slurm.cpu_times["1"] = {"extern": "213503982334-14:25:51", "batch": "00:00:02", "0": "01:00:00"}
    assert slurm.platform.usage(job).cpu_seconds == 3602
    command = slurm.platform.stacks_command(job)
    assert command.startswith("srun --jobid=1 --overlap --nodes=1 ") and "pwned" not in command


@pytest.mark.parametrize(("ids", "bot_uid"), [(["1"], 65534), (["1_0", "1_1"], 0)])
def test_a_cancel_through_the_bot_is_credited_to_people_and_raises_no_alert(
    slurm, start_bot, slack, ids, bot_uid
):
    slurm.bot_uid = bot_uid
    for id in (*ids, "9"):
        slurm.add(id, UserID="4242")
    bot = start_bot(platforms={"hpc": slurm.settings}, watch={"enabled": True})
    bot.run_rounds()
    bot.click("Approve", on=bot.ask("cancel 1", user=BEN).reply, user=ON_CALL)
    bot.wait_for_text("Cancelled hpc/1.")
    bot.run_rounds(2)
    assert slack.messages(ALERTS) == []
    for id in {"1", *ids}:
        shown = bot.ask(f"status {id}").shown
        assert re.search(r"(?i)ben\S* asked for the cancel, and \S*olu\S* approved it", shown)
        assert "by a request in Slack" in shown and "administrator" not in shown

    slurm.bot_uid = 0
    slurm.scancel(["9"])
    bot.run_rounds(2)
    [alert] = slack.messages(ALERTS)
    assert "Cancelled by Slurm or an administrator" in alert.shown

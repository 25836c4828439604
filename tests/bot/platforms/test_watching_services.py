from datetime import UTC, datetime, timedelta

import pytest

from knowledge.base import KnowledgeBase
from knowledge.model import State
from tests.fakes.determined import ago
from tests.fakes.nemo import CONFIG, FakeNemoPlatform
from tests.fakes.pharia import fake_pharia
from tests.fakes.ray import FakeRay, infeasible
from tests.fakes.scenario import agreed_changes, opened
from tests.fakes.slurm import FakeSlurm

LAUNCHER = "Failed to communicate with launcher due to error: "


@pytest.fixture
def ray():
    with FakeRay() as ray:
        ray.platform = opened({"ray": ray.settings()})["ray"]
        yield ray


def an_hour_ago():
    return datetime.now(UTC) - timedelta(hours=1)


def test_a_ray_job_that_no_node_can_hold_waits_and_can_be_cancelled(ray):
    node = ray.add_node("a", {"GPU": 4})
    ray.add_task(ray.add_job("greedy", "RUNNING"), {"GPU": 8})
    ray.add_task(ray.add_job("next", "RUNNING"), {"GPU": 4})
    ray.add_task(ray.add_job("busy", "RUNNING"), {"GPU": 8})
    ray.add_task("busy", {"GPU": 1}, "RUNNING", node_id=node)
    listed = agreed_changes(ray.platform)
    assert [job.id for job in ray.platform.jobs([State.RUNNING])] == ["next", "busy"]
    job = listed["greedy"]
    assert ray.platform.jobs([State.PENDING]) == [job]
    assert job.waiting_for == "8 GPUs"
    ray.platform.cancel(job, ray.platform.plan_cancel(job))
    assert agreed_changes(ray.platform)["greedy"].state == "cancelled"


def test_a_running_ray_job_has_each_gpu_that_it_holds_once(ray):
    node = ray.add_node("a", {"GPU": 8})
    ray.add_supervisor(job := ray.add_job("tune", "RUNNING"), {"GPU": 1}, state="ALIVE")
    ray.add_placement_group(job, [{"GPU": 2}] * 2, "CREATED")
    ray.add_actor(job, {"GPU": 2}, "ALIVE", node_id=node, placement_group_id="a1")
    ray.add_actor(job, {"GPU": 1}, "ALIVE", node_id=node)
    ray.add_task(job, {"GPU": 1}, "RUNNING", node_id=node, type="ACTOR_TASK")
    assert agreed_changes(ray.platform)[job].gpus == 6


@pytest.mark.parametrize("lines", [3, 3000])
def test_what_ray_says_to_every_job_is_no_pulse(ray, lines):
    log = "".join(f"step {number}\n" for number in range(lines))
    [job] = ray.platform.find(ray.add_job("tune", "RUNNING", log=log))
    first = ray.platform.pulse(job)
    ray.print("tune", infeasible({"GPU": 8.0}))
    assert ray.platform.pulse(job).mark == first.mark
    ray.print("tune", "the same again\n" * 1000)
    assert ray.platform.pulse(job) is None


def test_a_job_that_pharias_head_forgot_is_simply_absent():
    with fake_pharia() as site:
        pharia = opened(site.platforms())["pharia"]
        [job] = pharia.find(site.ray.add_job("raysubmit_" + "a" * 16, "RUNNING", log="step 1"))
        site.ray.jobs.clear()
        site.kill_head()
        assert (pharia.changes(an_hour_ago()), pharia.pulse(job)) == ([], None)


def test_a_continued_experiment_fails_as_another_attempt(master, det):
    id = master.add_failed()
    first = agreed_changes(det)[id]
    master.set_state(42, "RUNNING")
    assert agreed_changes(det)[id].gpus == det.find(id)[0].gpus == 8
    master.set_state(42, "ERROR")
    second = agreed_changes(det)[id]
    assert (second.uid == first.uid, second.attempt == first.attempt) == (True, False)


def test_a_search_is_its_trials_family_and_has_the_pulse_of_any(master, det):
    [job] = det.find(master.add("RUNNING", log="step 1"))
    other = master.add_trial(42, "RUNNING", log="step 1")
    assert det.find(f"trial-{other}")[0].family == job.id
    before = det.pulse(job)
    master.print(97, "step 2", rank=3)
    assert det.pulse(job).mark != before.mark


@pytest.mark.parametrize("state", ["RUNNING", "COMPLETED"])
def test_a_failed_trial_is_noticed_although_its_search_does_not_fail(master, det, state):
    search = master.add(state)
    failed, old = master.add_trial(42, "ERROR"), master.add_trial(42, "ERROR")
    master.trials[failed]["endTime"], master.trials[old]["endTime"] = ago(1), ago(24 * 60)
    listed = agreed_changes(det)
    assert list(listed) == [search, f"trial-{failed}"]
    assert listed[f"trial-{failed}"].family == search


def test_a_slurm_job_that_determined_restarts_belongs_to_the_live_experiment(master, tmp_path):
    id = master.add("RUNNING", master_log="HPC Job ID: 4711")
    master.add_run(97, master_log="HPC Job ID: 4712")
    master.trials[97]["startTime"] = ago(24 * 60)
    with FakeSlurm(tmp_path) as slurm:
        slurm.add(4711, "FAILED", Name="det-ai_exp-42-trial-97-42.33b6.1")
        both = opened({"hpc": slurm.settings, "det": master.settings(runs_on="hpc")})
        outer = both["det"].outer_job(*both["hpc"].find("4711"))
    assert (outer.id, outer.state) == (id, "running")


def test_launcher_errors_are_one_fault_for_each_cause(master, det):
    master.log_in_master(LAUNCHER + "{401 Unauthorized}", minutes_ago=90)
    master.log_in_master(f"created experiment {LAUNCHER}", "INFO")
    assert det.faults(an_hour_ago()) == []
    for error in ("{EOF}", "{connection refused}", "{401 Unauthorized}"):
        master.log_in_master(LAUNCHER + error)
    rules = [KnowledgeBase.load().diagnose(f.evidence).rule for f in det.faults(an_hour_ago())]
    assert rules == ["determined-launcher-down", "determined-launcher-token"]
    master.may_read_master_log = False
    assert det.faults(an_hour_ago()) == []


def test_a_failed_model_download_is_a_fault_with_a_cause(nemo):
    tune = opened({"tune": nemo.settings()})["tune"]
    assert tune.faults(an_hour_ago()) == []
    nemo.configs[CONFIG] = "failed"
    [fault] = tune.faults(an_hour_ago())
    why = KnowledgeBase.load().diagnose(fault.evidence)
    assert (why.cause, why.fix_by) == ("platform", "admin")
    assert "meta/llama-3.2-1b-instruct" in why.explanation


def test_nemos_newer_api_has_changes_and_a_pulse():
    with FakeNemoPlatform() as nemo:
        live, failed = nemo.add("live", "active", "step 1"), nemo.add("failed", "error", "step 1")
        tune = opened({"tune": nemo.settings()})["tune"]
        listed = agreed_changes(tune)
        assert len(tune.pulse(listed[live]).times) == 1
        assert (tune.pulse(listed[failed]), tune.faults(an_hour_ago())) == (None, [])

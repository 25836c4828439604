from datetime import UTC, datetime, timedelta

import pytest

from tests.fakes.determined import ago
from tests.fakes.scenario import agreed_changes, opened
from tests.fakes.slurm import FakeSlurm
from tests.knowledge.stories import base

LAUNCHER = "Failed to communicate with launcher due to error: "


def an_hour_ago():
    return datetime.now(UTC) - timedelta(hours=1)


def test_a_continued_experiment_fails_as_another_attempt(master, det):
    id = master.add_failed()
    first = agreed_changes(det)[id]
    master.set_state(42, "RUNNING")
    assert agreed_changes(det)[id].gpus == det.find(id)[0].gpus == 8
    master.set_state(42, "ERROR")
    second = agreed_changes(det)[id]
    assert (second.uid == first.uid, second.attempt == first.attempt) == (True, False)


def test_a_search_is_its_trials_family_and_has_the_last_output_of_any(master, det):
    [job] = det.find(master.add("RUNNING", log="step 1"))
    other = master.add_trial(42, "RUNNING", log="step 1")
    assert det.find(f"trial-{other}")[0].family == job.id
    before = det.last_output(job)
    master.print(97, "step 2", rank=3)
    assert det.last_output(job).mark != before.mark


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
    rules = [base().diagnose(f.evidence).rule for f in det.faults(an_hour_ago())]
    assert rules == ["determined-launcher-down", "determined-launcher-token"]
    master.may_read_master_log = False
    assert det.faults(an_hour_ago()) == []

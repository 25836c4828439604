from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from bot.errors import ConfigError, NotAllowed, PlatformDown
from bot.model import Job, Node, Owner
from knowledge.model import Evidence, Fact, State
from tests.fakes.determined import CUDA_OOM, ago
from tests.fakes.scenario import opened
from tests.fakes.slurm import FakeSlurm
from tests.knowledge.stories import base


def diagnosis(det, id):
    return base().diagnose(det.evidence(*det.find(id)))


def test_a_bare_number_can_mean_an_experiment_and_a_trial(master, det):
    for _ in range(56):
        master.add_failed()
    assert [job.id for job in det.find("97")] == ["exp-97", "trial-97"]
    [trial] = det.find("trial/97")
    assert trial.owner == Owner("ana", verified=True)
    assert det.id_in_link(f"{trial.url}/logs") == "trial-97"
    assert det.id_in_link(f"{master.url}/det/experiments/42/overview") == "exp-42"


def test_an_expired_login_is_renewed_and_a_wrong_password_or_address_is_named(master, det):
    id = master.add_failed()
    det.find(id)
    master.sessions.clear()
    assert det.find(id)
    with pytest.raises(NotAllowed):
        opened({"det": master.settings(password="wrong")})["det"].find(id)
    with pytest.raises(PlatformDown, match=r"platforms\.det\.url"):
        opened({"det": master.settings(token="t", url=f"{master.url}/x")})["det"].find(id)
    with pytest.raises(ConfigError, match="either `token`"):
        opened({"det": master.settings(username=None)})


@pytest.mark.parametrize("continued", [False, True])
def test_only_the_latest_run_is_explained(master, det, continued):
    id = master.add_failed()
    master.add_run(97, "OSError: [Errno 28] No space left on device", new_task=continued)
    assert diagnosis(det, id).cause == "disk_full"


def test_a_failure_after_continue_is_another_attempt(master, det):
    [first] = det.find(master.add_failed())
    master.experiments[42]["endTime"] = ago(0)
    [second] = det.find(first.id)
    assert (first.uid == second.uid, first.attempt == second.attempt) == (True, False)


def test_a_sweep_is_explained_by_a_failed_trial_and_gives_its_config(master, det):
    id = master.add_failed(log="step 1", exit_reason=None)
    master.trials[97]["state"] = "STATE_CANCELED"
    master.add_trial(42, "ERROR", log=CUDA_OOM)
    assert diagnosis(det, id).cause == "gpu_oom"
    assert det.evidence(*det.find(id)).config == master.configs[42]


def steps_in(evidence):
    with evidence.logs[0].open() as log:
        return [int(line.split()[-1]) for line in log]


def add_long_log(master, lines, time_of=None):
    id = master.add_failed(log="".join(f"step {n}\n" for n in range(lines)))
    for n, line in enumerate(master.logs[master.trials[97]["taskId"]] if time_of else ()):
        line["timestamp"] = (datetime(2026, 1, 1, tzinfo=UTC) + time_of(n)).isoformat()
    return id


@pytest.mark.parametrize("lines", [999, 1000, 2500, 12_000])
def test_a_long_log_has_each_of_its_last_lines_once(master, det, lines):
    evidence = det.evidence(*det.find(add_long_log(master, lines)))
    assert steps_in(evidence) == list(range(lines))[-10_000:]
    assert len(evidence.gaps) == (lines > 10_000)


@pytest.mark.parametrize(
    "time_of",
    [lambda n: timedelta(seconds=n // 1500), lambda n: timedelta(milliseconds=n - 300 * (n % 2))],
    ids=["a burst with one time", "two nodes whose lines arrive out of order"],
)
def test_no_line_is_lost_between_the_pages_of_a_log(master, det, time_of):
    evidence = det.evidence(*det.find(add_long_log(master, 4000, time_of)))
    assert sorted(steps_in(evidence)) == list(range(4000))


def test_a_log_whose_times_are_no_guide_still_gives_its_end(master, det):
    evidence = det.evidence(*det.find(add_long_log(master, 31_000, lambda _: timedelta())))
    assert steps_in(evidence) == list(range(30_000, 31_000))
    assert "last 1,000 lines" in evidence.gaps[0]


def test_a_log_that_breaks_off_is_a_gap_and_the_exit_reason_remains(master, det):
    master.broken_stream = True
    evidence = det.evidence(*det.find(master.add_failed()))
    assert "database is gone" in base().diagnose(evidence).gaps[0]
    assert [log.name for log in evidence.logs] == ["trial 97 log", "trial 97 exit reason"]


def test_lists_follow_paging_give_queue_places_and_leave_out_old_jobs(master, det):
    ids = [master.add("QUEUED") for _ in range(120)]
    master.add_failed(ended_minutes_ago=8 * 24 * 60)
    waits = {job.id: job.waiting_for for job in det.jobs(list(State))}
    assert set(waits) == set(ids)
    assert (
        waits[ids[-1]] == det.find(ids[-1])[0].waiting_for == "queued in pool gpu, 119 jobs ahead"
    )


def test_a_paused_experiment_is_not_said_to_start_by_itself(master, det):
    assert diagnosis(det, master.add("QUEUED")).cause == "queued"
    assert diagnosis(det, master.add("PAUSED")).retry == "after_fix"


def test_agents_are_nodes(master, det):
    master.add_agent("a", 8, busy=3)
    master.add_agent("b", 4, enabled=False)
    assert det.nodes() == [Node("a", 8, 5), Node("b", 4, 0, "disabled")]


NAME = "det-ai_exp-42-trial-97-42.33b6.1"
HPC = Job("hpc", "4711", "u1", NAME, State.FAILED, submitted_at=datetime.now(UTC))


def on_host(det, job):
    oom = Fact("slurm_state", "OUT_OF_MEMORY", "sacct", "State=OUT_OF_MEMORY")
    det.host = SimpleNamespace(
        name="hpc",
        find=lambda id: [job] * (id == job.id),
        evidence=lambda _: Evidence(facts=(oom,)),
    )


def test_a_trial_and_its_hpc_job_are_linked_both_ways(master, det):
    id = master.add_failed(log="step 1", master_log="HPC Job ID: 4711")
    on_host(det, HPC)
    assert diagnosis(det, id).cause == "host_oom"
    assert det.outer_job(HPC).id == id


@pytest.mark.parametrize(
    "changes",
    [
        {"name": "someone-elses"},
        {"name": "det-ai_exp-42-trial-970-x"},
        {"id": "4712"},
        {"submitted_at": datetime.now(UTC) - timedelta(days=1)},
    ],
)
def test_a_job_that_only_the_log_or_only_its_name_points_to_is_not_linked(master, det, changes):
    id = master.add_failed(master_log="HPC Job ID: 4711")
    on_host(det, other := replace(HPC, **changes))
    assert det.evidence(*det.find(id)).gaps == ("No job on hpc could be linked to this one.",)
    assert det.outer_job(other) is None


def test_a_failed_experiment_is_explained_in_slack(master, start_bot):
    bot = start_bot(platforms={"det": master.settings()})
    id = master.add_failed(log="RuntimeError: No HIP GPUs are available")
    assert "No HIP GPUs are available" in bot.ask(f"status {id}").reply.shown


def test_a_slurm_job_id_gives_its_experiment_and_slurms_verdict(master, start_bot, tmp_path):
    id = master.add_failed(log="step 1", master_log="HPC Job ID: 4711")
    with FakeSlurm(tmp_path) as slurm:
        slurm.add(4711, "OUT_OF_MEMORY", log="", Name=NAME)
        master.trials[97]["startTime"] = ago(24 * 60)
        platforms = {"hpc": slurm.settings, "det": master.settings(runs_on="hpc")}
        parent = start_bot(platforms=platforms).ask("status hpc/4711").parent.shown
    assert f"det/{id}" in parent
    assert "memory" in parent.lower()

from datetime import timedelta

import pytest

from bot.errors import PlatformDown, Refusal
from bot.model import Job, Owner
from knowledge.model import State
from tests.fakes.nemo import (
    CONFIG,
    CUDA_OOM,
    DATASET,
    DOWNLOADED,
    TRAINING,
    WAITING,
)
from tests.fakes.nemo_platform import FakeNemoPlatform
from tests.fakes.scenario import opened
from tests.knowledge.stories import base

DONE, FAILED, PENDING, RUNNING = State.SUCCEEDED, State.FAILED, State.PENDING, State.RUNNING
ID = "cust-7Qm2xVb9"
NO_FIT = "all nodes are unavailable: 16 node(s) resource fit failed."
UNBOUND = "0/10 nodes are available: pod has unbound immediate PersistentVolumeClaims."


def open_on(nemo, cluster=None, **settings):
    if cluster is None:
        return opened({"tune": nemo.settings(**settings)})["tune"]
    return opened({"gpu": cluster.settings(), "tune": nemo.settings(runs_on="gpu")})["tune"]


def diagnosis(tune, id):
    return base().diagnose(tune.evidence(*tune.find(id)))


def add_waiting_pod(cluster, message):
    container = {"name": "main", "resources": {"limits": {"nvidia.com/gpu": "8"}}}
    unscheduled = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}
    pod = {
        "metadata": {"name": f"{ID.lower()}-training-job-worker-0"},
        "spec": {"containers": [container]},
        "status": {"phase": "Pending", "conditions": [unscheduled | {"message": message}]},
    }
    cluster.add("v1", "pods", pod)


@pytest.mark.parametrize(
    ("status", "entries", "state", "stages"),
    [
        ("running", WAITING, PENDING, [DONE, PENDING, None]),
        ("running", [*DOWNLOADED, "NotEnoughResources"], PENDING, [DONE, PENDING, None]),
        ("running", TRAINING[::-1], RUNNING, [DONE, RUNNING, None]),
        ("running", [*TRAINING, "EntityHandler_1_Pending"], RUNNING, [DONE, DONE, PENDING]),
        ("failed", DOWNLOADED[:-1], FAILED, [FAILED, None, None]),
        ("failed", [*TRAINING, "TrainingJobFailed"], FAILED, [DONE, FAILED, None]),
        ("completed", ["created"], DONE, [DONE, DONE, DONE]),
    ],
)
def test_the_status_log_is_three_stages_in_any_order(nemo, status, entries, state, stages):
    [job] = open_on(nemo).find(nemo.add(status, entries))
    assert (job.state, [stage.state for stage in job.stages]) == (state, stages)
    assert job.owner == Owner("ana", verified=False)


def test_container_logs_tell_the_cause_when_the_status_does_not(nemo):
    id = nemo.add_failed(detail=None, owner=None)
    nemo.set_container_logs(id, ["step 1", CUDA_OOM], events=[("FailedScheduling", NO_FIT)])
    found = diagnosis(open_on(nemo), id)
    assert (found.cause, found.evidence[0].line, found.other_findings) == ("gpu_oom", 2, ())


def test_customizers_own_cancellation_is_told_from_a_persons(nemo):
    timed_out = nemo.add("cancelled", [*WAITING, ("cancelled", "deadline exceeded")])
    assert diagnosis(open_on(nemo), timed_out).rule == "nemo-cancelled-for-waiting"
    assert diagnosis(open_on(nemo), nemo.add("cancelled", WAITING)).cause == "cancelled"
    nemo.set_container_logs(timed_out, events=[("FailedScheduling", UNBOUND)])
    assert diagnosis(open_on(nemo), timed_out).cause == "volume"


def test_lists_follow_paging_and_keep_old_jobs_only_while_they_live(nemo):
    ids = {nemo.add_failed() for _ in range(120)} | {nemo.add_waiting(age=timedelta(days=40))}
    nemo.add_failed(age=timedelta(days=8))
    assert {job.id for job in open_on(nemo).jobs(list(State))} == ids


def test_a_wrong_address_is_not_taken_for_a_missing_job(nemo):
    with pytest.raises(PlatformDown, match=r"platforms\.tune\.url"):
        open_on(nemo, url=f"{nemo.url}/x").find(ID)


def test_a_finished_model_is_looked_for_in_nim(nemo):
    tune, id = open_on(nemo, nim_url=nemo.nim_url), nemo.add_completed()
    assert diagnosis(tune, id).rule == "nim-has-not-loaded-model"
    nemo.loaded_models.append(nemo.jobs[id]["output_model"])
    assert diagnosis(tune, id).cause == "none"


def test_datasets_and_configs_are_looked_up(nemo):
    tune = open_on(nemo, entity_store_url=nemo.entity_store_url)
    assert tune.dataset(DATASET)["files_url"] == f"hf://datasets/{DATASET}"
    assert tune.dataset("team-a/other") is tune.dataset("../x") is None
    assert tune.configs() == [CONFIG]
    assert (
        CONFIG in diagnosis(tune, nemo.add_failed("a/b is not configured for training")).explanation
    )
    with pytest.raises(Refusal, match="entity_store_url"):
        open_on(nemo).dataset(DATASET)


@pytest.mark.parametrize(("node_gpus", "cause"), [(4, "capacity"), (8, "queued")])
@pytest.mark.parametrize("has_pod", [True, False])
def test_node_sizes_settle_whether_it_can_start(nemo, cluster, node_gpus, cause, has_pod):
    cluster.add_node("n1", gpus=node_gpus)
    if has_pod:
        add_waiting_pod(cluster, NO_FIT)
    found = diagnosis(open_on(nemo, cluster), nemo.add_waiting(id=ID, gpus=8))
    assert found.cause == cause
    assert ("No pod on gpu could be linked to this job." in found.gaps) != has_pod


def test_a_full_volume_quota_is_named_with_the_jobs_that_hold_it(nemo, cluster):
    add_waiting_pod(cluster, UNBOUND)
    for id in (nemo.add_waiting(id=ID), nemo.add_failed(), nemo.add_running()):
        cluster.add("nvidia.com/v1alpha1", "nemotrainingjobs", {"metadata": {"name": id.lower()}})
    tune, two = open_on(nemo, cluster), {"persistentvolumeclaims": "2"}
    assert diagnosis(tune, ID).cause == "volume"
    quota = {"metadata": {"name": "q"}, "spec": {"hard": two}, "status": {"used": two}}
    cluster.add("v1", "resourcequotas", quota)
    explanation = diagnosis(tune, ID).explanation
    assert "2 of 2" in explanation and explanation.endswith("number 1.")


def test_a_kubernetes_job_resolves_to_the_customizer_job_in_its_name(nemo, cluster):
    tune = open_on(nemo, cluster)
    nemo.add_failed(id=ID)
    assert tune.outer_job(Job("gpu", "x", "u", f"{ID.lower()}-training", FAILED)).id == ID
    assert tune.outer_job(Job("gpu", "x", "u", f"{ID.lower()}0-training", FAILED)) is None


def test_the_newer_api_finds_lists_and_explains_but_does_not_retry():
    with FakeNemoPlatform() as nemo:
        tune, id = open_on(nemo), nemo.add("tune-1", "error", CUDA_OOM, "Job exited with code 1")
        nemo.add("tune-2", "active")
        assert [job.id for job in tune.find("tune-1") + tune.jobs([FAILED])] == [id, id]
        assert [job.name for job in tune.jobs([RUNNING])] == ["tune-2"]
        assert tune.find("tune-3") == tune.find("other/tune-1") == []
        assert diagnosis(tune, id).cause == "gpu_oom"
        with pytest.raises(Refusal):
            tune.plan_retry(*tune.find(id), "k" * 20)


def test_the_guides_job_failures_are_explained_in_slack(nemo, start_bot):
    bot = start_bot(platforms={"tune": nemo.settings()})
    for detail, title in {
        "a.jsonl has entry which is not valid json": "not JSON",
        "Parsed jsonl line does not conform to schema": "do not fit the schema",
        "Batch size 16 cannot be larger than number of samples for validation 9": "validation set",
    }.items():
        assert title in bot.ask(f"status {nemo.add_failed(detail)}").parent.shown

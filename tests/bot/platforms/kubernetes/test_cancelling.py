from datetime import timedelta

import pytest

from bot.errors import NotAllowed, PlatformDown, Refusal, Rejected
from knowledge.model import State
from tests.bot.platforms.kubernetes.test_specs import SPECS
from tests.fakes.kubernetes import open_on
from tests.knowledge.stories import base

KEY = "a1" * 10
QUEUE = {"kueue.x-k8s.io/queue-name": "team"}


def cancelled(cluster, id):
    platform = open_on(cluster)
    [job] = platform.find(id)
    plan = platform.plan_cancel(job)
    platform.cancel(job, plan)
    return plan


def explained(cluster, id):
    platform = open_on(cluster)
    [job] = platform.find(id)
    return job.state, base().diagnose(platform.evidence(job)).cause


def retried(cluster, id):
    platform = open_on(cluster)
    [job] = platform.find(id)
    platform.retry(job, platform.plan_retry(job, KEY), KEY)
    assert "cancelled" not in str(cluster.created[0]["metadata"])
    return cluster.created[0]["spec"]


def under_kueue(cluster):
    job = cluster.job(cluster.add_running_job("train-7"))
    job["metadata"]["labels"] |= QUEUE
    metadata = {"name": "w", "labels": {"kueue.x-k8s.io/job-uid": job["metadata"]["uid"]}}
    return cluster.add("kueue.x-k8s.io/v1beta1", "workloads", {"metadata": metadata, "spec": {}})


def test_a_cancelled_job_stays_reads_as_cancelled_and_can_be_retried(cluster):
    assert cancelled(cluster, cluster.add_running_job("train-7")).loses_log
    assert explained(cluster, "train-7") == ("cancelled", "cancelled")
    assert retried(cluster, "train-7")["suspend"] is False


@pytest.mark.parametrize("word", ["jobset", "pytorchjob", "mpijob", "trainjob", "rayjob"])
def test_each_kind_is_suspended_where_its_operator_looks(cluster, word):
    job = cluster.add_workload(word, SPECS[word]())
    assert not cancelled(cluster, "bert").loses_log
    policy = job["spec"]["runPolicy"] if word in ("pytorchjob", "mpijob") else job["spec"]
    assert policy["suspend"] is True
    assert explained(cluster, "bert") == ("cancelled", "cancelled")


def test_a_job_is_not_called_cancelled_while_its_pods_run_on(cluster):
    [pod] = cluster.pods_of(cluster.add_running_job("train-7"))
    cancelled(cluster, "train-7")
    del pod["metadata"]["deletionTimestamp"]
    cluster.add("v1", "pods", pod)
    assert explained(cluster, "train-7")[0] is State.PENDING


def test_a_job_that_was_resumed_and_paused_by_hand_is_no_longer_cancelled(cluster):
    cancelled(cluster, cluster.add_running_job("train-7"))
    cluster.job("train-7")["metadata"]["generation"] += 2
    assert explained(cluster, "train-7")[0] is State.PENDING


def test_kueue_is_told_first_so_that_it_does_not_resume_the_job(cluster):
    admission = under_kueue(cluster)
    cancelled(cluster, "train-7")
    assert [name for name, _ in cluster.patched] == ["workloads/w", "jobs/train-7"]
    assert admission["spec"] == {"active": False}
    cluster.job("train-7")["metadata"]["generation"] += 1  # Kueue takes its node selector off.
    assert explained(cluster, "train-7") == ("cancelled", "cancelled")
    assert len(open_on(cluster).stale(timedelta(0))) == 1
    admission["spec"]["active"] = True
    assert open_on(cluster).stale(timedelta(0)) == []


@pytest.mark.parametrize(
    ("right", "error", "writes"),
    [
        ("workloads", Refusal, 0),
        ("patch workloads", NotAllowed, 0),
        ("patch jobs", PlatformDown, 1),
    ],
)
def test_a_refusal_under_kueue_means_that_nothing_changed(cluster, right, error, writes):
    under_kueue(cluster)
    cluster.forbidden.add(right)
    with pytest.raises(error):
        cancelled(cluster, "train-7")
    assert len(cluster.patched) == writes


def test_volcano_is_sent_a_command(cluster):
    job = cluster.add_workload("vcjob", SPECS["vcjob"]())
    cluster.installed.add(("bus.volcano.sh/v1alpha1", "commands"))
    cancelled(cluster, "bert")
    [command] = cluster.created
    assert (command["action"], command["target"]["uid"]) == ("AbortJob", job["metadata"]["uid"])


@pytest.mark.parametrize("deadline", [{}, {"activeDeadlineSeconds": 900}])
def test_a_running_pod_is_kept_and_its_retry_has_its_own_deadline(cluster, deadline):
    pod = cluster.add_workload("pod", SPECS["pod"]() | deadline, {"phase": "Running"})
    assert not cancelled(cluster, "bert").loses_log
    assert pod["spec"]["activeDeadlineSeconds"] == 1
    pod["status"] = {"phase": "Failed", "reason": "DeadlineExceeded"}
    assert explained(cluster, "bert") == ("cancelled", "cancelled")
    assert retried(cluster, "bert") == SPECS["pod"]() | deadline


def owned_by(kind):
    return {"ownerReferences": [{"kind": kind, "name": "boss", "uid": "1", "controller": True}]}


@pytest.mark.parametrize(
    ("word", "spec", "metadata"),
    [
        ("pod", {}, {}),
        ("rayjob", {"clusterSelector": {"a": "b"}}, {}),
        ("job", {}, owned_by("CronJob")),
    ],
)
def test_what_cannot_be_kept_is_deleted_and_the_plan_says_so(cluster, word, spec, metadata):
    cluster.add_workload(word, spec, **metadata)
    assert "deleted with all that it owns" in cancelled(cluster, "bert").notes[0]
    assert open_on(cluster).find("bert") == []


def test_a_part_of_something_else_and_an_ended_job_are_refused(cluster):
    cluster.add_workload("pod", **owned_by("ReplicaSet"))
    with pytest.raises(Refusal, match="ReplicaSet boss"):
        cancelled(cluster, "bert")
    with pytest.raises(Refusal, match="already ended"):
        cancelled(cluster, cluster.add_oom_job())


def test_a_status_update_at_the_last_moment_does_not_stop_a_cancel(cluster):
    id = cluster.add_running_job("train-7")
    cluster.before_write = lambda: cluster.touch(cluster.job(id))
    cancelled(cluster, id)
    assert explained(cluster, id)[0] is State.CANCELLED


def test_a_job_that_succeeds_at_the_last_moment_stays_a_success(cluster):
    id = cluster.add_running_job("train-7")
    cluster.before_write = lambda: cluster.end_job(id, "Complete")
    cancelled(cluster, id)
    assert explained(cluster, id)[0] is State.SUCCEEDED


def test_a_pending_pod_that_starts_at_the_last_moment_is_not_deleted(cluster):
    pod = cluster.add_workload("pod")
    cluster.before_write = lambda: cluster.touch(pod)
    with pytest.raises(Rejected, match="changed on gpu"):
        cancelled(cluster, "bert")
    assert cluster.names("pods") == ["bert"]

from datetime import timedelta

import pytest

from bot.errors import Refusal, Rejected
from bot.model import Progress
from tests.bot.platforms.kubernetes.test_specs import FAILED, SPECS
from tests.fakes.kubernetes import EXPECTED, ago, open_on, reference_to

ANY_AGE, A_WEEK = timedelta(0), timedelta(days=7)
GPUS = {"containers": [{"resources": {"limits": {"nvidia.com/gpu": 8}}}], "nodeName": "gpu-1"}


def stale(cluster, age=ANY_AGE):
    return {target.job.name: target.plan for target in open_on(cluster).stale(age)}


def listed(cluster):
    platform = open_on(cluster)
    [target] = platform.stale(ANY_AGE)
    return platform, target.job, target.plan


def add_claim(cluster, owner):
    metadata = {"name": "out", "ownerReferences": [reference_to(owner)]}
    status = {"phase": "Bound", "capacity": {"storage": "100Gi"}}
    return cluster.add("v1", "persistentvolumeclaims", {"metadata": metadata, "status": status})


def failed_with_workers(cluster, seconds_ago):
    end = {"type": "Failed", "status": "True", "lastTransitionTime": ago(seconds_ago)}
    job = cluster.add_workload("pytorchjob", SPECS["pytorchjob"](), {"conditions": [end]})
    own = {"labels": {"training.kubeflow.org/job-name": "bert"}}
    for rank in range(6):
        own["ownerReferences"] = [reference_to(job)]
        cluster.add_workload("pod", GPUS, {"phase": "Running"}, f"bert-worker-{rank}", **own)
    return job


def test_of_the_real_jobs_only_the_ended_and_the_hopeless_are_stale(cluster):
    for case in EXPECTED:
        cluster.load_capture(case)
    cluster.add_node("cpu-1")
    ended = {case for case, (state, _) in EXPECTED.items() if state in ("failed", "succeeded")}
    plans = stale(cluster)
    assert set(plans) == ended | {"missing-secret", "quota"}
    assert {name for name, plan in plans.items() if plan.warning} == {"missing-secret", "quota"}
    assert stale(cluster, A_WEEK) == {}
    assert {call.method for call in cluster.calls} == {"GET"}


@pytest.mark.parametrize(("gpus", "is_stale"), [(0, False), (4, True), (8, False)])
def test_a_job_is_too_big_only_if_there_are_nodes_to_compare_it_with(cluster, gpus, is_stale):
    cluster.pods_of(cluster.add_pending_job("big"))[0]["spec"]["containers"] = GPUS["containers"]
    cluster.add_node("node-1", gpus)
    assert bool(stale(cluster)) == is_stale


@pytest.mark.parametrize(
    ("reason", "message", "is_stale"),
    [
        ("InvalidImageName", "", True),
        ("ErrImagePull", 'failed to resolve reference "a/b:9": a/b:9: not found', True),
        ("ImagePullBackOff", "manifest unknown", True),
        ("ErrImagePull", "429 Too Many Requests", False),
        ("ErrImagePull", "401 Unauthorized", False),
    ],
)
def test_an_image_is_hopeless_only_if_it_does_not_exist(cluster, reason, message, is_stale):
    [pod] = cluster.pods_of(cluster.load_capture("image-pull"))
    pod["status"]["containerStatuses"][0]["state"]["waiting"] = {
        "reason": reason,
        "message": message,
    }
    assert bool(stale(cluster)) == is_stale


@pytest.mark.parametrize("word", SPECS)
def test_an_old_workload_of_any_kind_is_deleted(cluster, word):
    cluster.add_workload(word, SPECS[word](), FAILED, creationTimestamp=ago(9 * 86400))
    platform = open_on(cluster)
    [target] = platform.stale(A_WEEK)
    assert target.plan.reason == "failed 9 d ago"
    platform.clean(target.job, target.plan)
    assert platform.cleaned(target.job, target.plan).is_complete
    assert platform.find("bert") == []


@pytest.mark.parametrize(("seconds_ago", "names"), [(60, []), (3600, ["bert"])])
def test_workers_that_outlive_a_failure_are_stale_long_before_the_age(cluster, seconds_ago, names):
    failed_with_workers(cluster, seconds_ago)
    assert list(stale(cluster, A_WEEK)) == names


def test_what_was_freed_is_told_apart_from_what_lingers(cluster):
    claim = add_claim(cluster, failed_with_workers(cluster, 3600))
    claim["metadata"]["finalizers"] = ["example.com/backup"]
    platform, job, plan = listed(cluster)
    assert plan.holds == ("6 pods with 48 GPUs", "PVC out (100Gi)")
    assert "only copy" in plan.warning
    assert platform.cleaned(job, plan) is None
    platform.clean(job, plan)
    assert cluster.names("pods") == []
    words = "Freed 6 pods with 48 GPUs. Still being deleted: PVC out."
    assert platform.cleaned(job, plan) == Progress(False, words)
    claim["metadata"]["finalizers"] = []
    cluster.collect_garbage()
    words = "Freed 6 pods with 48 GPUs and PVC out (100Gi)."
    assert platform.cleaned(job, plan) == Progress(True, words)


@pytest.mark.parametrize("group", ["labels", "annotations"])
@pytest.mark.parametrize("value", ["true", ""])
@pytest.mark.parametrize("where", ["job", "template", "pod"])
def test_one_mark_anywhere_protects_a_job(cluster, group, value, where):
    id = cluster.add_oom_job()
    job, [pod] = cluster.job(id), cluster.pods_of(id)
    job["metadata"]["labels"]["jobdoctor/protect"] = "false"
    assert stale(cluster)
    marked = {"job": job, "template": job["spec"]["template"], "pod": pod}[where]
    marked["metadata"].setdefault(group, {})["jobdoctor/protect"] = value
    assert stale(cluster) == {}
    assert open_on(cluster).find(id)[0].is_protected


@pytest.mark.parametrize(
    "metadata",
    [
        {"ownerReferences": [{"kind": "CronJob", "uid": "1", "controller": True}]},
        {"ownerReferences": [{"kind": "NemoTrainingJob", "uid": "1"}]},
        {"annotations": {"argocd.argoproj.io/tracking-id": "app"}},
        {"deletionTimestamp": ago(5)},
    ],
)
def test_a_job_that_something_else_looks_after_is_never_stale(cluster, metadata):
    cluster.job(cluster.add_oom_job())["metadata"] |= metadata
    assert stale(cluster) == {}


def test_a_job_is_spared_while_a_live_one_depends_on_it(cluster):
    add_claim(cluster, cluster.job(cluster.add_oom_job("has-volume")))
    cluster.add_oom_job("was-retried")
    cluster.add_workload("rayjob", {}, FAILED | {"rayClusterName": "ray-1"}, "has-cluster")
    assert len(stale(cluster)) == 3
    volumes = [{"persistentVolumeClaim": {"claimName": "out"}}]
    cluster.add_workload("job", {"suspend": True, "template": {"spec": {"volumes": volumes}}})
    cluster.add_workload("job", name="retry", annotations={"jobdoctor/retry-of": "was-retried"})
    cluster.add_workload("rayjob", {"clusterSelector": {"ray.io/cluster": "ray-1"}})
    assert stale(cluster) == {}


def test_unseen_claims_are_a_warning(cluster):
    cluster.add_oom_job()
    cluster.forbidden.add("persistentvolumeclaims")
    assert "may not list volume claims" in stale(cluster)["train-7"].warning


def recreate(cluster):
    cluster.delete_job("train-7")
    cluster.add_oom_job("train-7")


def protect(cluster):
    cluster.job("train-7")["metadata"]["labels"]["jobdoctor/protect"] = "true"
    cluster.touch(cluster.job("train-7"))


@pytest.mark.parametrize("change", [recreate, protect, lambda c: add_claim(c, c.job("train-7"))])
def test_a_job_that_changed_after_the_preview_is_left(cluster, change):
    cluster.add_oom_job("train-7")
    platform, job, plan = listed(cluster)
    change(cluster)
    with pytest.raises(Refusal):
        platform.clean(job, plan)
    assert cluster.deleted == []


@pytest.mark.parametrize("change", [recreate, protect])
def test_so_is_one_that_changes_between_the_last_look_and_the_delete(cluster, change):
    cluster.add_oom_job("train-7")
    platform, job, plan = listed(cluster)
    cluster.before_write = lambda: change(cluster)
    with pytest.raises(Rejected):
        platform.clean(job, plan)
    assert cluster.deleted == []

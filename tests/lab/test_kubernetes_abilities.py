"""What the real API server, scheduler and kubelet make of the bot's writes."""

import secrets
import subprocess
from datetime import timedelta

import pytest

from bot.errors import ByHand, Rejected
from bot.model import Fix, Remedy
from bot.platforms.kubernetes.kinds import kind_called
from knowledge.base import KnowledgeBase
from knowledge.model import State
from tests.bot.platforms.kubernetes.test_specs import FAILED, SPECS
from tests.fakes.kubernetes import reference_to
from tests.fakes.scenario import opened
from tests.lab.cluster import Cluster

KUEUE = "kueue.x-k8s.io/v1beta1"
WRITES = ("create", "patch", "delete", "get", "list")


@pytest.fixture(scope="module")
def cluster(kubernetes_lab):
    with Cluster(kubernetes_lab) as cluster:
        cluster.use_new_namespace()
        cluster.grant("", ["pods"], WRITES)
        cluster.run_pod("bare", "echo step 1; sleep 600")
        cluster.run_job("late", "sleep 6", activeDeadlineSeconds=2)
        cluster.run_job("unlucky", "exit 1")
        cluster.run_job("queued", "sleep 600", {"kueue.x-k8s.io/queue-name": "team"})
        cluster.run_job("with-volume", "exit 1")
        spec = cluster.pod_spec("echo ranks-0.peers; exit 1", subdomain="peers")
        cluster.run_job("ranks", "", template={"spec": spec})
        yield cluster


@pytest.fixture
def platform(cluster):
    return opened({"gpu": cluster.settings()})["gpu"]


def retried(platform, job, remedy=None):
    key = secrets.token_hex(10)
    plan = platform.plan_fix(job, key, Fix(remedy)) if remedy else platform.plan_retry(job, key)
    new = platform.retry(job, plan, key)
    assert platform.find_retry(job, plan, key).uid == new.uid
    return new


def cancelled(cluster, platform, id):
    job = platform.find(id)[0]
    platform.cancel(job, platform.plan_cancel(job))
    job = cluster.reach(platform, id, State.CANCELLED)
    assert KnowledgeBase.load().diagnose(platform.evidence(job)).cause == "cancelled"
    return job


def test_the_server_refuses_a_write_for_another_uid_or_version(cluster, platform):
    uid = cluster.get("job", "unlucky")["metadata"]["uid"]
    place = ("batch/v1", "jobs", cluster.namespace, "unlucky")
    for guards in ({"uid": uid[::-1]}, {"uid": uid, "resource_version": "1"}):
        with pytest.raises(Rejected, match="changed on gpu"):
            platform.api.delete(*place, **guards)
        with pytest.raises(Rejected):
            platform.api.patch(*place, {"metadata": {"labels": {"a": "b"}}}, **guards)
    assert "a" not in cluster.get("job", "unlucky")["metadata"]["labels"]


def test_a_cancelled_pod_keeps_its_log_and_its_retry_runs(cluster, platform):
    cluster.reach(platform, "bare", State.RUNNING)
    job = cancelled(cluster, platform, "bare")
    assert cluster.kubectl("logs", "-n", cluster.namespace, "bare") == "step 1\n"
    new = cluster.reach(platform, retried(platform, job).id, State.RUNNING)
    spec = cluster.get("pod", new.name)["spec"]
    assert "activeDeadlineSeconds" not in spec and len(spec["volumes"]) == 1
    assert "successfully assigned" in cluster.events_of(new.name).lower()


def test_more_time_reaches_the_server(cluster, platform):
    new = retried(platform, cluster.reach(platform, "late", State.FAILED), Remedy.MORE_TIME)
    assert cluster.get("job", new.name)["spec"]["activeDeadlineSeconds"] == 4


def test_the_scheduler_keeps_a_retry_off_the_avoided_node(cluster, platform):
    new = retried(platform, cluster.reach(platform, "unlucky", State.FAILED), Remedy.AVOID_NODE)
    cluster.wait(lambda: "affinity" in platform.find(new.id)[0].waiting_for.lower())
    assert platform.find(new.id)[0].nodes == ()


def test_the_command_for_a_job_that_cannot_be_copied_runs_it_again(cluster, platform, tmp_path):
    old = cluster.reach(platform, "ranks", State.FAILED)
    with pytest.raises(ByHand) as refusal:
        retried(platform, old)
    environment = {**cluster.lab, "HOME": str(tmp_path)}  # for kubectl's cache
    subprocess.run(["sh", "-c", refusal.value.command], env=environment, check=True, timeout=90)
    new = cluster.reach(platform, "ranks", State.FAILED)
    assert new.uid != old.uid and new.nodes


def test_a_cancel_deactivates_the_kueue_workload(cluster, platform):
    cluster.install_crd(KUEUE, "Workload", "workloads")
    cluster.grant("kueue.x-k8s.io", ["workloads"], ["list", "patch"])
    job = cluster.reach(platform, "queued", State.RUNNING)
    metadata = {"name": "queued", "labels": {"kueue.x-k8s.io/job-uid": job.uid}}
    cluster.apply({"apiVersion": KUEUE, "kind": "Workload", "metadata": metadata, "spec": {}})
    job = cancelled(cluster, platform, "queued")
    assert cluster.get("workloads", "queued")["spec"] == {"active": False}
    assert retried(platform, job).waiting_for == "admission to the queue team"


def test_a_custom_resource_is_cancelled_retried_and_cleaned_with_its_pods(cluster, platform):
    kind = kind_called("pytorchjob")
    cluster.install_crd(kind.version, kind.name, kind.plural)
    cluster.grant("kubeflow.org", [kind.plural], WRITES)
    manifest = {"apiVersion": kind.version, "kind": kind.name, "spec": SPECS["pytorchjob"]()}
    cluster.apply(manifest | {"metadata": {"name": "paused"}})
    assert retried(platform, cancelled(cluster, platform, "paused")).state is State.PENDING
    owner = cluster.apply(manifest | {"metadata": {"name": "bert"}, "status": FAILED})
    cluster.run_pod("bert-worker-0", "sleep 600", {"training.kubeflow.org/job-name": "bert"}, owner)
    assert cleaned(cluster, platform, platform.find("bert")[0]) == "Freed 1 pod."
    assert cluster.get("pod", "bert-worker-0") is None


def test_a_claim_that_a_job_owns_is_freed_with_it(cluster, platform):
    job = cluster.reach(platform, "with-volume", State.FAILED)
    metadata = {"name": "out", "ownerReferences": [reference_to(cluster.get("job", job.name))]}
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "spec": spec}
    cluster.apply(claim | {"metadata": metadata})
    assert cleaned(cluster, platform, job) == "Freed 1 finished pod and PVC out (1Gi)."
    assert cluster.get("pvc", "out") is None


def cleaned(cluster, platform, job):
    [target] = platform.stale(timedelta(0), job)
    platform.clean(job, target.plan)
    cluster.wait(lambda: platform.cleaned(job, target.plan).is_complete)
    return platform.cleaned(job, target.plan).words


def test_the_server_lists_the_live_pods_of_every_namespace(kubernetes_lab, cluster, platform):
    cluster.reach(platform, "unlucky", State.FAILED)
    cluster.run_pod("live", "sleep 600")
    with Cluster(kubernetes_lab) as admin:
        admin.grant("", ["pods"], ["list"], cluster_wide=True)
        pods = list(platform.api.live_pods_everywhere())
    assert "live" in {pod["metadata"]["name"] for pod in pods}
    assert {pod["status"]["phase"] for pod in pods} <= {"Pending", "Running"}

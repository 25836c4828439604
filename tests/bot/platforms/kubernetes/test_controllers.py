"""Pods that a controller owns: training jobs and workflow steps are noticed, services are not."""

from datetime import timedelta

import pytest

from bot.errors import ByHand, Refusal
from knowledge.model import State
from tests.bot.platforms.kubernetes.test_kinds import diagnosis_of, true
from tests.bot.platforms.kubernetes.test_specs import container, group, template
from tests.driver import ON_CALL
from tests.fakes.kubernetes import open_on, reference_to
from tests.fakes.scenario import agreed_changes

OPERATORS_KINDS = {
    "TFJob": "tfReplicaSpecs",
    "JAXJob": "jaxReplicaSpecs",
    "XGBoostJob": "xgbReplicaSpecs",
    "PaddleJob": "paddleReplicaSpecs",
    "MPIJob": "mpiReplicaSpecs",
}
OPERATORS_LABELS = {
    "training.kubeflow.org/job-name": "bert",
    "training.kubeflow.org/replica-type": "worker",
}
LEADER_WORKER_SET = {"leaderworkerset.sigs.k8s.io/name": "big"}


def add_owner(cluster, version, kind, **fields):
    owner = {"apiVersion": version, "kind": kind, "metadata": {"name": "bert"}, **fields}
    return cluster.add(version, f"{kind.lower()}s", owner)


def add_killed_pod(cluster, owner, labels=None, restart="Never"):
    """One that the kubelet restarts is in a crash loop, and any other has failed."""
    [pod] = cluster.pods_of(cluster.add_oom_job("part"))
    cluster.delete_job("part")
    pod["metadata"] |= {"labels": labels or {}, "ownerReferences": [reference_to(owner)]}
    pod["spec"]["restartPolicy"] = restart
    if restart != "Never":
        [status] = pod["status"]["containerStatuses"]
        waits = {"waiting": {"reason": "CrashLoopBackOff"}}
        status |= {"lastState": status["state"], "state": waits, "restartCount": 4}
        pod["status"]["phase"] = "Running"
    return f"training/pod/{cluster.add('v1', 'pods', pod)['metadata']['name']}"


def add_operators_job(cluster, kind, status, labels=OPERATORS_LABELS):
    spec = {OPERATORS_KINDS[kind]: {"Worker": group(template=template(container(memory="32Mi")))}}
    job = add_owner(cluster, "kubeflow.org/v1", kind, spec=spec, status=status)
    return add_killed_pod(cluster, job, labels)


@pytest.mark.parametrize("kind", OPERATORS_KINDS)
def test_a_job_of_training_operator_is_listed_once_explained_and_retried(bot, cluster, kind):
    pod, id = add_operators_job(cluster, kind, true("Failed")), f"training/{kind.lower()}/bert"
    assert list(agreed_changes(open_on(cluster))) == [id]
    assert [job.id for job in open_on(cluster).find(pod)] == [id]
    answer = bot.ask(f"status {id}").reply
    request = bot.click("Retry with more memory", on=answer, user=ON_CALL).public[-1]
    bot.click("Approve", on=request, user=ON_CALL)
    [copy] = cluster.created
    assert (copy["apiVersion"], copy["kind"]) == ("kubeflow.org/v1", kind)
    assert "64Mi" in str(copy["spec"])


def test_an_older_operators_pod_is_known_by_its_owner_and_speaks_for_a_job_without_status(cluster):
    add_operators_job(cluster, "MPIJob", None, {"mpi-job-name": "bert"})
    assert [job.state for job in agreed_changes(open_on(cluster)).values()] == [State.FAILED]
    assert diagnosis_of(cluster).cause == "host_oom"


def test_a_job_that_is_served_in_two_versions_is_one_job(cluster):
    job = add_owner(cluster, "kubeflow.org/v1", "MPIJob")
    cluster.add("kubeflow.org/v2beta1", "mpijobs", job | {"apiVersion": "kubeflow.org/v2beta1"})
    assert list(agreed_changes(open_on(cluster))) == ["training/mpijob/bert"]


def test_the_pods_stand_in_for_a_kind_that_the_bots_role_does_not_cover(cluster):
    pod = add_operators_job(cluster, "TFJob", true("Failed"))
    cluster.forbidden.add("tfjobs")
    [job] = agreed_changes(open_on(cluster)).values()
    assert (job.id, job.state, job.family) == (pod, State.FAILED, "training/tfjob/bert")
    assert diagnosis_of(cluster, pod).cause == "host_oom"


@pytest.mark.parametrize(
    ("version", "kind", "labels", "restart", "family"),
    [
        ("argoproj.io/v1alpha1", "Workflow", {}, "Never", "workflow/bert"),
        ("example.com/v1", "Finetune", {}, "OnFailure", "finetune/bert"),
        ("apps/v1", "StatefulSet", LEADER_WORKER_SET, "Always", "leaderworkerset/big"),
    ],
)
def test_a_pod_that_works_for_another_controller_is_a_job_of_its_family(
    cluster, version, kind, labels, restart, family
):
    pod = add_killed_pod(cluster, add_owner(cluster, version, kind), labels, restart)
    [job] = agreed_changes(open_on(cluster)).values()
    assert (job.id, job.family, job.setbacks > 0) == (pod, f"training/{family}", True)
    assert diagnosis_of(cluster, pod).cause == "host_oom"


@pytest.mark.parametrize(
    ("version", "kind", "restart"),
    [
        ("apps/v1", "ReplicaSet", "Always"),
        ("apps/v1", "DaemonSet", "Always"),
        ("apps/v1", "StatefulSet", "Always"),
        ("example.com/v1", "Database", "Always"),
        ("ray.io/v1", "RayCluster", "Never"),
        ("actions.github.com/v1alpha1", "EphemeralRunner", "Never"),
    ],
)
def test_a_crashing_pod_of_a_service_is_no_job(cluster, version, kind, restart):
    add_killed_pod(cluster, add_owner(cluster, version, kind), restart=restart)
    assert agreed_changes(open_on(cluster)) == {}


@pytest.mark.parametrize(("version", "kind"), [("batch/v1", "Job"), ("kubeflow.org/v1", "TFJob")])
def test_a_pod_that_outlasts_its_deleted_job_is_no_new_job(cluster, version, kind):
    add_killed_pod(cluster, add_owner(cluster, version, kind))
    cluster.objects[version, f"{kind.lower()}s"].clear()
    assert agreed_changes(open_on(cluster)) == {}


def test_nothing_is_done_to_a_pod_behind_its_controllers_back(cluster):
    workflow, gpu = add_owner(cluster, "argoproj.io/v1alpha1", "Workflow"), open_on(cluster)
    [failed] = gpu.find(add_killed_pod(cluster, workflow))
    assert (failed.is_part, gpu.remedies(failed), gpu.stale(timedelta())) == (True, set(), [])
    with pytest.raises(ByHand, match="one part of the Workflow bert"):
        gpu.plan_retry(failed, "k" * 20)
    cluster.objects["v1", "pods"].clear()
    [running] = gpu.find(add_killed_pod(cluster, workflow, restart="OnFailure"))
    with pytest.raises(Refusal, match="one part of the Workflow bert"):
        gpu.plan_cancel(running)

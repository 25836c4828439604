"""Workloads other than batch Jobs, and the queues that hold them."""

import pytest

from bot.platforms.kubernetes.kinds import KINDS
from knowledge.model import State
from tests.fakes.kubernetes import ago, open_on, reference_to
from tests.knowledge.stories import base

GPU_POD = {"spec": {"containers": [{"resources": {"limits": {"nvidia.com/gpu": 8}}}]}}
REPLICAS = {"replicas": 2, "template": GPU_POD}
KUBEFLOW = {"training.kubeflow.org/job-name": "bert"}


def add(cluster, word, status=None, spec=None, name="bert", owner=None):
    owners = [reference_to(owner)] if owner else []
    return cluster.add_workload(word, spec, status, name, ownerReferences=owners)


def add_oom_pod(cluster, owner, labels):
    [pod] = cluster.pods_of(cluster.add_oom_job("donor"))
    cluster.delete_job("donor")
    pod["metadata"] |= {"labels": labels, "ownerReferences": [reference_to(owner)]}
    return cluster.add("v1", "pods", pod)["metadata"]["name"]


def true(*types):
    return {"conditions": [{"type": type, "status": "True"} for type in types]}


def diagnosis_of(cluster, id="bert"):
    platform = open_on(cluster)
    [job] = platform.find(id)
    return base().diagnose(platform.evidence(job))


@pytest.mark.parametrize(
    ("word", "status", "state"),
    [
        ("jobset", true("Completed"), "succeeded"),
        ("trainjob", true("Complete"), "succeeded"),
        ("pytorchjob", true("Created", "Running", "Succeeded"), "succeeded"),
        ("mpijob", true("Created", "Running", "Failed"), "failed"),
        ("mpijob", {"conditions": [{"type": "Failed", "status": "False"}]}, "pending"),
        (
            "vcjob",
            {"state": {"phase": "Completed"}, "conditions": [{"status": "Pending"}]},
            "succeeded",
        ),
        ("vcjob", {"state": {"phase": "Terminated"}}, "failed"),
        ("vcjob", {"state": {"phase": "Aborted"}}, "cancelled"),
        ("rayjob", {"jobDeploymentStatus": "Complete", "jobStatus": "SUCCEEDED"}, "succeeded"),
        ("rayjob", {"jobDeploymentStatus": "Complete", "jobStatus": "FAILED"}, "failed"),
        ("rayjob", {"jobDeploymentStatus": "Complete", "jobStatus": "STOPPED"}, "cancelled"),
        ("rayjob", {"jobDeploymentStatus": "Retrying", "jobStatus": "FAILED"}, "pending"),
        ("rayjob", {"jobDeploymentStatus": "ValidationFailed"}, "failed"),
        ("rayjob", {"jobDeploymentStatus": "Running", "jobStatus": "RUNNING"}, "running"),
        ("pod", {"phase": "Running"}, "running"),
        ("pod", {"phase": "Failed"}, "failed"),
    ],
)
def test_each_kind_tells_its_state_in_its_own_way(cluster, word, status, state):
    add(cluster, word, status)
    [job] = open_on(cluster).find("bert")
    assert (job.id, job.state) == (f"training/{word}/bert", state)
    assert (job.ended_at is not None) == job.state.has_ended


@pytest.mark.parametrize("word", [kind.words[0] for kind in KINDS])
def test_an_object_with_no_spec_and_no_status_is_pending(cluster, word):
    add(cluster, word)
    platform = open_on(cluster)
    [job] = platform.jobs([State.PENDING])
    assert job.waiting_for
    assert platform.evidence(job).gaps == ()


@pytest.mark.parametrize(
    ("word", "spec"),
    [
        ("job", {"parallelism": 4, "completions": 2, "template": GPU_POD}),
        (
            "jobset",
            {"replicatedJobs": [{"replicas": 2, "template": {"spec": {"template": GPU_POD}}}]},
        ),
        (
            "trainjob",
            {"trainer": {"numNodes": 2, "resourcesPerNode": {"limits": {"amd.com/gpu": 8}}}},
        ),
        (
            "pytorchjob",
            {
                "pytorchReplicaSpecs": {
                    "Master": {"template": GPU_POD},
                    "Worker": {"template": GPU_POD},
                }
            },
        ),
        ("mpijob", {"mpiReplicaSpecs": {"Launcher": {}, "Worker": REPLICAS}}),
        ("vcjob", {"tasks": [REPLICAS]}),
        ("rayjob", {"rayClusterSpec": {"workerGroupSpecs": [REPLICAS]}}),
    ],
)
def test_gpus_are_counted_over_all_replicas(cluster, word, spec):
    add(cluster, word, spec=spec)
    assert open_on(cluster).find("bert")[0].gpus == 16


def test_kinds_that_share_a_name_each_have_an_id_and_pods_of_their_own(cluster):
    cluster.add_running_job("bert")
    add(cluster, "mpijob", true("Failed"))
    add_oom_pod(cluster, add(cluster, "pytorchjob", true("Failed")), KUBEFLOW)
    platform = open_on(cluster)
    jobs = platform.find("bert")
    assert [platform.find(job.id) for job in jobs] == [[job] for job in jobs]
    assert {job.id: diagnosis_of(cluster, job.id).cause for job in jobs} == {
        "training/bert": "none",
        "training/pytorchjob/bert": "host_oom",
        "training/mpijob/bert": "unknown",
    }


@pytest.mark.parametrize("id", ["training/bert", "PyTorchJob/bert", "pytorchjob.kubeflow.org/bert"])
def test_an_id_is_taken_as_kubectl_prints_it(cluster, id):
    add(cluster, "pytorchjob")
    assert [job.id for job in open_on(cluster).find(id)] == ["training/pytorchjob/bert"]


def test_a_ray_pod_leads_through_its_cluster_to_its_job(cluster):
    top = add(cluster, "rayjob", {"jobStatus": "FAILED", "rayClusterName": "bert-9fz4q"})
    metadata = {"name": "bert-9fz4q", "ownerReferences": [reference_to(top)]}
    middle = {"apiVersion": "ray.io/v1", "kind": "RayCluster", "metadata": metadata}
    cluster.add("ray.io/v1", "rayclusters", middle)
    pod = add_oom_pod(cluster, middle, {"ray.io/cluster": "bert-9fz4q"})
    assert [job.id for job in open_on(cluster).find(pod)] == ["training/rayjob/bert"]
    assert diagnosis_of(cluster).cause == "host_oom"


def test_a_ray_job_whose_cluster_is_gone_is_explained_by_its_message(cluster):
    message = "Job entrypoint command failed\nModuleNotFoundError: No module named 'peft'"
    add(cluster, "rayjob", {"jobStatus": "FAILED", "reason": "AppFailed", "message": message})
    assert diagnosis_of(cluster).cause == "missing_dependency"


def test_a_child_stands_for_itself_when_its_owner_may_not_be_read(cluster):
    child = cluster.job(cluster.add_oom_job("bert-node-0"))
    child["metadata"]["ownerReferences"] = [reference_to(add(cluster, "jobset"))]
    cluster.forbidden.add("jobsets")
    platform = open_on(cluster)
    [job] = platform.find("bert-node-0")
    assert platform.jobs(list(State)) == [job]
    assert (job.labels["jobdoctor/owner-kind"], job.labels["jobdoctor/owner-name"]) == (
        "JobSet",
        "bert",
    )


def test_a_services_pod_is_found_by_name_but_is_not_listed_as_a_job(cluster):
    metadata = {"name": "web", "uid": "web"}
    pod = add_oom_pod(
        cluster, {"apiVersion": "apps/v1", "kind": "ReplicaSet", "metadata": metadata}, {}
    )
    cluster.one("v1", "pods", "training", pod)["spec"]["restartPolicy"] = "Always"
    assert open_on(cluster).jobs(list(State)) == []
    assert diagnosis_of(cluster, pod).cause == "host_oom"


def test_kinds_that_are_absent_or_closed_are_asked_for_once(cluster):
    cluster.forbidden.add("rayjobs")
    platform = open_on(cluster)
    assert platform.find("bert") == []
    cluster.calls.clear()
    assert platform.find("bert") == []
    assert len(cluster.calls) == 2


def test_a_restart_is_a_new_attempt(cluster):
    add(cluster, "jobset", {"restarts": 2})
    assert open_on(cluster).find("bert")[0].attempt == "3"


def test_a_quota_that_stops_a_jobsets_child_is_found(cluster):
    top = add(cluster, "jobset", spec={"replicatedJobs": [{"name": "node"}]})
    child = add(cluster, "job", name="bert-node-0", owner=top)
    cluster.add_event(child, "Job", "FailedCreate", 'pods "x" is forbidden: exceeded quota: gpus')
    assert diagnosis_of(cluster).cause == "quota"


@pytest.mark.parametrize(
    ("sizes", "cause", "words"),
    [
        ([8, 8], "queued", "free"),
        ([8, 4], "capacity", "16 GPUs"),
        ([4, 4, 4, 4], "capacity", "4 GPUs"),
    ],
)
def test_a_volcano_gang_is_told_whether_it_can_ever_start(cluster, sizes, cause, words):
    for count, gpus in enumerate(sizes):
        cluster.add_node(f"gpu-{count}", gpus)
    job = add(cluster, "vcjob", {"state": {"phase": "Pending"}}, {"tasks": [REPLICAS]})
    report = {"reason": "NotEnoughResources", "message": "2/2 tasks in gang unschedulable"}
    status = {
        "phase": "Inqueue",
        "conditions": [{"type": "Unschedulable", "status": "True", **report}],
    }
    group = {"metadata": {"name": f"bert-{job['metadata']['uid']}"}, "status": status}
    cluster.add("scheduling.volcano.sh/v1beta1", "podgroups", group)
    assert report["message"] in open_on(cluster).find("bert")[0].waiting_for
    diagnosis = diagnosis_of(cluster)
    assert diagnosis.cause == cause
    assert words in " ".join([diagnosis.explanation, diagnosis.evidence[0].text])


@pytest.mark.parametrize("version", ["v1beta1", "v1beta2"])
@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("insufficient unused quota for nvidia.com/gpu in flavor a100, 4 more needed", "queued"),
        ("LocalQueue team doesn't exist", "config"),
    ],
)
def test_kueue_says_why_it_holds_a_job(cluster, version, message, cause):
    job = add(cluster, "pytorchjob", spec={"runPolicy": {"suspend": True}})
    job["metadata"]["labels"] = {"kueue.x-k8s.io/queue-name": "team"}
    held = {"type": "QuotaReserved", "status": "False", "message": message}
    metadata = {"name": "w", "labels": {"kueue.x-k8s.io/job-uid": job["metadata"]["uid"]}}
    workload = {
        "metadata": metadata,
        "status": {"conditions": [held | {"lastTransitionTime": ago(9)}]},
    }
    cluster.add(f"kueue.x-k8s.io/{version}", "workloads", workload)
    assert [job.waiting_for for job in open_on(cluster).jobs([State.PENDING])] == [message]
    assert diagnosis_of(cluster).cause == cause

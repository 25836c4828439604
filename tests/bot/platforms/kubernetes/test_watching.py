from datetime import UTC, datetime, timedelta

import pytest

from tests.fakes.kubernetes import EXPECTED, FakeKubernetes, ago, open_on
from tests.fakes.scenario import agreed_changes


@pytest.fixture
def cluster():
    with FakeKubernetes() as cluster:
        yield cluster


def test_every_real_case_is_listed_as_found_and_only_a_hidden_kill_marks_a_success(cluster):
    for case in EXPECTED:
        cluster.load_capture(case)
    listed = {job.name: job for job in agreed_changes(open_on(cluster)).values()}
    assert {name: job.state for name, job in listed.items()} == {
        name: state for name, (state, _) in EXPECTED.items()
    }
    assert listed["oom-child-exit0"].setbacks == 1
    assert listed["failed-then-succeeded"].setbacks == 0
    assert listed["crashloop"].setbacks > 0
    assert listed["failed-then-succeeded"].restarts == 1
    assert listed["oom-child-exit0"].restarts == 0
    assert listed["failed-then-succeeded"].nodes


def test_a_job_between_two_tries_has_a_setback_and_has_not_ended(cluster):
    id = cluster.add_oom_job()
    cluster.job(id)["status"] = {"failed": 1}
    retried = {"jobDeploymentStatus": "Running", "jobStatus": "FAILED"}
    cluster.add_workload("rayjob", {"backoffLimit": 1}, retried, name="again")
    cluster.add_workload("rayjob", {"backoffLimit": 1}, retried | {"failed": 1}, name="spent")
    listed = agreed_changes(open_on(cluster))
    assert (listed[id].state, listed[id].setbacks) == ("running", 1)
    assert listed["training/rayjob/again"].state == "pending"
    assert listed["training/rayjob/spent"].state == "failed"


def test_a_pod_that_was_evicted_long_after_its_init_container_ended_is_news(cluster):
    init = {"name": "fetch", "state": {"terminated": {"exitCode": 0, "finishedAt": ago(90_000)}}}
    ended = {"type": "Ready", "status": "False", "lastTransitionTime": ago(5)}
    status = {"phase": "Failed", "initContainerStatuses": [init], "conditions": [ended]}
    cluster.add_workload("pod", {}, status, creationTimestamp=ago(99_000))
    assert list(agreed_changes(open_on(cluster))) == ["training/pod/bert"]


@pytest.mark.parametrize(
    ("labels", "container", "is_interactive"),
    [
        ({"notebook-name": "ana"}, {}, True),
        ({}, {"stdin": True, "tty": True}, True),
        ({}, {"command": ["jupyter", "lab"], "args": ["--port=8888"]}, True),
        ({}, {"command": ["sh", "-c", "pip install x && sleep infinity"]}, True),
        ({}, {"command": ["sh", "-c", "tensorboard --logdir runs & python train.py"]}, False),
        ({}, {"command": ["jupyter", "nbconvert", "--execute", "train.ipynb"]}, False),
        ({"app": "trainer"}, {"command": ["train", "--report_to", "tensorboard"]}, False),
    ],
)
def test_a_session_is_told_from_training(cluster, labels, container, is_interactive):
    cluster.add_workload("pod", {"containers": [container]}, labels=labels)
    assert open_on(cluster).find("bert")[0].is_interactive == is_interactive


def test_a_sweeps_trials_share_a_family(cluster):
    id = cluster.add_oom_job()
    cluster.pods_of(id)[0]["metadata"]["labels"]["katib.kubeflow.org/experiment"] = "lr"
    assert agreed_changes(open_on(cluster))[id].family == "training/experiment/lr"


def test_last_output_hears_the_last_of_many_ranks_in_a_few_calls_and_no_sidecar(cluster):
    owner = cluster.add_workload("pytorchjob", {})
    spec = {"containers": [{"name": "main"}, {"name": "proxy"}]}
    for name in ["bert-master-0", *(f"bert-worker-{n}" for n in range(12))]:
        labels = {"training.kubeflow.org/job-name": owner["metadata"]["name"]}
        cluster.add_workload("pod", spec, {"phase": "Running"}, name=name, labels=labels)
        cluster.logs[name, "main", False] = (200, "ready\n")
    gpu = open_on(cluster)
    [job] = gpu.find("pytorchjob/bert")
    cluster.calls.clear()
    first = gpu.last_output(job)
    assert len(cluster.calls) == 6
    cluster.logs["bert-master-0", "proxy", False] = (200, "GET /healthz\n")
    assert gpu.last_output(job) == first
    cluster.logs["bert-worker-11", "main", False] = (200, "ready\nstep 1\n")
    second = gpu.last_output(job)
    assert (second.mark != first.mark, len(second.times)) == (True, 2)
    cluster.forbidden.add("pods/log")
    assert gpu.last_output(job) is None


def test_ten_thousand_jobs_cost_only_pages(cluster):
    for number in range(10_000):
        cluster.add_workload("job", {}, name=f"job-{number}")
    assert len(open_on(cluster).changes(datetime.now(UTC) - timedelta(minutes=1))) == 10_000
    assert len(cluster.calls) < 35


def test_pods_that_failed_together_count_as_one_restart(cluster):
    id = cluster.add_oom_job()
    cluster.job(id)["spec"]["parallelism"] = 4
    cluster.job(id)["status"] = {"failed": 8}
    assert agreed_changes(open_on(cluster))[id].restarts == 2

"""Real Ray jobs that fail or stick, and Pharia on real Ray and Kubernetes, through Slack."""

import secrets

import pytest

from tests.fakes.pharia import CLUSTER, pod_labels, ray_cluster, worker_group
from tests.fakes.ray import FakeRay
from tests.fakes.scenario import opened
from tests.lab.cluster import Cluster
from tests.lab.ray_jobs import until

MARKS = {"FAILED": "failed", "RUNNING": "to start", "PENDING": "to start"}


def told(bot, id, words, headline=""):
    """Ray's records of tasks and usage trail the job, and can arrive in the middle of an answer."""

    def is_whole(shown):
        return words in shown and headline in shown.splitlines()[0]

    return until(lambda: bot.ask(f"status {id}").shown, is_whole, 60)


@pytest.fixture
def bot(start_bot, jobs):
    return start_bot(platforms={"ray": jobs.settings})


def test_jobs_that_fail_or_stick_side_by_side_each_get_their_own_cause(bot, jobs):
    expected = {
        "infeasible-entrypoint-gpu": ("PENDING", "asks for 8 GPUs"),
        "infeasible-task-gpu": ("RUNNING", "asks for 1 GPU and 1 CPU"),
        "exception": ("FAILED", "KeyError: 'lr'"),
        "runtime-env-invalid": ("FAILED", "settings are invalid"),
        "runtime-env-working-dir": ("FAILED", "uploaded code is not on the cluster"),
        "runtime-env-pip": ("FAILED", "trainer-1.0-py3-none-any.whl"),
    }
    ids = {case: jobs.replay(case) for case in expected}
    healthy = jobs.python("import time\nray.init()\ntime.sleep(600)")
    for case, (status, words) in expected.items():
        jobs.wait(ids[case], status)
        shown = told(bot, ids[case], words, headline=MARKS[status])
        assert ("big enough" in shown) == case.startswith("infeasible")
        assert "not-a-real-secret" not in shown
    jobs.wait(healthy, "RUNNING", "No available node types")
    assert bot.ask(f"status {healthy}").parent.shown.startswith("🟢")


@pytest.mark.parametrize(
    ("case", "status"), [("oom", "FAILED"), ("oom-default-retries", "RUNNING")]
)
def test_a_task_that_outgrows_the_head_is_explained(bot, jobs, case, status):
    id = jobs.replay(case)
    jobs.wait(id, status, "running low on memory")
    shown = told(bot, id, "head node ran low on memory")
    assert status.lower() in shown.splitlines()[0]
    assert "of 3.00GB" in shown


def test_a_busy_cluster_is_told_from_one_that_is_too_small(bot, jobs):
    holder = jobs.python(
        "import time\n@ray.remote(num_cpus=2)\nclass Model:\n"
        "    def __init__(self): print('loading', 'weights', flush=True); time.sleep(600)\n"
        "model = Model.remote()\ntime.sleep(600)"
    )
    jobs.wait(holder, "RUNNING", "loading weights")
    task = jobs.python("ray.get(ray.remote(lambda: 1).remote())")
    patient, greedy = jobs.workers(2, CPU=1), jobs.workers(3, CPU=1)
    assert "0 CPUs" in told(bot, patient, "Waiting for other Ray jobs")
    assert "which has 2 CPUs" in told(bot, greedy, "too small")
    assert "request for 1 CPU" in told(bot, task, "Waiting for other Ray jobs")
    assert bot.ask(f"status {holder}").parent.shown.startswith("🟢")
    [node] = opened({"ray": jobs.settings})["ray"].nodes()
    assert (node.gpus, node.free_gpus, node.problem) == (0, 0, None)


@pytest.fixture
def kuberay(kubernetes_lab):
    with Cluster(kubernetes_lab) as cluster:
        cluster.use_new_namespace()
        cluster.install_crd("ray.io/v1", "RayCluster", "rayclusters")
        cluster.grant("ray.io", ["rayclusters"])
        cluster.apply(ray_cluster(worker_group("cpu")))
        yield cluster


def pharia_on(kuberay, ray_settings):
    pharia = ray_settings | {"kind": "pharia", "runs_on": "k8s"}
    return {"pharia": pharia, "k8s": kuberay.settings()}


def test_pharia_sets_a_real_request_against_the_worker_groups(start_bot, jobs, kuberay):
    bot = start_bot(platforms=pharia_on(kuberay, jobs.settings))
    id = jobs.workers(4, GPU=1)
    assert "(cpu)" in told(bot, id, "no worker group with GPUs")
    kuberay.apply(ray_cluster(worker_group("gpu", gpus=1, max_replicas=2)))
    assert "gpu has maxReplicas: 2" in bot.ask(f"status {id}").shown
    kuberay.apply(ray_cluster(worker_group("gpu", gpus=1, max_replicas=4)))
    assert "no worker group" not in told(bot, id, "4 workers with 1 GPU each")


def test_pharia_reports_a_head_pod_that_really_ran_out_of_memory(start_bot, jobs, kuberay):
    bot = start_bot(platforms=pharia_on(kuberay, jobs.settings))
    # The pod is not Ray's real head, so the job's supervisor is ended by hand once the pod is dead.
    id = jobs.python("import time\nray.init()\ntime.sleep(600)")
    jobs.wait(id, "RUNNING", "Connected to Ray cluster")
    name = f"{CLUSTER}-head"
    kuberay.run_pod(name, "tail /dev/zero", pod_labels("head"))
    kuberay.wait(lambda: kuberay.get("pod", name)["status"]["phase"] == "Failed")
    supervisor = f"ray.get_actor('_ray_internal_job_actor_{id}', 'SUPERVISOR_ACTOR_RAY_NAMESPACE')"
    jobs.python(f"ray.kill({supervisor})")
    jobs.wait(id, "FAILED")

    killed = f"The head pod {name} ran out of memory (OOMKilled, limit 32Mi)"
    answer = bot.ask(f"status {id}")
    assert "head node ran out of memory" in answer.parent.shown
    assert killed in answer.reply.shown
    jobs.api.delete(id).raise_for_status()
    assert killed not in bot.ask(f"status {id}").shown
    assert killed in bot.ask(f"status raysubmit_{secrets.token_hex(8)}").shown
    with FakeRay() as silent:
        silent.go_down()
        bot = start_bot(platforms=pharia_on(kuberay, silent.settings()))
        assert killed in bot.ask(f"status {id}").shown

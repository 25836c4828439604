"""Every situation in Pharia's troubleshooting guide, through Slack."""

from datetime import timedelta

import pytest

from bot.errors import ConfigError
from tests.driver import GPU_OOM
from tests.fakes.kubernetes import ago
from tests.fakes.pharia import CLUSTER, DAYS, fake_pharia, ray_cluster, worker_group
from tests.fakes.scenario import opened

HEAD_OOM = f"The head pod {CLUSTER}-head ran out of memory (OOMKilled, limit 8Gi)"
RAYS_OWN_ID = "raysubmit_Xk3vT9bQ2mLp7RwZ"
DIED = "Job supervisor actor died: The actor died unexpectedly before finishing this task."


@pytest.fixture
def pharia():
    with fake_pharia() as pharia:
        yield pharia


@pytest.fixture
def status(start_bot, pharia):
    return lambda **more: start_bot(platforms=pharia.platforms(**more)).ask("status tune").shown


def wait_for_workers(pharia, count, gpus=1):
    job = pharia.ray.add_job("tune", "RUNNING")
    pharia.ray.add_placement_group(job, [{"GPU": gpus}] * count)


def test_a_job_waits_while_another_holds_the_gpus(pharia, status):
    pharia.add_worker_group("gpu", gpus=1)
    pharia.ray.add_node("a", {"GPU": 1}, used={"GPU": 1})
    pharia.ray.add_pending_job("tune", {"GPU": 1})
    assert "Waiting for other Ray jobs to finish" in status()


def test_a_job_waits_for_a_machine_type_that_is_not_yet_available(pharia, status):
    pharia.add_worker_group("gpu", gpus=1)
    wait_for_workers(pharia, 2)
    shown = status()
    assert "Waiting for a Ray node that is not there yet" in shown
    assert "machine type" in shown


def test_only_a_worker_that_the_job_needs_explains_its_wait(pharia, status):
    pharia.add_worker_group("cpu")
    pharia.add_worker_group("gpu", gpus=1)
    wait_for_workers(pharia, 1)
    pharia.add_unscheduled_worker("cpu", "0/3 nodes are available: 3 Insufficient memory.")
    pharia.add_unscheduled_worker("gpu", "0/3 nodes are available: 3 Insufficient nvidia.com/gpu.")
    pharia.kubernetes.add_node("small")
    shown = status()
    assert "Insufficient nvidia.com/gpu" in shown
    assert "Insufficient memory" not in shown


def test_a_gpu_job_is_told_that_no_worker_group_has_gpus(pharia, status):
    pharia.add_worker_group("cpu")
    wait_for_workers(pharia, 1)
    assert "needs 1 GPU, but no worker group (cpu) is configured with a GPU" in status()


@pytest.mark.parametrize(
    ("group", "words"),
    [
        ({"gpus": 1}, "(gpu has maxReplicas: 2). It has room for 2."),
        ({"gpus": 1, "max_replicas": 0}, "(gpu has maxReplicas: 0)"),
        ({"gpus": 4, "suspend": True}, "(gpu has suspend: true)"),
        ({"gpus": 2}, "not there yet"),
        ({"gpus": 1, "numOfHosts": 2}, "not there yet"),
        ({"gpus": 1, "maxReplicas": None}, "not there yet"),
        ({"rayStartParams": {"num-gpus": "2"}}, "not there yet"),
    ],
)
def test_the_workers_asked_for_are_set_against_the_maximum_replicas(pharia, status, group, words):
    pharia.add_worker_group("gpu", **group)
    wait_for_workers(pharia, 4)
    assert words in status()


def test_without_an_autoscaler_the_replicas_are_the_limit(pharia, status):
    pharia.cluster["spec"]["enableInTreeAutoscaling"] = False
    pharia.add_worker_group("gpu", gpus=1, replicas=1, max_replicas=8)
    wait_for_workers(pharia, 2)
    assert "gpu has no autoscaler and replicas: 1" in status()


def test_a_worker_can_be_too_big_for_every_group(pharia, status):
    pharia.add_worker_group("gpu", gpus=2)
    wait_for_workers(pharia, 1, gpus=4)
    assert "The closest has 2 GPUs" in status()


def test_a_large_model_needs_more_gpu_memory_in_the_worker_pool(pharia, status):
    pharia.ray.add_job("tune", "FAILED", log=GPU_OOM)
    assert "worker pool more GPU memory" in status()


def test_a_job_that_died_with_the_head_is_told_so(pharia, status):
    pharia.ray.add_job("tune", "FAILED", message=DIED, driver_exit_code=None)
    pharia.kill_head()
    shown = status()
    assert HEAD_OOM in shown
    assert "raise the head node's memory limit" in shown


@pytest.mark.parametrize("seconds_ago", [10, 3600])
def test_a_head_that_died_after_or_before_a_job_is_not_its_cause(pharia, status, seconds_ago):
    pharia.ray.add_job("tune", "FAILED", log=GPU_OOM)
    pharia.kill_head(seconds_ago)
    assert "head" not in status()


def test_a_job_with_an_error_of_its_own_outlived_the_head(pharia, status):
    pharia.ray.add_job("tune", "FAILED", log=GPU_OOM)
    pharia.kill_head(300)
    assert "head" not in status()


def test_when_ray_does_not_answer_the_error_says_what_happened_to_the_head(pharia, status):
    pharia.ray.go_down()
    assert f"Its head pod {CLUSTER}-head is running" in status()
    pharia.kill_head(is_back=False)
    assert HEAD_OOM in status()
    pharia.kubernetes.objects["v1", "pods"].clear()
    assert "has no head pod" in status()


def test_a_forgotten_job_is_explained_by_a_recent_death_of_the_head(start_bot, pharia):
    bot = start_bot(platforms=pharia.platforms())
    pharia.kill_head(3 * DAYS)
    assert "head" not in bot.ask(f"status {RAYS_OWN_ID}").shown
    pharia.kill_head()
    assert HEAD_OOM in bot.ask(f"status {RAYS_OWN_ID}").shown


def test_after_a_restart_by_hand_the_logs_are_only_in_aim(start_bot, pharia):
    pharia.head["metadata"]["creationTimestamp"] = ago(300)
    shown = start_bot(platforms=pharia.platforms()).ask(f"status {RAYS_OWN_ID}").shown
    assert f"pharia has no job {RAYS_OWN_ID}" in shown.replace("`", "")
    assert "The head pod was replaced" in shown
    assert "only in Aim" in shown


@pytest.mark.parametrize("id", ["4711", "03000000", "train-7", "raysubmit_typo"])
def test_after_a_restart_an_unrelated_id_is_simply_not_found(pharia, id):
    pharia.kill_head()
    assert opened(pharia.platforms())["pharia"].find(id) == []


def test_a_job_that_was_seen_before_the_restart_is_told_of_it_whatever_its_id(pharia):
    platform = opened(pharia.platforms())["pharia"]
    [job] = platform.find(pharia.ray.add_job("tune", "RUNNING"))
    pharia.ray.jobs.clear()
    pharia.kill_head()
    assert HEAD_OOM in platform.evidence(job).gaps[0]


def test_a_fault_in_ray_gets_the_restart_and_its_warning(pharia, status):
    pharia.ray.add_job("tune", "FAILED", log="Failed to connect to GCS within 60 seconds.\n")
    assert "deleting its head pod, for instance in Argo CD. That ends every running job" in status()


def test_a_cluster_that_cannot_be_read_is_a_gap_and_no_verdict(pharia, status):
    pharia.kubernetes.forbidden.add("rayclusters")
    wait_for_workers(pharia, 1)
    shown = status()
    assert "worker groups could not be read" in shown
    assert "not there yet" in shown


def test_among_several_clusters_the_config_must_choose(pharia, status):
    other = ray_cluster(worker_group("small"), name="other-finetuning")
    pharia.kubernetes.add("ray.io/v1", "rayclusters", other)
    wait_for_workers(pharia, 1)
    assert "platforms.pharia.ray_cluster" in status()
    assert "no worker group (small)" in status(ray_cluster="training/other-finetuning")


def test_pharia_works_without_kubernetes_but_cannot_then_name_a_cluster(pharia):
    alone = pharia.ray.settings(kind="pharia")
    platform = opened({"pharia": alone})["pharia"]
    [job] = platform.find(pharia.ray.add_job("tune", "FAILED"))
    assert platform.evidence(job).gaps == ()
    with pytest.raises(ConfigError, match="runs_on"):
        opened({"pharia": alone | {"ray_cluster": CLUSTER}})


def test_a_report_of_a_forgotten_job_does_not_wait_out_an_outage(start_bot, pharia, monkeypatch):
    monkeypatch.setattr("bot.alerts.confirm.WAIT_FOR_A_MISSING_JOB", timedelta(0))
    pharia.kill_head()
    bot = start_bot(platforms=pharia.platforms())
    assert "only in Aim" in bot.report(platform="pharia", job_id=RAYS_OWN_ID).shown

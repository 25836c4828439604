"""Each platform names all the logs that an action destroys, not only those of a diagnosis."""

import pytest

from bot.errors import TooLarge
from tests.driver import BEN, ON_CALL
from tests.fakes.pharia import CLUSTER, fake_pharia


def approved(bot, command):
    request = bot.ask(command, BEN).public[-1]
    return bot.click("Approve", on=request, user=ON_CALL).public[-1]


def saved(bot):
    return "".join(text for (text,) in bot.rows("SELECT text FROM saved_logs"))


@pytest.fixture
def site():
    with fake_pharia() as site:
        yield site


@pytest.fixture
def ray_bot(start_bot, site):
    return start_bot(platforms=site.platforms("it", kind="ray", ray_cluster=CLUSTER))


def test_a_cleanup_saves_succeeded_pods_and_init_and_previous_containers(start_bot, cluster):
    id = cluster.add_failed_job("train", log="the failure\n")
    status = cluster.add_pod_to(id, "done", "Succeeded", "the success\n")["status"]
    status["containerStatuses"][0]["lastState"] = {"terminated": {"exitCode": 1}}
    status["initContainerStatuses"] = [{"name": "fetch", "state": {"terminated": {"exitCode": 0}}}]
    cluster.logs["done", "trainer", True] = (200, "the first run\n")
    cluster.logs["done", "fetch", False] = (200, "the download\n")
    bot = start_bot(platforms={"gpu": cluster.settings()}, actions={"stale_after_hours": 0})
    approved(bot, "cleanup")
    assert cluster.deleted == ["jobs/train"]
    assert all(f"the {w}\n" in saved(bot) for w in ("failure", "success", "first run", "download"))


def test_a_cancel_of_thirty_pods_saves_those_that_it_deletes_and_does_not_ask(bot, cluster):
    id = cluster.add_running_job("train")
    for rank in range(30):
        cluster.add_pod_to(id, f"rank-{rank}", log=f"I am {rank}\n")
    cluster.add_pod_to(id, "stays", "Succeeded")
    cluster.logs["stays", "trainer", False] = (403, "no")
    approved(bot, "cancel train")
    assert cluster.patched and all(f"I am {rank}\n" in saved(bot) for rank in range(30))


def test_a_cancel_asks_about_the_logs_beyond_the_bound(bot, cluster, monkeypatch):
    monkeypatch.setattr("bot.platforms.kubernetes.pod_logs.MOST_SAVED", 1)
    cluster.add_pod_to(cluster.add_running_job("train"), "worker")
    question = approved(bot, "cancel train")
    assert "1 more log" in question.shown and not cluster.patched
    bot.click("Go on", on=question, user=ON_CALL)
    assert cluster.patched and "step 1" in saved(bot)


@pytest.mark.parametrize(
    "answer",
    [
        (404, {"message": 'pods "train" not found'}),
        (200, "unable to retrieve container logs for containerd://1f"),
    ],
)
def test_a_log_that_kubernetes_no_longer_has_holds_nothing(bot, cluster, answer):
    cluster.add_running_job("train")
    cluster.logs = dict.fromkeys(cluster.logs, answer)
    approved(bot, "cancel train")
    assert cluster.patched


def test_a_restart_saves_the_logs_of_finished_jobs(ray_bot, site):
    for status in ("RUNNING", "SUCCEEDED", "FAILED", "STOPPED"):
        site.ray.add_job(status.lower(), status, log=f"I am {status}\n")
    approved(ray_bot, "restart it")
    assert len(site.kubernetes.deleted) == 1 and saved(ray_bot).count("I am ") == 4


def test_a_restart_asks_about_the_finished_jobs_beyond_the_bound(ray_bot, site, monkeypatch):
    monkeypatch.setattr("bot.platforms.ray.base.MOST_FINISHED_SAVED", 1)
    site.ray.add_job("old", "SUCCEEDED", log="the old one\n", end_time=1000)
    site.ray.add_job("new", "SUCCEEDED", log="the new one\n")
    question = approved(ray_bot, "restart it")
    assert "1 older job" in question.shown and site.kubernetes.deleted == []
    ray_bot.click("Go on", on=question, user=ON_CALL)
    assert "the new one" in saved(ray_bot) and "the old one" not in saved(ray_bot)


def test_a_restart_asks_when_ray_gives_only_the_end_of_a_log(ray_bot, site, monkeypatch):
    def too_large(*_):
        raise TooLarge("It is too large.")

    monkeypatch.setattr("bot.platforms.ray.dashboard.Dashboard.log", too_large)
    site.ray.add_job("busy", "RUNNING", log="step 1\n")
    assert "start of the driver log" in approved(ray_bot, "restart it").shown
    assert site.kubernetes.deleted == []

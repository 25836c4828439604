"""What Kubernetes still shows of a deleted job decides whether its owner hears of it."""

import pytest

from tests.driver import ALERTS, ANA, GPU_OOM
from tests.fakes.kubernetes import ago

BACKOFF = ("BackoffLimitExceeded", "Job has reached the specified backoff limit")
DEADLINE = ("DeadlineExceeded", "Job was active longer than specified deadline")


@pytest.fixture
def after(start_bot, slack, cluster):
    """Gives all that is posted about changes to jobs that the bot has seen running."""

    def after(*changes):
        bot = start_bot(platforms={"gpu": cluster.settings()}, watch={"interval_seconds": 3})
        bot.run_rounds(3)
        for change in changes:
            with cluster.at_once:
                change()
            bot.run_rounds(3)
        return "\n".join(message.shown for message in slack.everything())

    return after


def test_a_success_that_was_removed_at_once_is_no_news(after, cluster):
    id = cluster.add_running_job("train")
    assert after(lambda: cluster.expire_job(id, "Completed", "Job completed")) == ""


@pytest.mark.parametrize(("end", "words"), [(BACKOFF, "backoff limit"), (DEADLINE, "its deadline")])
def test_a_failure_that_was_removed_at_once_is_announced(after, cluster, slack, end, words):
    id = cluster.add_running_job("train")
    shown = after(lambda: cluster.expire_job(id, *end))
    [parent] = slack.messages(ALERTS)
    assert "gpu/training/train failed" in parent.shown and parent.pings == {ANA}
    assert words in shown and "has been deleted" in shown and "vanished" not in shown


def test_a_removed_failure_is_explained_by_the_log_of_its_earlier_try(after, cluster):
    id = cluster.add_running_job("train", log=GPU_OOM)
    shown = after(
        lambda: cluster.job(id)["status"].update(failed=1), lambda: cluster.expire_job(id, *BACKOFF)
    )
    assert "train failed" in shown and "GPU out of memory" in shown


@pytest.mark.parametrize("pods_linger", [True, False])
def test_a_job_that_a_person_deleted_is_no_news(after, cluster, pods_linger):
    id = cluster.add_running_job("train")
    assert after(lambda: cluster.delete_as_a_person(id, pods_linger)) == ""


def test_a_job_or_pod_that_is_seen_while_it_is_deleted_is_no_news(after, cluster):
    id = cluster.add_running_job("train", log=GPU_OOM)
    pod = cluster.add_workload("pod", {}, {"phase": "Running"})

    def begin():
        for thing in (cluster.job(id), pod):
            thing["metadata"]["deletionTimestamp"] = ago(0)

    def finish():
        cluster.delete_job(id)
        cluster.objects["v1", "pods"].remove(pod)

    assert after(begin, finish) == ""


def test_an_evicted_pod_is_not_taken_for_one_that_a_person_deleted(after, cluster):
    pod = cluster.add_workload("pod", {}, {"phase": "Running"})

    def evict():
        why = {"type": "DisruptionTarget", "status": "True", "reason": "EvictionByEvictionAPI"}
        pod["status"]["conditions"] = [why]
        pod["metadata"]["deletionTimestamp"] = ago(0)
        cluster.add_event(pod, "Pod", "Killing", "Stopping container main", type="Normal")

    assert "bert vanished" in after(evict, lambda: cluster.objects["v1", "pods"].remove(pod))


@pytest.mark.parametrize("doubt", ["no trace", "a namesake", "no right", "throttled", "a cron job"])
def test_a_job_whose_end_is_in_doubt_is_still_reported(after, cluster, doubt):
    id = cluster.add_running_job("train")
    job = cluster.job(id)
    if doubt == "a namesake":
        earlier = {"metadata": {"name": "train", "uid": "earlier"}}
        cluster.add_event(earlier, "Job", "Completed", "Job completed", type="Normal")
    elif doubt == "no right":
        cluster.forbidden.add("events")
    elif doubt == "throttled":
        made = cluster.add_event(job, "Job", "SuccessfulCreate", "(combined)", type="Normal")
        made["count"] = 24
    elif doubt == "a cron job":
        job["metadata"]["ownerReferences"] = [{"kind": "CronJob", "name": "c", "controller": True}]
    is_traceless = doubt in ("no trace", "a namesake")
    delete = cluster.delete_job if is_traceless else cluster.delete_as_a_person
    assert "train vanished" in after(lambda: delete(id))

"""A log that another try may get stays in the evidence, and says so when it is opened."""

import pytest

from tests.fakes.kubernetes import open_on
from tests.fakes.nemo import add_training_job
from tests.fakes.nemo_platform import FakeNemoPlatform
from tests.fakes.pharia import fake_pharia
from tests.fakes.scenario import opened
from tests.fakes.server import HANG_UP

UNAVAILABLE = (503, "upstream connect error")


def out_of_reach(platform, id, server, path, reply=UNAVAILABLE):
    """The names of the logs that raise ConnectionError while the server fails at this path."""
    [job] = platform.find(id)
    server.failing[path] = reply
    names = []
    for log in platform.evidence(job).logs:
        try:
            with log.open():
                pass
        except ConnectionError:
            names.append(log.name)
    return names


@pytest.mark.parametrize("reply", [UNAVAILABLE, (429, "slow down"), HANG_UP])
def test_a_determined_log_is_out_of_reach(master, det, reply):
    assert out_of_reach(det, master.add_failed(), master, "/logs$", reply) == ["trial 97 log"]


def test_a_determined_log_is_out_of_reach_when_its_trial_is(master, det):
    assert out_of_reach(det, master.add_failed(), master, "/trials$") == ["the trial's log"]


def test_a_log_that_the_bot_may_not_read_stays_too_but_promises_no_other_try(master, det):
    [job] = det.find(master.add_failed())
    master.failing["/logs$"] = (403, "no")
    with pytest.raises(OSError, match="HTTP 403") as refusal:
        det.evidence(job).logs[0].open()
    assert not isinstance(refusal.value, ConnectionError)


def test_customizers_container_logs_are_out_of_reach(nemo):
    tune = opened({"tune": nemo.settings()})["tune"]
    assert out_of_reach(tune, nemo.add_failed(), nemo, "/container-logs$") == ["container logs"]


def test_the_logs_of_a_nemo_jobs_pods_are_out_of_reach_when_the_pods_are(nemo, cluster):
    add_training_job(cluster, id := nemo.add_failed())
    tune = opened({"gpu": cluster.settings(), "tune": nemo.settings(runs_on="gpu")})["tune"]
    assert out_of_reach(tune, id, cluster, "/pods$") == ["the job's pods"]


@pytest.mark.parametrize(("path", "name"), [("/logs$", "job log"), ("/status$", "job steps")])
def test_a_nemo_platform_log_is_out_of_reach(path, name):
    with FakeNemoPlatform() as nemo:
        tune = opened({"tune": nemo.settings()})["tune"]
        assert out_of_reach(tune, nemo.add("tune", "error", log="x"), nemo, path) == [name]


@pytest.mark.parametrize("kind", ["ray", "pharia"])
def test_a_drivers_log_is_out_of_reach(kind):
    with fake_pharia() as pharia:
        pharia.ray.add_job("train", "FAILED", log="step 1\n")
        platform = opened({"it": pharia.ray.settings(kind=kind)})["it"]
        assert out_of_reach(platform, "train", pharia.ray, "/logs$") == ["the whole driver log"]


def test_what_became_of_pharias_head_is_out_of_reach():
    with fake_pharia() as pharia:
        pharia.ray.add_job("train", "FAILED", log="step 1\n")
        platform = opened(pharia.platforms())["pharia"]
        assert out_of_reach(platform, "train", pharia.kubernetes, "/pods$") == ["Pharia's head pod"]


def test_a_pods_log_is_out_of_reach(cluster):
    id = cluster.add_oom_job()
    name = f"pod {cluster.pods_of(id)[0]['metadata']['name']}"
    assert out_of_reach(open_on(cluster), id, cluster, "/log$") == [name]


def test_a_jobs_events_are_out_of_reach(cluster):
    id = cluster.add_pending_job("waits")
    assert out_of_reach(open_on(cluster), id, cluster, "/events$") == ["events"]

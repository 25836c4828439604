"""The lists, logs, times and pods of NeMo Platform's jobs API, in each of its versions."""

from datetime import UTC, datetime, timedelta

import pytest

from knowledge.model import State
from tests.bot.platforms.nemo.test_customizer import diagnosis, open_on
from tests.fakes.kubernetes import open_on as open_cluster
from tests.fakes.nemo import CUDA_OOM
from tests.fakes.nemo_platform import FakeNemoPlatform
from tests.fakes.scenario import agreed_changes

LONG_AGO = timedelta(days=90)


@pytest.fixture
def nemo():
    with FakeNemoPlatform() as fake:
        yield fake


def steps(count):
    return "".join(f"step {n}\n" for n in range(count))


def test_a_long_run_is_listed_behind_any_number_of_newer_jobs(nemo):
    id = nemo.add("long-run", "active", age=LONG_AGO)
    for n in range(250):
        nemo.add(f"eval-{n}", "completed", age=timedelta(days=n / 5))
    tune = open_on(nemo)
    for _ in range(2):
        assert [job.id for job in tune.jobs([State.RUNNING])] == [id]


def test_a_later_look_asks_neither_for_old_pages_nor_for_known_endings(nemo):
    nemo.add("failed", "error")
    for n in range(250):
        nemo.add(f"eval-{n}", "completed", age=LONG_AGO, idle=LONG_AGO)
    tune = open_on(nemo)
    first = tune.changes(datetime.now(UTC))
    nemo.calls.clear()
    assert tune.changes(datetime.now(UTC)) == first != []
    assert len(nemo.calls) == 1


def test_a_job_ends_when_its_last_step_does(nemo):
    id = nemo.add("long-run", "error", age=timedelta(days=2))
    nemo.add("earlier", "error", age=timedelta(days=2), idle=timedelta(days=1))
    tune = open_on(nemo)
    [job] = tune.find(id)
    assert job.ended_at - job.submitted_at >= timedelta(days=2)
    assert {id: each.ended_at for id, each in agreed_changes(tune).items()} == {id: job.ended_at}


@pytest.mark.parametrize("knows_tail", [True, False])
@pytest.mark.parametrize("lines", [50, 300, 12_345])
def test_the_end_of_a_log_is_read_in_every_version(nemo, knows_tail, lines):
    nemo.knows_tail = knows_tail
    tune, log = open_on(nemo), steps(lines) + CUDA_OOM
    evidence = tune.evidence(*tune.find(nemo.add("tune", "error", log)))
    with evidence.logs[0].open() as stream:
        assert stream.read().decode().split("\n") == log.split("\n")[-10_000:]
    assert len(evidence.gaps) == (lines > 10_000)


def test_the_start_of_a_log_too_long_to_page_through_is_not_taken_for_its_end(nemo, monkeypatch):
    monkeypatch.setattr("bot.platforms.nemo.logs.MAX_PAGES", 2)
    nemo.knows_tail = False
    found = diagnosis(open_on(nemo), nemo.add("tune", "error", CUDA_OOM + "\n" + steps(2500)))
    assert found.cause == "unknown"
    assert "2,501 lines" in found.gaps[0]


@pytest.mark.parametrize("knows_tail", [True, False])
def test_a_job_that_prints_does_not_look_silent_in_any_version(nemo, knows_tail):
    nemo.knows_tail = knows_tail
    tune = open_on(nemo)
    [job] = tune.find(nemo.add("tune", "active", steps(300)))
    before = tune.last_output(job)
    assert tune.last_output(job) == before
    nemo.print("tune", "step 301")
    assert tune.last_output(job).mark != before.mark


@pytest.mark.parametrize("domain", ["nmp.nvidia.com", "nhx.nvidia.com"])
def test_a_job_and_its_pods_are_linked_under_either_name_of_the_product(nemo, cluster, domain):
    id, inner = nemo.add("tune", "error"), cluster.add_oom_job("tune-training")
    for thing in (cluster.job(inner), *cluster.pods_of(inner)):
        labels = {f"{domain}/job_id": "tune", f"{domain}/job_workspace_id": "nlp"}
        thing["metadata"]["labels"] |= labels
    tune = open_on(nemo, cluster)
    assert diagnosis(tune, id).cause == "host_oom"
    assert tune.outer_job(*open_cluster(cluster).find(inner)).id == id

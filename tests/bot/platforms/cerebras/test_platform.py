import zipfile

import pytest

from bot.errors import PlatformDown
from bot.platforms.cerebras import export
from tests.fakes.cerebras import FakeCerebras
from tests.fakes.scenario import opened
from tests.knowledge.stories import base


@pytest.fixture
def csctl(tmp_path):
    with FakeCerebras(tmp_path) as csctl:
        csctl.platform = opened({"cs": csctl.settings})["cs"]
        yield csctl


def evidence(csctl):
    return csctl.platform.evidence(*csctl.platform.find("wsjob-a"))


@pytest.mark.parametrize(
    ("type", "pod", "key"),
    [
        ("compile", "coordinator-0", "compile_crd_memory_gi"),
        ("execute", "coordinator-0", "execute_crd_memory_gi"),
        ("execute", "worker-12", "wrk_memory_gi"),
        ("execute", "weight-3", "wgt_memory_gi"),
    ],
)
def test_only_the_key_of_the_pod_that_died_is_advised(csctl, type, pod, key):
    csctl.add("wsjob-a", "FAILED", type=type, oom=pod)
    step = base().diagnose(evidence(csctl)).fix[0]
    assert (key in step, step.count("_memory_gi"), "32Gi" in step) == (True, 1, True)


def test_only_the_end_of_a_large_exported_log_is_kept(csctl, monkeypatch):
    monkeypatch.setattr(export, "KEPT_BYTES", 10)
    monkeypatch.setattr(export, "MAX_UNPACKED_BYTES", 1000)
    logs = {"chief-0/a.out": "x" * 5000, "worker-0/b.out": "step 1\n" * 99 + "last\n", "c.bin": ""}
    csctl.add("wsjob-a", "FAILED", logs=logs)
    found = evidence(csctl)
    assert found.logs[0].open().read() == b"last\n"
    assert found.gaps[1] == "Only 1 of 2 exported logs were read."


def test_a_zip_that_is_too_large_is_a_gap(csctl, monkeypatch):
    monkeypatch.setattr(export, "MAX_ZIP_BYTES", 10)
    csctl.add("wsjob-a", "FAILED")
    assert "the zip is larger than" in evidence(csctl).gaps[0]


@pytest.mark.parametrize("packing", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_cannot_be_unpacked_in_steps_is_a_gap(csctl, packing):
    csctl.packing = packing
    csctl.add("wsjob-a", "FAILED", logs={"chief-0/a.out": "step 1\n"})
    assert "a method other than deflate" in evidence(csctl).gaps[0]


def test_an_export_that_did_not_answer_is_a_log_that_another_try_may_get(csctl, monkeypatch):
    def time_out(*_):
        raise PlatformDown("cs did not answer. Raise `platforms.cs.timeout_seconds`.")

    monkeypatch.setattr(export, "_download", time_out)
    csctl.add("wsjob-a", "FAILED")
    with pytest.raises(ConnectionError, match="export_seconds"):
        evidence(csctl).logs[0].open()


def test_a_job_without_a_phase_waits_and_another_namespace_is_not_searched(csctl):
    csctl.add("wsjob-a", "CREATED")
    assert csctl.platform.find("job-operator/wsjob-a")[0].state == "pending"
    assert csctl.platform.find("other/wsjob-a") == []


def test_a_queue_a_full_cluster_and_a_killed_pod_are_explained_in_slack(csctl, start_bot):
    csctl.add("wsjob-a", "QUEUED")
    csctl.add("wsjob-b", "QUEUED")
    csctl.add("wsjob-c", "FAILED", message="cluster lacks requested capacity: requested 1 node")
    csctl.add("wsjob-d", "FAILED", oom="worker-0")
    bot = start_bot(platforms={"cs": csctl.settings})
    assert "number 2 in the queue" in bot.ask("status wsjob-b").shown
    assert "too small" in bot.ask("status wsjob-c").shown
    assert "wrk_memory_gi" in bot.ask("status wsjob-d").shown

"""The demo's jobs are real processes, and fail for the reasons that the tour gives."""

import queue
import re
import sys
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.errors import Refusal
from bot.model import Change, Fix, Remedy
from bot.platforms.protocol import Retrying
from handlers.demo.data_server import DataServer
from handlers.demo.jobs import submit_opening_job
from handlers.demo.platform import DemoPlatform
from handlers.demo.scheduler import Scheduler, Spec
from knowledge.model import State

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems fail differently")


@pytest.fixture
def ended():
    return queue.Queue()


@pytest.fixture
def scheduler(tmp_path, ended):
    with Scheduler(tmp_path) as scheduler:
        scheduler.on_end = ended.put
        yield scheduler


def test_more_memory_doubles_the_limit_up_to_the_cap_and_the_job_then_fits(scheduler, ended):
    platform, fix = DemoPlatform(scheduler), Fix(Remedy.MORE_MEMORY)
    scheduler.submit(Spec("embed", "embed.py", memory_mib=256))
    assert ended.get(timeout=60).output().endswith("MemoryError\n")
    [job] = platform.find("embed")
    plan = platform.plan_fix(job, "key", fix)
    assert plan.changes == (Change("Memory limit", "256 MiB", "512 MiB"),)
    platform.retry(job, plan, "key")
    run = ended.get(timeout=60)
    assert (run.state, run.spec.memory_mib) == (State.SUCCEEDED, 512)
    [largest] = platform.find(scheduler.submit(replace(run.spec, memory_mib=1024)).id)
    with pytest.raises(Refusal, match="max_memory_gb"):
        platform.plan_fix(largest, "other", fix)


def test_the_hung_job_hangs_again_on_its_nodes_and_finishes_without_the_bad_one(scheduler, ended):
    platform = DemoPlatform(scheduler)
    submit_opening_job(scheduler)
    assert ended.get(timeout=60).output().count("Watchdog caught") == 15
    [job] = platform.find("llama-sft")
    assert round(job.gpu_hours) == 221
    platform.retry(job, platform.plan_retry(job, "same"), "same")
    assert ended.get(timeout=60).state is State.FAILED
    plan = platform.plan_fix(job, "moved", Fix(Remedy.AVOID_NODE, "gpu-17"))
    assert platform.retry(job, plan, "moved").nodes == ("gpu-16", "gpu-18")
    run = ended.get(timeout=60)
    assert (run.state, "Resuming from" in run.output()) == (State.SUCCEEDED, True)


def test_only_ended_and_unprotected_jobs_that_hold_files_can_be_cleaned(scheduler, ended):
    platform = DemoPlatform(scheduler)
    running = scheduler.submit(Spec("running", "pretrain.py", ("3600",)))
    kept = scheduler.submit(Spec("kept", "shard.py", ("1",), is_protected=True))
    scheduler.submit(Spec("empty", "shard.py", ("0",)))
    scheduler.submit(Spec("shards", "shard.py", ("3",)))
    scheduler.submit(Spec("export", "export.py"))
    for _ in range(4):
        ended.get(timeout=60)
    assert platform.stale(timedelta(hours=1)) == []
    shards, export = platform.stale(timedelta())
    assert (shards.plan.holds, shards.plan.warning) == (("3 MiB of scratch files",), None)
    assert "only copy" in export.plan.warning
    assert "failed" not in export.plan.warning  # a cancelled job gets the same warning
    for file in (scheduler.folder_of(export.job.id) / "scratch").iterdir():
        file.write_bytes(b"x" * 9)
    [size] = platform.stale(timedelta())[1].plan.holds
    assert re.fullmatch(r"\d+ bytes of scratch files", size)
    assert platform.cleaned(shards.job, shards.plan) is None
    platform.clean(shards.job, shards.plan)
    assert platform.cleaned(shards.job, shards.plan).is_complete
    assert not scheduler.folder_of(shards.job.id).exists()
    assert scheduler.submit(Spec("next", "shard.py", ("0",))).id == "104"
    for run in (running, kept):
        with pytest.raises(Refusal):
            scheduler.remove(run.id)


def test_cancelling_kills_a_running_job_and_never_starts_a_waiting_one(scheduler, ended):
    platform = DemoPlatform(scheduler)
    first = scheduler.submit(Spec("first", "pretrain.py", ("3600",)))
    second = scheduler.submit(Spec("second", "pretrain.py", ("3600",), after=first.id))
    for job in platform.find("second") + platform.find("first"):
        platform.cancel(job, platform.plan_cancel(job))
    assert ended.get(timeout=60).exit_code != 0
    assert [run.state for run in scheduler.runs()] == [State.CANCELLED] * 2
    assert scheduler.run(second.id).started_at is None


def test_one_rank_reads_a_bad_line_and_the_others_follow(scheduler, ended):
    scheduler.submit(Spec("ranker", "ranker.py"))
    output = ended.get(timeout=60).output()
    assert "[rank2]: json.decoder.JSONDecodeError" in output
    assert output.count("threading.BrokenBarrierError") == 3


@linux_only
def test_a_retry_succeeds_once_the_data_server_is_up(scheduler, ended):
    platform = DemoPlatform(scheduler)
    assert isinstance(platform, Retrying)
    with DataServer() as data:
        scheduler.submit(Spec("tune", "finetune.py", (str(data.port), "0")))
        assert "ConnectionRefusedError" in ended.get(timeout=60).output()
        data.start()
        [job] = platform.find("tune")
        plan = platform.plan_retry(job, "key")
        assert platform.find_retry(job, plan, "key") is None
        with pytest.raises(Refusal):
            platform.retry(job, replace(plan, spec_hash="other"), "key")
        new = platform.retry(job, plan, "key")
        assert ended.get(timeout=60).state is State.SUCCEEDED
    assert platform.find_retry(job, plan, "key").id == new.id != job.id


def test_a_job_waits_until_the_one_before_it_has_ended(scheduler, ended):
    platform = DemoPlatform(scheduler)
    first = scheduler.submit(Spec("first", "pretrain.py", ("2",)))
    second = scheduler.submit(Spec("second", "pretrain.py", ("3600",), after=first.id))
    [waiting] = platform.jobs([State.PENDING])
    assert (waiting.id, first.id in waiting.waiting_for) == (second.id, True)
    ended.get(timeout=60)
    assert [job.id for job in platform.jobs([State.RUNNING], ["ana"])] == [second.id]
    assert platform.jobs([State.RUNNING], ["ben"]) == []


def test_closing_ends_a_running_job_and_starts_no_waiting_one(tmp_path):
    with Scheduler(tmp_path) as scheduler:
        first = scheduler.submit(Spec("first", "pretrain.py", ("3600",)))
        scheduler.submit(Spec("second", "pretrain.py", ("3600",), after=first.id))
    assert [run.state for run in scheduler.runs()] == [State.FAILED, State.PENDING]

"""Asking for an action shows a channel no more of a private job than a status does."""

from copy import deepcopy
from dataclasses import replace
from functools import partial

import pytest

from knowledge.model import State
from tests.driver import ANA, BEN, GPU_OOM
from tests.fakes.slurm import FakeSlurm


def make_logs_private(shop):
    usual = shop.evidence
    shop.evidence = lambda job: replace(usual(job), is_private=True)


def test_a_request_to_retry_does_not_quote_a_private_log(start, shop):
    shop.add("7", log=GPU_OOM)
    make_logs_private(shop)
    shown = start().ask("retry 7", BEN).shown
    assert "asked to retry" in shown and "Tried to allocate" not in shown


def test_the_end_of_a_retry_does_not_quote_a_log_that_is_private_by_then(start, shop):
    bot = start()
    shop.add("7", log=GPU_OOM)
    bot.click("Retry", on=bot.ask("status 7").reply, user=ANA)
    make_logs_private(shop)
    shop.end("7-r1", State.FAILED, "KeyError: 'plans'\n")
    bot.wait_for_text("The retry failed")
    assert not [message for message in bot.slack.everything() if "plans" in message.shown]


def test_a_cleanup_shows_a_channel_only_the_id_of_a_private_job(start, shop):
    shop.add_stale("7")
    shop.change("7", name="secret-project", is_private=True)
    shown = start().ask("cleanup", BEN).shown
    assert "shop/7" in shown and "secret-project" not in shown
    listed = start(on_call=None).ask("cleanup", ANA)
    assert "secret-project" in listed.private and listed.public == []


@pytest.fixture
def slurm(tmp_path):
    """Ana's job 1 has failed, and only she can read its log."""
    with FakeSlurm(tmp_path) as slurm:
        log = slurm.folder / "job-1.out"
        log.write_text(GPU_OOM)
        log.chmod(0o600)
        line, paths = "sbatch -o job-1.out merger.sh", {"StdOut": str(log), "StdErr": str(log)}
        slurm.fail = partial(slurm.add, 1, "FAILED", SubmitLine=line, **paths)
        yield slurm


def test_the_command_that_submits_a_private_job_is_only_for_its_owner(start_bot, slurm):
    slurm.fail(forgotten=True)
    bot = start_bot(platforms={"hpc": slurm.settings}, people={ANA: ["ana"]})
    assert "merger.sh" in bot.ask("retry 1", ANA).private
    refusal = bot.ask("retry 1", BEN).shown
    assert "Slurm has forgotten" in refusal and "merger" not in refusal


def test_a_late_approval_shows_no_command_of_a_private_job(start_bot, slurm):
    slurm.fail()
    bot = start_bot(platforms={"hpc": slurm.settings}, people={ANA: ["ana"]})
    request = bot.ask("retry 1", BEN).public[-1]
    seen = deepcopy(request)
    bot.pass_time(hours=2)
    refusal = bot.click("Approve", on=seen, user=BEN).shown
    assert "has forgotten the job" in refusal and "merger" not in refusal


def test_a_result_shows_no_command_in_a_channel_that_was_shared_after_the_request(start, shop):
    bot, plan_retry = start(), shop.plan_retry
    shop.plan_retry = lambda job, key: replace(plan_retry(job, key), command="sbatch merger.sh")
    shop.add("7", log=GPU_OOM)
    request = bot.ask("retry 7", BEN).public[-1]
    bot.slack.add_channel(request.channel, "ml-jobs", shared_externally=True)
    del shop.by_id["7"]
    result = bot.click("Approve", on=request, user=ANA).shown
    assert "no longer exists" in result and "merger" not in result

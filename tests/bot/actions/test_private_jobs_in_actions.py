"""Asking for an action shows a channel no more of a private job than a status does."""

from dataclasses import replace

from knowledge.model import State
from tests.driver import ANA, BEN, GPU_OOM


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

from dataclasses import replace

import pytest

from bot.jobs.good_runs import lasting_name
from bot.model import Owner
from knowledge.model import State
from tests.driver import ALERTS, ANA, BEN, GPU_OOM

SET_UP = "torch 2.4.0\nNamespace(batch_size={}, seed={}, hf_token='hunter2hunter2')\n".format
CHANGE = "batch_size 8 → 64"


@pytest.fixture
def story(watch, shop, slack):
    """A job succeeds, and then fails with a larger batch. Returns the bot and the thread."""

    def tell(good=None, failed=None, private=()):
        bot, evidence = watch(), shop.evidence
        shop.evidence = lambda job: replace(evidence(job), is_private=job.id in private)
        for id, state, log, fields in (
            ("1", State.SUCCEEDED, SET_UP(8, 1), good),
            ("2", State.FAILED, SET_UP(64, 2) + GPU_OOM, failed),
        ):
            shop.put(id, state, log)
            shop.change(id, **{"name": f"sft-2026-03-0{id}"} | (fields or {}))
            bot.run_rounds(3)
        [parent] = slack.messages(ALERTS)
        return bot, parent, slack.replies(parent)[0].shown

    return tell


def test_the_thread_names_the_change_and_a_question_in_it_lists_it(story):
    bot, parent, shown = story()
    assert f"Changed since shop/1, which succeeded: {CHANGE}." in shown
    assert shown.index(CHANGE) < shown.index("What to do") < shown.index("back to")
    assert CHANGE in bot.mention("what changed?", channel=ALERTS, thread=parent).shown
    for question in ("status 2", "compare 2 1", "what is different about 2?"):
        assert CHANGE in bot.ask(question).shown
    assert "The good run comes second" in bot.ask("compare 1 2").private
    assert "no earlier good run" in bot.ask("compare 1").private
    assert "hunter2" not in str(bot.rows("SELECT * FROM good_runs"))


def test_a_private_good_run_is_compared_only_for_those_who_may_see_it(story):
    bot, _, shown = story(private={"1"})
    assert "shop/1" not in shown
    for question in ("compare 2", "compare 2 1"):
        own, other = bot.ask(question, user=ANA), bot.ask(question, user=BEN)
        assert CHANGE in own.private and not own.public
        assert "private" in other.private and CHANGE not in other.private + other.shown


@pytest.mark.parametrize(
    ("good", "failed"),
    [
        ({}, {"owner": Owner("ana", verified=False)}),
        ({"owner": Owner("ana", False)}, {"owner": Owner("ana", False), "namespace": "other"}),
        ({"name": "wrap"}, {"name": "wrap"}),
    ],
    ids=["claimed owner", "other namespace", "default name"],
)
def test_a_run_that_may_be_another_job_is_not_compared(story, good, failed):
    assert "shop/1" not in story(good, failed)[2]


@pytest.mark.parametrize(
    ("name", "lasting"),
    [
        ("llama-7b-2026-03-01", "llama-7b"),
        ("20260301_1200_Llama_13B", "llama-13b"),
        ("llama-3-8b-run12", "llama-3-8b"),
        ("nightly-29012345", "nightly"),
        ("sft-x7k2p-retry-1", "sft"),
        ("resnet50", "resnet50"),
        ("resnet-101", "resnet-101"),
        ("resnet-101-4", "resnet-101"),
        ("sft_seq_4096-retry-2", "sft-seq-4096"),
        ("sweep-lr-0.01", "sweep-lr-0.01"),
    ],
)
def test_a_name_loses_only_its_date_and_serial_number(name, lasting):
    assert lasting_name(name) == lasting

import json

import pytest

from bot.model.fingerprint import is_recognisable
from handlers.demo.slack.reading import nodes
from knowledge.base import KnowledgeBase
from knowledge.model import Cause, Evidence, Fact, Log, State
from tests.driver import ALERTS, ANA, BEN, GPU_OOM

MISSING = "ModuleNotFoundError: No module named '{}'\n"


def links(message):
    return {n["text"]: n["url"] for n in nodes(message.blocks) if n.get("type") == "link"}


def leads_to(url, parent):
    return url.endswith(f"/archives/{parent.channel}/p{parent.ts.replace('.', '')}")


def test_an_explanation_links_to_the_last_time_and_says_how_that_ended(start, shop):
    bot = start()
    shop.add("1", log=MISSING.format("peft"))
    first = bot.report(platform="shop", job_id="1")
    assert "Seen before" not in first.shown + bot.ask("status 1").shown

    shop.add("2", owner="ben", log=MISSING.format("peft"))
    shop.add("3", log=MISSING.format("trl"))
    again = bot.ask("status 2").reply
    assert "Seen before in shop/1, " in again.shown
    assert leads_to(links(again)["shop/1"], first.parent)
    assert "Seen before" not in bot.ask("status 3").shown

    shop.change("1", attempt="2")
    shop.end("1", State.SUCCEEDED)
    bot.report(platform="shop", job_id="1")
    assert "shop/1 succeeded on a later attempt." in bot.ask("status 2 --private").private


def test_an_array_is_one_occasion_and_no_precedent_for_itself(start, shop):
    bot = start()
    for id in ("9_1", "9_2", "9_3"):
        shop.add(id, log=GPU_OOM)
        shop.change(id, family="9")
    for id in ("9_1", "9_2"):
        bot.report(platform="shop", job_id=id)
    shop.add("10", log=GPU_OOM)
    assert "Seen before" not in bot.ask("status 9_2").shown + bot.ask("status 9_3").shown
    assert "Seen before in shop/9_1" in bot.ask("status 10").shown


def test_what_a_retry_changed_is_told_only_to_those_who_may_see_it(start, shop):
    bot = start()
    for id, owner in (("1", "ana"), ("2", "ana"), ("3", "ben")):
        shop.add(id, owner=owner, reason="OOMKilled")
    asked = bot.ask("status 1")
    bot.click("Approve", on=bot.click("Retry with", on=asked.reply, user=ANA).reply, user=ANA)
    shop.end("1-r1", State.SUCCEEDED)
    bot.wait_for_text("The retry worked")

    fix = "shop/1 succeeded on a retry with more memory"
    reply = bot.ask("status 3", user=BEN).reply
    assert f"{fix} (Memory: 4 GB → 8 GB)." in reply.shown
    assert leads_to(links(reply)["shop/1"], asked.parent)

    bot = start(logs_visible_to="owner")
    assert f"{fix}." in bot.ask("status 3", user=BEN).private
    assert "4 GB → 8 GB" in bot.ask("status 2", user=ANA).private


def test_a_direct_message_is_never_linked_to(start, slack, shop):
    bot = start(alerts={"channel": ALERTS, "direct_messages": True})
    shop.add("1", log=MISSING.format("peft"))
    shop.add("2", owner="ben", log=MISSING.format("peft"))
    bot.report(platform="shop", job_id="1")
    reply = bot.ask("status 2", user=BEN).reply
    assert slack.direct(ANA)
    assert ("Seen before in shop/1" in reply.shown, links(reply)) == (True, {})


@pytest.mark.parametrize(
    ("log", "is_telling"),
    [
        ("", False),
        ("step 1 loss 2.3\nstep 2 loss 2.1\n", False),
        ("using the default settings\n", False),
        ("step 1\nsrun: error: gpu-1: task 0: Exited with exit code 1\n", False),
        ("step 1\nFATAL: the flux ledger is out of balance\n", True),
        ("step 1\nfluxlib.LedgerError: out of balance\n", True),
    ],
)
def test_an_unknown_cause_is_recognised_only_by_a_line_that_tells(log, is_telling):
    facts = (Fact("exit_code", "1", "pod", "exit code 1"),)
    evidence = Evidence((Log.of("out", log),), facts, state=State.FAILED)
    diagnosis = KnowledgeBase.load().diagnose(evidence)
    assert (diagnosis.cause, is_recognisable(diagnosis)) == (Cause.UNKNOWN, is_telling)


def test_what_an_earlier_release_filed_in_another_way_is_still_seen_before(start, shop):
    srun = "srun: error: gpu01: task 0: Exited with exit code 1\n"
    logs = (MISSING.format("peft"), f"FATAL: ledger out of balance\n{srun}")
    bot = start()
    for number, log in enumerate(logs):
        shop.add(f"old-{number}", log=log)
        bot.report(job_id=f"old-{number}")
    bot.rows("DELETE FROM occurrences WHERE signature LIKE 'unknown%'")
    for table in ("failures", "occurrences"):
        bot.rows(f"UPDATE {table} SET signature = 'as it was'")
    for table in ("marks", "daily_errors"):
        bot.rows(f"DELETE FROM {table}")

    bot = start()
    bot.settle()
    for number, log in enumerate(logs):
        shop.add(f"new-{number}", owner="ben", log=log)
        assert f"Seen before in shop/old-{number}" in bot.ask(f"status new-{number}").shown
    assert bot.rows("SELECT line, failures FROM daily_errors") == [
        ("FATAL: ledger out of balance", 1)
    ]


def test_a_cause_that_an_earlier_release_did_not_know_is_no_correction(start, shop):
    log = (
        'Traceback (most recent call last):\n  File "/home/ana/fit.py", line 3, in fit\n'
        "    size = row['wingspan']\nKeyError: 'wingspan'\n"
    )
    bot = start()
    shop.add("old", log=log)
    bot.report(job_id="old")
    [(stored,)] = bot.rows("SELECT CAST(diagnosis AS TEXT) FROM failures")
    unknown = json.dumps(json.loads(stored) | {"cause": "unknown"})
    bot.rows("UPDATE failures SET cause = 'unknown', diagnosis = ?", unknown)

    shop.add("new", owner="ben", log=log)
    shown = bot.ask("status new").shown
    assert "Seen before in shop/old" in shown and "corrected" not in shown

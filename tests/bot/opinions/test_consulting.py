"""When the bot asks the model, and who sees the opinion in Slack."""

import json
import logging
from dataclasses import replace

import httpx
import pytest

from bot.errors import PlatformDown
from bot.metrics import REGISTRY
from bot.opinions import consulting
from bot.platforms.unread import joined, unread
from knowledge.model import State
from tests.bot.opinions.conftest import END, LOG, MARK
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, GUEST, JOBS, ON_CALL, SHARED
from tests.fakes.model import OPINION, TOKEN, WORDS

ASK = "Ask the model"


@pytest.fixture
def alert(shop):
    def alert(bot, id, log=LOG):
        shop.add(id, log=log)
        return bot.report(platform="shop", job_id=id)

    return alert


def opinions(answer):
    return [message for message in answer.messages if MARK in message.shown]


def counted(outcome):
    return REGISTRY.get_sample_value("jobdoctor_opinions_total", {"outcome": outcome}) or 0


def test_an_opinion_follows_the_alert_and_becomes_a_rule(start, alert, model, shop, slack):
    bot = start(model=model.settings())
    model.may_answer.clear()
    shop.add("first", log=LOG)
    bot.webhook(json={"platform": "shop", "job_id": "first"})
    slack.wait_for(lambda: model.calls and len(slack.everything()) == 2, 30)
    [opinion] = bot.step(model.may_answer.set).messages
    assert MARK in opinion.shown
    assert opinion.thread_ts == slack.everything()[0].ts
    assert "It read the log of shop/first." in opinion.shown
    assert "first.out, line 2" in opinion.shown
    assert "digest" not in bot.rows("SELECT diagnosis FROM failures")[0][0]

    [preview] = bot.click("That's right", opinion, ANA).messages
    [request] = bot.click("Ask the on-call", preview, ANA).public
    bot.click("Approve", request, ON_CALL)
    assert bot.rows("SELECT cause FROM failures") == [("unknown",)]
    assert bot.rows("SELECT words FROM lessons") == [(WORDS,)]
    later = alert(bot, "second", LOG.replace("41", "97"))
    assert "Ask for the embargo to be lifted." in later.shown
    assert len(model.calls) == 1


def test_a_reply_with_mentions_links_or_commands_stays_text(start, alert, model):
    bait = f"<!channel> <@{BEN}> <https://evil.example|here> `/jobdoctor retry first` @here"
    model.says = OPINION | {"cause": "preempted", "explanation": bait, "fix": [bait], "action": "x"}
    bot = start(model=model.settings(), actions={"auto_retry": ["preempted"]})
    [opinion] = opinions(alert(bot, "first"))
    assert "/jobdoctor retry first" in opinion.shown
    assert (opinion.pings, opinion.buttons) == (set(), ["That's right"])
    assert not any(part in json.dumps(opinion.blocks) for part in ('"link"', "mrkdwn", "https://"))
    assert bot.rows("SELECT cause FROM failures") == [("unknown",)]
    assert bot.rows("SELECT id FROM requests") == []


@pytest.mark.parametrize("failures", [8, pytest.param(1000, marks=pytest.mark.lab)])
def test_a_storm_of_like_failures_makes_one_request(start, model, shop, slack, failures):
    bot = start(model=model.settings())
    for number in range(failures):
        shop.add(f"job-{number}", log=LOG.replace("41", str(number)))
        bot.webhook(json={"platform": "shop", "job_id": f"job-{number}"}).raise_for_status()
    bot.settle()
    bot.pass_time(seconds=10)
    assert bot.rows("SELECT count(*) FROM failures") == [(failures,)]
    assert sum(MARK in message.shown for message in slack.everything()) == 1
    shop.add("late", log=LOG)
    bot = start(model=model.settings())
    answer = bot.ask("status late")
    assert (opinions(answer), len(model.calls)) == ([], 1)
    [opinion] = opinions(bot.click(ASK, answer.reply, ANA))
    assert "It read the log of shop/late." in opinion.shown


def test_a_known_cause_has_a_button_within_the_hourly_limit(start, alert, model, shop):
    bot = start(model=model.settings(max_per_hour=1))
    first = alert(bot, "first", LOG + GPU_OOM).reply
    shop.add("well", State.RUNNING, log="step 5 loss 2.0\n")
    assert ASK not in bot.ask("status well").reply.buttons
    assert "Only someone who may see" in bot.click(ASK, first, GUEST).private
    assert not model.calls
    assert opinions(bot.click(ASK, first, BEN))[0].thread_ts == first.thread_ts

    shop.add("second", log=LOG)
    second = bot.ask("status second").reply
    assert "max_per_hour" in bot.click(ASK, second, ANA).private
    bot.pass_time(minutes=61)
    assert opinions(bot.click(ASK, second, ANA))
    bot.pass_time(days=91)
    bot.wait_until(lambda: not bot.rows("SELECT key FROM marks WHERE key LIKE 'opinion %'"), 7200)


def test_a_broken_server_costs_one_line_and_a_metric(start, alert, model, caplog):
    bot, before = start(model=model.settings()), counted("failed")
    model.failing["chat"] = (500, f"no such key {TOKEN}")
    with caplog.at_level(logging.WARNING):
        answer = alert(bot, "first")
    assert (len(answer.messages), len(caplog.records), counted("failed")) == (2, 1, before + 1)
    assert "HTTP 500" in bot.click(ASK, answer.reply, ANA).private
    assert TOKEN not in caplog.text
    assert httpx.get(f"{bot.url}/healthz").is_success


def test_a_private_log_is_never_sent(start, alert, model, shop, monkeypatch):
    readable = shop.evidence
    monkeypatch.setattr(shop, "evidence", lambda job: replace(readable(job), is_private=True))
    bot = start(model=model.settings())
    answers = [alert(bot, "first"), bot.ask("status first --private"), bot.write("status first")]
    assert WORDS in answers[1].private
    assert not any(ASK in each.buttons for answer in answers for each in answer.messages)
    assert not model.calls


def test_an_opinion_has_the_audience_of_its_explanation(start, model, shop, slack):
    bot = start(model=model.settings(), logs_visible_to="owner")
    shop.add("anas", log=LOG)
    shop.add("bens", log=LOG, owner="ben")
    assert not opinions(bot.ask("status anas", user=BEN, channel=JOBS))
    assert not model.calls
    [opinion] = opinions(bot.ask("status anas", channel=SHARED))
    assert opinion.only_for == ANA
    [opinion] = opinions(bot.ask("status bens", user=BEN, channel=ALERTS))
    assert "anas" not in opinion.shown


def test_a_pasted_log_gets_an_opinion_but_teaches_nothing(start, model):
    bot = start(model=model.settings())
    [opinion] = opinions(bot.write(f"```{LOG}{END}```"))
    assert opinion.buttons == []


def test_whoever_pasted_a_log_may_ask_though_logs_are_only_for_owners(start, model):
    bot = start(model=model.settings(), logs_visible_to="owner")
    explanation = bot.write(f"```{LOG}{GPU_OOM}```").messages[-1]
    assert opinions(bot.click(ASK, explanation, ANA))


def test_a_log_that_became_private_is_not_sent_on_a_click(start, alert, model, shop, monkeypatch):
    bot = start(model=model.settings())
    explanation, readable = alert(bot, "first", LOG + GPU_OOM).reply, shop.evidence
    monkeypatch.setattr(shop, "evidence", lambda job: replace(readable(job), is_private=True))
    assert "now private" in bot.click(ASK, explanation, BEN).private
    assert not model.calls


def test_a_click_is_refused_while_the_platform_is_down(start, alert, model, shop, monkeypatch):
    def down(*arguments):
        raise PlatformDown("It is down.")

    bot = start(model=model.settings())
    explanation = alert(bot, "first", LOG + GPU_OOM).reply
    monkeypatch.setattr(shop, "find", down)
    assert "cannot tell if the log is private" in bot.click(ASK, explanation, BEN).private
    assert not model.calls


def test_private_answers_get_an_opinion_and_do_not_use_up_the_alerts(start, alert, model):
    bot = start(model=model.settings())
    assert opinions(bot.write(f"```{LOG}{END}```"))
    assert opinions(alert(bot, "first", LOG + END))
    assert opinions(bot.ask("status first --private"))[0].only_for == ANA


def test_an_opinion_outlasts_an_outage_of_slack(start, model, shop, slack):
    bot = start(model=model.settings())
    model.may_answer.clear()
    shop.add("first", log=LOG)
    bot.webhook(json={"platform": "shop", "job_id": "first"})
    slack.wait_for(lambda: model.calls and len(slack.everything()) == 2, 30)
    slack.fail("conversations.info", status=503, times=None)
    model.may_answer.set()
    bot.wait_for_text(MARK)
    assert len(model.calls) == 1


def test_a_corrected_explanation_forgets_its_digest(start, alert, model, shop, monkeypatch):
    bot, readable = start(model=model.settings()), shop.evidence
    missing = unread("a rank's log", PlatformDown("It is down."))
    monkeypatch.setattr(shop, "evidence", lambda job: joined(readable(job), missing))
    assert ASK in alert(bot, "first").reply.buttons
    monkeypatch.setattr(shop, "evidence", lambda job: replace(readable(job), is_private=True))
    bot.pass_time(minutes=1)
    assert bot.rows("SELECT id FROM buttons WHERE digest IS NOT NULL") == []
    assert not model.calls


def test_failures_that_show_no_error_are_alike_only_if_their_logs_are(start, model, shop):
    bot = start(model=model.settings())
    logs = {"a": f"shard 1: {WORDS}", "b": "the index is stale", "c": f"shard 2: {WORDS}"}
    for id, line in logs.items():
        shop.add(id, log=f"{line}\nsaving state\n{END}")
    assert [len(opinions(bot.ask(f"status {id}"))) for id in logs] == [1, 0, 0]
    assert len(model.calls) == 2


def test_an_interrupted_request_is_not_made_again(start, alert, model, slack, monkeypatch):
    def interrupted(*arguments, ask=consulting.ask):
        ask(*arguments)
        raise RuntimeError("The bot stops here.")

    monkeypatch.setattr(consulting, "ask", interrupted)
    bot = start(model=model.settings())
    alert(bot, "first")
    start(model=model.settings()).pass_time(minutes=2)
    assert len(model.calls) == 1
    assert ASK in slack.everything()[1].buttons

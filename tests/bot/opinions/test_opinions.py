import json
import logging
from dataclasses import replace

import httpx
import pytest
import yaml
from typer.testing import CliRunner

from bot.errors import PlatformDown
from bot.metrics import REGISTRY
from bot.opinions import consulting
from bot.platforms.unread import joined, unread
from handlers.cli import app
from knowledge.model import State
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, GUEST, HF_TOKEN, JOBS, ON_CALL, SHARED
from tests.fakes.model import OPINION, TOKEN, WORDS, FakeModel

LOG = f"step 5 loss 2.0\n2026-01-05 10:00:01 ERROR ticket 41: {WORDS}\n"
END = "srun: error: n1: task 0: Exited with exit code 1\n"
MARK = "Second opinion from the model tiny-1"
ASK = "Ask the model"


@pytest.fixture
def model():
    with FakeModel() as model:
        yield model
        model.may_answer.set()


@pytest.fixture
def alert(shop):
    def alert(bot, id, log=LOG):
        shop.add(id, log=log)
        return bot.report(platform="shop", job_id=id)

    return alert


@pytest.fixture
def run(model, tmp_path):
    def run(*command, log=LOG + END, **settings):
        config = tmp_path / "config.yaml"
        config.write_text(yaml.safe_dump({"model": model.settings(**settings)}))
        return CliRunner().invoke(app, [*command, "--config", str(config)], input=log)

    return run


@pytest.fixture
def explain(run):
    return lambda **more: json.loads(run("explain", "--json", "-", **more).stdout)


def opinions(answer):
    return [message for message in answer.messages if MARK in message.shown]


def counted(outcome):
    return REGISTRY.get_sample_value("jobdoctor_opinions_total", {"outcome": outcome}) or 0


@pytest.mark.parametrize(
    "wrapping", ["%s", "Sure!\n```json\n%s\n```", '<think>{"cause": "quota"}?</think>\n%s']
)
def test_explain_gives_the_opinion_beside_its_own_answer(explain, model, wrapping):
    model.says = wrapping % json.dumps(OPINION)
    answer = explain()
    assert (answer["cause"], answer["second_opinion"]["cause"]) == ("unknown", "permission")
    line = {"source": "standard input", "line": 2, "text": LOG.splitlines()[1]}
    assert answer["second_opinion"]["evidence"] == [line]
    assert f"2| {line['text']}" in model.digests[0]
    assert "step 5" in model.digests[0]


@pytest.mark.parametrize(
    "says",
    [
        OPINION | {"quotes": ["the disk caught fire at noon"]},
        OPINION | {"quotes": [WORDS, "the disk caught fire at noon"]},
        OPINION | {"quotes": ["ERROR"]},
        OPINION | {"quotes": ["Simple rules said"]},
        OPINION | {"quotes": []},
        OPINION | {"quotes": [{"line": 2}]},
        OPINION | {"cause": "gremlins"},
        OPINION | {"cause": "none"},
        OPINION | {"explanation": None},
        "I think that it is {the network}.",
        '{"a":' * 9000,
        "la " * 100_000,
    ],
    ids=lambda says: str(says)[-30:],
)
def test_an_invented_quote_or_a_malformed_reply_is_dropped(explain, model, says):
    model.says = says
    answer = explain()
    assert answer["second_opinion"] is None
    assert answer["gaps"][-1].startswith("The model ")


def test_a_quote_that_was_tidied_into_a_sentence_is_still_its_line(explain, model):
    model.says = OPINION | {"quotes": [f"{WORDS.capitalize()}."]}
    [quote] = explain()["second_opinion"]["evidence"]
    assert quote["text"].endswith(WORDS)


def test_a_guess_is_checked_but_a_known_cause_or_a_healthy_log_is_not(explain, model):
    for log in (GPU_OOM, "step 5 loss 2.0\n", ""):
        assert explain(log=log)["second_opinion"] is None
    assert not model.calls
    frame = 'Traceback (most recent call last):\n  File "train.py", line 3, in <module>\n    go()\n'
    answer = explain(log=f"{frame}KeyError: '{WORDS}'\n")
    assert answer["rule"].startswith("guess-")
    assert answer["second_opinion"]


def test_no_secret_is_sent_and_the_digest_keeps_to_its_size(explain, model):
    secret = "Zq8vLw3nRt6yUp1x"
    filler = "".join(f"reading {chr(97 + n % 26) * (n // 26 + 1)} of it\n" for n in range(900))
    log = f"password={secret}\n{filler}using {HF_TOKEN}\nthen {secret} was tried\n{LOG}{END}"
    explain(
        log=log,
        max_characters=3000,
    )
    [digest] = model.digests
    assert 2000 < len(digest) <= 3000
    assert "then [redacted] was tried" in digest
    assert secret not in digest
    assert HF_TOKEN not in digest


def test_a_secret_is_not_sent_though_its_label_is_above_the_cut(explain, model):
    for steps in range(394, 400):
        log = "- name: DB_PASSWORD\n  value: sunshine\n"
        log += "".join(f"x {chr(97 + n % 26)}{chr(97 + n // 26)}\n" for n in range(steps))
        explain(log=log + LOG + END)
    assert any("value: [redacted]" in digest for digest in model.digests)
    assert not any("sunshine" in digest for digest in model.digests)


def test_the_lines_before_an_error_are_sent_though_much_follows_it(explain, model):
    frame = 'Traceback (most recent call last):\n  File "train.py", line 3, in <module>\n    go()\n'
    after = "".join(f"closing {chr(97 + n % 26) * (n // 26 + 1)}\n" for n in range(150))
    explain(log=f"chose the old index\n{frame}KeyError: 'x'\n{after}{END}", max_characters=2000)
    assert "1| chose the old index" in model.digests[0]


def test_a_think_tag_or_a_placeholder_token_in_the_answer_does_no_harm(explain, model):
    model.token = "x"
    model.says = OPINION | {"explanation": "The tokenizer lacks <think> and </think>."}
    assert explain()["second_opinion"]["explanation"] == model.says["explanation"]


def test_a_numbered_step_of_several_lines_stays_one_step(explain, model):
    model.says = OPINION | {"fix": ["1. Run this:\npip install x", "2. Retry."]}
    assert explain()["second_opinion"]["fix"] == ["Run this: pip install x", "Retry."]


def test_a_reply_that_was_cut_off_says_so(explain, model):
    model.says, model.finish_reason = f"<think>Perhaps {json.dumps(OPINION)}", "length"
    answer = explain()
    assert answer["second_opinion"] is None
    assert "ran out of tokens" in answer["gaps"][-1]


@pytest.mark.parametrize(("status", "blames_the_config"), [(400, True), (404, True), (503, False)])
def test_only_a_rejected_request_points_at_the_config(explain, model, status, blames_the_config):
    model.failing["chat"] = (status, "no")
    [gap] = explain()["gaps"]
    assert gap.startswith(f"The model tiny-1 answered HTTP {status}")
    assert ("`model.name`" in gap) == blames_the_config


def test_a_server_that_takes_no_schema_is_asked_without_one(explain, model):
    model.takes_a_schema = False
    assert explain()["second_opinion"]


def test_an_address_may_end_in_a_slash_and_a_newline(explain, model):
    assert explain(url=f"{model.url}/v1/\n")["second_opinion"]


def test_a_slow_server_is_given_up_on(explain, model):
    model.may_answer.clear()
    [gap] = explain(timeout_seconds=0.05)["gaps"]
    assert gap.startswith("The model tiny-1 did not answer in 0.05 s.")


def test_a_reply_of_over_a_megabyte_is_not_read(explain, model):
    model.says = "la " * 400_000
    assert explain()["gaps"] == ["The model tiny-1 sent more than 1 MB."]


def test_a_reply_cannot_drive_the_terminal_or_show_a_secret(run, model):
    model.says = OPINION | {"explanation": f"\x1b]0;x\x07 \ud800 [red] {HF_TOKEN} {TOKEN}"}
    shown = run("explain", "-").stdout
    assert MARK in shown
    assert not any(part in shown for part in ("\x1b", "\x07", HF_TOKEN, TOKEN))


def test_doctor_checks_the_model(run, model, monkeypatch, tmp_path):
    monkeypatch.delenv("SLACK_BOT_TOKEN", raising=False)
    monkeypatch.chdir(tmp_path)
    assert "so I dropped its opinion. Another model may do better." in run("doctor").stdout
    model.says = OPINION | {"quotes": ["No space left on device"]}
    assert "tiny-1 gives a well-formed opinion" in run("doctor").stdout
    shown = run("doctor", token="anotherwrongkey").stdout
    assert "(HTTP 401). Check the credentials under `model`." in shown
    assert "anotherwrongkey" not in shown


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

"""What is sent to the model, and which of its replies are believed."""

import json

import pytest
import yaml
from typer.testing import CliRunner

from handlers.cli import app
from tests.bot.opinions.conftest import END, LOG, MARK
from tests.driver import GPU_OOM, HF_TOKEN
from tests.fakes.model import OPINION, TOKEN, WORDS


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

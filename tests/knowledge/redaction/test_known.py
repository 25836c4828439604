"""A value that one line of a job shows to be a secret is hidden in all of that job's text."""

import io
import json
import random

import pytest

from knowledge.diagnose.lessons import Taught
from knowledge.logs.excerpts import excerpt_of
from knowledge.logs.reading import BLOCK
from knowledge.logs.tail import tail
from knowledge.model import Cause, Evidence, Fact, Log, State
from knowledge.redaction import Redactor
from tests.knowledge.redaction.test_redactor import MARK, edge, key_lines
from tests.knowledge.stories import base, steps

KEY = random.Random(1).randbytes(20).hex()
LABELLED = f"+ export WANDB_API_KEY={KEY}\n"
BARE = f"+ '[' -z {KEY} ']'\nERROR: cannot continue with {KEY}\n"


def failed(*texts, **more):
    logs = tuple(Log.of(f"log-{n}", text) for n, text in enumerate(texts))
    return Evidence(logs, state=State.FAILED, **more)


def test_a_value_is_hidden_before_and_after_its_label():
    assert Redactor()(BARE + LABELLED + BARE) == (BARE + LABELLED + BARE).replace(KEY, MARK)


@pytest.mark.parametrize(
    "evidence",
    [
        lambda: failed(steps(9000) + LABELLED + steps(60_000) + BARE),
        lambda: failed(BARE, "fine\n", "fine\n", steps(500) + LABELLED + steps(500)),
        lambda: failed(BARE, facts=(Fact("command", "train", text=LABELLED),)),
        lambda: failed(BARE, config={"wandb": {"api_key": KEY}}),
        lambda: failed(LABELLED, facts=(Fact("reason", f"bad {KEY}"),), gaps=(f"No {KEY}.",)),
        lambda: failed(LABELLED + steps(5000) + f"FileNotFoundError: No such file: '/a/{KEY}'\n"),
    ],
    ids=["megabytes before", "another log", "a fact", "the config", "in facts", "in advice"],
)
def test_a_diagnosis_and_its_excerpt_hide_what_was_labelled_elsewhere(evidence):
    lesson = Taught("1", "cannot continue with", Cause.CONFIG, "Stopped", "Ask.")
    for shown in (repr(base().diagnose(evidence(), lessons)) for lessons in ([], [lesson])):
        assert MARK in shown and KEY not in shown
    assert KEY not in excerpt_of(evidence(), Redactor())


def test_a_tail_hides_what_was_labelled_in_the_middle_of_a_large_log():
    filler = "step 1 loss 0.5 and so on, and so forth\n" * 150_000
    log = Log.of("job", filler + LABELLED + filler * 4 + BARE)
    assert tail(log, 1, Redactor()) == [f"ERROR: cannot continue with {MARK}"]


@pytest.mark.parametrize("offset", range(-60, 20, 7))
def test_a_label_and_its_value_may_lie_in_two_blocks(offset):
    text = "\n" * (4096 + BLOCK + offset) + f"- name: DB_PASSWORD\n  value: {KEY}\n" + steps(9000)
    assert Redactor().for_job(failed(text))(KEY) == MARK


def test_a_log_is_read_once_for_its_diagnosis_and_its_secrets():
    opened = []
    log = Log("job", lambda: opened.append(1) or io.BytesIO((LABELLED + BARE).encode()))
    base().diagnose(Evidence((log,)))
    assert Redactor().for_job(Evidence((log,)))(KEY) == MARK
    assert len(opened) == 1


def test_one_jobs_secrets_say_nothing_about_another_job():
    redact = Redactor()
    assert redact(KEY) == KEY
    assert redact.knowing(LABELLED)(KEY) == MARK
    base().diagnose(failed(LABELLED))
    assert redact(KEY) == base().redact(KEY) == KEY


@pytest.mark.parametrize("value", ["admin", "1234", "changeme", "Welcome", "12345678", "float16"])
def test_a_short_or_common_password_is_hidden_only_at_its_label(value):
    rest = f"\nask {value} about /home/{value}"
    assert Redactor()(f"DB_PASSWORD={value}{rest}") == f"DB_PASSWORD={MARK}{rest}"


def test_a_short_password_is_hidden_as_a_word_but_not_inside_one():
    redact = Redactor().knowing("DB_PASSWORD=hunter2")
    assert redact("tried hunter2, not hunter22") == f"tried {MARK}, not hunter22"


def test_a_copy_that_was_cut_short_or_wrapped_is_hidden_too():
    redact = Redactor().knowing(LABELLED)
    assert redact(f"x {KEY[:22]}\n{KEY[22:]} y") == f"x {MARK}\n{MARK} y"


@pytest.mark.parametrize("as_record", [str, lambda line: json.dumps({"log": f"{line}\n"})])
def test_evidence_shows_no_line_of_a_private_key(as_record):
    lines = [*key_lines(0)[:-1], "q7Zk0w=="]
    text = "\n".join(map(as_record, [edge("BEGIN"), *lines, edge("END")]))
    shown = repr(base().diagnose(failed(text)))
    assert "END RSA" in shown
    assert not [line for line in lines if line in shown]


def test_a_log_that_is_all_secrets_still_teaches_its_first_and_its_last():
    dice = random.Random(2)
    keys = [dice.randbytes(20).hex() for _ in range(50_000)]
    redact = Redactor().for_job(failed("".join(f"token={key}\n" for key in keys)))
    assert redact(keys[0]) == redact(keys[-1]) == MARK


def test_a_log_that_talks_of_tokens_on_every_line_still_teaches_its_secret():
    chatter = "".join(f"step {n} per token loss 0.{n} cache key hit\n" for n in range(100_000))
    assert Redactor().for_job(failed(chatter + LABELLED + chatter))(KEY) == MARK


@pytest.mark.parametrize("indent", [None, 2])
def test_a_value_is_hidden_that_only_another_field_of_an_export_labels(indent):
    records = [
        {"time": "2026-01-01T00:00:00Z", "message": "starting", "env": {"WANDB_API_KEY": KEY}},
        {"time": "2026-01-01T00:00:01Z", "message": f"ERROR: cannot continue with {KEY}"},
    ]
    shown = repr(base().diagnose(failed(json.dumps(records, indent=indent))))
    assert f"cannot continue with {MARK}" in shown and KEY not in shown

import gc
import gzip
import json
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.logs import reading, scanning
from knowledge.logs.tail import tail
from knowledge.model import Evidence, Fact, Log, State
from knowledge.rulebook.examples import faults
from tests.fuzz.fuzzing import scaled
from tests.knowledge.stories import (
    EXIT,
    OOM,
    STORIES,
    VICTIM_FIRST,
    base,
    diagnose,
    steps,
    traceback,
)

stories = st.sampled_from(sorted(STORIES)).map(STORIES.get)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=scaled(200))
TOKEN = "hf_" + "a1" * 17


def test_every_rules_examples_and_near_misses_hold():
    assert [f"{rule.id}: {fault}" for rule in base().rules for fault in faults(base(), rule)] == []


@pytest.mark.parametrize("story", STORIES)
def test_the_root_cause_is_named(story):
    cause, log = STORIES[story]
    assert diagnose(log).cause == cause


@pytest.mark.parametrize("story", STORIES)
def test_a_log_is_freed_as_soon_as_it_is_diagnosed(story):
    log = Log.of("train.log", STORIES[story][1])
    kept = weakref.ref(log.open)
    gc.disable()  # in a burst, logs would pile up until it runs
    try:
        base().diagnose(Evidence((log,)))
        del log
        assert kept() is None
    finally:
        gc.enable()


@seeded
@given(
    stories,
    st.sampled_from(["2025-03-01T12:00:00.123Z ", "[pod/a-x2k/main] ", " 3: ", "(Worker pid=7) "]),
    st.sampled_from(["{}", "\x1b[31m{}\x1b[0m", "{}\r"]),
)
def test_prefixes_and_colour_change_nothing(story, prefix, dress):
    cause, log = story
    lines = (prefix + dress.format(line) + "\n" for line in log.splitlines())
    assert diagnose("".join(lines)).cause == cause


@seeded
@given(stories, st.lists(st.integers(0, 60), max_size=4))
def test_noise_changes_nothing(story, places):
    cause, log = story
    lines = log.splitlines(keepends=True)
    for place in places:
        lines.insert(max(place, 1), "[rank9]: n1:7:7 [0] NCCL INFO Channel 00 : 0 1 2\n")
    assert diagnose("".join(lines)).cause == cause


@seeded
@given(stories, st.integers(1, 300))
def test_chunk_boundaries_change_nothing(story, size):
    log = "-" * 80 * 52 + "\n" + story[1]
    whole = diagnose(log)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "BLOCK", size)
        assert diagnose(log) == whole
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanning, "_END_LINES", size % 20 + 1)
        cut = diagnose(log)  # before the end, a line that no pattern matches may go unread
    assert (cut.cause, cut.title, cut.evidence[:1]) == (
        whole.cause,
        whole.title,
        whole.evidence[:1],
    )
    if whole.cause not in ("none", "time_limit"):  # these describe the steps, which are such lines
        assert cut.explanation == whole.explanation


def test_a_time_limit_with_a_tasks_label_still_comes_before_what_follows_it():
    _, log = STORIES["a time limit ends a healthy run"]
    assert diagnose("".join(f" 0: {line}\n" for line in log.splitlines())).cause == "time_limit"


@pytest.mark.parametrize(
    "pack",
    [
        lambda log: log.encode("utf-16"),
        lambda log: log.encode("utf-16-le"),
        lambda log: log.encode("utf-8-sig"),
        lambda log: f"café\n{log}".encode("latin-1"),
        lambda log: b"\0\x01\xff\n" + log.encode(),
        lambda log: gzip.compress(log[:99].encode()) + gzip.compress(log[99:].encode()),
        lambda log: "\n".join(json.dumps({"log": line}) for line in log.splitlines(True)),
    ],
)
def test_any_encoding_gives_the_same_cause(pack):
    answer = diagnose(pack(VICTIM_FIRST))
    assert (answer.cause, answer.rank) == ("gpu_oom", 3)


def test_the_culprit_is_named_and_its_victims_are_folded():
    answer = diagnose(VICTIM_FIRST)
    assert (answer.rank, answer.node, answer.evidence[0].line) == (3, "gpu-17", 16)
    assert "3 other ranks" in answer.other_findings[0].explanation


def test_a_crash_in_the_middle_of_a_long_log_keeps_its_line_number():
    crash = traceback("IndexError: list index out of range", "[rank3]: ")
    answer = diagnose(steps(90_000) + crash + steps(90_000) + EXIT)
    assert (answer.cause, answer.evidence[0].line) == ("user_code", 90_004)


def test_a_log_past_the_limit_is_read_at_both_ends_and_says_so(monkeypatch):
    monkeypatch.setattr(reading, "LIMIT", 100_000)
    monkeypatch.setattr(reading, "_END", 300_000)
    answer = diagnose(steps(90_000) + traceback(OOM))
    assert (answer.cause, answer.evidence[0].line) == ("gpu_oom", None)
    assert "its end were read" in answer.gaps[0]


def test_a_huge_line_is_quoted_round_the_match_without_its_secret():
    answer = diagnose(f"{'x ' * 500_000}{TOKEN} {OOM} {'y ' * 9000}")
    assert "CUDA out of memory" in answer.evidence[0].text
    assert len(answer.evidence[0].text) < 510
    assert "a1a1" not in repr(answer)


def test_an_unreadable_log_is_a_gap(tmp_path):
    logs = (Log("gone", lambda: (tmp_path / "gone").open("rb")), Log.of("here", OOM))
    answer = base().diagnose(Evidence(logs, gaps=("No events.",)))
    assert answer.cause == "gpu_oom"
    assert answer.gaps == ("No events.", "Cannot read gone: No such file or directory.")


@pytest.mark.parametrize(
    ("state", "reason", "log", "cause"),
    [
        (State.FAILED, "OOMKilled", traceback("NameError: x"), "host_oom"),
        (State.FAILED, "BackoffLimitExceeded", traceback(OOM), "gpu_oom"),
        (State.FAILED, "", steps(3), "unknown"),
        (State.SUCCEEDED, "", traceback(OOM), "gpu_oom"),
        (State.SUCCEEDED, "OOMKilled", "", "host_oom"),
        (State.RUNNING, "", traceback(OOM), "none"),
        (State.RUNNING, "CrashLoopBackOff", traceback(OOM), "gpu_oom"),
        (State.PENDING, "", "", "unknown"),
        (State.CANCELLED, "", steps(3) + EXIT, "cancelled"),
    ],
)
def test_the_platforms_word_is_weighed_against_the_log(state, reason, log, cause):
    facts = (Fact("reason", reason),)
    assert diagnose(log, state=state, facts=facts, platform="kubernetes").cause == cause


def test_threads_share_one_knowledge_base():
    causes, logs = zip(*STORIES.values(), strict=True)
    with ThreadPoolExecutor(8) as pool:
        assert tuple(answer.cause for answer in pool.map(diagnose, logs)) == causes


def test_the_tail_is_clean_and_redacted():
    log = Log.of("job", f"{steps(500)}\x1b[31m1%\r99%\x1b[0m\r\nusing {TOKEN}\n")
    assert tail(log, 2, base().redact) == ["99%", "using [redacted]"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_no_break_spaces_move_neither_the_cause_nor_the_blamed_frame(encoding):
    log = steps(9) + traceback("KeyError: 'labels'", "[rank3]: ", inside="datasets/table.py")
    assert diagnose(log.replace(" ", "\u00a0").encode(encoding)) == diagnose(log)


def test_a_password_with_a_backtick_is_hidden_in_the_explanation_too():
    address = "postgres://ana:Zq8xKw`3mPv7Lr2Tn@db/x"
    answer = diagnose(traceback(f"OddError: cannot reach {address}", source=f'go("{address}")'))
    assert "cannot reach" in answer.explanation and "3mPv7Lr2Tn" not in repr(answer)

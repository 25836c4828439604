"""Seeded fuzzing. `make test` tries a tenth of each test's examples, and `make lab` tries all.

FUZZ_TIMES=50 makes a long run, and FUZZ_SEED=7 gives other inputs.
"""

import functools
import os
import random
import signal
from contextlib import contextmanager
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

ROOT = Path(__file__).parents[2]
CAPTURES = ROOT / "tests/captures"
TIMES = float(os.environ.get("FUZZ_TIMES", 0.1))
CPU_SECONDS = 5
ODD = [
    *"\0\r\n\t\x1b\x7f\x85\xa0\u2028\u202e\ufeff\ufffd\u00b2\u0663\u0130\U0001f4a5",
    *"\\\"'`<>|&*!?%@#$:;,.=/+-_ ()[]{}",
    *("", "0", "-1", "1e999", "nan", "inf", "0x1f", "9" * 20, "9" * 400, "9" * 5000, "null", "[]"),
    *("0001-01-01T00:00:00", "9999-12-31T23:59:59", "2026-02-30", "../", "```", "\x1b[31m"),
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(ODD),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
RANDOM = st.integers(0, 2**64).map(random.Random)


class _Hang(BaseException):
    """No `except Exception` in the product can swallow it."""


def scaled(examples):
    """Returns how many of a test's examples this run tries."""
    return max(int(examples * TIMES), 1)


def fuzz(examples, **strategies):
    def decorate(test):
        @functools.wraps(test)
        def guarded(*args, **kwargs):
            with no_hang():
                test(*args, **kwargs)

        options = settings(
            max_examples=scaled(examples),
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        )
        fuzzed = options(given(**strategies)(guarded))
        return seed(os.environ["FUZZ_SEED"])(fuzzed) if "FUZZ_SEED" in os.environ else fuzzed

    return decorate


@contextmanager
def no_hang():
    """Counts the processor's time, so that a busy machine fails nothing."""

    def interrupt(*_):
        raise _Hang

    before = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        yield
    except _Hang as hang:
        raise AssertionError(f"still at work after {CPU_SECONDS} s") from hang
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def mutants(samples, words=(), longest=60_000):
    return RANDOM.map(lambda dice: mutated(dice, dice.choice(samples), samples, words)[:longest])


def mutated(dice, text, others=(), words=()):
    """A few cuts, insertions and splices. Long repeats bring out work that grows too fast."""
    for _ in range(dice.choice((1, 1, 2, 3, 6))):
        start = dice.randint(0, len(text))
        if dice.random() < 0.4:
            start = text.find(dice.choice(" \n:="), start) + 1
        end = start + dice.choice((0, 1, 1, 2, 4, 12, 80))
        part, word = text[start:end], dice.choice(dice.choice((ODD, words or ODD)))
        other = dice.choice(others or [text])
        match dice.randrange(10):
            case 0:
                part = other[dice.randint(0, len(other)) :][:200]
            case 1:
                part = dice.choice((part, word))
                part *= dice.choice((3, 300, 50_000)) // max(len(part), 1) + 1
            case 2:
                part, end = "", dice.choice((end, end, len(text)))
            case 3:
                part, end = word, text.find("\n", start) % (len(text) + 1)
            case _:
                part = word
        text = text[:start] + part + text[end:]
    return text


def reshaped(dice, value, replacement):
    """A copy of JSON data with one part removed, mutated or replaced."""
    if isinstance(value, str) and dice.random() < 0.6:
        return mutated(dice, value)
    if not (value and isinstance(value, dict | list)) or dice.random() < 0.08:
        return replacement
    copy = value.copy()
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if dice.random() < 0.1:
        del copy[key]
    else:
        copy[key] = reshaped(dice, value[key], replacement)
    return copy

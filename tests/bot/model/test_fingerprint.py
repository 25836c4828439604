"""A fingerprint depends on the failure, and not on the rule or release that explained it."""

from dataclasses import replace

import pytest

from bot.model.fingerprint import signature
from knowledge.base import KnowledgeBase
from knowledge.model import Cause, Diagnosis, Evidence, Log, Quote, State

SHAPES = "RuntimeError: mat1 and mat2 shapes cannot be multiplied ({}x512 and 768x10)"
WEIGHTS = "RuntimeError: Error(s) in loading state_dict for Net:\n\t{}"
NO_SPACE = "OSError: [Errno 28] No space left on device"
# Each row holds an error, and the cause, rule and explanation that release 0.1.0 stored for it.
STORED = [
    (
        "KeyError: 'wingspan'",
        *(Cause.USER_CODE, None),
        "The job stopped on `KeyError: 'wingspan'`, raised from `fit.py`, line 31.",
    ),
    (
        "ValueError: all input arrays must have the same shape",
        *(Cause.UNKNOWN, None),
        "The job stopped on `ValueError: all input arrays must have the same shape`, raised from "
        "`fit.py`, line 31. The log does not make clear what led to it.",
    ),
    (
        "ModuleNotFoundError: No module named 'flash_attn'",
        *(Cause.MISSING_DEPENDENCY, "python-module-missing"),
        "The Python that ran the job cannot find flash_attn.",
    ),
    (
        "TypeError: TrainingArguments.__init__() got an unexpected keyword argument "
        "'evaluation_strategy'",
        *(Cause.VERSION_MISMATCH, "library-argument-changed"),
        "The call passes `evaluation_strategy`, and does not fit the installed version of the "
        "library. Such arguments get renamed or removed between releases.",
    ),
]


def raised(error, place="ana/birds/fit.py", line=31, function="fit"):
    return (
        "Traceback (most recent call last):\n"
        f'  File "/home/{place}", line {line}, in {function}\n'
        "    result = run(batch)\n"
        '  File "/opt/env/lib/python3.11/site-packages/flock/core.py", line 9, in run\n'
        "    return step(batch)\n"
        f"{error}\n"
    )


@pytest.fixture(scope="module")
def diagnose():
    base = KnowledgeBase.load()
    return lambda log: base.diagnose(Evidence((Log.of("out", log),), state=State.FAILED))


@pytest.mark.parametrize(("error", "cause", "rule", "explanation"), STORED)
def test_what_the_first_release_stored_matches_today(diagnose, error, cause, rule, explanation):
    lines = raised(error).splitlines()
    quotes = tuple(Quote("out", number, lines[number - 1]) for number in (6, 2, 3))
    stored = Diagnosis(cause, "Failed", explanation, rule=rule, evidence=quotes)
    assert signature(stored) == signature(diagnose(raised(error)))


@pytest.mark.parametrize("error", [SHAPES.format(8), NO_SPACE, "flock.RoostError: too cold"])
def test_neither_the_wording_nor_the_rule_counts(diagnose, error):
    found = diagnose(raised(error))
    reworded = replace(found, rule="another-rule", title="Other", explanation="At step 7, rank 3.")
    assert signature(reworded) == signature(found)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (raised(SHAPES.format(8)), raised(SHAPES.format(64), "ben/copy/fit.py", line=40)),
        (raised("flock.RoostError: too cold"), raised("flock.RoostError: too cold", "ben/a.py")),
        (raised(f"{NO_SPACE}: '/data/a.pt'"), "cp: '/data/b.pt': No space left on device"),
        (
            "curl: (6) Could not resolve host: nest.example.org",
            "wget: unable to resolve host address 'nest.example.org'",
        ),
    ],
)
def test_jobs_that_fail_alike_share_a_fingerprint(diagnose, one, other):
    assert signature(diagnose(one)) == signature(diagnose(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (raised("KeyError: 'wingspan'"), raised("KeyError: 'beak'")),
        (raised(SHAPES.format(8)), raised(SHAPES.format(8), function="score")),
        (
            raised(WEIGHTS.format('Missing key(s) in state_dict: "head.weight"')),
            raised(WEIGHTS.format("size mismatch for head.weight: copying a param with shape")),
        ),
        (
            "curl: (6) Could not resolve host: nest.example.org",
            "curl: (7) Failed to connect to nest.example.org port 80: Connection refused",
        ),
        (NO_SPACE, "Message: Pod was rejected: The node had condition: [DiskPressure]."),
        tuple(f"Error response from daemon: No such image: {name}:v1" for name in ("owl", "jay")),
    ],
)
def test_jobs_that_fail_differently_do_not(diagnose, one, other):
    assert signature(diagnose(one)) != signature(diagnose(other))

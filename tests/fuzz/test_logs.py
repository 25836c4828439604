import gzip
import io
import json
from contextlib import suppress

import pytest
from hypothesis import strategies as st

from handlers.cli.diagnosis import as_json
from knowledge.base import KnowledgeBase
from knowledge.logs.excerpts import excerpt_of
from knowledge.logs.reading import NotALog
from knowledge.logs.sending import to_send
from knowledge.logs.tail import tail
from knowledge.model import PLATFORM_KINDS, Evidence, Fact, Log, State
from knowledge.rulebook.loading import load_rulebook
from tests.fuzz.fuzzing import CAPTURES, RANDOM, fuzz, mutants, mutated
from tests.knowledge import stories
from tests.knowledge.logs.exports import writers

EXAMPLES = [example for rule in load_rulebook().rules for example in rule.examples]
REAL = [
    path.read_text() for name in ("*/*.log", "*/*/*.out") for path in sorted(CAPTURES.glob(name))
]
TRACEBACKS = [
    stories.VICTIM_FIRST,
    stories.CHILD_FAILED,
    stories.CHILD_FAILED + stories.HANDLING,
    stories.NAN,
]
LINES = [example for example in EXAMPLES if isinstance(example, str)]
WITH_FACTS = [each for each in EXAMPLES if isinstance(each, dict) and each.get("facts")]
EXPORTS = [write(writers.timed(stories.VICTIM_FIRST)) for write in writers.WRITERS.values()]
WORDS = [
    *("Traceback (most recent call last):\n", '  File "a.py", line 1, in f\n', stories.HANDLING),
    *("[rank3]: ", "3: ", "(Worker pid=1) ", "  | ", '{"log":"', '{"message":', "\\ud800", "\\n"),
    *("Error: ", "token=", "-----BEGIN PRIVATE KEY-----\n", "2026-01-12 09:25:00,347 ", "50%|#"),
]
TEXTS = st.one_of(mutants(each, WORDS, 200_000) for each in (REAL, TRACEBACKS, LINES, EXPORTS))
PACKINGS = [
    *[str.encode] * 6,
    lambda text: text.encode("utf-16")[:-1],
    lambda text: text.encode("cp1252", "replace"),
    lambda text: gzip.compress(text.encode(), mtime=0)[:-9],
]


@pytest.fixture(scope="module")
def base():
    return KnowledgeBase.load()


def is_explained(base, evidence):
    diagnosis = base.diagnose(evidence)
    assert diagnosis.title and json.dumps(as_json(diagnosis, "log"), ensure_ascii=False).encode()
    assert len(excerpt_of(evidence, base.redact).encode()) <= 4000


@fuzz(400, text=TEXTS, dice=RANDOM)
def test_a_damaged_log(base, text, dice):
    content = dice.choice(PACKINGS)(text)
    log, platform = Log.of("run.out", content), dice.choice((None, *PLATFORM_KINDS))
    is_explained(base, Evidence((log,), platform=platform, state=dice.choice((None, *State))))
    with suppress(NotALog):
        assert len(tail(log, 20, base.redact)) <= 20
        assert json.dumps(to_send(io.BytesIO(content))[0], ensure_ascii=False).encode()


@fuzz(150, dice=RANDOM)
def test_damaged_facts(base, dice):
    example = dice.choice(WITH_FACTS)
    facts = tuple(
        Fact(name, mutated(dice, str(value)) if dice.random() < 0.5 else str(value), "sacct")
        for name, value in example["facts"].items()
    )
    log = Log.of("run.out", example.get("log", ""))
    is_explained(base, Evidence((log,), facts, example.get("platform"), dice.choice(list(State))))

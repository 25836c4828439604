import json

from handlers.cli.diagnosis import as_json
from knowledge.model import Evidence, Log
from tests.fuzz.fuzzing import CAPTURES, JSON, RANDOM, fuzz, mutants, reshaped
from tests.knowledge.dumps import simulation
from tests.knowledge.stories import base

DUMPS = simulation.Job(2, 2, 1, steps=2, stops={1: 12}).dumps()
REAL = [path.read_bytes() for path in sorted(CAPTURES.glob("dumps/timed-out/*"))]
STACKS = [path.read_text() for path in sorted(CAPTURES.glob("dumps/**/*spy*.*"))]
WORDS = [
    "Process 7: a\n",
    'Thread 7 (idle): "MainThread"\n',
    "[\n",
    "]\n",
    "rank 3",
    "f (a.py:1)\n",
]


def is_explained(*logs):
    diagnosis = base().diagnose(Evidence(logs))
    assert diagnosis.title and json.dumps(as_json(diagnosis, "dumps"), ensure_ascii=False).encode()


@fuzz(500, dice=RANDOM, value=JSON)
def test_a_dump_with_an_odd_part(dice, value):
    dumps, at = [*DUMPS], dice.randrange(len(DUMPS))
    dumps[at] = reshaped(dice, dumps[at], value)
    is_explained(*simulation.files(dumps, dice.choice([simulation.as_pickle, simulation.as_json])))


@fuzz(500, dice=RANDOM)
def test_a_pickle_with_damaged_bytes(dice):
    files = [bytearray(data) for data in REAL]
    for _ in range(dice.choice((1, 1, 3, 20))):
        data = dice.choice(files)
        at = dice.randrange(len(data))
        data[at : at + dice.choice((0, 1, 1, 9))] = dice.randbytes(dice.choice((0, 1, 1, 4)))
    is_explained(*(Log.of(f"rank_{rank}", bytes(data)) for rank, data in enumerate(files)))


@fuzz(200, text=mutants(STACKS, WORDS))
def test_damaged_stacks(text):
    is_explained(Log.of("stacks.txt", text))

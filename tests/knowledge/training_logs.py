"""Lines as a trainer prints them, for tests of its progress."""

from datetime import datetime, timedelta

from knowledge.logs.lines import read_lines
from knowledge.logs.progress import read_progress
from knowledge.logs.scanning import Passage
from tests.knowledge.stories import OOM, base, traceback

START = datetime(2025, 3, 1, 10)  # noqa: DTZ001
CRASH = traceback(OOM)


def read(*texts):
    logs = [read_lines([Passage(0, 1, text.encode())]) for text in texts]
    return read_progress(logs, base().rulebook.progress)


def stamp(seconds):
    return f"{START + timedelta(seconds=seconds):%Y-%m-%d %H:%M:%S}"


def steps(numbers, seconds=lambda step: 3 * step, loss="1.92", prefix=""):
    return "".join(f"{prefix}{stamp(seconds(n))} step {n}/70000 loss {loss}\n" for n in numbers)


def saved(step):
    return f"Saved checkpoint runs/7/checkpoint-{step}\n"


def limit(seconds):
    when = stamp(seconds).replace(" ", "T")
    return f"slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT {when} DUE TO TIME LIMIT ***\n"


def bar(done, total, seconds, label=""):
    clock = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"\r{label}{100 * done // total:3}%|██  | {done}/{total} [{clock}<10:00,  2.00s/it]"


def advice(answer):
    return " ".join((answer.title, answer.explanation, *answer.fix))


RUN = steps(range(17000, 18001, 100)) + saved(18000) + steps([18100, 18200])


def epochs(last, total=5):
    return "".join(f"Epoch {n}/{total} loss 0.4\n" for n in range(1, last + 1))

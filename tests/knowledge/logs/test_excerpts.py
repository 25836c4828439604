import json

from knowledge.logs.excerpts import SIZE, excerpt_of
from knowledge.model import Evidence, Log
from knowledge.redaction import Redactor
from tests.driver import HF_TOKEN


def excerpt(*texts):
    logs = tuple(Log.of(f"log-{n}", text) for n, text in enumerate(texts))
    return excerpt_of(Evidence(logs), Redactor())


def distinct_lines(word, number):
    return "".join(f"{word} {'é' * n} {'x' * 40}\n" for n in range(number))


def test_progress_frames_and_repeats_are_left_out():
    log = (
        "step 1/900 loss 0.52\nwaiting for shard 1\nwaiting for shard 2\n"
        'Traceback (most recent call last):\n  File "train.py", line 3, in <module>\n'
        "    open_the_vault()\nVaultError: sealed\n"
    )
    lines = excerpt(log).splitlines()
    assert (lines[0], lines[-1]) == ("waiting for shard 2", "VaultError: sealed")
    assert not [line for line in lines if "open_the_vault" in line]


def test_each_log_gets_room_and_the_first_ones_last_line_ends_it():
    text = excerpt(distinct_lines("main", 200) + "the end\n", distinct_lines("side", 200))
    assert len(text.encode()) <= SIZE
    assert text.startswith("side")
    assert text.endswith("\nthe end")


def test_no_cut_or_escape_lets_a_secret_through():
    escaped = json.dumps({"log": f"using {HF_TOKEN}"}).replace("hf_", "\\u0068f_")
    text = excerpt(f"{'word ' * 57}{HF_TOKEN}\n{escaped}\n")
    assert text.count("[redacted]") == 2
    assert "aB3x" not in text


def test_a_log_that_cannot_be_read_is_passed_over():
    assert excerpt(b"\x7fELF\0\0", "", "still here\n") == "still here"

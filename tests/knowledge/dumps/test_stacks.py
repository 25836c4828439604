"""The captures are from py-spy 0.4, of torchrun, four ranks and their data loaders' workers."""

import re
from itertools import chain, zip_longest

import pytest

from knowledge.logs.folders import evidence_in
from knowledge.model import Cause, Culprit, Evidence, Log, State
from tests.fuzz.fuzzing import CAPTURES
from tests.knowledge.stories import OOM, base, diagnose, steps, traceback

REAL = CAPTURES / "dumps"
PASTED = (REAL / "py-spy.txt").read_text()
WAITING = "all_reduce (torch/distributed/distributed_c10d.py:3252)"
READING = "read_shard (train.py:16)"


def stack(pid, call, command="python train.py", program="train.py"):
    return (
        f"Process {pid}: {command}\nPython v3.11.7 (/usr/bin/python3.11)\n\n"
        f'Thread {pid} (idle): "MainThread"\n    {call}\n    <module> ({program}:40)\n'
    )


def four():
    return [stack(700 + rank, READING if rank == 2 else WAITING) for rank in range(4)]


@pytest.mark.parametrize(
    "text",
    [
        PASTED,
        f"It hangs, any idea?\n```{PASTED}```",
        PASTED.replace("    ", "\xa0" * 4),
        re.sub(r"== rank (\d)", r"== RANK=\1", PASTED).replace("rank  on", " on"),
    ],
    ids=["plain", "in a message", "with no-break spaces", "as a hang alert's command prints it"],
)
def test_headings_give_the_rank_and_node_of_the_odd_stack(text):
    answer = diagnose(text)
    assert answer.cause is Cause.COLLECTIVE
    assert answer.culprits == (Culprit(2, "gpu-17", "was in `read_shard` at `train.py`, line 16"),)


def test_file_names_give_the_ranks_of_json_stacks():
    assert base().diagnose(evidence_in(REAL / "py-spy-json", None)).rank == 2


def test_if_the_stalled_ranks_stack_is_damaged_its_partner_is_not_blamed():
    texts = {path.name: path.read_text() for path in (REAL / "py-spy-json").iterdir()}
    texts["pyspy_rank2.json"] = texts["pyspy_rank2.json"][:900]
    answer = base().diagnose(Evidence(tuple(map(Log.of, texts, texts.values()))))
    assert not answer.culprits and "cut short" in answer.gaps[0]


def test_json_stacks_can_share_a_file():
    text = "".join(path.read_text() for path in sorted((REAL / "py-spy-json").iterdir()))
    assert diagnose(text).explanation.startswith("Process 21323 is in `read_shard`")


@pytest.mark.parametrize(
    "text",
    [re.sub(r"==.*\n", "", PASTED), (REAL / "py-spy-subprocesses-locals.txt").read_text()],
    ids=["no headings", "with local variables"],
)
def test_with_no_rank_the_process_is_named(text):
    answer = diagnose(text)
    assert (answer.cause, answer.culprits) == (Cause.COLLECTIVE, ())
    assert answer.explanation.startswith("Process 21323 is in `read_shard` at `train.py`, line 16,")


def test_sruns_labels_give_the_ranks_even_if_their_lines_are_interleaved():
    each = [[f"{n}: {line}\n" for line in text.split("\n")] for n, text in enumerate(four())]
    assert diagnose("".join(chain(*zip_longest(*each, fillvalue="")))).rank == 2


def test_a_label_that_several_processes_share_is_not_a_rank():
    text = "".join(re.sub(r"(?m)^(?=.)", f"{n // 2}: ", each) for n, each in enumerate(four()))
    answer = diagnose(text)
    assert answer.rank is None and answer.explanation.startswith("Process 702 ")


def test_a_local_rank_counts_only_if_no_two_processes_share_it():
    def on_nodes_of(size):
        stacks = enumerate(four())
        return "".join(
            s.replace("train.py\n", f"a.py --local_rank={n % size}\n") for n, s in stacks
        )

    assert diagnose(on_nodes_of(4)).rank == 2
    assert diagnose(on_nodes_of(2)).rank is None


def test_another_program_is_not_the_odd_one_out():
    tracker = stack(900, "poll (selectors.py:415)", "python -m wandb service", "wandb/__main__.py")
    answer = diagnose("".join(stack(700 + rank, WAITING) for rank in range(4)) + tracker)
    assert answer.explanation.startswith("All 4 ranks are in `all_reduce`")
    assert not answer.culprits


def test_of_two_ranks_the_one_that_does_not_wait_is_the_suspect():
    logs = Log.of("rank0.txt", stack(7, WAITING)), Log.of("rank1.txt", stack(8, READING))
    assert base().diagnose(Evidence(logs)).rank == 1


def test_ranks_that_are_all_at_different_work_name_nobody():
    answer = diagnose("".join(stack(700 + n, f"forward (model.py:{n + 1})") for n in range(4)))
    assert (answer.cause, answer.title) == (Cause.UNKNOWN, "No rank stands out")


def test_one_stack_asks_for_the_others():
    assert diagnose(stack(700, WAITING)).title == "Too few ranks to compare"


def test_py_spys_own_error_is_not_taken_for_the_jobs():
    assert diagnose(PASTED + "Error: Permission denied (os error 13)\n").rank == 2


def test_stacks_explain_a_running_job():
    logs = Log.of("job.log", steps(9)), Log.of("message", PASTED)
    answer = base().diagnose(Evidence(logs, state=State.RUNNING))
    assert (answer.rank, answer.progress.step) == (2, 9)


def test_a_log_that_also_holds_stacks_keeps_its_own_cause():
    assert diagnose(steps(60) + "".join(four()) + traceback(OOM)).cause is Cause.GPU_OOM

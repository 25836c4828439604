import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from handlers.cli.diagnosis import as_json
from knowledge.base import KnowledgeBase, RuleError
from knowledge.model import Diagnosis, Evidence, Log, Progress, State
from knowledge.rulebook.examples import format_faults
from tests.knowledge.stories import base, diagnose, traceback
from tests.knowledge.training_logs import (
    CRASH,
    RUN,
    advice,
    bar,
    epochs,
    limit,
    read,
    saved,
    steps,
)


def test_every_built_in_format_reads_its_examples():
    formats = base().rulebook.progress
    assert [fault for each in formats for fault in format_faults(formats, each)] == []


def test_a_failed_job_is_told_what_it_lost():
    answer = diagnose(RUN + CRASH)
    assert answer.progress == Progress(18200, 70000, 1.92, 3.0, "runs/7/checkpoint-18000")
    assert answer.how_far == (
        "It reached step 18,200 of 70,000. The last checkpoint is `runs/7/checkpoint-18000`, "
        "so 200 steps (10 min) are lost."
    )


@pytest.mark.parametrize("state", [None, State.RUNNING, State.SUCCEEDED])
def test_a_healthy_job_has_lost_nothing(state):
    assert diagnose(RUN, state=state).how_far.endswith("is `runs/7/checkpoint-18000`.")


def test_a_log_with_no_training_has_no_progress():
    answer = diagnose(bar(2, 4, 9, "Loading checkpoint shards: ") + "\n" + CRASH)
    assert (answer.progress, answer.how_far) == (None, "")


def test_a_step_within_an_epoch_is_not_called_the_global_step():
    training = read("Epoch [3/10] Step [120/500] Loss: 0.4\n")
    assert training.values["reached"] == "step 120 of 500 in epoch 3 of 10"
    assert "step" not in training.values
    assert training.progress == Progress(120, 500, 0.4, epoch=3, epochs=10)


def test_a_loss_from_a_buffer_does_not_make_an_evaluation_the_training():
    training = "".join(bar(n, 900, 2 * n) for n in range(500))
    evaluation = "".join(bar(n, 40, n) for n in range(30))
    values = read(training + evaluation + "\n{'loss': 0.9, 'epoch': 0.5}\n").values
    assert (values["step"], values["total_steps"]) == ("499", "900")


def test_ranks_that_draw_one_bar_each_give_the_furthest_step():
    draws = (bar(n, 900, 2 * n, "Training: ") for n in (10, 10, 11, 10, 12, 11))
    assert read("".join(draws)).values["step"] == "12"


def test_a_finished_bar_no_longer_says_what_the_job_is_doing():
    values = read(bar(4, 4, 9, "Loading checkpoint shards: ")).values
    assert values == {"finished_activity": "loading"}


def test_a_checkpoint_that_was_resumed_from_counts_until_a_newer_one():
    resumed = "Resuming from runs/6/checkpoint-100\n" + steps([110, 200])
    assert read(resumed).values["last_checkpoint"] == "runs/6/checkpoint-100"
    assert read(resumed + saved(200)).values["last_checkpoint"] == "runs/7/checkpoint-200"


def test_a_number_in_a_checkpoints_name_may_count_epochs():
    assert "steps_lost" not in read(steps([9000]) + saved(3) + steps([9100])).values


def test_a_secret_in_a_checkpoints_name_is_hidden():
    secret = "hf_" + "Ab3dEf6h" * 4 + "Zz"
    answer = diagnose(
        RUN + f"Saved checkpoint https://ana:{secret}@hub.example/m/last.pt\n" + CRASH
    )
    assert answer.progress.checkpoint
    assert secret not in repr(answer)


def test_a_nan_names_its_first_step_and_the_last_good_checkpoint():
    answer = diagnose(RUN + steps([18300, 19000], loss="nan") + saved(19000))
    assert "by step 18,300" in answer.explanation
    assert "checkpoint-18000" in answer.fix[0]
    assert "checkpoint-19000" not in advice(answer) + answer.how_far
    assert json.loads(json.dumps(as_json(answer, "-"), allow_nan=False))["progress"]["loss"] is None


@pytest.mark.parametrize("prefix", ["", "[rank{}] "])
def test_the_last_finite_loss_is_from_before_the_first_nan_on_any_rank(prefix):
    losses = {24: ("3.1", "3.1"), 25: ("2.9", "nan"), 26: ("nan", "nan"), 27: ("nan", "nan")}
    log = "".join(
        f"{prefix.format(rank)}step {step}/60 loss {loss}\n"
        for step, of_ranks in losses.items()
        for rank, loss in enumerate(of_ranks)
    )
    assert "by step 25. It was still 3.1 at step 24." in diagnose(log).explanation


def test_a_checkpoint_that_was_overwritten_after_the_nan_is_not_good():
    save = "Saved checkpoint runs/7/last.pt\n"
    log = steps([10]) + save + steps([20]) + steps([30], loss="nan")
    assert read(log).values["last_good_checkpoint"] == "runs/7/last.pt"
    assert "last_good_checkpoint" not in read(log + save).values


def test_a_later_error_from_nan_leads_with_the_step_that_diverged():
    error = "RuntimeError: probability tensor contains either `inf`, `nan` or element < 0"
    answer = diagnose(RUN + steps([18300, 18400], loss="nan") + traceback(error))
    assert answer.explanation.startswith("The loss was NaN from step 18,300 on")
    assert "pad" not in advice(answer)


@pytest.mark.parametrize(
    ("log", "words"),
    [
        (epochs(2), "still training"),
        (RUN, "still training"),
        (epochs(5), "Training finished"),
        (steps([69900, 70000]), "Training finished"),
        (epochs(2) + "Early stopping triggered\n", "Training finished"),
        (epochs(2) + "Successfully completed.\n", "The job finished"),
        ("State: COMPLETED (exit code 0)\n", "The job finished"),
        (epochs(4) + "Epoch 5/5\n", "If it stopped early"),
        (epochs(4) + "Epoch 5/5 loss 0.4\n" * 3, "If it stopped early"),
        (steps([69800, 69900]), "If it stopped early"),
        ("Best params: {'lr': 0.1}\n" + epochs(2), "still training"),
    ],
)
def test_a_log_with_no_failure_says_how_it_ends(log, words):
    explanation = diagnose(log).explanation
    assert words in explanation
    assert ("If it stopped early" in explanation) is (words == "If it stopped early")


@pytest.mark.parametrize(
    ("latest", "words"), [("", "printed no step"), (epochs(1), "reached epoch 1 of 5")]
)
def test_a_sweep_reports_only_its_latest_run(latest, words):
    log = "=== width=64 ===\n" + epochs(5) + saved(5) + "=== width=128 ===\n" + latest
    assert diagnose(log + CRASH).how_far == f"It trains several times, and its latest run {words}."


def test_epochs_that_start_again_give_the_latest_count():
    assert read(epochs(5) + epochs(2)).values["epoch"] == "2"


def test_the_last_drawing_of_an_earlier_epochs_bar_is_not_the_furthest():
    log = "".join(
        f"{bar(done, 100, 50, 'Train: ')}\nEpoch {n}/9 loss 0.4\n"
        for n, done in enumerate((97, 99, 96), 1)
    )
    assert read(log).values["reached"] == "step 96 of 100 in epoch 3 of 9"


def test_the_last_checkpoint_is_found_far_from_the_end_of_a_large_log():
    early = "".join(steps(range(n - 99, n + 1)) + saved(n) for n in range(100, 20001, 100))
    answer = diagnose(early + steps(range(20001, 69000)) + CRASH)
    assert answer.progress.checkpoint == "runs/7/checkpoint-20000"


def test_the_last_good_checkpoint_is_found_in_a_large_log():
    def part(numbers, loss):
        return "".join(steps(range(n - 499, n + 1), loss=loss) + saved(n) for n in numbers)

    log = part(range(500, 20001, 500), "1.9") + steps(range(20001, 20400))
    answer = diagnose(log + part(range(21000, 69000, 500), "nan"))
    assert "`runs/7/checkpoint-20000`" in answer.fix[0]


def test_json_has_the_sentences_in_its_explanation():
    fields = as_json(diagnose(RUN + CRASH), "job.log")
    assert fields["explanation"].endswith("are lost.")
    assert "how_far" not in fields


def test_a_diagnosis_that_was_stored_without_progress_still_loads():
    stored = {"cause": "gpu_oom", "title": "Out of memory", "explanation": "It was."}
    assert TypeAdapter(Diagnosis).validate_python(stored).progress is None


def write_format(folder, pattern):
    entry = {"id": "ours", "shows": "training", "pattern": pattern}
    entry["examples"] = [{"log": "tick 5 of 9", "reads": {"step": 5}}]
    (folder / "ours.yaml").write_text(json.dumps({"version": 1, "progress": [entry]}))


def test_a_team_can_add_a_format(tmp_path):
    write_format(tmp_path, r"tick (?P<step>\S+) of (?P<total>\d+)")
    ours = KnowledgeBase.load([tmp_path])
    answer = ours.diagnose(Evidence((Log.of("job.log", "tick ten of 9\ntick 7 of 9\n"),)))
    assert answer.how_far == "It reached step 7 of 9."


def test_a_format_with_an_unknown_group_is_refused(tmp_path):
    write_format(tmp_path, r"tick (?P<tick>\d+)")
    with pytest.raises(RuleError, match=r"ours\.yaml:1: .*`tick` is not one of step"):
        KnowledgeBase.load([tmp_path])


@st.composite
def ranks(draw):
    """Returns each rank's lines. They stop at different steps, and some may diverge."""
    logs = []
    for rank in range(draw(st.integers(2, 4))):
        last, nan_from = draw(st.integers(8, 12)), draw(st.integers(3, 30))
        prefix, lines = f"[rank {rank}] ", []
        for n in range(1, last + 1):
            lines.append(steps([10 * n], loss="nan" if n >= nan_from else 2 + rank, prefix=prefix))
            lines += [prefix + saved(10 * n)] if rank == 0 and n % 4 == 0 else []
        logs.append(lines)
    return logs


@seed(7)
@settings(max_examples=40, deadline=None, database=None)
@given(ranks(), st.randoms(use_true_random=False))
def test_the_order_of_the_files_changes_nothing(logs, random):
    files = [*map("".join, logs), limit(400)]
    first, second = read(*files), read(*random.sample(files, len(files)))
    assert (first.values, first.progress) == (second.values, second.progress)


@seed(7)
@settings(max_examples=40, deadline=None, database=None)
@given(ranks(), st.randoms(use_true_random=False))
def test_the_interleaving_of_ranks_changes_nothing(logs, random):
    turns = [rank for rank, lines in enumerate(logs) for _ in lines]
    random.shuffle(turns)
    waiting = [iter(lines) for lines in logs]
    mixed = read("".join(next(waiting[rank]) for rank in turns) + limit(400))
    apart = read(*map("".join, logs), limit(400))
    assert (mixed.values, mixed.progress) == (apart.values, apart.progress)


@seed(7)
@settings(max_examples=60, deadline=None, database=None)
@given(st.data())
def test_any_mixture_of_progress_lines_can_be_read(data):
    formats = base().rulebook.progress
    lines = [line for each in formats for e in each["examples"] for line in e["log"].splitlines()]
    text = "\n".join(data.draw(st.lists(st.sampled_from(lines), max_size=25)))
    digit, number = data.draw(st.sampled_from("0125")), data.draw(st.sampled_from(["0", "9" * 30]))
    answer = diagnose(f"{text}\n{text.replace(digit, number)}\n{limit(60)}")
    json.dumps(as_json(answer, "-"), allow_nan=False)
    assert "None" not in answer.how_far + answer.explanation


def test_a_long_line_of_redraws_is_read_to_its_end():
    redraws = "".join(f" 50%|█████     | {n}/900 [00:30<00:30,  2.00it/s]" for n in range(400, 451))
    assert read(redraws + "\n{'loss': 0.5, 'epoch': 0.5}\n").position.step == 450

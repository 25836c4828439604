import pytest

from tests.knowledge.stories import diagnose
from tests.knowledge.training_logs import CRASH, bar, limit, read, stamp


def printed(template, numbers=(10, 20, 30)):
    return "".join(template.format(n) + "\n" for n in numbers)


@pytest.mark.parametrize(
    "template",
    [
        "Step: {} | Loss (mean): 7.25 | MFU (%): 30.5",
        "worker 3: running step {}/90",
        "[fit] itr={} elbo=-3.2",
        "finished update #{}.",
        "Processing batch {} of 90",
    ],
)
def test_a_rising_count_gives_the_step(template):
    assert read(printed(template)).progress.step == 30


@pytest.mark.parametrize(
    "log",
    [
        printed("warmup_steps: {}"),
        printed("  steps: {}"),
        printed("batch size {}"),
        printed("UserWarning: step {} was slow"),
        printed("Testing on step {}"),
        printed("Step {}/40 : RUN make"),
        printed("using batch {}", (8, 8, 8)),
        printed("using batch {}", (8, 30, 4, 16, 2)),
        "Step 1/3: fetch\nStep 2/3: unpack\nStep 3/3: build\n",
    ],
)
def test_other_numbers_give_no_step(log):
    assert read(log).progress is None


def test_the_end_of_unknown_work_is_not_the_end_of_training():
    assert not read(printed("Processing batch {}/30")).has_finished


def test_a_bar_with_no_training_is_reported_as_a_bar():
    answer = diagnose(bar(808, 819, 900) + "\n" + CRASH)
    assert (answer.progress.step, answer.progress.total) == (808, 819)
    assert answer.how_far == "Its last progress bar stood at 808 of 819."


@pytest.mark.parametrize("label", ["Downloading: ", "Map: ", "Evaluating: ", "Loading shards: "])
def test_a_bar_for_known_other_work_gives_no_step(label):
    assert read(bar(8, 90, 900, label)).progress is None


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("".join(f"{stamp(n)} at step {n}\n" for n in (80, 90, 99)), "progress up to the end"),
        (printed("at step {}"), "cannot show when it last did"),
        ("running step 1/90\n", "past its first step"),
        ("Waiting for the index lock...\n", "waiting `for the index lock`"),
    ],
)
def test_a_time_limit_says_what_the_job_was_doing(log, words):
    assert words in diagnose(log + limit(100)).explanation

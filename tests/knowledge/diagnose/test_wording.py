"""What an answer quotes and lists beside its cause."""

import pytest

from knowledge.model import State
from tests.knowledge.stories import CHILD_FAILED, NO_MODULE, diagnose, steps, traceback

NO_CONDA = "job.sh: line 3: /opt/conda/etc/profile.d/conda.sh: No such file or directory\n"
NO_FOLDER = "job.sh: line 5: cd: /home/ana/vision: No such file or directory\n"
NO_SCRIPT = "python: can't open file '/home/ana/fit.py': [Errno 2] No such file or directory\n"


def also_seen(answer):
    return " ".join(f"{each.title}. {each.explanation}" for each in answer.other_findings)


def quoted(answer):
    return [quote.text for quote in answer.evidence]


@pytest.mark.parametrize(
    ("log", "words"),
    [(NO_CONDA + traceback(NO_MODULE), "conda"), (NO_FOLDER + NO_SCRIPT, "/home/ana/vision")],
)
def test_a_slip_in_the_set_up_is_listed_when_the_job_then_lacks_something(log, words):
    assert words in also_seen(diagnose(log))


def test_a_slip_in_the_set_up_is_not_listed_beside_a_bug():
    assert also_seen(diagnose(NO_CONDA + traceback("ZeroDivisionError: division by zero"))) == ""


def test_an_earlier_runs_crash_is_listed_with_its_details():
    answer = diagnose(traceback(NO_MODULE) + "Job started\n" + steps(9))
    assert "This ended an earlier run" in also_seen(answer)
    assert "peft" in also_seen(answer)


def test_a_place_where_jobs_hang_is_listed_only_if_the_log_ends_there():
    started = "INFO worker.py:1724 -- Started a local Ray instance.\n"
    assert "ends where Ray started" in also_seen(diagnose(started))
    assert also_seen(diagnose(started + steps(9))) == ""


def test_a_kill_is_quoted_with_what_the_program_did_last_and_not_with_its_warnings():
    said = [f"INFO:     Loaded part {n}" for n in range(3)]
    warning = "/opt/env/a.py:9: FutureWarning: this will change"
    answer = diagnose("\n".join([*said, warning, "job.sh: line 9: 71 Killed    python a.py\n"]))
    assert said[-1] in quoted(answer)
    assert warning not in quoted(answer)


def test_a_launchers_table_is_not_quoted_as_the_jobs_last_words():
    answer = diagnose("Reading the shards\n" + CHILD_FAILED)
    assert "Reading the shards" in quoted(answer)
    assert not {"Root Cause (first observed failure):", "[0]:"} & set(quoted(answer))


def test_an_unfamiliar_line_is_called_a_failure_only_if_something_else_says_so():
    line = "ERROR: the widget is off\n"
    assert "does not show whether it ended the job" in diagnose(line).explanation
    assert "The job failed" in diagnose(line, state=State.FAILED).explanation
    assert "The job failed" in diagnose("Training failed with exit code 3\n").explanation

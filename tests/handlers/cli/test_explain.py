import json
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from handlers.cli import app
from tests.knowledge.stories import EXIT, OOM, VICTIM_FIRST, steps, traceback


def test_files_given_by_mistake_are_named_and_the_rest_are_read(tmp_path):
    (tmp_path / "model.pt").write_bytes(b"PK\x03\x04" + bytes(999))
    files = [str(tmp_path / "gone"), str(tmp_path), str(tmp_path / "model.pt"), "-"]
    result = CliRunner().invoke(app, ["explain", "--json", *files], input=VICTIM_FIRST)
    assert (result.exit_code, json.loads(result.stdout)["cause"]) == (1, "gpu_oom")
    for reason in ("no such file", "holds no file named as a log", "checkpoint"):
        assert reason in result.stderr


def test_a_person_sees_the_cause_and_how_the_candidates_ranked():
    result = CliRunner().invoke(app, ["explain", "--why", "-"], input=VICTIM_FIRST)
    assert "on rank 3 (gpu-17)" in result.stdout
    cause, runner_up = result.stdout.partition("Why this answer\n")[2].splitlines()[:2]
    assert re.search(r"The cause: .*line 16, rule cuda-oom\). It ended a process.", cause)
    assert re.search(r"Ranked lower: .*nccl-timeout.*follows from another error.", runner_up)


def test_an_unknown_platform_is_bad_usage():
    assert CliRunner().invoke(app, ["explain", "--platform", "lsf", "-"]).exit_code == 2


def explained(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return CliRunner().invoke(app, ["explain", "--json", str(folder)])


def test_a_folder_is_one_job_and_its_code_is_not_a_log(tmp_path):
    lost = traceback(
        "RuntimeError: [gloo/transport/tcp/pair.cc:553] Connection closed by peer [10.0.0.3]:4711"
    )
    files = {
        "logs/train-7-0.out": steps(9) + lost,
        "logs/train-7-1.out": traceback(OOM),
        "slurm-7.out": EXIT,
        "job.sh": "slurmstepd: error: Detected 1 oom_kill event in StepId=7.0\n",
        "model.pt": b"PK\x03\x04" + bytes(99),
    }
    answer = json.loads(explained(tmp_path, files).stdout)
    assert (answer["source"], answer["cause"], answer["rank"]) == (str(tmp_path), "gpu_oom", 1)
    assert (answer["evidence"][0]["source"], answer["gaps"]) == ("logs/train-7-1.out", [])
    assert answer["progress"]["step"] == 9


def test_a_folder_of_torchruns_restarts_is_judged_by_the_last(tmp_path):
    files = {"run/attempt_0/1/stderr.log": traceback(OOM), "run/attempt_1/1/stdout.log": steps(9)}
    assert json.loads(explained(tmp_path, files).stdout)["cause"] == "none"


def test_a_folder_with_no_readable_log_is_not_called_healthy(tmp_path):
    result = explained(tmp_path, {"job.out": b"\x7fELF" + bytes(99)})
    assert (result.exit_code, result.stdout) == (1, "")
    assert "job.out: it looks like a program" in result.stderr


@pytest.mark.parametrize(
    "words", [["--json", "-"], ["-"], ["gone", "--json"], ["--why", "-"], ["--jsn", "-"], []]
)
def test_the_real_command_does_what_typer_would_with_its_arguments(words):
    command = [sys.executable, "-c", "from handlers.cli import main; main()", "explain", *words]
    real = subprocess.run(command, input=VICTIM_FIRST, capture_output=True, encoding="utf-8")
    parsed = CliRunner().invoke(app, ["explain", *words], input=VICTIM_FIRST)
    assert (real.returncode, real.stdout.split()) == (parsed.exit_code, parsed.stdout.split())


def test_explaining_a_log_as_json_imports_no_slow_package():
    code = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
        "from handlers.cli import main; main()"
    )
    command = [sys.executable, "-c", code, "explain", "--json", "-"]
    for _ in range(2):  # the first run may have to check the rules
        shown = subprocess.check_output(command, input=VICTIM_FIRST, encoding="utf-8")
    assert not {"bot", "pydantic", "rich", "yaml"} & set(shown.splitlines()[-1].split())


def test_a_run_is_compared_with_a_good_runs_folder(tmp_path):
    (tmp_path / "good").mkdir()
    (tmp_path / "good" / "train.log").write_text("Namespace(batch_size=8, seed=1)\n")
    failed = f"Namespace(batch_size=64, seed=2)\n{VICTIM_FIRST}"

    def explain(*options):
        return CliRunner().invoke(app, ["explain", *options, "-"], input=failed).stdout

    against = ("--against", str(tmp_path / "good"))
    change = {"what": "batch_size", "before": "8", "after": "64"}
    assert json.loads(explain("--json", *against))["changes"] == [change]
    assert "batch_size 8 → 64" in " ".join(explain(*against).split())
    assert json.loads(explain("--json"))["changes"] == []


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (None, "no such file"),
        (b"", "no output"),
        (b"PK\x03\x04", "checkpoint"),
        (VICTIM_FIRST.encode(), "not a good"),
    ],
)
def test_a_good_run_must_be_readable_and_good(tmp_path, content, why):
    if content is not None:
        (tmp_path / "good").write_bytes(content)
    result = CliRunner().invoke(app, ["explain", "--against", str(tmp_path / "good"), "-"], "")
    assert (result.exit_code, result.stdout) == (1, "") and why in result.stderr

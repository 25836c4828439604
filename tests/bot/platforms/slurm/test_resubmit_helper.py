"""What the helper that sites install refuses, whatever its caller says. The lab runs it whole."""

import runpy
from pathlib import Path

import pytest

HELPER = Path(__file__).parents[4] / "deploy/slurm/jobdoctor-resubmit"


@pytest.fixture
def preview(tmp_path, monkeypatch, capsys):
    """Returns what the helper says of a job whose script has been edited since."""
    monkeypatch.chdir(tmp_path)
    Path("train.sh").write_text("#!/bin/sh\necho edited since\n")
    Path("train.log").write_text("last night's output\n")
    main = runpy.run_path(str(HELPER))["main"]

    def run(line, words, variable="A=1"):
        kept = {"--batch-script": "#!/bin/sh\ntrue\n", "--env-vars": f"{variable}\n"}
        main.__globals__.update(
            record_of=lambda job: {"SubmitLine": line, "WorkDir": str(tmp_path)},
            sacct=lambda job, option: f"A heading\n---\n{kept[option]}",
        )
        try:
            main("7", str(words))
        except SystemExit as stop:
            assert stop.code == 3
            return capsys.readouterr().err
        return "accepted"

    return run


@pytest.mark.parametrize(
    ("line", "words", "said"),
    [
        ("sbatch -o train.log train.sh lr.yaml", 2, "accepted"),
        ("sbatch -J train.sh train.sh", 1, "accepted"),
        ("sbatch train.sh", 0, "lost the quotes"),
        ("sbatch --exclusive train.sh lr.yaml", 1, "lost the quotes"),
        ("sbatch --comment two words train.sh", 2, "lost the quotes"),
    ],
)
def test_a_wrong_count_of_words_cannot_run_the_file_as_it_is_now(preview, line, words, said):
    assert said in preview(line, words)


@pytest.mark.parametrize(
    ("variable", "said"),
    [
        ("SBATCH_OUTPUT=logs/%x-%j.out", "accepted"),
        ("SBATCH_OUTPUT=train.log", "would overwrite"),
        ("SBATCH_ERROR=%x.err", "would overwrite"),
        ("SBATCH_NO_REQUEUE=1", "submitted with `SBATCH_NO_REQUEUE`"),
        ("SBATCH_WAIT=1", "submitted with `SBATCH_WAIT`"),
    ],
)
def test_options_in_the_environment_count_too(preview, variable, said):
    assert said in preview("sbatch train.sh", 1, variable)

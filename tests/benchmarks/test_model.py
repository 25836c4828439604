import json
import re
import sys

import pytest
import yaml

from benchmarks.model import main
from tests.fakes.model import OPINION, WORDS, FakeModel

UNFAMILIAR = f"Loading\nERROR: {WORDS}\n"
FULL_DISK = "OSError: [Errno 28] No space left on device: '/runs/7/model.pt'\n"
HEALTHY = "step 1 loss 2.31\nstep 2 loss 2.12\n"


@pytest.fixture
def model():
    with FakeModel() as model:
        yield model


@pytest.fixture
def label(tmp_path):
    (tmp_path / "logs").mkdir()

    def label(id, cause, log, **more):
        (tmp_path / f"logs/{id}.log").write_text(log)
        with (tmp_path / "cases.jsonl").open("a") as labels:
            print(json.dumps({"id": id, "cause": cause, **more}), file=labels)

    return label


@pytest.fixture
def score(model, tmp_path, monkeypatch, capsys):
    (config := tmp_path / "config.yaml").write_text(yaml.safe_dump({"model": model.settings()}))

    def score(*flags):
        monkeypatch.setattr(sys, "argv", ["model", str(tmp_path), f"--config={config}", *flags])
        main()
        return re.sub(" +", " ", capsys.readouterr().out)

    return score


def test_the_score_is_shown_with_and_without_the_model(label, score, model):
    label("embargo", "permission", UNFAMILIAR)
    label("defensible", "credentials", UNFAMILIAR, also_ok=["permission"], note="Not scored")
    label("misjudged", "network", UNFAMILIAR)
    label("misquoted", "bad_data", "ERROR: the shards disagree about the moon\n")
    label(4711, "disk_full", FULL_DISK)
    label("healthy", "none", HEALTHY)
    label("harmless", "none", UNFAMILIAR)

    shown = score()

    assert "Failed jobs: 5. Healthy jobs: 2." in shown
    assert "Right 1 3\nWrong 0 1\nUnknown 4 1\nFalse alarms 1 1\n" in shown
    assert "Asked: 5. Opinions: 4, of which 2 right. Dropped: 1. No answer: 0." in shown
    assert "4711: labelled disk_full, rules disk_full, model not asked" in shown
    assert len(model.calls) == 5
    assert not any("misjudged" in digest for digest in model.digests)


@pytest.mark.parametrize(("cause", "rows"), [("quota", "1 0\nWrong 0 1"), ("unknown", "1 1")])
def test_the_model_can_be_asked_about_every_failure(label, score, model, cause, rows):
    label("full", "disk_full", FULL_DISK)
    label("healthy", "none", HEALTHY)
    model.says = OPINION | {"cause": cause, "quotes": [FULL_DISK]}

    assert "The model was never asked" in score()
    assert f"Right {rows}" in score("--ask-all")
    assert len(model.calls) == 1


def test_a_known_error_can_stand_in_for_one_that_no_rule_knows(label, score, model):
    line = "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2025-03-01T10:00 DUE TO TIME LIMIT ***"
    label("late", "time_limit", f"{HEALTHY}{line}\n")
    model.says = OPINION | {"cause": "time_limit", "quotes": [line]}

    assert "Right 0 1\nWrong 0 0\nUnknown 1 0" in score("--forget-rules")


def test_a_job_can_be_a_folder_of_logs(label, score, tmp_path):
    label("ranks", "permission", UNFAMILIAR)
    (tmp_path / "logs/ranks").mkdir()
    (tmp_path / "logs/ranks.log").rename(tmp_path / "logs/ranks/rank-0.log")

    assert "Right 0 1" in score()


def test_a_seed_always_draws_the_same_sample(label, score):
    for number in range(20):
        label(f"job-{number}", "none", HEALTHY)

    assert "Healthy jobs: 3." in (shown := score("--sample=3"))
    assert shown == score("--sample=3") != score("--sample=3", "--seed=1")


def test_a_model_that_never_answers_is_an_error(label, score, model):
    label("embargo", "permission", UNFAMILIAR)
    model.refuse()

    with pytest.raises(SystemExit, match=r"never answered.*HTTP 403"):
        score()


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("{", "Invalid JSON"),
        ("[]", "Input should be an object"),
        ('{"id": "b"}', "cause: Field required"),
        ('{"id": "b", "cause": "oom"}', "cause: Input should be 'gpu_oom', 'host_oom'"),
        ('{"id": "b", "cause": "none", "also_ok": "quota"}', "also_ok: Input should be a valid"),
        ('{"id": "a", "cause": "none"}', "the id a is used twice"),
        ('{"id": "b", "cause": "none"}', r"cannot read \S+/logs/b.log: No such file"),
    ],
)
def test_a_bad_case_is_named_before_the_model_is_asked(label, score, model, tmp_path, line, why):
    label("a", "permission", UNFAMILIAR)
    with (tmp_path / "cases.jsonl").open("a") as labels:
        labels.write(f"\n{line}\n")

    with pytest.raises(SystemExit, match=f"cases.jsonl, line 3: {why}"):
        score()
    assert not model.calls


def test_missing_labels_or_a_missing_model_are_named(label, score, tmp_path):
    with pytest.raises(SystemExit, match=r"Cannot read \S+/cases.jsonl: No such file"):
        score()
    (tmp_path / "cases.jsonl").touch()
    with pytest.raises(SystemExit, match="holds no cases"):
        score()
    label("a", "none", HEALTHY)
    (tmp_path / "config.yaml").write_text("retention_days: 30")
    with pytest.raises(SystemExit, match="names no model"):
        score()

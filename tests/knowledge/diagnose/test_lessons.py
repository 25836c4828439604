import pytest
import yaml
from typer.testing import CliRunner

from handlers.cli import app
from knowledge.base import KnowledgeBase
from knowledge.diagnose.lessons import Taught, objection
from knowledge.model import Cause, Evidence, Log, State
from knowledge.rulebook.exporting import as_yaml
from tests.driver import GPU_OOM, HF_TOKEN
from tests.knowledge.stories import traceback

ADVICE = "Set {name}, ${HOME}, {a|b} and x[[[0]]]; then: 'wait'.\nOr [[ ask."
WORDS = [
    "teacher weights are under embargo",
    "weights are under embargo",
    r"vault (a+b)* [sealed] C:\keys ^$ {2}|?",
    "VaultError: ledger is sealed",
    "WARNING: ledger drifted apart",
    "Zugriff auf Tresor verweigert: größe",
    "CUDA out of memory. Tried to allocate",
]
LESSONS = [Taught(f"n{n}", words, Cause.QUOTA, "Quota", ADVICE) for n, words in enumerate(WORDS)]


@pytest.fixture(scope="module")
def base():
    return KnowledgeBase.load()


def failed(text):
    return Evidence((Log.of("out", text),), state=State.FAILED)


def test_words_match_literally_but_for_spacing_and_the_longest_answers(base):
    answer = base.diagnose(
        failed(f"hello\n{HF_TOKEN} teacher \t weights are under embargo\n"), LESSONS
    )
    assert (answer.rule, answer.fix, answer.action) == ("taught-n0", (ADVICE,), None)
    assert [(quote.line, quote.text[:10]) for quote in answer.evidence] == [(2, "[redacted]")]
    assert [finding.rule for finding in answer.other_findings] == ["taught-n1"]
    assert base.diagnose(failed(WORDS[2]), LESSONS).rule == "taught-n2"
    for text in (WORDS[0].upper(), "vault aab s"):
        assert base.diagnose(failed(text), LESSONS).cause is Cause.UNKNOWN


def test_a_built_in_cause_keeps_everything_that_it_said(base):
    plain, taught = base.diagnose(failed(GPU_OOM)), base.diagnose(failed(GPU_OOM), LESSONS)
    assert vars(taught) | {"other_findings": ()} == vars(plain)
    assert [finding.rule for finding in taught.other_findings] == ["taught-n6"]


def test_a_lesson_answers_in_place_of_a_guess(base):
    evidence = failed(traceback(f"ValueError: {WORDS[0]}"))
    assert base.diagnose(evidence).cause is Cause.USER_CODE
    answer = base.diagnose(evidence, LESSONS)
    assert (answer.cause, answer.rule, answer.fix) == (Cause.QUOTA, "taught-n0", (ADVICE,))


def test_only_telling_words_are_accepted():
    assert [words for words in [*WORDS, "ERR_LEDGER_SEALED"] if objection(words)] == []
    for words in ("Traceback (most recent call last):", "2026-01-05 10:00:01", "ERROR: job FAILED"):
        assert "too general" in objection(words)


def test_an_export_is_accepted_as_it_is_and_gives_the_same_advice(base, tmp_path):
    (tmp_path / "rules").mkdir()
    file, config = tmp_path / "rules/taught.yaml", tmp_path / "config.yaml"
    file.write_text(as_yaml(LESSONS, base))
    config.write_text(yaml.safe_dump({"rules": {"folders": [str(file.parent)]}}))
    result = CliRunner().invoke(app, ["rules", "test", str(file), "--config", str(config)])
    assert result.stdout == "6 rules, 12 examples and near misses, 0 failed\n"
    assert "# - id: taught-n6" in file.read_text()

    answer = KnowledgeBase.load([file.parent]).diagnose(failed(f"10:00 {WORDS[2]}"), LESSONS)
    assert (answer.rule, answer.fix, answer.other_findings) == ("taught-n2", (ADVICE,), ())


def test_a_lesson_replaces_built_in_advice_about_its_own_line(base):
    evidence = failed(traceback("ModuleNotFoundError: No module named 'vaultkit'"))
    lesson = Taught("n9", "No module named 'vaultkit'", Cause.MISSING_DEPENDENCY, "Vault", ADVICE)
    assert base.diagnose(evidence, [lesson]).fix == (ADVICE,)

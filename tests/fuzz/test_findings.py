"""Inputs that once crashed or stalled a parser."""

import pytest

from bot.config import parse_config
from bot.errors import ConfigError
from bot.platforms import settings_for
from bot.platforms.runner import Result, Runner
from bot.platforms.slurm import formats
from knowledge.rulebook.rule import RuleError
from knowledge.rulebook.rule_format import check
from tests.fakes.scenario import opened
from tests.fuzz.fuzzing import no_hang
from tests.knowledge.checks import samples

DIGITS = "9" * 5000
MERGES = "a0: &a0 {x: 1}\n" + "".join(
    f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(40)
)


@pytest.fixture(autouse=True)
def in_good_time():
    with no_hang():
        yield


@pytest.mark.parametrize(
    "text",
    ['listen: "\\UFFFFFFFF"', 'listen: "\\U00110000"', f"%YAML 1.{DIGITS}\n---"],
    ids=["huge escape", "escape past Unicode", "huge version"],
)
def test_yaml_with_a_number_out_of_range_is_refused_by_its_line(text):
    with pytest.raises(ConfigError, match=r"line 1.*out of range"):
        parse_config(text, settings_for)
    assert "out of range" in samples.report(f"{text}\n{samples.EXPERIMENT}").gaps[0]


def test_open_brackets_are_refused_before_they_are_all_read():
    assert "nested too deeply" in samples.report("{" * 50_000).gaps[0]


def test_an_escaped_emoji_is_read_whole():
    config = parse_config('redact: ["\\ud83d\\udca5", "\\ud800"]', settings_for)
    assert config.redact == ["\U0001f4a5", "\ufffd"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("!!bool version: 1", "tag"),
        ("version: !!timestamp 1", "tag"),
        ("rules: " + "[" * 200_000, "nest"),
        ("rules: &a [*a]", "holds itself"),
        (MERGES, "aliases expanded"),
    ],
    ids=["bool", "timestamp", "deep", "loop", "merges"],
)
def test_a_rule_file_of_odd_yaml_is_refused(text, words):
    with pytest.raises(RuleError, match=words):
        check("team.yaml", text.encode())


def test_slurms_numbers_and_lists_are_bounded():
    assert formats.number(DIGITS) == formats.gpus_in_gres(f"gpu:{DIGITS}") < 2**63
    assert formats.seconds(f"{DIGITS}:00") is None
    assert formats.task_count(f"1-{DIGITS}") > 0
    assert len(formats.node_names("n[1-99999][1-99999]," * 1000)) == 20_000
    assert formats.node_names("[" * 200_000) == ()


@pytest.mark.parametrize(
    "json", ["{" + "\n" * 200_000 + "x", '{"a":' * 200_000], ids=["blank lines", "deep"]
)
def test_json_that_qstat_spoiled_gives_way_to_its_plain_output(monkeypatch, json):
    plain = f"Job Id: 7.pbs1\n    job_state = R\n    Resource_List.ngpus = {DIGITS}\n"
    monkeypatch.setattr(
        Runner, "run", lambda _, *args: Result(0, json if "json" in args else plain, "")
    )
    [job] = opened({"it": {"kind": "pbs"}})["it"].find("7")
    assert (job.state, job.gpus) == ("running", None)

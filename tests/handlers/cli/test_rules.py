import json

from typer.testing import CliRunner

from handlers.cli import app
from knowledge.rulebook.rule_format import check


def rules(*arguments):
    return CliRunner().invoke(app, ["rules", *arguments])


def test_the_list_gives_each_rules_patterns():
    listed = [json.loads(line) for line in rules("list", "--json").stdout.splitlines()]
    assert "out of memory" in str(next(r["patterns"] for r in listed if r["id"] == "cuda-oom"))


def test_a_shown_rule_is_a_valid_rule_file():
    assert check("shown", rules("show", "cuda-oom").stdout.encode())["rules"][0]["id"] == "cuda-oom"


def test_a_mistyped_id_gets_a_suggestion():
    result = rules("show", "cuda-om")
    assert result.exit_code == 1
    assert "Did you mean `cuda-oom`?" in result.stderr


TEAM_RULE = """\
version: 1
rules:
  - id: licence-pool-empty
    cause: quota
    patterns: ['licence pool \\w+ is empty']
    title: No solver licence is free
    explanation: Every licence is in use.
    fix: [Wait for one.]
    examples: ['licence pool cfd is empty']
    near_misses: ['{}']
"""


def team(folder, near_miss="licence pool cfd has 3 free"):
    (folder / "rules").mkdir()
    (folder / "rules/team.yaml").write_text(TEAM_RULE.format(near_miss))
    (folder / "config.yaml").write_text("rules: {folders: [rules]}\n")
    return str(folder / "config.yaml"), str(folder / "rules/team.yaml")


def test_explain_uses_a_teams_rule(tmp_path):
    arguments = ["explain", "--json", "--config", team(tmp_path)[0], "-"]
    result = CliRunner().invoke(app, arguments, input="licence pool fem is empty\n")
    assert json.loads(result.stdout)["rule"] == "licence-pool-empty"


def test_a_near_miss_that_matches_is_reported_with_its_place(tmp_path):
    config, file = team(tmp_path, near_miss="licence pool fem is empty")
    result = rules("test", "--config", config, file)
    assert result.exit_code == 1
    assert f"{file}:3: licence-pool-empty: near miss" in result.stdout


def test_a_rule_file_that_no_config_names_is_bad_usage(tmp_path):
    result = rules("test", team(tmp_path)[1])
    assert result.exit_code == 2
    assert "--config" in result.stderr

import json

import jsonschema
import pytest
import yaml

from knowledge.base import KnowledgeBase, RuleError
from knowledge.model import Evidence, Log
from knowledge.rulebook.cache import cached
from knowledge.rulebook.loading import BUILT_IN, load_rulebook
from knowledge.rulebook.rule_format import RuleFile

RULE = """\
version: 1
rules:
  - id: cuda-oom
    cause: quota
    patterns: ['licence pool (?P<pool>\\w+) is empty']
    title: No licence
    explanation: Pool {pool} is empty[[ until {time}]].
    examples: [licence pool a is empty]
    near_misses: [licence pool a is full]
"""


@pytest.mark.parametrize("name", ["team.yaml", "TEAM.YML"])
def test_a_teams_rule_replaces_ours_and_others_can_be_switched_off(tmp_path, name):
    (tmp_path / name).write_text(RULE)
    others = [rule.id for rule in load_rulebook().rules if rule.id != "cuda-oom"]
    base = KnowledgeBase.load([tmp_path], disabled=others)
    answer = base.diagnose(Evidence((Log.of("job", "licence pool a is empty"),)))
    assert (len(base.rules), answer.explanation) == (1, "Pool a is empty.")


def test_a_pattern_whose_quotes_were_curled_still_matches(tmp_path):
    (tmp_path / "team.yaml").write_text(
        RULE.replace(" ['", "\n      - \u2018").replace("']", "\u2019")
    )
    answer = KnowledgeBase.load([tmp_path]).diagnose(
        Evidence((Log.of("job", "licence pool a is empty"),))
    )
    assert answer.explanation == "Pool a is empty."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("licence pool (", "(?=a)(", r"team.yaml:5: .*RE2"),
        ("title:", "titel:", r"team.yaml:6: .*did you mean `title`"),
        ("{pool}", "{size}", r"team.yaml:3: .*\{size\}"),
        ("cause: quota", "cause: [", r"team.yaml:\d: bad YAML"),
        ("version: 1", "```yaml\nversion: 1", r"team.yaml:1: .*Remove the ``` lines"),
        ("is full]\n", "is full]\n```\n", r"team.yaml:10: .*Remove the ``` lines"),
        ("    cause", "\tcause", r"team.yaml:4: holds a tab. Use spaces"),
        ("  - id", "\t- id", r"team.yaml:3: holds a tab. Use spaces"),
        ("    cause", "\u00a0" * 4 + "cause", r"team.yaml:4: holds a no-break space"),
        ("cause: ", "cause:\u00a0", r"team.yaml:4: holds a no-break space"),
        (" ", "\u00a0", r"team.yaml:1: holds a no-break space"),
        ("cause: ", "cause:", r"team.yaml:4: has no space after its colon"),
    ],
)
def test_a_bad_rule_is_refused_with_its_file_and_line(tmp_path, old, new, message):
    (tmp_path / "team.yaml").write_text(RULE.replace(old, new))
    with pytest.raises(RuleError, match=message):
        load_rulebook([tmp_path], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_rule_saved_on_windows_with_a_pasted_pattern_matches(tmp_path, encoding):
    text = RULE.replace("pool (", "pool\u00a0(").replace("\n", "\r\n")
    (tmp_path / "team.yaml").write_bytes(text.encode(encoding))
    others = [rule.id for rule in load_rulebook().rules if rule.id != "cuda-oom"]
    base = KnowledgeBase.load([tmp_path], disabled=others)
    assert base.diagnose(Evidence((Log.of("job", "licence pool a is empty"),))).cause == "quota"


def test_the_schema_is_current_and_accepts_a_rule():
    schema = json.loads((BUILT_IN.parent / "rule.schema.json").read_text())
    jsonschema.validate(yaml.safe_load(RULE), schema)
    current = RuleFile.model_json_schema()["$defs"]["Rule"]["properties"]
    assert schema["$defs"]["Rule"]["properties"].keys() == current.keys()


def test_a_corrupt_or_unwritable_cache_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cached("rules", [b"key"], lambda: b"first") == b"first"
    assert cached("rules", [b"key"], lambda: b"second") == b"first"
    (entry,) = (tmp_path / "jobdoctor").iterdir()
    entry.write_bytes(entry.read_bytes()[:-1])
    assert cached("rules", [b"key"], lambda: b"third") == b"third"
    monkeypatch.setenv("XDG_CACHE_HOME", str(entry))
    assert cached("rules", [b"key"], lambda: b"fourth") == b"fourth"


MATMUL = "RuntimeError: mat1 and mat2 shapes cannot be multiplied (4x8 and 16x2)"


def rule_for_matmul(folders=(), disabled=()):
    return KnowledgeBase.load(folders, disabled).diagnose(Evidence((Log.of("job", MATMUL),))).rule


@pytest.mark.parametrize(
    ("name", "weight"), [("our-matmul", "specific"), ("tensor-shape-mismatch", "generic")]
)
def test_a_teams_rule_is_not_displaced_by_a_narrower_built_in_one(tmp_path, name, weight):
    rule = {"id": name, "weight": weight, "cause": "config", "patterns": ["shapes cannot be"]}
    rule |= {"title": "Ours", "explanation": "Ask.", "examples": [MATMUL], "near_misses": ["a"]}
    (tmp_path / "team.yaml").write_text(yaml.safe_dump({"version": 1, "rules": [rule]}))
    assert rule_for_matmul([tmp_path]) == name


def test_disabling_a_rule_disables_those_that_refine_it():
    rules = load_rulebook().rules
    assert {rule.refines for rule in rules} - {""} <= {rule.id for rule in rules}
    left = load_rulebook(disabled=["tensor-shape-mismatch"]).rules
    assert "matmul-shape-mismatch" in {rule.id for rule in rules} - {rule.id for rule in left}

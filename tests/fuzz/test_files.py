"""The YAML and JSON that people write: the bot's config, rules, and a job's own config."""

import re

import yaml

from bot.config import Config, parse_config
from bot.errors import ConfigError
from bot.platforms import settings_for
from knowledge.base import KnowledgeBase, RuleError
from knowledge.model import Evidence, Log
from knowledge.redaction import Redactor
from knowledge.rulebook.rule import Rule, Rulebook
from knowledge.rulebook.rule_format import check
from knowledge.yaml_text import FAST_LOADER
from tests.fuzz.fuzzing import JSON, RANDOM, ROOT, fuzz, mutants, reshaped
from tests.knowledge.checks import samples

YAML = [
    *("&a ", "*a", "&a [*a]", "<<: *a\n", "<<: ", "? ", "- ", "---\n", "%YAML 1.1\n", "|\n", "~"),
    *("!!binary ", "!!set ", "!!int ", "!!float ", "!!bool ", "!!timestamp ", "!!omap ", "!x "),
    *('"\\ud800"', '"\\0"', '"\\UFFFFFFFF"', "1:30", "~nobody/x", "http://[", "${X}", "${", "{a: "),
    *("(?P<a>", "\\C", "{1000}", "[[", "]]", "{a|", "(?i)", "\\pL"),
]
CONFIGS = [
    text
    for page in sorted(ROOT.glob("docs/**/*.md"))
    for text in re.findall(r"```yaml\n(.*?)```", page.read_text(), re.DOTALL)
    if set(yaml.safe_load(text)) <= set(Config.model_fields)
]
VARIABLES = dict.fromkeys(re.findall(r"\$\{(\w+)\}", "".join(CONFIGS)), "value")
RULES = [
    yaml.safe_dump({"version": 1, "rules": [rule]}, sort_keys=False)
    for path in sorted(ROOT.glob("knowledge/rules/*.yaml"))
    for rule in yaml.load(path.read_bytes(), FAST_LOADER).get("rules", [])[:2]
]
JOB_FILES = [samples.EXPERIMENT, samples.PARAMS, samples.SAMPLE * 3, samples.request()]


def is_a_config_or_a_message(text):
    try:
        config = parse_config(text.encode(), settings_for, environment=VARIABLES)
    except ConfigError as error:
        assert str(error).startswith("config.yaml")
    else:
        assert 0 <= config.address[1] <= 65535


def is_a_usable_rule_or_a_message(text, should_run):
    try:
        entries = check("team.yaml", text.encode())["rules"]
        rules = [Rule.of(entry | {"file": "team.yaml"}) for entry in entries]
        base = KnowledgeBase(Rulebook(rules), Redactor()) if should_run else None
    except RuleError as error:
        assert str(error).startswith("team.yaml:")
        return
    for example in (example for rule in rules for example in rule.examples) if base else ():
        text = example if isinstance(example, str) else example.get("log", "")
        assert base.diagnose(Evidence((Log.of("example", text),))).title


@fuzz(400, text=mutants(CONFIGS, YAML))
def test_a_damaged_config(text):
    is_a_config_or_a_message(text)


@fuzz(200, dice=RANDOM, part=JSON)
def test_a_config_of_another_shape(dice, part):
    data = reshaped(dice, yaml.safe_load(dice.choice(CONFIGS)), part)
    is_a_config_or_a_message(yaml.safe_dump(data))


@fuzz(300, text=mutants(RULES, YAML), dice=RANDOM)
def test_a_damaged_rule(text, dice):
    is_a_usable_rule_or_a_message(text, should_run=dice.random() < 0.3)


@fuzz(100, dice=RANDOM, part=JSON)
def test_a_rule_of_another_shape(dice, part):
    data = reshaped(dice, yaml.safe_load(dice.choice(RULES)), part)
    is_a_usable_rule_or_a_message(yaml.safe_dump(data), should_run=True)


@fuzz(200, text=mutants(JOB_FILES, YAML))
def test_a_damaged_job_config(text):
    assert samples.report(text).source == "file"

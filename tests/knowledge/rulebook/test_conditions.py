import re
from pathlib import Path

import pytest

import knowledge
from knowledge.base import KnowledgeBase
from knowledge.model import Evidence, Log
from knowledge.rulebook.conditions import Value, holds
from knowledge.rulebook.examples import faults
from knowledge.rulebook.loading import load_rulebook
from knowledge.rulebook.rule import RuleError
from tests.knowledge.stories import OOM, base, steps, traceback

DOCS = Path(knowledge.__file__).parents[1] / "docs"
SITUATED, CLUE = re.findall(r"```yaml\n(.*?)```", (DOCS / "advice.md").read_text(), re.DOTALL)
VALUES = {"free": "512 MiB", "capacity": "79.1 GiB", "step": "1,200", "message": "not fitted yet"}


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ({"free": "< 1 GiB"}, True),
        ({"free": "> 1% of capacity"}, False),
        ({"step": ">= 1200"}, True),
        ({"message": "> 3"}, False),
        ({"free": "< unknown"}, False),
        ({"message": "not fitted"}, True),
        ({"not message": "fitted"}, False),
        ({"not unknown": "."}, True),
        ({"message": r"not (?P<verb>\w+)", "verb": "^fitted$"}, True),
    ],
)
def test_a_condition_holds_or_not(when, expected):
    values = {name: Value(text) for name, text in VALUES.items()}
    assert (holds(when, values.get) is not None) is expected


def with_rules(folder, text):
    (folder / "team.yaml").write_text(text)
    team = load_rulebook([folder])
    others = [rule.id for rule in team.rules[1:] if rule.id != "cuda-oom"]
    return KnowledgeBase.load([folder], others)


def answer(team, log):
    return team.diagnose(Evidence((Log.of("job", log),)))


def test_the_manuals_rule_fits_its_advice_to_the_job(tmp_path):
    team = with_rules(tmp_path, SITUATED)
    line = "solver: cannot allocate 2 GiB\n"
    assert [*faults(team, team.rules[0])] == []
    assert answer(team, line).fix == ("Halve the batch size.", "Use a coarser mesh.")
    assert answer(team, f"train.py --batch-size 1\n{line}").fix == ("Use a coarser mesh.",)
    assert answer(team, line.replace("GiB", "TiB")).cause == "config"


def test_a_situation_whose_example_does_not_choose_it_fails_the_test(tmp_path):
    team = with_rules(tmp_path, SITUATED.replace("3.1 TiB", "3.1 GiB"))
    assert "example of the situation" in next(faults(team, team.rules[0]))


def test_a_teams_clue_reaches_the_built_in_advice(tmp_path):
    log = "acme-train v2.1\n" + steps(3) + traceback(OOM, source="loss.backward()")
    assert "`loader.rows`" in answer(with_rules(tmp_path, CLUE), log).fix[0]


def test_a_value_from_a_condition_is_never_part_of_a_secret(tmp_path):
    rule = SITUATED.replace("{not batch_size: '= 1'}", "{log: 'hf_(?P<batch_setting>\\w{12})'}")
    log = f"using hf_{'a1' * 17}\nsolver: cannot allocate 2 GiB\n"
    assert answer(with_rules(tmp_path, rule), log).fix[0] == "Halve [redacted]."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("not batch_size", "no batch size", r"team.yaml:9: .*`no batch size` is not the name"),
        ("'> 200 GiB'", "'(200'", r"team.yaml:12: .*not valid RE2"),
        ("step: 'Halve", "stpe: 'Halve", r"did you mean `step`"),
        ("{wanted}, which", "{size}, which", r"not every pattern captures \{size\}"),
    ],
)
def test_a_mistake_in_a_condition_is_named(tmp_path, old, new, message):
    with pytest.raises(RuleError, match=message):
        with_rules(tmp_path, SITUATED.replace(old, new))


def conditions_in(data):
    if isinstance(data, dict):
        yield from data.get("when", {})
    for part in data.values() if isinstance(data, dict) else data:
        if isinstance(part, dict | list):
            yield from conditions_in(part)


def test_every_value_that_a_built_in_rule_asks_about_is_given_somewhere():
    book = base().rulebook
    entries = [*map(vars, book.rules), *book.clues]
    source = "".join(path.read_text() for path in Path(knowledge.__file__).parent.rglob("*.py"))
    given = {
        *re.findall(r"\(\?P<(\w+)>", repr(entries)),
        *(name for clue in book.clues for name in clue.get("set", {})),
        *re.findall(r'"(\w+)"', source),
        *re.findall(r"`(\w+)`", (DOCS / "rules.md").read_text()),
    }
    assert {key.removeprefix("not ") for key in conditions_in(entries)} - given == set()

"""The forms in which logs print a secret, and the text that only resembles them.

forms.txt holds one form a line, with `⏎` for a line break. `<hex>` and its like stand for a secret,
which is made here, and `<hex:20:⏎>` for one that is broken after 20 characters.
"""

import base64
import random
import re
import string
import uuid
from pathlib import Path

import pytest

from knowledge.logs.excerpts import excerpt_of
from knowledge.logs.tail import tail
from knowledge.model import Evidence, Log, State
from knowledge.redaction import Redactor
from knowledge.rulebook.examples import evidence_of
from tests.fuzz.fuzzing import scaled
from tests.knowledge.stories import base

HERE = Path(__file__).parent
FORMS = [line.replace("⏎", "\n") for line in (HERE / "forms.txt").read_text("utf-8").splitlines()]
HARMLESS = (HERE / "harmless.txt").read_text("utf-8").splitlines()
ALPHABET = string.ascii_letters + string.digits
SECRETS = {
    "hex": lambda dice: dice.randbytes(20).hex(),
    "key": lambda dice: "".join(dice.choices(ALPHABET, k=dice.choice((32, 40)))),
    "b64": lambda dice: base64.b64encode(dice.randbytes(dice.choice((30, 32)))).decode(),
    "hf": lambda dice: "hf_" + "".join(dice.choices(string.ascii_letters, k=34)),
    "uuid": lambda dice: str(uuid.UUID(bytes=dice.randbytes(16))),
    "strong": lambda dice: dice.choice(("MadeUp9Passw0rd", "Tr0ub4dor!3", "Wombat2024!")),
    "pw": lambda dice: dice.choice((SECRETS["strong"](dice), "wombat2024")),
    "short": lambda dice: "k7Q" + "".join(dice.choices(ALPHABET, k=22)),
    "word": lambda dice: "sunnyotter",
    "phrase": lambda dice: "purple monkey dishwasher",
}
SLOT = re.compile(rf"<({'|'.join(SECRETS)})(?::(\d+):([^>]*))?>")

redact = Redactor()


def filled(form, dice):
    """The text, and each stretch of eight characters of its secret."""
    kind, cut, gap = SLOT.search(form).groups()
    secret = SECRETS[kind](dice)
    parts = [secret[: int(cut)], secret[int(cut) :]] if cut else [secret]
    stretches = [part[at : at + 8] for part in parts for at in range(max(len(part) - 7, 1))]
    return SLOT.sub(lambda _: (gap or "").join(parts), form), stretches


def leaks(stretches, shown):
    return [stretch for stretch in stretches if stretch in shown]


@pytest.mark.parametrize("form", FORMS)
def test_no_part_of_a_secret_is_left(form):
    for seed in range(3):
        text, stretches = filled(form, random.Random(seed))
        hidden = redact(text)
        assert not leaks(stretches, hidden)
        assert redact(hidden) == hidden and hidden.count("\n") == text.count("\n")


@pytest.mark.parametrize("form", FORMS)
def test_evidence_shows_no_part_of_it_though_it_quotes_single_lines(form):
    text, stretches = filled(form, random.Random(0))
    diagnosis = base().diagnose(Evidence((Log.of("job", text),), state=State.FAILED))
    assert not leaks(stretches, repr(diagnosis))


@pytest.mark.parametrize("line", HARMLESS)
def test_what_only_resembles_a_secret_is_left_alone(line):
    assert redact(line) == line


def examples():
    return [evidence_of(example, rule) for rule in base().rules for example in rule.examples]


def text_of(log):
    with log.open() as stream:
        return stream.read().decode()


def test_no_rules_example_loses_a_character_so_none_changes_its_cause_or_its_values():
    texts = [text_of(log) for evidence in examples() for log in evidence.logs]
    texts += [fact.value for evidence in examples() for fact in evidence.facts]
    assert len(texts) > 1000
    assert [redact(text) for text in texts if redact(text) != text] == []


def generated_form(dice):
    name = dice.choice(("wandb api key", "hf token", "db password", "client secret", "access key"))
    words = name.split()
    camel = words[0] + "".join(map(str.title, words[1:]))
    name = dice.choice(("_".join(words).upper(), *(joint.join(words) for joint in "_-."), camel))
    quote = dice.choice(("", "'", '"', '\\"'))
    joint = dice.choice(("=", " = ", ": ", ", ", " | ", " -> ", " ", "\t", " is ", ":\n    "))
    left, right = dice.choice((("", ""), ("(", ")"), ("[", "]"), ("{", "}"), ("| ", " |")))
    name = dice.choice((name, f"{quote}{name}{quote}", f"--{name}"))
    return f"{left}{name}{joint}{quote}<{dice.choice(('hex', 'key', 'b64'))}>{quote}{right}"


def test_a_secret_that_is_planted_in_a_real_log_is_shown_nowhere():
    captures = sorted(HERE.parents[1].glob("captures/*/*.log"))
    logs = [text_of(log) for evidence in examples() for log in evidence.logs]
    logs += [path.read_text("utf-8") for path in captures] * 10
    assert captures
    for seed in range(scaled(600)):
        dice = random.Random(seed)
        lines = dice.choice(logs).splitlines()[-40:]
        planted, stretches = filled(generated_form(dice), dice)
        bare = stretches[0] + "".join(stretch[-1] for stretch in stretches[1:])
        for addition in (planted, bare):
            at = dice.randrange(len(lines))
            lines[at] = dice.choice((f"{lines[at]} {addition}", f"{addition}\n{lines[at]}"))
        evidence = Evidence((Log.of("job", "\n".join(lines)),), state=State.FAILED)
        shown = (
            base().diagnose(evidence),
            excerpt_of(evidence, redact),
            tail(evidence.logs[0], 5, redact),
            redact("\n".join(lines)),
        )
        assert not leaks(stretches, repr(shown)), (seed, planted)

"""Validates version 1 of the rule format. It is slow to import, so only a changed file loads it."""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    ValidationError,
    model_validator,
)

from knowledge.model import PLATFORM_KINDS, Cause, FixBy, Retry, State
from knowledge.rulebook import template
from knowledge.rulebook.conditions import names_given
from knowledge.rulebook.expressions import compiled
from knowledge.rulebook.progress_format import ProgressFormat
from knowledge.rulebook.rule import Action, Role, RuleError, Weight
from knowledge.yaml_text import FAST_LOADER, Typo, check_size, decoded, typo_behind, typo_in

_PLAIN, _CONDITIONAL = "plain step", "conditional step"


def _expression(text: str) -> str:
    compiled(text)
    return text.replace("\u00a0", " ")  # as in the logs that it is matched against


def _pattern(text: str) -> str:
    if compiled(text).search(""):
        raise ValueError(f"`{text}` matches every line; give it some literal text")
    if text[0] + text[-1] in ("\u201c\u201d", "\u2018\u2019"):
        # A word processor curled the quotes. If the log has them too, the inside still matches.
        with suppress(ValueError):
            return _pattern(text[1:-1])
    return _expression(text)


def _text(text: str) -> str:
    template.required(text)
    return text


def _platform(kind: str) -> str:
    if kind not in PLATFORM_KINDS:
        raise ValueError(f"`{kind}` is not one of {', '.join(PLATFORM_KINDS)}")
    return kind


def _conditions(when: dict[str, str]) -> dict[str, str]:
    names_given(when)
    if odd := next((key for key in when if not re.fullmatch(r"(not )?\w+", key)), None):
        raise ValueError(f"`{odd}` is not the name of a value, or `not` and such a name")
    return {name: condition.replace("\u00a0", " ") for name, condition in when.items()}


def _at_most_three(steps: list[str | Step]) -> list[str | Step]:
    if sum(isinstance(step, str) for step in steps) > 3:
        raise ValueError("give at most 3 steps, not counting those with a `when`")
    return steps


Expression = Annotated[str, AfterValidator(_expression)]
Text = Annotated[str, AfterValidator(_text)]
When = Annotated[dict[str, str], Field(min_length=1), AfterValidator(_conditions)]
Platform = Annotated[
    str, AfterValidator(_platform), Field(json_schema_extra={"enum": [*PLATFORM_KINDS]})
]
Value = str | bool | int


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Example(_Strict):
    """A job, as a platform would report it."""

    log: str = ""
    facts: dict[str, Value | list[Value]] = {}
    platform: Platform | None = None
    state: State | None = None


class Step(_Strict):
    """A step that is shown only if its conditions hold."""

    when: When
    step: Text


Steps = Annotated[
    list[
        Annotated[
            Annotated[Text, Tag(_PLAIN)] | Annotated[Step, Tag(_CONDITIONAL)],
            Discriminator(lambda step: _CONDITIONAL if _has_conditions(step) else _PLAIN),
        ]
    ],
    AfterValidator(_at_most_three),
]


def _has_conditions(step: object) -> bool:
    return isinstance(step, Step) or (isinstance(step, dict) and bool({"when", "step"} & set(step)))


class Advice(_Strict):
    """What to tell people."""

    explanation: Text = Field("", description="What happened. May hold {name} and [[optional]].")
    fix: Steps = Field([], description="The likeliest first. The first three that apply are shown.")
    retry: Retry | None = Field(None, description='Whether a retry helps. Quote "no".')
    fix_by: FixBy | None = Field(None, description="Whose problem it is.")
    action: Action | None = Field(None, description="The remedy that the bot may offer.")

    @model_validator(mode="before")
    @classmethod
    def _yaml_reads_no_as_false(cls, data: Any) -> Any:
        is_false = isinstance(data, dict) and data.get("retry") is False
        return {**data, "retry": "no"} if is_false else data


class Situation(Advice):
    """Replaces a rule's advice when the conditions hold."""

    when: When
    title: str = Field("", min_length=1, max_length=60)
    cause: Cause = Cause.NONE
    example: str | Example = Field(description="This situation must be chosen for it.")


class Clue(_Strict):
    """Gives values to every rule's conditions and text."""

    when: When = Field(description="Its named groups become values too.")
    set: dict[str, str] = {}


class Rule(Advice):
    """One way in which jobs fail."""

    id: str = Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", description="Unique and permanent.")
    title: str = Field(min_length=1, max_length=60, description="With no placeholders.")
    cause: Cause = Cause.NONE
    refines: str = Field("", description="In a built-in rule: it is off if that rule is replaced.")
    role: Role = "cause"
    weight: Weight = "specific"
    platforms: list[Platform] = Field([], description="Apply only on these platforms.")
    patterns: list[Annotated[str, AfterValidator(_pattern)]] = Field(
        [], description="RE2 expressions; any one must match within a line."
    )
    unless: list[Expression] = Field([], description="None may match the same line.")
    near: list[Expression] = Field([], description="One must match within 30 lines.")
    facts: dict[str, Expression] = Field({}, description="Each must fully match a fact.")
    when: When = Field({}, description="Conditions on the error. Alone, they try every exception.")
    only_at_end: bool = Field(False, description="The line counts only if the log ends with it.")
    details: list[Expression] = Field([], description="Only capture values for the text.")
    advice: dict[Platform, Advice] = Field({}, description="Replaces keys on one platform.")
    situations: list[Situation] = Field([], description="The first that holds replaces keys.")
    examples: list[str | Example] = Field(min_length=1, description="This rule must answer.")
    near_misses: list[str | Example] = Field(min_length=1, description="This rule must not.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.patterns and not self.facts and not self.when:
            raise ValueError("a rule needs `patterns`, `facts` or `when`")
        if self.role in ("cause", "symptom") and self.cause is Cause.NONE:
            raise ValueError("a rule needs a `cause`, unless its role is warning or harmless")
        if self.role != "harmless" and not self.explanation:
            raise ValueError("a rule needs an `explanation`")
        if any(map(template.placeholders, (self.title, *(each.title for each in self.situations)))):
            raise ValueError("a title cannot hold placeholders")
        known = self._always_known()
        variants: list[Advice] = [self, *self.advice.values()]
        for advice in variants:
            _check_placeholders(advice, known)
        for situation in self.situations:
            _check_placeholders(situation, known | names_given(situation.when))
        return self

    def _always_known(self) -> set[str]:
        groups = [set(compiled(pattern).groupindex) for pattern in self.patterns]
        known = set.intersection(*groups) if groups else set()
        known |= names_given(self.when) | ({"error"} if self.when else set())
        return known.union(self.facts, *(compiled(fact).groupindex for fact in self.facts.values()))


def _check_placeholders(advice: Advice, known: set[str]) -> None:
    for text in (advice.explanation, *advice.fix):
        if isinstance(text, Step):
            missing = template.required(text.step) - known - names_given(text.when)
        else:
            missing = template.required(text) - known
        if missing:
            name = min(missing)
            raise ValueError(
                f"not every pattern captures {{{name}}}; "
                f"put it inside [[ ]] or give a default, as in {{{name}|...}}"
            )


class RuleFile(_Strict):
    """A file of Job Doctor rules."""

    version: Literal[1]
    rules: list[Rule] = []
    clues: list[Clue] = []
    progress: list[ProgressFormat] = []

    @model_validator(mode="after")
    def _holds_something(self) -> Self:
        if self.model_fields_set == {"version"}:
            raise ValueError("a rule file needs a list under `rules`, `clues` or `progress`")
        return self


def check(name: str, content: bytes) -> dict[str, list[dict[str, Any]]]:
    """Returns the file's lists as plain data. Each entry has its `line`."""
    text = decoded(content)
    if isinstance(text, Typo):
        raise _refusal(name, text)
    try:
        check_size(text)
        loader = FAST_LOADER(text)
        root = loader.get_single_node()
        data = loader.construct_document(root) if root else None
    except (yaml.YAMLError, ValueError) as error:
        if isinstance(error, yaml.MarkedYAMLError) and (typo := typo_behind(error, text)):
            raise _refusal(name, typo) from None
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", error)
        raise RuleError(f"{name}:{mark.line + 1 if mark else 1}: bad YAML: {problem}") from None
    except (LookupError, AttributeError, TypeError, OverflowError):
        raise RuleError(f"{name}:1: bad YAML: a value does not fit its `!!` tag") from None
    if root is None or not isinstance(data, dict):
        _refuse_typos(name, text)
        raise RuleError(f"{name}:1: a rule file needs `version: 1` and a list under `rules`")
    try:
        file = RuleFile.model_validate(data)
    except ValidationError as error:
        faults = [f"{name}:{_line(root, e['loc'])}: {_fault(e)}" for e in error.errors()[:10]]
        _refuse_typos(name, text, *faults)
        raise RuleError("\n".join(faults)) from None
    return {
        key: [
            {**entry.model_dump(mode="json", exclude_unset=True), "line": _line(root, (key, index))}
            for index, entry in enumerate(getattr(file, key))
        ]
        for key in ("rules", "clues", "progress")
    }


def _refuse_typos(name: str, text: str, *faults: str) -> None:
    """Only a file that is refused anyway is searched, since advice may start with a curly quote."""
    events = yaml.parse(text, FAST_LOADER)
    typos = (typo_in(event) for event in events if isinstance(event, yaml.ScalarEvent))
    if typo := next(filter(None, typos), None):
        raise _refusal(name, typo, *faults) from None


def _refusal(name: str, typo: Typo, *faults: str) -> RuleError:
    return RuleError("\n".join([f"{name}:{typo.line}: {typo.advice}", *faults]))


def _fault(error: Any) -> str:
    path = error["loc"][2:] or error["loc"][:1]
    where = ".".join(str(key) for key in path if key not in (_PLAIN, _CONDITIONAL)) or "file"
    if error["type"] == "extra_forbidden":
        kinds: tuple[type[BaseModel], ...] = (Rule, Example, RuleFile, Step, Clue, ProgressFormat)
        keys = [key for kind in kinds for key in kind.model_fields]
        nearest = difflib.get_close_matches(str(path[-1]), keys, 1)
        return f"unknown key `{where}`" + (f"; did you mean `{nearest[0]}`?" if nearest else "")
    return f"{where}: {error['msg'].removeprefix('Value error, ')}"


def _line(node: yaml.Node, path: Sequence[str | int]) -> int:
    for step in path:
        if isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if key.value == step), node)
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
    return int(node.start_mark.line) + 1

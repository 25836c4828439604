"""Validates version 1 of the rule format. It is slow to import, so only a changed file loads it."""

from __future__ import annotations

import difflib
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from knowledge.model import PLATFORM_KINDS, Cause, FixBy, Retry, State
from knowledge.rulebook import template
from knowledge.rulebook.expressions import compiled
from knowledge.rulebook.rule import Action, Role, RuleError, Weight
from knowledge.yaml_text import FAST_LOADER, Typo, check_size, decoded, typo_behind, typo_in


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


Expression = Annotated[str, AfterValidator(_expression)]
Text = Annotated[str, AfterValidator(_text)]
Steps = Annotated[list[Text], Field(max_length=3)]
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


class Advice(_Strict):
    """What to tell people."""

    explanation: Text = Field("", description="What happened. May hold {name} and [[optional]].")
    fix: Steps = Field([], description="At most three steps, the likeliest first.")
    retry: Retry | None = Field(None, description='Whether a retry helps. Quote "no".')
    fix_by: FixBy | None = Field(None, description="Whose problem it is.")
    action: Action | None = Field(None, description="The remedy that the bot may offer.")

    @model_validator(mode="before")
    @classmethod
    def _yaml_reads_no_as_false(cls, data: Any) -> Any:
        is_false = isinstance(data, dict) and data.get("retry") is False
        return {**data, "retry": "no"} if is_false else data


class Rule(Advice):
    """One way in which jobs fail."""

    id: str = Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", description="Unique and permanent.")
    title: str = Field(min_length=1, max_length=60, description="With no placeholders.")
    cause: Cause = Cause.NONE
    role: Role = "cause"
    weight: Weight = "specific"
    platforms: list[Platform] = Field([], description="Apply only on these platforms.")
    patterns: list[Annotated[str, AfterValidator(_pattern)]] = Field(
        [], description="RE2 expressions; any one must match within a line."
    )
    unless: list[Expression] = Field([], description="None may match the same line.")
    near: list[Expression] = Field([], description="One must match within 30 lines.")
    facts: dict[str, Expression] = Field({}, description="Each must fully match a fact.")
    details: list[Expression] = Field([], description="Only capture values for the text.")
    advice: dict[Platform, Advice] = Field({}, description="Replaces keys on one platform.")
    examples: list[str | Example] = Field(min_length=1, description="This rule must answer.")
    near_misses: list[str | Example] = Field(min_length=1, description="This rule must not.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.patterns and not self.facts:
            raise ValueError("a rule needs `patterns` or `facts`")
        if self.role in ("cause", "symptom") and self.cause is Cause.NONE:
            raise ValueError("a rule needs a `cause`, unless its role is warning or harmless")
        if self.role != "harmless" and not self.explanation:
            raise ValueError("a rule needs an `explanation`")
        if template.placeholders(self.title):
            raise ValueError("a title cannot hold placeholders")
        variants: list[Advice] = [self, *self.advice.values()]
        for advice in variants:
            for text in (advice.explanation, *advice.fix):
                if missing := template.required(text) - self._always_known():
                    name = min(missing)
                    raise ValueError(
                        f"not every pattern captures {{{name}}}; "
                        f"put it inside [[ ]] or give a default, as in {{{name}|...}}"
                    )
        return self

    def _always_known(self) -> set[str]:
        groups = [set(compiled(pattern).groupindex) for pattern in self.patterns]
        known = set.intersection(*groups) if groups else set()
        return known.union(self.facts, *(compiled(fact).groupindex for fact in self.facts.values()))


class RuleFile(_Strict):
    """A file of Job Doctor rules."""

    version: Literal[1]
    rules: list[Rule]


def check(name: str, content: bytes) -> list[dict[str, Any]]:
    """Returns the file's rules as plain data, each with its `line`."""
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
        rules = RuleFile.model_validate(data).rules
    except ValidationError as error:
        faults = [f"{name}:{_line(root, e['loc'])}: {_fault(e)}" for e in error.errors()[:10]]
        _refuse_typos(name, text, *faults)
        raise RuleError("\n".join(faults)) from None
    return [
        {**rule.model_dump(mode="json", exclude_unset=True), "line": _line(root, ("rules", index))}
        for index, rule in enumerate(rules)
    ]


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
    where = ".".join(map(str, path))
    if error["type"] == "extra_forbidden":
        keys = [*Rule.model_fields, *Example.model_fields, *RuleFile.model_fields]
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

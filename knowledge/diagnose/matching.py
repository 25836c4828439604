"""Finds the rules that match a line, an exception or the platform's facts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from knowledge.diagnose.values import ErrorValues, surroundings
from knowledge.logs.exceptions import BROKEN_LINKS
from knowledge.logs.lines import Line
from knowledge.logs.phrases import Tag
from knowledge.logs.tracebacks import Chain, Raised
from knowledge.model import Cause, Evidence, Fact
from knowledge.rulebook.conditions import Value, holds
from knowledge.rulebook.expressions import any_match, captures, compiled
from knowledge.rulebook.finder import Finder
from knowledge.rulebook.rule import Rule, Rulebook

_WRAPPED_WIDTH = range(55, 161)
_BEFORE_THE_MESSAGE = re.compile(r"(?i)^.{0,120}?\b(error|fatal|critical)\b\W*")
_TOO_VAGUE = (Cause.UNKNOWN, Cause.USER_CODE)
_WEIGHT = {"generic": 0, "specific": 1, "decisive": 2}


@dataclass(slots=True)
class Hit:
    rule: Rule
    at: int = -1
    """The index of its line; -1 for a rule that needs only facts."""
    span: tuple[int, int] = (0, 0)
    values: dict[str, Value] = field(default_factory=dict)
    facts: Sequence[Fact] = ()

    @property
    def is_guess(self) -> bool:
        return self.rule.is_guess

    @property
    def strength(self) -> tuple[bool, int, bool, int, bool]:
        """Orders the rules that match the same error."""
        rule = self.rule
        conditions = len(rule.facts) + bool(rule.near) + bool(rule.platforms) + bool(rule.when)
        says_why = rule.cause is not Cause.UNKNOWN
        # A team knows its own errors, so a new built-in rule never takes one from it.
        is_teams = not rule.is_built_in and rule.role == "cause" and rule.weight != "generic"
        return (
            says_why,
            _WEIGHT[rule.weight] + len(_WEIGHT) * is_teams,
            rule.role != "symptom",
            conditions,
            bool(rule.facts),
        )


class Matcher:
    """The rules, as they apply to one job."""

    def __init__(self, rulebook: Rulebook, finder: Finder, evidence: Evidence) -> None:
        self._rules = rulebook.rules
        self._about_exception = rulebook.about
        self._by_exception: dict[tuple[str, ...], list[Hit]] = {}
        self._finder = finder
        self._platform = evidence.platform
        self.facts = evidence.facts + ((Fact("state", evidence.state),) if evidence.state else ())

    def on_facts(self) -> list[Hit]:
        rules = (rule for rule in self._rules if self.facts and not (rule.patterns or rule.when))
        return [hit for rule in rules if (hit := self._with_facts(rule))]

    def on_lines(self, lines: Sequence[Line], chains: Sequence[Chain]) -> dict[int, list[Hit]]:
        """Returns the hits of each line that has any, with the strongest first."""
        links = [(raised, chain) for chain in chains for raised in chain]
        raised_at = {at: link for link in links for at in (link[0].at, *link[0].more)}
        found = {}
        for at, line in enumerate(lines):
            if line.is_quoted or not line.body:
                continue
            hits = list(self._on_text(line.text, at, lines))
            if _may_be_wrapped(lines, at):
                hits += self._across_wrap(at, lines)
            raised, chain = raised_at.get(at, (None, []))
            if raised and raised.at == at and raised.type:
                hits += self._on_exception(raised, chain, lines)
            if hits := _that_hold(hits, lines, raised, chain):
                hits = [hit for hit in hits if hit.rule.role == "harmless"] or hits
                found[at] = sorted(hits, key=lambda hit: hit.strength, reverse=True)
        return found

    def guess_for(self, lines: Sequence[Line], at: int) -> Hit | None:
        """Reads an error that the job only logged as if it were an exception's message."""
        said = Raised(at, at, "Error", _BEFORE_THE_MESSAGE.sub("", lines[at].body))
        guesses = (hit for hit in self._on_exception(said, [said], lines) if hit.is_guess)
        return next((hit for hit in guesses if hit.rule.cause not in _TOO_VAGUE), None)

    def _on_exception(self, raised: Raised, chain: Chain, lines: Sequence[Line]) -> list[Hit]:
        """Returns the first rule about exceptions that holds, of each weight."""
        values = ErrorValues(lines, raised.at, raised, chain)
        # A thousand ranks may raise the same exception, and there are hundreds of these rules.
        key = (raised.type, values.text("message"), values.text("traceback"))
        if key not in self._by_exception:
            first: dict[str, Hit] = {}
            is_second_hand = raised.is_wrapper or raised.name in BROKEN_LINKS
            for rule in self._about_exception(raised.name):
                if rule.is_guess and is_second_hand:
                    continue
                if rule.weight in first or (found := holds(rule.when, values)) is None:
                    continue
                if hit := self._with_facts(rule):
                    first[rule.weight] = replace(hit, values=hit.values | found)
            self._by_exception[key] = [*first.values()]
        return [replace(hit, at=raised.at) for hit in self._by_exception[key]]

    def _on_text(self, text: str, at: int, lines: Sequence[Line]) -> Iterator[Hit]:
        matched = set()
        for index, _ in sorted(self._finder.first_hits(text.encode())):
            if index >= len(self._finder.patterns):
                continue
            rule, pattern = self._finder.patterns[index]
            if rule in matched or not (hit := self._with_facts(rule)):
                continue
            if not (match := compiled(pattern).search(text)):
                continue
            matched.add(rule)
            if any_match(rule.unless, text):
                continue
            if not rule.near or any_match(rule.near, surroundings(lines, at)):
                values = {name: Value(value, text) for name, value in captures(match).items()}
                yield Hit(rule, at, match.span(), hit.values | values, hit.facts)

    def _across_wrap(self, at: int, lines: Sequence[Line]) -> list[Hit]:
        first = lines[at].text.rstrip()
        joined = f"{first} {lines[at + 1].body.strip()}"
        hits = self._on_text(joined, at, lines)
        return [hit for hit in hits if hit.span[0] < len(first) < hit.span[1] < hit.span[0] + 120]

    def _with_facts(self, rule: Rule) -> Hit | None:
        if not rule.applies_on(self._platform):
            return None
        values: dict[str, Value] = {}
        facts = []
        for name, expression in rule.facts.items():
            for fact in self.facts:
                if fact.name == name and (match := compiled(expression).fullmatch(fact.value)):
                    found = {name: fact.value} | captures(match)
                    values |= {key: Value(text, fact.value) for key, text in found.items()}
                    facts.append(fact)
                    break
            else:
                return None
        return Hit(rule, values=values, facts=facts)


def _that_hold(
    hits: list[Hit], lines: Sequence[Line], raised: Raised | None, chain: Sequence[Raised]
) -> list[Hit]:
    """Drops the hits of rules whose patterns match, but whose conditions do not hold."""
    kept = []
    for hit in hits:
        if hit.rule.when and hit.rule.patterns:
            found = holds(hit.rule.when, ErrorValues(lines, hit.at, raised, chain, hit.values))
            if found is None:
                continue
            hit.values |= found
        kept.append(hit)
    return kept


def _may_be_wrapped(lines: Sequence[Line], at: int) -> bool:
    line = lines[at]
    if len(line.text) not in _WRAPPED_WIDTH or at + 1 == len(lines) or Tag.PROGRESS in line.tags:
        return False
    following = lines[at + 1]
    return (
        line.body[-1] not in ".!]"
        and following.speaker == line.speaker
        and not (following.is_quoted or following.level)
        and following.tags.isdisjoint((Tag.OTHER_PROGRAM, Tag.PROGRESS))
        and following.body.lstrip()[:1].isalpha()
        and ": " not in following.body[:20]
    )

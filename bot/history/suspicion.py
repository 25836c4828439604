"""Decides whether jobs fail on a node more than chance explains.

The test is a likelihood ratio: "this node kills some of its jobs" against "people's jobs fail here
as they do elsewhere". Unlike a p-value, such a ratio may be looked at after every failure.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

ALL_NODES = ""
LEVEL = 0.01
"""This chance of a false alarm is shared out among the nodes."""
KILL_RATES = (0.2, 0.5, 0.9)
FEWEST_PEOPLE = 3
FEWEST_JOBS_ELSEWHERE = 10
# One person's jobs of one day tend to fail together, so they are not so many separate trials.
TRIALS_A_DAY = 3
MOST_FROM_ONE_PERSON = math.log(50)
JOBS_TO_KNOW_A_PERSON = 20


class Runs(NamedTuple):
    node: str
    person: str
    day: date
    jobs: int
    share: float


class BlamedFailure(NamedTuple):
    node: str
    person: str
    day: date
    failure_id: int
    batch: str
    blame: float


class Suspect(NamedTuple):
    node: str
    failures: Sequence[BlamedFailure]
    jobs: int
    failures_elsewhere: int
    jobs_elsewhere: int


@dataclass
class Tally:
    jobs: int = 0
    share: float = 0
    blame: float = 0
    batches: set[str] = field(default_factory=set)

    def without(self, part: Tally) -> Tally:
        share = max(self.share - part.share, 0)
        return Tally(self.jobs - part.jobs, share, min(max(self.blame - part.blame, 0), share))

    def rate(self, usual: float) -> float:
        """Returns the failure rate, drawn towards the usual one while there are few jobs."""
        return (self.blame + usual) / (self.share + 1)


Days = dict[tuple[str, date], Tally]
"""The keys are a person and a day."""


def candidates(failures: Iterable[BlamedFailure]) -> set[str]:
    people: dict[str, set[str]] = defaultdict(set)
    for failure in failures:
        people[failure.node].add(failure.person)
    return {node for node, names in people.items() if len(names) >= FEWEST_PEOPLE}


def suspects(
    runs: Sequence[Runs], failures: Sequence[BlamedFailure], nodes: int, known: Collection[str] = ()
) -> list[Suspect]:
    """Returns the clearest suspect first. Its failures do not count against other nodes."""
    found: list[Suspect] = []
    explained = {failure.failure_id for failure in failures if failure.node in known}
    failures = [each for each in failures if each.node in known or each.failure_id not in explained]
    while names := sorted(candidates(failures)):
        tallies = _tallies(runs, failures)
        weeks = _by_person(tallies[ALL_NODES])
        score, worst = max((_evidence(tallies[n], tallies[ALL_NODES], weeks), n) for n in names)
        if score < math.log(max(nodes, 1) / LEVEL):
            break
        found.append(_described(worst, tallies, failures))
        explained = {failure.failure_id for failure in found[-1].failures}
        failures = [failure for failure in failures if failure.failure_id not in explained]
    return found


def _tallies(runs: Iterable[Runs], failures: Iterable[BlamedFailure]) -> dict[str, Days]:
    """A failure counts only where the watcher saw that person's other jobs end too."""
    tallies: dict[str, Days] = defaultdict(dict)
    for run in runs:
        tallies[run.node][run.person, run.day] = Tally(run.jobs, run.share)
    for failure in failures:
        for node in (failure.node, ALL_NODES):
            if tally := tallies[node].get((failure.person, failure.day)):
                tally.blame += failure.blame
                tally.batches.add(failure.batch)
    return tallies


def _by_person(days: Days) -> dict[str, Tally]:
    weeks: dict[str, Tally] = defaultdict(Tally)
    for (person, _), tally in days.items():
        weeks[person].share += tally.share
        weeks[person].blame += tally.blame
    return weeks


def _evidence(here: Days, everywhere: Days, weeks: dict[str, Tally]) -> float:
    """Returns the logarithm of the likelihood ratio, averaged over how bad the node may be."""
    elsewhere = weeks | {name: weeks[name].without(t) for name, t in _by_person(here).items()}
    if sum(tally.share for tally in elsewhere.values()) < FEWEST_JOBS_ELSEWHERE:
        return -math.inf
    usual = _usual_rate(elsewhere.values())
    # The highest of the rates elsewhere: everyone's, that person's, and theirs on that day.
    expected = {
        key: max(usual, elsewhere[key[0]].rate(usual), everywhere[key].without(tally).rate(usual))
        for key, tally in here.items()
    }
    logs = [_log_ratio(here, expected, kill_rate) for kill_rate in KILL_RATES]
    return max(logs) + math.log(sum(math.exp(each - max(logs)) for each in logs) / len(logs))


def _log_ratio(here: Days, expected: dict[tuple[str, date], float], kill_rate: float) -> float:
    by_person: dict[str, float] = defaultdict(float)
    for (person, day), tally in here.items():
        size = max(tally.share, 1)
        surplus = (min(tally.blame, size) / expected[person, day] - tally.share) / size
        trials = min(size, TRIALS_A_DAY, len(tally.batches) if surplus > 0 else size)
        by_person[person] += trials * math.log1p(kill_rate * surplus)
    return sum(min(each, MOST_FROM_ONE_PERSON) for each in by_person.values())


def _usual_rate(people: Iterable[Tally]) -> float:
    """Returns the usual failure rate, which no one person or broken script can dominate."""
    failures, jobs = 1.0, 2.0
    for tally in people:
        is_broken = tally.share >= FEWEST_JOBS_ELSEWHERE and tally.blame > tally.share / 2
        if tally.share and not is_broken:
            weight = min(tally.share, JOBS_TO_KNOW_A_PERSON)
            failures, jobs = failures + weight * tally.blame / tally.share, jobs + weight
    return failures / jobs


def _described(node: str, tallies: dict[str, Days], failures: Sequence[BlamedFailure]) -> Suspect:
    own = [failure for failure in failures if failure.node == node]
    jobs, all_jobs = (sum(t.jobs for t in tallies[name].values()) for name in (node, ALL_NODES))
    others = len({failure.failure_id for failure in failures}) - len(own)
    return Suspect(node, own, max(jobs, len(own)), others, max(all_jobs - jobs, others))

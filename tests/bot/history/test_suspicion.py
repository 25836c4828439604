from dataclasses import replace
from datetime import date

import pytest

from bot.history.suspicion import ALL_NODES, BlamedFailure, Runs, suspects
from tests.bot.reports.week import BAD, Week

DAY = date(2026, 1, 5)
PEOPLE = ["ana", "ben", "cy", "dee"]


@pytest.mark.parametrize("seed", range(4))
def test_a_week_flags_the_bad_node_and_no_other(seed):
    week = Week(kill_rate=0.8)
    assert week.flagged(seed) == {BAD}
    assert replace(week, kill_rate=0).flagged(seed) == set()


def flagged(failures, nodes=20, known=()):
    """Everyone has two successes on every node but the first two, besides these failures."""
    jobs = [(p, [f"n{n}"], None) for p in PEOPLE for n in range(2, nodes)] * 2 + failures
    shares, strikes = {}, []
    for id, (person, names, batch) in enumerate(jobs):
        for node, share in [(ALL_NODES, 1), *((name, 1 / len(names)) for name in names)]:
            shares.setdefault((node, person), []).append(share)
            if batch and node:
                strikes.append(BlamedFailure(node, person, DAY, id, f"{person} {batch}", share))
    runs = [Runs(*key, DAY, len(each), sum(each)) for key, each in shares.items()]
    return [suspect.node for suspect in suspects(runs, strikes, nodes, known)]


def test_a_few_people_are_enough_but_two_never_are():
    assert flagged([(person, ["n0"], "job") for person in PEOPLE]) == ["n0"]
    assert (
        flagged([(person, ["n0"], f"job {n}") for person in PEOPLE[:2] for n in range(500)]) == []
    )


def test_the_node_beside_a_suspect_is_not_blamed_for_their_shared_jobs():
    shared = [(person, ["n0", "n1"], f"pair {n}") for person in PEOPLE for n in range(3)]
    assert flagged([*shared, *((person, ["n0"], "alone") for person in PEOPLE)]) == ["n0"]
    assert flagged(shared, known={"n0"}) == ["n0"]


def test_an_outage_of_every_node_flags_none():
    assert flagged([(person, [f"n{n}"], f"job {n}") for person in PEOPLE for n in range(20)]) == []


def test_with_nothing_to_compare_no_node_is_flagged():
    failures = [(person, ["n0"], f"job {n}") for person in PEOPLE for n in range(9)]
    assert flagged(failures, nodes=1) == []
    no_watcher = [
        BlamedFailure("n0", person, DAY, id, str(id), 1) for id, person in enumerate(PEOPLE * 9)
    ]
    assert suspects([], no_watcher, 0) == []

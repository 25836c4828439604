"""Injects faults into jobs of random shapes, on ranks and at calls that a seed draws."""

import random

import pytest

from knowledge.model import Cause, Evidence
from tests.fuzz.fuzzing import scaled
from tests.knowledge.dumps.simulation import Job, as_json, as_pickle, files
from tests.knowledge.stories import base

SEEDS = range(scaled(100))


def any_job(dice):
    shape = dice.choice(
        [(1, 1, 4), (2, 1, 2), (1, 4, 1), (1, 2, 3), (2, 2, 2), (4, 2, 1), (2, 3, 2)]
    )
    reads = dice.sample(["batch", "layer", "send", "recv", "gradients"], dice.randrange(3))
    return Job(*shape, reads=frozenset({"loss", *reads}))


def after_the_first_step(dice, job, rank):
    count = len(job.calls[rank])
    return dice.randrange(count // job.steps, count - 1)


def named(dice, job, without=()):
    dumps = job.dumps(only_unfinished=dice.random() < 0.5)
    logs = files(dumps, dice.choice([as_json, as_pickle]), without)
    dice.shuffle(logs)
    answer = base().diagnose(Evidence(tuple(logs)))
    assert answer.cause is Cause.COLLECTIVE
    return [culprit.rank for culprit in answer.culprits]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rank_that_stops_is_named_and_its_victims_are_not(seed):
    job = any_job(dice := random.Random(seed))
    rank = dice.choice(job.ranks)
    job.stops[rank] = after_the_first_step(dice, job, rank)
    assert named(dice, job) == [rank]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rank_that_dies_with_no_dump_is_named(seed):
    job = any_job(dice := random.Random(seed))
    rank = dice.choice(job.ranks)
    job.stops[rank] = after_the_first_step(dice, job, rank)
    assert named(dice, job, without=[rank]) == [rank]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rank_whose_gpu_fails_is_named(seed):
    job = any_job(dice := random.Random(seed))
    rank = dice.choice(job.ranks)
    job.stops[rank] = after_the_first_step(dice, job, rank)
    job.blind[rank] = job.stops[rank] - dice.randint(2, 6)
    unseen = job.calls[rank][job.blind[rank] : job.run()[0][rank]]
    # A send that seems unfinished looks just like one that its peer never answered.
    is_provable = any(" " not in call.name and call.name != "broadcast" for call in unseen)
    assert named(dice, job) in ([[rank]] if is_provable else [[rank], []])


@pytest.mark.parametrize("seed", SEEDS)
def test_of_two_ranks_that_stop_each_that_got_that_far_is_named(seed):
    job = any_job(dice := random.Random(seed))
    job.stops = {r: after_the_first_step(dice, job, r) for r in dice.sample(job.ranks, 2)}
    made, done = job.run()
    stopped = {rank for rank, stop in job.stops.items() if made[rank] == stop}
    idle = {rank for rank in stopped if done[rank] == made[rank]}
    culprits = {*named(dice, job)}
    assert culprits <= stopped and culprits & idle


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rank_that_makes_another_call_is_named(seed):
    job = any_job(dice := random.Random(seed))
    rank = dice.choice(job.ranks)
    call = dice.choice([call for call in job.calls[rank] if call.attendees > 2])
    setattr(call, *dice.choice([("size", 17), ("name", "all_to_all")]))
    assert named(dice, job) == [rank]

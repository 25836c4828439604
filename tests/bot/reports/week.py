"""A seeded week on a cluster. `python -m tests.bot.reports.week` counts hits and false alarms."""

import random
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from itertools import count

from bot.db.columns import now
from bot.db.tables import Failure
from bot.history import nodes, suspicion
from bot.history.suspicion import Runs
from bot.model import Job, Owner
from knowledge.model import Cause, Diagnosis, State

BAD = "gpu-5"
EVERYDAY = [Cause.GPU_OOM, Cause.HOST_OOM, Cause.UNKNOWN, Cause.NOT_FOUND, Cause.USER_CODE]


@dataclass(frozen=True)
class Week:
    """`p0`'s script always fails, in a way that a node could cause. The others have bad days,
    favourite nodes, jobs on neighbouring nodes, and broken arrays that land on one node."""

    kill_rate: float = 0.6
    nodes: int = 32
    people: int = 12
    jobs: int = 1500
    days: int = 7

    def endings(self, seed):
        chance, ids = random.Random(seed), count(1)
        rates = [1, *(chance.uniform(0.03, 0.25) for _ in range(self.people - 1))]
        homes = [chance.randrange(self.nodes) for _ in rates]
        today = now().replace(hour=0, minute=0)
        for day in range(self.days):
            todays = [max(rate, 0.7) if chance.random() < 0.1 else rate for rate in rates]
            for _ in range(self.jobs // self.days):
                person = 0 if chance.random() < 0.15 else chance.randrange(1, self.people)
                first = homes[person] if chance.random() < 0.25 else chance.randrange(self.nodes)
                width = chance.choices([1, 2, 4, 8], [75, 12, 9, 4])[0]
                names = tuple(
                    f"gpu-{(first // width * width + n) % self.nodes}" for n in range(width)
                )
                is_broken = chance.random() < todays[person]
                own = (chance.choice(EVERYDAY) if person else Cause.UNKNOWN) if is_broken else None
                tasks, family = (20, f"a{next(ids)}") if chance.random() < 0.02 else (1, None)
                for _ in range(tasks):
                    is_killed = BAD in names and chance.random() < self.kill_rate
                    cause, id = own or (Cause.UNKNOWN if is_killed else None), str(next(ids))
                    job = Job(
                        *("shop", id, id, id, State.FAILED if cause else State.SUCCEEDED),
                        owner=Owner(f"p{person}", verified=True),
                        ended_at=today - timedelta(days=self.days - 1 - day),
                        nodes=names,
                        family=family,
                    )
                    yield job, cause

    def flagged(self, seed, every=50):
        """The nodes that were suspect at any look, with one after every few failures."""
        jobs, shares, strikes, told, failures = Counter(), Counter(), [], set(), 0
        for job, cause in self.endings(seed):
            for run in nodes.runs_of(job):
                jobs[run[:3]] += 1
                shares[run[:3]] += run.share
            if cause:
                diagnosis, failures = Diagnosis(cause, "", ""), failures + 1
                failure = Failure(id=int(job.id), job=job, cause=cause, diagnosis=diagnosis)
                strikes += nodes.blamed_failures(failure)
            if cause and failures % every == 0:
                runs = [Runs(*key, jobs[key], shares[key]) for key in jobs]
                told |= {each.node for each in suspicion.suspects(runs, strikes, self.nodes, told)}
        return told


def main(seeds=100):
    for kill_rate in (0, 0.6, 0.9, 0.3):
        results = [Week(kill_rate).flagged(seed) for seed in range(seeds)]
        found = sum(BAD in told for told in results) if kill_rate else 0
        wrong = sum(bool(told - {BAD} if kill_rate else told) for told in results)
        print(f"Kills {kill_rate:.0%}: found in {found}, a good node in {wrong}, of {seeds} weeks")


if __name__ == "__main__":
    main()

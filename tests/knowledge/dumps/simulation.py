"""Simulates a tensor-, pipeline- and data-parallel NCCL job, and writes each rank's dump.

A rank's GPU runs its calls in order. Its CPU queues calls ahead of the GPU, as far as the next
point at which it reads a result.
"""

import json
import pickle
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import product

from knowledge.model import Log

NOON = 1_772_366_400  # 2026-03-01 12:00 UTC


@dataclass
class Call:
    group: str
    name: str
    sequence: int
    meeting: tuple
    """All calls with the same meeting finish together."""
    attendees: int
    is_read: bool
    size: int = 4096


@dataclass
class Job:
    tensor: int = 1
    pipeline: int = 1
    data: int = 4
    steps: int = 4
    reads: frozenset = frozenset({"loss"})
    """The CPU waits for the GPU after these parts of a step."""
    stops: dict = field(default_factory=dict)
    """Each of these ranks makes only so many calls."""
    blind: dict = field(default_factory=dict)
    """After a GPU error, each of these ranks sees only so many of its calls finish."""
    began: int = NOON

    def __post_init__(self):
        self.places = [*product(range(self.pipeline), range(self.data), range(self.tensor))]
        self.ranks = range(len(self.places))
        self.groups = {"0": ("default_pg", [*self.ranks])}
        for axis, kind in enumerate(("pp", "dp", "tp")):
            members = defaultdict(list)
            for rank, place in enumerate(self.places):
                members[place[:axis] + place[axis + 1 :]].append(rank)
            for ranks in members.values():
                if ranks[1:]:
                    self.groups[str(len(self.groups))] = (kind, ranks)
        self.calls = [self._program(rank) for rank in self.ranks]

    def _program(self, rank):
        own = {kind: name for name, (kind, ranks) in self.groups.items() if rank in ranks}
        stage, calls, counts = self.places[rank][0], [], Counter()

        def collective(kind, name, part):
            if group := own.get(kind):
                counts[group] += 1
                number, size = counts[group], len(self.groups[group][1])
                calls.append(Call(group, name, number, (group, number), size, part in self.reads))

        def transfer(name, peer):
            if 0 <= peer < self.pipeline:
                counts["p2p"] += 1
                counts[peer] += 1
                meeting = (own["pp"], min(stage, peer), counts[peer])
                text = f"{name} {stage}{'->' if name == 'send' else '<-'}{peer}"
                calls.append(Call(own["pp"], text, counts["p2p"], meeting, 2, name in self.reads))

        for _ in range(self.steps):
            for direction in (1, -1):
                transfer("recv", stage - direction)
                collective("tp", "broadcast", "batch")
                collective("tp", "_all_gather_base", "layer")
                transfer("send", stage + direction)
            collective("dp", "_reduce_scatter_base", "gradients")
            collective("default_pg", "all_reduce", "loss")
        return calls

    def run(self):
        """Returns, for each rank, how many calls it has made and how many have finished."""
        done = [0] * len(self.calls)
        while True:
            made = [self._made(rank, done[rank]) for rank in self.ranks]
            meetings = defaultdict(list)
            for rank in self.ranks:
                if done[rank] < made[rank]:
                    meetings[self.calls[rank][done[rank]].meeting].append(rank)
            before = sum(done)
            for ranks in meetings.values():
                calls = [self.calls[rank][done[rank]] for rank in ranks]
                kinds = {(call.name, call.size) for call in calls if " " not in call.name}
                if len(ranks) == calls[0].attendees and len(kinds) < 2:
                    for rank in ranks:
                        done[rank] += 1
            if sum(done) == before:
                return made, [min(done[rank], self.blind.get(rank, 10**9)) for rank in self.ranks]

    def _made(self, rank, done):
        calls = self.calls[rank]
        ahead = next((at + 1 for at in range(done, len(calls)) if calls[at].is_read), len(calls))
        return min(ahead, self.stops.get(rank, ahead))

    def dumps(self, only_unfinished=False):
        made, done = self.run()
        return [self._dump(rank, made[rank], done[rank], only_unfinished) for rank in self.ranks]

    def _dump(self, rank, made, done, only_unfinished):
        own = [name for name, (_, ranks) in self.groups.items() if rank in ranks]
        entries, status = [], {}
        for at, call in enumerate(self.calls[rank][:made]):
            counts = status.setdefault(
                str(own.index(call.group)), {"last_completed_collective": -1}
            )
            counts["last_enqueued_collective"] = call.sequence
            if at < done:
                counts["last_completed_collective"] = call.sequence
            is_p2p = " " in call.name
            entry = {
                "frames": [
                    {"name": "call", "filename": "/env/site-packages/torch/c10d.py", "line": 9},
                    {"name": "step", "filename": "/home/ana/train.py", "line": 88},
                ],
                "pg_id": own.index(call.group),
                "process_group": (call.group, self.groups[call.group][0]),
                "collective_seq_id": 0 if is_p2p else call.sequence,
                "p2p_seq_id": call.sequence if is_p2p else 0,
                "profiling_name": f"nccl:{call.name}",
                "time_created_ns": self.began * 10**9 + at * 10**6,
                "input_sizes": [[call.size]],
                "input_dtypes": ["Float"],
                "state": "completed" if at < done else "scheduled",
                "retired": at < done,
                "timeout_ms": 600_000,
                "is_p2p": is_p2p,
            }
            if at >= done or not only_unfinished:
                entries.append(entry)
        config = {
            name: {"name": name, "desc": self.groups[name][0], "ranks": str(self.groups[name][1])}
            for name in own
        }
        return {"version": "2.10", "pg_config": config, "pg_status": status, "entries": entries}


def as_pickle(dump):
    return pickle.dumps(dump, protocol=2)


def as_json(dump):
    return json.dumps(dump, sort_keys=True).encode()


def files(dumps, write=as_pickle, without=()):
    return [
        Log.of(f"nccl_trace_rank_{rank}", write(dump))
        for rank, dump in enumerate(dumps)
        if rank not in without
    ]

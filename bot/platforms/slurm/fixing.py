"""Works out the one setting that a fix changes, from what the controller or accounting has."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from bot.errors import Refusal
from bot.model import Change, Fix, Job, Remedy
from bot.platforms import fixes
from bot.platforms.protocol import Platform
from bot.platforms.slurm import ceilings
from bot.platforms.slurm.commands import Commands
from bot.platforms.slurm.records import Record
from bot.platforms.slurm.sbatch import Submission
from bot.platforms.slurm.values import (
    clock,
    gpus_in_tres,
    megabytes,
    node_names,
    number,
    resources,
    seconds,
    size,
)

T = TypeVar("T")

REMEDIES = (Remedy.MORE_MEMORY, Remedy.MORE_TIME, Remedy.AVOID_NODE)
_MEMORY = {"--mem": "node", "--mem-per-cpu": "CPU", "--mem-per-gpu": "GPU"}
_PER_GPU = re.compile(r"((?:gres[:/])?gpu[:=])(\d+)")


@dataclass(frozen=True)
class Update:
    change: Change
    setting: str
    """As `scontrol update` takes it."""
    option: str
    value: str
    """With `option`, as sbatch takes it."""
    note: str | None = None


@dataclass(frozen=True)
class Fixer:
    platform: Platform
    slurm: Commands
    job: Job
    records: Sequence[Record]

    def update(self, fix: Fix) -> Update:
        if fix.remedy is Remedy.MORE_MEMORY:
            return self._more_memory()
        if fix.remedy is Remedy.MORE_TIME:
            return self._more_time()
        if fix.remedy is Remedy.AVOID_NODE:
            return self._avoid(fixes.node_to_avoid(self.job, fix))
        raise Refusal("I cannot make that change to a Slurm job.")

    def has(self, setting: str) -> bool:
        """Whether the controller shows this setting on every record."""
        key, _, value = setting.partition("=")
        if key == "TimeLimit":
            return all(seconds(record.time_limit) == int(value) * 60 for record in self.records)
        if key == "ExcNodeList":
            return all(set(value.split(",")) <= set(each) for each in self._excluded())
        if key == "MemPerTres":
            return all(record.memory_per_gpu == value for record in self.records)
        return all(megabytes(record.least_memory) >= int(value) for record in self.records)

    def _more_memory(self) -> Update:
        first = self.records[0]
        option, key, before = self._memory_request()
        tres = resources(first.tres)
        nodes = max(number(tres.get("node", "")), 1)
        units = {"--mem-per-cpu": number(tres.get("cpu", "")), "--mem-per-gpu": _gpus(first)}
        each_node = units.get(option, nodes) / nodes
        if not before or not each_node:
            raise Refusal("The job has no memory limit of its own that I could raise.")
        wanted = fixes.more_memory(self.platform, int(before * each_node * 2**20)) / 2**20
        ceiling = ceilings.on_memory(self.slurm, first)
        binds = ceiling if ceiling and ceiling.amount < wanted else None
        after = int(round((binds.amount if binds else wanted) / each_node, 3))
        if after <= before:
            raise _at_ceiling(size(before * each_node) + " on each node", binds)
        change = Change(f"Memory per {_MEMORY[option]}", size(before), size(after))
        return Update(change, f"{key}{after}", option, f"{after}M", _capped(binds))

    def _memory_request(self) -> tuple[str, str, float]:
        """The sbatch option, the start of the setting, and megabytes."""
        first = self.records[0]
        if not all(record.in_controller for record in self.records):
            tres = resources(self._shared([record.tres for record in self.records]))
            given = Submission.of(self.slurm, first).given(_MEMORY)
            option = given.name if given else "--mem"
            units = {"--mem": tres.get("node", ""), "--mem-per-cpu": tres.get("cpu", "")}
            count = number(units[option]) if option in units else _gpus(first)
            return option, "", megabytes(tres.get("mem", "")) / max(count, 1)
        least, per_gpu = self._shared([(r.least_memory, r.memory_per_gpu) for r in self.records])
        # squeue does not say what the amount is for. A job's name or comment can add a match.
        shown = self.slurm.text("scontrol", "show", "job", first.id)
        keys = set(re.findall(r"\bMinMemory(?:CPU|Node|TRES)=", shown))
        # A site's default for each GPU is shown beside a request of another kind, which wins.
        is_per_gpu = not megabytes(least) or keys == {"MinMemoryTRES="}
        if is_per_gpu and (match := _PER_GPU.fullmatch(per_gpu)):
            return "--mem-per-gpu", f"MemPerTres={match[1]}", int(match[2])
        if keys not in ({"MinMemoryCPU="}, {"MinMemoryNode="}):
            raise Refusal("I cannot tell whether the job asks for memory per node or per CPU.")
        key = keys.pop()
        return "--mem-per-cpu" if "CPU" in key else "--mem", key, megabytes(least)

    def _more_time(self) -> Update:
        before = self._shared([seconds(record.time_limit) for record in self.records])
        if not before:
            raise Refusal("The job has no time limit of its own that I could raise.")
        wanted = fixes.more_time(self.platform, timedelta(seconds=before)).total_seconds()
        ceiling = ceilings.on_time(self.slurm, self.records[0])
        binds = ceiling if ceiling and ceiling.amount < wanted else None
        minutes = int((binds.amount if binds else wanted) // 60)
        if minutes * 60 <= before:
            raise _at_ceiling(f"a time limit of {clock(before)}", binds)
        change = Change("Time limit", clock(before), clock(minutes * 60))
        return Update(change, f"TimeLimit={minutes}", "--time", change.after, _capped(binds))

    def _avoid(self, node: str) -> Update:
        first = self.records[0]
        if all(record.in_controller for record in self.records):
            before = self._shared(self._excluded())
            if any(node in required for required in self._hostlists("%n")):
                raise Refusal(f"The job asks for {node} by name (`--nodelist`), so it needs it.")
        else:
            given = Submission.of(self.slurm, first).given(["--exclude"])
            before = node_names(given.value) if given else ()
        after = ",".join(dict.fromkeys((*before, node)))
        others = {
            row["NodeList"]
            for row in self.slurm.sinfo(("NodeList", "Partition"))
            if row["Partition"].rstrip("*") in first.partition.split(",")
        } - {*before, node}
        if len(others) < max(number(resources(first.tres).get("node", "")), 1):
            raise Refusal(f"Without {node}, partition {first.partition} has too few nodes for it.")
        change = Change("Excluded nodes", ",".join(before) or "none", after)
        return Update(change, f"ExcNodeList={after}", "--exclude", after)

    def _excluded(self) -> list[tuple[str, ...]]:
        return self._hostlists("%x")

    def _hostlists(self, column: str) -> list[tuple[str, ...]]:
        """The long names of these columns differ by release."""
        first, ids = self.records[0], {record.id for record in self.records}
        which = (f"--jobs={first.array or first.number}", "--states=all", "--array")
        text = self.slurm.text("squeue", "--all", "--noheader", f"--format=%i {column}", *which)
        rows = (line.strip().partition(" ") for line in text.splitlines())
        lists = [node_names(hosts.replace("(null)", "")) for id, _, hosts in rows if id in ids]
        return lists or [()]

    def _shared(self, values: Sequence[T]) -> T:
        if len(set(values)) > 1:
            raise Refusal(
                "Its failed tasks do not all have the same settings. "
                f"Retry them one at a time, such as `{self.records[0].id}`."
            )
        return values[0]


def _gpus(record: Record) -> int:
    return gpus_in_tres(record.tres)


def _capped(ceiling: ceilings.Ceiling | None) -> str | None:
    return f"That is the most that {ceiling.scope} allows." if ceiling else None


def _at_ceiling(has: str, ceiling: ceilings.Ceiling | None) -> Refusal:
    scope = ceiling.scope if ceiling else "my config"
    return Refusal(f"The job already has {has}, and {scope} allows no more. Change the job itself.")

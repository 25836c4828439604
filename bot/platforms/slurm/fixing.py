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
from bot.platforms.slurm import job_limits
from bot.platforms.slurm.commands import Commands
from bot.platforms.slurm.formats import (
    clock,
    gpus_in_tres,
    megabytes,
    node_names,
    number,
    resources,
    seconds,
    size,
)
from bot.platforms.slurm.records import Record
from bot.platforms.slurm.sbatch import Submission

T = TypeVar("T")

REMEDIES = (Remedy.MORE_MEMORY, Remedy.MORE_TIME, Remedy.AVOID_NODE)
_MEMORY = {"--mem": "node", "--mem-per-cpu": "CPU", "--mem-per-gpu": "GPU"}
_EXCLUDED, _REQUIRED = "%x", "%n"
_PER_GPU = re.compile(r"((?:gres[:/])?gpu[:=])(\d+)")


@dataclass(frozen=True)
class Update:
    change: Change
    setting: str
    """The setting is written as `scontrol update` takes it."""
    option: str
    value: str
    """The option and its value are written as sbatch takes them."""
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
            return self._more_time(fix)
        if fix.remedy is Remedy.AVOID_NODE:
            return self._avoid(fixes.node_to_avoid(self.job, fix))
        raise Refusal("I cannot make that change to a Slurm job.")

    def has(self, setting: str) -> bool:
        """Returns whether the controller shows this setting on every record."""
        key, _, value = setting.partition("=")
        if key == "TimeLimit":
            return all(seconds(record.time_limit) == int(value) * 60 for record in self.records)
        if key == "ExcNodeList":
            return all(set(value.split(",")) <= set(each) for each in self._hostlists(_EXCLUDED))
        if key == "MemPerTres":
            return all(record.memory_per_gpu == value for record in self.records)
        return all(megabytes(record.min_memory) >= int(value) for record in self.records)

    def memory_in_accounting(self) -> tuple[str, float]:
        """Returns the sbatch option that the job asked for memory with, and its megabytes."""
        first = self.records[0]
        tres = resources(self._same_for_all([record.tres for record in self.records]))
        given = Submission.of(self.slurm, first).given(_MEMORY)
        option = given.name if given else "--mem"
        return option, megabytes(tres.get("mem", "")) / max(_units(first, option), 1)

    def _more_memory(self) -> Update:
        first = self.records[0]
        option, key, before = self._memory_request()
        each_node = _units(first, option) / first.node_count
        if not before or not each_node:
            raise Refusal("The job has no memory limit of its own that I could raise.")
        wanted = fixes.more_memory(self.platform, int(before * each_node * 2**20)) / 2**20
        ceiling = job_limits.max_megabytes_per_node(self.slurm, first)
        cap = ceiling if ceiling and ceiling.amount < wanted else None
        after = int(round((cap.amount if cap else wanted) / each_node, 3))
        if after <= before:
            raise _at_ceiling(size(before * each_node) + " on each node", cap)
        change = Change(f"Memory per {_MEMORY[option]}", size(before), size(after))
        return Update(change, f"{key}{after}", option, f"{after}M", _cap_note(cap))

    def _memory_request(self) -> tuple[str, str, float]:
        """Returns the sbatch option, the prefix of the scontrol setting, and the megabytes."""
        first = self.records[0]
        if not all(record.in_controller for record in self.records):
            option, amount = self.memory_in_accounting()
            return option, "", amount
        least, per_gpu = self._same_for_all(
            [(r.min_memory, r.memory_per_gpu) for r in self.records]
        )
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

    def _more_time(self, fix: Fix) -> Update:
        before = self._same_for_all([seconds(record.time_limit) for record in self.records])
        if not before:
            raise Refusal("The job has no time limit of its own that I could raise.")
        wanted = fixes.more_time(self.platform, timedelta(seconds=before), fix).total_seconds()
        ceiling = job_limits.max_seconds(self.slurm, self.records[0])
        cap = ceiling if ceiling and ceiling.amount < wanted else None
        minutes = int((cap.amount if cap else wanted) // 60)
        if minutes * 60 <= before:
            raise _at_ceiling(f"a time limit of {clock(before)}", cap)
        change = Change("Time limit", clock(before), clock(minutes * 60))
        return Update(change, f"TimeLimit={minutes}", "--time", change.after, _cap_note(cap))

    def _avoid(self, node: str) -> Update:
        first = self.records[0]
        if all(record.in_controller for record in self.records):
            before = self._same_for_all(self._hostlists(_EXCLUDED))
            required = self._hostlists(_REQUIRED)
        else:
            submission = Submission.of(self.slurm, first)
            excluded, listed = submission.given(["--exclude"]), submission.given(["--nodelist"])
            before = node_names(excluded.value) if excluded else ()
            required = [node_names(listed.value)] if listed else []
        if any(node in names for names in required):
            raise Refusal(f"The job asks for {node} by name (`--nodelist`), so it needs it.")
        after = ",".join(dict.fromkeys((*before, node)))
        nodes = self.slurm.nodes_in(first.partition.split(","), ("NodeList", "Partition"))
        if len({row["NodeList"] for row in nodes} - {*before, node}) < first.node_count:
            raise Refusal(f"Without {node}, partition {first.partition} has too few nodes for it.")
        change = Change("Excluded nodes", ",".join(before) or "none", after)
        return Update(change, f"ExcNodeList={after}", "--exclude", after)

    def _hostlists(self, column: str) -> list[tuple[str, ...]]:
        """Takes a `%` code, because the long names of these columns differ by release."""
        first, ids = self.records[0], {record.id for record in self.records}
        which = (f"--jobs={first.array or first.number}", "--states=all", "--array")
        text = self.slurm.text("squeue", "--all", "--noheader", f"--format=%i {column}", *which)
        rows = (line.strip().partition(" ") for line in text.splitlines())
        lists = [node_names(hosts.replace("(null)", "")) for id, _, hosts in rows if id in ids]
        return lists or [()]

    def _same_for_all(self, values: Sequence[T]) -> T:
        if len(set(values)) > 1:
            raise Refusal(
                "Its failed tasks do not all have the same settings. "
                f"Retry them one at a time, such as `{self.records[0].id}`."
            )
        return values[0]


def _units(record: Record, option: str) -> int:
    """Returns how many nodes, CPUs or GPUs this memory option is multiplied by."""
    cpus, gpus = number(resources(record.tres).get("cpu", "")), gpus_in_tres(record.tres)
    return {"--mem-per-cpu": cpus, "--mem-per-gpu": gpus}.get(option, record.node_count)


def _cap_note(ceiling: job_limits.Ceiling | None) -> str | None:
    return f"That is the most that {ceiling.scope} allows." if ceiling else None


def _at_ceiling(has: str, ceiling: job_limits.Ceiling | None) -> Refusal:
    scope = ceiling.scope if ceiling else "my config"
    return Refusal(f"The job already has {has}, and {scope} allows no more. Change the job itself.")

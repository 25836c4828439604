"""Finds the most that Slurm's limits allow one job. An operator's update can exceed them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from bot.platforms.slurm.commands import Commands, NoAccounting, Row
from bot.platforms.slurm.formats import megabytes, number, resources, seconds
from bot.platforms.slurm.records import Record

_FIELDS = ("MaxWall", "MaxTRES", "MaxTRESPerNode")


@dataclass(frozen=True, order=True)
class Ceiling:
    amount: float
    scope: str


def max_seconds(slurm: Commands, record: Record) -> Ceiling | None:
    partitions = _partitions(slurm, record)
    limits = [(scope, row.get("MaxTime", "")) for scope, row in partitions]
    limits += [(scope, row["MaxWall"]) for scope, row in _db_limits(slurm, record, partitions)]
    return min((Ceiling(n, scope) for scope, text in limits if (n := seconds(text))), default=None)


def max_megabytes_per_node(slurm: Commands, record: Record) -> Ceiling | None:
    partitions, nodes = _partitions(slurm, record), record.node_count
    cpus = number(resources(record.tres).get("cpu", "")) / nodes
    rows = slurm.nodes_in(record.partition.split(","), ("Partition", "Memory"))
    sizes = [megabytes(row["Memory"]) for row in rows]
    found = [Ceiling(max(sizes, default=0), "the largest node of its partition")]
    for scope, row in (*partitions, ("the cluster", slurm.config())):
        found.append(Ceiling(megabytes(row.get("MaxMemPerNode", "")), scope))
        per_cpu = megabytes(row.get("MaxMemPerCPU", ""))
        found.append(Ceiling(per_cpu * cpus, f"{scope}, for this many CPUs,"))
    for scope, row in _db_limits(slurm, record, partitions):
        found.append(Ceiling(megabytes(resources(row["MaxTRES"]).get("mem", "")) / nodes, scope))
        found.append(Ceiling(megabytes(resources(row["MaxTRESPerNode"]).get("mem", "")), scope))
    return min((ceiling for ceiling in found if ceiling.amount), default=None)


def max_nodes(slurm: Commands, record: Record) -> int:
    """Returns the most nodes that any of its partitions would give it, if all nodes were up."""
    counts = (
        [number(row.get(key, "")) for key in ("MaxNodes", "TotalNodes")]
        for _, row in _partitions(slurm, record)
    )
    return max((min(filter(None, pair), default=0) for pair in counts), default=0)


def _partitions(slurm: Commands, record: Record) -> list[tuple[str, Row]]:
    lines = slurm.text("scontrol", "--all", "--oneliner", "show", "partition").splitlines()
    rows = (dict(re.findall(r"(?:^| )(\w+)=(\S*)", line)) for line in lines)
    names = record.partition.split(",")
    return [(f"partition {r['PartitionName']}", r) for r in rows if r.get("PartitionName") in names]


def _db_limits(
    slurm: Commands, record: Record, partitions: list[tuple[str, Row]]
) -> Iterator[tuple[str, Row]]:
    names = {record.qos, *(row.get("QoS") for _, row in partitions)}
    with suppress(NoAccounting):
        for row in slurm.sacctmgr("qos", ("Name", *_FIELDS)):
            if row["Name"] in names:
                yield f"QOS {row['Name']}", row
        where = (f"user={record.user}", f"cluster={slurm.config().get('ClusterName', '')}")
        for row in slurm.sacctmgr("assoc", ("Account", "Partition", *_FIELDS), *where):
            is_here = not row["Partition"] or row["Partition"] in record.partition.split(",")
            if row["Account"] == record.account and is_here:
                yield f"account {record.account}", row

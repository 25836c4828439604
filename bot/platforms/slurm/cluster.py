"""Reads the cluster's nodes, and the limits of its accounts and QOS."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from bot.model import Limit, Node
from bot.platforms.slurm.commands import Commands, Row
from bot.platforms.slurm.formats import gpus_in_gres, megabytes, number, resources, size
from bot.platforms.slurm.records import Record
from knowledge.model import Fact

_NODE_FIELDS = (
    *("NodeList", "Partition", "StateLong", "CPUs", "Memory", "Gres", "GresUsed", "Reason"),
)
_OUT_OF_SERVICE = re.compile("down|drain|fail|maint|inval|unknown|future|reboot|error")
_ASSOCIATION_FIELDS = (
    *("Cluster", "Account", "User", "Partition", "QOS", "ParentName", "GrpTRES", "GrpJobs"),
    *("GrpSubmit", "GrpTRESMins", "MaxJobs", "MaxSubmit", "MaxTRES", "MaxWall"),
)
_QOS_FIELDS = (
    *("Name", "GrpTRES", "GrpJobs", "GrpSubmit", "GrpTRESMins", "MaxTRESPU", "MaxJobsPU"),
    *("MaxSubmitPU", "MaxTRESPA", "MaxTRES", "MaxWall"),
)
_USE_FIELDS = ("UserName", "Account", "QOS", "Partition", "State", "tres-alloc")
_WORDS = {"cpu": "CPUs", "mem": "memory", "node": "nodes", "gres/gpu": "GPUs"}


def nodes(slurm: Commands) -> list[Node]:
    """sinfo has a row for each partition that a node is in."""
    return list({row["NodeList"]: _node(row) for row in slurm.sinfo(_NODE_FIELDS)}.values())


def _node(row: Row) -> Node:
    state = row["StateLong"].rstrip("*~#!%$@^-")
    if row["StateLong"].endswith("*"):
        state += ", not responding"
    problem = None
    if _OUT_OF_SERVICE.search(state) or row["StateLong"].endswith("*"):
        problem = f"{state}: {row['Reason']}" if row["Reason"] else state
    gpus = gpus_in_gres(row["Gres"])
    free = 0 if problem or state == "reserved" else max(gpus - gpus_in_gres(row["GresUsed"]), 0)
    return Node(row["NodeList"], gpus, free, problem)


def fit(slurm: Commands, record: Record) -> list[Fact]:
    """Compares what the job needs on each node with the nodes of its partitions."""
    sizes = [
        (gpus_in_gres(row["Gres"]), number(row["CPUs"]), megabytes(row["Memory"]))
        for row in slurm.nodes_in(record.partition.split(","), _NODE_FIELDS)
    ]
    if not sizes:
        return []
    needs = (record.gpus_per_node, record.cpus_per_node, megabytes(record.min_memory))
    fits = any(all(a <= b for a, b in zip(needs, node, strict=True)) for node in sizes)
    lacking = [n for n, need in enumerate(needs) if all(node[n] < need for node in sizes)]
    gpus, cpus, memory = max(sizes, key=lambda node: ([node[n] for n in lacking], node))
    largest = f"{f'{gpus} GPUs, ' if gpus else ''}{cpus} CPUs and {size(memory)} of memory"
    return [
        Fact("fits_a_node", "yes" if fits else "no", "sinfo", f"The largest node has {largest}"),
        Fact("largest_node", largest, "sinfo"),
    ]


def limits(slurm: Commands, users: Collection[str]) -> list[Limit]:
    cluster = slurm.config().get("ClusterName")
    where = [f"cluster={cluster}"] if cluster else []
    own = slurm.sacctmgr("assoc", _ASSOCIATION_FIELDS, f"user={','.join(users)}", *where)
    if not own:
        return [Limit(", ".join(users), "accounts", "none in Slurm's accounting")]
    jobs = slurm.squeue(_USE_FIELDS, "--array")
    found: list[Limit] = []
    for row in own:
        partition = {"Partition": row["Partition"]} if row["Partition"] else {}
        scope = f"{row['User']} in account {' on '.join([row['Account'], *partition.values()])}"
        mine = _where(jobs, UserName=row["User"], Account=row["Account"], **partition)
        found.append(Limit(scope, "QOS", row["QOS"].replace(",", ", ") or "any"))
        found += _limits_in(row, scope, mine, "Grp", "MaxJobs", "MaxSubmit", "MaxTRES", "MaxWall")
    found += _of_accounts(slurm.sacctmgr("assoc", _ASSOCIATION_FIELDS, *where), own, jobs)
    for row in slurm.sacctmgr("qos", _QOS_FIELDS):
        found += _of_qos(row, [a for a in own if row["Name"] in a["QOS"].split(",")], jobs)
    return found


def _of_accounts(every: list[Row], own: list[Row], jobs: list[Row]) -> Iterator[Limit]:
    """An account's limit covers the accounts below it."""
    accounts = {row["Account"]: row for row in every if not row["User"]}

    def lineage(name: str) -> list[str]:
        names: list[str] = []
        while name in accounts and name not in names:
            names.append(name)
            name = accounts[name]["ParentName"]
        return names

    for name in dict.fromkeys(name for row in own for name in lineage(row["Account"])):
        below = {account for account in accounts if name in lineage(account)}
        inside = [job for job in jobs if job["Account"] in below]
        yield from _limits_in(accounts[name], f"account {name}", inside, "Grp")


def _of_qos(row: Row, own: list[Row], jobs: list[Row]) -> Iterator[Limit]:
    scope, jobs = f"QOS {row['Name']}", _where(jobs, QOS=row["Name"])
    if own:
        yield from _limits_in(row, scope, jobs, "Grp", "MaxTRES", "MaxWall")
    for user in dict.fromkeys(association["User"] for association in own):
        columns = ("MaxTRESPU", "MaxJobsPU", "MaxSubmitPU")
        yield from _limits_in(row, f"{scope} for {user}", _where(jobs, UserName=user), *columns)
    for account in dict.fromkeys(association["Account"] for association in own):
        inside = _where(jobs, Account=account)
        yield from _limits_in(row, f"{scope} for account {account}", inside, "MaxTRESPA")


def _where(jobs: list[Row], **values: str) -> list[Row]:
    return [job for job in jobs if values.items() <= job.items()]


def _limits_in(row: Row, scope: str, jobs: Sequence[Row], *columns: str) -> Iterator[Limit]:
    """The column "Grp" stands for all those that start with it."""
    running = [job for job in jobs if job["State"] != "PENDING"]
    for column, value in row.items():
        if not value or not (column in columns or column[:3] in columns):
            continue
        if column == "MaxWall":
            yield Limit(scope, "time for one job", value)
        elif "Jobs" in column:
            yield Limit(scope, "running jobs", value, str(len(running)))
        elif "Submit" in column:
            yield Limit(scope, "submitted jobs", value, str(len(jobs)))
        for name, amount in resources(value).items():
            words = _WORDS.get(name, name)
            if column == "MaxTRES":
                yield Limit(scope, f"{words} for one job", amount)
            elif column == "GrpTRESMins":
                yield Limit(scope, f"minutes of {words}", amount)
            else:
                yield Limit(scope, words, amount, _in_use(name, running))


def _in_use(resource: str, running: Sequence[Row]) -> str:
    amounts = [resources(job["tres-alloc"]).get(resource, "") for job in running]
    return (
        size(sum(map(megabytes, amounts))) if resource == "mem" else str(sum(map(number, amounts)))
    )

"""Reads when and why Slurm took nodes out of service."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime

from bot.errors import PlatformError
from bot.platforms.protocol import NodeRecords
from bot.platforms.slurm.commands import Commands
from bot.platforms.slurm.formats import gpus_in_gres, parse_time
from knowledge.nodes.model import NodeReport


def read(slurm: Commands, since: datetime, until: datetime) -> NodeRecords:
    nodes = slurm.sinfo(("NodeList", "Gres", "TimeStamp", "Reason"))
    rows = [(node["NodeList"], node["TimeStamp"], node["Reason"]) for node in nodes]
    with suppress(PlatformError):  # Accounting is optional, and may keep its events private.
        rows += events(slurm, since, until)
    reports = (
        NodeReport(node, at.timestamp(), "Slurm", f"drained: {reason}")
        for node, time, reason in dict.fromkeys(rows)
        if reason and (at := parse_time(time))
    )
    gpus = {node["NodeList"]: gpus_in_gres(node["Gres"]) for node in nodes}
    return NodeRecords(tuple(reports), gpus)


def events(slurm: Commands, since: datetime, until: datetime) -> list[tuple[str, str, str]]:
    """Returns each event's node, start and reason. The reason is last, as it may hold a `|`."""
    period = (f"start={since:%Y-%m-%dT%H:%M:%S}", f"end={until:%Y-%m-%dT%H:%M:%S}")
    show = ("--noheader", "--parsable", "show", "event", "format=NodeName,Start,Reason")
    lines = slurm.text("sacctmgr", *show, *period).splitlines()
    rows = (line.removesuffix("|").split("|", 2) for line in lines)
    return [(row[0].strip(), row[1], row[2]) for row in rows if len(row) == 3]

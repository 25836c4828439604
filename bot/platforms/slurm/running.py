"""Measures a running job's CPU time, and says how to take its stacks."""

from __future__ import annotations

from bot.model import Usage
from bot.platforms import stacks
from bot.platforms.slurm.commands import Commands
from bot.platforms.slurm.formats import resources, seconds
from bot.platforms.slurm.records import Record


def usage_of(slurm: Commands, record: Record) -> Usage | None:
    """sstat answers the job's owner and root, not an operator, and only if Slurm gathers usage."""
    if record.is_part:  # another part may be busy
        return None
    layout = ("--allsteps", "--noheader", "--parsable2", "--format=JobID,TRESUsageInTot")
    result = slurm.runner.run("sstat", *layout, f"--jobs={record.number}")
    rows = (line.partition("|") for line in result.out.splitlines())
    steps = [resources(used) for id, _, used in rows if not id.endswith(".extern")]
    times = [seconds(step.get("cpu", "")) for step in steps]
    # A node that did not answer may be the busy one.
    if result.status or result.err or not times or None in times:
        return None
    return Usage(sum(filter(None, times)))


def stacks_command(record: Record) -> str:
    count = record.node_count
    where = f"--nodes={count} --ntasks={count} --ntasks-per-node=1"
    each = stacks.script(f"SLURM_JOB_ID={record.number}")
    return f"srun --jobid={record.number} --overlap {where} --label sh -c '{each}'"

"""Asks Slurm how a job started its ranks: by which script, and by which `srun` commands."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial

from bot.errors import PlatformError
from bot.platforms.log_files import LogFile
from bot.platforms.ranks.finding import Launch
from bot.platforms.ranks.search import JobRun
from bot.platforms.slurm.commands import Commands, Row
from bot.platforms.slurm.formats import node_names
from bot.platforms.slurm.log_paths import expand
from bot.platforms.slurm.records import Record
from bot.platforms.slurm.sbatch import options_in, stored_script

_MOST_STEPS = 200
_OF_A_TASK = re.compile(r"(%\d{0,2}[tnNs])")


def run_of(record: Record, logs: tuple[LogFile, ...]) -> JobRun:
    assert record.started_at
    nodes = (node for part in record.parts or (record,) for node in node_names(part.nodes))
    owner, distinct = record.uid or record.user, tuple(dict.fromkeys(nodes))
    return JobRun(record.number, owner, record.started_at, record.ended_at, distinct, logs)


def launch_of(slurm: Commands, record: Record) -> Launch:
    """Leaves out whatever Slurm does not keep, or does not show to the bot."""
    rows: list[Row] = []
    with suppress(PlatformError):  # There are submit lines from 21.08 on.
        rows = slurm.sacct(("JobIDRaw", "NodeList", "SubmitLine"), f"--jobs={record.id}")
    own = next((row["SubmitLine"] for row in rows if row["JobIDRaw"] == record.number), "")
    is_a_step = re.compile(rf"{re.escape(record.number)}\.\d+").fullmatch
    steps = [row for row in rows if is_a_step(row["JobIDRaw"]) and "srun " in row["SubmitLine"]]
    options, wraps, wrapped = own.replace(" --wrap=", " --wrap ").partition(" --wrap ")
    _, program = options_in(options.split()[1:], until_script=True)
    return Launch(
        record.folder,
        _variables(record),
        _script(slurm, record) or wrapped,
        program[0] if program and not wraps else "",
        [(row["SubmitLine"], node_names(row["NodeList"])) for row in steps[-_MOST_STEPS:]],
        partial(_for_the_job, record),
    )


def _script(slurm: Commands, record: Record) -> str:
    if record.in_controller:
        with suppress(PlatformError):  # Only the owner and operators may read it.
            return slurm.text("scontrol", "write", "batch_script", record.number, "-")
    return stored_script(slurm, record)


def _variables(record: Record) -> dict[str, str]:
    variables = {
        **dict.fromkeys(("SLURM_JOB_ID", "SLURM_JOBID"), record.number),
        **dict.fromkeys(("USER", "LOGNAME", "SLURM_JOB_USER"), record.user),
        "SLURM_JOB_NAME": record.name,
        "SLURM_SUBMIT_DIR": record.folder,
        "SLURM_RESTART_COUNT": str(record.restarts or ""),
        "SLURM_ARRAY_JOB_ID": record.array,
        "SLURM_ARRAY_TASK_ID": record.task,
        "SLURM_PROCID": "%t",
        "SLURM_NODEID": "%n",
        "SLURMD_NODENAME": "%N",
    }
    return {name: value for name, value in variables.items() if value}


def _for_the_job(record: Record, pattern: str) -> str:
    """Fills in what is the same for all of the job's tasks."""
    pieces = _OF_A_TASK.split(re.sub(r"%(\d{0,2})J", r"%\1j.%s", pattern))
    attempt = {"r": str(record.restarts), "S": "*"}
    pieces[::2] = [expand(piece, record, attempt) for piece in pieces[::2]]
    return "".join(pieces)

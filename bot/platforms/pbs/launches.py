"""Says how a job was started. PBS does not show its script, so that is read from its file."""

from __future__ import annotations

from collections.abc import Sequence

from bot.platforms.log_files import LogFile
from bot.platforms.pbs.jobs import job_of
from bot.platforms.pbs.qstat import FOLDER, Attributes
from bot.platforms.pbs.resubmission import program_in
from bot.platforms.ranks.finding import Launch
from bot.platforms.ranks.search import JobRun
from knowledge.model import State


def run_of(id: str, attributes: Attributes, logs: Sequence[LogFile]) -> JobRun | None:
    """Returns None if the job has not run, or is a whole array."""
    job = job_of("", id, attributes)
    owner = attributes.get("euser") or (job.owner and job.owner.account)
    if not (job.started_at and owner) or job.state is State.PENDING or "[]" in id:
        return None
    return JobRun(id.partition(".")[0], owner, job.started_at, job.ended_at, job.nodes, tuple(logs))


def launch_of(id: str, attributes: Attributes) -> Launch:
    folder = attributes.get(FOLDER, "")
    variables = {
        "PBS_JOBID": id,
        "PBS_JOBNAME": attributes.get("Job_Name", ""),
        "PBS_O_WORKDIR": folder,
        "USER": attributes.get("euser", ""),
    }
    path = program_in(attributes.get("Submit_arguments", "").split())
    known = {name: value for name, value in variables.items() if value}
    # Unlike Slurm, PBS starts a script in its owner's home.
    return Launch("~", known, script_path=f"{folder}/{path}" if path[:1] not in "/" else path)

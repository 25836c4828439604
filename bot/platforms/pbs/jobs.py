"""Turns a PBS job's attributes into a job, its facts and its output files."""

from __future__ import annotations

import posixpath
import re
from datetime import UTC, datetime, timedelta

from bot.model import Job, Owner, Usage
from bot.platforms.interactive import is_session_name
from bot.platforms.log_files import LogFile
from bot.platforms.pbs.qstat import DELETED, FAILED, Attributes
from knowledge.model import Fact, State

_WAITING = {"Q": "queued", "H": "held", "W": "its start time", "T": "moving", "M": "moved"}
_KILLED_BY_SIGNAL = 256


def state_of(job: Attributes) -> State:
    code, status = job.get("job_state", ""), _exit_status(job)
    if code in _WAITING:
        return State.PENDING
    if code not in ("F", "X"):
        return State.RUNNING
    # A kill for a limit is recorded as a deletion too.
    is_limit = (status or 0) < 0 or "exceeded resource" in job.get("comment", "")
    if job.get("substate") == DELETED and not is_limit:
        return State.CANCELLED
    if status or is_limit or job.get("substate") == FAILED:
        return State.FAILED
    return State.SUCCEEDED if status == 0 or "stime" in job or code == "X" else State.CANCELLED


def job_of(platform: str, id: str, job: Attributes) -> Job:
    state, code = state_of(job), job.get("job_state", "")
    created, owner = _parse_time(job, "ctime"), _owner(job)
    gpus, runs = job.get("Resource_List.ngpus", ""), job.get("run_count", "")
    used, limit = job.get("resources_used.walltime"), job.get("Resource_List.walltime")
    progress = "suspended" if code in ("S", "U") else used and limit and f"{used} of {limit} used"
    progress = job.get("array_state_count") or progress
    # The value is "True", or the port that qsub listens on.
    is_interactive = job.get("interactive", "False") not in ("False", "0")
    return Job(
        platform=platform,
        id=id,
        uid=f"{id}@{created:%Y%m%dT%H%M%S}" if created else id,
        name=job.get("Job_Name", id),
        state=state,
        attempt=runs if runs.isdecimal() and runs != "0" else "1",
        owner=Owner(owner, verified=True) if owner else None,
        labels={"queue": job["queue"]} if "queue" in job else {},
        submitted_at=created,
        started_at=_parse_time(job, "stime"),
        ended_at=_ended(job) if state.has_ended else None,
        gpus=int(gpus) or None if re.fullmatch("[0-9]{1,9}", gpus) else None,
        nodes=_nodes(job),
        progress=progress or None if state is State.RUNNING else None,
        waiting_for=_waiting_for(job) if state is State.PENDING else None,
        family=array_of(id),
        is_interactive=is_interactive or is_session_name(job.get("Job_Name", "")),
    )


def array_of(id: str) -> str | None:
    array, is_subjob = re.subn(r"\[\d+\]", "[]", id, count=1)
    return array if is_subjob else None


def _waiting_for(job: Attributes) -> str:
    if job["job_state"] == "M":  # Its comment dates from before the move.
        return f"moved to {job.get('queue', 'another server')}"
    return job.get("comment") or _WAITING[job["job_state"]]


def facts_of(job: Attributes) -> list[Fact]:
    status, nodes = _exit_status(job) if state_of(job).has_ended else None, _nodes(job)
    canceller = re.search(r"terminated by ([^@\s]+)", job.get("comment", ""))
    is_cancelled = state_of(job) is State.CANCELLED
    values = {
        "exit_status": status,
        "exit_code": status if status and 0 < status < _KILLED_BY_SIGNAL else None,
        "signal": status - _KILLED_BY_SIGNAL if status and status > _KILLED_BY_SIGNAL else None,
        "memory_limit": job.get("Resource_List.mem"),
        "memory_used": _size(job.get("resources_used.mem", "")),
        "time_limit": job.get("Resource_List.walltime"),
        "gpus": job.get("Resource_List.ngpus"),
        "node": nodes[0] if len(nodes) == 1 else None,
        "cancelled_by": canceller[1] if canceller and is_cancelled else None,
    }
    line = f"Exit_status = {status}" if status is not None else ""
    return [Fact(name, str(value), "qstat", line) for name, value in values.items() if value]


def deadline_of(job: Attributes) -> datetime | None:
    limit, used = (
        _seconds(job, f"{each}.walltime") for each in ("Resource_List", "resources_used")
    )
    return datetime.now(UTC) + timedelta(seconds=limit - used) if limit and used else None


def usage_of(job: Attributes) -> Usage | None:
    cpu = _seconds(job, "resources_used.cput")
    return Usage(cpu) if cpu is not None and job.get("job_state") == "R" else None


def _seconds(job: Attributes, key: str) -> int | None:
    clock = re.fullmatch(r"([0-9]{1,6}):([0-9]{2}):([0-9]{2})", job.get(key, ""))
    return int(clock[1]) * 3600 + int(clock[2]) * 60 + int(clock[3]) if clock else None


def status_text(job: Attributes) -> str:
    keys = ("job_state", "comment", *(["Exit_status"] if state_of(job).has_ended else []))
    return "".join(f"{key} = {job[key]}\n" for key in keys if key in job)


def output_files(id: str, job: Attributes) -> tuple[list[LogFile], str | None]:
    """Returns the job's output files, and the reason if some cannot be read."""
    state, keep = state_of(job), job.get("Keep_Files", "n")
    if "[]" in id:
        return [], None
    if job.get("job_state") == "M":
        return [], "The job has moved to another PBS server, and may have run or ended there."
    if state is State.PENDING or "stime" not in job:
        return [], None
    if "d" not in keep and not state.has_ended:
        return [], "PBS delivers the output when the job ends. Submit with `-k oed` to see it live."
    if job.get("Stageout_status") == "0":
        return [], "PBS could not deliver the output. Look in the node's `undelivered` folder."
    streams = {"oe": "o", "eo": "e"}.get(job.get("Join_Path", ""), "eo")
    delivered = [stream for stream in streams if "d" in keep or stream not in keep]
    files = [_file(id, job, stream) for stream in delivered]
    gap = "Output was kept on the node that ran the job. Submit with `-k oed` to make it readable."
    return [file for file in files if file.path], gap if len(delivered) < len(streams) else None


def _file(id: str, job: Attributes, stream: str) -> LogFile:
    number, index = re.findall(r"^(\d*)(?:\[(\d*)\])?", id)[0]
    path = re.sub(r"^[^/:]*:", "", job.get("Output_Path" if stream == "o" else "Error_Path", ""))
    path = path.replace("^array_index^", index)
    if path.endswith("/"):
        path += f"{id}.{'OU' if stream == 'o' else 'ER'}"
    owner = job.get("euser") or _owner(job)
    if re.search(rf"(?<!\d){re.escape(number)}(?!\d)", posixpath.basename(path)):
        return LogFile(path, owner)
    ended = _ended(job) if state_of(job).has_ended else None
    return LogFile(path, owner, _parse_time(job, "stime"), ended)


def _owner(job: Attributes) -> str:
    return job.get("Job_Owner", "").partition("@")[0]


def _exit_status(job: Attributes) -> int | None:
    text = job.get("Exit_status", "")
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else None


def _nodes(job: Attributes) -> tuple[str, ...]:
    chunks = filter(None, job.get("exec_host", "").split("+"))
    return tuple(dict.fromkeys(chunk.partition("/")[0] for chunk in chunks))


def _size(text: str) -> str:
    match = re.fullmatch(r"([0-9]{7,18})kb", text)
    return f"{int(match[1]) / 2**20:.1f}gb" if match else text


def _ended(job: Attributes) -> datetime | None:
    return _parse_time(job, "obittime") or _parse_time(job, "mtime")


def _parse_time(job: Attributes, key: str) -> datetime | None:
    try:
        return datetime.strptime(job.get(key, ""), "%a %b %d %H:%M:%S %Y").replace(tzinfo=UTC)
    except ValueError:
        return None

"""Reads qstat, whose JSON is often invalid up to release 23.06."""

from __future__ import annotations

import json
import re
from typing import Any

from bot.errors import NotAllowed, PlatformDown
from bot.platforms.runner import Runner

Attributes = dict[str, str]
"""Attributes are named as in qstat's plain output, such as "Resource_List.mem"."""

FOLDER = "PBS_O_WORKDIR"
DELETED, FINISHED, FAILED = "91", "92", "93"
"""These are the substates of a job that has ended."""
_SUBSTATES = {"Subjob finished": FINISHED, "Subjob failed": FAILED, "Subjob terminated": DELETED}
_OF_THE_ARRAY = ("Exit_status", "stime", "obittime", "Stageout_status", "resources_used.")
_NO_ANSWER = re.compile("(?i)connect|communicat|timed? ?out|unauthorized|permission")
_UNKNOWN = re.compile("Unknown Job Id|illegally formed job identifier|Job has finished")


class Qstat:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def jobs(self, *args: str, finished: bool = True) -> dict[str, Attributes]:
        """Returns each job's attributes by its full id."""
        qstat = ["qstat", "-x", "-f"] if finished else ["qstat", "-f"]
        result = self._runner.run(*qstat, "-F", "json", *args)
        name = self._runner.name
        if finished and "not configured to maintain job history" in result.err:
            return self.jobs(*args, finished=False)
        if result.status and _UNKNOWN.search(result.err):
            return {}
        if re.search("Unauthorized Request|No Permission", result.err):
            raise NotAllowed(
                f"{name} refused the bot ({result.reason}). "
                "Set `query_other_jobs` on the PBS server, and allow the bot's host."
            )
        if result.status == 0:
            try:
                return _corrected(_from_json(result.out), has_history=finished)
            except (ValueError, AttributeError, RecursionError):
                result = self._runner.run(*qstat, *args)
        if result.status:
            raise PlatformDown(f"{name} is not answering ({result.reason}). Check its server.")
        return _corrected(_from_plain(result.out), has_history=finished)

    def hides_jobs(self) -> bool:
        """`query_other_jobs` is false by default. A `qstat` without `-B` hides nothing."""
        result = self._runner.run("qstat", "-B", "-f")
        if result.status and _NO_ANSWER.search(result.err):
            raise PlatformDown(f"{self._runner.name} is not answering ({result.reason}).")
        return not result.status and not re.search(r"(?mi)^ +query_other_jobs = true$", result.out)


def _corrected(jobs: dict[str, Attributes], has_history: bool) -> dict[str, Attributes]:
    """For an ended subjob that has no record, the server sends the array's attributes."""
    for id, job in jobs.items():
        substate = _SUBSTATES.get(job.get("comment", ""))
        if substate and "exec_host" not in job and re.search(r"\[\d", id):
            jobs[id] = {k: v for k, v in job.items() if not k.startswith(_OF_THE_ARRAY)}
            # A server that keeps history has a record of every subjob that ran.
            jobs[id]["substate"] = DELETED if has_history and substate == FINISHED else substate
    return jobs


def _from_json(text: str) -> dict[str, Attributes]:
    try:
        document = _parsed(text)
    except ValueError:
        document = _parsed(_repaired(text))
    jobs = {id: _flat(job) for id, job in document.get("Jobs", {}).items()}
    if any(key.endswith(".job_state") for job in jobs.values() for key in job):
        raise ValueError("one job is nested in another")
    return jobs


def _parsed(text: str) -> Any:
    # Numbers stay as written, since a job may be named 1e5.
    return json.loads(text, strict=False, parse_int=str, parse_float=str, object_pairs_hook=_first)


def _first(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keeps each key's first value, so text that escapes a later string overwrites nothing."""
    first: dict[str, Any] = {}
    for key, value in pairs:
        first.setdefault(key, value)
    return first


def _repaired(text: str) -> str:
    text = re.sub(r'(?m)^([ \t]*"[^"\n]*":[ \t]*)([-+.\d][\w.+-]*)(,?)$', r'\1"\2"\3', text)
    return re.sub(r'\\(["\\/bfnrt]|u[0-9a-fA-F]{4})|\\', lambda m: m[0] if m[1] else "", text)


def _flat(job: dict[str, Any], prefix: str = "") -> Attributes:
    flat: Attributes = {}
    for key, value in job.items():
        if key == "Variable_List":  # the rest of it can hold the owner's secrets
            if isinstance(value, dict) and isinstance(value.get(FOLDER), str):
                flat[FOLDER] = value[FOLDER]
        elif isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.")
        elif value is not None:
            flat[prefix + key] = str(value)
    return flat


def _from_plain(text: str) -> dict[str, Attributes]:
    jobs: dict[str, Attributes] = {}
    for block in re.split(r"(?m)^Job Id: ", text.replace("\n\t", ""))[1:]:
        id, _, body = block.partition("\n")
        pairs = re.findall(r"(?m)^    (?!Variable_List)([\w.]+) = (.*)$", body)
        folder = re.findall(
            rf"(?m)^    Variable_List = (?:.*?,)??({FOLDER})=([^,\\\n]*)(?:,|$)", body
        )
        jobs.setdefault(id.strip(), _first(pairs + folder))
    return jobs

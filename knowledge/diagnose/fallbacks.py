"""Holds the answers that are given when no rule applies."""

from __future__ import annotations

from dataclasses import replace

from knowledge.diagnose.errors import Error
from knowledge.logs.phrases import Tag
from knowledge.model import Cause, State
from knowledge.rulebook.rule import Rule


def _say(cause: Cause, title: str, explanation: str, *fix: str) -> Rule:
    return Rule("", title, cause=cause, explanation=explanation, fix=fix)


UNFAMILIAR = _say(
    Cause.UNKNOWN,
    "Failed with an unfamiliar exception",
    "The job stopped on `{error}`[[, raised {site}]]. The log does not make clear what led to it.",
    "[[Print the values that reach {place}, and run it with one process and a few samples.]]",
    "Search {library|the library}'s issues for the message, and compare the version that the job"
    " uses with the one that the project pins.",
)
_FAILED = _say(
    Cause.UNKNOWN,
    "Failed, and the evidence does not say why",
    "The job failed[[ with exit code {exit_code}]], but nothing that it left names a known cause.",
    "Look for a separate error log, or for the logs of the other ranks.",
    "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged.",
)
_CUT_SHORT = _say(
    Cause.UNKNOWN,
    "The log ends in the middle of a traceback",
    "An exception was raised[[ {site}]], but its traceback is cut off before the line that names"
    " it.",
    "Look for the rest in the job's standard error, or in the terminal. `tee` loses it after a"
    " Ctrl-C, and so does a full disk.",
    "If it is not there, run it again with `2>&1` and `PYTHONUNBUFFERED=1`.",
)
_UNFAMILIAR_LINE = replace(
    _FAILED,
    situations=(
        {
            "when": {"not state": ".", "not line": r"(?i)exit|\b(job|training|run|task)\b.* fail"},
            "title": "The log ends with an unfamiliar error",
            "explanation": "The error matches no known cause, and the log does not show whether"
            " it ended the job.",
            "fix": [
                "Check how the job ended, by its exit code or its results. Some libraries print"
                " errors and carry on.",
                "If it failed, start from this message, and look for a separate error log.",
            ],
        },
    ),
)
NO_OUTPUT = "There is no output to read."
_NO_ERROR = "The log holds no error that ended the job"
_ELSEWHERE = "the reason may be in a separate error log or in the scheduler's record."
_SUCCESS = (
    r"(?m)^Successfully completed\.$|^ *(?:Exit Status: +|Exit_status = )0\b|JobState=COMPLETED"
    r"|^State: COMPLETED \(exit code 0\)|^Status: +Succeeded$|^\S+ +Succeeded +\d+[smhd]\w*$"
)
_NO_SUCCESS = (
    r"(?m)^Exited with |^ *(?:Exit Status: +|Exit_status = )-?[1-9]|^Status: +(?:Failed|Running)$"
    r"|(?:^State: |JobState=)(?:FAILED|TIMEOUT|CANCELLED|OUT_OF_MEMORY|NODE_FAIL)"
)
_HOW_IT_ENDS: tuple[tuple[dict[str, str], str], ...] = (
    (
        {"still_training": "yes"},
        f"{_NO_ERROR}, and it ends while the job was still training. If the job is no longer"
        f" running, {_ELSEWHERE}",
    ),
    (
        {"log": _SUCCESS, "not log": _NO_SUCCESS},
        "The job finished. The scheduler's report in the log says that it succeeded, and the log"
        " holds no error that ended it.",
    ),
    (
        {"training_finished": "yes"},
        "Training finished, and the log holds no error that ended the job.",
    ),
    ({"log": r"(?m)^Status: +Running$"}, f"{_NO_ERROR}, and it says that the pod is running."),
    (
        {"reached": ".", "not several_runs": "yes", "not step": ">= 95% of total_steps"},
        f"{_NO_ERROR}, and does not say that training finished, so it may still be running. If it"
        f" stopped early, {_ELSEWHERE}",
    ),
)
_HEALTHY = replace(
    _say(Cause.NONE, "No sign of failure", f"{_NO_ERROR}. If it stopped early, {_ELSEWHERE}"),
    situations=tuple({"when": when, "explanation": text} for when, text in _HOW_IT_ENDS),
)
NOT_A_LOG = _say(
    Cause.UNKNOWN,
    "This file is not a log that I can read",
    "I found no log records in {name}. It holds other data, such as a config, or an export that"
    " is empty, cut short or of a shape that I do not know.",
    "Give me the job's output as plain text, or a whole export with a time and a message in each"
    " record.",
)
_ASK_LATER = "Check again in a few minutes, and ask an administrator if nothing has changed."
_UNFAMILIAR_WAIT = _say(
    Cause.UNKNOWN,
    "Waiting, and the reason is not clear",
    "The job has not started. What the platform reports[[ (`{reason}`)]] matches no known cause.",
    _ASK_LATER,
)
_BY_STATE = {
    State.FAILED: _FAILED,
    State.RUNNING: _say(
        Cause.NONE, "No sign of failure", "The platform reports that the job is still running."
    ),
    State.SUCCEEDED: _say(
        Cause.NONE, "No sign of failure", "The platform reports that the job ran to its end."
    ),
    State.PENDING: _say(
        Cause.UNKNOWN,
        "Waiting, with no reason given",
        "The job has not started, and the platform has not said why.",
        _ASK_LATER,
    ),
    State.CANCELLED: _say(
        Cause.CANCELLED,
        "Cancelled",
        "The job was cancelled[[ by {cancelled_by}]]. Nothing shows that it had failed before.",
    ),
}


def for_state(state: State | None, has_text: bool, gave_reason: bool) -> Rule:
    if state is State.PENDING and gave_reason:
        return _UNFAMILIAR_WAIT
    if state is None and not has_text:
        return replace(_HEALTHY, explanation=NO_OUTPUT)
    return _BY_STATE.get(state, _HEALTHY) if state else _HEALTHY


def for_error(error: Error) -> Rule:
    if hit := error.hit or error.guess:
        return hit.rule
    if error.raised:
        return UNFAMILIAR if error.raised.type else _CUT_SHORT
    return _FAILED if error.is_grave or error.has(Tag.LAUNCHER_END) else _UNFAMILIAR_LINE

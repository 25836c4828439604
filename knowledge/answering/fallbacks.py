"""Holds the answers that are given when no rule applies."""

from __future__ import annotations

from dataclasses import replace

from knowledge.judging.errors import Error
from knowledge.judging.guessing import type_name
from knowledge.model import Cause, Redact, State
from knowledge.rulebook.rule import Rule

_RAISED = "The job stopped on `{exception}`[[, raised from {place}]]."


def _say(cause: Cause, title: str, explanation: str, *fix: str) -> Rule:
    return Rule("", title, cause=cause, explanation=explanation, fix=fix)


def _owners(cause: Cause, title: str, *fix: str) -> Rule:
    """Builds the answer for an exception that the job's owner must fix."""
    return replace(_say(cause, title, _RAISED, *fix), retry="after_fix", fix_by="user")


_BY_CAUSE = {
    rule.cause: rule
    for rule in (
        _owners(
            Cause.USER_CODE,
            "Exception in the job's code",
            "Look at {place|the line that raised it}, and at the values that reach it.",
            "Reproduce it with one process and a few samples before you submit again.",
        ),
        _owners(
            Cause.CONFIG,
            "A setting is missing or was refused",
            "Correct the setting that the message names.",
        ),
        _owners(
            Cause.MISSING_DEPENDENCY,
            "Something that the job needs is not installed",
            "Install it in the environment that the job runs in.",
        ),
        _owners(
            Cause.NOT_FOUND,
            "Something that the job reads does not exist",
            "Check its name, and any path from the job's working directory on the node.",
        ),
        _owners(Cause.PERMISSION, "Permission denied", "Check which account the job runs as."),
        _owners(Cause.HOST_OOM, "Out of host memory", "Ask for more memory, or load less at once."),
        _owners(
            Cause.BAD_DATA,
            "The data is not as the job expects",
            "Load a few records as the job does, and check their number, format and fields.",
        ),
        _owners(Cause.GPU_OOM, "GPU out of memory", "Use a smaller batch, or larger GPUs."),
        _owners(
            Cause.GPU_UNAVAILABLE,
            "The job found no GPU to use",
            "Check that the job asks for a GPU and that `nvidia-smi` works inside it.",
        ),
        _owners(
            Cause.VERSION_MISMATCH,
            "An installed version does not fit",
            "Install the version that the message asks for, or those that the project pins.",
        ),
        _owners(
            Cause.CREDENTIALS,
            "A key or token is missing or was refused",
            "Check that it reaches the job's environment and is still valid.",
        ),
        _owners(
            Cause.CHECKPOINT,
            "A checkpoint could not be loaded",
            "Check that it is complete, and was saved by a model with the same settings.",
        ),
        _say(Cause.RATE_LIMITED, "A service is limiting requests", _RAISED, "Send fewer at once."),
        _owners(Cause.NUMERICAL, "A value became NaN or infinite", "Lower the learning rate."),
        _say(Cause.NETWORK, "A connection failed", _RAISED, "Try the address from a compute node."),
        _say(Cause.CANCELLED, "Interrupted", "The job was interrupted, as by Ctrl-C."),
        _say(
            Cause.UNKNOWN,
            "Failed with an unfamiliar exception",
            f"{_RAISED} The log does not make clear what led to it.",
            "[[Look at {place}, and at the values that reach it.]]",
            "If a library raised it, look the message up in that library's issues.",
        ),
    )
}
_FAILED = _say(
    Cause.UNKNOWN,
    "Failed, and the evidence does not say why",
    "The job failed[[ with exit code {exit_code}]], but nothing that it left names a known cause.",
    "Look for a separate error log, or for the logs of the other ranks.",
    "Run it again with `PYTHONUNBUFFERED=1` and `PYTHONFAULTHANDLER=1`, so that a crash is logged.",
)
_HEALTHY = _say(
    Cause.NONE,
    "No sign of failure",
    "The log holds no error that ended the job. If it stopped early, the reason may be in a"
    " separate error log or in the scheduler's record.",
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
        return replace(_HEALTHY, explanation="There is no output to read.")
    return _BY_STATE.get(state, _HEALTHY) if state else _HEALTHY


def for_error(error: Error) -> Rule:
    return _BY_CAUSE[error.cause] if error.raised and error.raised.type else _FAILED


def values_of(error: Error, redact: Redact) -> dict[str, str]:
    raised = error.raised
    if not raised:
        return {}
    message = redact(raised.message).replace("`", "'")
    values = {"exception": ": ".join(filter(None, (type_name(raised), message)))}
    if frame := next((frame for frame in reversed(raised.frames) if frame.is_users), None):
        parts = frame.path.replace("\\", "/").split("/")
        name = "/".join(parts[-2:]) if parts[-1].startswith("__") else parts[-1]
        values["place"] = f"`{name}`" + (f", line {frame.line}" if frame.line else "")
    return values

"""Reads the collective call that a rank was in, from NCCL's messages or from a traceback."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from knowledge.diagnose.errors import Error
from knowledge.logs.tracebacks import Frame

_WORK = re.compile(
    r"WorkNCCL\((?:SeqNum=(?P<sequence>\d{1,12}), )?OpType=(?P<operation>\w{1,40})"
    r"(?:, (?:NumelIn=|TensorShape=\[+)(?P<size>[\d, ]{0,40}\d))?"
)
_FINGERPRINT = re.compile(
    r"is running (?:inconsistent )?collective: CollectiveFingerPrint\("
    r"(?:SequenceNumber=(?P<sequence>\d{1,12}),? ?)?OpType=(?P<operation>\w{1,40})"
    r"(?:, TensorShape=\[(?P<size>[\d, ]{1,40})\])?"
)
_GROUP = re.compile(r"\[PG (?:ID \d+ PG GUID )?(\w+)")
_LIMIT = re.compile(r"(?:Timeout\(ms\)=|Timed out waiting |monitoredBarrier in )(\d{1,12})")
_NOTICE = re.compile(r"Received a (?:global )?(?:dump|timeout) signal|Observed flight recorder")
_COUNTERS = re.compile(r"Last enqueued NCCL work: (-?\d{1,12}), last completed NCCL work: (-?\d+)")
_WORDS = {"allreduce": "all-reduce", "allgather": "all-gather", "alltoall": "all-to-all"}
_MAY_DIFFER_IN_SIZE = ("all-to-all", "gather", "scatter")
_BETWEEN_TWO = ("send", "recv", "isend", "irecv", "coalesced", "batch-isend-irecv")


@dataclass(frozen=True)
class Call:
    operation: str
    sequence: int | None = None
    size: str | None = None
    """This is the number of elements or the shape, where all ranks must agree on it."""
    group: str | None = None
    place: str | None = None
    """This is the line of the user's code that made the call."""

    @property
    def is_collective(self) -> bool:
        return self.operation not in _BETWEEN_TWO

    def __str__(self) -> str:
        if self.sequence is not None:
            return f"{self.operation} {self.sequence}"
        name = "the backward pass" if self.operation == "backward" else f"the {self.operation}"
        return f"{name} at {self.place}" if self.place else name


def call_in(error: Error) -> Call | None:
    text = error.line.text
    if work := _WORK.search(text) or _FINGERPRINT.search(text):
        operation = in_words(work["operation"])
        size = None if operation in _MAY_DIFFER_IN_SIZE else work["size"]
        return Call(operation, int(work["sequence"]) if work["sequence"] else None, size)
    frames = error.raised.frames if error.raised else []
    own = [at for at, frame in enumerate(frames) if frame.is_users]
    called = [frame for frame in frames[own[-1] + 1 :] if frame.function] if own else []
    if not called:
        return None
    named = next((frame for frame in called if "distributed_c10d" in frame.path), called[-1])
    is_backward = any(frame.function == "backward" for frame in called)
    operation = "backward" if is_backward else in_words(named.function or "")
    return Call(operation, place=place_of(frames[own[-1]]))


def gist(text: str) -> tuple[object, ...]:
    """Returns all that a line says about a call, so that two ranks' lines can be compared."""
    work, group = _WORK.search(text) or _FINGERPRINT.search(text), _GROUP.search(text)
    return work and work.groups(), group and group[1], is_idle(text)


def in_group(call: Call, text: str) -> Call:
    """NCCL names the process group on the lines that follow a timeout."""
    group = None if call.group or is_notice(text) else _GROUP.search(text)
    return replace(call, group=group[1]) if group else call


def is_notice(text: str) -> bool:
    """Every rank prints a notice when any rank times out, even the one that is late."""
    return bool(_NOTICE.search(text))


def is_idle(notice: str) -> bool | None:
    """Returns whether the rank had no call under way, or None if the notice does not say."""
    counters = _COUNTERS.search(notice)
    return counters[1] == counters[2] if counters else None


def time_allowed(text: str) -> str | None:
    if not (limit := _LIMIT.search(text)):
        return None
    seconds = int(limit[1]) / 1000
    if seconds >= 7200:
        return f"{seconds / 3600:.3g} hours"
    return f"{seconds / 60:.3g} minutes" if seconds >= 120 else f"{seconds:.3g} seconds"


def place_of(frame: Frame) -> str:
    return f"`{frame.path.rpartition('/')[2]}`" + (f", line {frame.line}" if frame.line else "")


def in_words(operation: str) -> str:
    name = re.sub(r"_(base|coalesced|into_tensor|tensor|single)$", "", operation.lower()).strip("_")
    return _WORDS.get(name, name.replace("_", "-"))

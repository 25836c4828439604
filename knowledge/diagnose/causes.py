"""Groups the causes by how they arise, and says which can lead to which."""

from knowledge.model import Cause

WAITS = (Cause.QUEUED, Cause.CAPACITY, Cause.QUOTA)
ENDINGS = (Cause.TIME_LIMIT, Cause.CANCELLED, Cause.PREEMPTED)
VERDICTS = (Cause.HOST_OOM, Cause.GPU_HARDWARE, Cause.NODE_FAILURE)
"""The kernel, a driver or the scheduler reports these, and the job sees only their effects."""
LEFT_BY_A_CRASH = (Cause.NOT_FOUND, Cause.CHECKPOINT, Cause.USER_CODE, Cause.BAD_DATA)
"""A script's next program fails in these ways when the one before it crashed."""
FELT_BY_PEERS = (Cause.COLLECTIVE, Cause.NETWORK)
SLIPS = (Cause.MISSING_DEPENDENCY, Cause.NOT_FOUND)
"""Jobs often report these and do without."""
HANGS_A_JOB = (
    *VERDICTS,
    *(Cause.GPU_OOM, Cause.SHARED_MEMORY, Cause.COLLECTIVE, Cause.CAPACITY, Cause.PLATFORM),
)

_RESOURCES = (Cause.GPU_OOM, Cause.HOST_OOM, Cause.SHARED_MEMORY, Cause.DISK_FULL, Cause.OS_LIMIT)
_ACCESS = (Cause.CREDENTIALS, Cause.RATE_LIMITED, Cause.NETWORK, Cause.PERMISSION)
_GPU = (Cause.VERSION_MISMATCH, Cause.GPU_UNAVAILABLE, Cause.GPU_HARDWARE)
_ANYTHING_MISSING = (*_RESOURCES, *_ACCESS, *_GPU, Cause.NOT_FOUND, Cause.BAD_DATA, Cause.NUMERICAL)

LEADS_TO: dict[Cause, tuple[Cause, ...]] = {
    Cause.USER_CODE: _ANYTHING_MISSING,
    Cause.UNKNOWN: _ANYTHING_MISSING,
    Cause.GPU_UNAVAILABLE: (Cause.VERSION_MISMATCH, Cause.GPU_HARDWARE),
    Cause.NOT_FOUND: (*_ACCESS, Cause.DISK_FULL, Cause.VOLUME),
    Cause.COLLECTIVE: (*_RESOURCES, *_GPU, Cause.NETWORK),
    Cause.NETWORK: (*_RESOURCES, Cause.CREDENTIALS, Cause.RATE_LIMITED),
    Cause.CHECKPOINT: (Cause.DISK_FULL,),
    Cause.BAD_DATA: (Cause.CREDENTIALS, Cause.RATE_LIMITED, Cause.DISK_FULL),
    Cause.IMAGE: (*_ACCESS[:3], Cause.DISK_FULL),
    Cause.CONTAINER_RUNTIME: (Cause.DISK_FULL, Cause.CREDENTIALS),
    Cause.HOST_OOM: (Cause.SHARED_MEMORY,),
    Cause.DISK_FULL: (Cause.SHARED_MEMORY,),
}
"""This maps an apparent cause to the deeper causes that it may be a consequence of."""

"""Works out the keys by which failures are grouped into one alert. Nothing here does I/O."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta

from bot.db.tables import Failure, Trouble
from bot.model import wording
from bot.model.fingerprint import gist, shows_no_error
from bot.model.missing_evidence import lacks_evidence
from knowledge.model import Cause

OF_ONE_NODE = {Cause.NODE_FAILURE, Cause.GPU_HARDWARE, Cause.GPU_UNAVAILABLE}
OF_MANY_JOBS = {Cause.PREEMPTED, Cause.QUEUED}
# This many similar alerts may be chance. Any further failures join the last of them.
ALERTS_BEFORE_GROUPING = 3


@dataclass(frozen=True)
class GroupKey:
    kind: str
    value: str
    lasts: timedelta
    """The group stays open this long after its latest failure."""
    place: str = ""
    """In the headline, these words follow "37 jobs failed"."""


def keys_of(failure: Failure) -> list[GroupKey]:
    """Returns the most specific key first. The last one only asks for the same fingerprint."""
    job, diagnosis = failure.job, failure.diagnosis
    # A thread shows the text of all of its jobs or of none.
    kind = f"private {failure.trouble}" if job.is_private else failure.trouble
    alike = f"{kind} {failure.signature}"
    node = diagnosis.node or (job.nodes[0] if len(job.nodes) == 1 else None)
    keys = []
    if job.platform:
        # An array can be reported as a whole, and task by task.
        family = f"{job.platform}/{job.family or job.id}"
        value = f"family {family} {alike}"
        keys.append(GroupKey("family", value, timedelta(days=1), f"in {family}"))
    if node and diagnosis.cause in OF_ONE_NODE:
        value = f"node {job.platform} {node} {kind}"
        keys.append(GroupKey("node", value, timedelta(hours=1), f"on {node}"))
    if job.owner or job.namespace:
        value = f"sweep {job.platform} {job.namespace} {failure.owner} {_stem(job.name)} {alike}"
        keys.append(GroupKey("sweep", value, timedelta(minutes=30), _on(job.platform)))
    is_one_gpu = node and diagnosis.cause in OF_ONE_NODE - {Cause.NODE_FAILURE}
    is_of_many = wording.is_cluster_fault(diagnosis) or diagnosis.cause in OF_MANY_JOBS
    if (is_of_many and not is_one_gpu) or lacks_evidence(diagnosis):
        lasts = timedelta(minutes=60 if failure.trouble is Trouble.WAITING else 10)
        keys.append(GroupKey("outage", f"outage {job.platform} {alike}", lasts, _on(job.platform)))
    if failure.trouble is Trouble.FAILED and shows_no_error(diagnosis):
        if failure.owner is None:
            return keys
        alike += f" {failure.owner}"
    return [*keys, GroupKey("storm", f"storm {alike}", timedelta(minutes=2))]


def should_join(key: GroupKey, failure: Failure, first: Failure, alerts: int) -> bool:
    """Decides whether to join the alert that `first` opened. `alerts` counts this key's alerts."""
    is_resubmitted = failure.address == first.address
    if key.kind == "family":
        return not is_resubmitted
    if key.kind == "sweep":
        # Whoever submits after reading an alert is waiting to hear how that went.
        submitted_at = failure.job.submitted_at
        was_under_way = submitted_at is not None and submitted_at < first.created_at
        return (was_under_way and not is_resubmitted) or alerts >= ALERTS_BEFORE_GROUPING
    return key.kind != "storm" or alerts >= ALERTS_BEFORE_GROUPING


def _stem(name: str) -> str:
    """Returns "sweep" for the name sweep-lr3e-4-x7k2q."""
    return gist(name).partition(" ")[0]


def _on(platform: str) -> str:
    return f"on {platform}" if platform else ""

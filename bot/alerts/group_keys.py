"""What can make failures belong together. Nothing here does I/O."""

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
CHANCE = 3
"""So many alike alerts may be chance. The last of them takes in any that follow."""


@dataclass(frozen=True)
class Tie:
    kind: str
    key: str
    lasts: timedelta
    """After the latest failure that had it."""
    place: str = ""
    """Follows "37 jobs failed"."""


def ties_of(failure: Failure) -> list[Tie]:
    """The closest first. The last is the mere likeness."""
    job, diagnosis = failure.job, failure.diagnosis
    # A thread shows the text of all of its jobs or of none.
    kind = f"private {failure.trouble}" if job.is_private else failure.trouble
    alike = f"{kind} {failure.signature}"
    node = diagnosis.node or (job.nodes[0] if len(job.nodes) == 1 else None)
    ties = []
    if job.platform:
        # An array can be reported as a whole, and task by task.
        family = f"{job.platform}/{job.family or job.id}"
        ties.append(Tie("family", f"family {family} {alike}", timedelta(days=1), f"in {family}"))
    if node and diagnosis.cause in OF_ONE_NODE:
        key = f"node {job.platform} {node} {kind}"
        ties.append(Tie("node", key, timedelta(hours=1), f"on {node}"))
    if job.owner or job.namespace:
        key = f"sweep {job.platform} {job.namespace} {failure.owner} {_stem(job.name)} {alike}"
        ties.append(Tie("sweep", key, timedelta(minutes=30), _on(job.platform)))
    is_one_gpu = node and diagnosis.cause in OF_ONE_NODE - {Cause.NODE_FAILURE}
    is_of_many = wording.is_the_clusters(diagnosis) or diagnosis.cause in OF_MANY_JOBS
    if (is_of_many and not is_one_gpu) or lacks_evidence(diagnosis):
        lasts = timedelta(minutes=60 if failure.trouble is Trouble.WAITING else 10)
        ties.append(Tie("outage", f"outage {job.platform} {alike}", lasts, _on(job.platform)))
    if failure.trouble is Trouble.FAILED and shows_no_error(diagnosis):
        if failure.owner is None:
            return ties
        alike += f" {failure.owner}"
    return [*ties, Tie("storm", f"storm {alike}", timedelta(minutes=2))]


def binds(tie: Tie, failure: Failure, first: Failure, alerts: int) -> bool:
    """Whether it joins the alert that `first` began, the latest of `alerts` with this tie."""
    is_resubmitted = failure.address == first.address
    if tie.kind == "family":
        return not is_resubmitted
    if tie.kind == "sweep":
        # Whoever submits after reading an alert is waiting to hear how that went.
        submitted_at = failure.job.submitted_at
        was_under_way = submitted_at is not None and submitted_at < first.created_at
        return (was_under_way and not is_resubmitted) or alerts >= CHANCE
    return tie.kind != "storm" or alerts >= CHANCE


def _stem(name: str) -> str:
    """Such as "sweep" for sweep-lr3e-4-x7k2q."""
    return gist(name).partition(" ")[0]


def _on(platform: str) -> str:
    return f"on {platform}" if platform else ""

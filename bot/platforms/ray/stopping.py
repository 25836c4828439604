"""Cancels a job. Ray only confirms that it passed the request on, so `find` is the proof."""

from __future__ import annotations

from bot.errors import Refusal
from bot.model import Job, Plan, spec_hash
from bot.platforms.ray.dashboard import Dashboard, Record
from knowledge.model import State

NOTES = {
    State.RUNNING: "Ray signals the job's command and kills it a few seconds later, so work since "
    "its last checkpoint is lost. Its log stays, and so do any detached actors.",
    State.PENDING: "Ray cannot remove a job that is waiting. It stays pending until its turn, when "
    "its command starts and is stopped at once, or until it times out (15 min by default).",
}


def plan_stop(dashboard: Dashboard, job: Job) -> Plan:
    record = _stoppable(dashboard, job)
    return Plan(spec_hash([record.uid, record.state]), notes=(NOTES[record.state],))


def stop(dashboard: Dashboard, job: Job, plan: Plan) -> None:
    record = _stoppable(dashboard, job)
    # A job that waits for a node is pending here and running to Ray, so the hash uses Ray's state.
    if spec_hash([record.uid, record.state]) != plan.spec_hash:
        raise Refusal(f"`{job.address}` was {job.state}, and is now {record.state}.")
    if not dashboard.stop(record):
        raise Refusal(f"Ray found nothing of `{job.address}` to stop. It may just have ended.")


def _stoppable(dashboard: Dashboard, job: Job) -> Record:
    record = dashboard.same_job(job)
    if record.state.has_ended:
        raise Refusal(f"`{job.address}` has already ended: its state is {record.state}.")
    if record.type == "DRIVER":
        raise Refusal(
            f"`{job.address}` was not submitted through Ray's Jobs API, so Ray cannot stop it. "
            "End its process where it was started."
        )
    return record

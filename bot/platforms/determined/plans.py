"""Plans a retry or a cancel. The master continues and cancels only whole experiments."""

from __future__ import annotations

from bot.errors import ByHand, Refusal
from bot.model import Job, Plan, spec_hash
from bot.model.wording import count
from bot.platforms.determined.replies import Experiment, ExperimentReply, Trial
from knowledge.model import State

_CONTINUABLE = ("single", "grid", "random")


def continue_plan(job: Job, reply: ExperimentReply, trials: list[Trial]) -> Plan:
    experiment = reply.experiment
    id = f"exp-{experiment.id}"
    _refuse_unless_continuable(job, experiment)
    again = [trial for trial in trials if trial.job_state is not State.SUCCEEDED]
    if not again and (experiment.job_state is State.SUCCEEDED or (trials and experiment.is_search)):
        raise Refusal(f"Every trial of {id} has completed, so there is nothing to continue.")
    notes = [f"Determined continues {id} under the same id, and resets its count of restarts."]
    if job.id != id:
        notes.insert(0, f"A trial cannot be retried alone, so this goes through {id}.")
    if experiment.is_search:
        notes.append(
            f"The whole search goes on, with {count(len(again), 'unfinished trial')} "
            "and any that it has yet to create."
        )
    saved = sum(trial.checkpoint_count > 0 for trial in again)
    if saved < len(again):
        which = f"{len(again) - saved:,} of those trials" if len(again) > 1 else "the trial"
        notes.append(f"Determined lists no checkpoint for {which}.")
    return Plan(
        spec_hash([experiment.job_id, experiment.attempt, reply.config, [t.id for t in again]]),
        runs_as="the same experiment, though Determined may give its tasks the bot's account",
        notes=tuple(notes),
        resumes=True if again and saved == len(again) else None,
        family=experiment.job_id,
        handles={"experiment": id, "attempt": experiment.attempt},
    )


def cancel_plan(job: Job, experiment: Experiment, trial: Trial | None, trials: list[Trial]) -> Plan:
    id = f"exp-{experiment.id}"
    # The master answers a cancel of an ended experiment with success.
    if (trial or experiment).job_state.has_ended or experiment.job_state.has_ended:
        raise Refusal(f"{job.address} has already ended.")
    if experiment.phase.startswith("STOPPING"):
        raise Refusal(f"{id} is already stopping. `det experiment kill {experiment.id}` forces it.")
    if trial and experiment.is_search:
        raise Refusal(
            f"Determined cannot stop one trial of a search gracefully. `cancel {job.platform}/{id}`"
            f" stops all of its trials, and `det trial kill {trial.id}` kills this one."
        )
    notes = ["Determined asks it to save a checkpoint and stop, which can take a while."]
    if trial:
        notes.insert(0, f"This cancels {id}, whose only trial it is.")
    if experiment.is_search:
        notes.insert(0, "This ends the whole search, with all of its trials.")
    # Only a further task shows that an experiment has ended and was continued since.
    continued = sorted(id for each in trials for id in each.task_ids[1:])
    return Plan(
        spec_hash([experiment.job_id, experiment.searcher_type, continued]), notes=tuple(notes)
    )


def _refuse_unless_continuable(job: Job, experiment: Experiment) -> None:
    id = f"exp-{experiment.id}"
    if experiment.phase.startswith("DELET"):
        raise Refusal(f"{id} is being deleted, so it cannot be continued.")
    if not experiment.job_state.has_ended:
        why = "" if job.id == id else ", and a trial can be retried only with its experiment"
        raise Refusal(f"{id} has not ended{why}.")
    if experiment.unmanaged:
        raise ByHand(f"Determined only records {id}. Start it again where it ran.", None)
    if experiment.searcher_type not in _CONTINUABLE:
        raise ByHand(
            "Determined can continue only single, grid and random searches. "
            f"To run this one afresh, choose Fork on the page of {id}.",
            None,
        )

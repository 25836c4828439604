"""Polls the platforms, so that alerts need no webhook.

A round lists one platform's jobs, records what changed, and queues a task (a "step") for each job
that needs more work. All of its state is in the database, so any replica can run the next round.
"""

from __future__ import annotations

import logging
from collections.abc import Callable

from bot.alerts.watch import faults, listing, steps, stuck, subscriptions, successes, vanishing
from bot.alerts.watch.round import Round, Step
from bot.context import Context
from bot.errors import JobDoctorError
from bot.queue.task import Task

log = logging.getLogger(__name__)


def run_round(context: Context, task: Task, name: str) -> None:
    round = Round.begin(context, task, name)
    if not round.state.owes_looks:
        _list(round)
    # Steps start only once this task is over, and a failure should not wait for probes.
    round.state.owes_looks = round.has_news
    if round.has_news:
        round.end(0)
    elif round.state.is_down:
        round.end(round.settings.interval_seconds)
    else:
        stuck.check(round)
        successes.queue_reads(round)
        round.end(round.settings.interval_seconds, faults.inspect(round))


def _list(round: Round) -> None:
    name, was_down = round.platform.name, round.state.is_down
    try:
        listing.catch_up(round)
    except JobDoctorError as error:
        round.state.is_down = True
        if not was_down:
            log.warning("Cannot watch %s for now: %s", name, round.context.jobs.redact(str(error)))
    else:
        round.state.is_down = False
        if was_down:
            log.info("Watching %s again", name)


STEPS: dict[str, Callable[[Context, Task, str], None]] = {
    Step.ENDED: steps.ended,
    Step.SETBACK: steps.setback,
    Step.WAITING: steps.still_waiting,
    Step.OVERDUE: steps.overdue,
    Step.DELETED: steps.deleted,
    Step.VANISHED: vanishing.check,
    Step.UNWELL: steps.unwell,
    Step.MOVED_ON: steps.moved_on,
    Step.RESTARTED: steps.restarted,
    Step.SUBSCRIPTION: subscriptions.check,
}

"""The table of which function runs which kind of task, and what happens when one fails."""

from __future__ import annotations

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from sqlalchemy.exc import NoResultFound

from bot.actions import decisions, follow_up, perform, policy
from bot.alerts import (
    announce,
    confirm,
    mutes,
    parents,
    platform_alerts,
    refingerprint,
    rereading,
    suspect_nodes,
    watch,
)
from bot.config import Config
from bot.context import Context
from bot.errors import DatabaseDown, JobDoctorError, Refusal
from bot.history import retention
from bot.model.events import Click, Due, FromPerson, HomeOpened
from bot.opinions import consulting
from bot.queue.task import AlreadyHandled, Task
from bot.queue.worker import Handler, Pool
from bot.reports import digest
from bot.slack import outbox
from bot.slack.api import RateLimited, SlackDown
from bot.slack.blocks import notice
from bot.teaching import correcting
from handlers import commands, home
from handlers.commands import buttons

# After this long, an answer or an action would come as a surprise.
PERSON_WAITS = timedelta(minutes=10)
TOO_LATE = "I could not get to this within ten minutes, so I did nothing. Please try again."
FAULT = "Something went wrong on my side, so I did nothing. My log has the details."
log = logging.getLogger(__name__)

Function = Callable[[Context, Task, Any], None]
"""The last argument is the task's event or, for a `Due`, the id in that event."""


def _forget(context: Context, task: Task, _id: str) -> None:
    with task.repeating(retention.delete_old(context.store, context.config.retention_days)):
        pass


# The keys are stored in the database, so they cannot change.
FUNCTIONS: dict[Pool, dict[str, Function]] = {
    Pool.PEOPLE: {
        "command": commands.run,
        "shared": commands.diagnose_message,
        "click": buttons.press,
        "home": home.show,
        "correction": correcting.handle_submission,
    },
    Pool.ALERTS: {
        "report": confirm.handle_report,
        "bulletin": platform_alerts.announce,
        announce.READ_AGAIN: rereading.try_again,
        announce.ASK_NODES_AGAIN: rereading.ask_nodes_again,
        "redraw_alert": parents.after_a_correction,
        mutes.RUN_OUT: mutes.run_out,
        refingerprint.STEP: refingerprint.next_batch,
        suspect_nodes.STEP: suspect_nodes.check,
        **watch.STEPS,
    },
    Pool.ACTIONS: {
        "remind": decisions.remind,
        "expire": decisions.expire,
        "perform": perform.perform,
        "follow_up": follow_up.follow,
        "auto_retry": policy.consider,
    },
    Pool.PERIODIC: {
        "watch": watch.run_round,
        "digest": digest.post,
        "forget": _forget,
        refingerprint.PERIODIC.step: refingerprint.begin,
    },
    Pool.MODEL: {"consult": consulting.consult},
}


def handlers(context: Context) -> dict[str, Handler]:
    return {
        kind: Handler(pool, partial(_run, function, context))
        for pool, functions in FUNCTIONS.items()
        for kind, function in functions.items()
    }


def periodic_tasks(config: Config) -> list[Due]:
    tasks = [refingerprint.PERIODIC, Due("forget", "old")]
    if config.alerts and config.watch.enabled:
        tasks += [Due("watch", name) for name in config.platforms]
    if config.alerts and config.alerts.weekly_digest:
        tasks.append(Due("digest", "weekly"))
    return tasks


def _run(function: Function, context: Context, task: Task) -> None:
    event = task.event
    try:
        if isinstance(event, FromPerson) and task.age > PERSON_WAITS:
            raise Refusal(TOO_LATE)
        function(context, task, event.id if isinstance(event, Due) else event)
    except RateLimited as limit:
        task.run_again_in(limit.seconds)
    except SlackDown:
        task.back_off()
    except (AlreadyHandled, DatabaseDown):
        raise
    except Exception as error:
        _recover(context, task, error)


def _recover(context: Context, task: Task, error: Exception) -> None:
    """A person always gets an answer. Any other task is tried again."""
    if isinstance(task.event, Click) and isinstance(error, NoResultFound):
        error = Refusal(buttons.FORGOTTEN)  # a button can outlive the row that it names
    is_foreseen = isinstance(error, JobDoctorError)
    if not is_foreseen:
        log.error("Could not handle a %s", task.event.kind, exc_info=error)
    if isinstance(task.event, FromPerson):
        text = context.jobs.redact(str(error)) if is_foreseen else FAULT
        tell = outbox.publish_home if isinstance(task.event, HomeOpened) else outbox.post_private
        with task.finishing() as session:
            tell(session, task.event.asker, notice(text))
    else:
        task.back_off()

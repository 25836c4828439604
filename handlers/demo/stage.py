"""Sets the demo up: a local Slack, the real bot, a few jobs and the chat page."""

import logging
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from bot.config import Config, Secrets
from bot.errors import JobDoctorError
from handlers.demo import platform
from handlers.demo.cast import ANA, CHANNEL, CHANNEL_NAME, OLU, PEOPLE
from handlers.demo.chat import Chat
from handlers.demo.data_server import DataServer
from handlers.demo.jobs import GOOD_RUN, submit_opening_job, submit_other_jobs
from handlers.demo.loopback import LoopbackServer
from handlers.demo.scheduler import Run, Scheduler
from handlers.demo.slack import LocalSlack
from handlers.demo.webhook import Webhook
from handlers.server import running
from knowledge.model import State

log = logging.getLogger(__name__)

_IGNORED_PREFIXES = ("SLACK_", "JOBDOCTOR_")


@contextmanager
def running_demo(page: LoopbackServer) -> Iterator[None]:
    """Serves the demo on `page` until the block ends, and leaves nothing behind."""
    with ExitStack() as stack:
        stack.enter_context(_without_real_settings())
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="jobdoctor-")))
        slack = stack.enter_context(_workspace())
        data = stack.enter_context(DataServer())
        scheduler = stack.enter_context(Scheduler(folder))
        jobs, token = platform.DemoPlatform(scheduler), secrets.token_hex(16)
        keys = Secrets(slack.bot_token, slack.app_token, None, token, slack.api_url)
        bot = stack.enter_context(running(_config(folder), keys, {platform.NAME: jobs}))
        stack.callback(scheduler.stop)  # before the bot stops, since jobs report to it
        slack.wait_until_connected()
        scheduler.on_end = partial(_after_a_job, data, Webhook(bot.url, token))
        scheduler.submit(GOOD_RUN)
        submit_opening_job(scheduler)
        # The page opens on this job's thread, so no other alert may get in its way.
        with suppress(TimeoutError):
            slack.wait_for(lambda: any(message.thread_ts for message in slack.everything()))
        submit_other_jobs(scheduler, data)
        page.start(Chat(slack, jobs).app())
        stack.callback(page.stop)
        yield


def _after_a_job(data: DataServer, webhook: Webhook, run: Run) -> None:
    if run.spec.script == "finetune.py":
        data.start()
    if run.state is State.FAILED or run.spec is GOOD_RUN:
        try:
            webhook.report_job(run.id)
        except JobDoctorError as error:
            log.warning("Could not report job %s. %s", run.id, error)


def _workspace() -> LocalSlack:
    slack = LocalSlack()
    slack.add_channel(CHANNEL, CHANNEL_NAME)
    for person in PEOPLE:
        slack.add_user(person.id, person.name)
    return slack


def _config(folder: Path) -> Config:
    return Config.model_validate(
        {
            "listen": "127.0.0.1:0",
            "database": f"sqlite:///{folder / 'demo.db'}",
            "platforms": {platform.NAME: platform.SETTINGS},
            "alerts": {"channel": CHANNEL, "direct_messages": True},
            "watch": {"enabled": False},
            "on_call": {"users": [OLU.id]},
            # Ana is the second person when Olu asks. Nobody waits days for a job to go stale.
            "actions": {"approvers": [ANA.id], "stale_after_hours": 0},
            "people": {person.id: [person.name.lower()] for person in PEOPLE},
            "rules": {"folders": [Path(__file__).with_name("rules")]},
        }
    )


@contextmanager
def _without_real_settings() -> Iterator[None]:
    """Hides real tokens and proxies, because Slack's SDK reads the environment itself."""
    hidden = {
        name: os.environ.pop(name)
        for name in list(os.environ)
        if name.startswith(_IGNORED_PREFIXES) or name.lower().endswith("_proxy")
    }
    try:
        yield
    finally:
        os.environ.update(hidden)

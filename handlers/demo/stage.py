"""Sets the demo up: a local Slack, the real bot, a few jobs and the chat page."""

import logging
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from bot.config import Config, Secrets
from bot.errors import JobDoctorError
from handlers.demo import platform
from handlers.demo.cast import ANA, CHANNEL, CHANNEL_NAME, OLU, PEOPLE
from handlers.demo.chat import Chat
from handlers.demo.data_server import DataServer
from handlers.demo.loopback import LoopbackServer
from handlers.demo.scheduler import Run, Scheduler, Spec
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
        slack.wait_until_connected()
        webhook = Webhook(bot.url, token)
        scheduler.on_end = partial(_after_a_job, data, webhook)
        submit_jobs(scheduler, data)
        page.start(Chat(slack, jobs, webhook).app())
        stack.callback(page.stop)
        yield


def submit_jobs(scheduler: Scheduler, data: DataServer) -> None:
    """The page's guide knows these by their ids, 101 to 110."""
    scheduler.submit(Spec("embed-corpus", "embed.py", memory_mib=256))
    scheduler.submit(Spec("sentiment-finetune", "finetune.py", (str(data.port), "4")))
    scheduler.submit(Spec("ranker-4rank", "ranker.py"))
    healthy = scheduler.submit(Spec("tiny-pretrain", "pretrain.py", ("3600",)))
    scheduler.submit(Spec("tiny-anneal", "pretrain.py", ("60",), after=healthy.id))
    scheduler.submit(Spec("shard-wiki", "shard.py", ("24",)))
    scheduler.submit(Spec("shard-code", "shard.py", ("12",)))
    scheduler.submit(Spec("lora-export", "export.py"))
    scheduler.submit(Spec("golden-evals", "shard.py", ("4",), is_protected=True))
    scheduler.submit(Spec("distill-student", "distill.py"))


def _after_a_job(data: DataServer, webhook: Webhook, run: Run) -> None:
    # The other failures stay unreported, so that there is something to ask about.
    if run.spec.script != "finetune.py":
        return
    data.start()
    if run.state is State.FAILED:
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
            "alerts": {"channel": CHANNEL},
            "watch": {"enabled": False},
            "on_call": {"users": [OLU.id]},
            # Ana is the second person when Olu asks. Nobody waits days for a job to go stale.
            "actions": {"approvers": [ANA.id], "stale_after_hours": 0},
            "people": {ANA.id: [platform.OWNER]},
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

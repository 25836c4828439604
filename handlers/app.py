"""Builds the parts of a running bot, and connects them."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from bot.alerts import attempts
from bot.config import Config, Secrets
from bot.context import Context
from bot.db import Store
from bot.jobs import Jobs
from bot.platforms import open_platforms
from bot.platforms.protocol import Platform
from bot.queue.accept import Intake
from bot.queue.worker import Worker
from bot.slack.api import SlackApi
from bot.slack.sender import Sender
from bot.slack.workspace import Workspace
from handlers import tasks


@dataclass(frozen=True)
class Bot:
    config: Config
    secrets: Secrets
    store: Store
    intake: Intake
    worker: Worker
    sender: Sender

    async def awaits_recovery(self, address: str) -> bool:
        """Returns whether the job has an open alert. It asks no platform and writes nothing."""

        def look() -> bool:
            with self.store.reading() as session:
                return attempts.awaits_recovery(session, address)

        return await asyncio.to_thread(look)


@contextmanager
def working(
    config: Config, secrets: Secrets, platforms: Mapping[str, Platform] | None = None
) -> Iterator[Bot]:
    with ExitStack() as stack:
        api = SlackApi(secrets)
        stack.callback(api.close)
        workspace = Workspace(api)
        workspace.check(secrets.app_token, config.alerts.channel if config.alerts else None)
        store = stack.enter_context(Store.serving(config.database))
        jobs = Jobs(config, open_platforms(config) if platforms is None else platforms, store)
        sender = Sender(store, api, jobs.redact)
        sender.start()
        stack.callback(sender.stop)
        handlers = tasks.handlers(Context(config, store, jobs, workspace))
        worker = Worker(store, handlers, tasks.periodic_tasks(config), after_task=sender.wake)
        worker.start()
        stack.callback(worker.stop)
        intake = Intake(store, jobs.received, after_storing=worker.wake)
        yield Bot(config, secrets, store, intake, worker, sender)

"""Wires the parts together."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from bot import chores, dispatch
from bot.alerts import attempts
from bot.config import Config, Secrets
from bot.deputy import Deputy
from bot.events import Event
from bot.flows import Flows
from bot.intake import Intake
from bot.platforms import open_platforms
from bot.platforms.protocol import Platform
from bot.scraping import scrape
from bot.slack.api import SlackApi
from bot.slack.courier import Courier, hold_back_doubtful_posts
from bot.slack.workspace import Workspace
from bot.store import Store
from bot.store.replica import Replica
from bot.triage import Triage
from bot.turn import Services


@dataclass(frozen=True)
class Bot:
    config: Config
    secrets: Secrets
    _intake: Intake
    _replica: Replica
    _flows: Flows
    _store: Store

    async def accept(self, *events: Event, key: str | None = None) -> None:
        """Stores the events, redacted, and has them handled. Otherwise it raises NotAccepted."""
        await self._intake.accept(*events, key=key)

    def metrics(self) -> bytes:
        return scrape(self._store)

    async def awaits_recovery(self, address: str) -> bool:
        """Whether this job's success would be news. It asks no platform and writes nothing."""

        def look() -> bool:
            with self._store.reading() as session:
                return attempts.awaits_recovery(session, address)

        return await asyncio.to_thread(look)

    def troubles(self) -> list[str]:
        """Why this replica cannot do its work just now."""
        trouble = self._replica.trouble or self._flows.trouble
        return [trouble] if trouble else []


@contextmanager
def working(
    config: Config,
    secrets: Secrets,
    platforms: Mapping[str, Platform] | None = None,
    may_start_deputy: bool = False,
) -> Iterator[Bot]:
    with ExitStack() as stack:
        api = SlackApi(secrets)
        stack.callback(api.close)
        workspace = Workspace(api)
        workspace.check(secrets.app_token, config.alerts.channel if config.alerts else None)
        store = stack.enter_context(Store.serving(config.database))
        triage = Triage(config, open_platforms(config) if platforms is None else platforms, store)
        own_chores = list(chores.by_id(dispatch.chores(config)))
        replica = Replica(store, own_chores, hold_back_doubtful_posts)
        replica.start()
        stack.callback(replica.stop)
        courier = Courier(store, api, replica, triage.redact)
        courier.start()
        stack.callback(courier.stop)
        services = Services(config, store, triage, workspace, replica_id=replica.id)
        deputy = Deputy(services, secrets, may_start_deputy)
        stack.callback(deputy.stop)
        flows = Flows(services, replica, deputy, after_work=courier.wake)
        stack.callback(flows.stop)
        flows.start()
        intake = Intake(store, triage.received, flows.begin)
        stack.callback(intake.stop)
        yield Bot(config, secrets, intake, replica, flows, store)

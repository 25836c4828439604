"""The services that every task can use."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.config import Config
from bot.db import Store
from bot.db.tables import Thread
from bot.jobs import Jobs
from bot.model.events import Asker
from bot.slack import on_call, people
from bot.slack.api import RateLimited, SlackDown
from bot.slack.people import Person
from bot.slack.workspace import Workspace


@dataclass(frozen=True)
class Context:
    config: Config
    store: Store
    jobs: Jobs
    workspace: Workspace

    def identify(self, asker: Asker) -> Person:
        """Looks up who is asking, and whether they are on call at this moment."""
        duty = on_call.now(self.config, self.workspace)
        is_on_call = asker.user in duty.users or (False if duty.is_complete else None)
        return replace(self.workspace.person(asker), is_on_call=is_on_call)

    def update_audience(self, thread_id: int) -> None:
        """Keeps further job text out of a thread whose channel has been shared since it began."""
        with self.store.reading() as session:
            thread = session.get_one(Thread, thread_id)
        if thread.is_direct:
            return
        if not people.may_see(self.workspace.channel(thread.channel), None, self.config):
            with self.store.transaction() as session:
                session.get_one(Thread, thread_id).shows_job_text = False

    def try_to_update_audience(self, thread_id: int) -> None:
        """Work that must not wait for Slack goes by the audience that was last known."""
        with suppress(SlackDown, RateLimited):
            self.update_audience(thread_id)

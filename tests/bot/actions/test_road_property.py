"""Any mix of requests, clicks, handovers, delays, outages and crashes keeps the guarantees.

The real handlers and database run one event at a time, in any order. Who was entitled to approve
is worked out here, from the clicks alone, without the bot's own rules.
"""

import shutil
import tempfile
from collections import Counter
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from unittest import mock

import pytest
import yaml
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from sqlalchemy import select

from bot.config import parse_config
from bot.context import Context
from bot.db import Store, columns
from bot.db.tables import AuditEntry, Button, InboxItem, Item, Request
from bot.jobs import Jobs
from bot.model.events import Asker, Click, Command
from bot.platforms import settings_for
from bot.queue.task import AlreadyHandled, Task
from bot.slack.api import SlackRefused
from bot.slack.people import Channel, Person
from handlers import tasks
from knowledge.model import State
from tests.driver import ANA, BEN, GUEST, JOBS, ON_CALL, OUTSIDER
from tests.fakes.workshop import SETTINGS, Workshop

APPROVER = "UAPPROVER"
PEOPLE = st.sampled_from([ON_CALL, ANA, BEN, APPROVER, GUEST, OUTSIDER])
COMMANDS = [
    "retry failed",
    "cancel running",
    "cleanup",
    "restart shop",
    "status failed",
    "status oom",
]
MEMBERS = st.sampled_from([ON_CALL, ANA, BEN, APPROVER])
CRASH = st.none() | st.integers(1, 8)
CRASHES = st.lists(CRASH, min_size=1, max_size=4)
CONFIG = parse_config(
    yaml.safe_dump(
        {
            "platforms": {"shop": SETTINGS},
            "on_call": {"user_group": "SDUTY"},
            "people": {ANA: ["ana"]},
            "actions": {"approvers": [APPROVER]},
        }
    ),
    settings_for,
)


class Crash(BaseException):
    """Like kill -9, nothing catches it."""


class CrashingStore(Store):
    commits_left = None

    @contextmanager
    def transaction(self):
        with super().transaction() as session:
            yield session
            self._tick()
        self._tick()

    def _tick(self):
        if self.commits_left is not None:
            self.commits_left -= 1
            if self.commits_left == 0:
                raise Crash


class Directory:
    on_call = (ON_CALL,)

    def person(self, asker):
        return Person(asker.user, is_guest=asker.user == GUEST, is_external=asker.user == OUTSIDER)

    def channel(self, id):
        return Channel(id)

    def user_by_email(self, email):
        return None

    def group(self, id):
        if self.on_call is None:
            raise SlackRefused("fatal_error")
        return list(self.on_call)


class Road(RuleBasedStateMachine):
    def __init__(self, jobs, seen, migrated_file):
        super().__init__()
        self.seen = seen
        self.folder = tempfile.TemporaryDirectory()
        shutil.copy(migrated_file, f"{self.folder.name}/bot.db")
        self.store = CrashingStore(f"sqlite:///{self.folder.name}/bot.db")
        self.shop, self.directory, self.jobs = Workshop(), Directory(), jobs
        jobs.platforms = self.shop.opened(CONFIG)
        self.shop.add("failed")
        self.shop.add("oom", reason="OOMKilled")
        self.shop.add("running", State.RUNNING, log="step 1")
        self.shop.add_stale("stale")
        self.shop.add_stale("risky", warning="The only copy.")
        self.clicks, self.acted_on = [], []
        self.ahead = timedelta()
        self.clock = mock.patch.object(columns, "datetime", mock.Mock(now=self.now))
        self.clock.start()

    def now(self, zone):
        return datetime.now(zone) + self.ahead

    @rule(text=st.sampled_from(COMMANDS), user=PEOPLE, crash=CRASH)
    def ask(self, text, user, crash):
        self.handle(self.accept(Command(Asker(user, None, JOBS), text)), crash)

    @rule(which=st.integers(0, 30), user=PEOPLE, crash=CRASH)
    def click_any_button_ever_shown(self, which, user, crash):
        self.click(select(Button).where(Button.purpose != "RUN"), which, user, crash)

    @rule(which=st.integers(0, 3), user=PEOPLE, crash=CRASH)
    def click_approve(self, which, user, crash):
        self.click(select(Button).where(Button.purpose == "APPROVE"), which, user, crash)

    @rule(text=st.sampled_from(COMMANDS), asker=MEMBERS, approver=MEMBERS, crashes=CRASHES)
    def ask_approve_and_work(self, text, asker, approver, crashes):
        """Single steps alone would seldom get as far as an action."""
        self.ask(text, asker, None)
        self.click_approve(0, approver, None)
        self.work(crashes, 0)

    @rule(crashes=CRASHES, which=st.integers(0, 5))
    def work(self, crashes, which):
        query = select(InboxItem).order_by(InboxItem.due_at.desc())
        for crash in crashes:
            if due := self.rows(query.where(InboxItem.due_at <= columns.now())):
                self.handle(due[which % len(due)], crash)

    @rule(minutes=st.sampled_from([0.1, 4, 31, 61]))
    def time_passes(self, minutes):
        self.ahead += timedelta(minutes=minutes)

    @rule(users=st.sampled_from([(ON_CALL,), (BEN,), (GUEST, OUTSIDER), None]))
    def the_on_call_changes(self, users):
        self.directory.on_call = users

    @rule(fault=st.sampled_from(["is_down", "loses_replies", "ignores_writes"]))
    def the_platform_falters_or_recovers(self, fault):
        setattr(self.shop, fault, not getattr(self.shop, fault))

    @invariant()
    def no_action_is_done_twice(self):
        assert len(self.acted_on) == len(set(self.acted_on)) == len(self.shop.writes)
        retried = [id for action, id in self.shop.done() if action == "retry"]
        assert len(retried) == len(set(retried))

    @invariant()
    def every_action_was_validly_approved_and_is_in_the_audit_trail(self):
        for item in self.rows(select(Item).where(Item.id.in_(self.acted_on))):
            assert item.is_ticked
            assert any(self.entitles(click, item) for click in self.clicks)
            assert {"requested", "approved", "claimed"} <= self.audited(item)

    def teardown(self):
        try:
            self.shop.is_down = False
            for _ in range(4):
                self.ahead += timedelta(minutes=61)
                for item in self.rows(select(InboxItem)):
                    self.handle(item, None)
            self.no_action_is_done_twice()
            assert self.rows(select(Request).where(Request.state == "OPEN")) == []
            assert all(item.state.is_final for item in self.rows(select(Item)))
            for item in self.rows(select(Item).where(Item.id.in_(self.acted_on))):
                assert self.audited(item) & {"done", "unconfirmed"}
            self.seen.update(action for action, _ in self.shop.done())
        finally:
            self.clock.stop()
            self.store.close()
            self.folder.cleanup()

    def entitles(self, click, item):
        user, button, on_call, at = click
        request = item.request
        if button.purpose == "retry":
            return (
                user == ANA == request.asked_by
                and button.job.uid == item.job.uid
                and not item.plan.fix
            )
        covers_it = (button.purpose, button.subject, button.revision) == (
            "approve",
            request.id,
            request.revision,
        )
        if not covers_it or user in (GUEST, OUTSIDER) or at >= request.expires_at:
            return False
        if request.action in ("cleanup", "restart"):
            return user != request.asked_by and user in (*on_call, APPROVER)
        return user in (*on_call, ANA)

    def audited(self, item):
        entries = self.rows(select(AuditEntry).where(AuditEntry.request_id == item.request_id))
        return {entry.event for entry in entries if entry.detail.get("item") == item.id}

    def click(self, query, which, user, crash):
        if buttons := self.rows(query.order_by(Button.message_id.desc(), Button.position.desc())):
            button = buttons[which % len(buttons)]
            self.handle(self.accept(Click(Asker(user, None, JOBS), button.id)), crash)

    def accept(self, event):
        with self.store.transaction() as session:
            session.add(item := InboxItem(event=event))
        return item

    def handle(self, item, crash):
        event, writes = item.event, len(self.shop.writes)
        if isinstance(event, Click):
            [button] = self.rows(select(Button).where(Button.id == event.button))
            self.clicks.append(
                (event.asker.user, button, self.directory.on_call or (), columns.now())
            )
        self.store.commits_left = crash
        handlers = tasks.handlers(Context(CONFIG, self.store, self.jobs, self.directory))
        with suppress(Crash, AlreadyHandled):
            handlers[item.kind].run(Task.of(self.store, item))
        self.store.commits_left = None
        self.acted_on += [event.id for _ in self.shop.writes[writes:]]

    def rows(self, query):
        with self.store.transaction() as session:
            return session.scalars(query).all()


@pytest.mark.parametrize("command", COMMANDS[:4])
def test_an_approved_action_keeps_the_guarantees_wherever_the_bot_crashes(
    caplog, migrated_file, command
):
    jobs, seen = Jobs(CONFIG, {}), Counter()
    for crash in range(1, 9):
        road = Road(jobs, seen, migrated_file)
        try:
            road.ask_approve_and_work(command, BEN, ON_CALL, [crash, None])
            road.every_action_was_validly_approved_and_is_in_the_audit_trail()
        finally:
            road.teardown()
    assert set(seen) == {command.split()[0]}
    assert [repr(record.exc_info[1]) for record in caplog.records if record.exc_info] == []


@pytest.mark.lab
@pytest.mark.timeout(1200)
def test_no_action_is_unapproved_done_twice_or_missing_from_the_audit_trail(caplog, migrated_file):
    jobs, seen = Jobs(CONFIG, {}), Counter()
    options = settings(
        max_examples=100,
        stateful_step_count=50,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Road(jobs, seen, migrated_file), settings=options)
    assert set(seen) == {"retry", "cancel", "cleanup", "restart"}
    assert [repr(record.exc_info[1]) for record in caplog.records if record.exc_info] == []

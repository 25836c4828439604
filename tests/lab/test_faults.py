"""Webhooks and approvals arrive while bots are killed and Slack and the database fail.

FAULT_SEED picks another order of events.
"""

import os
import random
import re
import threading
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import product

import httpx
import pytest

from handlers.demo.slack.delivery import NotAcknowledged
from tests.driver import ALERTS, BEN, ON_CALL, WEBHOOK_TOKEN

SEED = int(os.environ.get("FAULT_SEED", "7"))
WEBHOOKS, APPROVALS, KILLS = 500, 50, 5
# Each is a failure of its own kind, so that none is grouped with another.
WORDS = ["key" + "".join(letters) for letters in product("ghjkmnpq", repeat=3)][:WEBHOOKS]
TRACEBACK = """Traceback (most recent call last):
  File "train.py", line 3, in <module>
    rate = config[name]
KeyError: '{}'
"""
PATIENCE = 600
BLACKOUT_SECONDS = 10
LONGEST_CALL = timedelta(seconds=30)
SLACK_METHODS = [
    *("chat.postMessage", "chat.update", "users.info"),
    *("conversations.history", "conversations.replies", "conversations.info"),
]


class Run:
    def __init__(self, slack, launch, replicas, postgres):
        self.slack, self.launch, self.postgres = slack, launch, postgres
        self.dice = random.Random(SEED)
        self.replicas = [launch() for _ in range(replicas)]
        for replica in self.replicas:
            replica.wait_until_ready()
        self.bot = self.replicas[0].bot
        self.http = httpx.Client(headers={"Authorization": f"Bearer {WEBHOOK_TOKEN}"}, timeout=30)

    def report(self, body):
        """As a good sender does: again, until it is accepted."""
        first = self.dice.randrange(len(self.replicas))

        def is_accepted():
            for replica in self.replicas[first:] + self.replicas[:first]:
                with suppress(httpx.TransportError):
                    if replica.url:
                        status = self.http.post(
                            f"{replica.url}/webhooks/job", json=body
                        ).status_code
                        assert status in (202, 503)
                        if status == 202:
                            return True
            return False

        self.slack.wait_for(is_accepted, PATIENCE)

    def approve(self, request):
        def is_acknowledged():
            with suppress(NotAcknowledged):
                self.slack.click("Approve", on=request, user=ON_CALL)
                return True

        self.slack.wait_for(is_acknowledged, PATIENCE)

    def kill(self):
        self.wait_for_a_post()
        index = self.dice.randrange(len(self.replicas))
        self.replicas[index].kill()
        self.replicas[index] = self.launch()

    def restart_the_database(self):
        self.wait_for_a_post()
        self.postgres.control("crash")
        self.postgres.control("up")

    def wait_for_a_post(self):
        """So that a fault meets work under way. With nothing left to post, it meets none."""
        before = len(self.slack.everything())
        self.slack.wait_for(
            lambda: len(self.slack.everything()) > before or self.is_idle(), PATIENCE
        )

    def is_idle(self):
        return not self.count("inbox WHERE kind IN ('report', 'click', 'perform')") + self.count(
            "messages WHERE due_at IS NOT NULL"
        )

    def count(self, rows):
        return self.bot.rows(f"SELECT count(*) FROM {rows}")[0][0]

    def faults(self):
        slack = self.slack
        yield from [self.kill] * KILLS
        yield from [partial(slack.drop_reply, "chat.postMessage", times=3)] * 4
        yield partial(slack.fail, "chat.postMessage", status=429, retry_after=1)
        for _ in range(2):
            yield self.take_slack_down
        yield self.black_slack_out
        if self.postgres:
            yield self.restart_the_database

    def take_slack_down(self):
        for method in SLACK_METHODS:
            self.slack.fail(method, status=503, times=self.dice.randint(2, 4))

    def black_slack_out(self):
        """Socket Mode too, while the other steps go on."""
        self.wait_for_a_post()
        for method in (*SLACK_METHODS, "apps.connections.open"):
            self.slack.fail(method, status=503, times=None)
            threading.Timer(BLACKOUT_SECONDS, self.slack.recover, [method]).start()
        self.slack.drop_connection()

    def finish(self):
        """Shortens the three minutes for which the bot would look for a dead replica's call."""

        def has_ended():
            self.bot.rows(
                "UPDATE items SET claimed_at = '2020-01-01 00:00:00.000000' "
                "WHERE state = 'CLAIMED' AND claimed_at < ?",
                f"{datetime.now(UTC) - LONGEST_CALL:%Y-%m-%d %H:%M:%S.%f}",
            )
            return self.is_idle()

        self.slack.wait_for(has_ended, PATIENCE)


@pytest.mark.parametrize(
    ("database", "replicas"), [("postgresql", 2), ("sqlite", 1)], indirect=["database"]
)
def test_nothing_accepted_is_lost_or_done_twice(request, slack, cluster, launch, replicas):
    jobs = [f"job-{number}" for number in range(APPROVALS)]
    for job in jobs:
        cluster.add_failed_job(job)
    bodies = [{"job_id": word, "log": TRACEBACK.format(word)} for word in WORDS]
    for body in bodies[::5]:  # these are looked up
        cluster.add_failed_job(body["job_id"], log=body.pop("log"))
        body["platform"] = "gpu"
    postgres = request.getfixturevalue("postgres") if replicas > 1 else None
    launch = partial(launch, platforms={"gpu": cluster.settings()})
    run = Run(slack, launch, replicas, postgres)
    requests = [run.bot.ask(f"retry gpu/{job}", BEN).public[-1] for job in jobs]

    steps = [partial(run.report, body) for body in bodies]
    steps += [partial(run.approve, each) for each in requests]
    steps += run.faults()
    run.dice.shuffle(steps)
    for step in steps:
        step()
    run.finish()

    parents = slack.messages(ALERTS)
    assert Counter(re.search(r"key\w{3}", each.shown)[0] for each in parents) == Counter(WORDS)
    assert {len(slack.replies(parent)) for parent in parents} == {1}
    posts = [message for message in slack.everything() if not message.only_for]
    assert len(posts) == run.count("messages WHERE thread_id IS NOT NULL")

    created = Counter(
        call.json["metadata"]["name"]
        for call in cluster.calls
        if call.method == "POST" and call.path.endswith("/jobs")
    )
    endings = Counter(state for (state,) in run.bot.rows("SELECT state FROM items"))
    assert set(created.values()) == {1}
    assert endings["DONE"] == len(created) == APPROVALS - endings["UNCONFIRMED"]
    assert endings["UNCONFIRMED"] <= APPROVALS // 5  # a fault came between the claim and the call
    assert run.count("audit WHERE event = 'claimed'") == APPROVALS
    print(f"seed {SEED}: {len(posts)} posts, {dict(endings)}")

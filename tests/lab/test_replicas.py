"""Several `jobdoctor serve` on one PostgreSQL database."""

import json
import random
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select

from bot.db import Store
from bot.db import postgres as backend
from bot.db.postgres_replicas import CHANNEL
from bot.db.tables import AuditEntry, Pause, Table
from bot.errors import ConfigError, DatabaseDown
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, JOBS, ON_CALL
from tests.postgres import PASSWORD
from tests.served import JOBDOCTOR

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


def pair(launch, **config):
    """The one that writes to Slack, then the other."""
    both = [launch(**config), launch(**config)]
    for each in both:
        each.wait_until_ready()
    both[0].slack.wait_for(lambda: any(each.has_led for each in both))
    return sorted(both, key=lambda each: not each.has_led)


def test_stores_that_open_together_migrate_once_and_keep_the_audit_trail(database):
    with pytest.raises(ConfigError, match="has not been used yet"):
        Store.existing(database)
    with ThreadPoolExecutor() as pool:
        script = "import sys; from bot.db import Store; Store(sys.argv[1])"
        command = [JOBDOCTOR.replace("bin/jobdoctor", "bin/python"), "-c", script, database]
        assert list(pool.map(subprocess.call, [command] * 3)) == [0] * 3
    store = Store.existing(database)
    with store.transaction() as session:
        session.add(AuditEntry(event="a\0b", action="retry", detail={"reason": "c\0d"}))
    with store.reading() as session:
        entry = session.scalars(select(AuditEntry).filter_by(event="a\0b")).one()
        assert (entry.event, entry.detail) == ("a\ufffdb", {"reason": "c\0d"})
        context = MigrationContext.configure(session.connection())
        assert compare_metadata(context, Table.metadata) == []
    for change in ("UPDATE audit SET event = ''", "DELETE FROM audit", "TRUNCATE audit"):
        with pytest.raises(psycopg.IntegrityError, match="append-only"):
            psycopg.connect(database, autocommit=True).execute(change)


def test_no_error_shows_the_password(database):
    elsewhere = database.replace(f":{PASSWORD}", "") + "_absent"
    for url in (database.replace(PASSWORD, f"{PASSWORD}x"), f"{elsewhere}?password={PASSWORD}"):
        with pytest.raises(ConfigError, match="Cannot open the database postgresql://") as error:
            Store(url)
        assert PASSWORD not in str(error.value)


def test_a_frozen_transaction_loses_the_lock_and_its_writes(database, monkeypatch):
    monkeypatch.setattr(backend, "FROZEN_AFTER_SECONDS", 1)
    frozen, other = Store(database), Store(database)
    with pytest.raises(DatabaseDown), frozen.transaction() as session:
        session.add(Pause(person="frozen"))
        session.flush()
        with other.transaction() as later:
            later.add(Pause(person="other"))
    with other.reading() as session:
        assert list(session.scalars(select(Pause.person))) == ["other"]


def test_a_restart_of_the_server_costs_an_idle_store_no_call(database, postgres):
    store = Store(database)

    def use():
        with store.transaction() as session:
            session.add(Pause(person="ana"))
        with store.reading() as session:
            return session.scalar(select(func.count(Pause.person)))

    assert use() == 1
    postgres.control("crash")
    postgres.control("up")
    assert use() == 2


def test_a_reader_cannot_write(database):
    with pytest.raises(DatabaseDown, match="read-only"), Store(database).reading() as session:
        session.add(Pause(person="ana"))
        session.flush()


def test_a_lock_has_one_holder_and_goes_with_it(database, slack):
    one, other = Store(database), Store(database)
    assert one.replicas.lock("a") and one.replicas.lock("a") and other.replicas.lock("b")
    assert not other.replicas.lock("a") and not one.replicas.lock("b")
    one.replicas.unlock("a")
    assert other.replicas.lock("a")
    other.close()
    assert slack.wait_for(lambda: one.replicas.lock("a") and one.replicas.lock("b"))
    one.close()


def test_bots_in_different_schemas_do_not_share_locks(database):
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute("CREATE SCHEMA staging")
    with (
        closing(Store(database)) as one,
        closing(Store(f"{database}?options=-csearch_path%3Dstaging")) as other,
    ):
        assert one.replicas.lock("sender") and other.replicas.lock("sender")


def test_after_a_restart_of_the_server_each_replica_gets_its_own_locks_back(database, postgres):
    def take(store):
        with suppress(DatabaseDown):  # the first call finds the connection gone
            store.replicas.lock("sender")
        return store.replicas.lock("sender")

    with closing(Store(database)) as one, closing(Store(database)) as other:
        assert take(one) and not take(other)
        postgres.control("crash")
        postgres.control("up")
        assert not take(other) and take(one)


def test_no_replica_gives_up_on_a_call_that_another_is_still_making(launch, slack, cluster):
    impatient = (
        "from datetime import timedelta; from bot.actions.kinds import Retry;"
        "Retry.patience = timedelta();"
    )
    cluster.add_failed_job("train-7")
    one, other = pair(
        partial(launch, impatient), platforms={"gpu": cluster.settings(timeout_seconds=600)}
    )
    request = one.bot.ask("retry gpu/train-7", BEN).public[-1]
    answer, is_calling, may_go_on = cluster.answer, threading.Event(), threading.Event()

    def hold_the_write(call):
        if call.method == "POST" and "dryRun" not in call.query:
            is_calling.set()
            may_go_on.wait(120)
        return answer(call)

    cluster.answer = hold_the_write
    slack.click("Approve", on=request, user=ON_CALL)
    assert is_calling.wait(60)
    for number, replica in enumerate((one, other)):  # each has looked at the queue since
        replica.bot.webhook(json={"job_id": f"job-{number}", "log": GPU_OOM}).raise_for_status()
        slack.wait_for(lambda: not one.bot.rows("SELECT 1 FROM inbox WHERE kind = 'report'"), 60)
    assert one.bot.rows("SELECT tries FROM inbox WHERE kind = 'perform'") == [(0,)]
    may_go_on.set()
    one.bot.wait_for_text("Retried as")
    assert one.bot.rows("SELECT state FROM items") == [("DONE",)]


def test_an_announcement_is_heard_by_another_store(database, slack):
    heard = threading.Event()
    with ThreadPoolExecutor() as pool, closing(Store(database)) as one:
        pool.submit(one.replicas.listen, heard.set)
        with closing(Store(database)) as other:
            assert slack.wait_for(lambda: other.replicas.announce() or heard.is_set())


def test_a_backup_with_work_in_flight_is_restored_and_odd_text_is_kept(
    start_bot, slack, postgres, database, tmp_path
):
    bot, dice = start_bot(), random.Random(1)
    long = "".join(chr(dice.randrange(0x20000, 0x2A000)) for _ in range(1000))
    log = "step 1\0\0\n" + GPU_OOM
    bot.webhook(json={"job_id": long, "owner": long, "name": "a\0b", "log": log}).raise_for_status()
    bot.wait_for_text("GPU out of memory", 30)

    slack.fail("chat.postMessage", status=503, times=None)
    bot.webhook(json={"job_id": "8", "log": "KeyError: 'rate'"}).raise_for_status()
    dump, restored = tmp_path / "backup.dump", postgres.new_database()
    subprocess.run(["pg_dump", "-Fc", "-f", dump, database], check=True)
    subprocess.run(["pg_restore", "--no-owner", f"--dbname={restored}", dump], check=True)
    start_bot(database=restored)
    slack.recover("chat.postMessage")
    slack.wait_for(lambda: len(slack.messages(ALERTS)) == 2, 90)


def test_a_frozen_replica_is_taken_over_and_repeats_nothing_when_it_wakes(launch, slack, cluster):
    cluster.add_failed_job("train-7")
    platforms = {"gpu": cluster.settings(timeout_seconds=600)}
    first = launch(platforms=platforms).wait_until_ready()
    request = first.bot.ask("retry gpu/train-7", BEN).public[-1]
    answer, has_frozen = cluster.answer, threading.Event()

    def freeze_it_before_the_claim(call):
        if not has_frozen.is_set():
            first.freeze()
            has_frozen.set()
        return answer(call)

    slack.fail("chat.postMessage", status=503, times=None)
    first.bot.webhook(json={"job_id": "7", "log": GPU_OOM}).raise_for_status()
    cluster.answer = freeze_it_before_the_claim
    slack.click("Approve", on=request, user=ON_CALL)
    assert has_frozen.wait(60)
    slack.recover("chat.postMessage")

    second = launch(platforms=platforms).wait_until_ready()
    second.bot.wait_for_text("Retried as", 120)
    first.thaw()
    first.wait_until_ready()
    first.bot.report(job_id="8", log="KeyError: 'rate'")
    assert [call.method for call in cluster.calls].count("POST") == 1
    assert len(slack.messages(ALERTS)) == 2
    assert sum("Retried as" in message.shown for message in slack.everything()) == 1
    assert second.has_led and first.log.count("now writes to Slack") == 1


def test_a_bot_stops_on_sigterm_while_its_queue_cannot_be_read(launch, slack, database):
    served = launch().wait_until_ready()
    with psycopg.connect(database) as blocker:
        blocker.execute("LOCK TABLE inbox")
        slack.wait_for(lambda: served.readiness() != "ready", 60)
        served.process.terminate()
        assert served.process.wait(60) == 0


def test_a_rolling_upgrade_with_a_changed_config_strands_nothing(launch, slack, cluster):
    def config(name):
        return {"platforms": {name: cluster.settings()}, "watch": {"enabled": True}}

    def watched():
        ids = " ".join(id for (id,) in new.bot.rows("SELECT id FROM inbox WHERE id LIKE 'chore%'"))
        return [name for name in ("before", "after") if name in ids]

    old = launch(**config("before")).wait_until_ready()
    new = launch(**config("after")).wait_until_ready()
    assert watched() == ["before", "after"]
    slack.fail("conversations.info", status=503, times=None)
    slack.fail("chat.postMessage", status=503, times=None)
    old.bot.webhook(json={"job_id": "7", "log": GPU_OOM}).raise_for_status()
    old.process.terminate()
    assert old.process.wait(60) == 0
    slack.recover("conversations.info")
    slack.recover("chat.postMessage")
    new.bot.wait_for_text("GPU out of memory")
    slack.wait_for(lambda: watched() == ["after"], 180)
    assert len(slack.messages(ALERTS)) == 1


def test_two_replicas_share_slack_and_outlast_an_outage_of_the_database(
    launch, slack, postgres, database, tmp_path
):
    leader, other = pair(launch)
    assert leader.has_led and not other.has_led
    with psycopg.connect(database, autocommit=True) as listener:
        listener.execute(f"LISTEN {CHANNEL}")
        assert "GPU out of memory" in other.bot.report(job_id="1", log=GPU_OOM).parent.shown
        for _ in range(4):  # Slack gives them to the two in turn
            other.bot.ask("help")
        assert next(listener.notifies(timeout=30))
    mention = slack.mention("help", user=BEN, channel=JOBS)
    other.bot.step(lambda: slack.redeliver(mention))
    assert len(slack.private(BEN)) + len(slack.replies(mention)) == 1

    slack.fail("chat.postMessage", status=503, times=None)
    other.bot.webhook(json={"job_id": "2", "log": "KeyError: 'rate'"}).raise_for_status()
    postgres.control("stop")
    back_at = time.monotonic() + 60
    slack.recover("chat.postMessage")
    slack.command("help", user=ANA, channel=JOBS)
    assert "my database is not answering" in slack.private(ANA)[-1].shown
    while time.monotonic() < back_at:
        for replica in (leader, other):
            assert replica.bot.webhook(json={"job_id": "3", "log": "x"}).status_code == 503
            assert "The database does not" in replica.readiness()
        time.sleep(2)
    postgres.control("up")
    leader.bot.wait_for_text("KeyError")
    assert len(slack.messages(ALERTS)) == 2
    for replica in (leader, other):
        assert "/jobdoctor status" in replica.wait_until_ready().bot.ask("help").private
        assert PASSWORD not in replica.log

    report = [JOBDOCTOR, "report", "--json", "--config", tmp_path / "replica-0.yaml"]
    assert json.loads(subprocess.check_output(report))["by_cause"]["gpu_oom"] == 1

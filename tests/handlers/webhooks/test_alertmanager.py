import pytest

from tests.driver import ALERTS
from tests.fakes.kubernetes import FakeKubernetes
from tests.fakes.server import FakeServer
from tests.handlers.webhooks.payloads import alert, group, post


def send(bot, payload, **options):
    return bot.step(lambda: post(bot, "alertmanager", json=payload, **options).raise_for_status())


def stored(bot):
    """Starts a list of the ids that reach the inbox."""
    bot.rows("CREATE TABLE seen (id, platform, is_hint)")
    bot.rows(
        "CREATE TRIGGER seeing AFTER INSERT ON inbox WHEN new.event ->> 'kind' = 'report' BEGIN "
        "INSERT INTO seen VALUES (new.event ->> 'job_id', new.event ->> 'platform', "
        "new.event ->> 'is_hint'); END"
    )
    return lambda: sorted(bot.rows("SELECT * FROM seen"))


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_of_a_group_only_the_firing_alerts_about_our_jobs_count(start_bot, cluster):
    bot = start_bot(platforms={"gpu": cluster.settings(namespaces=["training"])})
    for name in ("train-7", "train-8", "deleted"):
        cluster.add_oom_job(name)
    seen = stored(bot)
    with FakeServer() as elsewhere:
        payload = group(
            alert(job_name="train-7") | {"generatorURL": elsewhere.url},
            alert(job_name="train-8", namespace="monitoring", exported_namespace="training"),
            alert("resolved", job_name="deleted"),
            alert(job_name="backup", namespace="kube-system"),
            alert(job_name="x" * 2000),
            alert(alertname="KubeJobNotCompleted", job_name="gone"),
            alert(alertname="KubePodCrashLooping", pod="gone-abcde"),
            {"status": "firing", "labels": {"alertname": "Watchdog"}},
            externalURL=elsewhere.url,
        )
        send(bot, payload)
        assert send(bot, payload).messages == []
    assert elsewhere.calls == []
    assert seen() == [
        ("training/gone", "gpu", True),
        ("training/pod/gone-abcde", "gpu", True),
        ("training/train-7", "gpu", False),
        ("training/train-8", "gpu", False),
    ]
    assert bot.rows("SELECT count(*) FROM failures") == [(2,)]
    assert send(bot, group(alert(starts="2026-01-13T00:00:00Z", job_name="train-7"))).messages == []


def test_a_truncated_group_is_heard_and_the_on_call_is_told_once(bot, slack, cluster):
    cluster.add_oom_job("train-7")
    for count in (40, 41):
        send(bot, group(alert(job_name="train-7"), truncatedAlerts=count))
    shown = [message.shown for message in slack.messages(ALERTS)]
    assert len(shown) == 2
    assert sum("left 40 alerts out" in text for text in shown) == 1


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_group_that_could_not_be_stored_is_taken_when_it_comes_again(bot, cluster):
    for name in ("train-7", "train-8"):
        cluster.add_oom_job(name)
    payload = group(alert(job_name="train-7"), alert(job_name="train-8"))
    bot.rows(
        "CREATE TRIGGER full BEFORE INSERT ON inbox WHEN new.event LIKE '%train-8%' "
        "BEGIN SELECT RAISE(ABORT, 'full'); END"
    )
    assert post(bot, "alertmanager", json=payload).status_code == 503
    bot.rows("DROP TRIGGER full")
    send(bot, payload)
    assert bot.rows("SELECT count(*) FROM failures") == [(2,)]


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_label_or_the_token_says_which_cluster_is_meant(start_bot, cluster):
    senders = {"west": {"token": "its-own", "route": "alertmanager", "platform": "west"}}
    with FakeKubernetes() as west:
        platforms = {"east": cluster.settings(), "west": west.settings()}
        bot = start_bot(platforms=platforms, webhooks={"senders": senders})
        seen = stored(bot)
        send(bot, group(alert(job_name="a"), alert(job_name="b", cluster="east")), token="its-own")
        send(bot, group(alert(job_name="c", cluster="east"), alert(job_id="d", platform="West")))
        send(bot, group(alert(job_name="e", cluster="prod")))
        assert post(bot, "job", "its-own", json={"job_id": "f"}).status_code == 401
    assert [row[:2] for row in seen()] == [
        ("d", "west"),
        ("training/a", "west"),
        ("training/c", "east"),
        ("training/e", None),
    ]

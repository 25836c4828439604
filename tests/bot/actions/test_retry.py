import json
import sqlite3
import threading
from datetime import timedelta

import psycopg
import pytest

from tests.driver import ALERTS, ANA, BEN, GPU_OOM, GUEST, HF_TOKEN, ON_CALL, OUTSIDER
from tests.fakes.nemo import FakeNemo

DECIDE = ["Approve", "Deny", "Decline with a reason…"]


@pytest.fixture
def explanation(bot, cluster):
    cluster.add_failed_job("train-7", log=GPU_OOM)
    return bot.ask("status train-7").reply


@pytest.fixture
def request_(bot, explanation):
    return bot.click("Retry", on=explanation, user=BEN).reply


def test_a_colleague_asks_the_on_call_approves_and_the_job_starts(bot, slack, cluster, explanation):
    request = bot.click("Retry", on=explanation, user=BEN).reply
    assert request.thread_ts == explanation.thread_ts
    assert request.buttons == DECIDE
    assert ON_CALL in request.pings
    assert "The retry runs as" in request.shown
    assert cluster.created_jobs() == []

    result = bot.click("Approve", on=request, user=ON_CALL).reply
    assert cluster.created_jobs() == ["train-7-retry-1"]
    assert result.thread_ts == explanation.thread_ts
    assert "gpu/training/train-7-retry-1" in result.shown
    assert slack.current(explanation).buttons == ["Show log", "Not right?"]
    assert slack.current(request).buttons == []
    assert f"Approved by @{ON_CALL}" in slack.current(request).shown
    assert bot.rows("SELECT event, person FROM audit") == [
        ("requested", BEN),
        ("approved", ON_CALL),
        ("claimed", None),
        ("done", None),
    ]


@pytest.mark.parametrize("socket_mode", [False, True])
def test_the_same_story_passes_for_nemo_and_across_reconnects(start_bot, slack, socket_mode):
    with FakeNemo() as nemo:
        id = nemo.add_failed()
        bot = start_bot(platforms={"tune": nemo.settings()}, socket_mode=socket_mode)
        alert = bot.report(platform="tune", job_id=id)
        assert alert.parent.channel == ALERTS
        assert "GPU out of memory" in alert.parent.shown
        stages = "Download dataset: done → Train: failed → Upload model: not started"
        assert stages in alert.reply.shown

        if socket_mode:
            slack.disconnect()
            slack.wait_until_connected()
        request = bot.click("Retry", on=alert.reply, user=BEN).reply
        assert "output_model" in request.shown
        if socket_mode:
            slack.drop_connection()
            slack.wait_until_connected(timeout=60)
        result = bot.click("Approve", on=request, user=ON_CALL).reply

        [new] = nemo.created_jobs()
        assert f"tune/{new}" in result.shown
        assert nemo.jobs[new]["output_model"] != nemo.jobs[id]["output_model"]


@pytest.mark.parametrize(
    ("user", "why"),
    [
        (BEN, "Only the on-call or the job's owner"),
        (ANA, "anyone could have written that"),
        (GUEST, "Guests cannot"),
        (OUTSIDER, "Only members of this workspace"),
    ],
)
def test_the_wrong_persons_approval_starts_nothing(bot, slack, cluster, request_, user, why):
    answer = bot.click("Approve", on=request_, user=user)
    assert why in answer.private
    assert (answer.public, cluster.created_jobs()) == ([], [])
    assert slack.current(request_).buttons == DECIDE
    assert bot.rows("SELECT event, person FROM audit")[-1] == ("refused", user)


@pytest.mark.parametrize("user", [GUEST, OUTSIDER])
def test_only_members_can_ask(bot, explanation, user):
    answer = bot.click("Retry", on=explanation, user=user)
    assert answer.public == []
    assert "I did nothing" in answer.private


def test_an_outsider_is_refused_even_when_listed_as_on_call(start_bot, cluster):
    cluster.add_failed_job("train-7", log=GPU_OOM)
    bot = start_bot(platforms={"gpu": cluster.settings()}, on_call={"users": [OUTSIDER]})
    request = bot.click("Retry", on=bot.ask("status train-7").reply, user=BEN).reply
    assert "Only members" in bot.click("Approve", on=request, user=OUTSIDER).private
    assert cluster.created_jobs() == []


def test_when_slack_will_not_say_who_clicked_the_answer_is_no(bot, slack, cluster, request_):
    slack.fail("users.info", error="user_not_visible")
    assert "could not check who you are" in bot.click("Approve", request_, ON_CALL).private
    assert cluster.created_jobs() == []


def test_a_second_click_starts_no_second_job(bot, cluster, explanation, request_):
    assert "waiting for approval" in bot.click("Retry", on=explanation, user=ANA).private
    bot.click("Approve", on=request_, user=ON_CALL)
    for label, message in (("Approve", request_), ("Deny", request_), ("Retry", explanation)):
        answer = bot.click(label, on=message, user=ON_CALL)
        assert "already retried, as gpu/training/train-7-retry-1" in answer.private
    assert cluster.created_jobs() == ["train-7-retry-1"]


def at_once(slack, label, message, users):
    clicks = [
        threading.Thread(target=slack.click, args=(label,), kwargs={"on": message, "user": user})
        for user in users
    ]
    for click in clicks:
        click.start()
    for click in clicks:
        click.join()


def test_clicks_at_the_same_moment_make_one_request_and_one_job(bot, slack, cluster, explanation):
    asked = bot.step(lambda: at_once(slack, "Retry", explanation, [ANA, BEN, ON_CALL]))
    assert asked.private.count("already requested") == 2

    approved = bot.step(lambda: at_once(slack, "Approve", asked.reply, [ON_CALL] * 3))
    assert approved.private.count("I did nothing") == 2
    assert cluster.created_jobs() == ["train-7-retry-1"]


def test_retry_leaves_every_thread_about_the_job(bot, slack, explanation):
    other = bot.report(platform="gpu", job_id="train-7").reply
    bot.click("Retry", on=explanation, user=BEN)
    assert slack.current(other).buttons == ["Show log", "Not right?"]
    assert bot.ask("status train-7").reply.buttons == ["Show log", "Not right?"]


def test_an_expired_request_starts_nothing_and_can_be_made_again(start_bot, slack, cluster):
    cluster.add_failed_job("train-7", log=GPU_OOM)
    bot = start_bot(platforms={"gpu": cluster.settings()}, actions={"request_expiry_minutes": 5})
    explanation = bot.ask("status train-7").reply
    request = bot.click("Retry", on=explanation, user=BEN).reply
    bot.pass_time(minutes=5)
    assert "Expired" in slack.current(request).shown

    assert "has expired" in bot.click("Approve", on=request, user=ON_CALL).private
    assert cluster.created_jobs() == []
    assert slack.current(request).buttons == []
    assert "Retry anyway" in slack.current(explanation).buttons


def test_a_request_is_expired_by_the_clock_and_not_only_by_its_timer(bot, cluster, request_):
    bot.rows("UPDATE requests SET expires_at = '2020-01-01 00:00:00.000000'")
    assert "has expired" in bot.click("Approve", on=request_, user=ON_CALL).private
    assert cluster.created_jobs() == []


def test_a_request_whose_timer_is_late_does_not_stand_in_the_way(bot, slack, request_):
    bot.rows("UPDATE requests SET expires_at = '2020-01-01 00:00:00.000000'")
    assert bot.ask("retry train-7", user=BEN).public[-1].buttons == DECIDE
    assert "Expired" in slack.current(request_).shown


@pytest.mark.parametrize(("user", "verb"), [(ON_CALL, "Denied"), (BEN, "Withdrawn")])
def test_a_denial_closes_the_request(bot, slack, cluster, explanation, request_, user, verb):
    assert bot.click("Deny", on=request_, user=user).shown.count("denied") == (user == ON_CALL)
    assert f"{verb} by @{user}" in slack.current(request_).shown
    assert "was denied" in bot.click("Approve", on=request_, user=ON_CALL).private
    assert cluster.created_jobs() == []
    assert bot.click("Retry", on=explanation, user=BEN).reply.buttons == DECIDE


def test_a_trusted_owner_retries_with_one_click(start_bot, cluster):
    cluster.add_failed_job("train-7", log=GPU_OOM)
    bot = start_bot(platforms={"gpu": cluster.settings(trust_owners=True)})
    answer = bot.click("Retry", on=bot.ask("status train-7").reply, user=ANA)
    assert cluster.created_jobs() == ["train-7-retry-1"]
    assert [message.buttons for message in answer.public] == [[], []]
    assert all(ON_CALL not in message.pings for message in answer.public)


def test_a_claimed_owner_needs_approval(bot, cluster, explanation):
    assert bot.click("Retry", on=explanation, user=ANA).reply.buttons == DECIDE
    assert cluster.created_jobs() == []


def test_without_an_on_call_the_bot_is_read_only(start_bot, cluster, explanation, request_):
    bot = start_bot(platforms={"gpu": cluster.settings(trust_owners=True)}, on_call=None)
    cluster.add_oom_job("train-8")
    assert bot.ask("status train-8").reply.buttons == ["Show log", "Not right?"]
    assert "read-only" in bot.click("Retry", on=explanation, user=ANA).private
    assert "read-only" in bot.click("Approve", on=request_, user=ANA).private
    assert cluster.created_jobs() == []


def test_a_request_outlives_a_restart(start_bot, cluster, request_):
    bot = start_bot(platforms={"gpu": cluster.settings()})
    assert "Retried as" in bot.click("Approve", on=request_, user=ON_CALL).reply.shown


def edit(cluster):
    cluster.job("train-7")["spec"]["template"]["spec"]["containers"][0]["image"] = "other"


def recreate(cluster):
    cluster.delete_job("train-7")
    cluster.add_failed_job("train-7", log=GPU_OOM)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (edit, "changed"),
        (recreate, "replaced by another job"),
        (lambda cluster: cluster.delete_job("train-7"), "no longer exists"),
        (lambda cluster: cluster.forbidden.add("create"), "gpu"),
    ],
)
def test_an_approval_covers_only_what_was_previewed(bot, cluster, request_, change, why):
    change(cluster)
    result = bot.click("Approve", on=request_, user=ON_CALL).reply
    assert "Skipped, so nothing changed" in result.shown and why in result.shown
    assert cluster.created_jobs() == []


def test_a_create_whose_reply_is_lost_is_looked_up_not_repeated(bot, slack, cluster, request_):
    cluster.hang_up_after_create = True
    bot.click("Approve", on=request_, user=ON_CALL)
    bot.wait_for_text("Retried as")
    assert [call.method for call in cluster.calls].count("POST") == 1


def test_an_outcome_that_cannot_be_learned_is_called_unknown(
    bot, slack, cluster, explanation, request_, monkeypatch
):
    monkeypatch.setattr("bot.actions.kinds.Kind.patience", timedelta())
    answer = cluster.answer
    cluster.answer = lambda call: (504, "timeout") if call.method == "POST" else answer(call)
    bot.click("Approve", on=request_, user=ON_CALL)
    bot.wait_for_text("cannot tell whether the")
    assert "may have started" in bot.click("Retry", on=explanation, user=BEN).private
    assert [call.method for call in cluster.calls].count("POST") == 1


def test_a_button_holds_only_an_id_and_the_spec_is_never_stored(bot, cluster):
    cluster.add_failed_job("train-7", log=GPU_OOM)
    container = cluster.job("train-7")["spec"]["template"]["spec"]["containers"][0]
    container["env"] = [{"name": "A", "value": "plain-value"}, {"name": "B", "value": HF_TOKEN}]
    request = bot.click("Retry", on=bot.ask("status train-7").reply, user=BEN).reply

    assert "train" not in json.dumps(request.blocks[-1])
    stored = str([bot.rows(f"SELECT * FROM {t}") for t in ("items", "audit", "buttons")])
    assert "plain-value" not in stored and HF_TOKEN not in stored


@pytest.mark.parametrize("statement", ["DELETE FROM audit", "UPDATE audit SET person = 'U1'"])
def test_the_audit_trail_cannot_be_rewritten(bot, request_, statement):
    with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError), match="append-only"):
        bot.rows(statement)

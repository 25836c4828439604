import json
import threading

import pytest

from bot.jobs.ask_platforms import PATIENCE_SECONDS
from tests.driver import ANA, BEN, GPU_OOM, HF_TOKEN, JOBS, UNINVITED
from tests.fakes.kubernetes import FakeKubernetes


def test_a_failed_job_gets_a_one_line_parent_and_a_threaded_explanation(bot, cluster):
    cluster.add_failed_job("train-7", log=f"step 1\nstep 2\n{GPU_OOM}")
    answer = bot.ask("status train-7")

    assert answer.parent.shown.startswith("🔴 gpu/training/train-7 failed after")
    assert answer.parent.shown.endswith(f" · GPU out of memory · @{ANA}")
    assert "\n" not in answer.parent.shown
    assert answer.reply.thread_ts == answer.parent.ts
    for part in (
        "2.00 GiB",
        "line 3",
        GPU_OOM.strip(),
        "What to do",
        "A retry without a change will fail again · for the job's owner to fix",
    ):
        assert part in answer.reply.shown
    assert answer.reply.buttons == ["Show log", "Retry anyway", "Not right?"]


def test_a_healthy_job_gets_its_progress_and_no_retry(bot, cluster):
    cluster.add_running_job("train-7")
    answer = bot.ask("status train-7")
    assert answer.parent.shown.startswith("🟢 gpu/training/train-7 has been running for")
    assert "Progress: " in answer.reply.shown
    assert answer.reply.buttons == ["Show log"]


def test_a_waiting_job_gets_its_reason_and_whether_it_can_start(bot, cluster):
    cluster.add_pending_job("train-7")
    answer = bot.ask("status train-7")
    assert "to start on 8 GPUs" in answer.parent.shown
    assert "Insufficient nvidia.com/gpu" in answer.reply.shown
    assert "It can never start as it is" in answer.reply.shown


def test_an_id_is_taken_as_people_type_it(bot, cluster):
    cluster.add_oom_job("train-7")
    for typed in (
        "`train-7`",
        "“train-7”",
        "'train-7'",
        "#train-7",
        "*train-7*",
        "train\u20137",
        "\u00a0train-7?",
        "job train-7",
        "gpu/train-7",
        "GPU/training/train-7",
        "training/train-7",
        "kubernetes/train-7",
        "gpu train-7",
        "gpu training train-7",
        "train-7 please, cc <@UBEN>",
        "train-7 failed again, why?",
        "https://dash.example.com/jobs/train-7/logs",
        "<https://grafana.example.com/d/abc/jobs?orgId=1&amp;var-job=train-7|the dashboard>",
    ):
        assert "gpu/training/train-7 failed" in bot.ask(f"status {typed}").shown, typed


def test_several_matches_give_a_choice(start_bot, slack, cluster):
    with FakeKubernetes() as other:
        cluster.add_oom_job("train-7")
        other.add_running_job("train-7")
        bot = start_bot(platforms={"gpu": cluster.settings(), "lab": other.settings()})
        answer = bot.ask("status train-7")
        assert answer.public == []
        assert "gpu/training/train-7" in answer.private
        assert "lab/training/train-7" in answer.private

        chosen = bot.click("This one", on=answer.messages[0], user=ANA)
        assert "gpu/training/train-7 failed" in chosen.parent.shown


def test_an_unknown_id_is_answered_privately(bot):
    answer = bot.ask("status nothing-here")
    assert answer.public == []
    assert "no job nothing-here on gpu. Check the id" in answer.private


def test_a_platform_that_is_down_is_not_taken_for_a_missing_job(bot, cluster):
    cluster.go_down()
    answer = bot.ask("status train-7")
    assert answer.public == []
    assert "gpu" in answer.private and "Check" in answer.private
    assert "no job" not in answer.private


def test_a_platform_that_hangs_does_not_hold_up_another(start_bot, cluster, monkeypatch):
    monkeypatch.setitem(PATIENCE_SECONDS, "find", 0.1)
    released = threading.Event()
    with FakeKubernetes() as slow:
        slow.answer = lambda call: (released.wait(), (503, "late"))[1]
        cluster.add_oom_job("train-7")
        platforms = {"slow": slow.settings(timeout_seconds=600), "gpu": cluster.settings()}
        answer = start_bot(platforms=platforms).ask("status train-7")
        released.set()
    assert "slow had not answered yet" in answer.reply.shown


def test_in_a_channel_that_the_bot_is_not_in_the_answer_is_private(bot, cluster):
    cluster.add_oom_job("train-7")
    answer = bot.ask("status train-7", channel=UNINVITED)
    assert answer.public == []
    assert "/invite @jobdoctor" in answer.private
    assert "32Mi" in answer.private


def test_a_post_that_slack_refuses_is_reported_to_the_asker(bot, slack, cluster):
    cluster.add_oom_job("train-7")
    slack.fail("chat.postMessage", error="restricted_action")
    answer = bot.ask("status train-7")
    assert answer.public == []
    assert "restricted_action" in answer.private


def test_any_answer_can_be_private(bot, cluster):
    cluster.add_oom_job("train-7")
    for flag in ("--private", "\u2014private", "privately"):
        answer = bot.ask(f"status train-7 {flag}")
        assert answer.public == []
        assert "32Mi" in answer.private


def test_help_and_a_mistyped_command_point_the_way(bot):
    assert "/jobdoctor status" in bot.ask("help").private
    assert "/jobdoctor status" in bot.ask("").private
    assert "Did you mean /jobdoctor status 7?" in bot.ask("stauts 7").private
    assert "I found no job 4711" in bot.ask("4711").private


def test_a_mention_is_answered_inside_its_thread_once(bot, slack, cluster):
    cluster.add_oom_job("train-7")
    talk = slack.say("is it down?", user=ANA, channel=JOBS)
    answer = bot.mention("status train-7", thread=talk)
    assert [message.thread_ts for message in answer.public] == [talk.ts, talk.ts]
    assert "32Mi" in answer.shown

    mention = next(message for message in slack.replies(talk) if message.user == ANA)
    assert bot.step(lambda: slack.redeliver(mention)).messages == []


def test_a_link_template_links_the_job_and_reads_the_link_back(start_bot, cluster):
    cluster.add_oom_job("train-7")
    link = "https://dash.example.com/{namespace}/{id}/pods"
    bot = start_bot(platforms={"gpu": cluster.settings(link=link)})
    answer = bot.ask("status https://dash.example.com/training/train-7/pods")
    assert '"url": "https://dash.example.com/training/train-7/pods"' in json.dumps(
        answer.parent.blocks
    )


@pytest.mark.parametrize(
    "noise",
    [
        "<!channel> <!here> <@UOLU> @everyone <!subteam^S1>",
        "``` `x` *bold* ```",
        "<script>alert(1)</script> &amp; <https://evil.example.com|click>",
        "x" * 2**20,
        "\U0001f525`a`" * 100_000,
        f"token={HF_TOKEN}",
        "y" * 480 + HF_TOKEN,
    ],
    ids=["mentions", "backticks", "html", "1MB", "wide", "token", "token-at-the-cut"],
)
def test_a_hostile_log_pings_nobody_and_shows_no_token(bot, slack, cluster, noise):
    log = f'{noise}\nTraceback (most recent call last):\n  File "t.py", line 1, in <module>\n'
    cluster.add_failed_job("train-7", owner="nobody", log=f"{log}ValueError: {noise}\n")
    answer = bot.ask("status train-7")
    tail = bot.click("Show log", on=answer.reply, user=ANA)

    assert "ValueError" in answer.reply.shown and "ValueError" in tail.private
    assert slack.refusals == []
    for message in answer.messages + tail.messages:
        assert message.pings == set()
        assert HF_TOKEN[:8] not in json.dumps(message.payload())
    assert HF_TOKEN[:8] not in str(bot.rows("SELECT * FROM messages, buttons"))


def test_a_private_answer_to_a_mention_is_not_hidden_in_a_thread_that_does_not_exist(bot, slack):
    text = f"<@{BEN}> look: <@{slack.bot_user_id}> help"
    [first] = bot.step(lambda: slack.say(text, user=ANA, channel=JOBS)).messages
    assert first.thread_ts is None and "/jobdoctor status" in first.shown

    talk = slack.say("is it down?", user=ANA, channel=JOBS)
    assert bot.mention("help", thread=talk).messages[0].thread_ts == talk.ts


def test_an_id_that_redaction_hid_is_not_called_unknown(start_bot, cluster):
    bot = start_bot(platforms={"gpu": cluster.settings()}, redact=["acme-[a-z]+"])
    assert "matches a redact pattern" in bot.ask("status acme-sft").private


def test_a_named_platform_is_the_only_one_that_a_miss_speaks_of(start_bot, cluster):
    with FakeKubernetes() as other:
        other.go_down()
        bot = start_bot(platforms={"gpu": cluster.settings(), "lab": other.settings()})
        assert "no job gpu/train-7 on gpu. Check the id" in bot.ask("status gpu/train-7").private

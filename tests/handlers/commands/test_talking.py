import pytest

from bot.model import Node
from handlers.commands import COMMANDS
from handlers.slack import payloads
from knowledge.model import State
from tests.driver import ALERTS, ANA, BEN, GPU_OOM, GUEST, HF_TOKEN, JOBS, ON_CALL, OUTSIDER
from tests.fakes.slurm import FakeSlurm
from tests.node_logs import ON_TWO_NODES, RANK_3_HANGS

OOM = "GPU out of memory"


@pytest.fixture
def bot(start, shop):
    shop.add("101", log=GPU_OOM)
    shop.add("102", owner="ben", log="ModuleNotFoundError: No module named 'peft'\n")
    shop.add("104", State.RUNNING, log="step 1")
    return start()


def test_a_log_is_diagnosed_whatever_it_begins_with_or_holds(bot):
    bot.ask("pause", ON_CALL)
    assert OOM in bot.mention(f"Resume from checkpoint\n{GPU_OOM}", ON_CALL).reply.shown
    assert "paused" in bot.ask("retry 101").private
    assert OOM in bot.mention(f"mkdir -p out\n{GPU_OOM}").reply.shown
    for short in ("CUDA out of memory", "mkdir -p x: No space left on device"):
        answer = bot.mention(short)
        assert short in answer.reply.shown and not answer.private


def test_a_short_error_that_no_rule_knows_is_diagnosed_in_public(bot):
    for text in ("tokenizer mismatch detected", "FrobnicationError", "frob -p out gave up"):
        answer = bot.mention(text)
        assert answer.public and not answer.private, text


def test_a_secret_in_a_message_is_neither_repeated_nor_stored(bot):
    for text in ("order {}", "cancel 101 {}", "why did 101 fail with {}?", "mute 1h owner={}"):
        assert HF_TOKEN not in bot.mention(text.format(HF_TOKEN), ON_CALL).shown
    for table in ("inbox", "messages", "audit"):
        assert HF_TOKEN not in str(bot.rows(f"SELECT * FROM {table}"))


def test_a_plain_question_is_answered_wherever_the_mention_stands(bot, slack):
    assert OOM in bot.mention("why did job 101 fail?\nThanks!").shown
    assert "shop/101" in bot.mention("why did my job fail?").shown
    text = f"what happened to 102 <@{slack.bot_user_id}>?"
    assert "peft" in bot.step(lambda: slack.say(text, user=ANA, channel=JOBS)).shown
    answer = bot.mention("why did 101 fail with the tokenizer?")
    assert OOM in answer.public[-1].shown and "no use of tokenizer" in answer.private
    assert bot.mention("thanks!").shown == "Any time."


def test_what_is_not_understood_is_named_privately_and_nothing_is_done(bot):
    for text, why in {
        "status 101 --privat": "Did you mean --private?",
        **{
            f"{name} 101 102": "one job at a time"
            for name in ("status", "cancel", "retry", "watch")
        },
        "pause 104": "stops all actions",
        "resume 104 from its checkpoint": "allows actions again",
        "retry 101 with more time": "I can retry it unchanged, with more memory",
        "kill 104": "/jobdoctor cancel 104",
        "retyr 101": "Did you mean /jobdoctor retry 101?",
    }.items():
        answer = bot.ask(text, ON_CALL)
        assert why in answer.private and answer.public == [], text
    assert bot.rows("SELECT id FROM requests UNION SELECT id FROM subscriptions") == []
    assert "Approve" in bot.ask("cancel 104").public[-1].buttons[0]


def test_a_retry_with_more_memory_makes_that_plan(bot, shop):
    request = bot.ask("retry 101 with more memory").public[-1]
    assert "4 GB → 8 GB" in request.shown
    bot.click("Approve", on=request, user=ANA)
    assert shop.memory["101-r1"] == 8


def test_a_retry_avoids_the_node_that_was_named_if_the_job_ran_on_it(start_bot, tmp_path):
    with FakeSlurm(tmp_path) as slurm:
        for node in ("gpu-16", "gpu-17", "gpu-18"):
            slurm.add_node(node, gpus=2)
        slurm.add(4711, "FAILED", log=RANK_3_HANGS, **ON_TWO_NODES)
        bot = start_bot(platforms={"hpc": slurm.settings})
        refused = bot.ask("retry 4711 without gpu-99")
        assert "did not run on gpu-99" in refused.private and refused.public == []
        request = bot.ask("retry 4711 without gpu-16").public[-1].shown
        assert "gpu-16" in request and "gpu-17" not in request


def test_help_names_every_command_and_explains_those_asked_for(bot):
    short, whole = bot.ask("help").private, bot.ask("help all").private
    for name, form in COMMANDS.items():
        assert name in short and f"/jobdoctor {form.usage} {form.summary}" in whole
    one = bot.ask("help mute").private
    assert "silences alerts" in one and "status" not in one


def test_in_a_jobs_thread_no_id_is_needed(bot, slack):
    alert = bot.report(platform="shop", job_id="102").parent
    assert (
        "shop/102"
        in bot.mention("what changed since the last good run?", channel=ALERTS, thread=alert).shown
    )
    for text in ("status", "why?", "logs", "would a retry help?"):
        assert "peft" in bot.mention(text, channel=ALERTS, thread=alert).shown, text
    assert "shop/102" in bot.mention("retry", thread=bot.ask("status 102").parent).public[-1].shown
    assert "Which one?" in bot.mention("logs", thread=bot.ask("jobs failed").parent).private
    talk = slack.say("look at this", user=BEN, channel=JOBS)
    assert "no job in this thread" in bot.mention("why did it fail?", thread=talk).private
    assert "Say which job" in bot.mention("cancel", thread=talk).private


def test_a_mute_can_match_or_is_refused(bot):
    for text in ("job=nonesuch", "owner=Benjamin", "owner=Ben Okafor", "job=101 platform=other"):
        assert bot.ask(f"mute 1h {text}", ON_CALL).public == []
    assert "not your job" in bot.ask("mute 1h job=102", ANA).private
    assert "not an account of yours" in bot.ask("mute 1h owner=ben", ANA).private
    assert bot.rows("SELECT id FROM mutes") == []

    bot.ask("mute 1h job=#102", ON_CALL)
    assert bot.report(platform="shop", job_id="102").messages == []
    for owner in ("Ana", "@ana", f"<@{ANA}>"):
        assert "with owner ana " in bot.ask(f"mute 1h owner={owner}", ON_CALL).parent.shown
    assert bot.report(platform="shop", job_id="101").messages == []


def test_a_mute_takes_the_platforms_name_for_a_node_or_a_namespace(bot, shop):
    shop.nodes = lambda: [Node("n1", 8)]
    shop.add("105", log=GPU_OOM, namespace="speech", nodes=("n1",))
    assert "no node n2" in bot.ask("mute 1h node=n2", ON_CALL).private
    assert "muted nothing" in bot.ask("mute 1h namespace=speach", ON_CALL).private
    assert bot.rows("SELECT id FROM mutes") == []

    bot.ask("mute 1h node=N1.example.org namespace=Speech", ON_CALL)
    assert bot.report(platform="shop", job_id="105").messages == []


def test_unwatch_stops_only_the_askers_messages(bot, shop, slack):
    assert "not watching any job" in bot.ask("unwatch 104").private
    for user in (ANA, BEN):
        bot.ask("tell me when 104 is done", user)
    assert "I am watching shop/104" in bot.ask("unwatch 101").private
    assert "stopped watching shop/104" in bot.ask("unwatch 104").private
    shop.end("104", State.SUCCEEDED)
    bot.wait_until(lambda: slack.direct(BEN), timeout=600)
    assert slack.direct(ANA) == []


def test_direct_messages_are_the_private_place_to_ask_paste_and_upload(bot, slack):
    headline, explanation = bot.write(f"<@{slack.bot_user_id}> why did 101 fail?").messages
    assert OOM in explanation.shown and explanation.thread_ts is explanation.only_for is None
    assert "2.00 GiB" in bot.write("logs", thread=headline).reply.shown
    assert OOM in bot.write(GPU_OOM).parent.shown
    assert OOM in bot.write("", files=[("run.out", GPU_OOM)]).parent.shown
    assert bot.write("logs 101 all").reply.files
    refusal = bot.write("retry 101").shown
    assert "in a channel that I am in" in refusal and refusal.count("did nothing") == 1
    assert "--private" not in bot.write("cleanup").shown
    assert {message.channel for message in slack.everything()} == {slack.channel_id(ANA)}
    assert bot.step(lambda: slack.redeliver(slack.direct(ANA)[0])).messages == []


def test_guests_and_outsiders_see_no_more_in_a_direct_message(bot):
    for user in (GUEST, OUTSIDER):
        for text in ("status 101", "logs 101", "jobs all", GPU_OOM):
            shown = bot.write(text, user).shown
            assert "full members" in shown and "2.00 GiB" not in shown


@pytest.mark.parametrize(
    "fields",
    [
        {"bot_id": "B1"},
        {"subtype": "message_changed"},
        {"subtype": "message_deleted"},
        {"edited": {"ts": "2.0"}},
        {"channel_type": "channel"},
    ],
)
def test_only_a_persons_new_direct_message_is_heard(fields):
    event = {"type": "message", "channel_type": "im", "user": ANA, "text": "pause"}
    assert payloads.is_for_the_bot(event) and not payloads.is_for_the_bot(event | fields)

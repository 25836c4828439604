"""The local Slack grants only the manifest's scopes, so the other tests show that they suffice."""

from handlers.commands import COMMANDS
from handlers.demo.slack.workspace import Workspace
from tests.conftest import MANIFEST
from tests.driver import ANA, BEN, GPU_OOM, JOBS, ON_CALL

FEATURES = MANIFEST["features"]


def test_the_bot_uses_every_scope_that_it_asks_for(start, slack, shop, monkeypatch):
    used, allows = set(), Workspace.allows

    def record(workspace, scope):
        used.add(scope)
        return allows(workspace, scope)

    monkeypatch.setattr(Workspace, "allows", record)
    shop.add("7", log=GPU_OOM)
    slack.add_channel("GTEAM", "team", private=True)
    slack.add_user_group("SDUTY", [ON_CALL])
    bot = start(on_call={"user_group": "SDUTY"}, people=None, email_domain="example.com")

    for channel in (JOBS, "GTEAM"):
        slack.drop_reply("chat.postMessage")  # makes the bot look for its post in the history
        explanation = bot.ask("status 7", channel=channel).reply
    bot.click("Retry", on=explanation, user=BEN)
    bot.ask("logs 7 all")
    bot.mention("", files=[("train.log", GPU_OOM)])
    bot.write("help")

    assert used == set(MANIFEST["oauth_config"]["scopes"]["bot"])


def test_every_event_and_shortcut_is_answered(start_bot, slack):
    bot = start_bot()
    log = f"```{GPU_OOM}```"
    events = MANIFEST["settings"]["event_subscriptions"]["bot_events"]
    assert events == ["app_home_opened", "app_mention", "message.im"]
    assert "GPU out of memory" in bot.write(log).shown
    assert "GPU out of memory" in bot.mention(log).shown

    assert FEATURES["app_home"]["home_tab_enabled"]
    assert "Your running and waiting jobs" in bot.open_home().shown

    [shortcut] = FEATURES["shortcuts"]
    message = slack.say(log, user=ANA, channel=JOBS)
    answer = bot.step(lambda: slack.shortcut(shortcut["callback_id"], on=message, user=ANA))
    assert "GPU out of memory" in answer.shown


def test_the_usage_hint_names_only_commands_that_exist():
    [command] = FEATURES["slash_commands"]
    assert {hint.split()[0] for hint in command["usage_hint"].split("|")} <= set(COMMANDS)

from knowledge.model import State
from tests.driver import ANA, BEN, GPU_OOM

CONFIG = {"alerts": None, "logs_visible_to": "owner", "watch": {"interval_seconds": 3}}


def test_a_person_hears_when_a_job_starts_and_ends_with_no_alerts_set(watch, shop, slack):
    shop.put("train", State.PENDING)
    shop.put("brief", State.RUNNING)
    shop.put("done", State.SUCCEEDED)
    bot = watch(**CONFIG)
    assert "already ended" in bot.ask("watch done").private
    for user in (ANA, ANA, BEN):
        assert "when it ends" in bot.ask("watch train", user=user).private

    shop.put("train", State.RUNNING, gpus=8)
    [started] = bot.wait_until(lambda: slack.direct(BEN) and slack.direct(ANA))
    assert "has started on 8 GPUs" in started.shown

    bot = watch(**CONFIG)
    shop.put("train", State.FAILED, GPU_OOM)
    bot.wait_until(lambda: not bot.rows("SELECT id FROM subscriptions"))
    to_ana, to_ben = (
        [m.shown for m in slack.everything() if m.channel == slack.channel_id(user)]
        for user in (ANA, BEN)
    )
    assert len(to_ana) == 3 and "2.00 GiB" in to_ana[2]
    assert len(to_ben) == 2 and "failed" in to_ben[1] and "2.00 GiB" not in to_ben[1]

    bot.ask("watch brief")
    del shop.by_id["brief"]
    assert "no longer has it" in bot.wait_for_text("stopped watching").shown
    assert shop.calls["changes"] == 0

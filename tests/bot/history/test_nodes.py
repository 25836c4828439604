from bot.db.columns import now
from bot.model import Owner
from knowledge.model import State
from tests.driver import ALERTS, ON_CALL
from tests.fakes.workshop import SETTINGS, WatchedWorkshop

ECC = "RuntimeError: CUDA error: uncorrectable ECC error encountered\n"
PEOPLE = ("ana", "ben", "cy", "dee")
TITLE = "Jobs keep failing on"


def test_the_on_call_hears_once_of_a_node_on_which_everyones_jobs_fail(start_bot, slack):
    shop = WatchedWorkshop()

    def start():
        return start_bot(platforms={"shop": SETTINGS}, opened=shop.opened, watch={})

    def end(id, person, node, log=""):
        state = State.FAILED if log else State.SUCCEEDED
        shop.put(id, state, log, owner=Owner(person, True), nodes=(node,), started_at=now())

    bot = start()
    bot.run_rounds()
    for node in range(5):
        end(f"broken-{node}", "eve", f"gpu-{node}", "Segmentation fault (core dumped)\n")
        for person in PEOPLE:
            for run in range(2 if node else 1):
                end(f"{person}-{node}-{run}", person, f"gpu-{node}", "" if node else ECC)
    bot.run_rounds(3)
    assert bot.rows("SELECT count(*) FROM failures") == [(9,)]

    [parent] = [message for message in slack.messages(ALERTS) if TITLE in message.shown]
    assert f"{TITLE} gpu-0" in parent.shown
    assert parent.pings == {ON_CALL}
    evidence = slack.replies(parent)[0].shown
    for part in ("of the 5 jobs on gpu-0", "of 36", "GPU hardware fault (4)", "shop/dee-0-0"):
        assert part in evidence

    bot = start()
    end("one-more", "ana", "gpu-0", ECC)
    bot.run_rounds(3)
    assert bot.rows("SELECT count(*) FROM failures") == [(10,)]
    assert bot.rows("SELECT count(*) FROM bulletins") == [(1,)]

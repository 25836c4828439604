import pytest

from bot.model import Remedy
from tests.driver import ALERTS
from tests.knowledge.diagnose.test_successes import train

NODES = ("gpu-1", "gpu-2")
GLOO = "RuntimeError: [gloo/transport/tcp/{}] {}"
LOST = GLOO.format("pair.cc:553", "Connection closed by peer [10.0.0.2]:4316")
TIMED_OUT = GLOO.format("unbound_buffer.cc:78", "Timed out waiting 20000ms for recv operation")
WATCHDOG = (
    "{0}: [rank{0}]:[E301 12:00:00.1 ProcessGroupNCCL.cpp:607] [Rank {0}] Watchdog caught "
    "collective operation timeout: WorkNCCL(SeqNum=480, OpType=ALLREDUCE, NumelIn={1}, "
    "NumelOut={1}, Timeout(ms)=600000) ran for 600012 milliseconds before timing out.\n"
)
START = "".join(f"{n}: rank {n}/4 on {NODES[n // 2]} pid 7{n}\n" for n in range(4)) + train(5, 65)


def victims(error):
    lines = ("Traceback (most recent call last):", '  File "train.py", line 9, in <module>', error)
    return "".join(f"{n}: [rank{n}]: {line}\n" for n in range(3) for line in lines)


def died(how):
    return START + victims(LOST) + f"srun: error: gpu-2: task 3: {how}\n"


LOGS = {
    "kill": died("Killed"),
    "segfault": died("Segmentation fault (core dumped)"),
    "hang": START + victims(TIMED_OUT),
    "mismatch": START + "".join(WATCHDOG.format(n, 64 if n < 3 else 32) for n in range(4)),
}


@pytest.fixture
def fail(start, shop, monkeypatch):
    monkeypatch.setattr(shop, "remedies", lambda job: list(Remedy))
    bot = start()

    def fail(id, kind, owner="ana", **fields):
        shop.add(id, owner=owner, log=LOGS[kind])
        shop.change(id, **{"nodes": NODES, **fields})
        return bot.report(platform="shop", job_id=id)

    fail.bot = bot
    return fail


def test_faults_whose_victims_print_the_same_are_not_the_same_failure(fail, slack):
    for kind in LOGS:
        assert "Seen before" not in fail(kind, kind, family="9").shown
    assert len(slack.messages(ALERTS)) == 4
    fail.bot.pass_time(hours=1)
    for kind, is_seen in (("kill", True), ("hang", True), ("mismatch", False)):
        answer = fail(f"bens-{kind}", kind, owner="ben")
        assert (f"Seen before in shop/{kind}," in answer.shown) is is_seen
    assert "Connection closed" not in fail.bot.ask("report --private").private


def test_only_the_culprits_node_is_blamed_and_avoided(fail):
    hang = fail("hang", "hang")
    assert "failed at step 65 of 100 · rank 3 on gpu-2 stopped responding" in hang.parent.shown
    assert "Retry without gpu-2" in hang.reply.buttons
    assert "Retry without gpu-2" in fail("kill", "kill").reply.buttons
    alone = fail("one", "hang", "ben", nodes=("gpu-2",))
    for answer in (fail("mismatch", "mismatch"), fail("segfault", "segfault"), alone):
        assert not any("without" in label for label in answer.reply.buttons)
    assert fail.bot.rows("SELECT node, blame FROM node_failures") == [("gpu-2", 1)] * 4


def test_an_array_does_not_cite_its_own_tasks(fail, shop):
    fail("22_1", "hang", family="22")
    shop.add("22", log=LOGS["hang"])
    assert "Seen before" not in fail.bot.ask("status 22").shown

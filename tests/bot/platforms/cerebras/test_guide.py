"""Each situation in the Cerebras troubleshooting guide, asked in Slack."""

from pathlib import Path

import pytest

from tests.fakes.cerebras import FakeCerebras

LOGS = Path(__file__).parents[3] / "captures/guides"


def log(name):
    return (LOGS / f"{name}.log").read_text()


@pytest.fixture
def cerebras(tmp_path):
    with FakeCerebras(tmp_path) as cerebras:
        yield cerebras


@pytest.fixture
def bot(start_bot, cerebras):
    return start_bot(platforms={"cs3": cerebras.settings})


def test_a_queued_cerebras_job_is_waiting_and_has_a_place(bot, cerebras):
    cerebras.add("wsjob-running")
    cerebras.add("wsjob-first", "QUEUED")
    cerebras.add("wsjob-second", "QUEUED", message=log("cerebras-queued").splitlines()[-1])
    assert "waiting for lock grant" in bot.ask("status wsjob-second").shown
    assert "number 2 in the queue" in bot.ask("queue").shown
    assert "wsjob-running" in bot.ask("jobs running").shown


@pytest.mark.parametrize(
    ("type", "pod", "key"),
    [
        ("compile", "coordinator-0", "compile_crd_memory_gi"),
        ("execute", "coordinator-0", "execute_crd_memory_gi"),
        ("execute", "worker-2", "wrk_memory_gi"),
    ],
)
def test_a_cerebras_oom_names_the_key_to_raise(bot, cerebras, type, pod, key):
    cerebras.add("wsjob-a", "FAILED", type=type, oom=pod)
    shown = bot.ask("status wsjob-a").shown
    assert key in shown and "32Gi" in shown


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("cerebras-coordinator-oom", "crd_memory_gi"),
        ("cerebras-worker-oom", "wrk_memory_gi"),
        ("cerebras-capacity", "Lower"),
    ],
)
def test_the_cerebras_clients_messages_are_explained(bot, cerebras, name, advice):
    cerebras.add("wsjob-a", "FAILED", message=log(name))
    assert advice in bot.ask("status wsjob-a").shown

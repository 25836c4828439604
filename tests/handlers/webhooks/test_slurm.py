import shutil
import subprocess
import threading
from pathlib import Path

import pytest

from tests.fakes.server import FakeServer
from tests.fakes.slurm import GPU_OOM, FakeSlurm, ago
from tests.handlers.webhooks.payloads import JOBCOMP, post
from tests.lab.slurm import wait_for

HOOK = Path(__file__).parents[3] / "deploy/slurm/jobdoctor-jobcomp"


@pytest.fixture
def slurm(tmp_path):
    with FakeSlurm(tmp_path) as slurm:
        yield slurm


@pytest.fixture
def bot(start_bot, slurm):
    senders = {"hook": {"token": "its-own", "route": "slurm", "platform": "hpc"}}
    platforms = {"hpc": slurm.settings, "old": slurm.settings}
    return start_bot(platforms=platforms, webhooks={"senders": senders})


def ends(bot, id, state, **more):
    body = JOBCOMP | {"JOBID": id, "JOBSTATE": state} | more
    return bot.step(lambda: post(bot, "slurm/hpc", "its-own", json=body).raise_for_status())


def test_a_success_costs_slurm_nothing_unless_it_hid_a_failure(bot, slurm):
    slurm.add(1, "COMPLETED", log="")
    slurm.add(2, "CANCELLED by 1234", log="")
    killed = [("0", "OUT_OF_MEMORY", "0:125")]
    slurm.add(3, "COMPLETED", log="", steps=killed, DerivedExitCode="0:125")
    assert ends(bot, "1", "COMPLETED").messages == ends(bot, "1", "PENDING").messages == []
    assert slurm.calls == []
    assert ends(bot, "2", "CANCELLED").messages == []
    assert "memory" in ends(bot, "3", "COMPLETED", DERIVED_EC="0:125").parent.shown


def test_a_success_after_a_failure_updates_its_thread(bot, slurm):
    job = slurm.add(1, "FAILED", log=GPU_OOM)
    parent = ends(bot, "1", "FAILED").parent
    slurm.scontrol(["requeue", "1"])
    job.update(State="COMPLETED", NodeList="gpu01", StartTime=ago(), EndTime=ago())
    (slurm.folder / "slurm-1.out").write_text("done\n")
    news = ends(bot, "1", "COMPLETED").reply
    assert news.thread_ts == parent.ts and "succeeded" in news.shown


def test_an_arrays_last_task_is_not_taken_for_the_array(bot, slurm):
    slurm.add("8_0")
    slurm.add("8_4", "FAILED", log=GPU_OOM)
    answer = ends(bot, "8", "FAILED", ARRAYJOBID="8", ARRAYTASKID="4")
    assert "hpc/8_4" in answer.parent.shown


@pytest.mark.parametrize("ids", [("9", "10"), ("10", "9")])
def test_the_parts_of_a_heterogeneous_job_make_one_alert(bot, slurm, ids):
    slurm.add("9+0", "FAILED", log=GPU_OOM)
    slurm.add("9+1", "FAILED")
    first, second = (ends(bot, id, "FAILED") for id in ids)
    assert "GPU out of memory" in first.parent.shown
    assert [message for message in second.messages if not message.thread_ts] == []


def test_a_wrong_route_platform_or_body_is_named(bot):
    for route, token, body, status, words in [
        ("slurm/old", "its-own", JOBCOMP | {"JOBSTATE": "COMPLETED"}, 401, "only report on hpc"),
        ("alertmanager", "its-own", {"alerts": []}, 401, "opens this route"),
        ("slurm/nowhere", "wrong", JOBCOMP, 401, "Bearer"),
        ("slurm/hcp", "its-own", JOBCOMP, 400, "`hpc`"),
        ("slurm/hpc", "its-own", {"JOBID": "--all"}, 400, "`JOBID`"),
    ]:
        reply = post(bot, route, token, json=body)
        assert (reply.status_code, words in reply.json()["error"]) == (status, True), route


class SlowBot(FakeServer):
    """Keeps a call waiting until it may answer, and answers that call with 503."""

    def __init__(self):
        super().__init__()
        self.may_answer = threading.Event()
        self.accepted = []

    def answer(self, call):
        if not self.may_answer.is_set():
            self.may_answer.wait(60)
            return 503, {"error": "full"}
        self.accepted.append(int(call.json["JOBID"]))
        return 202, {}


def test_the_hook_never_waits_for_the_bot_and_loses_nothing(tmp_path):
    hook, spool, programs = shutil.copy(HOOK, tmp_path), tmp_path / "the spool", tmp_path / "bin"
    spool.mkdir()
    programs.mkdir()
    spy = f'#!/bin/sh\necho "$@" $(env) >>{tmp_path}/seen\nexec {shutil.which("curl")} "$@"\n'
    (programs / "curl").write_text(spy)
    (programs / "curl").chmod(0o755)
    with SlowBot() as bot:
        Path(f"{hook}.conf").write_text(f"URL={bot.url}\nTOKEN='s3\"cret'\nSPOOL='{spool}'\n")
        for id in range(1, 21):
            odd = {"JOBID": str(id), "USERNAME": 'a"b', "PATH": f"{programs}:/usr/bin:/bin"}
            subprocess.run(hook, env=JOBCOMP | odd, capture_output=True, check=True)
        wait_for(lambda: bot.calls, 60)
        assert len(list(spool.glob("*.json"))) == 20
        assert len({call.body for call in bot.calls}) <= 2, "one sender, stuck on its first file"
        bot.may_answer.set()
        wait_for(lambda: not list(spool.glob("*.json")), 60)
    assert sorted(bot.accepted) == list(range(1, 21))
    assert {call.headers["authorization"] for call in bot.calls} == {'Bearer s3"cret'}
    assert "cret" not in (tmp_path / "seen").read_text()
    assert (spool / "last-error").read_text()

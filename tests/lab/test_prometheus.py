"""Real Prometheus, a stand-in exporter, and Slurm jobs in which rank 3 hangs on its own node."""

import time

import pytest

from bot.jobs.nodes import deadlines
from tests.doctor import doctor
from tests.fakes.prometheus import USE, XID
from tests.fakes.slurm import FakeSlurm, ago
from tests.lab.prometheus import Exporter, prometheus
from tests.node_logs import ON_TWO_NODES, RANK_3_HANGS

CASES = {
    # The culprit's node, its host label, and its Xid before and during the job.
    1: ("new-1", "Hostname", 0, 79),
    2: ("renamed-2", "hostname", None, 79),
    3: ("sticky-3", "Hostname", 79, 79),
    4: ("own-bug-4", "hostname", 0, 13),
    5: ("unwatched-5", None, None, None),
}


def export(exporter, is_during):
    for node, label, before, during in CASES.values():
        for gpu in (0, 1) if label else ():
            exporter.set(USE, 100, gpu=gpu, **{label: node})
        if (xid := during if is_during else before) is not None:
            # A newer exporter starts a series for each Xid.
            code = {"err_code": xid} if before is None else {}
            exporter.set(XID, xid, gpu=1, **{label: node}, **code)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with (
        Exporter() as exporter,
        prometheus(tmp_path_factory.mktemp("prometheus"), exporter) as server,
        FakeSlurm(tmp_path_factory.mktemp("slurm")) as slurm,
    ):
        export(exporter, is_during=False)
        server.wait_for_a_scrape_after(0)
        server.wait_for_a_scrape_after(time.time() + 1)
        times = {"StartTime": ago(seconds=0)}
        server.wait_for_a_scrape_after(time.time() + 1)
        export(exporter, is_during=True)
        server.wait_for_a_scrape_after(time.time() + 2)
        times["EndTime"] = ago(seconds=0)
        for id, (node, *_) in CASES.items():
            fields = ON_TWO_NODES | times | {"NodeList": f"gpu-16,{node}"}
            slurm.add(id, "FAILED", log=RANK_3_HANGS.replace("gpu-17", node), **fields)
        yield server, {"hpc": slurm.settings | {"prometheus": {"url": server.url}}}


def test_only_a_new_hardware_xid_is_the_cause(lab, start_bot, monkeypatch):
    monkeypatch.setattr(deadlines, "WAIT_SECONDS", 60)  # The machine may be busy.
    bot = start_bot(platforms=lab[1])
    for id in (1, 2):
        reply, node = bot.ask(f"status {id}").reply, CASES[id][0]
        assert f"Xid 79 (the GPU fell off the bus) on GPU 1 of {node}" in reply.shown
        assert f"Retry without {node}" in reply.buttons and "unknown" not in reply.shown
    for id in (3, 4):
        shown = bot.ask(f"status {id}").shown
        assert "stopped responding" in shown and "Xid" not in shown and "Prometheus" not in shown
    assert "their health is unknown" in bot.ask("status 5").shown


def test_a_server_that_hangs_holds_up_no_alert(lab, start_bot):
    bot = start_bot(platforms=lab[1])
    with lab[0].frozen():
        shown = bot.report(platform="hpc", job_id="1").shown
    assert "rank 3 on new-1 stopped responding" in shown and "GPUs is unknown" in shown


def test_doctor_finds_both_spellings_of_the_host_label(lab, slack, config_text, tmp_path):
    report = doctor(slack, tmp_path, config_text(platforms=lab[1])).output
    assert "Prometheus has GPU metrics for 4 nodes" in report

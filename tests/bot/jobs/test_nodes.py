"""Was it the node? Each job ran for an hour, and ended a minute ago."""

import time

import pytest

from bot.config import parse_config
from bot.jobs import Jobs
from bot.jobs.nodes import deadlines
from bot.metrics import REGISTRY
from bot.platforms import settings_for
from tests.doctor import doctor
from tests.driver import ALERTS, GPU_OOM, ON_CALL
from tests.fakes import kubernetes_api
from tests.fakes.prometheus import MEMORY, TOKEN, USE, XID, FakePrometheus
from tests.fakes.scenario import opened
from tests.fakes.slurm import FakeSlurm, ago
from tests.node_logs import ALL_TIME_OUT, ON_TWO_NODES, RANK_3_HANGS, START

NEW_79 = {10_000: 0, 12: 79}


@pytest.fixture(autouse=True)
def long_wait(monkeypatch):
    """On a busy machine, a fake can take longer than a real source may."""
    monkeypatch.setattr(deadlines, "WAIT_SECONDS", 60)


@pytest.fixture
def prometheus():
    with FakePrometheus() as prometheus:
        yield prometheus


@pytest.fixture
def slurm(tmp_path):
    with FakeSlurm(tmp_path) as slurm:
        for node in ("gpu-16", "gpu-17"):
            slurm.add_node(node, gpus=2)
        yield slurm


def jobs_on(settings, prometheus=None):
    platforms = {"it": settings | ({"prometheus": prometheus.settings} if prometheus else {})}
    return Jobs(parse_config("{}", settings_for), opened(platforms))


def errors_of(source):
    return REGISTRY.get_sample_value("jobdoctor_platform_errors_total", {"platform": source}) or 0


def told(jobs, id):
    return jobs.diagnose(*jobs.search(id).found)


@pytest.fixture
def after(slurm, prometheus):
    """Diagnoses a Slurm job that printed this log. Its GPUs were busy, unless a test says more."""

    def diagnose(log, **fields):
        slurm.add(4711, "FAILED", log=log, **ON_TWO_NODES | fields)
        if not any(named["__name__"] == USE for named, _ in prometheus.series):
            prometheus.add_node("gpu-16")
            prometheus.add_node("gpu-17")
        return told(jobs_on(slurm.settings, prometheus), "4711")

    return diagnose


def test_a_new_xid_on_the_culprits_node_is_announced_to_the_on_call(
    slurm, prometheus, start_bot, slack
):
    slurm.add(4711, "FAILED", log=RANK_3_HANGS, **ON_TWO_NODES)
    prometheus.add_node("gpu-17.example.com")
    prometheus.add(XID, "gpu-17.example.com", 1, {12: 79}, err_msg="<!channel>")
    bot = start_bot(platforms={"hpc": slurm.settings | {"prometheus": prometheus.settings}})
    alert = bot.report(platform="hpc", job_id="4711")
    assert "rank 3 on gpu-17 stopped responding" in alert.parent.shown
    assert ON_CALL in alert.shown and slack.messages(ALERTS) and "channel>" not in alert.shown
    assert "Xid 79 (the GPU fell off the bus) on GPU 1 of gpu-17 at " in alert.reply.shown
    assert "11 min before the job ended" in alert.reply.shown
    assert "Retry without gpu-17" in alert.reply.buttons


@pytest.mark.parametrize(("xid", "causes"), [(79, "gpu_hardware"), (13, "collective")])
def test_an_xid_that_is_scraped_after_the_alert_corrects_it(
    slurm, prometheus, start_bot, slack, clock, xid, causes
):
    slurm.add(4711, "FAILED", log=RANK_3_HANGS, EndTime=ago(seconds=0), **ON_TWO_NODES)
    prometheus.add_node("gpu-17")
    bot = start_bot(platforms={"hpc": slurm.settings | {"prometheus": prometheus.settings}})
    assert ON_CALL not in bot.report(platform="hpc", job_id="4711").shown
    prometheus.add(XID, "gpu-17", 1, {0: xid})
    clock.advance(121)
    bot.wait_until(lambda: not bot.rows("SELECT id FROM inbox WHERE kind = 'ask_nodes_again'"), 90)
    assert [cause for (cause,) in bot.rows("SELECT cause FROM failures")] == [causes]
    if xid == 79:
        assert bot.wait_for_text("I have now learned of a fault on its node").pings == {ON_CALL}
        [parent] = slack.messages(ALERTS)
        assert "Xid 79" in slack.replies(parent)[0].shown


@pytest.mark.parametrize(
    "values",
    [79, {10_000: 79, 30: None, 20: 79}, {12: 13}, {12: 45}, {12: 63}, {12: "NaN"}],
    ids=["sticky", "sticky after a gap", "13", "45", "63", "NaN"],
)
def test_an_old_xid_or_the_applications_changes_nothing(after, prometheus, values):
    prometheus.add(XID, "gpu-17", 1, values)
    why = after(RANK_3_HANGS)
    assert why.cause == "collective" and "Xid" not in why.explanation


def test_a_sticky_xid_is_not_new_when_its_gpu_gets_the_jobs_label(after, prometheus):
    prometheus.add(XID, "gpu-17", 1, {10_000: 79, 58: None})
    prometheus.add(XID, "gpu-17", 1, {58: 79}, hpc_job="4711")
    assert after(RANK_3_HANGS).cause == "collective"


def test_an_xid_on_a_gpu_that_was_not_watched_before_may_be_old(after, prometheus):
    prometheus.add(USE, "gpu-17", 1, {12: 0})
    prometheus.add(XID, "gpu-17", 1, {12: 79})
    assert after(RANK_3_HANGS).cause == "collective"


def test_newly_remapped_rows_are_a_fault(after, prometheus):
    prometheus.add("DCGM_FI_DEV_UNCORRECTABLE_REMAPPED_ROWS", "gpu-17", 0, {10_000: 2, 12: 3})
    why = after(RANK_3_HANGS)
    assert why.cause == "gpu_hardware" and "ROW_REMAPPER" in why.fix[1]


@pytest.mark.parametrize(
    ("log", "nodes", "cause", "said"),
    [
        (ALL_TIME_OUT, ["gpu-16"], "gpu_hardware", "of gpu-16"),
        (START, ["gpu-16"], "gpu_hardware", "of gpu-16"),
        (ALL_TIME_OUT, ["gpu-16", "gpu-17"], "collective", "cannot tell which one mattered"),
        (RANK_3_HANGS, ["gpu-16"], "collective", "ran on another node"),
        (RANK_3_HANGS, ["gpu-16", "gpu-17"], "gpu_hardware", "of gpu-17"),
    ],
    ids=["no culprit", "no error", "two faults", "a victim's node", "both nodes"],
)
def test_which_node_had_the_fault_matters(after, prometheus, log, nodes, cause, said):
    for node in nodes:
        prometheus.add(XID, node, 0, NEW_79)
    why = after(log)
    assert why.cause == cause and said in why.explanation


def test_a_fault_that_the_job_outlived_by_hours_is_only_mentioned(after, prometheus):
    prometheus.add(XID, "gpu-17", 0, {10_000: 0, 240: 94})
    why = after(RANK_3_HANGS, StartTime=ago(hours=5), SubmitTime=ago(hours=6))
    assert why.cause == "collective" and "Xid 94" in why.explanation


def test_a_jobs_own_clear_error_stands_and_costs_no_query(after, prometheus):
    prometheus.add(XID, "gpu-17", 0, NEW_79)
    assert after(GPU_OOM).cause == "gpu_oom" and not prometheus.calls


@pytest.mark.parametrize(
    ("job_on_gpu", "cause", "said"),
    [
        ({3: "4711"}, "gpu_hardware", "Xid 79"),
        ({0: "4711", 1: "4711"}, "collective", None),
        ({3: "4690"}, "collective", None),
        ({}, "collective", "cannot tell whose GPU it was"),
    ],
)
def test_a_neighbours_gpu_is_not_blamed(after, prometheus, job_on_gpu, cause, said):
    for gpu in range(4):
        labels = {"hpc_job": job_on_gpu[gpu]} if gpu in job_on_gpu else {}
        prometheus.add(USE, "gpu-17", gpu, 100, **labels)
    prometheus.add(XID, "gpu-17", 3, NEW_79)
    why = after(RANK_3_HANGS)
    assert why.cause == cause and (
        said in why.explanation if said else "Xid" not in why.explanation
    )


@pytest.mark.parametrize(("memory", "is_named"), [(60_000, True), (0, False)])
def test_one_idle_gpu_among_busy_ones_is_named_if_it_was_in_use(
    after, prometheus, memory, is_named
):
    prometheus.add_node("gpu-16")
    prometheus.add_node("gpu-17", (100, 0))
    prometheus.add(MEMORY, "gpu-17", 1, memory)
    why = after(ALL_TIME_OUT)
    assert (why.cause, why.culprits) == ("collective", ())
    assert ("GPU 1 of gpu-17 was idle, while the other 3 were busy" in why.explanation) is is_named


def test_no_series_means_unknown(after, prometheus):
    prometheus.add_node("gpu-160")
    assert "their health is unknown" in after(RANK_3_HANGS).gaps[-1]


def test_a_prometheus_that_hangs_costs_one_wait(slurm, prometheus, monkeypatch, clock):
    prometheus.hangs = True
    slurm.add(4711, "FAILED", log=RANK_3_HANGS, **ON_TWO_NODES)
    jobs = jobs_on(slurm.settings, prometheus)
    monkeypatch.setattr(deadlines, "WAIT_SECONDS", 0.5)
    errors = errors_of("it.prometheus")
    for _ in range(3):
        why = told(jobs, "4711")
        assert why.cause == "collective" and "GPUs is unknown" in why.gaps[-1]
    while not prometheus.calls:
        time.sleep(0.01)
    assert len(prometheus.calls) == errors_of("it.prometheus") - errors == 1
    prometheus.hangs = False
    monkeypatch.setattr(deadlines, "WAIT_SECONDS", 60)
    clock.advance(61)
    assert "no GPU metrics" in told(jobs, "4711").gaps[-1]


def test_each_source_that_fails_is_counted_once_under_its_own_name(cluster, pod, prometheus):
    sources = ("it", "it.nodes", "it.prometheus")
    before = list(map(errors_of, sources))
    told(jobs_on(cluster.settings(), prometheus), "train")
    assert list(map(errors_of, sources)) == before
    prometheus.refuse()
    cluster.failing["/default/events"] = (500, {})
    jobs = jobs_on(cluster.settings(), prometheus)
    for _ in range(2):
        told(jobs, "train")
    assert [errors_of(each) - n for each, n in zip(sources, before, strict=True)] == [0, 1, 1]


def test_odd_names_reach_no_query_and_128_nodes_take_eight(shop, prometheus, start):
    odd = ('a"} or up{b="', "c\\", ".*", "d|e", "f\ng")
    job = shop.add("big", log=ALL_TIME_OUT)
    nodes = (*odd, *(f"10.0.0.{n}" for n in range(128)))
    shop.change("big", nodes=nodes, started_at=job.submitted_at)
    start({"prometheus": prometheus.settings}).ask("status big")
    queries = [call.param("query") for call in prometheus.calls]
    assert len(queries) == 8 and not any(
        name in query for name in odd[:2] + odd[3:] for query in queries
    )
    assert r"10\\.0\\.0\\.0|" in queries[0]


@pytest.mark.parametrize(
    ("reason", "minutes_ago", "cause"),
    [
        ("NHC: check_gpu | Xid 79 found", 10, "gpu_hardware"),
        ("gres/gpu count reported lower than configured (1 < 2)", 10, "gpu_hardware"),
        ("Not responding", 10, "node_failure"),
        ("NHC: Xid 79", 90, "collective"),
        ("NHC: Xid 13", 10, "collective"),
        ("NHC: Xid 45, Xid 79", 10, "gpu_hardware"),
        ("Xid 63/48", 10, "gpu_hardware"),
        ("Xid 13, Xid 43 in job 79", 10, "collective"),
        ("Kill task failed", 0, "collective"),
        ("GPU driver upgrade", 10, "collective"),
    ],
)
def test_slurms_node_events_need_no_set_up(slurm, reason, minutes_ago, cause):
    slurm.add(4711, "FAILED", log=RANK_3_HANGS, **ON_TWO_NODES)
    event = {"NodeName": "gpu-17", "Start": ago(minutes=minutes_ago), "Reason": reason}
    slurm.tables["event"].append(event)
    why = told(jobs_on(slurm.settings), "4711")
    assert (why.cause, why.gaps) == (cause, ()) and reason not in why.explanation


def test_without_accounting_a_node_that_is_still_drained_counts(slurm):
    slurm.accounting = False
    slurm.add(4711, "FAILED", log=RANK_3_HANGS, **ON_TWO_NODES)
    slurm.nodes[1] |= {"Reason": "GPU 1 ECC errors", "TimeStamp": ago(minutes=5)}
    assert told(jobs_on(slurm.settings), "4711").cause == "gpu_hardware"


def test_a_node_that_lists_no_gpus_does_not_make_a_bad_one_the_jobs(slurm):
    slurm.add(4711, "FAILED", log=RANK_3_HANGS, **ON_TWO_NODES)
    slurm.nodes[1] |= {"Gres": "(null)", "Reason": "Xid 79", "TimeStamp": ago(minutes=5)}
    why = told(jobs_on(slurm.settings), "4711")
    assert why.cause == "collective" and "cannot tell whose GPU" in why.explanation


def test_a_job_without_gpus_is_not_told_that_their_health_is_unknown(slurm, prometheus):
    slurm.add(4711, "FAILED", log=RANK_3_HANGS, **ON_TWO_NODES | {"tres-alloc": "cpu=8,node=2"})
    refused = {"prometheus": prometheus.settings | {"token": "wrong"}}
    assert told(jobs_on(slurm.settings | refused), "4711").gaps == ()


@pytest.fixture
def pod(cluster):
    """The only pod of the failed Job `train`, on gpu-17."""
    [pod] = cluster.pods_of(cluster.add_failed_job("train", log=ALL_TIME_OUT))
    pod["spec"]["nodeName"] = "gpu-17"
    pod["status"]["startTime"] = kubernetes_api.ago(3600)
    for state in (each["state"]["terminated"] for each in pod["status"]["containerStatuses"]):
        state["startedAt"] = kubernetes_api.ago(3600)
    return pod


@pytest.mark.parametrize(
    ("type", "status", "reason", "message", "minutes_ago", "cause"),
    [
        ("GpuMemWatch", "True", "GpuMemWatchIsNotHealthy", "", 10, "gpu_hardware"),
        ("GpuMemWatch", "False", "GpuMemWatchIsHealthy", "Xid 48 cleared", 10, "collective"),
        ("GpuMemWatch", "True", "GpuMemWatchIsNotHealthy", "", 90, "collective"),
        ("SysLogsXIDError", "True", "", "ErrorCode:79 PCI:0000:3b:00", 10, "gpu_hardware"),
        ("SysLogsXIDError", "True", "", "ErrorCode:31 PCI:0000:3b:00", 10, "collective"),
        ("AcceleratedHardwareReady", "False", "NvidiaXID79Error", "", 10, "gpu_hardware"),
        ("AcceleratedHardwareReady", "False", "DCGMError", "", 10, "collective"),
        ("AcceleratedHardwareReady", "True", "NvidiaGPUIsReady", "", 10, "collective"),
        ("XidCriticalError", "True", '{"79":true}', "boot-id", 10, "gpu_hardware"),
        ("XidCriticalError", "True", '{"63":true}', "boot-id", 10, "collective"),
        ("XidCriticalError", "True", '{"48":true,"63":true}', "boot-id", 10, "gpu_hardware"),
        ("SysLogsXIDError", "True", "", "ErrorCode:31 a; ErrorCode:79 b;", 10, "gpu_hardware"),
        ("KernelDeadlock", "True", "DockerHung", "", 10, "node_failure"),
        ("Ready", "Unknown", "NodeStatusUnknown", "", 10, "node_failure"),
    ],
)
def test_which_status_of_a_condition_is_bad_differs_by_source(
    cluster, pod, type, status, reason, message, minutes_ago, cause
):
    changed = {"lastTransitionTime": kubernetes_api.ago(60 * minutes_ago)}
    condition = {"type": type, "status": status, "reason": reason, "message": message}
    cluster.add_node("gpu-17")["status"]["conditions"] = [condition | changed]
    assert told(jobs_on(cluster.settings()), "train").cause == cause


def test_a_nodes_event_counts_and_a_missing_right_is_silent(cluster, pod):
    node = {"metadata": {"name": "gpu-17", "uid": "gpu-17"}}
    event = cluster.add_event(node, "Node", "Rebooted", "Node has been rebooted", seconds_ago=300)
    event["metadata"]["namespace"] = "default"
    jobs = jobs_on(cluster.settings())
    assert [told(jobs, "train").cause for _ in range(3)] == ["node_failure"] * 3
    assert sum("/default/events" in call.path for call in cluster.calls) == 1
    cluster.forbidden.add("default")
    why = told(jobs_on(cluster.settings()), "train")
    assert (why.cause, why.gaps) == ("collective", ())


@pytest.mark.parametrize(
    ("before", "cause"),
    [
        ("ScaleDown", "collective"),
        ("DisruptionTerminating", "collective"),
        ("ScaleDownFailed", "node_failure"),
    ],
)
def test_a_node_that_an_autoscaler_removed_has_not_failed(cluster, pod, before, cause):
    node = {"metadata": {"name": "gpu-17", "uid": "gpu-17"}}
    for reason, seconds in (("NodeNotReady", 200), (before, 300)):
        event = cluster.add_event(node, "Node", reason, "", seconds_ago=seconds)
        event["metadata"]["namespace"] = "default"
    assert told(jobs_on(cluster.settings()), "train").cause == cause


@pytest.mark.parametrize("prefix", ["", "exported_"])
@pytest.mark.parametrize(
    ("namespace", "cause"), [("training", "gpu_hardware"), ("x", "collective")]
)
def test_a_pods_own_gpu_is_known_by_its_labels(cluster, pod, prometheus, prefix, namespace, cause):
    labels = {f"{prefix}pod": pod["metadata"]["name"], f"{prefix}namespace": namespace}
    prometheus.add_node("gpu-17", host_label="hostname")
    prometheus.add(XID, "gpu-17", 1, NEW_79, host_label="hostname", **labels)
    assert told(jobs_on(cluster.settings(), prometheus), "train").cause == cause


def test_doctor_names_what_prometheus_lacks(slurm, prometheus, slack, config_text, tmp_path):
    def report(**changes):
        hpc = slurm.settings | {"prometheus": prometheus.settings | changes}
        output = doctor(slack, tmp_path, config_text(platforms={"hpc": hpc})).output
        assert TOKEN not in output
        return " ".join(output.split())

    assert "has no DCGM metrics" in report()
    prometheus.add_node("gpu-16")
    partly = report()
    assert f"no {XID}" in partly and "such as gpu-17" in partly
    assert "credentials under `platforms.hpc.prometheus`" in report(token="wrong")

"""Real Jobs on the lab's cluster, seen through the least-privilege account."""

import secrets

import pytest

from bot.errors import NotAllowed
from knowledge.base import KnowledgeBase
from knowledge.model import State
from tests.fakes.kubernetes import EXPECTED, capture
from tests.fakes.scenario import opened
from tests.lab.cluster import Cluster

OOM = "echo loading dataset; sleep 2; exec dd if=/dev/zero of=/dev/null bs=200M count=1"


@pytest.fixture(scope="module")
def cluster(kubernetes_lab):
    with Cluster(kubernetes_lab) as cluster:
        cluster.use_new_namespace()
        for case in EXPECTED.keys() - {"quota"}:
            submit(cluster, case)
        cluster.run_job(
            "indexed-" + "x" * 53, OOM, {"owner": "ana"}, completionMode="Indexed", completions=1
        )
        cluster.run_job("chatty", "yes $(printf %01000d 0) | head -n 2000; exit 1")
        yield cluster


@pytest.fixture
def platform(cluster):
    return opened({"gpu": cluster.settings()})["gpu"]


def submit(cluster, case):
    manifest = capture(case)["manifest"]
    for thing in manifest.get("items", [manifest]):
        thing["metadata"].pop("namespace", None)
        for volume in thing.get("spec", {}).get("template", {}).get("spec", {}).get("volumes", []):
            if "hostPath" in volume:  # A flag that an earlier run must not have set.
                volume["hostPath"]["path"] += cluster.namespace
        if thing["kind"] != "Namespace":
            cluster.apply(thing)


def explained(platform, id):
    [job] = platform.find(id)
    return job.state, KnowledgeBase.load().diagnose(platform.evidence(job)).cause


def settle(cluster, platform, id, expected):
    seen = []

    def look():
        seen[:] = explained(platform, id)
        return tuple(seen) == expected

    try:
        cluster.wait(look)
    finally:
        assert tuple(seen) == expected


@pytest.mark.parametrize("case", sorted(EXPECTED.keys() - {"quota", "preempted"}))
def test_a_real_job_gets_its_state_and_cause(cluster, platform, case):
    state, _ = EXPECTED[case]
    if State(state).has_ended:  # The first answer must be right, since it is the one posted.
        cluster.reach(platform, case, state)
        [job] = platform.find(case)
        diagnosis = KnowledgeBase.load().diagnose(platform.evidence(job))
        assert (job.state, diagnosis.cause) == EXPECTED[case], diagnosis
    else:
        settle(cluster, platform, case, EXPECTED[case])


def test_real_failures_are_explained_in_slack(cluster, platform, start_bot):
    bot = start_bot(platforms={"gpu": cluster.settings()})
    for case, words in {"oom": "32Mi", "init-failure": "/datasets/train.jsonl"}.items():
        cluster.reach(platform, case, State.FAILED)
        assert words in bot.ask(f"status {case}").reply.shown


def test_a_preempted_job_is_explained_after_its_pod_is_gone(cluster, platform):
    cluster.reach(platform, "preempted", State.RUNNING)
    priority = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "value": 1000}
    cluster.apply({**priority, "metadata": {"name": cluster.namespace}})
    spec = capture("preempted")["manifest"]["spec"]["template"]["spec"]
    spec["priorityClassName"] = cluster.namespace
    urgent = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "urgent"}, "spec": spec}
    urgent = cluster.apply(urgent)
    cluster.reach(platform, "preempted", State.FAILED)
    assert explained(platform, "preempted") == EXPECTED["preempted"]
    cluster.wait(lambda: not platform.find("preempted")[0].nodes)
    assert explained(platform, "preempted") == EXPECTED["preempted"]
    cluster.delete(urgent)


def test_a_quota_is_explained_and_listed(kubernetes_lab):
    with Cluster(kubernetes_lab) as limited:
        limited.use_new_namespace()
        _, quota, job = capture("quota")["manifest"]["items"]
        limited.apply({**quota, "metadata": {"name": "gpus"}})
        limited.wait(lambda: limited.get("quota", "gpus")["status"].get("used"))
        limited.apply({**job, "metadata": {"name": "quota"}})
        platform = opened({"gpu": limited.settings()})["gpu"]
        settle(limited, platform, "quota", EXPECTED["quota"])
        [limit] = platform.limits([])
        assert (limit.resource, limit.limit, limit.used) == ("requests.nvidia.com/gpu", "1", "0")


def test_a_long_log_is_read_whole(cluster, platform):
    job = cluster.reach(platform, "chatty", State.FAILED)
    with platform.evidence(job).logs[0].open() as stream:
        text = stream.read().decode()
    # On a busy node the runtime drops the end of a burst, so compare with what it kept.
    assert text == cluster.kubectl("logs", "-n", cluster.namespace, "job/chatty")
    assert len(text) > 500_000


def test_a_retry_really_runs_and_so_does_a_retry_of_it(cluster, platform):
    job = cluster.reach(platform, "indexed-" + "x" * 53, State.FAILED)
    for count in (1, 2):
        key = secrets.token_hex(10)
        plan = platform.plan_retry(job, key)
        new = platform.retry(job, plan, key)
        assert platform.find_retry(job, plan, key).uid == new.uid
        assert new.name.endswith(f"x-retry-{count}")
        job = cluster.reach(platform, new.id, State.FAILED)
        assert (job.owner.account, explained(platform, job.id)[1]) == ("ana", "host_oom")


def test_a_job_that_got_its_config_map_is_no_longer_blamed_for_it(cluster, platform):
    case = "missing-configmap-volume"
    settle(cluster, platform, case, EXPECTED[case])
    cluster.apply({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "train-config"}})
    cluster.wait(lambda: platform.find(case)[0].state != State.PENDING, seconds=300)
    assert explained(platform, case)[1] == "none"


def test_a_new_job_does_not_inherit_the_events_of_an_old_one_with_its_name(cluster, platform):
    old = cluster.reach(platform, "deadline", State.FAILED)
    cluster.delete(cluster.get("job", "deadline"), wait=True)
    cluster.run_job("deadline", "exit 3")
    assert cluster.reach(platform, "deadline", State.FAILED).uid != old.uid
    assert explained(platform, "deadline")[1] == "unknown"


def test_nodes_are_listed_and_measured_only_with_the_right_to(kubernetes_lab, cluster, platform):
    with pytest.raises(NotAllowed, match="nodes"):
        platform.nodes()
    with Cluster(kubernetes_lab) as admin:
        admin.grant("", ["nodes"], cluster_wide=True)
        assert [(node.name, node.problem) for node in platform.nodes()] == [("lab-node", None)]
        facts = platform.evidence(platform.find("unschedulable-gpu")[0]).facts
        assert {("fits_a_node", "no"), ("largest_node", "0 GPUs")} <= {
            (f.name, f.value) for f in facts
        }

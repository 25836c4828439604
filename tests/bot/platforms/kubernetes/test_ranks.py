"""Jobs with one pod for each rank."""

import copy
import uuid

import pytest

from bot.platforms.kubernetes import pod_logs
from bot.platforms.kubernetes.kinds import kind_called
from bot.platforms.kubernetes.pod_ranks import ranks_in
from bot.platforms.kubernetes.workloads import Workload
from tests.fakes.kubernetes import ago, open_on
from tests.knowledge.stories import base, timed_out

STEPS = "".join(f"step {n} loss 2.{n}\n" for n in range(5))
RANKED = {"containers": [{"name": "trainer", "env": [{"name": "WORLD_SIZE", "value": "4"}]}]}
RUNNING = {"running": {"startedAt": ago(500)}}


def ended(code, reason="Error"):
    return {"terminated": {"reason": reason, "exitCode": code, "finishedAt": ago(100)}}


def add_job(cluster, size, odd, state, log=STEPS):
    """Every rank but `odd` timed out. Returns that one's pod."""
    id = cluster.add_failed_job("train")
    cluster.job(id)["spec"] |= {"completionMode": "Indexed", "completions": size}
    cluster.job(id)["spec"] |= {"parallelism": size, "template": {"spec": RANKED}}
    cluster.job(id)["metadata"]["creationTimestamp"] = ago(900)
    [first], pods = cluster.pods_of(id), []
    cluster.objects["v1", "pods"].remove(first)
    cluster.objects["v1", "events"].clear()
    for rank in range(size):
        pod, name = copy.deepcopy(first), f"train-{rank}-bcdfg"
        pod["metadata"] |= {"name": name, "uid": str(uuid.uuid4()), "creationTimestamp": ago(800)}
        pod["spec"]["nodeName"] = f"gpu-{rank}"
        own = state if rank == odd else ended(134)
        phase = "Running" if own is RUNNING else "Failed"
        pod["status"] = {"phase": phase, "containerStatuses": [{"name": "trainer", "state": own}]}
        text = log if rank == odd else STEPS + timed_out(rank)
        cluster.logs[name, "trainer", False] = (200, text)
        pods.append(cluster.add("v1", "pods", pod))
    return pods[odd]


def explained(cluster):
    platform = open_on(cluster)
    return base().diagnose(platform.evidence(*platform.find("train")))


def culprits(diagnosis):
    return [(each.rank, each.node, each.why) for each in diagnosis.culprits]


@pytest.mark.parametrize(
    ("state", "why"),
    [
        (ended(137, "OOMKilled"), "was killed for running out of memory"),
        (ended(139), "was killed by SIGSEGV"),
        (RUNNING, "never reached all-reduce 90"),
    ],
)
def test_the_pod_that_ended_oddly_is_named_with_its_node(cluster, state, why):
    add_job(cluster, 30, 27, state)
    diagnosis = explained(cluster)
    assert (culprits(diagnosis), diagnosis.node) == ([(27, "gpu-27", why)], "gpu-27")
    whole = [c.path for c in cluster.calls if c.path.endswith("/log") and not c.param("tailLines")]
    assert len(set(whole)) == 20 and any("train-27-" in path for path in whole)


def test_a_silent_pod_is_found_among_those_of_which_only_the_end_is_read(cluster):
    add_job(cluster, 30, 9, ended(134), log=STEPS * 500)
    assert culprits(explained(cluster)) == [(9, "gpu-9", "never reached all-reduce 90")]


def test_a_pod_whose_log_cannot_be_read_is_not_called_silent(cluster):
    add_job(cluster, 4, 2, RUNNING, log="unable to retrieve container logs for containerd://1")
    diagnosis = explained(cluster)
    assert (culprits(diagnosis), len(diagnosis.gaps)) == ([], 1)


def test_pods_beyond_the_time_allowed_are_unknown_and_take_few_sentences(cluster, monkeypatch):
    monkeypatch.setattr(pod_logs, "SECONDS_IN_ALL", -1)
    add_job(cluster, 30, 9, ended(134))
    diagnosis = explained(cluster)
    assert culprits(diagnosis) == []
    assert diagnosis.gaps[3:] == ("7 more of the job's logs could not be read.",)


@pytest.mark.parametrize(
    ("seconds_ago", "named"),
    [(400, [(2, "gpu-2", "was deleted while the others were running")]), (99, [])],
)
def test_a_deleted_pod_is_named_only_if_it_went_before_the_others_failed(
    cluster, seconds_ago, named
):
    pod = add_job(cluster, 4, 2, RUNNING)
    placed = "Successfully assigned training/train-2-bcdfg to gpu-2"
    cluster.add_event(pod, "Pod", "Scheduled", placed, seconds_ago=800, type="Normal")
    cluster.add_event(pod, "Pod", "Killing", "Stopping", seconds_ago=seconds_ago, type="Normal")
    cluster.objects["v1", "pods"].remove(pod)
    assert culprits(explained(cluster)) == named


def group(replicas, spec=RANKED):
    return {"replicas": replicas, "template": {"spec": spec}}


def indexed(spec=RANKED, at_once=4):
    shape = {"completionMode": "Indexed", "completions": 4, "parallelism": at_once}
    return shape | {"template": {"spec": spec}}


TORCHRUN = {"containers": [{"command": ["torchrun", "train.py", "--rank"]}]}
TWO_GPUS = {"subdomain": "x", "containers": [{"resources": {"limits": {"nvidia.com/gpu": "2"}}}]}
PYTORCH = {"pytorchReplicaSpecs": {"Master": group(1), "Worker": group(3)}}


@pytest.mark.parametrize(
    ("word", "spec", "pod", "rank"),
    [
        ("job", indexed(), "a-3-bcdfg", 3),
        ("job", indexed(at_once=2), "a-3-bcdfg", None),
        ("job", indexed({"containers": [{"command": ["sweep.sh"]}]}), "a-3-bcdfg", None),
        ("job", indexed(TORCHRUN), "a-3-bcdfg", None),
        ("job", indexed(TWO_GPUS), "a-3-bcdfg", None),
        ("pytorchjob", PYTORCH, "a-master-0", 0),
        ("pytorchjob", PYTORCH, "a-worker-2", 3),
        ("pytorchjob", {"pytorchReplicaSpecs": {"Worker": group(3)}}, "a-worker-2", 2),
        ("pytorchjob", PYTORCH | {"elasticPolicy": {"maxReplicas": 4}}, "a-worker-2", None),
        ("mpijob", {"mpiReplicaSpecs": {"Worker": group(4)}}, "a-worker-2", None),
        ("jobset", {"replicatedJobs": [group(2, indexed())]}, "a-w-1-2-bcdfg", 6),
        ("jobset", {"replicatedJobs": [group(1, indexed())] * 2}, "a-w-0-2-bcdfg", None),
        ("trainjob", {"trainer": {"numNodes": 4}}, "a-node-0-2-bcdfg", 2),
    ],
)
def test_a_pod_has_a_rank_only_if_it_is_exactly_one(word, spec, pod, rank):
    assert ranks_in(Workload(kind_called(word), {"spec": spec}, ()))(pod) == rank

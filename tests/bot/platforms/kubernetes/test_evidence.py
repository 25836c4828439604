"""What is blamed, and what is not."""

import copy

import pytest

from knowledge.model import State
from tests.fakes.kubernetes import ago, open_on
from tests.knowledge.stories import base

NO_ROOM = "0/2 nodes are available: 2 Insufficient nvidia.com/gpu."


def evidence_of(cluster, id):
    platform = open_on(cluster)
    [job] = platform.find(id)
    return platform.evidence(job)


def diagnosis_of(cluster, id):
    return base().diagnose(evidence_of(cluster, id))


def values(facts, name):
    return [fact.value for fact in facts if fact.name == name]


def ended(reason, code, seconds_ago):
    return {"terminated": {"reason": reason, "exitCode": code, "finishedAt": ago(seconds_ago)}}


def add_pod(cluster, id, name, state, *, created_ago, phase="Failed", log=""):
    pod = copy.deepcopy(cluster.pods_of(id)[0])
    pod["metadata"] |= {"name": name, "uid": name, "creationTimestamp": ago(created_ago)}
    pod["status"] = {"phase": phase, "containerStatuses": [{"name": "trainer", "state": state}]}
    cluster.logs[name, "trainer", False] = (200, log)
    return cluster.add("v1", "pods", pod)


def add_deleted_pod(cluster, name, *events):
    pod = {"metadata": {"name": name, "uid": name}}
    for reason, seconds_ago in events:
        cluster.add_event(pod, "Pod", reason, reason, seconds_ago=seconds_ago, type="Normal")


@pytest.mark.parametrize(
    ("add", "cause"), [("add_running_job", "none"), ("add_failed_job", "unknown")]
)
def test_what_held_a_job_up_is_not_blamed_once_it_has_started(cluster, add, cause):
    id = getattr(cluster, add)("train")
    [pod] = cluster.pods_of(id)
    cluster.add_event(
        cluster.job(id), "Job", "FailedCreate", "exceeded quota: gpus", seconds_ago=300
    )
    cluster.add_event(pod, "Pod", "FailedScheduling", NO_ROOM, seconds_ago=300)
    cluster.add_event(pod, "Pod", "FailedMount", 'configmap "c" not found', seconds_ago=300)
    assert diagnosis_of(cluster, id).cause == cause


def test_a_pod_that_was_placed_at_last_is_explained_by_what_stops_it_now(cluster):
    id = cluster.load_capture("image-pull")
    cluster.add_event(cluster.pods_of(id)[0], "Pod", "FailedScheduling", NO_ROOM, seconds_ago=300)
    diagnosis = diagnosis_of(cluster, id)
    assert (diagnosis.cause, [f for f in diagnosis.other_findings if f.cause == "capacity"]) == (
        "image",
        [],
    )


def test_a_preemption_is_found_after_the_jobs_own_events_have_expired(cluster):
    id = cluster.load_capture("preempted")
    events = cluster.objects["v1", "events"]
    events[:] = [event for event in events if event["reason"] == "Preempted"]
    assert diagnosis_of(cluster, id).cause == "preempted"


@pytest.mark.parametrize(
    ("pod", "born_ago"), [("train-x2k4b", 900), ("train-2-x2k4b", 62), ("train-extra", 62)]
)
def test_the_preempted_pod_of_another_job_is_not_blamed(cluster, pod, born_ago):
    id = cluster.load_capture("onfailure-pods-deleted", name="train")
    add_deleted_pod(cluster, pod, ("Scheduled", born_ago), ("Preempted", 1))
    assert diagnosis_of(cluster, id).cause == "unknown"


def test_a_preemption_that_the_job_survived_is_not_blamed_for_its_later_failure(cluster):
    id = cluster.add_failed_job("train", log="CUDA out of memory\n")
    cluster.job(id)["metadata"]["creationTimestamp"] = ago(900)
    add_deleted_pod(cluster, "train-x2k4b", ("Scheduled", 800), ("Preempted", 700))
    assert diagnosis_of(cluster, id).cause == "gpu_oom"


def test_a_failed_pod_is_not_blamed_while_its_replacement_runs(cluster):
    id = cluster.add_running_job("train")
    add_pod(cluster, id, "train-first", ended("OOMKilled", 137, 300), created_ago=400)
    assert diagnosis_of(cluster, id).cause == "none"
    assert open_on(cluster).find(id)[0].progress == "1 of 1 pod running, 1 pod failed"
    add_pod(cluster, id, "train-second", ended("OOMKilled", 137, 200), created_ago=290)
    assert diagnosis_of(cluster, id).cause == "host_oom"


@pytest.mark.parametrize(("running_for", "cause"), [(5, "gpu_oom"), (3600, "none")])
def test_a_crash_loop_is_seen_between_crashes_until_it_settles(cluster, running_for, cause):
    id = cluster.add_running_job("train")
    [pod] = cluster.pods_of(id)
    pod["status"]["containerStatuses"][0] |= {
        "restartCount": 4,
        "state": {"running": {"startedAt": ago(running_for)}},
        "lastState": ended("Error", 1, running_for + 20),
    }
    cluster.logs[pod["metadata"]["name"], "trainer", True] = (200, "CUDA out of memory\n")
    assert diagnosis_of(cluster, id).cause == cause


def test_a_job_in_the_pause_before_its_next_pod_is_not_called_healthy(cluster):
    id = cluster.add_failed_job("train", log="CUDA out of memory\n")
    cluster.job(id)["status"] = {"failed": 1}
    assert open_on(cluster).find(id)[0].state == State.RUNNING
    assert diagnosis_of(cluster, id).cause == "gpu_oom"


def test_of_many_failed_pods_the_first_to_fail_are_read_whole_and_the_rest_at_their_ends(cluster):
    id = cluster.add_failed_job("train")
    for rank in range(30):
        add_pod(cluster, id, f"rank-{rank}", ended("Error", 1, 100 + rank), created_ago=500)
    evidence = evidence_of(cluster, id)
    whole = [log.name for log in evidence.logs if not (log.from_platform or log.is_tail)]
    assert whole == [f"pod rank-{rank}" for rank in range(29, 9, -1)]
    assert (sum(log.is_tail for log in evidence.logs), evidence.gaps) == (11, ())
    assert not [call for call in cluster.calls if call.path.endswith("/log")]


def test_the_limit_quoted_is_that_of_the_container_that_ran_out(cluster):
    id = cluster.add_oom_job("train")
    [pod] = cluster.pods_of(id)
    pod["spec"]["containers"].insert(
        0, {"name": "proxy", "resources": {"limits": {"memory": "1Gi"}}}
    )
    pod["status"]["containerStatuses"].insert(0, {"name": "proxy", "state": ended("Error", 1, 99)})
    facts = evidence_of(cluster, id).facts
    assert (values(facts, "container")[0], values(facts, "memory_limit")[0]) == ("trainer", "32Mi")


def test_a_sidecar_that_the_kubelet_stopped_has_not_failed(cluster):
    id = cluster.add_failed_job("train")
    [pod] = cluster.pods_of(id)
    pod["spec"]["initContainers"] = [{"name": "proxy", "restartPolicy": "Always"}]
    pod["status"]["initContainerStatuses"] = [{"name": "proxy", "state": ended("Error", 137, 60)}]
    assert values(evidence_of(cluster, id).facts, "exit_code") == ["1"]


@pytest.mark.parametrize("closed", ["events", "pods/log"])
def test_what_may_not_be_read_is_a_gap(cluster, closed):
    cluster.forbidden.add(closed)
    diagnosis = diagnosis_of(cluster, cluster.add_oom_job())
    assert diagnosis.cause == "host_oom"
    assert f'resource "{closed}"' in " ".join(diagnosis.gaps)


def test_a_claims_events_are_found_without_the_right_to_read_it(cluster):
    cluster.forbidden.add("persistentvolumeclaims")
    assert "fast-nfs" in diagnosis_of(cluster, cluster.load_capture("pvc-unbound")).explanation


def test_a_job_deleted_meanwhile_gives_a_gap_and_not_its_namesakes_evidence(cluster):
    platform = open_on(cluster)
    [job] = platform.find(cluster.add_failed_job("train"))
    cluster.delete_job("train")
    cluster.add_oom_job("train")
    evidence = platform.evidence(job)
    assert (evidence.facts, evidence.state) == ((), State.FAILED)
    assert "deleted" in evidence.gaps[0]


def test_an_owner_is_only_claimed_and_comes_from_the_first_key_that_is_set(cluster):
    id = cluster.add_oom_job(owner=None)
    assert open_on(cluster).find(id)[0].owner is None
    cluster.job(id)["spec"]["template"]["metadata"]["labels"] |= {"user": "bo", "team": "nlp"}
    owner = open_on(cluster).find(id)[0].owner
    assert (owner.account, owner.verified) == ("bo", False)
    assert open_on(cluster, owner_keys=["team", "user"]).find(id)[0].owner.account == "nlp"


def test_a_job_that_ended_long_ago_is_found_but_not_listed(cluster):
    id = cluster.add_oom_job()
    for condition in cluster.job(id)["status"]["conditions"]:
        condition["lastTransitionTime"] = ago(8 * 86400)
    platform = open_on(cluster)
    assert (len(platform.find(id)), platform.jobs([State.FAILED])) == (1, [])


def test_another_platform_gets_the_evidence_of_its_own_pods(cluster):
    pods = cluster.pods_of(cluster.add_oom_job())
    evidence = open_on(cluster).pod_evidence(pods, State.FAILED)
    assert base().diagnose(evidence).cause == "host_oom"


@pytest.mark.parametrize(("gpus", "cause"), [(8, "queued"), (4, "capacity")])
def test_node_sizes_settle_busy_or_never(cluster, gpus, cause):
    cluster.add_node("small", gpus=1)
    cluster.add_node("big", gpus=gpus)
    id = cluster.add_pending_job("train")
    assert diagnosis_of(cluster, id).cause == cause
    assert values(evidence_of(cluster, id).facts, "largest_node") == [f"{gpus} GPUs"]


def asking(**limits):
    return {"resources": {"limits": limits}}


def affinity(operator, *values):
    rule = {"key": "pool", "operator": operator, "values": list(values)}
    terms = {"nodeSelectorTerms": [{"matchExpressions": [rule]}]}
    return {"affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}}


TOLERANT = {"tolerations": [{"key": "reserved", "operator": "Exists"}]}


@pytest.mark.parametrize(
    ("spec", "answer"),
    [
        ({"containers": [asking(cpu="4000m", memory="1Gi")]}, ["yes"]),
        ({"containers": [asking(cpu=3), asking(cpu=3)]}, ["no"]),
        ({"containers": [asking(cpu=3)], "initContainers": [asking(cpu=3)]}, ["yes"]),
        (
            {
                "containers": [asking(cpu=3)],
                "initContainers": [asking(cpu=3) | {"restartPolicy": "Always"}],
            },
            ["no"],
        ),
        ({"containers": [asking(cpu=8)], **TOLERANT}, ["yes"]),
        ({"containers": [asking(cpu=8)], **TOLERANT, "nodeSelector": {"pool": "a"}}, ["no"]),
        ({"containers": [asking(cpu=8)], **TOLERANT, **affinity("NotIn", "b")}, ["no"]),
        ({"containers": [asking(cpu=8)], **TOLERANT, **affinity("In", "b")}, ["yes"]),
        ({"containers": [asking(cpu=1)], "nodeSelector": {"pool": "c"}}, []),
    ],
)
def test_a_request_is_measured_against_the_nodes_that_are_open_to_it(cluster, spec, answer):
    cordon = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
    cluster.add_node("a", cpu="4", labels={"pool": "a"}, taints=[cordon])
    cluster.add_node(
        "b", labels={"pool": "b"}, taints=[{"key": "reserved", "effect": "NoSchedule"}]
    )
    assert values(open_on(cluster).fit([{"spec": spec}]), "fits_a_node") == answer


def test_without_the_right_to_list_nodes_nothing_is_said_of_size(cluster):
    evidence = evidence_of(cluster, cluster.add_pending_job("train"))
    assert (values(evidence.facts, "fits_a_node"), evidence.gaps) == ([], ())


def test_a_node_that_takes_no_jobs_says_why(cluster):
    cluster.add_node("fine", gpus=8)
    cluster.add_node("closed", unschedulable=True)
    lost = {"type": "Ready", "status": "Unknown", "message": "Kubelet stopped posting node status."}
    cluster.add_node("lost")["status"]["conditions"] = [lost]
    assert [(node.gpus, node.problem) for node in open_on(cluster).nodes()] == [
        (8, None),
        (0, "cordoned"),
        (0, "not ready: Kubelet stopped posting node status."),
    ]

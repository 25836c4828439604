import copy

import pytest

from bot.errors import Refusal
from bot.model import Fix, Remedy
from tests.bot.platforms.kubernetes.test_specs import FAILED, SPECS, container, template
from tests.fakes.kubernetes import open_on, reference_to

KEY = "a1" * 10
NOT_IN = {"key": "metadata.name", "operator": "NotIn", "values": ["lab-node"]}
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


def fixed(cluster, remedy, id="train-7", node=None, **settings):
    platform = open_on(cluster, **settings)
    [job] = platform.find(id)
    plan = platform.plan_fix(job, KEY, Fix(Remedy(remedy), node))
    platform.retry(job, plan, KEY)
    return plan, cluster.created[-1]["spec"]


def changes(plan):
    return [(change.what, change.before, change.after) for change in plan.changes]


def oom_job(cluster, resources=None, **more):
    """Returns its pod template's spec."""
    id = cluster.add_oom_job("train-7")
    for spec in (cluster.pods_of(id)[0]["spec"], cluster.job(id)["spec"]["template"]["spec"]):
        spec |= copy.deepcopy(more)
        if resources is not None:
            spec["containers"][0]["resources"] = copy.deepcopy(resources)
    return spec


def memory(**groups):
    return {group: {"memory": size} for group, size in groups.items()}


def first_container(spec):
    return spec["template"]["spec"]["containers"][0]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (memory(limits="32Mi"), memory(limits="64Mi")),
        (memory(limits="4Gi", requests="4Gi"), memory(limits="8Gi", requests="8Gi")),
        (memory(limits="4G", requests="1500Mi"), memory(limits="8G", requests="3000Mi")),
        (memory(requests="0.5Gi"), memory(requests="1Gi")),
        (memory(limits="400Gi", requests="200Gi"), memory(limits="512Gi", requests="256Gi")),
    ],
)
def test_memory_doubles_up_to_the_cap_and_the_request_keeps_its_share(cluster, before, after):
    oom_job(cluster, before)
    assert first_container(fixed(cluster, "more_memory")[1])["resources"] == after


def test_only_the_killed_container_grows_and_its_pods_limit_with_it(cluster):
    spec = oom_job(cluster)
    spec["containers"].insert(0, container("proxy", "32Mi"))
    spec["resources"] = memory(limits="100Mi")
    plan, new = fixed(cluster, "more_memory")
    assert first_container(new) == container("proxy", "32Mi")
    assert changes(plan) == [
        ("memory limit of trainer", "32Mi", "64Mi"),
        ("memory limit of the pod", "100Mi", "132Mi"),
    ]


def test_a_limit_that_a_limit_range_filled_in_is_raised_too(cluster):
    oom_job(cluster)["containers"][0]["resources"] = {}
    assert first_container(fixed(cluster, "more_memory")[1])["resources"] == memory(limits="64Mi")


def test_a_killed_sidecar_that_is_not_in_the_manifest_is_not_mistaken_for_the_trainer(cluster):
    oom_job(cluster)["containers"][0]["name"] = "other"
    with pytest.raises(Refusal, match="which container"):
        fixed(cluster, "more_memory")


@pytest.mark.parametrize(
    ("resources", "words"), [({}, "no memory limit"), (memory(limits="512Gi"), "max_memory_gb")]
)
def test_memory_that_cannot_be_raised_is_refused(cluster, resources, words):
    oom_job(cluster, resources)
    with pytest.raises(Refusal, match=words):
        fixed(cluster, "more_memory")


def test_the_approver_is_told_when_no_node_has_that_much(cluster):
    oom_job(cluster, memory(limits="40Gi"))
    cluster.add_node("gpu-1", memory="64Gi")
    assert "No node is big enough" in fixed(cluster, "more_memory")[0].notes[0]


def test_a_success_that_hid_a_kill_can_be_fixed(cluster):
    assert fixed(cluster, "more_memory", cluster.load_capture("oom-child-exit0"))[0].changes


@pytest.mark.parametrize("word", SPECS)
def test_every_kind_gets_more_memory(cluster, word):
    cluster.add_workload(word, SPECS[word](), FAILED)
    new = str(fixed(cluster, "more_memory", "bert")[1])
    assert "8Gi" in new and "4Gi" not in new


@pytest.mark.parametrize(("master", "grown"), [("32Mi", ["master", "worker"]), ("1Gi", ["worker"])])
def test_a_master_grows_with_its_killed_worker_only_if_they_are_alike(cluster, master, grown):
    sizes = {"Master": master, "Worker": "32Mi"}
    roles = {role: {"template": template(container(memory=size))} for role, size in sizes.items()}
    job = cluster.add_workload("pytorchjob", {"pytorchReplicaSpecs": roles}, FAILED)
    [pod] = cluster.pods_of(cluster.add_oom_job())
    labels = {
        "training.kubeflow.org/job-name": "bert",
        "training.kubeflow.org/replica-type": "worker",
    }
    pod["metadata"] |= {"labels": labels, "ownerReferences": [reference_to(job)]}
    plan, _ = fixed(cluster, "more_memory", "bert")
    assert changes(plan) == [(f"memory limit of trainer in {r}", "32Mi", "64Mi") for r in grown]


def test_a_new_shm_is_in_memory_and_the_limit_makes_room_for_it(cluster):
    oom_job(cluster, memory(limits="16Gi", requests="16Gi"))
    plan, new = fixed(cluster, "more_shm")
    [volume], [mount] = new["template"]["spec"]["volumes"], first_container(new)["volumeMounts"]
    assert volume == {"name": mount["name"], "emptyDir": {"medium": "Memory", "sizeLimit": "4Gi"}}
    assert mount["mountPath"] == "/dev/shm"
    assert changes(plan)[0] == ("/dev/shm of trainer", "64Mi", "4Gi")
    assert first_container(new)["resources"] == memory(limits="20Gi", requests="20Gi")


def with_shm(cluster, volume):
    spec = oom_job(cluster, memory(limits="16Gi"), volumes=[{"name": "dshm", **volume}])
    spec["containers"][0]["volumeMounts"] = [{"name": "dshm", "mountPath": "/dev/shm/"}]


@pytest.mark.parametrize(("medium", "limit"), [("Memory", "18Gi"), ("", "16Gi")])
def test_an_existing_shm_doubles(cluster, medium, limit):
    with_shm(cluster, {"emptyDir": {"medium": medium, "sizeLimit": "2Gi"}})
    new = fixed(cluster, "more_shm")[1]
    assert [each["emptyDir"]["sizeLimit"] for each in new["template"]["spec"]["volumes"]] == ["4Gi"]
    assert first_container(new)["resources"] == memory(limits=limit)


@pytest.mark.parametrize(
    "volume", [{"emptyDir": {"medium": "Memory"}}, {"hostPath": {"path": "/a"}}]
)
def test_a_shm_without_a_size_is_never_made_smaller(cluster, volume):
    with_shm(cluster, volume)
    with pytest.raises(Refusal, match="no size of its own"):
        fixed(cluster, "more_shm")


def test_the_deadlines_double_unless_the_one_that_ran_out_is_at_the_cap(cluster):
    spec = cluster.job(cluster.load_capture("deadline", name="train-7"))["spec"]
    spec["activeDeadlineSeconds"], spec["template"]["spec"]["activeDeadlineSeconds"] = 5400, 3600
    plan, new = fixed(cluster, "more_time")
    assert changes(plan) == [
        ("time limit", "1 h 30 min", "3 h"),
        ("time limit of each pod", "1 h", "2 h"),
    ]
    assert new["activeDeadlineSeconds"] == 10800
    with pytest.raises(Refusal, match="max_time_hours"):
        fixed(cluster, "more_time", max_time_hours=1.5)


@pytest.mark.parametrize("word", ["pod", "pytorchjob", "mpijob", "trainjob", "rayjob", "jobset"])
def test_each_kinds_deadline_is_found(cluster, word):
    holder = spec = SPECS[word]()
    cluster.add_workload(word, spec, FAILED)
    with pytest.raises(Refusal, match="no limit to raise"):
        fixed(cluster, "more_time", "bert")
    if word == "jobset":
        holder = spec["replicatedJobs"][0]["template"]["spec"]
    elif word in ("pytorchjob", "mpijob"):
        holder = spec["runPolicy"] = {}
    holder["activeDeadlineSeconds"] = 600
    plan, new = fixed(cluster, "more_time", "bert")
    assert len(plan.changes) == 1 and "'activeDeadlineSeconds': 1200" in str(new)


def affinity(*terms):
    return {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": list(terms)}}}


def pool(*values, key="pool"):
    return {"matchExpressions": [{"key": key, "operator": "In", "values": list(values)}]}


EARLIER = NOT_IN | {"values": ["gpu-9"]}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, affinity({"matchFields": [NOT_IN]})),
        (
            {"podAffinity": {"a": 1}},
            {"podAffinity": {"a": 1}} | affinity({"matchFields": [NOT_IN]}),
        ),
        (
            affinity(pool("a"), {}, pool("b") | {"matchFields": [EARLIER]}),
            affinity(
                pool("a") | {"matchFields": [NOT_IN]},
                pool("b") | {"matchFields": [EARLIER, NOT_IN]},
            ),
        ),
    ],
)
def test_a_node_is_ruled_out_of_every_alternative_and_nothing_is_ruled_in(cluster, before, after):
    oom_job(cluster, affinity=before)
    plan, new = fixed(cluster, "avoid_node", node="a-node-that-a-log-named")
    assert plan.fix.node == "lab-node"
    assert new["template"]["spec"]["affinity"] == after


@pytest.mark.parametrize(
    "tie",
    [
        {"nodeName": "lab-node"},
        {"nodeSelector": {"kubernetes.io/hostname": "lab-node"}},
        {"affinity": affinity(pool("lab-node", key="kubernetes.io/hostname"))},
        {"nodeSelector": {"pool": "a"}},
    ],
)
def test_the_only_node_that_a_job_may_use_is_not_avoided(cluster, tie):
    oom_job(cluster, **tie)
    cluster.add_node("lab-node", labels={"pool": "a"})
    cluster.add_node("gpu-2")
    with pytest.raises(Refusal, match="no node but lab-node"):
        fixed(cluster, "avoid_node")


def test_only_fixes_that_the_kind_allows_are_offered(cluster):
    cluster.add_workload("trainjob", SPECS["trainjob"](), FAILED)
    platform = open_on(cluster)
    assert platform.remedies(platform.find("bert")[0]) == {"more_memory", "more_time"}
    assert len(platform.remedies(platform.find(cluster.add_oom_job())[0])) == 4
    with pytest.raises(Refusal, match="cannot make that change"):
        fixed(cluster, "smaller_batch")

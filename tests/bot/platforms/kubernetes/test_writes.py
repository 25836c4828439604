import pytest

from bot.errors import NotAllowed, NotFound, PlatformDown, Rejected
from tests.fakes.kubernetes import NAMESPACE, FakeKubernetes, open_on, reference_to

JOB = ("batch/v1", "jobs", NAMESPACE, "train-7")
WRITES = {
    "delete": lambda api, *place, **guards: api.delete(*place, **guards),
    "patch": lambda api, *place, **guards: api.patch(*place, {"spec": {"suspend": True}}, **guards),
}
each_write = pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)


@pytest.fixture
def cluster():
    with FakeKubernetes() as cluster:
        cluster.uid = cluster.job(cluster.add_oom_job())["metadata"]["uid"]
        yield cluster


@pytest.mark.parametrize(("policy", "left"), [("Background", 0), ("Foreground", 0), ("Orphan", 1)])
def test_deleting_an_owner_takes_its_pods_unless_they_are_orphaned(cluster, policy, left):
    open_on(cluster).api.delete(*JOB, uid=cluster.uid, propagation=policy)
    assert (cluster.names("jobs", "batch/v1"), len(cluster.names("pods"))) == ([], left)


def test_a_claim_goes_only_once_no_pod_mounts_it(cluster):
    api, volume = open_on(cluster).api, {"persistentVolumeClaim": {"claimName": "data"}}
    claim = cluster.add("v1", "persistentvolumeclaims", {"metadata": {"name": "data"}})
    kind = {"apiVersion": "apps/v1", "kind": "Deployment"}
    owner = cluster.add("apps/v1", "deployments", kind | {"metadata": {"name": "head"}})
    metadata = {"name": "head-1", "ownerReferences": [reference_to(owner)]}
    cluster.add("v1", "pods", {"metadata": metadata, "spec": {"volumes": [volume]}})
    api.delete("v1", "persistentvolumeclaims", NAMESPACE, "data", uid=claim["metadata"]["uid"])
    assert cluster.names("persistentvolumeclaims") == ["data"]
    api.delete("apps/v1", "deployments", NAMESPACE, "head", uid=owner["metadata"]["uid"])
    assert cluster.names("persistentvolumeclaims") == []


def test_a_patch_changes_only_what_it_names(cluster):
    changes = {"metadata": {"annotations": {"jobdoctor/owner": None, "a": "b"}}}
    job = open_on(cluster).api.patch(*JOB, changes, uid=cluster.uid)
    assert job["metadata"]["annotations"] == {"a": "b"}
    assert job["spec"]["template"]["spec"]["containers"]


@each_write
def test_a_write_spares_another_object_or_version_of_the_same_name(cluster, write):
    api = open_on(cluster).api
    for guards in ({"uid": "other"}, {"uid": ""}, {"uid": cluster.uid, "resource_version": "1"}):
        with pytest.raises(Rejected):
            write(api, *JOB, **guards)
    assert cluster.deleted + cluster.patched == []


@each_write
def test_a_write_without_a_name_or_outside_the_namespaces_is_never_sent(cluster, write):
    api = open_on(cluster).api
    with pytest.raises(NotFound):
        write(api, *JOB[:3], "", uid=cluster.uid)
    with pytest.raises(NotAllowed):
        write(api, *JOB[:2], "other", "train-7", uid=cluster.uid)
    assert cluster.calls == []


@each_write
def test_a_write_whose_answer_is_lost_is_not_sent_again(cluster, write):
    cluster.hang_up_after_write = True
    with pytest.raises(PlatformDown):
        write(open_on(cluster).api, *JOB, uid=cluster.uid)
    assert len(cluster.calls) == len(cluster.deleted + cluster.patched) == 1

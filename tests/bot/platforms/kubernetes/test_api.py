"""Reaching the cluster, and staying inside what the config allows."""

import json
import socket
from pathlib import Path

import pytest

from bot.errors import ConfigError, NotAllowed, PlatformDown
from knowledge.model import State
from tests.fakes.kubernetes import open_on
from tests.fakes.kubernetes_api import TOKEN
from tests.fakes.scenario import opened


@pytest.fixture
def cluster(cluster):
    cluster.add_oom_job("train-7")
    return cluster


def edit_kubeconfig(settings, old, new):
    path = Path(settings["kubeconfig"])
    path.write_text(path.read_text().replace(old, new))


def test_without_a_kubeconfig_the_users_own_is_not_used(cluster, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", cluster.settings()["kubeconfig"])
    monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)
    with pytest.raises(PlatformDown, match=r"Set `platforms.gpu.kubeconfig`"):
        opened({"gpu": {"kind": "kubernetes"}})["gpu"].find("train-7")
    assert cluster.calls == []


def test_in_a_pod_the_namespace_is_the_service_accounts(monkeypatch, tmp_path):
    for name, content in {"token": TOKEN, "ca.crt": "unused", "namespace": "ml\n"}.items():
        (tmp_path / name).write_text(content)
    client = "kubernetes.config.incluster_config"
    monkeypatch.setattr(f"{client}.SERVICE_TOKEN_FILENAME", str(tmp_path / "token"))
    monkeypatch.setattr(f"{client}.SERVICE_CERT_FILENAME", str(tmp_path / "ca.crt"))
    monkeypatch.setattr("bot.platforms.kubernetes.connection.OWN_NAMESPACE", tmp_path / "namespace")
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", "1")
    assert opened({"gpu": {"kind": "kubernetes"}})["gpu"].namespaces == ["ml"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"server"', '"other"', "no server address"),
        (TOKEN, f'{TOKEN}" ]', "not a valid kubeconfig"),
    ],
)
def test_a_broken_kubeconfig_is_named_but_not_quoted(cluster, old, new, words):
    settings = cluster.settings()
    edit_kubeconfig(settings, old, new)
    with pytest.raises(PlatformDown, match=words) as error:
        assert opened({"gpu": settings})["gpu"].namespaces
    assert TOKEN not in str(error.value)


def test_a_missing_file_or_context_is_named(cluster, tmp_path):
    with pytest.raises(PlatformDown, match="no such file"):
        open_on(cluster, kubeconfig=str(tmp_path / "absent")).find("train-7")
    with pytest.raises(PlatformDown, match="staging"):
        open_on(cluster, context="staging").find("train-7")


def test_a_context_can_be_chosen(cluster):
    settings = cluster.settings(context="other")
    other = {"name": "other", "context": {"cluster": "fake", "user": "bot", "namespace": "ml"}}
    edit_kubeconfig(settings, '"contexts": [', f'"contexts": [{json.dumps(other)}, ')
    assert opened({"gpu": settings})["gpu"].namespaces == ["ml"]


@pytest.mark.parametrize("bad", [{"context": "a"}, {"namespaces": ["*"]}, {"namespaces": "a/b"}])
def test_a_bad_setting_is_refused(bad):
    with pytest.raises(ConfigError, match=next(iter(bad))):
        opened({"gpu": {"kind": "kubernetes", **bad}})


def test_a_renewed_kubeconfig_is_picked_up_without_a_restart(cluster):
    settings = cluster.settings()
    edit_kubeconfig(settings, TOKEN, "expired")
    platform = opened({"gpu": settings})["gpu"]
    with pytest.raises(NotAllowed, match="401"):
        platform.find("train-7")
    edit_kubeconfig(settings, "expired", TOKEN)
    assert len(platform.find("train-7")) == 1


def test_a_silent_server_times_out(cluster):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings = cluster.settings(timeout_seconds=0.1)
        edit_kubeconfig(settings, cluster.url, f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(PlatformDown, match=r"gpu did not answer in 0.1 s"):
            opened({"gpu": settings})["gpu"].find("train-7")


def test_a_namespace_outside_the_list_is_never_queried(cluster):
    cluster.add_oom_job("payroll", namespace="finance")
    platform = open_on(cluster)
    assert platform.find("finance/payroll") == platform.find("finance/job/payroll") == []
    assert [job.name for job in platform.jobs(list(State))] == ["train-7"]
    for namespace in ("finance", None):
        with pytest.raises(NotAllowed, match=r"platforms.gpu.namespaces"):
            platform.api.list("v1", "pods", namespace)
    assert all("/namespaces/training/" in call.path for call in cluster.calls)


def test_a_name_in_two_namespaces_is_two_jobs(cluster):
    cluster.add_oom_job("train-7", namespace="ml")
    found = open_on(cluster, namespaces=["training", "ml"]).find("train-7")
    assert [job.id for job in found] == ["training/train-7", "ml/train-7"]


def test_one_closed_namespace_hides_no_job_elsewhere_and_is_not_taken_for_empty(cluster):
    cluster.forbidden.add("ml")
    platform = open_on(cluster, namespaces=["ml", "training"])
    assert len(platform.find("train-7")) == 1
    with pytest.raises(NotAllowed):
        platform.find("train-8")


def test_a_list_follows_paging_and_costs_no_call_per_job(cluster):
    for count in range(20):
        cluster.load_capture("quota", name=f"wait-{count}")
    platform = open_on(cluster)
    assert len(platform.jobs(list(State))) == 21
    cluster.calls.clear()
    platform.jobs(list(State))
    assert [call.path.rpartition("/")[2] for call in cluster.calls] == ["jobs", "pods", "events"]
    cluster.page_size = 8
    assert len(platform.jobs(list(State))) == 21


@pytest.mark.parametrize(
    ("link", "id"),
    [
        ("/#/job/ml/train-7?namespace=ml", "ml/job/train-7"),
        ("/#/log/ml/train-7-x2k/pod?container=trainer", "ml/pod/train-7-x2k"),
        ("/k8s/ns/ml/jobs/train-7/events", "ml/job/train-7"),
        ("/k8s/ns/ml/kubeflow.org~v1~PyTorchJob/bert/yaml", "ml/pytorchjob/bert"),
        ("/k8s/ns/ml/batch.volcano.sh~v1alpha1~Job/bert", "ml/vcjob/bert"),
        ("/dashboard/c/local/explorer/batch.job/ml/train-7#pods", "ml/job/train-7"),
        ("/c/main/pods/ml/train-7-x2k", "ml/pod/train-7-x2k"),
        ("/c/main/customresources/rayjobs.ray.io/ml/tune", "ml/rayjob/tune"),
        ("/kubernetes/job/europe-west4/gpu/ml/train-7/details?project=p", "ml/job/train-7"),
        ("/d/abc/pods?var-namespace=ml&var-cluster=a&var-pod=train-7-x2k", "ml/pod/train-7-x2k"),
        ("/k8s/ns/ml/secrets/token", None),
        ("/runs/train-7", None),
        ("/#/jobs/02000000/tasks", None),
    ],
)
def test_a_dashboards_link_gives_the_id(cluster, link, id):
    assert open_on(cluster).id_in_link(f"https://dashboard.example.com{link}") == id


def test_free_gpus_are_counted_over_all_namespaces_only_with_the_right_to(cluster):
    cluster.add_node("gpu-1", 8)
    cluster.add_node("gpu-2", 8)
    cluster.page_size = 2
    containers = [{"resources": {"limits": {"nvidia.com/gpu": "2"}}}]
    pods = [("Running", "gpu-1"), ("Pending", "gpu-1"), ("Failed", "gpu-1"), ("Pending", None)]
    for count, (phase, node) in enumerate(pods):
        spec = {"containers": containers, "nodeName": node}
        cluster.add_workload("pod", spec, {"phase": phase}, namespace=f"team-{count}")
    platform = open_on(cluster)
    assert [node.free_gpus for node in platform.nodes()] == [None, None]
    cluster.lists_all_pods = True
    assert [node.free_gpus for node in platform.nodes()] == [4, 8]


@pytest.mark.parametrize("part", ["spec", "status"])
def test_a_quotas_limit_is_read_from_its_spec_or_its_status(cluster, part):
    cluster.add("v1", "resourcequotas", {"metadata": {"name": "q"}, part: {"hard": {"pods": "9"}}})
    assert [(each.resource, each.limit) for each in open_on(cluster).limits([])] == [("pods", "9")]


def test_a_refusal_names_the_kind_of_role_that_can_grant_the_right(cluster):
    cluster.forbidden.add("resourcequotas")
    with pytest.raises(NotAllowed, match="bot's ClusterRole"):
        open_on(cluster).nodes()
    with pytest.raises(NotAllowed, match="bot's Role"):
        open_on(cluster).limits([])

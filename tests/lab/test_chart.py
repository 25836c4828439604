"""The Helm chart, and the bot at work with only the rights that the chart gives it."""

import json
import os
import secrets
import shutil
import subprocess
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import yaml

from bot.config import parse_config
from bot.errors import NotAllowed
from bot.platforms import settings_for
from bot.platforms.kubernetes.rights import LIST_NODE_EVENTS, LIST_NODES, Right, needed
from knowledge.model import State
from tests.doctor import doctor
from tests.driver import ALERTS, BEN, ON_CALL
from tests.fakes.scenario import opened
from tests.lab.cluster import Cluster

CHART = Path(__file__).parents[2] / "deploy/helm"
GPU = {"kind": "kubernetes", "namespaces": ["vision", "speech"]}
HOSTED = {"url": "http://127.0.0.1:1", "runs_on": "gpu"}
ON_POSTGRESQL = {"replicas": 3, "config": {"database": "${DATABASE_URL}"}}
FAILS_ONCE = "case $(hostname) in *retry*) exit 0 ;; esac; echo 'KeyError: lr'; exit 1"


@pytest.fixture(scope="session")
def helm(tmp_path_factory):
    tools = Path(os.environ.get("LAB_DIR", "/tmp/jobdoctor-lab"), "tools/helm")
    program = shutil.which("helm") or tools / "bin/helm"
    if not Path(program).exists():
        if not shutil.which("micromamba"):
            pytest.fail("These tests need Helm. Put `helm` or `micromamba` on PATH.", pytrace=False)
        install = ["micromamba", "create", "-qy", "-p", tools, "-c", "conda-forge"]
        subprocess.run([*install, "kubernetes-helm"], check=True)
    home = tmp_path_factory.mktemp("helm")

    def run(*words, values=None, check=True):
        given = [] if values is None else ["-f-", "--set=image.repository=lab.invalid/jobdoctor"]
        done = subprocess.run(
            [program, *words, *given],
            input=json.dumps(values),
            env={"HOME": str(home)},  # so that it knows no cluster but one that a test names
            capture_output=True,
            text=True,
        )
        assert (done.returncode == 0) == check, done.stdout + done.stderr
        return done.stdout if check else done.stderr

    return run


def rendered(helm, values):
    return list(yaml.safe_load_all(helm("template", "jobdoctor", CHART, values=values)))


def of_kind(objects, *kinds):
    return [each for each in objects if each["kind"] in kinds]


def config_in(objects):
    return of_kind(objects, "ConfigMap")[0]["data"]["config.yaml"]


def granted(objects):
    return {
        Right(group, resource, verb, role["metadata"].get("namespace", ""), name)
        for role in of_kind(objects, "Role", "ClusterRole")
        for rule in role["rules"]
        for group in rule["apiGroups"]
        for resource in rule["resources"]
        for verb in rule["verbs"]
        for name in rule.get("resourceNames", [""])
    }


@pytest.mark.parametrize("values", [{}, ON_POSTGRESQL])
def test_the_chart_passes_lint(helm, values):
    assert "0 chart(s) failed" in helm("lint", "--strict", CHART, values=values)


@pytest.mark.parametrize("enabled", [False, True])
@pytest.mark.parametrize(
    "platforms",
    [
        {"gpu": GPU},
        {"gpu": GPU | {"disabled_actions": ["cancel", "cleanup"]}},
        {"gpu": GPU | {"disabled_actions": "cancel"}, "far": GPU | {"kubeconfig": "/far"}},
        {
            "gpu": GPU | {"disabled_actions": ["retry", "cancel", "cleanup"]},
            "tune": HOSTED | {"kind": "nemo", "deployment": "vision/customizer"},
            "ray": HOSTED | {"kind": "ray", "ray_cluster": "head"},
        },
        {
            "gpu": GPU | {"disabled_actions": ["cancel", "cleanup"]},
            "ai": HOSTED | {"kind": "pharia"},
        },
    ],
)
def test_the_chart_grants_exactly_what_the_bot_needs(helm, platforms, enabled):
    config = {"platforms": platforms, "on_call": {"users": [ON_CALL]}}
    objects = rendered(helm, {"config": config, "actions": {"enabled": enabled}})
    rights = needed(parse_config(config_in(objects), settings_for), "gpu", GPU["namespaces"])
    assert granted(objects) == {LIST_NODES, LIST_NODE_EVENTS}.union(*rights.values())
    assert ({right.verb for right in granted(objects)} > {"get", "list"}) == enabled


def test_sqlite_gets_a_volume_and_one_pod_at_a_time_and_postgresql_neither(helm):
    for values, claims, strategy in (({}, 1, "Recreate"), (ON_POSTGRESQL, 0, "RollingUpdate")):
        objects = rendered(helm, values)
        assert len(of_kind(objects, "PersistentVolumeClaim")) == claims
        assert of_kind(objects, "Deployment")[0]["spec"]["strategy"]["type"] == strategy
        assert not granted(objects)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"replicas": 2}, "Several replicas cannot share SQLite"),
        ({"actions": {"enabled": True}}, "needs config.on_call"),
        ({"config": {"database": "postgresql://bot:hunter2@db/bot"}}, "holds a password"),
        ({"config": {"database": "sqlite:////tmp/bot.db"}}, "outside the volume"),
        ({"replicaCount": 2}, "replicaCount"),
    ],
)
def test_values_that_cannot_work_are_refused(helm, values, reason):
    assert reason in helm("template", CHART, values=values, check=False)


class Release:
    """The chart in a namespace of its own that enforces the restricted pod security level."""

    def __init__(self, helm, cluster, folder):
        self.cluster, self.kubeconfig = cluster, folder / "bot.kubeconfig"
        self.namespace = f"bot-{secrets.token_hex(4)}"
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        metadata = {"name": self.namespace, "labels": labels}
        cluster.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})
        where = ("--kubeconfig", cluster.lab["KUBECONFIG"], "--namespace", self.namespace)
        self.helm = lambda *words, **more: helm(*words, *where, **more)

    def kubectl(self, *words):
        return self.cluster.kubectl(*words, "--namespace", self.namespace)

    def install(self, actions):
        """Returns the installed config's platforms, signed in as the chart's service account."""
        platform = {"kind": "kubernetes", "namespaces": [self.cluster.namespace]}
        config = {"platforms": {"gpu": platform}, "on_call": {"users": [ON_CALL]}}
        values = {"config": config, "actions": {"enabled": actions}}
        values["image"] = {"pullPolicy": "Never"}
        self.helm("upgrade", "--install", "jobdoctor", CHART, values=values)
        kubeconfig = yaml.safe_load(Path(self.cluster.lab["LAB_KUBE_BOT_KUBECONFIG"]).read_text())
        kubeconfig["users"][0]["user"]["token"] = self.kubectl("create", "token", "jobdoctor")
        self.kubeconfig.write_text(json.dumps(kubeconfig))
        stored = json.loads(self.kubectl("get", "configmap", "jobdoctor", "-ojson"))
        platform = yaml.safe_load(config_in([stored]))["platforms"]["gpu"]
        platforms = {"gpu": platform | {"kubeconfig": str(self.kubeconfig)}}
        last = Right("batch", "jobs", "create" if actions else "list")
        last = replace(last, namespace=self.cluster.namespace)
        self.cluster.wait(lambda: opened(platforms)["gpu"].api.may(vars(last)))
        return platforms


@pytest.fixture
def cluster(kubernetes_lab):
    with Cluster(kubernetes_lab) as cluster:
        cluster.use_new_namespace()
        yield cluster


@pytest.fixture
def release(helm, cluster, tmp_path):
    release = Release(helm, cluster, tmp_path)
    yield release
    release.helm("uninstall", "jobdoctor", "--ignore-not-found")


def test_the_api_server_accepts_the_chart_on_postgresql(helm, release):
    objects = yaml.safe_load_all(release.helm("template", "jobdoctor", CHART, values=ON_POSTGRESQL))
    listed = {"apiVersion": "v1", "kind": "List", "items": list(objects)}
    words = ("apply", "-f-", "--dry-run=server", "--validate=strict", "--warnings-as-errors")
    assert "deployment.apps/jobdoctor created" in release.cluster.kubectl(*words, send=listed)


def test_the_bot_does_its_work_with_the_charts_service_account(
    release, cluster, start_bot, slack, config_text, tmp_path
):
    platforms = release.install(actions=False)
    cluster.wait(lambda: release.kubectl("get", "pods", "-oname"))
    cluster.run_job("train", FAILS_ONCE, {"owner": "ana"})
    platform = opened(platforms)["gpu"]
    job = cluster.reach(platform, "train", State.FAILED)
    since = datetime.now(UTC) - timedelta(hours=1)
    assert [each.uid for each in platform.changes(since)] == [job.uid]

    report = doctor(slack, tmp_path, config_text(platforms=platforms)).output
    assert "0 failures, 0 warnings" in report and "train can be read" in report, report
    bot = start_bot(platforms=platforms)
    explanation = bot.ask("status train").reply
    assert "KeyError" in explanation.shown
    assert not [label for label in explanation.buttons if label.startswith("Retry")]
    assert "switched off" in bot.ask("retry train", user=ON_CALL).private

    # The cluster refuses too, whatever the bot's own config says.
    with pytest.raises(NotAllowed, match='cannot create resource "jobs"'):
        platform.retry(job, platform.plan_retry(job, "k" * 20), "k" * 20)
    eager = {"gpu": platforms["gpu"] | {"disabled_actions": []}}
    report = doctor(slack, tmp_path, config_text(platforms=eager))
    assert report.exit_code == 1 and "create jobs.batch" in report.output

    platforms = release.install(actions=True)
    bot = start_bot(platforms=platforms, watch={"interval_seconds": 1})
    report = doctor(slack, tmp_path, config_text(platforms=platforms)).output
    assert "0 failures, 0 warnings" in report and "Retry is allowed" in report, report
    cluster.run_job("tune", f"sleep 3; {FAILS_ONCE}", {"owner": "ana"})
    [parent] = slack.wait_for(
        lambda: [alert for alert in slack.messages(ALERTS) if "tune" in alert.shown], timeout=120
    )
    [explanation] = slack.wait_for(lambda: slack.replies(parent))
    request = bot.click("Retry", on=explanation, user=BEN).reply
    assert cluster.get("job", "tune-retry-1") is None
    bot.click("Approve", on=request, user=ON_CALL)
    cluster.reach(platform, "tune-retry-1", State.SUCCEEDED)

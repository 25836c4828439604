"""Retry, cancel and restart on real Ray and Kubernetes, through Slack."""

import io
import os
import secrets
import shlex
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.driver import ANA, ON_CALL
from tests.fakes.pharia import CLUSTER, pod_labels, ray_cluster
from tests.fakes.scenario import opened
from tests.lab.cluster import Cluster
from tests.lab.ray_jobs import until

SECRET = "plain" + "word" * 3
FAILS_ONCE = """
import os, pathlib
print("read", pathlib.Path("data.txt").read_text(), len(os.environ["MY_TOKEN"]))
mark = pathlib.Path("/run/ray", os.environ["MARK"])
if not mark.exists():
    mark.touch()
    raise ConnectionResetError(104, "Connection reset by peer")
mark.unlink()
"""


@pytest.fixture
def bot(start_bot, jobs):
    return start_bot(platforms={"ray": jobs.settings})


def upload(jobs, files):
    name, archive = f"_ray_pkg_{secrets.token_hex(8)}.zip", io.BytesIO()
    with zipfile.ZipFile(archive, "w") as package:
        for path, text in files.items():
            package.writestr(path, text)
    url = f"{jobs.settings['url']}/api/packages/gcs/{name}"
    jobs.api.get(url)  # As Ray's client does. Only this keeps the package beyond its job's end.
    jobs.api.put(url, content=archive.getvalue()).raise_for_status()
    return f"gcs://{name}"


def reserved_by(jobs, id):
    dashboard = opened({"ray": jobs.settings})["ray"].dashboard
    [supervisor] = dashboard.supervisors(dashboard.job(id))
    return supervisor.required_resources, supervisor.label_selector


def retry_of(jobs, id):
    listed = jobs.api.get("").json()
    [new] = [job for job in listed if (job["metadata"] or {}).get("jobdoctor/retry-of") == id]
    jobs.ids.append(new["submission_id"])
    return new["submission_id"]


def everything(slack):
    return "\n\n".join(message.shown for message in slack.everything())


@pytest.mark.parametrize(
    "options",
    [
        {},
        {
            "entrypoint_num_cpus": 0.25,
            "entrypoint_memory": 2**27,
            "entrypoint_resources": {"node:__internal_head__": 0.01},
            "entrypoint_label_selector": {"zone": "!far"},
        },
    ],
    ids=["nothing", "resources"],
)
def test_a_retry_runs_with_the_same_code_environment_and_resources(bot, slack, jobs, options):
    environment = {
        "working_dir": upload(jobs, {"train.py": FAILS_ONCE, "data.txt": "rows"}),
        "env_vars": {"MY_TOKEN": SECRET, "MARK": secrets.token_hex(8)},
    }
    id = jobs.submit(entrypoint="python train.py", runtime_env=environment, **options)
    jobs.wait(id, "FAILED")
    answer = bot.ask(f"retry {id}")
    assert not answer.private
    bot.click("Approve", on=answer.public[-1], user=ON_CALL)
    bot.wait_for_text("Retried as")
    new = retry_of(jobs, id)
    jobs.wait(new, "SUCCEEDED", f"read rows {len(SECRET)}")
    bot.wait_for_text("The retry worked")
    assert reserved_by(jobs, new) == reserved_by(jobs, id)
    assert reserved_by(jobs, new)[0].get("CPU") == options.get("entrypoint_num_cpus")
    assert SECRET not in everything(slack)


def test_without_its_code_a_job_gets_a_command_that_rays_own_client_runs(
    bot, jobs, ray_lab, tmp_path
):
    # It prints once, because Ray's own line can come between two writes.
    entrypoint = "true && echo $(cat data.txt) '$kept' $((40 + 2))"
    environment = {"working_dir": "gcs://_ray_pkg_00ff.zip", "env_vars": {"MY_TOKEN": SECRET}}
    id = jobs.submit(entrypoint=entrypoint, runtime_env=environment, entrypoint_num_cpus=0.25)
    jobs.wait(id, "FAILED")
    shown = bot.ask(f"retry {id}").shown
    assert "deleted its uploaded code" in shown
    assert SECRET not in shown

    folder = tmp_path / "code"
    folder.mkdir()
    (folder / "data.txt").write_text("rows")
    (folder / "runtime-env.yaml").write_text("working_dir: .")
    words = shlex.split(shown[shown.index("ray job submit") :].splitlines()[0].rstrip("`"))
    jobs.ids.append(new := f"{id}-by-hand")
    client = Path(os.environ.get("LAB_DIR", "/tmp/jobdoctor-lab"), "tools/ray/bin/ray")
    command = [client, *words[1:3], "--no-wait", "--submission-id", new, *words[3:]]
    subprocess.run(command, cwd=folder, env=ray_lab, check=True, capture_output=True)
    jobs.wait(new, "SUCCEEDED", "rows $kept 42")
    assert reserved_by(jobs, new) == reserved_by(jobs, id)


def test_a_running_job_stops_at_once_and_a_waiting_one_when_its_turn_comes(bot, slack, jobs):
    share = {"entrypoint_resources": {"node:__internal_head__": 0.6}}
    running = jobs.submit(entrypoint="sleep 600", **share)
    jobs.wait(running, "RUNNING")
    waiting = jobs.submit(entrypoint="sleep 600", **share)
    bot.click("Approve", on=bot.ask(f"cancel {waiting}").reply, user=ON_CALL)
    request = bot.ask(f"cancel {running}").reply
    assert jobs.api.get(waiting).json()["status"] == "PENDING"
    assert "Cancelled" not in everything(slack)

    bot.click("Approve", on=request, user=ON_CALL)
    until(lambda: everything(slack), lambda shown: shown.count("🛑 Cancelled") == 2)
    for id in (running, waiting):
        assert jobs.api.get(id).json()["status"] == "STOPPED"
        assert bot.ask(f"status {id}").reply.shown.startswith("Cancelled")


@pytest.fixture
def kuberay(kubernetes_lab):
    """A ReplicaSet stands in for the operator, and its pod for the head."""
    with Cluster(kubernetes_lab) as cluster:
        cluster.use_new_namespace()
        cluster.install_crd("ray.io/v1", "RayCluster", "rayclusters")
        cluster.grant("ray.io", ["rayclusters"], ["list"])
        cluster.grant("", ["pods"], ["delete"])
        cluster.apply(ray_cluster())
        labels, pod = pod_labels("head"), cluster.pod_spec("sleep 900", restartPolicy="Always")
        template = {"metadata": {"labels": labels}, "spec": pod}
        spec = {"selector": {"matchLabels": labels}, "template": template}
        named = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "metadata": {"name": "head"}}
        cluster.apply(named | {"spec": spec})
        yield cluster


def ready_heads(cluster):
    column = '{.metadata.uid}={.status.conditions[?(@.type=="Ready")].status}'
    output = f"-ojsonpath={{range .items[*]}}{column} {{end}}"
    listed = cluster.kubectl("get", "pods", "-n", cluster.namespace, output).split()
    return {each.removesuffix("=True") for each in listed if each.endswith("=True")}


@pytest.mark.parametrize("kind", ["ray", "pharia"])
def test_a_restart_saves_the_logs_and_waits_for_a_new_uid(start_bot, slack, jobs, kuberay, kind):
    own = jobs.settings | {"kind": kind, "runs_on": "k8s", "ray_cluster": CLUSTER}
    bot = start_bot(platforms={kind: own, "k8s": kuberay.settings()})
    id = jobs.submit(entrypoint="echo step $((40 + 2)); sleep 600")
    jobs.wait(id, "RUNNING", "step 42")
    old = kuberay.wait(lambda: ready_heads(kuberay))

    request = bot.ask(f"restart {kind}", user=ANA).reply
    assert id in request.shown
    assert ready_heads(kuberay) == old
    bot.click("Approve", on=request, user=ON_CALL)
    bot.wait_for_text("The new head pod", 120)
    assert ready_heads(kuberay) - old
    assert any("step 42" in text for (text,) in bot.rows("SELECT text FROM saved_logs"))

"""What a workload is part of, whether a person sits at it, and what it has been through."""

from __future__ import annotations

from collections.abc import Mapping

from bot.platforms.interactive import is_session_command
from bot.platforms.kubernetes.kinds import POD
from bot.platforms.kubernetes.objects import (
    Json,
    controller_of,
    items,
    mapping,
    namespace_of,
    number,
    text,
)
from bot.platforms.kubernetes.parts import LEADER_WORKER_SET
from bot.platforms.kubernetes.pods import Pod, that_matter
from bot.platforms.kubernetes.workloads import Workload
from knowledge.model import State

FAMILY_LABELS = {
    "katib.kubeflow.org/experiment": "experiment",
    "workflows.argoproj.io/workflow": "workflow",
    LEADER_WORKER_SET: "leaderworkerset",
}
SESSION_LABELS = {
    "component": ("singleuser-server",),  # JupyterHub
    "app": ("jupyter", "jupyterlab", "notebook", "tensorboard", "code-server"),
    "app.kubernetes.io/name": ("jupyter", "jupyterlab", "notebook", "tensorboard", "code-server"),
}
KUBEFLOW_NOTEBOOK = "notebook-name"


def family_of(workload: Workload, labels: Mapping[str, str]) -> str | None:
    namespace, owner = namespace_of(workload.json), controller_of(workload.json)
    for label, word in FAMILY_LABELS.items():
        if label in labels:
            return f"{namespace}/{word}/{labels[label]}"
    if owner.get("kind") == "CronJob" or (owner and workload.kind is POD):
        return f"{namespace}/{text(owner, 'kind').lower()}/{text(owner, 'name')}"
    return None


def is_interactive(workload: Workload, labels: Mapping[str, str]) -> bool:
    if KUBEFLOW_NOTEBOOK in labels or any(labels.get(k) in v for k, v in SESSION_LABELS.items()):
        return True
    mains = [
        container
        for _, template in workload.kind.templates(workload.json)
        for container in items(mapping(template, "spec"), "containers")[:1]
    ]
    if workload.kind is POD and any(main.get("stdin") and main.get("tty") for main in mains):
        return True
    # Every role must be one, since a launcher's workers often only sleep.
    return bool(mains) and all(is_session_command(_command(main)) for main in mains)


def setbacks_of(workload: Workload) -> int:
    if workload.state is State.SUCCEEDED:
        pods = that_matter(workload.pods, failed=False, succeeded=True)
        return sum(container.ran_out_of_memory for pod in pods for container in pod.containers)
    restarts = sum(container.restarts for pod in workload.pods for container in pod.containers)
    # The job's own count includes pods that have been deleted.
    down = max(number(workload.json, "status", "failed"), sum(map(_is_down, workload.pods)))
    return restarts + down


def _is_down(pod: Pod) -> bool:
    has_crashed = any(each.failures and not each.is_running for each in pod.containers)
    return pod.phase == "Failed" or bool(pod.disruption) or has_crashed


def _command(container: Json) -> str:
    parts = (container.get("command"), container.get("args"))
    return " ".join(str(word) for part in parts if isinstance(part, list) for word in part)

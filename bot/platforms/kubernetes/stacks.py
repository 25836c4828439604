"""Says how to take the stacks of all of a job's pods."""

from __future__ import annotations

from bot.platforms import stacks
from bot.platforms.kubernetes.workloads import Workload

MOST_NAMED = 4


def stacks_command(workload: Workload) -> str | None:
    pods = [pod for pod in workload.pods if pod.phase == "Running"]
    names, containers = [pod.name for pod in pods], sorted({pod.main_container for pod in pods})
    if not (pods and stacks.are_plain(pods[0].namespace, workload.name, *names, *containers)):
        return None
    here, listed = f"-n {pods[0].namespace}", " ".join(names)
    shared = (
        key
        for key in pods[0].labels
        if stacks.are_plain(*key.split("/"))
        and all(pod.labels.get(key) == workload.name for pod in pods)
    )
    if len(pods) > MOST_NAMED and (key := next(shared, None)):
        listed = f"$(kubectl get pods {here} -l {key}={workload.name} -o name)"
    container = f" -c {containers[0]}" if len(containers) == 1 else ""
    run = f"kubectl exec {here} $pod{container} -- sh -c '{stacks.script()}'"
    return f"for pod in {listed}; do {run}; done"

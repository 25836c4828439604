"""Restarts a cluster by deleting its head pod, for the pod's controller to replace."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from bot.errors import PlatformError, Refusal
from bot.model import Job, Plan, Progress, Target, spec_hash
from bot.platforms.kubernetes.objects import condition, items, name_of, namespace_of, text, uid_of
from bot.platforms.kubernetes.pods import Pod
from bot.platforms.ray.dashboard import Dashboard
from bot.platforms.ray.kuberay import KubeRay
from knowledge.model import State


@dataclass(frozen=True)
class HeadRestart:
    kuberay: KubeRay
    dashboard: Dashboard

    def plan(self, ends: list[Job] | None, lost: str) -> Target:
        """`ends` is None if Ray cannot be asked. `lost` says what becomes of older logs."""
        cluster = self.kuberay.cluster()
        namespace, name = namespace_of(cluster), name_of(cluster)
        pod = self._only_head(namespace, name)
        notes = [
            f"I delete the head pod of the RayCluster {namespace}/{name}. Its replacement can "
            "take a few minutes.",
            lost,
        ]
        if ends is None:
            notes.append(
                "I cannot ask Ray for its jobs, so I can neither list them nor save their logs. "
                "Any that still run will end."
            )
        else:
            notes += self._warnings(pod) + ([] if ends else ["No job is running or waiting."])
        plan = Plan(
            spec_hash([uid_of(cluster), pod.uid]),
            notes=tuple(notes),
            ends=tuple(ends or ()),
            knows_ends=ends is not None,
            handles={"namespace": namespace, "cluster": name, "pod": pod.name, "uid": pod.uid},
        )
        # The state is fixed, so that a head that keeps crashing stays the same target.
        head = Job(self.kuberay.platform, pod.name, pod.uid, pod.name, State.RUNNING)
        return Target(head, plan)

    def delete(self, plan: Plan) -> None:
        if plan.ends and not self._ray_answers():
            raise Refusal(
                "Ray has stopped answering since the preview, so I cannot be sure of its jobs or "
                "their logs. Ask again to restart it without them."
            )
        namespace, name, uid = (plan.handles[key] for key in ("namespace", "pod", "uid"))
        self.kuberay.host.api.delete("v1", "pods", namespace, name, uid=uid)

    def progress(self, plan: Plan) -> Progress | None:
        pods = self.kuberay.pods(plan.handles["namespace"], plan.handles["cluster"], "head")
        staying = [pod for pod in pods if not pod.is_leaving]
        if any(pod.uid == plan.handles["uid"] for pod in staying):
            return None
        if ready := next((pod for pod in staying if condition(pod.json, "Ready")), None):
            silent = "" if self._ray_answers() else " Ray does not answer me yet."
            return Progress(True, f"The new head pod `{ready.name}` is ready.{silent}")
        if staying:
            why = f" ({staying[0].obstacle})" if staying[0].obstacle else ""
            return Progress(False, f"The new head pod `{staying[0].name}` is not ready{why}.")
        if pods:
            return Progress(False, "The old head pod is still shutting down.")
        return Progress(False, "The head pod is gone, and has no replacement. Check KubeRay.")

    def _only_head(self, namespace: str, cluster: str) -> Pod:
        pods = self.kuberay.pods(namespace, cluster, "head")
        if len(pods) != 1:
            raise Refusal(
                f"The RayCluster {namespace}/{cluster} has {len(pods) or 'no'} head pods, and I "
                "restart it only when it has exactly one. If it is restarting already, wait."
            )
        [pod] = pods
        if pod.is_leaving:
            raise Refusal(f"The head pod `{pod.name}` is already being deleted.")
        if not pod.controller:
            raise Refusal(f"No controller owns `{pod.name}`, so nothing would bring it back.")
        return pod

    def _warnings(self, pod: Pod) -> list[str]:
        """Only the config ties the dashboard to the RayCluster, and it can be wrong."""
        own = {text(each, "ip") for each in items(pod.json, "status", "podIPs")}
        with suppress(PlatformError):
            heads = {m.node_ip for m in self.dashboard.machines() if m.is_head_node and m.is_alive}
            if own and any(heads) and not own & heads:
                return [
                    "Ray's head has another IP address than this pod, so the jobs that I see may "
                    f"be another cluster's. Check {self.dashboard.url_setting} before approving."
                ]
        return []

    def _ray_answers(self) -> bool:
        with suppress(PlatformError):
            self.dashboard.jobs()
            return True
        return False

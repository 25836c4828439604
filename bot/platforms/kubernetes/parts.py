"""Pods and Jobs that something else controls: which of them are work, and whose part they are."""

from __future__ import annotations

from bot.platforms.kubernetes.objects import Json, controller_of, labels_of, text

LEADER_WORKER_SET = "leaderworkerset.sigs.k8s.io/name"
POD_GROUP = "kueue.x-k8s.io/pod-group-name"
SERVICES = {"RayCluster", "VirtualMachineInstance", "EphemeralRunner", "Runner", "Build", "Node"}
"""Controllers whose pods can end, and are still no one's training job."""


def does_work(pod: Json) -> bool:
    """A service's pod is restarted for ever. So is a LeaderWorkerSet's, which has no choice."""
    if LEADER_WORKER_SET in labels_of(pod):
        return True
    can_end = text(pod, "spec", "restartPolicy") in ("Never", "OnFailure")
    return can_end and controller_of(pod).get("kind") not in SERVICES


def part_of(thing: Json, *, is_pod: bool) -> str | None:
    """A CronJob's Job is whole in itself."""
    owner = controller_of(thing)
    if owner and owner.get("kind") != "CronJob":
        return f"the {text(owner, 'kind')} {text(owner, 'name')}"
    group = is_pod and labels_of(thing).get(POD_GROUP)
    return f"the pod group {group}" if group else None

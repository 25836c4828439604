"""A workload's pod templates by name, and which of them a pod was made from."""

from __future__ import annotations

from dataclasses import dataclass

from bot.platforms.kubernetes.kinds import Kind
from bot.platforms.kubernetes.objects import Json, items, labels_of, mapping, text
from bot.platforms.kubernetes.pods import Pod

POD_LABELS = {
    "jobset": "jobset.sigs.k8s.io/replicatedjob-name",
    "trainjob": "jobset.sigs.k8s.io/replicatedjob-name",
    "vcjob": "volcano.sh/task-spec",
    "rayjob": "ray.io/group",
}

KUBEFLOW_LABELS = ("training.kubeflow.org/replica-type", "training.kubeflow.org/job-role")


@dataclass(frozen=True, eq=False)
class Role:
    name: str
    """Empty for a Job and a pod, which have only one."""
    count: int
    template: Json
    """Part of the workload's own JSON, so a change to it is a change to the workload."""

    @property
    def spec(self) -> Json:
        return mapping(self.template, "spec")


def roles_of(kind: Kind, json: Json) -> list[Role]:
    pairs = zip(_names(kind, mapping(json, "spec")), kind.templates(json), strict=True)
    return [Role(name.lower(), count, template) for name, (count, template) in pairs]


def role_name(kind: Kind, pod: Pod) -> str:
    keys = KUBEFLOW_LABELS if kind.roles_key else [POD_LABELS.get(kind.word, "")]
    return next(filter(None, (text(labels_of(pod.json), key) for key in keys)), "").lower()


def _names(kind: Kind, spec: Json) -> list[str]:
    if kind.roles_key:
        return list(mapping(spec, kind.roles_key))
    workers = items(spec, "rayClusterSpec", "workerGroupSpecs")
    return {
        "jobset": [text(group, "name") for group in items(spec, "replicatedJobs")],
        "trainjob": ["node"],
        "vcjob": [text(task, "name") for task in items(spec, "tasks")],
        "rayjob": ["headgroup", *(text(group, "groupName") for group in workers)],
    }.get(kind.word, [""])

"""Rolls Customizer's Deployment, which is the only way to repeat a failed model download."""

from __future__ import annotations

from datetime import UTC, datetime

from bot.errors import Refusal
from bot.model import Job, Plan, Progress, Target, spec_hash
from bot.model.wording import count
from bot.platforms.changes import changed_since_preview
from bot.platforms.kubernetes.labels import REQUEST
from bot.platforms.kubernetes.objects import (
    Json,
    condition,
    dig,
    mapping,
    number,
    text,
    uid_of,
    version_of,
)
from bot.platforms.kubernetes.platform import Kubernetes
from knowledge.model import State

RESTARTED_AT = "kubectl.kubernetes.io/restartedAt"


class Rollout:
    def __init__(self, platform: str, host: Kubernetes, deployment: str) -> None:
        self._platform = platform
        self._host = host
        namespace, _, name = deployment.partition("/")
        self._path = ("apps/v1", "deployments", namespace, name)
        self._title = f"Deployment {deployment}"

    def plan(self) -> Target:
        found = self._rollable()
        namespace, name = self._path[2:]
        id = f"deployment/{name}"
        job = Job(self._platform, id, uid_of(found), name, State.RUNNING, namespace=namespace)
        notes = [
            f"It rolls {self._title} on {self._host.name} "
            f"({count(_wanted(found), 'pod')}), as `kubectl rollout restart` does.",
            "Customizer then tries failed model downloads again. Fix their cause first.",
            "Training jobs have pods of their own, which I leave alone.",
        ]
        if text(found, "spec", "strategy", "type") == "Recreate":
            notes.append("Customizer does not answer until the new pods are ready.")
        return Target(job, Plan(_hash(found), notes=tuple(notes)))

    def restart(self, job: Job, plan: Plan, key: str) -> None:
        found = self._rollable()
        if _hash(found) != plan.spec_hash:
            raise changed_since_preview(self._title)
        marks = {RESTARTED_AT: f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", REQUEST: key}
        changes = {"spec": {"template": {"metadata": {"annotations": marks}}}}
        self._host.api.patch(*self._path, changes, uid=job.uid, resource_version=version_of(found))

    def progress(self, job: Job, key: str) -> Progress | None:
        found = self._host.api.get(*self._path) or {}
        if uid_of(found) != job.uid:
            return Progress(False, f"{self._title} has been deleted or replaced.")
        if text(found, "spec", "template", "metadata", "annotations", REQUEST) != key:
            return None
        generation, wanted = number(found, "metadata", "generation"), _wanted(found)
        if number(found, "status", "observedGeneration") < generation:
            return Progress(False, "Kubernetes has not begun to replace the pods.")
        pods, new, ready = (
            number(found, "status", field)
            for field in ("replicas", "updatedReplicas", "availableReplicas")
        )
        if wanted and pods == new and min(new, ready) >= wanted:
            words = f"{self._title} is ready, with {count(new, 'new pod')}"
            return Progress(True, f"{words} (generation {generation}).")
        old = pods - new
        words = f"{max(ready - old, 0)} of {count(wanted, 'new pod')} ready, {old} old still there."
        if condition(found, "Progressing", status="False"):
            words += " Kubernetes says that the rollout has stalled."
        return Progress(False, words)

    def _rollable(self) -> Json:
        found = self._host.api.get(*self._path)
        if found is None:
            raise Refusal(
                f"{self._host.name} has no {self._title}. "
                f"Check `platforms.{self._platform}.deployment`."
            )
        if dig(found, "spec", "paused"):
            raise Refusal(f"{self._title} is paused. Run `kubectl rollout resume` on it first.")
        if not _wanted(found):
            raise Refusal(f"{self._title} is scaled to zero, so it has no pod to restart.")
        return found


def _wanted(deployment: Json) -> int:
    return number(deployment, "spec", "replicas", default=1)


def _hash(deployment: Json) -> str:
    """Another person's restart changes the template too. An autoscaler does not."""
    return spec_hash([uid_of(deployment), mapping(deployment, "spec", "template")])

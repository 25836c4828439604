"""The RBAC rights that the bot uses. `doctor` asks for these, and the Helm chart grants them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from bot.config import Config, PlatformSettings
from bot.platforms.kubernetes.kinds import KINDS


@dataclass(frozen=True, order=True)
class Right:
    group: str
    resource: str
    verb: str
    namespace: str = ""
    """An empty namespace means the whole cluster."""
    name: str = ""
    """An empty name means every object of the kind."""


def _each(group: str, resources: str, verbs: str) -> set[Right]:
    return {Right(group, each, verb) for each in resources.split() for verb in verbs.split()}


def _on_workloads(verbs: str) -> set[Right]:
    kinds = ((kind.version.rpartition("/")[0], kind.plural) for kind in KINDS)
    return {right for group, plural in kinds for right in _each(group, plural, verbs)}


READ = "read"
LIST_NODES = Right("", "nodes", "list")
LIST_NODE_EVENTS = Right("", "events", "list", "default")
BY_KIND = {
    "kubernetes": {
        READ: _on_workloads("get list")
        | _each("", "pods/log", "get")
        | _each("", "persistentvolumeclaims", "get list")
        | _each("", "events resourcequotas", "list")
        | _each("ray.io", "rayclusters", "get list")
        | _each("scheduling.volcano.sh", "podgroups", "list")
        | _each("kueue.x-k8s.io", "workloads", "list"),
        "retry": _on_workloads("create"),
        "cancel": (
            _on_workloads("patch delete") - _each("batch.volcano.sh", "jobs", "patch delete")
        )
        | _each("kueue.x-k8s.io", "workloads", "patch")
        | _each("bus.volcano.sh", "commands", "create"),
        "cleanup": _on_workloads("delete"),
    },
    # These use the rights of the cluster that their `runs_on` names.
    "ray": {"restart": _each("", "pods", "delete")},
    "pharia": {"restart": _each("", "pods", "delete")},
    "nemo": {
        READ: _each("nvidia.com", "nemotrainingjobs", "list"),
        "cleanup": _each("nvidia.com", "nemotrainingjobs", "get delete"),
    },
}


def needed(config: Config, cluster: str, namespaces: Iterable[str]) -> dict[str, set[Right]]:
    """Returns the rights for READ and for each action that the config allows."""
    rights: dict[str, set[Right]] = {}
    for name, settings in config.platforms.items():
        if cluster in (name, settings.runs_on):
            for purpose, some in _of_platform(settings, list(namespaces)):
                if purpose == READ or config.allows(purpose, name):
                    rights.setdefault(purpose, set()).update(some)
    return rights


def _of_platform(
    settings: PlatformSettings, namespaces: list[str]
) -> Iterator[tuple[str, set[Right]]]:
    for purpose, rights in BY_KIND.get(settings.kind, {}).items():
        yield purpose, {replace(right, namespace=each) for right in rights for each in namespaces}
    if deployment := getattr(settings, "deployment", None):
        place = deployment.split("/")
        yield "restart", {Right("apps", "deployments", verb, *place) for verb in ("get", "patch")}

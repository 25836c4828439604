"""Finds the RayCluster behind a dashboard, and its pods."""

from __future__ import annotations

from bot.errors import NotFound
from bot.platforms.kubernetes.objects import Json, name_of, namespace_of
from bot.platforms.kubernetes.platform import Kubernetes
from bot.platforms.kubernetes.pods import Pod
from bot.platforms.ray.head import Head
from bot.platforms.ray.settings import RaySettings


class KubeRay:
    def __init__(self, host: Kubernetes, platform: str, settings: RaySettings) -> None:
        self.host = host
        self.platform = platform
        self.named = settings.ray_cluster
        self.word = settings.cluster_word or ""

    def cluster(self) -> Json:
        found = [each for each in self._clusters() if self._is_meant(each)]
        if len(found) == 1:
            return found[0]
        wanted = f"named {self.named}" if self.named else f'with "{self.word}" in its name'
        raise NotFound(
            f"{self.host.name} has {'more than one' if found else 'no'} RayCluster {wanted} in "
            f"{', '.join(self.host.namespaces)}. Set `platforms.{self.platform}.ray_cluster` to "
            "its namespace/name."
        )

    def head(self) -> Head | None:
        cluster = self.cluster()
        heads = self.pods(namespace_of(cluster), name_of(cluster), "head")
        return Head(max(heads, key=lambda pod: pod.created_at), cluster) if heads else None

    def starting_workers(self, cluster: Json) -> list[Json]:
        workers = self.pods(namespace_of(cluster), name_of(cluster), "worker")
        return [pod.json for pod in workers if not pod.has_started]

    def pods(self, namespace: str, cluster: str, type: str) -> list[Pod]:
        selector = f"ray.io/cluster={cluster},ray.io/node-type={type}"
        return [Pod(each) for each in self.host.api.list("v1", "pods", namespace, selector)]

    def _clusters(self) -> list[Json]:
        found = []
        for namespace in self.host.namespaces:
            if not self.named or self.named.rpartition("/")[0] in ("", namespace):
                found += self.host.api.list("ray.io/v1", "rayclusters", namespace)
        return found

    def _is_meant(self, cluster: Json) -> bool:
        name = name_of(cluster)
        return name == self.named.rpartition("/")[2] if self.named else self.word in name

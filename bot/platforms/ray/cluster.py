"""Reads the cluster's current nodes, and what is free on them."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from bot.errors import PlatformError
from bot.model import Node
from bot.platforms.kubernetes.objects import mapping
from bot.platforms.ray.dashboard import Dashboard, Machine, Resources
from bot.platforms.ray.requests import (
    GROUP,
    Pool,
    Request,
    fits,
    in_words,
    largest,
    oversized_bundle,
    total_of,
)
from knowledge.model import Fact

SOURCE = "ray status"
NEARLY_FULL = 0.9
STANDARD_RESOURCES = ("CPU", "GPU", "memory")
"""The cluster's status spells the names of all other resources differently."""


@dataclass(frozen=True)
class Cluster:
    machines: list[Machine]
    free: dict[str, Resources]
    """These are the free CPUs, GPUs and memory by node id, if this version of Ray reports them."""
    queued: list[Resources]
    """These are the requests of all jobs' queued tasks and actors."""
    is_fixed: bool
    """It is true only if the cluster is known to have no autoscaler."""

    @classmethod
    def read(cls, dashboard: Dashboard) -> Cluster:
        machines, status = dashboard.machines(), {}
        with suppress(PlatformError):
            status = mapping(dashboard.get("/api/cluster_status"), "data", "clusterStatus")
        usage = mapping(status, "loadMetricsReport", "usageByNode")
        # With nothing to launch nodes from, Ray makes up a type for each one.
        types = mapping(status, "autoscalerReport", "nodeTypeMapping")
        is_fixed = bool(types) and all(type == f"node_{id}" for id, type in types.items())
        free = {id.lower(): _free(mapping(usage, id)) for id in usage}
        demand = mapping(status, "loadMetricsReport").get("resourceDemand")
        return cls(machines, free, _shapes(demand), is_fixed)

    @property
    def pools(self) -> list[Pool]:
        return [Pool(machine.resources_total) for machine in self.machines if machine.is_alive]

    def is_head(self, node_id: str) -> bool:
        return any(each.is_head_node and each.node_id == node_id for each in self.machines)

    def shortage(self, request: Request) -> list[Fact]:
        """Explains why the current nodes cannot hold the request, even when they are idle."""
        with_the_dead = [Pool(machine.resources_total) for machine in self._distinct_machines()]
        if not self.is_fixed or fits(request, with_the_dead):
            return request.facts("no_node_yet", SOURCE)
        if shape := oversized_bundle(request, self.pools):
            size = largest(shape, self.pools)
            return request.facts("node_size", SOURCE, fits_a_node="no", largest_node=size)
        offered = in_words(total_of(self.pools), request.total)
        return request.facts("node_count", SOURCE, cluster_size=offered)

    def contention(self, request: Request) -> list[Fact]:
        """Returns no facts if there is room now, as while a worker or its environment starts."""
        alive = [machine.node_id for machine in self.machines if machine.is_alive]
        if not all(id in self.free for id in alive):
            return []
        free, plain = [Pool(self.free[id]) for id in alive], request.only(STANDARD_RESOURCES)
        if fits(plain, free):
            return []
        # While its runtime environment is being built, it holds those resources itself.
        if request.asker != GROUP and plain.total not in self.queued:
            return []
        left = in_words(total_of(free), plain.total)
        return request.facts("busy", SOURCE, fits_a_node="yes", free_resources=left)

    def nodes(self) -> list[Node]:
        return [self._node(machine) for machine in self._distinct_machines()]

    def _node(self, machine: Machine) -> Node:
        name = machine.node_name or machine.node_id
        gpus = int(machine.resources_total.get("GPU", 0))
        if not machine.is_alive:
            return Node(name, gpus, problem=f"dead: {machine.state_message or 'no reason given'}")
        free = self.free.get(machine.node_id)
        return Node(name, gpus, None if free is None else int(free.get("GPU", 0)))

    def _distinct_machines(self) -> list[Machine]:
        """Leaves out dead nodes that have rejoined, or that were removed on purpose."""
        alive = [machine for machine in self.machines if machine.is_alive]
        names = {machine.node_name for machine in alive}
        lost = {
            machine.node_name: machine
            for machine in self.machines
            if not machine.is_alive and machine.node_name not in names
            if not machine.state_message.startswith(("Expected termination", "Terminated due to"))
        }
        return [*alive, *lost.values()]


def head_memory(dashboard: Dashboard) -> list[Fact]:
    """Returns a fact only when the head node's memory is nearly full."""
    nodes = mapping(dashboard.get("/nodes", {"view": "summary"}), "data").get("summary")
    for node in nodes if isinstance(nodes, list) else ():
        match mapping(node, "raylet"), mapping(node).get("mem"):
            case {"isHeadNode": True, "state": "ALIVE"}, [int(total), int(available), *_]:
                if total - available >= NEARLY_FULL * total > 0:
                    words = f"{(total - available) / 2**30:.1f} of {total / 2**30:.1f} GiB"
                    line = f"The head node uses {words} of memory"
                    return [Fact("head_memory_used", words, "Ray dashboard", line)]
    return []


def _shapes(demand: object) -> list[Resources]:
    shapes = []
    for entry in demand if isinstance(demand, list) else ():
        match entry:
            case [dict(shape), _]:
                shapes.append({name: shape[name] for name in STANDARD_RESOURCES if shape.get(name)})
    return shapes


def _free(usage: dict[str, object]) -> Resources:
    free = {}
    for name, pair in usage.items():
        match pair:
            case [int() | float() as used, int() | float() as total]:
                free[name] = max(total - used, 0)
    return free

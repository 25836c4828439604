"""Compares a request with the nodes that a RayCluster may grow to."""

from __future__ import annotations

import math
from dataclasses import dataclass

from bot.platforms.kubernetes.objects import Json, dig, items, mapping, name_of, number, text
from bot.platforms.kubernetes.resources import amounts, gpus
from bot.platforms.ray.requests import Pool, Request, fits, largest, oversized_bundle, room_for
from knowledge.model import Fact

UNLIMITED = 2**31 - 1
DECLARED = ("CPU", "GPU")
"""Other resources can be detected when a node starts, so the manifest does not rule them out."""


@dataclass(frozen=True)
class Group:
    name: str
    pool: Pool
    cap: str
    """This is the setting that limits the group, such as "maxReplicas: 2"."""


def shortage(request: Request, cluster: Json) -> list[Fact]:
    """Returns no facts if the cluster is allowed to grow until the request fits."""
    workers = _workers(cluster)
    head = Pool(_size(mapping(cluster, "spec", "headGroupSpec")))
    pools = [head, *(group.pool for group in workers)]
    sizes = [Pool(pool.size) for pool in pools]
    plain, source = request.only(DECLARED), f"RayCluster {name_of(cluster)}"
    if fits(plain, pools):
        return []
    if "GPU" in plain.total and not room_for({"GPU": 1}, sizes):
        names = ", ".join(group.name for group in workers)
        return request.facts("no_gpu_group", source, worker_groups=names)
    if shape := oversized_bundle(plain, sizes):
        size = largest(shape, sizes)
        return request.facts("node_size", source, fits_a_node="no", largest_node=size)
    shape = next((s for s, n in plain.shapes if room_for(s, pools) < n), plain.shapes[0][0])
    suited = [group for group in workers if room_for(shape, [Pool(group.pool.size)])]
    caps = "; ".join(f"{group.name} has {group.cap}" for group in suited)
    room = str(room_for(shape, pools))
    return request.facts("max_replicas", source, replica_limits=caps, room_for=room)


def suited_to(request: Request, cluster: Json) -> list[str]:
    """Returns the worker groups on which some part of the request could run."""
    shapes = [shape for shape, _ in request.only(DECLARED).shapes]
    needed = [shape for shape in shapes if "GPU" in shape] or shapes
    return [
        group.name
        for group in _workers(cluster)
        if any(room_for(shape, [group.pool]) for shape in needed)
    ]


def _workers(cluster: Json) -> list[Group]:
    return [_group(spec, cluster) for spec in items(cluster, "spec", "workerGroupSpecs")]


def _group(spec: Json, cluster: Json) -> Group:
    replicas, key = number(spec, "maxReplicas", default=UNLIMITED), "maxReplicas"
    fixed = max(number(spec, "replicas"), number(spec, "minReplicas"))
    if not dig(cluster, "spec", "enableInTreeAutoscaling") and fixed < replicas:
        replicas, key = fixed, "no autoscaler and replicas"
    if spec.get("suspend"):
        return Group(text(spec, "groupName"), Pool(_size(spec), 0), "suspend: true")
    pool = Pool(_size(spec), replicas * number(spec, "numOfHosts", default=1))
    return Group(text(spec, "groupName"), pool, f"{key}: {replicas}")


def _size(spec: Json) -> dict[str, float]:
    """Ray runs in the first container. What the group tells Ray overrides that one's limits."""
    container = next(iter(items(spec, "template", "spec", "containers")), {})
    resources = mapping(container, "resources")
    given = amounts(mapping(resources, "requests") | mapping(resources, "limits"))
    # With no CPU setting, Ray counts all of the machine's.
    size = {"CPU": float(math.ceil(given.get("cpu", UNLIMITED))), "GPU": float(gpus(given))}
    params = {name: dig(spec, "rayStartParams", f"num-{name.lower()}s") for name in DECLARED}
    stated = {name.upper(): amount for name, amount in mapping(spec, "resources").items()}
    for override in (params, stated):
        size |= {name: float(n) for name, n in amounts(override).items() if name in DECLARED}
    return size

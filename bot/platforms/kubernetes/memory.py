"""Gives more memory, or a bigger /dev/shm, to the containers that ran short."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import dataclass

from bot.errors import Refusal
from bot.model import Change
from bot.platforms import fixes
from bot.platforms.kubernetes.kinds import TRAIN_JOB, Role
from bot.platforms.kubernetes.objects import Json, items, mapping, text
from bot.platforms.kubernetes.resources import amounts
from bot.platforms.kubernetes.workloads import Workload
from bot.platforms.protocol import Platform

MI, GI = 2**20, 2**30
SHM = "/dev/shm"
DEFAULT_SHM = 64 * MI


@dataclass(frozen=True)
class _Short:
    role: Role
    container: Json
    """This is the container in the copy's template."""
    had: Json
    """These are the resources that it ran with, which a LimitRange may have filled in."""

    @property
    def title(self) -> str:
        return " in ".join(filter(None, [text(self.container, "name"), self.role.name]))


def more(platform: Platform, old: Workload, roles: list[Role]) -> Iterator[Change]:
    if old.kind is TRAIN_JOB and not mapping(old.spec, "trainer", "resourcesPerNode"):
        raise Refusal(
            f"{old.name} takes its memory from its training runtime. "
            "Set `trainer.resourcesPerNode` in its manifest."
        )
    for short in _short_of_memory(old, roles):
        whole = mapping(short.role.spec, "resources")
        if size := _size(short.had):
            yield from _grow(platform, short, size, fixes.more_memory(platform, size))
        elif size := _size(whole):
            bigger = fixes.more_memory(platform, size)
            yield from _resize(whole, whole, size, bigger, _pod_title(short.role))
        else:
            raise Refusal(
                f"The container {short.title} has no memory limit or request for me to raise. "
                "Request what it needs in its manifest, so that it gets a node with enough."
            )


def more_shm(platform: Platform, old: Workload, roles: list[Role]) -> Iterator[Change]:
    growth: dict[int, int] = {}
    for short in _short_of_memory(old, roles):
        volume = _shm_volume(short)
        if id(volume) not in growth:  # Two containers can share one.
            own = _bytes(volume, "sizeLimit")
            size = own or DEFAULT_SHM
            wanted = max(GI, 2 * own or _size(short.had) // 4 // GI * GI)
            bigger = fixes.more_memory(platform, size, wanted)
            volume["sizeLimit"] = _quantity(bigger)
            growth[id(volume)] = bigger - own if volume.get("medium") == "Memory" else 0
            yield Change(f"{SHM} of {short.title}", _quantity(size), _quantity(bigger))
        whole = mapping(short.role.spec, "resources")
        if (size := _size(short.had) or _size(whole)) and (extra := growth[id(volume)]):
            if size >= platform.settings.max_memory_gb * GI:
                continue
            bigger = fixes.more_memory(platform, size, size + extra)
            if _size(short.had):
                yield from _grow(platform, short, size, bigger)
            else:
                yield from _resize(whole, whole, size, bigger, _pod_title(short.role))


def _short_of_memory(old: Workload, roles: list[Role]) -> list[_Short]:
    failed = [(pod, each) for pod in old.pods for each in pod.containers if each.failures]
    killed = [(pod, each) for pod, each in failed if each.ran_out_of_memory]
    # Without a kill, those that failed later may only have lost their peer.
    first = sorted(failed, key=lambda pair: pair[0].failed_at or pair[0].created_at)[:1]
    found = {
        id(container): _Short(role, container, mapping(ran.spec, "resources"))
        for pod, ran in killed or first
        for role in roles
        if role.name == old.kind.role_of(pod.labels)
        for container in _containers(role)
        if text(container, "name") == ran.name
    }
    if not failed and all(len(items(role.spec, "containers")) == 1 for role in roles):
        mains = [(role, items(role.spec, "containers")[0]) for role in roles]
        if all(_are_identical(main, mains[0][1]) for _, main in mains):
            found = {id(c): _Short(role, c, mapping(c, "resources")) for role, c in mains}
    if not found:
        raise Refusal(
            f"I cannot tell which container in the manifest of {old.name} ran short. "
            "Change it there."
        )
    # A master and its workers do the same work, so identical containers would be killed next.
    identical = {
        id(container): _Short(role, container, short.had)
        for short in found.values()
        for role in roles
        for container in _containers(role)
        if _are_identical(container, short.container)
    }
    shorts = (identical | found).values()
    return [_Short(each.role, each.container, _as_it_ran(each)) for each in shorts]


def _as_it_ran(short: _Short) -> Json:
    written = mapping(short.container, "resources")
    return copy.deepcopy(
        {key: mapping(written, key) | mapping(short.had, key) for key in ("limits", "requests")}
    )


def _containers(role: Role) -> list[Json]:
    return items(role.spec, "initContainers") + items(role.spec, "containers")


def _are_identical(one: Json, other: Json) -> bool:
    return all(one.get(key) == other.get(key) for key in ("name", "image", "command", "resources"))


def _grow(platform: Platform, short: _Short, size: int, bigger: int) -> Iterator[Change]:
    short.container["resources"] = own = mapping(short.container, "resources")
    yield from _resize(own, short.had, size, bigger, short.title)
    # A container may not have more than its pod.
    whole = mapping(short.role.spec, "resources")
    if total := _size(whole):
        grown = fixes.more_memory(platform, total, total + bigger - size)
        yield from _resize(whole, whole, total, grown, _pod_title(short.role), in_step=False)


def _resize(
    resources: Json, had: Json, size: int, bigger: int, title: str, *, in_step: bool = True
) -> Iterator[Change]:
    """The request keeps its share of the limit, so the pod keeps its quality of service."""
    limit = _bytes(had, "limits", "memory")
    for group in ("limits", "requests"):
        before = _bytes(had, group, "memory")
        is_implied = group == "requests" and before == limit
        if before and not (is_implied and not _bytes(resources, group, "memory")):
            after = before * bigger // size if in_step else before + bigger - size
            after = bigger if before == size else min(bigger, -(-after // MI) * MI)
            what, was = f"memory {group[:-1]} of {title}", text(had, group, "memory")
            resources[group] = mapping(resources, group) | {"memory": _quantity(after)}
            yield Change(what, was, _quantity(after))


def _shm_volume(short: _Short) -> Json:
    """Returns the emptyDir behind /dev/shm, and adds one if the container uses the default."""
    spec, mounts = short.role.spec, items(short.container, "volumeMounts")
    volumes = {text(volume, "name"): volume for volume in items(spec, "volumes")}
    mount = next((each for each in mounts if text(each, "mountPath").rstrip("/") == SHM), None)
    if mount is None and not spec.get("hostIPC"):
        name = next(name for n in range(len(volumes) + 1) if (name := f"shm-{n}") not in volumes)
        added: Json = {"medium": "Memory"}
        spec["volumes"] = [*volumes.values(), {"name": name, "emptyDir": added}]
        short.container["volumeMounts"] = [*mounts, {"name": name, "mountPath": SHM}]
        return added
    volume = mapping(volumes, text(mount, "name"), "emptyDir")
    if not _bytes(volume, "sizeLimit"):
        raise Refusal(
            f"The {SHM} of {short.title} has no size of its own for me to raise: it is the node's, "
            "or is bounded only by the pod's memory. Raise the memory limit, or use less."
        )
    return volume


def _pod_title(role: Role) -> str:
    return f"each {role.name} pod" if role.name else "the pod"


def _size(resources: Json) -> int:
    return _bytes(resources, "limits", "memory") or _bytes(resources, "requests", "memory")


def _bytes(holder: Json, *keys: str) -> int:
    return int(amounts({"size": text(holder, *keys)}).get("size", 0))


def _quantity(size: int) -> str:
    units = {"Gi": GI, "Mi": MI, "G": 10**9, "M": 10**6, "Ki": 2**10, "": 1}
    return next(f"{size // unit}{name}" for name, unit in units.items() if size % unit == 0)

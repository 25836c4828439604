"""Checks that Slurm or PBS can spread a Determined trial's slots evenly over nodes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from knowledge.checks.model import Note, Problem, Site, Unavailable
from knowledge.checks.settings import Setting
from knowledge.model import Cause

USUAL_NODE = 4
"""Most nodes have 4 or 8 GPUs, so without real sizes only a count that fits neither is flagged."""
_BEARS_ON = (Cause.CAPACITY, Cause.QUEUED, Cause.COLLECTIVE, Cause.CONFIG, Cause.UNKNOWN)


def check(config: Setting, site: Site, scheduler: str | None, on_hpc: str | None) -> Iterator[Note]:
    """`on_hpc` is the condition to state where the launcher is not known to be in use."""
    total = config.at("resources.slots_per_trial")
    per_node = config.at(f"{scheduler or 'slurm'}.slots_per_node")
    yield from per_node.unless_count()
    for note in _notes(config, total, per_node, site):
        if isinstance(note, Problem):
            condition = " and ".join(filter(None, [on_hpc, note.condition])) or None
            note = replace(note, condition=condition, bears_on=_BEARS_ON)
        yield note


def _notes(config: Setting, total: Setting, per_node: Setting, site: Site) -> Iterator[Note]:
    slots, share = total.count or 0, per_node.count
    if slots < 2:
        return
    try:
        nodes, unknown = site.node_gpus("determined"), ""
    except Unavailable as reason:
        nodes, unknown = [], str(reason)
    sizes = sorted(set(nodes) - {0})
    sign = "the cluster has no GPUs" if nodes and not sizes else _sign_of_cpus(config)
    if share and slots > share and slots % share:
        yield _uneven(total, slots, share, f"`{per_node.key}` is {share}")
    if sign:
        if not per_node.is_set:
            yield _cpus(per_node, total, sign, is_certain=bool(nodes) and not sizes)
        yield "I did not check that a node has as many CPUs as the job asks of it."
    elif not sizes:
        if not share and slots > USUAL_NODE and slots % USUAL_NODE:
            problem = _uneven(total, slots, USUAL_NODE, f"nodes often have {USUAL_NODE} GPUs")
            yield replace(
                problem, condition=f"{slots} is more than a node's GPUs and no multiple of them"
            )
        yield f"I did not check `slots_per_trial: {slots}` against a node's GPUs. {unknown}"
    elif slots > sum(nodes):
        yield _too_many(total, sum(nodes), "the whole cluster")
    elif share and min(share, slots) > sizes[-1]:
        yield _too_many(per_node, sizes[-1], "the largest node")
    elif not share and slots > sizes[-1] and all(slots % size for size in sizes):
        yield _uneven(total, slots, sizes[-1], f"nodes have {' or '.join(map(str, sizes))} GPUs")


def _sign_of_cpus(config: Setting) -> str:
    image = config.at("environment.image")
    if [entry.key for entry in image.children() if entry.is_set] == [f"{image.key}.cpu"]:
        return "the only image is for CPUs"
    for setting in (config.at("resources.slot_type"), config.at("resources.resource_pool"), image):
        words = set(re.findall("[a-z]+", setting.text.lower()))
        if words & {"gpu", "gpus", "cuda", "rocm"}:
            break
        if words & {"cpu", "cpus"}:
            return f"`{setting.key}` is `{setting.text}`"
    return ""


def _uneven(total: Setting, slots: int, size: int, because: str) -> Problem:
    fewer = slots - slots % size
    return total.problem(
        "determined-uneven-slots",
        f"{slots} slots do not spread evenly over nodes",
        f"`slots_per_trial` is {slots} and {because}. That leaves {slots % size} on the last node, "
        "and distributed training needs the same number on each.",
        f"Set `slots_per_trial` to a multiple of {size}, such as {fewer} or {fewer + size}.",
    )


def _cpus(per_node: Setting, total: Setting, sign: str, is_certain: bool) -> Problem:
    return Problem(
        "determined-cpu-slots",
        Cause.CONFIG,
        f"A CPU job has no `{per_node.key}`",
        f"`slots_per_trial` is {total.count}, and {sign}. Depending on the launcher, the job then "
        f"asks for {total.count} nodes and may wait for ever, or for one node with {total.count} "
        "CPUs and is refused if there is none.",
        (f"Set `{per_node.key}` to the CPUs to use on each node, a divisor of {total.count}.",),
        per_node.key,
        total.line,
        None if is_certain else "the job's slots are CPUs",
    )


def _too_many(setting: Setting, most: int, where: str) -> Problem:
    return setting.problem(
        "determined-too-many-slots",
        f"The job asks for more GPUs than {where} has",
        f"`{setting.key}` is {setting.count}, and {where} has {most}, so the job cannot start.",
        f"Set `{setting.key}` to {most} or less.",
        cause=Cause.CAPACITY,
        condition="the job's slots are GPUs",
    )

"""Edits the copy of a workload to apply a fix."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta

from bot.errors import Refusal
from bot.model import Change, Fix, Remedy
from bot.platforms import fixes
from bot.platforms.kubernetes import memory, resources
from bot.platforms.kubernetes.kinds import JOBSET, TRAIN_JOB, Kind, Role
from bot.platforms.kubernetes.objects import Json, items, mapping, name_of, number, text
from bot.platforms.kubernetes.workloads import Workload
from bot.platforms.protocol import Platform

DEADLINE = "activeDeadlineSeconds"


@dataclass(frozen=True)
class Edits:
    changes: list[Change] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def remedies(kind: Kind | None) -> set[Remedy]:
    # A TrainJob's pod template is in its runtime, which other jobs share.
    of_the_pod = set() if kind is TRAIN_JOB else {Remedy.MORE_SHM, Remedy.AVOID_NODE}
    return {Remedy.MORE_MEMORY, Remedy.MORE_TIME} | of_the_pod


def apply(platform: Platform, old: Workload, new: Json, fix: Fix, nodes: list[Json]) -> Edits:
    """Changes `new` in place. `nodes` is empty where the bot may not list them."""
    roles = [role for role in old.kind.roles(new) if role.spec]
    if fix.remedy not in remedies(old.kind) or not (roles or fix.remedy is Remedy.MORE_TIME):
        raise Refusal(f"I cannot make that change to this {old.kind.name}. Edit its manifest.")
    if fix.remedy is Remedy.MORE_TIME:
        return Edits(list(_more_time(platform, old, new, roles, fix)))
    if fix.remedy is Remedy.AVOID_NODE:
        return _avoid(roles, str(fix.node), nodes)
    is_shm = fix.remedy is Remedy.MORE_SHM
    edits = Edits(list((memory.more_shm if is_shm else memory.more)(platform, old, roles)))
    if is_shm:
        edits.notes.append("What is kept in /dev/shm counts towards the container's memory.")
    verdict = resources.fit([role.spec for role in roles], nodes, together=False)
    if any((fact.name, fact.value) == ("fits_a_node", "no") for fact in verdict):
        edits.notes.append("No node is big enough for that today, so the copy may never start.")
    return edits


def _more_time(
    platform: Platform, old: Workload, new: Json, roles: list[Role], fix: Fix
) -> Iterator[Change]:
    """Raises every deadline, since the next one would otherwise end the copy."""
    policy = old.kind.policy(new)
    holders = {"time limit": policy}
    for group in items(new, "spec", "replicatedJobs") if old.kind is JOBSET else []:
        holders[f"time limit of {text(group, 'name')}"] = mapping(group, "template", "spec")
    for role in roles:
        if role.spec is not policy:
            holders[" ".join(f"time limit of each {role.name} pod".split())] = role.spec
    limits = {what: holder for what, holder in holders.items() if number(holder, DEADLINE) > 0}
    if not limits:
        raise Refusal(f"{old.name} sets no `{DEADLINE}`, so I have no limit to raise.")
    ran_out = policy if old.status.report.get("reason") == "DeadlineExceeded" else {}
    binding = number(ran_out, DEADLINE) or min(holder[DEADLINE] for holder in limits.values())
    for what, holder in limits.items():
        before = holder[DEADLINE]
        if before == binding or before < platform.settings.max_time_hours * 3600:
            # Bounded first, since a deadline can be longer than a timedelta.
            longer = fixes.more_time(platform, timedelta(seconds=min(before, 2**40)), fix)
            holder[DEADLINE] = int(longer.total_seconds())
            yield Change(what, _exactly(before), _exactly(holder[DEADLINE]))


def _exactly(seconds: int) -> str:
    parts = {"h": seconds // 3600, "min": seconds // 60 % 60, "s": seconds % 60}
    return " ".join(f"{amount} {unit}" for unit, amount in parts.items() if amount)


def _avoid(roles: list[Role], node: str, nodes: list[Json]) -> Edits:
    for spec in (role.spec for role in roles):
        if _is_pinned(spec, node, nodes):
            raise Refusal(f"The job's own placement rules allow no node but {node}. Edit them.")
        required = spec
        for key in resources.REQUIRED_AFFINITY:
            required[key] = mapping(required, key)
            required = required[key]
        # Terms are alternatives, so each needs the rule. An empty one matches no node.
        terms = [term for term in items(required, "nodeSelectorTerms") if any(term.values())]
        required["nodeSelectorTerms"] = terms = terms or [{}]
        rule = {"key": "metadata.name", "operator": "NotIn", "values": [node]}
        for term in terms:
            others = [each for each in items(term, "matchFields") if each != rule]
            term["matchFields"] = [*others, dict(rule)]
    return Edits([Change(f"node {node}", "allowed", "avoided")])


def _is_pinned(spec: Json, node: str, nodes: list[Json]) -> bool:
    if node in (spec.get("nodeName"), text(spec, "nodeSelector", "kubernetes.io/hostname")):
        return True
    terms = items(spec, *resources.REQUIRED_AFFINITY, "nodeSelectorTerms")
    if terms and all(_names_only(term, node) for term in terms):
        return True
    return [name_of(each) for each in nodes if resources.may_use(spec, each)] == [node]


def _names_only(term: Json, node: str) -> bool:
    return any(
        rule.get("key") in ("metadata.name", "kubernetes.io/hostname")
        and (rule.get("operator"), rule.get("values")) == ("In", [node])
        for rule in items(term, "matchExpressions") + items(term, "matchFields")
    )

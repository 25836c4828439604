"""Asks the Kubernetes API server whether the bot has each permission that it needs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from bot.config import Config
from bot.platforms.kubernetes.api import Api
from bot.platforms.kubernetes.platform import Kubernetes
from bot.platforms.kubernetes.rights import LIST_NODE_EVENTS, LIST_NODES, READ, Right, needed
from handlers.doctor.results import Results, failed, ok, warning

REVIEWS_AT_ONCE = 8
BUILT_IN = {"", "batch", "apps"}


def check(config: Config, cluster: Kubernetes) -> Results:
    installed = BUILT_IN | cluster.api.groups()
    wanted = {
        purpose: {right for right in rights if right.group in installed}
        for purpose, rights in needed(config, cluster.name, cluster.namespaces).items()
    }
    denied = _denied(cluster.api, {LIST_NODES, LIST_NODE_EVENTS}.union(*wanted.values()))
    for purpose, rights in wanted.items():
        yield from _results(purpose, rights, rights & denied)
    if LIST_NODES in denied:
        yield warning(
            "The bot may not list nodes, so it cannot tell a busy cluster from a job that fits "
            "no node, or see a node's faults. Allow that in a ClusterRole."
        )
    if LIST_NODE_EVENTS in denied:
        yield warning(
            "The bot may not list the events of nodes, so it misses a fault that has cleared. "
            "Allow it to list events in the namespace default."
        )
    elif LIST_NODES not in denied:
        yield ok("The conditions and events of nodes can be read.")


def _denied(api: Api, rights: Collection[Right]) -> set[Right]:
    def is_allowed(right: Right) -> bool:
        resource, _, subresource = right.resource.partition("/")
        return api.may(vars(right) | {"resource": resource, "subresource": subresource})

    with ThreadPoolExecutor(REVIEWS_AT_ONCE) as pool:
        answers = zip(rights, pool.map(is_allowed, rights), strict=True)
        return {right for right, answer in answers if not answer}


def _results(purpose: str, rights: set[Right], missing: set[Right]) -> Results:
    what = "Reading jobs" if purpose == READ else purpose.capitalize()
    otherwise = "" if purpose == READ else f", or put {purpose} under `disabled_actions`"
    for namespace in sorted({right.namespace for right in missing}):
        here = {right for right in missing if right.namespace == namespace}
        # A Role may leave out bare pods, and the kinds that a team does not run.
        is_vital = any(
            right.group in BUILT_IN and (right.resource != "pods" or purpose in (READ, "restart"))
            for right in here
        )
        yield (failed if is_vital else warning)(
            f"{what} in {namespace} lacks the right to {_listed(here)}. "
            f"Add that to the bot's Role there{otherwise}."
        )
    if fine := sorted({right.namespace for right in rights} - {r.namespace for r in missing}):
        yield ok(f"{what} is allowed in {', '.join(fine)}.")


def _listed(rights: set[Right]) -> str:
    verbs = defaultdict(list)
    for right in sorted(rights):
        verbs[".".join(filter(None, (right.resource, right.group)))].append(right.verb)
    return "; ".join(f"{' and '.join(some)} {resource}" for resource, some in verbs.items())

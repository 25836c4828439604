"""Checks that a platform's Prometheus answers, and has DCGM's metrics for its nodes."""

from __future__ import annotations

import time
from contextlib import suppress

from bot.config import Prometheus
from bot.errors import PlatformError
from bot.jobs.nodes.deadlines import WAIT_SECONDS
from bot.jobs.nodes.gpus import FAULTS, USE, XID
from bot.jobs.nodes.prometheus import Dcgm
from bot.model.wording import count
from bot.platforms.protocol import HasNodes, Platform
from handlers.doctor.results import Results, ok, warning
from knowledge.nodes.model import host_of


def check(platform: Platform, settings: Prometheus) -> Results:
    dcgm = Dcgm(platform.name, settings, WAIT_SECONDS)
    hosts = {metric: dcgm.hosts(metric, time.time()) for metric in (USE, *FAULTS)}
    known = {host_of(host) for some in hosts.values() for host in some if host}
    if not known:
        yield warning(
            "Prometheus answers, but has no DCGM metrics with a `Hostname` or `hostname` label. "
            "Have it scrape dcgm-exporter on each GPU node."
        )
        return
    yield ok(f"Prometheus has GPU metrics for {count(len(known), 'node')}.")
    if missing := [metric for metric in (USE, XID) if not hosts[metric]]:
        yield warning(
            f"Prometheus has no {' and no '.join(missing)} now. "
            "Check that the exporter's list of metrics has it."
        )
    if unseen := [name for name in _gpu_nodes(platform) if host_of(name) not in known]:
        yield warning(
            f"Prometheus has no GPU metrics for {count(len(unseen), 'node')}, such as {unseen[0]}. "
            "Run dcgm-exporter there, with NODE_NAME set to the node's name."
        )


def _gpu_nodes(platform: Platform) -> list[str]:
    with suppress(PlatformError):
        if isinstance(platform, HasNodes):
            return [node.name for node in platform.nodes() if node.gpus]
    return []

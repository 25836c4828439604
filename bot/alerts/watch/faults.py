"""Finds faults that belong to no job, and nodes that stop taking jobs."""

from __future__ import annotations

import hashlib
import logging
import re
from collections.abc import Callable
from datetime import timedelta
from itertools import islice

from bot.alerts.watch.listing import LONGEST_CATCH_UP, OVERLAP
from bot.alerts.watch.round import Round
from bot.errors import JobDoctorError
from bot.jobs.ask_platforms import ask_platform
from bot.model import Fault, Node, wording
from bot.model.events import FaultReport
from bot.platforms.protocol import HasFaults, HasNodes
from knowledge.model import Cause

FAULTS = 10
MEMORY = timedelta(days=30)
# An autoscaler cordons a node just before it removes it.
BAD_CHECKS_TO_ALERT = 2
SCALED_DOWN = re.compile(r"dead: .*(\bidle\b|\bexpected termination)", re.IGNORECASE)
log = logging.getLogger(__name__)


def inspect(round: Round) -> list[FaultReport]:
    """Updates `round.state`, which must be stored in one transaction with the returned alerts."""
    last = round.state.inspected_at
    if last and round.began_at - last < round.settings.grace:
        return []
    round.state.inspected_at = round.began_at
    return [*_if_answered(_new_faults, round), *_if_answered(_newly_drained, round)]


def _if_answered(read: Callable[[Round], list[FaultReport]], round: Round) -> list[FaultReport]:
    try:
        return round.context.jobs.redacted(read(round))
    except JobDoctorError as error:
        reason = round.context.jobs.redact(str(error))
        log.debug("Cannot inspect %s: %s", round.platform.name, reason)
        return []


def _new_faults(round: Round) -> list[FaultReport]:
    platform, state, now = round.platform, round.state, round.began_at
    if not isinstance(platform, HasFaults):
        return []
    since = max(state.faults_read_at or state.began_at, now - LONGEST_CATCH_UP) - OVERLAP

    def read() -> tuple[set[str], list[str], dict[str, FaultReport]]:
        faults = {_digest(fault.key): fault for fault in platform.faults(since)}
        new = [key for key, each in faults.items() if key not in known and not _is_old(round, each)]
        return set(faults), new, {key: _of_fault(round, faults[key]) for key in islice(new, FAULTS)}

    known = {key: at for key, at in state.faults.items() if at > (now - MEMORY).timestamp()}
    present, new, reports = ask_platform(platform, read)
    postponed = set(new) - set(reports)
    state.faults = known | dict.fromkeys(present - postponed, now.timestamp())
    if not postponed:
        state.faults_read_at = now
    return list(reports.values())


def _is_old(round: Round, fault: Fault) -> bool:
    if round.state.faults_read_at is None:
        return fault.at is None or fault.at < round.state.began_at
    return fault.at is not None and fault.at < round.state.began_at - OVERLAP


def _of_fault(round: Round, fault: Fault) -> FaultReport:
    name, found = round.platform.name, round.context.jobs.knowledge.diagnose(fault.evidence)
    quotes = [quote.text for quote in found.evidence]
    title, text, steps = f"{fault.topic} · {found.title}", found.explanation, found.fix
    if found.cause in (Cause.NONE, Cause.UNKNOWN):
        title, text, steps = fault.topic, f"{name} reported this. I do not know its cause.", ()
        quotes = quotes or round.context.jobs.excerpt(fault.evidence).splitlines()[-3:]
    key = f"fault {name} {_digest(fault.key)}"
    return FaultReport(key, name, fault.topic, title, text, tuple(quotes[:3]), steps)


def _newly_drained(round: Round) -> list[FaultReport]:
    platform, before = round.platform, round.state.nodes
    if not isinstance(platform, HasNodes) or isinstance(round.platform.host, HasNodes):
        return []

    def read() -> tuple[dict[str, int], list[FaultReport]]:
        bad_checks, reports = {}, []
        for node in {node.name: node for node in platform.nodes()}.values():
            key = _digest(node.name)
            if not node.problem:
                bad_checks[key] = 0
            elif key in before and not SCALED_DOWN.match(node.problem):
                bad_checks[key] = min(before[key] + 1, BAD_CHECKS_TO_ALERT)
                if before[key] + 1 == BAD_CHECKS_TO_ALERT:
                    reports.append(_of_node(round, node))
        return bad_checks, reports

    bad_checks, reports = ask_platform(round.platform, read)
    round.state.nodes = bad_checks or before
    return reports


def _of_node(round: Round, node: Node) -> FaultReport:
    """A node that keeps coming and going for one reason gets one alert a day."""
    name = round.platform.name
    size = f", and its {wording.count(node.gpus, 'GPU')} cannot be used" if node.gpus else ""
    return FaultReport(
        key=f"node {name} {_digest(f'{node.name} {node.problem}')} {round.began_at:%F}",
        platform=name,
        topic="A node stopped taking jobs",
        title=f"{node.name} stopped taking jobs",
        text=f"No new job will start on {node.name}{size}. {name} gives this reason:",
        quotes=(node.problem or "",),
        node=node.name,
        command=("Show the cluster", f"cluster {name}"),
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]

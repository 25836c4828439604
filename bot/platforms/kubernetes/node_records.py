"""Reads the conditions and events of the cluster's nodes. The rules know which are bad."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from bot.errors import NotAllowed
from bot.platforms.kubernetes import resources
from bot.platforms.kubernetes.api import Api
from bot.platforms.kubernetes.events import Event
from bot.platforms.kubernetes.objects import Json, items, moment, name_of, text
from bot.platforms.protocol import NodeRecords
from knowledge.nodes.model import NodeReport

_SOURCE = "Kubernetes"


def read(api: Api, since: datetime) -> NodeRecords:
    nodes = api.list_if_offered("v1", "nodes", None) or []
    reports = [report for node in nodes for report in _conditions(node)]
    with suppress(NotAllowed):
        reports += map(_report_of, map(Event.of, api.node_events()))
    gpus = {name_of(node): resources.node_of(node).gpus for node in nodes}
    return NodeRecords(tuple(each for each in reports if each.at >= since.timestamp()), gpus)


def _conditions(node: Json) -> Iterator[NodeReport]:
    for each in items(node, "status", "conditions"):
        if changed := moment(each, "lastTransitionTime"):
            state = f"{text(each, 'type')}={text(each, 'status')}"
            words = f"{state} {text(each, 'reason')}: {text(each, 'message')}"
            yield NodeReport(name_of(node), changed.timestamp(), _SOURCE, words)


def _report_of(event: Event) -> NodeReport:
    """An event that repeats dates from its first time, since an old fault is reported again."""
    words = f"event {event.reason}: {event.message}"
    return NodeReport(event.name, event.first.timestamp(), _SOURCE, words)

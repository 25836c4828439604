"""Reads DCGM's series for some nodes from Prometheus."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.config import HttpSettings, Prometheus
from bot.platforms.http import Api, Reply
from knowledge.nodes.model import host_of

HOST_LABELS = ("Hostname", "hostname")
NODES_IN_A_QUERY = 32
"""With more, the address would be too long for some gateways."""
_NODE_NAME = re.compile(r"[\w.-]{1,253}", re.ASCII)


class _Result(Reply):
    metric: dict[str, str]
    values: list[tuple[float, float]]


class _Data(Reply):
    result: list[_Result]


class _Answer(Reply):
    data: _Data


@dataclass(frozen=True)
class Series:
    node: str
    """This is the name that was asked for, and never a label's text."""
    gpu: int
    labels: dict[str, str]
    points: list[tuple[float, float]]

    @property
    def metric(self) -> str:
        return self.labels.get("__name__", "")

    @property
    def place(self) -> tuple[str, int]:
        return self.node, self.gpu


@dataclass(frozen=True)
class Period:
    start: float
    end: float
    points: int
    """A series has at most this many points after its first."""


class Dcgm:
    def __init__(self, platform: str, settings: Prometheus, seconds: float) -> None:
        http = HttpSettings(kind="prometheus", timeout_seconds=seconds, **dict(settings))
        self._api = Api(f"{platform}.prometheus", http)

    def series(
        self, metrics: Sequence[str], nodes: Sequence[str], period: Period, only_set: bool = False
    ) -> list[Series]:
        """With `only_set`, it leaves out every zero, so that well GPUs cost nothing."""
        # No machine has any other name, so text from a job cannot reach a query.
        names = [node for node in nodes if _NODE_NAME.fullmatch(node)]
        found: list[Series] = []
        for first in range(0, len(names), NODES_IN_A_QUERY):
            some = names[first : first + NODES_IN_A_QUERY]
            query = f"({_selector(metrics, some)}){' > 0' * only_set}"
            found += _of_nodes(self._range(query, period), some)
        return found

    def hosts(self, metric: str, at: float) -> set[str]:
        """Returns the names of the hosts that have this metric now."""
        query = f"count by ({', '.join(HOST_LABELS)}) ({metric})"
        return {_host(result) for result in self._range(query, Period(at, at, 1))}

    def _range(self, query: str, period: Period) -> list[_Result]:
        # Steps are cut to milliseconds, so that the last point lies just within the period.
        span = max(period.end - period.start, 0)
        step = math.floor(span / max(min(period.points, int(span)), 1) * 1000 - 1) / 1000
        times = {"start": f"{period.start:.3f}", "end": f"{period.start + span:.3f}"}
        limits = {"step": max(step, 0.5), "timeout": self._api.settings.timeout_seconds}
        params = {"query": query, **times, **limits}
        return self._api.read(_Answer, "/api/v1/query_range", params).data.result


def _selector(metrics: Sequence[str], nodes: Sequence[str]) -> str:
    hosts = "|".join(dict.fromkeys(host_of(node).replace(".", r"\.") for node in nodes))
    pattern, names = json.dumps(rf"({hosts})(\..*)?"), json.dumps("|".join(metrics))
    return " or ".join(f"{{__name__=~{names},{label}=~{pattern}}}" for label in HOST_LABELS)


def _of_nodes(results: Sequence[_Result], nodes: Sequence[str]) -> Iterator[Series]:
    for result in results:
        host, gpu = _host(result), result.metric.get("gpu", "")
        # Two names that both have a domain must agree in it.
        same = (node for node in nodes if host in (node, host_of(node)) or host_of(host) == node)
        points = [(at, value) for at, value in result.values if math.isfinite(value)]
        if (node := next(same, None)) and points and re.fullmatch("[0-9]{1,3}", gpu):
            yield Series(node, int(gpu), result.metric, points)


def _host(result: _Result) -> str:
    return next(filter(None, map(result.metric.get, HOST_LABELS)), "")

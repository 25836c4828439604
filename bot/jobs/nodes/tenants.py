"""Tells a job's own GPUs from its neighbours'."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.jobs.nodes.prometheus import Series

_WORKLOAD_LABELS = {
    "hpc_job": "",
    "exported_pod": "exported_namespace",
    "pod_name": "pod_namespace",
    "pod": "namespace",
}
"""Each has the label that holds its namespace. `pod` may name the exporter itself."""
_NEVER_THE_EXPORTER = _WORKLOAD_LABELS.keys() - {"pod"}


@dataclass(frozen=True)
class Tenant:
    """A job, as an occupant of nodes."""

    nodes: tuple[str, ...]
    gpus: int
    names: Mapping[str, int | None] = field(default_factory=dict)
    """DCGM may label its GPUs with these, each of which has its rank if it is exactly one."""

    def fills(self, gpus_of_a_node: int | None) -> bool:
        if gpus_of_a_node == 0:
            # Either the cluster does not share out GPUs, or a fault has hidden this node's.
            return not self.gpus
        return gpus_of_a_node is not None and self.gpus >= gpus_of_a_node * len(self.nodes)

    def owns(self, gpu: int, of_node: Sequence[Series], at: float) -> bool | None:
        """Returns whether the GPU was this job's at about that time, or None if nothing tells."""
        labelled = {each.gpu for each in of_node if self._name_in(each)}
        of_gpu = [each for each in of_node if each.gpu == gpu]
        present = [each for each in of_gpu if each.points[0][0] <= at <= each.points[-1][0]]
        is_taken = any(label in each.labels for each in present for label in _NEVER_THE_EXPORTER)
        if any(map(self._name_in, present)):
            return True
        if self.names and is_taken:
            return False
        if labelled:
            return gpu in labelled
        return self.fills(len({each.gpu for each in of_node})) or None

    def rank_on(self, of_gpu: Iterable[Series]) -> int | None:
        ranks = {self.names[name] for name in map(self._name_in, of_gpu) if name}
        return ranks.pop() if len(ranks) == 1 else None

    def _name_in(self, series: Series) -> str | None:
        for label, scope in _WORKLOAD_LABELS.items():
            name = series.labels.get(label, "")
            name = f"{series.labels.get(scope, '')}/{name}" if scope else name
            if name in self.names:
                return name
        return None

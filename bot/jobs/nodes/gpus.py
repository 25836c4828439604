"""Turns DCGM's series into plain facts about a job's own GPUs."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from statistics import median
from typing import NamedTuple, TypeVar

from bot.jobs.nodes.prometheus import Dcgm, Period, Series
from bot.jobs.nodes.tenants import Tenant
from knowledge.nodes.model import GpuUse, NodeReport

XID, USE, MEMORY = "DCGM_FI_DEV_XID_ERRORS", "DCGM_FI_DEV_GPU_UTIL", "DCGM_FI_DEV_FB_USED"
FAULTS = (XID, "DCGM_FI_DEV_ROW_REMAP_FAILURE", "DCGM_FI_DEV_UNCORRECTABLE_REMAPPED_ROWS")
FAULT_POINTS, USE_POINTS = 360, 10
MOST_FAULTY_NODES = 8

K = TypeVar("K", bound=Hashable)


class _Onset(NamedTuple):
    at: float
    node: str
    gpu: int
    text: str


def new_faults(dcgm: Dcgm, tenant: Tenant, start: float, end: float) -> list[NodeReport]:
    """Returns what first showed in this period, on GPUs that are or may be the job's."""
    period = Period(start, end, FAULT_POINTS)
    raised = _onsets(dcgm.series(FAULTS, tenant.nodes, period, only_set=True))
    onsets = [onset for onset in raised if onset.at > start + 0.01]
    # What many GPUs report alike comes from the job, and must not crowd out a real fault.
    counts = Counter(onset.text for onset in onsets)
    onsets.sort(key=lambda onset: counts[onset.text])
    nodes = list(dict.fromkeys(onset.node for onset in onsets))[:MOST_FAULTY_NODES]
    by_node = _grouped(dcgm.series((XID, USE), nodes, period), lambda each: each.node)
    reports = []
    for at, node, gpu, text in onsets:
        # A value that was there when the GPU was first seen may be weeks old.
        was_seen = any(each.gpu == gpu and each.points[0][0] < at for each in by_node[node])
        if was_seen and (is_own := tenant.owns(gpu, by_node[node], at)) is not False:
            reports.append(NodeReport(node, at, "DCGM", text, gpu, bool(is_own)))
    return reports


def uses(dcgm: Dcgm, tenant: Tenant, start: float, end: float) -> list[GpuUse] | None:
    """Returns the use of all the job's GPUs or of none, and None if there is no series at all."""
    series = dcgm.series((USE, MEMORY), tenant.nodes, Period(start, end, USE_POINTS))
    found = [
        use
        for of_node in _grouped(series, lambda each: each.node).values()
        for gpu, of_gpu in _grouped(of_node, lambda each: each.gpu).items()
        if tenant.owns(gpu, of_node, (start + end) / 2)
        if (use := _use(of_gpu, tenant, start, end))
    ]
    is_whole = len(found) >= tenant.gpus and {use.node for use in found} == set(tenant.nodes)
    return (found if is_whole else []) if series else None


def _use(of_gpu: Sequence[Series], tenant: Tenant, start: float, end: float) -> GpuUse | None:
    percents, memory = (
        dict(point for each in of_gpu if each.metric == metric for point in each.points)
        for metric in (USE, MEMORY)
    )
    if not percents or max(percents) - min(percents) < (end - start) / 2:
        return None
    usual, peak = median(percents.values()), max(percents.values())
    held = median(memory.values()) if memory else None
    return GpuUse(*of_gpu[0].place, usual, peak, held, tenant.rank_on(of_gpu))


def _onsets(series: Sequence[Series]) -> Iterator[_Onset]:
    """Goes by GPU and not by series, since a new pod or Xid starts a series with an old value."""
    for (place, metric), same in _grouped(series, lambda each: (each.place, each.metric)).items():
        seen: set[float] = set()
        for at, value in sorted(point for each in same for point in each.points):
            is_new = value not in seen if metric == XID else value > max(seen, default=0)
            if is_new:
                yield _Onset(at, *place, f"Xid {value:.0f}" if metric == XID else metric)
            seen.add(value)


def _grouped(series: Iterable[Series], key: Callable[[Series], K]) -> dict[K, list[Series]]:
    groups: dict[K, list[Series]] = defaultdict(list)
    for each in series:
        groups[key(each)].append(each)
    return groups

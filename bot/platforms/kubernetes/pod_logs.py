"""Lists the logs of pods' containers. A log is fetched only when it, or one near it, is opened."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

from bot.model.wording import count
from bot.platforms.kubernetes.api import Api
from bot.platforms.kubernetes.objects import Json, moment, number, text
from bot.platforms.kubernetes.pod_ranks import RankOf, death_of, no_rank
from bot.platforms.kubernetes.pods import Container, Pod
from bot.platforms.read_ahead import ReadAhead, share_of
from bot.platforms.unread import left_out
from knowledge.logs.reading import last_blocks
from knowledge.model import Log

MOST_SAVED = 500
MOST_WHOLE, MOST_PODS = 20, 2048
TAIL_LINES, TAIL_BYTES = 1000, 256 * 1024
AT_ONCE, SECONDS_IN_ALL = 16, 60
_BATCH = 4 * AT_ONCE


@dataclass(frozen=True, eq=False)
class _Run:
    """One run of one container."""

    pod: Pod
    container: Container
    is_earlier: bool
    end: Json

    def log(self, api: Api, rank_of: RankOf) -> Log:
        pod, name = self.pod, self.container.name
        title = f"pod {pod.name}" + f", container {name}" * (len(pod.containers) > 1)
        rank = rank_of(pod.name) if name == pod.main_container else None
        return Log(
            title + ", before its restart" * self.is_earlier,
            partial(api.log, pod.namespace, pod.name, name, self.is_earlier),
            node=pod.node or None,
            rank=rank,
            began=_time(self.end, "startedAt"),
            ended=_time(self.end, "finishedAt"),
            death=None if rank is None else death_of(pod, self.end),
        )


def to_explain(
    api: Api, pods: Sequence[Pod], rank_of: RankOf, with_earlier: bool
) -> tuple[list[Log], list[str]]:
    """Returns the logs and any gap. The pods that ended oddly are read whole, and come first."""
    chosen = set(_oddest_first(pods, rank_of)[:MOST_WHOLE])
    whole = [run for pod in pods if pod in chosen for run in _telling_runs(pod, with_earlier)]
    others = [pod for pod in pods if pod not in chosen][: MOST_PODS - MOST_WHOLE]
    cut = [
        run
        for pod in others
        for run in _telling_runs(pod, with_earlier)
        if run.container.name == pod.main_container or run.container.failures
    ]
    batches = [cut[start : start + _BATCH] for start in range(0, len(cut), _BATCH)]
    ahead = ReadAhead(batches, _Tails(api, share_of(len(cut), TAIL_BYTES)).fetch)
    logs = [run.log(api, rank_of) for run in whole] + [
        replace(run.log(api, rank_of), open=partial(ahead.open, run), is_tail=True) for run in cut
    ]
    gap = f"Only the logs of {MOST_PODS:,} of {len(pods):,} pods were read."
    return logs, [gap] * (len(pods) > MOST_PODS)


def deleted_with(api: Api, pods: Iterable[Pod]) -> list[Log]:
    """Returns all the logs of these pods, starting with the pods that failed."""
    logs = [
        run.log(api, no_rank)
        for pod in sorted(pods, key=lambda pod: (not pod.failed_at, not pod.is_live, pod.name))
        for container in pod.containers
        if container.has_run
        for run in _runs(pod, container, with_earlier=True)
    ]
    if len(logs) <= MOST_SAVED:
        return logs
    why = f"I save at most {MOST_SAVED} logs of a job, which leaves "
    why += f"{count(len(logs) - MOST_SAVED, 'more log')}."
    return [*logs[:MOST_SAVED], left_out("the logs of its other pods", why)]


class _Tails:
    """Fetches the ends of logs side by side, until the time for one job is used up."""

    def __init__(self, api: Api, size: int) -> None:
        self._api, self._size = api, size
        self._seconds = 0.0

    def fetch(self, runs: Sequence[_Run]) -> list[bytes | OSError]:
        deadline = (began := time.monotonic()) + SECONDS_IN_ALL - self._seconds
        with ThreadPoolExecutor(AT_ONCE) as pool:
            tails = list(pool.map(partial(self._tail, deadline), runs))
        self._seconds += time.monotonic() - began
        return tails

    def _tail(self, deadline: float, run: _Run) -> bytes | OSError:
        if time.monotonic() > deadline:
            return OSError(f"The other pods' logs took the {SECONDS_IN_ALL} s that I allow a job.")
        place = run.pod.namespace, run.pod.name, run.container.name, run.is_earlier
        try:
            with self._api.log(*place, TAIL_LINES, timestamps=False) as stream:
                end = last_blocks(iter(partial(stream.read, 2**16), b""), self._size)
        except OSError as error:
            # Among hundreds of nodes one is often away, and no alert should wait for it.
            return OSError(str(error))
        return end if len(end) <= self._size else end[-self._size :].partition(b"\n")[2]


def _oddest_first(pods: Sequence[Pod], rank_of: RankOf) -> list[Pod]:
    """Rank 0 counts as odd, since it prints the steps. Among equals, the order is kept."""
    alike = Counter(map(_ending, pods))
    return sorted(pods, key=lambda pod: 0 if rank_of(pod.name) == 0 else alike[_ending(pod)])


def _ending(pod: Pod) -> tuple[object, ...]:
    ends = (end for container in pod.containers for end in container.failures[:1])
    return pod.phase, *((text(end, "reason"), number(end, "exitCode")) for end in ends)


def _telling_runs(pod: Pod, with_earlier: bool) -> Iterator[_Run]:
    for container in sorted(pod.containers, key=lambda each: (not each.failures, each.is_init)):
        is_finished_init = container.is_init and container.end and not container.failures
        if container.has_run and not is_finished_init:
            has_failed = container.earlier_end in container.failures
            yield from _runs(pod, container, with_earlier and has_failed)


def _runs(pod: Pod, container: Container, with_earlier: bool) -> Iterator[_Run]:
    # While a container waits to restart, its "current" log is the earlier one.
    if with_earlier and container.earlier_end and not container.waiting:
        yield _Run(pod, container, True, container.earlier_end)
    current = container.end or (container.earlier_end if container.waiting else {})
    yield _Run(pod, container, False, current)


def _time(end: Json, key: str) -> float | None:
    when = moment(end, key)
    return when.timestamp() if when else None

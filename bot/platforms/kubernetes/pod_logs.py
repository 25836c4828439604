"""Lists the logs of pods' containers. A log is fetched only when it is opened."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from bot.model.wording import count
from bot.platforms.kubernetes.api import Api
from bot.platforms.kubernetes.pods import Container, Pod
from bot.platforms.unread import left_out
from knowledge.model import Log

MOST_SAVED = 500


def of_container(api: Api, pod: Pod, container: Container, *, with_earlier: bool) -> list[Log]:
    name = f"pod {pod.name}" + f", container {container.name}" * (len(pod.containers) > 1)
    opener = partial(api.log, pod.namespace, pod.name, container.name)
    # While a container waits to restart, its "current" log is the earlier one.
    has_earlier = with_earlier and container.earlier_end and not container.waiting
    node = pod.node or None
    earlier = Log(f"{name}, before its restart", partial(opener, True), node=node)
    return [*([earlier] if has_earlier else []), Log(name, partial(opener, False), node=node)]


def deleted_with(api: Api, pods: Iterable[Pod]) -> list[Log]:
    """Returns all the logs of these pods, starting with the pods that failed."""
    logs = [
        log
        for pod in sorted(pods, key=lambda pod: (not pod.failed_at, not pod.is_live, pod.name))
        for container in pod.containers
        if container.has_run
        for log in of_container(api, pod, container, with_earlier=True)
    ]
    if len(logs) <= MOST_SAVED:
        return logs
    why = f"I save at most {MOST_SAVED} logs of a job, which leaves "
    why += f"{count(len(logs) - MOST_SAVED, 'more log')}."
    return [*logs[:MOST_SAVED], left_out("the logs of its other pods", why)]

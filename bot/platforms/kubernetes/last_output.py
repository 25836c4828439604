"""Samples the ends of the logs of the few pods that are most likely to print."""

from __future__ import annotations

import hashlib
import re
from contextlib import suppress
from datetime import datetime, timedelta

from bot.errors import PlatformDown
from bot.model import LastOutput
from bot.platforms.kubernetes.api import Api
from bot.platforms.kubernetes.objects import moment, number
from bot.platforms.kubernetes.pods import Pod
from bot.platforms.kubernetes.workloads import Workload

MAX_PODS = 4
MAX_BYTES = 4 * 2**20
"""A runtime cuts lines at 16 KiB, so a tail stays below this."""

_LEADER = re.compile(r"-(master|launcher|chief)-")
_STAMP = re.compile(rb"^(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)) ", re.MULTILINE)


def last_output_of(api: Api, workload: Workload) -> LastOutput | None:
    try:
        tails = [tail for pod in _pods_to_sample(workload) if (tail := _tail(api, pod))]
    except ConnectionError as error:
        raise PlatformDown(str(error)) from None
    except OSError:
        return None
    if not tails:
        return None
    # Tails reach back unequally far, so merging their times would show pauses that never were.
    times = max(map(_times, tails), key=lambda times: times[-1:])
    mark = hashlib.sha256(b"".join(tails)).hexdigest()
    ends = tuple(LastOutput.end_of(_STAMP.sub(b"", tail)) for tail in tails)
    return LastOutput(mark, tuple(times), ends, deadline=_deadline(workload))


def _deadline(workload: Workload) -> datetime | None:
    """A pod's own deadline is left out, since its controller may start it again."""
    seconds = number(workload.kind.policy(workload.json), "activeDeadlineSeconds")
    start = moment(workload.json, "status", "startTime")
    return start + timedelta(seconds=seconds) if start and 0 < seconds < 2**31 else None


def _pods_to_sample(workload: Workload) -> list[Pod]:
    """Most trainers print on the first rank, and Megatron on the last."""
    pods = sorted((pod for pod in workload.pods if pod.phase == "Running"), key=_rank)
    return pods if len(pods) <= MAX_PODS else [*pods[: MAX_PODS - 1], pods[-1]]


def _rank(pod: Pod) -> tuple[bool, bool, str]:
    # A RayJob's output is in its submitter, the one pod outside the Ray cluster.
    is_ray_node = "ray.io/node-type" in pod.labels
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(8), pod.name)
    return is_ray_node, not _LEADER.search(pod.name), padded


def _tail(api: Api, pod: Pod) -> bytes:
    """Reads only the main container, since a sidecar keeps printing while training hangs."""
    with api.log(pod.namespace, pod.name, pod.main_container, False, LastOutput.LINES) as stream:
        return stream.read(MAX_BYTES)


def _times(tail: bytes) -> list[datetime]:
    times = []
    for stamp in _STAMP.findall(tail):
        with suppress(ValueError):
            times.append(datetime.fromisoformat(stamp.decode()))
    return sorted(times)

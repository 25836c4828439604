"""Injects faults: errors, lost replies and rate limits."""

import math
import time
from collections import defaultdict
from dataclasses import dataclass

POST_BURST = 5


@dataclass
class Fault:
    error: str | None = None
    status: int | None = None
    retry_after: int | None = None
    drop_reply: bool = False
    times: float = 1


class Faults:
    def __init__(self) -> None:
        self.planned: defaultdict[str, list[Fault]] = defaultdict(list)

    def take(self, method: str) -> Fault | None:
        for fault in self.planned[method]:
            if fault.times > 0:
                fault.times -= 1
                return fault
        return None


class RateLimits:
    """Uses token buckets: a minute's allowance per method, and a short burst per channel."""

    def __init__(self) -> None:
        self._buckets: dict[tuple[str, str], tuple[float, float]] = {}

    def seconds_to_wait(self, method: str, channel: str, per_minute: int) -> int:
        is_post = method == "chat.postMessage"
        key, size = ((method, channel), POST_BURST) if is_post else ((method, ""), per_minute)
        now, rate = time.monotonic(), per_minute / 60
        tokens, then = self._buckets.get(key, (size, now))
        tokens = min(size, tokens + (now - then) * rate)
        if tokens < 1:
            return math.ceil((1 - tokens) / rate)
        self._buckets[key] = (tokens - 1, now)
        return 0

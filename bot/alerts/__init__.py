"""From a report of a failure to one thread: confirm, judge, mute, route, group, announce."""

from collections.abc import Callable

from bot.alerts import refiling, rereading
from bot.alerts.announce import READ_AGAIN
from bot.alerts.bulletins import post_bulletin
from bot.alerts.confirm import hear
from bot.alerts.endings import ended, failed, gone, moved_on, stuck
from bot.turn import Turn

CHORES = [refiling.CHORE]
STEPS: dict[str, Callable[[Turn, str], None]] = {
    READ_AGAIN: rereading.try_again,
    refiling.CHORE.step: refiling.begin,
    refiling.STEP: refiling.go_on,
}

__all__ = [
    "CHORES",
    "STEPS",
    "ended",
    "failed",
    "gone",
    "hear",
    "moved_on",
    "post_bulletin",
    "stuck",
]

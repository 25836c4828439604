"""The wall clock of this process, which a test can move forward instead of waiting."""

import time

import time_machine


class Clock:
    """It keeps ticking. `time.monotonic`, and so every timeout, stays real."""

    def __init__(self):
        self._travel = self._traveller = None

    def advance(self, seconds):
        if self._travel is None:
            self._travel = time_machine.travel(time.time(), tick=True)
            self._traveller = self._travel.start()
        self._traveller.shift(seconds)

    def reset(self):
        if self._travel:
            self._travel.stop()

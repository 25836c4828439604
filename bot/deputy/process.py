"""The second process, as the first one sees it."""

from __future__ import annotations

import itertools
import logging
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing.connection import Pipe

from bot import metrics
from bot.deputy.messages import Briefing, Order, Outcome, Ready

IDLE_SECONDS = 60.0
FROZEN_AFTER_SECONDS = 900.0  # longer than any wait for a platform
log = logging.getLogger("bot.deputy")


class Process:
    def __init__(self, briefing: Briefing) -> None:
        self.is_ready = self.has_ended = self.has_failed = False
        self._is_stopping = False
        self._tickets = itertools.count()
        self._waiting: dict[int, Future[bool | None]] = {}
        self._counted: metrics.Counts = Counter()
        self._sending = threading.Lock()
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "bot.deputy", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # nothing would redact it
                start_new_session=True,  # or Ctrl-C would cut its work short
            )
        threading.Thread(target=self._run, args=[briefing], name="deputy", daemon=True).start()

    def take_turn(self, id: str, number: int) -> bool | None:
        """None if the process ended first."""
        outcome: Future[bool | None] = Future()
        with self._sending, suppress(OSError):
            if not self.is_ready:
                return None
            self._waiting[ticket := next(self._tickets)] = outcome
            self._connection.send(Order(ticket, id, number))
        try:
            return outcome.result(FROZEN_AFTER_SECONDS)
        except TimeoutError:
            self._process.kill()
            return None

    def stop(self) -> None:
        self._is_stopping = True
        self._process.kill()
        self._process.wait()

    def _run(self, briefing: Briefing) -> None:
        try:
            self._connection.send(briefing)
            while self._connection.poll(IDLE_SECONDS) or self._waiting:
                if self._connection.poll():
                    self._hear(self._connection.recv())
            self.has_failed = not self.is_ready
        except Exception:
            self.has_failed = not self._is_stopping
        self._end()

    def _hear(self, message: Ready | Outcome | logging.LogRecord) -> None:
        match message:
            case Ready():
                log.info("A second process, %s, now shares the alerts", self._process.pid)
                self.is_ready = True
            case Outcome():
                metrics.add(message.counts - self._counted)
                self._counted |= message.counts
                self._waiting.pop(message.ticket).set_result(message.was_taken)
            case logging.LogRecord():
                logging.getLogger(message.name).handle(message)

    def _end(self) -> None:
        self._process.kill()
        status = self._process.wait()
        with self._sending:
            self.is_ready = False
            self._connection.close()
        if self.has_failed:
            log.warning("The second process ended with status %s; this one does its work", status)
        elif not self._is_stopping:
            log.info("The second process is no longer needed, and has ended")
        for outcome in self._waiting.values():
            outcome.set_result(None)
        self.has_ended = True

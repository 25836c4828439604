"""The second process, as the first one sees it."""

from __future__ import annotations

import itertools
import logging
import os
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from multiprocessing.connection import Pipe
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import metrics
from bot.deputy.cores import a_core_each
from bot.deputy.messages import Beat, Briefing, Order, Outcome
from bot.store import Store

IDLE_SECONDS = 60.0
START_SECONDS = 120.0
FROZEN_AFTER_SECONDS = 10.0  # it may hold the database's write lock
LAST_WORDS = 20
"""Lines."""
log = logging.getLogger("bot.deputy")


class Process:
    def __init__(self, brief: Callable[[], Briefing], store: Store) -> None:
        self._store = store
        self.is_ready = self.has_ended = self.has_failed = False
        self._is_stopping = False
        self._tickets = itertools.count()
        self._waiting: dict[int, Future[bool | None]] = {}
        self._counted: metrics.Counts = Counter()
        self._worked_at = time.monotonic()
        self._sending = threading.Lock()
        self._until_it_ends = ExitStack()
        # The Kubernetes client copies private keys there, and a killed process leaves them.
        self._folder = TemporaryDirectory(prefix="jobdoctor-", ignore_cleanup_errors=True)
        folder = self._folder.name
        self._errors = Path(folder, "errors")
        self._connection, theirs = Pipe()
        with theirs, self._errors.open("wb") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "bot.deputy", str(theirs.fileno()), folder],
                env={**os.environ, "TMPDIR": folder},
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stderr=errors,  # not ours, where nothing would redact it
                start_new_session=True,  # or Ctrl-C would cut its work short
            )
        threading.Thread(target=self._run, args=[brief], name="deputy", daemon=True).start()

    def take_turn(self, id: str, number: int) -> bool | None:
        """None if the process ended first."""
        outcome: Future[bool | None] = Future()
        with self._sending, suppress(OSError):
            if not self.is_ready:
                return None
            self._waiting[ticket := next(self._tickets)] = outcome
            self._connection.send(Order(ticket, id, number))
        return outcome.result()

    def stop(self) -> None:
        self._is_stopping = True
        self._process.kill()
        self._process.wait()
        self._folder.cleanup()

    def _run(self, brief: Callable[[], Briefing]) -> None:
        fault = None
        try:
            self._connection.send(brief())
            fault = self._listen()
        except (EOFError, ConnectionError):
            fault = "ended"
        except Exception as error:
            fault = f"could not be used ({error!r})"
        self._end(None if self._is_stopping else fault)

    def _listen(self) -> str | None:
        """Until it has nothing to do. Otherwise, what is wrong with it."""
        while self._connection.poll(FROZEN_AFTER_SECONDS if self.is_ready else START_SECONDS):
            self._hear(self._connection.recv())
            is_idle = self.is_ready and not self._waiting
            if is_idle and time.monotonic() > self._worked_at + IDLE_SECONDS:
                return None
        return "stopped answering"

    def _hear(self, message: Beat | Outcome | logging.LogRecord) -> None:
        match message:
            case Beat() if not self.is_ready:
                self._until_it_ends.enter_context(a_core_each(os.getpid(), self._process.pid))
                self.is_ready, self._worked_at = True, time.monotonic()
                log.info("A second process, %s, now shares the alerts", self._process.pid)
            case Outcome():
                metrics.add(message.counts - self._counted)
                self._counted |= message.counts
                if message.last_failed_write > self._store.last_failed_write:
                    self._store.last_failed_write = message.last_failed_write
                self._worked_at = time.monotonic()
                self._waiting.pop(message.ticket).set_result(message.was_taken)
            case logging.LogRecord():
                logging.getLogger(message.name).handle(message)

    def _end(self, fault: str | None) -> None:
        self._process.kill()
        self._until_it_ends.close()
        status, last_words = self._process.wait(), self._last_words()
        self._folder.cleanup()
        with self._sending:
            self.is_ready = False
            self._connection.close()
        if fault:
            words = "The second process %s, with status %s; this one does its work%s"
            log.warning(words, fault, status, last_words and f". It wrote: {last_words}")
        elif not self._is_stopping:
            log.info("The second process is no longer needed, and has ended")
        for outcome in self._waiting.values():
            outcome.set_result(None)
        self.has_failed, self.has_ended = bool(fault), True

    def _last_words(self) -> str:
        try:
            return "\n".join(self._errors.read_text(errors="replace").splitlines()[-LAST_WORDS:])
        except OSError:
            return ""

"""Runs the bundled scripts as processes, and nothing else."""

import contextlib
import itertools
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from pathlib import Path
from typing import Self

from bot.errors import NotFound, Refusal
from knowledge.model import State

FIRST_ID = 99
_KEPT_VARIABLES = ("LD_LIBRARY_PATH", "SYSTEMROOT")


@dataclass(frozen=True)
class Spec:
    name: str
    script: str
    """This names a file in `scripts`."""
    arguments: tuple[str, ...] = ()
    memory_mib: int | None = None
    after: str | None = None
    """The job with this id must end first."""
    is_protected: bool = False
    nodes: tuple[str, ...] = ()
    """The script stands in for a job on these imaginary GPU nodes."""
    resumes: bool = False


@dataclass(frozen=True)
class Run:
    id: str
    spec: Spec
    log: Path
    key: str | None = None
    submitted_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    started_at: datetime | None = None
    ended_at: datetime | None = None
    exit_code: int | None = None
    is_cancelled: bool = False
    head_start: timedelta = timedelta()
    """The job that the script stands in for would have begun this much earlier."""

    @property
    def state(self) -> State:
        if self.ended_at is None:
            return State.RUNNING if self.started_at else State.PENDING
        if self.is_cancelled:
            return State.CANCELLED
        return State.FAILED if self.exit_code else State.SUCCEEDED

    def output(self) -> str:
        """Returns the log without the job's folder, which Python's tracebacks put in each path."""
        try:
            return self.log.read_text(errors="replace").replace(f"{self.log.parent}{os.sep}", "")
        except FileNotFoundError:
            return ""

    def scratch(self) -> dict[str, int]:
        """Returns the size of each file in the job's scratch folder."""
        try:
            return {f.name: f.stat().st_size for f in (self.log.parent / "scratch").iterdir()}
        except FileNotFoundError:
            return {}


class Scheduler:
    def __init__(self, folder: Path) -> None:
        self.on_end: Callable[[Run], None] = lambda run: None
        self._folder = folder.resolve()
        self._ids = map(str, itertools.count(FIRST_ID))
        self._lock = threading.RLock()
        self._runs: dict[str, Run] = {}
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._waiters: list[threading.Thread] = []
        self._closed = False

    def runs(self) -> list[Run]:
        with self._lock:
            return list(self._runs.values())

    def run(self, id: str) -> Run:
        with self._lock:
            if id not in self._runs:
                raise NotFound(f"Job {id} has been removed.")
            return self._runs[id]

    def folder_of(self, id: str) -> Path:
        return self._folder / id

    def submit(
        self, spec: Spec, key: str | None = None, head_start: timedelta = timedelta()
    ) -> Run:
        with self._lock:
            id = next(self._ids)
            log, submitted_at = self.folder_of(id) / f"job-{id}.log", datetime.now(UTC) - head_start
            self._runs[id] = Run(id, spec, log, key, submitted_at, head_start=head_start)
            self._start_ready()
            return self._runs[id]

    def cancel(self, id: str) -> None:
        with self._lock:
            run = self.run(id)
            if run.state is State.RUNNING:
                self._runs[id] = replace(run, is_cancelled=True)
                _kill(self._processes[id])
            elif run.state is State.PENDING:
                self._runs[id] = replace(run, is_cancelled=True, ended_at=datetime.now(UTC))
                self._start_ready()

    def remove(self, id: str) -> None:
        """Forgets the job, and deletes its folder."""
        with self._lock:
            run = self.run(id)
            if run.spec.is_protected or not run.state.has_ended:
                raise Refusal(f"Job {id} is protected, or has not ended.")
            if run.started_at:
                shutil.rmtree(self.folder_of(id))
            del self._runs[id]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                _kill(process)
        for waiter in self._waiters:
            waiter.join()

    def _start_ready(self) -> None:
        for run in self.runs():
            before = self._runs.get(run.spec.after or "")
            is_free = before is None or before.state.has_ended
            if run.state is State.PENDING and is_free and not self._closed:
                self._processes[run.id] = _start(run)
                self._runs[run.id] = replace(run, started_at=datetime.now(UTC) - run.head_start)
                self._waiters.append(threading.Thread(target=self._wait, args=[run.id]))
                self._waiters[-1].start()

    def _wait(self, id: str) -> None:
        exit_code = self._processes[id].wait()
        with self._lock:
            del self._processes[id]
            run = replace(self._runs[id], ended_at=datetime.now(UTC), exit_code=exit_code)
            self._runs[id] = run
            self._start_ready()
        if not self._closed:
            self.on_end(run)


def _start(run: Run) -> subprocess.Popen[bytes]:
    folder, spec = run.log.parent, run.spec
    (folder / "scratch").mkdir(parents=True)
    (folder / spec.script).write_bytes((files("handlers.demo.scripts") / spec.script).read_bytes())
    environment = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    if spec.memory_mib:
        environment["MEMORY_LIMIT_MIB"] = str(spec.memory_mib)
    if spec.nodes:
        environment["NODES"] = ",".join(spec.nodes)
    if run.key:
        environment["IS_RETRY"] = "1"
    with run.log.open("wb") as log:
        return subprocess.Popen(
            [sys.executable, "-I", "-S", "-u", spec.script, *spec.arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            # In its own process group, Ctrl-C misses the job, and one signal ends every rank.
            start_new_session=True,
        )


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        process.kill()
    elif process.returncode is None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)

"""`jobdoctor serve` with a fuse: python -m tests.killed_bot FUSE CONFIG

While the file FUSE holds a number N, the process sends itself SIGKILL at the Nth step of handling
an approval. A step is the end of a transaction, or of a write to Kubernetes.
"""

import os
import signal
import sys
import threading
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import count
from pathlib import Path

from bot.actions.kinds import KINDS
from bot.db import Store
from bot.model.events import Click
from handlers import tasks
from handlers.cli import app

fuse, config = sys.argv[1:]
handling, steps = threading.local(), count(1)
handle, transaction = tasks._run, Store.transaction


def step():
    with suppress(FileNotFoundError):
        if getattr(handling, "an_approval", False) and int(Path(fuse).read_text()) == next(steps):
            os.kill(os.getpid(), signal.SIGKILL)


def watched_handle(function, context, task):
    event = task.event
    handling.an_approval = isinstance(event, Click) or getattr(event, "step", "") == "perform"
    try:
        step()
        handle(function, context, task)
    finally:
        handling.an_approval = False


@contextmanager
def watched_transaction(store, **options):
    with transaction(store, **options) as session:
        yield session
    step()


def watched(do):
    def call(*arguments):
        result = do(*arguments)
        step()
        return result

    return call


tasks._run, Store.transaction = watched_handle, watched_transaction
for kind in KINDS.values():
    kind.do, kind.patience = watched(kind.do), timedelta(seconds=1)
app(["serve", "--config", config])

"""The second process. It takes the turns that it is given, and ends when its socket closes."""

from __future__ import annotations

import logging
import os
import shutil
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection

from bot import dispatch, metrics
from bot.deputy.messages import Beat, Briefing, Order, Outcome
from bot.deputy.stagger import Stagger
from bot.platforms import open_platforms
from bot.slack.api import SlackApi
from bot.slack.workspace import Workspace
from bot.store import Store
from bot.triage import Triage
from bot.tuning import settle_in, share_one_heap
from bot.turn import Services
from knowledge.base import KnowledgeBase
from knowledge.redaction import Redactor

WORKERS = 32
BEAT_SECONDS = 2.0
log = logging.getLogger("bot.deputy")


class Post(logging.Handler):
    """Log records go to the first process too, which redacts and writes them."""

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        self._sending = threading.Lock()

    def send(self, message: object) -> None:
        with self._sending, suppress(OSError):
            self._connection.send(message)

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self.format(record)
        except Exception:
            self.handleError(record)
            return
        fields = {name: getattr(record, name) for name in ("name", "levelno", "levelname")}
        fields |= {"created": record.created, "msg": record.message, "exc_text": record.exc_text}
        self.send(logging.makeLogRecord(fields))


def serve(connection: Connection, post: Post) -> None:
    services, stagger = _services(connection.recv()), Stagger()

    def obey(order: Order) -> None:
        with stagger.turn():
            was_taken = dispatch.take_turn(services, order.id, order.number)
        failed_write = services.store.last_failed_write
        post.send(Outcome(order.ticket, was_taken, metrics.counts(), failed_write))

    def beat() -> None:
        while True:
            post.send(Beat())
            time.sleep(BEAT_SECONDS)

    settle_in()
    threading.Thread(target=beat, name="beat", daemon=True).start()
    workers = ThreadPoolExecutor(WORKERS)
    while True:
        workers.submit(obey, connection.recv())


def _services(briefing: Briefing) -> Services:
    config = briefing.config
    workspace = Workspace(SlackApi(briefing.secrets), briefing.workspace)
    store = Store.existing(config.database)
    knowledge = KnowledgeBase(briefing.rules, Redactor(config.redact))
    triage = Triage(config, open_platforms(config), store, knowledge)
    return Services(config, store, triage, workspace, replica_id=briefing.replica_id)


def main() -> None:
    connection, folder, status = Connection(int(sys.argv[1])), sys.argv[2], 0
    share_one_heap()
    post = Post(connection)
    logging.basicConfig(level=logging.WARNING, handlers=[post])
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.captureWarnings(True)
    try:
        serve(connection, post)
    except (EOFError, ConnectionError):
        shutil.rmtree(folder, ignore_errors=True)  # the first process is gone, and cannot
    except Exception:
        log.exception("The second process cannot work")
        status = 1
    # Python would wait for the workers. What they have in hand is stored, and is taken over.
    os._exit(status)


if __name__ == "__main__":
    main()

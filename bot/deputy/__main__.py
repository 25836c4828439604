"""The second process. It takes the turns that it is given, and ends when its socket closes."""

from __future__ import annotations

import logging
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection

from bot import dispatch, metrics
from bot.deputy.messages import Briefing, Order, Outcome, Ready
from bot.deputy.stagger import Stagger
from bot.platforms import open_platforms
from bot.slack.api import SlackApi
from bot.slack.workspace import Workspace
from bot.store import Store
from bot.triage import Triage
from bot.tuning import settle_in
from bot.turn import Services
from knowledge.base import KnowledgeBase
from knowledge.redaction import Redactor

WORKERS = 32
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
        self.format(record)
        fields = {name: getattr(record, name) for name in ("name", "levelno", "levelname")}
        fields |= {"created": record.created, "msg": record.message, "exc_text": record.exc_text}
        self.send(logging.makeLogRecord(fields))


def serve(connection: Connection, post: Post) -> None:
    services, stagger = _services(connection.recv()), Stagger()

    def obey(order: Order) -> None:
        with stagger.turn():
            was_taken = dispatch.take_turn(services, order.id, order.number)
        post.send(Outcome(order.ticket, was_taken, metrics.counts()))

    settle_in()
    post.send(Ready())
    workers = ThreadPoolExecutor(WORKERS)
    while True:
        workers.submit(obey, connection.recv())


def _services(briefing: Briefing) -> Services:
    config = briefing.config
    workspace, store = Workspace(SlackApi(briefing.secrets)), Store.existing(config.database)
    workspace.check(app_token=None, alert_channel=None)
    knowledge = KnowledgeBase(briefing.rules, Redactor(config.redact))
    triage = Triage(config, open_platforms(config), store, knowledge)
    return Services(config, store, triage, workspace, replica_id=briefing.replica_id)


def main() -> None:
    connection = Connection(int(sys.argv[1]))
    post = Post(connection)
    logging.basicConfig(level=logging.WARNING, handlers=[post])
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.captureWarnings(True)
    try:
        serve(connection, post)
    except (EOFError, ConnectionError):
        pass
    except Exception:
        log.exception("The second process cannot work")
    # Python would wait for the workers. What they have in hand is stored, and is taken over.
    os._exit(0)


if __name__ == "__main__":
    main()

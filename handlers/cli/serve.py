"""`jobdoctor serve`."""

from __future__ import annotations

import atexit
import ctypes
import gc
import logging
import os
import platform
import signal
import threading

from handlers.cli.setup import BAD_USAGE, ConfigOption, config_from, stop

M_ARENA_MAX = -8


def serve(config: ConfigOption) -> None:
    """Run the bot."""
    from bot.config import Secrets
    from bot.errors import ConfigError
    from handlers.logs import secrets_in, start_logging
    from handlers.server import running
    from knowledge.base import RuleError
    from knowledge.redaction import Redactor

    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if glibc:
        # Otherwise each thread gets a heap of its own, and each heap keeps a log's worth of memory.
        glibc.mallopt(M_ARENA_MAX, 1)
    settings = config_from(config)
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    try:
        secrets = Secrets.from_environment(os.environ)
        start_logging(Redactor(settings.redact), [*secrets_in(secrets), *secrets_in(settings)])
        # Bolt reads these by itself, and some would switch it to OAuth.
        for name in [name for name in os.environ if name.startswith("SLACK_")]:
            del os.environ[name]
        with running(settings, secrets) as bot:
            logging.getLogger("jobdoctor").info("Listening on %s for webhooks and probes", bot.url)
            gc.freeze()  # what start-up made stays for good, so the collector can skip it
            if glibc:
                glibc.malloc_trim(0)  # gives back the memory that compiling the rules took
            stopping.wait()
    except (ConfigError, RuleError) as error:
        stop(error, BAD_USAGE)
    # Python would wait for a worker whose platform hangs. Its work is stored, and is taken over.
    atexit._run_exitfuncs()  # the log is flushed, and the Kubernetes client deletes its key copies
    os._exit(0)

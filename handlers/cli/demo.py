"""`jobdoctor demo` serves the demo and opens it in a browser."""

from __future__ import annotations

import errno
import os
import signal
import subprocess
import sys
import time
from typing import Annotated

import typer

from handlers.cli.setup import COULD_NOT, stop


def demo(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The page's port; 0 takes any free one.")
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the page's address.")
    ] = False,
) -> None:
    """Try the whole bot in a browser, with no Slack account and no cluster."""
    signals = _catch_signals()
    from handlers.demo.loopback import LoopbackServer

    try:
        page = LoopbackServer(port)
    except OSError as error:
        reason = (
            "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        )
        stop(f"Cannot use port {port}: {reason}. Choose another, or leave --port out.", COULD_NOT)

    from handlers.demo.stage import running_demo

    environment = dict(os.environ)
    with running_demo(page):
        typer.echo(f"The Job Doctor demo is at {page.url}")
        typer.echo("Nothing leaves this computer. Press Ctrl-C to stop.")
        if not (no_browser or signals):
            _open_browser(page.url, environment)
        while not signals:
            time.sleep(0.1)


def _catch_signals() -> list[int]:
    """Only records signals, so that none can interrupt start-up or clean-up."""
    caught: list[int] = []
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: caught.append(number))
    return caught


def _open_browser(url: str, environment: dict[str, str]) -> None:
    # A text browser blocks, so it gets its own process, which keeps the user's proxy settings.
    subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", "-t", url],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )

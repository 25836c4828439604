"""`jobdoctor serve` as a process of its own, which a test can kill, freeze and start again."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx

from tests.driver import WEBHOOK_TOKEN, Driver

ROOT = Path(__file__).parents[1]
MAIN = "from handlers.cli import main; main()"
JOBDOCTOR = str(Path(sys.executable).parent / "jobdoctor")


class Served:
    """It talks to Slack in Socket Mode, so that Slack picks among several, as the real one does."""

    def __init__(self, slack, config, database, log, prelude="", checkout=None):
        """`checkout` is another version's source, with its own `.venv`."""
        self.slack, self.database, self._log = slack, database, log
        environment = {
            "SLACK_BOT_TOKEN": slack.bot_token,
            "SLACK_APP_TOKEN": slack.app_token,
            "SLACK_API_URL": slack.api_url,
            "JOBDOCTOR_WEBHOOK_TOKEN": WEBHOOK_TOKEN,
            "XDG_CACHE_HOME": str(log.parent.parent),
        }
        with log.open("w") as errors:
            python = checkout / ".venv/bin/python" if checkout else sys.executable
            command = [python, "-c", prelude + MAIN, "serve", "--config", config]
            self.process = subprocess.Popen(
                command, cwd=checkout or ROOT, env=environment, stderr=errors
            )

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    @property
    def url(self):
        """None until it listens."""
        listening = re.search(r"Listening on (http://[\d.:]+)", self.log)
        return listening and listening[1]

    @property
    def has_led(self):
        return "now writes to Slack" in self.log

    @property
    def bot(self):
        return Driver(self.slack, self.url, self.database)

    def readiness(self):
        """ "ready", or why not."""
        return httpx.get(f"{self.url}/readyz", timeout=30).json().get("error", "ready")

    def wait_until_ready(self):
        self.slack.wait_for(lambda: self.url or self.process.poll() is not None, 180)
        assert self.url, self.log
        self.slack.wait_for(lambda: self.readiness() == "ready", 90)
        return self

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def kill(self):
        self.process.kill()
        self.process.wait()

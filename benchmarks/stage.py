"""A real `jobdoctor serve`, with the local Slack and a fake Ray whose jobs have 1 MB logs."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import httpx
import yaml

from handlers.demo.slack import LocalSlack, Message
from tests.driver import ALERTS, JOBS, WEBHOOK_TOKEN
from tests.fakes.ray import FakeRay
from tests.served import Served

PEOPLE = [f"UPERSON{number}" for number in range(20)]
TRAINING = [
    f"[rank{step % 8}]: 2025-03-01 12:{step % 60:02}:07 INFO step {step} loss {1 / (step + 1):.4f} "
    f"lr 3.0e-05 tokens/s {9000 + step % 997}\n"
    for step in range(12_500)
]
TRACEBACK = (
    'Traceback (most recent call last):\n  File "train.py", line 88, in <module>\n    main()\n'
)


class Ray(FakeRay):
    """Keeps only each log's end, and spends little of the two cores on serving it."""

    protocol = "HTTP/1.1"  # the real one keeps connections open
    lines = len(TRAINING)

    def answer(self, call: Any) -> Any:
        self.calls.clear()
        if call.path.endswith("/logs"):
            return 200, _log_reply(self.lines, self.logs[call.path.split("/")[3]])
        return super().answer(call)


@cache
def _log_reply(lines: int, ending: str) -> bytes:
    return json.dumps({"logs": "".join(TRAINING[:lines]) + ending}).encode()


@dataclass(frozen=True)
class Stage:
    slack: LocalSlack
    ray: Ray
    served: Served
    client: httpx.Client
    folder: Path

    def fail(self, id: str, error: str, owner: str = "ana") -> None:
        self.ray.add_job(id, "FAILED", owner, f"{TRACEBACK}{error}\n")
        reply = self.client.post("/webhooks/job", json={"platform": "ray", "job_id": id})
        reply.raise_for_status()

    def parent_of(self, id: str) -> Message:
        def found() -> Message | None:
            return next((m for m in self.slack.messages(ALERTS) if f"ray/{id} " in m.shown), None)

        return self.slack.wait_for(found, 120)

    def stored(self) -> int:
        return int(self.served.bot.rows("SELECT count(*) FROM failures")[0][0])

    def megabytes(self) -> float:
        pages = sum(int(text.split()[1]) for text in self._about_each_process("statm"))
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self) -> float:
        rows = (text.rpartition(")")[2].split() for text in self._about_each_process("stat"))
        return sum(int(ticks) for row in rows for ticks in row[11:15]) / os.sysconf("SC_CLK_TCK")

    def _about_each_process(self, name: str) -> list[str]:
        """An older version may start further processes, and those count too."""
        pid = self.served.process.pid
        children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout
        return [Path(f"/proc/{id}/{name}").read_text() for id in (pid, *children.split())]


@contextmanager
def staged(database: str, checkout: Path | None, watches: bool = False) -> Iterator[Stage]:
    with tempfile.TemporaryDirectory() as name, LocalSlack(rate_limits=True) as slack, Ray() as ray:
        folder = Path(name, "run")
        folder.mkdir()
        for user in PEOPLE:
            slack.add_user(user, user.lower())
        slack.add_channel(ALERTS, "ml-alerts")
        slack.add_channel(JOBS, "ml-jobs")
        config = {
            "listen": "127.0.0.1:0",
            "database": database,
            "platforms": {"ray": ray.settings()},
            "alerts": {"channel": ALERTS},
            "watch": {"enabled": watches},
            "on_call": {"users": PEOPLE[0]},
            "people": {user: user.lower() for user in PEOPLE},
        }
        (folder / "bot.yaml").write_text(yaml.safe_dump(config))
        served = Served(slack, folder / "bot.yaml", database, folder / "bot.log", checkout=checkout)
        try:
            url = served.wait_until_ready().url
            headers = {"Authorization": f"Bearer {WEBHOOK_TOKEN}"}
            with httpx.Client(base_url=url, headers=headers, timeout=30, trust_env=False) as client:
                yield Stage(slack, ray, served, client, folder)
        finally:
            served.kill()

"""A real Prometheus on loopback, which scrapes a stand-in for DCGM's exporter."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import httpx
import yaml

from tests.fakes.server import FakeServer
from tests.machine import free_port, unpacked


class Exporter(FakeServer):
    def __init__(self):
        super().__init__()
        self.values = {}

    def set(self, metric, value, **labels):
        self.values[metric, ",".join(f'{key}="{text}"' for key, text in labels.items())] = value

    def answer(self, call):
        values = list(self.values.items())
        return 200, "".join(f"{metric}{{{labels}}} {value}\n" for (metric, labels), value in values)


@dataclass(frozen=True)
class Prometheus:
    url: str
    client: httpx.Client
    process: subprocess.Popen

    def wait_for_a_scrape_after(self, moment):
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                query = {"query": f"timestamp(up) > {moment} and up == 1"}
                reply = self.client.get("/api/v1/query", params=query)
                if reply.is_success and reply.json()["data"]["result"]:
                    return
            time.sleep(0.1)
        raise RuntimeError("Prometheus did not scrape the exporter. See prometheus.log.")

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


@contextmanager
def prometheus(folder, exporter):
    target = {"targets": [exporter.url.removeprefix("http://")]}
    scrape = {"job_name": "dcgm", "scrape_interval": "1s", "static_configs": [target]}
    (config := folder / "prometheus.yml").write_text(yaml.safe_dump({"scrape_configs": [scrape]}))
    address = f"127.0.0.1:{free_port()}"
    command = [
        unpacked("prometheus", folder) / "usr/bin/prometheus",
        f"--config.file={config}",
        f"--storage.tsdb.path={folder / 'data'}",
        f"--web.listen-address={address}",
    ]
    with (
        (folder / "prometheus.log").open("w") as output,
        httpx.Client(base_url=f"http://{address}", trust_env=False, timeout=30) as client,
        subprocess.Popen(command, stderr=output, env={"PATH": os.environ["PATH"]}) as process,
    ):
        try:
            yield Prometheus(f"http://{address}", client, process)
        finally:
            process.kill()

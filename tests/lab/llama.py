"""A real llama.cpp server on loopback, with a small instruction-tuned model."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.lab.vendors import python_with
from tests.machine import free_port

TOOLS = Path(os.environ.get("LAB_DIR", "/tmp/jobdoctor-lab"), "tools/llama")
TOKEN = "plainwordsforllama"


def installed_server():
    program = TOOLS / "env/bin/llama-server"
    if not program.exists():
        if not shutil.which("micromamba"):
            pytest.fail("This test needs llama.cpp. Put `micromamba` on PATH.", pytrace=False)
        install = ["micromamba", "create", "-qy", "-p", TOOLS / "env", "-c", "conda-forge"]
        subprocess.run([*install, "llama.cpp=9222=cpu*"], check=True)
    return program


def downloaded(repository):
    weights = TOOLS / f"{Path(repository).name}.gguf"
    if not weights.exists():
        python = python_with(["gguf==0.19.0", "huggingface_hub", "ml_dtypes", "safetensors"])
        script, partial = Path(__file__).with_name("to_gguf.py"), weights.with_suffix(".part")
        TOOLS.mkdir(parents=True, exist_ok=True)
        subprocess.run([python, "-I", script, repository, partial], check=True)
        partial.rename(weights)
    return weights


@contextmanager
def llama_server(repository, log):
    """Yields the config's `model` section."""
    port = free_port()
    command = [installed_server(), "--model", downloaded(repository), "--api-key", TOKEN]
    command += ["--host", "127.0.0.1", "--port", str(port), "--offline", "--ctx-size", "4096"]
    # Several threads spin while they wait for each other, which stalls on a busy machine.
    command += ["--threads", "1", "--parallel", "1"]
    url = f"http://127.0.0.1:{port}/v1"
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, env={}) as process,
    ):
        try:
            _wait_until_loaded(url, process, log)
            yield {"url": url, "name": repository, "token": TOKEN, "timeout_seconds": 600}
        finally:
            process.kill()


def _wait_until_loaded(url, process, log):
    deadline = time.monotonic() + 180
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if httpx.get(f"{url}/health", trust_env=False).is_success:
                return
        time.sleep(0.2)
    raise RuntimeError(f"llama-server did not start:\n{log.read_text()[-2000:]}")

"""The package as a user installs it: into a new environment, away from the checkout."""

import asyncio
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import yaml
from mcp import Client, StdioServerParameters

from tests.driver import GPU_OOM

ROOT = Path(__file__).parents[2]
OUTSIDE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "-o", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def installed(request, tmp_path_factory):
    """The folder of the environment's programs, and what was installed there."""
    folder = tmp_path_factory.mktemp("install")
    subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
    programs, source = folder / "env/bin", request.param(folder)
    install(programs, source)
    return programs, source


def install(programs, *what):
    subprocess.run(
        [programs / "pip", "install", "-q", *what], check=True, cwd=programs, env=OUTSIDE
    )


def test_explain_and_the_demo_work_from_a_fresh_install(tmp_path, installed):
    jobdoctor = installed[0] / "jobdoctor"
    alone = {"cwd": tmp_path, "env": {"HOME": str(tmp_path)}, "text": True}

    explained = subprocess.check_output(
        [jobdoctor, "explain", "--json", "-"], input=GPU_OOM, **alone
    )
    assert json.loads(explained)["cause"] == "gpu_oom"

    steps = subprocess.check_output([jobdoctor, "init"], input="\n" * 7, **alone)
    assert "manifest_json=" in steps and "app_mention" in steps

    command = [jobdoctor, "demo", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **alone) as demo:
        try:
            url = next(filter(None, (re.search(r"http://[\d.:]+", line) for line in demo.stdout)))[
                0
            ]
            page = httpx.get(url).raise_for_status().text
            assets = re.findall(r'(?:src|href)="([^":#]+)"', page)
            assert assets
            for asset in assets:
                httpx.get(httpx.URL(url).join(asset)).raise_for_status()
        finally:
            demo.terminate()
    assert demo.returncode == 0


@pytest.mark.parametrize("installed", [wheel], indirect=True, scope="module")
def test_an_agent_calls_every_tool_over_stdio_once_the_extra_is_installed(
    tmp_path, installed, cluster
):
    programs, source = installed
    jobdoctor, home = str(programs / "jobdoctor"), {"HOME": str(tmp_path)}
    without = subprocess.run([jobdoctor, "mcp"], env=home, input="", capture_output=True, text=True)
    assert without.returncode == 1 and "'.[mcp]'" in without.stderr
    install(programs, f"jobdoctor[mcp] @ {source.as_uri()}")

    cluster.add_oom_job("train-7")
    (tmp_path / "bot.yaml").write_text(yaml.safe_dump({"platforms": {"gpu": cluster.settings()}}))
    server = StdioServerParameters(
        command=jobdoctor, args=["mcp", "--config", "bot.yaml"], cwd=tmp_path, env=home
    )

    async def talk():
        async with Client(server) as client:

            async def call(tool, **arguments):
                return (await client.call_tool(tool, arguments)).structured_content

            assert (await client.call_tool("explain_log", {"path": "-"})).is_error
            assert (await call("explain_log", text=GPU_OOM))["cause"] == "gpu_oom"
            assert (await call("list_jobs"))["jobs"][0]["name"] == "train-7"
            assert (await call("job_status", id="train-7"))["cause"] == "host_oom"
            assert (await call("job_log", id="train-7"))["lines"]
            assert (await call("search_rules", query="cuda-oom"))["rules"][0]["id"] == "cuda-oom"

    asyncio.run(talk())
    assert not list(tmp_path.glob("*.db*"))

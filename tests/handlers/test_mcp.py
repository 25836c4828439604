import asyncio
import json
import os
import sys

import pytest
import respx
import yaml
from mcp import Client
from typer.testing import CliRunner

from handlers.cli import app
from handlers.mcp import server_for
from tests.driver import GPU_OOM

SECRET = "kq83Zr7vLm2xPw91"


class Agent:
    def __init__(self, config=None):
        self.server = server_for(config)

    def ask(self, question):
        async def connected():
            async with Client(self.server) as client:
                return await question(client)

        return asyncio.run(connected())

    def call(self, tool, **arguments):
        result = self.ask(lambda client: client.call_tool(tool, arguments))
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def error(self, tool, **arguments):
        result = self.ask(lambda client: client.call_tool(tool, arguments))
        assert result.is_error
        return result.content[0].text


def printed(*words, input=None):
    return json.loads(CliRunner().invoke(app, [*map(str, words), "--json"], input=input).stdout)


@pytest.fixture(scope="module")
def alone():
    return Agent()


@pytest.fixture
def config(tmp_path, cluster, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "bot.yaml"
    path.write_text(yaml.safe_dump({"platforms": {"gpu": cluster.settings()}}))
    return path


def test_every_tool_says_that_it_only_reads_and_that_logs_are_untrusted(alone):
    tools = alone.ask(lambda client: client.list_tools()).tools
    names = ["explain_log", "job_status", "list_jobs", "job_log", "search_rules"]
    assert [tool.name for tool in tools] == names
    assert all(t.annotations.read_only_hint and "untrusted" in t.description for t in tools)


def test_a_text_a_file_and_a_folder_get_the_answer_of_explain(alone, tmp_path):
    answer = alone.call("explain_log", text=GPU_OOM)
    assert answer == printed("explain", "-", input=GPU_OOM) and answer["cause"] == "gpu_oom"

    (folder := tmp_path / "run").mkdir()
    (bad := folder / "train.log").write_text(f"torch==2.5.1\n{GPU_OOM}")
    (good := tmp_path / "good.log").write_text("torch==2.4.0\nTraining completed\n")
    for path in (bad, folder):
        answer = alone.call("explain_log", path=str(path), against=str(good), platform="slurm")
        assert answer == printed("explain", path, "--against", good, "--platform", "slurm")
        assert answer["changes"][0]["after"] == "2.5.1"


def test_a_text_that_is_json_stays_a_text(alone):
    text = json.dumps({"message": GPU_OOM})
    assert alone.call("explain_log", text=text)["cause"] == "gpu_oom"


def test_bad_input_is_refused_with_its_cause(alone, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.log")
    (bad := tmp_path / "bad.log").write_text(GPU_OOM)
    (empty := tmp_path / "empty").mkdir()
    for path in ("-", str(pipe), os.devnull):
        assert "not an ordinary file" in alone.error("explain_log", path=path)
        assert "not an ordinary file" in alone.error("explain_log", text="a", against=path)
    assert "either" in alone.error("explain_log")
    assert "either" in alone.error("explain_log", text="a", path=str(bad))
    assert "no file named as a log" in alone.error("explain_log", path=str(empty))
    assert "not a good run" in alone.error("explain_log", text="a", against=str(bad))
    assert "slurm" in alone.error("explain_log", text="a", platform="lsf9")
    missing = alone.error("explain_log", path=f"{tmp_path}/DB_PASSWORD={SECRET}")
    assert "no such file" in missing and SECRET not in missing


def test_without_a_config_the_job_tools_say_what_they_need(alone):
    assert "--config" in alone.error("list_jobs")
    assert "--config" in alone.error("job_status", id="7")
    assert "--config" in alone.error("job_log", id="7")


def test_the_rules_are_searched_by_words(alone):
    assert alone.call("search_rules", query="CUDA-oom")["rules"][0]["id"] == "cuda-oom"
    broad = alone.call("search_rules", query="memory")
    assert len(broad["rules"]) == 10 < broad["total"]
    assert alone.call("search_rules", query="memory zzzz") == {"rules": [], "total": 0}


def test_an_agent_finds_a_job_and_gets_the_answer_of_status(config, cluster, tmp_path):
    cluster.add_oom_job("train-7", "ana")
    cluster.add_running_job("train-8", "bo")
    agent = Agent(config)
    (job,) = agent.call("list_jobs", state="failed")["jobs"]
    answer = agent.call("job_status", id=job["address"])
    assert answer == printed("status", job["address"], "--config", config)
    assert answer["cause"] == "host_oom"
    assert [job["name"] for job in agent.call("list_jobs", owner="bo")["jobs"]] == ["train-8"]
    limited = agent.call("list_jobs", limit=1)
    assert (len(limited["jobs"]), limited["total"]) == (1, 2)
    assert "no job `train-9`" in agent.error("job_status", id="train-9")
    assert "no job `4711`" in agent.error("job_status", id=4711)
    assert not list(tmp_path.glob("*.db*"))
    assert {call.method for call in cluster.calls} == {"GET"}

    cluster.refuse()
    assert "gpu" in agent.call("list_jobs")["gaps"][0]


def test_a_piece_of_a_log_is_numbered_bounded_and_redacted(config, cluster):
    cluster.add_running_job("train-8", "bo")
    key = ["-----BEGIN PRIVATE KEY-----", *["MIIEvQIBADANBgkqhkiG9w0BAQEFAASC" * 2] * 9]
    lines = [f"using {SECRET}", *key, "-----END PRIVATE KEY-----"]
    lines += [*(f"step {n}" for n in range(300)), f"DB_PASSWORD={SECRET}", "so long " * 900]
    cluster.print("train-8", "\n".join(lines) + "\n")
    agent = Agent(config)

    end = agent.call("job_log", id="train-8", lines=3)
    step, password, long = end["lines"]
    assert "step 299" in step["text"] and SECRET not in password["text"]
    assert len(long["text"]) <= 2000

    def around(line):
        piece = agent.call("job_log", id="train-8", source=end["source"], line=line, lines=3)
        return [each["text"] for each in piece["lines"]]

    assert around(step["line"] - 298) == ["step 0", "step 1", "step 2"]
    assert around(step["line"] - 311)[-2] == "using [redacted]"
    assert not any("MIIE" in text for text in around(step["line"] - 305))
    assert "no line" in agent.error("job_log", id="train-8", line=9999)
    assert end["source"] in agent.error("job_log", id="train-8", source="other")
    assert "200" in agent.error("job_log", id="train-8", lines=201)


@respx.mock
def test_the_configs_model_is_asked_as_explain_asks_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "step 1\nERROR the flux went sideways\n"
    opinion = {"cause": "bad_data", "explanation": "It is the flux.", "fix": ["Check the flux."]}
    content = json.dumps(opinion | {"quotes": ["ERROR the flux went sideways"]})
    respx.post("http://model.test/v1/chat/completions").respond(
        json={"choices": [{"message": {"content": content}}]}
    )
    (config := tmp_path / "bot.yaml").write_text("model: {url: 'http://model.test/v1', name: m}")
    answer = Agent(config).call("explain_log", text=text)
    assert answer == printed("explain", "-", "--config", config, input=text)
    assert answer["second_opinion"]["cause"] == "bad_data"


def test_without_the_extra_the_command_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    result = CliRunner().invoke(app, ["mcp"])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "pip install -c constraints.txt '.[mcp]'" in result.stderr

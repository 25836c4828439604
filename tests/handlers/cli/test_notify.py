import gzip
import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from handlers.cli import app, notify
from tests.driver import ANA, GPU_OOM, HF_TOKEN, WEBHOOK_TOKEN
from tests.fakes.server import HANG_UP, FakeServer
from tests.fakes.workshop import SETTINGS, Workshop


class ScriptedBot(FakeServer):
    def __init__(self, *replies):
        super().__init__()
        self.replies = iter(replies)

    def answer(self, call):
        return next(self.replies, (202, {"accepted": True}))


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(notify, "PAUSES", (0, 0, 0, 0))


def run(url, *words, token=WEBHOOK_TOKEN, input=None):
    environment = {"JOBDOCTOR_URL": url, "JOBDOCTOR_WEBHOOK_TOKEN": token}
    return CliRunner().invoke(app, ["notify", *map(str, words)], input=input, env=environment)


def test_an_id_or_a_log_becomes_a_thread(bot, cluster):
    cluster.add_oom_job("train-7")
    assert "32Mi" in bot.step(lambda: run(bot.url, "gpu/train-7")).reply.shown
    piped = bot.step(lambda: run(bot.url, "sft", "--log", "-", "--owner", "ana", input=GPU_OOM))
    assert "GPU out of memory" in piped.parent.shown and piped.parent.pings == {ANA}
    for result, words in [
        (run(bot.url, "7", "--platform", "gpus"), "Did you mean `gpu`?"),
        (run(bot.url, "7", token="wrong"), "Check JOBDOCTOR_WEBHOOK_TOKEN"),
    ]:
        assert (result.exit_code, words in result.stderr) == (2, True)


def test_each_run_is_one_failure_even_if_it_has_to_send_twice(start_bot):
    bot = start_bot()
    with ScriptedBot(HANG_UP) as deaf:
        run(deaf.url, "nightly-sft", "--log", "-", input=GPU_OOM)
    assert len(deaf.calls) == 2
    for call in deaf.calls:
        bot.report(**call.json)
    assert len(bot.rows("SELECT id FROM failures")) == 1
    assert bot.step(lambda: run(bot.url, "nightly-sft", "--log", "-", input=GPU_OOM)).parent


@pytest.mark.parametrize("pack", [str.encode, lambda text: gzip.compress(text.encode("utf-16"), 1)])
def test_only_a_redacted_excerpt_of_a_large_log_leaves(tmp_path, pack):
    log, key = tmp_path / "run.out", "9f3a" * 4 + "07be51c4d2" * 2 + "66ab"
    steps = "step 1 loss 2.5 é\n" * 200_000
    log.write_bytes(pack(f"{steps}WANDB_API_KEY={key}\n{steps}{key} {HF_TOKEN}\n{GPU_OOM}"))
    with ScriptedBot() as bot:
        assert run(bot.url, "--log", log).exit_code == 0
    [call] = bot.calls
    assert call.json["job_id"] == "run.out" and len(call.json["log"].encode()) <= 2**20
    assert call.json["log"].endswith(f"é\n[redacted] [redacted]\n{GPU_OOM.strip()}")


def ranks_that_lose_the_first(ranks):
    lost = "torch.distributed.DistBackendError: NCCL error: remote process exited"
    frames = [f'  File "/app/m{n}.py", line {n + 3}, in f{n}\n    y = g(x)' for n in range(14)]
    for rank in range(ranks):
        lines = ["Traceback (most recent call last):", *frames, lost if rank else GPU_OOM.strip()]
        yield "".join(f"[rank{rank}]: {line}\n" for line in "\n".join(lines).split("\n"))


LOGS = {
    "a thousand ranks": "".join(ranks_that_lose_the_first(1024)),
    "ten thousand ranks": "step 1\n" * 500_000 + "".join(ranks_that_lose_the_first(10_240)),
    "an export": json.dumps(
        [{"timestamp": 1767000000 + n, "message": m} for n, m in enumerate(["go", GPU_OOM])],
        indent=2,
    ),
    "a token's file": "cat: /home/ana/.cache/huggingface/token: Permission denied\n",
    "an unset password": "run.sh: line 4: DB_PASSWORD: unbound variable\n",
}


@pytest.mark.parametrize("name", LOGS)
def test_a_sent_log_gets_the_answer_that_explain_gives(start_bot, name):
    bot = start_bot()
    explained = CliRunner().invoke(app, ["explain", "--json", "-"], input=LOGS[name])
    expected = json.loads(explained.stdout)
    assert expected["cause"] not in ("unknown", "none")

    reply = bot.step(lambda: run(bot.url, "sft", "--log", "-", input=LOGS[name])).reply.shown
    assert expected["title"] in reply
    assert f"the reported log, line {expected['evidence'][0]['line']:,}\n" in reply
    [(stored,)] = bot.rows("SELECT diagnosis FROM failures")
    for field in ("cause", "explanation"):
        assert json.loads(stored)[field] == expected[field]
    findings = [finding["explanation"] for finding in json.loads(stored)["other_findings"]]
    assert findings == [finding["explanation"] for finding in expected["other_findings"]]


def test_a_sent_log_is_used_only_where_the_platform_has_none(start_bot):
    shop = Workshop()
    shop.add("bare", exit_code="1")
    shop.add("logged", log="ModuleNotFoundError: No module named 'peft'")
    bot = start_bot(platforms={"shop": SETTINGS}, opened=shop.opened)

    def notify(id):
        return bot.step(lambda: run(bot.url, id, "--platform", "shop", "--log", "-", input=GPU_OOM))

    for answer in (notify("bare"), bot.ask("status bare")):
        assert "shop/bare failed · GPU out of memory" in answer.parent.shown
        assert "I used the one that was sent to me" in answer.reply.shown
    assert "GPU" not in notify("logged").shown


def test_a_log_that_is_sent_after_the_alert_corrects_it(start_bot, slack):
    shop = Workshop()
    shop.add("bare", exit_code="1")
    bot = start_bot(platforms={"shop": SETTINGS}, opened=shop.opened)
    alert = bot.report(platform="shop", job_id="bare")
    bot.step(lambda: run(bot.url, "bare", "--platform", "shop", "--log", "-", input=GPU_OOM))
    assert "GPU out of memory" in slack.current(alert.parent).shown
    assert "2.00 GiB" in slack.current(alert.reply).shown
    assert bot.rows("SELECT cause FROM failures") == [("gpu_oom",)]


def test_it_tries_again_only_where_that_can_help():
    full = (503, {"error": "The report could not be stored."})
    for replies, exit_code, tries, words in [
        ((full, HANG_UP, (502, "<html>")), 0, 4, "Trying again"),
        ((full,) * 9, 1, 5, "could not be stored. I gave up"),
        (((404, "no"),), 1, 1, "leads to Job Doctor"),
        (((200, "<html>"),), 1, 1, "leads to Job Doctor"),
    ]:
        with ScriptedBot(*replies) as bot:
            result = run(bot.url, "7")
        assert (result.exit_code, len(bot.calls)) == (exit_code, tries)
        assert words in result.stderr


def test_a_mistake_is_named_and_nothing_is_sent(tmp_path):
    (tmp_path / "model.pt").write_bytes(b"PK\x03\x04" + bytes(999))
    with ScriptedBot() as bot:
        for result, exit_code, words in [
            (run(bot.url), 2, "Give a job's id"),
            (run(None, "7"), 2, "JOBDOCTOR_URL"),
            (run(bot.url.removeprefix("http://"), "7"), 2, "Write it like"),
            (run(bot.url, "7", token=None), 2, "is not set"),
            (run(bot.url, "7", token="\u201cabc\u201d"), 2, "curly quote"),
            (run(bot.url, "--log", tmp_path / "gone"), 1, "No such file"),
            (run(bot.url, "--log", tmp_path), 1, "directory"),
            (run(bot.url, "--log", tmp_path / "model.pt"), 1, "checkpoint"),
            (run(bot.url, "--log", "-", input="\n"), 1, "is empty"),
        ]:
            assert (result.exit_code, words in result.stderr) == (exit_code, True), words
    assert bot.calls == []


def test_it_starts_without_the_bot_or_the_rules(tmp_path):
    (tmp_path / "token").write_text("from-a-file\n")
    script = (
        "import sys; from handlers.cli import app; app(standalone_mode=False); print(*sys.modules)"
    )
    with ScriptedBot() as bot:
        command = [sys.executable, "-c", script, "notify", "--log", "-", "--url", bot.url]
        environment = {"JOBDOCTOR_WEBHOOK_TOKEN_FILE": str(tmp_path / "token")}
        loaded = subprocess.check_output(command, input=GPU_OOM, env=environment, text=True)
    assert [call.headers["authorization"] for call in bot.calls] == ["Bearer from-a-file"]
    assert not {"sqlalchemy", "knowledge.rulebook.loading"} & set(loaded.split())

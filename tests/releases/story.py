"""What each release's database holds. `pytest tests/releases/story.py` saves this release's."""

import re
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from knowledge.model import State
from tests.bot.teaching.test_teaching import School
from tests.driver import ANA, BEN, GPU_OOM, ON_CALL
from tests.fakes.model import OPINION, FakeModel
from tests.fakes.workshop import SETTINGS, Workshop

FOLDER = Path(__file__).parent
PLATFORMS = {"shop": SETTINGS}


def stock(shop):
    for id, owner, log in (
        ("asked", "ana", GPU_OOM),
        ("retried", "ana", "KeyError: 'loss'"),
        ("unsent", "ben", "ModuleNotFoundError: No module named 'peft'"),
        ("40_0", "ben", "OSError: [Errno 28] No space left on device"),
        ("40_1", "ben", "OSError: [Errno 28] No space left on device"),
        ("40_2", "ben", "OSError: [Errno 28] No space left on device"),
    ):
        shop.add(id, owner=owner, log=log)
        shop.change(id, family="40" if "_" in id else None)
    shop.add("early", State.RUNNING)
    shop.add("watched", State.RUNNING)
    return shop


@pytest.fixture
def model():
    with FakeModel() as model:
        yield model


def test_save_a_database_with_work_in_flight(start_bot, slack, database, model):
    school = School(start_bot, slack)
    shop = school.shop = stock(Workshop())
    bot = school.start(watch={"enabled": True}, model=model.settings())
    bot.click("Retry", bot.report(job_id="asked").reply, BEN)
    bot.click("Retry", bot.report(job_id="retried").reply, ANA)
    shop.add("good", State.RUNNING)
    bot.run_rounds(1)
    shop.end("good", State.SUCCEEDED, "torch 2.4.0\nNamespace(batch_size=8)\n")
    bot.run_rounds(3)
    model.says = OPINION | {"quotes": [line := "the tape robot is asleep"]}
    assert "Second opinion" in school.alert("new", f"ERROR: {line}\n").shown
    bot.report(job_id="40_0")
    bot.report(job_id="40_1")
    bot.click("Approve", school.propose(school.alert("odd").reply), ON_CALL)
    bot.ask("mute 1d cause=preempted", ON_CALL)
    bot.ask("watch watched")
    bot.report(job_id="early")
    slack.fail("chat.postMessage", status=503, times=None)
    bot.webhook(json={"job_id": "unsent"})
    slack.wait_for(lambda: bot.rows("SELECT id FROM messages WHERE tries > 0"))
    assert shop.done() == [("retry", "retried")]

    with closing(sqlite3.connect(database.removeprefix("sqlite:///"))) as connection:
        connection.execute("BEGIN")
        dump = list(connection.iterdump())
    text = re.sub(r'"http://127\.0\.0\.1[^"]*"', "null", "\n".join(dump))
    project = tomllib.loads((FOLDER.parents[1] / "pyproject.toml").read_text())["project"]
    with (FOLDER / f"{project['version']}.sql").open("x") as file:  # a released one never changes
        file.write(f"{text}\n")

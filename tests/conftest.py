import gc
import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from bot.config import Secrets, parse_config
from bot.db import Store
from bot.jobs.ask_platforms import PATIENCE_SECONDS
from bot.platforms import settings_for
from handlers.demo.slack import LocalSlack
from tests import driver, reuse
from tests.clock import Clock
from tests.fakes.kubernetes import FakeKubernetes
from tests.fakes.workshop import SETTINGS, Workshop
from tests.postgres import running_postgres
from tests.served import Served

LAB = Path(__file__).parent / "lab"
MANIFEST = yaml.safe_load((Path(__file__).parents[1] / "manifest.yml").read_text())


def pytest_collection_finish():
    """Keeps the garbage collector from walking every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def reused_work():
    with pytest.MonkeyPatch.context() as patch:
        reuse.share_knowledge(patch)
        reuse.share_compiled_sql(patch)
        reuse.share_certificates(patch)
        yield


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """On a busy machine, one fake platform can answer seconds after another."""
    for question in ("find", "list"):
        monkeypatch.setitem(PATIENCE_SECONDS, question, 10.0)


@pytest.fixture
def slack():
    """Has the manifest's scopes and no others, and fails a test in which it refused a message."""
    with LocalSlack(scopes=MANIFEST["oauth_config"]["scopes"]["bot"]) as slack:
        slack.add_user(driver.ANA, "ana", "ana@example.com")
        slack.add_user(driver.BEN, "ben", "ben@example.com")
        slack.add_user(driver.ON_CALL, "olu", "olu@example.com")
        slack.add_user(driver.GUEST, "guest", guest=True)
        slack.add_user(driver.OUTSIDER, "outsider", external=True)
        slack.add_channel(driver.JOBS, "ml-jobs")
        slack.add_channel(driver.ALERTS, "ml-alerts")
        slack.add_channel(driver.SHARED, "partners", shared_externally=True)
        slack.add_channel(driver.UNINVITED, "random", bot_is_member=False)
        yield slack
        malformed = ("invalid_blocks", "invalid_arg", "msg_", "missing_scope", "no_text")
        assert not [refusal for refusal in slack.refusals if refusal.error.startswith(malformed)]


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
def database(request, tmp_path):
    """SQLite, unless TEST_DATABASE=postgresql is set or the test names one as this parameter."""
    kind = getattr(request, "param", os.environ.get("TEST_DATABASE", "sqlite"))
    if kind == "postgresql":
        return request.getfixturevalue("postgres").new_database()
    assert kind == "sqlite", "TEST_DATABASE must be sqlite or postgresql"
    return f"sqlite:///{tmp_path}/bot.db"


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "bot.db"
    Store(f"sqlite:///{path}").close()
    return path


@pytest.fixture
def clock():
    clock = Clock()
    yield clock
    clock.reset()


@pytest.fixture
def config_text(database):
    def write(**changes):
        config = {
            "listen": "127.0.0.1:0",
            "database": database,
            "alerts": {"channel": driver.ALERTS},
            "watch": {"enabled": False},
            "on_call": {"users": [driver.ON_CALL]},
            "people": {driver.ANA: ["ana"], driver.BEN: ["ben"]},
        }
        return yaml.safe_dump({k: v for k, v in (config | changes).items() if v is not None})

    return write


@pytest.fixture
def start_bot(request, slack, config_text, database, migrated_file, clock):
    """Starts the real bot with these config keys. A second call restarts it on the same data."""
    from handlers.server import running

    def start(socket_mode=False, webhook_token=driver.WEBHOOK_TOKEN, opened=None, **changes):
        stack.close()
        file = Path(database.removeprefix("sqlite:///"))
        if migrated_file and database.startswith("sqlite") and not file.exists():
            shutil.copy(migrated_file, file)
        secrets = Secrets(
            slack.bot_token,
            app_token=slack.app_token if socket_mode else None,
            signing_secret=None if socket_mode else slack.signing_secret,
            webhook_token=webhook_token,
            slack_api_url=slack.api_url,
        )
        config = parse_config(config_text(**changes), settings_for)
        server = stack.enter_context(running(config, secrets, opened and opened(config)))
        bots.append(server.bot)
        if socket_mode:
            slack.wait_until_connected()
        else:
            slack.deliver_to(f"{server.url}/slack/events")
        if LAB in request.path.parents:  # real services keep real time
            return driver.Driver(slack, server.url, database)
        return driver.InProcessDriver(slack, server.url, database, lambda: bots[-1], clock)

    bots = []
    with ExitStack() as stack:
        yield start


@pytest.fixture
def launch(slack, config_text, database, tmp_path):
    """Starts one more `jobdoctor serve` with these config keys, without waiting for it."""
    started = []

    def launch(prelude="", **changes):
        config = tmp_path / f"replica-{len(started)}.yaml"
        config.write_text(config_text(**changes))
        started.append(Served(slack, config, database, config.with_suffix(".log"), prelude))
        return started[-1]

    yield launch
    for each in started:
        each.kill()


@pytest.fixture
def cluster():
    with FakeKubernetes() as cluster:
        yield cluster


@pytest.fixture
def bot(start_bot, cluster):
    return start_bot(platforms={"gpu": cluster.settings()})


@pytest.fixture
def shop():
    return Workshop()


@pytest.fixture
def start(start_bot, shop):
    def start(settings=None, **config):
        platforms = {"shop": SETTINGS | (settings or {})}
        return start_bot(platforms=platforms, opened=shop.opened, **config)

    return start

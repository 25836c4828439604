import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.db import Store
from bot.slack import manifest
from handlers.cli import app
from handlers.demo.slack import LocalSlack
from tests.doctor import doctor
from tests.driver import ALERTS, GUEST, ON_CALL, SHARED, UNINVITED
from tests.fakes.pagerduty import FakePagerDuty
from tests.fakes.scenario import scenario_of
from tests.fakes.slurm import HELPER, FakeSlurm


@pytest.fixture
def cluster(cluster):
    cluster.add_oom_job()
    cluster.installed.add(("kubeflow.org/v2beta1", "mpijobs"))
    return cluster


@pytest.fixture
def check(slack, config_text, tmp_path):
    def run(environment=None, **changes):
        return doctor(slack, tmp_path, config_text(**changes), environment)

    return run


def test_a_sound_set_up_passes_and_nothing_is_changed(check, cluster, slack, tmp_path):
    result = check(platforms={"gpu": cluster.settings()})
    assert result.exit_code == 0 and "0 failures, 0 warnings" in result.output, result.output
    for passed in ("every scope", "is in #ml-alerts", "Retry is allowed", "train-7 can be read"):
        assert passed in result.output
    assert [file.name for file in tmp_path.iterdir()] == ["config.yaml"]
    assert not slack.everything()
    assert all(call.method == "GET" or "accessreviews" in call.path for call in cluster.calls)


def test_a_rule_file_that_an_editor_saved_as_text_is_named(check, tmp_path):
    (folder := tmp_path / "rules").mkdir()
    (folder / "ours.yaml.txt").write_text("version: 1")
    assert "Remove the `.txt`" in " ".join(check(rules={"folders": str(folder)}).output.split())


def test_every_fault_is_listed_with_its_fix_in_one_run(check, cluster):
    cluster.forbidden |= {"get pods/log", "create jobs", "delete mpijobs", "list nodes"}
    routes = [{"channel": channel, "owner": "ana"} for channel in (SHARED, "CGONE", ALERTS)]
    with FakePagerDuty("olu@example.com", "left@example.com") as pagerduty:
        result = check(
            {"SLACK_APP_TOKEN": "xapp-wrong"},
            database="sqlite:////no/such/folder/bot.db",
            alerts={"channel": UNINVITED, "routes": routes},
            on_call={
                "users": [GUEST, "UNOBODY", ON_CALL],
                "user_group": "SGONE",
                "pagerduty": pagerduty.settings(),
            },
            rules={"disabled": "no-such-rule"},
            platforms={"gpu": cluster.settings()},
        )
    assert result.exit_code == 1
    for line in (
        "FAILED   Slack refused SLACK_APP_TOKEN (invalid_auth). On the app's Basic Information",
        "FAILED   The bot is not in #random. Run `/invite @jobdoctor` there.",
        "warning  #partners is shared with another organisation",
        "FAILED   The bot sees no channel CGONE",
        "ok       The bot is in #ml-alerts",
        "FAILED   UGUEST of `on_call.users` is a guest",
        "FAILED   Cannot look up UNOBODY",
        "FAILED   Cannot read the user group SGONE",
        "FAILED   left@example.com is on call in PagerDuty, but no Slack member",
        "ok       PagerDuty gives 1 member",
        "FAILED   There is no folder /no/such/folder",
        "no-such-rule",
        "FAILED   Reading jobs in training lacks the right to get pods/log",
        "FAILED   Retry in training lacks the right to create jobs.batch",
        "warning  Cleanup in training lacks the right to delete mpijobs.kubeflow.org",
        "warning  The bot may not list nodes",
        "warning  Cannot read the log of gpu/training/train-7",
    ):
        assert line in result.output


def test_a_role_from_before_a_kind_was_known_is_only_warned_of(check, cluster):
    cluster.forbidden |= {"get tfjobs", "list tfjobs"}
    result = check(platforms={"gpu": cluster.settings()})
    assert result.exit_code == 0
    assert "lacks the right to get and list tfjobs.kubeflow.org" in result.output


def test_missing_scopes_are_named(config_text, tmp_path):
    with LocalSlack(scopes=["commands", "chat:write"]) as slack:
        result = doctor(slack, tmp_path, config_text())
    assert "The app lacks app_mentions:read, im:history, channels:read" in result.output


def test_an_app_from_before_direct_messages_only_gets_a_warning(config_text, tmp_path):
    with LocalSlack(scopes=set(manifest.scopes()) - {"im:history"}) as slack:
        result = doctor(slack, tmp_path, config_text())
    [line] = [line for line in result.output.splitlines() if "lacks im:history" in line]
    assert not line.startswith("FAILED")


@pytest.mark.parametrize(
    ("token", "fault"), [(None, "SLACK_BOT_TOKEN is not set"), ("xoxb-wrong", "(invalid_auth)")]
)
def test_without_slack_the_rest_is_still_checked(check, cluster, token, fault):
    result = check({"SLACK_BOT_TOKEN": token}, on_call=None, platforms={"gpu": cluster.settings()})
    assert result.exit_code == 1 and fault in result.output and "xoxb-wrong" not in result.output
    assert "Reading jobs is allowed" in result.output and "Retry" not in result.output


def test_a_bad_config_is_bad_usage(tmp_path):
    (file := tmp_path / "config.yaml").write_text("alerts:\n  channel: #ml-jobs\n")
    result = CliRunner().invoke(app, ["doctor", "--config", str(file)])
    assert result.exit_code == 2 and "line 2" in result.output


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_the_database_is_read_while_a_bot_writes_and_left_as_it_was(check, tmp_path):
    path = tmp_path / "bot.db"
    Store(f"sqlite:///{path}").close()
    before = sorted(tmp_path.glob("bot.db*"))
    assert "bot.db is up to date" in check().output
    assert sorted(tmp_path.glob("bot.db*")) == before
    with closing(sqlite3.connect(path)) as bot:
        bot.execute("UPDATE alembic_version SET version_num = '9999'")
        assert "bot.db is up to date" in check().output
        bot.commit()
        assert "written by a newer Job Doctor" in check().output
    path.write_text("not a database, whatever its name says")
    assert "file is not a database" in check().output


def test_slurm_s_short_memory_and_a_log_outside_the_roots_are_named(check, tmp_path):
    with FakeSlurm(tmp_path) as slurm:
        slurm.add("7", "FAILED", log="boom\n")
        result = check(platforms={"hpc": slurm.settings | {"log_roots": ["/no/scratch"]}})
    assert "MinJobAge is 300 s" in result.output
    assert "cannot enter the folder /no/scratch" in result.output
    assert "is outside `log_roots`" in result.output


@pytest.mark.parametrize(
    ("flags", "helper", "said"),
    [
        ("job_script,job_env", HELPER, "can be submitted again as its owner"),
        ("job_script", HELPER, "Add job_script and job_env"),
        ("job_script,job_env", "/bin/other", "sudo does not let the bot run /bin/other"),
    ],
)
def test_what_a_slurm_resubmission_needs_is_checked(check, tmp_path, flags, helper, said):
    with FakeSlurm(tmp_path) as slurm:
        slurm.store_flags = flags
        output = check(platforms={"hpc": slurm.settings | {"resubmit_with": helper}}).output
    assert said in " ".join(output.split()) and "MinJobAge" not in output


@pytest.mark.parametrize("kind", ["pbs", "cerebras", "ray", "pharia", "nemo", "determined"])
def test_every_other_kind_passes_while_up_and_fails_while_down(check, tmp_path, kind):
    with scenario_of(kind, tmp_path) as scenario:
        result = check(platforms=scenario.platforms)
        assert result.exit_code == 0 and "It answers" in result.output, result.output
        scenario.go_down()
        result = check(platforms=scenario.platforms)
        assert result.exit_code == 1 and "crashed with" not in result.output

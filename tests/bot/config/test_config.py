from pathlib import Path

import pytest

from bot.config import Secrets, load_config, parse_config
from bot.errors import ConfigError
from bot.platforms import settings_for

NEMO = "platforms:\n  tune:\n    kind: nemo\n    url: https://nemo.example.com\n"


def parse(text, **environment):
    return parse_config(text, settings_for, Path("/etc/jd/bot.yaml"), environment)


def bomb(first, shape):
    levels = (f"a{n}: &a{n} " + shape.format(", ".join([f"*a{n - 1}"] * 20)) for n in range(1, 9))
    return "\n".join([f"a0: &a0 {first}", *levels])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("platfroms: {}", "line 1: `platfroms` is not a known key. Did you mean `platforms`?"),
        (
            NEMO + "    tokn: x",
            "line 5: `platforms.tune.tokn` is not a known key. Did you mean `token`",
        ),
        ("platforms: {a: {kind: kubernets}}", "Did you mean `kubernetes`?"),
        ("platforms: {a: {url: x}}", "`platforms.a` needs a `kind`"),
        ("platforms:\n  a: {kind: nemo}", "line 2: `platforms.a.url` is missing"),
        ("platforms: {a: {kind: nemo, url: nemo.example.com}}", "like https://"),
        ("platforms: [a]", "`platforms` must be a section"),
        ("platforms: {a/b: {kind: kubernetes}}", "Use letters"),
        (NEMO + "    runs_on: gpu", "must be the name of a platform of kind kubernetes"),
        (
            NEMO + "    token: ${TOKEN}",
            "line 5: `platforms.tune.token` uses ${TOKEN}, which is not set",
        ),
        ("alerts:\n  channel: #ml-jobs", "line 2: `alerts.channel` has no value"),
        ("alerts: {channel: '#ml-jobs'}", "like C0123456789"),
        ("on_call: {users: ['@olu']}", "`on_call.users.0` cannot be '@olu'"),
        ("people: {ana: [ana]}", "Copy member ID"),
        ("listen: 3000", "like 127.0.0.1:3000"),
        ("database: bot.db", "like sqlite:///"),
        ("logs_visible_to: owners", "'workspace' or 'owner'"),
        ("redact: ['(']", "`redact`"),
        ("alerts:\n\tchannel: C1", "line 2: holds a tab. Use spaces"),
        ("alerts: #ml-jobs", "line 1: `alerts` has no value, as YAML takes #ml-jobs for a comment"),
        ("alerts: {channel: #ml-jobs}\nlisten: a:1", "line 1: YAML takes #ml-jobs for a comment"),
        ("on_call:\n  users: [@olu]", "line 2: a value cannot start with @"),
        ("alerts:\n\u00a0\u00a0channel: C1", "line 2: holds a no-break space"),
        ("listen:\u00a0a:1\nredact: x", "line 1: holds a no-break space"),
        ("listen:a:1\nredact: x", "line 1: has no space after its colon"),
        ("```yaml\nlisten: a:1\n```", "line 1: holds a backtick"),
        ("redact: [\u201csecret\u201d]", "line 1: holds a curly quote"),
        ("listen: a:1\n---\nlisten: a:2", "line 3: starts a second document"),
        (NEMO + "    token: $TOKEN", "Write ${NAME}"),
        (NEMO + "    token: ${TOKEN:-none}", "Write ${NAME}"),
        (NEMO + "    token: !ENV TOKEN", "line 5: has a YAML tag"),
        (NEMO + "    token: {{ token }}", "line 5: has brackets where a key belongs"),
        (NEMO + "    timeout_seconds: 10s", "a number like 10 or 0.5, with no unit"),
        (NEMO + "    ca_file: ~nobody-here/ca", "Write the full path"),
        ("listen: ${HOST}\nemail_domain: ${DOMAIN}", "line 2: `email_domain` uses ${DOMAIN}"),
        pytest.param("a: " + "[" * 50_000, "line 1: is nested too deeply", id="deep"),
        pytest.param(bomb("[x]", "[{}]"), "Use fewer aliases", id="aliases"),
        pytest.param(bomb("{k: v}", "{{<<: [{}]}}"), "Use fewer aliases", id="merges"),
        pytest.param(bomb("x" * 50_000, "[{}]"), "Use fewer aliases", id="long aliases"),
        pytest.param("#" * 2**21, "is over 1 MB", id="large"),
        ("listen: a:1\nlisten: a:2", "line 1: `listen` is set again on line 2"),
        ("", "holds no settings"),
        ("a: &a [*a]", "nested too deeply"),
        (b"listen: \xff", "Save it as UTF-8"),
    ],
)
def test_a_fault_names_the_file_the_key_and_the_fix(text, message):
    with pytest.raises(ConfigError) as error:
        parse(text)
    assert str(error.value).startswith("/etc/jd/bot.yaml")
    assert message in str(error.value)


@pytest.mark.parametrize(
    "text",
    [NEMO + "    token: [hunter22", NEMO + "    token: [hunter22]", "database: x://u:hunter22@h"],
)
def test_a_fault_does_not_repeat_a_secret(text):
    with pytest.raises(ConfigError) as error:
        parse(text)
    assert "hunter22" not in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_config_saved_on_windows_is_read(encoding):
    config = parse(NEMO.replace("\n", "\r\n").encode(encoding))
    assert config.platforms["tune"].url == "https://nemo.example.com"


def test_a_variable_is_a_value_and_never_more_yaml():
    config = parse(NEMO + "    token: ${TOKEN}", TOKEN="a: [b\n")
    assert config.platforms["tune"].token.get_secret_value() == "a: [b"


def test_paths_are_relative_to_the_config_and_one_value_needs_no_list():
    assert parse("rules: {folders: team}").rules.folders == [Path("/etc/jd/team")]


def test_values_that_yaml_would_take_for_numbers_or_dates_stay_as_written():
    config = parse("people: {U1: [0123, no, 1.10, 2026-01-31]}\nactions: {dry_run: yes}")
    assert config.people["U1"] == ["0123", "no", "1.10", "2026-01-31"]
    assert config.actions.dry_run is True


def test_platforms_can_share_settings_by_an_anchor():
    config = parse("platforms:\n  a: &a {kind: slurm, ssh: one}\n  b: {<<: *a, ssh: two}")
    assert [each.ssh for each in config.platforms.values()] == ["one", "two"]


def test_a_channel_can_be_given_by_its_link():
    assert (
        parse("alerts:\n  channel: https://acme.slack.com/archives/C0A1").alerts.channel == "C0A1"
    )


def test_secrets_come_from_files(tmp_path):
    (file := tmp_path / "token").write_bytes("xoxb-1\r\n".encode("utf-8-sig"))
    config = parse(NEMO + "    token: ${TOKEN}", TOKEN_FILE=str(file))
    assert config.platforms["tune"].token.get_secret_value() == "xoxb-1"
    names = ("SLACK_BOT_TOKEN_FILE", "SLACK_APP_TOKEN_FILE", "JOBDOCTOR_WEBHOOK_TOKEN_FILE")
    secrets = Secrets.from_environment(dict.fromkeys(names, str(file)))
    assert secrets == Secrets("xoxb-1", "xoxb-1", None, "xoxb-1")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ConfigError, match=r"absent\.yaml: No such file"):
        load_config(tmp_path / "absent.yaml", settings_for)


@pytest.mark.parametrize(
    ("environment", "missing"),
    [
        ({}, "SLACK_BOT_TOKEN"),
        ({"SLACK_BOT_TOKEN_FILE": "xoxb-1"}, "file that SLACK_BOT_TOKEN_FILE names: No such file"),
        ({"SLACK_BOT_TOKEN_FILE": "/dev/null"}, "is empty"),
        ({"SLACK_BOT_TOKEN_FILE": "a", "SLACK_BOT_TOKEN": "b"}, "Unset one"),
        ({"SLACK_BOT_TOKEN": "x"}, "SLACK_APP_TOKEN"),
        ({"SLACK_BOT_TOKEN": "\u201cx\u201d"}, "SLACK_BOT_TOKEN holds a curly quote"),
        ({"SLACK_BOT_TOKEN": "x", "SLACK_APP_TOKEN": "y", "SLACK_API_URL": "z"}, "SLACK_API_URL"),
    ],
)
def test_a_missing_token_is_named(environment, missing):
    with pytest.raises(ConfigError, match=missing):
        Secrets.from_environment(environment)

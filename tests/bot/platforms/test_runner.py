import json
import sys
from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.errors import NotAllowed, PlatformDown
from bot.platforms import runner
from bot.platforms.runner import CommandSettings, Runner

ECHO = (sys.executable, "-Ic", "import json, sys; print(json.dumps(sys.argv[1:]))")


def runner_with(**settings):
    return Runner("hpc", CommandSettings(kind="slurm", **settings), ["SLURM_CONF"])


@pytest.fixture
def ssh(tmp_path, monkeypatch):
    """Stands in for ssh with a shell on this machine, whose login prints a greeting."""
    program = tmp_path / "ssh"
    program.write_text(f'#!/bin/sh\necho "$@" >{tmp_path}/args\nprintf Welcome\nexec /bin/sh\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:/usr/bin:/bin")
    return program


@pytest.fixture(params=[{}, {"ssh": "bot@login1"}], ids=["local", "ssh"])
def where(request, ssh):
    return request.param


def test_arguments_arrive_as_they_are(where):
    args = ["a b", "$(echo x)", "it's", "one\ntwo", "", "*", "é" * 3000]
    assert json.loads(runner_with(**where).run(*ECHO, *args).out) == args


def test_a_command_gets_the_schedulers_variables_and_no_secret(where, monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "hidden")
    monkeypatch.setenv("SLURM_CONF", "/etc/site.conf")
    lines = runner_with(env={"SITE": "a b"}, **where).run("env").out.splitlines()
    assert {"SLURM_CONF=/etc/site.conf", "SITE=a b", "TZ=UTC", "LC_ALL=C"} <= set(lines)
    assert not [line for line in lines if "hidden" in line]


def test_a_failure_keeps_its_status_and_words(where):
    result = runner_with(**where).run("sh", "-c", "echo no >&2; exit 255")
    assert (result.status, result.reason) == (255, "no")


def test_a_missing_program_is_named(where):
    with pytest.raises(PlatformDown, match="Cannot run `no-such-program` for hpc"):
        runner_with(**where).run("no-such-program")


def test_a_slow_command_is_ended(where, tmp_path):
    script = f"echo $$ >{tmp_path}/pid; exec sleep 60"
    with pytest.raises(PlatformDown, match="did not answer `sh` in 1 s"):
        runner_with(timeout_seconds=1, **where).run("sh", "-c", script)
    assert not Path("/proc", (tmp_path / "pid").read_text().strip()).exists()


def test_endless_output_is_cut_off(where, monkeypatch):
    monkeypatch.setattr(runner, "MAX_OUTPUT_BYTES", 2**20)
    with pytest.raises(PlatformDown, match="more than 1 MB"):
        runner_with(**where).run("yes")


def test_ssh_never_prompts_and_shows_no_variable_in_its_arguments(ssh):
    runner_with(ssh="login1", env={"SLURM_JWT": "hidden"}).run("true")
    args = (ssh.parent / "args").read_text()
    assert "-oBatchMode=yes -oStrictHostKeyChecking=yes" in args
    assert "hidden" not in args


@pytest.mark.parametrize(
    ("said", "error"), [("Permission denied", NotAllowed), ("Connection refused", PlatformDown)]
)
def test_a_refused_login_differs_from_an_outage(ssh, said, error):
    ssh.write_text(f"#!/bin/sh\necho {said} >&2; exit 255\n")
    with pytest.raises(error, match=said):
        runner_with(ssh="login1").run("true")


@pytest.mark.parametrize("settings", [{"ssh": "-v"}, {"ssh": "a b"}, {"env": {"A;B": "1"}}])
def test_a_setting_that_a_shell_would_misread_is_refused(settings):
    with pytest.raises(ValidationError):
        runner_with(**settings)

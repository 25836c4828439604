"""Runs a scheduler's commands, on this machine or on a login node over ssh."""

from __future__ import annotations

import os
import re
import secrets
import selectors
import shlex
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass

from pydantic import SecretStr, field_validator

from bot.config import ConfigPath, PlatformSettings
from bot.errors import NotAllowed, PlatformDown, PlatformError

MAX_OUTPUT_BYTES = 128 * 2**20
_MAX_ERROR_BYTES = 64 * 1024
_INHERITED = ("PATH", "HOME", "USER", "LOGNAME", "TMPDIR", "LD_LIBRARY_PATH", "KRB5CCNAME")
_FIXED = {"LC_ALL": "C", "TZ": "UTC"}
_SSH_OPTIONS = ("BatchMode=yes", "StrictHostKeyChecking=yes", "ClearAllForwardings=yes")
_NOT_EXECUTABLE = (126, 127)


class CommandSettings(PlatformSettings):
    ssh: str | None = None
    ssh_config: ConfigPath | None = None
    env: dict[str, SecretStr] = {}  # noqa: RUF012

    @field_validator("ssh")
    @classmethod
    def _destination(cls, value: str | None) -> str | None:
        if value is not None and not re.fullmatch(r"(\w[\w.-]*@)?\w[\w.-]*", value, re.ASCII):
            raise ValueError(
                f"cannot be {value!r}. Write it like bot@login1; a port or key goes in the file "
                "that `ssh_config` names."
            )
        return value

    @field_validator("env")
    @classmethod
    def _variables(cls, env: dict[str, SecretStr]) -> dict[str, SecretStr]:
        for name in env:
            if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
                raise ValueError(f"cannot set {name!r}. Use letters, digits and underscores.")
        return env


@dataclass(frozen=True)
class Result:
    status: int
    out: str
    err: str

    @property
    def reason(self) -> str:
        """Returns the last lines of standard error, worded to follow a colon."""
        lines = [line.strip() for line in self.err.splitlines() if line.strip()]
        return "; ".join(lines[-2:]).rstrip(".") or f"exit status {self.status}"


class Runner:
    """Runs commands. They inherit only a few basic variables and those named in `inherited`."""

    def __init__(
        self,
        name: str,
        settings: CommandSettings,
        inherited: Sequence[str] = (),
        fixed: Mapping[str, str] | None = None,
    ) -> None:
        self.name = name
        self.settings = settings
        self._inherited = (*_INHERITED, *inherited)
        configured = {key: value.get_secret_value() for key, value in settings.env.items()}
        self._variables = configured | _FIXED | dict(fixed or {})

    def run(self, *args: str) -> Result:
        """Raises only if the command could not finish. The caller checks the exit status."""
        out = bytearray()
        with closing(self.start(args, total=self.settings.timeout_seconds)) as command:
            for chunk in command:
                out += chunk
                if len(out) > MAX_OUTPUT_BYTES:
                    size = MAX_OUTPUT_BYTES // 2**20
                    raise PlatformDown(f"`{args[0]}` on {self.name} printed more than {size} MB.")
            return command.result(out.decode(errors="replace"))

    def start(self, args: Sequence[str], total: float | None = None) -> Command:
        """Starts a command. Without `total` seconds, it may run for as long as it prints."""
        if not self.settings.ssh:
            return Command(self, args[0], args, self._inherit() | self._variables, total)
        marker = secrets.token_hex(8)
        environment = self._inherit("SSH_AUTH_SOCK") | _FIXED
        script = self._script(args, marker, total)
        return Command(self, args[0], self._ssh(self.settings.ssh), environment, total, script)

    def _inherit(self, *more: str) -> dict[str, str]:
        return {key: os.environ[key] for key in (*self._inherited, *more) if key in os.environ}

    def _ssh(self, destination: str) -> list[str]:
        config = ["-F", str(self.settings.ssh_config)] if self.settings.ssh_config else []
        options = [f"-o{option}" for option in _SSH_OPTIONS]
        return ["ssh", "-Tax", *config, *options, "--", destination, "/bin/sh"]

    def _script(self, args: Sequence[str], marker: str, total: float | None) -> _Script:
        # Sent on standard input, so that neither the login shell's quoting nor `ps` sees it.
        lines = [f"export {key}={shlex.quote(value)}" for key, value in self._variables.items()]
        lines.append(f"echo {marker}")
        command = f"{shlex.join(args)} </dev/null"
        if total is not None:  # Killing ssh does not end the remote command.
            limit = f"timeout -k 2 {total + 1:.0f}"
            lines.append(f"command -v timeout >/dev/null && exec {limit} {command}")
        lines.append(f"exec {command}\n")
        return _Script("\n".join(lines).encode(errors="replace"), f"{marker}\n".encode())


@dataclass(frozen=True)
class _Script:
    text: bytes
    marker: bytes
    """This is printed before the command starts, so that a login banner can be dropped."""


class Command:
    """A running command. Iterating yields its output; closing ends it and its children."""

    def __init__(
        self,
        runner: Runner,
        program: str,
        args: Sequence[str],
        environment: Mapping[str, str],
        total: float | None,
        script: _Script | None = None,
    ) -> None:
        self._name, self._settings, self._program = runner.name, runner.settings, program
        self._seconds = total or runner.settings.timeout_seconds
        self._deadline = None if total is None else time.monotonic() + total
        self._marker = script.marker if script else b""
        self._unsent = script.text if script else b""
        self._err = b""
        try:
            self._process = subprocess.Popen(
                args,
                stdin=subprocess.PIPE if script else subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            raise self._cannot_run(args[0], str(error.strerror)) from None

    def __iter__(self) -> Iterator[bytes]:
        banner = b""
        for chunk in self._chunks():
            if self._marker:
                banner, found, chunk = (banner[-64:] + chunk).partition(self._marker)
                if found:
                    self._marker = b""
            if chunk:
                yield chunk

    def result(self, out: str = "") -> Result:
        """Waits for the exit status. Call it after all the output has been read."""
        try:
            status = self._process.wait(self._seconds_left())
        except subprocess.TimeoutExpired:
            raise self._timed_out() from None
        result = Result(status, out, self._err.decode(errors="replace"))
        if self._marker:
            raise self._ssh_failure(result)
        if self._settings.ssh and status in _NOT_EXECUTABLE:
            raise self._cannot_run(self._program, result.reason)
        return result

    def close(self) -> None:
        for stream in (self._process.stdin, self._process.stdout, self._process.stderr):
            if stream:
                stream.close()
        for number in (signal.SIGTERM, signal.SIGKILL):
            # Until it is waited for, its id cannot have passed to another process.
            if self._process.returncode is None:
                with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
                    os.killpg(self._process.pid, number)
                    self._process.wait(1)

    def _chunks(self) -> Iterator[bytes]:
        stdin, stdout, stderr = self._process.stdin, self._process.stdout, self._process.stderr
        assert stdout and stderr
        with selectors.DefaultSelector() as pipes:
            pipes.register(stdout, selectors.EVENT_READ)
            pipes.register(stderr, selectors.EVENT_READ)
            if stdin:
                pipes.register(stdin, selectors.EVENT_WRITE)
            while pipes.get_map():
                seconds = self._seconds_left()
                if seconds <= 0 or not (ready := pipes.select(seconds)):
                    raise self._timed_out()
                for key, _ in ready:
                    if stdin and key.fileobj is stdin:
                        self._send(key.fd)
                        if not self._unsent:
                            pipes.unregister(stdin)
                            stdin.close()
                    elif not (chunk := os.read(key.fd, 2**20)):
                        pipes.unregister(key.fileobj)
                    elif key.fileobj is stdout:
                        yield chunk
                    else:
                        self._err = (self._err + chunk)[-_MAX_ERROR_BYTES:]

    def _send(self, pipe: int) -> None:
        try:
            self._unsent = self._unsent[os.write(pipe, self._unsent[:512]) :]
        except BrokenPipeError:
            self._unsent = b""

    def _seconds_left(self) -> float:
        return self._seconds if self._deadline is None else self._deadline - time.monotonic()

    def _timed_out(self) -> PlatformDown:
        return PlatformDown(
            f"{self._name} did not answer `{self._program}` in {self._seconds:g} s. "
            f"Check that it is running, or raise `platforms.{self._name}.timeout_seconds`."
        )

    def _cannot_run(self, program: str, reason: str) -> PlatformDown:
        return PlatformDown(
            f"Cannot run `{program}` for {self._name} ({reason}). Install it, set PATH under "
            f"`platforms.{self._name}.env`, or name a login node in `platforms.{self._name}.ssh`."
        )

    def _ssh_failure(self, result: Result) -> PlatformError:
        host = f"{self._settings.ssh} for {self._name}"
        if "Host key verification failed" in result.err:
            return NotAllowed(
                f"The host key of {host} is unknown or has changed. "
                "Verify it, and put it in the bot's known_hosts file."
            )
        if re.search("Permission denied|Too many authentication failures", result.err):
            return NotAllowed(
                f"Cannot log in to {host} ({result.reason}). "
                "Check that the bot's key is authorised there and needs no passphrase."
            )
        return PlatformDown(
            f"Cannot reach {host} ({result.reason}). Check `platforms.{self._name}.ssh`."
        )

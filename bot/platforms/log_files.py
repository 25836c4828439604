"""Reads the files that a job wrote. Its owner chose their paths, so nothing about them is trusted.

The reading is done by `log_guard` in a process of its own, here or over ssh, so that a hung
file system costs a timeout and not a thread.
"""

from __future__ import annotations

import io
import json
import posixpath
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import IO, Annotated, Any

from pydantic import field_validator

from bot.config import OneOrMore
from bot.errors import PlatformError
from bot.model import LastOutput
from bot.platforms.runner import Command, CommandSettings, Runner
from knowledge.model import Evidence, Log

_GUARD = files("bot.platforms").joinpath("log_guard.py").read_text()
_CLOCK_SLACK = timedelta(minutes=5)
FILES_PER_PROCESS = 250
_REFUSALS = {
    "relative": "{path} is not a full path. Give the job one for its output.",
    "outside": "{path} is outside `log_roots`. Add {folder} to {key} to allow it.",
    "link": "{path} leads through a link to a place outside `log_roots`. "
    "Write the log under a folder in {key}, or add the link's target there.",
    "irregular": "{path} is not a regular file. Send the job's output to a file.",
    "foreign": "{path} does not belong to the job's owner. "
    "Send the job's output to a file of its own.",
    "no_account": "The owner of {path} cannot be checked, because the job's account is unknown "
    "where the bot reads logs. Run the bot on a login node, or set `ssh`.",
    "missing": "{path} does not exist. Check that its folder existed when the job started, "
    "and that it is mounted where the bot reads logs.",
    "unreadable": "The bot may not read {path}. Give its account read access.",
    "error": "{path} cannot be opened: {detail}.",
}


class LogSettings(CommandSettings):
    log_roots: Annotated[list[str], OneOrMore] = []  # noqa: RUF012

    @field_validator("log_roots")
    @classmethod
    def _absolute(cls, roots: list[str]) -> list[str]:
        for root in roots:
            if not root.startswith("/"):
                raise ValueError(f"cannot hold {root!r}. Write a full path, like /scratch.")
        return roots


@dataclass(frozen=True)
class LogFile:
    path: str
    owner: str
    """The owner is a user id or an account name."""
    started_at: datetime | None = None
    ended_at: datetime | None = None
    """Give both times if other jobs may use the same path, to tell whose output it holds."""
    is_of_one_attempt: bool = False
    """This is true if the next attempt writes to another file."""


@dataclass(frozen=True)
class Summary:
    digest: str = ""
    """Logs that end in the same errors share this. It is empty if the file cannot be read."""
    kind: str = ""
    """Logs share this even if their errors name different files, keys or modules."""
    is_private: bool = False


def prints_elsewhere(job_name: str) -> bool:
    """Determined's jobs send their output to its master, so their files fall silent at once."""
    return job_name.startswith("det-ai_")


class LogFiles:
    def __init__(self, runner: Runner, settings: LogSettings) -> None:
        self._runner = runner
        self._settings = settings

    @property
    def has_roots(self) -> bool:
        return bool(self._settings.log_roots)

    @property
    def roots_key(self) -> str:
        return f"`platforms.{self._runner.name}.log_roots`"

    def evidence(
        self, files: Sequence[LogFile], summaries: Mapping[LogFile, Summary] | None = None
    ) -> Evidence:
        """Returns the files as logs. Pass `summaries` to avoid inspecting the files again."""
        summaries = self._summaries(files, digests=False) if summaries is None else summaries
        is_private = any(summaries[file].is_private for file in files if file in summaries)
        pairs = zip(_names(files), files, strict=True)
        logs = (Log(name, self.opener(file, is_private)) for name, file in pairs)
        return Evidence(tuple(logs), is_private=is_private)

    def compare(self, files: Sequence[LogFile]) -> dict[LogFile, Summary]:
        """Summarises how each file ends. Returns nothing if the files cannot be reached."""
        return self._summaries(list(dict.fromkeys(files)), digests=True)

    def _summaries(self, files: Sequence[LogFile], digests: bool) -> dict[LogFile, Summary]:
        try:
            headers = self._headers(files, digests) if self.has_roots else []
        except (OSError, PlatformError):
            return {}
        summaries = {}
        for file, header in zip(files, headers, strict=False):
            summaries[file] = Summary()
            with suppress(OSError):
                self._check(file, header)
                digest, kind = header["digests"] or ("", "")
                summaries[file] = Summary(digest, kind, header["is_private"])
        return summaries

    def opener(self, file: LogFile, may_be_private: bool) -> Callable[[], IO[bytes]]:
        """The function raises OSError, with the reason and the fix, if the file is refused."""
        return lambda: io.BufferedReader(_Stream(self, file, may_be_private))

    def ends(
        self, wanted: Sequence[tuple[LogFile, int]], may_be_private: bool
    ) -> list[bytes | OSError]:
        """Reads each file's last bytes, or its first if its limit is negative, in one process."""
        ends: list[bytes | OSError] = []
        for file, header, end in self._with_ends(wanted):
            try:
                self._check(file, header, may_be_private)
            except OSError as error:
                ends.append(error)
            else:
                ends.append(end)
        return ends

    def _with_ends(
        self, wanted: Sequence[tuple[LogFile, int]]
    ) -> Iterator[tuple[LogFile, dict[str, Any], bytes]]:
        named = [(file.path, file.owner, limit) for file, limit in wanted]
        reply = self._ask({"files": named, "offset": None, "digests": False})
        for file, _ in wanted:
            header = json.loads(reply.readline())
            end = b"" if "refused" in header else reply.read(json.loads(reply.readline())["length"])
            yield file, header, end

    def search(
        self, patterns: Sequence[Any], owner: str, since: float, until: float | None
    ) -> list[dict[str, Any]]:
        """Returns what `log_guard.Search` reports for each pattern, in one process."""
        request = {"patterns": patterns, "owner": owner, "since": since, "until": until}
        return [json.loads(line) for line in self._ask(request)]

    def _ask(self, request: dict[str, Any]) -> io.BytesIO:
        """Raises ConnectionError if another try may succeed, and otherwise OSError."""
        try:
            with closing(self._run_guard(request)) as command:
                reply, result = b"".join(command), command.result()
        except PlatformError as error:
            raise ConnectionError(str(error)) from None
        if result.status:
            raise OSError(f"Reading the job's files broke off: {result.reason}.")
        return io.BytesIO(reply)

    def last_output(
        self, files: Sequence[LogFile], deadline: datetime | None = None
    ) -> LastOutput | None:
        """Returns None if any file is refused, since the job may be printing to that one."""
        try:
            found = list(self._with_ends([(file, LastOutput.BYTES) for file in files]))
            for file, header, _ in found:
                self._check(file, header)
        except OSError:
            return None
        written = [(header["modified"], header["size"]) for _, header, _ in found if header["size"]]
        if not written:
            return None
        times = (datetime.fromtimestamp(max(written)[0], UTC),)
        tails = tuple(end for _, _, end in found if end)
        return LastOutput(str(written), times, tails, sum(size for _, size in written), deadline)

    def _headers(self, files: Sequence[LogFile], digests: bool = False) -> list[dict[str, Any]]:
        lines = []
        for start in range(0, len(files), FILES_PER_PROCESS):
            batch = files[start : start + FILES_PER_PROCESS]
            with closing(self._start(batch, None, digests)) as command:
                lines += b"".join(command).splitlines()
                if (result := command.result()).status:
                    raise OSError(result.reason)
        return [json.loads(line) for line in lines]

    def _start(
        self, files: Sequence[LogFile], offset: int | None, digests: bool = False
    ) -> Command:
        named = [(file.path, file.owner) for file in files]
        return self._run_guard({"files": named, "offset": offset, "digests": digests})

    def _run_guard(self, request: dict[str, Any]) -> Command:
        request = {**request, "roots": self._settings.log_roots}
        python = "python3" if self._settings.ssh else sys.executable
        return self._runner.start([python, "-ISc", _GUARD, json.dumps(request)])

    def _check(self, file: LogFile, header: dict[str, Any], may_be_private: bool = True) -> None:
        if "refused" in header:
            folder = posixpath.dirname(posixpath.normpath(file.path))
            words = _REFUSALS[header["refused"]]
            raise OSError(words.format(path=file.path, folder=folder, key=self.roots_key, **header))
        modified = header["modified"]
        early = file.started_at and modified < (file.started_at - _CLOCK_SLACK).timestamp()
        late = file.ended_at and modified > (file.ended_at + _CLOCK_SLACK).timestamp()
        if early or late:
            when = "before this job started" if early else "after this job ended"
            raise OSError(
                f"{file.path} was last written {when}, so it may hold another job's output. "
                "Put the job's id in the file's name."
            )
        if header["is_private"] and not may_be_private:
            # The evidence is marked public: the first check failed, or the file has changed.
            raise ConnectionError(
                f"{file.path} is private, which was unknown a moment ago. Ask again."
            )


def _names(files: Sequence[LogFile]) -> list[str]:
    """Names the files, with as much of their paths as it takes to tell them apart."""
    names = [posixpath.basename(file.path) or file.path for file in files]
    if len(set(names)) == len(names):
        return names
    shared = posixpath.commonprefix([file.path for file in files]).rfind("/") + 1
    return [file.path[shared:] for file in files]


class _Stream(io.RawIOBase):
    """Streams a file from `log_guard`. A seek restarts it, to skip the middle of a huge log."""

    def __init__(self, source: LogFiles, file: LogFile, may_be_private: bool) -> None:
        self._source, self._file, self._may_be_private = source, file, may_be_private
        self._command: Command | None = None
        self._position = 0
        self._open_at(0)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self._position, self._size)[whence]
        if position != self._position:
            self._stop()
            self._position, self._unread = position, memoryview(b"")
        return position

    def readinto(self, buffer: Any) -> int:
        if self._command is None:
            self._open_at(self._position)
        if not self._unread:
            self._unread = memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        self._position += size
        return size

    def close(self) -> None:
        self._stop()
        super().close()

    def _stop(self) -> None:
        if self._command:
            self._command.close()
            self._command = None

    def _open_at(self, position: int) -> None:
        self._position, self._chunks, head = position, self._read_from(position), b""
        try:
            while b"\n" not in head:
                head += next(self._chunks)
            line, _, rest = head.partition(b"\n")
            header = json.loads(line)
            self._source._check(self._file, header, self._may_be_private)
        except BaseException:
            self._stop()
            raise
        self._size: int = header["size"]
        self._unread = memoryview(rest)

    def _read_from(self, position: int) -> Iterator[bytes]:
        try:
            command = self._command = self._source._start([self._file], position)
            yield from command
            result = command.result()
        except PlatformError as error:
            raise ConnectionError(f"Cannot read {self._file.path}: {error}") from None
        if result.status:
            raise OSError(f"Reading {self._file.path} broke off: {result.reason}.")

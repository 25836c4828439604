"""Reads a bounded part of the zip that `csctl log-export` writes."""

from __future__ import annotations

import tempfile
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import closing
from typing import IO

from bot.errors import PlatformDown
from bot.platforms.runner import Runner
from bot.platforms.unread import unread
from knowledge.model import Log

MAX_ZIP_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 512 * 2**20
KEPT_BYTES = 4 * 2**20
_MAX_FILES = 8
# zipfile unpacks bzip2 and LZMA all at once, and a kilobyte of either can fill the memory.
_UNPACKED_IN_STEPS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_EXPORT = """folder=$(mktemp -d) || exit
trap 'rm -rf "$folder"' EXIT
trap 'exit 1' HUP PIPE TERM
csctl log-export "$@" -p "$folder" >&2 && cat "$folder"/*.zip"""


def exported_logs(
    runner: Runner, job: Sequence[str], failed_pods: Sequence[str], seconds: float
) -> tuple[list[Log], list[str]]:
    """Returns the logs, with those of the failed pods first, and notes on what is missing."""
    try:
        with tempfile.TemporaryFile() as file:
            _download(runner, job, file, seconds)
            with zipfile.ZipFile(file) as archive:
                return _read(archive, failed_pods)
    except PlatformDown as error:
        why = PlatformDown(str(error).replace(".timeout_seconds", ".export_seconds"))
        return list(unread("the exported logs", why).logs), []
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        reason = str(error).rstrip(".")
        return [], [f"The job's logs could not be exported: {reason}."]


def _download(runner: Runner, job: Sequence[str], file: IO[bytes], seconds: float) -> None:
    with closing(runner.start(["sh", "-c", _EXPORT, "sh", *job], seconds)) as command:
        for chunk in command:
            file.write(chunk)
            if file.tell() > MAX_ZIP_BYTES:
                raise OSError(f"the zip is larger than {MAX_ZIP_BYTES // 2**20} MB")
        if (result := command.result()).status:
            raise OSError(result.reason)


def _read(archive: zipfile.ZipFile, failed_pods: Sequence[str]) -> tuple[list[Log], list[str]]:
    def relevance(member: zipfile.ZipInfo) -> tuple[bool, bool]:
        has_failed = any(f"{pod}/" in member.filename for pod in failed_pods)
        return not has_failed, "coordinator" not in member.filename

    members = [m for m in archive.infolist() if m.filename.endswith((".out", ".err", ".log"))]
    logs: list[Log] = []
    gaps: list[str] = []
    budget = MAX_UNPACKED_BYTES
    for member in sorted(members, key=relevance):
        # zipfile never unpacks more than the size that a member declares.
        if len(logs) == _MAX_FILES or member.file_size > budget:
            continue
        if member.compress_type not in _UNPACKED_IN_STEPS:
            raise OSError("the zip is packed with a method other than deflate")
        budget -= member.file_size
        with archive.open(member) as stream:
            if member.file_size > KEPT_BYTES:
                stream.seek(member.file_size - KEPT_BYTES)
                stream.readline()
                gaps.append(f"Only the end of {member.filename} was read.")
            logs.append(Log.of(member.filename, stream.read(KEPT_BYTES)))
    if len(logs) < len(members):
        gaps.append(f"Only {len(logs)} of {len(members)} exported logs were read.")
    return logs, gaps

"""Reads the logs in a zip or tar of a job's folder, in memory. Nothing is written to disk."""

from __future__ import annotations

import gzip
import io
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import IO, NamedTuple

from knowledge.logs.folders import MOST_LOGS, is_dump, is_of_the_job
from knowledge.logs.reading import BLOCK, NotALog, last_blocks
from knowledge.model import Log

KEPT_BYTES = 128 * 2**20
UNPACKED_BYTES = 2**30
MOST_MEMBERS = 50_000

_ENDINGS = (".zip", ".tar", ".tar.gz", ".tgz")
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError),
    *(ValueError, RuntimeError, OverflowError),
)
_TOO_MUCH = (
    f"it holds over {MOST_MEMBERS:,} files or {UNPACKED_BYTES // 2**30} GB. "
    "Pack only the logs and dumps"
)
_TOO_LARGE = "dumps and gzipped logs are too large to read here. Run `jobdoctor explain` on them"
_HAS_PASSWORD = 1  # a bit of a zip entry's flags


class _Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes] | None]


def unpacked(files: Sequence[Log]) -> tuple[list[Log], list[str]]:
    """Replaces each archive by the logs in it, and returns the gaps too."""
    archives = [file for file in files if file.name.lower().endswith(_ENDINGS)]
    logs, gaps = [file for file in files if file not in archives], []
    for archive in archives:
        try:
            inner, left_out = _logs_in(archive, KEPT_BYTES // len(archives))
        except OSError as error:
            logs.append(Log(archive.name, partial(_fail, str(error))))
            continue
        folder = f"{archive.name}/" if archives[1:] else ""
        logs += [replace(log, name=folder + log.name) for log in inner]
        gaps += left_out
    return logs, gaps


def _logs_in(archive: Log, room: int) -> tuple[list[Log], list[str]]:
    with archive.open() as stream:
        content = stream.read()
    try:
        members = _in_zip(content) if content.startswith(b"PK") else _in_tar(content)
        wanted = [member for member in members if is_of_the_job(member.name)]
        if not wanted:
            raise NotALog("it holds no file named as a log or a dump, such as *.log or *.out")
        if len(wanted) > MOST_LOGS:
            raise NotALog(f"it holds over {MOST_LOGS:,} logs. Pack only those of one job")
        if sum(member.size for member in wanted) > UNPACKED_BYTES:
            raise NotALog(_TOO_MUCH)
        logs, gaps = _read(wanted, room)
    except _DAMAGE:
        raise NotALog("it is damaged, cut short, or not a zip or tar archive") from None
    _check_gzipped(logs)
    return logs, gaps


def _read(members: list[_Member], room: int) -> tuple[list[Log], list[str]]:
    """If not everything fits, each log gets the same room for its end."""
    if sum(member.size for member in members) <= room:
        return [_log(member, member.size) for member in members], []
    # Dumps and gzipped logs cannot be read from the middle.
    whole = {m for m in members if is_dump(m.name) or m.name.endswith(".gz")}
    plain = [member for member in members if member not in whole]
    if (size := sum(member.size for member in whole)) <= room // 2:
        share = (room - size) // len(plain)
        return [_log(m, m.size if m in whole else share) for m in members], []
    if not plain:
        raise NotALog(f"its {_TOO_LARGE}")
    return [_log(member, room // len(plain)) for member in plain], [f"The archive's {_TOO_LARGE}."]


def _check_gzipped(logs: Sequence[Log]) -> None:
    """An archive's table of contents does not show how far its gzipped files unpack."""
    size = 0
    for log in logs:
        with log.open() as stream, gzip.GzipFile(fileobj=stream) as unzipped, suppress(*_DAMAGE):
            while size <= UNPACKED_BYTES and (block := unzipped.read(BLOCK)):
                size += len(block)
    if size > UNPACKED_BYTES:
        raise NotALog(_TOO_MUCH)


def _log(member: _Member, size: int) -> Log:
    with member.open() or io.BytesIO() as stream:
        end = last_blocks(iter(partial(stream.read, BLOCK), b""), size)
    is_tail = len(end) > size
    text = end[-size:].partition(b"\n")[2] if is_tail else end
    log = Log.of(member.name.removeprefix("./"), text)
    return replace(log, is_tail=is_tail, is_dump=is_dump(member.name))


def _in_zip(content: bytes) -> Iterator[_Member]:
    # zipfile loads the whole table of contents, so its entries are counted first.
    if content.count(b"PK\x01\x02") > MOST_MEMBERS:
        raise NotALog(_TOO_MUCH)
    archive = zipfile.ZipFile(io.BytesIO(content))
    for entry in archive.infolist():
        if entry.flag_bits & _HAS_PASSWORD:
            raise NotALog("it has a password. Pack it without one")
        # Other methods unpack a block of any size at once.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotALog("it is packed with a method other than deflate. Use plain `zip -r`")
        name = entry.filename.replace("\\", "/")  # as PowerShell writes it
        yield _Member(name, entry.file_size, partial(archive.open, entry))


def _in_tar(content: bytes) -> Iterator[_Member]:
    stream: IO[bytes] | _Unzipping = io.BytesIO(content)
    if content.startswith(b"\x1f\x8b"):
        stream = _Unzipping(fileobj=stream)
    archive = tarfile.TarFile(fileobj=stream)
    entries = iter(archive)
    for entry in islice(entries, MOST_MEMBERS):
        if entry.isreg() and not entry.issparse():
            name = entry.name.encode(errors="replace").decode()
            yield _Member(name, entry.size, partial(archive.extractfile, entry))
    if next(entries, None):
        raise NotALog(_TOO_MUCH)


class _Unzipping(gzip.GzipFile):
    """tarfile skips and reads as much as a header says, however much that is."""

    def read(self, size: int | None = -1) -> bytes:
        if size is None or not 0 <= size <= 4 * BLOCK:
            raise tarfile.ReadError
        self._check(self.tell() + size)
        return super().read(size)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._check(offset)
        return super().seek(offset, whence)

    def _check(self, position: int) -> None:
        if position > UNPACKED_BYTES:
            raise NotALog(_TOO_MUCH)


def _fail(why: str) -> IO[bytes]:
    raise NotALog(why)

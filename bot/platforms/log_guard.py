"""A standalone program that runs where a job's log is, and prints it if that is safe.

Its source is sent to login nodes, so it keeps to the standard library of Python 3.6.
It prints one line of JSON for each file, and then the file from the offset, if one was asked for.
It can also print one end of many files, or list the files that fit a pattern.
"""

import errno
import hashlib
import json
import os
import pwd
import re
import shutil
import stat
import struct
import sys
from typing import Any, BinaryIO, Iterator  # noqa: UP035

_READ, _ENTER = 4, 1
_OWNING_GROUP = 4  # the tag of its entry in an ACL
_END_BYTES, _LAST_LINES, _WIDTH = 64 * 1024, 5, 400
_MOST_ENTRIES, _MOST_FOUND = 500_000, 20_000
_ERROR_WORD = re.compile(
    "error|exception|fatal|fail|kill|abort| fault|denied|exceed|out of memory|cannot|xid|assert"
)
_NOISE = re.compile("^srun:|^wandb:(?! error)|closing signal")
_NAME = re.compile(r"""'[^']*'|"[^"]*"|/\S+""")
_DATES = "mon tue wed thu fri sat sun jan feb mar apr may jun jul aug sep oct nov dec am pm"
_DATE_WORDS = frozenset(_DATES.split())


class Refused(Exception):
    pass


def open_guarded(path: str, roots: "list[str]", owner: str) -> "tuple[BinaryIO, bool]":
    """Returns the open file, and whether it is private to its owner."""
    if not path.startswith("/"):
        raise Refused("relative")
    real = os.path.realpath(path)
    roots = [os.path.realpath(root).rstrip("/") + "/" for root in roots]
    roots = [root for root in roots if real.startswith(root)]
    if not roots:
        raise Refused("outside" if real == os.path.normpath(path) else "link")
    *folders, name = real.split("/")[1:]
    # No link is followed from here on, so one that is swapped in now leads nowhere.
    entering = getattr(os, "O_PATH", os.O_RDONLY) | os.O_DIRECTORY | os.O_NOFOLLOW
    folder = os.open("/", entering)
    reached, is_shared = "", True
    try:
        for part in folders:
            folder, above = os.open(part, entering, dir_fd=folder), folder
            os.close(above)
            reached += "/" + part
            status = os.fstat(folder)
            # Whoever runs the bot has opened their own folder to it by naming it in `log_roots`.
            is_named = any(root.startswith(reached + "/") for root in roots)
            if not (is_named and status.st_uid == os.geteuid()):
                is_shared = is_shared and _is_shared(_ENTER, reached, status)
        # Check before opening too, because merely opening a pipe or a device has effects.
        _check(os.stat(name, dir_fd=folder, follow_symlinks=False), owner)
        reading = os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW | os.O_NOCTTY
        file = os.open(name, reading, dir_fd=folder)
    finally:
        os.close(folder)
    status = os.fstat(file)
    _check(status, owner)
    return os.fdopen(file, "rb"), not (is_shared and _is_shared(_READ, real, status))


def _is_shared(right: int, path: str, status: os.stat_result) -> bool:
    """Returns whether the group or others have this permission."""
    if status.st_mode & right:
        return True
    return bool(status.st_mode >> 3 & right and _group_rights(path) & right)


def _group_rights(path: str) -> int:
    """With an ACL, the mode's group bits also show what single accounts, like the bot's, have."""
    every = 7
    if not hasattr(os, "getxattr"):
        return every
    try:
        acl = os.getxattr(path, "system.posix_acl_access", follow_symlinks=False)
    except OSError as error:
        return every if error.errno in (errno.ENODATA, errno.ENOTSUP) else 0
    entries = struct.iter_unpack("<HHI", acl[4:])
    return next((int(rights) for tag, rights, _ in entries if tag == _OWNING_GROUP), 0)


def _check(status: os.stat_result, owner: str) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise Refused("irregular")
    if status.st_uid != _uid(owner):
        raise Refused("foreign")


def _uid(owner: str) -> int:
    try:
        return int(owner) if owner.isdigit() else pwd.getpwnam(owner).pw_uid
    except KeyError:
        raise Refused("no_account") from None


def digests_of(end: bytes) -> "list[str]":
    """Returns two digests of how a log ends: without its numbers, and without its names too.

    The last error alone would not do, since that is often a launcher's and the same for all.
    """
    rows = (row.rstrip().rpartition(b"\r")[2][:_WIDTH] for row in end.lower().split(b"\n"))
    lines = [row.decode(errors="replace") for row in rows if row]
    lines = [line for line in lines if not _NOISE.search(line)]
    errors = [at for at, line in enumerate(lines) if _ERROR_WORD.search(line)]
    relevant = {line for at in errors for line in lines[max(at - 1, 0) : at + 1]}
    relevant.update(lines[max(errors, default=0) :][-_LAST_LINES:])
    return [_digest(relevant), _digest({_NAME.sub(" ", line) for line in relevant})]


def _digest(lines: "set[str]") -> str:
    words = (re.findall(r"\b[^\W\d]+\b", line) for line in lines)
    plain = {" ".join(word for word in line if word not in _DATE_WORDS) for line in words}
    return hashlib.sha256("\n".join(sorted(plain)).encode()).hexdigest()[:16]


def _end(file: BinaryIO, size: int) -> bytes:
    file.seek(max(size - _END_BYTES, 0))
    end = file.read(_END_BYTES)
    return end if size <= _END_BYTES else end.partition(b"\n")[2] or end


def _report(**header: Any) -> None:
    sys.stdout.buffer.write(json.dumps(header).encode() + b"\n")
    sys.stdout.buffer.flush()


def _print(request: "dict[str, Any]", path: str, owner: str, limit: int = 0) -> None:
    path, *roots = map(_native, [path, *request["roots"]])
    try:
        file, is_private = open_guarded(path, roots, owner)
    except Refused as refusal:
        _report(refused=str(refusal))
    except FileNotFoundError:
        _report(refused="missing")
    except PermissionError:
        _report(refused="unreadable")
    except (OSError, ValueError) as error:
        _report(refused="error", detail=getattr(error, "strerror", "not a valid path"))
    else:
        with file:
            status = os.fstat(file.fileno())
            size = status.st_size
            ends = digests_of(_end(file, size)) if request["digests"] else []
            _report(size=size, modified=status.st_mtime, is_private=is_private, digests=ends)
            if request["offset"] is not None:
                file.seek(request["offset"])
                shutil.copyfileobj(file, sys.stdout.buffer, 2**20)
            elif limit:
                _print_an_end(file, size, limit)


def _print_an_end(file: BinaryIO, size: int, limit: int) -> None:
    """Prints a length and then that many last bytes, or first bytes if the limit is negative."""
    file.seek(max(size - limit, 0) if limit > 0 else 0)
    end = file.read(abs(limit))
    if 0 < limit < size:
        end = re.split(rb"\r\n?|\n", end, maxsplit=1)[-1] or end
    _report(length=len(end))
    sys.stdout.buffer.write(end)


class Search:
    """Lists the owner's files that fit a pattern and were last written while the job ran.

    It lists no folder outside the roots, and reveals nothing about a file that the guard refuses.
    """

    def __init__(self, request: "dict[str, Any]") -> None:
        self.roots = [os.path.realpath(_native(root)) for root in request["roots"]]
        self.owner, self.since = request["owner"], request["since"]
        self.until = request["until"] or float("inf")
        self.entries_left, self.files_left = _MOST_ENTRIES, _MOST_FOUND
        self.problem = ""

    def report(self, parts: "list[tuple[str, bool]]") -> None:
        self.problem, files = "", []
        try:
            start, *rest = [(_native(text), is_open) for text, is_open in parts]
            if start not in (("", False), ("~", False)):
                raise Refused("unknown")
            home = pwd.getpwuid(_uid(self.owner)).pw_dir if start[0] == "~" else "/"
            for path, values in self._walk(home, rest, {}):
                files += self._described(path, values)
        except Refused as refusal:
            self.problem = str(refusal) if str(refusal) != "no_account" else ""
        except (KeyError, ValueError):
            self.problem = "unknown"
        _report(files=files, problem=self.problem)

    def _walk(
        self, path: str, parts: "list[tuple[str, bool]]", values: "dict[str, str]"
    ) -> "Iterator[tuple[str, dict[str, str]]]":
        while parts and not parts[0][1]:
            path, parts = path.rstrip("/") + "/" + parts[0][0], parts[1:]
        real = os.path.realpath(path).rstrip("/") + "/"
        if not any(real.startswith(root.rstrip("/") + "/") for root in self.roots):
            # Only what the job itself named is worth a complaint, and not a link that was found.
            self.problem = self.problem if values else "outside"
        elif not parts:
            yield path, values
        else:
            for entry, found in self._matches(path, parts[0][0]):
                if not parts[1:] or self._may_hold_files(entry, "launcher" in found):
                    yield from self._walk(entry.path, parts[1:], {**values, **found})

    def _matches(self, folder: str, pattern: str) -> "Iterator[tuple[Any, dict[str, str]]]":
        fits = re.compile(pattern).fullmatch
        try:
            for entry in os.scandir(folder):
                self.entries_left -= 1
                if self.entries_left < 0 or self.files_left <= 0:
                    raise Refused("crowded")
                match = fits(entry.name)
                if match and not entry.is_symlink():
                    yield entry, match.groupdict()
        except PermissionError:
            self.problem = "unreadable"
        except OSError:
            return

    def _may_hold_files(self, entry: Any, is_a_launchers: bool) -> bool:
        """torchrun adds to its folder when it starts, so an older one is another job's."""
        try:
            status = entry.stat(follow_symlinks=False)
        except OSError:
            return False
        is_old = is_a_launchers and not self.since <= status.st_mtime <= self.until
        return stat.S_ISDIR(status.st_mode) and status.st_uid == _uid(self.owner) and not is_old

    def _described(self, path: str, values: "dict[str, str]") -> "list[dict[str, Any]]":
        try:
            status = os.stat(path)  # noqa: PTH116
            if not self.since <= status.st_mtime <= self.until:
                return []
            file, is_private = open_guarded(path, self.roots, self.owner)
        except PermissionError:
            self.problem = "unreadable"
            return []
        except (Refused, OSError, ValueError):
            return []
        file.close()
        self.files_left -= 1
        facts = {"size": status.st_size, "modified": status.st_mtime, "is_private": is_private}
        return [{"path": os.fsencode(path).decode(errors="replace"), "values": values, **facts}]


def _native(text: str) -> str:
    return os.fsdecode(text.encode())


def main(request: "dict[str, Any]") -> None:
    if "patterns" in request:
        search = Search(request)
        for parts in request["patterns"]:
            search.report(parts)
        return
    for file in request["files"]:
        _print(request, *file)


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))

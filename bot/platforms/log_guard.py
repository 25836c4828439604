"""A standalone program that runs where a job's log is, and prints it if that is safe.

Its source is sent to login nodes, so it keeps to the standard library of Python 3.6.
It prints one line of JSON for each file, and then the file from the offset, if one was asked for.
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
from typing import Any, BinaryIO

_READ, _ENTER = 4, 1
_OWNING_GROUP = 4  # the tag of its entry in an ACL
_END_BYTES, _LAST_LINES, _WIDTH = 64 * 1024, 5, 400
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
    try:
        uid = int(owner) if owner.isdigit() else pwd.getpwnam(owner).pw_uid
    except KeyError:
        raise Refused("no_account") from None
    if status.st_uid != uid:
        raise Refused("foreign")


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


def _print(path: str, owner: str, request: "dict[str, Any]") -> None:
    path, *roots = [os.fsdecode(text.encode()) for text in [path, *request["roots"]]]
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


def main(request: "dict[str, Any]") -> None:
    for path, owner in request["files"]:
        _print(path, owner, request)


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))

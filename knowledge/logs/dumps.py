"""Tells flight recorder dumps and py-spy's stacks from logs, by their names or first bytes."""

from __future__ import annotations

import re

DUMP = "a dump of PyTorch's flight recorder"
MOST_BYTES = 16 * 1024 * 1024

# These are compiled only when used, to keep start-up quick.
_NAME = (
    r"(?i)(?:^|[\W_]|nccl|torch)(?:dumps?|traces?|rank|fr|flight|recorder|nccl)"
    r"(?:[._-][\w.-]{0,60}?)??[._-]?\d{1,6}(?:\.(?:json|pkl|pickle))?(?:\.gz)?$"
)
_OTHER_NAME = (
    r"(?i)(?<![a-z])(?:core|logs?|out|err|std(?:out|err)|ckpt|checkpoint|model|optim[a-z]*|rng"
    r"|states?|mem(?:ory)?|snapshot|profiler?|metrics|results?|pt)(?![a-z])"
)
_STACKS_NAME = r"(?i)(?:py-?_?spy|(?<![a-z])stacks?(?![a-z]))[\w-]*(?:\.json|\.dump)?$"
_THREAD = rb'Thread (?:0x)?[0-9A-Fa-f]+(?: \((?:idle|active)|: "| \(gil)'
_RANK = r"(?<!\d)(\d{1,6})(?: ?\(\d+\))?(?:\.[A-Za-z]+){0,2}$"
_PICKLE = rb"(?s)\x80[\x02-\x05](?:\x95.{8})?\}.*?(?:pg_config|entries.*?frames|seq_id)"
_JSON = (
    rb'(?s)(?:\xef\xbb\xbf)?\s*\{\s*"(?:version|entries|(?:nccl|comm_lib|pg)_\w+)"'
    rb'(?:(?<=_config")|(?<=_comm_state")|.*?"(?:pg_config|collective_seq_id|profiling_name)")'
)


def is_named_as_dump(name: str) -> bool:
    """Returns whether a file is worth opening as a dump. PyTorch ends any prefix with the rank."""
    name = name.rpartition("/")[2]
    return bool(re.search(_NAME, name)) and not re.search(_OTHER_NAME, name)


def is_named_as_stacks(name: str) -> bool:
    """Returns whether a file that is not named as a log may hold the output of `py-spy dump`."""
    return bool(re.search(_STACKS_NAME, name.rpartition("/")[2]))


def rank_of_dump(name: str) -> int | None:
    """A dump does not say whose it is, so only its name does."""
    number = re.search(_RANK, name)
    return int(number[1]) if number else None


def starts_as_dump(head: bytes) -> bool:
    """Returns whether a file's first few kilobytes are those of a dump, as a pickle or JSON."""
    if head.startswith(b"\x80"):
        return bool(re.match(_PICKLE, head[:4096]))
    return b"{" in head[:100] and bool(re.match(_JSON, head[:4096]))


def holds_stacks(text: bytes) -> bool:
    return b'"owns_gil"' in text or (b"Thread " in text and bool(re.search(_THREAD, text)))

"""Names the errors of the system and the network, which each program wraps in its own words."""

from __future__ import annotations

import re

QUOTA, NODES_DISK, TIMED_OUT = "quota", "node's disk", "timed out"
OF_A_REPOSITORY = ("gated", "no repository")
# The first that matches counts, so one that follows from another comes after it.
PHRASES = {
    QUOTA: r"quota|errno 122",
    NODES_DISK: r"node was low on resource|diskpressure",
    "pod's disk": r"ephemeral (local )?storage (usage|limit)|emptydir volume",
    "gated": r"gated ?repo",
    "no repository": r"repository ?not ?found|repository \S+ not found",
    "no address": r"resol(ve|ution)|name or service not known|no such host|getaddrinfo",
    "certificate": r"certificate",
    "proxy": r"proxy ?error|to proxy|tunnel connection",
    "in use": r"already in use|eaddrinuse",
    "no store": r"client socket has|connect\(\) timed out",
    "refused": r"connection ?refused",
    "unreachable": r"is unreachable|no route to host",
    "dropped": r"connection (was )?(reset|closed|aborted)|broken pipe",
    TIMED_OUT: r"timed out|timeout",
    "server error": r"\b50[0234] (server|internal|bad|service|gateway)|error:? 50[0234]\b",
    "transfer": r"got completion|retry count|completed with error",
    "stale": r"stale (nfs )?file handle",
    "input/output": r"input/output error",
    "unmounted": r"transport endpoint",
    "open files": r"too many open files",
    "read-only": r"read-only file ?system",
    "denied": r"permission denied",
    "no file": r"no such file or directory",
}
_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in PHRASES.items()}
_PATH = re.compile(r"\S*/\S*/\S*")


def phrase_in(text: str) -> str:
    """Returns the name of the error that the text reports, or "" if it is none of these."""
    words = _PATH.sub("PATH", text)
    return next((name for name, pattern in _PATTERNS.items() if pattern.search(words)), "")

"""Keeps a kubeconfig's keys off the disk, where the client's copies would outlive a kill."""

from __future__ import annotations

import os
import tempfile
import weakref
from pathlib import Path
from typing import IO

OPEN_FILES = Path("/proc/self/fd")


class _Unnamed(str):
    """The path of a file that has no name on any disk, and lasts as long as this path does."""


def keep_in_memory() -> None:
    """The client has no setting for this, and makes every such copy in this one function."""
    from kubernetes.config import kube_config

    if OPEN_FILES.is_dir():
        kube_config._create_temp_file_with_content = _unnamed_file


def _unnamed_file(content: str | bytes, *_: object, **__: object) -> str:
    with _new_file() as file:
        file.write(content.encode() if isinstance(content, str) else content)
        descriptor = os.dup(file.fileno())
    path = _Unnamed(OPEN_FILES / str(descriptor))
    weakref.finalize(path, os.close, descriptor)
    return path


def _new_file() -> IO[bytes]:
    if hasattr(os, "memfd_create"):  # Some builds of Python lack it.
        return os.fdopen(os.memfd_create("kubeconfig"), "wb")
    return tempfile.TemporaryFile()

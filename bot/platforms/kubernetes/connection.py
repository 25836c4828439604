"""Loads the cluster's address and credentials from the source that the config names."""

# mypy: allow-untyped-calls
from __future__ import annotations

import os
import tempfile
import weakref
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from bot.errors import NotAllowed, PlatformDown
from bot.platforms.kubernetes.objects import text
from bot.platforms.kubernetes.settings import KubernetesSettings

OWN_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
OPEN_FILES = Path("/proc/self/fd")


@dataclass(frozen=True)
class Connection:
    platform: str
    context: str | None
    namespace: str
    configuration: Any
    pool: Any

    def headers(self) -> dict[str, str]:
        """Call this for every request, because that is when the client renews a token."""
        try:
            entries = self.configuration.auth_settings().values()
        except Exception as error:
            raise NotAllowed(
                f"Cannot renew the credentials for {self.platform} ({type(error).__name__}). "
                f"Check `platforms.{self.platform}`."
            ) from None
        return {entry["key"]: entry["value"].strip() for entry in entries if entry["value"]}


def connect(platform: str, settings: KubernetesSettings) -> Connection:
    from kubernetes.client import Configuration
    from kubernetes.client.rest import RESTClientObject

    configuration = Configuration()
    configuration.host = ""  # The client's own default is localhost.
    configuration.connection_pool_maxsize = 32
    if settings.kubeconfig:
        context, namespace = _from_file(platform, settings, configuration)
    else:
        context, namespace = None, _from_pod(platform, configuration)
    pool = RESTClientObject(configuration).pool_manager
    return Connection(platform, context, namespace, configuration, pool)


def _from_file(
    platform: str, settings: KubernetesSettings, configuration: Any
) -> tuple[str | None, str]:
    """Returns the chosen context and its namespace."""
    from kubernetes import config
    from kubernetes.config.kube_config import KubeConfigLoader, KubeConfigMerger

    _keep_keys_in_memory()
    try:
        content = KubeConfigMerger(str(settings.kubeconfig)).config
        if content is None:
            raise config.ConfigException("there is no such file")
        loader = KubeConfigLoader(content, active_context=settings.context, config_base_path=None)
        loader.load_and_set(configuration)
        if not str(configuration.host).startswith(("https://", "http://")):
            raise config.ConfigException("its cluster has no server address")
    except Exception as error:
        # A parser's own message would quote the file, tokens included.
        plain = isinstance(error, config.ConfigException | OSError)
        raise PlatformDown(
            f"Cannot use {settings.kubeconfig} for {platform}: "
            f"{str(error).rstrip('.') if plain else 'it is not a valid kubeconfig'}. "
            f"Check `platforms.{platform}.kubeconfig` and `context`."
        ) from None
    chosen = loader.current_context
    return text(chosen, "name"), text(chosen, "context", "namespace") or "default"


def _from_pod(platform: str, configuration: Any) -> str:
    from kubernetes import config

    try:
        config.load_incluster_config(configuration)
        return OWN_NAMESPACE.read_text().strip()
    except (config.ConfigException, OSError):
        raise PlatformDown(
            f"Cannot reach {platform}: the bot is not running in a pod with a service account. "
            f"Set `platforms.{platform}.kubeconfig`."
        ) from None


class _Unnamed(str):
    """This is the path of a file that is on no disk. The file closes when the path is freed."""


def _keep_keys_in_memory() -> None:
    """Stops the client from copying a kubeconfig's keys to disk, where they would outlive a kill.

    The client has no setting for this, but it makes every such copy in one function.
    """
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

"""The cluster's address and credentials, from the one place that the config names."""

# mypy: allow-untyped-calls
from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.errors import NotAllowed, PlatformDown
from bot.platforms.kubernetes import keys
from bot.platforms.kubernetes.objects import text
from bot.platforms.kubernetes.settings import KubernetesSettings

OWN_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")


@dataclass(frozen=True)
class Connection:
    platform: str
    context: str | None
    namespace: str
    configuration: Any
    pool: Any

    def headers(self) -> dict[str, str]:
        """Asked for at each call, which is when the client renews a token."""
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
    """The context that it chose, and that context's namespace."""
    from kubernetes import config
    from kubernetes.config.kube_config import KubeConfigLoader, KubeConfigMerger

    keys.keep_in_memory()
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

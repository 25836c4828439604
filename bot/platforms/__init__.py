"""The table of platform kinds. A kind's module is imported only when the config uses it."""

from __future__ import annotations

from pkgutil import resolve_name

from bot.config import Config, PlatformSettings, suggestion
from bot.platforms.protocol import Platform

KINDS = {
    "kubernetes": "bot.platforms.kubernetes.platform:Kubernetes",
    "slurm": "bot.platforms.slurm:Slurm",
    "pbs": "bot.platforms.pbs:Pbs",
    "cerebras": "bot.platforms.cerebras:Cerebras",
    "ray": "bot.platforms.ray.platform:Ray",
    "pharia": "bot.platforms.pharia.platform:Pharia",
    "nemo": "bot.platforms.nemo.platform:Nemo",
    "determined": "bot.platforms.determined.platform:Determined",
}


def settings_for(kind: str) -> type[PlatformSettings]:
    if kind not in KINDS:
        raise ValueError(f"has the unknown kind {kind!r}. {suggestion(kind, list(KINDS))}")
    return _class_of(kind).Settings


def open_platforms(config: Config) -> dict[str, Platform]:
    opened: dict[str, Platform] = {}
    hosts_first = sorted(config.platforms.items(), key=lambda item: item[1].runs_on is not None)
    for name, settings in hosts_first:
        host = opened[settings.runs_on] if settings.runs_on else None
        opened[name] = _class_of(settings.kind)(name, settings, host)
    return {name: opened[name] for name in config.platforms}


def _class_of(kind: str) -> type[Platform]:
    platform: type[Platform] = resolve_name(KINDS[kind])
    return platform

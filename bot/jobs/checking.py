"""Answers the checks' questions from the configured platforms. Any of them may be down."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, TypeVar, runtime_checkable

from bot.errors import JobDoctorError
from bot.jobs.ask_platforms import platform_errors
from bot.platforms.protocol import HasNodes, Platform
from knowledge.checks import Site, Unavailable

T = TypeVar("T")


@runtime_checkable
class HasModels(Protocol):
    def configs(self) -> list[str]:
        """Returns the names that a request may give as its `config`."""


@runtime_checkable
class HasDatasets(Protocol):
    def dataset(self, name: str) -> Mapping[str, Any] | None:
        """Returns Entity Store's record, or None if it has none."""


class ConfiguredSite(Site):
    """A file does not say which of several platforms it is for, so what suits one passes."""

    def __init__(self, platforms: Iterable[Platform], scheduler: str | None = None) -> None:
        super().__init__(scheduler)
        self._platforms = list(platforms)

    def scheduler(self) -> str | None:
        kinds = {p.host.settings.kind if p.host else None for p in self._of_kind("determined")}
        return self._scheduler or (kinds.pop() if len(kinds) == 1 else None)

    def node_gpus(self, platform: str) -> list[int]:
        hosts = {p.host if isinstance(p.host, HasNodes) else p for p in self._of_kind(platform)}
        host = hosts.pop() if len(hosts) == 1 else None
        is_meant = host and (
            not self._scheduler or host.settings.kind in (self._scheduler, platform)
        )
        if host and is_meant and isinstance(host, HasNodes):
            return [node.gpus for node in _ask(host, host.nodes)] or super().node_gpus(platform)
        return super().node_gpus(platform)

    def models(self) -> list[str]:
        offers = [_ask(p, p.configs) for p in self._of_kind("nemo") if isinstance(p, HasModels)]
        return sorted({name for offer in offers for name in offer}) if offers else super().models()

    def files_url(self, dataset: str) -> str | None:
        urls = [_files_url(platform, dataset) for platform in self._of_kind("nemo")]
        if not urls:
            return super().files_url(dataset)
        return next((url for url in urls if url is not None), None)

    def _of_kind(self, kind: str) -> list[Platform]:
        return [platform for platform in self._platforms if platform.settings.kind == kind]


class AcceptedJobSite(ConfiguredSite):
    """Checks a job that exists. What NeMo offers now says nothing of what it offered then."""

    def models(self) -> list[str]:
        return Site.models(self)

    def files_url(self, dataset: str) -> str | None:
        return Site.files_url(self, dataset)


def _files_url(platform: Platform, name: str) -> str | None:
    if not isinstance(platform, HasDatasets):
        raise Unavailable(f"{platform.name} cannot look up datasets.")

    def look_up() -> str | None:
        record = platform.dataset(name)
        return None if record is None else str(record["files_url"])

    return _ask(platform, look_up)


def _ask(platform: Platform, question: Callable[[], T]) -> T:
    try:
        with platform_errors(platform.name):
            return question()
    except JobDoctorError as error:
        raise Unavailable(str(error)) from None

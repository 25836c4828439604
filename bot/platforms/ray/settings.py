from __future__ import annotations

from typing import ClassVar, Self

from pydantic import model_validator

from bot.config import HttpSettings


class RaySettings(HttpSettings):
    host_kinds: ClassVar[tuple[str, ...]] = ("kubernetes",)
    cluster_word: ClassVar[str | None] = None
    """When `ray_cluster` is not set, the bot uses the RayCluster with this word in its name."""

    ray_cluster: str | None = None

    @model_validator(mode="after")
    def _cluster_and_host_go_together(self) -> Self:
        if self.ray_cluster and not self.runs_on:
            raise ValueError("has a `ray_cluster`, so `runs_on` must name a kubernetes platform.")
        if self.runs_on and not (self.ray_cluster or self.cluster_word):
            raise ValueError("has `runs_on`, so `ray_cluster` must name its RayCluster there.")
        return self

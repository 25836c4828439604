"""Models what a job requests, and whether that fits on a set of nodes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from bot.platforms.ray.dashboard import Resources
from knowledge.model import Fact

GROUP = "A placement group"


@dataclass(frozen=True)
class Request:
    """Each bundle needs one node, and all of them must be placed at once."""

    asker: str
    bundles: tuple[Resources, ...]

    @classmethod
    def of(cls, asker: str, bundles: Iterable[Resources]) -> Request:
        return cls(asker, tuple(filter(None, map(nonzero, bundles))))

    @property
    def total(self) -> Resources:
        names = {name for bundle in self.bundles for name in bundle}
        return {name: sum(bundle.get(name, 0) for bundle in self.bundles) for name in names}

    @property
    def shapes(self) -> list[tuple[Resources, int]]:
        counted = Counter(tuple(sorted(bundle.items())) for bundle in self.bundles)
        return [(dict(shape), count) for shape, count in counted.most_common()]

    @property
    def words(self) -> str:
        return ", plus ".join(
            in_words(shape) if count == 1 else f"{count} workers with {in_words(shape)} each"
            for shape, count in self.shapes
        )

    def only(self, names: Collection[str]) -> Request:
        kept = ({k: v for k, v in bundle.items() if k in names} for bundle in self.bundles)
        return Request.of(self.asker, kept)

    def facts(self, shortage: str, source: str, **more: str) -> list[Fact]:
        line = f"{self.asker} is waiting for {self.words}"
        values = {"shortage": shortage, "request": self.words, **more}
        return [Fact(name, value, source, line) for name, value in values.items() if value]


@dataclass(frozen=True)
class Pool:
    """A pool is a number of nodes of one size."""

    size: Resources
    count: int = 1


def oversized_bundle(request: Request, pools: Sequence[Pool]) -> Resources | None:
    """Returns a bundle that is too big for every node, if there is one."""
    shapes = (shape for shape, _ in request.shapes)
    return next((shape for shape in shapes if not room_for(shape, pools)), None)


def fits(request: Request, pools: Sequence[Pool]) -> bool:
    """Returns False only if no placement exists. Mixed bundles can pass and still not fit."""
    offered = total_of(pools)
    return all(room_for(shape, pools) >= count for shape, count in request.shapes) and all(
        round(amount, 4) <= round(offered.get(name, 0), 4) for name, amount in request.total.items()
    )


def room_for(shape: Resources, pools: Sequence[Pool]) -> int:
    return sum(
        pool.count * min(int(pool.size.get(name, 0) / n + 1e-6) for name, n in shape.items())
        for pool in pools
    )


def total_of(pools: Sequence[Pool]) -> Resources:
    names = {name for pool in pools for name in pool.size}
    return {name: sum(pool.size.get(name, 0) * pool.count for pool in pools) for name in names}


def largest(shape: Resources, pools: Sequence[Pool]) -> str:
    """Describes the node that comes closest to holding this bundle, in the bundle's resources."""

    def closeness(size: Resources) -> list[float]:
        return sorted(size.get(name, 0) / amount for name, amount in shape.items())

    return in_words(max((pool.size for pool in pools), key=closeness, default={}), shape)


def nonzero(resources: Resources) -> Resources:
    # Ray adds a sliver of `bundle` to whatever goes into a placement group.
    return {name: n for name, n in resources.items() if n > 0 and name != "bundle"}


def in_words(resources: Resources, names: Iterable[str] | None = None) -> str:
    ordered = sorted(names or resources, key=lambda name: (name != "GPU", name != "CPU", name))
    return " and ".join(_amount(name, resources.get(name, 0)) for name in ordered)


def _amount(name: str, amount: float) -> str:
    if name == "memory":
        return f"{round(amount / 2**30, 2):g} GiB of memory"
    if name in ("CPU", "GPU"):
        return f"{amount:g} {name}{'' if amount == 1 else 's'}"
    return f"{amount:g} of {name}"

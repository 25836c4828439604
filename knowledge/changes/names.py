"""Tells what a setting's or a package's name means, by the data in names.yaml."""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

DATA: dict[str, Any] = yaml.load(
    Path(__file__).with_suffix(".yaml").read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)
)
PACKAGES = frozenset(DATA["packages"].split())

_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|[\W_]+")


def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^_])(?:{pattern})(?![^_])", re.VERBOSE)


_NOISE = _whole_words(f"{DATA['noise']} | {DATA['secret']}")
_SECRET = _whole_words(DATA["secret"])
_ROUTINE = _whole_words(DATA["routine"])
_MEASURED = _whole_words(DATA["measured"])
_TOPICS = {topic: _whole_words(pattern) for topic, pattern in DATA["topics"].items()}


def words_of(name: str) -> str:
    return _BETWEEN_WORDS.sub("_", name).strip("_").lower()


def last_part(name: str) -> str:
    """Returns `lr` for `trainer.optim.lr`."""
    return words_of(name.rpartition(".")[2])


@lru_cache(maxsize=4096)
def is_noise(name: str) -> bool:
    # A run's `name` is noise, but `model.name` is not.
    return bool(_NOISE.search(words_of(name))) or (
        last_part(name) != "name" and bool(_NOISE.search(last_part(name)))
    )


def is_secret(name: str) -> bool:
    return bool(_SECRET.search(words_of(name)))


def is_routine(name: str) -> bool:
    return bool(_ROUTINE.search(words_of(name)))


def is_measured(name: str, value: str) -> bool:
    is_amount = re.match(r"[-+]?\.?\d|nan\b|inf\b|tensor\(", value)
    return bool(is_amount and (value.endswith("%") or _MEASURED.search(words_of(name))))


@lru_cache(maxsize=4096)
def topics_of(name: str) -> frozenset[str]:
    """A nested setting goes by its own name, and by its section's only if that says nothing."""
    own, whole = last_part(name), words_of(name)
    found = {topic for topic, pattern in _TOPICS.items() if pattern.search(own)}
    if not found and own in ("name", "path", "type", "enabled", "device", "n", "size"):
        found = {topic for topic, pattern in _TOPICS.items() if pattern.search(whole)}
    return frozenset(found)


def package(name: str) -> str:
    plain = re.sub(r"[-_.]+", "-", name).lower()
    return str(DATA["aliases"].get(plain, plain))

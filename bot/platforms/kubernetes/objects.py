"""Reads the API's JSON, in which nearly every field can be absent or null."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

Json = dict[str, Any]

LONG_AGO = datetime.fromtimestamp(0, UTC)


def is_name(text: str) -> bool:
    return bool(re.fullmatch(r"[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?", text))


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text(value: Any, *keys: str) -> str:
    found = dig(value, *keys)
    return "" if found is None else str(found)


def number(value: Any, *keys: str, default: int = 0) -> int:
    found = dig(value, *keys)
    return found if isinstance(found, int) else default


def mapping(value: Any, *keys: str) -> Json:
    found = dig(value, *keys)
    return found if isinstance(found, dict) else {}


def items(value: Any, *keys: str) -> list[Json]:
    found = dig(value, *keys)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def moment(value: Any, *keys: str) -> datetime | None:
    try:
        parsed = datetime.fromisoformat(text(value, *keys))
    except ValueError:
        return None
    parsed = parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    # A container that could not start has the epoch as its start.
    return parsed if parsed > LONG_AGO else None


def earliest(moments: Iterable[datetime | None]) -> datetime | None:
    return min(filter(None, moments), default=None)


def latest(moments: Iterable[datetime | None]) -> datetime | None:
    return max(filter(None, moments), default=None)


def name_of(thing: Json) -> str:
    return text(thing, "metadata", "name")


def namespace_of(thing: Json) -> str:
    return text(thing, "metadata", "namespace")


def uid_of(thing: Json) -> str:
    return text(thing, "metadata", "uid")


def version_of(thing: Json) -> str:
    return text(thing, "metadata", "resourceVersion")


def labels_of(thing: Json) -> Json:
    return mapping(thing, "metadata", "labels")


def created_at(thing: Json) -> datetime:
    return moment(thing, "metadata", "creationTimestamp") or LONG_AGO


def owner_uids(thing: Json) -> set[str]:
    return {text(reference, "uid") for reference in items(thing, "metadata", "ownerReferences")}


def controller_of(thing: Json) -> Json:
    """Returns the reference to the object's controller, or {} if it has none."""
    references = items(thing, "metadata", "ownerReferences")
    return next((ref for ref in references if ref.get("controller")), {})


def condition(thing: Json, *types: str, status: str = "True") -> Json:
    """Returns the condition of the first of these types that has this status, or {}."""
    conditions = items(thing, "status", "conditions")
    holding = {text(each, "type"): each for each in conditions if each.get("status") == status}
    return next((holding[type] for type in types if type in holding), {})


def reason_text(report: Json) -> str:
    """Returns the reason and message of a condition or status, on one line."""
    parts = (text(report, "reason"), " ".join(text(report, "message").split()))
    return ": ".join(filter(None, parts))


class ApiObject:
    """Gives pods and workloads the fields that every Kubernetes object has."""

    json: Json

    @property
    def name(self) -> str:
        return name_of(self.json)

    @property
    def namespace(self) -> str:
        return namespace_of(self.json)

    @property
    def uid(self) -> str:
        return uid_of(self.json)

    @property
    def labels(self) -> Json:
        return labels_of(self.json)

    @property
    def controller(self) -> Json:
        return controller_of(self.json)

    @cached_property
    def created_at(self) -> datetime:
        return created_at(self.json)

    @property
    def is_leaving(self) -> bool:
        return bool(text(self.json, "metadata", "deletionTimestamp"))

    @property
    def spec(self) -> Json:
        return mapping(self.json, "spec")

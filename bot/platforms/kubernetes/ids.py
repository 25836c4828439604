"""Parses and builds job ids in kubectl's form: `[namespace/][kind/]name`."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import unquote

from bot.platforms.kubernetes.kinds import JOB, Kind, kind_called
from bot.platforms.kubernetes.objects import Json, is_name, name_of, namespace_of

_NAMESPACE, _KIND, _NAME = (
    r"(?P<namespace>[a-z0-9-]+)",
    r"(?P<kind>[\w.~-]+)",
    r"(?P<name>[a-z0-9.-]+)",
)
LINKS = (
    rf"/(?:namespaces|ns)/{_NAMESPACE}/{_KIND}/{_NAME}",  # the API, OpenShift
    rf"#!?/log/{_NAMESPACE}/{_NAME}/{_KIND}",  # Kubernetes Dashboard
    rf"#!?/(?P<kind>job|pod)/{_NAMESPACE}/{_NAME}",
    rf"/c/[^/]+/(?:explorer/|customresources/)?{_KIND}/{_NAMESPACE}/{_NAME}",  # Rancher, Headlamp
    rf"/kubernetes/{_KIND}/[^/]+/[^/]+/{_NAMESPACE}/{_NAME}",  # Google Cloud
    rf"[?&]var-namespace={_NAMESPACE}&(?:[^#]*&)?var-(?P<kind>pod)={_NAME}",  # Grafana
)


@dataclass(frozen=True)
class Address:
    namespace: str | None
    kind: Kind | None
    name: str


def id_of(kind: Kind, json: Json) -> str:
    word = "" if kind is JOB else f"{kind.word}/"
    return f"{namespace_of(json)}/{word}{name_of(json)}"


def parse(id: str, namespaces: Collection[str]) -> Address | None:
    *front, name = id.split("/")
    namespace = front.pop(0) if front and front[0] in namespaces else None
    kind = kind_called(front[0]) if front else None
    if not is_name(name) or len(front) > (1 if kind else 0):
        return None
    return Address(namespace, kind, name)


def in_link(url: str) -> str | None:
    for pattern in LINKS:
        match = re.search(pattern + r"(?![^/?#&])", unquote(url))
        if match and (kind := _kind_in_link(match["kind"])):
            return f"{match['namespace']}/{kind.word}/{match['name']}"
    return None


def _kind_in_link(word: str) -> Kind | None:
    """Accepts "jobs", Rancher's "batch.job" and OpenShift's "kubeflow.org~v1~PyTorchJob"."""
    if "volcano.sh" in word:
        return kind_called("vcjob") if "batch." in word else None
    return kind_called(word) or kind_called(re.split(r"[.~]", word)[-1])

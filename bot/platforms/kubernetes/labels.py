"""The labels and annotations that the bot reads, and those that it sets on what it changes."""

from __future__ import annotations

from datetime import UTC, datetime

from bot.model import PROTECT
from bot.platforms.kubernetes.objects import Json, labels_of, mapping, moment, number, text

QUEUE_LABEL = "kueue.x-k8s.io/queue-name"
REQUEST = "jobdoctor/request"
RETRY_OF = "jobdoctor/retry-of"
CANCELLED_AT = "jobdoctor/cancelled-at"
CANCELLED_GENERATION = "jobdoctor/cancelled-generation"
"""The job stops counting as cancelled when its spec changes again, as when someone resumes it."""
EARLIER_DEADLINE = "jobdoctor/earlier-deadline"
"""A pod is cancelled by its deadline, so a retry needs the one that it had."""

DEPLOYMENT_TOOLS = (
    r"(argocd\.argoproj\.io|(meta\.)?helm\.sh|(kustomize|helm)\.toolkit\.fluxcd\.io)/.*"
)


def with_annotations(thing: Json) -> Json:
    return labels_of(thing) | mapping(thing, "metadata", "annotations")


def cancelled_now() -> Json:
    return {CANCELLED_AT: f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"}


def cancelled_at(thing: Json) -> datetime | None:
    values = with_annotations(thing)
    generation = str(number(thing, "metadata", "generation"))
    holds = text(values, CANCELLED_GENERATION) in ("", generation)
    return moment(values, CANCELLED_AT) if holds else None


def is_protected(things: list[Json]) -> bool:
    """One label or annotation is enough to protect them all, whatever the others say."""
    return any(
        str(mapping(thing, "metadata", group).get(PROTECT, "false")).lower() != "false"
        for thing in things
        for group in ("labels", "annotations")
    )

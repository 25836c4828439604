"""POST /webhooks/alertmanager: a group of alerts, of which those that name a job count."""

from __future__ import annotations

import logging
from dataclasses import replace
from datetime import UTC, datetime

from starlette.exceptions import HTTPException

from bot.model.events import Bulletin, Report
from handlers.webhooks.source import Fields, Heard, Platforms, platform_called, section, text

MAX_ALERTS = 2000
SEND_FEWER = "Set `max_alerts: 1000` on the receiver, and add `job_name` to `group_by`."
log = logging.getLogger(__name__)


def parse(fields: Fields, platforms: Platforms, own: str | None) -> list[Heard]:
    alerts = fields.get("alerts")
    if not isinstance(alerts, list) or not all(isinstance(alert, dict) for alert in alerts):
        raise HTTPException(400, "`alerts` must be a list of objects, as Alertmanager sends it.")
    if len(alerts) > MAX_ALERTS:
        raise HTTPException(413, f"The body holds over {MAX_ALERTS} alerts. {SEND_FEWER}")
    # "Resolved" most often means that the job was deleted, which says nothing of how it went.
    firing = [alert for alert in alerts if alert.get("status", fields.get("status")) != "resolved"]
    heard = [each for alert in firing if (each := _heard(alert, platforms, own))]
    if ignored := len(firing) - len(heard):
        log.info("Ignored %d of %d alerts, which name no job that I look at", ignored, len(firing))
    left_out = fields.get("truncatedAlerts")
    if heard and isinstance(left_out, int) and 0 < left_out < 2**63:
        heard.append(Heard(_truncation(left_out, heard[0].event.platform)))
    return heard


def _heard(alert: Fields, platforms: Platforms, own: str | None) -> Heard | None:
    """A refusal would hold back the rest of the group for as long as this alert fires."""
    try:
        report = _report(section(alert, "labels"), platforms, own)
        return Heard(report, text(alert, "startsAt")) if report else None
    except HTTPException:
        return None


def _report(labels: Fields, platforms: Platforms, own: str | None) -> Report | None:
    names = (platform_called(text(labels, key), platforms) for key in ("platform", "cluster"))
    named = next(filter(None, names), own)
    if own not in (None, named):
        return None
    if id := text(labels, "job_id"):
        report: Report | None = Report(id, named)
    else:
        report = _on_kubernetes(labels, {named: platforms[named]} if named else platforms)
    if report is None:
        return None
    is_hint = report.is_hint or not (text(labels, "alertname") or "").endswith("Failed")
    return replace(report, owner=text(labels, "owner"), is_hint=is_hint)


def _on_kubernetes(labels: Fields, platforms: Platforms) -> Report | None:
    """`job` is Prometheus's scrape job. A scrape renames the labels it clashes with."""
    namespace = text(labels, "exported_namespace") or text(labels, "namespace")
    job, pod = text(labels, "job_name"), text(labels, "exported_pod") or text(labels, "pod")
    watched = {
        name: getattr(settings, "namespaces", [])
        for name, settings in platforms.items()
        if settings.kind == "kubernetes"
    }
    able = [name for name, some in watched.items() if not (some and namespace) or namespace in some]
    if not able or not (job or pod):
        return None
    id = "/".join(filter(None, (namespace, job or f"pod/{pod}")))
    # With no `namespaces` in the config, the alert may be about somebody else's.
    is_ours = any(namespace in watched[name] for name in able)
    return Report(id, able[0] if len(able) == 1 else None, is_hint=not (job and is_ours))


def _truncation(left_out: int, platform: str | None) -> Bulletin:
    return Bulletin(
        key=f"alertmanager truncated {platform} {datetime.now(UTC):%F}",
        platform=platform or "Alertmanager",
        topic="Alertmanager left alerts out",
        title=f"Alertmanager left {left_out:,} alert{'s' * (left_out != 1)} out of a webhook",
        text="The group was larger than the receiver's `max_alerts`, so I may have missed jobs.",
        steps=("Add `job_name` to the route's `group_by`, or raise `max_alerts`.",),
    )

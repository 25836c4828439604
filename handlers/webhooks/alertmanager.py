"""POST /webhooks/alertmanager takes a group of alerts, and reports those that name a job."""

from __future__ import annotations

import logging
from dataclasses import replace
from datetime import UTC, datetime

from starlette.exceptions import HTTPException

from bot.model.events import FaultReport, Report
from handlers.webhooks.source import Fields, Parsed, Platforms, platform_called, section, text

MAX_ALERTS = 2000
SEND_FEWER = "Set `max_alerts: 1000` on the receiver, and add `job_name` to `group_by`."
log = logging.getLogger(__name__)


def parse(fields: Fields, platforms: Platforms, implied: str | None) -> list[Parsed]:
    alerts = fields.get("alerts")
    if not isinstance(alerts, list) or not all(isinstance(alert, dict) for alert in alerts):
        raise HTTPException(400, "`alerts` must be a list of objects, as Alertmanager sends it.")
    if len(alerts) > MAX_ALERTS:
        raise HTTPException(413, f"The body holds over {MAX_ALERTS} alerts. {SEND_FEWER}")
    # "Resolved" most often means that the job was deleted, which says nothing of how it went.
    firing = [alert for alert in alerts if alert.get("status", fields.get("status")) != "resolved"]
    parsed = [each for alert in firing if (each := _parse_alert(alert, platforms, implied))]
    if ignored := len(firing) - len(parsed):
        log.info("Ignored %d of %d alerts, which name no job that I look at", ignored, len(firing))
    left_out = fields.get("truncatedAlerts")
    if parsed and isinstance(left_out, int) and 0 < left_out < 2**63:
        parsed.append(Parsed(_truncation(left_out, parsed[0].event.platform)))
    return parsed


def _parse_alert(alert: Fields, platforms: Platforms, implied: str | None) -> Parsed | None:
    """Skips a malformed alert: a 400 would block its whole group for as long as it fires."""
    try:
        report = _report(section(alert, "labels"), platforms, implied)
        return Parsed(report, text(alert, "startsAt")) if report else None
    except HTTPException:
        return None


def _report(labels: Fields, platforms: Platforms, implied: str | None) -> Report | None:
    names = (platform_called(text(labels, key), platforms) for key in ("platform", "cluster"))
    named = next(filter(None, names), implied)
    if implied not in (None, named):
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
    # The label `job` is Prometheus's own. Prometheus prefixes clashing labels with `exported_`.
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


def _truncation(left_out: int, platform: str | None) -> FaultReport:
    return FaultReport(
        key=f"alertmanager truncated {platform} {datetime.now(UTC):%F}",
        platform=platform or "Alertmanager",
        topic="Alertmanager left alerts out",
        title=f"Alertmanager left {left_out:,} alert{'s' * (left_out != 1)} out of a webhook",
        text="The group was larger than the receiver's `max_alerts`, so I may have missed jobs.",
        steps=("Add `job_name` to the route's `group_by`, or raise `max_alerts`.",),
    )

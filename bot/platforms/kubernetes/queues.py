"""Finds out why Kueue or Volcano holds a job back."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from bot.platforms.kubernetes.api import Api
from bot.platforms.kubernetes.kinds import VOLCANO_JOB
from bot.platforms.kubernetes.labels import QUEUE_LABEL
from bot.platforms.kubernetes.objects import (
    Json,
    condition,
    created_at,
    items,
    labels_of,
    name_of,
    text,
)
from bot.platforms.kubernetes.workloads import Workload

KUEUE_VERSIONS = ("kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1")
JOB_UID_LABEL = "kueue.x-k8s.io/job-uid"

Hold = tuple[str, Json]
"""This names the object that reports the hold, and gives its reason and message."""
Admission = tuple[str, Json]
"""This is the apiVersion in which the cluster serves a Kueue Workload, and the Workload."""


def admission_of(api: Api, job: Workload) -> Admission | None:
    """Looks even if the job has no queue label, since Kueue can be set to manage every job."""
    selector = f"{JOB_UID_LABEL}={job.uid}"
    for version in KUEUE_VERSIONS:
        if found := api.list_if_offered(version, "workloads", job.namespace, selector):
            return version, max(found, key=created_at)
    return None


class Queues:
    """Reads one namespace's queues at most once, and only if a job uses them."""

    def __init__(self, api: Api, namespace: str, only: Workload | None = None) -> None:
        selector = f"{JOB_UID_LABEL}={only.uid}" if only else ""

        def admissions() -> dict[str, Json]:
            for version in KUEUE_VERSIONS:
                found = api.list_if_offered(version, "workloads", namespace, selector)
                if found is not None:
                    found.sort(key=created_at)
                    return {text(labels_of(each), JOB_UID_LABEL): each for each in found}
            return {}

        def groups() -> dict[str, Json]:
            found = api.list_if_offered("scheduling.volcano.sh/v1beta1", "podgroups", namespace)
            return {name_of(group): group for group in found or []}

        self._admissions: Callable[[], dict[str, Json]] = cache(admissions)
        self._groups: Callable[[], dict[str, Json]] = cache(groups)

    def holds(self, workload: Workload) -> list[Hold]:
        """Returns the reasons why the job is held, the most informative first."""
        return self._by_kueue(workload) + self._by_volcano(workload)

    def _by_kueue(self, workload: Workload) -> list[Hold]:
        if QUEUE_LABEL not in workload.labels:
            return []
        admission = self._admissions().get(workload.uid, {})
        if condition(admission, "Admitted") and not condition(admission, "Evicted"):
            return []
        checks = [
            {
                "reason": "AdmissionCheck",
                "message": f"{text(check, 'name')}: {text(check, 'message')}",
            }
            for check in items(admission, "status", "admissionChecks")
            if check.get("state") != "Ready" and condition(admission, "QuotaReserved")
        ]
        no_quota = condition(admission, "QuotaReserved", status="False")
        reports = [no_quota, *checks, condition(admission, "Evicted")]
        return [(f"workload/{name_of(admission)}", report) for report in reports if report]

    def _by_volcano(self, workload: Workload) -> list[Hold]:
        key = ("metadata", "annotations", "scheduling.k8s.io/group-name")
        names = {text(pod.json, *key) for pod in workload.pods if not pod.node} - {""}
        if workload.kind is VOLCANO_JOB:
            names.add(f"{workload.name}-{workload.uid}")
        groups = [self._groups().get(name, {}) for name in sorted(names)]
        # A group keeps its Unschedulable condition after it has been placed.
        return [
            (f"podgroup/{name_of(group)}", report)
            for group in groups
            if text(group, "status", "phase") not in ("Running", "Completed")
            if (report := condition(group, "Unschedulable"))
        ]

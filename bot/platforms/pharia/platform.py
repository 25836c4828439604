from __future__ import annotations

import re
from dataclasses import replace
from typing import ClassVar

from bot.errors import ByHand, NotFound, PlatformError
from bot.model import Job, Plan
from bot.platforms.kubernetes.objects import Json, labels_of
from bot.platforms.pharia import groups
from bot.platforms.ray.base import OnRay
from bot.platforms.ray.cluster import Cluster
from bot.platforms.ray.kuberay import KubeRay
from bot.platforms.ray.requests import Request
from bot.platforms.ray.settings import RaySettings
from bot.platforms.unread import gap_on_error, joined, unread
from knowledge.model import Evidence, State

ISSUED_BY_RAY = re.compile(r"raysubmit_[A-Za-z0-9]{16}")
"""Any other unknown id is more likely a typo, or another platform's, than a job that Ray lost."""


class PhariaSettings(RaySettings):
    cluster_word: ClassVar[str | None] = "finetuning"


class Pharia(OnRay):
    Settings = PhariaSettings
    after_a_restart = "Afterwards the logs of finished jobs are only in Aim and in my copies."

    def find(self, id: str) -> list[Job]:
        found = super().find(id)
        if not found and ISSUED_BY_RAY.fullmatch(id) and (restart := self._recent_restart()):
            raise NotFound(
                f"{self.name} has no job `{id}`. If it had one, a restart of its head ended it "
                f"and left its log only in Aim. {restart}"
            )
        return found

    def how_to_retry(self, job: Job) -> ByHand:
        return ByHand(
            "I can reach only the Ray cluster behind PhariaFinetuning, and Pharia may neither "
            "track a job that I start there nor keep its model. Submit it again in PhariaStudio "
            "or through Pharia's API.",
            None,
        )

    def plan_cancel(self, job: Job) -> Plan:
        plan = super().plan_cancel(job)
        note = "I stop it in Ray, not through Pharia, whose own list may not show that."
        return replace(plan, notes=(*plan.notes, note))

    def evidence(self, job: Job) -> Evidence:
        evidence = super().evidence(job)
        if self.kuberay is None or job.state is not State.FAILED:
            return evidence
        try:
            head = self.kuberay.head()
        except PlatformError as error:
            return joined(evidence, unread("Pharia's head pod", error, from_platform=True))
        exited = any(fact.name == "exit_code" for fact in evidence.facts)
        facts = head.facts(job, exited=exited) if head else []
        return replace(evidence, facts=(*facts, *evidence.facts))

    def explain_shortage(self, requests: list[Request], cluster: Cluster) -> Evidence:
        by_present_nodes = super().explain_shortage(requests, cluster)
        if self.kuberay is None:
            return by_present_nodes
        gaps: list[str] = []
        with gap_on_error(gaps, "Pharia's worker groups"):
            manifest = self.kuberay.cluster()
            for request in requests:
                if facts := groups.shortage(request, manifest):
                    return Evidence(facts=tuple(facts))
            return _while_growing(self.kuberay, manifest, requests[0], by_present_nodes)
        return replace(by_present_nodes, gaps=tuple(gaps))


def _while_growing(
    kuberay: KubeRay, manifest: Json, request: Request, by_present_nodes: Evidence
) -> Evidence:
    """The manifest allows the request, so the reason lies with the workers that should hold it."""
    suited = groups.suited_to(request, manifest)
    starting = kuberay.starting_workers(manifest)
    pods = [pod for pod in starting if labels_of(pod).get("ray.io/group") in suited]
    if not pods and request.only(groups.DECLARED) != request:
        return by_present_nodes
    workers = kuberay.host.pod_evidence(pods, State.PENDING) if pods else Evidence()
    return replace(workers, facts=(*request.facts("no_node_yet", "ray status"), *workers.facts))

"""Collects a workload's statuses, events and logs as evidence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import NotAllowed, PlatformError
from bot.platforms.kubernetes import pod_logs, resources
from bot.platforms.kubernetes.api import Api
from bot.platforms.kubernetes.events import Event, Events
from bot.platforms.kubernetes.kinds import JOB, POD
from bot.platforms.kubernetes.objects import Json, items, mapping, number, reason_text, text, uid_of
from bot.platforms.kubernetes.pod_ranks import RankOf, no_rank, ranks_in
from bot.platforms.kubernetes.pods import Container, Pod, relevant_pods
from bot.platforms.kubernetes.queues import Queues
from bot.platforms.kubernetes.workloads import Workload
from bot.platforms.unread import gap_on_error, joined, unread
from knowledge.model import Evidence, Fact, Log, State

MAX_CLAIMS_READ = 20
_VANISHED = "was deleted while the others were running"


def of_workload(api: Api, workload: Workload) -> Evidence:
    state = workload.state
    pods = relevant_pods(
        workload.pods, failed=state is State.FAILED, succeeded=state is State.SUCCEEDED
    )
    collector = _Collector(api, state, pods, ranks_in(workload))
    if workload.was_cancelled:  # The workload's statuses only show how the job was stopped.
        subject = f"{workload.kind.word}/{workload.name}"
        collector.statuses.append(f"{subject}: cancelled on request, through Job Doctor")
        return collector.evidence()
    if workload.deleted_at:
        collector.facts.append(Fact("cancelled_by", "someone who deleted it", "deletionTimestamp"))
        return collector.evidence()
    collector.add_pods()
    collector.add_workload(workload)
    collector.add_set_up(workload)
    if state is not State.SUCCEEDED:
        collector.add_events(workload.namespace, workload)
    if not state.has_ended:
        collector.add_queues(workload)
        collector.add_fit(workload)
    return collector.evidence()


def of_pods(api: Api, pods: Sequence[Pod], state: State | None) -> Evidence:
    pods = relevant_pods(
        pods, failed=state in (None, State.FAILED), succeeded=state is State.SUCCEEDED
    )
    collector = _Collector(api, state, pods)
    collector.add_pods()
    for namespace in sorted({pod.namespace for pod in pods}):
        collector.add_events(namespace, None)
    collector.add_fit(None)
    return collector.evidence()


def fit(api: Api, specs: Sequence[Json], *, together: bool = False) -> list[Fact]:
    nodes = api.list_if_offered("v1", "nodes", None) if specs else None
    return resources.fit(specs, nodes, together=together) if nodes else []


class _Collector:
    """Collects the evidence. Advice quotes the first fact of a name, so order matters."""

    def __init__(
        self, api: Api, state: State | None, pods: Sequence[Pod], rank_of: RankOf = no_rank
    ) -> None:
        self.api = api
        self.rank_of = rank_of
        self.vanished: dict[str, str | None] = {}
        self.state = state
        self.pods = pods
        self.facts: list[Fact] = []
        self.statuses: list[str] = []
        self.events: list[Event] = []
        self.gaps: list[str] = []
        self.missing = Evidence()

    def evidence(self) -> Evidence:
        events = [event.line for event in sorted(self.events, key=lambda event: event.last)]
        own = [
            Log.of(name, "\n".join(dict.fromkeys(lines)) + "\n", from_platform=True)
            for name, lines in (("events", events), ("status", self.statuses))
            if lines
        ]
        logs = (*self._container_logs(), *own)
        facts = tuple(dict.fromkeys(self.facts))
        found = Evidence(logs, facts, self.api.settings.kind, self.state, tuple(self.gaps))
        return joined(found, self.missing)

    def add_pods(self) -> None:
        containers = [(pod, container) for pod in self.pods for container in pod.containers]
        for pod, container in sorted(containers, key=lambda pair: not pair[1].ran_out_of_memory):
            if pod.phase != "Succeeded" or container.ran_out_of_memory:
                self._add_container(pod, container)
        crashed = [(pod, container) for pod, container in containers if container.failures]
        if crashed and self.state is State.RUNNING:
            # The kubelet reports this only between restarts, and never when a Job replaces pods.
            pod, container = crashed[0]
            line = f"pod/{pod.name}: container {container.name} failed, and the job has not ended"
            self._add_facts(f"pod/{pod.name}", line, reason="CrashLoopBackOff")
        for pod in self.pods:
            for report in (mapping(pod.json, "status"), pod.disruption, pod.unscheduled):
                self._add_report(f"pod/{pod.name}", report)
            if pod.is_troubled:
                self._add_facts(f"pod/{pod.name}", node=pod.node, time_limit=_deadline(pod.spec))

    def add_workload(self, workload: Workload) -> None:
        if workload.kind is POD or workload.state is State.SUCCEEDED:
            return
        subject = f"{workload.kind.word}/{workload.name}"
        self._add_report(subject, workload.status.report)
        spec = workload.spec
        self._add_facts(
            subject, time_limit=_deadline(spec) or _deadline(mapping(spec, "runPolicy"))
        )
        if workload.state is State.FAILED and not any(
            pod.is_troubled or pod.is_live for pod in self.pods
        ):
            self._add_facts(subject, pods_gone="yes")
            self.gaps.append(
                "No failed pod of this job is left, so there is no log of the failure."
            )

    def add_set_up(self, workload: Workload) -> None:
        """The first container of the most numerous role stands for the job."""
        role = max(workload.roles, key=lambda role: role.count, default=None)
        for container in items(role.spec, "containers")[:1] if role else ():
            gpus = sum(each.count * resources.gpus_of(each.spec) for each in workload.roles)
            self._add_facts(
                f"{workload.kind.word}/{workload.name}",
                job_image=text(container, "image"),
                job_memory=text(container, "resources", "limits", "memory"),
                job_gpus=str(gpus or ""),
            )

    def add_events(self, namespace: str, workload: Workload | None) -> None:
        try:
            events = Events(self.api.list("v1", "events", namespace))
            found = [event for pod in self.pods for event in events.of_pod(pod)]
            if workload:
                found += events.of_controllers(workload) + events.of_deleted_pods(workload)
                self.vanished = events.vanished(workload)
            for event in found:
                self._add_event(event)
            for claim in self._awaited_claims(namespace):
                self.events += self._claim_events(namespace, claim, events)
        except PlatformError as error:
            self.missing = unread("events", error, from_platform=True)

    def add_queues(self, workload: Workload) -> None:
        with gap_on_error(self.gaps, "The job's queue"):
            holds = Queues(self.api, workload.namespace, workload).holds(workload)
            for subject, report in holds[:1]:
                self._add_report(subject, report)

    def add_fit(self, workload: Workload | None) -> None:
        specs = [pod.spec for pod in self.pods if pod.is_live and not pod.node]
        together = False
        if workload and workload.kind not in (JOB, POD):
            wanted = [role.spec for role in workload.roles for _ in range(min(role.count, 10_000))]
            together = workload.kind.is_gang(workload.json, len(wanted))
            if specs and together:
                specs = [pod.spec for pod in self.pods if pod.is_live]
            elif not workload.pods and not workload.status.state:
                specs = wanted  # Volcano makes no pods until the gang has room.
        with gap_on_error(self.gaps, "Node sizes"):
            self.facts += fit(self.api, specs, together=together)

    def _add_container(self, pod: Pod, container: Container) -> None:
        subject = f"pod/{pod.name}"
        title = f"{subject}: {'init ' * container.is_init}container {container.name}"
        for end in container.failures:
            code, message = number(end, "exitCode"), text(end, "message").strip()
            line = f"{title} terminated: {text(end, 'reason') or 'Error'} (exit code {code})"
            self.statuses += [line, *([f"{title}: {message}"] if message else [])]
            self._add_facts(subject, line, reason=text(end, "reason"), exit_code=str(code))
            self._add_facts(subject, line, signal=text(end, "signal"))
        if container.is_stuck:
            line = f"{title} waiting: {reason_text(container.waiting)}"
            self.statuses.append(line)
            self._add_facts(subject, line, reason=text(container.waiting, "reason"))
        if container.failures or container.is_stuck:
            self._add_facts(
                subject,
                container=container.name,
                node=pod.node,
                image=text(container.spec, "image"),
                memory_limit=text(container.spec, "resources", "limits", "memory"),
                restarts=str(container.restarts or ""),
            )

    def _add_report(self, subject: str, report: Json) -> None:
        if reason_text(report):
            line = f"{subject}: {reason_text(report)}"
            # A RayJob's message is the end of the driver's log, with its line breaks.
            message = text(report, "message").strip()
            whole = f"{subject}: {text(report, 'reason')}\n{message}"
            self.statuses.append(whole if "\n" in message else line)
            self._add_facts(subject, line, reason=text(report, "reason"))

    def _add_event(self, event: Event) -> None:
        self.events.append(event)
        if event.reason in ("Preempted", "Evicted"):
            self._add_facts(event.subject, event.line, reason=event.reason)
        if resources.exceeds_whole_quota(event.message):
            self._add_facts(event.subject, event.line, over_whole_quota="yes")

    def _add_facts(self, subject: str, line: str = "", /, **values: str) -> None:
        source = subject.replace("/", " ", 1)
        self.facts += [Fact(name, value, source, line) for name, value in values.items() if value]

    def _awaited_claims(self, namespace: str) -> list[str]:
        claims = {
            f"{pod.name}-{text(volume, 'name')}"
            if "ephemeral" in volume
            else text(volume, "persistentVolumeClaim", "claimName")
            for pod in self.pods
            if not pod.has_started and pod.namespace == namespace
            for volume in items(pod.spec, "volumes")
        }
        return sorted(claims - {""})[:MAX_CLAIMS_READ]

    def _claim_events(self, namespace: str, name: str, events: Events) -> list[Event]:
        try:
            claim = self.api.get("v1", "persistentvolumeclaims", namespace, name)
        except NotAllowed:
            return events.of_claim(name, None)
        if not claim or text(claim, "status", "phase") == "Bound":
            return []
        return events.of_claim(name, uid_of(claim))

    def _container_logs(self) -> list[Log]:
        pods = [pod for pod in self.pods if any(each.has_run for each in pod.containers)]
        if self.state is State.FAILED and any(pod.failed_at for pod in pods):
            # A rank that ended well may have left the others waiting.
            has_no_rank = {pod for pod in pods if self.rank_of(pod.name) is None}
            pods = [pod for pod in pods if pod.failed_at or pod.is_live or pod not in has_no_rank]
        # A job that succeeded got past whatever ended a container's earlier run.
        with_earlier = self.state is not State.SUCCEEDED
        logs, gaps = pod_logs.to_explain(self.api, pods, self.rank_of, with_earlier)
        self.gaps += gaps
        return logs + [
            replace(Log.of(f"pod {name}", "", node=node), rank=rank, death=_VANISHED)
            for name, node in self.vanished.items()
            if (rank := self.rank_of(name)) is not None
        ]


def _deadline(spec: Json) -> str:
    seconds = number(spec, "activeDeadlineSeconds")
    return f"{seconds} s" if seconds else ""

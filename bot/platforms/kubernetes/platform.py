from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from bot.errors import NotAllowed, PlatformError, Refusal, before_the_write
from bot.model import Fix, Job, LastOutput, Limit, Node, Plan, Progress, Remedy, Target
from bot.platforms import fixes
from bot.platforms.changes import changed_since_preview
from bot.platforms.kubernetes import (
    cancelling,
    cleaning,
    copies,
    deleted_jobs,
    evidence,
    fixing,
    ids,
    labels,
    node_records,
    pod_logs,
    resources,
    retrying,
    workloads,
)
from bot.platforms.kubernetes.api import Api, Place
from bot.platforms.kubernetes.kinds import JOB, Kind, kind_called
from bot.platforms.kubernetes.last_output import last_output_of
from bot.platforms.kubernetes.objects import Json, mapping, name_of, text, uid_of
from bot.platforms.kubernetes.pod_ranks import ranks_in
from bot.platforms.kubernetes.pods import Pod
from bot.platforms.kubernetes.settings import KubernetesSettings
from bot.platforms.kubernetes.stacks import stacks_command
from bot.platforms.kubernetes.staleness import Namespace
from bot.platforms.kubernetes.summary import Summaries, is_current, owner_of
from bot.platforms.kubernetes.workloads import Workload
from bot.platforms.protocol import LATE, Ending, NodeRecords, Platform
from bot.platforms.unread import joined
from knowledge.model import Evidence, Fact, State

RECENT = timedelta(days=7)
NAMESPACES_AT_ONCE = 4

T = TypeVar("T")


class Kubernetes(Platform[KubernetesSettings]):
    Settings = KubernetesSettings

    def __init__(
        self, name: str, settings: KubernetesSettings, host: Platform[Any] | None = None
    ) -> None:
        super().__init__(name, settings, host)
        self.api = Api(name, settings)

    @property
    def namespaces(self) -> list[str]:
        return self.api.namespaces

    def find(self, id: str) -> list[Job]:
        return [self._job(workload) for workload in self._find(id)]

    def jobs(self, states: Collection[State], accounts: Collection[str] | None = None) -> list[Job]:
        since = datetime.now(UTC) - RECENT

        def is_wanted(workload: Workload) -> bool:
            is_theirs = not accounts or owner_of(workload, self.settings.owner_keys) in accounts
            return is_theirs and workload.state in states and is_current(workload, since)

        return self._listed(is_wanted)

    def changes(self, since: datetime) -> list[Job]:
        return self._listed(lambda workload: is_current(workload, since - LATE))

    def last_output(self, job: Job) -> LastOutput | None:
        workload = self._reload(job)
        return last_output_of(self.api, workload) if workload else None

    def stacks_command(self, job: Job) -> str | None:
        workload = self._reload(job)
        return stacks_command(workload) if workload else None

    def evidence(self, job: Job) -> Evidence:
        if workload := self._reload(job):
            return evidence.of_workload(self.api, workload)
        return self._deleted(job)

    def logs_at_risk(self, target: Target) -> Iterator[tuple[Job, Evidence]]:
        if target.plan.loses_log and (workload := self._reload(target.job)):
            keeps_finished = cancelling.KEEPS_FINISHED_PODS in target.plan.handles
            pods = [pod for pod in workload.pods if pod.is_live or not keeps_finished]
            found = evidence.of_workload(self.api, workload)
            own = [log for log in found.logs if log.from_platform]
            yield target.job, replace(found, logs=(*pod_logs.deleted_with(self.api, pods), *own))

    def ending(self, job: Job) -> Ending | None:
        found = deleted_jobs.ending(self.api, *self._place(job), job)
        return found and Ending(found.job, joined(self._deleted(found.job), found.evidence))

    def pod_evidence(self, pods: Sequence[Json], state: State | None = None) -> Evidence:
        """Takes pods as `api.list` returns them, and the state of the job that they belong to."""
        return evidence.of_pods(self.api, [Pod(pod) for pod in pods], state)

    def fit(self, pods: Sequence[Json]) -> tuple[Fact, ...]:
        """Returns `fits_a_node` and `largest_node` for pods or pod templates, if known."""
        try:
            return tuple(evidence.fit(self.api, [mapping(pod, "spec") for pod in pods]))
        except PlatformError:
            return ()

    def id_in_link(self, url: str) -> str | None:
        return ids.in_link(url)

    def nodes(self) -> list[Node]:
        nodes, taken = self.api.list("v1", "nodes", None), None
        if any(resources.node_of(node).gpus for node in nodes):
            with suppress(PlatformError):  # The right to see every namespace's pods is optional.
                taken = resources.gpus_by_node(self.api.live_pods_everywhere())
        return [resources.node_of(node, taken) for node in nodes]

    def node_records(self, since: datetime, until: datetime) -> NodeRecords:
        return node_records.read(self.api, since)

    def gpu_labels(self, job: Job) -> Mapping[str, int | None]:
        if not (workload := self._reload(job)):
            return {}
        rank_of = ranks_in(workload)
        return {f"{pod.namespace}/{pod.name}": rank_of(pod.name) for pod in workload.pods}

    def limits(self, accounts: Collection[str]) -> list[Limit]:
        """Ignores `accounts`, because a quota applies to everyone in its namespace."""
        return [
            Limit(
                f"namespace {namespace}, quota {name_of(quota)}",
                resource,
                str(limit),
                text(quota, "status", "used", resource) or None,
            )
            for namespace in self.namespaces
            for quota in self.api.list("v1", "resourcequotas", namespace)
            for resource, limit in (
                mapping(quota, "status", "hard") | mapping(quota, "spec", "hard")
            ).items()
        ]

    def plan_retry(self, job: Job, key: str) -> Plan:
        return self._copy(self._reload_or_refuse(job), None)[1]

    def remedies(self, job: Job) -> Collection[Remedy]:
        if job.is_part:
            return set()
        offered = fixing.remedies(kind_called(job.labels.get("jobdoctor/kind", "")))
        return offered if job.nodes else offered - {Remedy.AVOID_NODE}

    def plan_fix(self, job: Job, key: str, fix: Fix) -> Plan:
        node = fixes.node_to_avoid(job, fix) if fix.remedy is Remedy.AVOID_NODE else None
        return self._copy(self._reload_or_refuse(job), Fix(fix.remedy, node, fix.hours_needed))[1]

    def retry(self, job: Job, plan: Plan, key: str) -> Job:
        with before_the_write():
            old = self._reload_or_refuse(job)
            new, fresh = self._copy(old, plan.fix)
            if fresh.spec_hash != plan.spec_hash:
                raise changed_since_preview(job.address)
            collection, names = old.place[:3], copies.names(old)
            name = next((name for name in names if not self.api.get(*collection, name)), None)
        if name is None:
            raise Refusal(f"{job.address} has too many retries. Delete the old ones first.")
        created = self.api.create(*collection, copies.named(new, old, name, key))
        return self._job(workloads.just_created(old.kind, created))

    def find_retry(self, job: Job, plan: Plan, key: str) -> Job | None:
        kind, place = self._place(job)
        found = self.api.list(*place[:3], f"{labels.REQUEST}={key}")
        return self._job(workloads.with_pods(self.api, kind, found[0])) if found else None

    def plan_cancel(self, job: Job) -> Plan:
        return cancelling.plan(self.api, self._reload_or_refuse(job))

    def cancel(self, job: Job, plan: Plan) -> None:
        cancelling.cancel(self.api, self._reload_or_refuse(job), plan)

    def stale(self, older_than: timedelta, only: Job | None = None) -> list[Target]:
        def listed(name: str) -> list[Target]:
            namespace, summaries = Namespace(self.api, name), Summaries(self.api, name)
            return [
                Target(summaries.job(workload), plan)
                for workload in namespace.workloads
                if only is None or only.uid == workload.uid
                if (plan := cleaning.plan(namespace, workload, older_than))
            ]

        names = [name for name in self.namespaces if only is None or name == only.namespace]
        return _in_parallel(listed, names)

    def clean(self, job: Job, plan: Plan) -> None:
        cleaning.clean(Namespace(self.api, str(job.namespace)), job, plan)

    def cleaned(self, job: Job, plan: Plan) -> Progress | None:
        return cleaning.progress(self.api, self._place(job)[1], job, plan)

    def _deleted(self, job: Job) -> Evidence:
        gap = f"{job.id} has been deleted from {self.name}, and its logs with it."
        return Evidence(platform=self.settings.kind, state=job.state, gaps=(gap,))

    def _copy(self, old: Workload, fix: Fix | None) -> tuple[Json, Plan]:
        retrying.refuse_if_unfinished(old)
        retrying.refuse_if_unfaithful(old)
        new, edits = copies.draft(old), fixing.Edits()
        if fix:
            nodes = self.api.list_if_offered("v1", "nodes", None) or []
            edits = fixing.apply(self, old, new, fix, nodes)
        return new, retrying.plan(old, new, fix, edits)

    def _listed(self, is_wanted: Callable[[Workload], bool]) -> list[Job]:
        def listed(namespace: str) -> list[Job]:
            wanted = filter(is_wanted, workloads.in_namespace(self.api, namespace))
            return list(map(Summaries(self.api, namespace).job, wanted))

        return _in_parallel(listed, self.namespaces)

    def _job(self, workload: Workload) -> Job:
        return Summaries(self.api, workload.namespace, workload).job(workload)

    def _find(self, id: str) -> list[Workload]:
        address = ids.parse(id, self.namespaces)
        if address is None:
            return []
        namespace, kind, name = address.namespace, address.kind, address.name
        if namespace is None:
            return self._in_any_namespace(address)
        # `namespace/name` is a batch Job's own id, so it means no other kind while one exists.
        found = workloads.named(self.api, namespace, name, kind or JOB)
        return found if found or kind else workloads.named(self.api, namespace, name, None)

    def _in_any_namespace(self, address: ids.Address) -> list[Workload]:
        refusals = []

        def search(namespace: str) -> list[Workload]:
            try:
                return workloads.named(self.api, namespace, address.name, address.kind)
            except NotAllowed as refusal:
                refusals.append(refusal)
                return []

        found = _in_parallel(search, self.namespaces)
        if refusals and not found:
            raise refusals[0]
        return found

    def _place(self, job: Job) -> tuple[Kind, Place]:
        address = ids.parse(job.id, self.namespaces)
        if address is None or address.namespace is None:
            raise NotAllowed(f"{job.address} is outside `platforms.{self.name}.namespaces`.")
        kind = workloads.as_served(self.api, address.kind or JOB, address.namespace, address.name)
        return kind, (kind.version, kind.plural, address.namespace, address.name)

    def _reload(self, job: Job) -> Workload | None:
        kind, place = self._place(job)
        json = self.api.get(*place)
        if json is None or uid_of(json) != job.uid:
            return None
        return workloads.with_pods(self.api, kind, json)

    def _reload_or_refuse(self, job: Job) -> Workload:
        if workload := self._reload(job):
            return workload
        raise Refusal(f"{job.address} has been deleted, and its spec with it.")


def _in_parallel(read: Callable[[str], list[T]], namespaces: list[str]) -> list[T]:
    with ThreadPoolExecutor(NAMESPACES_AT_ONCE) as pool:
        return [each for found in pool.map(read, namespaces) for each in found]

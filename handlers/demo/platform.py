"""The demo's processes, as a platform that the bot can ask and act on."""

import re
from collections.abc import Collection
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta

from bot.config import PlatformSettings
from bot.errors import Refusal
from bot.model import (
    PROTECT,
    Change,
    Fix,
    Job,
    Limit,
    Node,
    Owner,
    Plan,
    Progress,
    Remedy,
    Target,
    spec_hash,
    wording,
)
from bot.platforms import fixes
from bot.platforms.protocol import NodeRecords, Platform
from handlers.demo.scheduler import Run, Scheduler, Spec
from handlers.demo.scripts.llama_sft import BAD_NODE, STUCK_RANK
from knowledge.model import Evidence, Fact, Log, State
from knowledge.nodes.model import NodeReport

NAME = "demo"
OWNER = "ana"
SETTINGS = PlatformSettings(kind="demo", max_memory_gb=1)

GPU_NODES = ("gpu-16", "gpu-17", "gpu-18", "gpu-19")
GPUS_PER_NODE = 8

_STEP = re.compile(r"step (\d+)/(\d+) loss (\S+)\s")
_MEMORY = "memory"
_ONLY_COPY = "It saved weights, but did not finish. This may be the only copy."


class DemoPlatform(Platform):
    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__(NAME, SETTINGS)
        self._scheduler = scheduler

    def find(self, id: str) -> list[Job]:
        runs = self._scheduler.runs()
        return [self._job(run) for run in runs if id in (run.id, run.spec.name)]

    def jobs(self, states: Collection[State], accounts: Collection[str] | None = None) -> list[Job]:
        if accounts is not None and OWNER not in accounts:
            return []
        return [self._job(run) for run in self._scheduler.runs() if run.state in states]

    def evidence(self, job: Job) -> Evidence:
        run = self._scheduler.run(job.id)
        logs = (Log.of(run.log.name, run.output()),) if run.started_at else ()
        return Evidence(logs, _facts(run), state=run.state)

    def nodes(self) -> list[Node]:
        running = [run for run in self._scheduler.runs() if run.state is State.RUNNING]
        busy = {node for run in running for node in run.spec.nodes}
        return [Node(n, GPUS_PER_NODE, 0 if n in busy else GPUS_PER_NODE) for n in GPU_NODES]

    def node_records(self, since: datetime, until: datetime) -> NodeRecords:
        """The demo has no GPU, so this stands in for the monitoring of the node where jobs hang."""
        gpu, before = STUCK_RANK % GPUS_PER_NODE, timedelta(minutes=11)
        reports = (
            NodeReport(BAD_NODE, (run.ended_at - before).timestamp(), "DCGM", "Xid 79", gpu)
            for run in self._scheduler.runs()
            if run.ended_at and run.state is State.FAILED and BAD_NODE in run.spec.nodes
        )
        return NodeRecords(tuple(reports), dict.fromkeys(GPU_NODES, GPUS_PER_NODE))

    def limits(self, accounts: Collection[str]) -> list[Limit]:
        return [Limit("each retry", "memory", f"{self.settings.max_memory_gb * 1024:g} MiB")]

    def plan_retry(self, job: Job, key: str) -> Plan:
        run = self._scheduler.run(job.id)
        return Plan(_hash(run), runs_as="a process on this computer", resumes=run.spec.resumes)

    def remedies(self, job: Job) -> Collection[Remedy]:
        applies = {Remedy.MORE_MEMORY: _MEMORY in job.labels, Remedy.AVOID_NODE: bool(job.nodes)}
        return [remedy for remedy in applies if applies[remedy]]

    def plan_fix(self, job: Job, key: str, fix: Fix) -> Plan:
        spec = self._scheduler.run(job.id).spec
        _, change = self._fixed(job, spec, fix)
        return replace(self.plan_retry(job, key), changes=(change,), fix=fix)

    def retry(self, job: Job, plan: Plan, key: str) -> Job:
        spec = self._as_planned(job, plan).spec
        if plan.fix:
            spec, _ = self._fixed(job, spec, plan.fix)
        return self._job(self._scheduler.submit(spec, key))

    def find_retry(self, job: Job, plan: Plan, key: str) -> Job | None:
        return next((self._job(run) for run in self._scheduler.runs() if run.key == key), None)

    def plan_cancel(self, job: Job) -> Plan:
        run = self._scheduler.run(job.id)
        notes = ["Its process is killed. Its log and files stay."] if run.started_at else []
        notes += [
            f"Job {other.id} waits for it, and will then start."
            for other in self._scheduler.runs()
            if other.spec.after == run.id and other.state is State.PENDING
        ]
        return Plan(_hash(run), notes=tuple(notes))

    def cancel(self, job: Job, plan: Plan) -> None:
        self._scheduler.cancel(self._as_planned(job, plan).id)

    def stale(self, older_than: timedelta, only: Job | None = None) -> list[Target]:
        now = datetime.now(UTC)
        return [
            Target(self._job(run), _cleanup_plan(run, now - run.ended_at))
            for run in self._scheduler.runs()
            if run.ended_at and now - run.ended_at >= older_than
            if not run.spec.is_protected and run.scratch() and (only is None or only.uid == run.id)
        ]

    def clean(self, job: Job, plan: Plan) -> None:
        self._scheduler.remove(self._as_planned(job, plan).id)

    def cleaned(self, job: Job, plan: Plan) -> Progress | None:
        if self._scheduler.folder_of(job.id).exists():
            return None
        return Progress(True, f"Removed {plan.holds[0]}.")

    def _as_planned(self, job: Job, plan: Plan) -> Run:
        run = self._scheduler.run(job.id)
        if _hash(run) != plan.spec_hash:
            raise Refusal(f"`{job.address}` has changed since the request. Ask again.")
        return run

    def _fixed(self, job: Job, spec: Spec, fix: Fix) -> tuple[Spec, Change]:
        if fix.remedy is Remedy.MORE_MEMORY and spec.memory_mib:
            more = fixes.more_memory(self, spec.memory_mib << 20) >> 20
            change = Change("Memory limit", f"{spec.memory_mib} MiB", f"{more} MiB")
            return replace(spec, memory_mib=more), change
        if fix.remedy is Remedy.AVOID_NODE and spec.nodes:
            avoided = fixes.node_to_avoid(job, fix)
            spare = next(node for node in GPU_NODES if node not in spec.nodes)
            nodes = tuple(spare if node == avoided else node for node in spec.nodes)
            change = Change("Nodes", ", ".join(spec.nodes), ", ".join(nodes))
            return replace(spec, nodes=nodes), change
        raise Refusal(f"The demo cannot make that change to `{job.address}`.")

    def _job(self, run: Run) -> Job:
        labels = {_MEMORY: run.spec.memory_mib, PROTECT: run.spec.is_protected}
        return Job(
            platform=self.name,
            id=run.id,
            uid=run.id,
            name=run.spec.name,
            state=run.state,
            owner=Owner(OWNER, verified=True),
            labels={name: str(value) for name, value in labels.items() if value},
            submitted_at=run.submitted_at,
            started_at=run.started_at,
            ended_at=run.ended_at,
            gpus=GPUS_PER_NODE * len(run.spec.nodes) or None,
            nodes=run.spec.nodes,
            progress=_progress(run),
            waiting_for=_waiting_for(run),
        )


def _hash(run: Run) -> str:
    return spec_hash(asdict(run.spec))


def _cleanup_plan(run: Run, age: timedelta) -> Plan:
    files = run.scratch()
    has_weights = any(name.endswith(".ckpt") for name in files)
    return Plan(
        _hash(run),
        reason=f"{run.state} {wording.duration(age)} ago",
        holds=(f"{_size(sum(files.values()))} of scratch files",),
        warning=_ONLY_COPY if has_weights and run.state is not State.SUCCEEDED else None,
        loses_log=True,
    )


def _size(size: int) -> str:
    for unit, one in (("MiB", 2**20), ("KiB", 2**10)):
        if size >= one:
            return f"{size / one:,.0f} {unit}"
    return wording.count(size, "byte")


def _progress(run: Run) -> str | None:
    steps = _STEP.findall(run.output()) if run.state is State.RUNNING else []
    return "step {} of {}, loss {}".format(*steps[-1]) if steps else None


def _waiting_for(run: Run) -> str | None:
    return f"job {run.spec.after} to finish" if run.state is State.PENDING else None


def _facts(run: Run) -> tuple[Fact, ...]:
    values = {
        "exit_code": None if run.is_cancelled else run.exit_code,
        "waits_for_job": run.spec.after if run.state is State.PENDING else None,
        "memory_limit": run.spec.memory_mib and f"{run.spec.memory_mib} MiB",
    }
    known = {name: str(value) for name, value in values.items() if value is not None}
    return tuple(Fact(name, value, f"job {run.id}") for name, value in known.items())

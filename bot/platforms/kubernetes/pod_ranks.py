"""Says which rank a pod is, where it is exactly one, and whether that rank died."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

from bot.platforms.kubernetes import resources
from bot.platforms.kubernetes.kinds import JOB, JOBSET, RANDOM, TRAIN_JOB, VOLCANO_JOB, Role
from bot.platforms.kubernetes.objects import Json, items, mapping, number, text
from bot.platforms.kubernetes.pods import Pod
from bot.platforms.kubernetes.workloads import Workload

RankOf = Callable[[str], int | None]
"""It takes a pod's name, since that is all that is left of a deleted pod."""

_WITH_A_MASTER = ("PyTorchJob", "JAXJob", "XGBoostJob", "PaddleJob")
_LAUNCHER = re.compile(
    r"\btorchrun\b|torch\.distributed\.(run|launch)|accelerate.{1,4}launch|mpi(run|exec)"
    r"|(?<![\w-])deepspeed[\"' ]|\bray.{1,4}start"
)
_DISTRIBUTED = re.compile(r"(?i)(?<![a-z])(rank|world.size|master.addr|coordinator.address)")
_SIGNALS = {132: "SIGILL", 135: "SIGBUS", 136: "SIGFPE", 137: "SIGKILL", 139: "SIGSEGV"}


def no_rank(name: str) -> None:
    return None


def ranks_in(workload: Workload) -> RankOf:
    """An MPIJob has none, because its ranks print in the launcher's log and not in their pods'."""
    kind, roles = workload.kind, [role for role in workload.roles if role.count]
    specs = [role.spec for role in roles] + [pod.spec for pod in workload.pods[:1]]
    if sum(role.count for role in roles) < 2 or any(map(_has_several_ranks, specs)):
        return no_rank
    if kind.name in _WITH_A_MASTER or kind is VOLCANO_JOB:
        is_elastic = mapping(workload.spec, "elasticPolicy")
        is_a_gang = kind is not VOLCANO_JOB or "pytorch" in mapping(workload.spec, "plugins")
        return _after_the_master(roles) if is_a_gang and not is_elastic else no_rank
    if kind is JOB and _runs_at_once(workload.spec) and _is_distributed(roles[0].spec):
        return _numbered(rf".*-(?P<pod>\d+)-{RANDOM}")
    if kind is TRAIN_JOB:
        return _numbered(rf".*-node-0-(?P<pod>\d+)-{RANDOM}")
    return _in_a_jobset(workload, roles) if kind is JOBSET else no_rank


def death_of(pod: Pod, end: Json) -> str | None:
    """SIGABRT is left out, since NCCL aborts the ranks that wait."""
    if end.get("reason") == "OOMKilled":
        return "was killed for running out of memory"
    signal = _SIGNALS.get(number(end, "exitCode"))
    was_stopped = pod.is_leaving or pod.disruption or text(pod.json, "status", "reason")
    if not signal or (signal == "SIGKILL" and (was_stopped or end.get("reason") != "Error")):
        return None
    return f"was killed by {signal}"


def _has_several_ranks(spec: Json) -> bool:
    """Even with one process in each pod, a launcher gives out ranks in an order of its own."""
    commands = [(each.get("command"), each.get("args")) for each in items(spec, "containers")]
    return resources.gpus_of(spec) > 1 or bool(_LAUNCHER.search(json.dumps(commands)))


def _runs_at_once(job: Json) -> bool:
    is_indexed = text(job, "completionMode") == "Indexed"
    return is_indexed and number(job, "parallelism", default=1) >= number(job, "completions")


def _is_distributed(spec: Json) -> bool:
    """The pods of an indexed Job may as well be a sweep, and then never look for each other."""
    return bool(text(spec, "subdomain") or _DISTRIBUTED.search(json.dumps(spec.get("containers"))))


def _after_the_master(roles: list[Role]) -> RankOf:
    counts = {role.name: role.count for role in roles}
    if counts.keys() - {"master", "worker"}:
        return no_rank

    def rank_of(name: str) -> int | None:
        match = re.fullmatch(r".*-(master|worker)-(\d{1,6})", name)
        return match and int(match[2]) + counts.get("master", 0) * (match[1] == "worker")

    return rank_of


def _in_a_jobset(workload: Workload, roles: list[Role]) -> RankOf:
    """With several groups of Jobs, only the script knows which comes first."""
    if len(groups := items(workload.spec, "replicatedJobs")) != 1:
        return no_rank
    job = {"completionMode": "Indexed", **mapping(groups[0], "template", "spec")}
    if not (_runs_at_once(job) and _is_distributed(roles[0].spec)):
        return no_rank
    per_job = roles[0].count // max(number(groups[0], "replicas", default=1), 1)
    return _numbered(rf".*-(?P<job>\d+)-(?P<pod>\d+)-{RANDOM}", per_job)


def _numbered(pattern: str, per_job: int = 0) -> RankOf:
    def rank_of(name: str) -> int | None:
        match = re.fullmatch(pattern, name)
        return match and int(match["pod"]) + per_job * int(match.groupdict().get("job", 0))

    return rank_of

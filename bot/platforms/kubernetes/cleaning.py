"""Plans and carries out the deletion of a stale workload, and checks what is really gone."""

from __future__ import annotations

from datetime import timedelta

from bot.errors import Refusal
from bot.model import Job, Plan, Progress, spec_hash
from bot.model.wording import count
from bot.platforms.changes import changed_since_preview
from bot.platforms.kubernetes import copies
from bot.platforms.kubernetes.api import Api, Place
from bot.platforms.kubernetes.objects import Json, name_of, text, uid_of, version_of
from bot.platforms.kubernetes.staleness import Namespace, held_gpus, own_pods
from bot.platforms.kubernetes.workloads import Workload

CLAIMS = "persistentvolumeclaims"
READ_SINGLY = 5


def plan(namespace: Namespace, workload: Workload, older_than: timedelta) -> Plan | None:
    if not (verdict := namespace.verdict(workload, older_than)):
        return None
    pods, claims = own_pods(workload), namespace.claims_of(workload)
    handles = {f"pods/{pod.name}": pod.uid for pod in pods}
    handles |= {f"{CLAIMS}/{name_of(claim)}": uid_of(claim) for claim in claims or []}
    warning = " ".join(filter(None, [verdict.warning, _data_at_risk(claims)]))
    spec = copies.draft(workload)["spec"]
    decisive = [verdict.grounds, sorted(map(uid_of, claims or [])), spec]
    return Plan(
        spec_hash([workload.uid, *decisive]),
        loses_log=workload.has_logs,
        reason=verdict.reason,
        holds=(*_pods_held(workload), *map(_claim_held, claims or [])),
        warning=warning or None,
        handles=handles,
    )


def clean(namespace: Namespace, job: Job, approved: Plan) -> None:
    workload = next((each for each in namespace.workloads if each.uid == job.uid), None)
    if workload is None:
        raise Refusal(f"{job.address} has already been deleted.")
    # The hash covers when it ended, so its age need not be checked again.
    now = plan(namespace, workload, timedelta(0))
    if now is None or now.spec_hash != approved.spec_hash:
        raise changed_since_preview(job.address)
    namespace.api.delete(*workload.place, uid=job.uid, resource_version=version_of(workload.json))


def progress(api: Api, place: Place, job: Job, approved: Plan) -> Progress | None:
    stored = api.get(*place) or {}
    remains = uid_of(stored) == job.uid
    if remains and not text(stored, "metadata", "deletionTimestamp"):
        return None
    pods, claims = (_left(api, place[2], plural, approved) for plural in ("pods", CLAIMS))
    left = ["the job itself"] if remains and place[1] != "pods" else []
    left += [count(len(pods), "pod")] if pods else []
    left += [f"PVC {name}" for name in claims]
    # Redaction can have changed a name in `holds`, but not in `handles`.
    gone = {name.removeprefix(f"{CLAIMS}/") for name in approved.handles} - set(claims)
    freed = [
        held
        for held in approved.holds
        if (not claims or held.split()[1] in gone if held.startswith("PVC ") else not pods)
    ]
    words = [f"Freed {_listed(freed)}."] if freed else []
    words += [f"Still being deleted: {_listed(left)}."] if left else []
    return Progress(not left, " ".join(words) or "Deleted. It held no pods or volumes.")


def _left(api: Api, namespace: str, plural: str, approved: Plan) -> list[str]:
    uids = {
        handle.removeprefix(f"{plural}/"): uid
        for handle, uid in approved.handles.items()
        if handle.startswith(f"{plural}/")
    }
    if len(uids) <= READ_SINGLY:
        found = [api.get("v1", plural, namespace, name) or {} for name in uids]
    else:
        found = api.list("v1", plural, namespace)
    return [name_of(thing) for thing in found if uids.get(name_of(thing)) == uid_of(thing)]


def _pods_held(workload: Workload) -> list[str]:
    pods, gpus = own_pods(workload), held_gpus(workload)
    live = sum(pod.is_live for pod in pods)
    held = [count(live, "pod") + f" with {count(gpus, 'GPU')}" * bool(gpus)] if live else []
    return held + ([count(len(pods) - live, "finished pod")] if live < len(pods) else [])


def _claim_held(claim: Json) -> str:
    size = text(claim, "status", "capacity", "storage")
    size = size or text(claim, "spec", "resources", "requests", "storage")
    return f"PVC {name_of(claim)}" + f" ({size})" * bool(size)


def _data_at_risk(claims: list[Json] | None) -> str | None:
    if claims is None:
        return "I may not list volume claims, so I cannot tell whether data would be deleted too."
    if any(text(claim, "status", "phase") != "Pending" for claim in claims):
        return "Its volume is deleted with it, and may hold the only copy of its results."
    return None


def _listed(things: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(things[:-1]), things[-1]]))

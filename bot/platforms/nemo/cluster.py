"""Reads what Kubernetes knows of a NeMo job. Few names are documented, so any may be absent."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping

from bot.model import Job
from bot.platforms.kubernetes.objects import Json, items, labels_of, mapping, name_of, reason_text
from bot.platforms.kubernetes.platform import Kubernetes
from bot.platforms.kubernetes.resources import amounts
from knowledge.model import Evidence, Fact, Log, State

LABEL_DOMAINS = ("nmp.nvidia.com", "nhx.nvidia.com")
"""The second domain belongs to NeMo Helix, which is NeMo Platform's later name."""
LOWER_CASE_ID = re.compile(r"(?<![a-z0-9])cust-[a-z0-9]+")
TRAINING_JOBS = ("nvidia.com/v1alpha1", "nemotrainingjobs")
CLAIMS = "persistentvolumeclaims"


def cluster_evidence(
    host: Kubernetes, job: Job, known_jobs: Callable[[], Mapping[str, Job]]
) -> Evidence:
    listed = (pod for name in host.namespaces for pod in host.api.list("v1", "pods", name))
    pods = [pod for pod in listed if belongs(pod, job)]
    unlinked = Evidence(gaps=(f"No pod on {host.name} could be linked to this job.",))
    found = host.pod_evidence(pods, job.state) if pods else unlinked
    if job.state is State.RUNNING:
        return found
    logs, facts = list(found.logs), list(found.facts)
    for namespace in host.namespaces:
        objects = host.api.list_if_offered(*TRAINING_JOBS, namespace) or []
        own = [each for each in objects if belongs(each, job)]
        logs += [_status(each) for each in own]
        if own or any(mapping(pod, "metadata").get("namespace") == namespace for pod in pods):
            claims = host.api.list_if_offered("v1", CLAIMS, namespace) or []
            # A quota that let the job's claim in may be full only because of it.
            has_claim = any(belongs(claim, job) for claim in claims)
            quota = [] if has_claim else list(full_quotas(host, namespace))
            facts += quota + (_stale(objects, known_jobs()) if quota else [])
    return Evidence(logs=tuple(logs), facts=tuple(facts), gaps=found.gaps)


def too_big(host: Kubernetes, gpus: int) -> tuple[Fact, ...]:
    """Without the pod its placement rules are unknown, so only a "no" is certain."""
    container = {"resources": {"limits": {"nvidia.com/gpu": gpus}}}
    spec = {"containers": [container], "tolerations": [{"operator": "Exists"}]}
    facts = host.fit([{"spec": spec}])
    return facts if any((f.name, f.value) == ("fits_a_node", "no") for f in facts) else ()


def labelled_id(labels: Mapping[str, str]) -> str | None:
    """Returns the id of the NeMo Platform job that an object with these labels belongs to."""
    for domain in LABEL_DOMAINS:
        if name := labels.get(f"{domain}/job_id"):
            return f"{labels.get(f'{domain}/job_workspace_id', '')}/{name}"
    return None


def belongs(thing: Json, job: Job) -> bool:
    labels = labels_of(thing)
    if id := labelled_id(labels):
        return id == job.id
    owners = [owner.get("name") for owner in items(thing, "metadata", "ownerReferences")]
    names = " ".join(map(str, [name_of(thing), *owners, *labels.values()]))
    return job.id.lower() in LOWER_CASE_ID.findall(names.lower())


def _status(thing: Json) -> Log:
    holding = [
        each for each in items(thing, "status", "conditions") if each.get("status") == "True"
    ]
    lines = map(reason_text, [*holding[-1:], mapping(thing, "status")])
    text = "\n".join(filter(None, lines))
    return Log.of(f"NemoTrainingJob {name_of(thing)}", text, from_platform=True)


def full_quotas(host: Kubernetes, namespace: str) -> Iterator[Fact]:
    for quota in host.api.list_if_offered("v1", "resourcequotas", namespace) or []:
        hard, used = mapping(quota, "spec", "hard"), mapping(quota, "status", "used")
        for resource, limit in amounts(hard).items():
            is_storage = resource.endswith((CLAIMS, "requests.storage"))
            if is_storage and resource in used and amounts(used).get(resource, 0) >= limit:
                words = f"{resource}: {used[resource]} of {hard[resource]}"
                yield Fact("volume_quota_full", words, f"quota {name_of(quota)}", words)


def _stale(objects: list[Json], jobs: Mapping[str, Job]) -> list[Fact]:
    """Goes by Customizer's status, since the object's own status is not documented."""
    known = [jobs[name] for each in objects if (name := name_of(each)) in jobs]
    ended = sum(job.state.has_ended for job in known)
    return [Fact("stale_training_jobs", str(ended), "nemotrainingjobs")] if ended else []

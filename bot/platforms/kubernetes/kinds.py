"""The table of workload kinds: where each lives, and which pods are its own."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.platforms.kubernetes import standings
from bot.platforms.kubernetes.objects import Json, items, mapping, name_of, number, text, uid_of
from bot.platforms.kubernetes.standings import Standing

RANDOM = "[bcdfghjklmnpqrstvwxz2456789]{5}"
"""What the API server appends to a generated name."""
TRAIN_STEP = r"-(dataset-initializer|model-initializer|launcher|node)-\d+"


Templates = list[tuple[int, Json]]
"""Each pod template, with how many pods run from it at once."""


@dataclass(frozen=True)
class Kind:
    name: str
    version: str
    plural: str
    words: tuple[str, ...]
    """What kubectl calls it. Ids use the first."""
    standing: Callable[[Json], Standing]
    templates: Callable[[Json], Templates]
    pod_labels: Callable[[Json], list[tuple[str, str]]]
    """A pod of its own has one of these."""
    pod_names: Callable[[Json], str] = lambda _: ""
    """An expression for its pods' names, by which events of deleted pods are found."""
    child_jobs: Callable[[Json], str] = lambda _: ""
    """The same for the batch Jobs that it makes."""
    restarts_key: str = ""
    policy_key: str = ""
    """Where in the spec `suspend` and the deadline are, if not at its top."""
    roles_key: str = ""
    """Where in the spec a Kubeflow job has its roles."""

    @property
    def word(self) -> str:
        return self.words[0]

    @property
    def can_suspend(self) -> bool:
        return self not in (POD, VOLCANO_JOB)

    def policy(self, job: Json) -> Json:
        return mapping(job, "spec", *filter(None, [self.policy_key]))

    def is_suspended(self, job: Json) -> bool:
        return bool(self.policy(job).get("suspend"))

    def is_gang(self, job: Json, pods: int) -> bool:
        """Whether it gets nowhere until all of these pods run."""
        if self.name in ("PyTorchJob", "MPIJob", "JAXJob", "XGBoostJob", "PaddleJob"):
            return not mapping(job, "spec", "elasticPolicy")
        return self is VOLCANO_JOB and number(job, "spec", "minAvailable", default=pods) >= pods

    def is_meant_by(self, reference: Json) -> bool:
        group = text(reference, "apiVersion").rpartition("/")[0]
        return (group, reference.get("kind")) == (self.version.rpartition("/")[0], self.name)


def _job_templates(job: Json) -> Templates:
    at_once = number(job, "spec", "parallelism", default=1)
    needed = number(job, "spec", "completions", default=at_once)
    return [(min(at_once, needed), mapping(job, "spec", "template"))]


def _jobset_templates(jobset: Json) -> Templates:
    return [
        (number(group, "replicas", default=1) * count, template)
        for group in items(jobset, "spec", "replicatedJobs")
        for count, template in _job_templates(mapping(group, "template"))
    ]


def _replicated(groups: list[Json]) -> Templates:
    return [(number(group, "replicas", default=1), mapping(group, "template")) for group in groups]


def _by_role(key: str) -> Callable[[Json], Templates]:
    return lambda job: _replicated(list(mapping(job, "spec", key).values()))


def _trainjob_templates(job: Json) -> Templates:
    trainer = mapping(job, "spec", "trainer")
    container = {"name": "node", "resources": mapping(trainer, "resourcesPerNode")}
    return [(number(trainer, "numNodes", default=1), {"spec": {"containers": [container]}})]


def _ray_templates(job: Json) -> Templates:
    cluster = mapping(job, "spec", "rayClusterSpec")
    return _replicated([mapping(cluster, "headGroupSpec"), *items(cluster, "workerGroupSpecs")])


def _ray_pod_labels(job: Json) -> list[tuple[str, str]]:
    submitter = [("job-name", name_of(job))]
    cluster = text(job, "status", "rayClusterName")
    # The pods of a shared cluster also tell of other people's jobs.
    is_shared = mapping(job, "spec", "clusterSelector")
    return submitter if is_shared or not cluster else [*submitter, ("ray.io/cluster", cluster)]


def _job_pod_labels(job: Json) -> list[tuple[str, str]]:
    selector = mapping(job, "spec", "selector", "matchLabels")
    return list(selector.items())[:1] or [("controller-uid", uid_of(job))]


def _named_in(label: str) -> Callable[[Json], list[tuple[str, str]]]:
    return lambda job: [(label, name_of(job))]


def _job_pod_names(job: Json) -> str:
    if text(job, "spec", "completionMode") == "Indexed":
        return rf"{re.escape(name_of(job))}-\d+-{RANDOM}"
    return re.escape(f"{name_of(job)}-"[:58]) + RANDOM


def _suffixed(pattern: str) -> Callable[[Json], str]:
    return lambda job: re.escape(name_of(job)) + pattern


def _per_group(key: str, suffix: str = "") -> Callable[[Json], str]:
    def pattern(job: Json) -> str:
        groups = "|".join(re.escape(text(group, "name")) for group in items(job, "spec", key))
        return rf"{re.escape(name_of(job))}-({groups})-\d+{suffix}"

    return pattern


def _ray_pod_names(job: Json) -> str:
    cluster = dict(_ray_pod_labels(job)).get("ray.io/cluster")
    return f"{re.escape(cluster)}-.+" if cluster else ""


def _of_kubeflow(name: str, roles_key: str) -> Kind:
    word = name.lower()
    return Kind(
        name,
        "kubeflow.org/v1",
        f"{word}s",
        (word, f"{word}s"),
        standings.by_conditions("Succeeded"),
        _by_role(roles_key),
        _named_in("training.kubeflow.org/job-name"),
        _suffixed(r"-(master|chief|worker|ps|evaluator)-\d+"),
        policy_key="runPolicy",
        roles_key=roles_key,
    )


JOB = Kind(
    "Job",
    "batch/v1",
    "jobs",
    ("job", "jobs"),
    standings.by_conditions("SuccessCriteriaMet", "Complete"),
    _job_templates,
    _job_pod_labels,
    _job_pod_names,
)
POD = Kind(
    "Pod",
    "v1",
    "pods",
    ("pod", "pods", "po"),
    standings.of_pod,
    lambda pod: [(1, pod)],
    lambda _: [],
)
JOBSET = Kind(
    "JobSet",
    "jobset.x-k8s.io/v1alpha2",
    "jobsets",
    ("jobset", "jobsets"),
    standings.by_conditions("Completed"),
    _jobset_templates,
    _named_in("jobset.sigs.k8s.io/jobset-name"),
    _per_group("replicatedJobs", rf"(-\d+)?-{RANDOM}"),
    _per_group("replicatedJobs"),
    restarts_key="restarts",
)
VOLCANO_JOB = Kind(
    "Job",
    "batch.volcano.sh/v1alpha1",
    "jobs",
    ("vcjob", "vj", "job.batch.volcano.sh", "jobs.batch.volcano.sh"),
    standings.of_volcano_job,
    lambda job: _replicated(items(job, "spec", "tasks")),
    _named_in("volcano.sh/job-name"),
    _per_group("tasks"),
    restarts_key="retryCount",
)
TRAIN_JOB = Kind(
    "TrainJob",
    "trainer.kubeflow.org/v1alpha1",
    "trainjobs",
    ("trainjob", "trainjobs"),
    standings.by_conditions("Complete"),
    _trainjob_templates,
    JOBSET.pod_labels,
    _suffixed(rf"{TRAIN_STEP}(-\d+)?-{RANDOM}"),
    _suffixed(TRAIN_STEP),
)
RAY_JOB = Kind(
    "RayJob",
    "ray.io/v1",
    "rayjobs",
    ("rayjob", "rayjobs"),
    standings.of_ray_job,
    _ray_templates,
    _ray_pod_labels,
    _ray_pod_names,
    _suffixed(""),
)
MPI_JOB = replace(
    _of_kubeflow("MPIJob", "mpiReplicaSpecs"), pod_names=_suffixed(r"-(launcher|worker-\d+)")
)
KINDS = (
    JOB,
    POD,
    JOBSET,
    VOLCANO_JOB,
    _of_kubeflow("PyTorchJob", "pytorchReplicaSpecs"),
    _of_kubeflow("TFJob", "tfReplicaSpecs"),
    _of_kubeflow("JAXJob", "jaxReplicaSpecs"),
    _of_kubeflow("XGBoostJob", "xgbReplicaSpecs"),
    _of_kubeflow("PaddleJob", "paddleReplicaSpecs"),
    # MPI Operator serves one version, and Training Operator the other.
    replace(
        MPI_JOB,
        version="kubeflow.org/v2beta1",
        pod_names=_suffixed(rf"-(launcher-{RANDOM}|worker-\d+)"),
        child_jobs=_suffixed("-launcher"),
    ),
    MPI_JOB,
    TRAIN_JOB,
    RAY_JOB,
)


def kind_called(word: str) -> Kind | None:
    """Takes "job", and kubectl's "job.batch"."""
    word = word.lower()
    exact = (kind for kind in KINDS if word in kind.words)
    short = (kind for kind in KINDS if word.partition(".")[0] in kind.words)
    return next(exact, None) or next(short, None)


def kind_of(reference: Json) -> Kind | None:
    return next((kind for kind in KINDS if kind.is_meant_by(reference)), None)

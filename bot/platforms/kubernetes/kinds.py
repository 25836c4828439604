"""The table of workload kinds: where each lives, and which pods are its own."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.platforms.kubernetes import status
from bot.platforms.kubernetes.objects import Json, items, mapping, name_of, number, text, uid_of
from bot.platforms.kubernetes.status import Status

RANDOM = "[bcdfghjklmnpqrstvwxz2456789]{5}"
"""The API server appends this to a generated name."""
TRAIN_STEP = r"-(dataset-initializer|model-initializer|launcher|node)-\d+"


@dataclass(frozen=True, eq=False)
class Role:
    """A pod template, and how many pods run from it at once."""

    name: str
    """It is empty for a Job and a pod, which have only one role."""
    count: int
    template: Json
    """This is part of the workload's own JSON, so changing it changes the workload."""

    @property
    def spec(self) -> Json:
        return mapping(self.template, "spec")


@dataclass(frozen=True)
class Kind:
    name: str
    version: str
    plural: str
    words: tuple[str, ...]
    """These are kubectl's names for the kind. Job ids use the first."""
    status: Callable[[Json], Status]
    roles: Callable[[Json], list[Role]]
    pod_labels: Callable[[Json], list[tuple[str, str]]]
    """Each of the workload's pods has one of these labels."""
    pod_names: Callable[[Json], str] = lambda _: ""
    """Returns a regex for its pods' names, which finds the events of deleted pods."""
    child_jobs: Callable[[Json], str] = lambda _: ""
    """Returns a regex for the names of the batch Jobs that it creates."""
    restarts_key: str = ""
    policy_key: str = ""
    """This key of the spec holds `suspend` and the deadline, if they are not at the top."""
    roles_key: str = ""
    """This key of a Kubeflow job's spec holds its roles."""
    role_labels: tuple[str, ...] = ()
    """A pod names its role in one of these labels."""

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
        """Returns whether the job can make no progress until all of these pods run."""
        if self.name in ("PyTorchJob", "MPIJob", "JAXJob", "XGBoostJob", "PaddleJob"):
            return not mapping(job, "spec", "elasticPolicy")
        return self is VOLCANO_JOB and number(job, "spec", "minAvailable", default=pods) >= pods

    def role_of(self, pod_labels: Json) -> str:
        return next(filter(None, (text(pod_labels, key) for key in self.role_labels)), "").lower()

    def is_meant_by(self, reference: Json) -> bool:
        group = text(reference, "apiVersion").rpartition("/")[0]
        return (group, reference.get("kind")) == (self.version.rpartition("/")[0], self.name)


def _job_role(job: Json) -> Role:
    at_once = number(job, "spec", "parallelism", default=1)
    needed = number(job, "spec", "completions", default=at_once)
    return Role("", min(at_once, needed), mapping(job, "spec", "template"))


def _jobset_roles(jobset: Json) -> list[Role]:
    roles = []
    for group in items(jobset, "spec", "replicatedJobs"):
        job, replicas = _job_role(mapping(group, "template")), number(group, "replicas", default=1)
        roles.append(Role(text(group, "name").lower(), replicas * job.count, job.template))
    return roles


def _role(name: str, group: Json) -> Role:
    return Role(name.lower(), number(group, "replicas", default=1), mapping(group, "template"))


def _trainjob_roles(job: Json) -> list[Role]:
    trainer = mapping(job, "spec", "trainer")
    spec = {"containers": [{"name": "node", "resources": mapping(trainer, "resourcesPerNode")}]}
    return [Role("node", number(trainer, "numNodes", default=1), {"spec": spec})]


def _ray_roles(job: Json) -> list[Role]:
    cluster = mapping(job, "spec", "rayClusterSpec")
    workers = [_role(text(each, "groupName"), each) for each in items(cluster, "workerGroupSpecs")]
    return [_role("headgroup", mapping(cluster, "headGroupSpec")), *workers]


def _ray_pod_labels(job: Json) -> list[tuple[str, str]]:
    submitter = [("job-name", name_of(job))]
    cluster = text(job, "status", "rayClusterName")
    # The pods of a shared cluster also run other people's jobs.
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
        status.by_conditions("Succeeded"),
        lambda job: [_role(*each) for each in mapping(job, "spec", roles_key).items()],
        _named_in("training.kubeflow.org/job-name"),
        _suffixed(r"-(master|chief|worker|ps|evaluator)-\d+"),
        policy_key="runPolicy",
        roles_key=roles_key,
        role_labels=("training.kubeflow.org/replica-type", "training.kubeflow.org/job-role"),
    )


JOB = Kind(
    "Job",
    "batch/v1",
    "jobs",
    ("job", "jobs"),
    status.by_conditions("SuccessCriteriaMet", "Complete"),
    lambda job: [_job_role(job)],
    _job_pod_labels,
    _job_pod_names,
)
POD = Kind(
    "Pod",
    "v1",
    "pods",
    ("pod", "pods", "po"),
    status.of_pod,
    lambda pod: [Role("", 1, pod)],
    lambda _: [],
)
JOBSET = Kind(
    "JobSet",
    "jobset.x-k8s.io/v1alpha2",
    "jobsets",
    ("jobset", "jobsets"),
    status.by_conditions("Completed"),
    _jobset_roles,
    _named_in("jobset.sigs.k8s.io/jobset-name"),
    _per_group("replicatedJobs", rf"(-\d+)?-{RANDOM}"),
    _per_group("replicatedJobs"),
    restarts_key="restarts",
    role_labels=("jobset.sigs.k8s.io/replicatedjob-name",),
)
VOLCANO_JOB = Kind(
    "Job",
    "batch.volcano.sh/v1alpha1",
    "jobs",
    ("vcjob", "vj", "job.batch.volcano.sh", "jobs.batch.volcano.sh"),
    status.of_volcano_job,
    lambda job: [_role(text(task, "name"), task) for task in items(job, "spec", "tasks")],
    _named_in("volcano.sh/job-name"),
    _per_group("tasks"),
    restarts_key="retryCount",
    role_labels=("volcano.sh/task-spec",),
)
TRAIN_JOB = Kind(
    "TrainJob",
    "trainer.kubeflow.org/v1alpha1",
    "trainjobs",
    ("trainjob", "trainjobs"),
    status.by_conditions("Complete"),
    _trainjob_roles,
    JOBSET.pod_labels,
    _suffixed(rf"{TRAIN_STEP}(-\d+)?-{RANDOM}"),
    _suffixed(TRAIN_STEP),
    role_labels=JOBSET.role_labels,
)
RAY_JOB = Kind(
    "RayJob",
    "ray.io/v1",
    "rayjobs",
    ("rayjob", "rayjobs"),
    status.of_ray_job,
    _ray_roles,
    _ray_pod_labels,
    _ray_pod_names,
    _suffixed(""),
    role_labels=("ray.io/group",),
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
    """Accepts both "job" and kubectl's "job.batch"."""
    word = word.lower()
    exact = (kind for kind in KINDS if word in kind.words)
    short = (kind for kind in KINDS if word.partition(".")[0] in kind.words)
    return next(exact, None) or next(short, None)


def kind_of(reference: Json) -> Kind | None:
    return next((kind for kind in KINDS if kind.is_meant_by(reference)), None)

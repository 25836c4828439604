"""Checks Determined experiment configs, above all those that are launched on Slurm or PBS."""

from __future__ import annotations

from collections.abc import Iterator

from knowledge.checks import slots
from knowledge.checks.model import Note, Problem, Site
from knowledge.checks.settings import Setting
from knowledge.model import Cause

LAUNCHERS = {"slurm": "Slurm", "pbs": "PBS"}
ON_HPC = "Determined runs on Slurm or PBS through the HPC launcher"
IGNORED = {
    "agent_label": "choose nodes with `resources.resource_pool`",
    "max_slots": "limit the trials that run at once with `searcher.max_concurrent_trials`",
    "priority": "ask the scheduler for a priority in `slurm.sbatch_args` or `pbs.pbsbatch_args`",
    "weight": "leave the sharing to the scheduler's own fair share",
}
_BY_THE_HOST = "Singularity shares the node's `{}`, and Enroot follows its own config files."
UNSUPPORTED = {
    "resources.devices": _BY_THE_HOST.format("/dev"),
    "resources.shm_size": _BY_THE_HOST.format("/dev/shm"),
    "environment.registry_auth.server": "Name the registry in `environment.image` instead.",
    "environment.registry_auth.serveraddress": "Name the registry in `environment.image` instead.",
    "environment.registry_auth.email": "A login there is only a user name and its password.",
}
_TYPICAL_KEYS = (
    *(f"resources.{name}" for name in ("slots_per_trial", "resource_pool", *IGNORED)),
    *UNSUPPORTED,
    "searcher.name",
    "searcher.metric",
    "checkpoint_storage.type",
    "environment.registry_auth",
    "environment.environment_variables",
    "slurm.slots_per_node",
    "slurm.sbatch_args",
    "pbs.slots_per_node",
    "pbs.pbsbatch_args",
    "bind_mounts",
)
_HELD_BACK = (Cause.QUEUED, Cause.CAPACITY, Cause.QUOTA, Cause.PREEMPTED, Cause.UNKNOWN)


def is_experiment(config: Setting) -> bool:
    companions = {"searcher", "hyperparameters", "resources", "max_restarts", "slurm", "pbs"}
    return any(config.at(key).is_set for key in _TYPICAL_KEYS) or (
        "entrypoint" in config.names and bool(config.names & companions)
    )


def check(config: Setting, site: Site) -> Iterator[Note]:
    for name in ("resources", "environment", *LAUNCHERS):
        yield from config.at(name).unless_mapping()
    yield from config.at("resources.slots_per_trial").unless_count(least=0)
    yield from _proxy(config)
    scheduler = site.scheduler() or _scheduler_in(config)
    if scheduler is not None and scheduler not in LAUNCHERS:
        return
    condition = None if scheduler else ON_HPC
    yield from _ignored(config, LAUNCHERS.get(scheduler or "", "Slurm or PBS"), condition)
    yield from _unsupported(config)
    yield from slots.check(config, site, scheduler, condition)
    yield from _mps(config, condition)
    if scheduler != "slurm":
        yield from _quotes(config, is_pbs=scheduler == "pbs")


def _scheduler_in(config: Setting) -> str | None:
    used = [name for name in LAUNCHERS if any(s.is_set for s in config.at(name).children())]
    return used[0] if len(used) == 1 else None


def _ignored(config: Setting, scheduler: str, condition: str | None) -> Iterator[Problem]:
    for name, instead in IGNORED.items():
        setting = config.at(f"resources.{name}")
        if setting.is_set:
            # The master fills in these defaults, so a job's owner did not choose them.
            is_default = (name, setting.integer) in (("weight", 1), ("priority", 42))
            yield setting.problem(
                "determined-option-ignored",
                f"`{setting.key}` is ignored by the HPC launcher",
                f"It is {setting.shown}, but {scheduler} alone decides when and where a job runs.",
                f"Remove it, and {instead}.",
                condition=condition,
                bears_on=() if is_default else _HELD_BACK,
                is_minor=True,
            )


def _unsupported(config: Setting) -> Iterator[Problem]:
    for key, instead in UNSUPPORTED.items():
        setting = config.at(key)
        if setting.is_set:
            is_login = "registry_auth" in key
            harm = Cause.SHARED_MEMORY if "shm" in key else Cause.GPU_UNAVAILABLE
            yield setting.problem(
                "determined-option-unsupported",
                f"`{key}` has no effect under Singularity or Enroot",
                f"That runtime has no such setting. {instead}",
                "Remove it." if is_login else "Remove it, and ask an administrator for more.",
                condition="the cluster runs containers with Singularity, Apptainer or Enroot",
                bears_on=(Cause.IMAGE, Cause.CREDENTIALS) if is_login else (harm,),
            )


def _quotes(config: Setting, is_pbs: bool) -> Iterator[Problem]:
    quoted = [setting for setting in config.leaves() if '"' in setting.text]
    if quoted:
        rest = f" and {len(quoted) - 5} more" if len(quoted) > 5 else ""
        keys = ", ".join(f"`{setting.key}`" for setting in quoted[:5]) + rest
        runtime = "Singularity older than 3.10 or Apptainer older than 1.1"
        where = "the cluster has" if is_pbs else "the job runs on PBS with"
        yield quoted[0].problem(
            "determined-quote-in-config",
            "A double quote can break the launch under PBS",
            f"There is a double quote inside {keys}. It garbles the container's environment, and "
            "the job fails with `JSONDecodeError` or `missing environment keys`.",
            "Use single quotes inside the value, or move the command into a script.",
            condition=f"{where} {runtime}",
            bears_on=(Cause.CONTAINER_RUNTIME, *[Cause.UNKNOWN] * is_pbs),
        )


def _variables(config: Setting) -> dict[str, Setting]:
    entries = config.at("environment.environment_variables").leaves()
    return {entry.text.partition("=")[0].lower(): entry for entry in entries}


def _mps(config: Setting, condition: str | None) -> Iterator[Problem]:
    entry = _variables(config).get("cuda_mps_pipe_directory")
    mounts = [mount.at("container_path").text for mount in config.at("bind_mounts").children()]
    folder = entry.text.partition("=")[2] if entry else ""
    is_mounted = any(f"{folder}/".startswith(f"{path.rstrip('/')}/") for path in mounts if path)
    if entry and f"{folder}/".startswith("/tmp/") and not is_mounted:
        yield entry.problem(
            "determined-mps-pipe",
            "The job cannot reach NVIDIA MPS through `/tmp`",
            f"`CUDA_MPS_PIPE_DIRECTORY` is `{folder}`, but each job gets a `/tmp` of its own, so "
            "CUDA reports that all devices are busy or unavailable.",
            "Use a folder under `/dev/shm`, or share the node's `/tmp` in `bind_mounts`.",
            condition=" and ".join(
                filter(None, [condition, "the master does not mount `/tmp` for all jobs"])
            ),
            bears_on=(Cause.GPU_UNAVAILABLE,),
        )


def _proxy(config: Setting) -> Iterator[Problem]:
    variables = _variables(config)
    proxy = variables.get("http_proxy") or variables.get("https_proxy")
    if proxy and proxy.text.partition("=")[2] and "no_proxy" not in variables:
        yield proxy.problem(
            "determined-proxy",
            "A proxy is set without `no_proxy`",
            "Calls to localhost and to the Determined master go to the proxy too, which may not "
            "be able to resolve them.",
            "Add `no_proxy=localhost,127.0.0.1` with the master's host name.",
            condition="neither the image nor the cluster sets `no_proxy`",
            bears_on=(Cause.NETWORK,),
        )

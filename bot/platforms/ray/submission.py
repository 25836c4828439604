"""Works out how a job was submitted. Its record lacks the resources; its supervisor has them."""

from __future__ import annotations

import json
import shlex
from contextlib import suppress
from typing import Any

from bot.errors import NotFound
from bot.platforms.kubernetes.objects import mapping
from bot.platforms.ray.dashboard import Dashboard, Record, Supervisor
from bot.platforms.ray.logs import without_environment
from bot.platforms.ray.requests import nonzero

Options = dict[str, Any]
"""These are the `entrypoint_` fields of a submission."""

NODE_ID = "ray.io/node-id"
ASKED_FOR_NOTHING = "RAY_EXPERIMENTAL_NOSET_CUDA_VISIBLE_DEVICES"
"""Ray sets this variable for a supervisor that has neither resources nor a selector."""


def options_of(dashboard: Dashboard, record: Record) -> Options | None:
    """Returns None if Ray cannot tell what the options were."""
    # Such a job had no supervisor, so any of that name served an earlier job with its id.
    if record.error_type == "JOB_SUPERVISOR_ACTOR_START_FAILURE":
        return None
    try:
        each = [_options(dashboard, actor) for actor in dashboard.supervisors(record)]
    except NotFound:
        return None
    return each[0] if each and all(options == each[0] for options in each) else None


def packages_of(record: Record) -> list[str]:
    """Returns the names of the uploads that Ray itself stores for the job."""
    environment = mapping(record.runtime_env)
    modules = environment.get("py_modules")
    uris = [environment.get("working_dir"), *(modules if isinstance(modules, list) else ())]
    return [uri.removeprefix("gcs://") for uri in map(str, uris) if uri.startswith("gcs://")]


def command_for(url: str, record: Record, options: Options) -> str:
    """The command names a file for the runtime environment, any part of which can be secret."""
    entrypoint = _as_arguments(without_environment(record.entrypoint, record))
    words = ["ray", "job", "submit", "--address", url]
    if record.runtime_env:
        words += ["--runtime-env", "runtime-env.yaml"]
    metadata = {"metadata_json": record.metadata} if record.metadata else {}
    for name, value in (options | metadata).items():
        words += [f"--{name.replace('_', '-')}", without_environment(json.dumps(value), record)]
    return shlex.join([*words, "--", *entrypoint])


def _options(dashboard: Dashboard, actor: Supervisor) -> Options | None:
    if actor.required_resources is None:
        return None
    custom, selector = nonzero(actor.required_resources), actor.label_selector
    is_plain = not custom and ASKED_FOR_NOTHING in actor.serialized_runtime_env
    # Ray itself pins such a job to the head, which may be another node by now.
    if is_plain and (not selector or selector in _pins_to_a_head(dashboard)):
        return {}
    options = {
        "entrypoint_num_cpus": custom.pop("CPU", 0),
        "entrypoint_num_gpus": custom.pop("GPU", 0),
        "entrypoint_memory": int(custom.pop("memory", 0)),
        "entrypoint_resources": custom,
        "entrypoint_label_selector": selector,
    }
    return {name: value for name, value in options.items() if value} or None


def _pins_to_a_head(dashboard: Dashboard) -> list[dict[str, str]]:
    return [{NODE_ID: machine.node_id} for machine in dashboard.machines() if machine.is_head_node]


def _as_arguments(entrypoint: str) -> list[str]:
    """`ray job submit` quotes each argument, so anything meant for a shell needs its own."""
    with suppress(ValueError):
        if shlex.join(words := shlex.split(entrypoint)) == entrypoint:
            return words
    return ["sh", "-c", entrypoint]

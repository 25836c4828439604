"""Customizer has no retry call, so a retry is the old request, sent as a new job."""

from __future__ import annotations

import re
from typing import Any

from bot.errors import ByHand, Refusal
from bot.model import Change, Fix, Job, Plan, Remedy, spec_hash
from bot.model.wording import count
from bot.platforms.nemo.job_status import VALIDATION_SAMPLES, JobStatus
from bot.platforms.nemo.replies import Customization, full_name

_EARLIER_MARK = re.compile(r" ?\[Job Doctor retry \w+ of [\w-]+\]")
_SET_BY_THE_SERVER = ("id", "created_at", "updated_at")


def request_of(job: Customization) -> dict[str, Any]:
    """Rebuilds the request that was submitted, as far as the reply allows."""
    inline = job.config if isinstance(job.config, dict) else {}
    stored = job.dataset if isinstance(job.dataset, dict) else {}
    request = {
        "config": full_name(job.config)
        or {key: value for key, value in inline.items() if key not in _SET_BY_THE_SERVER},
        "dataset": full_name(job.dataset) or {"files_url": stored.get("files_url")},
        "hyperparameters": job.hyperparameters,
        "output_model": job.output_model,
        "dataset_parameters": job.dataset_parameters,
        "description": job.description,
        "integrations": job.integrations,
        "project": job.project,
        "ownership": job.ownership,
        # Older versions take neither of these, so they are sent only if needed.
        "namespace": None if job.namespace == "default" else job.namespace,
        "custom_fields": job.custom_fields,
    }
    return {key: value for key, value in _without_nulls(request).items() if value}


def remedies(job: Job) -> list[Remedy]:
    """A smaller `batch_size` saves no GPU memory: the administrator's micro batch decides that."""
    return [Remedy.NEW_OUTPUT_VERSION, *[Remedy.SMALLER_BATCH] * (VALIDATION_SAMPLES in job.labels)]


def mark(job_id: str, key: str) -> str:
    """Returns a tag for `description`, the only free field that every version returns."""
    return f"[Job Doctor retry {key} of {job_id}]"


def retry_request(job: Customization, key: str, fix: Fix | None) -> dict[str, Any]:
    request = request_of(job)
    for field in ("config", "dataset", "hyperparameters"):
        if field not in request:
            raise ByHand(
                f"Customizer no longer tells the `{field}` of {job.id}, so a retry could differ "
                "from it. Submit the original request again.",
                None,
            )
    request["description"] = f"{_EARLIER_MARK.sub('', job.description)} {mark(job.id, key)}".strip()
    if job.output_model:
        request["output_model"] = _fresh_output_model(job, key)
    if fix and fix.remedy is Remedy.SMALLER_BATCH:
        request["hyperparameters"]["batch_size"] = _batch_sizes(job)[1]
    elif fix and not (fix.remedy is Remedy.NEW_OUTPUT_VERSION and job.output_model):
        raise Refusal(f"I cannot make that change to {job.id}.")
    return request


def retry_plan(job: Customization, key: str, fix: Fix | None) -> Plan:
    request = retry_request(job, key, fix)
    changes = []
    if fix and fix.remedy is Remedy.SMALLER_BATCH:
        changes.append(Change("batch_size", *map(str, _batch_sizes(job))))
    if model := request.get("output_model"):
        shown = model if "@" in model else f"{model}@(the new job's id)"
        changes.append(Change("output_model", job.output_model, shown))
    return Plan(
        spec_hash=spec_hash(request),
        runs_as="a new Customizer job, submitted with the bot's access",
        changes=tuple(changes),
        notes=(
            "Customizer does not give back a Weights & Biases key, so if the original was sent "
            "with one, the new job runs without it.",
        ),
        fix=fix,
        resumes=False,
    )


def _batch_sizes(job: Customization) -> tuple[int, int]:
    """Returns the refused size, and the largest doubling of the smallest size that still fits."""
    before, samples = JobStatus(job).refused_batch or (0, 0)
    if before <= samples or job.hyperparameters.get("batch_size") not in (None, before):
        raise Refusal(
            f"Customizer's status of {job.id} does not say how large a batch would fit. "
            "Submit it again with a `batch_size` no larger than the validation set."
        )
    option = job.config_snapshot.training_option
    step = option.smallest_batch if option else 1
    if samples < step:
        raise Refusal(
            f"The validation set has {count(samples, 'sample')}, and the smallest batch for this "
            f"config is {step}. Add validation samples."
        )
    return before, step * 2 ** ((samples // step).bit_length() - 1)


def _fresh_output_model(job: Customization, key: str) -> str:
    """The old version may be taken, even by a job that failed, and would get a 409."""
    name, _, version = job.output_model.partition("@")
    if version in ("", job.id):
        return name
    return f"{name}@{re.sub(r'-retry-[a-z0-9]{8}$', '', version)}-retry-{spec_hash(key)[:8]}"


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_without_nulls(inner) for inner in value]
    return value

"""Checks NeMo Customizer's job requests and Entity Store's dataset records."""

from __future__ import annotations

import difflib
from collections.abc import Iterator
from contextlib import suppress

from knowledge.checks.model import Note, Problem, Site, Unavailable
from knowledge.checks.settings import Setting
from knowledge.model import Cause

STORE = "hf://datasets/"
MODELS_SHOWN = 12
REQUIRED = ("config", "dataset", "hyperparameters")


def is_record(config: Setting) -> bool:
    return "files_url" in config.names


def is_request(config: Setting) -> bool:
    if config.names & {"searcher", "entrypoint"}:
        return False
    return (
        bool(config.at("hyperparameters").names & {"finetuning_type", "training_type"})
        or config.names >= set(REQUIRED)
        or (bool(config.at("config").text) and bool(config.names & {"dataset", "output_model"}))
    )


def batch_size(request: Setting) -> int | None:
    ignores_it = request.at("hyperparameters.training_type").text == "grpo"
    return None if ignores_it else request.at("hyperparameters.batch_size").count


def check_record(record: Setting, site: Site) -> Iterator[Note]:
    url = record.at("files_url")
    if url.is_set and not url.text:
        yield url.wrong_type("text")
    else:
        yield from _location(url.text, url)


def check_request(request: Setting, site: Site) -> Iterator[Note]:
    for name in REQUIRED:
        setting = request.at(name)
        if not setting.is_set:
            yield _missing(setting)
        elif name != "hyperparameters" and not (setting.text or setting.names):
            yield setting.wrong_type("a name such as `namespace/name`")
    yield from request.at("hyperparameters").unless_mapping()
    yield from request.at("hyperparameters.batch_size").unless_count()
    yield from _model(request.at("config"), site)
    yield from _gpus(request, site)
    yield from _dataset(request.at("dataset"), site)
    if "@" in (model := request.at("output_model").text):
        yield (
            f"I did not check whether `{model}` exists already, in which case the request is "
            "refused. Without `@` and a version, each job gets a version of its own."
        )


def _missing(setting: Setting) -> Problem:
    return setting.problem(
        "nemo-field-missing",
        f"The request has no `{setting.key}`",
        "Customizer refuses a request that lacks `config`, `dataset` or `hyperparameters`.",
        f"Add `{setting.key}`.",
        is_minor=True,
    )


def _full_name(entity: Setting) -> str:
    name, namespace = entity.text or entity.at("name").text, entity.at("namespace").text
    return f"{namespace}/{name}" if namespace and name and "/" not in name else name


def _location(url: str, setting: Setting) -> Iterator[Note]:
    if url.startswith(STORE) and url.removeprefix(STORE).strip("/"):
        yield f"I did not check that Data Store holds files at `{url}`."
        return
    yield setting.problem(
        "nemo-dataset-store-unsupported",
        "The dataset's `files_url` is not in Data Store",
        f"It is {f'`{url}`' if url else 'empty'}, and Customizer accepts only a dataset under "
        f"`{STORE}`.",
        f"Upload the files to Data Store, and set `files_url` to `{STORE}<namespace>/<name>`.",
    )


def _dataset(dataset: Setting, site: Site) -> Iterator[Note]:
    name = _full_name(dataset)
    if dataset.at("files_url").is_set:
        yield from check_record(dataset, site)
    elif "://" in name:
        yield from _location(name, dataset)
    elif name:
        try:
            url = site.files_url(name)
        except Unavailable as reason:
            yield f"I did not check that Entity Store has the dataset `{name}`. {reason}"
        else:
            yield from [_unregistered(name, dataset)] if url is None else _location(url, dataset)


def _unregistered(name: str, dataset: Setting) -> Problem:
    return dataset.problem(
        "nemo-dataset-unregistered",
        "The dataset is not registered",
        f"Entity Store has no dataset `{name}`. Uploading files to Data Store does not add one.",
        "Check the namespace and the name.",
        "If both are right, add it with `POST /v1/datasets`.",
        cause=Cause.NOT_FOUND,
    )


def _model(config: Setting, site: Site) -> Iterator[Note]:
    name = _full_name(config)
    if not name or "training_options" in config.names:
        return
    try:
        offered = site.models()
    except Unavailable as reason:
        yield f"I did not check that `{name}` is on offer. {reason}"
        return
    spellings = {name, f"default/{name}"}
    if spellings & set(offered):
        return
    if versions := [model for model in offered if model.partition("@")[0] in spellings]:
        yield f"I cannot tell whether `{name}` is accepted without a version: {_listed(versions)}."
        return
    nearest = difflib.get_close_matches(name[:200], offered, n=len(offered) or 1, cutoff=0)
    yield config.problem(
        "nemo-model-not-configured",
        "The model is not on offer for training",
        f"Customizer has no enabled config `{name}`. On offer: {_listed(nearest) or 'none'}.",
        "Set `config` to one that is on offer, or ask an administrator to enable this one.",
    )


def _listed(names: list[str]) -> str:
    rest = len(names) - MODELS_SHOWN
    shown = ", ".join(f"`{name}`" for name in names[:MODELS_SHOWN])
    return shown + (f" and {rest} more" if rest > 0 else "")


def _gpus(request: Setting, site: Site) -> Iterator[Problem]:
    """Only a config that is spelt out in the request shows how many GPUs it takes."""
    wanted = request.at("hyperparameters")
    kinds = wanted.names & {"training_type", "finetuning_type"}
    for option in request.at("config.training_options").children():
        gpus = option.at("num_gpus")
        if gpus.count and all(option.at(kind).text == wanted.at(kind).text for kind in kinds):
            with suppress(Unavailable):
                if 0 < (largest := max(site.node_gpus("nemo"))) < gpus.count:
                    yield _too_many_gpus(gpus, largest)
            return


def _too_many_gpus(gpus: Setting, largest: int) -> Problem:
    return gpus.problem(
        "nemo-gpus-per-node",
        "No node has that many GPUs",
        f"`num_gpus` is {gpus.count} and the largest node has {largest}, so the job cannot start.",
        f"Set `num_gpus` to {largest} or less, and raise `num_nodes` to make up for it.",
        cause=Cause.CAPACITY,
    )

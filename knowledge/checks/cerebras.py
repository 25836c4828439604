"""Checks Cerebras params, with memory keys under `runconfig` or as `csx.debug` flags."""

from __future__ import annotations

import difflib
from collections.abc import Iterator

from knowledge.checks.model import Note, Problem, Site
from knowledge.checks.settings import Setting
from knowledge.model import Cause

PODS = {
    "compile_crd_memory_gi": "the compile coordinator",
    "execute_crd_memory_gi": "the execute coordinator",
    "wrk_memory_gi": "each worker",
    "act_memory_gi": "each activation server",
    "wgt_memory_gi": "each weight server",
    "cmd_memory_gi": "the command server",
    "chf_memory_gi": "the chief",
}


def is_params(config: Setting) -> bool:
    trainer = config.at("trainer")
    # A list of trainers has each under a `trainer` key of its own.
    trainers = [trainer, *(entry.at("trainer") for entry in trainer.children())]
    return (
        "runconfig" in config.names
        or any("init" in entry.names for entry in trainers)
        or any(_name(setting) in PODS for setting in _memory_settings(config))
    )


def check(config: Setting, site: Site) -> Iterator[Note]:
    yield from config.at("runconfig").unless_mapping()
    for setting in _memory_settings(config):
        if _name(setting) not in PODS:
            yield from _misspelt(setting)
        elif setting.integer == -1 or setting.text.strip() == "-1":
            yield _unlimited(setting)
        elif setting.integer is None or setting.integer < 0:
            yield setting.wrong_type("a whole number of GiB")
        else:
            yield "I cannot tell whether the cluster's nodes have the memory that this asks for."


def _memory_settings(config: Setting) -> Iterator[Setting]:
    return (leaf for leaf in config.leaves() if "_memory_g" in _name(leaf) and leaf.is_set)


def _name(setting: Setting) -> str:
    return setting.key.rpartition(".")[2]


def _unlimited(setting: Setting) -> Problem:
    name = _name(setting)
    return setting.problem(
        "cerebras-unlimited-memory",
        f"`{name}` is -1, which lifts the memory limit",
        f"With no limit, {PODS[name]} can take all of its node's memory, and bring down other "
        "people's jobs there. That is meant only for one run that measures the need.",
        f"Read the peak from the job's Grafana dashboard, and set `{name}` a little above it.",
        bears_on=(Cause.HOST_OOM, Cause.NODE_FAILURE),
    )


def _misspelt(setting: Setting) -> Iterator[Problem]:
    name = _name(setting)
    for meant in difflib.get_close_matches(name[:100], PODS, n=1, cutoff=0.88):
        yield setting.problem(
            "cerebras-memory-key",
            f"`{name}` is not a memory key that I know",
            f"The limit of {PODS[meant]} is set by `{meant}`.",
            f"Rename it to `{meant}`, if that is what you meant.",
            bears_on=(Cause.HOST_OOM,),
            is_minor=True,
        )

"""A small manifest of each operator's kind, for the tests of actions."""

import pytest

from bot.platforms.kubernetes.kinds import KINDS, kind_called


def container(name="trainer", memory="4Gi", **more):
    return {"name": name, "image": "trainer:1", "resources": {"limits": {"memory": memory}}, **more}


def template(*containers):
    return {"spec": {"containers": list(containers) or [container()]}}


def group(**more):
    return {"replicas": 2, "template": template(), **more}


SPECS = {
    "pod": lambda: template()["spec"],
    "jobset": lambda: {"replicatedJobs": [group(name="worker", template={"spec": group()})]},
    "pytorchjob": lambda: {"pytorchReplicaSpecs": {"Master": group(), "Worker": group()}},
    "tfjob": lambda: {"tfReplicaSpecs": {"PS": group(), "Worker": group()}},
    "jaxjob": lambda: {"jaxReplicaSpecs": {"Worker": group()}},
    "xgboostjob": lambda: {"xgbReplicaSpecs": {"Master": group(), "Worker": group()}},
    "paddlejob": lambda: {"paddleReplicaSpecs": {"Worker": group()}},
    "mpijob": lambda: {"mpiReplicaSpecs": {"Launcher": group(), "Worker": group()}},
    "trainjob": lambda: {"trainer": {"resourcesPerNode": container()["resources"]}},
    "vcjob": lambda: {"tasks": [group(name="worker")]},
    "rayjob": lambda: {
        "shutdownAfterJobFinishes": True,
        "rayClusterSpec": {"headGroupSpec": group(), "workerGroupSpecs": [group(groupName="gpu")]},
    },
}
FAILED = {
    "conditions": [{"type": "Failed", "status": "True"}],
    "phase": "Failed",
    "state": {"phase": "Failed"},
    "jobStatus": "FAILED",
}
"""In the words of every kind at once."""


def test_every_kind_has_a_manifest():
    assert {kind.word for kind in KINDS} == {"job", *SPECS}


@pytest.mark.parametrize("word", SPECS)
def test_a_change_to_a_role_is_a_change_to_its_workload(word):
    workload = {"spec": SPECS[word]()}
    for role in kind_called(word).roles(workload):
        role.spec["containers"][0]["resources"]["limits"]["memory"] = "9Gi"
    assert "9Gi" in str(workload) and "4Gi" not in str(workload)

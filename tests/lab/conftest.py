"""Starts each real service when a test first needs it, and stops those that it started."""

import shlex
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.lab.ray_jobs import running_jobs

SERVICES = Path(__file__).parent / "services"


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.lab)
            item.add_marker(pytest.mark.timeout(1200))


@contextmanager
def service(name):
    script = SERVICES / f"{name}.sh"
    was_up = subprocess.run([script, "env"], capture_output=True).returncode == 0
    subprocess.run([script, "up"], check=True)
    try:
        words = shlex.split(subprocess.check_output([script, "env"], text=True))
        yield dict(word.split("=", 1) for word in words if word != "export")
    finally:
        if not was_up:
            subprocess.run([script, "down"], check=True)


@pytest.fixture(scope="session")
def kubernetes_lab():
    with service("kubernetes") as environment:
        yield environment


@pytest.fixture(scope="session")
def slurm_lab():
    with service("slurm") as environment:
        yield environment


@pytest.fixture(scope="session")
def new_slurm_lab():
    with service("slurm-new") as environment:
        yield environment


@pytest.fixture(scope="module", params=["slurm_lab", "new_slurm_lab"])
def each_slurm_lab(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def ray_lab():
    with service("ray") as environment:
        yield environment


@pytest.fixture
def jobs(ray_lab):
    with running_jobs(ray_lab) as jobs:
        yield jobs

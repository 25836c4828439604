"""The fuzzing and property tests with all their examples, of which `make test` tries a tenth."""

import os
import subprocess
import sys

import pytest

from tests.fuzz.fuzzing import ROOT


@pytest.mark.parametrize("folder", ["tests/fuzz", "tests/knowledge"])
def test_every_example_passes(folder):
    command = [sys.executable, "-m", "pytest", "-q", folder]
    environment = {"FUZZ_TIMES": "1"} | os.environ
    assert subprocess.run(command, cwd=ROOT, env=environment).returncode == 0

"""Installs another version of the bot, to measure it in the same run as this one."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]


def install(revision: str, folder: Path) -> Path:
    """Returns the checkout, whose `.venv` has the dependencies that the revision had."""
    folder.mkdir()
    source = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=source, cwd=folder, check=True)
    subprocess.run(["make", "--silent", ".venv/.run"], cwd=folder, check=True)
    return folder

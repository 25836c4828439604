"""Runs a check against a vendor's own package, which never enters the project's environment."""

import fcntl
import hashlib
import json
import os
import subprocess
import sys
import venv
from pathlib import Path

FOLDER = Path(os.environ.get("LAB_DIR", "/tmp/jobdoctor-lab")) / "vendors"


def run_with(script, data=None, *, install=(), no_deps=()):
    """Runs Python source in which `data` is defined, and returns what it prints."""
    source = f"import json, sys\ndata = json.load(sys.stdin)\n{script}"
    command = [python_with(install, no_deps), "-I", "-c", source]
    done = subprocess.run(command, input=json.dumps(data), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout


def python_with(install, no_deps=()):
    wanted = repr((sys.version, sorted(install), sorted(no_deps)))
    home = FOLDER / hashlib.sha256(wanted.encode()).hexdigest()[:12]
    python, ready = home / "bin" / "python", home / "ready"
    FOLDER.mkdir(parents=True, exist_ok=True)
    with home.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not ready.exists():
            venv.create(home, clear=True, symlinks=True)
            pip = [sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-compile"]
            for packages, options in ((install, []), (no_deps, ["--no-deps"])):
                if packages:
                    subprocess.run([*pip, *options, *packages], check=True)
            ready.touch()
    return python

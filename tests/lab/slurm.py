"""The lab's Slurm. Jobs belong to `jd-alice`, and the bot's commands run as `jd-bot`."""

import re
import shlex
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.fakes.scenario import opened

COMMANDS = ("squeue", "sacct", "sinfo", "scontrol", "sacctmgr", "sstat", "scancel", "id", "sudo")
HOG = """python3 -c 'x = bytearray(b"1") * 400_000_000'"""


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.3)


def as_user(user):
    return ["setpriv", "--reuid", user, "--regid", user, "--clear-groups"]


class Lab:
    def __init__(self, environment, programs):
        self.work, self.ids = environment["LAB_SLURM_WORK"], {}
        self._last_id = 0
        self.env = {"PATH": "/usr/bin:/bin", "SLURM_CONF": environment["SLURM_CONF"]}
        self.enter = environment.get("LAB_SLURM_EXEC", "env PATH=/usr/bin:/bin").split()
        self.sandbox = environment.get("LAB_SLURM_SANDBOX", "").split() or self.enter
        self.helper = str(Path(self.work).with_name("jobdoctor-resubmit"))
        for name in COMMANDS:
            enter = self.sandbox if name == "sudo" else self.enter  # which has the lab's sudoers
            command = shlex.join([*enter, *as_user("jd-bot"), f"/usr/bin/{name}"])
            (programs / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            (programs / name).chmod(0o755)
        env = self.env | {"PATH": f"{programs}:{self.env['PATH']}"}
        self.settings = {"kind": "slurm", "log_roots": [self.work], "env": env}
        self.platform = opened({"hpc": self.settings})["hpc"]

    def run(self, *args):
        command = [*self.enter, *args]
        return subprocess.check_output(command, env=self.env, cwd=self.work, text=True).strip()

    def sbatch(self, name, script, *options):
        sbatch = ["sbatch", "--parsable", "-J", name, *options, "--wrap", script]
        self.ids[name] = self.run(*as_user("jd-alice"), *sbatch)
        return self.ids[name]

    def ended(self, id, seconds=180):
        """The job, once accounting has its end too."""

        def runs():
            return self.run("sacct", "-nP", "-oState", f"-j{id}")

        wait_for(lambda: not self.run("squeue", "-h", f"-j{id}"), seconds)
        wait_for(lambda: (states := runs()) and "RUNNING" not in states and "PENDING" not in states)
        [job] = self.platform.find(id)
        return job

    @contextmanager
    def configured(self, change):
        """With the text of slurm.conf changed."""
        before = Path(self.env["SLURM_CONF"]).read_text()
        try:
            self._reconfigure(change(before))
            yield
        finally:
            self._reconfigure(before)

    def _reconfigure(self, text):
        """Slurm 22.05 then counts on from its last saved id, and so may use recent ones again."""
        ids = self.run("squeue", "-h", "-tall", "-o%A").split()
        self._last_id = max([self._last_id, *map(int, ids)])
        text = re.sub(r"FirstJobId=\d+\n", "", text) + f"FirstJobId={self._last_id + 1}\n"
        Path(self.env["SLURM_CONF"]).write_text(text)
        self.run("scontrol", "reconfigure")

    def forget(self, *ids):
        with self.configured(lambda text: text.replace("MinJobAge=300", "MinJobAge=2")):
            wait_for(lambda: not {*ids} & {*self.run("squeue", "-h", "-tall", "-o%A").split()})

    def wait(self, name, *shown):
        query = ("squeue", "-h", "-tall", "-o%T %r", f"-j{self.ids[name]}")
        wait_for(lambda: any(word in self.run(*query) for word in shown))

"""qdel, and qstat with the faults of its JSON."""

import getpass
import json
import textwrap
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from tests.fakes.programs import Failure, FakePrograms
from tests.fakes.scenario import Scenario


def ago(**time):
    return (datetime.now(UTC) - timedelta(**time)).ctime()


class FakePbs(FakePrograms):
    programs = ("qstat", "qdel")

    def __init__(self, folder):
        super().__init__(folder)
        self.jobs, self.history = {}, True
        self.query_other_jobs = "True"
        self.spoil = lambda text: text

    @property
    def settings(self):
        return {"kind": "pbs", "log_roots": [str(self.folder)], "env": self.env}

    def add(self, number, state="R", *, log=None, **attributes):
        output = self.folder / f"train.o{number}"
        ran = {} if state in "QHW" else {"stime": ago(hours=1), "exec_host": "gpu07/0*8"}
        self.jobs[f"{number}.pbs1"] = {
            **{"Job_Name": "train", "Job_Owner": "ana@login1", "job_state": state, **ran},
            **{"ctime": ago(hours=2), "mtime": ago(minutes=1), "euser": getpass.getuser()},
            **{"Output_Path": f"login1:{output}", "Join_Path": "oe", "queue": "gpu"},
            "Resource_List": {"ngpus": 1, "mem": "64gb", "walltime": "01:00:00"},
            **{"Variable_List": {"PBS_O_WORKDIR": str(self.folder)}, **attributes},
        }
        if log is not None:
            output.write_text(log)

    def add_stand_in(self, subjob, state, comment, **of_the_array):
        """For an ended subjob that has no record, the server sends the array's attributes."""
        self.add(subjob, state, comment=comment, **of_the_array)
        del self.jobs[f"{subjob}.pbs1"]["exec_host"]

    def print(self, number, text):
        with (self.folder / f"train.o{number}").open("a") as log:
            log.write(text)

    def go_down(self):
        self.failure = Failure("qstat: cannot connect to server pbs1 (errno=15010)", 255)

    def refuse(self):
        self.failure = Failure("qstat: Unauthorized Request", 159)

    def qdel(self, args):
        [number] = args
        job = self.jobs.get(f"{number}.pbs1")
        if job is None:
            raise Failure(f"qdel: Unknown Job Id {number}.pbs1", 153)
        if job["job_state"] in "FX":
            raise Failure(f"qdel: Job has finished {number}.pbs1", 35)
        ran = {"Exit_status": 271} if "stime" in job else {}
        job.update(job_state="F", substate=91, **ran)
        job["comment"] = "Job run at Mon Jan 12 at 09:05 and terminated by bot@login1"
        return ""

    def qstat(self, args):
        if args == ["-B", "-f"]:
            server = {"query_other_jobs": self.query_other_jobs, "job_history_enable": self.history}
            return "Server: pbs1\n" + _plain({k: v for k, v in server.items() if v is not None})
        assert self.environment["TZ"] == "UTC" and "-f" in args
        ids = [arg for arg in args if arg not in ("-x", "-f", "-F", "json", "-t")]
        if "-x" in args and not self.history:
            raise Failure("qstat: PBS is not configured to maintain job history", 36)
        jobs = {id: job for id, job in self.jobs.items() if "-x" in args or job["job_state"] != "F"}
        for id in ids:
            if f"{id}.pbs1" not in jobs:
                raise Failure(f"qstat: Unknown Job Id {id}.pbs1", 153)
            start = id[:-1] if "-t" in args else f"{id}."
            jobs = {key: job for key, job in jobs.items() if key.startswith(start)}
        if not ids and "-t" not in args:
            jobs = {id: job for id, job in jobs.items() if "[" not in id or "[]" in id}
        if "json" not in args:
            return "".join(f"Job Id: {id}\n{_plain(job)}\n" for id, job in jobs.items())
        document = {"pbs_version": "23.06.06"} | ({"Jobs": jobs} if jobs else {})
        return self.spoil(json.dumps(document, indent=4, separators=(",", ":")))


def _plain(job, prefix=""):
    text = ""
    for key, value in job.items():
        if key == "Variable_List":
            value = ",".join(f"{name}={content}" for name, content in value.items())
        if isinstance(value, dict):
            text += _plain(value, f"{key}.")
        else:
            lines = textwrap.wrap(f"    {prefix}{key} = {value}", 70, drop_whitespace=False)
            text += "\n\t".join(lines) + "\n"
    return text


@contextmanager
def scenario(folder):
    with FakePbs(folder) as pbs:
        pbs.add(8812, "F", substate=93, Exit_status=-29, log="step 1\n")
        pbs.add(8813, Keep_Files="oed")
        pbs.add(8814, "Q", comment="Not Running: Insufficient amount of resource: ngpus")
        yield Scenario(
            {"it": pbs.settings},
            *("8812", "time_limit", "ana", "8813.pbs1", "8814", "999"),
            *(pbs.go_down, pbs.refuse, pbs.sent),
            add_failed=lambda n: pbs.add(9000 + n, "F", Exit_status=1),
            print=lambda text: pbs.print(8813, text),
        )

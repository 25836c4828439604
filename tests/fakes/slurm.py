"""Slurm's commands. Jobs belong to the user who runs the tests, so that their logs can be read."""

import hashlib
import os
import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from tests.fakes.programs import Failure, FakePrograms
from tests.fakes.scenario import Scenario

LIVE = ("PENDING", "RUNNING", "COMPLETING")
GPU_OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n"
IN_SACCT = {
    **{"User": "UserName", "UID": "UserID", "Submit": "SubmitTime", "Start": "StartTime"},
    **{"End": "EndTime", "Timelimit": "TimeLimit", "ReqTRES": "tres-alloc", "JobName": "Name"},
    **{"AllocTRES": "tres-alloc", "JobIDRaw": "JobID", "Restarts": "RestartCnt"},
}
HELPER = "/usr/local/bin/jobdoctor-resubmit"
NEW_COLUMNS = {"StdOut": "24.05", "Restarts": "24.11", "SLUID": "25.11"}


def ago(**time):
    return f"{datetime.now(UTC) - timedelta(**time):%Y-%m-%dT%H:%M:%S}"


def _options(args, *known):
    options = dict(arg.removeprefix("--").partition("=")[::2] for arg in args)
    assert set(options) <= set(known), options
    return options


def _wait_status(exit):
    code, signal = map(int, exit.split(":"))
    return str(code << 8 | signal)


def _id(job):
    task = job["ArrayTaskID"]
    if task == "N/A":
        return job["JobID"]
    return f"{job['ArrayJobID']}_{task if task.isdigit() else f'[{task}]'}"


def _chosen(jobs, options):
    ids = set(options["jobs"].split(",")) if "jobs" in options else None
    names = ("JobID", "ArrayJobID", "HetJobID")
    return [j for j in jobs if ids is None or ids & {_id(j), *map(j.get, names)}]


def _numbers(tasks):
    ranges = re.findall(r"(\d+)(?:-(\d+))?", tasks)
    return [n for a, b in ranges for n in range(int(a), int(b or a) + 1)]


def _id_in_sacct(job):
    first = job["HetJobID"]
    return _id(job) if first == "N/A" else f"{first}+{int(job['JobID']) - int(first)}"


class FakeSlurm(FakePrograms):
    programs = ("squeue", "sacct", "sinfo", "scontrol", "sacctmgr", "sstat", "scancel", "sudo")

    def __init__(self, folder, version="22.05.8"):
        super().__init__(folder)
        self.version, self.accounting = version, True
        self.jobs, self.nodes, self.cpu_times = [], [], {}
        self.private_data = {"slurmctld": "none", "slurmdbd": "none"}
        self.tables = {"assoc": [], "qos": [], "event": []}
        self.partition = {"MaxTime": "2-00:00:00", "MaxNodes": "UNLIMITED", "TotalNodes": "4"}
        self.bot_uid, self.store_flags = 65534, "job_script,job_env"
        self.before = lambda verb: None
        """Runs ahead of each write, so that a test can fail it or change a job meanwhile."""

    @property
    def settings(self):
        return {"kind": "slurm", "log_roots": [str(self.folder)], "env": self.env}

    def add(self, id, state="RUNNING", *, log=None, steps=(), forgotten=False, **fields):
        """`id` is 4711, "4711_3" for a task or "4711+1" for a part.

        Fields have squeue's names, or else sacct's.
        A step is (name, state, exit code). The controller no longer has a forgotten job.
        `step_lines` gives the `srun` command of each step by its name.
        With `accounted=False`, accounting does not have the run yet.
        """
        first, is_part, offset = str(id).partition("+")
        if is_part:
            id, fields = int(first) + int(offset), {"HetJobID": first, **fields}
        array, _, task = str(id).partition("_")
        number = str(int(array) + 1 + int(task)) if task.isdigit() else array
        waits = state == "PENDING"
        job = {
            **{"JobID": number, "ArrayJobID": array, "ArrayTaskID": task or "N/A", "State": state},
            **{"UserName": "ana", "UserID": str(os.getuid()), "Name": "train", "Reason": "None"},
            **{"ExitCode": "1:0" if state == "FAILED" else "0:0", "DerivedExitCode": "0:0"},
            **{"SubmitTime": ago(hours=2), "StartTime": "Unknown" if waits else ago(hours=1)},
            **{"EndTime": "Unknown" if state in LIVE else ago(minutes=1), "RestartCnt": "0"},
            **{"TimeLimit": "04:00:00", "Partition": "gpu", "Account": "research", "QOS": "normal"},
            **{"NodeList": "" if waits else "gpu01", "MinCpus": "8", "MinMemory": "64G"},
            **{"tres-alloc": "cpu=8,mem=64G,node=1,gres/gpu=2", "tres-per-node": "gres:gpu:2"},
            **{"PriorityLong": "100", "Dependency": "(null)", "BatchFlag": "1", "script": ""},
            **{"WorkDir": str(self.folder), "SubmitLine": "sbatch train.sh"},
            **dict.fromkeys(("StdOut", "StdErr"), f"{self.folder}/slurm-{number}.out"),
            **{"TotalCPU": "06:00:00", "AveCPU": "06:00:00", "MaxRSS": "1024K"},
            **{"Requeue": "1", "HetJobID": "N/A", "mem-per-tres": "N/A", "Comment": "(null)"},
            **{"memory_per": "Node", "%x": "", "%n": "", "SLUID": f"s{number:0>13}"},
            **{"forgotten": forgotten, **fields},
        }
        job["steps"] = [] if waits else [("batch", state.split()[0], job["ExitCode"]), *steps]
        if is_part and offset != "0":  # only the first part runs the script
            del job["steps"][:1]
        self.jobs.append(job)
        if log is not None:
            (self.folder / f"slurm-{id}.out").write_text(log)
        return job

    def run_again(self, job, state, **fields):
        """Ends the attempt that a requeue has queued."""
        job.update(State=state, NodeList="gpu01", steps=[("batch", state, "0:0")], Reason="None")
        job.update(StartTime=ago(seconds=0), EndTime=ago(seconds=0), **fields)

    def print(self, id, text):
        with (self.folder / f"slurm-{id}.out").open("a") as log:
            log.write(text)

    def add_node(self, name, state="idle", gpus=4, used=0, reason="none"):
        gres = {"Gres": f"gpu:a100:{gpus}(S:0-1)", "GresUsed": f"gpu:a100:{used}(IDX:0,2)"}
        size = {"Partition": "gpu*", "CPUs": "64", "Memory": "524288", "TimeStamp": "Unknown"}
        self.nodes.append({"NodeList": name, "StateLong": state, "Reason": reason} | size | gres)

    def go_down(self):
        self.failure = Failure("slurm_load_jobs error: Unable to contact slurm controller")

    def refuse(self):
        self.failure = Failure("slurm_load_jobs error: Protocol authentication error")

    def squeue(self, args):
        layout = ("all", "noheader", "Format", "format", "sort", "array")
        options = _options(args, *layout, "states", "jobs")
        jobs = _chosen([job for job in self.jobs if not job["forgotten"]], options)
        if "jobs" in options and not jobs:
            raise Failure("slurm_load_jobs error: Invalid job id specified")
        states = options.get("states", ",".join(LIVE))
        status = _wait_status if self.version < "23" else str
        rows = [
            job
            | {"State": job["State"].split()[0], "exit_code": status(job["ExitCode"])}
            | {"DerivedEC": status(job["DerivedExitCode"])}
            for job in sorted(jobs, key=lambda job: -int(job["PriorityLong"]))
            if states == "all" or job["State"] in states.split(",")
        ]
        if "format" in options:
            return "".join(f"{_id(row)} {row[options['format'][3:]]}\n" for row in rows)
        return self._formatted(rows, options["Format"])

    def sstat(self, args):
        """Like the real one, it exits with 0 when it has nothing to show."""
        options = _options(args, "allsteps", "noheader", "parsable2", "format", "jobs")
        assert options["format"] == "JobID,TRESUsageInTot"
        id = options["jobs"]
        if not (steps := self.cpu_times.get(id)):
            raise Failure(f"sstat: error: couldn't get steps for job {id}", status=0)
        return "".join(f"{id}.{step}|cpu={cpu},energy=0,mem=4K\n" for step, cpu in steps.items())

    def sinfo(self, args):
        options = _options(args, "all", "noheader", "Format", "Node")
        return self._formatted(self.nodes, options["Format"])

    def scontrol(self, args):
        match args:
            case ["show", "config"]:
                fixed = "ClusterName = hpc\nSlurmUser = slurm(64030)\nMinJobAge = 300 sec\n"
                private = f"PrivateData = {self.private_data['slurmctld']}\n"
                kept = f"AccountingStoreFlags = {self.store_flags}\n"
                return f"{fixed}{private}{kept}SLURM_VERSION = {self.version}\n"
            case ["--all", "--oneliner", "show", "partition"]:
                return f"PartitionName=gpu {' '.join(map('='.join, self.partition.items()))}\n"
            case ["show", "job", id]:
                [job] = self._named(id)
                return (
                    f"JobName={job['Name']}\n   MinMemory{job['memory_per']}={job['MinMemory']}\n"
                )
            case ["write", "batch_script", id, "-"]:
                [job] = [job for job in self._named(id) if job["JobID"] == id]
                if not job["script"]:
                    raise Failure("job script retrieval failed: Access/permission denied")
                return job["script"]
            case ["requeue" | "requeuehold" | "release" as verb, ids]:
                self.before(verb)
                for job in self._named(ids):
                    self._release(job) if verb == "release" else self._requeue(job, verb)
                return ""
            case ["update", ids, *settings]:
                self.before("update")
                for job in self._named(ids.removeprefix("JobId=")):
                    self._update(job, dict(setting.split("=", 1) for setting in settings))
                return ""
        raise AssertionError(args)

    def scancel(self, args):
        """As in 22.05: a filter that matches nothing is no error."""
        self.before("scancel")
        options = _options(args[:-1], "user", "state")
        for job in self._named(args[-1]):
            wanted = (options.get("user", job["UserID"]), options.get("state", job["State"]))
            if job["State"] in LIVE and wanted == (job["UserID"], job["State"]):
                job.update(State=f"CANCELLED by {self.bot_uid}", EndTime=ago(seconds=0))
                job["steps"] = [(name, "CANCELLED", "0:15") for name, _, _ in job["steps"]]
        return ""

    def sudo(self, args):
        """Stands in for sudo and for the one program that it allows, `jobdoctor-resubmit`."""
        if args == ["-n", "-l"]:
            return f"    (%research) NOPASSWD: {HELPER}\n"
        no_prompt, as_user, uid, end, helper, id, words, *approved = args
        assert (no_prompt, as_user, end) == ("-n", "-u", "--") and words in ("0", "1", "2")
        if helper != HELPER:
            raise Failure("sudo: a password is required")
        [job] = {_id(job): job for job in self.jobs if _id(job) == id}.values()
        assert uid == f"#{job['UserID']}" != "#0"
        if "job_env" not in self.store_flags:
            raise Failure("accounting has not kept its environment", status=3)
        digest = hashlib.sha256((job["SubmitLine"] + job["script"]).encode()).hexdigest()
        if not approved:
            return f"{digest}\n"
        assert approved[0] == digest and re.fullmatch(r"jobdoctor-retry-[\w-]+", approved[1])
        self.before("sbatch")
        return self._sbatch(job, int(words), *approved[1:])

    def _sbatch(self, job, words, mark, *changes):
        sizes = ("time", "mem", "mem-per-cpu", "mem-per-gpu")
        options = _options(changes, *sizes, "exclude", "array", "partition", "begin", "dependency")
        line = job["SubmitLine"].split()
        place = len(line) - words
        line[place:place] = [*changes, "--parsable", f"--export-file=/tmp/tmp1/{mark}"]
        number = 100 + max(int(each["JobID"]) for each in self.jobs)
        same = {key: job[key] for key in ("UserName", "UserID", "Name", "script")}
        tasks = _numbers(options.get("array", "").partition("%")[0])
        for id in [f"{number}_{task}" for task in tasks] or [number]:
            self.add(id, "PENDING", SubmitLine=" ".join(line), SubmitTime=ago(seconds=0), **same)
        self.before("reply")
        return f"{number}\n"

    def submissions(self):
        """Returns the options that each resubmission was given."""
        return [" ".join(call[10:]) for call in self.calls if call[0] == "sudo" and call[8:]]

    def writes(self):
        verbs = ("scancel", "scontrol requeue", "scontrol update", "scontrol release")
        return [line for line in self.sent() if line.startswith(verbs)]

    def _named(self, ids):
        array, _, tasks = ids.partition("_[")
        names = [f"{array}_{n}" for n in _numbers(tasks)]
        known = [job for job in self.jobs if not job["forgotten"]]
        if not (jobs := _chosen(known, {"jobs": ",".join(names) or ids})):
            raise Failure(f"Invalid job id specified for job {ids}")
        return jobs

    def _requeue(self, job, verb):
        """Like the real one, it takes a running or a successful job."""
        if job["Requeue"] == "0" or job["BatchFlag"] == "0":
            raise Failure(f"Requested operation is presently disabled for job {_id(job)}")
        if job["State"] == "PENDING":
            raise Failure(f"Job is pending execution for job {_id(job)}")
        keeps_its_state = self.version >= "25.11.3" and job["State"] not in LIVE
        past = job | {"State": job["State"] if keeps_its_state else "REQUEUED", "forgotten": True}
        self.jobs.insert(self.jobs.index(job), past)
        job.update(State="PENDING", Reason="BeginTime", ExitCode="0:0", steps=[], NodeList="")
        job.update(SubmitTime=ago(seconds=0), StartTime="Unknown", EndTime="Unknown")
        job.update(RestartCnt=str(int(job["RestartCnt"]) + 1))
        if verb == "requeuehold":
            job.update(PriorityLong="0", Reason="job requeued in held state")

    def _release(self, job):
        job.update(PriorityLong="100", Reason="None")

    def _update(self, job, settings):
        if job["State"] != "PENDING":
            raise Failure(f"Job has already finished for job {_id(job)}")
        for key, value in settings.items():
            if key == "TimeLimit":
                job[key] = f"{int(value) // 60}:{int(value) % 60:02}:00"
            elif key in ("MinMemoryNode", "MinMemoryCPU"):
                job.update(MinMemory=f"{int(value)}M", memory_per=key.removeprefix("MinMemory"))
            elif (key, value) != ("StartTime", "now"):
                job[{"ExcNodeList": "%x", "MemPerTres": "mem-per-tres"}[key]] = value

    def sacct(self, args):
        layout = ("noheader", "parsable", "delimiter", "format", "batch-script", "allocations")
        filters = ("jobs", "duplicates", "allusers", "user", "starttime", "endtime")
        options = _options(args, *layout, *filters)
        if not self.accounting:
            raise Failure("Slurm accounting storage is disabled")
        jobs = _chosen([job for job in self.jobs if job.get("accounted", True)], options)
        if "batch-script" in options:
            return "".join(f"Batch Script\n---\n{job['script']}" for job in jobs if job["script"])
        fields = options["format"].split(",")
        for field in fields:
            if self.version < NEW_COLUMNS.get(field, ""):
                raise Failure(f'sacct: error: Invalid field requested: "{field}"')
        if "user" in options and not (
            jobs := [j for j in jobs if options["user"] in (j["UserName"], j["UserID"])]
        ):
            raise Failure(f"sacct: error: Invalid user id: {options['user']}")
        jobs = [job for job in jobs if job["EndTime"] >= options.get("starttime", "")]
        rows = []
        for job in jobs if "duplicates" in options else {_id(j): j for j in jobs}.values():
            row = job | {new: job[old] for new, old in IN_SACCT.items()}
            row["JobID"] = _id_in_sacct(job)
            rows.append(row)
            for step, state, exit in () if "allocations" in options else job["steps"]:
                ids = {key: f"{row[key]}.{step}" for key in ("JobID", "JobIDRaw")}
                ids["SubmitLine"] = job.get("step_lines", {}).get(step, "")
                rows.append(row | ids | {"State": state, "ExitCode": exit, "JobName": "python"})
        end = options["delimiter"]
        return "".join("".join(row[field] + end for field in fields) + "\n" for row in rows)

    def sacctmgr(self, args):
        if not self.accounting:
            raise Failure("You are not running a supported accounting_storage plugin")
        if args == ["show", "config"]:
            own, daemons = (f"PrivateData   = {value}\n" for value in self.private_data.values())
            return f"Configuration data as of {ago()}\n{own}\nSlurmDBD configuration:\n{daemons}"
        _, _, verb, entity, *rest = args
        options = _options(rest, "format", "user", "cluster", "start", "end")
        assert verb == "show"
        users = options["user"].split(",") if "user" in options else None
        rows = [row for row in self.tables[entity] if not users or row.get("User") in users]
        fields = options["format"].split(",")
        return "".join("".join(f"{row.get(f, '')}|" for f in fields) + "\n" for row in rows)

    def _formatted(self, rows, layout):
        columns = [column.split(":") for column in layout.split(",")]
        return "".join("".join(row[name] + end for name, end in columns) + "\n" for row in rows)


@contextmanager
def scenario(folder):
    with FakeSlurm(folder) as slurm:
        slurm.add_node("gpu01", "mixed", used=2)
        slurm.add(4711, "FAILED", log=GPU_OOM)
        slurm.add(4712, log="step 10 loss 2.1\n")
        slurm.add(4713, "PENDING", Reason="Resources")
        yield Scenario(
            {"it": slurm.settings},
            *("4711", "gpu_oom", "ana", "4712", "4713", "999"),
            *(slurm.go_down, slurm.refuse, slurm.sent),
            add_failed=lambda n: slurm.add(5000 + n, "FAILED", forgotten=n % 2),
            print=lambda text: slurm.print(4712, text),
        )

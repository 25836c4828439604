"""Retries a job that the controller has forgotten, by submitting it again as its owner.

The site's copy of `deploy/slurm/jobdoctor-resubmit` does the submitting, under the owner's account.
The bot gives it only a job id and the options to change, and never sees the job's environment.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.errors import ByHand, PlatformDown, Refusal, Rejected, before_the_write
from bot.model import Fix, Job, Plan, spec_hash
from bot.platforms.changes import changed_since_preview
from bot.platforms.log_files import LogFiles
from bot.platforms.ranks.places import of_srun
from bot.platforms.runner import Result
from bot.platforms.slurm.commands import Commands
from bot.platforms.slurm.fixing import Update
from bot.platforms.slurm.formats import seconds, task_spans
from bot.platforms.slurm.launches import launch_of
from bot.platforms.slurm.log_paths import tasks_of
from bot.platforms.slurm.records import Record
from bot.platforms.slurm.rerun import Rerun
from bot.platforms.slurm.sbatch import MARK, Submission

_CANNOT, _DECLINED = 3, 4
_SIZE_OF_THE_ARRAY = re.compile("SLURM_ARRAY_TASK_(COUNT|MIN|MAX|STEP)")
_FROM_ACCOUNTING = (
    "Slurm has forgotten the job, so I submit the script, options and environment that accounting "
    "kept. Anything that is named after the job id, such as a checkpoint folder, starts afresh."
)


@dataclass(frozen=True)
class _Call:
    """Holds what the helper is given, and the digest of what it would submit."""

    job: tuple[str, str]
    digest: str
    options: tuple[str, ...]

    @property
    def hash(self) -> str:
        return spec_hash([self.job, self.digest, self.options])


@dataclass(frozen=True)
class Resubmit(Rerun):
    helper: str

    def plan(self, fix: Fix | None, files: LogFiles) -> Plan:
        tasks = self.tasks()
        update = self.update(tasks, fix)
        call = self._call(tasks, update)
        loses_log = self._has_a_fixed_log_name(tasks[0])
        notes = [_FROM_ACCOUNTING, *self.notes(tasks, update, files if loses_log else None)]
        if len(tasks) < len(self.records) or self.job.family:
            notes.append("The new array has only those tasks, so its task count is smaller.")
        return Plan(
            spec_hash=call.hash,
            runs_as=f"{tasks[0].user}, its owner, under a new job id",
            changes=(update.change,) if update else (),
            notes=tuple(notes),
            fix=fix,
            command=self.command(tasks, update),
            loses_log=loses_log,
            reruns=tuple(task.id for task in tasks) if tasks[1:] else (),
            handles={"submits_as": tasks[0].uid, "task": "" if tasks[1:] else tasks[0].task},
        )

    def submit(self, plan: Plan, key: str) -> str:
        """Returns the number of the new job."""
        with before_the_write():
            tasks = self.tasks()
            call = self._call(tasks, self.update(tasks, plan.fix))
        if call.hash != plan.spec_hash:
            raise changed_since_preview(self.job.address)
        mark = f"{MARK}{tasks[0].parent}-{key}"
        result = self._as_owner(tasks[0], *call.job, call.digest, mark, *call.options)
        if result.status == _CANNOT:
            raise self._by_hand(result.reason, plan.command)
        if result.status == _DECLINED:
            raise Rejected(f"Slurm on {self.slurm.name} said: {result.reason}.")
        if result.status or not (number := re.match(r"\d+", result.out)):
            raise PlatformDown(f"{self.slurm.name} did not name the new job ({result.reason}).")
        return number[0]

    def _call(self, tasks: Sequence[Record], update: Update | None) -> _Call:
        first, submission = tasks[0], Submission.of(self.slurm, tasks[0])
        self._check_not_yet_resubmitted(tasks)
        count = submission.script_words()
        why = self._why_not(tasks, submission, count)
        if why is None:
            result = self._as_owner(first, first.id, str(count))
            if result.status == 0:
                options = self._as_it_ran(tasks, submission) | self.changes(tasks, update)
                written = tuple(f"{option}={value}" for option, value in options.items())
                return _Call((first.id, str(count)), result.out.strip(), written)
            is_its_answer = result.status == _CANNOT
            why = result.reason if is_its_answer else f"`resubmit_with` failed ({result.reason})"
        raise self._by_hand(why, self.command(tasks, update))

    def _why_not(
        self, tasks: Sequence[Record], submission: Submission, count: int | None
    ) -> str | None:
        first = tasks[0]
        if not first.uid.isdecimal() or int(first.uid) == 0:
            return "I submit nothing as root"
        if first.is_part:
            return "it is heterogeneous"
        if not all(task.started_at for task in tasks) or self.unrecorded(tasks):
            return "it did not get as far as starting, and may have had to wait for something"
        if not first.is_batch:
            return "it was not started by `sbatch`"
        if count is None:
            return "accounting lost the quotes in its submit line, and they may matter"
        if option := submission.given(["--no-requeue", "--hold", "--wait"]):
            return f"it was submitted with `{option.name}`"
        is_part_of_an_array = self.job.family or len(tasks) < len(self.records)
        if is_part_of_an_array and _SIZE_OF_THE_ARRAY.search(submission.script):
            return "its script reads the size of its array, which would change"
        return None

    def _as_it_ran(self, tasks: Sequence[Record], submission: Submission) -> dict[str, str]:
        """Returns the options that keep an earlier fix, and skip what it has already waited for."""
        first, options = tasks[0], {}
        if limit := max(seconds(task.time_limit) or 0 for task in tasks):
            options["--time"] = str(int(limit // 60))
        if any(task.restarts for task in tasks):
            option, megabytes = self.fixer(tasks).memory_in_accounting()
            options |= {option: f"{megabytes:.0f}M"} if megabytes else {}
        if not submission.given(["--partition"]):
            options["--partition"] = first.partition
        if submission.given(["--begin"]):
            options["--begin"] = "now"
        if dependency := submission.given(["--dependency"]):
            options["--dependency"] = "singleton" if "singleton" in dependency.value else ""
        return options

    def _has_a_fixed_log_name(self, record: Record) -> bool:
        launch = launch_of(self.slurm, record)
        of_steps = (place for line, _ in launch.steps for place in of_srun(line, launch.folder))
        paths = [launch.fill(place.pattern) for place in of_steps]
        paths += [file.path for file in tasks_of(self.slurm, [record])[0].files]
        ids = "|".join(map(re.escape, (record.parent, record.number)))
        its_id = re.compile(rf"(?<!\d)0*({ids})(?!\d)")
        return not all(its_id.search(posixpath.basename(path)) for path in paths)

    def _check_not_yet_resubmitted(self, tasks: Sequence[Record]) -> None:
        """A task stays failed after a retry, so its array's retry would run it a second time."""
        first, wanted = tasks[0], {task.task for task in tasks}
        if not first.array:
            return
        for number, line in _submitted_since(self.slurm, self.job, first.uid):
            arrays = re.findall(r" --array=(\S+)", line)
            ran = {str(n) for span in task_spans("".join(arrays[-1:])) for n in span}
            if f"/{MARK}{first.array}-" in line and (both := sorted(wanted & ran, key=int)):
                raise Refusal(
                    f"Task {both[0]} of array {first.array} was already submitted again, as "
                    f"`{number}_{both[0]}`. Retry any other failed tasks one at a time."
                )

    def _as_owner(self, record: Record, *args: str) -> Result:
        return self.slurm.runner.run("sudo", "-n", "-u", f"#{record.uid}", "--", self.helper, *args)

    def _by_hand(self, why: str, command: str | None) -> ByHand:
        forgotten = f"Slurm has forgotten `{self.job.address}` (`MinJobAge`)"
        return self.by_hand(f"{forgotten}, and I cannot submit it again: {why}.", command)


def is_planned(plan: Plan) -> bool:
    return "submits_as" in plan.handles


def find_number(slurm: Commands, job: Job, plan: Plan, key: str) -> str | None:
    """Returns the number of the job that was submitted for this key, once accounting has it."""
    mark = re.compile(rf"/{MARK}\d+-{key}\b")
    submitted = _submitted_since(slurm, job, plan.handles["submits_as"])
    return next((number for number, line in submitted if mark.search(line)), None)


def id_of_retry(number: str, plan: Plan) -> str:
    return f"{number}_{task}" if (task := plan.handles["task"]) else number


def _submitted_since(slurm: Commands, job: Job, uid: str) -> list[tuple[str, str]]:
    """Returns the number and submit line of each job that the user has had since this one."""
    assert job.ended_at is not None
    since = job.ended_at - timedelta(minutes=1)
    window = (f"--starttime={since:%Y-%m-%dT%H:%M:%S}", "--endtime=now")
    rows = slurm.sacct(("JobID", "SubmitLine"), "--allocations", f"--user={uid}", *window)
    return [(row["JobID"].partition("_")[0], row["SubmitLine"]) for row in rows]

"""Holds what both ways to retry share: the tasks, their fix, and the command for the owner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import ByHand, Refusal
from bot.model import Fix, Job
from bot.model.wording import count
from bot.platforms import array_logs
from bot.platforms.log_files import LogFiles
from bot.platforms.protocol import Platform
from bot.platforms.slurm.commands import Commands
from bot.platforms.slurm.fixing import Fixer, Update
from bot.platforms.slurm.formats import number, task_ranges, task_spans
from bot.platforms.slurm.log_paths import tasks_of
from bot.platforms.slurm.records import Record
from bot.platforms.slurm.sbatch import Submission
from knowledge.model import State

_CHECK_THE_COMMAND = (
    "Its owner can run the command below. Accounting lost the quotes, the environment, the folder "
    "that it was submitted from and any later changes, so check it first."
)
_NO_COMMAND = "Its owner has to submit it again: accounting has too little for me to say how."


@dataclass(frozen=True)
class Rerun:
    """Holds the records of one job, or of all the tasks of an array, as they are now."""

    platform: Platform
    slurm: Commands
    job: Job
    records: Sequence[Record]

    def tasks(self) -> list[Record]:
        """Picks the tasks to retry, since Slurm would requeue running or successful ones too."""
        if all(record.state.has_ended for record in self.records):
            for state in (State.FAILED, State.CANCELLED):
                if tasks := [record for record in self.records if record.state is state]:
                    return sorted(tasks, key=lambda task: number(task.task))
            if len(self.records) == 1:  # the bot asks for this only if its log shows a failure
                return list(self.records)
        raise Refusal(f"`{self.job.address}` has not failed: its state is {self.job.state}.")

    def unrecorded(self, tasks: Sequence[Record]) -> set[int]:
        """Unstarted tasks that are cancelled before accounting hears of them leave no record."""
        first = tasks[0]
        if not (
            self.job.id == first.array and first.state is State.CANCELLED and first.has_history
        ):
            return set()
        given = Submission.of(self.slurm, first).given(["--array"])
        asked = {n for span in task_spans(given.value if given else "") for n in span}
        return asked - {n for each in self.records for span in task_spans(each.task) for n in span}

    def is_forgotten(self) -> bool:
        return not all(task.in_controller for task in self.tasks())

    def fixer(self, tasks: Sequence[Record]) -> Fixer:
        return Fixer(self.platform, self.slurm, self.job, tasks)

    def update(self, tasks: Sequence[Record], fix: Fix | None) -> Update | None:
        return self.fixer(tasks).update(fix) if fix else None

    def changes(self, tasks: Sequence[Record], update: Update | None) -> dict[str, str]:
        """Returns the options that make sbatch run only these tasks, with the fix."""
        changes = {update.option: update.value} if update else {}
        if tasks[0].array:
            given = Submission.of(self.slurm, tasks[0]).given(["--array"])
            throttle = "".join(given.value.partition("%")[1:]) if given else ""
            # Accounting's range of unstarted tasks can still include some that ran.
            others = {r.task for r in self.records} - {task.task for task in tasks}
            numbers = {n for task in tasks for span in task_spans(task.task) for n in span}
            numbers |= self.unrecorded(tasks)
            changes["--array"] = task_ranges(n for n in numbers if str(n) not in others) + throttle
        return changes

    def command(self, tasks: Sequence[Record], update: Update | None) -> str | None:
        return Submission.of(self.slurm, tasks[0]).command(self.changes(tasks, update))

    def by_hand(self, why: str, command: str | None) -> ByHand:
        return ByHand(f"{why} {_CHECK_THE_COMMAND if command else _NO_COMMAND}", command)

    def notes(
        self, tasks: Sequence[Record], update: Update | None, overwritten: LogFiles | None
    ) -> list[str]:
        notes = [update.note] if update and update.note else []
        if len(self.records) > 1:
            which = f"Only the {tasks[0].state} tasks run again: {len(tasks):,} of the array"
            notes.append(f"{which}, `{ids_of(tasks)}`.")
        if overwritten and len(tasks) > 1 and any(task.started_at for task in tasks):
            notes.append(_note_on_logs(array_logs.choose(overwritten, tasks_of(self.slurm, tasks))))
        return notes


def ids_of(tasks: Sequence[Record]) -> str:
    if len(tasks) == 1:
        return tasks[0].id
    return f"{tasks[0].array}_[{task_ranges(int(task.task) for task in tasks)}]"


def _note_on_logs(choice: array_logs.Choice) -> str:
    lost, ids = choice.unsaved, {task.id for task in choice.unsaved}
    saved = sum(bool(first.files) and first.id not in ids for first, *_ in choice.failures)
    notes = ["Their logs are overwritten."]
    if saved == 1:
        notes.append("I save one of those that show the same failure.")
    elif saved:
        notes.append(f"I save one for each of the {saved} different failures.")
    if lost:
        tasks = count(len(lost), "task")
        notes.append(f"I cannot save the logs of {tasks}: {array_logs.list_ids(lost)}.")
    return " ".join(notes)

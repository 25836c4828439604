"""Retries by requeue, which keeps a job's id, owner, script and environment."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.errors import Refusal
from bot.model import Fix, Plan, spec_hash
from bot.platforms.log_files import LogFiles
from bot.platforms.slurm.fixing import Update
from bot.platforms.slurm.formats import number
from bot.platforms.slurm.records import Record
from bot.platforms.slurm.rerun import Rerun, ids_of
from knowledge.model import State


class Requeue(Rerun):
    def plan(self, fix: Fix | None, files: LogFiles) -> Plan:
        tasks, update = self._prepared(fix)
        first = tasks[0]
        return Plan(
            spec_hash=self._hash(tasks, update),
            runs_as=f"{first.user}, its owner, under the same job id",
            changes=(update.change,) if update else (),
            notes=tuple(self._notes(tasks, update, files)),
            fix=fix,
            deadline=self._deadline(tasks),
            command=self.command(tasks, update),
            loses_log=any(task.started_at for task in tasks),
            family=f"{first.array} of {first.user}" if first.array else None,
            reruns=tuple(task.id for task in tasks if task.array),
            handles={
                "runs": _runs(tasks),
                "user": first.user,
                "setting": update.setting if update else "",
            },
        )

    def script(self, plan: Plan) -> str:
        """Returns all the steps as one script, which finishes even if the bot dies meanwhile."""
        tasks, update = self._prepared(plan.fix)
        if self._hash(tasks, update) != plan.spec_hash:
            raise Refusal(f"`{self.job.address}` or its limits have changed since the preview.")
        ids = ids_of(tasks)
        change = ["scontrol", "update", f"JobId={ids}"]
        at_once = ["StartTime=now"] if _skips_the_wait(tasks) else []
        if update:
            hold, release = (["scontrol", verb, ids] for verb in ("requeuehold", "release"))
            steps = [hold, [*change, update.setting, *at_once], release]
        else:
            steps = [["scontrol", "requeue", ids], *([change + at_once] if at_once else [])]
        return "trap '' PIPE; " + " && ".join(map(shlex.join, steps))

    def is_untouched(self, plan: Plan) -> bool:
        """Returns whether each planned task is still in the controller and has not run again."""
        planned = [r for r in self.records if r.id in _planned(plan)]
        is_over = all(r.in_controller and r.state.has_ended for r in planned)
        return is_over and _runs(planned) == plan.handles["runs"]

    def has_started(self, plan: Plan) -> bool:
        """Raises Refusal, with what is left to do, if it was requeued other than as planned."""
        before, setting = _planned(plan), plan.handles["setting"]
        tasks = [
            record
            for record in self.records
            if record.user == plan.handles["user"]
            and record.restarts > before.get(record.id, record.restarts)
        ]
        if not tasks:
            return False
        address, ids = self.job.address, ids_of(tasks)
        is_known = all(task.in_controller for task in tasks)
        is_fixed = not setting or (is_known and self.fixer(tasks).has(setting))
        if any(task.state is State.PENDING and task.is_held for task in tasks):
            steps = [] if is_fixed else [["scontrol", "update", f"JobId={ids}", setting]]
            finish = " && ".join(map(shlex.join, [*steps, ["scontrol", "release", ids]]))
            raise Refusal(
                f"`{address}` is requeued but held, {'with' if is_fixed else 'without'} the "
                f"change, and will not start by itself. An operator can finish with `{finish}`."
            )
        if not is_fixed:
            raise Refusal(f"`{address}` was requeued, but Slurm does not show the change on it.")
        if len(tasks) < len(before):
            raise Refusal(
                f"Only `{ids}` of the {len(before)} planned tasks went back in the queue."
            )
        return True

    def _prepared(self, fix: Fix | None) -> tuple[list[Record], Update | None]:
        tasks = self.tasks()
        update = self.update(tasks, fix)
        if why := self._why_not_requeue(tasks):
            raise self.by_hand(why, self.command(tasks, update))
        return tasks, update

    def _why_not_requeue(self, tasks: Sequence[Record]) -> str | None:
        address = f"`{self.job.address}`"
        has_range = any(task.task and not task.task.isdecimal() for task in tasks)
        if has_range or self.unrecorded(tasks):
            return f"Tasks of {address} were cancelled before Slurm made jobs of them."
        if not all(task.in_controller for task in tasks):
            which = "some tasks of " if any(task.in_controller for task in tasks) else ""
            return f"Slurm has forgotten {which}{address} (`MinJobAge`), so I cannot requeue it."
        if tasks[0].is_part:
            return f"{address} is part of a heterogeneous job, whose other parts would run too."
        if not tasks[0].is_batch:
            return f"{address} was not started by `sbatch`, so Slurm cannot requeue it."
        if not all(task.may_requeue for task in tasks):
            return f"{address} forbids a requeue (`--no-requeue`, or the site's `JobRequeue=0`)."
        if any(task.is_held for task in tasks):
            return f"{address} was on hold when it ended, and I do not lift someone's hold."
        return None

    def _notes(self, tasks: Sequence[Record], update: Update | None, files: LogFiles) -> list[str]:
        notes = self.notes(tasks, update, files)
        if update:
            notes.append(
                "It is held while I change it, and stays held if Slurm refuses the change."
            )
        if not _skips_the_wait(tasks):
            notes.append("Slurm makes a requeued job wait at least 120 s.")
        return notes

    def _deadline(self, tasks: Sequence[Record]) -> datetime | None:
        self.slurm.config.cache_clear()
        age = number(self.slurm.config().get("MinJobAge", ""))
        ended = min((task.ended_at for task in tasks if task.ended_at), default=None)
        return ended + timedelta(seconds=age) if age and ended else None

    def _hash(self, tasks: Sequence[Record], update: Update | None) -> str:
        return spec_hash([self.job.uid, tasks[0].user, _runs(tasks), update and update.setting])


def _skips_the_wait(tasks: Sequence[Record]) -> bool:
    """A job that never started may have a `--begin` time, which must stand."""
    return all(task.started_at for task in tasks)


def _runs(tasks: Sequence[Record]) -> str:
    return " ".join(sorted(f"{task.id}:{task.restarts}" for task in tasks))


def _planned(plan: Plan) -> dict[str, int]:
    pairs = (run.split(":") for run in plan.handles["runs"].split())
    return {id: int(restarts) for id, restarts in pairs}

"""A platform in memory that has every ability, checks nothing, and records every write.

Whatever is refused on it was refused by the road for actions, not by the platform.
"""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import count

from bot.config import PlatformSettings
from bot.db.columns import now
from bot.errors import PlatformDown
from bot.model import Change, Job, LastOutput, Owner, Plan, Progress, Remedy, Target, Usage
from bot.platforms.fixes import more_memory
from bot.platforms.protocol import Platform
from knowledge.model import Evidence, Fact, Log, State

GB = 2**30
SETTINGS = {"kind": "kubernetes"}


class Workshop(Platform):
    def __init__(self, name="shop"):
        super().__init__(name, PlatformSettings(**SETTINGS))
        self.by_id, self.logs, self.facts, self.memory, self.specs = {}, {}, {}, {}, {}
        self.stale_plans = {}
        self.writes = []
        """(action, job id, key) for every call that changed something."""
        self.started = {}
        self.head, self.head_is_ready = 1, True
        self.is_down = self.loses_replies = self.ignores_writes = False
        self._uids = count(1)

    def opened(self, config):
        self.settings = config.platforms[self.name]
        return {self.name: self}

    def add(self, id, state=State.FAILED, owner="ana", log="", memory=4, **facts):
        self.by_id[id] = Job(
            *(self.name, id, f"uid-{next(self._uids)}", id, state),
            owner=owner and Owner(owner, verified=True),
            submitted_at=now() - timedelta(hours=1),
        )
        self.memory[id], self.specs[id] = memory, "first"
        self.end(id, state, log, **facts)
        return self.by_id[id]

    def add_stale(self, id, state=State.FAILED, **plan):
        self.add(id, state)
        self.stale_plans[id] = {"reason": "failed 9 d ago", "holds": ("PVC (100Gi)",), **plan}

    def end(self, id, state, log="", **facts):
        self.logs[id] = log
        self.facts[id] = tuple(Fact(name, value, "pod", value) for name, value in facts.items())
        self.change(id, state=state)

    def change(self, id, **fields):
        self.by_id[id] = replace(self.by_id[id], **fields)

    def done(self):
        return [(action, id) for action, id, _ in self.writes]

    def find(self, id):
        self._answer()
        return [self.by_id[id]] if id in self.by_id else []

    def jobs(self, states, accounts=None):
        return [job for job in self.by_id.values() if job.state in states]

    def evidence(self, job):
        logs = (Log.of(f"{job.id}.out", self.logs.get(job.id, "")),)
        return Evidence(logs, self.facts.get(job.id, ()), "kubernetes", job.state)

    def remedies(self, job):
        return [Remedy.MORE_MEMORY]

    def plan_retry(self, job, key):
        return Plan(self.specs[job.id], "its owner", handles={"memory": str(self.memory[job.id])})

    def plan_fix(self, job, key, fix):
        before = self.memory[job.id]
        after = more_memory(self, before * GB) // GB
        change = Change("Memory", f"{before} GB", f"{after} GB")
        plan = self.plan_retry(job, key)
        return replace(plan, changes=(change,), fix=fix, handles={"memory": str(after)})

    def retry(self, job, plan, key):
        def start():
            id = f"{job.id}-r{len(self.started) + 1}"
            self.started[key] = self.add(id, State.RUNNING, memory=int(plan.handles["memory"]))

        self._write("retry", job, key, start)
        if key not in self.started:
            raise PlatformDown("shop lost the call.")
        return self.started[key]

    def find_retry(self, job, plan, key):
        self._answer()
        return self.started.get(key)

    def plan_cancel(self, job):
        return Plan(self.specs[job.id], loses_log=True)

    def cancel(self, job, plan):
        self._write("cancel", job, None, lambda: self.end(job.id, State.CANCELLED))

    def stale(self, older_than, only=None):
        self._answer()
        return [
            Target(self.by_id[id], Plan(self.specs[id], **plan))
            for id, plan in self.stale_plans.items()
            if id in self.by_id
        ]

    def clean(self, job, plan):
        self._write("cleanup", job, None, lambda: self.by_id.pop(job.id))

    def cleaned(self, job, plan):
        self._answer()
        return None if job.id in self.by_id else Progress(True, f"Freed {plan.holds[0]}.")

    def plan_restart(self):
        head = Job("shop", "head", f"head-{self.head}", "head", State.RUNNING)
        return Target(head, Plan("head", ends=tuple(self.jobs([State.RUNNING]))))

    def restart(self, job, plan, key):
        def replace_the_head():
            self.head += 1
            self.logs.clear()

        self._write("restart", job, key, replace_the_head)

    def restarted(self, job, plan, key):
        self._answer()
        if job.uid == f"head-{self.head}":
            return None
        ready = self.head_is_ready
        return Progress(ready, f"The new head is {'ready' if ready else 'still starting'}.")

    def _write(self, action, job, key, effect):
        self._answer()
        self.writes.append((action, job.id, key))
        if not self.ignores_writes:
            effect()
        if self.loses_replies:
            raise PlatformDown("shop did not answer in time.")

    def _answer(self):
        if self.is_down:
            raise PlatformDown("Cannot reach shop.")


class WatchedWorkshop(Workshop):
    """It also tells when jobs printed and what is wrong with it, and counts the calls to it."""

    def __init__(self, name="shop"):
        super().__init__(name)
        self.calls = Counter()
        self.printed, self.machines, self.troubles = {}, [], []
        self.deadlines, self.cpu_seconds = {}, {}
        self.instead_of_a_list = None
        """A function that answers in place of `changes`."""

    def put(self, id, state, log="", facts=None, **fields):
        """In one step, so that the watcher never sees it half made."""
        self.logs[id] = log
        self.facts[id] = tuple(Fact(k, v, "pod", v) for k, v in (facts or {}).items())
        new = Job(self.name, id, f"{self.name}-{id}", id, state, owner=Owner("ana", verified=True))
        fields = {"ended_at": now() if state.has_ended else None, **fields}
        self.by_id[id] = replace(self.by_id.get(id, new), state=state, **fields)

    def changes(self, since):
        self.calls["changes"] += 1
        self._answer()
        if self.instead_of_a_list:
            return self.instead_of_a_list()
        return list(self.by_id.values())

    def find(self, id):
        self.calls["find"] += 1
        return super().find(id)

    def evidence(self, job):
        self.calls["evidence"] += 1
        if job.id not in self.by_id:
            return Evidence(platform=self.settings.kind, state=job.state, gaps=("It is gone.",))
        return replace(super().evidence(job), platform=self.settings.kind)

    def last_output(self, job):
        self.calls["last_output"] += 1
        times = self.printed.get(job.id)
        if not times:
            return None
        log = self.logs[job.id].encode()
        tails, deadline = (LastOutput.end_of(log),), self.deadlines.get(job.id)
        self.calls["bytes"] += len(tails[0])
        return LastOutput(str(times[-1]), tuple(times), tails, len(log), deadline)

    def print(self, id, text):
        self.logs[id] += text
        self.printed[id] = [now()]

    def usage(self, job):
        self.calls["usage"] += 1
        return Usage(self.cpu_seconds[job.id]) if job.id in self.cpu_seconds else None

    def nodes(self):
        self.calls["nodes"] += 1
        return list(self.machines)

    def faults(self, since):
        return list(self.troubles)

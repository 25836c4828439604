"""A Determined master, version 0.38.1."""

import json
import operator
import re
import uuid
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from tests.fakes.scenario import Scenario
from tests.fakes.server import HANG_UP, FakeServer

PASSWORD = "pw-" + "d3" * 6
CUDA_OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."
EXIT = "resources failed with non-zero exit code: container failed with non-zero exit code: 1"
SHOWN_FOR_ACTIVE = ("STATE_QUEUED", "STATE_PULLING", "STATE_STARTING", "STATE_RUNNING")


def ago(minutes):
    return (datetime.now(UTC) - timedelta(minutes=minutes)).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def moment(text):
    return datetime.fromisoformat(text)


def error(status, code, text):
    return status, {"error": {"code": code, "reason": "Error", "error": text}}


def page_of(key, items, call):
    offset, limit = int(call.param("offset", 0)), int(call.param("limit", 0)) or 100
    page = items[offset : offset + limit]
    place = {"offset": offset, "startIndex": offset, "endIndex": offset + len(page)}
    return 200, {key: page, "pagination": place | {"limit": limit, "total": len(items)}}


class FakeDetermined(FakeServer):
    """Each `add_...` makes an experiment with one trial and returns `exp-N`. Trials start at 97."""

    def __init__(self):
        super().__init__()
        self.experiments, self.trials, self.tasks, self.logs, self.configs = {}, {}, {}, {}, {}
        self.agents, self.master_log = [], []
        self.may_read_master_log = True
        self.sessions = set()
        self.broken_stream = False
        self.may_edit = True
        self.lose_next_reply = False
        """The next continue takes effect, and its connection then drops."""
        self.continued = []

    def settings(self, **more):
        login = {} if "token" in more else {"username": "bot", "password": PASSWORD}
        return {"kind": "determined", "url": self.url, **login, **more}

    def add_failed(self, log=CUDA_OOM, exit_reason=EXIT, **more):
        return self.add("ERROR", log=log, exit_reason=exit_reason, **more)

    def add(self, state, owner="ana", config=None, ended_minutes_ago=1, **run):
        id = 42 + len(self.experiments)
        ended = state in ("ERROR", "COMPLETED", "CANCELED")
        self.configs[id] = config or {"resources": {"slots_per_trial": 8}}
        self.experiments[id] = {
            "id": id,
            "name": "bert-tune",
            "state": f"STATE_{state}",
            "username": owner,
            "jobId": str(uuid.uuid4()),
            "startTime": ago(ended_minutes_ago + 20),
            "endTime": ago(ended_minutes_ago) if ended else None,
            "archived": False,
            "numTrials": 0,
            "progress": 0.4,
            "searcherType": "single",
            "resourcePool": "gpu",
            "workspaceName": "nlp",
            "projectId": 1,
            "projectOwnerId": 1,
            "config": {},
            "originalConfig": "name: bert-tune\n",
        }
        self.add_trial(id, state, **run)
        return f"exp-{id}"

    def add_trial(self, experiment_id, state, **run):
        experiment, id = self.experiments[experiment_id], 97 + len(self.trials)
        experiment["numTrials"] += 1
        self.trials[id] = {key: experiment[key] for key in ("startTime", "endTime")} | {
            "id": id,
            "experimentId": experiment_id,
            "state": f"STATE_{state}",
            "restarts": 0,
            "checkpointCount": 0,
            "hparams": {},
            "totalBatchesProcessed": 1200,
            "taskIds": [],
        }
        self.add_run(id, new_task=True, **run)
        return id

    def add_run(self, trial_id, log="", exit_reason=None, master_log="", new_task=False):
        """A restart adds an allocation; a continue adds a task."""
        trial = self.trials[trial_id]
        if new_task:
            id = trial["taskId"] = f"{trial['experimentId']}.{uuid.uuid4()}"
            trial["taskIds"].insert(0, id)
            kind = {"taskType": "TASK_TYPE_TRIAL", "startTime": ago(0)}
            self.tasks[id], self.logs[id] = {"taskId": id, "allocations": [], **kind}, []
        id = trial["taskId"]
        allocations = self.tasks[id]["allocations"]
        names = {"taskId": id, "allocationId": f"{id}.{len(allocations) + 1}"}
        ending = {"exitReason": exit_reason, "statusCode": 1 if exit_reason else None}
        allocations.append(names | ending | {"state": "STATE_UNSPECIFIED", "slots": 8})
        self.print(trial_id, master_log, rank=None)
        self.print(trial_id, log)

    def print(self, trial_id, text, rank=0):
        id = self.trials[trial_id]["taskId"]
        names = {"taskId": id, "allocationId": self.tasks[id]["allocations"][-1]["allocationId"]}
        for line in text.splitlines(keepends=True):
            fields = {"id": str(len(self.logs[id])), "level": "LOG_LEVEL_INFO", "rankId": rank}
            said = {"timestamp": ago(0), "log": line, "message": f"[{ago(0)}] || {line}"}
            self.logs[id].append(names | fields | said)

    def log_in_master(self, message, level="ERROR", minutes_ago=0):
        entry = {"id": len(self.master_log), "level": f"LOG_LEVEL_{level}", "message": message}
        self.master_log.append(entry | {"timestamp": ago(minutes_ago)})

    def set_state(self, experiment_id, state):
        """Of the experiment and its trials that have not completed."""
        ended = state in ("ERROR", "COMPLETED", "CANCELED")
        for each in (self.experiments[experiment_id], *self._unfinished(experiment_id)):
            each |= {"state": f"STATE_{state}", "endTime": ago(0) if ended else None}

    def add_agent(self, name, gpus, busy=0, **fields):
        slots = {
            str(n): {
                "device": {"type": "TYPE_CUDA"},
                "enabled": True,
                "container": {"id": "c", "state": "STATE_RUNNING"} if n < busy else None,
            }
            for n in range(gpus)
        }
        stats = {"brandStats": {}, "typeStats": {}}
        self.agents.append({"id": name, "slots": slots, "slotStats": stats, **fields})

    def answer(self, call):
        route = f"{call.method} {call.path}"
        if not call.path.startswith("/api/v1/"):
            return 404, "Not Found"
        if route == "POST /api/v1/auth/login":
            if call.json != {"username": "bot", "password": PASSWORD}:
                return error(401, 16, "invalid credentials")
            self.sessions.add(token := uuid.uuid4().hex)
            return 200, {"token": token, "user": {"username": "bot", "active": 1, "admin": 0}}
        if call.headers.get("authorization", "").removeprefix("Bearer ") not in self.sessions:
            return error(401, 16, "token has expired")
        if route == "GET /api/v1/experiments":
            return self._list(call)
        if route == "POST /api/v1/experiments/continue":
            if set(call.json) != {"id"} or not isinstance(call.json["id"], int):
                return error(400, 3, "unexpected fields")
            return self._forbidden(call.json["id"]) or self._continue(call.json["id"])
        if match := re.fullmatch(r"POST /api/v1/experiments/(\d+)/cancel", route):
            return self._forbidden(int(match[1])) or self._cancel(int(match[1]))
        if route == "GET /api/v1/master/logs":
            return self._master_log(call)
        if route == "GET /api/v1/agents":
            return page_of("agents", self.agents, call)
        if route == "GET /api/v1/job-queues-v2":
            return page_of("jobs", self._queue(call.param("resourcePool")), call)
        match = re.fullmatch(r"GET /api/v1/(experiments|trials|tasks)/([^/]+)(/\w+)?", route)
        return self._one(call, *match.groups()) if match else error(404, 5, "Not Found")

    def _unfinished(self, id):
        own = [trial for trial in self.trials.values() if trial["experimentId"] == id]
        return [trial for trial in own if trial["state"] != "STATE_COMPLETED"]

    def _forbidden(self, id):
        is_editable = self.may_edit and id in self.experiments
        return None if is_editable else error(404, 5, f"experiment '{id}' not found")

    def _continue(self, id):
        experiment = self.experiments[id]
        if experiment["searcherType"] not in ("single", "grid", "random"):
            return error(400, 3, "Unsupported searcher type provided")
        if not experiment["endTime"]:
            return error(500, 13, "experiment in non terminal state 'ACTIVE', try again later")
        if experiment["searcherType"] != "single" and not self._unfinished(id):
            return error(400, 9, "experiment has been completed")
        self.set_state(id, "QUEUED")
        experiment["progress"] = 0
        for trial in self._unfinished(id):
            trial["restarts"] = 0
            self.add_run(trial["id"], new_task=True)
        self.continued.append(id)
        is_lost, self.lose_next_reply = self.lose_next_reply, False
        return HANG_UP if is_lost else (200, {"experiment": experiment, "warnings": []})

    def _cancel(self, id):
        if not self.experiments[id]["endTime"]:
            self.set_state(id, "CANCELED")
        return 200, {}

    def _one(self, call, kind, id, part):
        if kind != "tasks" and not (id.isdecimal() and int(id) < 2**31):
            return error(400, 3, "type mismatch")
        thing = getattr(self, kind).get(id if kind == "tasks" else int(id))
        if thing is None:
            return error(404, 5, f"{kind[:-1]} '{id}' not found")
        if (kind, part) == ("tasks", "/logs"):
            return self._log(call, id)
        if (kind, part) == ("experiments", "/trials"):
            own = [trial for trial in self.trials.values() if trial["experimentId"] == int(id)]
            own = [t for t in own if t["state"] in call.query.get("states", [t["state"]])]
            order = -1 if call.param("orderBy") == "ORDER_BY_DESC" else 1
            return page_of("trials", own[::order], call)
        if part:
            return error(404, 5, "Not Found")
        if kind != "experiments":
            return 200, {kind[:-1]: thing}
        places = {e["limited"]["jobId"]: e["limited"]["summary"] for e in self._queue("gpu")}
        more = {"config": self.configs[int(id)], "jobSummary": places.get(thing["jobId"])}
        return 200, {"experiment": thing, **more}

    def _list(self, call):
        found = [
            each
            for each in self.experiments.values()
            for stored in ["STATE_ACTIVE" if each["state"] in SHOWN_FOR_ACTIVE else each["state"]]
            if stored in call.query.get("states", [stored])
            if each["username"] in call.query.get("users", [each["username"]])
        ]
        key = "endTime" if call.param("sortBy") == "SORT_BY_END_TIME" else "startTime"
        found.sort(key=lambda e: e[key] or "", reverse=call.param("orderBy") == "ORDER_BY_DESC")
        return page_of("experiments", found, call)

    def _queue(self, pool):
        fixed = {"type": "TYPE_EXPERIMENT", "resourcePool": pool, "workspaceId": 1}
        fixed |= {"isPreemptible": True, "requestedSlots": 8, "allocatedSlots": 0}
        waiting = [e for e in self.experiments.values() if e["state"] == "STATE_QUEUED"]
        places = [{"state": "STATE_QUEUED", "jobsAhead": n} for n in range(len(waiting))]
        entries = [(e, {"summary": place}) for e, place in zip(waiting, places, strict=True)]
        placed = {"summary": {"state": "STATE_SCHEDULED", "jobsAhead": 0}, "allocatedSlots": 8}
        entries += [(e, placed) for e in self.experiments.values() if e["state"] == "STATE_RUNNING"]
        return [
            {"limited": fixed | {"jobId": each["jobId"]} | entry}
            for each, entry in entries
            if each["resourcePool"] == pool
        ]

    def _master_log(self, call):
        assert set(call.query) <= {"offset", "limit"}
        if not self.may_read_master_log:
            return error(403, 7, "access denied")
        entries = self.master_log[int(call.param("offset", 0)) :]
        entries = entries[: int(call.param("limit", 0)) or None]
        return 200, "".join(json.dumps({"result": {"logEntry": e}}) + "\n" for e in entries)

    def _log(self, call, task):
        lines = [line for line in self.logs[task] if call.param("searchText", "") in line["log"]]
        for name, holds in (("timestampBefore", operator.le), ("timestampAfter", operator.gt)):
            if bound := call.param(name):
                lines = [each for each in lines if holds(moment(each["timestamp"]), moment(bound))]
        lines = lines[::-1] if call.param("orderBy") == "ORDER_BY_DESC" else lines
        # The master reads in batches, and goes on from a greater id in either order.
        rows, left, after = [], min(int(call.param("limit", 0)) or len(lines), len(lines)), -1
        while batch := [line for line in lines if int(line["id"]) > after][: min(left, 1000)]:
            rows += [{"result": line} for line in batch]
            left, after = left - len(batch), int(batch[-1]["id"])
        rows += [{"error": {"grpcCode": 13, "message": "database is gone"}}] * self.broken_stream
        return 200, "".join(json.dumps(row) + "\n" for row in rows)


@contextmanager
def scenario(folder):
    with FakeDetermined() as master:
        yield Scenario(
            platforms={"it": master.settings()},
            failed=master.add_failed(),
            cause="gpu_oom",
            owner="ana",
            running=master.add("RUNNING", log="step 1"),
            pending=master.add("QUEUED"),
            unknown="exp-4242",
            go_down=master.go_down,
            refuse=master.refuse,
            sent=lambda: [f"{call.method} {call.path} {call.query}" for call in master.calls],
            add_failed=lambda _: master.add_failed(),
            print=lambda text: master.print(98, text),
        )

"""NeMo's newer jobs API."""

import re
from datetime import timedelta

from tests.fakes.nemo import invalid, page_of, stamp
from tests.fakes.server import FakeServer


class FakeNemoPlatform(FakeServer):
    """It has the one workspace `nlp`. Before 0.6.0 it knew no `tail`."""

    def __init__(self, knows_tail=True):
        super().__init__()
        self.knows_tail = knows_tail
        self.jobs = {}

    def settings(self, **more):
        return {"kind": "nemo", "url": self.url, "workspaces": ["nlp"], **more}

    def add(self, name, status, log="", error=None, age=timedelta(minutes=20), idle=timedelta()):
        """A job is never updated once it is created. Only its steps are, last `idle` ago."""
        shared = {"id": f"job-{len(self.jobs)}", "name": name, "status": status}
        shared |= dict.fromkeys(("created_at", "updated_at"), stamp(age))
        shared |= {"status_details": {}, "error_details": {"message": error} if error else {}}
        step = shared | {"name": "training", "updated_at": stamp(idle), "tasks": []}
        job = shared | {"attempt_id": "attempt-1", "workspace": "nlp", "source": "customization"}
        job |= {"fileset": "files", "platform_spec": {"steps": []}, "spec": {"model": "llama"}}
        self.jobs[name] = {"": job, "/status": shared | {"steps": [step]}, "/logs": []}
        self.print(name, log)
        return f"nlp/{name}"

    def print(self, name, text):
        origin = {"job": name, "job_step": "training", "job_task": "t", "timestamp": stamp()}
        self.jobs[name]["/logs"] += [origin | {"message": line} for line in text.splitlines()]

    def answer(self, call):
        match = re.fullmatch(r"/apis/jobs/v2/workspaces/nlp/jobs(?:/([^/]+)(.*))?", call.path)
        if match and (call.method, match[2]) == ("POST", "/cancel") and match[1] in self.jobs:
            job, status = self.jobs[match[1]][""], self.jobs[match[1]]["/status"]
            for part in (job, status, *status["steps"]):
                part["status"] = "cancelled"
            return 200, job
        if call.method != "GET" or not match:
            return 404, {"detail": "Not Found"}
        if not match[1]:
            return self._list(call)
        reply = self.jobs.get(match[1], {}).get(match[2])
        if reply is None:
            return 404, {"detail": f"Job '{match[1]}' not found"}
        return self._log(call, reply) if match[2] == "/logs" else (200, reply)

    def _list(self, call):
        """The page is cut first, and filtered afterwards."""
        jobs = [replies[""] for replies in self.jobs.values()]
        status, page = page_of(sorted(jobs, key=lambda job: job["created_at"], reverse=True), call)
        wanted = call.param("filter[status]")
        return status, page | {"data": [j for j in page["data"] if wanted in (None, j["status"])]}

    def _log(self, call, lines):
        """A cursor is a page's number, so it holds only for the same `limit`."""
        size, page = int(call.param("limit", 100)), int(call.param("page_cursor", 1))
        reply = {"total": len(lines), "next_page": None, "prev_page": None}
        if self.knows_tail and (tail := int(call.param("tail", 0))):
            if tail > 10_000 or len(call.query) > 1:
                return invalid("tail", "At most 10000, and with neither limit nor page_cursor")
            return 200, reply | {"data": lines[-tail:]}
        if size > 1000 and not self.knows_tail:
            return 500, {"detail": "Failed to query job logs"}
        more = {"next_page": str(page + 1)} if page * size < len(lines) else {}
        return 200, reply | more | {"data": lines[(page - 1) * size : page * size]}

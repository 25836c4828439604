"""Holds the fake csctl, and what the bot reads from it, to the vendor's own messages."""

import json

from bot.platforms.cerebras.replies import WsJob
from tests.fakes.cerebras import FakeCerebras
from tests.lab.vendors import run_with

# The generated module is run alone, since importing its package needs the whole client.
ROUND_TRIP = """
import pathlib, runpy, sysconfig
from google.protobuf import json_format
folder = pathlib.Path(sysconfig.get_path("purelib"), "cerebras")
JobList = runpy.run_path(str(next(folder.glob("**/csctl/v1/resources_pb2.py"))))["JobList"]
jobs = json_format.ParseDict(data, JobList())
jobs.items[0].status.lock.job_pending_status.pending_reason = "busy"
print(json_format.MessageToJson(jobs))
"""


def test_the_fakes_jobs_are_what_the_vendors_messages_print(tmp_path):
    fake = FakeCerebras(tmp_path)
    for phase in ("QUEUED", "CREATED", "RUNNING", "FAILING", "SUCCEEDED", "CANCELLED"):
        fake.add(f"wsjob-{phase.lower()}", phase, message="a message")
    fake.add("wsjob-failed", "FAILED", oom="worker-0")
    listed = json.loads(fake.csctl(["get", "jobs", "-a", "--namespace", "job-operator", "-ojson"]))

    packages = {"install": ["protobuf"], "no_deps": ["cerebras-appliance==2.10.0"]}
    queued, *rest = json.loads(run_with(ROUND_TRIP, listed, **packages))["items"]

    assert rest == listed["items"][1:]
    assert WsJob.model_validate(queued).pending_reason == "busy"

"""A Kubernetes cluster that replays a real one's jobs."""

import copy
import json
import re
import uuid
from collections import defaultdict
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from bot.platforms.kubernetes.kinds import kind_called
from tests.fakes.kubernetes_api import NAMESPACE, ApiServer, ago, has_labels
from tests.fakes.scenario import Scenario, opened

CAPTURES = Path(__file__).parents[1] / "captures" / "kubernetes"
TIME = re.compile(r"2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d")
UID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
EXPECTED = {
    "crashloop": ("running", "unknown"),
    "deadline": ("failed", "time_limit"),
    "evicted-storage": ("failed", "disk_full"),
    "exit-137-not-oom": ("failed", "unknown"),
    "exit-code": ("failed", "not_found"),
    "failed-then-succeeded": ("succeeded", "none"),
    "image-pull": ("pending", "image"),
    "indexed-one-rank": ("failed", "not_found"),
    "init-failure": ("failed", "not_found"),
    "missing-configmap-volume": ("pending", "not_found"),
    "missing-secret": ("pending", "not_found"),
    "onfailure-pods-deleted": ("failed", "unknown"),
    "oom": ("failed", "host_oom"),
    "oom-child": ("failed", "host_oom"),
    "oom-child-exit0": ("succeeded", "host_oom"),
    "preempted": ("failed", "preempted"),
    "pvc-unbound": ("pending", "volume"),
    "quota": ("pending", "quota"),
    "shm-full": ("failed", "shared_memory"),
    "start-error": ("failed", "missing_dependency"),
    "unschedulable-gpu": ("pending", "capacity"),
}
"""The state and cause of each capture."""


def capture(name):
    return json.loads((CAPTURES / f"{name}.json").read_text())


def open_on(cluster, **settings):
    return opened({"gpu": cluster.settings(**settings)})["gpu"]


def reference_to(owner):
    named = {key: owner["metadata"][key] for key in ("name", "uid")}
    return {"apiVersion": owner["apiVersion"], "kind": owner["kind"], "controller": True, **named}


class FakeKubernetes(ApiServer):
    """Methods that add a job return its id."""

    def load_capture(self, case, *, name=None, owner=None, log=None, namespace=NAMESPACE):
        """Replays a capture as if it had ended a minute ago, under fresh UIDs."""
        recorded = _as_new((CAPTURES / f"{case}.json").read_text(), case, name or case, namespace)
        job = self.add("batch/v1", "jobs", recorded["job"])
        if owner:
            job["metadata"].setdefault("annotations", {})["jobdoctor/owner"] = owner
        for plural in ("pods", "events"):
            for thing in recorded[plural]:
                self.add("v1", plural, thing)
        for event in recorded["events"]:
            if (about := event["involvedObject"])["kind"] == "PersistentVolumeClaim":
                metadata = {key: about[key] for key in ("name", "namespace", "uid")}
                claim = {"metadata": metadata, "status": {"phase": "Pending"}}
                self.add("v1", "persistentvolumeclaims", claim)
        for entry in recorded["logs"]:
            text = log if log is not None and entry["status"] == 200 else entry["text"]
            self.logs[entry["pod"], entry["container"], entry["previous"]] = (entry["status"], text)
        return f"{namespace}/{name or case}"

    def add_oom_job(self, name="train-7", owner="ana", log="loading dataset\n", **more):
        """OOMKilled under a limit of 32Mi."""
        return self.load_capture("oom", name=name, owner=owner, log=log, **more)

    def add_failed_job(self, name, owner="ana", log="", **more):
        """Exit code 1, so that the log alone tells the cause."""
        return self.load_capture("shm-full", name=name, owner=owner, log=log, **more)

    def add_pending_job(self, name, owner="ana", **more):
        return self.load_capture("unschedulable-gpu", name=name, owner=owner, **more)

    def add_running_job(self, name, owner="ana", log="step 1\n", **more):
        id = self.load_capture("oom", name=name, owner=owner, log=log, **more)
        job, [pod] = self.job(id), self.pods_of(id)
        job["status"] = {"active": 1, "ready": 1, "startTime": job["status"]["startTime"]}
        status = {
            "name": "trainer",
            "state": {"running": {"startedAt": pod["status"]["startTime"]}},
        }
        pod["status"] = {"phase": "Running", "containerStatuses": [status]}
        events = self.objects["v1", "events"]
        uid = job["metadata"]["uid"]
        events[:] = [
            e for e in events if e["involvedObject"]["uid"] != uid or e["type"] == "Normal"
        ]
        return id

    def print(self, id, text, pod=0):
        key = (self.pods_of(id)[pod]["metadata"]["name"], "trainer", False)
        self.logs[key] = (200, self.logs.get(key, (200, ""))[1] + text)

    def add_workload(self, word, spec=None, status=None, name="bert", **metadata):
        """Of the kind that ids call `word`. Returns the stored object."""
        kind = kind_called(word)
        thing = {"apiVersion": kind.version, "kind": kind.name, "spec": spec, "status": status}
        return self.add(kind.version, kind.plural, thing | {"metadata": {"name": name, **metadata}})

    def end_job(self, id, condition="Failed"):
        end = {"type": condition, "status": "True", "lastTransitionTime": ago(0)}
        self.job(id)["status"] = {"conditions": [end]}
        return id

    def add_node(self, name, gpus=0, cpu="64", memory="512Gi", labels=None, **spec):
        """Also lets the bot list nodes."""
        self.forbidden.discard("nodes")
        size = {"cpu": cpu, "memory": memory} | ({"nvidia.com/gpu": str(gpus)} if gpus else {})
        status = {"allocatable": size, "conditions": [{"type": "Ready", "status": "True"}]}
        metadata = {"name": name, "labels": labels or {}}
        return self.add("v1", "nodes", {"metadata": metadata, "spec": spec, "status": status})

    def add_event(self, about, kind, reason, message, *, seconds_ago=0, type="Warning"):
        involved = {"kind": kind, **{key: about["metadata"][key] for key in ("name", "uid")}}
        times = dict.fromkeys(("firstTimestamp", "lastTimestamp"), ago(seconds_ago))
        event = {"involvedObject": involved, "reason": reason, "message": message, "type": type}
        return self.add("v1", "events", {"metadata": {"name": str(uuid.uuid4())}, **event, **times})

    def job(self, id):
        namespace, _, name = id.rpartition("/")
        return self.one("batch/v1", "jobs", namespace or NAMESPACE, name)

    def pods_of(self, id):
        selector = f"controller-uid={self.job(id)['metadata']['uid']}"
        return [pod for pod in self.objects["v1", "pods"] if has_labels(pod, selector)]

    def delete_job(self, id):
        for pod in self.pods_of(id):
            self.objects["v1", "pods"].remove(pod)
        self.objects["batch/v1", "jobs"].remove(self.job(id))

    def expire_job(self, id, reason, message):
        """It ends under `ttlSecondsAfterFinished: 0`, which leaves only its events."""
        type = "Normal" if reason == "Completed" else "Warning"
        if reason == "DeadlineExceeded":
            for pod in self._stop_pods(id):
                said = f"Deleted pod: {pod['metadata']['name']}"
                self.add_event(self.job(id), "Job", "SuccessfulDelete", said, type="Normal")
        self.add_event(self.job(id), "Job", reason, message, type=type)
        self.delete_job(id)

    def delete_as_a_person(self, id, pods_linger=False):
        """After `kubectl delete job`, the Job gets no event, and its pods have a grace period."""
        for pod in self._stop_pods(id):
            if not pods_linger:
                self.objects["v1", "pods"].remove(pod)
        self.objects["batch/v1", "jobs"].remove(self.job(id))

    def _stop_pods(self, id):
        for pod in self.pods_of(id):
            pod["metadata"] |= {"deletionTimestamp": ago(-30), "deletionGracePeriodSeconds": 30}
            self.add_event(pod, "Pod", "Killing", "Stopping container trainer", type="Normal")
        return self.pods_of(id)

    def add_pod_to(self, id, name, phase="Running", log=""):
        """One more pod like its first. Returns the stored object."""
        pod = copy.deepcopy(self.pods_of(id)[0])
        pod["metadata"] |= {"name": name, "uid": str(uuid.uuid4())}
        if phase == "Succeeded":
            done = {"name": "trainer", "state": {"terminated": {"exitCode": 0}}}
            pod["status"] = {"phase": phase, "containerStatuses": [done]}
        self.logs[name, "trainer", False] = (200, log)
        return self.add("v1", "pods", pod)

    def created_jobs(self):
        return [job["metadata"]["name"] for job in self.created]


def _as_new(text, case, name, namespace):
    shift = datetime.fromisoformat(ago(60)[:-1]) - datetime.fromisoformat(max(TIME.findall(text)))
    text = TIME.sub(lambda match: (datetime.fromisoformat(match[0]) + shift).isoformat(), text)
    uids = defaultdict(lambda: str(uuid.uuid4()))
    text = UID.sub(lambda match: uids[match[0]], text)
    if name != case:
        text = re.sub(rf'(?<=["\s=]){re.escape(case)}(?=["-]|\.[0-9a-f]{{16}})', name, text)
    return json.loads(re.sub(r'"namespace":"\w+"', f'"namespace":"{namespace}"', text))


@contextmanager
def scenario(folder):
    with FakeKubernetes() as cluster:
        yield Scenario(
            platforms={"it": cluster.settings()},
            failed=cluster.add_oom_job("train-7", "ana"),
            cause="host_oom",
            owner="ana",
            running=cluster.add_running_job("train-8", "bo"),
            pending=cluster.add_pending_job("train-9", "bo"),
            unknown="train-404",
            go_down=cluster.go_down,
            refuse=cluster.refuse,
            sent=lambda: [f"{call.method} {call.path} {call.query}" for call in cluster.calls],
            add_failed=lambda n: cluster.add_oom_job(f"more-{n}"),
            print=lambda text: cluster.print("train-8", text),
        )

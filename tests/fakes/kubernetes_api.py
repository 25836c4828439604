"""The rules of a Kubernetes API server.

No controller runs in it, except that garbage is collected and a suspended job loses its live pods.
"""

import copy
import itertools
import json
import re
import tempfile
import threading
import uuid
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.fakes.server import HANG_UP, FakeServer

NAMESPACE = "training"
TOKEN = "fake-" + "k8" * 8
BUILT_IN = ("pods", "events", "persistentvolumeclaims", "resourcequotas", "nodes")
PATH = re.compile(
    r"/(?:api/(v1)|apis/([^/]+/[^/]+))(?:/namespaces/([^/]+))?/([a-z]+)(?:/([^/]+))?(/log)?"
)
LABEL_VALUE = re.compile(r"([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)?")
FIELDS = {"metadata.name", "type", "reason", "involvedObject.uid", "involvedObject.name"}
FIELDS |= {"status.phase", "involvedObject.kind"}
VERBS = {"POST": "create", "PATCH": "patch", "DELETE": "delete"}
IMMUTABLE = {
    ("batch/v1", "jobs"): ("spec.template", "spec.selector"),
    ("apps/v1", "deployments"): ("spec.selector",),
    ("v1", "pods"): ("spec.containers", "spec.volumes", "spec.nodeName"),
}


def ago(seconds):
    return (datetime.now(UTC) - timedelta(seconds=seconds)).strftime("%Y-%m-%dT%H:%M:%SZ")


class ApiServer(FakeServer):
    """Stored objects are plain dicts, open to editing."""

    def __init__(self):
        super().__init__()
        self.objects = defaultdict(list)
        self.installed = {("batch/v1", "jobs"), *(("v1", plural) for plural in BUILT_IN)}
        self.forbidden = {"nodes"}
        """Plurals, "pods/log", verbs, "delete pods" or namespaces that the Role does not cover."""
        self.lists_all_pods = False
        """Whether the bot may list the pods of every namespace at once."""
        self.logs = {}
        self.log_times = defaultdict(list)
        self.created = []
        self.deleted = []
        """What the bot itself deleted, as "plural/name"."""
        self.patched = []
        self.before_write = lambda: None
        """Runs between the bot's last read and its write."""
        self.hang_up_after_write = False
        self.page_size = 500
        self._versions = map(str, itertools.count(10**6))
        self.hang_up_after_create = False
        self.at_once = threading.Lock()
        """No call is answered while this is held."""

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        return super().__enter__()

    def __exit__(self, *error):
        super().__exit__(*error)
        self._folder.cleanup()

    def settings(self, **more):
        context = {"cluster": "fake", "user": "bot", "namespace": NAMESPACE}
        kubeconfig = {
            "current-context": "fake",
            "clusters": [{"name": "fake", "cluster": {"server": self.url}}],
            "users": [{"name": "bot", "user": {"token": TOKEN}}],
            "contexts": [{"name": "fake", "context": context}],
        }
        path = Path(self._folder.name) / "kubeconfig"
        path.write_text(json.dumps(kubeconfig))
        return {"kind": "kubernetes", "kubeconfig": str(path), **more}

    def add(self, version, plural, thing):
        """Stores any object, installing its kind if need be."""
        metadata = thing["metadata"]
        metadata.setdefault("uid", str(uuid.uuid4()))
        metadata.setdefault("creationTimestamp", ago(600))
        metadata.setdefault("generation", 1)
        metadata.setdefault("resourceVersion", next(self._versions))
        if plural != "nodes":
            metadata.setdefault("namespace", NAMESPACE)
        self.installed.add((version, plural))
        self.objects[version, plural].append(thing)
        return thing

    def names(self, plural, version="v1"):
        return sorted(thing["metadata"]["name"] for thing in self.objects[version, plural])

    def touch(self, thing):
        """Gives an edited object a new resourceVersion, as any real write does."""
        thing["metadata"]["resourceVersion"] = next(self._versions)

    def collect_garbage(self):
        """Runs after every delete. Call it again after taking a finalizer off an object."""
        while due := [
            (things, thing)
            for things in list(self.objects.values())
            for thing in things
            if thing["metadata"].get("deletionTimestamp") and not self._is_held(thing)
        ]:
            for things, thing in due:
                things.remove(thing)
                self._release_dependents(thing, delete=True)

    def is_signed_in(self, call):
        return call.headers.get("authorization") == f"Bearer {TOKEN}"

    def answer(self, call):
        if not self.is_signed_in(call):
            return _status(401, "Unauthorized")
        if call.path == "/apis":
            groups = {version.rpartition("/")[0] for version, _ in self.installed}
            return 200, {"groups": [{"name": group} for group in groups if group]}
        if call.path.endswith("/selfsubjectaccessreviews"):
            asked = call.json["spec"]["resourceAttributes"]
            right = f"{asked['verb']} {asked['resource']}/{asked['subresource']}".rstrip("/")
            return 201, {"status": {"allowed": right not in self.forbidden}}
        if not (match := PATH.fullmatch(call.path)):
            return _status(404, "the server could not find the requested resource")
        version, (namespace, plural, name, log) = match[1] or match[2], match.groups()[2:]
        verb = (VERBS | {"GET": "get" if name else "list"}).get(call.method)
        resource = plural + (log or "")
        everywhere = plural == "nodes" or (
            self.lists_all_pods and (verb, plural) == ("list", "pods")
        )
        asked = {resource, namespace, verb, f"{verb} {resource}"}
        if self.forbidden & asked or not (namespace or everywhere):
            scope = f'in the namespace "{namespace}"' if namespace else "at the cluster scope"
            denial = f'User "bot" cannot {verb} resource "{resource}" {scope}'
            return _status(403, f"{plural} is forbidden: {denial}")
        if (version, plural) not in self.installed:
            return 404, "404 page not found"
        if call.method != "GET":
            self.before_write()
        with self.at_once:
            if verb == "list":
                return self._list(call, version, plural, namespace)
            if verb == "create" and not name:
                return self._create(call, version, plural, namespace)
            if verb not in ("get", "patch", "delete") or not name or (log and verb != "get"):
                return _status(405, "the server does not allow this method")
            if not (thing := self.one(version, plural, namespace, name)):
                return _status(404, f'{plural} "{name}" not found')
            if verb != "get":
                write = self._patch if verb == "patch" else self._delete
                reply = write(call, version, plural, thing)
                return HANG_UP if self.hang_up_after_write else reply
            return self._log(call, name) if log else (200, thing)

    def _log(self, call, pod):
        """A line is dated when it is first served."""
        assert set(call.query) <= {"container", "previous", "tailLines", "timestamps"}
        key = (pod, call.param("container"), call.param("previous") == "true")
        status, text = self.logs.get(key, _status(400, "container not found"))
        if status != 200 or not isinstance(text, str) or text.startswith("unable to retrieve"):
            return status, text
        lines = re.findall(r".*\n|.+", text)
        if call.param("timestamps") == "true":
            times = self.log_times[key]
            times += [datetime.now(UTC)] * (len(lines) - len(times))
            stamps = (f"{time:%Y-%m-%dT%H:%M:%S.%f}000Z " for time in times)
            lines = [stamp + line for stamp, line in zip(stamps, lines, strict=False)]
        return status, "".join(lines[-int(call.param("tailLines", 0)) :])

    def _all(self, version, plural, namespace):
        things = self.objects[version, plural]
        return [
            thing for thing in things if namespace in (None, thing["metadata"].get("namespace"))
        ]

    def one(self, version, plural, namespace, name):
        things = self._all(version, plural, namespace)
        return next((thing for thing in things if thing["metadata"]["name"] == name), None)

    def _list(self, call, version, plural, namespace):
        selector = call.param("labelSelector", "")
        fields = re.findall(r"([^,!=]+)(!?)=([^,]*)", call.param("fieldSelector", ""))
        values = [term.partition("=")[2] for term in selector.split(",")]
        if {path for path, *_ in fields} - FIELDS or not all(map(LABEL_VALUE.fullmatch, values)):
            return _status(400, "unable to parse the selector")
        found = [
            thing
            for thing in self._all(version, plural, namespace)
            if has_labels(thing, selector)
            if all((_field(thing, path) == value) != bool(no) for path, no, value in fields)
        ]
        if version in ("v1", "batch/v1"):  # Items of built-in kinds do not say what they are.
            found = [{k: v for k, v in t.items() if k not in ("kind", "apiVersion")} for t in found]
        start = int(call.param("continue", 0))
        end = start + min(self.page_size, int(call.param("limit"))) if call.param("limit") else None
        more = {"continue": str(end)} if end and end < len(found) else {}
        return 200, {"metadata": more, "items": found[start:end]}

    def _delete(self, call, version, plural, thing):
        options, metadata = call.json if call.body else {}, thing["metadata"]
        # Left to itself, the API server orphans the pods of a batch Job.
        default = "Orphan" if (version, plural) == ("batch/v1", "jobs") else "Background"
        policy = options.get("propagationPolicy", default)
        if policy not in ("Background", "Foreground", "Orphan"):
            return _invalid("propagationPolicy")
        for key, value in options.get("preconditions", {}).items():
            if metadata[key] != value:
                return _status(409, f"Precondition failed: {key}: {value}", reason="Conflict")
        self.deleted.append(f"{plural}/{metadata['name']}")
        metadata.setdefault("deletionTimestamp", ago(0))
        self.touch(thing)
        if policy != "Background":
            self._release_dependents(thing, delete=policy == "Foreground")
        if policy == "Foreground":
            metadata.setdefault("finalizers", []).append("foregroundDeletion")
        self.collect_garbage()
        return 200, thing

    def _dependents(self, owner):
        return [
            (thing, reference)
            for things in self.objects.values()
            for thing in things
            for reference in thing["metadata"].get("ownerReferences", [])
            if reference.get("uid") == owner["metadata"]["uid"]
        ]

    def _release_dependents(self, owner, delete):
        for thing, reference in self._dependents(owner):
            if delete and len(thing["metadata"]["ownerReferences"]) == 1:
                thing["metadata"].setdefault("deletionTimestamp", ago(0))
            else:
                thing["metadata"]["ownerReferences"].remove(reference)

    def _is_held(self, thing):
        metadata = thing["metadata"]
        finalizers = set(metadata.get("finalizers", [])) - {"batch.kubernetes.io/job-tracking"}
        if not self._dependents(thing):
            finalizers.discard("foregroundDeletion")
        mounted = thing in self.objects["v1", "persistentvolumeclaims"] and any(
            _field(volume, "persistentVolumeClaim.claimName") == metadata["name"]
            for pod in self._all("v1", "pods", metadata["namespace"])
            for volume in _field(pod, "spec.volumes") or []
        )
        return mounted or bool(finalizers - {"kubernetes.io/pvc-protection"})

    def _patch(self, call, version, plural, thing):
        if call.headers.get("content-type") != "application/merge-patch+json":
            return _status(415, "the body of the request was in an unknown format")
        changes = {key: value for key, value in call.json.items() if key != "status"}
        old, new = thing["metadata"], _merged(thing, changes)
        if new["metadata"]["resourceVersion"] != old["resourceVersion"]:
            return _status(409, "the object has been modified", reason="Conflict")
        for path in ("metadata.uid", "metadata.name", *IMMUTABLE.get((version, plural), ())):
            if _field(new, path) != _field(thing, path):
                return _invalid(path)
        self.patched.append((f"{plural}/{old['name']}", changes))
        if "generation" in old and new.get("spec") != thing.get("spec"):
            new["metadata"]["generation"] += 1
        thing.update(new)
        self.touch(thing)
        if _field(thing, "spec.suspend") or _field(thing, "spec.runPolicy.suspend"):
            for pod, _ in self._dependents(thing):
                if _field(pod, "status.phase") in ("Pending", "Running"):
                    pod["metadata"].setdefault("deletionTimestamp", ago(0))
            self.collect_garbage()
        return 200, thing

    def _create(self, call, version, plural, namespace):
        if call.headers.get("content-type") != "application/json":
            return _status(415, "the body of the request was in an unknown format")
        job, uid = call.json, str(uuid.uuid4())
        metadata, name = job["metadata"], job["metadata"]["name"]
        if metadata.get("namespace", namespace) != namespace or metadata.get("resourceVersion"):
            return _status(
                400, "the object's namespace or resourceVersion does not fit the request"
            )
        own = {"controller-uid": uid, "job-name": name}
        own |= {f"batch.kubernetes.io/{key}": value for key, value in own.items()}
        is_job = (version, plural) == ("batch/v1", "jobs")
        if job.get("apiVersion") != version or f"{job.get('kind')}s".lower() != plural:
            return _status(400, "the object is not of the kind that the path names")
        if is_job and (fields := _invalid_fields(job, own)):
            return _invalid(*fields, message=f'"{name}" is invalid: {json.dumps(job["spec"])}')
        if self.one(version, plural, namespace, name):
            return _status(409, f'{plural} "{name}" already exists')
        self.created.append(copy.deepcopy(job))
        metadata |= {"uid": uid, "namespace": namespace, "creationTimestamp": ago(0)}
        if is_job:
            job["spec"]["template"].setdefault("metadata", {}).setdefault("labels", {}).update(own)
            job["spec"]["selector"] = {"matchLabels": {"batch.kubernetes.io/controller-uid": uid}}
        job["status"] = {}
        self.add(version, plural, job)
        return HANG_UP if self.hang_up_after_create else (201, job)


def _invalid_fields(job, own_labels):
    name, spec = job["metadata"]["name"], job["spec"]
    labels = spec["template"].get("metadata", {}).get("labels", {})
    pod = spec["template"]["spec"]
    index = f"-{spec['completions'] - 1}" if spec.get("completionMode") == "Indexed" else ""
    faults = {
        "metadata.name": len(name + index) > 63
        or not all(re.fullmatch(r"[a-z0-9]([a-z0-9-]*[a-z0-9])?", p) for p in name.split(".")),
        "metadata.labels": not all(
            map(LABEL_VALUE.fullmatch, job["metadata"].get("labels", {}).values())
        ),
        "spec.selector": "selector" in spec and not spec.get("manualSelector"),
        "spec.template.metadata.labels": any(labels.get(k, v) != v for k, v in own_labels.items()),
        "spec.template.spec.restartPolicy": pod.get("restartPolicy") not in ("Never", "OnFailure"),
        "spec.template.spec.containers": not pod.get("containers"),
    }
    return [field for field, faulty in faults.items() if faulty]


def has_labels(thing, selector):
    labels = thing["metadata"].get("labels", {})
    terms = (term.partition("=") for term in selector.split(",") if term)
    return all(
        labels.get(key) == value if equals else key in labels for key, equals, value in terms
    )


def _field(thing, path):
    for key in path.split("."):
        thing = (thing or {}).get(key)
    return thing


def _merged(thing, changes):
    if not isinstance(changes, dict):
        return changes
    kept = thing if isinstance(thing, dict) else {}
    merged = kept | {key: _merged(kept.get(key), value) for key, value in changes.items()}
    return {key: value for key, value in merged.items() if changes.get(key, ...) is not None}


def _invalid(*fields, message="the object is invalid"):
    code, status = _status(422, message)
    return code, status | {"details": {"causes": [{"field": field} for field in fields]}}


def _status(code, message, **more):
    return code, {"kind": "Status", "status": "Failure", "message": message, "code": code, **more}

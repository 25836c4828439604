"""The lab cluster as its admin. Leaving the `with` block deletes whatever it created."""

import json
import secrets
import shutil
import subprocess
import time

from tests.fakes.kubernetes import reference_to

BOT = {"kind": "ServiceAccount", "name": "job-doctor", "namespace": "training"}
RBAC = "rbac.authorization.k8s.io"


class Cluster:
    def __init__(self, lab, namespace="training"):
        """`lab` is the `kubernetes_lab` fixture."""
        self.lab = lab
        self.namespace = namespace
        self._created = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._created:
            self.delete(*reversed(self._created))

    def settings(self, **more):
        """The config of a platform that uses the bot's own service account."""
        kubeconfig = self.lab["LAB_KUBE_BOT_KUBECONFIG"]
        return {
            "kind": "kubernetes",
            "kubeconfig": kubeconfig,
            "namespaces": [self.namespace],
            **more,
        }

    def kubectl(self, *words, send=None, check=True):
        program = shutil.which("kubectl", path=self.lab["PATH"])
        command = [program, "--kubeconfig", self.lab["KUBECONFIG"]]
        command += [f"--cache-dir={self.lab['KUBECONFIG']}.cache", *words]
        data = None if send is None else json.dumps(send)
        done = subprocess.run(command, input=data, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout

    def apply(self, manifest):
        """Returns the stored object. A `status` in the manifest is written as an operator would."""
        manifest = {**manifest, "metadata": {"namespace": self.namespace, **manifest["metadata"]}}
        stored = json.loads(self.kubectl("apply", "-f-", "-ojson", send=manifest))
        self._created.append(stored)
        return self.set_status(stored, manifest["status"]) if "status" in manifest else stored

    def set_status(self, thing, status):
        patch = ["--subresource=status", "--type=merge", "-p", json.dumps({"status": status})]
        return json.loads(self.kubectl("patch", "-f-", "-ojson", *patch, send=thing))

    def get(self, resource, name):
        words = ["get", resource, name, "-n", self.namespace, "--ignore-not-found", "-ojson"]
        return json.loads(self.kubectl(*words) or "null")

    def delete(self, *things, wait=False):
        listed = {"apiVersion": "v1", "kind": "List", "items": things}
        self.kubectl("delete", "-f-", "--ignore-not-found", f"--wait={wait}", send=listed)

    def wait(self, look, seconds=120):
        """Returns the first true value that `look` gives."""
        deadline = time.monotonic() + seconds
        while not (seen := look()):
            assert time.monotonic() < deadline, f"still {seen!r} after {seconds} s"
            time.sleep(0.5)
        return seen

    def reach(self, platform, id, state):
        """The job, once the bot sees it in this state."""
        return self.wait(lambda: [job for job in platform.find(id) if job.state == state])[0]

    def events_of(self, name):
        about = f"--field-selector=involvedObject.name={name}"
        return self.kubectl("get", "events", "-n", self.namespace, about)

    def use_new_namespace(self):
        """Moves to an empty namespace, where the bot has the rights that it has in `training`."""
        self.namespace = f"test-{secrets.token_hex(4)}"
        self.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": self.namespace}})
        for role in ("job-doctor-read", "job-doctor-act"):
            stored = json.loads(self.kubectl("get", "role", role, "-n", "training", "-ojson"))
            self._bind("Role", stored["rules"])
        self.wait(lambda: self.get("serviceaccount", "default"))

    def install_crd(self, version, kind, plural):
        """With no schema and no operator. One that is already there stays as it is."""
        group, served = version.split("/")
        name = f"{plural}.{group}"
        if not self.get("crd", name):
            schema = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
            only = {"name": served, "served": True, "storage": True, "subresources": {"status": {}}}
            # Groups under k8s.io are refused without this annotation.
            approval = {"api-approved.kubernetes.io": "unapproved, for tests"}
            self.apply(
                {
                    "apiVersion": "apiextensions.k8s.io/v1",
                    "kind": "CustomResourceDefinition",
                    "metadata": {"name": name, "annotations": approval},
                    "spec": {
                        "group": group,
                        "scope": "Namespaced",
                        "names": {"kind": kind, "plural": plural},
                        "versions": [{**only, "schema": {"openAPIV3Schema": schema}}],
                    },
                }
            )
        self.wait(lambda: "items" in self.kubectl("get", name, "-ojson", check=False))

    def grant(self, group, plurals, verbs=("get", "list"), cluster_wide=False):
        """Gives the bot a Role, and returns once it is in force. The core group is ""."""
        rule = {"apiGroups": [group], "resources": list(plurals), "verbs": list(verbs)}
        self._bind("ClusterRole" if cluster_wide else "Role", [rule])
        asked = {"group": group, "resource": plurals[0], "verb": verbs[0]}
        review = {
            "apiVersion": "authorization.k8s.io/v1",
            "kind": "SubjectAccessReview",
            "spec": {
                "user": f"system:serviceaccount:{BOT['namespace']}:{BOT['name']}",
                "resourceAttributes": {
                    **asked,
                    "namespace": "" if cluster_wide else self.namespace,
                },
            },
        }
        words = ("create", "-f-", "-ojsonpath={.status.allowed}")
        self.wait(lambda: self.kubectl(*words, send=review) == "true")

    def pod_spec(self, script, memory="32Mi", **more):
        container = {
            "name": "trainer",
            "image": self.lab["LAB_KUBE_IMAGE"],
            "imagePullPolicy": "Never",
            "command": ["sh", "-c", script],
            "resources": {"limits": {"memory": memory}},
        }
        spec = {"restartPolicy": "Never", "terminationGracePeriodSeconds": 1}
        return {**spec, "containers": [container], **more}

    def run_pod(self, name, script, labels=None, owner=None):
        """`owner` is the stored object that controls it."""
        metadata = _metadata(name, labels, owner)
        spec = self.pod_spec(script)
        return self.apply({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})

    def run_job(self, name, script, labels=None, owner=None, **spec):
        template = {"metadata": {"labels": labels or {}}, "spec": self.pod_spec(script)}
        job = {"apiVersion": "batch/v1", "kind": "Job", "metadata": _metadata(name, labels, owner)}
        return self.apply({**job, "spec": {"backoffLimit": 0, "template": template, **spec}})

    def _bind(self, kind, rules):
        named = {"apiVersion": f"{RBAC}/v1", "metadata": {"name": f"test-{secrets.token_hex(4)}"}}
        self.apply({**named, "kind": kind, "rules": rules})
        role = {"apiGroup": RBAC, "kind": kind, "name": named["metadata"]["name"]}
        self.apply({**named, "kind": f"{kind}Binding", "subjects": [BOT], "roleRef": role})


def _metadata(name, labels, owner):
    owners = [reference_to(owner)] if owner else []
    return {"name": name, "labels": labels or {}, "ownerReferences": owners}

"""NeMo Customizer's v1 API, with NIM under /nim and Entity Store under /entities."""

import re
import secrets
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote

from tests.fakes.kubernetes import reference_to
from tests.fakes.scenario import Scenario
from tests.fakes.server import HANG_UP, FakeServer

CONFIG = "meta/llama-3.2-1b-instruct@v1.0.0+80GB"
MODEL_CACHE = "finetuning-ms-models-pvc"
DATASET = "team-a/tickets"
CUDA_OOM = "CUDA out of memory. Tried to allocate 2.00 GiB."

DOWNLOADED = [
    "created",
    "EntityHandler_0_Created",
    "EntityHandler_0_Pending",
    "EntityHandler_0_Completed",
]
WAITING = [*DOWNLOADED, "TrainingJobCreated", "TrainingJobPending"]
TRAINING = [*WAITING, "TrainingJobRunning"]

STATUSES = {"created", "pending", "running", "cancelling", "cancelled", "failed", "completed"}
STATUSES |= {"ready", "unknown"}
REQUIRED = {"config", "dataset", "hyperparameters"}
OPTIONAL = {"dataset_parameters", "description", "integrations", "project", "ownership"}
OPTIONAL |= {"output_model", "name"}
SINCE_1_5 = {"namespace", "custom_fields"}
MAX_PAGE_SIZE = 100


def stamp(age=timedelta()):
    return (datetime.now(UTC) - age).replace(tzinfo=None).isoformat()


def invalid(field, message):
    return 422, {"detail": [{"loc": ["body", field], "msg": message, "type": "value_error"}]}


def has_null(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is None or any(map(has_null, inner))


def page_of(items, call):
    page, size = int(call.param("page", 1)), int(call.param("page_size", 10))
    if page < 1 or not 1 <= size <= MAX_PAGE_SIZE:
        return invalid("page", "Input is out of range")
    data = items[(page - 1) * size : page * size]
    pagination = {
        "page": page,
        "page_size": size,
        "current_page_size": len(data),
        "total_pages": -(-len(items) // size),
        "total_results": len(items),
    }
    return 200, {"object": "list", "data": data, "pagination": pagination}


class FakeNemo(FakeServer):
    """`with FakeNemo() as nemo: id = nemo.add_failed()`. Each `add_...` returns the job's id."""

    def __init__(self, version="1.5.0", token=None):
        super().__init__()
        self.version = version
        self.token = token
        self.jobs = {}
        self.container_logs = {}
        self.configs = {CONFIG: "ready"}
        """Each config's base model: ready, downloading, failed or disabled."""
        self.datasets = {DATASET: f"hf://datasets/{DATASET}"}
        self.loaded_models = []
        self.lose_next_reply = False
        """The next create takes effect, and its connection then drops."""
        self._created = []

    def settings(self, **more):
        token = {"token": self.token} if self.token else {}
        return {"kind": "nemo", "url": self.url, **token, **more}

    @property
    def nim_url(self):
        return f"{self.url}/nim"

    @property
    def entity_store_url(self):
        return f"{self.url}/entities"

    def created_jobs(self):
        """The ids of the jobs that were created through the API; `jobs[id]` has each in full."""
        return list(self._created)

    def add_failed(self, detail=CUDA_OOM, log=None, **fields):
        id = self.add("failed", [*TRAINING, ("TrainingJobFailed", detail)], **fields)
        self.set_container_logs(id, log or f"step 1\n{detail or ''}\n")
        return id

    def add_waiting(self, detail=None, **fields):
        return self.add("running", [*WAITING[:-1], ("TrainingJobPending", detail)], **fields)

    def add_running(self, **fields):
        id = self.add("running", TRAINING, **fields)
        self.jobs[id]["status_details"] |= {"steps_completed": 120, "percentage_done": 40.0}
        return id

    def take_step(self, id):
        self.jobs[id]["status_details"]["steps_completed"] += 1

    def add_upload_failed(self, **fields):
        upload = ["TrainingJobCompleted", "EntityHandler_1_Running", "EntityHandler_1_Failed"]
        return self.add("failed", [*TRAINING, *upload], **fields)

    def add_completed(self, **fields):
        return self.add("completed", ["created"], **fields)

    def add(self, status, entries, owner="ana", age=timedelta(minutes=20), gpus=1, **fields):
        """An entry is a message, or a message and its detail. `fields` replace the job's own."""
        id = fields.get("id") or f"cust-{secrets.token_hex(11)}"
        job = {
            "id": id,
            "namespace": "default",
            "created_at": stamp(age),
            "config": CONFIG,
            "dataset": DATASET,
            "output_model": "team-a/ticket-lora",
            "ownership": owner and {"created_by": owner},
            "hyperparameters": {
                "training_type": "sft",
                "finetuning_type": "lora",
                "epochs": 2,
                "batch_size": 16,
                "weight_decay": None,
                "lora": {"adapter_dim": 16, "alpha": None},
            },
        } | fields
        if job["output_model"] and "@" not in job["output_model"]:
            job["output_model"] += f"@{id}"
        if self.version == "1.5.0":
            job["config_snapshot"] = {
                "base_model": "meta/llama-3.2-1b-instruct",
                "max_seq_length": 4096,
                "precision": "bf16-mixed",
                "training_option": self._option(gpus),
            }
        self.jobs[id] = job
        self.set_status(id, status, entries)
        return id

    def set_status(self, id, status, entries):
        job = self.jobs[id]
        start = datetime.fromisoformat(job["created_at"])
        logs = []
        for number, entry in enumerate(entries):
            message, detail = (entry, None) if isinstance(entry, str) else entry
            time = (start + timedelta(minutes=number)).isoformat()
            logs.append({"updated_at": time, "message": message, "detail": detail})
        times = {"created_at": job["created_at"], "updated_at": logs[-1]["updated_at"]}
        details = {"status": status, "steps_completed": 0, "status_logs": logs, **times}
        job |= {"status": status, "status_details": details, **times}

    def set_container_logs(self, id, log="", events=(), error=None):
        """An event is a reason and a message."""
        seen = {"type": "Warning", "count": "3", "first_seen": 1768208410, "last_seen": 1768208460}
        entry = {
            "object": "pod",
            "status": {"phase": "Failed"},
            "logs": {"worker-0": log},
            "events": [seen | {"reason": reason, "message": text} for reason, text in events],
        }
        self.container_logs[id] = {"entries": {"training": entry}, "error": error}

    def answer(self, call):
        if self.token and call.headers.get("authorization") != f"Bearer {self.token}":
            return 401, {"detail": "Not authenticated"}
        route = f"{call.method} {unquote(call.path)}"
        if route == "GET /v1/customization/jobs":
            return self._list(call)
        if route == "POST /v1/customization/jobs":
            return self._create(call.json)
        if match := re.fullmatch(r"GET /v1/customization/jobs/([^/]+)(/container-logs)?", route):
            return self._one(*match.groups())
        if match := re.fullmatch(r"POST /v1/customization/jobs/([^/]+)/cancel", route):
            return self._cancel(match[1], call)
        if route == "GET /v1/customization/configs":
            return self._list_configs(call)
        if route == "GET /v1/customization/targets":
            return self._list_targets(call)
        if route == "GET /nim/v1/models":
            models = [{"id": id, "object": "model"} for id in self.loaded_models]
            return 200, {"object": "list", "data": models}
        if match := re.fullmatch(r"GET /entities/v1/datasets/(([^/]+)/([^/]+))", route):
            if match[1] not in self.datasets:
                return 404, {"detail": f"Dataset {match[1]} not found"}
            files_url = self.datasets[match[1]]
            return 200, {"namespace": match[2], "name": match[3], "files_url": files_url}
        return 404, {"detail": "Not Found"}

    def _one(self, id, wants_logs):
        if id not in self.jobs:
            return 404, {"detail": f"Job {id} not found"}
        if not wants_logs:
            return 200, self.jobs[id]
        if self.jobs[id]["status"] not in ("failed", "cancelled", "completed"):
            return 404, {"detail": "Logs are available once the job has ended"}
        return 200, self.container_logs.get(id, {"entries": None, "error": None})

    def _cancel(self, id, call):
        if call.body:
            return invalid("body", "Extra inputs are not permitted")
        if id in self.jobs:
            if self.jobs[id]["status"] not in ("created", "pending", "running"):
                return 409, {"detail": f"Job {id} cannot be cancelled"}
            self.jobs[id]["status"] = self.jobs[id]["status_details"]["status"] = "cancelled"
        return self._one(id, wants_logs=False)

    def _list(self, call):
        status, sort = call.param("filter[status]"), call.param("sort", "created_at")
        if set(call.query) - {"page", "page_size", "sort", "filter[status]"}:
            return invalid("filter", "Extra inputs are not permitted")
        if status not in {None, *STATUSES} or sort not in ("created_at", "-created_at"):
            return invalid("filter", "Input should be one of the listed values")
        jobs = [job for job in list(self.jobs.values()) if status in (None, job["status"])]
        jobs.sort(key=lambda job: job["created_at"], reverse=sort.startswith("-"))
        return page_of(jobs, call)

    def _list_configs(self, call):
        only_enabled = call.param("filter[target_enabled]") == "true"
        configs = [
            dict(zip(("namespace", "name"), name.split("/"), strict=True))
            | {"max_seq_length": 4096, "training_options": [self._option(1)]}
            for name, state in self.configs.items()
            if not (only_enabled and state == "disabled")
        ]
        return page_of(configs, call)

    def _list_targets(self, call):
        if set(call.query) - {"page", "page_size", "filter[status]"}:
            return invalid("filter", "Extra inputs are not permitted")
        fixed = {"model_path": "model", "num_parameters": 10**9, "precision": "bf16-mixed"}
        targets = [
            dict(zip(("namespace", "name"), name.partition("@")[0].split("/"), strict=True))
            | {"status": "ready" if state == "disabled" else state, "enabled": state != "disabled"}
            | fixed
            for name, state in self.configs.items()
        ]
        status = call.param("filter[status]")
        return page_of([each for each in targets if status in (None, each["status"])], call)

    def _option(self, gpus):
        kind = {"training_type": "sft", "finetuning_type": "lora"}
        return kind | {"num_gpus": gpus, "num_nodes": 1, "micro_batch_size": 1}

    def _create(self, request):
        if refusal := self._malformed(request) or self._unavailable(request):
            return refusal
        fields = {"output_model": None} | request
        fields.pop("name", None)
        id = self.add("created", ["created"], owner=None, age=timedelta(), **fields)
        self._created.append(id)
        if self.lose_next_reply:
            self.lose_next_reply = False
            return HANG_UP
        details = {k: v for k, v in self.jobs[id]["status_details"].items() if k != "status"}
        return 200, self.jobs[id] | {"status_details": details}

    def _malformed(self, request):
        allowed = REQUIRED | OPTIONAL | (SINCE_1_5 if self.version == "1.5.0" else set())
        for field in REQUIRED - set(request):
            return invalid(field, "Field required")
        for field, value in request.items():
            if field not in allowed:
                return invalid(field, "Extra inputs are not permitted")
            if has_null(value):
                return invalid(field, "Input should not be null")
        return None

    def _unavailable(self, request):
        config, dataset, model = request["config"], request["dataset"], request.get("output_model")
        if isinstance(dataset, dict):
            dataset = f"{dataset.get('namespace')}/{dataset.get('name')}"
        state = self.configs.get(config, "disabled") if isinstance(config, str) else "ready"
        if state == "disabled":
            return 422, {"detail": f"{config} is not configured for training"}
        if state == "downloading":
            return 409, {"detail": f"Model {config} is downloading to cache, try again later"}
        if state == "failed":
            text = f"Model {config} errored during download, contact your administrator"
            return 500, {"detail": text}
        if dataset not in self.datasets:
            return 422, {"detail": f"{dataset} is not found or not available for customization."}
        if model and model in [job["output_model"] for job in self.jobs.values()]:
            start = "Failed to create model repo in Nemo Data Store: Error"
            return 409, {"detail": f"{start}: model with name and version, {model} already exists"}
        return None


def add_training_job(cluster, id, **metadata):
    """A job's objects in a FakeKubernetes: its NemoTrainingJob, its claim and a finished pod."""
    name, version = id.lower(), "nvidia.com/v1alpha1"
    thing = {
        "apiVersion": version,
        "kind": "NemoTrainingJob",
        "metadata": {"name": name, **metadata},
    }
    cluster.add(version, "nemotrainingjobs", thing)

    def owned(suffix, **fields):
        return {
            "metadata": {"name": name + suffix, "ownerReferences": [reference_to(thing)]},
            **fields,
        }

    claim = owned("-pvc", spec={"resources": {"requests": {"storage": "100Gi"}}})
    volumes = [{"persistentVolumeClaim": {"claimName": n}} for n in (f"{name}-pvc", MODEL_CACHE)]
    spec = {"containers": [{"name": "main"}], "volumes": volumes, "nodeName": "n1"}
    pod = owned("-worker-0", spec=spec, status={"phase": "Failed"})
    return thing, cluster.add("v1", "persistentvolumeclaims", claim), cluster.add("v1", "pods", pod)


@contextmanager
def scenario(folder):
    with FakeNemo() as nemo:
        yield Scenario(
            platforms={"it": nemo.settings()},
            failed=nemo.add_failed(),
            cause="gpu_oom",
            owner="ana",
            running=(running := nemo.add_running()),
            pending=nemo.add_waiting(),
            unknown="cust-7Qm2xVb9RkT4nHs8LpWc3d",
            go_down=nemo.go_down,
            refuse=nemo.refuse,
            sent=lambda: [f"{call.method} {call.path} {call.query}" for call in nemo.calls],
            add_failed=lambda _: nemo.add_failed(),
            print=lambda _: nemo.take_step(running),
        )

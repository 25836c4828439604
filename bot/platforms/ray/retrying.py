"""Submits an ended job again, but only when all that it was submitted with is known."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bot.errors import ByHand, PlatformDown, PlatformError, Refusal, before_the_write
from bot.model import Change, Job, Plan, spec_hash
from bot.platforms.changes import changed_since_preview
from bot.platforms.kubernetes.objects import mapping
from bot.platforms.ray.dashboard import Dashboard, Record, is_id
from bot.platforms.ray.logs import without_environment
from bot.platforms.ray.submission import Options, command_for, options_of, packages_of

REQUEST = "jobdoctor/request"
RETRY_OF = "jobdoctor/retry-of"
REDACTED = "<redacted>"
FETCHED = ("pip", "uv", "conda", "image_uri", "container", "working_dir", "py_modules")


@dataclass(frozen=True)
class Resubmission:
    dashboard: Dashboard
    job: Job
    key: str

    @property
    def id(self) -> str:
        stem = re.sub(r"-retry-[0-9a-f]{8}$", "", self.job.id)[:100]
        return f"{stem if is_id(stem) else 'job'}-retry-{spec_hash(self.key)[:8]}"

    def plan(self) -> Plan:
        record, options = self._original()
        notes = [
            f"It has the same command, runtime environment and metadata, {_reserved(options)}."
        ]
        if _fetches(record):
            notes.append("Packages and code from outside Ray may have changed since.")
        return Plan(
            spec_hash(self._request(record, options)),
            runs_as="the Ray cluster's own user, like every job there",
            changes=(Change("Submission id", self.job.id, self.id),),
            notes=tuple(notes),
        )

    def submit(self, plan: Plan) -> Record:
        with before_the_write():
            record, options = self._original()
        request = self._request(record, options)
        if spec_hash(request) != plan.spec_hash:
            raise changed_since_preview(self.job.address)
        try:
            self.dashboard.post("/api/jobs/", request)
        except PlatformError as error:
            raise type(error)(without_environment(str(error), record)) from None
        with suppress(PlatformError):
            if new := self.find():
                return new
        raise PlatformDown(f"{self.job.platform} accepted {self.id}, but does not show it yet.")

    def find(self) -> Record | None:
        record = self.dashboard.job(self.id)
        return record if record and record.metadata.get(REQUEST) == self.key else None

    def _request(self, record: Record, options: Options) -> dict[str, Any]:
        return options | {
            "submission_id": self.id,
            "entrypoint": record.entrypoint,
            "runtime_env": record.runtime_env,
            "metadata": record.metadata | {REQUEST: self.key, RETRY_OF: self.job.id},
        }

    def _original(self) -> tuple[Record, Options]:
        record = self.dashboard.same_job(self.job)
        if not record.state.has_ended:
            raise Refusal(f"`{self.job.address}` is still {record.state}.")
        if record.type == "DRIVER":
            why = "This job was not submitted through Ray's Jobs API. Start it again as before."
            raise ByHand(why, None)
        options = options_of(self.dashboard, record)
        obstacles = self._obstacles(record, options)
        if options is None or obstacles:
            command = command_for(self.dashboard.settings.url, record, options or {})
            if record.runtime_env:
                obstacles.append("Put the job's runtime environment in `runtime-env.yaml`.")
            raise ByHand(" ".join(["I cannot submit the same job again.", *obstacles]), command)
        return record, options

    def _obstacles(self, record: Record, options: Options | None) -> list[str]:
        found = []
        if options is None:
            found.append(
                "Ray does not tell what its entrypoint reserved, so add any `--entrypoint-` "
                "options that it had, such as `--entrypoint-num-gpus`."
            )
        if REDACTED in (record.runtime_env, *mapping(record.runtime_env, "env_vars").values()):
            found.append("Ray hides the values of its environment variables from me.")
        if not all(map(self.dashboard.has_package, packages_of(record))):
            found.append("Ray has deleted its uploaded code, so submit it from where the code is.")
        return found


def _reserved(options: Options) -> str:
    """The names of custom resources and labels are the job's own text, so they are left out."""
    words = []
    for name, unit in (("entrypoint_num_gpus", "GPU"), ("entrypoint_num_cpus", "CPU")):
        if amount := options.get(name):
            words.append(f"{amount:g} {unit}{'' if amount == 1 else 's'}")
    if size := options.get("entrypoint_memory"):
        words.append(f"{size / 2**30:.3g} GiB of memory")
    if "entrypoint_resources" in options:
        words.append("custom resources")
    if "entrypoint_label_selector" in options:
        words.append("a node chosen by its labels")
    return f"and its entrypoint reserves {', '.join(words) or 'nothing'}, as before"


def _fetches(record: Record) -> bool:
    named = (mapping(record.runtime_env).get(field) for field in FETCHED)
    sources = [each for value in named for each in (value if isinstance(value, list) else [value])]
    return any(source and not str(source).startswith("gcs://") for source in sources)

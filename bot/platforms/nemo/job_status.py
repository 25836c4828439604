"""Reads a job's state from `status_logs`, whose entries share times and come out of order."""

from __future__ import annotations

import re
from datetime import UTC, datetime

from bot.model import PROTECT, Job, Owner, Stage
from bot.platforms.nemo.replies import Customization, StatusLog
from knowledge.model import State

STAGES = ("download", "training", "upload")
TRAINING = STAGES.index("training")

VALIDATION_SAMPLES = "jobdoctor/validation-samples"
"""This label holds the number of validation samples of a job that had too few."""

_TOO_FEW = re.compile(r"Batch size (\d{1,9}) cannot be larger than .* for validation (\d{1,9})\b")
_TITLES = ("Download dataset", "Train", "Upload model")
_PREFIXES = ("EntityHandler_0_", "TrainingJob", "EntityHandler_1_")
_PHASES = {
    "Created": State.PENDING,
    "Pending": State.PENDING,
    "Running": State.RUNNING,
    "Completed": State.SUCCEEDED,
    "Failed": State.FAILED,
    "Error": State.FAILED,
}
_ORDER = (None, State.PENDING, State.RUNNING, State.FAILED, State.SUCCEEDED)
_ENDINGS = {
    "completed": State.SUCCEEDED,
    "ready": State.SUCCEEDED,
    "failed": State.FAILED,
    "cancelled": State.CANCELLED,
}
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class JobStatus:
    def __init__(self, job: Customization) -> None:
        self._job = job
        self._entries = sorted(job.status_details.status_logs, key=_sort_key)
        self._reached = self._furthest_phases()
        begun = [stage for stage, phase in enumerate(self._reached) if phase]
        self._current = begun[-1] if begun else None

    @property
    def state(self) -> State:
        if self._job.status in _ENDINGS:
            return _ENDINGS[self._job.status]
        waits = self._job.status in ("created", "pending") or self.lacks_gpus
        return State.PENDING if waits else State.RUNNING

    @property
    def lacks_gpus(self) -> bool:
        """Returns whether training was requested and has not been scheduled."""
        return self._reached[TRAINING] is State.PENDING

    @property
    def stage(self) -> str | None:
        """Returns the stage that is running, is waiting or was cut short."""
        if self._current is None or self.state is State.SUCCEEDED:
            return None
        return None if self._reached[self._current] is State.SUCCEEDED else STAGES[self._current]

    @property
    def waited_too_long(self) -> bool:
        """Customizer itself cancels a job that is pending for MAX_PENDING_JOB_MINUTES."""
        return (
            self.state is State.CANCELLED
            and self._reached[TRAINING] in (None, State.PENDING)
            and any(re.search("(?i)deadline ?exceeded", _line(e)) for e in self._entries)
        )

    @property
    def cancelled_early(self) -> bool:
        """If a person cancelled it before it trained, why it waited is not why it ended."""
        is_cancelled = self.state is State.CANCELLED
        return is_cancelled and not (self.has_run(TRAINING) or self.waited_too_long)

    @property
    def has_unsaved_weights(self) -> bool | None:
        """Returns whether an ended job trained a model and did not upload it; None if unknown."""
        if self.state is State.SUCCEEDED:
            return False
        is_trained = self._reached[TRAINING] is State.SUCCEEDED
        if is_trained or self._job.status_details.percentage_done >= 100:
            return True
        return None if self._current is None else False

    @property
    def refused_batch(self) -> tuple[int, int] | None:
        """Returns the refused batch size, and the number of validation samples that it exceeded."""
        match = next(filter(None, (_TOO_FEW.search(e.detail) for e in self._entries)), None)
        return (int(match[1]), int(match[2])) if match else None

    def has_run(self, stage: int) -> bool:
        return self._reached[stage] not in (None, State.PENDING)

    def lines(self) -> list[str]:
        """Returns the status log without the waits that are over, which explain nothing."""
        return [_line(entry) for entry in self._entries if not self._is_past_wait(entry)]

    def as_job(self, platform: str) -> Job:
        job, state = self._job, self.state
        owner = job.ownership.get("created_by")
        ended_at = job.status_details.updated_at or job.updated_at
        option = job.config_snapshot.training_option
        labels = {"project": job.project, PROTECT: job.custom_fields.get(PROTECT)}
        labels[VALIDATION_SAMPLES] = self.refused_batch and self.refused_batch[1]
        return Job(
            platform=platform,
            id=job.id,
            uid=job.id,
            name=job.output_model.partition("@")[0].rpartition("/")[2] or job.id,
            state=state,
            owner=Owner(str(owner), verified=False) if owner else None,
            namespace=job.namespace,
            labels={key: str(value) for key, value in labels.items() if value is not None},
            submitted_at=job.created_at,
            started_at=None if state is State.PENDING else self._started_at(),
            ended_at=ended_at if state.has_ended else None,
            gpus=option.num_gpus * option.num_nodes if option else None,
            stages=tuple(Stage(title, self._state_of(n)) for n, title in enumerate(_TITLES)),
            progress=self._counters() if state is State.RUNNING else None,
            waiting_for=self._waiting_for() if state is State.PENDING else None,
        )

    def _furthest_phases(self) -> list[State | None]:
        reached: list[State | None] = [None] * len(STAGES)
        marks = [mark for entry in self._entries if (mark := _stage_phase(entry))]
        if self._job.status_details.steps_completed:
            marks.append((TRAINING, State.RUNNING))
        for stage, phase in marks:
            reached[stage] = max(reached[stage], phase, key=_ORDER.index)
            reached[:stage] = [State.SUCCEEDED] * stage
        if self._job.status == "failed":
            # An upload may be set up after a failure, which does not undo that failure.
            failed = {s for s, phase in marks if phase is State.FAILED}
            failed -= {s for s, phase in marks if phase is State.SUCCEEDED}
            if failed:
                first = min(failed)
                reached[first:] = [State.FAILED, *[None] * (len(STAGES) - first - 1)]
        return reached

    def _state_of(self, stage: int) -> State | None:
        if self.state is State.SUCCEEDED:
            return State.SUCCEEDED
        if self.state.has_ended and STAGES[stage] == self.stage:
            return self.state
        return self._reached[stage]

    def _is_past_wait(self, entry: StatusLog) -> bool:
        mark = _stage_phase(entry)
        if mark is None or mark[1] is not State.PENDING:
            return False
        if self.state is State.SUCCEEDED or self.cancelled_early:
            return True
        if entry.detail:
            # A stage can fail while it waits, and then this is the reason.
            return self._reached[mark[0]] is State.SUCCEEDED or self._ran_at(mark[0]) is not None
        return self.has_run(mark[0]) or self.state.has_ended

    def _ran_at(self, stage: int) -> datetime | None:
        running = (e.updated_at for e in self._entries if _stage_phase(e) == (stage, State.RUNNING))
        return next(running, None)

    def _started_at(self) -> datetime | None:
        return self._ran_at(TRAINING) or self._ran_at(0)

    def _waiting_for(self) -> str:
        return "GPUs for the training stage" if self.lacks_gpus else "its first stage to start"

    def _counters(self) -> str | None:
        details = self._job.status_details
        if self._job.status != "running":
            return f"status {self._job.status}"
        if self.stage == "download":
            return "downloading the dataset"
        if self.stage == "upload":
            return "uploading the model"
        if not details.steps_completed:
            return None
        return f"step {details.steps_completed:,}, {details.percentage_done:.0f}% done"


def _stage_phase(entry: StatusLog) -> tuple[int, State] | None:
    if entry.message == "NotEnoughResources":
        return TRAINING, State.PENDING
    for stage, prefix in enumerate(_PREFIXES):
        if entry.message.startswith(prefix):
            phase = _PHASES.get(entry.message.removeprefix(prefix))
            return (stage, phase) if phase else None
    return None


def _sort_key(entry: StatusLog) -> tuple[datetime, int, int]:
    stage, phase = _stage_phase(entry) or (len(STAGES) if entry.detail else -1, None)
    return entry.updated_at or _LONG_AGO, stage, _ORDER.index(phase)


def _line(entry: StatusLog) -> str:
    return ": ".join(filter(None, (entry.message, entry.detail)))

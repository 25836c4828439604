"""Models the replies of Customizer's v1 API."""

# ruff: noqa: RUF012 (pydantic copies defaults)

from __future__ import annotations

from typing import Any

from bot.platforms.http import Reply, Time


class StatusLog(Reply):
    updated_at: Time | None = None
    message: str = ""
    detail: str = ""


class StatusDetails(Reply):
    updated_at: Time | None = None
    steps_completed: int = 0
    epochs_completed: int = 0
    percentage_done: float = 0
    status_logs: list[StatusLog] = []


class TrainingOption(Reply):
    training_type: str = "sft"
    finetuning_type: str = ""
    num_gpus: int = 0
    num_nodes: int = 1
    micro_batch_size: int = 1
    data_parallel_size: int = 0
    tensor_parallel_size: int = 1
    pipeline_parallel_size: int = 1

    @property
    def smallest_batch(self) -> int:
        """Every copy of the model takes one micro batch, so a batch is a multiple of this."""
        gpus_a_copy = max(self.tensor_parallel_size * self.pipeline_parallel_size, 1)
        copies = self.data_parallel_size or self.num_gpus * self.num_nodes // gpus_a_copy
        return max(self.micro_batch_size, 1) * max(copies, 1)


class TrainingConfig(Reply):
    training_options: list[TrainingOption] = []


class Snapshot(Reply):
    training_option: TrainingOption | None = None


class Notice(Reply):
    message: str = ""
    explanation: str = ""


class Customization(Reply):
    id: str
    status: str = "unknown"
    namespace: str | None = None
    project: str | None = None
    description: str = ""
    created_at: Time | None = None
    updated_at: Time | None = None
    config: str | dict[str, Any] = ""
    config_snapshot: Snapshot = Snapshot()
    dataset: str | dict[str, Any] = ""
    dataset_parameters: dict[str, Any] = {}
    hyperparameters: dict[str, Any] = {}
    integrations: list[Any] = []
    custom_fields: dict[str, Any] = {}
    output_model: str = ""
    ownership: dict[str, Any] = {}
    status_details: StatusDetails = StatusDetails()
    warnings: list[Notice] = []

    def training_option(self, config: TrainingConfig) -> TrainingOption | None:
        wanted = self.hyperparameters.get("training_type") or "sft"
        for option in config.training_options:
            same_tuning = option.finetuning_type == self.hyperparameters.get("finetuning_type")
            if same_tuning and option.training_type == wanted:
                return option
        return None


class BaseModelTarget(Reply):
    name: str = ""
    namespace: str = ""
    status: str = ""
    enabled: bool = True
    updated_at: Time | None = None


class Event(Reply):
    type: str = ""
    reason: str = ""
    message: str = ""
    last_seen: float = 0


class Container(Reply):
    events: list[Event] = []
    logs: Any = None
    status: Any = None


class Failure(Reply):
    exception_type: str = ""
    message: str = ""
    explanation: str = ""
    stack_trace: str | list[str] = ""


class ContainerLogs(Reply):
    entries: dict[str, Container | None] = {}
    error: Failure = Failure()


def full_name(entity: str | dict[str, Any]) -> str | None:
    """Returns the `namespace/name` of a config or dataset, given as a string or an object."""
    if isinstance(entity, str):
        return entity or None
    name, namespace = entity.get("name"), entity.get("namespace")
    if not isinstance(name, str) or not name:
        return None
    return f"{namespace}/{name}" if namespace and "/" not in name else name

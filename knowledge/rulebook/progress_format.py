"""Validates the entries under `progress` in a rule file."""

from __future__ import annotations

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from knowledge.rulebook.expressions import compiled

_GROUPS = (
    *("step", "total", "epoch", "epochs", "loss", "checkpoint", "label", "elapsed"),
    *("seconds_per_step", "ms_per_step", "steps_per_second"),
)
_NEEDED = {
    **dict.fromkeys(("training", "bar"), ("step", "epoch")),
    "resumed": ("checkpoint", "step"),
    "loss": ("loss",),
    "detail": _GROUPS,
}


class ProgressExample(BaseModel):
    """A log, and the values that must be read from it."""

    model_config = ConfigDict(extra="forbid")

    log: str
    reads: dict[str, str | int | float | None] = Field(description="Null means not known.")


class ProgressFormat(BaseModel):
    """One way in which a trainer prints its progress."""

    model_config = ConfigDict(extra="forbid")

    id: str = Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")
    shows: Literal[
        "training",
        "bar",
        "loss",
        "detail",
        "loop",
        "finished",
        "trial",
        "saving",
        "saved",
        "resumed",
        "evaluation",
        "loading",
        "data",
        "other",
    ] = Field(description="What a line of this format says about the job.")
    pattern: str = Field(description=f"An RE2 expression. Its groups: {', '.join(_GROUPS)}.")
    unless: list[str] = Field([], description="None may match the same line.")
    per_epoch: bool | None = Field(None, description="Whether the step restarts in each epoch.")
    epochs_from_zero: bool = Field(False, description="Whether the first epoch is epoch 0.")
    follows_epoch: bool = Field(False, description="Whether it trains only under an epoch's line.")
    unit: Literal["step", "episode"] = Field("step", description="What the group `step` counts.")
    landmarks: list[str] = Field([], description="Literal text that finds it in a large log.")
    examples: list[ProgressExample] = Field(min_length=1)
    near_misses: list[str] = Field([], description="This format must not read these.")

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        pattern = compiled(self.pattern)
        for expression in self.unless:
            compiled(expression)
        if pattern.search(""):
            raise ValueError(f"`{self.pattern}` matches every line; give it some literal text")
        if unknown := set(pattern.groupindex) - set(_GROUPS):
            raise ValueError(f"the group `{min(unknown)}` is not one of {', '.join(_GROUPS)}")
        needed = _NEEDED.get(self.shows, ())
        if needed and not set(needed) & set(pattern.groupindex):
            raise ValueError(f"`shows: {self.shows}` needs a group named {' or '.join(needed)}")
        if any(len(text) < 8 for text in self.landmarks):
            raise ValueError("a landmark needs at least 8 characters, or it slows the search")
        return self

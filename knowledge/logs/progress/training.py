"""Describes how far a job's training got: as numbers, as values for rules, and in sentences."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

from knowledge.logs.progress.marks import Reading
from knowledge.model import Cause, Progress, State

_ONE = {"step": "a step", "episode": "an episode", "batch": "a batch"}
LASTING_NANS = 3
WARM_UP_STEPS = 100
"""An fp16 loss scale has come down to a usable size by this step."""


@dataclass(frozen=True)
class Position:
    step: int | None = None
    total: int | None = None
    epoch: int | None = None
    epochs: int | None = None
    is_in_epoch: bool = False
    """True if the step may be counted from the start of its epoch."""
    is_from_zero: bool = False
    """True if the first epoch is epoch 0."""
    unit: str = "step"

    @property
    def global_step(self) -> int | None:
        is_first_epoch = self.epoch == (0 if self.is_from_zero else 1)
        return self.step if not self.is_in_epoch or is_first_epoch else None

    @property
    def one(self) -> str:
        return "an epoch" if self.step is None else _ONE[self.unit]

    def words(self, with_totals: bool = False) -> str:
        def counted(name: str, count: int | None, total: int | None) -> str:
            return f"{name} {count:,}" + (f" of {total:,}" if total and with_totals else "")

        epoch = "its last pass" if self.epoch is None else counted("epoch", self.epoch, self.epochs)
        if with_totals and self.is_from_zero and self.epoch:
            epoch += " (counted from 0)"
        if self.step is None:
            return epoch
        step = counted(self.unit, self.step, self.total)
        return f"{step} in {epoch}" if self.is_in_epoch else step


@dataclass(frozen=True)
class Sweep:
    """The job trains several times, as in a search or a cross-validation."""

    last_ended: int | None = None
    """This is the number that the log gives to the last trial that ended."""

    def words(self, latest: Position | None) -> str:
        reached = latest and f"reached {latest.words(with_totals=True)}"
        if self.last_ended is None:
            return f"It trains several times, and its latest run {reached or 'printed no step'}."
        ended = f"It runs a series of trials, and the last to end was trial {self.last_ended:,}."
        return f"{ended} Another then {reached}." if reached else ended


@dataclass(frozen=True)
class Saved:
    name: str | None
    """The name is already redacted."""
    step: int | None = None
    """This is set only if the log states the checkpoint's global step."""
    after: Position | None = None
    """This is the last step that was printed before it."""

    @property
    def words(self) -> str:
        if self.step is not None:
            if self.name and str(self.step) in self.name.rpartition("/")[2]:
                return f"`{self.name}`"
            source = f"from step {self.step:,}"
        else:
            source = f"from after {self.after.words()}" if self.after else ""
        return ", ".join(filter(None, (self.name and f"`{self.name}`", source)))


@dataclass(frozen=True)
class Activity:
    name: str | None = None
    is_over: bool = False
    """True if its bar reached the end, so that the job may have gone on to something silent."""


@dataclass(frozen=True)
class Pace:
    speed: float | None = None
    """This is in seconds for each step, or for each epoch if the log counts only those."""
    speed_before: float | None = None
    """This is set if training slowed down."""
    slow_since: Position | None = None
    silence: float | None = None
    """This many seconds passed between the last step and the end of the log."""
    is_advancing: bool = False
    has_stopped: bool = False
    trained: float | None = None
    """This run spent this many seconds on its steps."""
    left: float | None = None
    """This many steps or epochs were still to do."""


@dataclass(frozen=True)
class Training:
    position: Position | None = None
    loss: float | None = None
    printed_speed: float | None = None
    interval: int = 1
    """This many steps, or epochs, lie between two of its last lines."""
    pace: Pace = Pace()
    checkpoint: Saved | None = None
    activity: Activity = Activity()
    open_bar: Reading | None = None
    """This is set if the log shows no training, but a bar that was left unfinished."""
    last_bar: Reading | None = None
    """This is set if the log shows no training, but a bar for work of an unknown kind."""
    ends_on_steps: bool = False
    """True if no more than a scheduler's few lines follow the last of several steps."""
    has_finished: bool = False
    follows_a_whole_run: bool = False
    """True if the steps had already reached their total once, as in a loop over settings."""
    has_more_to_do: bool = False
    """True if more steps were planned than the log shows."""
    is_unfinished: bool = False
    """True if the log ends on a training step, with more of them planned."""
    sweep: Sweep | None = None
    """If this is set, the other fields describe only the latest of the job's runs."""
    first_nan: Position | None = None
    """From here on, every loss was NaN or infinite."""
    nans: int = 0
    """One process printed this many such losses in a row."""
    last_finite: Position | None = None
    last_finite_loss: float | None = None
    lowest_loss: float | None = None
    good_checkpoint: Saved | None = None
    """This is the last checkpoint from before the loss became NaN."""

    @property
    def is_nan(self) -> bool:
        return self.loss is not None and not math.isfinite(self.loss)

    @property
    def has_several_runs(self) -> bool:
        return self.sweep is not None or self.follows_a_whole_run

    @property
    def has_lasting_nan(self) -> bool:
        """A few bad batches, an fp16 warm-up or one trial of a sweep do not spoil a job."""
        step = self.position.global_step if self.position else self.nans
        is_early = step is not None and step <= WARM_UP_STEPS
        is_warming_up = is_early and self.last_finite_loss is None
        return self.nans >= LASTING_NANS and not (is_warming_up or self.sweep)

    @property
    def has_ended_on_nan(self) -> bool:
        """Once a job is over, a warm-up that never came to a finite loss is no excuse."""
        return self.nans >= LASTING_NANS and not self.has_several_runs

    @property
    def progress(self) -> Progress | None:
        bar = self.last_bar
        if not self.position and self.loss is None and not self.checkpoint and not bar:
            return None
        position = self.position or (Position(bar.step, bar.total) if bar else Position())
        speed = None if position.step is None else self.printed_speed or self.pace.speed
        return Progress(
            position.step,
            position.total,
            None if self.is_nan else self.loss,
            speed and float(f"{speed:.4g}"),
            self.checkpoint.name if self.checkpoint else None,
            position.epoch,
            position.epochs,
        )

    @cached_property
    def values(self) -> dict[str, str]:
        position, pace, good = self.position or Position(), self.pace, self.good_checkpoint
        after = self.checkpoint.after if self.checkpoint else None
        needed = pace.left * pace.speed if pace.left and pace.speed else None
        values: dict[str, object] = {
            "reached": self.position and position.words(with_totals=True),
            "step": position.global_step,
            "total_steps": None if position.is_in_epoch else position.total,
            "epoch": position.epoch,
            "total_epochs": position.epochs,
            "loss": None if self.loss is None else f"{self.loss:.4g}",
            "finished_activity" if self.activity.is_over else "last_activity": self.activity.name,
            "training_finished": "yes" if self.has_finished else None,
            "still_training": "yes" if self.is_unfinished and not self.has_finished else None,
            "at_first_step": "yes" if self._is_at_first_step else None,
            "untimed_steps": "yes" if self.ends_on_steps and pace.silence is None else None,
            "last_bar": self._last_bar_words,
            "several_runs": "yes" if self.sweep else None,
            "last_checkpoint": self.checkpoint and self.checkpoint.name,
            "checkpoint_step": self.checkpoint and self.checkpoint.step,
            "checkpoint_after": after and after.words(),
            "steps_lost": self._steps_lost,
            "pace": self._pace_word,
            "speed": pace.speed and f"{step_time(pace.speed)} {position.one}",
            "speed_before": pace.speed_before and step_time(pace.speed_before),
            "slow_since": pace.slow_since and pace.slow_since.words(),
            "time_stalled": duration(pace.silence) if pace.has_stopped and pace.silence else None,
            "time_trained": pace.trained and duration(pace.trained),
            "seconds_trained": pace.trained and round(pace.trained),
            "time_needed": needed and f"about {duration(needed)}",
            "hours_needed": needed and f"{needed / 3600:.2f}",
            **(_about_bar(self.open_bar) if self.open_bar else {}),
            "first_nan": self.first_nan and self.first_nan.words(),
            "first_nan_step": self.first_nan and self.first_nan.global_step,
            "last_finite": self.last_finite and self.last_finite.words(),
            "last_finite_loss": _rounded(self.last_finite_loss),
            "lowest_loss": _rounded(self.lowest_loss),
            "last_good_checkpoint": good and good.name,
        }
        return {
            name: f"{value:,}" if isinstance(value, int) else str(value)
            for name, value in values.items()
            if value is not None
        }

    def how_far(self, cause: Cause, state: State | None) -> str:
        """Only a job that was cut short loses the work since its last checkpoint."""
        is_cut_short = state in (State.FAILED, State.CANCELLED) or (
            state is None and cause is not Cause.NONE
        )
        reached = self._reached
        if not self.position:
            # In a job that ended well, the last heading may be that of a summary.
            is_unsure = cause is Cause.NONE and self.sweep and self.sweep.last_ended is None
            if self.last_bar and cause is not Cause.NONE:
                return f"{reached} Its last progress bar stood at {self._last_bar_words}.".lstrip()
            return "" if is_unsure else reached
        if self.first_nan and cause is not Cause.NUMERICAL:
            reached += f" Its loss was NaN by {self.first_nan.words()}."
        if self.is_nan and (good := self.good_checkpoint):
            return f"{reached} The last checkpoint from before the NaN is {good.words}."
        if not self.checkpoint or self.is_nan:
            return reached
        last = f"{reached} The last checkpoint is {self.checkpoint.words}"
        if not is_cut_short or self.has_finished or not (lost := self._steps_lost):
            return f"{last}."
        seconds = lost * (self.pace.speed or 0)
        took = f" ({duration(seconds)})" if seconds >= 1 else ""
        return (
            f"{last}, so {lost:,} step{'s' * (lost > 1)}{took} {'are' if lost > 1 else 'is'} lost."
        )

    @property
    def stopped_at(self) -> str:
        """Returns words such as "step 65 of 100", if a single training run ended early."""
        position = self.position
        if not position or self.sweep or self.has_finished or position.global_step == 0:
            return ""
        return position.words(with_totals=True)

    @property
    def _reached(self) -> str:
        position = self.position
        if self.sweep:
            return self.sweep.words(position)
        if not position:
            return ""
        if position.global_step == 0 and self.loss is None and position.unit == "step":
            return "It had not finished its first step."
        words = position.words(with_totals=True)
        if self.has_finished and (position.step or 0) < (position.total or 0):
            return f"The last progress that it printed was {words}."
        return f"It reached {words}."

    @property
    def _last_bar_words(self) -> str | None:
        return f"{bar.step:,} of {bar.total:,}" if (bar := self.last_bar) else None

    @property
    def _is_at_first_step(self) -> bool:
        position = self.position
        if not position or position.unit == "episode" or self.has_finished:
            return False
        return position.global_step in (0, 1) and position.total != 1

    @property
    def _steps_lost(self) -> int | None:
        step = self.position.global_step if self.position and self.position.unit == "step" else None
        saved = self.checkpoint.step if self.checkpoint else None
        return None if step is None or saved is None or saved > step else step - saved

    @property
    def _pace_word(self) -> str | None:
        if self.has_finished:
            return None
        if self.pace.has_stopped:
            return "stopped"
        if self.pace.speed_before:
            return "slowed"
        return "advancing" if self.pace.is_advancing else None


def _about_bar(bar: Reading) -> dict[str, str]:
    done, total = bar.step or 1, bar.total or 1
    needed = (bar.elapsed or 0) * (total - done) / done
    return {
        "open_bar": f"{done:,} of {total:,}",
        "time_needed": f"about {duration(needed)}",
        "hours_needed": f"{needed / 3600:.2f}",
    }


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(round(seconds), 1)} s"
    minutes = round(seconds / 60)
    if minutes < 60:
        return f"{minutes} min"
    hours, minutes = divmod(round(minutes / 5) * 5, 60)
    if hours < 10:
        return f"{hours} h {minutes} min" if minutes else f"{hours} h"
    return f"{round(seconds / 3600)} h" if hours < 72 else f"{round(seconds / 86400):,} days"


def step_time(seconds: float) -> str:
    return f"{seconds:.2g} s" if seconds < 10 else duration(seconds)


def _rounded(loss: float | None) -> str | None:
    return None if loss is None else f"{loss:.4g}"

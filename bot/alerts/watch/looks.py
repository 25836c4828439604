"""A round's capped share of closer looks at jobs that may be stuck."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from bot.alerts.watch import silence, waiting
from bot.alerts.watch.round import Round, Step
from bot.alerts.watch.sharing import fair_share
from bot.db.columns import now
from bot.db.tables import Trouble
from bot.db.tables.watching import Rhythm, Sighting
from bot.errors import JobDoctorError
from bot.jobs.ask_platforms import ask_platform
from bot.platforms.protocol import HasLastOutput
from knowledge.model import State

PROBES, DIAGNOSES = 50, 6
PROBES_TO_A_SILENCE = 10


def look_closer(round: Round) -> None:
    sightings, busy = round.sightings(), round.busy
    idle = [each for each in sightings if each.id not in busy]
    _hand_on(round, Step.MOVED_ON, [each for each in idle if _has_moved_on(each)])
    if isinstance(round.platform, HasLastOutput):
        _probe(round, round.platform, idle)
    overdue, unjudged = waiting.to_diagnose(sightings, round.settings, now())
    due = (each for each in (*overdue, *unjudged) if each.id not in busy)
    chosen, late = fair_share(due, _diagnoses_left(round)), set(overdue)
    _hand_on(round, Step.OVERDUE, [each for each in chosen if each in late])
    _hand_on(round, Step.WAITING, [each for each in chosen if each not in late])


def _has_moved_on(sighting: Sighting) -> bool:
    if sighting.trouble is Trouble.VANISHED:
        return not (sighting.missing_since or sighting.state.has_ended)
    return sighting.trouble is Trouble.WAITING and sighting.state is State.RUNNING


def _diagnoses_left(round: Round) -> int:
    return DIAGNOSES - sum(
        due.step in (Step.WAITING, Step.OVERDUE, Step.SILENT) for due in round.steps
    )


def _hand_on(round: Round, step: Step, sightings: list[Sighting]) -> None:
    if sightings:
        with round.writing() as session:
            for sighting in sightings:
                session.get_one(Sighting, sighting.id).looked_at = now()
                round.hand_on(session, step, sighting)


def _probe(round: Round, platform: HasLastOutput, sightings: list[Sighting]) -> None:
    stale = now() - round.settings.least_silence / PROBES_TO_A_SILENCE
    due = (
        each
        for each in sightings
        if each.may_hang and not each.missing_since and (each.looked_at or stale) <= stale
    )
    for sighting in round.one_by_one(fair_share(due, PROBES)):
        try:
            rhythm = ask_platform(round.platform, partial(_listen, platform, sighting))
        except JobDoctorError:
            continue
        if rhythm:
            with round.writing() as session:
                session.get_one(Sighting, sighting.id).rhythm = rhythm
                if step := _next_step(round, sighting, rhythm):
                    round.hand_on(session, step, sighting)


def _listen(platform: HasLastOutput, sighting: Sighting) -> Rhythm | None:
    pulse = platform.last_output(sighting.job)
    if pulse:
        return silence.after(sighting.rhythm, pulse, now())
    # It may be suspended, and that time is no silence.
    return sighting.rhythm and replace(sighting.rhythm, printed_at=now(), probed_at=now())


def _next_step(round: Round, sighting: Sighting, rhythm: Rhythm) -> Step | None:
    if sighting.rhythm is None:
        return None
    if sighting.rhythm.mark != rhythm.mark:
        return Step.MOVED_ON if sighting.trouble is Trouble.SILENT else None
    started_at = sighting.job.started_at or sighting.since
    is_hung = silence.has_hung(
        rhythm, started_at, round.settings.least_silence, round.lookout.began_at
    )
    return Step.SILENT if is_hung and not sighting.trouble and _diagnoses_left(round) > 0 else None

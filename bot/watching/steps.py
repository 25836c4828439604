"""What is done about one job, apart from the round that noticed it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import update

from bot import alerts
from bot.errors import JobDoctorError, PlatformDown, PlatformError
from bot.model import Job
from bot.store.tables import Trouble
from bot.store.tables.watching import Lookout, Sighting
from bot.triage.kept import keep
from bot.turn import Turn
from bot.watching import silence, waiting
from bot.watching.asking import as_it_is_now, ask
from knowledge.model import Cause, Diagnosis, Quote, State
from knowledge.tail import tail

WAIT_FOR_AN_OUTAGE = timedelta(minutes=10)
TRIES_FOR_EVIDENCE = 2
LOGS_TRIED = 3


def about_a_sighting(step: Callable[[Turn, Sighting], None]) -> Callable[[Turn, str], None]:
    def run(turn: Turn, id: str) -> None:
        with turn.store.reading() as session:
            sighting = Sighting.whole(session, id)
        if not (sighting and sighting.platform in turn.triage.platforms):
            turn.finish()
            return
        try:
            step(turn, sighting)
        except PlatformError:
            if turn.age < WAIT_FOR_AN_OUTAGE:
                raise
            turn.finish()  # It gives up its share of the budget, and a later round asks again.

    return run


@about_a_sighting
def ended(turn: Turn, sighting: Sighting) -> None:
    present = _patiently(turn, _present, sighting.job)
    if present and not present.state.has_ended and present.attempt == sighting.attempt:
        _note(turn, sighting, state=present.state)
    if present and not (present.state.has_ended and present.attempt == sighting.attempt):
        turn.finish()  # The platform is trying again, and the list will show how that ends.
        return
    job = present or sighting.job
    outer = _outermost(turn, job)
    if job.state is State.FAILED and turn.config.platforms[job.platform].kind == "kubernetes":
        _keep(turn, outer, is_final=outer.state is State.FAILED)
    if outer.state.has_ended:
        alerts.ended(turn, outer)
    else:
        turn.finish()  # The outer job may try again, and its own platform is watched too.


@about_a_sighting
def setback(turn: Turn, sighting: Sighting) -> None:
    _keep(turn, _outermost(turn, sighting.job), is_final=False)
    turn.finish()


@about_a_sighting
def deleted(turn: Turn, sighting: Sighting) -> None:
    """A stuck job was removed, so the alert about it can rest."""
    alerts.gone(turn, sighting.job)


@about_a_sighting
def still_waiting(turn: Turn, sighting: Sighting) -> None:
    found = _why_it_waits(turn, sighting)
    if found and waiting.can_never_start(found[1]):
        _report(turn, sighting, *found, Trouble.WAITING)
    else:
        _note(turn, sighting, judged_obstacle=sighting.obstacle)
        turn.finish()


@about_a_sighting
def overdue(turn: Turn, sighting: Sighting) -> None:
    if found := _why_it_waits(turn, sighting):
        job, diagnosis = found
        if not waiting.can_never_start(diagnosis):
            diagnosis = waiting.as_a_long_wait(diagnosis, turn.config.watch.longest_wait)
        _report(turn, sighting, job, diagnosis, Trouble.WAITING)
    else:
        _note(turn, sighting, judged_obstacle=sighting.obstacle, judged_overdue=True)
        turn.finish()


@about_a_sighting
def silent(turn: Turn, sighting: Sighting) -> None:
    job, rhythm = _present(turn, sighting.job), sighting.rhythm
    if job and rhythm and (job.state, job.attempt) == (State.RUNNING, sighting.attempt):
        platform = turn.triage.platforms[job.platform]
        found, last = ask(platform, lambda: _last_words(turn, job))
        _report(turn, sighting, job, silence.as_a_hang(job, found, rhythm, last), Trouble.SILENT)
    else:
        turn.finish()


@about_a_sighting
def moved_on(turn: Turn, sighting: Sighting) -> None:
    if sighting.trouble is None:
        turn.finish()
        return
    alerts.moved_on(turn, _outermost(turn, sighting.job), sighting.trouble)
    _note(turn, sighting, trouble=None)


def _why_it_waits(turn: Turn, sighting: Sighting) -> tuple[Job, Diagnosis] | None:
    job = _present(turn, sighting.job)
    if not (job and job.attempt == sighting.attempt and waiting.obstacle(job)):
        return None
    found = ask(turn.triage.platforms[job.platform], lambda: turn.triage.diagnose(job))
    if found.cause is Cause.UNKNOWN and found.gaps and turn.item.tries < TRIES_FOR_EVIDENCE:
        raise PlatformDown(found.gaps[0])
    return job, found


def _report(
    turn: Turn, sighting: Sighting, job: Job, diagnosis: Diagnosis, trouble: Trouble
) -> None:
    outer = _outermost(turn, job)
    # First, since the alert finishes the turn. If that fails, this step is still due.
    _note(turn, sighting, trouble=trouble)
    if outer.state.has_ended or (trouble is Trouble.SILENT and outer.is_interactive):
        turn.finish()
    else:
        alerts.stuck(turn, outer, diagnosis, trouble)


def _note(turn: Turn, sighting: Sighting, **values: object) -> None:
    with turn.store.transaction() as session:
        session.execute(update(Sighting).where(Sighting.id == sighting.id).values(**values))


def _present(turn: Turn, job: Job) -> Job | None:
    """A platform that is known to be down is not asked, or its steps would fill every worker."""
    with turn.store.reading() as session:
        lookout = session.get(Lookout, job.platform)
    if lookout and lookout.is_down:
        raise PlatformDown(f"{job.platform} is down.")
    return as_it_is_now(turn.triage.platforms[job.platform], job)


def _outermost(turn: Turn, job: Job) -> Job:
    return turn.triage.linked(_patiently(turn, _outer, job) or job)


def _outer(turn: Turn, job: Job) -> Job | None:
    return ask(turn.triage.platforms[job.platform], lambda: turn.triage.outer_job(job))


def _patiently(turn: Turn, look_up: Callable[[Turn, Job], Job | None], job: Job) -> Job | None:
    """An error has the step tried again, until it is better to go on with what is stored."""
    try:
        return look_up(turn, job)
    except JobDoctorError:
        if turn.age < WAIT_FOR_AN_OUTAGE:
            raise
        return None


def _keep(turn: Turn, job: Job, is_final: bool) -> None:
    evidence = turn.triage.live_evidence(job)
    keep(turn.store, job, evidence, turn.triage.redact, is_final)


def _last_words(turn: Turn, job: Job) -> tuple[Diagnosis, Quote | None]:
    evidence = turn.triage.evidence(job)
    # An error that a silent log ends with is the cause, though the platform says that all is well.
    found = turn.triage.judge(job, replace(evidence, state=None))
    redact = turn.triage.redact.for_job(evidence)
    for log in (each for each in evidence.logs[:LOGS_TRIED] if not each.from_platform):
        with suppress(OSError, JobDoctorError):
            if lines := tail(log, 1, redact):
                return found, Quote(f"{redact(log.name)}, last line", None, lines[0])
    return found, None

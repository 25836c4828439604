"""Builds an alert's messages as it changes: one job, many jobs, later attempts and recovery."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.db.tables import Alert, Failure, Purpose, Trouble
from bot.model import missing_evidence, wording
from bot.model.fingerprint import ONE_FAULT
from bot.model.wording import one_line
from bot.slack.blocks import (
    Bold,
    Content,
    Offer,
    Part,
    fallback,
    fitted,
    line,
    mentions,
    paragraph,
    row,
)
from bot.slack.messages.explanations import LIGHTS, TROUBLE, headline_parts, job_name, labelled
from knowledge.model import Cause, Diagnosis, State

ROWS = 12
READ_ITS_LOG, HEARD_OF_A_FAULT = "read its log", "learned of a fault on its node"
GIVEN_UP, FAILED_SINCE = "was cancelled", "has since failed"
RESTARTED, OTHER_TROUBLE = "has been restarted", "is now in other trouble"
ENDED_UNREAD = "has ended, and I could not read its last loss"
NOT_WELL = (GIVEN_UP, FAILED_SINCE, RESTARTED, OTHER_TROUBLE, ENDED_UNREAD)
UNVERIFIED = "reported as failed (unverified)"
MAY_BE_HUNG = "Possibly hung"
ALL_MOVED = "I have since read these jobs' logs. Each has moved to the alert for its cause."
OTHERS_MOVED = "The other jobs that were here have moved to the alerts for their causes."
UNREAD_LOGS = {
    missing_evidence.WILL_TRY: "I could not read their logs yet, and will try again",
    missing_evidence.GAVE_UP: "I could not read their logs, and have stopped trying",
}
VERBS = {
    Trouble.FAILED: "failed",
    Trouble.WAITING: "are stuck in the queue",
    Trouble.SILENT: "have stopped making progress",
    Trouble.NAN: "have a NaN loss",
    Trouble.SLOWED: "have slowed down",
    Trouble.LATE: "are short of time",
    Trouble.VANISHED: "vanished",
}
RESOLVED = {
    Trouble.FAILED: "since succeeded",
    Trouble.WAITING: "no longer waiting",
    Trouble.SILENT: "no longer stuck",
    Trouble.NAN: "no longer NaN",
    Trouble.SLOWED: "no longer slow",
    Trouble.LATE: "no longer short of time",
    Trouble.VANISHED: "since found",
}


def single(failure: Failure, mentioned: Sequence[str], shows_job_text: bool) -> Content:
    if failure.recovery:
        earlier = f" · earlier: {_title(failure, shows_job_text, is_alone=True)}"
        return line(*_recovered(failure, shows_job_text), earlier)
    return line(*_headline(failure, mentioned, shows_job_text))


def again(failure: Failure, mentioned: Sequence[str], shows_job_text: bool) -> Content:
    light, *rest = _headline(failure, mentioned, shows_job_text)
    return line(light, "Since then: ", *rest)


def now_known(
    failure: Failure, done: str, mentioned: Sequence[str], shows_job_text: bool
) -> Content:
    light, *rest = _headline(failure, mentioned, shows_job_text)
    return line(light, f"I have now {done}: ", *rest)


def moved(failure: Failure, done: str, is_muted: bool) -> Content:
    where = "Alerts like it are muted." if is_muted else "It has moved to the alert for its cause."
    cause = wording.CAUSES[failure.diagnosis.cause]
    return line(*job_name(failure.job, False), f" · {cause}. I have since {done}. {where}")


def under(headline: Content, details: Content) -> Content:
    return Content(headline.text, [*headline.blocks, *details.blocks], details.offers)


def recovery(failure: Failure, shows_job_text: bool) -> Content:
    return line(*_recovered(failure, shows_job_text))


def joined(failure: Failure, mentioned: Sequence[str], shows_job_text: bool) -> Content:
    offer = Offer("Explain", Purpose.MEMBER, str(failure.id))
    return replace(single(failure, mentioned, shows_job_text), offers=[offer])


def several(
    alert: Alert, sample: Failure, place: str, is_alike: bool, is_verified: bool
) -> Content:
    shows_job_text, has_failed = alert.thread.shows_job_text, sample.trouble is Trouble.FAILED
    light = LIGHTS[State.FAILED] if has_failed else TROUBLE
    if alert.recovered == alert.count:
        # A job that is no longer stuck may have failed rather than recovered.
        light = LIGHTS[State.SUCCEEDED if has_failed else State.CANCELLED]
    # The title of a stuck or slow job holds its own figures.
    is_same_for_all = sample.diagnosis.cause not in ONE_FAULT and sample.trouble not in (
        Trouble.SILENT,
        Trouble.SLOWED,
    )
    title = _title(sample, shows_job_text and is_same_for_all)
    if sample.diagnosis.rule == missing_evidence.UNREAD:
        title = UNREAD_LOGS[sample.diagnosis.gaps[0]]
    elif sample.trouble is Trouble.VANISHED:
        title = "I did not see how they ended"
    parts: list[Part] = [
        f"{light} ",
        Bold(wording.count(alert.count, "job")),
        f" {VERBS[sample.trouble]}" if is_verified else f" were {UNVERIFIED}",
        f" {one_line(place, 120)}" if place and shows_job_text else "",
        f" · {title if is_alike else 'Hardware or driver faults'}",
    ]
    if alert.recovered:
        parts.append(f" · {alert.recovered:,} {RESOLVED[sample.trouble]}")
    if alert.mentioned:
        others = f" and {len(alert.mentioned) - 5} more" if len(alert.mentioned) > 5 else ""
        parts += [" · ", *mentions(alert.mentioned[:5]), others]
    return line(*parts)


def first_jobs(alert: Alert, failures: Sequence[Failure]) -> Content:
    has_more = len(failures) > ROWS
    title = f"The first {ROWS} jobs" if has_more else "The jobs in this alert"
    more = Offer("All jobs", Purpose.GROUP, f"{alert.id} 0") if has_more else None
    return _jobs(title, failures[:ROWS], alert.thread.shows_job_text, more)


def page(alert: Alert, failures: Sequence[Failure], start: int) -> Content:
    end = start + len(failures)
    more = Offer("Next", Purpose.GROUP, f"{alert.id} {end}") if end < alert.count else None
    title = f"Jobs {start + 1:,} to {end:,} of {alert.count:,}, yours first"
    return _jobs(title, failures, alert.thread.shows_job_text, more)


def _jobs(
    title: str, failures: Sequence[Failure], shows_job_text: bool, more: Offer | None
) -> Content:
    offers = [
        Offer("Explain", Purpose.MEMBER, str(failure.id), beside=position)
        for position, failure in enumerate(failures, 1)
    ]

    def build(scale: float) -> Content:
        rows = [row(_row(failure, shows_job_text, 100 * scale)) for failure in failures]
        blocks = [paragraph(Bold(title)), *rows]
        return Content(fallback(title), blocks, [*offers, more] if more else offers)

    return fitted(build)


def _row(failure: Failure, shows_job_text: bool, length: float) -> str:
    job = failure.job
    address = one_line(job.address if job.platform else job.id, length)
    name = labelled(job, length) if shows_job_text and job.platform else address
    status = wording.status(job, failure.created_at) if job.platform else f"was {UNVERIFIED}"
    if failure.trouble is Trouble.VANISHED:
        status = VERBS[failure.trouble]
    elif job.state is State.SUCCEEDED:
        status = wording.FALSE_SUCCESS
    words = [f"{_light(failure)} {name} {failure.recovery or status}"]
    if shows_job_text:
        node = failure.diagnosis.node or (job.nodes[0] if len(job.nodes) == 1 else None)
        words += [one_line(text, length / 2) for text in (failure.owner, node) if text]
    return " · ".join(words)


def _headline(failure: Failure, mentioned: Sequence[str], shows_job_text: bool) -> list[Part]:
    job, diagnosis, at = failure.job, _as_corrected(failure), failure.created_at
    people = [" · ", *mentions(mentioned[:5])] if mentioned else []
    if failure.trouble is Trouble.VANISHED:
        name = job_name(job, shows_job_text)
        parts = [f"{TROUBLE} ", *name, f" vanished while running · {diagnosis.title}", *people]
    elif wording.is_cluster_fault(diagnosis):  # the on-call is mentioned, so name the owner too
        parts = [*headline_parts(job, diagnosis, (), at, shows_job_text), *people]
    else:
        parts = headline_parts(job, diagnosis, mentioned, at, shows_job_text)
    note = missing_evidence.missing_log(diagnosis)
    return [*parts, f" · {note.rstrip('.')}"] if note else parts


def _as_corrected(failure: Failure) -> Diagnosis:
    if (cause := Cause(failure.cause)) is failure.diagnosis.cause:
        return failure.diagnosis
    title = f"{wording.CAUSES[cause]} (corrected)"
    return replace(failure.diagnosis, cause=cause, title=title, rule=None, culprits=())


def _recovered(failure: Failure, shows_job_text: bool) -> list[Part]:
    return [f"{_light(failure)} ", *job_name(failure.job, shows_job_text), f" {failure.recovery}"]


def _light(failure: Failure) -> str:
    if failure.recovery:
        is_well = failure.recovery not in NOT_WELL
        return LIGHTS[State.SUCCEEDED if is_well else State.CANCELLED]
    return LIGHTS[State.FAILED] if failure.job.state is State.FAILED else TROUBLE


def _title(failure: Failure, is_specific: bool, is_alone: bool = False) -> str:
    diagnosis = _as_corrected(failure) if is_alone else failure.diagnosis
    if failure.trouble is Trouble.VANISHED:
        return VERBS[failure.trouble]
    if not is_specific and (failure.trouble, diagnosis.cause) == (Trouble.SILENT, Cause.UNKNOWN):
        return MAY_BE_HUNG
    return one_line(diagnosis.title, 100) if is_specific else wording.plain_title(diagnosis)

"""Saves a job's evidence before the platform loses it, and uses it afterwards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from bot.db import Store
from bot.db.tables.watching import SavedEvidence, SavedTail
from bot.errors import JobDoctorError
from bot.model import Job
from knowledge.logs.tail import Tail
from knowledge.model import Evidence, Fact, Log, State
from knowledge.redaction import JobRedactor, Redactor

LOGS, PLATFORM_LOGS, LINES, CHARACTERS = 4, 2, 400, 40_000
FACTS, FACT_CHARACTERS = 60, 500
NO_LOG = "No failed pod of this job is left"
NOTE = "The platform no longer has all of this job's logs, so I used the ends that I had saved."


def save_evidence(
    store: Store, job: Job, evidence: Evidence, redact: Redactor, is_final: bool
) -> None:
    """Replaces what was saved before, unless that has the job's output and this has not."""
    redact = redact.knowing()
    output = tuple(islice(_ends(_output(evidence), redact), LOGS))
    statuses = [log for log in evidence.logs if log.from_platform]
    ends = (*output, *islice(_ends(statuses, redact), PLATFORM_LOGS))
    redact = redact.for_job(evidence)
    logs = tuple(replace(_saved_tail(end, redact), is_private=evidence.is_private) for end in ends)
    # The job will no longer be restarting by the time this is read.
    lasting = [fact for fact in evidence.facts if fact.value != "CrashLoopBackOff"]
    facts = tuple(_fit_to_store(fact, redact) for fact in lasting[:FACTS])
    with store.transaction() as session:
        earlier = session.get(SavedEvidence, _key(job))
        if earlier and (earlier.is_final or not output):
            return
        if earlier:
            session.delete(earlier)
            session.flush()
        if logs or facts:
            session.add(SavedEvidence(**_key(job), logs=logs, facts=facts, is_final=is_final))


def with_saved_evidence(store: Store, job: Job, evidence: Evidence) -> Evidence:
    """Adds saved evidence only to a failed job. Any other may have recovered since."""
    if job.state is not State.FAILED:
        return evidence
    with store.reading() as session:
        saved = session.get(SavedEvidence, _key(job))
    if saved is None:
        return evidence
    has_no_pods = any(fact.name == "pods_gone" for fact in evidence.facts)
    if not (saved.is_final or has_no_pods) and has_output(evidence):
        return evidence
    live = {log.name: log for log in evidence.logs}
    lost = [
        log
        for log in saved.logs
        if not log.from_platform and not (log.name in live and _is_readable(live[log.name]))
    ]
    if not lost and (evidence.facts or any(map(_is_readable, evidence.logs))):
        return evidence
    statuses = [log for log in saved.logs if log.from_platform]
    return _merged(evidence, [*lost, *statuses], saved.facts)


def has_output(evidence: Evidence) -> bool:
    return any(map(_is_readable, _output(evidence)[:LOGS]))


def _merged(evidence: Evidence, logs: list[SavedTail], facts: tuple[Fact, ...]) -> Evidence:
    lost = {log.name for log in logs if not log.from_platform}
    tails = [
        Log.of(f"{log.name} (saved end)", log.text, from_platform=log.from_platform, node=log.node)
        for log in logs
    ]
    live = [log for log in evidence.logs if log.name not in lost or log.death]
    all_facts = dict.fromkeys((*facts, *evidence.facts))
    return replace(
        evidence,
        logs=tuple(sorted([*tails, *live], key=lambda log: log.from_platform)),
        facts=tuple(fact for fact in all_facts if not (lost and fact.name == "pods_gone")),
        gaps=(NOTE, *(gap for gap in evidence.gaps if not (lost and gap.startswith(NO_LOG)))),
        is_private=evidence.is_private or any(log.is_private for log in logs),
    )


def _ends(logs: Iterable[Log], redact: JobRedactor) -> Iterator[Tail]:
    for log in islice(logs, 2 * LOGS):
        try:
            end = Tail(log, LINES, redact)
        except (OSError, JobDoctorError):
            continue
        if end:
            yield end


def _saved_tail(end: Tail, redact: Redactor) -> SavedTail:
    log, text = end.log, "\n".join(end.lines(redact))[-CHARACTERS:]
    return SavedTail(
        redact(log.name), f"{text}\n", log.from_platform, log.node and redact(log.node)
    )


def _fit_to_store(fact: Fact, redact: Redactor) -> Fact:
    texts = (redact(text)[:FACT_CHARACTERS] for text in (fact.value, fact.source, fact.text))
    return Fact(fact.name, *texts)


def _output(evidence: Evidence) -> list[Log]:
    return [log for log in evidence.texts if not log.from_platform]


def _is_readable(log: Log) -> bool:
    try:
        with log.open() as stream:
            return bool(stream.read(1))
    except (OSError, JobDoctorError):
        return False


def _key(job: Job) -> dict[str, str]:
    return {"platform": job.platform, "uid": job.uid, "attempt": job.attempt}

"""Builds the headline that starts a job's thread, and the explanation under it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import accumulate
from urllib.parse import urlsplit

from bot.model import Job, wording
from bot.model.fingerprint.error_lines import error_line
from bot.model.wording import cut, one_line
from bot.slack.blocks import (
    Block,
    Bold,
    Content,
    Link,
    Part,
    fallback,
    fitted,
    line,
    listing,
    mentions,
    paragraph,
    preformatted,
    prose,
    small_print,
)
from knowledge.changes.telling import arrow
from knowledge.model import Cause, Diagnosis, Finding, Opinion, Quote, State

LIGHTS = {
    State.PENDING: "⏳",
    State.RUNNING: "🟢",
    State.SUCCEEDED: "✅",
    State.FAILED: "🔴",
    State.CANCELLED: "⚪",
}
TROUBLE = "🟠"
MAX_QUOTES = 6
OTHER_QUOTES, ALL_QUOTES = 200, 750
MAX_FINDINGS = 12


def job_name(job: Job, shows_job_text: bool) -> list[Part]:
    """Returns "llama-sft (hpc/4711)", or only the address if the name is a part of it."""
    if not job.platform:
        return [Bold(one_line(job.name if shows_job_text else job.id, 80))]
    address = one_line(job.address, 120)
    if not shows_job_text:
        return [Bold(address)]
    if not _has_own_name(job):
        return [Link(address, job.url) if job.url else Bold(address)]
    return [Bold(one_line(job.name, 80)), " (", Link(address, job.url), ")"]


def labelled(job: Job, length: float) -> str:
    """Returns a job's name and address as plain text, for a list."""
    address = one_line(job.address, length)
    return f"{one_line(job.name, length / 2)} ({address})" if _has_own_name(job) else address


def _has_own_name(job: Job) -> bool:
    return job.name not in ("", job.id.rpartition("/")[2])


def headline(
    job: Job, diagnosis: Diagnosis, owners: Sequence[str], now: datetime, shows_job_text: bool
) -> Content:
    return line(*headline_parts(job, diagnosis, owners, now, shows_job_text))


def headline_parts(
    job: Job, diagnosis: Diagnosis, owners: Sequence[str], now: datetime, shows_job_text: bool
) -> list[Part]:
    is_calm = diagnosis.cause in (Cause.NONE, Cause.QUEUED, Cause.CANCELLED)
    is_unexplained_wait = job.state is State.PENDING and diagnosis.cause is Cause.UNKNOWN
    is_usual = is_calm or is_unexplained_wait or job.state is State.FAILED
    status = "was reported as failed (unverified)"
    if job.platform:
        status = wording.outcome(job, diagnosis, now, shows_job_text)
    light = LIGHTS[job.state] if is_usual else TROUBLE
    parts: list[Part] = [f"{light} ", *job_name(job, shows_job_text), f" {status}"]
    is_self_evident = job.state is State.CANCELLED and wording.was_cancelled_by_a_person(diagnosis)
    if not (diagnosis.cause is Cause.NONE or is_self_evident):
        title = wording.in_brief(diagnosis) if shows_job_text else wording.plain_title(diagnosis)
        parts.append(f" · {one_line(title, 100)}")
    elif job.progress and shows_job_text:
        parts.append(f" · {one_line(job.progress, 100)}")
    if owners:
        parts += [" · ", *mentions(owners[:5])]
    elif job.owner and shows_job_text:
        parts.append(f" · {one_line(job.owner.account, 40)}")
    return parts


def explanation(job: Job | None, diagnosis: Diagnosis) -> Content:
    return fitted(lambda scale: _explanation(job, diagnosis, scale))


def _explanation(job: Job | None, diagnosis: Diagnosis, scale: float) -> Content:
    title, text = one_line(wording.title(diagnosis), 200), cut(diagnosis.explanation, 1200 * scale)
    blocks = [paragraph(Bold(title), "\n", *prose(text))]
    blocks += _quotes(_quotes_to_show(job, diagnosis), 500 * scale)
    if diagnosis.how_far:
        blocks.append(paragraph(*prose(cut(diagnosis.how_far, 400 * scale))))
    if diagnosis.what_changed:
        blocks.append(paragraph(cut(diagnosis.what_changed, 500 * scale)))
    blocks += what_to_do(diagnosis.fix, scale)
    if findings := diagnosis.other_findings[:MAX_FINDINGS]:
        blocks.append(listing("Also seen", [_finding(each, scale) for each in findings]))
    if more := len(diagnosis.other_findings[MAX_FINDINGS:]):
        blocks.append(small_print(f"{more} more not shown."))
    if job:
        blocks += _about(job, diagnosis, scale)
    blocks += [small_print(cut(gap, 400 * scale)) for gap in diagnosis.gaps[:4]]
    if outlook := wording.outlook(job.state if job else None, diagnosis):
        blocks.append(small_print(outlook))
    return Content(fallback(f"{title}. {text}"), blocks)


def second_opinion(opinion: Opinion, job: Job | None) -> Content:
    """Names the job that the model read, since a thread can be about several."""
    heading = f"Second opinion from the model {opinion.model}, which may be wrong"
    source = f". It read the log of {one_line(job.address.lstrip('/'), 120)}" if job else ""

    def build(scale: float) -> Content:
        text = prose(cut(opinion.explanation, 800 * scale))
        blocks = [
            small_print(f"{heading}{source}."),
            paragraph(Bold(wording.CAUSES[opinion.cause]), "\n", *text),
        ]
        blocks += [*_quotes(opinion.evidence, 300 * scale), *what_to_do(opinion.fix, scale)]
        return Content(fallback(heading), blocks)

    return fitted(build)


def comparison(job: Job, good: Job, compared: Diagnosis) -> Content:
    """Lists the changes, where an explanation has room for only a sentence."""
    heading = f"{labelled(job, 100)} against {labelled(good, 100)}, which succeeded"
    if not compared.changes:
        return line(*job_name(job, True), f": {compared.what_changed}")
    changes: list[list[Part]] = [[arrow(change)] for change in compared.changes]
    blocks = [listing(heading, changes), *what_to_do(compared.fix, 1)]
    if more := compared.more_changes:
        blocks.insert(1, small_print(f"{more:,} more not shown."))
    return Content(fallback(heading), blocks)


def what_to_do(steps: Sequence[str], scale: float) -> list[Block]:
    items = [prose(cut(step, 600 * scale)) for step in steps[:3]]
    return [listing("What to do", items, numbered=len(items) > 1)] if items else []


def _finding(finding: Finding, scale: float) -> list[Part]:
    title = one_line(finding.title, 150 * scale)
    text = finding.fix[0] if finding.fix else finding.explanation
    return [f"{title}. ", *prose(cut(text, 300 * scale))] if text else [title]


def _quotes_to_show(job: Job | None, diagnosis: Diagnosis) -> list[Quote]:
    """Where no rule knows the cause, the job's own error comes before what launchers say."""
    quotes = list(diagnosis.evidence)
    has_failed = job is None or job.state is State.FAILED
    if has_failed and diagnosis.cause is Cause.UNKNOWN and (own := error_line(diagnosis)):
        quotes.sort(key=lambda quote: own not in quote.text)
    # The first quote is shown whole. The others share what room is left on one screen.
    shown = [
        *quotes[:1],
        *(replace(q, text=cut(q.text, OTHER_QUOTES)) for q in quotes[1:MAX_QUOTES]),
    ]
    sizes = accumulate(len(quote.text) for quote in shown)
    return [quote for quote, size in zip(shown, sizes, strict=True) if size <= ALL_QUOTES]


def _quotes(quotes: Sequence[Quote], length: float) -> list[Block]:
    """Shows each source's lines in log order, under the line number of the most important one."""
    blocks = []
    for source, lines in wording.by_source(quotes).items():
        first = next(quote.line for quote in quotes if quote.source == source)
        where = f", line {first:,}" if first else ""
        width = len(str(max(quote.line or 0 for quote in lines))) if len(lines) > 1 else 0
        texts = [
            (f"{quote.line:>{width}}  " if width and quote.line else "") + cut(quote.text, length)
            for quote in lines
        ]
        blocks += [
            small_print(one_line(source, length / 4) + where),
            preformatted("\n".join(texts)),
        ]
    return blocks


def _about(job: Job, diagnosis: Diagnosis, scale: float) -> list[Block]:
    blocks = []
    # A healthy job's headline has the platform's figure, and `how_far` has the log's.
    is_told_twice = diagnosis.cause is Cause.NONE and diagnosis.how_far
    if job.progress and job.state is not State.PENDING and not is_told_twice:
        # Slurm and PBS know only how much of the time limit is used.
        label = "Time" if job.progress.endswith(" used") else "Progress"
        blocks.append(small_print(f"{label}: {one_line(job.progress, 200 * scale)}"))
    if job.waiting_for and job.state is State.PENDING:
        blocks.append(small_print(f"Waiting for: {one_line(job.waiting_for, 200 * scale)}"))
    if job.stages:
        blocks.append(small_print(cut(wording.stages(job), 400 * scale)))
    if job.url and not job.platform:
        # The sender chose this address, so the reader gets to see where it leads.
        blocks.append(paragraph("The sender's link: ", Link(_host(job.url), job.url)))
    return blocks


def _host(url: str) -> str:
    try:
        return one_line(urlsplit(url).hostname or "not a web address", 100)
    except ValueError:
        return "not a web address"

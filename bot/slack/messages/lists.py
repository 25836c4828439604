"""Builds the lists of jobs, nodes and limits."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.db.tables import Purpose
from bot.model import Job, Limit, Node, Target, wording
from bot.model.health import Known
from bot.model.wording import cut, one_line
from bot.slack.blocks import (
    Block,
    Bold,
    Content,
    Offer,
    fallback,
    fitted,
    listing,
    paragraph,
    row,
    small_print,
)
from bot.slack.messages.explanations import LIGHTS, TROUBLE, labelled
from bot.slack.messages.previews import stale_job
from knowledge.model import State

MAX_ROWS = 12  # each has a button, and those are not counted when a message is fitted


@dataclass(frozen=True)
class JobRow:
    job: Job
    shows_job_text: bool
    is_false_success: bool = False
    known: Known | None = None


def choice(rows: Sequence[JobRow], command: str, now: datetime) -> Content:
    return jobs(
        f"{len(rows)} jobs match. Which one do you mean?", rows, (), now, command, "This one"
    )


def jobs(
    title: str,
    rows: Sequence[JobRow],
    notes: Sequence[str],
    now: datetime,
    command: str = "status {}",
    label: str = "Explain",
) -> Content:
    shown = rows[:MAX_ROWS]
    offers = [
        Offer(label, Purpose.RUN, command.format(entry.job.address), beside=position)
        for position, entry in enumerate(shown, 1)
    ]

    def build(scale: float) -> Content:
        lines = [row(_job(entry, now, scale)) for entry in shown]
        blocks = [paragraph(Bold(title)), *lines, *_notes(notes, scale)]
        return Content(fallback(title), blocks, offers)

    return fitted(build)


def stale(targets: Sequence[Target], notes: Sequence[str]) -> Content:
    title = f"Stale jobs: {len(targets) or 'none'}"

    def build(scale: float) -> Content:
        lines = [stale_job(target.job, target.plan, scale) for target in targets]
        blocks = [_section(title, lines, scale, 600), *_notes(notes, scale)]
        return Content(title, blocks)

    return fitted(build)


def cluster(nodes: Mapping[str, Sequence[Node]], notes: Sequence[str]) -> Content:
    def build(scale: float) -> Content:
        blocks = [
            _section(f"{name}: {_capacity(its_nodes)}", _node_lines(its_nodes), scale)
            for name, its_nodes in nodes.items()
        ]
        summary = "; ".join(f"{name}: {_capacity(its)}" for name, its in nodes.items())
        return Content(fallback(summary), [*blocks, *_notes(notes, scale)])

    return fitted(build)


def limits(limits: Mapping[str, Sequence[Limit]], notes: Sequence[str]) -> Content:
    def build(scale: float) -> Content:
        blocks = [
            _section(f"Your limits on {name}", list(map(_limit, its)) or ["None are set."], scale)
            for name, its in limits.items()
        ]
        return Content("Your limits", [*blocks, *_notes(notes, scale)])

    return fitted(build)


def _job(entry: JobRow, now: datetime, scale: float) -> str:
    job, length = entry.job, 100 * scale
    name = labelled(job, length) if entry.shows_job_text else one_line(job.address, length)
    trouble, reached = (entry.known.trouble, entry.known.reached) if entry.known else (None, None)
    words = [f"{TROUBLE if trouble else LIGHTS[job.state]} {name} {wording.status(job, now)}"]
    words += [trouble] if trouble else []
    if entry.is_false_success:
        words = [f"{TROUBLE} {name} {wording.FALSE_SUCCESS}"]
    if job.ended_at and job.state.has_ended:
        words.append(f"ended {wording.duration(now - job.ended_at)} ago")
    detail = job.waiting_for if job.state is State.PENDING else reached or job.progress
    if entry.shows_job_text:
        words += [
            one_line(text, length) for text in (job.owner and job.owner.account, detail) if text
        ]
    return " · ".join(words)


def _capacity(nodes: Sequence[Node]) -> str:
    usable = [node for node in nodes if not node.problem]
    up = f"{len(usable):,} of {wording.count(len(nodes), 'node')} up"
    total = sum(node.gpus for node in nodes)
    if not total:
        return f"no GPUs, {up}"
    if any(node.gpus and node.free_gpus is None for node in usable):
        return f"{wording.count(total, 'GPU')} (I cannot see how many are free), {up}"
    free = sum(node.free_gpus or 0 for node in usable)
    return f"{free:,} of {wording.count(total, 'GPU')} free, {up}"


def _node_lines(nodes: Sequence[Node]) -> list[str]:
    free = sorted(
        (n for n in nodes if n.free_gpus and not n.problem), key=lambda n: -(n.free_gpus or 0)
    )
    most = ", ".join(f"{node.name} ({node.free_gpus})" for node in free[:5])
    problems = [f"{node.name} is {node.problem}" for node in nodes if node.problem]
    return [f"Most free GPUs: {most}", *problems] if free else problems


def _limit(limit: Limit) -> str:
    amount = limit.limit if limit.used is None else f"{limit.used} of {limit.limit} in use"
    return f"{limit.scope} · {limit.resource}: {amount}"


def _section(heading: str, lines: Sequence[str], scale: float, length: int = 200) -> Block:
    most = max(int(20 * scale), 1)
    rest = [f"And {len(lines) - most:,} more."] if len(lines) > most else []
    items = [[one_line(text, length)] for text in [*lines[:most], *rest]]
    return listing(heading, items) if items else paragraph(Bold(heading))


def _notes(notes: Sequence[str], scale: float) -> list[Block]:
    return [small_print(cut(note, 300 * scale)) for note in notes[:10]]

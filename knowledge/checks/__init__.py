"""Finds what will go wrong with a job from its config and its dataset, before it is submitted."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from knowledge.checks import cerebras, datasets, determined, nemo
from knowledge.checks.files import Opened, is_checkable, read
from knowledge.checks.model import (
    Kind,
    Note,
    Problem,
    Report,
    Site,
    Unavailable,
    Unreadable,
    fit_to_show,
)
from knowledge.checks.settings import Setting
from knowledge.model import Cause, Diagnosis, Evidence, Finding, Log, Redact, State

__all__ = ["Problem", "Report", "Site", "Unavailable", "check", "is_checkable", "with_checks"]

MOST_FINDINGS = 50
SCHEDULERS = ("slurm", "pbs", "kubernetes")
"""Determined can run on these platforms."""

_CHECKS: dict[Kind, Callable[[Setting, Site], Iterable[Note]]] = {
    Kind.EXPERIMENT: determined.check,
    Kind.PARAMS: cerebras.check,
    Kind.REQUEST: nemo.check_request,
    Kind.RECORD: nemo.check_record,
}


def check(
    files: Sequence[Log],
    site: Site,
    redact: Redact,
    platform: str | None = None,
    batch_size: int | None = None,
) -> list[Report]:
    """Returns a report for each file. A request's batch size applies to the datasets with it."""
    results = [_open(file, site, platform) for file in files]
    _compare_with_batch([result for result in results if isinstance(result, Opened)], batch_size)
    return [_report(file.name, result, redact) for file, result in zip(files, results, strict=True)]


def with_checks(diagnosis: Diagnosis, evidence: Evidence, site: Site, redact: Redact) -> Diagnosis:
    """Adds what the job's config shows, where that matters now. The cause stays as it is."""
    kind = next((kind for kind in _CHECKS if kind.platform == evidence.platform), None)
    if kind is None or not evidence.config or evidence.state is State.SUCCEEDED:
        return diagnosis
    said = {diagnosis.rule, *(finding.rule for finding in diagnosis.other_findings)}
    problems = [
        note.redacted(redact)
        for note in _CHECKS[kind](Setting(evidence.config), site)
        if isinstance(note, Problem) and note.rule not in said and _matters(note, diagnosis.cause)
    ]
    return replace(diagnosis, other_findings=(*diagnosis.other_findings, *map(_finding, problems)))


def _finding(problem: Problem) -> Finding:
    # Slack lists other findings by title alone, so the title must not claim too much.
    title = problem.title.replace("`", "") + (" (on some clusters)" if problem.condition else "")
    return Finding(problem.cause, title, problem.full_explanation, problem.fix, problem.rule)


def _matters(problem: Problem, cause: Cause) -> bool:
    return cause in problem.bears_on or not (problem.condition or problem.is_minor)


def _open(file: Log, site: Site, platform: str | None) -> Opened | Unreadable:
    try:
        opened = read(file, platform)
    except Unreadable as reason:
        return reason
    if opened.tally:
        opened.notes += opened.tally.notes()
    elif opened.kind in _CHECKS:
        opened.notes += _CHECKS[opened.kind](opened.config, site)
    is_host = opened.kind is Kind.EXPERIMENT and platform in SCHEDULERS
    if platform not in (None, opened.kind.platform) and not is_host:
        opened.notes.append(f"This is a {opened.kind}, so I did not check it for {platform}.")
    return opened


def _compare_with_batch(files: list[Opened], batch_size: int | None) -> None:
    requests = [file for file in files if file.kind is Kind.REQUEST]
    data = [file for file in files if file.tally]
    batch_size = batch_size or max((nemo.batch_size(r.config) or 0 for r in requests), default=0)
    named = [file for file in data if datasets.split_of(file.name) == "validation"]
    unnamed = [file for file in data if datasets.split_of(file.name) is None]
    unchecked = "I did not check that the validation set fills a batch."
    if not batch_size:
        for file in named or unnamed:
            file.notes.append(f"{unchecked} Give the batch size, or a request that sets it.")
    elif not (named or unnamed):
        for file in (data or requests)[:1]:
            file.notes.append(f"{unchecked} Give the validation file too.")
    else:
        for group in [named] if named else [[file] for file in unnamed]:
            samples = sum(f.tally.samples + f.tally.invalid.count for f in group if f.tally)
            if samples < batch_size:
                group[0].notes.append(datasets.too_few(samples, batch_size, bool(named)))


def _report(name: str, result: Opened | Unreadable, redact: Redact) -> Report:
    source = fit_to_show(name, redact)
    if isinstance(result, Unreadable):
        return Report(source, None, gaps=(fit_to_show(f"Cannot check {name}: {result}.", redact),))
    notes = list(dict.fromkeys(result.notes))
    problems = sorted((n for n in notes if isinstance(n, Problem)), key=lambda p: p.line or 0)
    gaps = [fit_to_show(note, redact) for note in notes if isinstance(note, str)]
    if len(problems) > MOST_FINDINGS:
        gaps.append(f"I left out {len(problems) - MOST_FINDINGS:,} more findings.")
    findings = tuple(problem.redacted(redact) for problem in problems[:MOST_FINDINGS])
    return Report(source, result.kind, findings, tuple(gaps))

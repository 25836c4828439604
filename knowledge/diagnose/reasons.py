"""Says in plain words why the cause was chosen, for `explain --why`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from knowledge.diagnose import fallbacks
from knowledge.diagnose.candidates import Candidate
from knowledge.diagnose.errors import Error
from knowledge.diagnose.runs import Run


def reasons(
    candidates: Sequence[Candidate], best: Candidate | None, title: str, run: Run
) -> Iterator[str]:
    for candidate in candidates:
        verdict, reason = "Ranked lower" if candidate.tier else "Ruled out", candidate.reason
        if candidate is best:
            verdict = "The cause"
        elif best and candidate.tier is best.tier:
            reason += ". The cause came first, or says more"
        what = _described(candidate.error, title if candidate is best else "")
        yield f"{verdict}: {what}. {reason[0].upper()}{reason[1:]}."
    for output in run.outputs:
        log, lines = output.timeline.log, output.timeline.lines
        if output.start and (number := lines[output.start].number):
            yield f"A new run begins at line {number:,} of {log.name}, so only that run counts."
    for log in run.earlier_logs:
        yield f"{log.name} is from an earlier run, so it does not count."


def _described(error: Error, title: str) -> str:
    rule = fallbacks.for_error(error)
    notes = [error.log.name if error.log else "the platform's record"]
    if error.log and error.line.number:
        notes.append(f"line {error.line.number:,}")
    if rule.id:
        notes.append(f"rule {rule.id}")
    if error.repeats:
        notes.append(f"seen {len(error.repeats) + 1:,} times")
    if not (title or rule.id):
        title = error.raised.name if error.raised else "A line that no rule knows"
    return f"{title or rule.title} ({', '.join(notes)})"

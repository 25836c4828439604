"""Compares a job's dumps and stacks, and puts what they show into words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from knowledge.diagnose.advice import advise, shown
from knowledge.diagnose.blaming import listed
from knowledge.diagnose.calls import call_in
from knowledge.diagnose.culprits import Pattern
from knowledge.diagnose.errors import Error
from knowledge.diagnose.launchers import read_launch
from knowledge.diagnose.ranks import Ranks, is_timeout, read_ranks
from knowledge.diagnose.runs import Run
from knowledge.dumps.comparing import compare
from knowledge.dumps.joining import joined
from knowledge.dumps.odd_stacks import compare_stacks
from knowledge.dumps.recorder import Dump
from knowledge.dumps.stacks import Process, with_ranks
from knowledge.dumps.staleness import Known, are_of_several_runs, is_doubtful, of_this_job
from knowledge.dumps.verdict import Shows, Verdict
from knowledge.dumps.waiting import ranks_of
from knowledge.logs.dumps import rank_of_dump
from knowledge.model import (
    Cause,
    Diagnosis,
    Evidence,
    Quote,
    RankFault,
    Redact,
    State,
    shortened,
)
from knowledge.rulebook.conditions import Value
from knowledge.rulebook.rule import Rule

_WIDTH = 500
_OWN_FOLDER = "Put the job's id in TORCH_FR_DUMP_TEMP_FILE, so that each job has its own folder."
_MIXED = f"I ignored the flight recorder dumps, which are from more than one run. {_OWN_FOLDER}"
_ONLY_MIXED = Diagnosis(
    Cause.UNKNOWN,
    "The dumps are from more than one run",
    "Comparing them would put the fault on the wrong rank.",
    fix=("Give me only the dumps of one run.", _OWN_FOLDER),
)
_PATTERNS = {Shows.MISMATCH: Pattern.OPERATIONS, Shows.ALONE: Pattern.ALONE}
"""Failures are grouped by these. Every other way of holding up a job counts as being absent."""


def with_dumps(
    answer: Diagnosis,
    evidence: Evidence,
    run: Run,
    errors: Sequence[Error],
    found: Sequence[Dump | Process],
    rule: Rule,
    redact: Redact,
) -> Diagnosis:
    """`errors` are those of the logs, with the likeliest cause first."""
    ranks, own = read_ranks(run.logs, errors), {log.open for log in evidence.logs}
    found = [each for each in found if each.log.open in own]
    recorded = [each for each in found if isinstance(each, Dump)]
    # After a restart, the dumps are the last run's only if that run too failed in a call.
    is_replaced = run.restarts and not ranks.waits
    known = _known(evidence, run, ranks)
    likely = [dump for dump in recorded if not is_doubtful(dump, known)]
    timely = [] if is_replaced else of_this_job(likely, known)
    is_mixed = are_of_several_runs(timely)
    dumps = [] if is_mixed else [*{dump.rank: dump for dump in timely}.values()]
    named = {rank_of_dump(log.name) for log in evidence.logs if log.is_dump}
    unread = named - {dump.rank for dump in recorded}
    gaps = [_MIXED] if is_mixed else _gaps(recorded, likely, dumps, unread)
    answer = replace(answer, gaps=tuple(gaps))
    verdicts = []
    if _has_finished(answer, evidence):
        return answer
    # A job that still runs with no error has recovered from whatever made it write a dump.
    if dumps and not (answer.cause is Cause.NONE and evidence.state is State.RUNNING):
        verdicts.append(_unless_alive(compare(dumps), ranks, unread))
    if processes := with_ranks([each for each in found if isinstance(each, Process)]):
        verdicts.append(compare_stacks(processes))
    is_alone = not (evidence.state or any(lines for _, lines in run.logs))
    if not verdicts:
        if not is_alone:
            return answer
        if is_mixed:
            return _ONLY_MIXED
        verdicts.append(Verdict(Shows.TOO_FEW, "Nothing here is from a rank of the job."))
    verdict = max(verdicts, key=lambda each: each.has_suspect)
    verdict = replace(verdict, sentence=redact(verdict.sentence))
    worded = _worded(verdict, rule, _nodes(evidence, run, ranks, dumps, verdict), redact)
    if is_alone:
        return replace(worded, gaps=answer.gaps)
    return joined(answer, worded, verdict, errors)


def _has_finished(answer: Diagnosis, evidence: Evidence) -> bool:
    reached = answer.progress
    is_at_end = reached and not reached.epoch and reached.total and reached.step == reached.total
    return answer.cause is Cause.NONE and (bool(is_at_end) or evidence.state is State.SUCCEEDED)


def _known(evidence: Evidence, run: Run, ranks: Ranks) -> Known:
    times = (output.timeline.time_after(output.start) for output in run.outputs)
    calls = [call for call in map(call_in, ranks.waits) if call and call.is_collective]
    numbers = frozenset(call.sequence for call in calls if call.sequence)
    return Known(
        evidence.began,
        evidence.ended,
        first_logged=min(filter(None, times), default=None),
        timed_out_in=numbers,
        has_waited=any(map(is_timeout, ranks.waits)),
        size=ranks.size,
    )


def _gaps(
    recorded: Sequence[Dump], likely: Sequence[Dump], dumps: Sequence[Dump], unread: set[int | None]
) -> Iterable[str]:
    used = {dump.rank for dump in dumps}
    if ignored := {dump.rank for dump in recorded} - used:
        dump = f"dump{'s' * (len(ignored) > 1)}"
        left = "left" if ignored <= {each.rank for each in likely} else "may have left"
        which = f"the flight recorder {dump} of {listed(ignored)}"
        yield f"I ignored {which}, which another run {left}."
    if missing := {*ranks_of(dumps)} - used - ignored - unread:
        yield f"I have no flight recorder dump from {listed(missing)}."


def _unless_alive(verdict: Verdict, ranks: Ranks, unread: set[int | None]) -> Verdict:
    """A rank that began a dump, or logged that it waited, is no suspect for lack of one."""
    alive = unread | {rank.id for rank in ranks.by_id.values() if rank.waited}
    if verdict.shows is Shows.NO_DUMP and any(each.rank in alive for each in verdict.culprits):
        sentence = "The ranks whose dumps I could read are waiting."
        return replace(verdict, shows=Shows.TOO_FEW, sentence=sentence, culprits=())
    return verdict


def _nodes(
    evidence: Evidence, run: Run, ranks: Ranks, dumps: Sequence[Dump], verdict: Verdict
) -> dict[int, str | None]:
    of_job = {fact.value for fact in evidence.facts if fact.name == "node"}
    only = of_job.pop() if len(of_job) == 1 else None
    known = {
        **read_launch(run.logs).nodes,
        **{rank.id: rank.node for rank in ranks.by_id.values() if rank.node},
        **{dump.rank: dump.log.node for dump in dumps if dump.log.node},
    }
    return {each.rank: each.node or known.get(each.rank) or only for each in verdict.culprits}


def _worded(
    verdict: Verdict, rule: Rule, nodes: dict[int, str | None], redact: Redact
) -> Diagnosis:
    def clean(text: str | None) -> str | None:
        return text and shown(Value(text), redact)

    node = verdict.node or (next(iter(nodes.values())) if len({*nodes.values()}) == 1 else None)
    texts = {
        **verdict.values,
        "dumps_show": verdict.shows,
        "culprit": listed(nodes),
        "culprit_node": node,
    }
    values = {name: Value(text) for name, text in texts.items() if text}
    worded = advise(rule, values.get, redact)
    return replace(
        worded,
        explanation=f"{verdict.sentence} {worded.explanation}",
        evidence=tuple(
            Quote(redact(quote.source), None, shortened(redact(quote.text), _WIDTH))
            for quote in verdict.quotes
        ),
        rank=next(iter(nodes)) if len(nodes) == 1 else None,
        node=clean(node),
        rank_fault=RankFault(_PATTERNS.get(verdict.shows, Pattern.ABSENT)) if nodes else None,
        culprits=tuple(
            replace(culprit, node=clean(nodes[culprit.rank]), why=clean(culprit.why) or "")
            for culprit in sorted(verdict.culprits, key=lambda culprit: culprit.rank)
        ),
    )

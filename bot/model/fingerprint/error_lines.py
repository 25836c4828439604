"""Picks the job's own error, and the place in its code, from the lines that are quoted."""

from __future__ import annotations

import re

from bot.model.missing_evidence import lacks_evidence
from knowledge.logs.lines import without_prefixes
from knowledge.model import Cause, Diagnosis, Quote

ERROR = re.compile(
    r"\b(ERROR|FATAL|CRITICAL|PANIC)\b|(?i:(error|exception|fatal|panic)(\]|:(?! *\d*\.\d)))"
)
COMPLAINT = re.compile(
    r"error|exception|fail|fatal|critical|abort|panic|fault\b(?<!default)|assert|invalid|illegal"
    r"|cannot|can't|could not|unable|unexpected|denied|refused|timed out|not found",
    re.IGNORECASE,
)
NO_ERROR = re.compile(
    r"\b(INFO|DEBUG|WARN|WARNING)\b|(?i:warning[:\]])|\b[IW]\d{4} \d|\[W\d* "
    r"|(?i:(error|fail)\w*( rate)?\W{1,3}(\d*\.\d|0\b))"
)
EXIT_CODE = re.compile(r"exit(ed)?\W*(with )?(code|status)|non-zero (exit|return)", re.IGNORECASE)
# What a launcher, a platform or a wrapper script says of any failure.
ONLY_AN_ENDING = re.compile(
    r"Exited with exit code|exitcode|entrypoint command failed|with non-zero exit code|MPI_ABORT"
    r"|ChildFailedError|ProcessExitedException|SignalException|DUE TO TASK FAILURE|\|FAILED\|"
    r"|replica\(s\) failed|max number of restarts|(actor|worker) died|child (process )?failed"
    r"|backoff ?limit|back-off restarting|TrainingJobFailed|EntityHandler_\d_Failed"
    r"|^(srun|slurmstepd\S*|mpirun|mpiexec|wandb):|exits with return code|killing subprocess"
    r"|Trials did not complete|See (root cause|stack trace)|worker \(pid.*(exited|is killed)"
    r"|^\S+ FAILED$|^Failures:|NO_OTHER_FAILURES|^Root Cause|^error_file:|^traceback ?[:(]"
    r"|^File \"|^raise |^make(\[\d+\])?: \*\*\*"
    r"|^(\W|\d|\b(error|fatal|critical|the|an?|job|task|trial|training|run|script|process|command"
    r"|main|rank|worker|has|with|occurred|failed|exit(ed|ing)?|code|status|aborting|stage|step"
    r"|errors|failure|see|check|logs?|above|for|details|clean(ing|up)?|up|after|stopping|done"
    r"|finished)\b)+$",
    re.IGNORECASE,
)
DATE = re.compile(
    r"\b((Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +)?(\d+ )?"
    r"(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +(?=\d)"
)
# The shell repeats the command, whose options differ from task to task.
OPTIONS_OF_A_CRASH = re.compile(r"(\(core dumped\) .*?) -.*")
# Where a job was when a signal came says nothing of why.
SIGNALLED = re.compile(r"\b(sig(kill|term|nal(led)?)|evicted)\b")
EXCEPTION = re.compile(r"([a-z_]\w*\.)*[A-Z]\w*(Error|Exception)(:|$)")
# These follow from some other error, which is the better one if it is quoted too.
CRASH = re.compile(
    r"segmentation fault|segfault|\baborted\b|core dumped|bus error|terminate called|\bkilled\b"
    r"|\bsignal\b|\bSIG[A-Z]{3,4}\b|EngineDead|engine core|(worker|actor)\w*(crashed|died)",
    re.IGNORECASE,
)
FRAME = re.compile(r'File "(?:[^"]*[/\\])?([^"]+)", line \d+, in (\S+)')


def error_line(diagnosis: Diagnosis) -> str | None:
    """Returns the exception that ended the job, or its last error line, without time or rank."""
    if lacks_evidence(diagnosis):
        return None
    if diagnosis.rank_fault and diagnosis.culprits:  # the error lines are those of its victims
        return f"A rank {diagnosis.culprits[0].why}".replace("`", "")
    own = [line for line in _own_lines(diagnosis) if not EXIT_CODE.search(line)]
    if diagnosis.evidence and (first := _body(diagnosis.evidence[0])) in own:
        if CRASH.search(first):
            own.sort(key=lambda line: line == first)
        elif EXCEPTION.match(first) or users_frame(diagnosis):
            return first
    errors = (line for line in own if ERROR.search(line))
    complaints = (line for line in own if COMPLAINT.search(line))
    return next(errors, None) or next(complaints, None)


def decisive_text(diagnosis: Diagnosis) -> str:
    """Returns the line that shows the failure, with the next one if that completes it."""
    first, *others = diagnosis.evidence
    text = _body(first)
    if diagnosis.cause is Cause.UNKNOWN and (own := error_line(diagnosis)) != text:
        return own or ""
    below = [
        _body(quote)
        for quote in others
        if first.line and (quote.source, quote.line) == (first.source, first.line + 1)
    ]
    return " ".join([text, *below]) if text.endswith(":") else text


def users_frame(diagnosis: Diagnosis) -> tuple[str, ...]:
    """Returns the file and function in the user's code that the first quote was raised from."""
    first, *others = diagnosis.evidence
    nearby = (quote for quote in others[:4] if quote.source == first.source)
    above = (quote for quote in nearby if (quote.line or 0) < (first.line or 0))
    frame = next(filter(None, (FRAME.search(quote.text) for quote in above)), None)
    return (re.sub(r"\d+", "", frame[1]), frame[2]) if frame else ()


def without_run_details(line: str) -> str:
    return OPTIONS_OF_A_CRASH.sub(r"\1", DATE.sub("", line))


def last_line(diagnosis: Diagnosis) -> str:
    """With no error line, the last line may still be the message of `sys.exit`."""
    own = [] if SIGNALLED.search(diagnosis.rule or "") else _own_lines(diagnosis)
    platforms = [quote.text for quote in diagnosis.evidence if quote.line is None]
    return next(iter(own or platforms), "")


def _own_lines(diagnosis: Diagnosis) -> list[str]:
    """Returns the most relevant log's lines first, and each log's lines from its end."""
    quotes = [quote for quote in diagnosis.evidence if quote.line and not _is_routine(quote.text)]
    sources = [quote.source for quote in quotes]
    quotes.sort(key=lambda quote: (sources.index(quote.source), -(quote.line or 0)))
    return [line for line in map(_body, quotes) if not ONLY_AN_ENDING.search(line)]


def _is_routine(text: str) -> bool:
    """A line's log level comes before its message, which may contain any word."""
    routine, error = NO_ERROR.search(text), ERROR.search(text)
    return routine is not None and (error is None or routine.start() <= error.start())


def _body(quote: Quote) -> str:
    return without_prefixes(quote.text).strip()

"""Tries a lesson's words on the latest stored failures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import undefer

from bot.db import Store
from bot.db.tables import Failure
from bot.model import Job, wording
from knowledge.diagnose.lessons import is_taught, tidied
from knowledge.model import Cause

MAX_FAILURES = 2000
BATCH = 100
MANY_CAUSES = 3


@dataclass(frozen=True)
class Match:
    job: Job
    line: str
    cause: Cause
    """This is the cause that the rule base found, even if someone corrected it later."""


@dataclass(frozen=True)
class Trial:
    tried: int
    matches: list[Match]

    @property
    def known_causes(self) -> Counter[Cause]:
        return Counter(each.cause for each in self.matches if each.cause is not Cause.UNKNOWN)

    @property
    def objection(self) -> str | None:
        if len(self.known_causes) < MANY_CAUSES:
            return None
        return (
            f"That is too general: failures with {len(self.known_causes)} different causes "
            "printed it. Choose words that only this kind of failure prints."
        )

    @property
    def summary(self) -> str:
        """Says what the words matched, without quoting any job text."""
        if not self.tried:
            return "It matches this job's log. I have no stored failures to try it on yet."
        known = self.known_causes
        noun = "recent failure" if self.tried == MAX_FAILURES else "stored failure"
        among = f"{len(self.matches):,} of {wording.count(self.tried, noun)}"
        sentences = [f"It matches this job's log, and {among}."]
        if unknown := len(self.matches) - known.total():
            sentences.append(f"It would have explained {unknown:,} that had no known cause.")
        if known:
            names = "; ".join(f"{wording.CAUSES[cause]}: {n:,}" for cause, n in known.most_common())
            sentences.append(
                f"For {known.total():,} I found a cause ({names}). It would replace only a guess, "
                "or my advice about that same line."
            )
        return " ".join(sentences)


def run(store: Store, words: str) -> Trial:
    tried, matches = 0, []
    for failure in _latest(store):
        tried, diagnosis = tried + 1, failure.diagnosis
        quotes = (quote.text for quote in diagnosis.evidence if quote.line)
        lines = map(tidied, (*failure.excerpt.splitlines(), *quotes))
        if line := next((line for line in lines if words in line), None):
            cause = Cause.UNKNOWN if is_taught(diagnosis) else diagnosis.cause
            matches.append(Match(failure.job, line, cause))
    return Trial(tried, matches)


def _latest(store: Store) -> Iterator[Failure]:
    """Yields the newest failures, which are read in batches to bound the memory used."""
    newest = select(Failure).options(undefer(Failure.excerpt)).order_by(Failure.id.desc())
    query = newest
    for _ in range(MAX_FAILURES // BATCH):
        with store.reading() as session:
            batch = session.scalars(query.limit(BATCH)).all()
        yield from batch
        if len(batch) < BATCH:
            return
        query = newest.where(Failure.id < batch[-1].id)

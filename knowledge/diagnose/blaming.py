"""Puts what the ranks show into an answer: who is at fault, and the values that rules ask about."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from knowledge.diagnose import calls
from knowledge.diagnose.culprits import Pattern, odd_ranks, usual_call
from knowledge.diagnose.errors import Error
from knowledge.diagnose.faulthandler import crash_frame, stuck_frame
from knowledge.diagnose.last_output import last_output
from knowledge.diagnose.launchers import Said
from knowledge.diagnose.locating import node_of, reporters
from knowledge.diagnose.ranks import Ending, Logs, is_between_ranks, read_ranks
from knowledge.model import Cause, Culprit, Diagnosis, RankFault

_LISTED = 4
_SAY_NO_MORE = (Pattern.RAISED, Pattern.ALIKE, Pattern.ELSEWHERE, Pattern.UNCLEAR)


class Blaming:
    """The ranks of one run, seen from the error that ended it."""

    def __init__(
        self, logs: Logs, error: Error, errors: Sequence[Error], earlier: Sequence[Error]
    ) -> None:
        self.error, self._errors = error, [*errors, *earlier]
        self._ranks = read_ranks(logs, errors)
        self._blame = odd_ranks(self._ranks, error, self._errors)
        self._why = self._blame.why
        self._crashed_at: str | None = None
        self.lines: list[Said] = [*self._blame.lines]
        """These lines show who is at fault."""
        self.values = {name: text for name, text in self._values().items() if text}

    def named_in(
        self, answer: Diagnosis, job_node: str | None, shown: Callable[[str], str]
    ) -> Diagnosis:
        """Adds the culprits, or else the number of ranks that reported the error."""
        culprits, error = self._blame.ranks, self.error
        node = self._culprit_node()
        # The rank that reports a timeout is seldom the one at fault, and so is its node.
        is_a_victims = error.role == "symptom" and error.cause is Cause.COLLECTIVE
        if not (node or is_a_victims):
            node = node_of(self._ranks, error)
        if culprits or not is_a_victims:
            node = node or job_node
        count = "" if culprits and is_a_victims else self._how_many_reported()
        # Most rules for a killed process or a NaN were written for a job with only one.
        needs_naming = self._blame.pattern in (Pattern.DIED, Pattern.LEFT, Pattern.NAN)
        is_unnamed = needs_naming and self.values["culprit"] not in answer.explanation.lower()
        who = shown(self.values["culprit_sentence"]) if is_unnamed else ""
        return replace(
            answer,
            explanation=f"{who} {answer.explanation} {count}".strip(),
            rank=culprits[0].id if len(culprits) == 1 else None,
            node=node and shown(node),
            rank_fault=self._rank_fault(shown),
            culprits=tuple(
                Culprit(rank.id, (place := rank.node or job_node) and shown(place), why)
                for why in [shown(self._why) if culprits else ""]
                for rank in culprits
            ),
        )

    def other_ranks(self, symptom: Error) -> str:
        """Returns words such as "3 other ranks", or none if only the culprits reported it."""
        victims = reporters(self._ranks, symptom, self._errors)
        failed = reporters(self._ranks, self.error, self._errors).known
        others = len(victims.known - failed)
        return f"{victims.how_many(failed)} other rank{'s' * (others > 1)}" if others else ""

    def _rank_fault(self, shown: Callable[[str], str]) -> RankFault | None:
        blame, error = self._blame, self.error
        if blame.pattern in _SAY_NO_MORE or not (is_between_ranks(error) or error.is_death):
            return None
        signal = blame.ranks[0].signal if blame.pattern is Pattern.DIED else None
        return RankFault(blame.pattern.value, signal, self._crashed_at and shown(self._crashed_at))

    def _how_many_reported(self) -> str:
        reported = reporters(self._ranks, self.error, self._errors)
        if len(reported.known) < 2:
            return ""
        if (count := len(reported.known)) != self._ranks.size:
            return f"{reported.how_many().capitalize()} ranks reported this."
        return "Both ranks reported this." if count == 2 else f"All {count:,} ranks reported this."

    def _culprit_node(self) -> str | None:
        nodes = {rank.node for rank in self._blame.ranks}
        return nodes.pop() if len(nodes) == 1 else None

    def _values(self) -> dict[str, str | None]:
        if is_between_ranks(self.error):
            of_waits = self._of_waits()
        else:
            of_waits = {"node": node_of(self._ranks, self.error)}
        if not (culprits := self._blame.ranks):
            return of_waits
        first, node = culprits[0], self._culprit_node()
        if self._blame.pattern is Pattern.DIED and (
            crash := crash_frame(self._ranks, first.id, len(culprits))
        ):
            self._why += f" in {crash.place}"
            self._crashed_at = crash.place
            self.lines.append(crash.said)
        is_absent = self._blame.pattern is Pattern.ABSENT
        if stuck := stuck_frame(self._ranks, first.id, len(culprits)) if is_absent else None:
            self.lines.append(stuck.said)
        who = listed(rank.id for rank in culprits)
        why = self._why if len(culprits) == 1 else re.sub(r"^was\b", "were", self._why)
        why = why.replace("SIGSEGV", "SIGSEGV (a segmentation fault)")
        sentence = f"{who.capitalize()}{f' on {node}' if node else ''} {why}."
        return {
            **of_waits,
            "culprit": who,
            "culprit_node": node,
            "culprit_why": self._why,
            "culprit_sentence": sentence,
            "difference": sentence,
            "culprit_last_line": first.last_line and first.last_line.line.body.lstrip(" -|"),
            "culprit_stuck_at": stuck.place if stuck else None,
            "culprit_step": None if first.last_step is None else str(first.last_step),
        }

    def _of_waits(self) -> dict[str, str | None]:
        ranks, waits = self._ranks, self._ranks.waits
        call = usual_call(ranks)
        if not call.operation:
            call = next(filter(None, map(calls.call_in, waits)), call)
        waiting = ranks.ended(Ending.TIMED_OUT, Ending.LOST_PEER)
        nodes = {rank.node for rank in ranks.by_id.values()}
        is_placed = None not in nodes and len(ranks.by_id) == ranks.count
        said = last_output(ranks)
        if said and self._blame.pattern in (Pattern.ABSENT, Pattern.ALONE):
            self.lines.append(said[-1])
        made = {rank.call: rank.id for rank in reversed(ranks.by_id.values()) if rank.call}
        sides = [
            f"rank {number} was in {each}{f' with size {each.size}' if each.size else ''}"
            for each, number in sorted(made.items(), key=lambda item: item[1])[:2]
        ]
        return {
            "collective_pattern": self._blame.pattern,
            "call": str(call) if call.operation else None,
            "call_operation": call.operation,
            "call_sequence": None if call.sequence is None else str(call.sequence),
            "call_size": call.size,
            "difference": f"The calls differ: {', but '.join(sides)}." if sides[1:] else None,
            "aborted_ranks": listed(r.id for r in ranks.by_id.values() if r.signal == "SIGABRT"),
            "waited": next(filter(None, (calls.time_allowed(e.line.text) for e in waits)), None),
            "waiting_ranks": listed(rank.id for rank in waiting),
            "quiet_ranks": listed({*range(ranks.count)} - {rank.id for rank in waiting})
            if waiting
            else None,
            "node_count": str(len(nodes - {None})) if is_placed or len(nodes) > 2 else None,
            "last_output": "\n".join(line.body for _, line in said),
        }


def listed(numbers: Iterable[int]) -> str:
    """Returns words such as "rank 3" or "ranks 0, 1 and 4 to 7"."""
    ordered = sorted(numbers)
    parts = []
    for _, pairs in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    if len(parts) > _LISTED:
        return f"{len(ordered):,} ranks"
    if len(ordered) < 2:
        return f"rank {ordered[0]}" if ordered else ""
    return "ranks " + " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))

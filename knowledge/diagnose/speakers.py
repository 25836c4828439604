"""Works out which global rank printed a line. A prefix may name a node or a local rank instead."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from knowledge.diagnose.launchers import MOST_RANKS, starts_ranks
from knowledge.logs.lines import Line
from knowledge.model import Log

_GLOBAL = re.compile(r"\[rank(\d{1,6})\]:")
_STATED = re.compile(r"(?i)\[rank[ =:]{0,2}(\d{1,6})[\]/]")
_IN_GROUP = re.compile(r"\[(?:PG [^\]]{0,80})?Rank (\d{1,6})\]")
_IN_WORLD = re.compile(r"\[PG (?:ID \d+ PG GUID )?0(?:\(\w*\))? Rank (\d{1,6})\]")
_MENTIONED = re.compile(r"(?i)(?:^|[\[(|] ?|- |: |\] )(?:global.)?rank[ =:]{0,2}(\d{1,6})\b")
_SLURMS = re.compile(r"slurmstepd|srun: | in StepId=|\*\*\* (?:STEP|JOB) ")

_Process = tuple[int, str]
"""A process is known by its log and by the prefix that a launcher gives its lines."""


class Speakers:
    def __init__(self, logs: Sequence[tuple[Log, Sequence[Line]]]) -> None:
        self._printed: dict[_Process, set[int]] = defaultdict(set)
        self._launchers: set[_Process] = set()
        self._labels_are_ranks = True
        for log, lines in logs:
            self._learn(log, lines)

    def rank_of(self, log: Log, line: Line) -> int | None:
        rank = self._rank_of(log, line)
        return rank if rank is not None and rank < MOST_RANKS else None

    def lines_by_rank(self, log: Log, lines: Sequence[Line], size: int) -> dict[int, list[Line]]:
        """Given the world size, a script's own words count too, as in `rank 3: loading`."""
        own: dict[int, list[Line]] = defaultdict(list)
        if not lines and log.rank is not None and self._labels_are_ranks:
            own[log.rank] = []
        for line in lines:
            if (rank := self.rank_of(log, line)) is not None:
                own[rank].append(line)
            elif "ank" in line.body and "NCCL" not in line.body:
                named = _MENTIONED.search(line.body, 0, 100)
                if named and int(named[1]) < size:
                    own[int(named[1])].append(line)
        return own

    def _rank_of(self, log: Log, line: Line) -> int | None:
        if "[rank" in line.text and (named := _GLOBAL.search(line.text)):
            return int(named[1])
        if in_group := "Rank " in line.text and _IN_GROUP.search(line.text):
            if in_world := _IN_WORLD.search(line.text):  # the default group holds every rank
                return int(in_world[1])
            # Where PyTorch prints the global rank at all, this number is only that within a group.
            if not self._printed:
                return int(in_group[1])
        elif line.rank is not None and (stated := _STATED.search(line.text, 0, 300)):
            return int(stated[1])
        process = id(log), line.speaker
        if process in self._launchers or not (line.speaker or log.rank is not None):
            return None
        if _SLURMS.search(line.body, 0, 100):  # Slurm's messages get the label of any task
            return None
        if ranks := self._printed.get(process):
            return min(ranks) if len(ranks) == 1 else None
        if in_group and log.rank is None and line.text.startswith("[Rank"):
            return None
        label = log.rank if line.rank is None else line.rank
        return label if self._labels_are_ranks else None

    def _learn(self, log: Log, lines: Sequence[Line]) -> None:
        has_labels = has_unlabelled_ranks = False
        for line in lines:
            if "[rank" in line.text and (named := _GLOBAL.search(line.text)):
                prefix = f" {line.speaker}".removesuffix(f" {named[1]}").strip()
                self._printed[id(log), prefix].add(int(named[1]))
                label = prefix if prefix.isdigit() else log.rank
                has_unlabelled_ranks |= label is None and line.rank is not None
                self._labels_are_ranks &= label is None or str(label) == named[1]
            elif line.speaker or log.rank is not None:
                has_labels |= line.speaker.isdigit() and line.text.lstrip()[:1].isdigit()
                if not line.is_quoted and starts_ranks(line):
                    self._launchers.add((id(log), line.speaker))
                    self._labels_are_ranks &= line.rank is None and log.rank is None
        # A line such as "12: loss 0.4" only looks as if srun had labelled it.
        self._labels_are_ranks &= not (has_labels and has_unlabelled_ranks)
